//! The view of `--lattice hex`: the size of its window, and which hexagons each frame has where.
//!
//! The cameras choose a rectangle of cells, as they do for squares. Hexagons make that a
//! parallelogram, so the picture is laid out for an [extent](crate::render::Lattice::extent) instead.

use super::camera_path::{CameraPath, Offset};
use super::layout::{check_frame_size, has_grid};
use crate::error::{Error, Result};
use crate::life::Rect;
use crate::limits::MAX_PIXELS;
use crate::options::{Opt, Scale, Settings, Size};
use crate::render::{Honeycomb, mark_thickness, row_pitch, tip_height};
use crate::vector::PIXEL;

/// A camera's offset is worked out in this fraction of a cell, and only then rounded to pixels.
pub const FINE: u64 = 1 << 16;

/// Zoomed out, a cell is drawn where its square is, which may be this far beyond its own place.
const ZOOMED_OUT_SPARE: Size = Size {
    width: 4,
    height: 2,
};

/// Rows lie at multiples of this, unless they are whole pixels apart.
const LEAST_MOVE: i64 = PIXEL / 16;

/// What a window needs beside its hexagons.
#[derive(Clone, Copy)]
pub struct Trim {
    /// Pixels on the left, for the line or gap that each cell has on its right.
    lead: u64,
    /// Pixels on every side, for the outer half of a mark.
    rim: u64,
    has_grid: bool,
    /// Whether a line runs along the top and left, just outside the window.
    is_closed: bool,
}

impl Trim {
    pub fn new(settings: &Settings, scale: Scale) -> Self {
        let has_grid = has_grid(settings, scale);
        let is_closed = has_grid && (settings.border || settings.sheet.is_some());
        let has_odd_line = has_grid || settings.gap % 2 == 1;

        let mut rim = 0;
        if settings.mark.is_some() {
            rim = mark_thickness(scale.pixels) as u64 * 2 / 3 + 1;
        }
        Self {
            lead: u64::from(has_odd_line && !is_closed),
            rim,
            has_grid,
            is_closed,
        }
    }

    /// The pixels that show an extent of this size.
    pub fn window(self, extent: Size, scale: Scale) -> Size {
        let mut half_cells = extent.width.div_ceil(scale.cells);
        let mut rows = extent.height.div_ceil(scale.cells);
        if scale.is_zoomed_out() {
            half_cells += ZOOMED_OUT_SPARE.width;
            rows += ZOOMED_OUT_SPARE.height;
        }

        let width = half_cells.saturating_mul(scale.pixels).div_ceil(2);
        let tips = tip_height(scale.pixels) + i64::from(self.has_grid) * PIXEL;
        let height = rows.saturating_mul(row_pitch(scale.pixels) as u64);
        let height = height.saturating_add(tips as u64).div_ceil(PIXEL as u64);
        Size {
            width: width + self.lead + 2 * self.rim,
            height: height + 2 * self.rim,
        }
    }
}

/// An extent in the middle of a window.
#[derive(Clone, Copy)]
pub struct HexView {
    pub extent: Rect,
    pub scale: Scale,
    /// In pixels.
    pub window: Size,
    pub trim: Trim,
    /// The only cells that are drawn. Without these, hexagons fill the window.
    pub only: Option<Rect>,
}

impl HexView {
    /// Fails if a frame would need too many pixels or cells.
    pub fn check_size(&self) -> Result<()> {
        check_frame_size(self.window)?;

        // Scenes are rectangles of cells, and the one around a tall window is mostly unseen.
        let honeycomb = self.honeycomb(Offset::default());
        if honeycomb.columns().saturating_mul(honeycomb.rows()) > 2 * MAX_PIXELS as i64 {
            return Err(Error::limit(format!(
                "{} is limited to 2^29 cells around a view, and this one is too tall; \
                 zoom out with {}, or give a smaller {}",
                Opt::Lattice.with("hex"),
                Opt::Scale.with("1/N"),
                Opt::View
            )));
        }
        Ok(())
    }

    /// All that the window has room for, which with a zoom is more than it was fitted to.
    pub fn extent_in_window(&self) -> Rect {
        let half_cells = 2 * self.window.width / self.scale.pixels;
        let rows = self.window.height * PIXEL as u64 / row_pitch(self.scale.pixels) as u64;
        let length = |places: u64| places.saturating_mul(self.scale.cells).min(1 << 62);

        let room = self.extent.resized((length(half_cells), length(rows)));
        room.union(self.extent)
    }

    /// The hexagons of the frame at the time `fine_time / tween`.
    pub fn honeycomb_at(
        &self,
        camera: Option<&CameraPath>,
        fine_time: i128,
        tween: u64,
    ) -> Honeycomb {
        let Some(camera) = camera else {
            return self.honeycomb(Offset::default());
        };
        if !self.scale.is_zoomed_out() {
            return self.honeycomb(self.in_picture(camera.offset(fine_time, tween, FINE)));
        }

        // The squares of cells move with the camera, so a ship looks the same on each turn.
        let moved = camera.offset(fine_time, tween, 1);
        let mut honeycomb = self.honeycomb(Offset::default());
        honeycomb.cells = honeycomb.cells.shifted((moved.x as i64, moved.y as i64));
        honeycomb
    }

    /// A camera's offset as a distance in the picture. A move by whole cells is not rounded, so
    /// loops close exactly.
    fn in_picture(&self, moved: Offset) -> Offset {
        let nearest = |fine: i128| (fine + i128::from(FINE / 2)).div_euclid(FINE.into());
        let half_pixels = nearest((2 * moved.x - moved.y) * i128::from(self.scale.pixels));

        let pitch = row_pitch(self.scale.pixels);
        let step = if pitch % PIXEL == 0 {
            PIXEL
        } else {
            LEAST_MOVE
        };
        Offset {
            x: half_pixels * i128::from(PIXEL / 2),
            y: nearest(moved.y * i128::from(pitch / step)) * i128::from(step),
        }
    }

    fn honeycomb(&self, moved: Offset) -> Honeycomb {
        let half_width = i128::from(self.scale.pixels) * i128::from(PIXEL / 2);
        let pitch = i128::from(row_pitch(self.scale.pixels));
        let zoom_out = i128::from(self.scale.cells);

        let origin = self.origin();
        let left = origin.x - moved.x;
        let middle = origin.y - moved.y;

        // The first and the last row, and the same for columns, with a pixel to spare.
        let right_end = i128::from(self.window.width + 1) * i128::from(PIXEL);
        let bottom_end = i128::from(self.window.height) * i128::from(PIXEL);
        let mut top = (-middle).div_euclid(pitch);
        let mut bottom = (bottom_end - middle).div_euclid(pitch) + 1;
        let mut first = (top * half_width - left - i128::from(PIXEL)).div_euclid(2 * half_width);
        let mut last = (bottom * half_width - left + right_end).div_euclid(2 * half_width);

        if let Some(only) = self.only {
            top = i128::from(only.top).div_euclid(zoom_out);
            bottom = i128::from(only.bottom - 1).div_euclid(zoom_out);
            first = i128::from(only.left).div_euclid(zoom_out);
            last = i128::from(only.right - 1).div_euclid(zoom_out);
        }

        // Only a view that is zoomed out beyond the whole universe is cut short by these limits.
        let start = |place: i128| (place * zoom_out).clamp(-(1 << 61), 1 << 61) as i64;
        let length = |places: i128| (places * zoom_out).clamp(1, 1 << 62) as u64;
        Honeycomb {
            cells: Rect::new(
                start(first),
                start(top),
                length(last + 1 - first),
                length(bottom + 1 - top),
            ),
            scale: self.scale,
            left: (left + (2 * first - top) * half_width) as i64,
            middle: (middle + top * pitch) as i64,
        }
    }

    /// The middle of the left side of the hexagon that has the cell (0, 0), in the window.
    fn origin(&self) -> Offset {
        let half_pixel = i128::from(PIXEL / 2);
        let half_width = i128::from(self.scale.pixels) * half_pixel;
        let pitch = i128::from(row_pitch(self.scale.pixels));
        let zoom_out = i128::from(self.scale.cells);

        let extent = self.extent;
        let across = i128::from(extent.left) + i128::from(extent.right);
        let down = i128::from(extent.top) + i128::from(extent.bottom);
        // A square's cells lie, on average, this much to the left of its hexagon.
        let square_lean = zoom_out - 1;
        let centre_x = ((across + square_lean) * half_width).div_euclid(2 * zoom_out);
        let centre_y = (down * pitch).div_euclid(2 * zoom_out) - pitch / 2;

        let width = i128::from(self.window.width + self.trim.lead);
        let height = i128::from(self.window.height) - i128::from(self.trim.is_closed);
        let rounded = |length: i128, step: i128| length - length.rem_euclid(step);
        Offset {
            x: rounded(width * half_pixel - centre_x, half_pixel),
            y: rounded(height * half_pixel - centre_y, LEAST_MOVE.into()),
        }
    }
}
