//! A frame of palette indexes: what the painter makes and the encoders take.
//!
//! A frame is not stored as pixels. It is a stack of [`Layer`]s over the background, which is
//! palette index 0. A layer is a grid of cells, the [`Tiles`] that say what each cell looks like,
//! and a place in the frame. The universe is one layer. A caption is another, whose cells are
//! characters. Marks, labels and counts are more layers, some with see-through tiles.
//!
//! Most rows of pixels repeat the row above, so encoders read a frame in *bands*: runs of equal
//! rows. They do their work once for each band, and a [`BandReader`] spares them the pixels
//! altogether where a band is made of solid squares.

mod bands;
mod changes;
mod drawing;
mod layer;
mod region;
#[cfg(test)]
pub mod samples;
#[cfg(test)]
mod tests;
mod tiles;
mod tiling;

use std::ops::Range;

pub use bands::{Band, BandReader};
pub use drawing::{CellGrid, CellStyle, Drawing, Fill, FilledPath, Item, Paint, PlacedText};
pub use layer::{Layer, PixelOffset};
pub use region::Region;
pub use tiles::Tiles;
pub use tiling::Tiling;

/// Red, green and blue, in sRGB.
pub type Rgb = [u8; 3];

/// Red, green, blue and alpha. Alpha is 255, or the whole colour is 0.
pub type Rgba = [u8; 4];

/// The palette index of the pixels that no layer covers.
pub const BACKGROUND: u8 = 0;

/// Where two frames are blended, their weights add up to this.
pub const FULL_WEIGHT: u8 = 64;

/// Reading a row looks at every layer, so a frame with more than this is kept as pixels.
const MAX_LAYERS: usize = 64;

/// One picture of an animation. Two are equal if their pixels are, whatever their layers.
#[derive(Clone, Debug)]
pub struct LayeredFrame {
    width: usize,
    height: usize,
    /// From the bottom up: a later layer is drawn over an earlier one.
    layers: Vec<Layer>,
    /// That of its cells, if they are on one.
    pub tiling: Option<Tiling>,
}

impl LayeredFrame {
    /// A frame of this size in pixels. Every layer's clip must lie inside it.
    pub fn new(width: usize, height: usize, layers: Vec<Layer>) -> Self {
        if layers.len() > MAX_LAYERS {
            return Self::from_pixels(width, flatten(width, height, &layers));
        }
        Self {
            width,
            height,
            layers,
            tiling: None,
        }
    }

    /// A frame of single pixels, row by row.
    pub fn from_pixels(width: usize, indexes: Vec<u8>) -> Self {
        let height = indexes.len() / width;
        let layer = Layer {
            cells: indexes,
            columns: width,
            tiles: Tiles::solid(1),
            offset: PixelOffset::default(),
            clip: Region::of_size(width, height),
        };
        Self::new(width, height, vec![layer])
    }

    /// In pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// In pixels.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The region of all its pixels.
    pub fn whole(&self) -> Region {
        Region::of_size(self.width, self.height)
    }

    /// The memory that its cells take. Tiles are shared between frames, and do not count.
    #[cfg_attr(not(feature = "mp4"), allow(dead_code))]
    pub fn memory_bytes(&self) -> usize {
        self.layers.iter().map(|layer| layer.cells.len()).sum()
    }

    /// Gives up the bottom layer's cells, so that the next frame can use their memory.
    pub fn into_buffer(self) -> Vec<u8> {
        match self.layers.into_iter().next() {
            Some(layer) => layer.cells,
            None => Vec::new(),
        }
    }

    /// The palette index of a pixel, if it is in the frame.
    pub fn index_at(&self, x: usize, y: usize) -> Option<u8> {
        if x >= self.width || y >= self.height {
            return None;
        }

        let mut pixel = [BACKGROUND];
        self.draw_row(y, x, &mut pixel);
        Some(pixel[0])
    }

    /// Fills `pixels` with the palette indexes of row `y`, from column `left` on.
    pub fn draw_row(&self, y: usize, left: usize, pixels: &mut [u8]) {
        pixels.fill(BACKGROUND);
        for layer in &self.layers {
            layer.draw_row(y, left, pixels);
        }
    }

    /// The first row below `y` that may differ from it, or the frame's height.
    #[inline]
    pub fn band_end(&self, y: usize) -> usize {
        let mut end = self.height;
        for layer in &self.layers {
            if let Some(layer_end) = layer.band_end(y) {
                end = end.min(layer_end);
            }
        }
        end
    }

    /// Cuts `rows` into bands of equal rows. Two neighbouring bands may happen to be equal too.
    pub fn bands(&self, rows: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let mut top = rows.start;
        std::iter::from_fn(move || {
            if top >= rows.end {
                return None;
            }
            let band = top..self.band_end(top).min(rows.end);
            top = band.end;
            Some(band)
        })
    }

    /// Hands over the rows of pixels from the top down, each with how many times it repeats.
    pub fn for_each_row<E>(
        &self,
        mut visit: impl FnMut(&[u8], usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut pixels = vec![BACKGROUND; self.width];
        for band in self.bands(0..self.height) {
            self.draw_row(band.start, 0, &mut pixels);
            visit(&pixels, band.len())?;
        }
        Ok(())
    }

    /// Every pixel of `region`, row by row, as the value that `colors` has for its index.
    pub fn pixels<T: Copy>(&self, region: &Region, colors: &[T]) -> Vec<T> {
        let width = region.columns.len();
        let mut indexes = vec![BACKGROUND; width];
        let mut pixels = Vec::with_capacity(width * region.rows.len());

        for band in self.bands(region.rows.clone()) {
            self.draw_row(band.start, region.columns.start, &mut indexes);

            let row_start = pixels.len();
            pixels.extend(indexes.iter().map(|&index| colors[usize::from(index)]));
            for _ in 1..band.len() {
                pixels.extend_from_within(row_start..row_start + width);
            }
        }
        pixels
    }

    /// Every pixel, row by row.
    pub fn to_rgba(&self, palette: &[Rgba]) -> Vec<Rgba> {
        self.pixels(&self.whole(), palette)
    }

    /// Whether the two differ in nothing but cells whose values are palette indexes.
    pub fn differs_only_in_solid_cells(&self, other: &Self) -> bool {
        let mut pairs = self.layers.iter().zip(&other.layers);
        self.lines_up_with(other)
            && pairs.all(|(ours, theirs)| ours.tiles.is_solid() || ours.cells == theirs.cells)
    }

    /// Gives each such cell the index that `combine` makes of it and the same cell of `other`.
    pub fn combine_cells(&mut self, other: &Self, mut combine: impl FnMut(u8, u8) -> u8) {
        for (ours, theirs) in self.layers.iter_mut().zip(&other.layers) {
            for (cell, &other_cell) in ours.cells.iter_mut().zip(&theirs.cells) {
                if *cell != other_cell {
                    *cell = combine(*cell, other_cell);
                }
            }
        }
    }

    /// Whether the two can differ in nothing but the values of their cells.
    fn lines_up_with(&self, other: &Self) -> bool {
        let mut pairs = self.layers.iter().zip(&other.layers);
        self.layers.len() == other.layers.len()
            && pairs.all(|(ours, theirs)| ours.lines_up_with(theirs))
    }
}

/// The pixels of these layers, row by row.
fn flatten(width: usize, height: usize, layers: &[Layer]) -> Vec<u8> {
    let mut pixels = vec![BACKGROUND; width * height];
    for layer in layers {
        for y in layer.clip.rows.clone() {
            layer.draw_row(y, 0, &mut pixels[y * width..][..width]);
        }
    }
    pixels
}

impl PartialEq for LayeredFrame {
    fn eq(&self, other: &Self) -> bool {
        self.whole() == other.whole() && self.changes_since(other).is_none()
    }
}

impl Eq for LayeredFrame {}
