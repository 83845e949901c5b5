//! Pattern files. The format is told by content, and what is not clearly cells is refused.

mod apgcode;
mod detect;
mod life1;
mod macrocell;
mod mcell;
mod plaintext;
mod rle;
mod rle_writer;
mod runs;
mod source;

use std::fmt::Display;
use std::io::Read;

pub use apgcode::is_apgcode;
pub use rle_writer::write_rle;

use self::detect::Format;
use self::source::Lines;
use super::Pattern;
use crate::error::{Error, Result};
use crate::life::CellsBuilder;
use crate::messages::printable;

/// What becomes of a second pattern in a file, which depends on whether its format marks an end.
const IGNORED: &str = "is ignored; give each a file of its own";
const MERGED: &str = "is read as part of the first; give each a file of its own";

/// Reads a pattern in any format. Messages call it `label`.
pub fn read_pattern(input: impl Read, label: &str, max_memory: u64) -> Result<Pattern> {
    let text = source::read_text(input, label)?;
    let mut reader = Reader {
        pattern: Pattern {
            label: label.into(),
            ..Pattern::default()
        },
        cells: CellsBuilder::new(max_memory),
        shift: (0, 0),
        line: 1,
        has_second_pattern: false,
    };
    match reader.read(Lines::new(&text)) {
        Ok(()) => Ok(Pattern {
            cells: reader.cells.finish().shifted(reader.shift),
            ..reader.pattern
        }),
        Err(error) => Err(error.at(format!("{label}, line {}", reader.line))),
    }
}

/// What the readers of all formats fill in.
struct Reader {
    pattern: Pattern,
    cells: CellsBuilder,
    /// What moves all cells once they are read.
    shift: (i64, i64),
    /// The line being read, for messages.
    line: usize,
    has_second_pattern: bool,
}

impl Reader {
    fn read(&mut self, lines: Lines<'_>) -> Result<()> {
        let whole_file = lines;
        let (format, lines) = detect::detect(whole_file, &mut self.line)?;
        if let Some(line) = detect::other_pattern(whole_file, lines.number) {
            self.warn_of_second_pattern(line, IGNORED);
        }

        match format {
            Format::Rle { header_line } => rle::read(self, lines, header_line),
            Format::Plaintext => plaintext::read(self, lines),
            Format::Life105 => life1::read_blocks(self, lines),
            Format::Life106 => life1::read_coordinates(self, lines),
            Format::Macrocell => macrocell::read(self, lines),
            Format::MCell => mcell::read(self, lines),
            Format::Apgcode => apgcode::read(self, lines),
        }
    }

    /// The next line that is not blank, trimmed.
    fn next_line<'a>(&mut self, lines: &mut Lines<'a>) -> Option<&'a str> {
        let (number, line) = lines
            .map(|(number, line)| (number, line.trim()))
            .find(|(_, line)| !line.is_empty())?;
        self.line = number;
        Some(line)
    }

    fn push(&mut self, x: i64, y: i64, length: u64, state: u8) -> Result<()> {
        self.note_state(state);
        self.cells.push(x, y, length, state)
    }

    fn note_state(&mut self, state: u8) {
        if state > 1 && self.pattern.high_states.iter().all(|seen| seen.0 != state) {
            self.pattern.high_states.push((state, self.line));
        }
    }

    /// Adds a row drawn with `.` for dead and `O`, `o` or `*` for alive.
    fn push_drawn_row(&mut self, x: i64, y: i64, row: &str) -> Result<()> {
        for (x, character) in (x..).zip(row.chars()) {
            match character {
                '.' => {}
                'O' | 'o' | '*' => self.push(x, y, 1, 1)?,
                _ => {
                    return Err(Error::input(format!(
                        "'{character}' is not a cell; use . for dead and O or * for alive"
                    )));
                }
            }
        }
        Ok(())
    }

    /// Says once what becomes of another pattern in the same file.
    fn warn_of_second_pattern(&mut self, line: usize, fate: &str) {
        if !self.has_second_pattern {
            self.has_second_pattern = true;
            let label = &self.pattern.label;
            self.pattern
                .warnings
                .push(format!("{label}, line {line}: a second pattern {fate}"));
        }
    }

    fn set_rule(&mut self, rule: impl Display) {
        self.pattern.rule = Some((rule.to_string(), self.line));
    }

    fn set_generation(&mut self, text: &str) -> Result<()> {
        let digits = text.trim().replace(',', "");
        let generation = digits
            .parse::<u64>()
            .ok()
            .filter(|generation| *generation < 1 << 63);
        self.pattern.generation =
            generation.ok_or_else(|| Error::input("the generation must be a number below 2^63"))?;
        Ok(())
    }
}

/// Keeps the first name or author that a file gives, in a form that is safe to print.
fn keep_first(slot: &mut Option<String>, text: &str) {
    if slot.is_none() && !text.trim().is_empty() {
        *slot = Some(printable(
            &text.trim().chars().take(200).collect::<String>(),
        ));
    }
}

/// What follows `prefix`, in any letter case.
fn after<'a>(line: &'a str, prefix: &str) -> Option<&'a str> {
    line.split_at_checked(prefix.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(prefix))
        .map(|(_, rest)| rest)
}

/// Two whole numbers and nothing else, within the range where sums cannot overflow.
fn number_pair(text: &str) -> Option<(i64, i64)> {
    let mut numbers = text
        .split(|c: char| c.is_whitespace() || c == ',')
        .filter(|word| !word.is_empty());
    let mut next = || {
        Some(
            numbers
                .next()?
                .parse::<i128>()
                .ok()?
                .clamp(-(1 << 60), 1 << 60) as i64,
        )
    };
    let pair = (next()?, next()?);
    numbers.next().is_none().then_some(pair)
}
