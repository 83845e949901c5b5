//! Colours between those of a palette: adding the most useful, and finding the nearest.

use std::collections::BTreeMap;

use super::Color;
use super::color::mix;
use super::palette::ShadeColor;
use crate::frame::{FULL_WEIGHT, Rgb, Rgba};

/// One index is left free, which GIF and WebP use for unchanged pixels.
const MOST_COLORS: usize = 255;

/// Blends are added for every pair of at most so many of the palette's colours.
const MOST_PAIRED_COLORS: usize = 24;

/// Most pixels fade between a dead cell and another, so an error there counts this much more.
const CELL_IMPORTANCE: u32 = 16;

/// Adds a colour, if it is new and there is room.
pub fn add_color(palette: &mut Vec<Rgba>, color: Color) {
    if palette.len() < MOST_COLORS && !palette.contains(&color.rgba()) {
        palette.push(color.rgba());
    }
}

/// Adds the blends of two colours at every weight, as far as there is room.
pub fn add_ramp(palette: &mut Vec<Rgba>, from: Rgb, to: Rgb) {
    let blends = (1..FULL_WEIGHT).map(|weight| (mixed(from, to, weight), 1));
    add_wanted(palette, &blends.collect());
}

/// Adds blends of the palette's colours at these weights, as far as there is room. Those of the
/// dead colour with the other `shades`, which follow it, come first.
pub fn add_pairs(palette: &mut Vec<Rgba>, shades: &[ShadeColor], weights: &[u8]) {
    let mut wanted = Wanted::new();
    let mut want_blends = |one: Rgb, other: Rgb, importance: u32| {
        for &weight in weights {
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

    add_wanted(palette, &wanted);
}

fn add_wanted(palette: &mut Vec<Rgba>, wanted: &Wanted) {
    let opaque: Vec<Rgb> = palette.iter().copied().filter_map(rgb_of).collect();
    let room = MOST_COLORS.saturating_sub(palette.len());
    for blend in spread_out(wanted, &opaque, room) {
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

/// The index of the opaque colour that is nearest to this one.
pub fn nearest(wanted: Rgb, palette: &[Rgba]) -> Option<u8> {
    let error_of = |color: Rgba| rgb_of(color).map_or(u32::MAX, |rgb| perceived_error(rgb, wanted));

    let indexed = (0..=u8::MAX).zip(palette);
    let (index, _) = indexed.min_by_key(|&(_, &color)| error_of(color))?;
    Some(index)
}

/// The same for a colour that may be transparent.
pub fn nearest_to(wanted: Color, palette: &[Rgba]) -> Option<u8> {
    if let Some(rgb) = wanted.to_rgb() {
        return nearest(rgb, palette);
    }
    let index = palette.iter().position(|&color| color == wanted.rgba())?;
    Some(index as u8)
}

/// `weight` is that of `to`, out of [`FULL_WEIGHT`].
pub fn mixed(from: Rgb, to: Rgb, weight: u8) -> Rgb {
    mix(from, to, weight.into(), FULL_WEIGHT.into())
}

/// None if it is transparent.
pub fn rgb_of([red, green, blue, alpha]: Rgba) -> Option<Rgb> {
    (alpha != 0).then_some([red, green, blue])
}

/// The square of the distance between two colours, with each channel counted about as the eye does.
fn perceived_error(one: Rgb, other: Rgb) -> u32 {
    let squared = |channel: usize| u32::from(one[channel].abs_diff(other[channel])).pow(2);
    3 * squared(0) + 4 * squared(1) + 2 * squared(2)
}
