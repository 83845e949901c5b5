//! TrueType and OpenType fonts, read and shaped by `harfrust`.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use harfrust::font::glyph::outline::{DrawMemory, DrawOptions, PathElement};
use harfrust::{
    Buffer, Direction, Feature, Font, GlyphId, GlyphPosition, ShapeOptions, ShaperFont, Tag,
};
use rustc_hash::FxHashMap;

use super::character_name;
use super::scripts::script_runs;
use super::word::{
    EM, Glyph, MAX_GLYPH_POINTS, MAX_LINE_POINTS, MAX_REACH, Metrics, ShapedWord, SmoothFont,
    TextWord,
};
use crate::error::{Error, Result};
use crate::spelling::Opt;
use crate::vector::{Path, Point, Verb, divide_rounded};

/// The built-in font is Inter Medium, whose strokes stay solid at small sizes.
const SANS_WEIGHT: f32 = 500.0;
const SANS_BOLD_WEIGHT: f32 = 700.0;
/// Of a variable font file. Its own default may be a hairline.
const REGULAR_WEIGHT: f32 = 400.0;

/// For a font that has no `H` to measure.
const USUAL_CAP_HEIGHT: i64 = EM * 7 / 10;

/// What a font gives for a character that it lacks.
const MISSING_GLYPH: u32 = 0;

/// The shaped words that a font remembers, so that a long-lived program's memory is bounded.
const MAX_REMEMBERED_WORDS: usize = 10_000;

/// The built-in font. It is only opened when text is set in it, and then once for the process.
#[derive(Clone, Copy)]
pub enum Sans {
    Medium,
    Bold,
}

impl Sans {
    fn file(self) -> &'static FontFile {
        static MEDIUM: LazyLock<FontFile> = LazyLock::new(|| FontFile::sans(SANS_WEIGHT));
        static BOLD: LazyLock<FontFile> = LazyLock::new(|| FontFile::sans(SANS_BOLD_WEIGHT));

        match self {
            Self::Medium => &MEDIUM,
            Self::Bold => &BOLD,
        }
    }
}

impl SmoothFont for Sans {
    fn metrics(&self) -> Metrics {
        self.file().metrics()
    }

    fn shape(&self, word: &TextWord) -> Result<Arc<ShapedWord>> {
        self.file().shape(word)
    }
}

/// A whole font, which can shape any word.
pub struct FontFile {
    metrics: Metrics,
    shaper: Mutex<Shaper>,
}

impl FontFile {
    fn sans(weight: f32) -> Self {
        let font = Font::new(damascene_fonts_inter::INTER_VARIABLE, 0);
        let font = font.expect("the built-in font is valid");

        // Inter's contextual alternates would turn `->` into an arrow.
        let features = vec![Feature::new(Tag::new(b"calt"), 0, ..)];
        Self::from_font(&font, "the font sans", weight, features)
    }

    /// Of a collection, this takes the first font.
    pub fn new(bytes: Vec<u8>, name: &str) -> Result<Self> {
        let refused = |cause: &str| Error::input(cause).at(name);

        match bytes.first_chunk() {
            Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf") => {}
            Some(b"wOFF" | b"wOF2") => {
                return Err(refused("it is a web font; use its .ttf or .otf version"));
            }
            _ => return Err(refused("it is not a TrueType or OpenType font")),
        }
        if length_by_directory(&bytes).is_none_or(|length| length > bytes.len() as u64) {
            return Err(refused("the font is broken: it is cut short"));
        }

        let Some(font) = Font::new(bytes, 0) else {
            return Err(refused("the font is broken"));
        };
        if font.units_per_em() == 0 || font.outline_glyphs().is_empty() {
            return Err(refused(
                "the font has no outlines: it is broken, or holds only bitmaps",
            ));
        }
        Ok(Self::from_font(&font, name, REGULAR_WEIGHT, Vec::new()))
    }

    fn from_font(font: &Font, name: &str, weight: f32, features: Vec<Feature>) -> Self {
        let instance = font.instance_builder().variations([("wght", weight)]);
        let mut shaper = Shaper {
            font: instance.build(),
            name: name.into(),
            features,
            outlines: FxHashMap::default(),
            words: FxHashMap::default(),
        };
        Self {
            metrics: shaper.measure(),
            shaper: Mutex::new(shaper),
        }
    }
}

impl SmoothFont for FontFile {
    fn metrics(&self) -> Metrics {
        self.metrics
    }

    fn shape(&self, word: &TextWord) -> Result<Arc<ShapedWord>> {
        let mut shaper = self.shaper.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(shaped) = shaper.words.get(word) {
            return Ok(shaped.clone());
        }

        let shaped = Arc::new(shaper.shape(word)?);
        if shaper.words.len() == MAX_REMEMBERED_WORDS {
            shaper.words.clear();
        }
        shaper.words.insert(word.clone(), shaped.clone());
        Ok(shaped)
    }
}

/// Where the last table ends. The reader would skip a table that is cut off, and its kerning with it.
fn length_by_directory(bytes: &[u8]) -> Option<u64> {
    const HEADER_BYTES: usize = 12;
    const RECORD_BYTES: usize = 16;
    let number_at = |offset: usize| Some(u32::from_be_bytes(*bytes.get(offset..)?.first_chunk()?));

    let mut start = 0;
    if bytes.starts_with(b"ttcf") {
        start = number_at(HEADER_BYTES)? as usize;
    }
    let table_count = number_at(start.checked_add(4)?)? >> 16;

    let mut length = 0;
    for table in 0..table_count as usize {
        let record = start + HEADER_BYTES + table * RECORD_BYTES;
        let table_start = u64::from(number_at(record + 8)?);
        let table_length = u64::from(number_at(record + 12)?);
        length = length.max(table_start + table_length);
    }
    Some(length)
}

/// A glyph as the font's rules chose and placed it.
struct ChosenGlyph<'a> {
    id: u32,
    position: GlyphPosition,
    /// The text from its first character on.
    text: &'a str,
}

/// A font, with the glyphs and words that it has been asked for.
struct Shaper {
    font: Font,
    name: String,
    features: Vec<Feature>,
    outlines: FxHashMap<u32, Arc<Path>>,
    words: FxHashMap<TextWord, Arc<ShapedWord>>,
}

impl Shaper {
    fn measure(&mut self) -> Metrics {
        let cap_height = self.top_of('H').unwrap_or(USUAL_CAP_HEIGHT);
        let x_height = self.top_of('x').unwrap_or(0);

        let mut ascent = EM;
        let mut descent = EM / 4;
        if let Some(line) = self.font.metrics().h_line() {
            ascent = self.scaled(line.ascender.to_i64());
            descent = self.scaled(line.descender.to_i64()).abs();
        }
        Metrics {
            ascent: ascent.clamp(0, 2 * EM),
            descent: descent.min(EM),
            cap_height,
            x_height,
        }
    }

    /// The height of a letter, if the font has it.
    fn top_of(&mut self, letter: char) -> Option<i64> {
        let glyph = self.font.charmap().map_unicode(letter)?;
        let outline = self.outline(glyph.to_u32()).ok()?;
        let top = outline.points().iter().map(|point| point.y).max()?;
        Some(top.clamp(0, 2 * EM))
    }

    fn shape(&mut self, word: &TextWord) -> Result<ShapedWord> {
        let mut shaped = ShapedWord::default();
        let mut point_count = 0;

        for ChosenGlyph { id, position, text } in self.choose_glyphs(word)? {
            if id == MISSING_GLYPH {
                return Err(self.lacks(text));
            }

            let outline = self.outline(id)?;
            let advance = self.scaled(position.x_advance.into());
            let offset = Point::new(
                self.scaled(position.x_offset.into()),
                self.scaled(position.y_offset.into()),
            );

            point_count += outline.points().len();
            let reach = advance.abs().max(offset.x.abs()).max(offset.y.abs());
            if reach > MAX_REACH || point_count > MAX_LINE_POINTS {
                return Err(self.broken("a word is too large"));
            }

            if !outline.points().is_empty() {
                let origin = Point::new(shaped.advance + offset.x, offset.y);
                shaped.glyphs.push(Glyph { outline, origin });
            } else if advance > 0 && !text.starts_with(char::is_whitespace) {
                // It is an emoji in colour, say, which would come out as a gap.
                return Err(self.lacks(text));
            }
            shaped.advance += advance;
        }
        Ok(shaped)
    }

    /// The glyphs of a word, from left to right.
    fn choose_glyphs<'a>(&self, word: &'a TextWord) -> Result<Vec<ChosenGlyph<'a>>> {
        let mut runs = script_runs(&word.text);
        if word.is_right_to_left {
            runs.reverse();
        }

        let mut glyphs = Vec::new();
        for run in runs {
            let buffer = self.shaped_buffer(word, run)?;
            for (info, &position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
                glyphs.push(ChosenGlyph {
                    id: info.glyph_id,
                    position,
                    text: run.get(info.cluster as usize..).unwrap_or(run),
                });
            }
        }
        Ok(glyphs)
    }

    /// Shapes the part of `word` that is `run`.
    fn shaped_buffer(&self, word: &TextWord, run: &str) -> Result<Buffer> {
        let mut buffer = Buffer::new();
        buffer.push_str(run);
        buffer.set_direction(if word.is_right_to_left {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        });
        buffer.guess_segment_properties();

        let mut features = self.features.clone();
        if word.is_digit() {
            features.push(Feature::new(Tag::new(b"tnum"), 1, ..));
        }

        let options = ShapeOptions::new().features(&features);
        match harfrust::shape(&ShaperFont::new(&self.font), &mut buffer, options) {
            Ok(()) if buffer.allocation_successful() => Ok(buffer),
            _ => Err(self.broken("its rules for placing glyphs fail")),
        }
    }

    fn outline(&mut self, glyph: u32) -> Result<Arc<Path>> {
        if let Some(outline) = self.outlines.get(&glyph) {
            return Ok(outline.clone());
        }
        let unreadable = || self.broken(&format!("glyph {glyph} cannot be drawn"));

        let mut elements: Vec<PathElement> = Vec::new();
        let source = self.font.outline_glyphs().get(GlyphId::new(glyph));
        source
            .ok_or_else(unreadable)?
            .draw(&DrawOptions::new(), DrawMemory::Scratch, &mut elements)
            .map_err(|_| unreadable())?;

        let outline = self.path_of(&elements);
        let is_far = |point: &Point| point.x.abs().max(point.y.abs()) > MAX_REACH;
        if outline.points().len() > MAX_GLYPH_POINTS || outline.points().iter().any(is_far) {
            return Err(self.broken(&format!("glyph {glyph} is too large")));
        }

        let outline = Arc::new(outline);
        self.outlines.insert(glyph, outline.clone());
        Ok(outline)
    }

    fn path_of(&self, elements: &[PathElement]) -> Path {
        // The reader works in fixed point. Scaling by a power of two gets that back exactly.
        const STEPS: i64 = 64;
        let units = |value: f32| {
            let fixed = (value * STEPS as f32) as i32;
            divide_rounded(self.scaled(fixed.into()), STEPS)
        };
        let point = |x: f32, y: f32| Point::new(units(x), units(y));

        let mut path = Path::default();
        for element in elements {
            match *element {
                PathElement::MoveTo { x, y } => path.push(Verb::Move, &[point(x, y)]),
                PathElement::LineTo { x, y } => path.push(Verb::Line, &[point(x, y)]),
                PathElement::QuadTo { cx0, cy0, x, y } => {
                    path.push(Verb::Quadratic, &[point(cx0, cy0), point(x, y)]);
                }
                PathElement::CurveTo {
                    cx0,
                    cy0,
                    cx1,
                    cy1,
                    x,
                    y,
                } => {
                    let points = [point(cx0, cy0), point(cx1, cy1), point(x, y)];
                    path.push(Verb::Cubic, &points);
                }
                PathElement::Close => {}
            }
        }
        path
    }

    /// From the font's own units to those of [`EM`].
    fn scaled(&self, length: i64) -> i64 {
        divide_rounded(length * EM, self.font.units_per_em().into())
    }

    /// The error for text whose first letter, or an accent on it, has no glyph.
    fn lacks(&self, text: &str) -> Error {
        let charmap = self.font.charmap();
        let unmapped = text
            .chars()
            .find(|&character| charmap.map_unicode(character).is_none());
        let character = unmapped.or(text.chars().next()).unwrap_or_default();

        Error::option(format!(
            "{} has no {}; give a font that has it with {}",
            self.name,
            character_name(character),
            Opt::Font.with("FILE")
        ))
    }

    fn broken(&self, cause: &str) -> Error {
        Error::input(format!("the font is broken: {cause}")).at(&self.name)
    }
}
