//! The lines of `key = value` fields in an RLE file: the header, and Golly's `#CXRLE` line.

use super::syntax::{CellPosition, first_word, strip_keyword};
use crate::error::{Error, Result};
use crate::life::RuleSpec;

const HEADER_KEYS: [&str; 3] = ["x", "y", "rule"];
const FIELD_SEPARATORS: [char; 2] = [',', ';'];

/// How many commas are tried as the end of a rule. Past them, a blank ends it.
const MAX_COMMAS_IN_RULE: usize = 8;

/// Whether this is a line such as `x = 3, y = 3, rule = B3/S23`, as against prose with a sum in it.
pub fn is_header(line: &str) -> bool {
    let Some((key, rest)) = line.split_once('=') else {
        return false;
    };
    let key = key.trim_end();
    if !HEADER_KEYS
        .iter()
        .any(|known| key.eq_ignore_ascii_case(known))
    {
        return false;
    }

    let has_more_fields = rest.contains('=');
    let has_more_words = rest.split_whitespace().nth(1).is_some();
    has_more_fields || !has_more_words
}

/// What a header line says. Any field may be missing, and unknown ones are passed over.
#[derive(Default)]
pub struct RleHeader<'a> {
    pub width: Option<u64>,
    pub height: Option<u64>,
    pub rule: Option<&'a str>,
    /// Whatever else is on the line, which can only be cells that lost their line break.
    pub cells: &'a str,
}

impl<'a> RleHeader<'a> {
    pub fn parse(line: &'a str) -> Self {
        let mut header = Self::default();
        let mut unread = line;

        while let Some((key, rest)) = split_key(unread) {
            let value = header.read_value(key, rest);
            unread = rest[value.len()..].trim_start_matches(is_between_fields);
        }

        let is_remark = unread.starts_with(['#', '(']);
        if !is_remark {
            header.cells = unread;
        }
        header
    }

    /// Reads the value of `key` from the start of `text`, and returns the part that it took.
    fn read_value(&mut self, key: &str, text: &'a str) -> &'a str {
        let digits = up_to(text, |c| !c.is_ascii_digit());

        match key.to_ascii_lowercase().as_str() {
            "x" if !digits.is_empty() => {
                self.width = Some(parse_side(digits));
                digits
            }
            "y" if !digits.is_empty() => {
                self.height = Some(parse_side(digits));
                digits
            }
            "rule" => {
                let rule = leading_rule(text);
                if !rule.is_empty() {
                    self.rule = Some(rule);
                }
                rule
            }
            _ => up_to(text, |c| matches!(c, ',' | ';' | ' ' | '\t')),
        }
    }
}

/// The size is only a hint, so one that is absurdly large is no error.
fn parse_side(digits: &str) -> u64 {
    digits.parse().unwrap_or(u32::MAX).into()
}

/// The rule at the start of `text`. It may hold commas itself, as `B3/S23:T10,10` does.
fn leading_rule(text: &str) -> &str {
    let whole_field = up_to_next_field(text).trim_end_matches([',', ';', ' ']);

    // Golly stops at the first blank, but `Day & Night` and `B3 / S23` mean what they say.
    if whole_field.parse::<RuleSpec>().is_ok() {
        return whole_field;
    }
    first_word(whole_field).trim_end_matches(FIELD_SEPARATORS)
}

fn up_to_next_field(text: &str) -> &str {
    let separators = text.match_indices(FIELD_SEPARATORS);
    for (position, _) in separators.take(MAX_COMMAS_IN_RULE) {
        let after = &text[position + 1..];
        if split_key(after).is_some() && !is_shape_and_grid(after) {
            return &text[..position];
        }
    }
    text
}

/// Whether the text starts as a Larger than Life rule ends, in `NM:T40,40`. That looks like a field.
fn is_shape_and_grid(text: &str) -> bool {
    let Some((shape, grid)) = first_word(text).split_once(':') else {
        return false;
    };
    let has_size = grid.as_bytes().get(1).is_some_and(u8::is_ascii_digit);
    shape.starts_with(['N', 'n']) && has_size
}

/// If the text starts with a field: its key, and all that follows its `=` or `:`.
fn split_key(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let key = up_to(text, |c| !c.is_ascii_alphabetic());
    if key.is_empty() {
        return None;
    }

    let after_key = text[key.len()..].trim_start();
    let rest = after_key.strip_prefix(['=', ':'])?;
    Some((key, rest.trim_start()))
}

fn is_between_fields(character: char) -> bool {
    character.is_whitespace() || FIELD_SEPARATORS.contains(&character)
}

/// The text before the first character for which `is_end` holds, or all of it.
fn up_to(text: &str, is_end: fn(char) -> bool) -> &str {
    let end = text.find(is_end).unwrap_or(text.len());
    &text[..end]
}

/// The `N` of `Gen=N` among the fields of a `#CXRLE` line.
pub fn extended_generation(fields: &str) -> Option<&str> {
    find_field(fields, "Gen").map(first_word)
}

/// The `Pos=X,Y` among the fields of a `#CXRLE` line.
pub fn extended_position(fields: &str) -> Result<Option<CellPosition>> {
    let Some(rest) = find_field(fields, "Pos") else {
        return Ok(None);
    };

    let numbers = up_to(rest, |c| c.is_ascii_alphabetic());
    match CellPosition::parse(numbers) {
        Some(position) => Ok(Some(position)),
        None => Err(Error::input("Pos= takes two numbers, as in Pos=-3,4")),
    }
}

/// All that follows `key =`, wherever that is in the line.
fn find_field<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    for (position, _) in line.char_indices() {
        let (before, from_here) = line.split_at(position);
        let is_inside_word = before.ends_with(char::is_alphabetic);
        if is_inside_word {
            continue;
        }

        if let Some(after_key) = strip_keyword(from_here, key)
            && let Some(rest) = after_key.trim_start().strip_prefix('=')
        {
            return Some(rest.trim_start());
        }
    }
    None
}
