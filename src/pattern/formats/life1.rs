//! Life 1.05 (blocks of rows) and Life 1.06 (a pair of coordinates on each line).

use super::reader::{PatternReader, SecondPattern};
use super::syntax::{CellPosition, starts_with_keyword};
use super::text_boards::find_size_line;
use crate::error::{Error, Result};
use crate::input::lines::Lines;
use crate::life::RuleSpec;
use crate::messages::quoted;
use crate::pattern::placement::Anchor;
use crate::spelling::Opt;

/// Reads Life 1.05, in which `#P x y` opens a block of rows with its top-left corner there.
pub fn read_blocks(reader: &mut PatternReader, mut lines: Lines<'_>) -> Result<()> {
    reader.pattern.anchor = Anchor::Absolute;
    let mut row_start = CellPosition::default();

    while let Some(line) = reader.next_line(&mut lines) {
        if let Some(corner) = line.strip_prefix("#P") {
            // With no numbers, the block starts where the last one ended.
            if !corner.is_empty() {
                row_start = parse_position(corner)?;
            }
        } else if line.starts_with('#') {
            read_comment(reader, line);
        } else {
            reader.push_drawn_row(row_start.x, row_start.y, line)?;
            row_start.y += 1;
        }
    }
    Ok(())
}

/// Reads Life 1.06, in which each line is a live cell.
pub fn read_coordinates(reader: &mut PatternReader, mut lines: Lines<'_>) -> Result<()> {
    reader.pattern.anchor = Anchor::Absolute;
    reader.line = lines.next_number();
    let size_line = find_size_line(&lines)?;

    while let Some(line) = reader.next_line(&mut lines) {
        if line.starts_with('#') {
            read_comment(reader, line);
        } else if size_line == Some(reader.line) {
            let place = reader.pattern.name_line(reader.line);
            reader.warn(format!(
                "{place}: {} is taken for a size and not a cell; {} with {} and \
                 {} keeps the size",
                quoted(line),
                Opt::Board,
                Opt::Coords,
                Opt::Size
            ));
        } else {
            let cell = parse_position(line)?;
            reader.push_live_cell(cell.x, cell.y)?;
        }
    }
    Ok(())
}

fn parse_position(text: &str) -> Result<CellPosition> {
    CellPosition::parse(text).ok_or_else(|| {
        let text = quoted(text.trim());
        Error::input(format!("{text} is not a pair of coordinates"))
    })
}

fn read_comment(reader: &mut PatternReader, line: &str) {
    if starts_with_keyword(line, "#Life 1.0") && !reader.cells.is_empty() {
        reader.warn_of_second_pattern(reader.line, SecondPattern::Merged);
    }

    // Here `#N` is no name. It stands for the normal rule, which is Life.
    if line == "#N" {
        reader.pattern.rule = None;
    }

    // `#R23/36` is a rule, but `#Remark` is not.
    if let Some(rule) = line.strip_prefix("#R")
        && (rule.starts_with(char::is_whitespace) || rule.parse::<RuleSpec>().is_ok())
    {
        reader.set_rule(rule.trim());
    }
}
