//! Life 1.05 (blocks of rows) and Life 1.06 (a pair of coordinates on each line).

use super::source::Lines;
use super::{MERGED, Reader, after, number_pair};
use crate::error::{Error, Result};
use crate::life::RuleSpec;
use crate::messages::quoted;
use crate::pattern::placement::Anchor;

pub fn read_blocks(reader: &mut Reader, mut lines: Lines<'_>) -> Result<()> {
    reader.pattern.anchor = Anchor::Absolute;
    let (mut x, mut y) = (0, 0);
    while let Some(line) = reader.next_line(&mut lines) {
        if let Some(corner) = line.strip_prefix("#P") {
            // With no numbers, the block starts where the last one ended.
            (x, y) = if corner.is_empty() {
                (x, y)
            } else {
                coordinates(corner)?
            };
        } else if !read_comment(reader, line) {
            reader.push_drawn_row(x, y, line)?;
            y += 1;
        }
    }
    Ok(())
}

pub fn read_coordinates(reader: &mut Reader, mut lines: Lines<'_>) -> Result<()> {
    reader.pattern.anchor = Anchor::Absolute;
    while let Some(line) = reader.next_line(&mut lines) {
        if !read_comment(reader, line) {
            let (x, y) = coordinates(line)?;
            reader.push(x, y, 1, 1)?;
        }
    }
    Ok(())
}

fn coordinates(text: &str) -> Result<(i64, i64)> {
    number_pair(text).ok_or_else(|| {
        Error::input(format!(
            "{} is not a pair of coordinates",
            quoted(text.trim())
        ))
    })
}

/// Takes the rule from the line if it has one, and tells whether it was a comment at all.
fn read_comment(reader: &mut Reader, line: &str) -> bool {
    if after(line, "#Life 1.0").is_some() && !reader.cells.is_empty() {
        reader.warn_of_second_pattern(reader.line, MERGED);
    }
    match line
        .strip_prefix("#R")
        .filter(|rule| rule.starts_with(char::is_whitespace) || rule.parse::<RuleSpec>().is_ok())
    {
        Some(rule) => reader.set_rule(rule.trim()),
        None if line == "#N" => reader.pattern.rule = None,
        None => {}
    }
    line.starts_with('#')
}
