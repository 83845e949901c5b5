//! Colours for a recording's own states and levels, and levels zoomed out.

use super::Theme;
use super::color::{luminance, spread};
use super::theme::{Swatch, ramp};
use crate::board::LEVELS;
use crate::frame::Rgb;
use crate::life::{Rect, World};

/// Hues in an order in which each is far from those before it, on a dark page and on a light one.
/// The first three also stand out more and more, since states often count something, as in a sandpile.
const STATES_ON_DARK: [u32; 15] = [
    0x17875d, 0xff9a2e, 0xd6ecff, 0xf2528f, 0x4a9df5, 0x9b6dff, 0xb4e04c, 0xd9432f, 0x4fe3d0,
    0xffc2e0, 0x3b5bdb, 0x9c6b3c, 0x8b949e, 0xffe94d, 0xa02c9c,
];
const STATES_ON_LIGHT: [u32; 15] = [
    0x5fc294, 0xe8590c, 0x1c2a5e, 0xd6336c, 0x4aa3f0, 0x7a4fe0, 0x9ccc2e, 0xa3260f, 0x0b7a75,
    0xf7a8d0, 0x2342b0, 0x9c6b3c, 0x8b949e, 0xf2d51d, 0x80207c,
];

/// matplotlib's viridis, by Nathaniel Smith and Stéfan van der Walt, at every 15th of its 256 steps.
const VIRIDIS: [u32; 18] = [
    0x440154, 0x481769, 0x472a7a, 0x433d84, 0x3d4e8a, 0x355e8d, 0x2e6d8e, 0x297b8e, 0x23898e,
    0x1f978b, 0x21a585, 0x2eb37c, 0x46c06f, 0x65cb5e, 0x89d548, 0xb0dd2f, 0xd8e219, 0xfde725,
];

/// Where cells have smooth edges or tints, this many levels share a colour, to leave room for those.
pub const LEVELS_PER_COARSE_STEP: usize = 3;

/// The colours of so many states, from 1 on. The first is `alive`, if the user gave that.
pub fn state_colors(swatch: &Swatch, alive: Option<Rgb>, count: usize) -> Vec<Rgb> {
    const MIDDLE_GREY: Rgb = [128; 3];

    let is_dark = luminance(swatch.dead) < luminance(MIDDLE_GREY);
    let mut colors = ramp(if is_dark {
        &STATES_ON_DARK
    } else {
        &STATES_ON_LIGHT
    });
    if let Some(alive) = alive {
        colors.insert(0, alive);
    }
    colors.truncate(count);
    colors
}

/// The stops from a theme's background to its live colour. `swatch` has any colours of the user's.
pub fn level_stops(theme: Theme, swatch: &Swatch) -> Vec<Rgb> {
    let own = theme.swatch();
    if swatch.alive != own.alive || swatch.dead != own.dead {
        return vec![swatch.dead, swatch.alive];
    }
    if theme == Theme::Matplotlib {
        return ramp(&VIRIDIS);
    }

    let mut stops = [&[own.alive], &own.aged[..], &own.fading, &[own.dead]].concat();
    stops.reverse();
    stops
}

/// The colour of each level.
pub fn level_colors(stops: &[Rgb], is_coarse: bool) -> Vec<Rgb> {
    let repeats = if is_coarse { LEVELS_PER_COARSE_STEP } else { 1 };
    let colors = spread(stops, usize::from(LEVELS) / repeats).into_iter();
    colors.flat_map(|color| vec![color; repeats]).collect()
}

/// The mean level of each square of `side` cells in `area`, row by row. It is 0 off the board.
pub fn mean_levels(world: &World, area: Rect, side: u64) -> Vec<u8> {
    let columns = area.width().div_ceil(side) as usize;
    let mut means = vec![0; columns * area.height().div_ceil(side) as usize];
    let Some(part) = world.bounds_in(area) else {
        return means;
    };

    let mut sums = vec![0; means.len()];
    let mut counts = vec![0; means.len()];
    let levels = world.capture(part).states(Vec::new());
    for (y, row) in (part.top..).zip(levels.chunks(part.width() as usize)) {
        let row_start = (y.abs_diff(area.top) / side) as usize * columns;
        for (x, &level) in (part.left..).zip(row) {
            let square = row_start + (x.abs_diff(area.left) / side) as usize;
            sums[square] += u64::from(level);
            counts[square] += 1;
        }
    }

    for (mean, (sum, count)) in means.iter_mut().zip(sums.into_iter().zip(counts)) {
        *mean = (sum + count / 2).checked_div(count).unwrap_or(0) as u8;
    }
    means
}
