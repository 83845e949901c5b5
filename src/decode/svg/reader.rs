//! The frames of an SVG file.

use std::io::Read;

use encoding_rs::UTF_8;

use super::parse::parse;
use super::raster::Raster;
use crate::decode::{FrameReader, Header, MemoryCap, TimedImage};
use crate::encode::svg::Document;
use crate::error::{Error, Result};
use crate::limits::MAX_SVG_BYTES;

/// Leaves room for other line ends, and for UTF-16, which PowerShell makes of standard output.
const MAX_FILE_BYTES: u64 = 3 * MAX_SVG_BYTES;

const NANOSECONDS_PER_MILLISECOND: u64 = 1_000_000;

/// Draws the frames of one of lifegif's SVG files.
pub struct SvgReader {
    /// The file's name, for messages.
    label: String,
    header: Header,
    document: Document,
    cap: MemoryCap,
    /// Made when the first frame is asked for.
    raster: Option<Raster>,
    next_frame: usize,
    is_on_dark_page: bool,
}

impl SvgReader {
    /// Reads the whole file, but draws nothing yet.
    pub fn open(input: impl Read, label: &str, cap: &MemoryCap) -> Result<Self> {
        let mut bytes = Vec::new();
        let read = input.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes);
        read.map_err(|cause| Error::io("read", label, &cause))?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(Error::limit("it is past the limit of 50 MB for an SVG").at(label));
        }

        let (text, ..) = UTF_8.decode(&bytes);
        let mut document = parse(&text).map_err(|error| error.at(label))?;

        let mut header = Header {
            width: document.width,
            height: document.height,
            recipe: document.recipe.take(),
            ..Header::default()
        };
        if let Some(plays) = document.plays {
            header.tick = Some(1);
            header.plays = plays;
        }

        Ok(Self {
            label: label.to_owned(),
            header,
            document,
            cap: cap.clone(),
            raster: None,
            next_frame: 0,
            is_on_dark_page: false,
        })
    }

    pub fn label(&self) -> &str {
        &self.label
    }

    /// Whether it has other colours on a dark page. Frames are drawn for a light one at first.
    pub fn follows_page(&self) -> bool {
        self.document.dark_colors.is_some()
    }

    /// Goes back to the first frame, and draws the frames as a dark page shows them from now on.
    pub fn restart_on_dark_page(&mut self) {
        self.next_frame = 0;
        self.is_on_dark_page = true;
    }

    /// Whether the frames so far had edges within pixels, which every renderer smooths differently.
    pub fn has_smooth_edges(&self) -> bool {
        self.raster.as_ref().is_some_and(Raster::has_smooth_edges)
    }

    fn draw_next(&mut self) -> Result<Option<TimedImage>> {
        let document = &self.document;
        let Some(frame) = document.frames.get(self.next_frame) else {
            return Ok(None);
        };
        self.next_frame += 1;

        let colors = match &document.dark_colors {
            Some(dark_colors) if self.is_on_dark_page => dark_colors,
            _ => &document.colors,
        };
        let raster = match &mut self.raster {
            Some(raster) => raster,
            None => {
                let raster = Raster::new(document.width, document.height, &self.cap)?;
                self.raster.insert(raster)
            }
        };

        raster.clear();
        raster.draw_all(&document.below, colors)?;
        raster.draw_all(&frame.paths, colors)?;

        if let Some(fade) = &frame.fade {
            let mut faded = Raster::new(document.width, document.height, &self.cap)?;
            faded.draw_all(&document.below, colors)?;
            if fade.covers {
                faded.draw_all(&frame.paths, colors)?;
            }
            faded.draw_all(&fade.paths, colors)?;
            raster.fade_into(&faded, fade.weight);
        }
        raster.draw_all(&document.above, colors)?;

        Ok(Some(TimedImage {
            image: raster.to_image(&self.cap)?,
            nanoseconds: frame.milliseconds * NANOSECONDS_PER_MILLISECOND,
        }))
    }
}

impl FrameReader for SvgReader {
    fn header(&self) -> &Header {
        &self.header
    }

    fn next_frame(&mut self) -> Result<Option<TimedImage>> {
        self.draw_next().map_err(|error| error.at(&self.label))
    }

    fn skip_frame(&mut self) -> Result<Option<u64>> {
        let Some(frame) = self.document.frames.get(self.next_frame) else {
            return Ok(None);
        };
        self.next_frame += 1;
        Ok(Some(frame.milliseconds * NANOSECONDS_PER_MILLISECOND))
    }

    fn as_svg(&mut self) -> Option<&mut SvgReader> {
        Some(self)
    }
}
