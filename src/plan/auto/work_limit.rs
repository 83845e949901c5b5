//! A limit on the work that `--auto` puts into one question. It is counted, and never timed.

use crate::error::{Error, Result};
use crate::life::{Poll, Rule, World};

/// Only Life has a circuit of its own. The work of any other rule counts so many times.
const COST_OF_OTHER_RULES: u64 = 4;

/// However few cells change, a generation costs as much as so many words.
const WORDS_PER_POLL: u64 = 100;

/// About a second of stepping.
pub const ONE_SECOND: u64 = 500_000_000;

/// A pattern with more cells than this is slow to step and to draw.
pub const HUGE_POPULATION: u64 = 1_000_000;

/// The work that is left.
pub struct WorkLimit {
    left: u64,
    cost_of_word: u64,
}

impl WorkLimit {
    pub fn new(work: u64, world: &World) -> Self {
        let is_life = *world.rule() == Rule::life();
        Self {
            left: work,
            cost_of_word: if is_life { 1 } else { COST_OF_OTHER_RULES },
        }
    }

    /// Whether there is enough left to step `world` so many generations, one at a time.
    pub fn covers(&self, world: &World, generations: u64) -> bool {
        let words = (world.word_count() as u64).saturating_mul(generations);
        words.saturating_mul(self.cost_of_word) <= self.left
    }

    /// The outcome of a task, or None if the work runs out first.
    pub fn attempt<T>(
        &mut self,
        poll: &mut Poll,
        task: impl FnOnce(&mut Poll) -> Result<T>,
    ) -> Result<Option<T>> {
        let mut has_run_out = false;
        let outcome = task(&mut |words| {
            let words_charged = (words as u64).saturating_add(WORDS_PER_POLL);
            let cost = words_charged.saturating_mul(self.cost_of_word);
            self.left = self.left.saturating_sub(cost);

            // An error is the only way to stop a task part way.
            if self.left == 0 {
                has_run_out = true;
                return Err(Error::limit("the work has run out"));
            }
            poll(words)
        });

        if has_run_out {
            return Ok(None);
        }
        outcome.map(Some)
    }
}
