//! Bitmap fonts, for text seeds and captions. They cover Latin-1.

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{MonoFont, iso_8859_1};
use embedded_graphics::prelude::{OriginDimensions, Point};

use crate::error::{Error, Result};

/// A font in which every character has the same width.
#[derive(Clone, Copy)]
pub struct Font(&'static MonoFont<'static>);

impl Font {
    pub const TINY: Self = Self(&iso_8859_1::FONT_4X6);
    pub const SMALL: Self = Self(&iso_8859_1::FONT_6X10);
    pub const REGULAR: Self = Self(&iso_8859_1::FONT_7X13);
    pub const BOLD: Self = Self(&iso_8859_1::FONT_7X13_BOLD);
    pub const LARGE_BOLD: Self = Self(&iso_8859_1::FONT_9X15_BOLD);

    /// Fails on the first character that the fonts lack.
    pub fn check(text: &str) -> Result<()> {
        for character in text.chars() {
            let is_printable_latin_1 = matches!(character, ' '..='~' | '\u{a0}'..='\u{ff}');
            if !is_printable_latin_1 {
                let code = u32::from(character);
                return Err(Error::option(format!(
                    "the font has no '{character}' (U+{code:04X}); it covers ASCII and Latin-1"
                )));
            }
        }
        Ok(())
    }

    /// Of every character, in dots.
    pub fn width(self) -> usize {
        self.0.character_size.width as usize
    }

    /// Of every character, in dots.
    pub fn height(self) -> usize {
        self.0.character_size.height as usize
    }

    /// The character's columns from left to right, each with its top dot in the lowest bit.
    pub fn columns(self, character: char) -> impl Iterator<Item = u32> {
        // The font is one image, with its glyphs in rows.
        let glyphs_per_row = self.0.image.size().width as usize / self.width();
        let glyph = self.0.glyph_mapping.index(character);
        let left = glyph % glyphs_per_row * self.width();
        let top = glyph / glyphs_per_row * self.height();

        (left..left + self.width()).map(move |x| self.image_column(x, top))
    }

    /// The dots of the font's image from (`x`, `top`) down, for the height of a character.
    fn image_column(self, x: usize, top: usize) -> u32 {
        let mut column = 0;
        for y in 0..self.height() {
            let dot = self.0.image.pixel(Point::new(x as i32, (top + y) as i32));
            if dot.is_some_and(|dot| dot.is_on()) {
                column |= 1 << y;
            }
        }
        column
    }
}
