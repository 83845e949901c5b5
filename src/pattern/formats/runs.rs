//! The run-length text that RLE and MCell share.
//!
//! Each symbol may have a count in front of it.
//!
//! | Symbol | Meaning |
//! |---|---|
//! | `b` or `.` | A dead cell |
//! | `o` | A live cell |
//! | `A` to `X` | States 1 to 24 |
//! | A prefix, then `A` to `X` | 24 states higher with the first prefix, 48 with the second, and so on |
//! | `$` | The end of a row |
//! | `!` | The end of the pattern |

use std::ops::RangeInclusive;

use super::reader::PatternReader;
use super::syntax::CellPosition;
use crate::error::{Error, Result};
use crate::limits::MAX_COORDINATE;

pub const RLE_PREFIXES: RangeInclusive<char> = 'p'..='y';
pub const MCELL_PREFIXES: RangeInclusive<char> = 'a'..='j';

/// The letters `A` to `X`.
pub const STATES_PER_PREFIX: u8 = 24;

const DEAD: u8 = 0;
const ALIVE: u8 = 1;

/// From one end of the coordinates to the other.
const MAX_SPAN: i64 = 2 * MAX_COORDINATE + 1;

/// Reads run-length text a line at a time. A line may end anywhere, even inside a count.
pub struct RunReader {
    prefixes: RangeInclusive<char>,
    /// Where the first cell goes.
    origin: CellPosition,
    /// Where the next cell goes, counted from the origin.
    column: i64,
    row: i64,
    /// A count that still waits for its symbol.
    count: Option<i64>,
    /// A prefix that still waits for its capital.
    prefix: Option<char>,
}

impl RunReader {
    pub fn new(prefixes: RangeInclusive<char>) -> Self {
        Self {
            prefixes,
            origin: CellPosition::default(),
            column: 0,
            row: 0,
            count: None,
            prefix: None,
        }
    }

    pub fn set_origin(&mut self, origin: CellPosition) {
        self.origin = origin;
    }

    /// The rows begun so far.
    pub fn rows(&self) -> u64 {
        self.row as u64 + 1
    }

    /// Reads one line. If it holds the closing `!`, returns what follows that.
    pub fn read_line<'a>(
        &mut self,
        reader: &mut PatternReader,
        line: &'a str,
    ) -> Result<Option<&'a str>> {
        let mut characters = line.chars();
        while let Some(character) = characters.next() {
            if self.prefix.is_some() && !character.is_ascii_uppercase() {
                self.push_lone_prefix(reader)?;
            }

            match character {
                '0'..='9' => self.add_digit(character)?,
                // Before `b`, which is a prefix in MCell.
                _ if self.prefixes.contains(&character) => self.prefix = Some(character),
                'b' | '.' => self.push_run(reader, DEAD)?,
                'o' => self.push_run(reader, ALIVE)?,
                'A'..='X' => {
                    let state = self.take_state(character)?;
                    self.push_run(reader, state)?;
                }
                '$' => {
                    self.row = self.advance_by_count(self.row)?;
                    self.column = 0;
                }
                // A count before it is no error: some files have one, left from a dropped `$` or `b`.
                '!' => return Ok(Some(characters.as_str())),
                _ => self.check_blank(character)?,
            }
        }
        Ok(None)
    }

    /// Checks that nothing is left half read.
    pub fn finish(&mut self, reader: &mut PatternReader) -> Result<()> {
        if self.prefix.is_some() {
            self.push_lone_prefix(reader)?;
        }
        if let Some(count) = self.count {
            return Err(Error::input(format!(
                "nothing follows the count {count}; is the file cut short?"
            )));
        }
        Ok(())
    }

    fn add_digit(&mut self, digit: char) -> Result<()> {
        let value = u64::from(digit as u8 - b'0');
        let count = self.count.unwrap_or(0) as u64 * 10 + value;
        if count > MAX_SPAN as u64 {
            return Err(Error::limit("a run count is too large; the limit is 2^60"));
        }
        self.count = Some(count as i64);
        Ok(())
    }

    /// The state that a capital stands for, after the waiting prefix if there is one.
    fn take_state(&mut self, capital: char) -> Result<u8> {
        let mut state = u32::from(capital) - u32::from('A') + 1;
        if let Some(prefix) = self.prefix.take() {
            let prefix_number = u32::from(prefix) - u32::from(*self.prefixes.start()) + 1;
            state += prefix_number * u32::from(STATES_PER_PREFIX);
        }
        u8::try_from(state).map_err(|_| Error::input("a state is past 255"))
    }

    /// A prefix with no capital after it is a live cell: syntheses mark gliders with `x` and `y`.
    fn push_lone_prefix(&mut self, reader: &mut PatternReader) -> Result<()> {
        self.prefix = None;
        self.push_run(reader, ALIVE)
    }

    fn push_run(&mut self, reader: &mut PatternReader, state: u8) -> Result<()> {
        let start = self.column;
        self.column = self.advance_by_count(start)?;
        if state == DEAD {
            return Ok(());
        }

        let x = self.origin.x + start;
        let y = self.origin.y + self.row;
        let length = (self.column - start) as u64;
        reader.push_run(x, y, length, state)
    }

    /// Uses up the waiting count, and returns a column or row moved on by it.
    fn advance_by_count(&mut self, position: i64) -> Result<i64> {
        let count = self.count.take().unwrap_or(1);
        if count == 0 {
            return Err(Error::input("a run count is 0"));
        }
        if position + count > MAX_SPAN {
            return Err(Error::limit("the pattern is over 2^60 cells across"));
        }
        Ok(position + count)
    }

    /// Apart from symbols and counts, only blanks between runs are allowed.
    fn check_blank(&self, character: char) -> Result<()> {
        if !character.is_whitespace() {
            return Err(Error::input(format!(
                "'{character}' is not a cell; if the pattern is over, end it with !"
            )));
        }
        if self.count.is_some() {
            return Err(Error::input("a space parts a count from its cells"));
        }
        Ok(())
    }
}
