//! Plaintext `.cells` files: a row of dots and letters on each line, and comments after `!`.

use super::reader::{PatternReader, SecondPattern};
use super::syntax::{starts_with_keyword, strip_keyword};
use crate::error::{Error, Result};
use crate::input::lines::Lines;

/// Reads a plaintext file. Once it has begun, an empty line is a row of dead cells.
pub fn read(reader: &mut PatternReader, lines: Lines<'_>) -> Result<()> {
    // That of the first row that is not empty.
    let mut first_indentation = None;
    // A heading after some rows, which opens a second pattern if more rows follow.
    let mut later_heading = None;
    let mut y = 0;

    for line in lines.skip_while(|line| line.text.trim().is_empty()) {
        reader.line = line.number;
        let row = line.text.trim();

        if let Some(comment) = row.strip_prefix(['!', '#']) {
            let comment = comment.trim_start();
            read_comment(reader, comment);
            if first_indentation.is_some() && later_heading.is_none() && is_heading(comment) {
                later_heading = Some(line.number);
            }
            continue;
        }

        if !row.is_empty() {
            reader.push_drawn_row(0, y, row)?;
            check_indentation(line.text, &mut first_indentation)?;
            if let Some(heading) = later_heading {
                reader.warn_of_second_pattern(heading, SecondPattern::Merged);
            }
        }
        y += 1;
    }
    Ok(())
}

fn read_comment(reader: &mut PatternReader, comment: &str) {
    if let Some(name) = strip_keyword(comment, "Name:") {
        reader.offer_name(name);
    } else if let Some(discoverer) = strip_keyword(comment, "Author:") {
        reader.offer_discoverer(discoverer);
    }
}

/// Whether a comment is of the kind that stands above a pattern.
fn is_heading(comment: &str) -> bool {
    starts_with_keyword(comment, "Name:") || starts_with_keyword(comment, "Generation ")
}

/// Refuses uneven indentation, since those blanks could be dead cells or could be carelessness.
fn check_indentation(line: &str, first_indentation: &mut Option<usize>) -> Result<()> {
    let indentation = line.chars().take_while(|c| c.is_whitespace()).count();
    let expected = *first_indentation.get_or_insert(indentation);
    if indentation != expected {
        return Err(Error::input(
            "this row is indented unlike the first; write dead cells as dots",
        ));
    }
    Ok(())
}
