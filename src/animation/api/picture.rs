//! Pictures on disk: what they hold, and how two compare.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Animation;
use crate::animation::Comparison;
use crate::animation::check::{compare_with, open_film};
use crate::animation::output::Sequence;
use crate::animation::recipe::{Recipe, is_switch, read_note};
use crate::error::{Error, Result};
use crate::golden::{Film, Header, looks_like_picture};

/// A GIF, PNG, APNG, WebP or PNG sequence on disk, from any producer.
#[derive(Clone, Debug)]
pub struct Picture {
    path: PathBuf,
    header: Header,
}

fn open_existing(path: &Path) -> Result<Box<dyn Film>> {
    open_film(path)?
        .ok_or_else(|| Error::io("read", path.display(), &std::io::Error::other("there is no such picture")))
}

/// Compares two pictures as timelines of decoded pixels, so that format and compression do not
/// matter. Times are compared as finely as the coarser format states them.
pub fn diff(expected: impl AsRef<Path>, actual: impl AsRef<Path>) -> Result<Comparison> {
    let actual = open_existing(actual.as_ref())?;
    compare_with(expected.as_ref(), |_| Ok(actual))
}

impl Picture {
    /// Reads the start of a picture. None if there is nothing at this path.
    pub fn find(path: impl AsRef<Path>) -> Result<Option<Self>> {
        let path = path.as_ref();
        Ok(open_film(path)?.map(|film| Self { path: path.into(), header: film.header().clone() }))
    }

    /// Reads the start of a picture.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Self { path: path.as_ref().into(), header: open_existing(path.as_ref())?.header().clone() })
    }

    /// Whether the path holds a picture, a video or a PNG sequence, as against a pattern file.
    pub fn is_at(path: impl AsRef<Path>) -> bool {
        let (path, mut start) = (path.as_ref(), Vec::new());
        // Reading the start of a pipe would take it away from whoever reads the pattern.
        let read =
            path.is_file() && File::open(path).and_then(|file| file.take(32).read_to_end(&mut start)).is_ok();
        (read && looks_like_picture(&start))
            || Sequence::named_by(path).is_some_and(|sequence| !sequence.frames_of_any_producer().is_empty())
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
        self.header.tick.map(|_| self.header.plays)
    }

    /// Decodes it all, for the number of frames stored and the length of one play.
    pub fn measure(&self) -> Result<(u64, Duration)> {
        let (mut film, mut frames, mut duration) = (open_existing(&self.path)?, 0, Duration::ZERO);
        while let Some(frame) = film.next_frame()? {
            (frames, duration) = (frames + 1, duration + Duration::from_nanos(frame.nanoseconds));
        }
        Ok((frames, duration))
    }

    pub(super) fn recipe(&self) -> Result<Recipe> {
        let none = || Error::input("it carries no recipe; give the options that make it");
        self.header
            .note
            .as_deref()
            .map_or_else(|| Err(none()), read_note)
            .map_err(|error| error.at(self.path.display()))
    }

    /// Whether it carries a recipe.
    pub fn has_recipe(&self) -> bool {
        self.header.note.is_some()
    }

    /// Whether its recipe had no room for the starting cells, which must then be given again.
    pub fn lacks_cells(&self) -> bool {
        self.recipe().is_ok_and(|recipe| recipe.pattern.is_some_and(|source| source.pattern.is_none()))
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
    pub fn arguments(&self) -> Result<Vec<String>> {
        let (recipe, path) = (self.recipe()?, self.path.to_string_lossy());
        let path = if path.starts_with('-') { format!("./{path}") } else { path.into_owned() };
        let mut arguments =
            if recipe.needs_cells() { vec!["--from".into(), path.clone()] } else { Vec::new() };
        for (name, value) in recipe.stored_pairs() {
            match value {
                _ if is_switch(name) => arguments.push(format!("--{name}")),
                _ if value.starts_with('-') => arguments.push(format!("--{name}={value}")),
                _ => arguments.extend([format!("--{name}"), value]),
            }
        }
        arguments.push(path);
        Ok(arguments)
    }
}
