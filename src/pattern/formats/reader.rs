//! The pattern that is being read, which the modules of all formats fill in.

use crate::error::{Error, Result};
use crate::input::lines::Lines;
use crate::life::CellsBuilder;
use crate::messages::printable;
use crate::pattern::placement::{HighState, Pattern, WrittenRule};

/// Longer names are cut.
const MAX_NAME_CHARACTERS: usize = 200;
const MAX_GENERATION: u64 = 1 << 63;

/// What becomes of a second pattern in a file, which depends on whether its format marks an end.
#[derive(Clone, Copy)]
pub enum SecondPattern {
    Ignored,
    Merged,
}

/// Collects cells and facts from a file, and keeps track of the line for messages.
pub struct PatternReader {
    /// Everything but the cells, which `finish` adds unless they are a tree.
    pub pattern: Pattern,
    pub cells: CellsBuilder,
    /// The number of the line being read. Any error is reported at it.
    pub line: usize,
    has_second_pattern: bool,
}

impl PatternReader {
    pub fn new(label: &str, max_memory: u64) -> Self {
        Self {
            pattern: Pattern {
                label: label.into(),
                ..Pattern::default()
            },
            cells: CellsBuilder::new(max_memory),
            line: 1,
            has_second_pattern: false,
        }
    }

    pub fn finish(self) -> Pattern {
        if self.cells.is_empty() {
            return self.pattern;
        }
        Pattern {
            cells: self.cells.finish(),
            ..self.pattern
        }
    }

    /// Moves to the next line that is not blank, and returns it trimmed.
    pub fn next_line<'a>(&mut self, lines: &mut Lines<'a>) -> Option<&'a str> {
        for line in lines {
            let text = line.text.trim();
            if !text.is_empty() {
                self.line = line.number;
                return Some(text);
            }
        }
        None
    }

    /// Adds `length` cells of one state, from (x, y) to the right.
    pub fn push_run(&mut self, x: i64, y: i64, length: u64, state: u8) -> Result<()> {
        self.note_state(state);
        self.cells.push(x, y, length, state)
    }

    pub fn push_live_cell(&mut self, x: i64, y: i64) -> Result<()> {
        self.cells.push(x, y, 1, 1)
    }

    /// Adds a row drawn with `.` for dead and `O`, `o` or `*` for alive.
    pub fn push_drawn_row(&mut self, left: i64, y: i64, row: &str) -> Result<()> {
        for (x, character) in (left..).zip(row.chars()) {
            match character {
                '.' => {}
                'O' | 'o' | '*' => self.push_live_cell(x, y)?,
                _ => {
                    return Err(Error::input(format!(
                        "'{character}' is not a cell; use . for dead and O or * for alive"
                    )));
                }
            }
        }
        Ok(())
    }

    /// Remembers where a state first appears, in case the rule turns out not to have it.
    pub fn note_state(&mut self, state: u8) {
        let seen = &mut self.pattern.high_states;
        if state > 1 && !seen.iter().any(|high| high.state == state) {
            seen.push(HighState {
                state,
                line: self.line,
            });
        }
    }

    pub fn set_rule(&mut self, text: &str) {
        self.pattern.rule = Some(WrittenRule {
            text: text.into(),
            line: self.line,
        });
    }

    /// Takes the starting generation, which may have commas between its thousands.
    pub fn set_generation(&mut self, text: &str) -> Result<()> {
        let digits = text.trim().replace(',', "");
        let Ok(generation @ 0..=MAX_GENERATION) = digits.parse() else {
            return Err(Error::input("the generation must be a number up to 2^63"));
        };
        self.pattern.generation = generation;
        Ok(())
    }

    /// Takes the pattern's name, unless the file has given one already.
    pub fn offer_name(&mut self, text: &str) {
        if self.pattern.name.is_none() {
            self.pattern.name = printable_name(text);
        }
    }

    /// Takes the name of the discoverer, unless the file has given one already.
    pub fn offer_discoverer(&mut self, text: &str) {
        if self.pattern.discoverer.is_none() {
            self.pattern.discoverer = printable_name(text);
        }
    }

    /// Adds a warning, unless it is there already.
    pub fn warn(&mut self, warning: String) {
        if !self.pattern.warnings.contains(&warning) {
            self.pattern.warnings.push(warning);
        }
    }

    /// Says what becomes of another pattern that starts on `line`. Later ones pass in silence.
    pub fn warn_of_second_pattern(&mut self, line: usize, fate: SecondPattern) {
        if self.has_second_pattern {
            return;
        }
        self.has_second_pattern = true;

        let place = self.pattern.name_line(line);
        let fate = match fate {
            SecondPattern::Ignored => "is ignored",
            SecondPattern::Merged => "is read as part of the first",
        };
        self.warn(format!(
            "{place}: a second pattern {fate}; give each a file of its own"
        ));
    }
}

/// The name in a form that is safe to print, unless it is blank.
fn printable_name(text: &str) -> Option<String> {
    let name: String = text.trim().chars().take(MAX_NAME_CHARACTERS).collect();
    if name.is_empty() {
        return None;
    }
    Some(printable(&name))
}
