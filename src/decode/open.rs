//! Opening pictures. The format is told by content.

use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use super::canvas::Compositor;
use super::memory::MemoryCap;
use super::patch::{Input, Patch, PatchSource};
use super::reader::{FrameReader, Header, TimedImage};
use super::svg::{SvgReader, starts_like_svg};
use super::{gif, png, webp};
use crate::descriptors::{is_descriptor, open_from_start};
use crate::error::{Error, Result};
use crate::limits::MAX_FRAMES;

/// The most that is read from a pipe.
const MAX_PIPED_BYTES: u64 = 2 << 30;

/// What a file is, going by its first bytes.
enum FileKind {
    Gif,
    Png,
    Webp,
    Svg,
    Video,
    LfsPointer,
}

fn kind_of(start: &[u8]) -> Option<FileKind> {
    let has = |at: usize, magic: &[u8]| start.get(at..).is_some_and(|rest| rest.starts_with(magic));

    if has(0, b"GIF8") {
        Some(FileKind::Gif)
    } else if has(0, b"\x89PNG") {
        Some(FileKind::Png)
    } else if has(0, b"RIFF") && has(8, b"WEBP") {
        Some(FileKind::Webp)
    } else if has(4, b"ftyp") || has(0, b"\x1a\x45\xdf\xa3") || has(0, b"YUV4MPEG") {
        Some(FileKind::Video)
    } else if has(0, b"version https://git-lfs") {
        Some(FileKind::LfsPointer)
    } else if starts_like_svg(start) {
        Some(FileKind::Svg)
    } else {
        None
    }
}

/// Whether a file that starts like this is, or stands for, a picture or a video.
pub fn looks_like_picture(start: &[u8]) -> bool {
    kind_of(start).is_some()
}

/// Opens a GIF, PNG, WebP or SVG file. No pixels are decoded until a frame is asked for.
pub fn open_file(path: &Path, cap: &MemoryCap) -> Result<Box<dyn FrameReader>> {
    let label = path.display().to_string();
    let unreadable = |cause: io::Error| Error::io("read", &label, &cause);

    let mut input = BufReader::new(open_from_start(path).map_err(unreadable)?);
    let start = input.fill_buf().map_err(unreadable)?;
    let open = match kind_of(start) {
        Some(FileKind::Gif) => gif::open,
        Some(FileKind::Png) => png::open,
        Some(FileKind::Webp) => webp::open,
        Some(FileKind::Svg) => return Ok(Box::new(SvgReader::open(input, &label, cap)?)),
        Some(FileKind::Video) => {
            let cause = "it is a video, which is lossy and has no recipe; use GIF, PNG or WebP";
            return Err(Error::unsupported(cause).at(label));
        }
        Some(FileKind::LfsPointer) => {
            return Err(Error::input(
                "it is a Git LFS pointer, not the picture; run `git lfs pull`",
            )
            .at(label));
        }
        None if start.is_empty() => return Err(Error::input("the file is empty").at(label)),
        None => return Err(Error::input("it is not a GIF, PNG, WebP or SVG picture").at(label)),
    };

    let input = seekable(input, path).map_err(unreadable)?;
    let (header, patches) = open(input, cap).map_err(|error| error.at(&label))?;
    let canvas = Compositor::new(header.width, header.height, cap);
    Ok(Box::new(FileReader {
        label,
        header,
        patches,
        canvas,
        frames: 0,
    }))
}

/// The decoders go through a file twice, so a pipe is copied to a temporary file. So is a
/// descriptor, whose position another reader may share.
fn seekable(input: Input, path: &Path) -> io::Result<Input> {
    if input.get_ref().metadata()?.is_file() && !is_descriptor(path) {
        return Ok(input);
    }
    let mut copy = tempfile::tempfile()?;
    if io::copy(&mut input.take(MAX_PIPED_BYTES), &mut copy)? == MAX_PIPED_BYTES {
        return Err(io::Error::other("a piped picture must be under 2 GiB"));
    }
    copy.rewind()?;
    Ok(BufReader::new(copy))
}

/// The frames of one file.
struct FileReader {
    /// The file's name, for messages.
    label: String,
    header: Header,
    patches: Box<dyn PatchSource>,
    canvas: Compositor,
    frames: u64,
}

impl FileReader {
    fn next_patch(&mut self) -> Result<Option<Patch>> {
        let Some(patch) = self.patches.next_patch()? else {
            if self.frames == 0 {
                return Err(Error::input("it has no frames"));
            }
            return Ok(None);
        };

        if self.frames == MAX_FRAMES {
            return Err(Error::limit("it has more than 10 million frames"));
        }
        self.frames += 1;
        Ok(Some(patch))
    }

    fn decode_frame(&mut self) -> Result<Option<TimedImage>> {
        let Some(patch) = self.next_patch()? else {
            return Ok(None);
        };
        let image = self.canvas.show(&patch, &mut *self.patches)?;
        self.patches.release_rows();
        Ok(Some(TimedImage {
            image,
            nanoseconds: patch.nanoseconds,
        }))
    }
}

impl FrameReader for FileReader {
    fn header(&self) -> &Header {
        &self.header
    }

    fn next_frame(&mut self) -> Result<Option<TimedImage>> {
        self.decode_frame().map_err(|error| error.at(&self.label))
    }

    fn skip_frame(&mut self) -> Result<Option<u64>> {
        let patch = self.next_patch().map_err(|error| error.at(&self.label))?;
        Ok(patch.map(|patch| patch.nanoseconds))
    }
}

/// Opens an animation that has one frame in each of these files, of which there is at least one.
pub fn open_sequence(paths: Vec<PathBuf>, cap: &MemoryCap) -> Result<Box<dyn FrameReader>> {
    let first = open_file(&paths[0], cap)?;
    let header = Header {
        tick: None,
        ..first.header().clone()
    };
    Ok(Box::new(SequenceReader {
        header,
        paths: paths.into_iter(),
        cap: cap.clone(),
    }))
}

/// The frames of a sequence, whose files are opened one at a time.
struct SequenceReader {
    header: Header,
    paths: std::vec::IntoIter<PathBuf>,
    cap: MemoryCap,
}

impl SequenceReader {
    /// Opens the next file, and takes its only frame with `read`.
    fn read_next<T>(
        &mut self,
        read: fn(&mut dyn FrameReader) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let Some(path) = self.paths.next() else {
            return Ok(None);
        };

        let mut file = open_file(&path, &self.cap)?;
        if file.header().width != self.header.width || file.header().height != self.header.height {
            return Err(
                Error::input("its size is not that of the sequence's first frame")
                    .at(path.display()),
            );
        }

        let frame = read(&mut *file)?;
        if file.skip_frame()?.is_some() {
            return Err(
                Error::input("it is an animation, not one frame of a sequence").at(path.display()),
            );
        }
        Ok(frame)
    }
}

impl FrameReader for SequenceReader {
    fn header(&self) -> &Header {
        &self.header
    }

    fn next_frame(&mut self) -> Result<Option<TimedImage>> {
        self.read_next(|file| file.next_frame())
    }

    fn skip_frame(&mut self) -> Result<Option<u64>> {
        self.read_next(|file| file.skip_frame())
    }
}
