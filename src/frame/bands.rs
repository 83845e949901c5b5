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
            pixels: Vec::new(),
            previous_pixels: Vec::new(),
        }
    }

    /// The first row below `y` that may differ from it in either frame.
    #[inline]
    pub fn band_end(&self, y: usize) -> usize {
        let end = self.frame.band_end(y);
        match self.previous {
            Some(previous) => end.min(previous.band_end(y)),
            None => end,
        }
    }

    /// These columns of row `y`. There must be at least one.
    #[inline]
    pub fn read(&mut self, y: usize, columns: &Range<usize>) -> Band<'_> {
        match self.read_cells(y, columns) {
            Some(band) => band,
            None => self.read_pixels(y, columns),
        }
    }

    /// The row as cells, if both frames show solid tiles there, with their edges in line.
    #[inline]
    fn read_cells(&self, y: usize, columns: &Range<usize>) -> Option<Band<'a>> {
        let mut band = solid_band(self.frame, y, columns)?;

        if let Some(previous) = self.previous {
            let before = solid_band(previous, y, columns)?;
            if before.cell_width != band.cell_width || before.cut_left != band.cut_left {
                return None;
            }
            band.previous = before.cells;
        }
        Some(band)
    }

    fn read_pixels(&mut self, y: usize, columns: &Range<usize>) -> Band<'_> {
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

/// Part of a row as a layer's own cells, if one layer of solid tiles is all that shows there.
#[inline(always)]
fn solid_band<'a>(frame: &'a LayeredFrame, y: usize, columns: &Range<usize>) -> Option<Band<'a>> {
    for layer in frame.layers.iter().rev() {
        let Some(covered) = layer.covered(y, columns) else {
            continue;
        };
        if covered != *columns || !layer.tiles.is_solid() {
            return None;
        }

        let cell_width = layer.tiles.width();
        let left = layer.grid_x(columns.start);
        let right = layer.grid_x(columns.end);
        let shown = left / cell_width..right.div_ceil(cell_width);
        let row = layer.row(layer.grid_y(y) / layer.tiles.height());

        return Some(Band {
            cut_left: left - shown.start * cell_width,
            cut_right: shown.end * cell_width - right,
            cells: &row[shown],
            previous: &[],
            cell_width,
        });
    }
    None
}
