//! The docs are true: their commands work, and they know every flag.
//!
//! Their `cargo` commands are run in `installing::building`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::help::subcommands;
use crate::support::languages::python_program;
use crate::support::pages::{Page, assert_succeeds, pages, shell};
use crate::support::{LIFEGIF, Sandbox, in_project, run};

/// A sandbox with the files that a page takes its reader to have.
fn readers_folder(page: &Page) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok("gosper-gun --frames 1 --save-state gun.rle --theme light logo.png");
    sandbox.ok("r-pentomino --frames 1 --save-state it.rle");
    sandbox.ok(
        "--size 32 --seed 1 --frames 20 --scale 1 --alive white --dead black --no-recipe \
         mine/life%d.png",
    );
    sandbox.write("life.py", python_program());

    for manifest in page.blocks("toml") {
        sandbox.write("lifegif.toml", manifest);
    }
    sandbox
}

/// Asserts that the pictures which the gallery shows are those that its commands just made.
fn assert_gallery_is_current(gallery: &Page, sandbox: &Sandbox) {
    let mut compared = 0;
    for link in gallery.links() {
        // Two videos cannot be compared.
        if let Some(name) = link.strip_prefix("../output/")
            && !name.ends_with(".mp4")
        {
            let shown = in_project("output").join(name);
            let comparison = lifegif::diff(shown, sandbox.path(name)).unwrap();
            assert!(comparison.is_match(), "{name}: {comparison}");
            compared += 1;
        }
    }
    assert!(compared > 0, "no pictures were found in the gallery");
}

#[test]
#[ignore = "needs ffmpeg"]
fn every_lifegif_command_works() {
    let programs = Path::new(LIFEGIF).parent().unwrap();
    let mut count = 0;

    for page in pages() {
        let sandbox = readers_folder(&page);

        for command in page.commands("lifegif") {
            let mut line = command.to_owned();
            if line.starts_with("lifegif play") {
                // The player would otherwise run until it is stopped.
                line.push_str(" --frames 2");
            }
            assert_succeeds(shell(&sandbox, programs), &line);
            count += 1;
        }

        if page.path.ends_with("gallery.md") || page.path.ends_with("rules.md") {
            assert_gallery_is_current(&page, &sandbox);
        }
    }

    assert!(count > 30, "only {count} commands were found");
}

#[test]
fn the_example_manifest_describes_the_checked_in_pictures() {
    let mut command = Sandbox::new().command("build --check examples/lifegif.toml");
    command.current_dir(in_project(""));

    run(&mut command, b"").expect(0, &[]);
}

/// The names of the long flags in a text, each one whole: `--plays` does not count as `--p`.
fn flags_in(text: &str) -> BTreeSet<&str> {
    let ends_name = |letter: char| !letter.is_ascii_alphanumeric() && letter != '-';

    let mut flags = BTreeSet::new();
    for rest in text.split("--").skip(1) {
        let name = rest.split(ends_name).next().unwrap();
        if !name.is_empty() {
            flags.insert(name);
        }
    }
    flags
}

#[test]
fn only_a_whole_flag_counts_as_a_mention() {
    let flags = flags_in("`--plays N`, --hold-last=5 and p |---|");

    assert!(flags.contains("plays") && flags.contains("hold-last"));
    assert!(!flags.contains("p") && !flags.contains("hold"));
}

/// The long flag that a line of the help defines, if it defines one.
fn flag_defined_by(line: &str) -> Option<&str> {
    // Long flags line up in one column, after the room for a short form.
    let long_form = line.get("  -q, ".len()..)?;
    let rest = long_form.strip_prefix("--")?;
    rest.split([' ', '[']).next()
}

/// Every long flag in the help of the command and of its subcommands.
fn every_flag(sandbox: &Sandbox) -> BTreeSet<String> {
    let main_help = sandbox.ok("--help").text().to_owned();
    let mut help = main_help.clone();
    for subcommand in subcommands(&main_help) {
        help.push_str(sandbox.ok(&format!("{subcommand} --help")).text());
    }

    let mut flags = BTreeSet::new();
    for line in help.lines() {
        if let Some(name) = flag_defined_by(line) {
            flags.insert(name.to_owned());
        }
    }

    // Every command has these two.
    flags.remove("help");
    flags.remove("version");

    assert!(flags.len() > 40, "{flags:?}");
    assert!(
        flags.contains("quiet"),
        "no flags with a short form: {flags:?}"
    );
    assert!(
        flags.contains("diff-image"),
        "no subcommand's flags: {flags:?}"
    );
    flags
}

#[track_caller]
fn assert_mentions_every_flag(text: &str) {
    let mentioned = flags_in(text);

    let mut missing = every_flag(&Sandbox::new());
    missing.retain(|flag| !mentioned.contains(flag.as_str()));

    assert!(missing.is_empty(), "not mentioned: {missing:?}");
}

#[test]
fn the_reference_knows_every_flag() {
    // The flags for comparing are on the page about golden tests.
    let mut reference = String::new();
    for page in ["docs/command.md", "docs/golden-tests.md"] {
        reference += &fs::read_to_string(in_project(page)).unwrap();
    }

    assert_mentions_every_flag(&reference);
}

#[test]
fn the_manual_knows_every_flag() {
    let roff = Sandbox::new().ok("man");

    assert_mentions_every_flag(&roff.text().replace("\\-", "-"));
}

#[test]
fn completions_know_every_flag() {
    let script = Sandbox::new().ok("completions bash");

    assert_mentions_every_flag(script.text());
}

#[test]
fn completions_offer_the_names_of_themes() {
    let script = Sandbox::new().ok("completions zsh");

    assert!(script.text().contains("phosphor"));
}

#[test]
fn links_lead_somewhere() {
    for page in pages() {
        let folder = page.path.parent().unwrap();

        for link in page.links() {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                page.path.clone()
            } else {
                folder.join(file)
            };
            assert!(target.exists(), "{link} in {}", page.path.display());

            if !anchor.is_empty() {
                let heading = format!("# {}\n", anchor.replace('-', " "));
                let text = fs::read_to_string(target).unwrap().to_lowercase();
                let text = text.replace('?', "");
                assert!(text.contains(&heading), "{link} in {}", page.path.display());
            }
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn the_readme_shows_what_verify_says_of_its_program() {
    let readme = pages()
        .into_iter()
        .find(|page| page.path.ends_with("README.md"))
        .unwrap();
    let (command, shown) = readme.blocks("console")[0].split_once('\n').unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("life.py", readme.blocks("py")[0]);

    let ran = sandbox.run(command.strip_prefix("$ lifegif ").unwrap());

    assert_eq!(ran.expect(1, &["in place"]).stderr, shown);
}
