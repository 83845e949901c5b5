//! Setting text: in the pixel font, the built-in smooth font, or a font file.
//!
//! A smooth font gives each word as outlines in whole font units, whether it is a [`file`] or the
//! glyphs [`stored`] in a recipe. Fitting them to pixels and filling them takes integers only, so
//! the pixels are the same on every processor.

mod bitmap;
mod file;
mod line;
mod scaling;
mod scripts;
mod smooth;
mod stored;
mod word;

use std::sync::Arc;

pub use bitmap::Font;
pub use line::TextLine;
pub use scaling::TextScale;

use self::file::{FontFile, Sans};
use self::stored::StoredFont;
use self::word::{SmoothFont, words_of};
use crate::error::{Error, Result};
use crate::limits::MAX_PIXELS;
use crate::spelling::Opt;

/// The largest em, in pixels.
pub const MAX_SIZE: usize = 1 << 14;

/// The most points in the outlines of all text of one picture.
const MAX_TEXT_POINTS: usize = 1 << 21;

/// A font at no particular size. Clones share their glyphs.
#[derive(Clone)]
pub struct Typeface {
    /// `None` for the pixel font.
    smooth: Option<Arc<dyn SmoothFont>>,
}

impl Typeface {
    pub fn pixel() -> Self {
        Self { smooth: None }
    }

    /// The built-in smooth font.
    pub fn sans() -> Self {
        Self::smooth(Sans::Medium)
    }

    /// The same in bold, for the first line of a title.
    pub fn sans_bold() -> Self {
        Self::smooth(Sans::Bold)
    }

    /// The font of `--text` and `--caption` when none is given: `pixel` if it has the characters.
    pub fn default_for(lines: &[&str]) -> Self {
        if lines.iter().all(|line| Font::check(line).is_ok()) {
            Self::pixel()
        } else {
            Self::sans()
        }
    }

    /// A TrueType or OpenType font, which messages call `name`.
    pub fn from_bytes(bytes: Vec<u8>, name: &str) -> Result<Self> {
        FontFile::new(bytes, name).map(Self::smooth)
    }

    /// The font that [`Self::to_stored`] wrote. It is not trusted.
    pub fn from_stored(glyphs: &serde_json::Value) -> Result<Self> {
        StoredFont::read(glyphs).map(Self::smooth)
    }

    fn smooth(font: impl SmoothFont + 'static) -> Self {
        Self {
            smooth: Some(Arc::new(font)),
        }
    }

    pub fn is_pixel(&self) -> bool {
        self.smooth.is_none()
    }

    /// Just enough of a smooth font to set these lines, with any numbers in place of theirs.
    /// Null if that is too much for a recipe.
    pub fn to_stored(&self, lines: &[String]) -> serde_json::Value {
        match &self.smooth {
            Some(font) => stored::write(font.as_ref(), lines),
            None => serde_json::Value::Null,
        }
    }

    /// Refuses lines whose outlines would take too much memory together, before any is set.
    pub fn check_amount(&self, lines: &[String]) -> Result<()> {
        let Some(font) = &self.smooth else {
            return Ok(());
        };

        let mut point_count = 0;
        for word in lines.iter().flat_map(|line| words_of(line)) {
            // A missing glyph is reported by the option that draws it.
            let Ok(shaped) = font.shape(&word) else {
                continue;
            };
            for glyph in &shaped.glyphs {
                point_count += glyph.outline.points().len();
            }
            if point_count > MAX_TEXT_POINTS {
                return Err(Error::limit(format!(
                    "the text is past the limit of 2^21 points in its outlines; \
                     shorten it or choose a plainer {}",
                    Opt::Font
                )));
            }
        }
        Ok(())
    }

    /// Sets one line with an em of `size` pixels. It fails on a character that the font lacks.
    ///
    /// All digits are equally wide, so the text around a counter stays still.
    pub fn set(&self, line: &str, size: usize) -> Result<TextLine> {
        let size = size.clamp(1, MAX_SIZE);
        let line = match &self.smooth {
            Some(font) => smooth::set(font.as_ref(), line, size)?,
            None => set_in_pixel_font(line, size)?,
        };

        if (line.width() as u64).saturating_mul(line.height() as u64) > MAX_PIXELS {
            return Err(Error::limit(format!(
                "a line of text of {}x{} is past the limit of 2^28 pixels",
                line.width(),
                line.height()
            )));
        }
        Ok(line)
    }
}

/// Takes the face and the whole zoom whose height is nearest to `size`.
fn set_in_pixel_font(line: &str, size: usize) -> Result<TextLine> {
    Font::check(line)?;

    let mut best_face = Font::TINY;
    let mut best_zoom = 1;
    for face in [Font::SMALL, Font::REGULAR] {
        let zoom = ((size + face.height() / 2) / face.height()).max(1);
        let error = size.abs_diff(face.height() * zoom);
        if error <= size.abs_diff(best_face.height() * best_zoom) {
            best_face = face;
            best_zoom = zoom;
        }
    }
    Ok(best_face.set(line, best_zoom))
}

/// As in `'é' (U+00E9)`.
fn character_name(character: char) -> String {
    format!("'{character}' (U+{:04X})", u32::from(character))
}
