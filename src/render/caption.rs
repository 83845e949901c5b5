//! The strip of text below the picture.

use crate::error::{Error, Result};
use crate::font::Font;
use crate::frame::{BACKGROUND, Layer, PixelOffset, Region, Tiles};

/// Dots of the font left free around the text.
const PADDING: usize = 3;

/// The text is enlarged once more for each so many pixels of the picture's width, up to a limit.
const WIDTH_PER_ZOOM: usize = 480;
const MAX_ZOOM: usize = 8;

/// A font, and the pixels along each side of one of its dots.
#[derive(Clone, Copy)]
struct TextSize {
    font: Font,
    zoom: usize,
}

impl TextSize {
    const SMALLEST: Self = Self {
        font: Font::TINY,
        zoom: 1,
    };

    /// The sizes for a picture of this width, largest first.
    fn all(width: usize) -> Vec<Self> {
        let largest_zoom = (1 + width / WIDTH_PER_ZOOM).min(MAX_ZOOM);

        let mut sizes = Vec::new();
        for zoom in (1..=largest_zoom).rev() {
            sizes.push(Self {
                font: Font::REGULAR,
                zoom,
            });
        }
        sizes.push(Self {
            font: Font::SMALL,
            zoom: 1,
        });
        sizes.push(Self::SMALLEST);
        sizes
    }

    /// The pixels that the text takes across, with padding on both sides.
    fn padded_width(self, text: &str) -> usize {
        (text.chars().count() * self.font.width() + 2 * PADDING) * self.zoom
    }

    fn padded_height(self) -> usize {
        (self.font.height() + 2 * PADDING) * self.zoom
    }

    /// Whether every dot of the text is in the picture. It may use the padding on the right.
    fn shows_all(self, text: &str, width: usize) -> bool {
        let room = (width / self.zoom).saturating_sub(PADDING);
        if text.chars().count() * self.font.width() <= room {
            return true;
        }

        let columns = text
            .chars()
            .flat_map(|character| self.font.columns(character));
        columns.skip(room).all(|column| column == 0)
    }

    /// A tile for each of the characters, in the palette index `ink`.
    fn glyph_tiles(self, characters: &[char], ink: u8) -> Tiles {
        let width = self.font.width() * self.zoom;
        let height = self.font.height() * self.zoom;

        let mut pixels = Vec::with_capacity(characters.len() * width * height);
        for &character in characters {
            let columns: Vec<u32> = self.font.columns(character).collect();
            for y in 0..height {
                for x in 0..width {
                    let is_inked = (columns[x / self.zoom] >> (y / self.zoom)) & 1 == 1;
                    pixels.push(if is_inked { ink } else { BACKGROUND });
                }
            }
        }
        Tiles::drawn(width, height, pixels)
    }
}

/// A line of text in which each frame's generation and population are filled in.
pub struct Caption {
    template: String,
    /// The usual size, then the smaller ones for a number that outgrows its room.
    sizes: Vec<TextSize>,
    /// Of the picture, in pixels.
    width: usize,
}

impl Caption {
    /// Sets the text as large as suits a picture of this width and the largest numbers expected.
    pub fn new(template: &str, width: usize, generation: u64, population: u64) -> Result<Self> {
        Font::check(template)?;
        let longest = filled(template, generation, population);

        let mut sizes = TextSize::all(width);
        sizes.retain(|size| size.padded_width(&longest) <= width);
        if sizes.is_empty() {
            return Err(too_wide(&longest, width));
        }

        Ok(Self {
            template: template.into(),
            sizes,
            width,
        })
    }

    /// Of the strip, in pixels.
    pub fn height(&self) -> usize {
        self.sizes[0].padded_height()
    }

    pub fn shows_population(&self) -> bool {
        self.template.contains("{population}")
    }

    /// Fails if these numbers do not fit at any size. An open universe can outgrow any estimate.
    pub fn check_fits(&self, generation: u64, population: u64) -> Result<()> {
        let text = filled(&self.template, generation, population);
        match self.size_for(&text) {
            Some(_) => Ok(()),
            None => Err(too_wide(&text, self.width).at(format!("generation {generation}"))),
        }
    }

    /// The place in `sizes` of the largest that shows all of the text.
    fn size_for(&self, text: &str) -> Option<usize> {
        self.sizes
            .iter()
            .position(|size| size.shows_all(text, self.width))
    }
}

/// Makes a caption's layer for each frame: one row of cells, whose tiles are glyphs.
pub(super) struct CaptionPainter {
    pub caption: Caption,
    /// Every character that the text can hold, sorted. A cell is a place in this list, which fits
    /// in a byte because the fonts have fewer than 256 characters.
    characters: Vec<char>,
    /// Their glyphs, at each of the caption's sizes.
    glyphs: Vec<Tiles>,
}

impl CaptionPainter {
    /// `ink` is the palette index of the text.
    pub fn new(caption: Caption, ink: u8) -> Self {
        let mut characters: Vec<char> = caption.template.chars().chain('0'..='9').collect();
        characters.sort_unstable();
        characters.dedup();

        let mut glyphs = Vec::new();
        for size in &caption.sizes {
            glyphs.push(size.glyph_tiles(&characters, ink));
        }

        Self {
            caption,
            characters,
            glyphs,
        }
    }

    /// The text, in a strip that starts at row `strip_top`. `None` if there is none that fits.
    pub fn layer(&self, generation: u64, population: u64, strip_top: usize) -> Option<Layer> {
        let caption = &self.caption;
        let text = filled(&caption.template, generation, population);
        let size = caption.size_for(&text)?;
        let tiles = self.glyphs[size].clone();

        let mut cells = Vec::with_capacity(text.len());
        for character in text.chars() {
            let place = self.characters.binary_search(&character).ok()?;
            cells.push(place as u8);
        }

        let left = PADDING * caption.sizes[size].zoom;
        let right = caption.width.min(left + cells.len() * tiles.width());
        if right <= left {
            return None;
        }
        let top = strip_top + (caption.height() - tiles.height()) / 2;

        Some(Layer {
            columns: cells.len(),
            cells,
            offset: PixelOffset::default(),
            clip: Region {
                columns: left..right,
                rows: top..top + tiles.height(),
            },
            tiles,
        })
    }
}

/// The template with its numbers filled in.
fn filled(template: &str, generation: u64, population: u64) -> String {
    template
        .replace("{generation}", &generation.to_string())
        .replace("{population}", &population.to_string())
}

fn too_wide(text: &str, width: usize) -> Error {
    let needed = TextSize::SMALLEST.padded_width(text);
    Error::option(format!(
        "--caption needs {needed} pixels and the picture is {width} wide; \
         shorten it or raise --scale"
    ))
}
