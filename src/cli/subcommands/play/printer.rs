//! Printing frames in a way that a signal can interrupt.
//!
//! A write to a pipe that nobody reads blocks, and goes on blocking after a signal handler has
//! run. So a thread does the writing, and the player watches for signals while it waits.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;

use super::pace::SIGNAL_CHECK_INTERVAL;
use crate::{console, signals};

/// A thread that writes to standard output.
pub struct Printer {
    texts: Sender<String>,
    results: Receiver<io::Result<()>>,
}

impl Printer {
    pub fn start() -> io::Result<Self> {
        let (text_sender, text_receiver) = mpsc::channel::<String>();
        let (result_sender, result_receiver) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            for text in text_receiver {
                let _ = result_sender.send(console::print(text.as_bytes()));
            }
        })?;
        Ok(Self {
            texts: text_sender,
            results: result_receiver,
        })
    }

    /// Returns when the text is written, or with an error when a signal comes first.
    pub fn print(&self, text: String) -> io::Result<()> {
        self.texts.send(text).map_err(io::Error::other)?;
        while !signals::interrupted() {
            match self.results.recv_timeout(SIGNAL_CHECK_INTERVAL) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) => {}
                Err(stopped) => return Err(io::Error::other(stopped)),
            }
        }
        Err(io::ErrorKind::Interrupted.into())
    }
}
