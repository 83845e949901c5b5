//! The part of a font that a recipe holds: the words of its text, already shaped.
//!
//! It is a JSON object, with lengths in 2048ths of an em and y upwards:
//!
//! | Key | Value |
//! |---|---|
//! | `metrics` | The ascent, descent, cap height and x-height |
//! | `outlines` | For each glyph, `[verbs, x, y, x, y, ...]`. The verbs are a string of `m`, `l`, `q` and `c`. Each point is relative to the one before |
//! | `words`, `rtl` | For each word that runs left to right, or right to left, `[advance, outline, x, y, outline, x, y, ...]` |

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::{Map, Value as Json, json};

use super::character_name;
use super::word::{
    EM, Glyph, MAX_GLYPH_POINTS, MAX_LINE_POINTS, MAX_REACH, Metrics, ShapedWord, SmoothFont,
    TextWord, words_of,
};
use crate::error::{Error, Result};
use crate::limits::MAX_STORED_GLYPHS_BYTES;
use crate::messages::quoted;
use crate::spelling::Opt;
use crate::vector::{Path, Point, Verb};

/// No word within the limit on text is wider than this, in font units.
const MAX_WORD_WIDTH: i64 = 1 << 29;

/// The font's words for these lines, and its digits. Null if they are too many to store.
pub fn write(font: &dyn SmoothFont, lines: &[String]) -> Json {
    let mut used: BTreeSet<TextWord> = ('0'..='9').map(TextWord::of).collect();
    for line in lines {
        used.extend(words_of(line));
    }

    // Text that is drawn has been set already, so only words that are not drawn can fail here.
    let mut writer = Writer::default();
    for word in &used {
        if let Ok(shaped) = font.shape(word) {
            writer.add(word, &shaped);
        }
    }

    // Single letters let new words be spelled with the glyphs that are stored anyway.
    let letters: BTreeSet<char> = used.iter().flat_map(|word| word.text.chars()).collect();
    for word in letters.into_iter().chain([' ']).map(TextWord::of) {
        if let Ok(shaped) = font.shape(&word)
            && writer.has_glyphs_of(&shaped)
        {
            writer.add(&word, &shaped);
        }
    }

    let metrics = font.metrics();
    let stored = json!({
        "metrics": [metrics.ascent, metrics.descent, metrics.cap_height, metrics.x_height],
        "outlines": writer.outlines,
        "words": writer.left_to_right,
        "rtl": writer.right_to_left,
    });

    // A recipe is ASCII, in which any other character takes at most three bytes for each of its own.
    let text = stored.to_string();
    let escapes = 2 * text.bytes().filter(|byte| !byte.is_ascii()).count();
    if text.len() + escapes > MAX_STORED_GLYPHS_BYTES {
        return Json::Null;
    }
    stored
}

#[derive(Default)]
struct Writer {
    outlines: Vec<Json>,
    /// The place of each in `outlines`.
    indexes: FxHashMap<Arc<Path>, usize>,
    left_to_right: Map<String, Json>,
    right_to_left: Map<String, Json>,
}

impl Writer {
    fn has_glyphs_of(&self, shaped: &ShapedWord) -> bool {
        let is_stored = |glyph: &Glyph| self.indexes.contains_key(&glyph.outline);
        shaped.glyphs.iter().all(is_stored)
    }

    fn add(&mut self, word: &TextWord, shaped: &ShapedWord) {
        let mut numbers = vec![shaped.advance];
        for glyph in &shaped.glyphs {
            let index = self.index_of(&glyph.outline);
            numbers.extend([index as i64, glyph.origin.x, glyph.origin.y]);
        }

        let words = if word.is_right_to_left {
            &mut self.right_to_left
        } else {
            &mut self.left_to_right
        };
        words.insert(word.text.clone(), numbers.into());
    }

    fn index_of(&mut self, outline: &Arc<Path>) -> usize {
        if let Some(&index) = self.indexes.get(outline) {
            return index;
        }

        let verbs: String = outline.segments().map(|(verb, _)| verb.letter()).collect();
        let mut items = vec![Json::from(verbs)];
        let mut previous = Point::default();
        for &point in outline.points() {
            items.push((point.x - previous.x).into());
            items.push((point.y - previous.y).into());
            previous = point;
        }

        let index = self.outlines.len();
        self.outlines.push(items.into());
        self.indexes.insert(outline.clone(), index);
        index
    }
}

/// A font that has only the words of one recipe.
pub struct StoredFont {
    metrics: Metrics,
    /// `None` if the recipe had no room for them.
    words: Option<BTreeMap<TextWord, Arc<ShapedWord>>>,
}

impl StoredFont {
    /// Holds every number to the limits of a font file.
    pub fn read(stored: &Json) -> Result<Self> {
        if stored.is_null() {
            return Ok(Self {
                metrics: Metrics::default(),
                words: None,
            });
        }
        Self::parse(stored).ok_or_else(|| Error::input("its glyphs are not valid"))
    }

    fn parse(stored: &Json) -> Option<Self> {
        let metrics = numbers(stored.get("metrics")?.as_array()?, 2 * EM)?;
        let [ascent, descent, cap_height, x_height] = metrics[..] else {
            return None;
        };
        if metrics.iter().any(|&length| length < 0) {
            return None;
        }

        let mut outlines = Vec::new();
        for outline in stored.get("outlines")?.as_array()? {
            outlines.push(Arc::new(parse_outline(outline)?));
        }

        let mut words = BTreeMap::new();
        for (key, is_right_to_left) in [("words", false), ("rtl", true)] {
            for (text, shaped) in stored.get(key)?.as_object()? {
                let word = TextWord {
                    text: text.clone(),
                    is_right_to_left,
                };
                words.insert(word, Arc::new(parse_word(shaped, &outlines)?));
            }
        }

        Some(Self {
            metrics: Metrics {
                ascent,
                descent,
                cap_height,
                x_height,
            },
            words: Some(words),
        })
    }
}

impl SmoothFont for StoredFont {
    fn metrics(&self) -> Metrics {
        self.metrics
    }

    fn shape(&self, word: &TextWord) -> Result<Arc<ShapedWord>> {
        let Some(words) = &self.words else {
            return Err(Error::option(format!(
                "the recipe had no room for its font's glyphs; give the font with {}",
                Opt::Font.with("FILE")
            )));
        };
        if let Some(shaped) = words.get(word) {
            return Ok(shaped.clone());
        }

        // Such scripts join or mirror their letters, which takes the whole font.
        if word.is_right_to_left {
            return Err(not_stored(&quoted(&word.text)));
        }

        // A new word is spelled letter by letter, without kerning or ligatures.
        let mut spelled = ShapedWord::default();
        for character in word.text.chars() {
            let Some(letter) = words.get(&TextWord::of(character)) else {
                return Err(not_stored(&character_name(character)));
            };
            for glyph in &letter.glyphs {
                spelled.glyphs.push(Glyph {
                    outline: glyph.outline.clone(),
                    origin: Point::new(spelled.advance + glyph.origin.x, glyph.origin.y),
                });
            }
            spelled.advance += letter.advance;

            if spelled.advance.abs() > MAX_WORD_WIDTH || spelled.glyphs.len() > MAX_LINE_POINTS {
                return Err(Error::limit("a word is too large in the recipe's font"));
            }
        }
        Ok(Arc::new(spelled))
    }
}

fn not_stored(what: &str) -> Error {
    Error::option(format!(
        "the recipe stores only the glyphs that its picture used, and {what} is not among them; \
         give the font with {}",
        Opt::Font.with("FILE")
    ))
}

fn parse_outline(stored: &Json) -> Option<Path> {
    let (verbs, coordinates) = stored.as_array()?.split_first()?;
    let verbs = verbs.as_str()?;
    let coordinates = numbers(coordinates, 2 * MAX_REACH)?;
    if !verbs.starts_with('m') || coordinates.len() > 2 * MAX_GLYPH_POINTS {
        return None;
    }

    let mut coordinates = coordinates.into_iter();
    let mut path = Path::default();
    let mut pen = Point::default();
    for letter in verbs.chars() {
        let verb = Verb::ALL.into_iter().find(|verb| verb.letter() == letter)?;

        let mut points = Vec::new();
        for _ in 0..verb.point_count() {
            pen.x += coordinates.next()?;
            pen.y += coordinates.next()?;
            if pen.x.abs().max(pen.y.abs()) > MAX_REACH {
                return None;
            }
            points.push(pen);
        }
        path.push(verb, &points);
    }

    if coordinates.next().is_some() {
        return None;
    }
    Some(path)
}

fn parse_word(stored: &Json, outlines: &[Arc<Path>]) -> Option<ShapedWord> {
    let numbers = numbers(stored.as_array()?, MAX_WORD_WIDTH)?;
    let (&advance, placements) = numbers.split_first()?;

    let mut glyphs = Vec::new();
    for placement in placements.chunks(3) {
        let &[index, x, y] = placement else {
            return None;
        };
        if y.abs() > MAX_REACH {
            return None;
        }
        glyphs.push(Glyph {
            outline: outlines.get(usize::try_from(index).ok()?)?.clone(),
            origin: Point::new(x, y),
        });
    }
    Some(ShapedWord { glyphs, advance })
}

/// The items as whole numbers, if none is further from zero than `most`.
fn numbers(items: &[Json], most: i64) -> Option<Vec<i64>> {
    let mut numbers = Vec::new();
    for item in items {
        let number = item.as_i64()?;
        if !(-most..=most).contains(&number) {
            return None;
        }
        numbers.push(number);
    }
    Some(numbers)
}
