//! Rules: what becomes of each cell, and the strings that say so.
//!
//! [`parse`] tells the notations apart and hands the text to [`counts`], [`map`], [`ranged`] or
//! [`wolfram`].

mod counts;
mod hensel;
mod hexagonal;
mod map;
mod multistate;
mod names;
mod parse;
mod ranged;
mod transitions;
mod wolfram;

use std::fmt;
use std::sync::Arc;

pub use multistate::{
    BARREN, CellCondition, LiveStates, Lookup, Marking, Multistate, NewState, StateSet, Symmetry,
    Table, TableNeighbourhood, TableRow, Tree, WALL,
};
pub use names::NAMED_RULES;
pub use ranged::{CountList, RangedRule, Weights};
pub use transitions::Transitions;

use super::Topology;

/// What becomes of each cell. There is a variant for each family of rules.
///
/// A family is a way for cells to behave, whatever the notation: `B3/S23`, Hensel's letters and
/// `MAP` all describe Life-like rules. Each rule's `text` is a spelling that Golly reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rule {
    /// Cells are dead or alive, and their 3×3 neighbourhood decides which they are next.
    LifeLike {
        transitions: Transitions,
        text: String,
    },
    /// The same, but a cell that does not survive passes through dying states before it is dead.
    /// Meanwhile it is no live neighbour, and nothing is born in its place.
    Generations {
        transitions: Transitions,
        /// From 3 to 256, dead and alive included.
        states: u16,
        text: String,
    },
    /// Each state has a meaning of its own, as in a rule table.
    Multistate(Arc<Multistate>),
    /// A History or Super rule whose walls act unseen. Its cells are only dead or alive.
    Walled(Arc<Multistate>),
    /// Larger than Life and HROT: one count over a neighbourhood of any size decides.
    Ranged(Arc<RangedRule>),
}

impl Rule {
    /// Conway's B3/S23.
    pub fn life() -> Self {
        Self::LifeLike {
            transitions: Transitions::life(),
            text: "B3/S23".into(),
        }
    }

    /// The number of states that a cell can be in.
    pub fn states(&self) -> u16 {
        match self {
            Self::LifeLike { .. } | Self::Walled(_) => 2,
            Self::Multistate(rule) => rule.states(),
            Self::Generations { states, .. } => *states,
            Self::Ranged(rule) => rule.states,
        }
    }

    /// The table of a rule that the packed engines can run. Any other gets a byte for each cell.
    pub(super) fn transitions(&self) -> Option<&Transitions> {
        match self {
            Self::LifeLike { transitions, .. } | Self::Generations { transitions, .. } => {
                Some(transitions)
            }
            Self::Multistate(_) | Self::Walled(_) => None,
            Self::Ranged(rule) => rule.transitions.as_ref(),
        }
    }

    /// How far away a cell's furthest neighbour is, along either axis.
    pub fn range(&self) -> i64 {
        match self {
            Self::Ranged(rule) => rule.weights.reach(),
            _ => 1,
        }
    }

    /// Whether cells are triangles, which point up and down by turns.
    pub(super) fn is_triangular(&self) -> bool {
        matches!(self, Self::Ranged(rule) if rule.is_triangular)
    }

    /// Whether cells behave the same once they have been moved so far to the right and down.
    pub fn allows_shift(&self, (dx, dy): (i64, i64)) -> bool {
        !self.is_triangular() || (dx + dy) % 2 == 0
    }

    /// The shortest side that a bounded grid can have.
    pub fn least_side(&self) -> u64 {
        match self {
            Self::Ranged(rule) => rule.least_side(),
            _ => 1,
        }
    }

    /// How many neighbours a cell has. `None` if they do not all count alike.
    pub fn neighbour_count(&self) -> Option<usize> {
        match self {
            Self::Ranged(rule) if rule.is_weighted() => None,
            _ => Some(self.neighbours().len()),
        }
    }

    /// Whether a cell's next state depends only on its 3×3 square, in the same way everywhere and
    /// always, and empty space stays empty. Only such a rule has a [`Self::next_state`].
    pub fn is_local(&self) -> bool {
        let is_alike_everywhere = !self.is_triangular() && !matches!(self, Self::Walled(_));
        self.range() == 1 && is_alike_everywhere && !self.alternates()
    }

    /// The next state of the middle one of nine cells in reading order. It may be slow, so engines
    /// keep its answers.
    pub(super) fn next_state(&self, cells: [u8; 9]) -> u8 {
        let transitions = match self {
            Self::LifeLike { transitions, .. } | Self::Generations { transitions, .. } => {
                transitions
            }
            Self::Multistate(rule) | Self::Walled(rule) => return rule.next_state(cells),
            Self::Ranged(rule) => return rule.next_state(cells),
        };
        let live_cells = cells
            .iter()
            .fold(0, |bits, &state| bits << 1 | usize::from(state == 1));
        let is_alive_next = transitions.against_still_background(live_cells);

        match cells[4] {
            0 | 1 if is_alive_next => 1,
            0 => 0,
            state => ((u16::from(state) + 1) % self.states()) as u8,
        }
    }

    /// The table of a local rule that has two states.
    pub(super) fn two_state_transitions(&self) -> Option<Transitions> {
        let is_alive_next = |live_cells: usize| {
            let cells = std::array::from_fn(|index| (live_cells >> (8 - index) & 1) as u8);
            self.next_state(cells) == 1
        };
        (self.states() == 2).then(|| Transitions::from_fn(is_alive_next))
    }

    /// Where a cell's neighbours are, as distances to the right and down.
    pub(super) fn neighbours(&self) -> Vec<(i64, i64)> {
        let cells = match self {
            Self::LifeLike { transitions, text }
            | Self::Generations {
                transitions, text, ..
            } => counts::neighbourhood_of(text, transitions),
            Self::Multistate(rule) | Self::Walled(rule) => return rule.neighbours(),
            Self::Ranged(rule) => return rule.neighbours(),
        };

        let mut neighbours = Vec::new();
        let mut bit = transitions::NW;
        for dy in -1..=1 {
            for dx in -1..=1 {
                if cells & bit != 0 {
                    neighbours.push((dx, dy));
                }
                bit >>= 1;
            }
        }
        neighbours
    }

    /// Whether even and odd generations step differently, because the background flashes.
    pub(super) fn alternates(&self) -> bool {
        match self {
            Self::LifeLike { transitions, .. } => transitions.background_flashes(),
            Self::Generations { .. } | Self::Multistate(_) | Self::Walled(_) => false,
            Self::Ranged(rule) => rule.background_flashes(),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LifeLike { text, .. } | Self::Generations { text, .. } => {
                formatter.write_str(text)
            }
            Self::Multistate(rule) | Self::Walled(rule) => formatter.write_str(rule.name()),
            Self::Ranged(rule) => formatter.write_str(&rule.text),
        }
    }
}

/// All that a rule string says, such as `B3/S23:T64,64` or `LifeHistory`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleSpec {
    pub rule: Rule,
    /// The grid after the colon.
    pub topology: Option<Topology>,
    /// A History or Super rule, whose files mark cells with extra states. Odd ones are alive.
    pub marked: Option<Marking>,
}

impl Default for RuleSpec {
    fn default() -> Self {
        Self {
            rule: Rule::life(),
            topology: None,
            marked: None,
        }
    }
}

impl fmt::Display for RuleSpec {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.rule)?;
        if let Some(topology) = self.topology {
            write!(formatter, ":{topology}")?;
        }
        Ok(())
    }
}
