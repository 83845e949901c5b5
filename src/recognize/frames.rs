//! The frames of a picture, a sequence or a video, cropped, as often as they are needed.

use std::fmt::Display;
use std::time::Duration;

use super::picture::Pixmap;
use super::video::{VideoFile, VideoFrames};
use crate::decode::{FrameReader, Header, MemoryCap, PictureFiles};
use crate::error::{Error, Result};
use crate::frame::Region;
use crate::input::Input;
use crate::life::Rect;
use crate::limits::MAX_FRAMES;
use crate::spelling::Argument;

/// The most pixels in which a board is looked for. An 8K screen has fewer.
pub const MAX_SEARCHED_PIXELS: usize = 1 << 25;

pub struct PictureSource {
    input: Input,
    crop: Option<Rect>,
    kind: SourceKind,
}

enum SourceKind {
    Pictures(PictureFiles),
    Video(VideoFile),
}

pub struct SourceFrame {
    pub number: u64,
    pub picture: Pixmap,
    pub duration: Duration,
}

/// One pass over a [`PictureSource`].
pub struct SourceFrames<'a> {
    source: &'a PictureSource,
    decoder: Decoder<'a>,
    next_number: u64,
}

enum Decoder<'a> {
    Pictures(Box<dyn FrameReader>),
    Video(VideoFrames<'a>),
}

impl PictureSource {
    pub fn find(input: &Input, is_video: bool, crop: Option<Rect>) -> Result<Self> {
        let kind = if is_video {
            SourceKind::Video(VideoFile::open(input).map_err(|error| error.at(input))?)
        } else if let Some(files) = PictureFiles::find(input)? {
            SourceKind::Pictures(files)
        } else {
            return Err(Error::input("there is no picture there").at(input));
        };
        Ok(Self {
            input: input.clone(),
            crop,
            kind,
        })
    }

    pub fn is_video(&self) -> bool {
        matches!(self.kind, SourceKind::Video(_))
    }

    /// The frames as they are decoded, not cropped. None for a video.
    pub fn reader(&self) -> Result<Option<Box<dyn FrameReader>>> {
        match &self.kind {
            SourceKind::Pictures(files) => files.open(&MemoryCap::standard()).map(Some),
            SourceKind::Video(_) => Ok(None),
        }
    }

    pub fn header(&self) -> Result<Option<Header>> {
        Ok(self.reader()?.map(|reader| reader.header().clone()))
    }

    pub fn frames(&self) -> Result<SourceFrames<'_>> {
        let decoder = match &self.kind {
            SourceKind::Pictures(files) => Decoder::Pictures(files.open(&MemoryCap::standard())?),
            SourceKind::Video(video) => Decoder::Video(video.frames().map_err(|e| self.locate(e))?),
        };
        Ok(SourceFrames {
            source: self,
            decoder,
            next_number: 0,
        })
    }

    /// An error about what this file shows.
    pub fn error(&self, message: impl Display) -> Error {
        self.locate(Error::input(message))
    }

    /// Puts this file's name in front of an error.
    pub fn locate(&self, error: Error) -> Error {
        error.at(&self.input)
    }

    /// The part of a frame of this size that is looked at.
    fn area_within(&self, width: usize, height: usize) -> Result<Region> {
        let whole = Rect::new(0, 0, width as u64, height as u64);
        let crop = self.crop.unwrap_or(whole);
        if crop.area() == 0 || !whole.holds(crop) {
            let message = format!(
                "{} must lie within its {width}x{height} pixels",
                Argument::Crop
            );
            return Err(self.locate(Error::option(message)));
        }
        if crop.area() > MAX_SEARCHED_PIXELS as u64 {
            return Err(self.locate(Error::limit(format!(
                "a board is looked for in up to 2^25 pixels; draw it smaller, or give {}",
                Argument::Crop.with("X,Y,W,H")
            ))));
        }
        Ok(Region {
            columns: crop.left as usize..crop.right as usize,
            rows: crop.top as usize..crop.bottom as usize,
        })
    }
}

impl SourceFrames<'_> {
    pub fn next_frame(&mut self) -> Result<Option<SourceFrame>> {
        let source = self.source;
        let next = match &mut self.decoder {
            Decoder::Pictures(reader) => next_picture(source, &mut **reader)?,
            Decoder::Video(video) => next_of_video(source, video)?,
        };
        let Some((picture, duration)) = next else {
            return Ok(None);
        };

        let number = self.next_number;
        if number == MAX_FRAMES {
            let message = format!("it has more than {MAX_FRAMES} frames");
            return Err(source.locate(Error::limit(message)));
        }
        self.next_number += 1;
        Ok(Some(SourceFrame {
            number,
            picture,
            duration,
        }))
    }
}

fn next_picture(
    source: &PictureSource,
    reader: &mut dyn FrameReader,
) -> Result<Option<(Pixmap, Duration)>> {
    let area = source.area_within(reader.header().width, reader.header().height)?;
    let Some(frame) = reader.next_frame()? else {
        return Ok(None);
    };

    let mut picture = empty_picture(&area);
    for y in area.rows {
        let row = frame.image.row(y);
        picture.pixels.extend_from_slice(&row[area.columns.clone()]);
    }
    Ok(Some((picture, Duration::from_nanos(frame.nanoseconds))))
}

fn next_of_video(
    source: &PictureSource,
    video: &mut VideoFrames,
) -> Result<Option<(Pixmap, Duration)>> {
    let next = video.next_frame().map_err(|error| source.locate(error))?;
    let Some((whole, duration)) = next else {
        return Ok(None);
    };
    let area = source.area_within(whole.width, whole.height)?;
    if area == whole.area() {
        return Ok(Some((whole, duration)));
    }

    let mut picture = empty_picture(&area);
    for y in area.rows {
        let row = whole.row(y);
        picture.pixels.extend_from_slice(&row[area.columns.clone()]);
    }
    Ok(Some((picture, duration)))
}

/// A picture whose rows are yet to be added.
fn empty_picture(area: &Region) -> Pixmap {
    Pixmap {
        width: area.width(),
        height: area.height(),
        pixels: Vec::with_capacity(area.width() * area.height()),
    }
}
