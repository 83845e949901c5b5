//! Blending two painted frames, pixel by pixel, within one palette.
//!
//! A pixel that is the same in both stays as it is, so that a grid or a title cannot flicker. Any
//! other takes the palette's nearest colour to the mix of the two.

use std::collections::BTreeMap;

use super::Color;
use super::color::mix;
use super::palette::ShadeColor;
use crate::frame::{FULL_WEIGHT, LayeredFrame, Rgb, Rgba};

/// One index is left free, which GIF and WebP use for unchanged pixels.
const MOST_COLORS: usize = 255;

/// Blends are added for every pair of at most so many of the palette's colours.
const MOST_PAIRED_COLORS: usize = 24;

/// Most pixels fade between a dead cell and another, so an error there counts this much more.
const CELL_IMPORTANCE: u32 = 16;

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

    let mut wanted = Wanted::new();
    let mut want_blends = |one: Rgb, other: Rgb, importance: u32| {
        for &weight in &weights {
            for blend in [mixed(one, other, weight), mixed(other, one, weight)] {
                let known = wanted.entry(blend).or_default();
                *known = importance.max(*known);
            }
        }
    };

    let opaque: Vec<Rgb> = palette.iter().copied().filter_map(rgb_of).collect();
    let equally_wanted = opaque.iter().map(|&color| (color, 1)).collect();
    let paired = spread_out(&equally_wanted, &[], MOST_PAIRED_COLORS);
    for (place, &one) in paired.iter().enumerate() {
        for &other in &paired[..place] {
            want_blends(one, other, 1);
        }
    }

    if let Some(dead) = shades[0].shown.to_rgb() {
        for other in shades.iter().filter_map(|shade| shade.shown.to_rgb()) {
            want_blends(dead, other, CELL_IMPORTANCE);
        }
    }

    let room = MOST_COLORS.saturating_sub(palette.len());
    for blend in spread_out(&wanted, &opaque, room) {
        palette.push(Color::opaque(blend).rgba());
    }
}

/// Colours, each with how much an error in it counts.
type Wanted = BTreeMap<Rgb, u32>;

/// Up to `count` colours to add to the `known`. Each is the one that those before it serve worst.
fn spread_out(wanted: &Wanted, known: &[Rgb], count: usize) -> Vec<Rgb> {
    let mut errors = Vec::with_capacity(wanted.len());
    for (&color, &importance) in wanted {
        let nearest = known
            .iter()
            .map(|&other| perceived_error(color, other))
            .min();
        errors.push(nearest.map_or(u32::MAX, |distance| distance * importance));
    }

    let mut chosen = Vec::new();
    while chosen.len() < count {
        let worst = wanted.keys().zip(&errors).max_by_key(|&(_, error)| error);
        let Some((&added, &(1..))) = worst else {
            break;
        };
        chosen.push(added);

        for ((&color, &importance), error) in wanted.iter().zip(&mut errors) {
            *error = (perceived_error(color, added) * importance).min(*error);
        }
    }
    chosen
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
    LayeredFrame::from_pixels(width, pixels)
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
            self.found[place] = self.nearest(mixed(from, to, self.weight));
        }
        self.found[place]
    }

    fn nearest(&self, wanted: Rgb) -> Option<u8> {
        let error_of =
            |color: Rgba| rgb_of(color).map_or(u32::MAX, |rgb| perceived_error(rgb, wanted));

        let indexed = (0..=u8::MAX).zip(self.palette);
        let (index, _) = indexed.min_by_key(|&(_, &color)| error_of(color))?;
        Some(index)
    }
}

fn mixed(from: Rgb, to: Rgb, weight: u8) -> Rgb {
    mix(from, to, weight.into(), FULL_WEIGHT.into())
}

/// None if it is transparent.
fn rgb_of([red, green, blue, alpha]: Rgba) -> Option<Rgb> {
    (alpha != 0).then_some([red, green, blue])
}

/// The square of the distance between two colours, with each channel counted about as the eye does.
fn perceived_error(one: Rgb, other: Rgb) -> u32 {
    let squared = |channel: usize| u32::from(one[channel].abs_diff(other[channel])).pow(2);
    3 * squared(0) + 4 * squared(1) + 2 * squared(2)
}
