//! Frames that the caller made.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use super::golden;
use crate::compare::{ClipFrames, Comparison, compare_with};
use crate::decode::{MemoryCap, PictureFiles};
use crate::error::{Error, Result};
use crate::input::Input;
use crate::run::write_clip;

/// An animation from your own program, to compare with a golden file in the same way.
///
/// ```no_run
/// # use std::time::Duration;
/// let mut clip = lifegif::Clip::new(2, 1);
/// clip.push(&[0, 0, 0, 255, 255, 255, 255, 255], Duration::from_millis(100))?;
/// clip.assert_golden("tests/golden/mine.gif");
/// # Ok::<(), lifegif::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Clip(ClipFrames);

impl Clip {
    /// An empty clip of this many pixels, which plays for ever.
    pub fn new(width: u32, height: u32) -> Self {
        Self(ClipFrames::new(width as usize, height as usize))
    }

    /// How often it plays in all; 0 is for ever.
    pub fn plays(mut self, plays: u32) -> Self {
        self.0.set_plays(plays);
        self
    }

    /// Adds a frame: red, green, blue and alpha for each pixel, row by row.
    pub fn push(&mut self, rgba: &[u8], duration: Duration) -> Result<()> {
        self.0.push(rgba, duration)
    }

    /// Compares with a golden file, as [`Animation::compare`](super::Animation::compare) does.
    pub fn compare(&self, golden: impl Into<Input>) -> Result<Comparison> {
        self.check_not_empty()?;

        let files = PictureFiles::find_golden(&golden.into())?;
        compare_with(files, &MemoryCap::standard(), |header| {
            self.0.reader(header)
        })
    }

    /// The one line of a golden test. With `LIFEGIF_UPDATE=1` set, it rewrites a golden that differs,
    /// which takes a clip of at most 256 colours, none of them partly transparent.
    ///
    /// # Panics
    ///
    /// If the golden differs, is missing or cannot be read, with a message that says how.
    #[track_caller]
    pub fn assert_golden(&self, golden: impl AsRef<Path>) {
        let path = golden.as_ref();
        golden::assert(path, || self.compare(path), || self.update(path));
    }

    /// Writes the golden, unless it matches already.
    fn update(&self, path: &Path) -> Result<()> {
        self.check_not_empty()?;

        // A golden that cannot be read is replaced too.
        if let Ok(comparison) = self.compare(path)
            && comparison.is_match()
        {
            return Ok(());
        }
        write_clip(&self.0, path)
    }

    fn check_not_empty(&self) -> Result<()> {
        if self.0.count() == 0 {
            return Err(Error::input("the clip has no frames"));
        }
        Ok(())
    }
}

impl fmt::Debug for Clip {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Clip")
            .field("frames", &self.0.count())
            .finish_non_exhaustive()
    }
}
