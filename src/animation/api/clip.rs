//! Frames that the caller made.

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::golden;
use crate::animation::Comparison;
use crate::animation::check::{Files, compare_with, golden_target};
use crate::animation::job::Job;
use crate::animation::output::Output;
use crate::animation::records::Records;
use crate::encode::{Spec, Timing, VideoEncoder};
use crate::error::{Error, Result};
use crate::golden::{Film, Header, ImageBuilder, MemoryCap, Shown};
use crate::numbers::{MAX_FRAMES, MAX_PIXELS};
use crate::raster::{Raster, Rgba};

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
pub struct Clip {
    header: Header,
    frames: Vec<(Arc<[Rgba]>, Duration)>,
}

impl Clip {
    /// An empty clip of this many pixels, which plays for ever.
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            header: Header {
                width: width as usize,
                height: height as usize,
                ..Header::default()
            },
            frames: Vec::new(),
        }
    }

    /// How often it plays in all; 0 is for ever.
    pub fn plays(mut self, plays: u32) -> Self {
        self.header.plays = plays;
        self
    }

    /// Adds a frame: red, green, blue and alpha for each pixel, row by row.
    pub fn push(&mut self, rgba: &[u8], duration: Duration) -> Result<()> {
        let Header { width, height, .. } = self.header;
        let pixels = width as u64 * height as u64;
        if !(1..=MAX_PIXELS).contains(&pixels)
            || self.frames.len() as u64 == MAX_FRAMES
            || duration.as_secs() > 3600
        {
            return Err(Error::limit(
                "a clip holds up to 10 million frames, each of 1 to 2^28 pixels and up to an hour",
            ));
        } else if rgba.len() as u64 != 4 * pixels {
            return Err(Error::input(format!(
                "a frame of {width}x{height} pixels takes {} bytes, not {}",
                4 * pixels,
                rgba.len()
            )));
        }
        let pixels = rgba
            .as_chunks()
            .0
            .iter()
            .map(|&pixel: &Rgba| if pixel[3] == 0 { [0; 4] } else { pixel });
        self.frames.push((pixels.collect(), duration));
        Ok(())
    }

    fn check_not_empty(&self) -> Result<()> {
        if self.frames.is_empty() {
            Err(Error::input("the clip has no frames"))
        } else {
            Ok(())
        }
    }

    /// Compares with a golden file, as [`Animation::compare`](super::Animation::compare) does.
    pub fn compare(&self, golden: impl AsRef<Path>) -> Result<Comparison> {
        self.check_not_empty()?;

        let files = Files::find_golden(golden.as_ref())?;
        compare_with(files, &MemoryCap::standard(), |golden| {
            // The clip has timing, to the millisecond, only if the golden has some to compare it with.
            let header = Header {
                tick: golden.tick.and(Some(1)),
                ..self.header.clone()
            };
            Box::new(Playback {
                header,
                frames: self.frames.clone().into_iter(),
            })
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
        let update = || {
            if self.compare(path).is_ok_and(|found| found.is_match()) {
                Ok(())
            } else {
                self.write(path)
            }
        };
        golden::assert(path, || self.compare(path), update);
    }

    fn write(&self, path: &Path) -> Result<()> {
        self.check_not_empty()?;
        let target = golden_target(path)?;
        target.format.check_available(VideoEncoder::default())?;
        let palette = self.palette()?;
        let ends = self
            .frames
            .iter()
            .scan(Duration::ZERO, |end, (_, duration)| {
                *end += *duration;
                Some(((end.as_nanos() + 500_000) / 1_000_000) as u64)
            });
        let Header {
            width,
            height,
            plays,
            ..
        } = self.header;
        let spec = Spec {
            plays,
            ..Spec::new(
                target.format,
                width,
                height,
                palette.clone(),
                Timing::Listed(ends.collect()),
            )
        };
        spec.check()?;
        let mut job = Job::default();
        let mut output = Output::open(&target, spec.clone(), None, &mut job.folders)?;
        output.mark_as_golden();
        let (mut compressor, mut previous) = (spec.compressor(), None);
        for (pixels, _) in &self.frames {
            let indexes = pixels
                .iter()
                .map(|pixel| palette.binary_search(pixel).unwrap_or(0) as u8)
                .collect();
            let frame = Raster {
                columns: width,
                block: 1,
                indexes,
            };
            output.add(
                compressor
                    .compress(previous.as_ref(), &frame)
                    .map_err(|cause| Error::io("write", &target, &cause))?,
                false,
            )?;
            previous = Some(frame);
        }
        output.finish()?;
        output.deliver(&mut job.monitor)?;
        job.commit(vec![output], Records::default())?;
        Ok(())
    }

    /// The clip's colours, sorted.
    fn palette(&self) -> Result<Vec<Rgba>> {
        let mut palette = Vec::new();
        for pixel in self.frames.iter().flat_map(|(pixels, _)| pixels.iter()) {
            match palette.binary_search(pixel) {
                Ok(_) => {}
                Err(place) if palette.len() < 256 && [0, 255].contains(&pixel[3]) => {
                    palette.insert(place, *pixel)
                }
                Err(_) => {
                    return Err(Error::unsupported(
                        "only a clip of at most 256 colours, none partly transparent, can be written",
                    ));
                }
            }
        }
        Ok(palette)
    }
}

impl fmt::Debug for Clip {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Clip")
            .field("frames", &self.frames.len())
            .finish_non_exhaustive()
    }
}

/// A clip's frames, as a decoder would show them.
struct Playback {
    header: Header,
    frames: std::vec::IntoIter<(Arc<[Rgba]>, Duration)>,
}

impl Film for Playback {
    fn header(&self) -> &Header {
        &self.header
    }

    fn next_frame(&mut self) -> Result<Option<Shown>> {
        let Some((pixels, duration)) = self.frames.next() else {
            return Ok(None);
        };

        let mut builder = ImageBuilder::new(
            self.header.width,
            self.header.height,
            &MemoryCap::unlimited(),
        )?;
        for row in pixels.chunks(self.header.width) {
            builder.push(row)?;
        }
        Ok(Some(Shown {
            image: builder.finish(),
            nanoseconds: duration.as_nanos() as u64,
        }))
    }
}
