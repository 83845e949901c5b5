//! How widely to search for copies.
//!
//! In a plain soup almost all that can be saved lies in runs and repeated rows, which are quick to
//! find. A grid, round cells or an engineered pattern take twice the bytes without a wider search.
//! So the wider search is tried on a few rows, and kept up for as long as it pays.

use super::prices::Price;

/// The wider search is worth its time if it saves this share of the bits, in percent. It is worth
/// deepening if it saves the second.
const WORTHWHILE_GAIN: Price = 3;
const LARGE_GAIN: Price = 20;

/// After a try that did not pay, it pauses for this many slices. Each further such try doubles that.
const SHORTEST_PAUSE: usize = 5;
const LONGEST_PAUSE: usize = 32;

/// Whether time or size matters more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    Usual,
    Thorough,
}

/// The limits of a search that goes beyond runs and repeated rows.
#[derive(Clone, Copy)]
pub struct Breadth {
    /// How many of the rows above are compared with the row, column by column.
    pub rows_up: usize,
    /// How many whole runs must be equal for a place to be looked at.
    pub key_runs: u32,
    /// How many such places are looked at, for each run.
    pub depth: usize,
    /// Inside a copy that has been found, only this many of its last bytes are looked up.
    pub overlap: usize,
}

impl Breadth {
    const SHALLOW: Self = Self {
        rows_up: 2,
        key_runs: 2,
        depth: 2,
        overlap: 0,
    };
    const DEEP: Self = Self {
        depth: 16,
        overlap: 4,
        ..Self::SHALLOW
    };
    pub const THOROUGH: Self = Self {
        rows_up: 3,
        key_runs: 1,
        depth: 96,
        overlap: 16,
    };
}

/// Decides the breadth for each slice of a picture, from how those before it went.
pub struct Pacer {
    breadth: Breadth,
    /// How many more slices get no wider search.
    pause: usize,
    next_pause: usize,
}

impl Pacer {
    /// Where every literal takes a bit or two, the wider search seldom pays early on.
    pub fn new(literals_are_cheap: bool) -> Self {
        Self {
            breadth: Breadth::SHALLOW,
            pause: if literals_are_cheap {
                SHORTEST_PAUSE
            } else {
                0
            },
            next_pause: SHORTEST_PAUSE,
        }
    }

    /// The breadth for the next slice, if it is to have a wider search.
    pub fn next_breadth(&mut self) -> Option<Breadth> {
        if self.pause > 0 {
            self.pause -= 1;
            return None;
        }
        Some(self.breadth)
    }

    /// Takes note of what a slice cost with the wider search, and what it would have without.
    pub fn report(&mut self, wide_price: Price, narrow_price: Price) {
        let saves = |percent: Price| (narrow_price - wide_price) * 100 >= wide_price * percent;

        self.breadth = if saves(LARGE_GAIN) {
            Breadth::DEEP
        } else {
            Breadth::SHALLOW
        };

        if saves(WORTHWHILE_GAIN) {
            self.next_pause = SHORTEST_PAUSE;
        } else {
            self.pause = self.next_pause;
            self.next_pause = LONGEST_PAUSE.min(2 * self.next_pause);
        }
    }
}
