//! How a command ends, and the exit code for each way.

use std::io;
use std::process::ExitCode;

use lifegif::ErrorKind;

use crate::{console, signals};

const EXIT_DONE: u8 = 0;
const EXIT_DIFFERENT: u8 = 1;
const EXIT_FAILED: u8 = 2;

/// The result of a command that ran to its end, ordered from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Done,
    /// A file is different or missing.
    Different,
    /// Part of it failed, and has said why.
    Failed,
}

/// Why a command stopped early.
pub enum Failure {
    /// An error that is yet to be printed.
    Message(String),
    /// Nobody is reading any more, which is not a fault.
    ClosedPipe,
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Self::Message(message.into())
    }
}

impl From<lifegif::Error> for Failure {
    fn from(error: lifegif::Error) -> Self {
        if error.kind() == ErrorKind::BrokenPipe {
            Self::ClosedPipe
        } else {
            Self::new(error.to_string())
        }
    }
}

impl From<io::Error> for Failure {
    /// The library opens every file, so the command's own I/O is all to standard output.
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::new(format!("cannot write standard output: {error}")),
        }
    }
}

impl From<clap::Error> for Failure {
    /// Keeps the cause and any tip, without the usage text.
    fn from(error: clap::Error) -> Self {
        let text = error.to_string();
        let mut paragraphs = text.split("\n\n").map(on_one_line);

        let first = paragraphs.next().unwrap_or_default();
        let cause = first.trim_start_matches("error: ");
        match paragraphs.find(|paragraph| paragraph.starts_with("tip: a similar")) {
            Some(tip) => Self::new(format!("{cause}\n{tip}")),
            None => Self::new(format!("{cause}\nsee `lifegif --help`")),
        }
    }
}

fn on_one_line(paragraph: &str) -> String {
    let words: Vec<&str> = paragraph.split_whitespace().collect();
    words.join(" ")
}

/// Prints the failure, if there is one to print, and gives the exit code.
pub fn exit_code(outcome: Result<Verdict, Failure>) -> ExitCode {
    // Ctrl-C reaches ffmpeg too, so any failure may be its doing.
    let has_failed = matches!(outcome, Err(_) | Ok(Verdict::Failed));
    if has_failed && signals::interrupted() {
        return ExitCode::from(signals::INTERRUPTED);
    }

    let code = match outcome {
        Ok(Verdict::Done) | Err(Failure::ClosedPipe) => EXIT_DONE,
        Ok(Verdict::Different) => EXIT_DIFFERENT,
        Ok(Verdict::Failed) => EXIT_FAILED,
        Err(Failure::Message(message)) => {
            console::error(&message);
            EXIT_FAILED
        }
    };
    ExitCode::from(code)
}
