//! `play`: the universe live in the terminal, or as plain text into a pipe.

mod glyphs;
mod job_control;
mod keys;
mod pace;
mod pipe;
mod player;
mod printer;
mod steering;
mod terminal;

use std::ops::ControlFlow;

use clap::{ArgMatches, Command};
use lifegif::cli_support::Explorer;
use lifegif::{Animation, OptionGroup, Summary};

use crate::failure::{Failure, Verdict};
use crate::invocation::Invocation;
use crate::options;
use crate::{colors, flags, likely_inputs, records, signals};

const EXAMPLES: &str = "\
Examples:
  lifegif play
  lifegif play gosper-gun --theme neon";

pub fn define(command: Command) -> Command {
    let source = flags::path(
        "source",
        "PATTERN_FILE",
        "Play this file or built-in pattern. An apgcode works too.",
    );

    command
        .about("Run Life in the terminal, where ? shows the keys and q quits")
        .after_help(EXAMPLES)
        .after_long_help(format!("{}\n\n{EXAMPLES}", keys::HELP))
        .arg(source)
        .args(flags::of_group(OptionGroup::Cells))
        .args(flags::of_group(OptionGroup::Time))
        .args(flags::of_group(OptionGroup::Picture))
        .args(flags::of_group(OptionGroup::Running))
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
        pipe::play(&animation, matches)?
    };

    invocation.console.warn_all(summary.warnings());
    invocation.console.say(summary_line(&summary));
    Ok(Verdict::Done)
}

fn play_on_terminal(animation: &Animation, matches: &ArgMatches) -> Result<Summary, Failure> {
    let export = records::add_to(animation.export(), matches).on_progress(|_| {
        // Cancelling leaves the records' files as they were.
        if signals::interrupted() {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    });

    // The terminal must be restored, however the run ends.
    signals::catch_terminal_signals();
    signals::deferred(|| {
        // Started before the terminal is taken over, so that a refusal prints as usual.
        let mut explorer = Explorer::start(export, terminal::window_in_cells())?;
        player::play(&mut explorer)?;
        Ok(explorer.finish()?)
    })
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
