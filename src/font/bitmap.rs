//! The faces of the pixel font. They cover Latin-1.

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{MonoFont, iso_8859_1};
use embedded_graphics::prelude::{OriginDimensions, Point as Dot};

use super::line::TextLine;
use crate::error::{Error, Result};
use crate::spelling::Opt;
use crate::vector::{PIXEL, Path, Point};

/// A font in which every character has the same width.
#[derive(Clone, Copy)]
pub struct Font {
    face: &'static MonoFont<'static>,
    /// The letters whose strokes run together, each with the letter that it then looks like.
    pub lookalikes: &'static [(char, char)],
}

impl Font {
    pub const TINY: Self = Self::new(&iso_8859_1::FONT_4X6);
    pub const SMALL: Self = Self::new(&iso_8859_1::FONT_6X10);
    pub const REGULAR: Self = Self::new(&iso_8859_1::FONT_7X13);
    pub const BOLD: Self = Self {
        face: &iso_8859_1::FONT_7X13_BOLD,
        lookalikes: &[('m', 'n'), ('w', 'u')],
    };
    pub const LARGE_BOLD: Self = Self::new(&iso_8859_1::FONT_9X15_BOLD);

    const fn new(face: &'static MonoFont<'static>) -> Self {
        Self {
            face,
            lookalikes: &[],
        }
    }

    /// Fails on the first character that the fonts lack.
    pub fn check(text: &str) -> Result<()> {
        for character in text.chars() {
            let is_printable_latin_1 = matches!(character, ' '..='~' | '\u{a0}'..='\u{ff}');
            if !is_printable_latin_1 {
                return Err(Error::option(format!(
                    "the pixel font has no {}; it covers ASCII and Latin-1, so choose \
                     {} or {}",
                    super::character_name(character),
                    Opt::Font.with("sans"),
                    Opt::Font.with("FILE")
                )));
            }
        }
        Ok(())
    }

    /// Of every character, in dots.
    pub fn width(self) -> usize {
        self.face.character_size.width as usize
    }

    /// Of every character, in dots.
    pub fn height(self) -> usize {
        self.face.character_size.height as usize
    }

    /// The line in dots of `zoom` pixels a side.
    pub fn set(self, line: &str, zoom: usize) -> TextLine {
        let dot = zoom as i64 * PIXEL;
        let mut path = Path::default();

        let columns = line.chars().flat_map(|character| self.columns(character));
        for (x, mut dots) in (0..).zip(columns) {
            // Each run of dots in a column is one rectangle.
            while dots != 0 {
                let top = dots.trailing_zeros();
                let bottom = top + (dots >> top).trailing_ones();
                dots &= u32::MAX << bottom;

                path.add_rectangle(
                    Point::new(x * dot, i64::from(top) * dot),
                    Point::new((x + 1) * dot, i64::from(bottom) * dot),
                );
            }
        }

        let capital = self.columns('H').fold(0, |all, column| all | column);
        let baseline = (u32::BITS - capital.leading_zeros()) as usize;
        TextLine {
            width: line.chars().count() * self.width() * zoom,
            height: self.height() * zoom,
            baseline: baseline * zoom,
            cap_height: capital.count_ones() as usize * zoom,
            path: path.into(),
        }
    }

    /// The character's columns from left to right, each with its top dot in the lowest bit.
    pub fn columns(self, character: char) -> impl Iterator<Item = u32> {
        // The font is one image, with its glyphs in rows.
        let glyphs_per_row = self.face.image.size().width as usize / self.width();
        let glyph = self.face.glyph_mapping.index(character);
        let left = glyph % glyphs_per_row * self.width();
        let top = glyph / glyphs_per_row * self.height();

        (left..left + self.width()).map(move |x| self.image_column(x, top))
    }

    /// The dots of the font's image from (`x`, `top`) down, for the height of a character.
    fn image_column(self, x: usize, top: usize) -> u32 {
        let mut column = 0;
        for y in 0..self.height() {
            let dot = self.face.image.pixel(Dot::new(x as i32, (top + y) as i32));
            if dot.is_some_and(|dot| dot.is_on()) {
                column |= 1 << y;
            }
        }
        column
    }
}
