//! The progress bar, which appears only on a terminal and only once a job has taken a while.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lifegif::Progress;

use crate::console::Console;
use crate::signals;

/// A job that ends sooner than this never shows a bar.
const DELAY_BEFORE_BAR: Duration = Duration::from_millis(300);

const BAR_TEMPLATE: &str = "{wide_bar} {human_pos}/{human_len} {msg}, {eta} left";
const SPINNER_TEMPLATE: &str = "{spinner} running the universe ahead, {elapsed}";
const RUNS_TEMPLATE: &str = "{wide_bar} {pos} runs of the program, {elapsed}";

/// The runs that a diagnosis may take.
const MOST_RUNS: u64 = 400;

fn is_visible(console: &Console) -> bool {
    !console.is_quiet() && io::stderr().is_terminal()
}

/// A callback that shows how often a program has been run.
pub fn run_counter(console: &Console) -> impl FnMut(u64) + use<> {
    let is_visible = is_visible(console);
    let started = Instant::now();
    let mut bar = None;

    move |runs| {
        if is_visible && started.elapsed() > DELAY_BEFORE_BAR {
            let bar = bar.get_or_insert_with(|| styled(ProgressBar::new(MOST_RUNS), RUNS_TEMPLATE));
            bar.set_position(runs);
        }
    }
}

/// The bar with this look. It clears its line when it is dropped.
fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}

/// A callback that draws the bar, and cancels the job on Ctrl-C.
pub fn reporter(console: &Console) -> impl FnMut(Progress) -> ControlFlow<()> + use<> {
    let is_visible = is_visible(console);
    let started = Instant::now();
    let mut current = None;

    move |progress| {
        if is_visible && started.elapsed() > DELAY_BEFORE_BAR {
            show(&mut current, progress);
        }
        if signals::interrupted() {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }
}

/// Updates the bar. Each stage of a job gets a new one, so that the time left is that stage's own.
fn show(current: &mut Option<StageBar>, progress: Progress) {
    if current.as_ref().is_some_and(|bar| !bar.is_for(progress)) {
        // The old bar must clear its line before the new one draws.
        *current = None;
    }

    let bar = current.get_or_insert_with(|| StageBar::new(progress));
    bar.update(progress);
}

/// The bar of one stage of a job, or a spinner if the stage's length is unknown.
struct StageBar {
    bar: ProgressBar,
    latest: Progress,
}

impl StageBar {
    fn new(progress: Progress) -> Self {
        let (bar, template) = match progress.total() {
            Some(total) => (ProgressBar::new(total), BAR_TEMPLATE),
            None => (ProgressBar::no_length(), SPINNER_TEMPLATE),
        };
        let unit = if progress.counts_frames() {
            "frames"
        } else {
            "generations"
        };

        let bar = styled(bar, template)
            .with_message(unit)
            .with_position(progress.done());
        // What was done before the bar appeared must not count as done in no time.
        bar.reset_eta();
        Self {
            bar,
            latest: progress,
        }
    }

    /// Whether this report belongs to the same stage as the one before.
    fn is_for(&self, progress: Progress) -> bool {
        progress.total() == self.latest.total()
            && progress.counts_frames() == self.latest.counts_frames()
            && progress.done() >= self.latest.done()
    }

    fn update(&mut self, progress: Progress) {
        self.latest = progress;
        if progress.total().is_some() {
            self.bar.set_position(progress.done());
        } else {
            self.bar.tick();
        }
    }
}
