//! The two colours of a board: guessing them, and placing any pixel between them.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::picture::{Pixmap, difference};
use crate::frame::Rgba;

/// Colours that differ by less than this in every channel count as one.
const MIN_CONTRAST: u8 = 24;

/// How many pairs are proposed from changing pixels, and among how many common colours.
const CHANGING_PAIRS: usize = 3;
const COMMON_COLORS: usize = 5;

/// A title changes fewer pixels than this in a frame.
const TITLE_CHANGES: usize = 700;

/// Of so many changes, at least one goes between a board's two colours.
const RAREST_FLIPS: usize = 40;
/// So many pixels are soon searched in every pair of colours.
const QUICK_PIXELS: usize = 1 << 20;

/// The most changes that are looked at.
const MAX_CHANGES: usize = 1 << 15;

pub type Channels = [f32; 4];

/// Two colours. A colour's *level* is 0 at the first and 1 at the second.
#[derive(Clone, Copy)]
pub struct TwoColors {
    zero: Channels,
    /// From the first colour to the second.
    step: Channels,
    inverse_square: f32,
    /// Whether every colour that is as far from the first counts as the second.
    is_one_against_all: bool,
}

impl TwoColors {
    fn new(zero: Channels, one: Channels) -> Self {
        let step = subtract(one, zero);
        Self {
            zero,
            step,
            inverse_square: 1.0 / dot(step, step).max(1.0),
            is_one_against_all: false,
        }
    }

    /// A background, and all colours that are at least `distance` from it.
    fn one_against_all(background: Channels, distance: f32) -> Self {
        let other = subtract(background, [distance, 0.0, 0.0, 0.0]);
        Self {
            is_one_against_all: true,
            ..Self::new(background, other)
        }
    }

    pub fn is_one_against_all(&self) -> bool {
        self.is_one_against_all
    }

    pub fn swapped(self) -> Self {
        Self::new(self.one(), self.zero)
    }

    pub fn level(&self, color: Channels) -> f32 {
        let offset = subtract(color, self.zero);
        if self.is_one_against_all {
            return (dot(offset, offset) * self.inverse_square).sqrt().min(1.0);
        }
        dot(offset, self.step) * self.inverse_square
    }

    /// Whether a colour is further than `tolerance`, in levels, from every blend of the two.
    pub fn is_foreign(&self, color: Channels, tolerance: f32) -> bool {
        if self.is_one_against_all {
            return false;
        }

        let offset = subtract(color, self.zero);
        let level = self.level(color);
        let blend = level.clamp(0.0, 1.0);
        let square = dot(offset, offset) * self.inverse_square - level * level;
        square + (level - blend) * (level - blend) > tolerance * tolerance
    }

    fn one(&self) -> Channels {
        std::array::from_fn(|channel| self.zero[channel] + self.step[channel])
    }

    /// Whether a pixel goes from about one of the colours to about the other.
    fn is_flip(&self, from: Rgba, to: Rgba) -> bool {
        let ends = [from, to].map(channels);
        let is_own = ends.iter().all(|&color| !self.is_foreign(color, 0.3));
        is_own && (self.level(ends[0]) - self.level(ends[1])).abs() > 0.5
    }

    /// How far a colour is from the nearer of the two, in levels.
    pub fn distance(&self, color: Channels) -> f32 {
        let nearer = if self.level(color) > 0.5 {
            self.one()
        } else {
            self.zero
        };
        let offset = subtract(color, nearer);
        (dot(offset, offset) * self.inverse_square).sqrt()
    }

    fn resembles(&self, other: &Self) -> bool {
        const TOLERANCE: f32 = 0.2;
        let is_an_end = |color: Channels| {
            let is_between = (self.level(color) - 0.5).abs() < 0.5 - TOLERANCE;
            !is_between && !self.is_foreign(color, TOLERANCE)
        };
        is_an_end(other.zero) && is_an_end(other.one())
    }
}

pub fn channels(color: Rgba) -> Channels {
    color.map(f32::from)
}

/// The pairs between which most pixels change. A title changes too, so there may be several.
pub fn changing_pairs(pictures: &[Pixmap]) -> Vec<TwoColors> {
    let mut changes = changes(pictures);
    let mut pairs: Vec<TwoColors> = Vec::new();

    while pairs.len() < CHANGING_PAIRS {
        let keys = changes.iter().map(|&(from, to)| {
            let from = coarse(from);
            let to = coarse(to);
            (from.min(to), from.max(to))
        });
        let Some(&(from, to)) = by_frequency(keys).first() else {
            break;
        };
        let rough = TwoColors::new(channels(from), channels(to));

        let is_on_line = |color: Rgba| {
            let color = channels(color);
            let level = rough.level(color);
            let on_line = std::array::from_fn(|at| rough.zero[at] + level * rough.step[at]);
            let offset = subtract(color, on_line);
            dot(offset, offset) < (0.05 / rough.inverse_square).max(32.0 * 32.0)
        };
        let (explained, rest): (Vec<_>, Vec<_>) = changes
            .iter()
            .partition(|&&(from, to)| is_on_line(from) && is_on_line(to));
        changes = rest;

        let colors = explained.iter().flat_map(|&(from, to)| [from, to]);
        pairs.push(extremes(colors.map(channels).collect(), rough));
    }
    pairs
}

/// The background against all other colours, for a board whose live cells have several.
pub fn against_background(pictures: &[Pixmap]) -> Vec<TwoColors> {
    /// The shares of the live pixels that may be paler than a live cell. Blur makes many such
    /// pixels, and in a sharp picture even a rare colour is a cell's.
    const PALER_SHARES: [f32; 3] = [0.3, 0.02, 0.0];

    let Some(background) = background(pictures) else {
        return Vec::new();
    };

    let mut distances = Vec::new();
    for color in changes(pictures).into_iter().flat_map(<[Rgba; 2]>::from) {
        if difference(color, background) >= MIN_CONTRAST {
            let offset = subtract(channels(color), channels(background));
            distances.push(dot(offset, offset).sqrt());
        }
    }
    distances.sort_by(f32::total_cmp);

    let at_share = |share: &f32| distances.get((share * distances.len() as f32) as usize);
    let mut least: Vec<f32> = PALER_SHARES.iter().filter_map(at_share).copied().collect();
    least.dedup_by(|paler, stronger| *paler > 0.9 * *stronger);

    let pair = |distance| TwoColors::one_against_all(channels(background), distance);
    least.into_iter().map(pair).collect()
}

/// The colour that the pixels which change have most of the time. Those of the page never change.
fn background(pictures: &[Pixmap]) -> Option<Rgba> {
    const MAX_PIXELS: usize = 1 << 18;
    const CANDIDATES: usize = 8;

    let first = &pictures[0].pixels;
    let stride = (first.len() / MAX_PIXELS) | 1;
    let mut colors = Vec::new();
    for index in (0..first.len()).step_by(stride) {
        let over_time = pictures.iter().map(|picture| picture.pixels[index]);
        if over_time
            .clone()
            .any(|color| difference(color, first[index]) >= MIN_CONTRAST)
        {
            colors.extend(over_time);
        }
    }

    // A codec spreads one colour over many values.
    let count_alike = |candidate: &Rgba| {
        let is_alike = |color: &&Rgba| difference(**color, *candidate) < MIN_CONTRAST;
        colors.iter().filter(is_alike).count()
    };
    let candidates = by_frequency(colors.iter().copied());
    let commonest = candidates
        .into_iter()
        .take(CANDIDATES)
        .min_by_key(|color| Reverse(count_alike(color)))?;

    // A photograph has no background.
    (4 * count_alike(&commonest) >= colors.len()).then_some(commonest)
}

/// Pairs of the commonest colours, for a board on which nothing changes. `tried` are left out.
pub fn common_pairs(pictures: &[Pixmap], tried: &[TwoColors]) -> Vec<TwoColors> {
    let picture = &pictures[0];
    let mut common: Vec<Rgba> = Vec::new();
    for color in by_frequency(picture.pixels.iter().copied()) {
        let is_new = |known: &Rgba| difference(*known, color) >= MIN_CONTRAST;
        if common.iter().all(is_new) {
            common.push(color);
        }
        if common.len() == COMMON_COLORS {
            break;
        }
    }

    let mut pairs = Vec::new();
    for (index, &rarer) in common.iter().enumerate() {
        for &commoner in &common[..index] {
            let pair = TwoColors::new(channels(commoner), channels(rarer));
            if !tried.iter().any(|known| known.resembles(&pair)) {
                pairs.push(pair);
            }
        }
    }

    // Each pair costs a search. Where more changes than a title, some changes are the board's,
    // though most may be those of dithering.
    let changes = changes(pictures);
    let is_large = picture.pixels.len() * pictures.len() > QUICK_PIXELS;
    if is_large && changes.len() > TITLE_CHANGES * pictures.len() {
        pairs.retain(|pair| {
            let flips = changes.iter().filter(|(from, to)| pair.is_flip(*from, *to));
            flips.count() * RAREST_FLIPS >= changes.len()
        });
    }
    pairs
}

/// An even selection of the pixels that change from one picture to the next, before and after.
fn changes(pictures: &[Pixmap]) -> Vec<(Rgba, Rgba)> {
    let mut changes = Vec::new();
    let mut stride = 1;
    let mut seen: usize = 0;

    for pair in pictures.windows(2) {
        for (&from, &to) in pair[0].pixels.iter().zip(&pair[1].pixels) {
            if from == to || difference(from, to) < MIN_CONTRAST {
                continue;
            }
            seen += 1;
            if seen.is_multiple_of(stride) {
                changes.push((from, to));
            }
            if changes.len() == MAX_CHANGES {
                // An odd stride does not keep step with cells of an even size.
                changes = changes.into_iter().step_by(3).collect();
                stride *= 3;
            }
        }
    }
    changes
}

/// The colours at both ends of a spread, which blur fills with blends.
fn extremes(mut colors: Vec<Channels>, rough: TwoColors) -> TwoColors {
    /// This share at each end may be ringing or noise.
    const OUTLIERS: usize = 16;
    const END_WIDTH: f32 = 0.08;

    if colors.is_empty() {
        return rough;
    }
    colors.sort_by(|a, b| rough.level(*a).total_cmp(&rough.level(*b)));
    let skipped = colors.len() / OUTLIERS;
    let low = rough.level(colors[skipped]);
    let high = rough.level(colors[colors.len() - 1 - skipped]);

    let mean_near = |level: f32| {
        let mut sum = [0.0; 4];
        let mut count = 0.0;
        for color in &colors {
            if (rough.level(*color) - level).abs() <= END_WIDTH * (high - low) {
                sum = std::array::from_fn(|channel| sum[channel] + color[channel]);
                count += 1.0;
            }
        }
        sum.map(|total| total / count)
    };
    TwoColors::new(mean_near(low), mean_near(high))
}

/// The middle of the small cube of colours that this one is in.
fn coarse(color: Rgba) -> Rgba {
    color.map(|channel| channel & 0xf0 | 0x08)
}

/// Each value once, the commonest first.
fn by_frequency<T: Copy + Ord + std::hash::Hash>(values: impl Iterator<Item = T>) -> Vec<T> {
    let mut counts: FxHashMap<T, usize> = FxHashMap::default();
    for value in values {
        *counts.entry(value).or_default() += 1;
    }
    let mut counted: Vec<(T, usize)> = counts.into_iter().collect();
    counted.sort_by_key(|&(value, count)| (Reverse(count), value));
    counted.into_iter().map(|(value, _)| value).collect()
}

fn subtract(a: Channels, b: Channels) -> Channels {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]]
}

fn dot(a: Channels, b: Channels) -> f32 {
    (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3])
}
