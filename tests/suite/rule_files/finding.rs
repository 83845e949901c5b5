//! Where a rule's file is looked for, and which file of a zip is the pattern.

use std::fs;
use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{rule_that_gives, sandbox_with_cases, shape_of};
use crate::support::{Sandbox, run};

const SEED: &str = "x = 1, y = 1, rule = Foo\nA!\n";

pub fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The state of the one cell after a step, which tells which file was used.
fn state_after(sandbox: &Sandbox, arguments: &str) -> u8 {
    let mut command = sandbox.command(&format!("{arguments} --frames 2 --save-state -"));
    command.env("LIFEGIF_RULE_DIR", "variable");
    command.env("HOME", sandbox.path("home"));
    command.env("APPDATA", sandbox.path("home"));

    shape_of(run(&mut command, b"").expect(0, &[]).stdout)[0].2
}

#[test]
fn places_are_tried_in_order() {
    let sandbox = Sandbox::new();
    let golly = match std::env::consts::OS {
        "windows" => "home/Golly/Rules",
        "macos" => "home/Library/Application Support/Golly/Rules",
        _ => "home/.golly/Rules",
    };
    let folders = ["own", "first", "second", "variable", golly];
    for (folder, state) in folders.iter().zip(4..) {
        sandbox.write(&format!("{folder}/Foo.rule"), rule_that_gives("Foo", state));
    }

    let embedded = SEED.to_owned() + &rule_that_gives("Foo", 2);
    let in_zip = rule_that_gives("Foo", 3);
    sandbox.write(
        "own/both.zip",
        zipped(&[("a.rle", &embedded), ("Foo.rule", &in_zip)]),
    );
    sandbox.write(
        "own/one.zip",
        zipped(&[("a.rle", SEED), ("Foo.rule", &in_zip)]),
    );
    sandbox.write("own/a.rle", SEED);

    let flags = "--rule-dir first --rule-dir second";
    assert_eq!(state_after(&sandbox, &format!("own/both.zip {flags}")), 2);
    assert_eq!(state_after(&sandbox, &format!("own/one.zip {flags}")), 3);
    for (folder, state) in folders.iter().zip(4..) {
        assert_eq!(state_after(&sandbox, &format!("own/a.rle {flags}")), state);
        assert_eq!(
            state_after(&sandbox, &format!("own/a.rle --rule Foo:T9 {flags}")),
            state
        );
        fs::remove_file(sandbox.path(folder).join("Foo.rule")).unwrap();
    }

    let places = ["Foo.rule", "own, first, second", "olly", "--rule-dir"];
    sandbox.refuses(&format!("own/a.rle {flags} a.gif"), &places);
}

#[test]
fn a_rule_may_be_a_path_or_a_bare_section() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", SEED);
    let rule = rule_that_gives("Foo", 5);
    let (_, bare) = rule.split_once("@TABLE").unwrap();
    sandbox.write("rules/Foo.table", bare);
    sandbox.write("rules/other name.rule", rule_that_gives("Bar", 6));

    assert_eq!(state_after(&sandbox, "a.rle --rule-dir rules"), 5);
    assert_eq!(
        state_after(&sandbox, "a.rle --rule rules/Foo.table:P9,9"),
        5
    );
    assert_eq!(
        state_after(&sandbox, "a.rle --rule 'rules/other name.rule'"),
        6
    );
    assert_eq!(
        state_after(&sandbox, "--place 0,0=a.rle --rule-dir rules"),
        5
    );
    assert_eq!(
        state_after(&sandbox, "--board a.rle --size 5 --rule-dir rules"),
        5
    );
    sandbox.refuses(
        "a.rle --rule rules/Gone.rule a.gif",
        &["cannot read", "Gone.rule"],
    );
}

#[test]
fn a_known_name_is_never_looked_up() {
    let sandbox = Sandbox::new();
    let table = rule_that_gives("WireWorld", 7);
    sandbox.write("WireWorld.rule", &table);
    sandbox.write("a.rle", SEED.replace("Foo", "WireWorld") + &table);

    assert_eq!(state_after(&sandbox, "a.rle"), 2);
    sandbox.run("info a.rle").expect(0, &["built in"]);

    sandbox.ok("a.rle --rule WireWorld.rule --frames 1 --save-state saved.rle");
    assert_eq!(state_after(&sandbox, "saved.rle"), 7);
}

#[test]
fn a_pattern_cannot_name_a_file_in_another_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("Foo.rule", rule_that_gives("Foo", 2));

    for name in ["../Foo", "../Foo.rule"] {
        sandbox.write("inner/a.rle", SEED.replace("Foo", name));
        sandbox.refuses("inner/a.rle a.gif", &["line 1"]);
    }
}

#[test]
fn a_recipe_never_has_a_rule_looked_up() {
    let sandbox = sandbox_with_cases();
    sandbox.ok("in/tree-moore.rle --frames 1 a.svg");
    let svg = sandbox.text("a.svg");
    let rule = "\"rule\":\"Lopsided\",";
    let (start, table) = svg.split_once(",\"table\":").unwrap();
    let without_table = format!("{start}{}", &table[table.find('}').unwrap()..]);

    for edited in [
        without_table.clone(),
        without_table.replace(rule, ""),
        without_table.replace(rule, "\"rule\":\"in/Lopsided.rule\","),
    ] {
        sandbox.write("b.svg", edited);
        sandbox.refuses("--from b.svg --rule-dir in b.gif", &["Lopsided"]);
    }
}

#[test]
fn a_manifests_default_rule_is_found_beside_each_pattern() {
    let sandbox = Sandbox::new();
    sandbox.write("art/own/a.rle", "o!");
    sandbox.write("art/own/Foo.rule", rule_that_gives("Foo", 2));
    sandbox.write("art/rules/Foo.rule", rule_that_gives("Foo", 3));
    sandbox.write(
        "art/lifegif.toml",
        "[defaults]\nrule = 'Foo'\nframes = 2\n\
         [[asset]]\npattern = 'own/a.rle'\noutput = 'a.gif'\n\
         [[asset]]\npattern = 'o!'\nrule-dir = ['rules']\noutput = 'b.gif'\n",
    );

    sandbox.ok("build art/lifegif.toml");

    assert_eq!(state_after(&sandbox, "--from art/a.gif"), 2);
    assert_eq!(state_after(&sandbox, "--from art/b.gif"), 3);
}

#[test]
fn a_zip_of_several_patterns_needs_one_named() {
    let sandbox = Sandbox::new();
    let rule = rule_that_gives("Foo", 4);
    let mut files = vec![("LICENSE", "All rights reserved."), ("Foo.rule", &rule)];
    sandbox.write("none.zip", zipped(&[("run.lua", "g.new()")]));
    files.push(("demo/a.rle", SEED));
    sandbox.write("one.ZIP", zipped(&files));
    files.push(("b", "bo$2bo$3o!"));
    sandbox.write("two.zip", zipped(&files));

    assert_eq!(state_after(&sandbox, "one.ZIP"), 4);
    assert_eq!(state_after(&sandbox, "two.zip/demo/a.rle"), 4);
    sandbox.refuses(
        "two.zip a.gif",
        &["'demo/a.rle', 'b'", "two.zip/demo/a.rle"],
    );
    sandbox.refuses("two.zip/c.rle a.gif", &["holds no 'c.rle'"]);
    sandbox.refuses("none.zip a.gif", &["no pattern"]);
}
