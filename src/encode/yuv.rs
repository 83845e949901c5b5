//! Frames as limited-range BT.709 video, with 4:2:0 chroma.
//!
//! A picture is three planes: luma for each pixel, then blue and red chroma for each 2 × 2 pixels.

use std::ops::Range;

use super::EncodeSettings;
use crate::frame::{BACKGROUND, LayeredFrame, Rgba};

// BT.709's share of each primary in luma, out of `WHOLE_WEIGHT`.
const RED_WEIGHT: i64 = 2126;
const GREEN_WEIGHT: i64 = 7152;
const BLUE_WEIGHT: i64 = 722;
const WHOLE_WEIGHT: i64 = 10_000;

// In limited range, luma runs from 16 to 235 and chroma from 16 to 240.
const BLACK_LUMA: i64 = 16;
const LUMA_RANGE: i64 = 219;
const GREY_CHROMA: i64 = 128;
const CHROMA_RANGE: i64 = 224;
const RGB_RANGE: i64 = 255;

/// A colour as video stores it.
struct Yuv {
    luma: u8,
    blue: u8,
    red: u8,
}

impl Yuv {
    fn from_rgba(color: Rgba) -> Self {
        let [red, green, blue, _] = color.map(i64::from);
        let weighted = RED_WEIGHT * red + GREEN_WEIGHT * green + BLUE_WEIGHT * blue;

        let luma = rounded_level(BLACK_LUMA, LUMA_RANGE * weighted, RGB_RANGE * WHOLE_WEIGHT);
        Self {
            luma,
            blue: chroma(blue, BLUE_WEIGHT, weighted),
            red: chroma(red, RED_WEIGHT, weighted),
        }
    }
}

/// How far a primary lies from the weighted sum of all three, scaled to the range of chroma.
fn chroma(primary: i64, weight: i64, weighted_sum: i64) -> u8 {
    let difference = WHOLE_WEIGHT * primary - weighted_sum;
    let difference_range = 2 * RGB_RANGE * (WHOLE_WEIGHT - weight);
    rounded_level(GREY_CHROMA, CHROMA_RANGE * difference, difference_range)
}

/// `base + numerator / denominator`, with halves rounded up.
fn rounded_level(base: i64, numerator: i64, denominator: i64) -> u8 {
    let total = base * denominator + numerator;
    ((2 * total + denominator) / (2 * denominator)) as u8
}

/// Turns the frames of one animation into planes.
#[derive(Clone)]
pub struct Converter {
    /// For each palette index. Any byte indexes them without a bounds check.
    lumas: [u8; 256],
    /// Blue and red in one number, so that both are added up at once.
    chromas: [u32; 256],
}

/// The lower bits of such a number, which red has.
const RED_BITS: u32 = 16;

impl Converter {
    pub fn new(settings: &EncodeSettings) -> Self {
        let mut converter = Self {
            lumas: [0; 256],
            chromas: [0; 256],
        };
        for (index, &rgba) in settings.palette.iter().enumerate().take(256) {
            let Yuv { luma, blue, red } = Yuv::from_rgba(rgba);
            converter.lumas[index] = luma;
            converter.chromas[index] = (u32::from(blue) << RED_BITS) | u32::from(red);
        }
        converter
    }

    /// Fills planes of luma, blue and red with these rows, whose first and number must be even. What
    /// lies beyond the frame is the background.
    pub fn convert(&self, frame: &LayeredFrame, rows: Range<usize>, planes: [&mut [u8]; 3]) {
        let [luma, blue, red] = planes;
        let width = luma.len() / rows.len();

        // Rows are converted in pairs, since a pair shares one row of chroma.
        let mut indexes = vec![BACKGROUND; 2 * width];
        for (pair, y) in rows.step_by(2).enumerate() {
            let repeats_pair_above = pair > 0 && frame.band_end(y - 2) >= y + 2;
            if repeats_pair_above {
                repeat_previous(luma, pair, 2 * width);
                repeat_previous(blue, pair, width / 2);
                repeat_previous(red, pair, width / 2);
                continue;
            }

            // No layer reaches into the padding, so it is drawn as background.
            let (upper, lower) = indexes.split_at_mut(width);
            let (upper_luma, lower_luma) = luma[2 * pair * width..].split_at_mut(width);
            frame.draw_row(y, 0, upper);
            self.write_luma(upper, upper_luma);

            let chroma_row = pair * width / 2..(pair + 1) * width / 2;
            let chroma = [&mut blue[chroma_row.clone()], &mut red[chroma_row]];
            if frame.band_end(y) >= y + 2 {
                lower_luma[..width].copy_from_slice(upper_luma);
                self.write_chroma([upper], chroma);
            } else {
                frame.draw_row(y + 1, 0, lower);
                self.write_luma(lower, lower_luma);
                self.write_chroma([upper, lower], chroma);
            }
        }
    }

    fn write_luma(&self, indexes: &[u8], luma: &mut [u8]) {
        for (luma, &index) in luma.iter_mut().zip(indexes) {
            *luma = self.lumas[usize::from(index)];
        }
    }

    /// Writes the mean chroma of each two columns of one or two rows of palette indexes.
    fn write_chroma<const ROWS: usize>(&self, rows: [&[u8]; ROWS], [blue, red]: [&mut [u8]; 2]) {
        let rows = rows.map(|row| &row.as_chunks::<2>().0[..blue.len()]);
        let count = 2 * ROWS as u32;

        for (x, (blue, red)) in blue.iter_mut().zip(red).enumerate() {
            let mut sums = 0;
            for row in rows {
                let [left, right] = row[x];
                sums += self.chromas[usize::from(left)] + self.chromas[usize::from(right)];
            }

            *blue = (((sums >> RED_BITS) + count / 2) / count) as u8;
            *red = ((sums % (1 << RED_BITS) + count / 2) / count) as u8;
        }
    }
}

/// In a plane cut into parts of `length` bytes, makes one part a copy of the part before it.
fn repeat_previous(plane: &mut [u8], part: usize, length: usize) {
    let start = part * length;
    plane.copy_within(start - length..start, start);
}
