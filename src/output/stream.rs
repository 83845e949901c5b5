//! Writing to standard output, a FIFO or a device.
//!
//! Opening or writing one of these can block for ever, and a job that is blocked cannot be
//! cancelled. So a thread of its own does both, while the job waits for it in short turns and
//! reports progress in between. A cancelled job does not wait for that thread, which ends as soon
//! as its call returns.

use std::fmt;
use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;

use crate::error::{Error, Result};
use crate::progress::{Monitor, WAIT_BETWEEN_REPORTS};
use crate::system;

/// Bytes are gathered until there are this many, and then handed to the thread as one chunk.
pub const CHUNK_BYTES: usize = 1 << 16;

/// How many chunks the job may be ahead of the reader.
const MAX_PENDING_CHUNKS: usize = 2;

/// Where a stream leads.
#[derive(Clone)]
pub enum StreamEnd {
    Stdout,
    Path(PathBuf),
}

impl fmt::Display for StreamEnd {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stdout => formatter.write_str("standard output"),
            Self::Path(path) => path.display().fmt(formatter),
        }
    }
}

impl StreamEnd {
    fn open(&self) -> io::Result<File> {
        match self {
            Self::Stdout => system::duplicate_stdout(),
            Self::Path(path) => File::options().append(true).open(path),
        }
    }
}

/// A writer that never blocks. Its owner calls [`Stream::keep_pace`] to bound what it holds.
///
/// Once the reader has gone, as `head` does, further bytes are dropped without an error.
pub struct Stream {
    destination: StreamEnd,
    chunk: Vec<u8>,
    chunks: Sender<Vec<u8>>,
    /// The thread answers each chunk with the result of writing it.
    results: Receiver<io::Result<()>>,
    pending_chunks: usize,
    is_closed: bool,
}

impl Stream {
    pub fn start(destination: StreamEnd) -> io::Result<Self> {
        if let StreamEnd::Stdout = destination {
            // What the program has printed so far comes first. Our own writes will report a failure.
            let _ = io::stdout().flush();
        }

        let (chunk_sender, chunk_receiver) = mpsc::channel();
        let (result_sender, result_receiver) = mpsc::channel();
        let thread_destination = destination.clone();
        thread::Builder::new().spawn(move || {
            if let Err(cause) = write_chunks(&thread_destination, chunk_receiver, &result_sender) {
                let _ = result_sender.send(Err(cause));
            }
        })?;

        Ok(Self {
            destination,
            chunk: Vec::new(),
            chunks: chunk_sender,
            results: result_receiver,
            pending_chunks: 0,
            is_closed: false,
        })
    }

    /// Whether the reader has gone.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Waits until the reader is not far behind.
    pub fn keep_pace(&mut self, monitor: &mut Monitor<'_>) -> Result<()> {
        while let Ok(result) = self.results.try_recv() {
            self.take_result(result)?;
        }
        self.wait_until_pending(MAX_PENDING_CHUNKS, monitor)
    }

    /// Waits until every byte has been written, or the reader has gone.
    pub fn drain(&mut self, monitor: &mut Monitor<'_>) -> Result<()> {
        self.send_chunk();
        self.wait_until_pending(0, monitor)
    }

    fn wait_until_pending(&mut self, chunks: usize, monitor: &mut Monitor<'_>) -> Result<()> {
        while !self.is_closed && self.pending_chunks > chunks {
            match self.results.recv_timeout(WAIT_BETWEEN_REPORTS) {
                Ok(result) => self.take_result(result)?,
                Err(RecvTimeoutError::Timeout) => monitor.report()?,
                Err(RecvTimeoutError::Disconnected) => {
                    let cause = io::Error::other("its thread stopped");
                    return Err(Error::io("write", &self.destination, &cause));
                }
            }
        }
        Ok(())
    }

    fn take_result(&mut self, result: io::Result<()>) -> Result<()> {
        match result {
            Ok(()) => self.pending_chunks -= 1,
            Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => self.is_closed = true,
            Err(cause) => return Err(Error::io("write", &self.destination, &cause)),
        }
        Ok(())
    }

    fn send_chunk(&mut self) {
        let chunk = std::mem::take(&mut self.chunk);
        // If the thread has ended, the reason is waiting among the results.
        let _ = self.chunks.send(chunk);
        self.pending_chunks += 1;
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.chunk.extend_from_slice(bytes);
        if self.chunk.len() >= CHUNK_BYTES {
            self.send_chunk();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.send_chunk();
        Ok(())
    }
}

/// The thread's work. It ends at the first failure, or when the [`Stream`] is dropped.
fn write_chunks(
    destination: &StreamEnd,
    chunks: Receiver<Vec<u8>>,
    results: &Sender<io::Result<()>>,
) -> io::Result<()> {
    let mut file = destination.open()?;
    for chunk in chunks {
        file.write_all(&chunk)?;
        if results.send(Ok(())).is_err() {
            break;
        }
    }
    Ok(())
}
