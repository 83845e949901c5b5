//! How widely to search for copies.
//!
//! In a plain soup almost all that can be saved lies in runs and repeated rows, which are quick to
//! find. A grid, round cells or an engineered pattern take twice the bytes without a wider search.
//! So the wider search is tried on a few rows, and kept up for as long as it pays.

use super::prices::{ONE_BIT, Price};

/// How many more bits a slice would take without the wider search, in percent, for that search to be
/// worth its time, to be worth deepening, and to be kept for the rest of the picture.
const WORTHWHILE_GAIN: Price = 3;
const LARGE_GAIN: Price = 20;
const DECISIVE_GAIN: Price = 100;

/// A slice whose runs cost less than this each is no test of the wider search.
const LEAST_TELLING_RUN_PRICE: Price = 2 * ONE_BIT;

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
pub struct SearchLimits {
    /// How many of the rows above are compared with the row, column by column.
    pub rows_up: usize,
    /// How many earlier places are looked at, for each run.
    pub depth: usize,
    /// Inside a copy that has been found, only this many of its last bytes are looked up.
    pub overlap: usize,
}

impl SearchLimits {
    const SHALLOW: Self = Self {
        rows_up: 2,
        depth: 2,
        overlap: 0,
    };
    const DEEP: Self = Self {
        depth: 16,
        overlap: 8,
        ..Self::SHALLOW
    };
    pub const THOROUGH: Self = Self {
        rows_up: 3,
        depth: 96,
        overlap: 16,
    };
}

/// Decides the limits for each slice of a picture, from how those before it went.
pub struct Pacer {
    limits: SearchLimits,
    /// How many more slices get no wider search.
    pause: usize,
    next_pause: usize,
    has_paid_well: bool,
}

impl Pacer {
    /// Where every literal takes a bit or two, the wider search seldom pays early on.
    pub fn new(literals_are_cheap: bool) -> Self {
        Self {
            limits: SearchLimits::SHALLOW,
            pause: if literals_are_cheap {
                SHORTEST_PAUSE
            } else {
                0
            },
            next_pause: SHORTEST_PAUSE,
            has_paid_well: false,
        }
    }

    /// The limits for the next slice, if it is to have a wider search.
    pub fn next_limits(&mut self) -> Option<SearchLimits> {
        if self.pause > 0 {
            self.pause -= 1;
            return None;
        }
        Some(self.limits)
    }

    /// Takes note of what a slice of so many runs cost with the wider search, and what it would have
    /// cost without.
    pub fn report(&mut self, runs: usize, wide_price: Price, narrow_price: Price) {
        // Such a slice is blank, or goes on with a long copy. It says nothing of those to come.
        if narrow_price < runs as Price * LEAST_TELLING_RUN_PRICE {
            return;
        }

        let saves = |percent: Price| (narrow_price - wide_price) * 100 >= wide_price * percent;
        self.limits = if saves(LARGE_GAIN) {
            SearchLimits::DEEP
        } else {
            SearchLimits::SHALLOW
        };

        // Where it has once paid so well, a pause could cost many times the bytes.
        self.has_paid_well |= saves(DECISIVE_GAIN);

        if saves(WORTHWHILE_GAIN) || self.has_paid_well {
            self.next_pause = SHORTEST_PAUSE;
        } else {
            self.pause = self.next_pause;
            self.next_pause = LONGEST_PAUSE.min(2 * self.next_pause);
        }
    }
}
