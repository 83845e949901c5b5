//! One row of a rule table, and the neighbourhoods that a row may list.

use super::place::{E, N, NE, NW, S, SE, SW, W};

/// The centre and up to eight neighbours.
pub const MAX_ENTRIES: usize = 9;

/// The neighbours that a rule looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableNeighbourhood {
    VonNeumann,
    Moore,
    Hexagonal,
    OneDimensional,
}

impl TableNeighbourhood {
    /// The neighbours' places in a 3×3 square, in the order in which a row lists them.
    pub fn ring(self) -> &'static [usize] {
        match self {
            Self::VonNeumann => &[N, E, S, W],
            Self::Moore => &[N, NE, E, SE, S, SW, W, NW],
            Self::Hexagonal => &[N, E, SE, S, W, NW],
            Self::OneDimensional => &[W, E],
        }
    }
}

/// Some states, in the order in which a variable lists them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct StateSet {
    listed: Vec<u8>,
    /// A bit for each state.
    mask: [u64; 4],
}

impl StateSet {
    /// Adds a state at the end, unless it is there already.
    pub fn insert(&mut self, state: u8) {
        if !self.contains(state) {
            self.listed.push(state);
            self.mask[usize::from(state / 64)] |= 1 << (state % 64);
        }
    }

    #[inline]
    pub fn contains(&self, state: u8) -> bool {
        self.mask[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }

    /// A bit for each state.
    pub(super) fn mask(&self) -> [u64; 4] {
        self.mask
    }

    pub fn listed(&self) -> &[u8] {
        &self.listed
    }
}

/// What a row asks of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellCondition {
    /// The states that it may be in, as a place among the table's sets.
    pub set: u32,
    /// The number of its variable, if that is bound. Cells with the same number must be equal.
    ///
    /// Numbers count from 0 in the order in which variables settle ties: alphabetically last first.
    pub bound: Option<u8>,
}

/// The new state that a row gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NewState {
    State(u8),
    /// The value of the bound variable with this number.
    Bound(u8),
}

/// One line of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableRow {
    /// The centre, then the [ring](Neighbourhood::ring). Any after those are not used.
    pub entries: [CellCondition; MAX_ENTRIES],
    pub outcome: NewState,
}

/// The value of each bound variable of a row, by its number.
pub type Bindings = [Option<u8>; MAX_ENTRIES];

impl TableRow {
    /// The new state, once the row has matched.
    pub(super) fn outcome_with(&self, bindings: &Bindings) -> Option<u8> {
        match self.outcome {
            NewState::State(state) => Some(state),
            NewState::Bound(variable) => bindings[usize::from(variable)],
        }
    }
}
