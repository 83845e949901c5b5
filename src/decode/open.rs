//! Opening pictures. The format is told by content.

use std::io::BufReader;
use std::path::PathBuf;

use super::canvas::Compositor;
use super::memory::MemoryCap;
use super::patch::{Patch, PatchSource};
use super::reader::{FrameReader, Header, TimedImage};
use super::svg::SvgReader;
use super::{gif, png, webp};
use crate::cancel;
use crate::error::{Error, Result};
use crate::input::{FileKind, Input};
use crate::limits::MAX_FRAMES;

/// Opens a GIF, PNG, WebP or SVG file. No pixels are decoded until a frame is asked for.
pub fn open_file(input: &Input, cap: &MemoryCap) -> Result<Box<dyn FrameReader>> {
    let label = input.to_string();
    let file = input.open()?;

    let open = match file.kind {
        FileKind::Gif => gif::open,
        FileKind::Png => png::open,
        FileKind::Webp => webp::open,
        FileKind::Svg => return Ok(Box::new(SvgReader::open(file.into_stream(), &label, cap)?)),
        FileKind::Video => {
            let cause = "it is a video, whose pixels are lossy; use GIF, PNG or WebP";
            return Err(Error::unsupported(cause).at(label));
        }
        FileKind::LfsPointer => {
            let cause = "it is a Git LFS pointer, not the picture; run `git lfs pull`";
            return Err(Error::input(cause).at(label));
        }
        FileKind::Empty => return Err(Error::input("the file is empty").at(label)),
        _ => {
            let cause = "it is not a GIF, PNG, WebP or SVG picture, nor a video";
            return Err(Error::input(cause).at(label));
        }
    };

    // The decoders go through a file twice.
    let reader = BufReader::new(file.into_rereadable()?.reader()?);
    let (header, patches) = open(reader, cap).map_err(|error| error.at(&label))?;
    let canvas = Compositor::new(header.width, header.height, cap);
    Ok(Box::new(FileFrames {
        label,
        header,
        patches,
        canvas,
        frames: 0,
    }))
}

/// The frames of one file.
struct FileFrames {
    /// The file's name, for messages.
    label: String,
    header: Header,
    patches: Box<dyn PatchSource>,
    canvas: Compositor,
    frames: u64,
}

impl FileFrames {
    fn next_patch(&mut self) -> Result<Option<Patch>> {
        cancel::check()?;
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

impl FrameReader for FileFrames {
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
    let first = open_file(&Input::from(&paths[0]), cap)?;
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

        let mut file = open_file(&Input::from(&path), &self.cap)?;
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
