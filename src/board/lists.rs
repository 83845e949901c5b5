//! Nested lists: JSON, Python lists and printed numpy arrays.
//!
//! One scanner reads all three, since they differ only in commas and spelling. It hands on each
//! board as it ends and keeps a byte for each cell, where a tree of JSON values would take 32.

use std::mem;

use super::cells::too_large;
use super::grid::{Grid, SymbolRow};
use super::place::at_line;
use super::style::is_comment;
use super::symbols::{Symbol, SymbolId, SymbolTable, unquoted};
use crate::error::{Error, Result};
use crate::input::lines::NumberedLine;
use crate::limits::{MAX_BOARD_CELLS, MAX_BOARD_SIDE};
use crate::messages::quoted;

const MAX_DEPTH: usize = 32;

/// Takes each board as it ends.
pub type GridSink<'a> = dyn FnMut(Grid, &mut SymbolTable) -> Result<()> + 'a;

/// Whether a line opens a list of cells or of rows, as against a title with brackets in it.
pub fn has_lists<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    for line in lines {
        let Some((before, after)) = line.split_once('[') else {
            continue;
        };
        if is_comment(line) {
            continue;
        }

        let after = after.trim_start();
        let is_in_object = before.contains("\":") || before.contains("':");
        if is_in_object || after.is_empty() || after.starts_with(['[', '(', '{', '"', '\'']) {
            return true;
        }

        let inside = after.split(']').next().unwrap_or(after);
        let mut items = inside.split([',', ' ']).filter(|item| !item.is_empty());
        let has_several = items.clone().nth(1).is_some();
        let is_row = has_several && items.all(|item| Symbol::parse(item).is_some());
        if after.starts_with("array(") || (before.trim().is_empty() && is_row) {
            return true;
        }
    }
    false
}

/// A bracket that is still open.
enum Open {
    List(NestedList),
    Object,
    /// Such as `array(` or `np.int64(`, which adds nothing to what is inside.
    Call,
}

#[derive(Default)]
struct NestedList {
    line: usize,
    cells: Vec<SymbolId>,
    rows: Vec<SymbolRow>,
    /// Whether any list or object has been inside.
    is_nested: bool,
    /// Why its items are no cells. That is no fault in a list beside the board, such as of tags.
    flaw: Option<Error>,
}

#[derive(Default)]
pub struct ListReader {
    open: Vec<Open>,
    /// Rows with no list around them, as printing each in turn gives.
    loose_rows: Vec<SymbolRow>,
    line: usize,
}

impl ListReader {
    pub fn read_line(
        &mut self,
        line: NumberedLine<'_>,
        table: &mut SymbolTable,
        sink: &mut GridSink<'_>,
    ) -> Result<()> {
        self.line = line.number;
        let mut rest = line.text.trim();

        if self.open.is_empty() && (is_comment(rest) || !rest.contains(['[', '{'])) {
            return self.end_loose_rows(table, sink);
        }

        while let Some(character) = rest.chars().next() {
            let mut length = character.len_utf8();
            match character {
                ',' | ';' | ' ' | '\t' => {}
                '[' => self.push(Open::List(self.new_list()))?,
                '{' => self.push(Open::Object)?,
                _ if self.open.is_empty() => {}
                '(' => self.push(Open::List(self.new_list()))?,
                ']' | '}' | ')' => self.close(table, sink)?,
                '#' if self.is_between_rows() || !rest.contains(']') => break,
                _ => {
                    length = item_length(rest);
                    if rest[length..].starts_with('(') {
                        length += 1;
                        self.push(Open::Call)?;
                    } else {
                        self.add_item(&rest[..length], table)?;
                    }
                }
            }
            rest = &rest[length..];
        }
        Ok(())
    }

    /// Ends the text, or a screen of it.
    pub fn finish(&mut self, table: &mut SymbolTable, sink: &mut GridSink<'_>) -> Result<()> {
        if !self.open.is_empty() {
            return Err(at_line(
                self.line,
                "a list is never closed; it is cut short",
            ));
        }
        self.end_loose_rows(table, sink)
    }

    fn end_loose_rows(&mut self, table: &mut SymbolTable, sink: &mut GridSink<'_>) -> Result<()> {
        if self.loose_rows.is_empty() {
            return Ok(());
        }
        let rows = mem::take(&mut self.loose_rows);
        sink(Grid { rows }, table)
    }

    fn new_list(&self) -> NestedList {
        NestedList {
            line: self.line,
            ..NestedList::default()
        }
    }

    /// The list that an item would now belong to.
    fn current_list(&mut self) -> Option<&mut NestedList> {
        let mut brackets = self.open.iter_mut().rev();
        match brackets.find(|open| !matches!(open, Open::Call))? {
            Open::List(list) => Some(list),
            _ => None,
        }
    }

    fn is_between_rows(&mut self) -> bool {
        self.current_list().is_none_or(|list| list.is_nested)
    }

    fn push(&mut self, open: Open) -> Result<()> {
        if self.open.len() == MAX_DEPTH {
            return Err(at_line(self.line, "the lists are nested too deeply"));
        }
        if !matches!(open, Open::Call)
            && let Some(list) = self.current_list()
        {
            list.is_nested = true;
        }
        self.open.push(open);
        Ok(())
    }

    fn add_item(&mut self, item: &str, table: &mut SymbolTable) -> Result<()> {
        let line = self.line;
        let Some(list) = self.current_list() else {
            return Ok(());
        };

        if let Some(id) = table.id_of_field(item, parse_cell)? {
            list.cells.push(id);
        } else if matches!(item, "..." | "…") {
            let fix =
                "save the array, or print it after np.set_printoptions(threshold=sys.maxsize)";
            return Err(at_line(line, format!("it is cut short with '...'; {fix}")));
        } else if let Some(cells) = parse_packed_row(item, table)? {
            list.rows.push(SymbolRow { line, cells });
        } else if list.flaw.is_none() && !item.starts_with("dtype=") {
            list.flaw = Some(at_line(line, format!("{} is not a cell", quoted(item))));
        }

        if list.cells.len().max(list.rows.len()) > MAX_BOARD_SIDE {
            return Err(too_large());
        }
        Ok(())
    }

    fn close(&mut self, table: &mut SymbolTable, sink: &mut GridSink<'_>) -> Result<()> {
        let Some(Open::List(list)) = self.open.pop() else {
            return Ok(());
        };

        let is_flat = !list.is_nested && list.rows.is_empty();
        let is_in_object = !self.open.is_empty() && self.current_list().is_none();
        // An object may hold a size or tags, and a heading may have `[INFO]` or `[3]` in it.
        if is_flat && is_in_object {
            return Ok(());
        }
        if is_flat && self.open.is_empty() && list.cells.len() < 2 {
            return self.end_loose_rows(table, sink);
        }
        if let Some(flaw) = list.flaw {
            return Err(flaw);
        }

        if is_flat {
            return self.add_row(SymbolRow {
                line: list.line,
                cells: list.cells,
            });
        }
        if !list.cells.is_empty() {
            return Err(at_line(list.line, "a list holds both cells and rows"));
        }
        if list.rows.is_empty() {
            return Ok(());
        }
        sink(Grid { rows: list.rows }, table)
    }

    fn add_row(&mut self, row: SymbolRow) -> Result<()> {
        let rows = match self.current_list() {
            Some(list) => &mut list.rows,
            None => &mut self.loose_rows,
        };
        let cells = (rows.len() as u64 + 1) * row.cells.len() as u64;
        if rows.len() == MAX_BOARD_SIDE || cells > MAX_BOARD_CELLS as u64 {
            return Err(too_large());
        }
        rows.push(row);
        Ok(())
    }
}

/// The length of the word or the string that the text starts with.
fn item_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let quote = bytes[0];
    if quote != b'"' && quote != b'\'' {
        let end = bytes.iter().position(|byte| b", ];\t[(){}".contains(byte));
        return end.unwrap_or(bytes.len());
    }

    let mut is_escaped = false;
    for (place, &byte) in bytes.iter().enumerate().skip(1) {
        if byte == quote && !is_escaped {
            return place + 1;
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    // It is only an apostrophe.
    1
}

/// In quotes, `"10"` and `"1."` are rows and not numbers.
fn parse_cell(item: &str) -> Option<Symbol> {
    if matches!(item, "null" | "None") {
        return Some(Symbol::Empty);
    }

    let inside = unquoted(item);
    let is_quoted = inside.len() < item.len();
    if is_quoted && inside.chars().nth(1).is_some() && inside.chars().all(is_packed_cell) {
        return None;
    }
    // JSON writers escape what is not ASCII.
    if is_quoted && inside.starts_with('\\') {
        return Symbol::parse(&serde_json::from_str::<String>(item).ok()?);
    }
    Symbol::parse(item)
}

fn is_packed_cell(character: char) -> bool {
    match Symbol::of_character(character) {
        Symbol::Number(digit) => digit <= 1.0,
        symbol => symbol.usual_side().is_some(),
    }
}

/// The cells of a string such as `"..#."`.
fn parse_packed_row(item: &str, table: &mut SymbolTable) -> Result<Option<Vec<SymbolId>>> {
    let inside = unquoted(item);
    if inside.len() == item.len() || !inside.chars().all(is_packed_cell) {
        return Ok(None);
    }

    let mut cells = Vec::new();
    for character in inside.chars() {
        cells.push(table.id_of(Symbol::of_character(character))?);
    }
    Ok(Some(cells))
}
