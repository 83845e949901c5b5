//! The sizes that a caption can be set in, and the room that each takes.

use crate::error::Result;
use crate::font::{Font, TextLine, TextScale, Typeface};

/// Dots of the pixel font left free around the text.
const PADDING: usize = 3;

/// The pixel font is enlarged once more for each so many pixels of width, up to a limit.
const WIDTH_PER_ZOOM: usize = 480;
const MAX_ZOOM: usize = 8;

/// A smooth font's em is this part of the width, within the usual ems. It shrinks further to fit.
const WIDTH_PER_EM: usize = 32;
const LEAST_USUAL_EM: usize = 13;
const MAX_EM: usize = 128;
const LEAST_EM: usize = 9;

#[derive(Clone)]
pub enum TextSize {
    Pixel {
        font: Font,
        /// The pixels along each side of a dot.
        zoom: usize,
    },
    Smooth {
        typeface: Typeface,
        em: usize,
        /// The pixels that every line has above its baseline.
        ascent: usize,
        /// And below it.
        descent: usize,
    },
}

impl TextSize {
    /// Fails on a character that the font lacks.
    pub fn smallest(typeface: &Typeface, texts: &[String]) -> Result<Self> {
        if !typeface.is_pixel() {
            return Self::smooth(typeface, LEAST_EM, texts);
        }

        for text in texts {
            Font::check(text)?;
        }
        Ok(Self::pixel(Font::TINY, 1))
    }

    /// The sizes at which the texts fit a strip of this width, largest first. The smallest size is
    /// always among them.
    pub fn all_that_fit(
        typeface: &Typeface,
        text_scale: TextScale,
        texts: &[String],
        width: usize,
    ) -> Result<Vec<Self>> {
        let mut candidates = Vec::new();
        if typeface.is_pixel() {
            let largest_zoom = (1 + width / WIDTH_PER_ZOOM).min(MAX_ZOOM);
            for zoom in (1..=text_scale.of(largest_zoom)).rev() {
                candidates.push(Self::pixel(Font::REGULAR, zoom));
            }
            candidates.push(Self::pixel(Font::SMALL, 1));
        } else {
            let mut em = text_scale.of((width / WIDTH_PER_EM).clamp(LEAST_USUAL_EM, MAX_EM));
            while em > LEAST_EM {
                // A size that passes a limit on text is too large for any strip.
                candidates.extend(Self::smooth(typeface, em, texts).ok());
                em -= em.div_ceil(16);
            }
        }

        let mut sizes = Vec::new();
        for size in candidates {
            if size.padded_width(texts)? <= width {
                sizes.push(size);
            }
        }
        sizes.push(Self::smallest(typeface, texts)?);
        Ok(sizes)
    }

    /// The size that is nearest to this em.
    pub fn with_em(typeface: &Typeface, em: usize, texts: &[String]) -> Result<Self> {
        if typeface.is_pixel() {
            let zoom = (em / Font::REGULAR.height()).max(1);
            return Ok(Self::pixel(Font::REGULAR, zoom));
        }
        Self::smooth(typeface, em, texts)
    }

    fn pixel(font: Font, zoom: usize) -> Self {
        Self::Pixel { font, zoom }
    }

    fn smooth(typeface: &Typeface, em: usize, texts: &[String]) -> Result<Self> {
        let mut ascent = 0;
        let mut descent = 0;
        for text in texts {
            let line = typeface.set(text, em)?;
            ascent = ascent.max(line.baseline());
            descent = descent.max(line.height() - line.baseline());
        }

        Ok(Self::Smooth {
            typeface: typeface.clone(),
            em,
            ascent,
            descent,
        })
    }

    pub fn is_smooth(&self) -> bool {
        matches!(self, Self::Smooth { .. })
    }

    pub fn set(&self, text: &str) -> Result<TextLine> {
        match self {
            Self::Pixel { font, zoom } => Ok(font.set(text, *zoom)),
            Self::Smooth { typeface, em, .. } => typeface.set(text, *em),
        }
    }

    /// From one line to the next.
    pub fn line_height(&self) -> usize {
        match self {
            Self::Pixel { font, zoom } => font.height() * zoom,
            Self::Smooth {
                ascent, descent, ..
            } => ascent + descent,
        }
    }

    /// From the top of a line to the top of its box, so that all baselines are evenly spaced.
    pub fn gap_above(&self, line: &TextLine) -> usize {
        match self {
            Self::Pixel { .. } => 0,
            Self::Smooth { ascent, .. } => ascent.saturating_sub(line.baseline()),
        }
    }

    /// Above the first line, and below the last.
    pub fn padding_above(&self) -> usize {
        match self {
            Self::Pixel { zoom, .. } => PADDING * zoom,
            Self::Smooth { em, .. } => em / 3,
        }
    }

    /// To the left of the lines, and to their right.
    pub fn padding_beside(&self) -> usize {
        match self {
            Self::Pixel { zoom, .. } => PADDING * zoom,
            Self::Smooth { em, .. } => em / 2,
        }
    }

    /// The pixels that the longest text takes across, with padding on both sides.
    pub fn padded_width(&self, texts: &[String]) -> Result<usize> {
        let mut widest = 0;
        for text in texts {
            let width = match self {
                Self::Pixel { font, zoom } => text.chars().count() * font.width() * zoom,
                Self::Smooth { .. } => self.set(text)?.width(),
            };
            widest = widest.max(width);
        }
        Ok(widest + 2 * self.padding_beside())
    }

    /// Whether all ink of the text is in a strip of this width. It may use the padding on the right.
    pub fn shows_all(&self, text: &str, width: usize) -> bool {
        let Self::Pixel { font, zoom } = self else {
            let room = width.saturating_sub(self.padding_beside());
            return self.set(text).is_ok_and(|line| line.width() <= room);
        };

        let room = (width / zoom).saturating_sub(PADDING);
        if text.chars().count() * font.width() <= room {
            return true;
        }
        let columns = text.chars().flat_map(|character| font.columns(character));
        columns.skip(room).all(|column| column == 0)
    }
}
