//! Bitmap fonts, for text seeds and captions. They cover Latin-1.

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{MonoFont, iso_8859_1};
use embedded_graphics::prelude::Point;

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
        match text
            .chars()
            .find(|c| !matches!(c, ' '..='~' | '\u{a0}'..='\u{ff}'))
        {
            Some(missing) => Err(Error::option(format!(
                "the font has no '{missing}' (U+{:04X}); it covers ASCII and Latin-1",
                u32::from(missing)
            ))),
            None => Ok(()),
        }
    }

    pub fn width(self) -> usize {
        self.0.character_size.width as usize
    }

    pub fn height(self) -> usize {
        self.0.character_size.height as usize
    }

    /// The character's columns from left to right, each with its top dot in the lowest bit.
    pub fn columns(self, character: char) -> impl Iterator<Item = u32> {
        use embedded_graphics::geometry::OriginDimensions;
        let per_row = self.0.image.size().width as usize / self.width();
        let index = self.0.glyph_mapping.index(character);
        let (left, top) = (
            index % per_row * self.width(),
            index / per_row * self.height(),
        );
        let inked = move |x: usize, y: usize| {
            self.0
                .image
                .pixel(Point::new(x as i32, y as i32))
                .is_some_and(|dot| dot.is_on())
        };
        (left..left + self.width()).map(move |x| {
            (0..self.height()).fold(0, |column, y| column | u32::from(inked(x, top + y)) << y)
        })
    }
}
