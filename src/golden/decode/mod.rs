//! Opening pictures. The format is told by content.

mod canvas;
mod gif;
mod png;
mod webp;

use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use self::canvas::{Canvas, Patch};
use super::{Film, Header, Shown};
use crate::error::{Error, Result};
use crate::numbers::{MAX_FRAMES, MAX_PIXELS};

type Input = BufReader<File>;

/// A format's own decoder, which hands out frames as they are stored.
trait Patches {
    fn next_patch(&mut self) -> Result<Option<Patch>>;
}

fn broken(format: &str, cause: impl Display) -> Error {
    let cause = cause.to_string();
    let ends_early =
        ["end of file", "eof", "fill whole buffer"].iter().any(|words| cause.to_lowercase().contains(words));
    match ends_early {
        true => Error::input(format!("the {format} is truncated")),
        false => Error::input(format!("the {format} is corrupt ({})", cause.trim_end())),
    }
}

/// Refuses a size before anything is allocated for it.
fn check_size(width: usize, height: usize) -> Result<()> {
    match width as u64 * height as u64 {
        1..=MAX_PIXELS => Ok(()),
        _ => Err(Error::limit(format!("it has {width}x{height} pixels; the limit is 1 to 2^28"))),
    }
}

enum Kind {
    Gif,
    Png,
    Webp,
    Video,
    LfsPointer,
}

fn kind_of(start: &[u8]) -> Option<Kind> {
    let has = |at: usize, magic: &[u8]| start.get(at..).is_some_and(|rest| rest.starts_with(magic));
    match () {
        () if has(0, b"GIF8") => Some(Kind::Gif),
        () if has(0, b"\x89PNG") => Some(Kind::Png),
        () if has(0, b"RIFF") && has(8, b"WEBP") => Some(Kind::Webp),
        () if has(4, b"ftyp") || has(0, b"\x1a\x45\xdf\xa3") || has(0, b"YUV4MPEG") => Some(Kind::Video),
        () if has(0, b"version https://git-lfs") => Some(Kind::LfsPointer),
        () => None,
    }
}

/// Whether a file that starts like this is, or stands for, a picture or a video.
pub fn looks_like_picture(start: &[u8]) -> bool {
    kind_of(start).is_some()
}

struct FileFilm {
    label: String,
    header: Header,
    patches: Box<dyn Patches>,
    canvas: Canvas,
    frames: u64,
}

pub fn open_file(path: &Path) -> Result<Box<dyn Film>> {
    let label = path.display().to_string();
    let unreadable = |cause: std::io::Error| Error::io("read", &label, &cause);
    let mut input = BufReader::new(File::open(path).map_err(unreadable)?);
    let start = input.fill_buf().map_err(unreadable)?;
    let opened = match kind_of(start) {
        Some(Kind::Gif) => gif::open(input),
        Some(Kind::Png) => png::open(input),
        Some(Kind::Webp) => webp::open(input),
        Some(Kind::Video) => {
            Err(Error::unsupported("it is a video, which is lossy and has no recipe; use GIF, PNG or WebP"))
        }
        Some(Kind::LfsPointer) => {
            Err(Error::input("it is a Git LFS pointer, not the picture; run `git lfs pull`"))
        }
        None if start.is_empty() => Err(Error::input("the file is empty")),
        None => Err(Error::input("it is not a GIF, PNG or WebP picture")),
    };
    let (header, patches) = opened.map_err(|error| error.at(&label))?;
    let canvas = Canvas::new(header.width, header.height);
    Ok(Box::new(FileFilm { label, header, patches, canvas, frames: 0 }))
}

impl Film for FileFilm {
    fn header(&self) -> &Header {
        &self.header
    }

    fn next_frame(&mut self) -> Result<Option<Shown>> {
        let patch = match (self.patches.next_patch(), self.frames) {
            (Ok(None), 0) => Err(Error::input("it has no frames")),
            (Ok(Some(_)), MAX_FRAMES) => Err(Error::limit("it has more than 10 million frames")),
            (patch, _) => patch,
        };
        self.frames += 1;
        Ok(patch.map_err(|error| error.at(&self.label))?.map(|patch| self.canvas.show(patch)))
    }
}

struct SequenceFilm {
    header: Header,
    paths: std::vec::IntoIter<PathBuf>,
}

/// A film of one frame from each of these files, of which there is at least one.
pub fn open_sequence(paths: Vec<PathBuf>) -> Result<Box<dyn Film>> {
    let header = Header { tick: None, ..open_file(&paths[0])?.header().clone() };
    Ok(Box::new(SequenceFilm { header, paths: paths.into_iter() }))
}

impl Film for SequenceFilm {
    fn header(&self) -> &Header {
        &self.header
    }

    fn next_frame(&mut self) -> Result<Option<Shown>> {
        let Some(path) = self.paths.next() else { return Ok(None) };
        let mut file = open_file(&path)?;
        let frame = file.next_frame()?;
        if (file.header().width, file.header().height) != (self.header.width, self.header.height) {
            return Err(Error::input("its size is not that of the sequence's first frame").at(path.display()));
        } else if file.next_frame()?.is_some() {
            return Err(Error::input("it is an animation, not one frame of a sequence").at(path.display()));
        }
        Ok(frame)
    }
}
