//! Characters that are not one cell each: half blocks, braille, and emoji beside pairs of blanks.

use std::collections::BTreeSet;

use unicode_width::UnicodeWidthChar;

use super::cells::BoardSize;
use super::symbols::is_variation_selector;

/// By the cells that they show: 1 for the top one, plus 2 for the bottom one.
pub const HALF_BLOCKS: [char; 4] = [' ', '▀', '▄', '█'];

/// Each braille character is this one plus a bit for each of its dots.
const EMPTY_BRAILLE: char = '\u{2800}';
const BRAILLE_BITS: [[u32; 2]; 4] = [[1, 8], [2, 16], [4, 32], [64, 128]];

/// How a file's characters stand for cells.
#[derive(Clone, Copy, PartialEq)]
pub enum Glyphs {
    Plain,
    HalfBlocks,
    /// A missing dot is written as this symbol.
    Braille(char),
    /// One wide character, and narrow ones in pairs to match it.
    Wide(char),
}

impl Glyphs {
    /// `live` is the text of `--live`. A character that it names is a cell.
    pub fn of<'a>(lines: impl Iterator<Item = &'a str> + Clone, live: Option<&str>) -> Self {
        if lines.clone().all(str::is_ascii) {
            return Self::Plain;
        }

        let rows = lines.filter(|line| may_be_row(line));
        let mut used = BTreeSet::new();
        let mut wide = BTreeSet::new();
        for row in rows.clone() {
            used.extend(row.chars().filter(|&c| !is_frame_character(c)));
            wide.extend(wide_characters(row));
        }
        let has_blanks = used.remove(&' ');

        // A single block or braille character is just the symbol for a live cell.
        let is_named = live.is_some_and(|live| live.contains(|c| used.contains(&c)));
        let may_be_mosaic = used.len() > 1 && !is_named;
        if may_be_mosaic && used.iter().all(|c| HALF_BLOCKS.contains(c)) {
            return Self::HalfBlocks;
        }
        if may_be_mosaic && used.iter().all(|&c| dots_of(c).is_some()) {
            let has_blank_cells = has_blanks && !used.contains(&EMPTY_BRAILLE);
            return Self::Braille(if has_blank_cells { ' ' } else { '.' });
        }

        match Vec::from_iter(wide)[..] {
            [only] if rows.clone().all(|row| unpaired(row, only).is_some()) => Self::Wide(only),
            _ => Self::Plain,
        }
    }

    /// The cells in one character.
    pub fn size(self) -> BoardSize {
        let (width, height) = match self {
            Self::Plain | Self::Wide(_) => (1, 1),
            Self::HalfBlocks => (1, 2),
            Self::Braille(_) => (2, 4),
        };
        BoardSize { width, height }
    }

    /// The lines that show the same as this one, with a character for each cell.
    pub fn unpack(self, line: String) -> Vec<String> {
        if self == Self::Plain || !may_be_row(&line) {
            return vec![line];
        }
        if let Self::Wide(wide) = self {
            return vec![unpaired(&line, wide).unwrap_or(line)];
        }

        let mut rows = vec![String::new(); self.size().height];
        for (y, row) in rows.iter_mut().enumerate() {
            for character in line.chars() {
                self.add_cells(character, y, row);
            }
        }
        rows
    }

    /// Adds the cells in row `y` of a half block or a braille character.
    fn add_cells(self, character: char, y: usize, row: &mut String) {
        if let Self::Braille(dead) = self {
            match dots_of(character) {
                Some(dots) => {
                    row.extend(BRAILLE_BITS[y].map(|bit| if dots & bit == 0 { dead } else { '█' }));
                }
                None if character == ' ' => row.push_str("  "),
                None => row.push(character),
            }
            return;
        }

        match HALF_BLOCKS.iter().position(|&block| block == character) {
            Some(cells) if cells >> y & 1 == 1 => row.push('█'),
            Some(_) => row.push(' '),
            None => row.push(character),
        }
    }
}

fn dots_of(character: char) -> Option<u32> {
    let dots = u32::from(character).checked_sub(EMPTY_BRAILLE.into())?;
    (dots < 256).then_some(dots)
}

/// Those that take two columns, of themselves or as an emoji.
fn wide_characters(row: &str) -> impl Iterator<Item = char> {
    let followers = row.chars().skip(1).chain([' ']);
    let pairs = row.chars().zip(followers);
    let wide = pairs.filter(|&(c, next)| c.width() == Some(2) || next == '\u{fe0f}');
    wide.map(|(character, _)| character)
}

/// The row with one of each pair of narrow characters. None if one has no twin and no blank after it.
fn unpaired(row: &str, wide: char) -> Option<String> {
    let mut characters = row.chars().filter(|&c| !is_variation_selector(c));
    let mut cells = String::new();

    while let Some(character) = characters.next() {
        let is_side = character == '|' || is_box_drawing(character);
        if character != wide && !is_side {
            match characters.next() {
                Some(twin) if twin == character || twin == ' ' => {}
                None if character == ' ' => break,
                _ => return None,
            }
        }
        cells.push(character);
    }
    Some(cells)
}

/// Whether the line is not words, a number or a rule. An empty line may be a row.
fn may_be_row(line: &str) -> bool {
    let is_rule = !line.trim().is_empty() && line.trim().chars().all(is_frame_character);
    !is_rule && !is_wordy(line) && !line.contains(|c: char| c.is_ascii_digit())
}

pub fn is_box_drawing(character: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&character)
}

pub fn is_frame_character(character: char) -> bool {
    is_box_drawing(character) || "|+-=".contains(character)
}

/// Whether the line has more letters and digits than the two symbols of a row would be.
pub fn is_wordy(line: &str) -> bool {
    let mut seen = Vec::new();
    for character in line.chars().filter(|c| c.is_alphanumeric()) {
        if !seen.contains(&character) {
            seen.push(character);
        }
        if seen.len() > 2 {
            return true;
        }
    }

    // Such as `t=1`.
    !seen.is_empty() && line.contains([':', '='])
}
