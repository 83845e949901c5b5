//! A file that is compared with what is written to it, and never changed.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use crate::input::{FileReader, Input};

/// Some formats leave a count or a length blank in their header, and fill it in at the end. So a
/// few bytes may be wrong for the time being.
const MAX_WRONG_BYTES: usize = 32;

/// Bytes are read and compared this many at a time.
const CHUNK_BYTES: usize = 1 << 14;

/// Takes the place of a file that is being written, to learn whether it would come out the same as
/// one on disk. Writing fails as soon as it is clear that it would not.
pub struct ExpectedFile {
    file: BufReader<FileReader>,
    file_length: u64,
    position: u64,
    length_written: u64,
    /// The positions at which the byte last written is not the file's.
    wrong: BTreeSet<u64>,
    chunk: Vec<u8>,
}

impl ExpectedFile {
    /// Fails for a FIFO or a device, whose bytes could be read only once.
    pub fn open(input: &Input) -> io::Result<Self> {
        let file_length = input.length().ok_or(io::ErrorKind::Unsupported)?;

        Ok(Self {
            file: BufReader::new(input.reader().map_err(io::Error::other)?),
            file_length,
            position: 0,
            length_written: 0,
            wrong: BTreeSet::new(),
            chunk: Vec::new(),
        })
    }

    /// Whether there is a plain file at `path` that holds just these bytes.
    pub fn holds(path: &Path, bytes: &[u8]) -> bool {
        let Ok(mut file) = Self::open(&path.into()) else {
            return false;
        };
        file.write_all(bytes).is_ok() && file.is_matched()
    }

    /// Whether there is a plain file at `path` that holds the same bytes as the file `other`.
    pub fn is_copy_of(path: &Path, other: &Path) -> bool {
        Self::compare_with_file(path, other).unwrap_or(false)
    }

    fn compare_with_file(path: &Path, other: &Path) -> io::Result<bool> {
        let mut file = Self::open(&path.into())?;
        if fs::metadata(other)?.len() != file.file_length {
            return Ok(false);
        }

        io::copy(&mut File::open(other)?, &mut file)?;
        Ok(file.is_matched())
    }

    /// Whether what has been written is the whole file, exactly.
    pub fn is_matched(&self) -> bool {
        self.wrong.is_empty() && self.length_written == self.file_length
    }

    /// Brings `wrong` up to date, for `bytes` written where the file has `chunk`.
    fn note_differences(&mut self, bytes: &[u8]) -> io::Result<()> {
        for (offset, (byte, expected)) in bytes.iter().zip(&self.chunk).enumerate() {
            let position = self.position + offset as u64;
            if byte == expected {
                self.wrong.remove(&position);
            } else {
                self.wrong.insert(position);
            }

            if self.wrong.len() > MAX_WRONG_BYTES {
                return Err(io::Error::other("its bytes differ"));
            }
        }
        Ok(())
    }
}

impl Write for ExpectedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let bytes = &bytes[..bytes.len().min(CHUNK_BYTES)];
        self.chunk.resize(bytes.len(), 0);
        self.file.read_exact(&mut self.chunk)?;

        let is_rewriting = self.position < self.length_written;
        if is_rewriting || bytes != self.chunk {
            self.note_differences(bytes)?;
        }

        self.position += bytes.len() as u64;
        self.length_written = self.length_written.max(self.position);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for ExpectedFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => self.length_written.checked_add_signed(offset),
        };

        match position {
            Some(position) if position <= self.length_written => {
                self.position = self.file.seek(SeekFrom::Start(position))?;
                Ok(position)
            }
            // The bytes that were skipped would never be compared.
            _ => Err(io::ErrorKind::InvalidInput.into()),
        }
    }
}
