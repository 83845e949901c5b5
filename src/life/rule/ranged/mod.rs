//! Larger than Life and HROT: rules that go by one count over a neighbourhood of any size.
//!
//! Every notation and shape comes down to the same thing. Each place around a cell has a
//! [weight](Weights), and so has each state. The *count* is the sum of the two multiplied, over all
//! places, the cell's own included. A list of counts gives births, and another survivals.

mod count_list;
mod notation;
mod shapes;
mod weights;

pub use count_list::CountList;
pub use notation::parse;
pub use weights::Weights;

use super::Transitions;
use super::transitions::NW;
use crate::life::{Surface, Topology};

/// A Larger than Life or HROT rule.
#[derive(Debug, PartialEq, Eq)]
pub struct RangedRule {
    pub weights: Weights,
    /// Whether the weights are upside down for a cell whose coordinates have an odd sum.
    pub is_triangular: bool,
    /// One for each state. Without them, live cells weigh 1 and all others nothing.
    pub state_weights: Option<Vec<u8>>,
    pub births: CountList,
    pub survivals: CountList,
    pub states: u16,
    /// The same rule as a table of 3×3 squares, if it can be one.
    pub transitions: Option<Transitions>,
    pub text: String,
    /// The number after `R`. Triangles reach twice as far sideways.
    written_range: u64,
    /// The count of a cell amid cells that all weigh 1.
    total_weight: i64,
}

impl RangedRule {
    pub fn weight_of_state(&self, state: u8) -> i64 {
        match &self.state_weights {
            Some(weights) => weights.get(usize::from(state)).map_or(0, |&w| w.into()),
            None => i64::from(state == 1),
        }
    }

    /// The lowest and the highest count that a cell can have.
    pub fn count_limits(&self) -> (i64, i64) {
        let states = 0..=u8::MAX;
        let heaviest = states.map(|state| self.weight_of_state(state)).max();
        let heaviest = heaviest.unwrap_or(0);

        let mut lowest = 0;
        let mut highest = 0;
        for (_, weight) in self.weights.places() {
            lowest += weight.min(0) * heaviest;
            highest += weight.max(0) * heaviest;
        }
        (lowest, highest)
    }

    /// What becomes of a cell in this state that has this count.
    fn outcome(&self, state: u8, count: i64) -> u8 {
        match state {
            0 => u8::from(self.births.contains(count)),
            1 if self.survivals.contains(count) => 1,
            _ => ((u16::from(state) + 1) % self.states) as u8,
        }
    }

    /// What becomes of a cell amid cells in the same state.
    fn outcome_amid(&self, state: u8) -> u8 {
        self.outcome(state, self.total_weight * self.weight_of_state(state))
    }

    /// Whether cells are born in empty space (B0).
    fn fills_background(&self) -> bool {
        self.outcome_amid(0) == 1
    }

    /// Whether the background fills and then empties again, for ever.
    pub fn background_flashes(&self) -> bool {
        self.fills_background() && self.outcome_amid(1) == 0
    }

    /// The true state of empty space. As in Golly, engines store how cells differ from it.
    pub fn background(&self, generation: u64) -> u8 {
        if self.background_flashes() {
            (generation % 2) as u8
        } else {
            u8::from(self.fills_background())
        }
    }

    /// As [`Rule::next_state`](super::Rule::next_state).
    pub fn next_state(&self, cells: [u8; 9]) -> u8 {
        let background = self.background(0);
        self.outcome_of_square(cells.map(|state| state ^ background)) ^ background
    }

    /// What becomes of the middle one of nine cells in reading order.
    fn outcome_of_square(&self, cells: [u8; 9]) -> u8 {
        let mut count = 0;
        for ((x, y), weight) in self.weights.places() {
            let state = cells[((y + 1) * 3 + x + 1) as usize];
            count += weight * self.weight_of_state(state);
        }
        self.outcome(cells[4], count)
    }

    /// The rule as a table, if it looks only at which cells of a 3×3 square are alive.
    fn as_transitions(&self) -> Option<Transitions> {
        let weighs_dying_cells = self.state_weights.is_some() && self.states > 2;
        if self.weights.reach() > 1 || self.is_triangular || weighs_dying_cells {
            return None;
        }

        Some(Transitions::from_fn(|live_cells| {
            let cells = std::array::from_fn(|place| u8::from(live_cells & (NW >> place) != 0));
            self.outcome_of_square(cells) == 1
        }))
    }

    /// The places around a cell that have a weight.
    pub fn neighbours(&self) -> Vec<(i64, i64)> {
        let places = self.weights.places().map(|(place, _)| place);
        places.filter(|&place| place != (0, 0)).collect()
    }

    /// Whether the count is anything but a number of live cells.
    pub fn is_weighted(&self) -> bool {
        self.state_weights.is_some() || self.weights.places().any(|(_, weight)| weight != 1)
    }

    /// The shortest side that a bounded grid can have.
    pub fn least_side(&self) -> u64 {
        2 * self.written_range
    }

    /// The same in Golly, which goes by how far triangles reach sideways.
    pub fn least_side_in_golly(&self) -> u64 {
        if self.is_triangular {
            2 * self.least_side()
        } else {
            self.least_side()
        }
    }

    /// The grid that a rule's suffix stands for. As in Golly, short sides are raised, even from 0.
    pub fn grid_for(&self, written: Topology) -> Result<Topology, &'static str> {
        if !matches!(written.surface, Surface::Plane | Surface::TORUS) {
            return Err("Larger than Life runs only on :P and on :T without a shift");
        }

        Ok(Topology {
            width: written.width.max(self.least_side()),
            height: written.height.max(self.least_side()),
            ..written
        })
    }
}
