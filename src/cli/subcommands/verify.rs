//! `verify`: is each frame of another program the next generation of the one before?

use std::path::Path;

use clap::Command;
use lifegif::cli_support::Opt;
use lifegif::{Cause, Edges, Verification};
use serde_json::{Value as Json, json};

use crate::console::{Console, shown};
use crate::diff_image::DiffImage;
use crate::failure::{Failure, Verdict};
use crate::invocation::Invocation;
use crate::{flags, options};

/// The options that mean something here, each with its help as it applies to verifying.
const OPTIONS: [(Opt, &str); 11] = [
    (
        Opt::Rule,
        "Require this rule. [default: the pattern's, else B3/S23]",
    ),
    (
        Opt::Edges,
        "Require wrap, dead or open edges. With open, the board is a window onto more cells. \
         [default: wrap or dead]",
    ),
    (
        Opt::Step,
        "Expect this many generations from one frame to the next. [default: 1]",
    ),
    (Opt::Seed, "Require numpy's random start for this seed."),
    (
        Opt::P,
        "Give the chance of a live cell in that start. [default: 0.2]",
    ),
    (Opt::Board, "Require the board in this file as the start."),
    (
        Opt::Pattern,
        "Require this pattern as the start, anywhere on the board.",
    ),
    (
        Opt::Skip,
        "Expect the first frame this many generations after that start. [default: 0]",
    ),
    (
        Opt::Coords,
        "Read --board as a list of live cells, in the order xy or yx.",
    ),
    (
        Opt::Live,
        "Treat these symbols in a text file as live cells.",
    ),
    (
        Opt::Size,
        "Give the board's size in cells, if it is not found.",
    ),
];

const EXAMPLES: &str = "\
Examples:
  lifegif verify life.npy
  lifegif verify --edges wrap frames/";

pub fn define(mut command: Command) -> Command {
    let file = flags::path(
        "file",
        "FILE",
        "Read your program's frames from this file or folder. It is a GIF, APNG, WebP, video, \
         .npy, folder of PNG files, or text with one board after another. Give - for standard \
         input.",
    );

    for (opt, help) in OPTIONS {
        command =
            command.args(flags::of_option(opt).map(|flag| flag.help(help).help_heading(None)));
    }
    command
        .about("Test that each frame from your own Life program follows the rules")
        .after_help(EXAMPLES)
        .arg(file.required(true))
        .arg(flags::crop())
        .arg(DiffImage::flag().help(
            "Draw the first wrong frame. The picture has the frame before, the expected one and \
             the actual one, with the wrong cells marked.",
        ))
        .arg(flags::json())
        .arg(flags::quiet())
}

pub fn run(invocation: &Invocation<'_>) -> Result<Verdict, Failure> {
    let matches = invocation.matches;
    let console = &invocation.console;

    // clap has made sure that it is there.
    let path = options::path(matches, "file").unwrap_or(Path::new(""));
    let mut diff_image = DiffImage::new(matches, &[path])?;

    let verifier = options::verifier(matches, &OPTIONS.map(|(opt, _)| opt))?;
    let verification = verifier.verify(path)?;

    console.warn_all(verification.warnings());
    say_result(path, &verification, console);
    diff_image.draw_fault(&verification, console)?;

    console.print_json_for_verdict(to_json(&verification))?;
    Ok(if verification.is_ok() {
        Verdict::Done
    } else {
        Verdict::Different
    })
}

fn say_result(path: &Path, verification: &Verification, console: &Console) {
    let name = shown(path.display());
    let lines = verification.to_string().replace('\n', "\n  ");
    console.say(format_args!("{name}: {lines}"));
}

fn to_json(verification: &Verification) -> Json {
    let edges = verification.edges().map(|edges| match edges {
        Edges::Wrap => "wrap",
        Edges::Dead => "dead",
        _ => "open",
    });

    json!({
        "ok": verification.is_ok(),
        "size": verification.size(),
        "frames": verification.frames(),
        "edges": edges,
        "rule": verification.rule(),
        "frame": verification.frame(),
        "cell": verification.cell(),
        "cause": verification.cause().map(Cause::name),
        "message": verification.to_string(),
        "warnings": verification.warnings(),
    })
}
