//! A file to read, wherever its bytes are.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::kind::{FileKind, START_BYTES};
use crate::cancel;
use crate::descriptors::{is_descriptor, open_from_start};
use crate::error::{Error, Result};

/// The most of a pipe that is saved.
const MAX_PIPED_BYTES: u64 = 2 << 30;

/// A file for lifegif to read: a path, or bytes with a name.
///
/// Every function that reads a file takes either. Any path converts by itself.
///
/// ```
/// use lifegif::{Animation, Format, Input, Picture};
///
/// let bytes = Animation::default().frames(3).to_bytes(Format::Gif)?;
/// let picture = Picture::open(Input::from_bytes("soup.gif", bytes))?;
/// assert_eq!(picture.width(), 512);
/// # Ok::<(), lifegif::Error>(())
/// ```
#[derive(Clone)]
pub struct Input {
    name: PathBuf,
    location: Location,
}

#[derive(Clone)]
enum Location {
    /// At the path that is its name.
    Disk,
    Stdin,
    /// In memory, or in the nameless copy of a pipe.
    Held {
        bytes: SharedBytes,
        length: u64,
    },
}

/// Each reader has a position of its own, and seeks to it before every read.
type SharedBytes = Arc<Mutex<dyn ReadSeek + Send>>;

trait ReadSeek: Read + Seek {}

impl<T: Read + Seek> ReadSeek for T {}

impl<P: AsRef<Path>> From<P> for Input {
    fn from(path: P) -> Self {
        Self {
            name: path.as_ref().into(),
            location: Location::Disk,
        }
    }
}

impl From<&Input> for Input {
    fn from(input: &Input) -> Self {
        input.clone()
    }
}

impl Input {
    /// A file in memory. Its name appears in messages, and tells a golden's format. Clones share the bytes.
    pub fn from_bytes(name: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = bytes.into();
        let length = bytes.len() as u64;
        Self::held(name.as_ref().into(), Cursor::new(bytes), length)
    }

    /// A file that is open already, and has so many bytes.
    pub(crate) fn held(
        name: PathBuf,
        bytes: impl Read + Seek + Send + 'static,
        length: u64,
    ) -> Self {
        let bytes = Arc::new(Mutex::new(bytes));
        Self {
            name,
            location: Location::Held { bytes, length },
        }
    }

    /// Standard input if this is the path `-`, and otherwise itself.
    pub(crate) fn or_stdin(self) -> Self {
        if self.path() != Some(Path::new("-")) {
            return self;
        }
        Self {
            name: "standard input".into(),
            location: Location::Stdin,
        }
    }

    pub(crate) fn name(&self) -> &Path {
        &self.name
    }

    /// Where it is on disk, if it is.
    pub(crate) fn path(&self) -> Option<&Path> {
        match self.location {
            Location::Disk => Some(&self.name),
            _ => None,
        }
    }

    /// The folder that it lies in, if it is on disk.
    pub(crate) fn folder(&self) -> Option<PathBuf> {
        Some(self.path()?.parent()?.into())
    }

    pub(crate) fn is_folder(&self) -> bool {
        self.path().is_some_and(Path::is_dir)
    }

    /// Whether there is surely nothing at its path.
    pub(crate) fn is_missing(&self) -> bool {
        self.path()
            .is_some_and(|path| matches!(path.try_exists(), Ok(false)))
    }

    /// Its size in bytes. None for a pipe, a device, a folder or a missing file.
    pub(crate) fn length(&self) -> Option<u64> {
        match self.location {
            Location::Disk => {
                let metadata = self.name.metadata().ok()?;
                metadata.is_file().then_some(metadata.len())
            }
            Location::Stdin => None,
            Location::Held { length, .. } => Some(length),
        }
    }

    /// Whether it can be read any number of times. Another reader may share a descriptor's position.
    pub(crate) fn is_rereadable(&self) -> bool {
        self.length().is_some() && !self.path().is_some_and(is_descriptor)
    }

    /// Reads from the first byte.
    pub(crate) fn reader(&self) -> Result<FileReader> {
        let stream = match &self.location {
            Location::Disk => {
                let file = open_from_start(&self.name).map_err(|cause| self.unreadable(&cause))?;
                ReadEnd::File(file)
            }
            Location::Stdin => ReadEnd::Stdin,
            Location::Held { bytes, .. } => ReadEnd::Held {
                bytes: Arc::clone(bytes),
                position: 0,
            },
        };
        Ok(FileReader(stream))
    }

    /// All its bytes, or None if there are more than `limit`.
    pub(crate) fn read_within(&self, limit: u64) -> Result<Option<Vec<u8>>> {
        if self.length().is_some_and(|length| length > limit) {
            return Ok(None);
        }

        // A pipe has no length until it has been read.
        let mut bytes = Vec::new();
        let mut reader = self.reader()?.take(limit + 1);
        reader
            .read_to_end(&mut bytes)
            .map_err(|cause| self.unreadable(&cause))?;

        let is_within = bytes.len() as u64 <= limit;
        Ok(is_within.then_some(bytes))
    }

    /// Reads enough to tell its kind.
    pub(crate) fn open(&self) -> Result<OpenInput> {
        let mut rest = self.reader()?;
        let mut start = Vec::with_capacity(START_BYTES);
        (&mut rest)
            .take(START_BYTES as u64)
            .read_to_end(&mut start)
            .map_err(|cause| self.unreadable(&cause))?;

        Ok(OpenInput {
            input: self.clone(),
            kind: FileKind::of(&start),
            start,
            rest,
        })
    }

    pub(crate) fn unreadable(&self, cause: &io::Error) -> Error {
        Error::io("read", self, cause)
    }
}

impl fmt::Display for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.display().fmt(formatter)
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Input").field(&self.name).finish()
    }
}

/// A file whose kind is known. A pipe has given up its first bytes for that, so they are kept here.
pub struct OpenInput {
    input: Input,
    pub kind: FileKind,
    pub start: Vec<u8>,
    rest: FileReader,
}

impl OpenInput {
    /// The whole file, to read once.
    pub fn into_stream(self) -> impl BufRead {
        BufReader::new(Cursor::new(self.start).chain(self.rest))
    }

    /// The file, to read as often as need be. A pipe is saved for that.
    pub fn into_rereadable(self) -> Result<Input> {
        let input = self.input.clone();
        if input.is_rereadable() {
            return Ok(input);
        }

        let unreadable = |cause: io::Error| input.unreadable(&cause);
        let mut copy = tempfile::tempfile().map_err(unreadable)?;
        let mut pipe = self.into_stream().take(MAX_PIPED_BYTES);
        let length = io::copy(&mut pipe, &mut copy).map_err(unreadable)?;

        if length == MAX_PIPED_BYTES {
            return Err(Error::limit("a pipe must give under 2 GiB; save it as a file").at(&input));
        }
        Ok(Input::held(input.name, copy, length))
    }
}

/// One pass over an [`Input`]. It fails once the job is cancelled, so no parser need look for that.
pub struct FileReader(ReadEnd);

enum ReadEnd {
    File(File),
    Stdin,
    Held { bytes: SharedBytes, position: u64 },
}

impl FileReader {
    /// Reads or seeks from this reader's position.
    fn with_file<T>(
        &mut self,
        action: impl FnOnce(&mut dyn ReadSeek) -> io::Result<T>,
    ) -> io::Result<T> {
        match &mut self.0 {
            ReadEnd::File(file) => action(file),
            ReadEnd::Stdin => Err(io::ErrorKind::NotSeekable.into()),
            ReadEnd::Held { bytes, position } => {
                let mut bytes = bytes.lock().unwrap_or_else(PoisonError::into_inner);
                bytes.seek(SeekFrom::Start(*position))?;
                let outcome = action(&mut *bytes)?;
                *position = bytes.stream_position()?;
                Ok(outcome)
            }
        }
    }
}

impl Read for FileReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        cancel::check().map_err(io::Error::other)?;

        match self.0 {
            ReadEnd::Stdin => io::stdin().read(buffer),
            _ => self.with_file(|file| file.read(buffer)),
        }
    }
}

impl Seek for FileReader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.with_file(|file| file.seek(to))
    }
}
