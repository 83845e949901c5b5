//! A file that opens, but not as its writer may have meant, gets a warning.

use crate::support::Sandbox;

/// The warnings that the command prints for a file with these contents.
fn warnings_for(contents: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    sandbox.write("in.rle", contents);
    let ran = sandbox.ok("in.rle --frames 1 a.gif");

    let warnings = ran
        .stderr
        .lines()
        .filter(|line| line.starts_with("warning"));
    warnings.map(String::from).collect()
}

#[track_caller]
fn assert_one_warning(contents: &str, phrase: &str) {
    let warnings = warnings_for(contents);
    assert_eq!(warnings.len(), 1, "{contents:?}: {warnings:?}");
    assert!(warnings[0].contains(phrase), "{contents:?}: {warnings:?}");
}

#[test]
fn a_second_pattern_after_the_end_is_ignored() {
    let files_and_lines = [
        ("x = 1, y = 1\no!\nx = 3, y = 1\n3o!\nx = 2, y = 1\n2o!", 3),
        ("bo$2bo$3o!\n\n2o$2o!", 3),
        ("x = 1, y = 1\no!x = 3, y = 1\n3o!", 2),
        ("```\n.O\nOO\n```\nand\n```\nOOO\n```", 7),
    ];
    for (contents, line) in files_and_lines {
        assert_one_warning(
            contents,
            &format!("line {line}: a second pattern is ignored"),
        );
    }
}

#[test]
fn a_second_pattern_in_a_format_without_an_end_is_merged() {
    let files = [
        "!Name: One\nOO\n!Name: Two\nOOO\n",
        "#Life 1.05\n**\n#Life 1.05\n***\n",
        "#Life 1.06\n0 0\n#Life 1.06\n5 5\n",
    ];
    for contents in files {
        assert_one_warning(
            contents,
            "line 3: a second pattern is read as part of the first",
        );
    }
}

#[test]
fn notes_are_not_taken_for_a_second_pattern() {
    let files = [
        "x = 1, y = 1\no!\nrule = B3/S23\nx = 5\nWOW!",
        "OO\nOO\n!Name: Block\n!Generation 1 is the same.\n\n",
        "```\nbo$2bo$3o!\n```\n```\nlifegif --help\n```",
        "```\nx = 1, y = 1\no!\n```\n```\n...\n```",
    ];
    for contents in files {
        let warnings = warnings_for(contents);
        assert!(warnings.is_empty(), "{contents:?}: {warnings:?}");
    }
}

#[test]
fn a_script_that_changes_cells_is_reported_once() {
    let contents = "#C [[ PASTE o! 1 1 ]]\nx = 1, y = 1\no!\n[[ RANDOMIZE ]]";
    assert_one_warning(contents, "LifeViewer script");
}

#[test]
fn missing_rows_and_a_missing_end_suggest_a_cut() {
    assert_one_warning("x = 3, y = 3\nbo$2bo", "cut short");
}
