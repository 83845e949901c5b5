//! Which files a path stands for when it is read: one picture, or the frames of a sequence.

use std::path::PathBuf;

use super::memory::MemoryCap;
use super::numbered::{NumberedFile, Stride, in_order, series_in_folder};
use super::open::{open_file, open_sequence};
use super::reader::{FrameReader, Header};
use super::video::VideoIndex;
use crate::error::Result;
use crate::input::Input;
use crate::output::Sequence;

/// The files of an animation.
pub enum PictureFiles {
    Single(Input),
    /// In order, and not empty.
    Sequence(Vec<PathBuf>),
}

impl PictureFiles {
    /// Finds a picture or a sequence from any producer. None if there is none at this path.
    ///
    /// A folder must hold just one series of frames, so that none is passed over in silence.
    pub fn find_unambiguous(input: &Input) -> Result<Option<Self>> {
        let Some(sequence) = sequence_of(input) else {
            if input.is_missing() {
                return Ok(None);
            }
            return Ok(Some(Self::Single(input.clone())));
        };

        let path = input.name();
        if !path.is_dir() {
            return Self::named_as(&sequence);
        }

        let frames = series_in_folder(path)?;
        if frames.len() == sequence.existing().len() {
            // They all have lifegif's names, so they may be its own, which allow no stride.
            return Self::named_as(&sequence);
        }
        Ok(Self::from_frames(frames))
    }

    /// Like [`Self::find_unambiguous`], except that a recipe tells lifegif's own frames from
    /// whatever else was put in their folder.
    pub fn find(input: &Input) -> Result<Option<Self>> {
        let found = Self::find_unambiguous(input);
        if found.is_err()
            && let Some(sequence) = sequence_of(input)
            && starts_with_recipe(&sequence)
        {
            return Self::named_as(&sequence);
        }
        found
    }

    /// Finds a golden. If a folder has frames named as lifegif writes them, only those count, since
    /// an update would replace only those.
    pub fn find_golden(input: &Input) -> Result<Option<Self>> {
        match sequence_of(input) {
            Some(sequence) if frame_zero(&sequence).is_some() => Self::named_as(&sequence),
            _ => Self::find(input),
        }
    }

    pub fn open(&self, cap: &MemoryCap) -> Result<Box<dyn FrameReader>> {
        match self {
            Self::Single(input) => open_file(input, cap),
            Self::Sequence(paths) => open_sequence(paths.clone(), cap),
        }
    }

    /// The size of all the files together.
    pub fn bytes(&self) -> u64 {
        match self {
            Self::Single(input) => input.length().unwrap_or(0),
            Self::Sequence(paths) => {
                let found = paths.iter().flat_map(|path| path.metadata());
                found.map(|file| file.len()).sum()
            }
        }
    }

    /// The frames that have exactly the names that lifegif gives to this sequence.
    fn named_as(sequence: &Sequence) -> Result<Option<Self>> {
        let mut files = Vec::new();
        for (number, path) in sequence.existing() {
            files.push(NumberedFile { number, path });
        }

        // lifegif numbers every frame. The recipe is looked for only if a number is left out.
        let skips_numbers = files
            .last()
            .is_some_and(|last| last.number >= files.len() as u64);
        let stride = if skips_numbers && starts_with_recipe(sequence) {
            Stride::One
        } else {
            Stride::Any
        };

        let frames = in_order(files, stride).map_err(|error| error.at(sequence.given.display()))?;
        Ok(Self::from_frames(frames))
    }

    fn from_frames(frames: Vec<PathBuf>) -> Option<Self> {
        if frames.is_empty() {
            None
        } else {
            Some(Self::Sequence(frames))
        }
    }
}

/// The sequence that an input names. Bytes are always one file.
pub fn sequence_of(input: &Input) -> Option<Sequence> {
    Sequence::named_by(input.path()?)
}

/// Reads the start of a picture, a PNG sequence or a video with a recipe. None if there is nothing at this path.
pub fn find_header(input: &Input) -> Result<Option<Header>> {
    if let Some(video) = VideoIndex::find_with_recipe(input)? {
        return Ok(Some(video.header));
    }

    let Some(files) = PictureFiles::find(input)? else {
        return Ok(None);
    };
    let reader = files.open(&MemoryCap::standard())?;
    Ok(Some(reader.header().clone()))
}

/// The first frame that lifegif would write, if it is there.
pub fn frame_zero(sequence: &Sequence) -> Option<PathBuf> {
    match sequence.existing().into_iter().next() {
        Some((0, path)) => Some(path),
        _ => None,
    }
}

fn starts_with_recipe(sequence: &Sequence) -> bool {
    let Some(path) = frame_zero(sequence) else {
        return false;
    };
    open_file(&path.into(), &MemoryCap::standard()).is_ok_and(|file| file.header().recipe.is_some())
}
