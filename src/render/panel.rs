//! A scene in its window: from cells of the universe to pixels of the picture, and back.

use std::borrow::Cow;

use super::page::PixelBox;
use super::shades::DEAD;
use super::{Look, Scale, Scene, Viewport};
use crate::frame::{PixelOffset, Region};
use crate::life::Rect;
use crate::vector::{PIXEL, divide_rounded};

/// Anything further than this from the window is drawn as if it were this far, which is out of
/// sight too, and keeps sums of pixels from overflowing.
const FAR_AWAY: i128 = 1 << 40;

/// One view of the cells, placed in the picture.
pub struct Panel<'a> {
    pub scene: &'a Scene,
    pub window: Region,
    /// The window together with any edge.
    pub with_edge: Region,
    /// The cells in a row of the scene. Zoomed out, each stands for a square of the universe's.
    pub columns: usize,
    /// The side of such a cell, in pixels and in cells of the universe.
    pub scale: usize,
    pub zoom_out: u64,
    pub has_grid: bool,
    pub look: &'a Look,
}

impl Panel<'_> {
    /// How much of the scene lies to the left of the window, and above it.
    pub fn offset(&self) -> PixelOffset {
        let (x, y) = self.scene.pan;
        PixelOffset { x, y }
    }

    /// The place in the scene of the cell that a pixel shows, if the pixel is in the window.
    pub fn cell_at(&self, x: usize, y: usize) -> Option<usize> {
        let Region { columns, rows } = &self.window;
        if !columns.contains(&x) || !rows.contains(&y) {
            return None;
        }

        if let Some(honeycomb) = &self.scene.honeycomb {
            let across = (x - columns.start) as i64;
            let down = (y - rows.start) as i64;
            let (column, row) = honeycomb.nearest(across, down);
            return honeycomb.index_of(column, row);
        }

        let offset = self.offset();
        let column = (x - columns.start + offset.x) / self.scale;
        let row = (y - rows.start + offset.y) / self.scale;
        Some(row * self.columns + column)
    }

    /// The square of the scene's cell in a column and a row. A hexagon's is as wide as the hexagon,
    /// and has its centre. Either way a grid line would take its last column and row.
    pub fn square_at(&self, column: i64, row: i64) -> PixelBox {
        let Some(honeycomb) = &self.scene.honeycomb else {
            let area = self.scene.area;
            return self.pixels_of(Rect::new(area.left + column, area.top + row, 1, 1));
        };

        let side = honeycomb.scale.pixels as usize;
        let inner_height = honeycomb.width() - i64::from(self.has_grid) * PIXEL;
        let top = divide_rounded(honeycomb.middle_of(row) - inner_height / 2, PIXEL);
        PixelBox::new(
            self.window.columns.start as i64 + honeycomb.left_pixel(column, row),
            self.window.rows.start as i64 + top,
            side,
            side,
        )
    }

    /// The pixels of these cells of the universe, wherever they are. The cells must be squares.
    pub fn pixels_of(&self, cells: Rect) -> PixelBox {
        if let Some(smooth) = &self.scene.smooth {
            return self.nearest_pixels(cells, smooth.viewport);
        }

        let area = self.scene.area;
        let offset = self.offset();
        let left = self.window.columns.start as i64 - offset.x as i64;
        let top = self.window.rows.start as i64 - offset.y as i64;

        let scale = self.cell_scale().pixels as i64;
        PixelBox {
            left: left + self.distance(area.left, cells.left),
            top: top + self.distance(area.top, cells.top),
            right: left + self.distance(area.left, cells.right - 1) + scale,
            bottom: top + self.distance(area.top, cells.bottom - 1) + scale,
        }
    }

    /// The same where cells need not end between pixels. There is always at least one.
    fn nearest_pixels(&self, cells: Rect, viewport: Viewport) -> PixelBox {
        let corner = |x: i64, y: i64| {
            let (across, down) = viewport.nearest_corner(x, y);
            (
                self.window.columns.start as i64 + across.clamp(-FAR_AWAY, FAR_AWAY) as i64,
                self.window.rows.start as i64 + down.clamp(-FAR_AWAY, FAR_AWAY) as i64,
            )
        };

        let (left, top) = corner(cells.left, cells.top);
        let (right, bottom) = corner(cells.right, cells.bottom);
        PixelBox {
            left,
            top,
            right: right.max(left + 1),
            bottom: bottom.max(top + 1),
        }
    }

    /// The scene's columns and rows that show any of these cells of the universe.
    pub fn places_of(&self, cells: Rect) -> Option<Region> {
        if let Some(honeycomb) = &self.scene.honeycomb {
            let places = honeycomb.places_of(cells);
            let places = PixelBox {
                left: places.left,
                top: places.top,
                right: places.right,
                bottom: places.bottom,
            };
            return places.within(&Region::of_size(self.columns, honeycomb.rows() as usize));
        }

        let Region { columns, rows } = self.pixels_of(cells).within(&self.window)?;
        let offset = self.offset();
        let left = columns.start - self.window.columns.start + offset.x;
        let top = rows.start - self.window.rows.start + offset.y;
        Some(Region {
            columns: left / self.scale..(left + columns.len()).div_ceil(self.scale),
            rows: top / self.scale..(top + rows.len()).div_ceil(self.scale),
        })
    }

    /// The [face](super::grounds) of each of the scene's cells, row by row.
    pub fn faces(&self) -> Cow<'_, [u8]> {
        let mut cells = self.scene.shaded.bytes();
        if !self.look.options.grounds.is_bare() {
            self.shades_to_faces(cells.to_mut());
        }
        cells
    }

    /// The face that each would have if it were dead.
    pub fn floors(&self) -> Vec<u8> {
        let mut cells = vec![DEAD; self.scene.shaded.bytes().len()];
        self.shades_to_faces(&mut cells);
        cells
    }

    pub fn shades_to_faces(&self, cells: &mut [u8]) {
        let grounds = &self.look.options.grounds;
        grounds.shades_to_faces(self, self.look.shades, cells);
    }

    /// The pixels of the cells that have a grid, if there is one. The cells must be squares.
    pub fn board_pixels(&self) -> PixelBox {
        match self.look.options.grounds.board {
            Some(board) => self.pixels_of(board),
            None => PixelBox::of(&self.window),
        }
    }

    /// How large the cells of the universe are in this panel.
    fn cell_scale(&self) -> Scale {
        self.scene.zoom.unwrap_or(Scale {
            pixels: self.scale as u64,
            cells: self.zoom_out,
        })
    }

    /// In pixels, from the start of the scene's first cell to the start of another, along one axis.
    fn distance(&self, first: i64, cell: i64) -> i64 {
        let cells = i128::from(cell) - i128::from(first);
        let scale = self.cell_scale();
        let pixels = cells.div_euclid(scale.cells.into()) * i128::from(scale.pixels);
        pixels.clamp(-FAR_AWAY, FAR_AWAY) as i64
    }
}
