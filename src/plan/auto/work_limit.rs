//! A limit on the work that `--auto` puts into one question. It is counted, and never timed.

use crate::error::{Error, Result};
use crate::life::{Poll, Rule, World};

/// Life's engine is the fastest. The work of any other rule counts so many times.
const COST_OF_OTHER_RULES: u64 = 4;
/// The same for a [gas](is_gas).
const COST_OF_GAS: u64 = 64;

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
        let cost_of_word = if *world.rule() == Rule::life() {
            1
        } else if is_gas(world) {
            COST_OF_GAS
        } else {
            COST_OF_OTHER_RULES
        };
        Self {
            left: work,
            cost_of_word,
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

/// Whether many cells of many states are packed together. An engine then seldom meets the same
/// neighbourhood twice, and has to ask the rule for nearly every cell.
fn is_gas(world: &World) -> bool {
    const LEAST_STATES: u16 = 16;
    const LEAST_POPULATION: u64 = 10_000;

    let population = world.population();
    let is_packed = world
        .bounds()
        .is_some_and(|bounds| population >= bounds.area() / 2);
    let has_many_states =
        world.rule().file_text().is_some() && world.rule().states() >= LEAST_STATES;
    has_many_states && is_packed && population >= LEAST_POPULATION
}
