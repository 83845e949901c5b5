//! How a file writes its rows, and what each of its lines is.

use super::cells::too_large;
use super::glyphs::is_box_drawing;
use super::size_line::parse_size_line;
use super::symbols::{EMPTY, Symbol, SymbolId, SymbolTable, is_variation_selector, unquoted};
use crate::error::Result;
use crate::limits::MAX_BOARD_SIDE;
use crate::messages::quoted;

/// What the top and bottom of a frame, or a line between boards, is drawn with.
const RULE_CHARACTERS: &str = "-_=~+#*|";
const COMMENT_STARTS: [&str; 5] = ["#", "!", "//", "%", "; "];
/// What a spreadsheet writes for a broken formula, which is no comment.
const SPREADSHEET_ERRORS: [&str; 6] = ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];
/// A row may have an index and a last separator as well as its cells, and two characters to a cell.
const MAX_FIELDS: usize = 2 * MAX_BOARD_SIDE + 2;

/// What parts the cells of a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Separation {
    /// Nothing: each character is a cell.
    Packed,
    /// One or more blanks.
    Spaced,
    Delimited(char),
}

impl Separation {
    /// The text of each cell in a line.
    pub fn fields(self, line: &str) -> Box<dyn Iterator<Item = &str> + '_> {
        match self {
            Self::Packed => {
                // Rows that were copied out of a program keep their quotes and commas.
                let bare = line.trim().trim_end_matches(',');
                let is_quoted = unquoted(bare) != bare;
                let row = if is_quoted { unquoted(bare) } else { line };
                Box::new(row.matches(|c| !is_variation_selector(c)))
            }
            Self::Spaced => Box::new(line.split_whitespace()),
            // For fields this short, a closure is much faster than a search for the character.
            #[allow(clippy::manual_pattern_char_comparison)]
            Self::Delimited(separator) => Box::new(line.split(move |c| c == separator)),
        }
    }
}

/// What all the rows of a file have in common. See [`survey`](super::survey::survey).
pub struct RowSyntax {
    pub layout: Separation,
    /// What a drawn frame has to the left and right of each row.
    pub side: Option<char>,
    /// Characters that are cells here, though not by custom.
    pub extra_characters: Vec<char>,
    /// The symbols seen in lines that can only be rows.
    pub alphabet: Vec<Symbol>,
    /// Whether those lines show both a live and a dead symbol.
    pub has_both_symbols: bool,
    /// Whether dead cells are blanks, so that those around a row count.
    pub has_blank_cells: bool,
}

/// A line, and what it is.
pub struct Line {
    pub number: usize,
    pub kind: LineKind,
    /// The one or two whole numbers on the line, if it has nothing else.
    pub numbers: Vec<u64>,
    /// The start of the line, in quotes, for messages.
    pub excerpt: String,
}

pub enum LineKind {
    Row(Fields),
    /// Nothing but this many blanks.
    Blank(usize),
    /// The top or bottom of a frame, or a line between rows or boards.
    Rule,
    Comment,
    /// The numbers or names of the columns, above an index column.
    IndexedHeader,
    /// A title, a heading or any other words.
    Text,
    /// A row but for this field, which is in quotes.
    Damaged(String),
}

/// The fields of a row.
pub struct Fields {
    /// It may be an index, and indexes would fill the table of symbols. So it has no id yet.
    pub first: Symbol,
    /// An id for each field. That of the first is a stand-in.
    pub ids: Vec<SymbolId>,
}

impl RowSyntax {
    /// The symbol in a field, if it can be a cell in this file.
    pub fn symbol_in(&self, layout: Separation, field: &str) -> Option<Symbol> {
        let first = field.chars().next();
        let symbol = match layout {
            Separation::Packed => Symbol::of_character(first?),
            _ => Symbol::parse(field)?,
        };

        let unusual = match symbol {
            Symbol::Character(character) if symbol.usual_side().is_none() => character,
            Symbol::Number(2.0..) if layout == Separation::Packed => first?,
            _ => return Some(symbol),
        };
        if self.extra_characters.contains(&unusual) {
            Some(symbol)
        } else {
            None
        }
    }

    /// What is between the sides of the frame, if the line has them.
    pub fn inside_frame<'a>(&self, line: &'a str) -> Option<&'a str> {
        between(line, self.side?)
    }

    pub fn read_line(&self, number: usize, text: &str, table: &mut SymbolTable) -> Result<Line> {
        Ok(Line {
            number,
            kind: self.kind_of(text, table)?,
            numbers: parse_size_line(text),
            excerpt: quoted(text.trim()),
        })
    }

    fn kind_of(&self, line: &str, table: &mut SymbolTable) -> Result<LineKind> {
        let has_tabbed_cells = self.layout == Separation::Delimited('\t') && line.contains('\t');
        if line.trim().is_empty() && !has_tabbed_cells {
            return Ok(LineKind::Blank(line.chars().count()));
        }
        if self.is_rule(line) {
            return Ok(LineKind::Rule);
        }
        if is_banner(line) {
            return Ok(LineKind::Text);
        }

        let inside = self.inside_frame(line);
        if inside.is_none() && self.is_hash_comment(line) {
            return Ok(LineKind::Comment);
        }
        let row = inside.unwrap_or(line);
        if let Some(header) = self.as_header(row) {
            return Ok(header);
        }
        if let Some(fields) = self.read_fields(row, table)? {
            return Ok(LineKind::Row(fields));
        }

        let starts_with_cell = line.trim_start().starts_with('#') && self.has_character('#');
        if is_comment(line) && !starts_with_cell && !starts_with_spreadsheet_error(line) {
            return Ok(LineKind::Comment);
        }
        if let Some(field) = self.damaged_field(row) {
            return Ok(LineKind::Damaged(quoted(field.trim())));
        }
        if is_comment(line) {
            return Ok(LineKind::Comment);
        }
        Ok(LineKind::Text)
    }

    fn has_character(&self, character: char) -> bool {
        self.alphabet.contains(&Symbol::Character(character))
    }

    /// A line of dashes or of `#` is a row, unless the rows are plainly written with other symbols.
    fn is_rule(&self, line: &str) -> bool {
        if !is_rule_shaped(line) {
            return false;
        }

        let row = self.inside_frame(line).unwrap_or(line.trim());
        let has_only_cells = row.chars().all(|c| self.has_character(c));
        match self.side {
            Some(_) if self.inside_frame(line).is_none() => true,
            Some(side) if row.contains(side) => !row.contains(|c| self.has_character(c)),
            _ if self.layout != Separation::Packed => true,
            _ => self.has_both_symbols && !has_only_cells,
        }
    }

    /// Whether this is a comment such as `# 0 1` or a lone `#`, which could pass for cells.
    fn is_hash_comment(&self, line: &str) -> bool {
        let line = line.trim();
        let opens_comment = line == "#" || line.starts_with("# ");
        opens_comment && self.has_both_symbols && !self.has_character('#')
    }

    /// Knows the header of a table by its rising numbers, or by names after an empty corner.
    fn as_header(&self, row: &str) -> Option<LineKind> {
        if self.layout == Separation::Packed {
            return None;
        }

        let symbols = || self.layout.fields(row).map(Symbol::parse);
        if rising_count(symbols()) > 2 {
            return Some(LineKind::Text);
        }

        let has_empty_corner = symbols().next() == Some(Some(Symbol::Empty));
        let has_names = symbols().skip(1).all(|symbol| symbol.is_none());
        let has_numbers = rising_count(symbols().skip(1)) > 1;
        if has_empty_corner && (has_names || has_numbers) {
            return Some(LineKind::IndexedHeader);
        }
        None
    }

    fn read_fields(&self, row: &str, table: &mut SymbolTable) -> Result<Option<Fields>> {
        let parse = |field: &str| self.symbol_in(self.layout, field);
        let mut fields = self.layout.fields(row);
        let Some(first) = fields.next().and_then(parse) else {
            return Ok(None);
        };

        let mut ids = vec![EMPTY];
        for field in fields {
            match table.id_of_field(field, parse)? {
                Some(id) => ids.push(id),
                None => return Ok(None),
            }
            if ids.len() > MAX_FIELDS {
                return Err(too_large());
            }
        }

        ids.shrink_to_fit();
        Ok(Some(Fields { first, ids }))
    }

    /// The first field that is no cell, in a line that is mostly cells and so is no title.
    fn damaged_field<'a>(&self, row: &'a str) -> Option<&'a str> {
        if self.layout == Separation::Packed && self.has_word(row) {
            return None;
        }

        let mut cell_count = 0;
        let mut stray_count = 0;
        let mut first_stray = None;
        for field in self.layout.fields(row) {
            match self.symbol_in(self.layout, field) {
                Some(symbol) if self.alphabet.contains(&symbol) => cell_count += 1,
                Some(_) => {}
                None => {
                    stray_count += 1;
                    first_stray = first_stray.or(Some(field));
                }
            }
        }

        // Most of a spreadsheet's cells may be empty, and a title starts in its first column.
        let starts_empty = self.layout.fields(row).next() == Some("");
        if cell_count > stray_count || (starts_empty && cell_count > 0) {
            return first_stray;
        }

        // It may also be a row that is written unlike the others.
        let is_cell = |c: char| self.alphabet.contains(&Symbol::of_character(c));
        let is_filler = |c: char| c.is_whitespace() || ",;".contains(c);
        let is_all_cells = row.chars().all(|c| is_cell(c) || is_filler(c));
        if is_all_cells { first_stray } else { None }
    }

    /// Whether two letters that are no cells stand close together.
    fn has_word(&self, line: &str) -> bool {
        let is_prose = |c: &char| !self.has_character(*c);
        let mut words = line.split(|c: char| !c.is_alphabetic());
        words.any(|word| word.chars().filter(is_prose).count() > 1)
    }
}

/// How many fields there are, if they count up from 0 or 1. Otherwise 0.
fn rising_count(fields: impl Iterator<Item = Option<Symbol>>) -> u64 {
    let mut start = None;
    let mut count = 0;

    for field in fields {
        if count > 2 && field == Some(Symbol::Empty) {
            continue;
        }
        let Some(number) = field.and_then(Symbol::whole_number) else {
            return 0;
        };
        let start = *start.get_or_insert(number);
        if start > 1 || number != start + count {
            return 0;
        }
        count += 1;
    }
    count
}

/// What is left of a line that starts and ends with `side`.
pub fn between(line: &str, side: char) -> Option<&str> {
    line.trim().strip_prefix(side)?.strip_suffix(side)
}

pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    COMMENT_STARTS.iter().any(|start| line.starts_with(start))
}

pub fn starts_with_spreadsheet_error(text: &str) -> bool {
    SPREADSHEET_ERRORS
        .iter()
        .any(|error| text.starts_with(error))
}

fn is_rule_character(character: char) -> bool {
    is_box_drawing(character) || RULE_CHARACTERS.contains(character)
}

/// Whether the line is like `-----`, `+---+` or `+-+-+`. It may still be a row.
pub fn is_rule_shaped(line: &str) -> bool {
    let line = line.trim();
    if line.chars().nth(2).is_none() || !line.chars().all(is_rule_character) {
        return false;
    }

    // Two different strokes, as in `--##-`, are cells. So is `-+--`, which has no corners.
    let has_corners = line.starts_with(['+', '|']) && line.ends_with(['+', '|']);
    let is_joint = |c: char| !c.is_ascii() || (has_corners && "+|".contains(c));
    let mut strokes = line.chars().filter(|&c| !is_joint(c));
    let first = strokes.next();
    strokes.all(|stroke| Some(stroke) == first)
}

/// Whether the line is a heading such as `--- 1 ---`, all of whose characters could be cells.
pub fn is_banner(line: &str) -> bool {
    let line = line.trim();
    let middle = line.trim_matches(is_rule_character);
    let has_long_start = line.chars().take(2).all(is_rule_character);
    has_long_start && middle.starts_with(' ') && middle.trim().parse::<u64>().is_ok()
}
