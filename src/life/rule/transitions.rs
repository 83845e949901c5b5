//! The table that says, for each 3×3 neighbourhood, whether its centre is alive next.
//!
//! A neighbourhood is a number with a bit for each live cell, in reading order from the highest
//! bit down. That is also the order of Golly's `MAP` strings.

pub const NW: usize = 1 << 8;
pub const N: usize = 1 << 7;
pub const NE: usize = 1 << 6;
pub const W: usize = 1 << 5;
pub const CENTRE: usize = 1 << 4;
pub const E: usize = 1 << 3;
pub const SW: usize = 1 << 2;
pub const S: usize = 1 << 1;
pub const SE: usize = 1;

pub const ALL_NEIGHBOURS: usize = NW | N | NE | W | E | SW | S | SE;

const EMPTY: usize = 0;
const FULL: usize = ALL_NEIGHBOURS | CENTRE;

/// Whether a cell is alive next, for each of the 512 neighbourhoods.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transitions(Box<[bool; 512]>);

impl Transitions {
    /// Asks `is_alive_next` about each neighbourhood.
    pub fn from_fn(is_alive_next: impl Fn(usize) -> bool) -> Self {
        Self(Box::new(std::array::from_fn(is_alive_next)))
    }

    /// Conway's B3/S23.
    pub fn life() -> Self {
        Self::from_fn(|cells| {
            let neighbours = (cells & ALL_NEIGHBOURS).count_ones();
            let is_alive = cells & CENTRE != 0;
            neighbours == 3 || (neighbours == 2 && is_alive)
        })
    }

    /// The outcome of each neighbourhood, from the empty one to the full one.
    pub fn outcomes(&self) -> impl Iterator<Item = bool> {
        self.0.iter().copied()
    }

    /// Whether cells are born with no neighbours (B0), which fills all empty space in one step.
    pub fn fills_background(&self) -> bool {
        self.0[EMPTY]
    }

    /// Whether the background fills and then empties again, for ever (B0 without S8).
    pub fn background_flashes(&self) -> bool {
        self.fills_background() && !self.0[FULL]
    }

    /// One outcome of [`Self::against_background`], for a background that does not flash.
    pub fn against_still_background(&self, differences: usize) -> bool {
        let background = if self.fills_background() { FULL } else { EMPTY };
        self.0[differences ^ background] != self.0[background]
    }

    /// The table that an engine uses for the step from `generation` to the next.
    ///
    /// A full background cannot be stored. So, as in Golly, an engine stores how cells differ from
    /// the background. An empty neighbourhood stays empty under every table that this returns.
    pub fn against_background(&self, generation: u64) -> Self {
        let background_is_full = if self.background_flashes() {
            generation % 2 == 1
        } else {
            self.fills_background()
        };
        let background = if background_is_full { FULL } else { EMPTY };
        let next_background = self.0[background];

        Self::from_fn(|differences| self.0[differences ^ background] != next_background)
    }
}
