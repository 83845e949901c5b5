//! What the container of an MP4 or WebM file says of its video. No frame is decoded.

mod elements;
mod mp4;
mod webm;

use std::io::{self, BufReader};
use std::time::Duration;

use super::reader::Header;
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::input::{FileKind, Input};

/// The size, length and recipe of a video.
#[derive(Clone, Debug)]
pub struct VideoIndex {
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub format: Format,
    pub header: Header,
    pub frames: u64,
    pub duration: Duration,
}

impl VideoIndex {
    /// None unless the input is an MP4 or WebM file. A pipe is left unread.
    pub fn find(input: &Input) -> Result<Option<Self>> {
        let Some(length) = input.length() else {
            return Ok(None);
        };
        let file = input.open()?;
        if file.kind != FileKind::Video {
            return Ok(None);
        }

        let read = if mp4::is_at_start(&file.start) {
            mp4::read
        } else if webm::is_at_start(&file.start) {
            webm::read
        } else {
            return Ok(None);
        };

        match read(BufReader::new(input.reader()?), length) {
            Ok(index) => Ok(Some(index)),
            Err(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => {
                Err(Error::input("the video is broken or cut short").at(input))
            }
            Err(cause) => Err(input.unreadable(&cause)),
        }
    }

    /// The same, where a video is of no use without its recipe.
    pub fn find_with_recipe(input: &Input) -> Result<Option<Self>> {
        let found = Self::find(input)?;
        if found
            .as_ref()
            .is_some_and(|video| video.header.recipe.is_none())
        {
            return Err(Error::unsupported("it is a video that carries no recipe").at(input));
        }
        Ok(found)
    }
}

/// The header of a video, which plays once.
fn header(width: u64, height: u64, recipe: Option<String>) -> Header {
    Header {
        width: width as usize,
        height: height as usize,
        tick: Some(1),
        plays: 1,
        recipe,
    }
}
