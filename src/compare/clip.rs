//! Frames that a caller made, held in memory to be compared with a golden or to become one.

use std::sync::Arc;
use std::time::Duration;

use crate::decode::{FrameReader, Header, ImageBuilder, MemoryCap, TimedImage};
use crate::encode::Timing;
use crate::error::{Error, Result};
use crate::frame::{LayeredFrame, Rgba};
use crate::limits::{MAX_FRAMES, MAX_PIXELS};

const MAX_SECONDS: u64 = 3600;
const MAX_COLORS: usize = 256;

#[derive(Clone)]
struct ClipFrame {
    pixels: Arc<[Rgba]>,
    duration: Duration,
}

/// What is inside a [`Clip`](crate::Clip).
#[derive(Clone)]
pub struct ClipFrames {
    header: Header,
    frames: Vec<ClipFrame>,
}

impl ClipFrames {
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            header: Header {
                width,
                height,
                ..Header::default()
            },
            frames: Vec::new(),
        }
    }

    pub fn width(&self) -> usize {
        self.header.width
    }

    pub fn height(&self) -> usize {
        self.header.height
    }

    pub fn plays(&self) -> u32 {
        self.header.plays
    }

    pub fn set_plays(&mut self, plays: u32) {
        self.header.plays = plays;
    }

    pub fn count(&self) -> usize {
        self.frames.len()
    }

    /// Adds a frame of four bytes for each pixel.
    pub fn push(&mut self, rgba: &[u8], duration: Duration) -> Result<()> {
        let Header { width, height, .. } = self.header;
        let area = width as u64 * height as u64;

        let is_full = self.frames.len() as u64 == MAX_FRAMES;
        if is_full || area == 0 || area > MAX_PIXELS || duration.as_secs() > MAX_SECONDS {
            return Err(Error::limit(
                "a clip holds up to 10 million frames, each of 1 to 2^28 pixels and up to an hour",
            ));
        }
        if rgba.len() as u64 != 4 * area {
            return Err(Error::input(format!(
                "a frame of {width}x{height} pixels takes {} bytes, not {}",
                4 * area,
                rgba.len()
            )));
        }

        // All fully transparent pixels look alike, so they must compare alike.
        let (pixels, _) = rgba.as_chunks::<4>();
        let pixels = pixels
            .iter()
            .map(|&pixel| if pixel[3] == 0 { [0; 4] } else { pixel });
        self.frames.push(ClipFrame {
            pixels: pixels.collect(),
            duration,
        });
        Ok(())
    }

    /// The colours, sorted. Fails if no format could hold them.
    pub fn palette(&self) -> Result<Vec<Rgba>> {
        let mut palette = Vec::new();
        for pixel in self.frames.iter().flat_map(|frame| frame.pixels.iter()) {
            let Err(place) = palette.binary_search(pixel) else {
                continue;
            };

            let is_partly_transparent = pixel[3] != 0 && pixel[3] != 255;
            if palette.len() == MAX_COLORS || is_partly_transparent {
                return Err(Error::unsupported(
                    "only a clip of at most 256 colours, none partly transparent, can be written",
                ));
            }
            palette.insert(place, *pixel);
        }
        Ok(palette)
    }

    /// The frames as indexes into [`Self::palette`].
    pub fn indexed_frames(&self, palette: &[Rgba]) -> impl Iterator<Item = LayeredFrame> {
        let index_of = |pixel: &Rgba| palette.binary_search(pixel).unwrap_or(0) as u8;

        self.frames.iter().map(move |frame| {
            let indexes = frame.pixels.iter().map(index_of).collect();
            LayeredFrame::from_pixels(self.header.width, indexes)
        })
    }

    /// Each frame's end is rounded to the millisecond, so that the errors do not add up.
    pub fn timing(&self) -> Timing {
        let mut elapsed = Duration::ZERO;
        let mut ends = Vec::new();
        for frame in &self.frames {
            elapsed += frame.duration;
            ends.push((elapsed + Duration::from_micros(500)).as_millis() as u64);
        }
        Timing::Listed(ends.into())
    }

    /// Reads the frames, to compare them with a file that has this header.
    pub fn reader(&self, other: &Header) -> Box<dyn FrameReader> {
        let mut header = self.header.clone();
        header.tick = other.tick_to_compare_with();
        Box::new(ClipReader {
            header,
            frames: self.frames.clone().into_iter(),
        })
    }
}

struct ClipReader {
    header: Header,
    frames: std::vec::IntoIter<ClipFrame>,
}

impl FrameReader for ClipReader {
    fn header(&self) -> &Header {
        &self.header
    }

    fn next_frame(&mut self) -> Result<Option<TimedImage>> {
        let Some(frame) = self.frames.next() else {
            return Ok(None);
        };

        let mut builder = ImageBuilder::new(
            self.header.width,
            self.header.height,
            &MemoryCap::unlimited(),
        )?;
        for row in frame.pixels.chunks(self.header.width) {
            builder.push(row)?;
        }
        Ok(Some(TimedImage {
            image: builder.finish(),
            nanoseconds: frame.duration.as_nanos() as u64,
        }))
    }
}
