//! Writing a file so that it appears whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::target::{folder_of, real_path};

/// The start of every temporary name.
pub const TEMPORARY: &str = ".lifegif-";

const BUFFER_BYTES: usize = 1 << 16;

/// The folders made for a job. Those still empty when it ends, as after a failure, are removed.
#[derive(Default)]
pub struct NewFolders(Vec<PathBuf>);

impl NewFolders {
    pub fn create(&mut self, folder: &Path) -> io::Result<()> {
        let missing =
            folder.ancestors().take_while(|folder| !folder.as_os_str().is_empty() && !folder.exists());
        let known = self.0.len();
        self.0.extend(missing.map(PathBuf::from));
        self.0[known..].reverse();
        fs::create_dir_all(folder).map_err(|cause| match cause.kind() {
            io::ErrorKind::AlreadyExists => io::ErrorKind::NotADirectory.into(),
            _ => cause,
        })
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        self.0.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}

enum Body {
    /// Written beside the file that it will replace.
    Beside { file: BufWriter<File>, temporary: TempPath, path: PathBuf },
    /// Straight into a pipe or a device.
    Stream(BufWriter<Box<dyn Write>>),
    /// Held in a nameless file, and copied into a pipe or a device at the end.
    Spooled { file: BufWriter<File>, stream: Box<dyn Write> },
}

/// A file on its way. Dropped without [`Staged::commit`], it leaves no trace on disk.
pub struct Staged {
    body: Body,
    position: u64,
    length: u64,
}

impl Staged {
    /// `streams` says that a pipe may have the bytes as they come.
    pub fn file(path: &Path, streams: bool, folders: &mut NewFolders) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        // Names such as /dev/stdout may lead to a plain file, but it is the shell's and not ours to replace.
        let is_descriptor = path.is_symlink()
            && ["/dev", "/dev/fd", "/proc/self/fd"].map(Path::new).contains(&folder_of(path));
        if is_descriptor || existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Self::stream(Box::new(OpenOptions::new().append(true).open(path)?), streams);
        }
        // Through a link, it is the file at the far end that is replaced.
        let path = match fs::read_link(path) {
            Ok(far_end) => real_path(&folder_of(path).join(far_end)),
            Err(_) => path.into(),
        };
        folders.create(folder_of(&path))?;
        // Opened by hand, so that it gets the permissions of any new file and not those of a secret.
        let open = |name: &Path| File::options().read(true).write(true).create_new(true).open(name);
        let (file, temporary) =
            tempfile::Builder::new().prefix(TEMPORARY).make_in(folder_of(&path), open)?.into_parts();
        existing.map_or(Ok(()), |existing| file.set_permissions(existing.permissions()))?;
        Ok(Self::new(Body::Beside { file: BufWriter::with_capacity(BUFFER_BYTES, file), temporary, path }))
    }

    pub fn stream(stream: Box<dyn Write>, streams: bool) -> io::Result<Self> {
        Ok(Self::new(match streams {
            true => Body::Stream(BufWriter::with_capacity(BUFFER_BYTES, stream)),
            false => {
                Body::Spooled { file: BufWriter::with_capacity(BUFFER_BYTES, tempfile::tempfile()?), stream }
            }
        }))
    }

    fn new(body: Body) -> Self {
        Self { body, position: 0, length: 0 }
    }

    pub fn length(&self) -> u64 {
        self.length
    }

    /// Whether the file that this would replace has the same bytes. Only after a flush.
    pub fn changes_nothing(&self) -> bool {
        matches!(&self.body, Body::Beside { temporary, path, .. } if same_bytes(temporary, path))
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        match self.body {
            Body::Beside { file, temporary, path } => {
                drop(file);
                temporary.persist(path).map_err(|failure| failure.error)
            }
            Body::Stream(_) => Ok(()),
            Body::Spooled { mut file, mut stream } => {
                file.rewind()?;
                io::copy(file.get_mut(), &mut stream).and_then(|_| stream.flush())
            }
        }
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.body {
            Body::Beside { file, .. } | Body::Spooled { file, .. } => file,
            Body::Stream(stream) => stream,
        }
    }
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
            Body::Beside { file, .. } | Body::Spooled { file, .. } => file.seek(to)?,
            Body::Stream(_) => return Err(io::ErrorKind::NotSeekable.into()),
        };
        Ok(self.position)
    }
}

pub fn same_bytes(one: &Path, other: &Path) -> bool {
    let compare = || -> io::Result<bool> {
        let mut files = [File::open(one)?, File::open(other)?];
        loop {
            let mut pieces = [Vec::new(), Vec::new()];
            for (file, piece) in files.iter_mut().zip(&mut pieces) {
                file.take(BUFFER_BYTES as u64).read_to_end(piece)?;
            }
            if pieces[0] != pieces[1] || pieces[0].is_empty() {
                return Ok(pieces[0] == pieces[1]);
            }
        }
    };
    compare().unwrap_or(false)
}
