//! A caption in the pixel font as layers whose tiles are glyphs, so a frame costs no drawing.

use super::size::TextSize;
use super::{Caption, CaptionValues};
use crate::font::Font;
use crate::frame::{BACKGROUND, Layer, PixelOffset, Region, Tiles};

/// Makes a layer for each line of a caption in the pixel font: one row of cells.
pub struct CaptionPainter {
    pub caption: Caption,
    /// Every character that the text can hold, sorted. A cell is a place in this list, which fits
    /// in a byte because the font has fewer than 256 characters.
    characters: Vec<char>,
    /// Their glyphs, at each of the caption's sizes. Empty for a smooth caption.
    glyphs: Vec<Tiles>,
}

impl CaptionPainter {
    /// `ink` is the palette index of the text.
    pub fn new(caption: Caption, ink: u8) -> Self {
        let mut characters: Vec<char> = caption.templates.concat().concat().chars().collect();
        characters.extend('0'..='9');
        characters.sort_unstable();
        characters.dedup();

        let mut glyphs = Vec::new();
        for size in &caption.sizes {
            if let TextSize::Pixel { font, zoom } = *size {
                glyphs.push(glyph_tiles(font, zoom, &characters, ink));
            }
        }

        Self {
            caption,
            characters,
            glyphs,
        }
    }

    /// The text, in a strip that starts at row `strip_top`. There is none if it does not fit.
    pub fn layers(&self, values: CaptionValues, strip_top: usize) -> Vec<Layer> {
        let caption = &self.caption;
        let texts = caption.texts(values);
        let Some(index) = caption.size_for(&texts) else {
            return Vec::new();
        };
        let Some(tiles) = self.glyphs.get(index) else {
            return Vec::new();
        };
        let size = &caption.sizes[index];

        let mut layers = Vec::new();
        for (number, text) in texts.iter().enumerate() {
            let cells = self.cells_of(text);
            let line_width = cells.len() * tiles.width();
            let left = caption.left_of(size, line_width);
            let right = caption.width.min(left + line_width);
            if right <= left {
                continue;
            }

            let top = strip_top + caption.top_of(size, number);
            layers.push(Layer {
                columns: cells.len(),
                cells,
                offset: PixelOffset::default(),
                clip: Region {
                    columns: left..right,
                    rows: top..top + tiles.height(),
                },
                tiles: tiles.clone(),
            });
        }
        layers
    }

    fn cells_of(&self, text: &str) -> Vec<u8> {
        let mut cells = Vec::with_capacity(text.len());
        for character in text.chars() {
            let place = self.characters.partition_point(|&known| known < character);
            cells.push(place as u8);
        }
        cells
    }
}

/// A tile for each of the characters, in the palette index `ink`.
fn glyph_tiles(font: Font, zoom: usize, characters: &[char], ink: u8) -> Tiles {
    let width = font.width() * zoom;
    let height = font.height() * zoom;

    let mut pixels = Vec::with_capacity(characters.len() * width * height);
    for &character in characters {
        let columns: Vec<u32> = font.columns(character).collect();
        for y in 0..height {
            for x in 0..width {
                let is_inked = (columns[x / zoom] >> (y / zoom)) & 1 == 1;
                pixels.push(if is_inked { ink } else { BACKGROUND });
            }
        }
    }
    Tiles::drawn(width, height, pixels)
}
