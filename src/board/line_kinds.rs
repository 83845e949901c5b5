//! Questions about the lines of a file, once each has its kind.

use super::place::at_line;
use super::style::{Line, LineKind};
use super::symbols::{BLANK, EMPTY, Symbol};
use crate::error::Result;
use crate::spelling::Opt;

pub fn is_row(line: &Line) -> bool {
    matches!(line.kind, LineKind::Row(_))
}

/// Whether the line is nothing but separators.
pub fn is_filler(line: &Line) -> bool {
    match &line.kind {
        LineKind::Row(row) => row.first == Symbol::Empty && row.ids.iter().all(|&id| id == EMPTY),
        _ => false,
    }
}

pub fn may_be_size(line: &Line) -> bool {
    !line.numbers.is_empty() && !line.numbers.contains(&0)
}

/// Whether the line is surely neither a row nor a size.
pub fn is_text(line: &Line) -> bool {
    !matches!(line.kind, LineKind::Row(_) | LineKind::Blank(_)) && !may_be_size(line)
}

/// Refuses a line that is nearly a row, since passing over it would move the cells.
pub fn check_undamaged<'a>(lines: impl Iterator<Item = &'a Line>) -> Result<()> {
    for line in lines {
        if let LineKind::Damaged(field) = &line.kind
            && line.numbers.is_empty()
        {
            let cause = format!(
                "{field} is not a cell; correct it, or name it with {}",
                Opt::Live
            );
            return Err(at_line(line.number, cause));
        }
    }
    Ok(())
}

/// A lone `#` beside a comment is one too, if the rows are written in full and so it is too short.
pub fn mark_empty_comments(lines: &mut [Line]) {
    let is_lone_hash = |line: &Line| line.excerpt == "'#'";

    let mut widths = Vec::new();
    for line in lines.iter() {
        if let LineKind::Row(fields) = &line.kind
            && !is_lone_hash(line)
            && !may_be_size(line)
        {
            widths.push(fields.ids.iter().skip(1).filter(|&&id| id != BLANK).count());
        }
    }
    if widths.iter().any(|&width| width == 0 || width != widths[0]) {
        return;
    }

    let is_comment = |line: &Line| matches!(line.kind, LineKind::Comment);
    for place in 0..lines.len() {
        let mut neighbours = lines.iter().skip(place.saturating_sub(1)).take(3);
        if is_lone_hash(&lines[place]) && neighbours.any(is_comment) {
            lines[place].kind = LineKind::Comment;
        }
    }
}
