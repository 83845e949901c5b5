//! The sample's pixels as levels between two colours, and the lines that belong to no cell.

use std::ops::Range;

use super::colors::{TwoColors, channels};
use super::picture::{Axis, PerAxis, Pixmap};
use crate::frame::Region;

/// The level of the second colour. That of the first is 0.
pub const FULL: u8 = 200;
/// Stands for a colour that is no blend of the two.
pub const FOREIGN: u8 = 255;

const FOREIGN_TOLERANCE: f32 = 0.3;
/// A level within this of either end is that colour itself.
const PURE_WITHIN: u8 = FULL / 12;

/// The share of impure pixels that makes a line a grid line, or part of a margin.
const GRID_LINE_SHARE: f64 = 0.92;
const MARGIN_SHARE: f64 = 0.8;

pub struct Levels {
    pub colors: TwoColors,
    pub width: usize,
    /// For each picture, a level for each pixel.
    pub planes: Vec<Vec<u8>>,
    /// For each pixel, in how many pictures it is neither colour itself.
    impure: Vec<u8>,
}

impl Levels {
    pub fn new(pictures: &[Pixmap], colors: TwoColors) -> Self {
        let mut planes = Vec::new();
        let mut impure = vec![0; pictures[0].pixels.len()];

        for picture in pictures {
            let mut plane = Vec::with_capacity(picture.pixels.len());
            for run in picture.pixels.chunk_by(|a, b| a == b) {
                let color = channels(run[0]);
                let level = if colors.is_foreign(color, FOREIGN_TOLERANCE) {
                    FOREIGN
                } else {
                    (colors.level(color).clamp(0.0, 1.0) * f32::from(FULL) + 0.5) as u8
                };
                plane.resize(plane.len() + run.len(), level);
            }
            for (count, &level) in impure.iter_mut().zip(&plane) {
                *count += u8::from(!is_pure(level));
            }
            planes.push(plane);
        }
        Self {
            colors,
            width: pictures[0].width,
            planes,
            impure,
        }
    }

    /// The area without any margin, frame or status bar in a third colour.
    pub fn without_margins(&self, area: &Region) -> Region {
        let mut inner = area.clone();
        for axis in [Axis::Y, Axis::X] {
            let across = inner.on(axis.other()).clone();
            let is_margin = |line: usize| self.impure_share(axis, line, &across) >= MARGIN_SHARE;

            let along = inner.on_mut(axis);
            while along.start < along.end && is_margin(along.start) {
                along.start += 1;
            }
            while along.start < along.end && is_margin(along.end - 1) {
                along.end -= 1;
            }
        }
        inner
    }

    /// For each column and row of pixels up to the end of the area, whether a line is drawn on it.
    pub fn grid_lines(&self, area: &Region) -> PerAxis<Vec<bool>> {
        PerAxis::from_fn(|axis| {
            let across = area.on(axis.other());
            let mut is_line = vec![true; area.on(axis).end];
            for line in area.on(axis).clone() {
                is_line[line] = self.impure_share(axis, line, across) >= GRID_LINE_SHARE;
            }
            is_line
        })
    }

    /// Whether the second colour covers more of the area than the first.
    pub fn is_mostly_full(&self, area: &Region) -> bool {
        let mut balance: i64 = 0;
        for plane in &self.planes {
            for y in area.rows.clone() {
                for &level in &plane[y * self.width..][area.columns.clone()] {
                    balance += i64::from(level != FOREIGN && level > FULL / 2);
                    balance -= i64::from(level <= FULL / 2);
                }
            }
        }
        balance > 0
    }

    /// The stretches of rows, from the top down, that are ever more than a plain background.
    pub fn bands(&self, area: &Region) -> Vec<Range<usize>> {
        let background = if self.is_mostly_full(area) { FULL } else { 0 };
        let mut bands: Vec<Range<usize>> = Vec::new();

        for y in area.rows.clone() {
            let has_ink = |plane: &Vec<u8>| {
                let row = &plane[y * self.width..][area.columns.clone()];
                row.iter()
                    .any(|level| level.abs_diff(background) > FULL / 4)
            };
            if !self.planes.iter().any(has_ink) {
                continue;
            }
            match bands.last_mut() {
                Some(band) if band.end == y => band.end += 1,
                _ => bands.push(y..y + 1),
            }
        }
        bands
    }

    fn impure_share(&self, axis: Axis, line: usize, across: &Range<usize>) -> f64 {
        let mut count = 0;
        for position in across.clone() {
            count += usize::from(self.impure[axis.index(line, position, self.width)]);
        }
        count as f64 / (across.len() * self.planes.len()).max(1) as f64
    }
}

pub fn is_pure(level: u8) -> bool {
    level <= PURE_WITHIN || (FULL - PURE_WITHIN..=FULL).contains(&level)
}
