//! `-h` is one screen of the common flags, `--help` has them all, and the examples in both work.

use crate::support::{Sandbox, stand_in_program};

const SCREEN_LINES: usize = 24;
const SCREEN_COLUMNS: usize = 80;

/// The subcommands that the long help lists, apart from `help` itself.
pub fn subcommands(help: &str) -> Vec<&str> {
    let (_, list) = help.split_once("Commands:\n").unwrap();

    let mut names = Vec::new();
    for line in list.lines().take_while(|line| !line.is_empty()) {
        let is_wrapped_description = line.starts_with("   ");
        let name = line.split_whitespace().next().unwrap();
        if !is_wrapped_description && name != "help" {
            names.push(name);
        }
    }
    names
}

fn printed(arguments: &str) -> String {
    Sandbox::new().ok(arguments).text().to_owned()
}

/// What comes before the flags: nothing for the main command, and then each subcommand's name.
fn every_command() -> Vec<String> {
    let mut commands = vec![String::new()];
    for name in subcommands(&printed("--help")) {
        commands.push(format!("{name} "));
    }
    commands
}

/// The flags that a short help has lines for.
fn listed_flags(help: &str) -> Vec<&str> {
    let mut flags = Vec::new();
    for line in help.lines() {
        if let Some(rest) = line.strip_prefix("  --") {
            flags.push(rest.split(' ').next().unwrap());
        }
    }
    flags
}

/// The arguments of each example, without any redirection of its output.
fn examples(help: &str) -> Vec<&str> {
    let (_, list) = help.split_once("Examples:\n").unwrap();

    let mut examples = Vec::new();
    for line in list.lines().take_while(|line| !line.is_empty()) {
        let arguments = line.strip_prefix("  lifegif ").unwrap();
        examples.push(arguments.split(" > ").next().unwrap());
    }
    examples
}

#[test]
fn every_short_help_fits_one_screen_and_points_to_the_long_one() {
    for command in every_command() {
        let help = printed(&format!("{command}-h"));

        assert!(help.lines().count() <= SCREEN_LINES, "{help}");
        for line in help.lines() {
            assert!(line.chars().count() <= SCREEN_COLUMNS, "{line}");
        }
        assert!(
            help.contains(&format!("Usage: lifegif {command}")),
            "{help}"
        );
        assert!(
            help.contains(&format!("`lifegif {command}--help`")),
            "{help}"
        );
    }
}

#[test]
fn the_short_help_has_the_common_flags_and_names_every_subcommand() {
    let help = printed("-h");

    assert_eq!(
        listed_flags(&help).join(" "),
        "size p seed edges auto frames seamless fps duration scale theme pixels"
    );

    let names = subcommands(&printed("--help")).join(", ");
    assert!(help.contains(&format!("Commands: {names}\n")), "{help}");
}

#[test]
fn the_short_help_of_a_subcommand_has_its_own_flags() {
    assert_eq!(
        listed_flags(&printed("check -h")),
        ["update", "cells", "crop", "diff-image", "json"]
    );
}

#[test]
fn the_long_help_has_the_rare_flags_under_their_headings() {
    let help = printed("--help");
    let mut rest = help.as_str();

    let in_order = [
        "\nStarting cells:\n",
        "--coords",
        "\nTime:\n",
        "--tween",
        "\nPicture:\n",
        "--padding",
        "\nOutputs:\n",
        "--video-encoder",
        "\nRunning:\n",
        "--threads",
    ];
    for text in in_order {
        let Some((_, after)) = rest.split_once(text) else {
            panic!("{text} is missing or out of place in {help}");
        };
        rest = after;
    }
}

#[test]
fn the_manual_explains_the_flags_that_the_short_help_hides() {
    let sentence = "Compress frames on this many threads.";

    assert!(!printed("-h").contains(sentence));
    assert!(printed("man").contains(sentence));
}

#[test]
fn each_way_of_asking_gets_its_own_help() {
    let cases = [
        ("--size 8 out.gif -h", "-h"),
        ("-qh", "-h"),
        ("-h check", "check -h"),
        ("help", "--help"),
        ("help check", "check --help"),
    ];

    for (asked, same_as) in cases {
        assert_eq!(printed(asked), printed(same_as), "{asked}");
    }
}

#[test]
fn no_arguments_is_a_mistake_that_gets_the_short_help() {
    let ran = Sandbox::new().run("").expect(2, &[]);

    assert_eq!(ran.stderr, printed("-h"));
    assert_eq!(ran.text(), "");
}

#[test]
fn text_that_looks_like_the_flag_is_still_text() {
    let sandbox = Sandbox::new();

    sandbox.ok("--text -h --frames 1 out.png");

    assert_eq!(sandbox.names(""), ["out.png"]);
}

#[test]
fn the_examples_work() {
    let sandbox = Sandbox::new();
    sandbox.write("lifegif.toml", "[[asset]]\noutput = 'a.gif'\nframes = 2\n");

    for command in every_command() {
        let short = printed(&format!("{command}-h"));
        let long = printed(&format!("{command}--help"));
        let mut lines = examples(&short);
        lines.extend(examples(&long));
        assert!(!lines.is_empty(), "{short}");

        // The files that the examples take their reader to have.
        sandbox.ok("--size 16 --frames 5 out.gif out.webp life.npy frames/");

        for line in lines {
            if line.starts_with("play") {
                // The player would otherwise run until it is stopped.
                sandbox.ok(&format!("{line} --frames 2"));
            } else {
                sandbox.ok(&line.replace("python3 life.py", &stand_in_program()));
            }
        }
    }
}
