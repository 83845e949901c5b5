//! Rule files and the built-in rules against bgolly, on random input and on Golly's own collection.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use lifegif::{ErrorKind, Simulation, Universe};
use zip::ZipArchive;

use super::tables::RandomTable;
use super::{shape, soup};
use crate::fuzz::Dice;
use crate::support::{Sandbox, run};

const GOLLY: &str = "/usr/share/golly";

/// A sandbox with a copy of Golly's rules, since bgolly looks in only one folder.
fn sandbox_with_rules() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_in(&Path::new(GOLLY).join("Rules"), ".");
    sandbox
}

/// Whether bgolly, from `file` and with the rules in the sandbox, reaches the cells of `ours`.
fn agrees(sandbox: &Sandbox, file: &Path, ours: &Simulation) -> bool {
    let rule = ours.rule();
    let is_von_neumanns = rule.starts_with("JvN29") || rule.starts_with("Nobili32");
    let algorithm = if is_von_neumanns { "JvN" } else { "RuleLoader" };

    let generation = ours.generation();
    let arguments = format!("-q -q -a {algorithm} -s ./ -m {generation} -o out.rle");
    run(sandbox.program("bgolly", &arguments).arg(file), b"").expect(0, &[]);

    let theirs = Universe::open(sandbox.path("out.rle"))
        .unwrap()
        .history(true);
    fs::remove_file(sandbox.path("out.rle")).unwrap();
    shape(ours) == shape(&theirs.simulate().unwrap())
}

fn soup_agrees(sandbox: &Sandbox, rle: String, generations: u64) -> bool {
    sandbox.write("soup.rle", rle);
    let file = sandbox.path("soup.rle");

    let mut ours = Universe::open(&file)
        .unwrap()
        .history(true)
        .simulate()
        .unwrap();
    ours.advance(generations).unwrap();
    agrees(sandbox, &file, &ours)
}

#[test]
#[ignore = "needs bgolly"]
fn built_in_rules_match_bgolly() {
    let sandbox = sandbox_with_rules();
    let ordinary_and_confluent: Vec<u8> = (9..=16).chain(9..=16).chain(25..32).collect();
    let cases: [(&str, Vec<u8>); 6] = [
        ("WireWorld", (0..4).collect()),
        ("Langtons-Ant", (0..10).collect()),
        ("LifeHistory", (0..7).chain([0, 0, 0, 1]).collect()),
        ("JvN29", (0..29).collect()),
        ("Nobili32", (0..32).collect()),
        ("Nobili32", ordinary_and_confluent),
    ];

    let mut dice = Dice::new(3);
    let mut failures = Vec::new();
    for (rule, states) in cases {
        for generations in [1, 10] {
            if !soup_agrees(&sandbox, soup(rule, 300, &states, &mut dice), generations) {
                failures.push((rule, generations));
            }
        }
    }
    assert!(failures.is_empty(), "{failures:?}");
}

#[test]
#[ignore = "needs bgolly"]
fn random_tables_match_bgolly() {
    let sandbox = Sandbox::new();
    let mut dice = Dice::new(4);

    for _ in 0..100 {
        let table = RandomTable::new(&mut dice).text();
        sandbox.write("Random.rule", &table);
        assert!(
            soup_agrees(&sandbox, soup("Random", 40, &[0, 1, 2], &mut dice), 3),
            "{table}"
        );
    }
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    if path.is_file() {
        return vec![path.into()];
    }
    let entries = fs::read_dir(path).unwrap();
    entries
        .flat_map(|entry| files_under(&entry.unwrap().path()))
        .collect()
}

fn is_pattern(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["rle", "mc", "mcl", "gz"]
        .iter()
        .any(|known| extension == *known)
}

/// Each pattern as lifegif opens it, and as bgolly does, for which zips are unpacked.
fn collection(sandbox: &Sandbox) -> Vec<(PathBuf, PathBuf)> {
    let mut patterns = Vec::new();
    for file in files_under(&Path::new(GOLLY).join("Patterns")) {
        if is_pattern(&file) {
            patterns.push((file.clone(), file));
        } else if file.extension().is_some_and(|extension| extension == "zip") {
            let mut zip = ZipArchive::new(File::open(&file).unwrap()).unwrap();
            zip.extract(sandbox.path("")).unwrap();

            let mut names = Vec::new();
            for index in 0..zip.len() {
                names.extend(zip.by_index(index).unwrap().enclosed_name());
            }
            names.retain(|name| is_pattern(name) && !name.starts_with("__MACOSX"));

            for name in &names {
                let ours = if names.len() == 1 {
                    file.clone()
                } else {
                    file.join(name)
                };
                patterns.push((ours, sandbox.path("").join(name)));
            }
        }
    }
    patterns
}

#[test]
#[ignore = "needs bgolly and its collection"]
fn gollys_patterns_with_rule_files_match_bgolly() {
    let sandbox = sandbox_with_rules();
    let mut compared = 0;
    let mut failures = Vec::new();

    for (our_file, their_file) in collection(&sandbox) {
        let mut ours = match Universe::open(&our_file).and_then(|u| u.history(true).simulate()) {
            Ok(ours) => ours,
            Err(error) => {
                let is_expected =
                    error.kind() == ErrorKind::Limit || error.to_string().contains("'Hutton32'");
                if !is_expected {
                    failures.push(error.to_string());
                }
                continue;
            }
        };

        // Rule strings have a slash or, in Larger than Life, a comma. Huge patterns take too long.
        let rule = ours.rule();
        let name = rule.split(':').next().unwrap();
        let is_notation = name.contains(['/', ',']) || name.starts_with("MAP");
        let is_wolframs = name
            .strip_prefix('W')
            .is_some_and(|rest| rest.parse::<u8>().is_ok());
        if is_notation || is_wolframs || ours.population() > 2_000_000 {
            continue;
        }

        ours.advance(40).unwrap();
        compared += 1;
        if !agrees(&sandbox, &their_file, &ours) {
            failures.push(format!("{}: the cells differ", our_file.display()));
        }
    }

    println!("{compared} patterns");
    assert!(failures.is_empty(), "{failures:#?}");
    assert!(compared > 100, "{compared}");
}

#[test]
#[ignore = "needs Golly's collection"]
fn gollys_rule_files_all_load() {
    let mut loaded = 0;
    for entry in fs::read_dir(Path::new(GOLLY).join("Rules")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.to_str().unwrap();
        if name.ends_with(".rule") && !name.ends_with("-shared.rule") {
            Universe::default().rule(name).unwrap().simulate().unwrap();
            loaded += 1;
        }
    }
    assert!(loaded > 40, "only {loaded} rule files were found");
}
