//! Boards that are lists of their live cells.

use super::cells::{Board, BoardSize};
use super::headings::{Heading, is_half_a_cell};
use super::place::at_line;
use super::style::{is_comment, starts_with_spreadsheet_error};
use super::symbols::Symbol;
use super::text::TextBoard;
use crate::error::{Error, Result};
use crate::input::lines::Lines;
use crate::messages::{counted, quoted};
use crate::spelling::Opt;

/// With 0 and one other number there are only this many different pairs.
const PAIRS_OF_TWO_SYMBOLS: usize = 4;
/// So many pairs are enough to tell a list of cells from a board of two columns.
const SAMPLED_PAIRS: usize = 64;

/// The order of the two numbers that give a live cell. Both count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Coords {
    /// The column, then the row.
    Xy,
    /// The row, then the column, as in `board[y][x]`.
    Yx,
}

#[derive(Clone, Copy, PartialEq)]
struct NumberPair {
    first: f64,
    second: f64,
}

/// The part of a file that gives one cell, or stands above the cells.
enum CoordinateEntry {
    Pair(NumberPair),
    Number(f64),
    /// More than two numbers.
    Row,
    Words,
}

/// Calls `visit` for each innermost bracket, or each line if there are none, until it says to stop.
fn for_each_entry(
    text: &str,
    mut visit: impl FnMut(CoordinateEntry, usize, &str) -> Result<bool>,
) -> Result<()> {
    // The inside of the last bracket, which may go on over several lines.
    let mut inside: Option<String> = None;

    for line in Lines::new(text) {
        let is_remark = is_comment(line.text) && !starts_with_spreadsheet_error(line.text);
        if line.text.trim().is_empty() || is_remark {
            continue;
        }
        let is_bracketed = inside.is_some() || line.text.contains(['[', ']', '(', ')']);
        let is_object_line = line.text.contains(['{', '}']) || line.text.contains("\":");
        if !is_bracketed {
            if let Some(entry) = parse_entry(line.text)
                && !is_object_line
                && !visit(entry, line.number, line.text)?
            {
                return Ok(());
            }
            continue;
        }

        for character in line.text.chars().chain([' ']) {
            if matches!(character, '[' | '(') {
                inside = Some(String::new());
            } else if matches!(character, ']' | ')') {
                if let Some(text) = inside.take()
                    && let Some(entry) = parse_entry(&text)
                    && !visit(entry, line.number, &text)?
                {
                    return Ok(());
                }
            } else if let Some(inside) = &mut inside {
                inside.push(character);
            }
        }
    }

    if inside.is_some() || text.matches('[').count() > text.matches(']').count() {
        return Err(Error::input("a list is never closed; it is cut short"));
    }
    Ok(())
}

/// None if there are only separators.
fn parse_entry(text: &str) -> Option<CoordinateEntry> {
    let words = text.split(|c: char| c.is_whitespace() || ",;".contains(c));

    let mut numbers = Vec::new();
    for word in words.filter(|word| !word.is_empty()) {
        match Symbol::parse(word) {
            Some(Symbol::Number(_)) if numbers.len() == 2 => return Some(CoordinateEntry::Row),
            Some(Symbol::Number(number)) => numbers.push(number),
            Some(Symbol::Empty) => {}
            _ => return Some(CoordinateEntry::Words),
        }
    }

    match numbers[..] {
        [number] => Some(CoordinateEntry::Number(number)),
        [first, second] => Some(CoordinateEntry::Pair(NumberPair { first, second })),
        _ => None,
    }
}

/// Refuses what is, or may be, a list of cells, since nothing says which number is the row.
pub fn refuse_pairs(text: &str) -> Result<()> {
    let mut pairs = Vec::new();
    let mut first_line = None;
    let mut is_list = true;

    let scanned = for_each_entry(text, |entry, line, text| {
        // A spreadsheet's row of `1,,,1` is no pair.
        let is_sparse = [",,", ";;", "\t\t"].iter().any(|gap| text.contains(gap));
        let starts_empty = text.starts_with([',', ';']);
        match entry {
            CoordinateEntry::Pair(pair) if !is_sparse && !starts_empty => {
                first_line.get_or_insert(line);
                pairs.push(pair);
            }
            CoordinateEntry::Number(_) | CoordinateEntry::Words if pairs.len() < 2 => {
                pairs.clear();
                first_line = None;
            }
            _ => is_list = false,
        }
        Ok(is_list && pairs.len() < SAMPLED_PAIRS)
    });

    let Some(line) = first_line else {
        return Ok(());
    };
    if scanned.is_err() || !is_list || pairs.len() < 2 {
        return Ok(());
    }

    let fix = format!(
        "give {} with {} or {}, and {}",
        Opt::Board,
        Opt::Coords.with("xy"),
        Opt::Coords.with("yx"),
        Opt::Size
    );
    if !has_two_symbols(&pairs) {
        let cause = "these are pairs of numbers, and either could be the row";
        return Err(at_line(line, format!("{cause}; {fix}")));
    }

    let has_repeat = pairs.len() > PAIRS_OF_TWO_SYMBOLS
        || (1..pairs.len()).any(|place| pairs[..place].contains(&pairs[place]));
    if has_repeat {
        return Ok(());
    }
    let cause = "these could be rows of two cells, or a list of live cells";
    Err(at_line(
        line,
        format!("{cause}; for rows give {}, and for a list {fix}", Opt::Live),
    ))
}

/// Whether there is only 0 and one other number, leaving aside a first pair that may be a size.
fn has_two_symbols(pairs: &[NumberPair]) -> bool {
    let skipped = usize::from(pairs.len() > PAIRS_OF_TWO_SYMBOLS);
    let numbers = pairs[skipped..]
        .iter()
        .flat_map(|pair| [pair.first, pair.second]);

    let mut others = numbers.filter(|&number| number != 0.0);
    let live = others.next();
    others.all(|number| Some(number) == live)
}

/// Reads a list of live cells.
pub fn read(text: &str, order: Coords, size: Option<BoardSize>) -> Result<TextBoard> {
    let Some(size) = size else {
        return Err(Error::option(format!(
            "{} needs {}, since a list of cells does not show the board's size",
            Opt::Coords,
            Opt::Size
        )));
    };
    let size = BoardSize::checked(size.width as u64, size.height as u64)?;

    let mut list = CoordinateList {
        order,
        size,
        cells: vec![0; size.area()],
        listed: 0,
        numbers_above: Vec::new(),
        has_words: false,
        has_column_names: false,
        doubtful_warning: None,
    };
    for_each_entry(text, |entry, line, text| {
        let added = list.add(entry, line, text.trim());
        added.map_err(|cause| at_line(line, cause))?;
        Ok(true)
    })?;
    list.finish()
}

struct CoordinateList {
    order: Coords,
    size: BoardSize,
    cells: Vec<u8>,
    /// How many cells have been read.
    listed: u64,
    /// The lone numbers above the list: a count, or the sides.
    numbers_above: Vec<f64>,
    has_words: bool,
    has_column_names: bool,
    /// About the last line that was skipped although it may have been meant as a cell.
    doubtful_warning: Option<String>,
}

impl CoordinateList {
    fn add(&mut self, entry: CoordinateEntry, line: usize, text: &str) -> Result<(), String> {
        let is_above_list = self.listed == 0;
        match entry {
            CoordinateEntry::Pair(pair) if is_above_list && self.is_size(pair) => {}
            CoordinateEntry::Pair(pair) => self.add_cell(pair, text)?,
            CoordinateEntry::Number(number) if is_above_list => {
                self.add_number_above(number, text)?
            }
            CoordinateEntry::Words if is_above_list => self.add_heading(line, text)?,
            _ => return Err(not_a_pair(text)),
        }
        Ok(())
    }

    fn add_number_above(&mut self, number: f64, text: &str) -> Result<(), String> {
        if self.numbers_above.len() == 3 || is_half_a_cell(text, self.has_column_names) {
            return Err(not_a_pair(text));
        }
        self.numbers_above.push(number);
        Ok(())
    }

    fn add_heading(&mut self, line: usize, text: &str) -> Result<(), String> {
        match Heading::of(text, self.has_column_names) {
            Heading::Title => {}
            Heading::ColumnNames => {
                // No cell stands above these.
                self.doubtful_warning = None;
                self.has_column_names = true;
            }
            Heading::Doubtful => {
                let cause = not_a_pair(text);
                self.doubtful_warning = Some(format!("line {line}: {cause}; it is skipped"));
            }
            Heading::DamagedCell => return Err(not_a_pair(text)),
        }
        self.has_words = true;
        Ok(())
    }

    /// In either order, the size is outside the board. So it cannot be a cell.
    fn is_size(&self, pair: NumberPair) -> bool {
        let width = self.size.width as f64;
        let height = self.size.height as f64;
        let is_width_first = pair.first == width && pair.second == height;
        is_width_first || (pair.first == height && pair.second == width)
    }

    fn add_cell(&mut self, pair: NumberPair, text: &str) -> Result<(), String> {
        let (x, y) = match self.order {
            Coords::Xy => (pair.first, pair.second),
            Coords::Yx => (pair.second, pair.first),
        };
        if x.fract() != 0.0 || y.fract() != 0.0 {
            return Err(format!("{} is not a pair of whole numbers", quoted(text)));
        }

        let columns = 0.0..self.size.width as f64;
        let rows = 0.0..self.size.height as f64;
        if !columns.contains(&x) || !rows.contains(&y) {
            return Err(format!(
                "cell ({x}, {y}) is outside the board of {}, whose cells count from 0; \
                 check {} and {}",
                self.size,
                Opt::Coords,
                Opt::Size
            ));
        }

        self.cells[y as usize * self.size.width + x as usize] = 1;
        self.listed += 1;
        Ok(())
    }

    fn finish(self) -> Result<TextBoard> {
        if self.listed == 0 && (self.has_words || self.numbers_above.len() > 1) {
            return Err(Error::input("it holds no pairs of coordinates"));
        }

        let mut read = TextBoard::new(Board::from_cells(self.size.width, self.cells));
        read.warnings.extend(self.doubtful_warning);

        let expected = [self.listed, self.size.width as u64, self.size.height as u64];
        for number in self.numbers_above {
            if !expected.iter().any(|&known| known as f64 == number) {
                let listed = counted(self.listed, "cell");
                read.warnings.push(format!(
                    "the number above the list is {number}, but it has {listed}; the list is used"
                ));
            }
        }
        Ok(read)
    }
}

fn not_a_pair(text: &str) -> String {
    format!("{} is not a pair of coordinates", quoted(text))
}
