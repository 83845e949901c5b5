//! `diff`: compare two animations on disk.

use std::path::Path;

use clap::Command;
use lifegif::cli_support::Opt;
use lifegif::{Comparison, ErrorKind};

use crate::console::shown;
use crate::diff_image::DiffImage;
use crate::failure::{Failure, Verdict};
use crate::invocation::Invocation;
use crate::report::Report;
use crate::{flags, options};

const EXAMPLES: &str = "\
Examples:
  lifegif diff out.gif out.webp
  lifegif diff --cells out.gif frames/";

pub fn define(command: Command) -> Command {
    let expected = flags::path(
        "expected",
        "EXPECTED",
        "Take this animation to be right. It is a GIF, PNG or WebP file, a folder of PNG frames, \
         or an SVG that lifegif wrote.",
    );
    let actual = flags::path(
        "actual",
        "ACTUAL",
        "Compare this one with it. The formats may differ.",
    );

    let size = flags::of_option(Opt::Size)
        .map(|flag| flag.help("Give the board's size in cells, if it is not found."));
    let live = flags::of_option(Opt::Live)
        .map(|flag| flag.help("Treat these symbols in a text file as live cells."));
    let hints = size.into_iter().chain(live).chain([flags::crop()]);

    command
        .about("Compare two animations, whichever programs made them")
        .after_help(EXAMPLES)
        .arg(expected.required(true))
        .arg(actual.required(true))
        .arg(flags::cells())
        .args(hints.map(|flag| flag.requires("cells").help_heading("With --cells")))
        .arg(DiffImage::flag())
        .arg(flags::json())
        .arg(flags::quiet())
}

pub fn run(invocation: &Invocation<'_>) -> Result<Verdict, Failure> {
    let matches = invocation.matches;
    let console = &invocation.console;

    // clap has made sure that both are there.
    let expected = options::path(matches, "expected").unwrap_or(Path::new(""));
    let actual = options::path(matches, "actual").unwrap_or(Path::new(""));
    let mut diff_image = DiffImage::new(matches, &[expected, actual])?;

    let compares_cells = matches.get_flag("cells");
    let comparison = if compares_cells {
        options::verifier(matches, &[Opt::Size, Opt::Live])?.diff(expected, actual)?
    } else {
        diff_pictures(expected, actual)?
    };

    let mut report = Report::new(console);
    report.add_comparison(expected, &comparison);
    if compares_cells && !comparison.is_match() {
        console.say(format_args!(
            "  the expected cells are in {}, and the actual ones in {}",
            shown(expected.display()),
            shown(actual.display())
        ));
    }
    diff_image.draw(&comparison, console)?;
    report.finish(None)
}

fn diff_pictures(expected: &Path, actual: &Path) -> Result<Comparison, Failure> {
    let has_cells = is_named_for_cells(expected) || is_named_for_cells(actual);

    match lifegif::diff(expected, actual) {
        Err(error) if has_cells && error.kind() == ErrorKind::InvalidInput => Err(Failure::new(
            format!("{error}; to compare cells, add --cells"),
        )),
        result => Ok(result?),
    }
}

/// Whether a file's extension is one that programs give to their boards.
fn is_named_for_cells(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    matches!(
        extension.to_str(),
        Some("npy" | "npz" | "csv" | "txt" | "log" | "json")
    )
}
