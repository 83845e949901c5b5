//! Reading a program's pipe while it runs, in bounded memory.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

/// The pipe closes at once when its writers are gone. This is for one that could not be killed.
const WAIT_FOR_END: Duration = Duration::from_millis(500);

/// The last bytes that came through a pipe.
pub struct Capture {
    tail: Tail,
    /// It disconnects at the end of the pipe.
    ended: Receiver<()>,
}

#[derive(Clone)]
struct Tail {
    bytes: Arc<Mutex<VecDeque<u8>>>,
    limit: usize,
}

impl Capture {
    /// Reads on another thread, and keeps no more than the last `limit` bytes.
    pub fn start(pipe: Option<impl Read + Send + 'static>, limit: usize) -> Self {
        let tail = Tail {
            bytes: Arc::default(),
            limit,
        };
        let (running, ended) = mpsc::channel();

        if let Some(mut pipe) = pipe {
            let mut tail = tail.clone();
            thread::spawn(move || {
                // A broken pipe has ended too.
                let _ = io::copy(&mut pipe, &mut tail);
                drop(running);
            });
        }
        Self { tail, ended }
    }

    pub fn has_overflowed(&self) -> bool {
        self.tail.bytes().len() == self.tail.limit
    }

    pub fn finish(self) -> Vec<u8> {
        let _ = self.ended.recv_timeout(WAIT_FOR_END);
        std::mem::take(&mut *self.tail.bytes()).into()
    }
}

impl Tail {
    fn bytes(&self) -> MutexGuard<'_, VecDeque<u8>> {
        self.bytes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for Tail {
    fn write(&mut self, new: &[u8]) -> io::Result<usize> {
        let mut bytes = self.bytes();
        bytes.extend(new);

        let excess = bytes.len().saturating_sub(self.limit);
        bytes.drain(..excess);
        Ok(new.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
