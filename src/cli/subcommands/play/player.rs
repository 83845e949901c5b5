//! Showing each frame for its time, and obeying the keys meanwhile.

use std::io;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use lifegif::Frame;

use super::glyphs;
use super::printer::{Printer, SIGNAL_CHECK_INTERVAL};
use super::terminal::{KeyAction, Terminal};
use crate::{console, signals};

/// `+` and `-` double or halve the speed, up to this many times.
const MAX_DOUBLINGS: i32 = 7;

/// A frame that is later than this has met a stall, and the lost time is not made up.
const MAX_LATENESS: Duration = Duration::from_millis(50);

/// Where the frames go.
pub enum PlayTarget {
    /// Taken over with the first frame, so that a refusal before it prints as usual.
    Terminal(Option<Terminal>),
    /// A pipe or a file, while a signal ends the process at once.
    Pipe,
    /// The same, while signals are deferred and so a blocked write must not hide them.
    InterruptiblePipe(Printer),
}

/// The state of playback.
pub struct Player {
    target: PlayTarget,
    /// Whether each frame is left up for its delay.
    is_paced: bool,
    /// When the latest frame's time is over.
    due: Instant,
    is_paused: bool,
    /// How often the speed was doubled. Negative if it was halved.
    doublings: i32,
}

impl Player {
    pub fn new(target: PlayTarget, is_paced: bool) -> Self {
        Self {
            target,
            is_paced,
            due: Instant::now(),
            is_paused: false,
            doublings: 0,
        }
    }

    /// Shows a frame, and returns when it is time for the next. Breaks if the user quits.
    pub fn show(&mut self, frame: &Frame) -> io::Result<ControlFlow<()>> {
        match &mut self.target {
            PlayTarget::Terminal(Some(_)) => {}
            PlayTarget::Terminal(terminal) => *terminal = Some(Terminal::take_over()?),
            PlayTarget::Pipe => console::print(glyphs::plain_text(frame).as_bytes())?,
            PlayTarget::InterruptiblePipe(printer) => printer.print(glyphs::plain_text(frame))?,
        }

        if !self.is_paced {
            return Ok(ControlFlow::Continue(()));
        }
        self.hold(frame)
    }

    /// Stays on a frame until its time is over, or a key or a signal ends it.
    fn hold(&mut self, frame: &Frame) -> io::Result<ControlFlow<()>> {
        // Counting from the end of the frame before keeps the pace even.
        let mut start = self.due;
        if start.elapsed() >= MAX_LATENESS {
            start = Instant::now();
        }

        while !signals::interrupted() {
            let speed = 2f64.powi(self.doublings);
            self.due = start + frame.duration().div_f64(speed);

            match self.draw_and_wait(frame)? {
                Some(KeyAction::Quit) => return Ok(ControlFlow::Break(())),
                Some(KeyAction::Interrupt) => signals::interrupt(),
                Some(KeyAction::Pause) => {
                    self.is_paused = !self.is_paused;
                    start = Instant::now();
                }
                Some(KeyAction::Step) => {
                    self.is_paused = true;
                    break;
                }
                Some(KeyAction::Faster) => self.doublings = (self.doublings + 1).min(MAX_DOUBLINGS),
                Some(KeyAction::Slower) => {
                    self.doublings = (self.doublings - 1).max(-MAX_DOUBLINGS)
                }
                None if !self.is_paused && Instant::now() >= self.due => break,
                None => {}
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Brings the screen up to date, then waits a short while for a key.
    fn draw_and_wait(&mut self, frame: &Frame) -> io::Result<Option<KeyAction>> {
        let mut timeout = SIGNAL_CHECK_INTERVAL;
        if !self.is_paused {
            let time_left = self.due.saturating_duration_since(Instant::now());
            timeout = timeout.min(time_left);
        }

        let status = self.status(frame);
        let PlayTarget::Terminal(Some(terminal)) = &mut self.target else {
            std::thread::sleep(timeout);
            return Ok(None);
        };
        terminal.draw(frame, &status)?;
        Ok(terminal.next_key(timeout))
    }

    fn status(&self, frame: &Frame) -> String {
        let generation = frame.generation();
        let population = frame.population();
        let mut status = format!("generation {generation}  population {population}");

        let factor = 1 << self.doublings.abs();
        if self.is_paused {
            status += "  paused";
        } else if self.doublings > 0 {
            status += &format!("  speed x{factor}");
        } else if self.doublings < 0 {
            status += &format!("  speed 1/{factor}");
        }
        status
    }
}
