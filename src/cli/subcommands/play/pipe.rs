//! Playing into a pipe or a file, as plain text.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::{io, thread};

use clap::ArgMatches;
use lifegif::cli_support::Opt;
use lifegif::{Animation, Frame, Progress, Summary};

use super::glyphs;
use super::pace::Pace;
use super::printer::Printer;
use crate::failure::Failure;
use crate::options;
use crate::{console, records, signals};

pub fn play(animation: &Animation, matches: &ArgMatches) -> Result<Summary, Failure> {
    // A set number of frames is wanted at once, but an endless run would flood the pipe.
    let has_speed = options::is_given(matches, Opt::Delay) || options::is_given(matches, Opt::Fps);
    let is_paced = has_speed || !options::is_given(matches, Opt::Frames);

    let mut pipe = Pipe {
        printer: None,
        pace: is_paced.then(Pace::new),
    };
    if !records::are_wanted(matches) {
        return print_frames(animation, matches, pipe);
    }

    // The records' temporary files must be removed, however the run ends.
    pipe.printer = Some(Printer::start()?);
    signals::deferred(|| print_frames(animation, matches, pipe))
}

/// Standard output, as a place for frames.
struct Pipe {
    /// Needed while signals are deferred, since a blocked write must not hide them.
    printer: Option<Printer>,
    /// None if frames come at full speed.
    pace: Option<Pace>,
}

impl Pipe {
    /// Prints a frame, and returns when it is time for the next.
    fn show(&mut self, frame: &Frame) -> io::Result<()> {
        let text = glyphs::plain_text(frame);
        match &self.printer {
            Some(printer) => printer.print(text)?,
            None => console::print(text.as_bytes())?,
        }

        if let Some(pace) = &mut self.pace {
            pace.begin_frame(frame.duration());
            while !pace.is_frame_over() && !signals::interrupted() {
                thread::sleep(pace.next_wait());
            }
        }
        Ok(())
    }
}

/// Prints every frame, and writes the records.
fn print_frames(
    animation: &Animation,
    matches: &ArgMatches,
    mut pipe: Pipe,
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
    let summary = export.play(None, |frame| {
        if write_error.is_none() {
            match pipe.show(frame) {
                Ok(()) => return ControlFlow::Continue(()),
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
