//! Blending two painted frames, pixel by pixel, within one palette.
//!
//! A pixel that is the same in both stays as it is, so that a grid or a title cannot flicker. Any
//! other takes the palette's nearest colour to the mix of the two.

use super::blends::{self, mixed, nearest, rgb_of};
use super::palette::ShadeColor;
use crate::frame::{FULL_WEIGHT, LayeredFrame, Rgba};

/// Bayer's ordered dither: the weight above which each pixel of a square is taken from the lead-in.
const DITHER: [[u8; 8]; 8] = [
    [0, 32, 8, 40, 2, 34, 10, 42],
    [48, 16, 56, 24, 50, 18, 58, 26],
    [12, 44, 4, 36, 14, 46, 6, 38],
    [60, 28, 52, 20, 62, 30, 54, 22],
    [3, 35, 11, 43, 1, 33, 9, 41],
    [51, 19, 59, 27, 49, 17, 57, 25],
    [15, 47, 7, 39, 13, 45, 5, 37],
    [63, 31, 55, 23, 61, 29, 53, 21],
];

/// The lead-in's share of one of so many fading `frames`, numbered from 0. It grows evenly from the
/// frame before the fade, which has none, to the first frame, which has all.
pub fn fade_weight(frame: u64, frames: u64) -> u8 {
    let steps = frames + 1;
    let nearest = ((frame + 1) * u64::from(FULL_WEIGHT) + steps / 2) / steps;
    (nearest as u8).clamp(1, FULL_WEIGHT - 1)
}

/// Adds the colours that a fade of so many `frames` needs, as far as there is room.
/// `shades` are the colours of the cells, the dead one first.
pub fn add_blends(palette: &mut Vec<Rgba>, shades: &[ShadeColor], frames: u64) {
    let mut weights: Vec<u8> = (0..frames)
        .map(|frame| fade_weight(frame, frames))
        .collect();
    weights.dedup();

    blends::add_pairs(palette, shades, &weights);
}

/// The frame with `weight` parts of its `lead_in` mixed in.
pub fn blend(
    mut frame: LayeredFrame,
    lead_in: &LayeredFrame,
    weight: u8,
    palette: &[Rgba],
) -> LayeredFrame {
    let mut table = BlendTable::new(palette, weight);

    // Whole cells give the same pixels, and encode faster and smaller.
    let is_opaque = palette.iter().all(|&color| rgb_of(color).is_some());
    if is_opaque && frame.differs_only_in_solid_cells(lead_in) {
        frame.combine_cells(lead_in, |ours, theirs| {
            table.index_of(ours, theirs).unwrap_or(ours)
        });
        return frame;
    }

    let width = frame.width();
    let mut pixels = vec![0; width * frame.height()];
    let mut their_row = vec![0; width];

    for (y, row) in pixels.chunks_mut(width).enumerate() {
        frame.draw_row(y, 0, row);
        lead_in.draw_row(y, 0, &mut their_row);

        for (x, (pixel, &theirs)) in row.iter_mut().zip(&their_row).enumerate() {
            // There is no partial alpha, so to or from transparent a share of the pixels changes.
            match table.index_of(*pixel, theirs) {
                Some(index) => *pixel = index,
                None if weight > DITHER[y % 8][x % 8] => *pixel = theirs,
                None => {}
            }
        }
    }
    let mut blended = LayeredFrame::from_pixels(width, pixels);
    blended.tiling = frame.tiling;
    blended
}

/// The blend of each two palette indexes at one weight. Few pairs occur, so each is found when it does.
struct BlendTable<'a> {
    palette: &'a [Rgba],
    weight: u8,
    found: Vec<Option<u8>>,
}

impl<'a> BlendTable<'a> {
    fn new(palette: &'a [Rgba], weight: u8) -> Self {
        Self {
            palette,
            weight,
            found: vec![None; palette.len() * palette.len()],
        }
    }

    /// None if just one of the two is transparent.
    fn index_of(&mut self, ours: u8, theirs: u8) -> Option<u8> {
        if ours == theirs {
            return Some(ours);
        }

        let place = usize::from(ours) * self.palette.len() + usize::from(theirs);
        if self.found[place].is_none() {
            let from = rgb_of(self.palette[usize::from(ours)])?;
            let to = rgb_of(self.palette[usize::from(theirs)])?;
            self.found[place] = nearest(mixed(from, to, self.weight), self.palette);
        }
        self.found[place]
    }
}
