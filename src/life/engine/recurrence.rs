//! Skipping the turns of a finite universe that has begun to repeat.
//!
//! HashLife cannot run a grid with edges. But such a grid must repeat in the end, and most do soon.

use super::{Advance, EVERYWHERE, Engine};
use crate::error::Result;

/// Generations from one comparison to the next. It is even, for rules that alternate.
const STRIDE: u64 = 1 << 10;

/// A shorter run would hardly be over sooner.
pub const LEAST_RUN: u64 = 16 * STRIDE;

/// A search by Brent's method, over every [`STRIDE`]th generation of one long advance.
pub struct CycleSkipper {
    /// A copy from the latest power of two of strides.
    kept: Box<dyn Engine>,
    kept_at: u64,
    travelled: u64,
    /// A number of generations after which the cells are the same, once it is known.
    period: Option<u64>,
}

impl CycleSkipper {
    pub fn new(engine: &dyn Engine) -> Self {
        Self {
            kept: engine.snapshot(),
            kept_at: 0,
            travelled: 0,
            period: None,
        }
    }

    /// As [`Engine::advance`].
    pub fn advance(
        &mut self,
        engine: &mut dyn Engine,
        generation: u64,
        wanted: u64,
    ) -> Result<Advance> {
        // The last generation is always stepped, so that a census has the one before it.
        if let Some(period) = self.period {
            return match (wanted - 1) / period {
                0 => engine.advance(generation, wanted),
                turns => Ok(Advance {
                    generations: turns * period,
                    work: 0,
                }),
            };
        }

        let until_comparison = STRIDE - self.travelled % STRIDE;
        let advance = engine.advance(generation, wanted.min(until_comparison))?;
        self.travelled += advance.generations;
        if advance.generations == 0 || !self.travelled.is_multiple_of(STRIDE) {
            return Ok(advance);
        }

        let is_same = engine.occupancy(EVERYWHERE) == self.kept.occupancy(EVERYWHERE)
            && engine.is_matched_by(&*self.kept, EVERYWHERE, (0, 0));
        if is_same {
            self.period = Some(self.travelled - self.kept_at);
        } else if self.travelled.is_power_of_two() {
            self.kept = engine.snapshot();
            self.kept_at = self.travelled;
        }
        Ok(advance)
    }
}
