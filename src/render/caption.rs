//! The strip of text below the picture.

use crate::error::{Error, Result};
use crate::font::Font;
use crate::numbers::set_bits;

/// Dots of the font left free around the text.
const PADDING: usize = 3;

pub struct Caption {
    template: String,
    font: Font,
    zoom: usize,
    width: usize,
}

impl Caption {
    /// Sets the text as large as suits a picture of this width, given the largest numbers to expect.
    pub fn new(template: &str, width: usize, generation: u64, population: u64) -> Result<Self> {
        let length = filled(template, generation, population).chars().count();
        let needed = |(font, zoom): (Font, usize)| (length * font.width() + 2 * PADDING) * zoom;
        let enlarged = (1..=(1 + width / 480).min(8)).rev().map(|zoom| (Font::REGULAR, zoom));
        match enlarged.chain([(Font::SMALL, 1), (Font::TINY, 1)]).find(|&choice| needed(choice) <= width) {
            Some((font, zoom)) => Ok(Self { template: template.into(), font, zoom, width }),
            None => Err(Error::option(format!(
                "--caption needs {} pixels and the picture is {width} wide; shorten it or raise --scale",
                needed((Font::TINY, 1))
            ))),
        }
    }

    pub fn height(&self) -> usize {
        (self.font.height() + 2 * PADDING) * self.zoom
    }

    pub fn shows_population(&self) -> bool {
        self.template.contains("{population}")
    }

    /// Appends the strip's rows. The background is index 0.
    pub(super) fn draw(&self, generation: u64, population: u64, ink: u8, pixels: &mut Vec<u8>) {
        let start = pixels.len();
        pixels.resize(start + self.width * self.height(), 0);
        let text = filled(&self.template, generation, population);
        let columns = text.chars().flat_map(|character| self.font.columns(character));
        for (x, column) in (PADDING..self.width / self.zoom).zip(columns) {
            for y in
                set_bits(column.into()).flat_map(|y| (y + PADDING) * self.zoom..(y + PADDING + 1) * self.zoom)
            {
                pixels[start + y * self.width + x * self.zoom..][..self.zoom].fill(ink);
            }
        }
    }
}

fn filled(template: &str, generation: u64, population: u64) -> String {
    template.replace("{generation}", &generation.to_string()).replace("{population}", &population.to_string())
}
