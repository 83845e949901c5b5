//! The likely meaning of a command line that cannot run.

use std::ffi::OsString;
use std::path::Path;

use clap::ArgMatches;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use lifegif::Universe;

use crate::console::shown;
use crate::failure::Failure;
use crate::{args, invocation, options};

/// Flags that other programs have, and what to type here instead.
const FOREIGN_FLAGS: [(&[&str], &str); 11] = [
    (
        &["-o", "--out", "--output"],
        "an output needs no flag, as in `lifegif out.gif`",
    ),
    (
        &["-i", "--input", "--file"],
        "use --pattern for a pattern file, or --image for a picture",
    ),
    (
        &[
            "--color",
            "--colour",
            "--colors",
            "--colours",
            "--fg",
            "--foreground",
        ],
        "use --alive for the colour of live cells, --dead for the background, or --theme",
    ),
    (
        &["--bg", "--background"],
        "use --dead for the colour of the background",
    ),
    (
        &["--cmap", "--palette"],
        "use --theme; `lifegif list themes` shows them",
    ),
    (
        &["--width", "--height", "--rows", "--cols", "--columns"],
        "use --size WxH for the size in cells",
    ),
    (
        &["-n", "--generations", "--gens", "--iterations"],
        "use --frames for the length of the animation",
    ),
    (
        &["--loop", "--loops", "--repeat"],
        "use --plays for how often it plays, or --seamless for a loop",
    ),
    (
        &["--speed", "--rate", "--framerate"],
        "use --fps or --delay for the speed",
    ),
    (
        &["--zoom", "--cell-size"],
        "use --scale for the pixels of each cell",
    ),
    (
        &["--prob", "--probability"],
        "use --p for the chance that a cell starts alive",
    ),
];

/// The failure for a command line that clap refused.
pub fn explain(error: clap::Error) -> Failure {
    if error.kind() == ErrorKind::UnknownArgument
        && let Some(ContextValue::String(flag)) = error.get(ContextKind::InvalidArg)
    {
        for (spellings, advice) in FOREIGN_FLAGS {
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
        if !is_known && invocation::first_positional(arguments) == Some(position) {
            return Err(Failure::new(format!(
                "there is no command '{word}'; did you mean `lifegif {meant}`?"
            )));
        }
    }
    Ok(())
}

/// The subcommand from which the word differs by letter case, or by one typing mistake.
fn misspelt_subcommand(word: &str) -> Option<&'static str> {
    if args::SUBCOMMANDS.contains(&word) || !word.chars().all(|c| c.is_ascii_alphabetic()) {
        return None;
    }

    let word = word.to_ascii_lowercase();
    args::SUBCOMMANDS
        .into_iter()
        .find(|name| strsim::osa_distance(&word, name) <= 1)
}

/// Refuses a pattern's name with nothing to write, as in `lifegif glider`.
pub fn check_has_output(matches: &ArgMatches) -> Result<(), Failure> {
    let (pattern, outputs) = options::split_paths(matches)?;
    let (None, [only]) = (pattern, &outputs[..]) else {
        return Ok(());
    };
    if matches.contains_id("format") || only.extension().is_some() || options::is_folder(only) {
        return Ok(());
    }

    let name = shown(only.display());
    match Universe::named(&name) {
        Ok(_) => Err(Failure::new(format!(
            "{name} is a pattern and needs an output, as in `lifegif {name} out.gif`; \
             `lifegif play {name}` shows it here"
        ))),
        Err(_) => Ok(()),
    }
}
