//! How a command ends, and the exit code for each way.

use std::io;
use std::process::ExitCode;

use lifegif::ErrorKind;

use crate::{console, signals};

/// The end of a command that ran its course. Later ones are worse.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Done,
    Different,
    /// Part of it failed, and has said why.
    Failed,
}

pub enum Failure {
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
        let mut paragraphs = text
            .split("\n\n")
            .map(|paragraph| paragraph.split_whitespace().collect::<Vec<_>>().join(" "));
        let cause = paragraphs.next().unwrap_or_default();
        let tip = paragraphs
            .find(|tip| tip.starts_with("tip: a similar"))
            .unwrap_or("see `lifegif --help`".into());
        Self::new(format!("{}\n{tip}", cause.trim_start_matches("error: ")))
    }
}

pub fn exit_code(outcome: Result<Verdict, Failure>) -> ExitCode {
    match outcome {
        // Ctrl-C reaches ffmpeg too, so any failure may be its doing.
        Err(_) | Ok(Verdict::Failed) if signals::interrupted() => signals::INTERRUPTED.into(),
        Ok(Verdict::Done) | Err(Failure::ClosedPipe) => 0.into(),
        Ok(Verdict::Different) => 1.into(),
        Ok(Verdict::Failed) => 2.into(),
        Err(Failure::Message(message)) => {
            console::error(&message);
            2.into()
        }
    }
}
