//! The line above a board that states its size.

use super::cells::BoardSize;
use crate::math::saturating_usize;

/// A longer number is a row of digits.
const MAX_DIGITS: usize = 6;

/// The one or two whole numbers in a line such as `12`, `9 12`, `9,12,,,` or `9x12`. Else none.
pub fn parse_size_line(line: &str) -> Vec<u64> {
    let is_separator = |c: char| c.is_whitespace() || ",;\"".contains(c);
    let line = line.trim_start_matches([' ', '"']);
    if !line.starts_with(|c: char| c.is_ascii_digit()) {
        return Vec::new();
    }

    let mut numbers = Vec::new();
    let words = line.split(|c| is_separator(c) || "xX×".contains(c));
    for word in words.filter(|word| !word.is_empty()) {
        let is_padded = word.len() > 1 && word.starts_with(['0', '+']);
        let is_plain = word.len() <= MAX_DIGITS && !is_padded;
        match word.parse() {
            Ok(number) if is_plain && numbers.len() < 2 => numbers.push(number),
            _ => return Vec::new(),
        }
    }
    numbers
}

/// The numbers of a file's size lines, which come in either order.
#[derive(Default)]
pub struct StatedSize {
    pub numbers: Vec<u64>,
    /// Where the first of them stands.
    pub line: usize,
}

impl StatedSize {
    pub fn add(&mut self, numbers: &[u64], line: usize) {
        if self.numbers.is_empty() {
            self.line = line;
        }
        self.numbers.extend(numbers);
    }

    /// The sizes that the numbers could mean.
    pub fn readings(&self) -> Vec<BoardSize> {
        let size = |width: u64, height: u64| BoardSize {
            width: saturating_usize(width),
            height: saturating_usize(height),
        };
        match self.numbers[..] {
            [] => Vec::new(),
            [side] => vec![size(side, side)],
            [first, second, ..] => vec![size(first, second), size(second, first)],
        }
    }

    /// Whether the numbers describe a board of this size. One number may be either side.
    pub fn agrees_with(&self, size: BoardSize) -> bool {
        match self.numbers[..] {
            [] => true,
            [side] => side == size.width as u64 || side == size.height as u64,
            _ => self.readings().contains(&size),
        }
    }

    /// The warning for a size that the rows contradict.
    pub fn warning(&self, size: BoardSize) -> Option<String> {
        if self.agrees_with(size) {
            return None;
        }

        let numbers: Vec<String> = self.numbers.iter().map(u64::to_string).collect();
        Some(format!(
            "line {}: the size is given as {}, but the rows make {size}; the rows are used",
            self.line,
            numbers.join(" by ")
        ))
    }
}
