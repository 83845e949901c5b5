//! `play`: the universe live in the terminal, or as plain text into a pipe.

mod glyphs;
mod printer;
mod screen;

use std::cell::Cell;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use clap::ArgMatches;
use lifegif::{Animation, Frame, Progress, Summary};

use self::printer::{Printer, SIGNAL_CHECK_INTERVAL};
use self::screen::{Key, Screen};
use crate::console::{self, Console};
use crate::failure::Failure;
use crate::{options, render, signals};

/// `+` and `-` double or halve the speed, up to this many times.
const MAX_DOUBLINGS: i32 = 7;

pub fn play(matches: &ArgMatches, console: &Console) -> Result<(), Failure> {
    let animation = options::animation(matches, options::path(matches, "source"))?;
    render::likely_inputs::check_records(matches)?;

    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    let on_terminal = io::stdout().is_terminal() && !is_dumb;
    let given = |name: &str| matches.contains_id(name);
    // A set number of frames into a pipe is wanted at once; an endless run would flood it.
    let is_paced = on_terminal || !given("frames") || given("delay") || given("fps");
    let has_records = render::has_records(matches);

    let mut player = Player::new(on_terminal, is_paced);
    if on_terminal {
        signals::catch_terminal_signals();
    } else if has_records {
        player.printer = Some(Printer::start()?);
    }

    let work = || run(&animation, matches, player);
    let summary = if on_terminal || has_records {
        signals::deferred(work)?
    } else {
        work()?
    };

    console.warn(summary.warnings());
    let seed = summary
        .seed()
        .map(|seed| format!("seed {seed}, "))
        .unwrap_or_default();
    let size = summary
        .size()
        .map(|(width, height)| format!("{width}x{height} cells, "))
        .unwrap_or_default();
    console.say(format_args!(
        "{seed}{size}stopped at generation {}",
        summary.generations().1
    ));
    Ok(())
}

/// Shows every frame, and writes the records.
fn run(
    animation: &Animation,
    matches: &ArgMatches,
    mut player: Player,
) -> Result<Summary, Failure> {
    let progress = Cell::new(Progress::default());
    let has_failed = Cell::new(false);
    let export = render::with_records(animation.export(), matches).on_progress(|latest| {
        progress.set(latest);
        // Cancelling leaves the records' files as they were.
        if signals::interrupted() || has_failed.get() {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    });

    let window = if player.on_terminal {
        Some(Screen::dots())
    } else {
        None
    };
    let mut failure = None;
    let summary = export.play(window, |frame| {
        if failure.is_none() {
            match player.show(frame) {
                Ok(flow) => return flow,
                Err(error) => {
                    has_failed.set(error.kind() != io::ErrorKind::BrokenPipe);
                    failure = Some(error);
                }
            }
        }

        // Nobody is watching any more, but the records must cover all the frames that were asked for.
        if !has_failed.get() && render::has_records(matches) && has_more_frames(progress.get()) {
            return ControlFlow::Continue(());
        }
        ControlFlow::Break(())
    });

    match failure {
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
    let is_last = progress.total() == Some(progress.done() + 1);
    progress.total().is_some() && !is_last
}

struct Player {
    on_terminal: bool,
    is_paced: bool,
    /// Taken over with the first frame, so that a refusal before it prints as usual.
    screen: Option<Screen>,
    /// Prints into a pipe while signals are deferred.
    printer: Option<Printer>,
    /// When the frame on show is over.
    due: Instant,
    paused: bool,
    doublings: i32,
}

impl Player {
    fn new(on_terminal: bool, is_paced: bool) -> Self {
        Self {
            on_terminal,
            is_paced,
            screen: None,
            printer: None,
            due: Instant::now(),
            paused: false,
            doublings: 0,
        }
    }

    fn print(&self, text: String) -> io::Result<()> {
        match &self.printer {
            Some(printer) => printer.print(text),
            None => console::print(text.as_bytes()),
        }
    }

    fn show(&mut self, frame: &Frame) -> io::Result<ControlFlow<()>> {
        if !self.on_terminal {
            self.print(glyphs::plain_text(frame))?;
        } else if self.screen.is_none() {
            self.screen = Some(Screen::take_over()?);
        }
        let length = |doublings: i32| frame.duration().mul_f64(0.5f64.powi(doublings));
        // Counting from the last deadline keeps the pace even; after a stall it does not race to catch up.
        let mut start = if self.due.elapsed() < SIGNAL_CHECK_INTERVAL {
            self.due
        } else {
            Instant::now()
        };
        while self.is_paced && !signals::interrupted() {
            self.due = start + length(self.doublings);
            let left = if self.paused {
                SIGNAL_CHECK_INTERVAL
            } else {
                self.due
                    .saturating_duration_since(Instant::now())
                    .min(SIGNAL_CHECK_INTERVAL)
            };
            match self.wait(frame, left)? {
                Some(Key::Quit) => return Ok(ControlFlow::Break(())),
                Some(Key::Interrupt) => signals::interrupt(),
                Some(Key::Pause) => (self.paused, start) = (!self.paused, Instant::now()),
                Some(Key::Step) => {
                    self.paused = true;
                    break;
                }
                Some(Key::Speed(change)) => {
                    self.doublings = (self.doublings + change).clamp(-MAX_DOUBLINGS, MAX_DOUBLINGS)
                }
                None if !self.paused && Instant::now() >= self.due => break,
                None => {}
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Brings the screen up to date, then waits this long for a key.
    fn wait(&mut self, frame: &Frame, time: Duration) -> io::Result<Option<Key>> {
        let Some(screen) = &mut self.screen else {
            std::thread::sleep(time);
            return Ok(None);
        };
        let speed = match self.doublings {
            _ if self.paused => "  paused".into(),
            0 => String::new(),
            faster @ 1.. => format!("  speed x{}", 1 << faster),
            slower => format!("  speed 1/{}", 1 << -slower),
        };
        screen.draw(
            frame,
            &format!(
                "generation {}  population {}{speed}",
                frame.generation(),
                frame.population()
            ),
        )?;
        Ok(screen.next_key(time))
    }
}
