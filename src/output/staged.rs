//! Writing one file so that it appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Cursor, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::{SpooledTempFile, TempPath};

use super::expected::ExpectedFile;
use super::folders::NewFolders;
use super::hidden::hidden_file;
use super::paths::{check_replaceable, folder_of, is_windows_device, real_path};
use super::stream::{CHUNK_BYTES, Stream, StreamEnd};
use super::transaction::Transaction;
use crate::descriptors::is_descriptor;
use crate::error::{Error, Result};
use crate::progress::Monitor;
use crate::system;

const BUFFER_BYTES: usize = 1 << 16;

/// A spool moves from memory to a nameless file when it grows past this.
const SPOOL_MEMORY_BYTES: usize = 1 << 20;

/// When a pipe or a device gets its bytes. A plain file always gets them at the end.
#[derive(Clone, Copy)]
pub enum Delivery {
    AsWritten,
    /// For a writer that seeks, that writes everything in one go, or whose work may be thrown away.
    AtTheEnd,
}

/// Where the bytes go for now.
enum StagedBody {
    /// A temporary file beside the `path` that it will replace.
    Temporary {
        file: BufWriter<File>,
        temporary: TempPath,
        path: PathBuf,
    },
    /// Straight into a pipe or a device.
    Stream(Stream),
    /// Held back, to be copied into a pipe or a device at the end.
    Spooled {
        spool: BufWriter<SpooledTempFile>,
        destination: StreamEnd,
    },
    /// Nowhere else, in the end either.
    Memory {
        name: PathBuf,
        bytes: Cursor<Vec<u8>>,
    },
}

/// A file on its way. Dropped before [`Staged::put_in_place`], it leaves no trace on disk.
pub struct Staged {
    body: StagedBody,
    position: u64,
    length: u64,
}

impl Staged {
    /// Starts writing to a path, which may be a plain file, a FIFO or a device.
    pub fn file(path: &Path, delivery: Delivery, folders: &mut NewFolders) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        let is_special = existing
            .as_ref()
            .is_some_and(|existing| !existing.is_file());
        // /dev/stdout may lead to a plain file, but that is the shell's and not ours to replace.
        if is_special || is_descriptor(path) || is_windows_device(path) {
            return Self::stream(StreamEnd::Path(path.into()), delivery);
        }

        // Through a link, it is the file at the far end that is replaced.
        let path = match fs::read_link(path) {
            Ok(far_end) => real_path(&folder_of(path).join(far_end)),
            Err(_) => path.into(),
        };
        let folder = folder_of(&path);
        folders.prepare(folder)?;

        let (file, temporary) = hidden_file(folder)?.into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }

        let file = BufWriter::with_capacity(BUFFER_BYTES, file);
        Ok(Self::new(StagedBody::Temporary {
            file,
            temporary,
            path,
        }))
    }

    /// Starts a file that stays in memory.
    pub fn memory(name: &Path) -> Self {
        Self::new(StagedBody::Memory {
            name: name.into(),
            bytes: Cursor::default(),
        })
    }

    /// Starts writing to standard output.
    pub fn stdout(delivery: Delivery) -> io::Result<Self> {
        Self::stream(StreamEnd::Stdout, delivery)
    }

    fn stream(destination: StreamEnd, delivery: Delivery) -> io::Result<Self> {
        let body = match delivery {
            Delivery::AsWritten => StagedBody::Stream(Stream::start(destination)?),
            Delivery::AtTheEnd => {
                let spool = system::spool(SPOOL_MEMORY_BYTES);
                StagedBody::Spooled {
                    spool: BufWriter::with_capacity(BUFFER_BYTES, spool),
                    destination,
                }
            }
        };
        Ok(Self::new(body))
    }

    fn new(body: StagedBody) -> Self {
        Self {
            body,
            position: 0,
            length: 0,
        }
    }

    /// The size so far, in bytes.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// Whether this is a pipe whose reader has gone.
    pub fn is_closed(&self) -> bool {
        match &self.body {
            StagedBody::Stream(stream) => stream.is_closed(),
            _ => false,
        }
    }

    /// Fails if the file that this would replace is read-only.
    pub fn check_replaceable(&self) -> io::Result<()> {
        match &self.body {
            StagedBody::Temporary { path, .. } => check_replaceable(path),
            _ => Ok(()),
        }
    }

    /// Whether the file that this would replace has the same bytes. Call it after a flush.
    pub fn changes_nothing(&self) -> bool {
        match &self.body {
            StagedBody::Temporary {
                temporary, path, ..
            } => ExpectedFile::is_copy_of(path, temporary),
            _ => false,
        }
    }

    /// Waits for a pipe's reader, if that has fallen behind.
    pub fn keep_pace(&mut self, monitor: &mut Monitor<'_>) -> Result<()> {
        match &mut self.body {
            StagedBody::Stream(stream) => stream.keep_pace(monitor),
            _ => Ok(()),
        }
    }

    /// Gives a pipe or a device all that it has not had yet, and waits until it has taken it.
    pub fn deliver(&mut self, monitor: &mut Monitor<'_>) -> Result<()> {
        if let StagedBody::Spooled { spool, destination } = &mut self.body {
            self.body = StagedBody::Stream(send_spool(spool, destination, monitor)?);
        }
        if let StagedBody::Stream(stream) = &mut self.body {
            stream.drain(monitor)?;
        }
        Ok(())
    }

    /// Renames a plain file to its own name. A pipe or a device has nothing left to do.
    pub fn put_in_place(self, transaction: &mut Transaction) -> io::Result<()> {
        if let StagedBody::Memory { name, bytes } = self.body {
            transaction.in_memory.insert(name, bytes.into_inner());
            return Ok(());
        }

        let StagedBody::Temporary {
            mut file,
            mut temporary,
            path,
        } = self.body
        else {
            return Ok(());
        };
        file.flush()?;

        // The file stays open, and so locked, until it has its own name.
        transaction.replace(&path, &temporary)?;
        temporary.disable_cleanup(true);
        Ok(())
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.body {
            StagedBody::Temporary { file, .. } => file,
            StagedBody::Stream(stream) => stream,
            StagedBody::Spooled { spool, .. } => spool,
            StagedBody::Memory { bytes, .. } => bytes,
        }
    }
}

/// Opens the destination, and copies the spool into it.
fn send_spool(
    spool: &mut BufWriter<SpooledTempFile>,
    destination: &StreamEnd,
    monitor: &mut Monitor<'_>,
) -> Result<Stream> {
    let failed = |cause: io::Error| Error::io("write", destination, &cause);
    spool.rewind().map_err(failed)?;

    let mut stream = Stream::start(destination.clone()).map_err(failed)?;
    while !stream.is_closed() {
        let mut chunk = spool.get_mut().take(CHUNK_BYTES as u64);
        let copied = io::copy(&mut chunk, &mut stream).map_err(failed)?;
        if copied == 0 {
            break;
        }
        stream.keep_pace(monitor)?;
        monitor.report()?;
    }
    Ok(stream)
}

impl Write for Staged {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.writer().write(bytes)?;
        self.position += written as u64;
        self.length = self.length.max(self.position);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

impl Seek for Staged {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = match &mut self.body {
            StagedBody::Temporary { file, .. } => file.seek(to)?,
            StagedBody::Spooled { spool, .. } => spool.seek(to)?,
            StagedBody::Memory { bytes, .. } => bytes.seek(to)?,
            StagedBody::Stream(_) => return Err(io::ErrorKind::NotSeekable.into()),
        };
        Ok(self.position)
    }
}
