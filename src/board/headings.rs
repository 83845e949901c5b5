//! The lines above a list of cells: a title, the names of the columns, or a damaged first cell.

use super::size_line::parse_size_line;
use super::style::starts_with_spreadsheet_error;
use super::symbols::{Symbol, unquoted};

/// What separates the fields of a table, as against the words of a title.
const DELIMITERS: [char; 3] = [',', ';', '\t'];

const COLUMN_NAMES: [&str; 9] = ["x", "y", "i", "j", "r", "c", "row", "col", "column"];

/// What programs write where a number is missing.
const NOT_NUMBERS: [&str; 10] = [
    "nan",
    "inf",
    "infinity",
    "na",
    "<na>",
    "n/a",
    "null",
    "none",
    "nil",
    "undefined",
];

/// What a line above the list is, if it is not numbers alone.
pub enum Heading {
    Title,
    ColumnNames,
    /// A word and a number in two fields, such as `width,9`. It could be a title or a cell.
    Doubtful,
    DamagedCell,
}

impl Heading {
    pub fn of(text: &str, is_under_column_names: bool) -> Self {
        let words = words_of(text);
        let has_number = words.iter().any(|word| is_number(word));
        let is_table_row = text.trim_end_matches(DELIMITERS).contains(DELIMITERS);

        if is_size(text) {
            return Self::Title;
        }
        if is_slip(text, &words) || (is_under_column_names && is_table_row && has_number) {
            return Self::DamagedCell;
        }

        if words.len() != 2 {
            Self::Title
        } else if words.iter().all(|word| is_one_of(word, &COLUMN_NAMES)) {
            Self::ColumnNames
        } else if has_number && (is_table_row || is_under_column_names) {
            Self::Doubtful
        } else {
            Self::Title
        }
    }
}

/// Whether a lone number is what is left of a cell, as in `,3`, as against a count or a side.
pub fn is_half_a_cell(text: &str, is_under_column_names: bool) -> bool {
    // A spreadsheet saves a count as `3,` too, but above the names of the columns.
    text.starts_with(DELIMITERS) || (is_under_column_names && text.contains(DELIMITERS))
}

fn words_of(text: &str) -> Vec<&str> {
    let words = text.split(|c: char| c.is_whitespace() || DELIMITERS.contains(&c));
    words
        .map(unquoted)
        .filter(|word| !word.is_empty())
        .collect()
}

/// Such as `9x12`, but not `3,4x`.
fn is_size(text: &str) -> bool {
    let size = unquoted(text.trim_end_matches(DELIMITERS));
    let ends_in_digit = size.ends_with(|c: char| c.is_ascii_digit());
    parse_size_line(size).len() == 2 && ends_in_digit && !size.contains(DELIMITERS)
}

/// Such as `3,4x` or `NaN,0`, which are no title wherever they stand.
fn is_slip(text: &str, words: &[&str]) -> bool {
    let letters = text.chars().filter(|c| c.is_alphabetic()).count();
    if text.starts_with(|c: char| c.is_ascii_digit()) && letters < 2 {
        return true;
    }

    let has_missing = words.iter().any(|word| is_missing_number(word));
    has_missing
        && words
            .iter()
            .all(|word| is_missing_number(word) || is_number(word))
}

fn is_number(word: &str) -> bool {
    matches!(Symbol::parse(word), Some(Symbol::Number(_)))
}

fn is_missing_number(word: &str) -> bool {
    let unsigned = word.trim_start_matches(['+', '-']);
    is_one_of(unsigned, &NOT_NUMBERS) || starts_with_spreadsheet_error(word)
}

fn is_one_of(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| word.eq_ignore_ascii_case(name))
}
