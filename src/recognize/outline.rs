//! Rectangles that stay put in every frame: axes, a grid's border, or a board on a page.

use std::cmp::Reverse;
use std::ops::Range;

use super::picture::{Axis, Pixmap, difference};
use crate::frame::Region;

/// The contrast of a plain outline, and of one as faint as a pale colour map on white.
pub const PLAIN: u8 = 24;
pub const FAINT: u8 = 5;

const MIN_SIDE: usize = 8;
/// A rectangle this many times smaller than the picture, both ways, is a letter or a few cells.
const MAX_SHRINK: usize = 4;
/// A tick may interrupt a side for this many pixels, and a corner may be off by as many.
const MAX_GAP: usize = 4;
/// How many of the longest upright sides are followed round, and how many rectangles are kept.
const MAX_SIDES: usize = 400;
const MAX_RECTANGLES: usize = 4;

/// A straight border between pixels, just before column or row `at`.
struct OutlineSide {
    at: usize,
    extent: Range<usize>,
}

impl OutlineSide {
    fn reaches(&self, position: usize) -> bool {
        self.extent.start <= position + MAX_GAP && position <= self.extent.end + MAX_GAP
    }
}

/// The closed rectangles of at least this contrast, the largest first.
pub fn rectangles(pictures: &[Pixmap], contrast: u8) -> Vec<Region> {
    let uprights = sides(pictures, Axis::X, contrast);
    let levels = sides(pictures, Axis::Y, contrast);

    let whole = pictures[0].area();
    let is_large = |area: &Region| {
        let is_long = |axis| area.on(axis).len() * MAX_SHRINK >= whole.on(axis).len();
        Axis::BOTH.into_iter().any(is_long)
    };

    let mut found: Vec<Region> = Vec::new();
    for upright in &uprights {
        if let Some(area) = rectangle_from(upright, &uprights, &levels)
            && is_large(&area)
            && !found.iter().any(|known| holds(known, &area))
        {
            found.push(area);
        }
    }
    found.sort_by_key(|area| Reverse(area.width() * area.height()));
    found.truncate(MAX_RECTANGLES);
    found
}

/// The middle of each tick that sticks out of a rectangle, along one axis.
pub fn ticks(picture: &Pixmap, outline: &Region, axis: Axis) -> Vec<f64> {
    const DISTANCE: usize = 2;
    const TICK_CONTRAST: u8 = 100;

    let along = outline.on(axis);
    let across = outline.on(axis.other());
    let after = across.end + DISTANCE - 1;
    let before = across.start.wrapping_sub(DISTANCE);

    for line in [after, before] {
        if !picture.area().on(axis.other()).contains(&line) {
            continue;
        }
        let page = picture.at(axis, 0, line);
        let is_tick = |at: &usize| difference(picture.at(axis, *at, line), page) >= TICK_CONTRAST;
        let inked: Vec<usize> = along.clone().filter(is_tick).collect();

        let runs = inked.chunk_by(|a, b| a + 1 == *b);
        let ticks: Vec<f64> = runs
            .map(|run| run[0] as f64 + run.len() as f64 / 2.0)
            .collect();
        if ticks.len() >= 2 {
            return ticks;
        }
    }
    Vec::new()
}

/// The largest rectangle that has this side on or within it.
fn rectangle_from(
    upright: &OutlineSide,
    uprights: &[OutlineSide],
    levels: &[OutlineSide],
) -> Option<Region> {
    let crosses = |level: &&OutlineSide| level.reaches(upright.at) && upright.reaches(level.at);
    let top = levels.iter().filter(crosses).min_by_key(|side| side.at)?;
    let bottom = levels.iter().filter(crosses).max_by_key(|side| side.at)?;

    let joins = |side: &&OutlineSide| {
        let meets = |level: &OutlineSide| side.reaches(level.at) && level.reaches(side.at);
        meets(top) && meets(bottom)
    };
    let left = uprights.iter().filter(joins).map(|side| side.at).min()?;
    let right = uprights.iter().filter(joins).map(|side| side.at).max()?;

    let area = Region {
        columns: left..right,
        rows: top.at..bottom.at,
    };
    if area.width() < MIN_SIDE || area.height() < MIN_SIDE {
        return None;
    }
    Some(area)
}

/// The longest borders at which the colour changes along `axis` in every picture.
fn sides(pictures: &[Pixmap], axis: Axis, contrast: u8) -> Vec<OutlineSide> {
    let whole = pictures[0].area();
    let mut sides = Vec::new();

    for at in 1..whole.on(axis).end {
        let mut extent = 0..0;
        let mut pixels = 0;
        let mut finish = |extent: Range<usize>, pixels: usize| {
            if pixels >= MIN_SIDE && pixels * 2 > extent.len() {
                sides.push(OutlineSide { at, extent });
            }
        };

        for across in whole.on(axis.other()).clone() {
            let has_border = |picture: &Pixmap| {
                let before = picture.at(axis, at - 1, across);
                let after = picture.at(axis, at, across);
                before != after && difference(before, after) >= contrast
            };
            if !pictures.iter().all(has_border) {
                continue;
            }
            if pixels == 0 || across > extent.end + MAX_GAP {
                finish(extent.clone(), pixels);
                extent.start = across;
                pixels = 0;
            }
            extent.end = across + 1;
            pixels += 1;
        }
        finish(extent, pixels);
    }

    sides.sort_by_key(|side| Reverse(side.extent.len()));
    sides.truncate(MAX_SIDES);
    sides
}

fn holds(outer: &Region, inner: &Region) -> bool {
    Axis::BOTH.into_iter().all(|axis| {
        outer.on(axis).start <= inner.on(axis).start && inner.on(axis).end <= outer.on(axis).end
    })
}
