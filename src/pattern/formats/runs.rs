//! The run-length text that RLE and MCell share.

use std::ops::RangeInclusive;

use super::Reader;
use crate::error::{Error, Result};
use crate::limits::MAX_COORDINATE;

/// From one end of the coordinates to the other.
const MAX_SPAN: i64 = 2 * MAX_COORDINATE + 1;

/// A place in run-length text, kept from one line to the next.
pub struct Runs {
    /// The letters that raise the state of the capital after them by 24, 48 and so on.
    prefixes: RangeInclusive<char>,
    origin: (i64, i64),
    x: i64,
    y: i64,
    count: Option<u64>,
    prefix: Option<char>,
}

impl Runs {
    pub fn new(prefixes: RangeInclusive<char>, origin: (i64, i64)) -> Self {
        Self {
            prefixes,
            origin,
            x: 0,
            y: 0,
            count: None,
            prefix: None,
        }
    }

    /// The rows begun so far.
    pub fn rows(&self) -> u64 {
        self.y as u64 + 1
    }

    /// Reads one line, and tells whether it held the closing `!`.
    pub fn read_line(&mut self, reader: &mut Reader, line: &str) -> Result<bool> {
        for character in line.chars() {
            if !character.is_ascii_uppercase() {
                self.end_prefix(reader)?;
            }
            match character {
                '0'..='9' => {
                    let count = self.count.unwrap_or(0) * 10 + u64::from(character as u8 - b'0');
                    self.count = Some(count);
                    if count > MAX_SPAN as u64 {
                        return Err(Error::limit("a run count is too large; the limit is 2^60"));
                    }
                }
                _ if self.prefixes.contains(&character) => self.prefix = Some(character),
                'b' | '.' => self.put(reader, 0)?,
                'o' => self.put(reader, 1)?,
                'A'..='X' => {
                    let group = self.prefix.take().map_or(0, |prefix| {
                        prefix as u32 - *self.prefixes.start() as u32 + 1
                    });
                    let state = u8::try_from(group * 24 + (character as u32 - 'A' as u32 + 1));
                    self.put(
                        reader,
                        state.map_err(|_| Error::input("a state is past 255"))?,
                    )?;
                }
                '$' => (self.x, self.y) = (0, self.take_count(self.y)?),
                // Some files have a count here, left over from a dropped `$` or `b`.
                '!' => return Ok(true),
                _ if character.is_whitespace() && self.count.is_none() => {}
                _ if character.is_whitespace() => {
                    return Err(Error::input("a space parts a count from its cells"));
                }
                _ => {
                    return Err(Error::input(format!(
                        "'{character}' is not a cell; if the pattern is over, end it with !"
                    )));
                }
            }
        }
        Ok(false)
    }

    /// Checks that nothing is left half read.
    pub fn finish(&mut self, reader: &mut Reader) -> Result<()> {
        self.end_prefix(reader)?;
        match self.count {
            Some(count) => Err(Error::input(format!(
                "nothing follows the count {count}; is the file cut short?"
            ))),
            None => Ok(()),
        }
    }

    /// A prefix with no capital after it is a live cell: syntheses mark gliders with `x` and `y`.
    fn end_prefix(&mut self, reader: &mut Reader) -> Result<()> {
        self.prefix.take().map_or(Ok(()), |_| self.put(reader, 1))
    }

    /// `position` moved on by the pending count.
    fn take_count(&mut self, position: i64) -> Result<i64> {
        match self.count.take().unwrap_or(1) as i64 {
            0 => Err(Error::input("a run count is 0")),
            count if position + count > MAX_SPAN => {
                Err(Error::limit("the pattern is over 2^60 cells across"))
            }
            count => Ok(position + count),
        }
    }

    fn put(&mut self, reader: &mut Reader, state: u8) -> Result<()> {
        let start = self.x;
        self.x = self.take_count(start)?;
        reader.push(
            self.origin.0 + start,
            self.origin.1 + self.y,
            (self.x - start) as u64,
            state,
        )
    }
}
