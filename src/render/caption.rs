//! The strip of text below the picture.

use crate::error::{Error, Result};
use crate::font::Font;
use crate::math::set_bits;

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

    /// The text's columns of dots, from left to right.
    fn columns(self, text: &str) -> impl Iterator<Item = u32> {
        text.chars()
            .flat_map(move |character| self.font.columns(character))
    }

    /// Whether every dot of the text is in the picture. It may use the padding on the right.
    fn shows_all(self, text: &str, width: usize) -> bool {
        let room = (width / self.zoom).saturating_sub(PADDING);
        self.columns(text).skip(room).all(|column| column == 0)
    }
}

/// A line of text in which each frame's generation and population are filled in.
pub struct Caption {
    template: String,
    /// The usual size, then the smaller ones for a number that outgrows its room.
    sizes: Vec<TextSize>,
    width: usize,
}

impl Caption {
    /// Sets the text as large as suits a picture of this width, given the largest numbers to expect.
    pub fn new(template: &str, width: usize, generation: u64, population: u64) -> Result<Self> {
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

    fn size_for(&self, text: &str) -> Option<TextSize> {
        self.sizes
            .iter()
            .copied()
            .find(|size| size.shows_all(text, self.width))
    }

    /// Appends the strip's rows. The background is index 0.
    pub(super) fn draw(&self, generation: u64, population: u64, ink: u8, pixels: &mut Vec<u8>) {
        let start = pixels.len();
        pixels.resize(start + self.width * self.height(), 0);
        let strip = &mut pixels[start..];

        let text = filled(&self.template, generation, population);
        let Some(size) = self.size_for(&text) else {
            return;
        };
        let zoom = size.zoom;
        let top = (self.height() - size.font.height() * zoom) / 2;

        for (x, column) in (PADDING..).zip(size.columns(&text)) {
            for dot in set_bits(column.into()) {
                for y in top + dot * zoom..top + (dot + 1) * zoom {
                    strip[y * self.width + x * zoom..][..zoom].fill(ink);
                }
            }
        }
    }
}

fn filled(template: &str, generation: u64, population: u64) -> String {
    template
        .replace("{generation}", &generation.to_string())
        .replace("{population}", &population.to_string())
}

fn too_wide(text: &str, width: usize) -> Error {
    let needed = TextSize::SMALLEST.padded_width(text);
    Error::option(format!(
        "--caption needs {needed} pixels and the picture is {width} wide; shorten it or raise --scale"
    ))
}
