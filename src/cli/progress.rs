//! The progress bar, which appears only on a terminal and only once a job has taken a while.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lifegif::Progress;

use crate::console::Console;
use crate::signals;

const PATIENCE: Duration = Duration::from_millis(300);

/// A callback that draws the bar, and cancels the job on Ctrl-C.
pub fn reporter(console: &Console) -> impl FnMut(Progress) -> ControlFlow<()> + use<> {
    let (visible, started) = (!console.quiet && io::stderr().is_terminal(), Instant::now());
    let mut current: Option<(ProgressBar, Progress)> = None;
    move |progress| {
        if visible && started.elapsed() > PATIENCE {
            let stage = |progress: &Progress| (progress.total(), progress.counts_frames());
            current.take_if(|(_, earlier)| {
                stage(earlier) != stage(&progress) || earlier.done() > progress.done()
            });
            let (bar, latest) = current.get_or_insert_with(|| (bar_for(progress), progress));
            *latest = progress;
            if progress.total().is_some() {
                bar.set_position(progress.done())
            } else {
                bar.tick()
            }
        }
        if signals::interrupted() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

fn bar_for(progress: Progress) -> ProgressBar {
    let (bar, template) = match progress.total() {
        Some(total) => (
            ProgressBar::new(total),
            "{wide_bar} {human_pos}/{human_len} {msg}, {eta} left",
        ),
        None => (
            ProgressBar::no_length(),
            "{spinner} running the universe ahead, {elapsed}",
        ),
    };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let unit = if progress.counts_frames() {
        "frames"
    } else {
        "generations"
    };
    let bar = bar
        .with_style(style)
        .with_message(unit)
        .with_position(progress.done())
        .with_finish(ProgressFinish::AndClear);
    bar.reset_eta();
    bar
}
