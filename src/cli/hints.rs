//! The likely meaning of a command line that cannot run.

use std::ffi::OsString;
use std::path::Path;

use clap::ArgMatches;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use lifegif::Universe;
use lifegif::cli_support::Opt;

use crate::arguments::first_positional;
use crate::console::shown;
use crate::failure::Failure;
use crate::paths::{Positionals, is_built_in_pattern, is_folder, named_format};
use crate::{options, subcommands};

/// A flag that other programs have, and what to type here instead.
struct ForeignFlag {
    spellings: &'static [&'static str],
    advice: &'static str,
}

const FOREIGN_FLAGS: &[ForeignFlag] = &[
    ForeignFlag {
        spellings: &["-o", "--out", "--output"],
        advice: "an output needs no flag, as in `lifegif out.gif`",
    },
    ForeignFlag {
        spellings: &["-i", "--input", "--file"],
        advice: "use --pattern for a pattern file, or --image for a picture",
    },
    ForeignFlag {
        spellings: &[
            "--color",
            "--colour",
            "--colors",
            "--colours",
            "--fg",
            "--foreground",
        ],
        advice: "use --alive for the colour of live cells, --dead for the background, or --theme",
    },
    ForeignFlag {
        spellings: &["--bg"],
        advice: "use --dead for the colour of dead cells, or --background for what lies around them",
    },
    ForeignFlag {
        spellings: &["--cmap", "--palette"],
        advice: "use --theme; `lifegif list themes` shows them",
    },
    ForeignFlag {
        spellings: &["--transparent"],
        advice: "use --dead transparent",
    },
    ForeignFlag {
        spellings: &["--width", "--height"],
        advice: "use --pixels WxH for the size of the picture, or --size WxH for the size in cells",
    },
    ForeignFlag {
        spellings: &["--rows", "--cols", "--columns"],
        advice: "use --size WxH for the size in cells",
    },
    ForeignFlag {
        spellings: &["-n", "--generations", "--gens", "--iterations", "--steps"],
        advice: "use --frames for the length of the animation",
    },
    ForeignFlag {
        spellings: &["--loop", "--loops", "--repeat"],
        advice: "use --plays for how often it plays, or --seamless for a loop",
    },
    ForeignFlag {
        spellings: &["--speed", "--rate", "--framerate", "--slow", "--fast"],
        advice: "use --fps or --delay for the speed",
    },
    ForeignFlag {
        spellings: &["--zoom", "--cell-size"],
        advice: "use --scale for the pixels of each cell",
    },
    ForeignFlag {
        spellings: &["--prob", "--probability"],
        advice: "use --p for the chance that a cell starts alive",
    },
    ForeignFlag {
        spellings: &["--seconds", "--length", "--time"],
        advice: "use --duration, as in --duration 5s",
    },
    ForeignFlag {
        spellings: &["--still", "--generation", "--gen"],
        advice: "use --frames 1 for a still picture, and --skip N for a later generation",
    },
    ForeignFlag {
        spellings: &["--limit", "--max-size"],
        advice: "use --max-bytes, as in --max-bytes 8MB",
    },
    ForeignFlag {
        spellings: &["--wrap", "--torus"],
        advice: "use --edges wrap",
    },
    ForeignFlag {
        spellings: &["--highlight"],
        advice: "use --mark X,Y to outline a cell",
    },
];

/// The failure for a command line that clap refused.
pub fn explain(error: clap::Error) -> Failure {
    if error.kind() == ErrorKind::UnknownArgument
        && let Some(ContextValue::String(flag)) = error.get(ContextKind::InvalidArg)
    {
        for ForeignFlag { spellings, advice } in FOREIGN_FLAGS {
            if spellings.contains(&flag.as_str()) {
                return Failure::new(format!("there is no flag {flag}; {advice}"));
            }
        }
    }
    Failure::from(error)
}

/// Refuses a first word that is no file or pattern, and is a slip away from a subcommand.
pub fn check_subcommand(arguments: &[OsString]) -> Result<(), Failure> {
    // With --format, any word may name an output.
    let has_format = arguments
        .iter()
        .any(|argument| argument.to_string_lossy().starts_with("--format"));
    if has_format {
        return Ok(());
    }

    for (position, argument) in arguments.iter().enumerate() {
        let word = argument.to_string_lossy();
        let Some(meant) = misspelt_subcommand(&word) else {
            continue;
        };

        let is_known = Path::new(argument).exists() || Universe::named(&word).is_ok();
        if !is_known && first_positional(arguments) == Some(position) {
            return Err(Failure::new(format!(
                "there is no command '{word}'; did you mean `lifegif {meant}`?"
            )));
        }
    }
    Ok(())
}

/// The subcommand from which the word differs by letter case, or by one typing mistake.
fn misspelt_subcommand(word: &str) -> Option<&'static str> {
    let is_exact = subcommands::names().any(|name| name == word);
    let is_all_letters = word.chars().all(|c| c.is_ascii_alphabetic());
    if is_exact || !is_all_letters {
        return None;
    }

    let word = word.to_ascii_lowercase();
    subcommands::names().find(|name| strsim::osa_distance(&word, name) <= 1)
}

/// Refuses the slips in a command line that renders, where the error would blame something else.
pub fn check_rendering(matches: &ArgMatches) -> Result<(), Failure> {
    check_grid_has_color(matches)?;

    let positionals = Positionals::new(matches)?;
    check_marked_is_joined(&positionals, matches)?;
    check_has_one_pattern(&positionals, matches)?;
    check_has_output(&positionals, matches)
}

/// Refuses `--grid out.gif`, in which the flag has taken the output for its colour.
fn check_grid_has_color(matches: &ArgMatches) -> Result<(), Failure> {
    match options::text(matches, Opt::Grid) {
        Some(value) if named_format(Path::new(value)).is_some() => Err(Failure::new(format!(
            "--grid needs a colour before {}, as in --grid gray",
            shown(value)
        ))),
        _ => Ok(()),
    }
}

/// Refuses `--counts marked`, in which the word has been taken for a pattern or an output.
fn check_marked_is_joined(
    positionals: &Positionals<'_>,
    matches: &ArgMatches,
) -> Result<(), Failure> {
    let word = Path::new("marked");
    let has_word = positionals.pattern == Some(word) || positionals.outputs.contains(&word);
    if has_word && options::is_given(matches, Opt::Counts) && !word.exists() {
        return Err(Failure::new("write --counts=marked, with an equals sign"));
    }
    Ok(())
}

/// Refuses a second pattern's name, as in `lifegif block blinker out.gif`.
fn check_has_one_pattern(
    positionals: &Positionals<'_>,
    matches: &ArgMatches,
) -> Result<(), Failure> {
    if positionals.pattern.is_none() || matches.contains_id("format") {
        return Ok(());
    }

    for output in &positionals.outputs {
        if is_built_in_pattern(output) && !is_folder(output) {
            let name = output.display();
            return Err(Failure::new(format!(
                "{name} is a second pattern; put each in its place, as in --place 8,0={name}"
            )));
        }
    }
    Ok(())
}

/// Refuses a pattern's name with nothing to write, as in `lifegif glider`.
fn check_has_output(positionals: &Positionals<'_>, matches: &ArgMatches) -> Result<(), Failure> {
    if positionals.pattern.is_some() || positionals.outputs.len() != 1 {
        return Ok(());
    }

    let only = positionals.outputs[0];
    if matches.contains_id("format") || only.extension().is_some() || is_folder(only) {
        return Ok(());
    }

    let name = shown(only.display());
    if Universe::named(&name).is_err() {
        return Ok(());
    }
    Err(Failure::new(format!(
        "{name} is a pattern and needs an output, as in `lifegif {name} out.gif`; \
         `lifegif play {name}` shows it here"
    )))
}
