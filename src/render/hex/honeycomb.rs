//! Where the hexagons of a scene lie in its window.

use crate::frame::{Region, Tiling};
use crate::life::Rect;
use crate::render::Scale;
use crate::vector::{PIXEL, Point, divide_rounded};

/// From this scale up, rows are a whole number of pixels apart, which makes all cells look the same.
/// Below it, that would stretch or squash the picture by up to 15%.
const LEAST_WHOLE_PITCH_SCALE: i64 = 6;

/// √3/2, in millionths.
const HALF_ROOT_THREE: i64 = 866_025;

/// From the middle of one row to the middle of the next, for cells that are `scale` pixels wide.
pub fn row_pitch(scale: u64) -> i64 {
    let scale = scale as i64;
    if scale < LEAST_WHOLE_PITCH_SCALE {
        return scale * PIXEL * 7 / 8;
    }
    divide_rounded(scale * HALF_ROOT_THREE, 1_000_000) * PIXEL
}

/// How far a hexagon's top corner rises above the corners beside it.
pub fn tip_height(scale: u64) -> i64 {
    // One pixel has no room for corners, so its cell is a brick.
    if scale == 1 {
        return 0;
    }

    // This puts each corner equally far from the centres of its three cells. It is kept even, so
    // that it can be halved.
    let half_width = scale as i64 * PIXEL / 2;
    2 * divide_rounded(half_width * half_width, 2 * row_pitch(scale))
}

/// The hexagons of one scene. Zoomed out, each stands for a square of the universe's cells.
///
/// Columns and rows count from the scene's first hexagon, and lengths from the window's corner.
#[derive(Clone, Copy)]
pub struct Honeycomb {
    /// The cells of the universe that it shows.
    pub cells: Rect,
    pub scale: Scale,
    /// Of the first hexagon. It is a whole number of half pixels.
    pub left: i64,
    /// Of the first row.
    pub middle: i64,
}

impl Honeycomb {
    pub fn columns(&self) -> i64 {
        self.cells.width().div_ceil(self.scale.cells) as i64
    }

    pub fn rows(&self) -> i64 {
        self.cells.height().div_ceil(self.scale.cells) as i64
    }

    /// Of one hexagon.
    pub fn width(&self) -> i64 {
        self.scale.pixels as i64 * PIXEL
    }

    pub fn pitch(&self) -> i64 {
        row_pitch(self.scale.pixels)
    }

    /// Rectangles from the middle of one row to the middle of the next, in a frame with this `window`.
    /// Half a hexagon wide, each shows just two cells.
    pub fn tiling(&self, window: &Region) -> Option<Tiling> {
        let scale = self.scale.pixels as usize;
        let width = if scale.is_multiple_of(2) {
            scale / 2
        } else {
            scale
        };

        // Rows that are no whole number of pixels apart do not look alike.
        if self.pitch() % PIXEL != 0 {
            return None;
        }
        let left = window.columns.start as i64 + self.left_pixel(0, 0);
        let top = window.rows.start as i64 + self.middle.div_euclid(PIXEL);
        Tiling::new(width, (self.pitch() / PIXEL) as usize, left, top)
    }

    /// Where a hexagon comes among the scene's shades, if the scene has it.
    pub fn index_of(&self, column: i64, row: i64) -> Option<usize> {
        let columns = self.columns();
        if !(0..columns).contains(&column) || !(0..self.rows()).contains(&row) {
            return None;
        }
        Some((row * columns + column) as usize)
    }

    /// A hexagon's left side. At an odd scale, every other row has it in the middle of a pixel.
    pub fn exact_left(&self, column: i64, row: i64) -> i64 {
        self.left + (2 * column - row) * (self.width() / 2)
    }

    /// The first column of pixels that a frame gives to a hexagon.
    pub fn left_pixel(&self, column: i64, row: i64) -> i64 {
        self.exact_left(column, row).div_euclid(PIXEL)
    }

    pub fn middle_of(&self, row: i64) -> i64 {
        self.middle + row * self.pitch()
    }

    /// The column of the hexagon that has this column of pixels, in the middle of a row.
    pub fn column_at(&self, x: i64, row: i64) -> i64 {
        (x - self.left_pixel(0, row)).div_euclid(self.scale.pixels as i64)
    }

    /// The columns and rows that show these cells of the universe, as far as they are anywhere near.
    pub fn places_of(&self, cells: Rect) -> Rect {
        const FAR_AWAY: i128 = 1 << 32;
        let place = |cell: i64, first: i64| {
            let distance = i128::from(cell) - i128::from(first);
            let places = distance.div_euclid(self.scale.cells.into());
            places.clamp(-FAR_AWAY, FAR_AWAY) as i64
        };

        Rect {
            left: place(cells.left, self.cells.left),
            top: place(cells.top, self.cells.top),
            right: place(cells.right - 1, self.cells.left) + 1,
            bottom: place(cells.bottom - 1, self.cells.top) + 1,
        }
    }

    /// The column and the row of the hexagon whose centre is nearest to that of a pixel.
    pub fn nearest(&self, x: i64, y: i64) -> (i64, i64) {
        let above = (y * PIXEL + PIXEL / 2 - self.middle).div_euclid(self.pitch());
        let upper = (self.column_at(x, above), above);
        let lower = (self.column_at(x, above + 1), above + 1);

        if self.squared_distance(x, y, upper) <= self.squared_distance(x, y, lower) {
            upper
        } else {
            lower
        }
    }

    /// The cell of the universe that a pixel lies deep inside, where no neighbour tints it.
    pub fn cell_around(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        let (column, row) = self.nearest(x, y);
        self.index_of(column, row)?;

        // Below this scale, some cells would have no such pixel.
        const LEAST_SCALE: u64 = 4;
        let radius = self.width() * 7 / 16 - PIXEL;
        let is_inside = self.squared_distance(x, y, (column, row)) < radius * radius;
        if self.scale.pixels < LEAST_SCALE || !is_inside {
            return None;
        }
        Some((self.cells.left + column, self.cells.top + row))
    }

    /// From the centre of a pixel to that of a hexagon.
    fn squared_distance(&self, x: i64, y: i64, (column, row): (i64, i64)) -> i64 {
        let centre = Point::new(
            self.left_pixel(column, row) * PIXEL + self.width() / 2,
            self.middle_of(row),
        );
        let across = x * PIXEL + PIXEL / 2 - centre.x;
        let down = y * PIXEL + PIXEL / 2 - centre.y;
        across * across + down * down
    }
}
