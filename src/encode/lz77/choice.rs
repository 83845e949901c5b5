//! Choosing, among copies that overlap, those that save the most together.
//!
//! The candidates are taken in the order of their ends. For each, the best *route* of copies that
//! ends with it is an earlier route, and then as much of the candidate as that route leaves.

use std::ops::Range;

use super::alphabet::Alphabet;
use super::band::BytePosition;
use super::candidates::{Candidate, TYPICAL_COUNT};
use super::prices::{Price, Prices};

/// A copy that has been chosen.
pub struct Chosen {
    /// In bytes of the picture.
    pub offsets: Range<usize>,
    pub distance: usize,
}

/// Copies that do not overlap, given as the last of them and the route before it.
#[derive(Clone, Copy, Default)]
struct Route {
    start: usize,
    end: BytePosition,
    distance: usize,
    /// The number of the route before the last copy.
    before: usize,
    /// Of all its copies.
    saving: Price,
}

/// Scratch space for choosing.
pub struct CopyPicker {
    /// Number 0 is the empty route. Each of the others saves more than the one before it, and ends
    /// no earlier.
    routes: Vec<Route>,
    chosen: Vec<Chosen>,
}

impl CopyPicker {
    pub fn new() -> Self {
        Self {
            routes: Vec::with_capacity(TYPICAL_COUNT),
            chosen: Vec::with_capacity(TYPICAL_COUNT),
        }
    }

    /// Finds the best route, and returns what it saves.
    pub fn choose<'c, D: Alphabet>(
        &mut self,
        candidates: impl Iterator<Item = &'c Candidate>,
        prices: &Prices<'_, D>,
    ) -> Price {
        self.routes.clear();
        self.routes.push(Route::default());

        let mut best_saving = 0;
        for candidate in candidates {
            if let Some(route) = self.route_to(candidate, best_saving, prices) {
                best_saving = route.saving;
                self.routes.push(route);
            }
        }
        best_saving
    }

    /// The copies of the route that was found last, from first to last.
    pub fn chosen(&mut self) -> &[Chosen] {
        self.chosen.clear();

        let mut number = self.routes.len() - 1;
        while number > 0 {
            let route = self.routes[number];
            self.chosen.push(Chosen {
                offsets: route.start..route.end.offset,
                distance: route.distance,
            });
            number = route.before;
        }

        self.chosen.reverse();
        &self.chosen
    }

    /// The best route that ends with `candidate`, if it saves more than `to_beat`.
    #[inline(always)]
    fn route_to<D: Alphabet>(
        &self,
        candidate: &Candidate,
        mut to_beat: Price,
        prices: &Prices<'_, D>,
    ) -> Option<Route> {
        let mut best = None;

        for (number, earlier) in self.routes.iter().enumerate().rev() {
            // The routes before this one save still less.
            if earlier.saving + candidate.saving <= to_beat {
                break;
            }

            let mut start = candidate.start;
            let mut saving = candidate.saving;
            if earlier.end.offset > start.offset {
                start = earlier.end;
                saving = candidate.saving_from(start, prices);
            }

            if earlier.saving + saving > to_beat {
                to_beat = earlier.saving + saving;
                best = Some(Route {
                    start: start.offset,
                    end: candidate.end,
                    distance: candidate.distance,
                    before: number,
                    saving: to_beat,
                });
            }
        }
        best
    }
}
