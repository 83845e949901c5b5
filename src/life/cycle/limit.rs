//! How long a search for a cycle may go on.

use crate::life::World;

/// Where a search gives up. Both parts are counts, so the outcome is the same on every machine.
#[derive(Clone, Copy)]
pub struct SearchLimit {
    pub generations: u64,
    /// Words of 64 cells looked at, summed over the generations.
    pub words: u64,
}

impl SearchLimit {
    pub(super) fn divided_by(self, divisor: u64) -> Self {
        Self {
            generations: self.generations / divisor,
            words: self.words / divisor,
        }
    }

    /// Takes one generation of `world` off the limit. False if there is not that much left.
    pub(super) fn spend_generation(&mut self, world: &World) -> bool {
        let words = world.word_count() as u64;
        if self.generations == 0 || self.words < words {
            return false;
        }

        self.generations -= 1;
        self.words -= words;
        true
    }

    /// Takes other work off the limit.
    pub(super) fn spend_words(&mut self, words: u64) {
        self.words = self.words.saturating_sub(words);
    }
}
