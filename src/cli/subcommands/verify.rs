//! `verify`: is each frame of another program the next generation of the one before?

use std::path::Path;

use clap::Command;
use lifegif::{Cause, Edges, Verification};
use serde_json::{Value as Json, json};

use crate::console::{Console, shown};
use crate::diff_image::DiffImage;
use crate::failure::{Failure, Verdict};
use crate::invocation::Invocation;
use crate::{flags, options};

/// The options that mean something here, each with its help as it applies to verifying.
const OPTIONS: [(&str, &str); 11] = [
    (
        "rule",
        "Hold the frames to this rule [default: the pattern's, else B3/S23]",
    ),
    (
        "edges",
        "Hold the frames to wrap or dead edges; open is a window onto more cells [default: wrap or dead]",
    ),
    (
        "step",
        "Generations from one frame to the next [default: 1]",
    ),
    ("seed", "Hold the first frame to numpy's soup for this seed"),
    (
        "p",
        "Chance that a cell of that soup is alive [default: 0.2]",
    ),
    ("board", "Hold the first frame to the board in this file"),
    (
        "pattern",
        "Hold the first frame to this pattern, anywhere on the board",
    ),
    (
        "skip",
        "The generation of that start which the first frame shows [default: 0]",
    ),
    (
        "coords",
        "The order, xy or yx, if --board is a list of live cells",
    ),
    (
        "live",
        "The symbols that are alive, where text leaves that open",
    ),
    ("size", "The board's size in cells, if it cannot be found"),
];

pub fn define(mut command: Command) -> Command {
    let file = flags::path(
        "file",
        "FILE",
        "A GIF, APNG, WebP, video, folder of PNGs, .npy, or text with one board after another; - for standard input",
    );

    for (name, help) in OPTIONS {
        command = command.args(flags::named(name).map(|flag| flag.help(help).help_heading(None)));
    }
    command
        .about("Test your own Life program: is each of its frames the next generation?")
        .arg(file.required(true))
        .arg(flags::crop())
        .arg(DiffImage::flag().help(
            "Draw the frame before, the expected and the actual, with the wrong cells marked",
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

    let verifier = options::verifier(matches, &OPTIONS.map(|(name, _)| name))?;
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
