//! Choosing, among copies that overlap, those that save the most together.
//!
//! The candidates are taken in the order of their ends. For each, the best *chain* of copies that
//! ends with it is an earlier chain, and then as much of the candidate as that chain leaves.

use std::ops::Range;

use super::band::Place;
use super::candidates::Candidate;
use super::dialect::Dialect;
use super::prices::{Price, Prices};

/// A copy that has been chosen.
pub struct Chosen {
    /// In bytes of the picture.
    pub offsets: Range<usize>,
    pub distance: usize,
}

/// Copies that do not overlap, given as the last of them and the chain before it.
#[derive(Clone, Copy, Default)]
struct Chain {
    start: usize,
    end: Place,
    distance: usize,
    /// The number of the chain before the last copy.
    before: usize,
    /// Of all its copies.
    saving: Price,
}

/// Scratch space for choosing.
#[derive(Default)]
pub struct Chooser {
    /// Number 0 is the empty chain. Each of the others saves more than the one before it, and ends
    /// no earlier.
    chains: Vec<Chain>,
    chosen: Vec<Chosen>,
}

impl Chooser {
    /// Finds the best chain, and returns what it saves.
    pub fn choose<'c, D: Dialect>(
        &mut self,
        candidates: impl Iterator<Item = &'c Candidate>,
        prices: &Prices<'_, D>,
    ) -> Price {
        self.chains.clear();
        self.chains.push(Chain::default());

        let mut best_saving = 0;
        for candidate in candidates {
            if let Some(chain) = self.chain_to(candidate, best_saving, prices) {
                best_saving = chain.saving;
                self.chains.push(chain);
            }
        }
        best_saving
    }

    /// The copies of the chain that was found last, from first to last.
    pub fn chosen(&mut self) -> &[Chosen] {
        self.chosen.clear();

        let mut number = self.chains.len() - 1;
        while number > 0 {
            let chain = self.chains[number];
            self.chosen.push(Chosen {
                offsets: chain.start..chain.end.offset,
                distance: chain.distance,
            });
            number = chain.before;
        }

        self.chosen.reverse();
        &self.chosen
    }

    /// The best chain that ends with `candidate`, if it saves more than `to_beat`.
    #[inline(always)]
    fn chain_to<D: Dialect>(
        &self,
        candidate: &Candidate,
        mut to_beat: Price,
        prices: &Prices<'_, D>,
    ) -> Option<Chain> {
        let mut best = None;

        for (number, earlier) in self.chains.iter().enumerate().rev() {
            // The chains before this one save still less.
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
                best = Some(Chain {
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
