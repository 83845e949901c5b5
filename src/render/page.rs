//! Where the parts of a picture lie, in pixels.
//!
//! A *panel* is one view of the cells. A sheet has many, and any other picture one. Its *window*
//! is the pixels that show cells, and its *edge* any lines around those.

use crate::frame::{PixelOffset, Region};

/// The lines around a window, each one pixel wide.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    None,
    /// Grid lines along the top and left. Cells bring their own on the right and below.
    ClosedGrid,
    /// A faint line on all four sides, which shows the extent of a panel that has no grid.
    Outline,
}

impl Edge {
    /// The pixels that it takes above the window, and to the left.
    pub fn before(self) -> usize {
        usize::from(self != Self::None)
    }

    /// The pixels that it takes below the window, and to the right.
    pub fn after(self) -> usize {
        usize::from(self == Self::Outline)
    }
}

/// The size of a picture, and the places of its panels.
pub struct Page {
    pub width: usize,
    pub height: usize,
    pub first_window: Region,
    pub edge: Edge,
    pub panels: usize,
    pub panels_per_row: usize,
    /// From one panel to the next, across and down.
    pub pitch: PixelOffset,
}

impl Page {
    /// The pixels that show a panel's cells.
    pub fn window(&self, panel: usize) -> Region {
        let x = panel % self.panels_per_row * self.pitch.x;
        let y = panel / self.panels_per_row * self.pitch.y;

        let Region { columns, rows } = &self.first_window;
        Region {
            columns: columns.start + x..columns.end + x,
            rows: rows.start + y..rows.end + y,
        }
    }

    /// A panel's window together with its edge.
    pub fn with_edge(&self, panel: usize) -> Region {
        let Region { columns, rows } = self.window(panel);
        let before = self.edge.before();
        let after = self.edge.after();
        Region {
            columns: columns.start - before..columns.end + after,
            rows: rows.start - before..rows.end + after,
        }
    }

    /// The panel whose window holds a pixel.
    pub fn panel_at(&self, x: usize, y: usize) -> Option<usize> {
        let column = x.checked_sub(self.first_window.columns.start)? / self.pitch.x;
        let row = y.checked_sub(self.first_window.rows.start)? / self.pitch.y;
        let panel = row * self.panels_per_row + column;

        let window = self.window(panel);
        if panel < self.panels && window.columns.contains(&x) && window.rows.contains(&y) {
            Some(panel)
        } else {
            None
        }
    }
}

/// A rectangle of pixels that may lie partly or wholly outside the picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PixelBox {
    pub left: i64,
    pub top: i64,
    /// One past the last column.
    pub right: i64,
    /// One past the last row.
    pub bottom: i64,
}

impl PixelBox {
    pub fn new(left: i64, top: i64, width: usize, height: usize) -> Self {
        Self {
            left,
            top,
            right: left + width as i64,
            bottom: top + height as i64,
        }
    }

    pub fn of(region: &Region) -> Self {
        Self {
            left: region.columns.start as i64,
            top: region.rows.start as i64,
            right: region.columns.end as i64,
            bottom: region.rows.end as i64,
        }
    }

    /// With each side moved outwards by so many pixels.
    pub fn grown(self, pixels: i64) -> Self {
        Self {
            left: self.left - pixels,
            top: self.top - pixels,
            right: self.right + pixels,
            bottom: self.bottom + pixels,
        }
    }

    /// These cells' pixels, and the grid lines that their neighbours draw along their top and left.
    pub fn with_lines_before(self) -> Self {
        Self {
            left: self.left - 1,
            top: self.top - 1,
            ..self
        }
    }

    /// Strips of this thickness along the inside of its sides: top, left, bottom and right.
    pub fn sides(self, thickness: i64) -> [Self; 4] {
        [
            Self {
                bottom: self.top + thickness,
                ..self
            },
            Self {
                right: self.left + thickness,
                ..self
            },
            Self {
                top: self.bottom - thickness,
                ..self
            },
            Self {
                left: self.right - thickness,
                ..self
            },
        ]
    }

    /// The part that lies inside `clip`, if any.
    pub fn within(self, clip: &Region) -> Option<Region> {
        let clip = Self::of(clip);
        let left = self.left.max(clip.left);
        let top = self.top.max(clip.top);
        let right = self.right.min(clip.right);
        let bottom = self.bottom.min(clip.bottom);

        if left >= right || top >= bottom {
            return None;
        }
        Some(Region {
            columns: left as usize..right as usize,
            rows: top as usize..bottom as usize,
        })
    }
}
