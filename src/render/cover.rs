//! The canvas that finds which pixels of a panel's window have something drawn over the cells.

use super::canvas::{Canvas, Lettering};
use super::caption::CaptionPainter;
use super::counts::Digits;
use super::hex::HexPainter;
use super::page::PixelBox;
use super::panel::Panel;
use super::smooth::SmoothPainter;
use super::{Honeycomb, Scene, SmoothScene};
use crate::frame::{Paint, PixelOffset, Region};

/// The pixels of a window that marks and labels take.
pub struct Cover {
    window: Region,
    /// Row by row. It stays empty until something is covered.
    is_covered: Vec<bool>,
}

impl Cover {
    pub(super) fn new(window: Region) -> Self {
        Self {
            window,
            is_covered: Vec::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.is_covered.is_empty()
    }

    /// Whether the pixel this far from the window's top left corner is covered.
    pub fn has(&self, x: usize, y: usize) -> bool {
        !self.is_empty() && self.is_covered[y * self.window.columns.len() + x]
    }

    fn add(&mut self, place: PixelBox) {
        let Some(shown) = place.within(&self.window) else {
            return;
        };
        let Region { columns, rows } = &self.window;
        self.is_covered.resize(columns.len() * rows.len(), false);

        for y in shown.rows {
            let start = (y - rows.start) * columns.len() + shown.columns.start - columns.start;
            self.is_covered[start..][..shown.columns.len()].fill(true);
        }
    }
}

impl Canvas for Cover {
    fn cells(&mut self, _: &Panel<'_>) {}

    fn hexagons(&mut self, _: &Panel<'_>, _: &Honeycomb, _: &HexPainter) {}

    fn smooth_cells(&mut self, _: &Panel<'_>, _: &SmoothScene, _: &SmoothPainter) {}

    fn counts(&mut self, _: &Panel<'_>, _: &Digits) {}

    fn fill(&mut self, region: Region, _: Paint) {
        self.add(PixelBox::of(&region));
    }

    fn text(&mut self, _: &Lettering, place: PixelBox, _: &Region) {
        self.add(place);
    }

    fn caption(&mut self, _: &CaptionPainter, _: &Scene, _: PixelOffset) {}
}
