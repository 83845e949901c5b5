//! What the cells of a layer look like, and how a row of them becomes pixels.

use std::sync::Arc;

/// Tiles up to this wide are drawn with one store of this many pixels each. The excess is
/// overwritten by the next tile, which is much faster than copying the exact width.
const STORE_WIDTH: usize = 16;

/// One row of every tile, padded for such a store. Any cell indexes it without a bounds check.
type PaddedRows = [[u8; STORE_WIDTH]; 256];

/// The padded rows of solid tiles.
static SOLID_ROWS: PaddedRows = {
    let mut rows = [[0; STORE_WIDTH]; 256];
    let mut index = 0;
    while index < rows.len() {
        rows[index] = [index as u8; STORE_WIDTH];
        index += 1;
    }
    rows
};

/// A tile of pixels for each value of a cell, all of one size. Clones share the pixels.
#[derive(Clone, Debug)]
pub struct Tiles {
    width: usize,
    height: usize,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    /// A cell's value is the palette index of all its pixels.
    Solid,
    Drawn(Arc<DrawnTiles>),
    SeeThrough(Arc<SeeThroughTiles>),
}

/// Tiles that leave some pixels as the layers below have them.
#[derive(Debug)]
struct SeeThroughTiles {
    /// As in [`DrawnTiles`], with `None` for a pixel that is left alone.
    pixels: Vec<Option<u8>>,
    band_ends: Vec<usize>,
}

/// The pixels of tiles that hide all below them.
#[derive(Debug)]
struct DrawnTiles {
    /// Palette indexes: tile after tile, each row by row.
    pixels: Vec<u8>,
    /// For each row of a tile, the first row below that differs from it in any tile.
    band_ends: Vec<usize>,
    /// The pixels again, for each row of a tile. Empty if tiles are wider than [`STORE_WIDTH`].
    padded_rows: Vec<PaddedRows>,
}

impl Tiles {
    /// Squares of one colour, which is the cell's value.
    pub fn solid(side: usize) -> Self {
        Self {
            width: side,
            height: side,
            kind: Kind::Solid,
        }
    }

    /// Up to 256 tiles of palette indexes, one after another, each row by row.
    pub fn drawn(width: usize, height: usize, pixels: Vec<u8>) -> Self {
        let drawn = DrawnTiles {
            band_ends: find_band_ends(&pixels, width, height),
            padded_rows: pad_rows(&pixels, width, height),
            pixels,
        };
        Self {
            width,
            height,
            kind: Kind::Drawn(Arc::new(drawn)),
        }
    }

    /// The same, where a pixel of `None` shows the layers below.
    pub fn see_through(width: usize, height: usize, pixels: Vec<Option<u8>>) -> Self {
        let tiles = SeeThroughTiles {
            band_ends: find_band_ends(&pixels, width, height),
            pixels,
        };
        Self {
            width,
            height,
            kind: Kind::SeeThrough(Arc::new(tiles)),
        }
    }

    /// Of one tile, in pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Of one tile, in pixels.
    pub fn height(&self) -> usize {
        self.height
    }

    pub fn is_solid(&self) -> bool {
        matches!(self.kind, Kind::Solid)
    }

    /// How many bands of equal rows a row of tiles has.
    pub fn band_count(&self) -> usize {
        match self.band_ends() {
            Some(band_ends) => band_ends.chunk_by(usize::eq).count(),
            None => 1,
        }
    }

    /// The palette indexes of one tile, row by row.
    pub fn pixels(&self, tile: u8) -> Vec<u8> {
        let mut pixels = vec![0; self.width * self.height];
        for (y, row) in pixels.chunks_mut(self.width).enumerate() {
            self.draw_row(&[tile], y, 0, row);
        }
        pixels
    }

    /// Whether both are known to be the same tiles, without a look at their pixels.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        match (&self.kind, &other.kind) {
            (Kind::Solid, Kind::Solid) => self.width == other.width,
            (Kind::Drawn(ours), Kind::Drawn(theirs)) => Arc::ptr_eq(ours, theirs),
            (Kind::SeeThrough(ours), Kind::SeeThrough(theirs)) => Arc::ptr_eq(ours, theirs),
            _ => false,
        }
    }

    /// The first row of a tile below `y` that may differ from it, or the tile's height.
    #[inline]
    pub(super) fn band_end(&self, y: usize) -> usize {
        match self.band_ends() {
            Some(band_ends) => band_ends[y],
            None => self.height,
        }
    }

    #[inline]
    fn band_ends(&self) -> Option<&[usize]> {
        match &self.kind {
            Kind::Solid => None,
            Kind::Drawn(tiles) => Some(&tiles.band_ends),
            Kind::SeeThrough(tiles) => Some(&tiles.band_ends),
        }
    }

    /// Fills `pixels` with row `y` of the tiles of `cells`, less the first `cut_left` pixels.
    pub(super) fn draw_row(&self, cells: &[u8], y: usize, cut_left: usize, pixels: &mut [u8]) {
        if self.is_solid() && self.width == 1 {
            pixels.copy_from_slice(&cells[..pixels.len()]);
            return;
        }

        let first_width = pixels.len().min(self.width - cut_left);
        let (first, pixels) = pixels.split_at_mut(first_width);
        self.draw_part(cells[0], cut_left, y, first);

        let cells = &cells[1..];
        let done = match self.padded_rows(y) {
            Some(rows) => store_padded_rows(rows, self.width, cells, pixels),
            None => 0,
        };

        let remaining = pixels[done * self.width..].chunks_mut(self.width);
        for (part, &cell) in remaining.zip(&cells[done..]) {
            self.draw_part(cell, 0, y, part);
        }
    }

    /// Fills `pixels` from one row of one tile, starting at column `x`.
    #[inline]
    fn draw_part(&self, cell: u8, x: usize, y: usize, pixels: &mut [u8]) {
        let start = || (usize::from(cell) * self.height + y) * self.width + x;

        match &self.kind {
            Kind::Solid => pixels.fill(cell),
            Kind::Drawn(tiles) => pixels.copy_from_slice(&tiles.pixels[start()..][..pixels.len()]),
            Kind::SeeThrough(tiles) => {
                for (pixel, index) in pixels.iter_mut().zip(&tiles.pixels[start()..]) {
                    *pixel = index.unwrap_or(*pixel);
                }
            }
        }
    }

    /// Row `y` of every tile, if one store can draw it.
    fn padded_rows(&self, y: usize) -> Option<&PaddedRows> {
        match &self.kind {
            Kind::Solid if self.width <= STORE_WIDTH => Some(&SOLID_ROWS),
            Kind::Drawn(tiles) => tiles.padded_rows.get(y),
            Kind::Solid | Kind::SeeThrough(_) => None,
        }
    }
}

/// Draws cells for as long as a whole store fits in `pixels`. Returns how many it drew.
fn store_padded_rows(rows: &PaddedRows, width: usize, cells: &[u8], pixels: &mut [u8]) -> usize {
    let Some(last_start) = pixels.len().checked_sub(STORE_WIDTH) else {
        return 0;
    };
    let count = last_start / width + 1;

    let mut x = 0;
    for &cell in &cells[..count] {
        // `x` never passes `last_start`. Saying so spares the loop its bounds checks.
        let start = last_start.min(x);
        pixels[start..start + STORE_WIDTH].copy_from_slice(&rows[usize::from(cell)]);
        x += width;
    }
    count
}

fn find_band_ends<T: Eq>(pixels: &[T], width: usize, height: usize) -> Vec<usize> {
    let mut band_ends = vec![height; height];

    for y in (1..height).rev() {
        let row = y * width..(y + 1) * width;
        let row_above = (y - 1) * width..y * width;
        let mut tiles = pixels.chunks(width * height);
        let repeats = tiles.all(|tile| tile[row.clone()] == tile[row_above.clone()]);

        band_ends[y - 1] = if repeats { band_ends[y] } else { y };
    }
    band_ends
}

fn pad_rows(pixels: &[u8], width: usize, height: usize) -> Vec<PaddedRows> {
    if width > STORE_WIDTH {
        return Vec::new();
    }

    let mut padded_rows = vec![[[0; STORE_WIDTH]; 256]; height];
    for (cell, tile) in pixels.chunks(width * height).enumerate() {
        for (y, row) in tile.chunks(width).enumerate() {
            padded_rows[y][cell][..width].copy_from_slice(row);
        }
    }
    padded_rows
}
