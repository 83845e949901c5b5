//! Finds the pattern among whatever was pasted with it, and tells its format.

use super::source::Lines;
use super::{after, apgcode, number_pair, rle};
use crate::error::{Error, Result};
use crate::messages::quoted;

pub enum Format {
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

/// The format, and the lines that hold the pattern. On failure `line` is the line at fault.
pub fn detect<'a>(lines: Lines<'a>, line: &mut usize) -> Result<(Format, Lines<'a>)> {
    if lines.rest.trim().is_empty() {
        return Err(Error::input("the file is empty"));
    }
    // A post may quote a command or a log as well. A header says best which part is the pattern.
    let mut unread = lines;
    let mut parts: Vec<Lines<'a>> = std::iter::from_fn(|| next_code_block(&mut unread)).collect();
    parts.push(unread);
    if let Some(found) = parts.iter().find_map(|part| by_signature(*part)) {
        return Ok(found);
    }
    match parts.iter().find_map(|part| by_cells(*part, &mut 0).ok()) {
        Some(found) => Ok(found),
        None => by_cells(parts[0], line),
    }
}

/// The first line of a pattern in another code block than the one that starts on `first_line`.
pub fn other_pattern(lines: Lines<'_>, first_line: usize) -> Option<usize> {
    let mut unread = lines;
    while let Some(block) = next_code_block(&mut unread) {
        let mut block_lines = block;
        let is_pattern = by_signature(block).is_some() || by_cells(block, &mut 0).is_ok();
        if is_pattern && !block_lines.any(|(number, _)| number == first_line) {
            return Some(block.number);
        }
    }
    None
}

/// The inside of the next forum, Markdown or HTML code block, unless a pattern starts before it.
fn next_code_block<'a>(lines: &mut Lines<'a>) -> Option<Lines<'a>> {
    let mut scan = *lines;
    let (inside, closers) = loop {
        let start = scan;
        let (_, line) = scan.next()?;
        let trimmed = line.trim();
        if trimmed.starts_with(['#', '!']) {
            continue;
        } else if trimmed.starts_with("```") || trimmed.starts_with("~~~") {
            break (scan, &["```", "~~~"][..]);
        } else if let Some(end) = end_of_opening_tags(line) {
            break (
                Lines {
                    rest: &start.rest[end..],
                    ..start
                },
                &["[/code]", "[/CODE]", "</code>", "</pre>"][..],
            );
        } else if signature(trimmed, 0).is_some() || ends_bare_rle(trimmed) {
            return None;
        }
    };
    *lines = inside;
    let mut length = inside.rest.len();
    while let (before, Some((_, line))) = (*lines, lines.next()) {
        if let Some(at) = closers.iter().filter_map(|closer| line.find(closer)).min() {
            length = inside.rest.len() - before.rest.len() + at;
            break;
        }
    }
    Some(Lines {
        rest: &inside.rest[..length],
        ..inside
    })
}

fn end_of_opening_tags(line: &str) -> Option<usize> {
    let start = ["[code]", "[CODE]", "[code=", "<code", "<pre"]
        .iter()
        .find_map(|tag| line.find(tag))?;
    Some(start + line[start..].find([']', '>'])? + 1)
}

/// A line that names its format beyond doubt.
fn signature(line: &str, number: usize) -> Option<Format> {
    match line {
        _ if line.starts_with("[M2]") => Some(Format::Macrocell),
        _ if after(line, "#MCell").is_some() => Some(Format::MCell),
        _ if rle::is_header(line) => Some(Format::Rle {
            header_line: Some(number),
        }),
        _ => None,
    }
}

/// Whether the line could open RLE that has no header. Words such as `bob` and `WOW!` could not.
fn is_bare_rle(line: &str) -> bool {
    let (body, ended) = line
        .split_once('!')
        .map_or((line, false), |(body, _)| (body, true));
    let letters = if body.contains('$') {
        "bo$.xy ABCDEFGHIJKLMNOPQRSTUVWX"
    } else {
        "bo.A"
    };
    let counted = body.contains(|c: char| c.is_ascii_digit() || c == '$');
    body.chars()
        .all(|c| c.is_ascii_digit() || letters.contains(c))
        && body.contains(['b', 'o', 'A', '$'])
        && (counted || (ended && line.ends_with('!')))
}

pub fn ends_bare_rle(line: &str) -> bool {
    line.contains('$') && line.ends_with('!') && is_bare_rle(line)
}

fn by_signature(lines: Lines<'_>) -> Option<(Format, Lines<'_>)> {
    let mut scan = lines;
    loop {
        let (start, (number, line)) = (scan, scan.next()?);
        match signature(line.trim(), number) {
            Some(format @ Format::Rle { .. }) => return Some((format, lines)),
            Some(format) => return Some((format, start)),
            None if ends_bare_rle(line.trim()) => return None,
            None => {}
        }
    }
}

/// Goes by the first line of cells. Prose may come first only if an opening comment shows where it
/// ends, since it could otherwise be a damaged part of the pattern.
fn by_cells<'a>(lines: Lines<'a>, at: &mut usize) -> Result<(Format, Lines<'a>)> {
    let (mut body, mut scan) = (lines, lines);
    let mut prose = None;
    // What the comments so far say that the file is.
    let mut announced = None;
    while let (start, Some((number, line))) = (scan, scan.next()) {
        let line = line.trim();
        let opens_life =
            after(line, "#Life").is_some() || after(line, "#P ").and_then(number_pair).is_some();
        let format = if announced.is_none() && (opens_life || line.starts_with('!')) {
            announced = Some(if opens_life {
                Format::Life105
            } else {
                Format::Plaintext
            });
            body = if prose.take().is_some() { start } else { body };
            continue;
        } else if line.is_empty() || line.starts_with(['#', '!']) {
            continue;
        } else if after(line, "Code:").is_some() || line.eq_ignore_ascii_case("select all") {
            body = scan;
            continue;
        } else if line.chars().all(|c| ".Oo*".contains(c)) {
            announced.take().unwrap_or(Format::Plaintext)
        } else if number_pair(line).is_some() {
            Format::Life106
        } else if is_bare_rle(line) {
            Format::Rle { header_line: None }
        } else if apgcode::is_apgcode(line) {
            Format::Apgcode
        } else if let Some(format) = announced.take() {
            // That format's own reader says best what is wrong.
            format
        } else {
            prose = prose.or(Some((number, line)));
            continue;
        };
        announced = Some(format);
        break;
    }
    match (prose, announced) {
        (None, Some(format)) => Ok((format, body)),
        (None, None) => Err(Error::input("there is no pattern here, only comments")),
        (Some((number, line)), _) => {
            *at = number;
            let formats = "RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell or an apgcode";
            Err(Error::input(format!(
                "{} is neither cells nor a comment; expected {formats}",
                quoted(line)
            )))
        }
    }
}
