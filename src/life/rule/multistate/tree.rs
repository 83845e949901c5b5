//! A rule tree: a decision tree that looks at one cell on each level.

use super::place::{CENTRE, E, N, NE, NW, S, SE, SW, W};
use super::row::TableNeighbourhood;

/// Nodes that each have an entry for every state. The last one is the root.
#[derive(Debug, PartialEq, Eq)]
pub struct Tree {
    states: u16,
    neighbourhood: TableNeighbourhood,
    /// One node after another. An entry is a node of the level below or, on the last, a state.
    entries: Vec<u32>,
}

impl Tree {
    /// Every path from the root must reach a state after one step for each cell that is looked at.
    pub fn new(states: u16, neighbourhood: TableNeighbourhood, entries: Vec<u32>) -> Self {
        Self {
            states,
            neighbourhood,
            entries,
        }
    }

    pub fn states(&self) -> u16 {
        self.states
    }

    pub fn neighbourhood(&self) -> TableNeighbourhood {
        self.neighbourhood
    }

    /// The next state of the middle one of nine cells in reading order.
    pub fn next_state(&self, cells: [u8; 9]) -> u8 {
        let order: &[usize] = match self.neighbourhood {
            TableNeighbourhood::Moore => &[NW, NE, SW, SE, N, W, E, S, CENTRE],
            _ => &[N, W, E, S, CENTRE],
        };
        let states = usize::from(self.states);

        let mut node = self.entries.len() / states - 1;
        for &place in order {
            node = self.entries[node * states + usize::from(cells[place])] as usize;
        }
        node as u8
    }
}
