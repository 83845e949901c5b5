//! Rules: every family reduced to one table of 512 neighbourhoods and a number of states.

mod hensel;
mod names;
mod parse;

use std::fmt;

pub use names::NAMED_RULES;

use super::Topology;

/// Whether a cell is alive next, for each 3×3 neighbourhood. From the highest bit down, the index
/// holds NW, N, NE, W, the cell itself, E, SW, S and SE.
pub type Table = [bool; 512];

const NW: usize = 256;
const N: usize = 128;
const NE: usize = 64;
const W: usize = 32;
const CENTRE: usize = 16;
const E: usize = 8;
const SW: usize = 4;
const S: usize = 2;
const SE: usize = 1;

/// What becomes of each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    table: Box<Table>,
    states: u16,
    /// A spelling that Golly reads.
    text: String,
}

impl Rule {
    /// Conway's B3/S23.
    pub fn life() -> Self {
        let table = std::array::from_fn(|index| match (index & !CENTRE).count_ones() {
            2 => index & CENTRE != 0,
            count => count == 3,
        });
        Self {
            table: Box::new(table),
            states: 2,
            text: "B3/S23".into(),
        }
    }

    /// 2, or up to 256 for a Generations rule.
    pub fn states(&self) -> u16 {
        self.states
    }

    /// Whether the background flashes, so that even and odd generations step differently.
    pub(super) fn alternates(&self) -> bool {
        self.table[0] && !self.table[511]
    }

    /// The table that steps from an even or odd generation.
    ///
    /// Where B0 fills the background, what is stored is how cells differ from it, as in Golly. So
    /// an empty neighbourhood stays empty under every table that this returns.
    pub(super) fn table_from(&self, odd: bool) -> Table {
        let filled_now = self.table[0] && (self.table[511] || odd);
        let background = if filled_now { 511 } else { 0 };
        std::array::from_fn(|index| self.table[index ^ background] != self.table[background])
    }
}

/// All that a rule string says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleSpec {
    pub rule: Rule,
    pub topology: Option<Topology>,
    /// A History or Super rule, whose files mark cells with extra states. Odd ones are alive.
    pub marked: bool,
}

impl Default for RuleSpec {
    fn default() -> Self {
        Self {
            rule: Rule::life(),
            topology: None,
            marked: false,
        }
    }
}

impl fmt::Display for RuleSpec {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.rule.text)?;
        self.topology
            .map_or(Ok(()), |topology| write!(formatter, ":{topology}"))
    }
}
