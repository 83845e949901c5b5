//! What the action runs, what it keeps, and how it reads its inputs.

use std::fs;

use super::job::Job;
use super::repository::{LINUX, Repository};
use super::{example_steps, pairs};
use crate::support::languages::python_program;

const BLINKER: &str = ".....\n..O..\n..O..\n..O..\n.....\n\n.....\n.....\n.OOO.\n.....\n.....\n";

/// The options of a golden, and those of one that differs from it.
const SOUP: &str = "--size 8 --frames 2 --seed 1";
const OTHER_SOUP: &str = "--size 8 --frames 2 --seed 2";

const MANIFEST: &str = "[[asset]]\noutput = 'a.gif'\nsize = 8\nframes = 2\nseed = 1\n";

#[test]
#[ignore = "needs Python"]
fn the_example_in_the_docs_passes() {
    let repository = Repository::with_release();
    let job = Job::new(&repository);
    let outputs = "tests/golden/a.gif tests/golden/b.gif 'docs/first steps.webp'";
    for folder in ["tests/golden", "docs"] {
        fs::create_dir_all(job.workspace.path(folder)).unwrap();
    }
    job.workspace.ok(&format!("{SOUP} a.gif {outputs}"));
    job.workspace.write("lifegif.toml", MANIFEST);
    job.workspace.write("life.py", python_program());

    let reports: [&[&str]; 3] = [
        &["python3 life.py: ok"],
        &["golden/a.gif: ok", "golden/b.gif: ok", "steps.webp: ok"],
        &["a.gif: ok"],
    ];
    for (step, phrases) in example_steps().iter().zip(reports) {
        let outcome = job.run(&pairs(&step["with"])).expect(0, phrases);

        assert!(outcome.errors.is_empty());
        assert_eq!(outcome.artifact, None);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_wrong_program_fails_with_a_picture() {
    let repository = Repository::with_release();
    let job = Job::new(&repository);

    let outcome = job.run(&[("run", "cat\n")]).expect(1, &["nothing changes"]);
    assert_eq!(job.pictures(&outcome), ["1-run.png"]);

    job.run(&[("run", "make\n./life")])
        .expect(2, &["one command"]);
    job.run(&[("command", "check"), ("run", "cat")])
        .expect(2, &["`run` is for verify"]);
}

#[test]
#[ignore = "needs Python"]
fn verify_keeps_a_picture_of_each_wrong_file() {
    let repository = Repository::with_release();
    let job = Job::new(&repository);
    job.workspace
        .write("a.txt", BLINKER.replace(".OOO.", ".OO.."));
    job.workspace.write("b.txt", BLINKER);
    job.workspace
        .write("c.txt", BLINKER.replace(".OOO.", "..OO."));

    let outcome = job.run(&[("command", "verify"), ("files", "*.txt")]);

    let outcome = outcome.expect(1, &["b.txt: ok"]);
    assert_eq!(outcome.errors.len(), 2);
    assert!(outcome.errors[1].starts_with("c.txt: frame 1"));
    assert_eq!(job.pictures(&outcome), ["1-a.txt.png", "3-c.txt.png"]);
    assert_eq!(job.workspace.names(""), ["a.txt", "b.txt", "c.txt"]);

    job.workspace.run("verify c.txt --diff-image c.png");
    assert_eq!(
        job.picture(&outcome, "3-c.txt.png"),
        job.workspace.read("c.png")
    );
}

#[test]
#[ignore = "needs Python"]
fn check_keeps_a_picture_of_each_golden_that_differs() {
    let repository = Repository::with_release();
    let job = Job::new(&repository);
    for folder in ["one", "two/deep"] {
        fs::create_dir_all(job.workspace.path(folder)).unwrap();
        job.workspace.ok(&format!("{OTHER_SOUP} {folder}/a.gif"));
    }

    let outcome = job.run(&[
        ("command", "check"),
        ("files", "**/a.gif"),
        ("options", SOUP),
    ]);

    let update = format!("to update: lifegif check --update {SOUP} one/a.gif\n");
    let outcome = outcome.expect(1, &[&update]);
    assert_eq!(job.pictures(&outcome), ["1-a.gif.png", "2-a.gif.png"]);
}

#[test]
#[ignore = "needs Python"]
fn build_changes_nothing_and_keeps_a_picture() {
    let repository = Repository::with_release();
    let job = Job::new(&repository);
    job.workspace.write("site/lifegif.toml", MANIFEST);
    job.workspace.ok(&format!("{OTHER_SOUP} site/a.gif"));
    let before = job.workspace.read("site/a.gif");

    let outcome = job.run(&[("command", "build"), ("files", "site")]);

    let outcome = outcome.expect(1, &["to update: lifegif build site\n"]);
    assert_eq!(job.pictures(&outcome), ["1-site.png"]);
    assert_eq!(job.workspace.read("site/a.gif"), before);
}

#[test]
#[ignore = "needs Python"]
fn the_first_of_two_arrays_is_checked_and_not_taken_for_a_board() {
    let repository = Repository::with_release();
    let job = Job::new(&repository);
    job.workspace.ok(&format!("{OTHER_SOUP} a.npy"));
    job.workspace.ok(&format!("{SOUP} b.npy"));

    let outcome = job.run(&[("command", "check"), ("files", "*.npy"), ("options", SOUP)]);

    outcome.expect(1, &["a.npy: frame 0", "b.npy: ok"]);
}

#[test]
#[ignore = "needs Python"]
fn a_failure_with_nothing_to_draw_has_no_artifact() {
    let repository = Repository::with_release();
    let job = Job::new(&repository);
    job.workspace.write("broken.gif", "GIF89a");
    job.workspace.ok(&format!("{SOUP} --delay 50 quick.gif"));

    let files = "broken.gif\nmissing.gif\nquick.gif";
    let outcome = job.run(&[("command", "check"), ("files", files), ("options", SOUP)]);

    let outcome = outcome.expect(2, &[]);
    assert_eq!(outcome.errors.len(), 3);
    assert_eq!(outcome.artifact, None);
}

#[test]
#[ignore = "needs Python"]
fn a_file_that_fails_is_run_once() {
    let repository = Repository::without_release();
    let script = "#!/bin/sh\n[ \"$1\" = --version ] && exit\necho \"$1\" >> runs\nexit 1\n";
    repository.release_script(LINUX, script);
    let job = Job::new(&repository);

    job.run(&[("command", "check"), ("files", "a.gif")])
        .expect(1, &[]);

    assert_eq!(job.workspace.text("runs"), "check\n");
}

#[test]
#[ignore = "needs Python"]
fn a_silent_failure_still_names_its_file() {
    let repository = Repository::with_release();
    let job = Job::new(&repository);

    let outcome = job.run(&[("command", "check"), ("files", "a.gif"), ("options", "-q")]);

    assert_eq!(
        outcome.expect(1, &[]).errors,
        ["a.gif: lifegif exited with 1"]
    );
}

#[test]
#[ignore = "needs Python"]
fn the_jobs_of_a_matrix_name_their_artifacts_differently() {
    let repository = Repository::with_release();

    let mut names = Vec::new();
    for _ in 0..2 {
        let job = Job::new(&repository);
        job.workspace.ok(&format!("{OTHER_SOUP} a.gif"));

        let outcome = job.run(&[("command", "check"), ("files", "a.gif"), ("options", SOUP)]);

        let name = outcome.artifact.unwrap();
        assert!(name.starts_with("lifegif-life-Linux-"), "{name}");
        assert!(outcome.log.contains(&name));
        names.push(name);
    }

    assert_ne!(names[0], names[1]);
}

#[test]
#[ignore = "needs Python"]
fn any_name_is_only_a_name() {
    let long_name = format!("{}.gif", "x".repeat(250));
    let names = [
        "two words.gif",
        "it's \"quoted\".gif",
        "--update.gif",
        "$(touch made) `touch made`; touch made.gif",
        "$HOME ~ back\\slash.gif",
        "a[1].gif",
        "::warning::hello.gif",
        "##[warning]hello.gif",
        "жизнь.gif",
        &long_name,
    ];
    let repository = Repository::with_release();
    let mut job = Job::new(&repository);
    job.environment.insert("LC_ALL", "C".into());
    // As a glob, `a[1].gif` would match this file.
    job.workspace.ok(&format!("{OTHER_SOUP} a1.gif"));
    for name in names {
        job.workspace.write(name, job.workspace.read("a1.gif"));
    }
    let before = job.workspace.names("");

    let files = format!("\r\n  {}\t\r\n \r\n{}", names.join("\r\n\r\n"), names[0]);
    let outcome = job.run(&[("command", "check\n"), ("files", &files), ("options", SOUP)]);

    let outcome = outcome.expect(1, &[]);
    assert_eq!(outcome.errors.len(), names.len());
    for (error, name) in outcome.errors.iter().zip(names) {
        assert!(error.contains(&format!("{name}: frame 0")), "{error}");
    }

    let pictures = job.pictures(&outcome);
    assert_eq!(pictures.len(), names.len());
    for picture in pictures {
        assert!(!picture.contains(['"', ':', '\\']), "{picture}");
    }
    assert_eq!(job.workspace.names(""), before);
}

#[test]
#[ignore = "needs Python"]
fn a_name_that_a_glob_finds_cannot_command_the_runner() {
    let repository = Repository::with_release();
    let job = Job::new(&repository);
    let name = "a%0A\n::warning::one\r::warning::two.txt";
    job.workspace.write(name, BLINKER.replace(".OOO.", ".OO.."));

    // With `-q`, the action itself prints the name.
    let outcome = job.run(&[("command", "verify"), ("files", "*"), ("options", "-q")]);

    let outcome = outcome.expect(1, &[]);
    assert_eq!(outcome.errors, [format!("{name}: lifegif exited with 1")]);
    assert_eq!(job.pictures(&outcome).len(), 1);
}

#[test]
#[ignore = "needs Python"]
fn options_are_split_at_spaces_and_never_expanded() {
    let repository = Repository::without_release();
    repository.release_script(LINUX, "#!/bin/sh\nprintf '<%s>' \"$@\"\n");
    let job = Job::new(&repository);
    let options = "--alive #f00\r\n\r\n--caption \"it's $HOME\" --board a\\b.csv --live * '' `id`";

    let outcome = job.run(&[("command", "check"), ("files", "-"), ("options", options)]);

    let arguments = ".png><--alive><#f00><--caption><it's $HOME><--board><a\\b.csv>\
                     <--live><*><><`id`><./->";
    outcome.expect(0, &["<check><--diff-image><", arguments]);
}

#[test]
#[ignore = "needs Python"]
fn bad_inputs_are_refused_before_anything_is_installed() {
    let mistakes = [
        ("", "a.gif", "", "must be verify, check or build"),
        (
            "play\n::warning::",
            "a.gif",
            "",
            "must be verify, check or build",
        ),
        ("check", " \r\n", "", "`files` is empty"),
        ("verify", "a.gif\n##[warning]*.gif", "", "no file matches"),
        ("check", "a.gif", "--caption 'open", "never closed"),
        ("check", "a.gif", "--seed 1 --update", "take --update out"),
        (
            "check",
            "a.gif",
            "--diff-image=d.png",
            "take --diff-image out",
        ),
        ("build", "", "--help", "take --help out"),
        ("check", "a.gif", "-qh", "take -h out"),
        ("check", "a.gif", "-hq", "take -h out"),
    ];
    let repository = Repository::with_release();
    let job = Job::new(&repository);

    for (command, files, options, phrase) in mistakes {
        let outcome = job.run(&[("command", command), ("files", files), ("options", options)]);

        let outcome = outcome.expect(2, &[]);
        assert!(outcome.errors[0].contains(phrase), "{}", outcome.log);
        assert!(job.runner.names("temp folder").is_empty());
    }
}
