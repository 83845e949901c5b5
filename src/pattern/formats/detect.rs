//! Finds the pattern among whatever was pasted with it, and tells its format.
//!
//! A signature, which is a line that names its format beyond doubt, is believed first. Without
//! one, the first line of cells decides.

use super::code_blocks::CodeBlocks;
use super::syntax::{CellPosition, is_comment, starts_with_keyword, strip_keyword};
use super::{apgcode, rle, rle_header};
use crate::error::Error;
use crate::input::lines::{Lines, NumberedLine};
use crate::messages::quoted;

/// The formats that a pattern file can have.
#[derive(Clone, Copy)]
pub enum PatternFormat {
    /// Whatever comes before the header line and is no comment is prose.
    Rle {
        header_line: Option<usize>,
    },
    Plaintext,
    Life105,
    Life106,
    Macrocell,
    MCell,
    Apgcode,
}

/// The part of a file that holds the pattern.
pub struct FoundPattern<'a> {
    pub format: PatternFormat,
    pub lines: Lines<'a>,
}

/// Why no pattern was found.
pub struct NoPattern {
    pub error: Error,
    /// The number of the line at fault.
    pub line: usize,
}

impl NoPattern {
    fn in_whole_file(cause: &str) -> Self {
        Self {
            error: Error::input(cause),
            line: 1,
        }
    }

    fn because_of_prose(line: NumberedLine<'_>) -> Self {
        let text = quoted(line.text.trim());
        let formats = "RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell or an apgcode";
        Self {
            error: Error::input(format!(
                "{text} is neither cells nor a comment; expected {formats}"
            )),
            line: line.number,
        }
    }
}

/// The pattern in a file, which may be a whole forum post or web page.
pub fn find_pattern<'a>(file: &Lines<'a>) -> Result<FoundPattern<'a>, NoPattern> {
    if file.rest().trim().is_empty() {
        return Err(NoPattern::in_whole_file("the file is empty"));
    }

    let CodeBlocks {
        blocks: mut parts,
        rest,
    } = CodeBlocks::find(file, clearly_starts_pattern);
    parts.push(rest);

    // A post may quote a command or a log as well. A signature says best which part is the pattern.
    for part in &parts {
        if let Some(found) = find_by_signature(part) {
            return Ok(found);
        }
    }
    for part in &parts {
        if let Ok(found) = find_by_cells(part) {
            return Ok(found);
        }
    }
    // No part has a pattern, so say what is wrong with the first.
    find_by_cells(&parts[0])
}

/// The first line of a code block that holds another pattern than `found`.
pub fn find_other_pattern(file: &Lines<'_>, found: &FoundPattern<'_>) -> Option<usize> {
    let found_line = found.lines.next_number();

    for block in CodeBlocks::find(file, clearly_starts_pattern).blocks {
        let is_found_one = block.clone().any(|line| line.number == found_line);
        if !is_found_one && holds_pattern(&block) {
            return Some(block.next_number());
        }
    }
    None
}

fn holds_pattern(block: &Lines<'_>) -> bool {
    if find_by_signature(block).is_some() {
        return true;
    }
    // A block of nothing but dots stands for something left out.
    let is_ellipsis = block.rest().chars().all(|c| c == '.' || c.is_whitespace());
    !is_ellipsis && find_by_cells(block).is_ok()
}

fn clearly_starts_pattern(line: &str) -> bool {
    format_signed_by(line).is_some()
        || rle_header::is_header(line)
        || rle::is_last_line_of_cells(line)
}

/// The format that must open with this line.
fn format_signed_by(line: &str) -> Option<PatternFormat> {
    if line.starts_with("[M2]") {
        Some(PatternFormat::Macrocell)
    } else if starts_with_keyword(line, "#MCell") {
        Some(PatternFormat::MCell)
    } else {
        None
    }
}

fn find_by_signature<'a>(part: &Lines<'a>) -> Option<FoundPattern<'a>> {
    let mut unread = part.clone();
    loop {
        let from_this_line = unread.clone();
        let line = unread.next()?;
        let text = line.text.trim();

        if let Some(format) = format_signed_by(text) {
            return Some(FoundPattern {
                format,
                lines: from_this_line,
            });
        }
        if rle_header::is_header(text) {
            // The comments above the header belong to the pattern.
            let header_line = Some(line.number);
            return Some(FoundPattern {
                format: PatternFormat::Rle { header_line },
                lines: part.clone(),
            });
        }
        // RLE without a header has ended, and any signature after it is another pattern's.
        if rle::is_last_line_of_cells(text) {
            return None;
        }
    }
}

/// Goes by the first line of cells.
///
/// Prose may come first only if a format's opening comment shows where it ends, since it could
/// otherwise be a damaged part of the pattern.
fn find_by_cells<'a>(part: &Lines<'a>) -> Result<FoundPattern<'a>, NoPattern> {
    let mut unread = part.clone();
    let mut pattern_lines = part.clone();
    let mut first_prose = None;
    // What the lines so far say that the file is.
    let mut format = None;

    loop {
        let from_this_line = unread.clone();
        let Some(line) = unread.next() else {
            break;
        };
        let text = line.text.trim();

        if format.is_none()
            && let Some(announced) = format_announced_by(text)
        {
            format = Some(announced);
            if first_prose.is_some() {
                first_prose = None;
                pattern_lines = from_this_line;
            }
            continue;
        }
        if text.is_empty() || is_comment(text) {
            continue;
        }
        if is_forum_caption(text) {
            pattern_lines = unread.clone();
            continue;
        }

        // If the line is not cells, the reader of the announced format says best what is wrong.
        format = format_of_cells(text, format).or(format);
        if format.is_some() {
            break;
        }
        if first_prose.is_none() {
            first_prose = Some(line);
        }
    }

    if let Some(prose) = first_prose {
        return Err(NoPattern::because_of_prose(prose));
    }
    match format {
        Some(format) => Ok(FoundPattern {
            format,
            lines: pattern_lines,
        }),
        None => Err(NoPattern::in_whole_file(
            "there is no pattern here, only comments; if it was pasted, it may have lost its line breaks",
        )),
    }
}

/// The format that usually opens with this comment. The cells may still show it to be another.
fn format_announced_by(line: &str) -> Option<PatternFormat> {
    let block_position = strip_keyword(line, "#P ").and_then(CellPosition::parse);

    if starts_with_keyword(line, "#Life") || block_position.is_some() {
        Some(PatternFormat::Life105)
    } else if line.starts_with('!') {
        Some(PatternFormat::Plaintext)
    } else {
        None
    }
}

/// The format in which this line is cells. Two formats draw rows alike, and `announced` tells which.
fn format_of_cells(line: &str, announced: Option<PatternFormat>) -> Option<PatternFormat> {
    let is_drawn_row = line.chars().all(|c| matches!(c, '.' | 'O' | 'o' | '*'));

    if is_drawn_row {
        Some(announced.unwrap_or(PatternFormat::Plaintext))
    } else if CellPosition::parse(line).is_some() {
        Some(PatternFormat::Life106)
    } else if rle::is_line_of_cells(line) {
        Some(PatternFormat::Rle { header_line: None })
    } else if apgcode::is_apgcode(line) {
        Some(PatternFormat::Apgcode)
    } else {
        None
    }
}

/// Whether this is the "Code: Select all" that is copied from a forum along with a pattern.
fn is_forum_caption(line: &str) -> bool {
    starts_with_keyword(line, "Code:") || line.eq_ignore_ascii_case("select all")
}
