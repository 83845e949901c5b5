//! Which pixels belong to each cell, and reading a frame through them.

use std::fmt;
use std::ops::Range;

use super::clues::Clues;
use super::colors::{TwoColors, channels};
use super::lattice::CellSpacing;
use super::picture::Pixmap;
use super::stray;
use crate::frame::Region;

/// Stands for a cell that is neither colour, or not one colour throughout.
pub const UNCLEAR: u8 = 2;

/// The part of each cell that is read and must be of one colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Core {
    Whole,
    /// All but the outermost pixel, which lines and video codecs touch.
    Inner,
    /// The middle half, which a disc covers.
    Middle,
    /// The very centre, which is all that blur leaves.
    Center,
}

/// A column or a row of cells.
#[derive(Clone)]
pub struct Strip {
    pub pixels: Range<usize>,
    /// The pixels that are read. There is at least one.
    core: Vec<usize>,
}

pub struct PixelGrid {
    pub colors: TwoColors,
    pub core: Core,
    pub columns: Vec<Strip>,
    pub rows: Vec<Strip>,
    /// The pixels in which every change must be that of a cell.
    pub watched: Region,
    /// Where nothing like a cell may change outside the board.
    pub guarded: Vec<Region>,
    /// Whether the colours have been through a video codec.
    pub is_lossy: bool,
    /// Whether a line runs round the board, as in a plot.
    pub is_framed: bool,
    /// The side of the smallest square outside the board whose change counts as a cell's.
    pub stray_side: usize,
}

/// Why a frame cannot be read through a grid, and at which pixel.
pub enum Misfit {
    UnclearCell { x: usize, y: usize },
    ChangeOutside { x: usize, y: usize },
    UnexplainedChange { x: usize, y: usize },
}

impl fmt::Display for Misfit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnclearCell { x, y } => write!(
                formatter,
                "the cell at pixel ({x}, {y}) is not plainly alive or dead"
            ),
            Self::UnexplainedChange { x, y } => {
                write!(
                    formatter,
                    "pixel ({x}, {y}) changes, but no whole cell does"
                )
            }
            Self::ChangeOutside { x, y } => write!(
                formatter,
                "something like a cell changes outside the board, at pixel ({x}, {y})"
            ),
        }
    }
}

/// The strips of a lattice. None if lines hide one of them.
///
/// `is_hidden` tells which pixels belong to no cell, as do all past its end.
pub fn strips(
    lattice: &CellSpacing,
    clues: &Clues,
    core: Core,
    is_hidden: &[bool],
) -> Option<Vec<Strip>> {
    /// The doubt about a boundary that no frame has shown.
    const UNSEEN_MARGIN: f64 = 0.4;

    let margin = match core {
        Core::Whole => 0.0,
        Core::Inner => 1.1,
        Core::Middle => (0.27 * lattice.pitch).max(1.1),
        Core::Center => 0.42 * lattice.pitch,
    };
    let observed = lattice.observed_boundaries(clues);
    let boundary = |index: usize| observed[index].unwrap_or(lattice.boundary(index));
    let margin_at = |index: usize| match observed[index] {
        Some(_) => margin,
        None => margin.max(UNSEEN_MARGIN),
    };

    let mut strips = Vec::with_capacity(lattice.count);
    for index in 0..lattice.count {
        let start = boundary(index);
        let end = boundary(index + 1);
        let pixels = pixels_between(start, end, is_hidden.len());
        let visible = pixels.clone().filter(|&pixel| !is_hidden[pixel]);

        let inner = pixels_between(
            start + margin_at(index),
            end - margin_at(index + 1),
            is_hidden.len(),
        );
        let mut core: Vec<usize> = visible.clone().filter(|at| inner.contains(at)).collect();
        if core.is_empty() {
            let off_center = |pixel: &usize| (*pixel as f64 + 0.5 - start.midpoint(end)).abs();
            core.push(visible.min_by(|a, b| off_center(a).total_cmp(&off_center(b)))?);
        }
        strips.push(Strip { pixels, core });
    }
    Some(strips)
}

/// The pixels, of `count`, whose centres lie between two positions.
fn pixels_between(start: f64, end: f64, count: usize) -> Range<usize> {
    let first_after = |position: f64| ((position - 0.5).ceil() as usize).min(count);
    first_after(start)..first_after(end).max(first_after(start))
}

/// What the pixels of one cell's core add up to.
#[derive(Clone, Copy, Default)]
struct Sum {
    color: [f32; 4],
    pixels: usize,
    nearer_to_one: usize,
}

impl Sum {
    fn mean(&self) -> [f32; 4] {
        self.color.map(|total| total / self.pixels as f32)
    }
}

impl PixelGrid {
    /// The cells of a frame, checked against the frame before and its cells.
    pub fn read_after(
        &self,
        before: Option<(&Pixmap, &[u8])>,
        picture: &Pixmap,
    ) -> Result<Vec<u8>, Misfit> {
        let mut cells = Vec::with_capacity(self.columns.len() * self.rows.len());
        for y in 0..self.rows.len() {
            let row = self.read_row(picture, y);
            if let Some(x) = row.iter().position(|&cell| cell == UNCLEAR) {
                return Err(Misfit::UnclearCell {
                    x: self.columns[x].pixels.start,
                    y: self.rows[y].pixels.start,
                });
            }
            cells.extend(row);
        }

        if let Some((old_picture, old_cells)) = before {
            stray::check_outside(self, old_picture, picture)?;
            stray::check_inside(self, (old_picture, old_cells), (picture, &cells))?;
        }
        Ok(cells)
    }

    /// One row of cells, each 0, 1 or [`UNCLEAR`].
    pub fn read_row(&self, picture: &Pixmap, row: usize) -> Vec<u8> {
        let sums = self.sums_of_row(picture, row);
        sums.iter().map(|sum| self.classify(sum)).collect()
    }

    /// Whether the cells have more than two colours. A pale one passes for the nearer of the two.
    pub fn has_many_colors(&self, pictures: &[Pixmap]) -> bool {
        const RAREST: usize = 100;

        if self.colors.is_one_against_all() {
            return true;
        }
        // Strong blur gives cells all kinds of shades.
        if self.core == Core::Center {
            return false;
        }

        let tolerance = if self.is_lossy { 0.2 } else { 0.1 };
        let mut shaded = 0;
        for picture in pictures {
            for row in 0..self.rows.len() {
                let is_shaded = |sum: &&Sum| self.colors.distance(sum.mean()) > tolerance;
                shaded += self
                    .sums_of_row(picture, row)
                    .iter()
                    .filter(is_shaded)
                    .count();
            }
        }
        shaded * RAREST > pictures.len() * self.rows.len() * self.columns.len()
    }

    fn sums_of_row(&self, picture: &Pixmap, row: usize) -> Vec<Sum> {
        let lines = &self.rows[row].core;
        let mut sums = vec![Sum::default(); self.columns.len()];

        // The lines of a row of cells are mostly the same, and are then read once.
        let own_pixels = self.area().columns;
        let line_at = |y: usize| &picture.row(y)[own_pixels.clone()];
        for same in lines.chunk_by(|&a, &b| line_at(a).as_flattened() == line_at(b).as_flattened())
        {
            let line = picture.row(same[0]);
            for (sum, column) in sums.iter_mut().zip(&self.columns) {
                sum.pixels += same.len() * column.core.len();
                for &x in &column.core {
                    let color = channels(line[x]);
                    for (total, channel) in sum.color.iter_mut().zip(color) {
                        *total += channel * same.len() as f32;
                    }
                    sum.nearer_to_one += same.len() * usize::from(self.colors.level(color) > 0.5);
                }
            }
        }
        sums
    }

    fn classify(&self, sum: &Sum) -> u8 {
        let pixels = sum.pixels;
        let tolerance = if self.core == Core::Center || self.is_lossy {
            0.4
        } else {
            0.22
        };
        let mean = sum.mean();
        let level = self.colors.level(mean);
        let is_blend = level > tolerance && level < 1.0 - tolerance;
        if is_blend || self.colors.is_foreign(mean, tolerance) {
            return UNCLEAR;
        }

        let is_one = level > 0.5;
        let dissenting = if is_one {
            pixels - sum.nearer_to_one
        } else {
            sum.nearer_to_one
        };
        let allowed = if self.is_lossy { pixels / 16 } else { 0 };
        if dissenting > allowed {
            return UNCLEAR;
        }
        u8::from(is_one)
    }

    /// The pixels of all the cells.
    pub fn area(&self) -> Region {
        let extent = |strips: &[Strip]| strips[0].pixels.start..strips[strips.len() - 1].pixels.end;
        Region {
            columns: extent(&self.columns),
            rows: extent(&self.rows),
        }
    }

    /// The cells that are taken for the board where its edges cannot be seen.
    ///
    /// Life that fills much of the picture has probably reached the edges. A small pattern has
    /// not, and keeps the dead cells around it, so that a birth that is missing there is noticed.
    pub fn cells_in_use(&self, live: Option<Region>) -> Region {
        const SMALL_FRACTION: usize = 3;

        let columns = self.columns.len();
        let rows = self.rows.len();
        let Some(live) = live else {
            return Region::of_size(columns, rows);
        };
        if live.width() * SMALL_FRACTION > columns || live.height() * SMALL_FRACTION > rows {
            return live;
        }
        Region {
            columns: live.columns.start.saturating_sub(1)..columns.min(live.columns.end + 1),
            rows: live.rows.start.saturating_sub(1)..rows.min(live.rows.end + 1),
        }
    }
}
