//! What each format's decoder hands out: frames as they are stored, a row at a time.

use std::fmt::Display;
use std::io::BufReader;

use super::row::unpack;
use crate::error::{Error, Result};
use crate::frame::{Region, Rgba};
use crate::input::FileReader;
use crate::limits::MAX_PIXELS;

/// A file that is being decoded.
pub type Seekable = BufReader<FileReader>;

/// A frame as stored: a rectangle to draw over the frames before.
pub struct Patch {
    /// It may be empty, or reach past the picture's edges.
    pub area: Region,
    pub format: PixelFormat,
    /// Whether what is underneath shows through transparent pixels.
    pub blends: bool,
    pub disposal: Disposal,
    pub nanoseconds: u64,
}

/// What becomes of a patch's area once it has been shown.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Disposal {
    #[default]
    Keep,
    /// To transparent. Browsers ignore a file's background colour.
    Clear,
    /// To what was there before.
    Restore,
}

/// How the bytes of a row stand for pixels.
#[derive(Clone)]
pub enum PixelFormat {
    Indexed {
        bits: usize,
        palette: Box<[Rgba; 256]>,
    },
    Grey,
    GreyAlpha,
    Rgb,
    Rgba,
}

/// The rows of one patch, from the top down.
pub trait RowSource {
    /// May be called once for each row that the patch has.
    fn next_row(&mut self) -> Result<&[u8]>;
}

/// A format's own decoder.
pub trait PatchSource: RowSource {
    /// Moves on to the next patch, past any rows that were not read.
    fn next_patch(&mut self) -> Result<Option<Patch>>;

    /// Frees a frame that had to be decoded whole, once no more of its rows are wanted.
    fn release_rows(&mut self) {}
}

impl Patch {
    /// The only patch of a still picture.
    pub fn still(width: usize, height: usize, format: PixelFormat) -> Self {
        Self {
            area: Region::of_size(width, height),
            format,
            blends: false,
            disposal: Disposal::Keep,
            nanoseconds: 0,
        }
    }
}

impl PixelFormat {
    /// Fills `pixels` from the start of a row.
    pub fn to_rgba(&self, bytes: &[u8], pixels: &mut [Rgba]) {
        match self {
            Self::Indexed { bits, palette } => unpack(bytes, *bits, palette, pixels),
            Self::Grey => convert(bytes, pixels, |[grey]| [grey, grey, grey, 255]),
            Self::GreyAlpha => convert(bytes, pixels, |[grey, alpha]| {
                normalized([grey, grey, grey, alpha])
            }),
            Self::Rgb => convert(bytes, pixels, |[red, green, blue]| [red, green, blue, 255]),
            Self::Rgba => convert(bytes, pixels, normalized),
        }
    }
}

fn convert<const CHANNELS: usize>(
    bytes: &[u8],
    pixels: &mut [Rgba],
    to_rgba: impl Fn([u8; CHANNELS]) -> Rgba,
) {
    let (stored, _) = bytes.as_chunks();
    for (pixel, &channels) in pixels.iter_mut().zip(stored) {
        *pixel = to_rgba(channels);
    }
}

/// Makes all fully transparent colours equal.
pub fn normalized(color: Rgba) -> Rgba {
    if color[3] == 0 { [0; 4] } else { color }
}

/// A palette of 256 colours from RGB bytes. As in Chromium, an index past them is opaque black.
pub fn full_palette(rgb: &[u8]) -> Box<[Rgba; 256]> {
    let mut palette = Box::new([[0, 0, 0, 255]; 256]);
    PixelFormat::Rgb.to_rgba(rgb, &mut palette[..]);
    palette
}

/// The error for a damaged file. The decoding crates have several ways to say that one ends early.
pub fn broken(format: &str, cause: impl Display) -> Error {
    let cause = cause.to_string();
    let lower_case = cause.to_lowercase();
    if ["end of file", "eof", "fill whole buffer"]
        .iter()
        .any(|words| lower_case.contains(words))
    {
        return Error::input(format!(
            "the {format} is truncated; write or copy it again, and let that finish"
        ));
    }
    Error::input(format!("the {format} is corrupt ({})", cause.trim_end()))
}

/// Refuses a size before anything is allocated for it.
pub fn check_size(width: usize, height: usize) -> Result<()> {
    match width as u64 * height as u64 {
        1..=MAX_PIXELS => Ok(()),
        _ => Err(Error::limit(format!(
            "it has {width}x{height} pixels; the limit is 1 to 2^28"
        ))),
    }
}
