//! Pictures: what they hold, and how two compare.

use std::io;
use std::time::Duration;

use super::Animation;
use crate::compare::{Comparison, compare_with};
use crate::decode::{FrameReader, Header, MemoryCap, PictureFiles, VideoIndex, find_header};
use crate::error::{Error, Result};
use crate::input::Input;
use crate::options::{Options, recipe_in};
use crate::run::remake_arguments;

/// A GIF, PNG, APNG, WebP or PNG sequence from any producer, or an SVG that lifegif wrote. Also an
/// MP4 or WebM that carries a recipe.
#[derive(Clone, Debug)]
pub struct Picture {
    file: Input,
    header: Header,
}

const NO_FRAMES: &str = "the folder has no numbered PNG frames";

fn open_existing(file: &Input, cap: &MemoryCap) -> Result<Box<dyn FrameReader>> {
    match PictureFiles::find(file)? {
        Some(files) => files.open(cap),
        None => Err(no_picture_at(file)),
    }
}

fn no_picture_at(file: &Input) -> Error {
    let cause = if file.is_folder() {
        NO_FRAMES
    } else {
        "there is no such picture"
    };
    file.unreadable(&io::Error::other(cause))
}

/// Compares two pictures as timelines of decoded pixels, so that format and compression do not
/// matter. Times are compared as finely as the coarser format states them.
///
/// A folder with more than one series of numbered frames is an error.
pub fn diff(expected: impl Into<Input>, actual: impl Into<Input>) -> Result<Comparison> {
    let expected = &expected.into();
    let actual = &actual.into();
    let cap = MemoryCap::standard();

    let Some(actual_files) = PictureFiles::find_unambiguous(actual)? else {
        return Err(no_picture_at(actual));
    };
    let actual_frames = actual_files.open(&cap)?;

    let expected_files = PictureFiles::find_unambiguous(expected)?;
    if expected_files.is_none() && expected.is_folder() {
        return Ok(Comparison::missing_because(NO_FRAMES));
    }
    compare_with(expected_files, &cap, |_| actual_frames)
}

impl Picture {
    /// Reads the start of a picture. None if there is nothing at this path.
    pub fn find(file: impl Into<Input>) -> Result<Option<Self>> {
        let file = file.into();
        let header = find_header(&file)?;
        Ok(header.map(|header| Self { file, header }))
    }

    /// Reads the start of a picture.
    pub fn open(file: impl Into<Input>) -> Result<Self> {
        let file = file.into();
        match find_header(&file)? {
            Some(header) => Ok(Self { file, header }),
            None => Err(no_picture_at(&file)),
        }
    }

    /// Whether the path holds a picture, a video or a PNG sequence, as against a pattern file.
    pub fn is_at(file: impl Into<Input>) -> bool {
        match PictureFiles::find(&file.into()) {
            Ok(None) => false,
            Ok(Some(PictureFiles::Single(file))) => starts_like_picture(&file),
            // Numbered frames with a gap are still no pattern. Opening them will say what is wrong.
            Ok(Some(PictureFiles::Sequence(_))) | Err(_) => true,
        }
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.header.width as u32
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.header.height as u32
    }

    /// How often it plays in all, 0 being for ever. None for a still or a sequence.
    pub fn plays(&self) -> Option<u32> {
        let is_timed = self.header.tick.is_some();
        if is_timed {
            Some(self.header.plays)
        } else {
            None
        }
    }

    /// The number of frames stored and the length of one play. No pixels are decoded.
    pub fn measure(&self) -> Result<(u64, Duration)> {
        if let Some(video) = VideoIndex::find(&self.file)? {
            return Ok((video.frames, video.duration));
        }
        let mut reader = open_existing(&self.file, &MemoryCap::standard())?;

        let mut frames = 0;
        let mut duration = Duration::ZERO;
        while let Some(nanoseconds) = reader.skip_frame()? {
            frames += 1;
            duration += Duration::from_nanos(nanoseconds);
        }
        Ok((frames, duration))
    }

    fn recipe(&self) -> Result<Options> {
        recipe_in(&self.header, self.file.name())
    }

    /// Whether it carries a recipe.
    pub fn has_recipe(&self) -> bool {
        self.header.recipe.is_some()
    }

    /// Whether its recipe leaves out the starting cells or the recording, which must then be given again.
    pub fn lacks_cells(&self) -> bool {
        let Ok(options) = self.recipe() else {
            return false;
        };
        let lacks_pattern = options
            .pattern
            .is_some_and(|source| source.pattern.is_none());
        let lacks_recording = options.replay.is_some();
        lacks_pattern || lacks_recording || options.board.is_some_and(|source| source.is_missing())
    }

    /// The animation that its recipe describes. A recipe cannot name files or lift limits.
    pub fn animation(&self) -> Result<Animation> {
        self.recipe().map(Animation)
    }

    /// The options in its recipe, as [`Animation::options`] takes them. Plain defaults are left out.
    pub fn options(&self) -> Result<Vec<(&'static str, String)>> {
        let pairs = self.recipe()?.stored_pairs().into_iter();
        Ok(pairs.map(|(opt, text)| (opt.name(), text)).collect())
    }

    /// The arguments with which the `lifegif` command makes this picture again, unquoted.
    ///
    /// For the first frame of a PNG sequence, the output is the sequence. If the frame has been
    /// parted from it, the output is a new folder.
    pub fn arguments(&self) -> Result<Vec<String>> {
        remake_arguments(self.file.name(), &self.header)
    }
}

fn starts_like_picture(file: &Input) -> bool {
    // Reading the start of a pipe would take it away from whoever reads the pattern.
    file.length().is_some() && file.open().is_ok_and(|file| file.kind.has_frames())
}
