//! A line of text that has been set, as pixels or as a vector path.

use std::sync::Arc;

use crate::frame::Region;
use crate::vector::{PIXEL, Path, Point, fill};

/// A line of text in a box that holds all of its ink. Every measure is in pixels.
///
/// The box is as tall as the font's lines, and taller only if a glyph sticks out of those.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextLine {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) baseline: usize,
    pub(super) cap_height: usize,
    /// From the box's top left corner.
    pub(super) path: Arc<Path>,
}

/// How much of each pixel the ink covers, from 0 to 255, row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coverage {
    pub width: usize,
    pub height: usize,
    pub values: Vec<u8>,
}

impl TextLine {
    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    /// How far below the top of the box the letters stand.
    pub fn baseline(&self) -> usize {
        self.baseline
    }

    /// How far capitals and digits reach above the baseline.
    pub fn cap_height(&self) -> usize {
        self.cap_height
    }

    /// The part of the box that the outlines reach into, if there are any.
    pub fn ink(&self) -> Option<Region> {
        let points = self.path.points();
        let span = |coordinate: fn(&Point) -> i64| {
            let least = points.iter().map(coordinate).min()? as u64;
            let most = points.iter().map(coordinate).max()? as u64;
            let first = least / PIXEL as u64;
            let end = most.div_ceil(PIXEL as u64);
            Some(first as usize..end as usize)
        };
        Some(Region {
            columns: span(|point| point.x)?,
            rows: span(|point| point.y)?,
        })
    }

    /// The outlines, from the box's top left corner.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The pixels of the box.
    pub fn coverage(&self) -> Coverage {
        Coverage {
            width: self.width,
            height: self.height,
            values: fill(&self.path, self.width, self.height),
        }
    }

    /// SVG path data from the box's top left corner, for the default fill rule.
    pub fn svg_path(&self) -> String {
        self.path.to_svg()
    }
}
