//! The builder at the centre of the library.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use super::{Export, Frames, Style, Summary, Universe, golden};
use crate::animation::job::Job;
use crate::animation::recipe::{Bytes, Origin, Recipe};
use crate::animation::{Comparison, Direction, check};
use crate::encode::{Ratio, VideoEncoder};
use crate::error::Result;
use crate::life::Rect;

/// A universe, the stretch of its life to show, and how to draw it.
///
/// The defaults are the command's: 200 frames of 200 ms, playing for ever, from a 64×64 soup.
/// Options are checked together when the animation is saved, rendered or compared.
#[derive(Clone, Default)]
#[must_use]
pub struct Animation(pub(super) Recipe);

impl Animation {
    /// An animation of this universe.
    pub fn new(universe: Universe) -> Self {
        Self(universe.0)
    }

    /// Sets options by the names and in the text of the command's flags.
    ///
    /// ```
    /// let animation = lifegif::Animation::default().options([("size", "80x40"), ("theme", "ember")])?;
    /// # Ok::<(), lifegif::Error>(())
    /// ```
    ///
    /// As on the command line, `pattern` and `image` read files, so do not pass them untrusted text.
    pub fn options<'a>(
        mut self,
        options: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self> {
        self.0
            .set_all(&Vec::from_iter(options), Origin::Flags)
            .map_err(|(_, error)| error)?;
        Ok(self)
    }

    /// The number of frames.
    pub fn frames(mut self, frames: u64) -> Self {
        self.0.make_way_for("frames");
        Self(Recipe {
            frames: Some(frames),
            ..self.0
        })
    }

    /// Generations to run before the first frame.
    pub fn skip(self, generations: u64) -> Self {
        Self(Recipe {
            skip: Some(generations),
            ..self.0
        })
    }

    /// Generations from one frame to the next.
    pub fn step(self, generations: u64) -> Self {
        Self(Recipe {
            step: Some(generations),
            ..self.0
        })
    }

    /// How long each frame lasts.
    pub fn delay(self, delay: Duration) -> Self {
        Self(Recipe {
            delay: Some(delay.into()),
            fps: None,
            ..self.0
        })
    }

    /// Frames a second, in place of a delay.
    pub fn fps(self, fps: f64) -> Self {
        let millionths = (fps * 1e6).round().min(1e13) as u64;
        Self(Recipe {
            fps: Some(Ratio::new(
                if fps.is_nan() { 0 } else { millionths },
                1_000_000,
            )),
            delay: None,
            ..self.0
        })
    }

    /// Extra time on the first frame.
    pub fn hold_first(self, time: Duration) -> Self {
        Self(Recipe {
            hold_first: Some(time.into()),
            ..self.0
        })
    }

    /// Extra time on the last frame.
    pub fn hold_last(self, time: Duration) -> Self {
        Self(Recipe {
            hold_last: Some(time.into()),
            ..self.0
        })
    }

    /// How often it plays in all; 0 is for ever.
    pub fn plays(self, plays: u32) -> Self {
        Self(Recipe {
            plays: Some(plays),
            ..self.0
        })
    }

    /// The order of the frames.
    pub fn direction(self, direction: Direction) -> Self {
        Self(Recipe {
            direction: Some(direction),
            ..self.0
        })
    }

    /// Whether to stop once the cells repeat. The number of frames is then a cap.
    pub fn until_stable(self, stop: bool) -> Self {
        Self(Recipe {
            until_stable: Some(stop),
            ..self.0
        })
    }

    /// Whether to find the cycle and show exactly one turn of it, in place of a number of frames.
    pub fn seamless(self, seamless: bool) -> Self {
        Self(Recipe {
            seamless: Some(seamless),
            ..self.0
        })
    }

    /// Frames for each generation shown, to smooth a moving camera.
    pub fn tween(self, frames: u32) -> Self {
        Self(Recipe {
            tween: Some(frames.into()),
            ..self.0
        })
    }

    /// The cells to show.
    pub fn view(self, x: i64, y: i64, width: u64, height: u64) -> Self {
        Self(Recipe {
            view: Some(Rect::new(x, y, width, height)),
            ..self.0
        })
    }

    /// Empty cells around a view that is fitted to a pattern.
    pub fn margin(self, cells: u32) -> Self {
        Self(Recipe {
            margin: Some(cells),
            ..self.0
        })
    }

    /// Whether the camera keeps the pattern centred.
    pub fn follow(self, follow: bool) -> Self {
        Self(Recipe {
            follow: Some(follow),
            ..self.0
        })
    }

    /// Lays a style over whatever has been set so far.
    pub fn style(self, style: Style) -> Self {
        Self(style.over(self.0))
    }

    /// Whether to spend time on the smallest lossless file. Equal neighbouring frames may be merged.
    pub fn optimize(self, optimize: bool) -> Self {
        Self(Recipe {
            optimize: Some(optimize),
            ..self.0
        })
    }

    /// Optimises, then lowers the scale, then cuts frames, until each output is no larger than this.
    pub fn max_bytes(self, bytes: u64) -> Self {
        Self(Recipe {
            max_bytes: Some(Bytes(bytes)),
            ..self.0
        })
    }

    /// Whether lossless pictures carry the recipe that makes them, as they do unless told otherwise.
    pub fn embed_recipe(self, embed: bool) -> Self {
        Self(Recipe {
            no_recipe: Some(!embed),
            ..self.0
        })
    }

    /// The quality of video, from 1 to 100. 60 unless set.
    pub fn quality(self, quality: u8) -> Self {
        Self(Recipe {
            quality: Some(quality.into()),
            ..self.0
        })
    }

    /// What encodes MP4.
    pub fn video_encoder(self, encoder: VideoEncoder) -> Self {
        Self(Recipe {
            video_encoder: Some(encoder),
            ..self.0
        })
    }

    /// Threads to compress on; 0, the default, is all cores. Lossless files do not depend on it.
    pub fn threads(self, threads: u32) -> Self {
        Self(Recipe {
            threads: Some(threads),
            ..self.0
        })
    }

    /// The most memory that the universe may take. 2 GiB unless set.
    pub fn max_memory(self, bytes: u64) -> Self {
        Self(Recipe {
            max_memory: Some(Bytes(bytes)),
            ..self.0
        })
    }

    /// The universe that the animation starts from.
    pub fn universe(&self) -> Universe {
        Universe(self.0.only_universe())
    }

    /// Writes one file, in the format that its extension names, or a PNG sequence.
    ///
    /// Missing folders are made. An existing file is replaced only by a complete new one.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Summary> {
        self.export().file(path).run()
    }

    /// Starts a job with several outputs, other kinds of output, or progress reports.
    pub fn export<'a>(&self) -> Export<'a> {
        Export::new(self.0.clone())
    }

    /// The frames, one at a time.
    pub fn render(&self) -> Result<Frames> {
        Job::default().plan(&self.0, None).map(Frames::new)
    }

    /// Renders in memory and compares pixels, timing and play count with a golden file: a GIF,
    /// PNG, APNG, WebP or PNG sequence. A mismatch or a missing file is a value, not an error.
    pub fn compare(&self, golden: impl AsRef<Path>) -> Result<Comparison> {
        check::check(&mut Job::default(), &self.0, golden.as_ref())
    }

    /// The one line of a golden test. With `LIFEGIF_UPDATE=1` set, it rewrites a golden that differs.
    ///
    /// # Panics
    ///
    /// If the golden differs, is missing or cannot be read, with a message that says how.
    #[track_caller]
    pub fn assert_golden(&self, golden: impl AsRef<Path>) {
        let path = golden.as_ref();
        golden::assert(
            path,
            || self.compare(path),
            || self.export().golden(path).run().map(drop),
        );
    }
}

impl fmt::Debug for Animation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_tuple("Animation")
            .field(&self.0.pairs())
            .finish()
    }
}
