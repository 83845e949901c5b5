//! `diff`: compare two animations on disk.

use std::path::Path;

use clap::Command;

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

    let size = flags::named("size")
        .map(|flag| flag.help("Give the board's size in cells, if it is not found."));
    let live = flags::named("live")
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

    let comparison = if matches.get_flag("cells") {
        options::verifier(matches, &["size", "live"])?.diff(expected, actual)?
    } else {
        lifegif::diff(expected, actual)?
    };

    let mut report = Report::new(console);
    report.add_comparison(expected, &comparison);
    diff_image.draw(&comparison, console)?;
    report.finish(None)
}
