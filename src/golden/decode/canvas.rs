//! Putting stored frames together into what a browser shows.

use crate::golden::Shown;
use crate::raster::Rgba;

/// What becomes of a patch's area once it has been shown.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Disposal {
    #[default]
    Keep,
    /// To transparent. Browsers ignore a file's background colour.
    Clear,
    Restore,
}

/// A frame as stored: a rectangle to draw over the frames before.
#[derive(Default)]
pub struct Patch {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub pixels: Vec<Rgba>,
    /// Whether what is underneath shows through transparent pixels.
    pub blends: bool,
    pub disposal: Disposal,
    pub nanoseconds: u64,
}

/// Pixels of 1 to 4 bytes: grey, grey and alpha, RGB or RGBA.
pub fn to_rgba(bytes: &[u8], channels: usize) -> Vec<Rgba> {
    match channels {
        1 => bytes.iter().map(|&grey| [grey, grey, grey, 255]).collect(),
        2 => bytes.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect(),
        3 => bytes.as_chunks().0.iter().map(|&[red, green, blue]| [red, green, blue, 255]).collect(),
        _ => bytes.as_chunks().0.to_vec(),
    }
}

pub struct Canvas {
    width: usize,
    pixels: Vec<Rgba>,
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, pixels: vec![[0; 4]; width * height] }
    }

    pub fn show(&mut self, patch: Patch) -> Shown {
        let mut shown = self.pixels.clone();
        let left = patch.left.min(self.width);
        let columns = left..(left + patch.width).min(self.width);
        let rows = shown.chunks_mut(self.width).zip(self.pixels.chunks_mut(self.width)).skip(patch.top);
        for ((shown, kept), source) in rows.zip(patch.pixels.chunks(patch.width.max(1))) {
            let (shown, kept) = (&mut shown[columns.clone()], &mut kept[columns.clone()]);
            for (under, &pixel) in shown.iter_mut().zip(source) {
                *under = over(pixel, if patch.blends { *under } else { [0; 4] });
            }
            match patch.disposal {
                Disposal::Keep => kept.copy_from_slice(shown),
                Disposal::Clear => kept.fill([0; 4]),
                Disposal::Restore => {}
            }
        }
        Shown { pixels: shown, nanoseconds: patch.nanoseconds }
    }
}

#[inline]
fn over(top: Rgba, under: Rgba) -> Rgba {
    match top[3] {
        255 => top,
        0 => under,
        alpha => {
            let weights = (u32::from(alpha) * 255, u32::from(under[3]) * u32::from(255 - alpha));
            let total = weights.0 + weights.1;
            let channel = |i: usize| {
                ((u32::from(top[i]) * weights.0 + u32::from(under[i]) * weights.1 + total / 2) / total) as u8
            };
            [channel(0), channel(1), channel(2), ((total + 127) / 255) as u8]
        }
    }
}
