//! `play`: the universe live in the terminal, or as plain text into a pipe.

mod glyphs;
mod player;
mod printer;
mod terminal;

use std::cell::Cell;
use std::io;
use std::ops::ControlFlow;

use clap::{ArgMatches, Command};
use lifegif::{Animation, Progress, Summary};

use self::player::{PlayTarget, Player};
use self::printer::Printer;
use crate::failure::{Failure, Verdict};
use crate::invocation::Invocation;
use crate::options::{self, Group};
use crate::{colors, flags, likely_inputs, records, signals};

const KEYS_HELP: &str = "\
Keys: space pauses, . steps, + and - change the speed, q quits.
Into a pipe, it prints plain text frames.";

pub fn define(command: Command) -> Command {
    let source = flags::path(
        "source",
        "PATTERN_FILE",
        "A pattern file, a built-in name or an apgcode",
    );

    command
        .about("Animate in the terminal")
        .after_help(KEYS_HELP)
        .arg(source)
        .args(flags::of_group(Group::Cells))
        .args(flags::of_group(Group::Time))
        .args(flags::of_group(Group::Picture))
        .args(flags::of_group(Group::Resources))
        .arg(flags::from())
        .arg(flags::quiet())
        .args(flags::records())
}

pub fn run(invocation: &Invocation<'_>) -> Result<Verdict, Failure> {
    let matches = invocation.matches;
    let animation = options::animation(matches, options::path(matches, "source"))?;
    likely_inputs::text::check_records(matches)?;

    let summary = if colors::stdout_is_capable_terminal() {
        play_on_terminal(&animation, matches)?
    } else {
        play_into_pipe(&animation, matches)?
    };

    invocation.console.warn_all(summary.warnings());
    invocation.console.say(summary_line(&summary));
    Ok(Verdict::Done)
}

fn play_on_terminal(animation: &Animation, matches: &ArgMatches) -> Result<Summary, Failure> {
    let is_paced = true;
    let player = Player::new(PlayTarget::Terminal(None), is_paced);
    let window = terminal::window_in_cells();

    // The terminal must be restored, however the run ends.
    signals::catch_terminal_signals();
    signals::deferred(|| play(animation, matches, player, Some(window)))
}

fn play_into_pipe(animation: &Animation, matches: &ArgMatches) -> Result<Summary, Failure> {
    // A set number of frames is wanted at once, but an endless run would flood the pipe.
    let has_speed = matches.contains_id("delay") || matches.contains_id("fps");
    let is_paced = has_speed || !matches.contains_id("frames");

    if !records::are_wanted(matches) {
        let player = Player::new(PlayTarget::Pipe, is_paced);
        return play(animation, matches, player, None);
    }

    // The records' temporary files must be removed, however the run ends.
    let player = Player::new(PlayTarget::InterruptiblePipe(Printer::start()?), is_paced);
    signals::deferred(|| play(animation, matches, player, None))
}

/// Shows every frame, and writes the records. A universe of no set size is made to fit `window`.
fn play(
    animation: &Animation,
    matches: &ArgMatches,
    mut player: Player,
    window: Option<(u32, u32)>,
) -> Result<Summary, Failure> {
    // The callback for progress and the one for frames share these.
    let progress = Cell::new(Progress::default());
    let has_failed = Cell::new(false);

    let export = records::add_to(animation.export(), matches).on_progress(|latest| {
        progress.set(latest);
        // Cancelling leaves the records' files as they were.
        if signals::interrupted() || has_failed.get() {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    });

    let mut write_error = None;
    let summary = export.play(window, |frame| {
        if write_error.is_none() {
            match player.show(frame) {
                Ok(flow) => return flow,
                Err(error) => {
                    has_failed.set(error.kind() != io::ErrorKind::BrokenPipe);
                    write_error = Some(error);
                }
            }
        }

        // After a closed pipe, the records must still cover all the frames that were asked for.
        if !has_failed.get() && records::are_wanted(matches) && has_more_frames(progress.get()) {
            return ControlFlow::Continue(());
        }
        ControlFlow::Break(())
    });

    // A failed write is what cancelled the job, but a closed pipe must not hide the job's own error.
    match write_error {
        Some(error) if has_failed.get() || summary.is_ok() => Err(error.into()),
        _ => Ok(summary?),
    }
}

/// Whether a run of a set length may go on after the current frame. False for an endless run.
fn has_more_frames(progress: Progress) -> bool {
    // The length is first reported after the first frame.
    if !progress.counts_frames() {
        return true;
    }
    match progress.total() {
        Some(total) => progress.done() + 1 != total,
        None => false,
    }
}

/// Such as `seed 0, 80x46 cells, stopped at generation 57`.
fn summary_line(summary: &Summary) -> String {
    let mut facts = Vec::new();
    if let Some(seed) = summary.seed() {
        facts.push(format!("seed {seed}"));
    }
    if let Some((width, height)) = summary.size() {
        facts.push(format!("{width}x{height} cells"));
    }

    let (_, last) = summary.generations();
    facts.push(format!("stopped at generation {last}"));
    facts.join(", ")
}
