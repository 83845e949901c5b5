//! The words that a line is cut into, and what a smooth font says about each.
//!
//! Each word is shaped apart from the others, with its kerning and ligatures. Each digit and each
//! space is a word of its own, so a recipe can store every word of a caption whatever its numbers.

use std::panic::RefUnwindSafe;
use std::sync::Arc;

use unicode_bidi::ParagraphBidiInfo;

use crate::error::Result;
use crate::vector::{Path, Point};

/// Every font is scaled to this many units to the em.
pub const EM: i64 = 2048;

/// How far a glyph may reach from its origin, and how wide it may be, in font units.
pub const MAX_REACH: i64 = 16 * EM;
/// The most points in one glyph.
pub const MAX_GLYPH_POINTS: usize = 1 << 14;
/// The most points in one line of text.
pub const MAX_LINE_POINTS: usize = 1 << 20;

/// A font of outlines.
pub trait SmoothFont: Send + Sync + RefUnwindSafe {
    fn metrics(&self) -> Metrics;

    /// Fails on a character that the font lacks.
    fn shape(&self, word: &TextWord) -> Result<Arc<ShapedWord>>;
}

/// Distances from the baseline, in font units. None is negative.
#[derive(Clone, Copy, Default)]
pub struct Metrics {
    pub ascent: i64,
    pub descent: i64,
    pub cap_height: i64,
    pub x_height: i64,
}

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TextWord {
    pub text: String,
    pub is_right_to_left: bool,
}

impl TextWord {
    pub fn of(character: char) -> Self {
        Self {
            text: character.into(),
            is_right_to_left: false,
        }
    }

    pub fn is_digit(&self) -> bool {
        matches!(self.text.as_bytes(), [b'0'..=b'9'])
    }
}

/// A word's glyphs, in font units with y upwards.
#[derive(Default)]
pub struct ShapedWord {
    pub glyphs: Vec<Glyph>,
    pub advance: i64,
}

pub struct Glyph {
    pub outline: Arc<Path>,
    /// From the start of the word.
    pub origin: Point,
}

/// The words of a line, from left to right as they are shown.
pub fn words_of(line: &str) -> Vec<TextWord> {
    if line.is_empty() {
        return Vec::new();
    }
    let (levels, runs) = ParagraphBidiInfo::new(line, None).visual_runs(0..line.len());

    let mut words = Vec::new();
    for run in runs {
        let is_right_to_left = levels[run.start].is_rtl();
        let first = words.len();
        split_run(&line[run], is_right_to_left, &mut words);

        if is_right_to_left {
            words[first..].reverse();
        }
    }
    words
}

/// Adds the words of text that runs in one direction.
fn split_run(run: &str, is_right_to_left: bool, words: &mut Vec<TextWord>) {
    let stands_alone = |character: &char| *character == ' ' || character.is_ascii_digit();
    let characters: Vec<char> = run.chars().collect();

    for chunk in characters.chunk_by(|left, right| !stands_alone(left) && !stands_alone(right)) {
        words.push(TextWord {
            text: chunk.iter().collect(),
            is_right_to_left: is_right_to_left && !stands_alone(&chunk[0]),
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(line: &str) -> Vec<String> {
        words_of(line).into_iter().map(|word| word.text).collect()
    }

    #[test]
    fn digits_and_spaces_stand_alone() {
        assert_eq!(texts("B3/S23 fi"), ["B", "3", "/S", "2", "3", " ", "fi"]);
    }

    #[test]
    fn hebrew_runs_from_the_right_and_its_numbers_from_the_left() {
        assert_eq!(texts("דור 12 אב"), ["אב", " ", "1", "2", " ", "דור"]);
    }
}
