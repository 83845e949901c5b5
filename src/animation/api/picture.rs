//! Pictures on disk: what they hold, and how two compare.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Animation, Asset};
use crate::animation::Comparison;
use crate::animation::check::{Files, check_bytes, compare_with, open_film, output_for};
use crate::animation::recipe::{Recipe, is_switch, read_note};
use crate::error::{Error, Result};
use crate::golden::{Film, Header, MemoryCap, looks_like_picture};

/// A GIF, PNG, APNG, WebP or PNG sequence on disk, from any producer.
#[derive(Clone, Debug)]
pub struct Picture {
    path: PathBuf,
    header: Header,
}

fn open_existing(path: &Path, cap: &MemoryCap) -> Result<Box<dyn Film>> {
    match Files::find(path)? {
        Some(files) => files.open(cap),
        None => Err(Error::io(
            "read",
            path.display(),
            &io::Error::other("there is no such picture"),
        )),
    }
}

/// Compares two pictures as timelines of decoded pixels, so that format and compression do not
/// matter. Times are compared as finely as the coarser format states them.
pub fn diff(expected: impl AsRef<Path>, actual: impl AsRef<Path>) -> Result<Comparison> {
    let cap = MemoryCap::standard();
    let actual = open_existing(actual.as_ref(), &cap)?;
    compare_with(Files::find(expected.as_ref())?, &cap, |_| actual)
}

impl Asset {
    /// Checks only that the file is there and within its `max-bytes`, which is all that can be
    /// asked of a video.
    pub fn check_bytes(&self) -> Result<Comparison> {
        check_bytes(&self.animation().0, self.path())
    }
}

impl Picture {
    /// Reads the start of a picture. None if there is nothing at this path.
    pub fn find(path: impl AsRef<Path>) -> Result<Option<Self>> {
        let path = path.as_ref();
        let Some(reader) = open_film(path)? else {
            return Ok(None);
        };
        Ok(Some(Self {
            path: path.into(),
            header: reader.header().clone(),
        }))
    }

    /// Reads the start of a picture.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let reader = open_existing(path, &MemoryCap::standard())?;
        Ok(Self {
            path: path.into(),
            header: reader.header().clone(),
        })
    }

    /// Whether the path holds a picture, a video or a PNG sequence, as against a pattern file.
    pub fn is_at(path: impl AsRef<Path>) -> bool {
        match Files::find(path.as_ref()) {
            Ok(None) => false,
            Ok(Some(Files::Single(file))) => starts_like_picture(&file),
            // Numbered frames with a gap are still no pattern. Opening them will say what is wrong.
            Ok(Some(Files::Sequence(_))) | Err(_) => true,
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
        self.header.tick.and(Some(self.header.plays))
    }

    /// The number of frames stored and the length of one play. No pixels are decoded.
    pub fn measure(&self) -> Result<(u64, Duration)> {
        let mut reader = open_existing(&self.path, &MemoryCap::standard())?;

        let mut frames = 0;
        let mut duration = Duration::ZERO;
        while let Some(nanoseconds) = reader.skip_frame()? {
            frames += 1;
            duration += Duration::from_nanos(nanoseconds);
        }
        Ok((frames, duration))
    }

    pub(super) fn recipe(&self) -> Result<Recipe> {
        let recipe = match &self.header.note {
            Some(note) => read_note(note),
            None => Err(Error::input(
                "it carries no recipe; give the options that make it",
            )),
        };
        recipe.map_err(|error| error.at(self.path.display()))
    }

    /// Whether it carries a recipe.
    pub fn has_recipe(&self) -> bool {
        self.header.note.is_some()
    }

    /// Whether its recipe had no room for the starting cells, which must then be given again.
    pub fn lacks_cells(&self) -> bool {
        self.recipe().is_ok_and(|recipe| {
            recipe
                .pattern
                .is_some_and(|source| source.pattern.is_none())
        })
    }

    /// The animation that its recipe describes. A recipe cannot name files or lift limits.
    pub fn animation(&self) -> Result<Animation> {
        self.recipe().map(Animation)
    }

    /// The options in its recipe, as [`Animation::options`] takes them. Plain defaults are left out.
    pub fn options(&self) -> Result<Vec<(&'static str, String)>> {
        self.recipe().map(|recipe| recipe.stored_pairs())
    }

    /// The arguments with which the `lifegif` command makes this picture again, unquoted.
    ///
    /// For the first frame of a PNG sequence, the output is the sequence. If the frame has been
    /// parted from it, the output is a new folder.
    pub fn arguments(&self) -> Result<Vec<String>> {
        let recipe = self.recipe()?;

        let mut arguments = Vec::new();
        if recipe.needs_cells() {
            arguments.push("--from".into());
            arguments.push(path_argument(&self.path));
        }

        for (name, value) in recipe.stored_pairs() {
            if is_switch(name) {
                arguments.push(format!("--{name}"));
            } else if value.starts_with('-') {
                arguments.push(format!("--{name}={value}"));
            } else {
                arguments.push(format!("--{name}"));
                arguments.push(value);
            }
        }

        let output = output_for(&self.path, &self.header, &recipe)?;
        arguments.push(path_argument(&output));
        Ok(arguments)
    }
}

fn starts_like_picture(path: &Path) -> bool {
    const SIGNATURE_BYTES: u64 = 32;

    // Reading the start of a pipe would take it away from whoever reads the pattern.
    if !path.is_file() {
        return false;
    }
    let Ok(file) = File::open(path) else {
        return false;
    };

    let mut start = Vec::new();
    file.take(SIGNATURE_BYTES).read_to_end(&mut start).is_ok() && looks_like_picture(&start)
}

/// A path in a form that is not taken for a flag.
fn path_argument(path: &Path) -> String {
    let text = path.to_string_lossy();
    if text.starts_with('-') {
        format!("./{text}")
    } else {
        text.into_owned()
    }
}
