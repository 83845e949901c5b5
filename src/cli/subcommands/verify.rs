//! `verify`: does another program step its boards by the rule? It is run, or its frames are read.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use clap::{Arg, Command, ValueHint};
use lifegif::cli_support::Opt;
use lifegif::{Answer, Cause, Edges, Verification, Verifier};
use serde_json::{Value as Json, json};

use crate::console::shown;
use crate::diff_image::DiffImage;
use crate::failure::{Failure, Verdict};
use crate::invocation::Invocation;
use crate::program::Program;
use crate::{flags, options, progress, signals};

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
        "Give the board's size in cells. Use it if that is not found, or is all that your program takes.",
    ),
];

const SOURCE_EXTENSIONS: [&str; 8] = ["py", "js", "ts", "c", "cpp", "java", "rs", "go"];

const EXAMPLES: &str = "\
Examples:
  lifegif verify --run 'python3 life.py'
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

    let run = Arg::new("run")
        .long("run")
        .value_name("COMMAND")
        .value_hint(ValueHint::CommandString)
        .conflicts_with("file")
        .help(
            "Test the program that this command starts. It is run once for each board, with no \
             shell. It reads a line of 0 and 1 for each row from standard input, and prints the next board.",
        );

    command = command.arg(run);
    for (opt, help) in OPTIONS {
        command =
            command.args(flags::of_option(opt).map(|flag| flag.help(help).help_heading(None)));
    }
    command
        .about("Test that your own Life program follows the rules, and find its mistake")
        .after_help(EXAMPLES)
        .arg(file.required_unless_present("run"))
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

    let path = options::path(matches, "file");
    let mut diff_image = DiffImage::new(matches, path.as_slice())?;
    let verifier = options::verifier(matches, &OPTIONS.map(|(opt, _)| opt))?;

    // clap has made sure that there is a file or a command.
    let command = options::text(matches, "run").unwrap_or_default();
    let (name, verification) = match path {
        Some(path) => (shown(path.display()), read_frames(path, &verifier)?),
        None => (
            shown(command),
            test_program(command, &verifier, invocation)?,
        ),
    };

    console.warn_all(verification.warnings());
    console.say(report(&name, &verification));
    diff_image.draw_fault(&verification, console)?;

    console.print_json_for_verdict(to_json(&verification))?;
    Ok(if verification.is_ok() {
        Verdict::Done
    } else {
        Verdict::Different
    })
}

const WHAT_IS_SENT: &str = "it gets a line such as 00110 for each row, with no size and no spaces";

fn read_frames(path: &Path, verifier: &Verifier) -> Result<Verification, Failure> {
    let extension = path.extension().unwrap_or_default();
    let is_source = SOURCE_EXTENSIONS.iter().any(|source| extension == *source);

    verifier.verify(path).map_err(|error| {
        if is_source {
            Failure::new(format!(
                "{error}\nto test a program, give its command, as in --run 'python3 life.py'"
            ))
        } else {
            error.into()
        }
    })
}

fn test_program(
    command: &str,
    verifier: &Verifier,
    invocation: &Invocation<'_>,
) -> Result<Verification, Failure> {
    let console = &invocation.console;
    let mut program = Program::new(command, console)?;
    program.prints_coords = options::is_given(invocation.matches, Opt::Coords);

    let mut show_runs = progress::run_counter(console);
    let mut runs = 0;

    // A program that cannot be started cancels the test.
    let cannot_start = Rc::new(RefCell::new(None));
    let watched = Rc::clone(&cannot_start);
    let should_stop = move || watched.borrow().is_some() || signals::interrupted();

    let step = |board: &[Vec<bool>]| {
        runs += 1;
        let answer = signals::deferred(|| program.answer(board, || show_runs(runs)));
        answer.unwrap_or_else(|failure| {
            cannot_start.replace(Some(failure));
            Answer::Crash(String::new())
        })
    };
    let verified = lifegif::cancellable(should_stop, || verifier.verify_step(step));

    if let Some(failure) = cannot_start.take() {
        return Err(failure);
    }
    let verification = verified?;

    // A command that never gives a board is more likely mistyped than a wrong Life program.
    let boards_answered = verification.frames();
    if boards_answered == 0 {
        let report = report(&shown(command), &verification);
        return Err(Failure::new(format!(
            "{report}\n  {WHAT_IS_SENT}, and must print the next board and exit\n  \
             to test a program that runs by itself, pipe its output into `lifegif verify -`"
        )));
    }

    // That is also what becomes of a right program that finds no live cell in its input.
    if verification.rule() == "B/S" {
        console.warn(format_args!(
            "see that it reads its board: {WHAT_IS_SENT}; in C, read a cell with %1d and not %d"
        ));
    }
    Ok(verification)
}

/// The message after the name of its subject, with the later lines indented.
fn report(name: &str, verification: &Verification) -> String {
    let message = verification.to_string().replace('\n', "\n  ");
    format!("{name}: {}", message.replace("\n  \n", "\n\n"))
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
        "board": verification.board(),
        "expected": verification.expected(),
        "actual": verification.actual(),
        "runs": verification.runs(),
    })
}
