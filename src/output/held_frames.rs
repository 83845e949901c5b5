//! Frames of a sequence that may never need files of their own.

use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::Path;

use tempfile::SpooledTempFile;

/// The frames move from memory to one nameless file when they grow past this.
const MEMORY_BYTES: usize = 1 << 18;

/// Some frames, in order. Each is stored as its number, its length and its bytes.
pub struct HeldFrames {
    spool: SpooledTempFile,
}

impl HeldFrames {
    /// What does not fit in memory goes to the disk that `folder` is on.
    pub fn new(folder: &Path) -> Self {
        Self {
            spool: SpooledTempFile::new_in(MEMORY_BYTES, folder),
        }
    }

    pub fn push(&mut self, frame: u64, bytes: &[u8]) -> io::Result<()> {
        let length = bytes.len() as u64;
        let record = [&frame.to_le_bytes(), &length.to_le_bytes(), bytes].concat();
        self.spool.write_all(&record)
    }

    /// Goes back to the first frame.
    pub fn read(&mut self) -> io::Result<HeldReader<'_>> {
        self.spool.rewind()?;

        let mut reader = HeldReader {
            spool: BufReader::new(&mut self.spool),
            next_frame: None,
            bytes: Vec::new(),
        };
        reader.next_frame = reader.read_number()?;
        Ok(reader)
    }
}

/// Hands the held frames back.
pub struct HeldReader<'a> {
    spool: BufReader<&'a mut SpooledTempFile>,
    next_frame: Option<u64>,
    bytes: Vec<u8>,
}

impl HeldReader<'_> {
    /// The bytes of a frame, if it is held. Every frame must be asked for, in order.
    pub fn take(&mut self, frame: u64) -> io::Result<Option<&[u8]>> {
        if self.next_frame != Some(frame) {
            return Ok(None);
        }

        let length = self.read_number()?.ok_or(io::ErrorKind::UnexpectedEof)?;
        self.bytes.resize(length as usize, 0);
        self.spool.read_exact(&mut self.bytes)?;

        self.next_frame = self.read_number()?;
        Ok(Some(&self.bytes))
    }

    /// None at the end.
    fn read_number(&mut self) -> io::Result<Option<u64>> {
        if self.spool.fill_buf()?.is_empty() {
            return Ok(None);
        }

        let mut number = [0; size_of::<u64>()];
        self.spool.read_exact(&mut number)?;
        Ok(Some(u64::from_le_bytes(number)))
    }
}
