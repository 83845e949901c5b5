//! What the numbers of an array stand for: live and dead cells, states, or levels.

use std::io::BufRead;

use super::cells::Board;
use super::npy::{NpyReader, NumberBoard};
use super::symbols::Symbol;
use crate::error::{Error, Result};
use crate::spelling::Opt;

/// Whole numbers up to this are states, whatever the rule.
const MAX_PLAIN_STATE: u8 = 15;

/// The steps from the least number to the greatest. They are cells 1 to this, so that 0 is still
/// the background, and they leave room in a palette for a grid, marks and text.
pub const LEVELS: u8 = 192;

/// What the cells of a recording are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// The states of the rule, which are dead and alive unless it has more.
    RuleStates,
    /// So many states, of no rule that lifegif knows.
    OtherStates(u16),
    /// Steps along a ramp. See [`LEVELS`].
    Levels,
}

/// How numbers become cells.
pub enum Numbering {
    /// 0 is dead, and there is one other number, which is known once it has appeared.
    ZeroAndOther(Option<f64>),
    /// Those that `--live` names are alive.
    Named(Vec<Symbol>),
    /// All are alive but this one.
    AllBut(f64),
    /// Each is a state, out of so many.
    States(u16),
    Levels {
        least: f64,
        greatest: f64,
    },
}

impl Numbering {
    /// For boards that a rule of so many `states` has made. `live` is the text of `--live`.
    pub fn of_rule(states: u16, live: Option<&str>) -> Self {
        match live {
            Some(text) => Self::Named(text.split([',', ' ']).filter_map(Symbol::parse).collect()),
            None if states > 2 => Self::States(states),
            None => Self::ZeroAndOther(None),
        }
    }

    /// For any boards at all, going by every number in them. The rule has so many `states`.
    pub fn to_draw(
        file: NpyReader<impl BufRead>,
        states: u16,
        live: Option<&str>,
    ) -> Result<(Self, Meaning)> {
        let found = Survey::of(file)?;
        if live.is_some() {
            return Ok((Self::of_rule(states, live), Meaning::RuleStates));
        }

        let fits = |most: f64| found.are_bytes && found.greatest <= most;

        if states > 2 && fits(f64::from(states - 1)) {
            return Ok((Self::States(states), Meaning::RuleStates));
        }
        if found.least == found.greatest {
            return Ok((Self::AllBut(0.0), Meaning::RuleStates));
        }
        if !found.has_three_values {
            return Ok((Self::AllBut(found.least), Meaning::RuleStates));
        }
        if fits(MAX_PLAIN_STATE.into()) {
            let states = found.greatest as u16 + 1;
            return Ok((Self::States(states), Meaning::OtherStates(states)));
        }

        let levels = Self::Levels {
            least: found.least,
            greatest: found.greatest,
        };
        Ok((levels, Meaning::Levels))
    }

    /// Whether cells are only ever 0 or 1.
    pub fn has_two_states(&self) -> bool {
        !matches!(self, Self::States(_) | Self::Levels { .. })
    }

    /// The cells of one board.
    pub fn cells_of(&mut self, board: &NumberBoard) -> Result<Board> {
        let mut cells = Vec::with_capacity(board.size.area());

        if let Some(bytes) = board.zeros_and_ones() {
            let mut both = Vec::new();
            self.convert(&[0.0, 1.0], board.number, &mut both)?;
            let for_zero = both[0];
            let for_one = both[1];
            cells.extend(
                bytes
                    .iter()
                    .map(|&byte| if byte == 0 { for_zero } else { for_one }),
            );
        } else {
            board.visit(|numbers| self.convert(numbers, board.number, &mut cells))?;
        }
        Ok(Board::from_cells(board.size.width, cells))
    }

    fn convert(&mut self, numbers: &[f64], board: u64, cells: &mut Vec<u8>) -> Result<()> {
        match self {
            Self::ZeroAndOther(other) => {
                *other = other.or_else(|| numbers.iter().copied().find(|&number| number != 0.0));
                let live = other.unwrap_or(1.0);
                if let Some(third) = first_that(numbers, |number| number != 0.0 && number != live) {
                    return Err(not_two_states(board, live, third));
                }
                cells.extend(numbers.iter().map(|&number| u8::from(number != 0.0)));
            }
            Self::Named(live) => cells.extend(numbers.iter().map(|&number| {
                let truth = Symbol::Truth(number != 0.0);
                u8::from(live.contains(&Symbol::Number(number)) || live.contains(&truth))
            })),
            Self::AllBut(dead) => {
                cells.extend(numbers.iter().map(|number| u8::from(number != dead)))
            }
            Self::States(count) => {
                let is_no_state = |number: f64| !is_byte(number) || number >= f64::from(*count);
                if let Some(number) = first_that(numbers, is_no_state) {
                    return Err(Error::input(format!(
                        "board {board} holds {number}, and the rule's states are 0 to {}",
                        *count - 1
                    )));
                }
                cells.extend(numbers.iter().map(|&number| number as u8));
            }
            Self::Levels { least, greatest } => {
                // Halving keeps the widest range finite.
                let range = *greatest / 2.0 - *least / 2.0;
                cells.extend(numbers.iter().map(|number| {
                    let fraction = (number / 2.0 - *least / 2.0) / range;
                    1 + ((fraction * f64::from(LEVELS)) as u8).min(LEVELS - 1)
                }));
            }
        }
        Ok(())
    }
}

/// Reads a file of one board, for a rule of so many `states`.
pub fn read_npy(bytes: &[u8], label: &str, states: u16, live: Option<&str>) -> Result<Board> {
    let mut file = NpyReader::new(bytes, label, Some(bytes.len() as u64));
    let Some(board) = file.next_board()? else {
        return Err(Error::input(format!("{label} holds no board")));
    };
    if file.next_board()?.is_some() {
        return Err(Error::input(format!(
            "{label} holds several boards; save one of them, such as frames[0], or draw them all with {}",
            Opt::Replay
        )));
    }

    // As in a picture, 0 and 255 are dead and alive. So are 0 and any number that is no state.
    let as_states = Numbering::of_rule(states, live).cells_of(&board);
    let as_live_cells = || Numbering::of_rule(2, live).cells_of(&board);
    let cells = match as_states {
        Ok(cells) if states > 255 && cells.cells().contains(&255) => as_live_cells().or(Ok(cells)),
        Ok(cells) => Ok(cells),
        Err(error) => as_live_cells().or(Err(error)),
    };
    cells.map_err(|error| error.at(label))
}

/// Whether a file has no number but 0 and one other.
pub fn is_zero_and_other(mut file: NpyReader<impl BufRead>) -> Result<bool> {
    let mut numbering = Numbering::ZeroAndOther(None);
    while let Some(board) = file.next_board()? {
        if numbering.cells_of(&board).is_err() {
            return Ok(false);
        }
    }
    Ok(true)
}

fn not_two_states(board: u64, live: f64, third: f64) -> Error {
    if third.is_nan() {
        return not_finite(board, third);
    }
    Error::input(format!(
        "it holds both {live} and {third}, and a board has 0 and one other number; save it as \
         board == 1, name the live number with {}, or give a {} that has those states",
        Opt::Live,
        Opt::Rule
    ))
}

fn not_finite(board: u64, number: f64) -> Error {
    let what = if number.is_nan() {
        "NaN, or a value that is not a real number"
    } else {
        "an infinite value"
    };
    Error::input(format!(
        "board {board} holds {what}; replace it, as np.nan_to_num does"
    ))
}

/// The first number that passes a test which hardly any do.
fn first_that(numbers: &[f64], test: impl Fn(f64) -> bool) -> Option<f64> {
    // A loop that never stops early can use vector instructions.
    if !numbers
        .iter()
        .fold(false, |any, &number| any | test(number))
    {
        return None;
    }
    numbers.iter().copied().find(|&number| test(number))
}

fn is_byte(number: f64) -> bool {
    f64::from(number as u8) == number
}

/// What numbers a file has, over all its boards.
struct Survey {
    least: f64,
    greatest: f64,
    has_three_values: bool,
    /// Whether all are whole, and from 0 to 255.
    are_bytes: bool,
}

impl Survey {
    fn of(mut file: NpyReader<impl BufRead>) -> Result<Self> {
        let mut survey = Self {
            least: f64::INFINITY,
            greatest: f64::NEG_INFINITY,
            has_three_values: false,
            are_bytes: true,
        };

        while let Some(board) = file.next_board()? {
            let added = match board.zeros_and_ones() {
                Some(_) => survey.add(&[0.0, 1.0], board.number),
                None => board.visit(|numbers| survey.add(numbers, board.number)),
            };
            added.map_err(|error| error.at(file.label()))?;
        }
        Ok(survey)
    }

    fn add(&mut self, numbers: &[f64], board: u64) -> Result<()> {
        // Most boards have only the two values that have been seen already.
        let is_new = |number: f64| number != self.least && number != self.greatest;
        if self.least.is_finite() && first_that(numbers, is_new).is_none() {
            return Ok(());
        }

        for &number in numbers {
            if !number.is_finite() {
                return Err(not_finite(board, number));
            }

            let has_two_values = self.least < self.greatest;
            self.has_three_values |=
                has_two_values && number != self.least && number != self.greatest;
            self.are_bytes &= is_byte(number);
            self.least = self.least.min(number);
            self.greatest = self.greatest.max(number);
        }
        Ok(())
    }
}
