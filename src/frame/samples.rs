//! Random frames for tests, each with the pixels that a pixel-at-a-time painter gives it.

use std::ops::Range;

use rand_mt::Mt;

use super::{BACKGROUND, Layer, LayeredFrame, PixelOffset, Region, Tiles};

/// The samples use the palette indexes below this.
pub const COLORS: usize = 3;

/// A frame, and what it should look like.
pub struct SampleFrame {
    pub frame: LayeredFrame,
    /// Palette indexes, row by row.
    pub pixels: Vec<u8>,
}

impl SampleFrame {
    /// The pixels of a region, row by row.
    pub fn crop(&self, region: &Region) -> Vec<u8> {
        let rows: Vec<&[u8]> = self.pixels.chunks(self.frame.width()).collect();

        let mut pixels = Vec::new();
        for row in &rows[region.rows.clone()] {
            pixels.extend_from_slice(&row[region.columns.clone()]);
        }
        pixels
    }
}

/// A layer, with its tiles in a form that owes nothing to [`Tiles`].
struct SampleLayer {
    layer: Layer,
    tile_pixels: Option<Vec<Option<u8>>>,
}

/// A seeded source of frames.
pub struct Sampler(Mt);

impl Sampler {
    pub fn new(seed: u32) -> Self {
        Self(Mt::new(seed))
    }

    /// Two frames of one size, the second made by a few changes to the first.
    pub fn frames(&mut self) -> (SampleFrame, SampleFrame) {
        let whole = Region::of_size(1 + self.below(150), 1 + self.below(40));

        let mut layers = Vec::new();
        if !self.one_in(4) {
            layers.push(self.layer(whole.clone()));
        }
        for _ in 0..self.below(3) {
            let clip = self.region_in(&whole);
            layers.push(self.layer(clip));
        }
        let first = paint(&whole, &layers);

        for sample in &mut layers {
            self.change(&mut sample.layer);
        }
        if self.one_in(10) {
            layers.pop();
        }
        (first, paint(&whole, &layers))
    }

    /// Any part of a region.
    pub fn region_in(&mut self, region: &Region) -> Region {
        Region {
            columns: self.range_in(&region.columns),
            rows: self.range_in(&region.rows),
        }
    }

    fn layer(&mut self, clip: Region) -> SampleLayer {
        let widths = [1, 2, 3, 6, 15, 16, 17, 40];
        let width = widths[self.below(widths.len())];

        let mut tiles = Tiles::solid(width);
        let mut tile_pixels = None;
        if self.one_in(2) {
            let height = 1 + self.below(9);
            let pixels = self.tile_pixels(width, height);
            let mut shown: Vec<Option<u8>> = pixels.iter().copied().map(Some).collect();

            if self.one_in(3) {
                let hidden = Some(self.below(COLORS) as u8);
                for pixel in shown.iter_mut().filter(|pixel| **pixel == hidden) {
                    *pixel = None;
                }
                tiles = Tiles::see_through(width, height, shown.clone());
            } else {
                tiles = Tiles::drawn(width, height, pixels);
            }
            tile_pixels = Some(shown);
        }

        // Two spare columns and rows leave room for any offset.
        let columns = clip.columns.len().div_ceil(tiles.width()) + 2;
        let rows = clip.rows.len().div_ceil(tiles.height()) + 2;
        let layer = Layer {
            cells: self.values(columns * rows),
            columns,
            offset: self.offset(&tiles),
            tiles,
            clip,
        };
        SampleLayer { layer, tile_pixels }
    }

    /// Tiles in which some rows repeat the row above: in all tiles, or in only some.
    fn tile_pixels(&mut self, width: usize, height: usize) -> Vec<u8> {
        let always_repeats: Vec<bool> = (0..height).map(|_| self.one_in(2)).collect();

        let mut pixels = Vec::new();
        for _ in 0..COLORS {
            let mut row = self.values(width);
            for &repeats in &always_repeats {
                if !repeats && !self.one_in(3) {
                    row = self.values(width);
                }
                pixels.extend_from_slice(&row);
            }
        }
        pixels
    }

    fn change(&mut self, layer: &mut Layer) {
        let counts = [0, 1, 3, layer.cells.len()];
        for _ in 0..counts[self.below(counts.len())] {
            let place = self.below(layer.cells.len());
            layer.cells[place] = self.below(COLORS) as u8;
        }

        match self.below(8) {
            0 => layer.offset = self.offset(&layer.tiles),
            1 => layer.offset.y = self.offset(&layer.tiles).y,
            2 => layer.clip = self.region_in(&layer.clip),
            _ => {}
        }
    }

    fn offset(&mut self, tiles: &Tiles) -> PixelOffset {
        PixelOffset {
            x: self.below(2 * tiles.width()),
            y: self.below(2 * tiles.height()),
        }
    }

    fn range_in(&mut self, range: &Range<usize>) -> Range<usize> {
        if self.one_in(3) {
            return range.clone();
        }
        let start = range.start + self.below(range.len());
        start..start + 1 + self.below(range.end - start)
    }

    fn values(&mut self, count: usize) -> Vec<u8> {
        (0..count).map(|_| self.below(COLORS) as u8).collect()
    }

    fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }
}

fn paint(whole: &Region, samples: &[SampleLayer]) -> SampleFrame {
    let width = whole.columns.len();
    let height = whole.rows.len();

    let mut pixels = vec![BACKGROUND; width * height];
    for sample in samples {
        for y in sample.layer.clip.rows.clone() {
            for x in sample.layer.clip.columns.clone() {
                if let Some(index) = pixel(sample, x, y) {
                    pixels[y * width + x] = index;
                }
            }
        }
    }

    let layers = samples.iter().map(|sample| sample.layer.clone()).collect();
    SampleFrame {
        frame: LayeredFrame::new(width, height, layers),
        pixels,
    }
}

fn pixel(sample: &SampleLayer, x: usize, y: usize) -> Option<u8> {
    let layer = &sample.layer;
    let width = layer.tiles.width();
    let height = layer.tiles.height();

    let x = x - layer.clip.columns.start + layer.offset.x;
    let y = y - layer.clip.rows.start + layer.offset.y;
    let cell = layer.cells[y / height * layer.columns + x / width];

    match &sample.tile_pixels {
        Some(pixels) => pixels[usize::from(cell) * width * height + y % height * width + x % width],
        None => Some(cell),
    }
}
