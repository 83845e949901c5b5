//! Reading a frame band by band, beside the frame before it, in as few cells as possible.

use std::ops::Range;

use super::{BACKGROUND, LayeredFrame};

/// Part of a row of pixels, as cells of one colour each.
///
/// Where the frames show solid tiles, these are a layer's own cells. Anywhere else they are single
/// pixels.
pub struct Band<'a> {
    /// The palette index of each cell.
    pub cells: &'a [u8],
    /// The same cells in the previous frame. Empty if the reader has none.
    pub previous: &'a [u8],
    /// In pixels.
    pub cell_width: usize,
    /// How many pixels of the first cell lie outside the columns that were asked for.
    pub cut_left: usize,
    /// The same for the last cell.
    pub cut_right: usize,
}

/// Reads the bands of a frame, and of the previous one if it is given.
pub struct BandReader<'a> {
    frame: &'a LayeredFrame,
    previous: Option<&'a LayeredFrame>,
    /// Whether each layer is placed as in the previous frame, so that one search serves both.
    lined_up: bool,
    /// Room for the rows that have to be drawn.
    pixels: Vec<u8>,
    previous_pixels: Vec<u8>,
}

impl<'a> BandReader<'a> {
    /// The frames must be of one size.
    pub fn new(frame: &'a LayeredFrame, previous: Option<&'a LayeredFrame>) -> Self {
        Self {
            frame,
            previous,
            lined_up: previous.is_some_and(|previous| frame.lines_up_with(previous)),
            pixels: Vec::new(),
            previous_pixels: Vec::new(),
        }
    }

    /// The first row below `y` that may differ from it in either frame.
    #[inline]
    pub fn band_end(&self, y: usize) -> usize {
        let end = self.frame.band_end(y);
        match self.previous {
            Some(previous) if !self.lined_up => end.min(previous.band_end(y)),
            _ => end,
        }
    }

    /// These columns of row `y`. There must be at least one.
    #[inline(always)]
    pub fn read(&mut self, y: usize, columns: &Range<usize>) -> Band<'_> {
        match self.read_cells(y, columns) {
            Some(band) => band,
            None => self.read_pixels(y, columns),
        }
    }

    /// The row as cells, if both frames show solid tiles there, with their edges in line.
    #[inline(always)]
    fn read_cells(&self, y: usize, columns: &Range<usize>) -> Option<Band<'a>> {
        let row = SolidRow::find(self.frame, y, columns)?;

        let previous = match self.previous {
            None => &[],
            Some(previous) if self.lined_up => row.cells_in(previous),
            Some(previous) => {
                let before = SolidRow::find(previous, y, columns)?;
                if before.cell_width != row.cell_width || before.cut_left != row.cut_left {
                    return None;
                }
                before.cells_in(previous)
            }
        };

        Some(Band {
            cells: row.cells_in(self.frame),
            previous,
            cell_width: row.cell_width,
            cut_left: row.cut_left,
            cut_right: row.cut_right,
        })
    }

    /// The same, but always as single pixels.
    pub fn read_pixels(&mut self, y: usize, columns: &Range<usize>) -> Band<'_> {
        self.pixels.resize(columns.len(), BACKGROUND);
        self.frame.draw_row(y, columns.start, &mut self.pixels);

        if let Some(previous) = self.previous {
            self.previous_pixels.resize(columns.len(), BACKGROUND);
            previous.draw_row(y, columns.start, &mut self.previous_pixels);
        }

        Band {
            cells: &self.pixels,
            previous: &self.previous_pixels,
            cell_width: 1,
            cut_left: 0,
            cut_right: 0,
        }
    }
}

/// Where in a frame the cells of a [`Band`] are.
struct SolidRow {
    layer: usize,
    /// A range of that layer's cells.
    cells: Range<usize>,
    cell_width: usize,
    cut_left: usize,
    cut_right: usize,
}

impl SolidRow {
    /// `None` unless one layer of solid tiles is all that shows in these columns of row `y`.
    #[inline(always)]
    fn find(frame: &LayeredFrame, y: usize, columns: &Range<usize>) -> Option<Self> {
        for (number, layer) in frame.layers.iter().enumerate().rev() {
            let Some(covered) = layer.covered(y, columns) else {
                continue;
            };
            if covered != *columns || !layer.tiles.is_solid() {
                return None;
            }

            let side = layer.tiles.width();
            let left = layer.grid_x(columns.start);
            let right = layer.grid_x(columns.end);
            let shown = left / side..right.div_ceil(side);
            let row_start = layer.grid_y(y) / side * layer.columns;

            return Some(Self {
                layer: number,
                cells: row_start + shown.start..row_start + shown.end,
                cell_width: side,
                cut_left: left - shown.start * side,
                cut_right: shown.end * side - right,
            });
        }
        None
    }

    #[inline(always)]
    fn cells_in<'a>(&self, frame: &'a LayeredFrame) -> &'a [u8] {
        &frame.layers[self.layer].cells[self.cells.clone()]
    }
}
