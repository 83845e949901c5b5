//! Choosing between a direct engine and HashLife as a run goes on.
//!
//! Nothing tells beforehand whether HashLife will pay. So it is tried, with an allowance: all its tries
//! together may add a set share to what the whole run would cost the direct engine. It loses most
//! while it warms up, so where it is much the better, that is enough for it to get ahead.
//!
//! All costs are counts of work, so every machine makes the same choices.

use std::ops::ControlFlow;

use super::hashlife::HashLife;
use super::{Advance, EVERYWHERE, Engine, one_tile};
use crate::error::Result;
use crate::life::{CellTree, Rule, Word};
use crate::simd;

/// What steps a universe. The cells are the same with each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EngineChoice {
    /// Whichever is doing better, as the run goes on.
    #[default]
    Auto,
    /// Steps every generation. It is the faster for soups.
    Direct,
    /// Reuses what has happened before. It is the faster for regular patterns and far generations.
    HashLife,
}

/// HashLife's share while the population holds or grows.
const USUAL_SHARE: f64 = 1.0 / 3.0;
/// Its share while the population falls, as a soup's does until it has settled.
const SHARE_IN_DECLINE: f64 = 1.0 / 100.0;
/// A population is falling if it is below this part of what it was half the time ago.
const DECLINE: f64 = 0.98;

/// With less allowance than this, about a fifth of a millisecond, it is not worth a try.
const LEAST_ALLOWANCE: f64 = 150_000.0;
/// Nor is it when it is asked for fewer generations than this at a time.
const LEAST_LEAP: u64 = 16;

/// What a generation costs a direct engine beyond its words.
const WORK_PER_GENERATION: f64 = 50.0;
/// What it costs to move a cell to the other engine, and back.
const WORK_TO_MOVE_CELL: f64 = 30.0;

/// A direct engine may need so many tiles for each that has cells.
const TILES_PER_FILLED_TILE: u64 = 4;

/// The state of the choice for one universe on the open plane, under a local rule.
#[derive(Clone)]
pub struct Chooser {
    pub choice: EngineChoice,
    rule: Rule,
    max_memory: u64,
    is_hashing: bool,
    /// What a tile counts for in the direct engine. They are set once hashing starts.
    tile_words: u64,
    tile_bytes: u64,
    /// What the run so far would have cost the direct engine, and how much more it did cost.
    direct_total: f64,
    excess: f64,
    /// The excess at which HashLife is reconsidered, and the share that this was worked out from.
    allowance: f64,
    share: f64,
    /// The direct engine's latest work for a generation, and the same for each of its words.
    direct_work: f64,
    work_per_word: f64,
    /// The value of `travelled` when that work was measured.
    measured_at: u64,
    /// The generations so far, and those of them in advances that have gone all the way.
    travelled: u64,
    finished: u64,
    /// A try is considered each time that `travelled` has doubled.
    next_look: u64,
    population_at_last_look: u64,
}

impl Chooser {
    /// None if HashLife cannot run the rule.
    pub fn new(rule: Rule, max_memory: u64) -> Option<Self> {
        rule.is_local().then_some(Self {
            choice: EngineChoice::Auto,
            rule,
            max_memory,
            is_hashing: false,
            tile_words: 1,
            tile_bytes: 0,
            direct_total: 0.0,
            excess: 0.0,
            allowance: 0.0,
            share: USUAL_SHARE,
            direct_work: 0.0,
            work_per_word: 1.0,
            measured_at: 0,
            travelled: 0,
            finished: 0,
            next_look: LEAST_LEAP,
            population_at_last_look: u64::MAX,
        })
    }

    /// Moves the cells into HashLife, together with those of a file's tree.
    pub fn start_hashing(
        &mut self,
        engine: &mut Box<dyn Engine>,
        tree: Option<(&CellTree, (i64, i64))>,
    ) -> Result<()> {
        let hashing = HashLife::new(&self.rule, &**engine, tree, self.max_memory, simd::level())?;
        *engine = Box::new(hashing);
        self.is_hashing = true;

        let tile = one_tile(&self.rule);
        self.tile_words = tile.word_count().max(1) as u64;
        self.tile_bytes = tile.memory_bytes();
        Ok(())
    }

    /// Moves the cells into a direct engine, if they are in HashLife and take at most so many words.
    pub fn stop_hashing(&mut self, engine: &mut Box<dyn Engine>, most_words: u64) -> Result<()> {
        if !self.is_hashing {
            return Ok(());
        }

        let words = engine.word_count() as u64;
        let tiles = words / self.tile_words;
        let bytes = tiles.saturating_mul(TILES_PER_FILLED_TILE * self.tile_bytes);
        if words > most_words || bytes > self.max_memory {
            return Ok(());
        }

        let mut direct = super::open(&self.rule, self.max_memory, simd::level());
        let mut outcome = Ok(());
        engine.visit_runs(EVERYWHERE, &mut |run| {
            for x in (run.x..run.end()).step_by(64) {
                outcome = direct.add(Word {
                    x,
                    y: run.y,
                    cells: u64::MAX >> (64 - (run.end() - x).min(64)),
                    state: run.state,
                });
                if outcome.is_err() {
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        });
        outcome?;

        *engine = direct;
        self.is_hashing = false;
        Ok(())
    }

    /// As [`Engine::advance`], after any change of engine that is due.
    pub fn advance(
        &mut self,
        engine: &mut Box<dyn Engine>,
        generation: u64,
        wanted: u64,
    ) -> Result<Advance> {
        match self.choice {
            EngineChoice::HashLife if !self.is_hashing => self.start_hashing(engine, None)?,
            EngineChoice::Auto if self.is_hashing => self.reconsider_hashing(engine, wanted),
            EngineChoice::Auto if wanted >= LEAST_LEAP => self.consider_hashing(engine, wanted),
            _ => {}
        }

        let advance = match engine.advance(generation, wanted) {
            Err(error) if error.is_out_of_memory() && self.gives_up_hashing(engine) => {
                return Ok(Advance::default());
            }
            outcome => outcome?,
        };
        self.travelled = self.travelled.saturating_add(advance.generations);
        if advance.generations == wanted {
            self.finished = self.travelled;
        }

        let generations = advance.generations as f64;
        if self.is_hashing {
            self.excess += advance.work as f64 - generations * self.direct_work;
        } else {
            self.direct_work = advance.work as f64 / generations.max(1.0) + WORK_PER_GENERATION;
            self.measured_at = self.travelled;
        }
        self.direct_total += generations * self.direct_work;
        Ok(advance)
    }

    pub fn is_hashing(&self) -> bool {
        self.is_hashing
    }

    /// Goes back to the direct engine for good, if that is allowed and fits in memory.
    fn gives_up_hashing(&mut self, engine: &mut Box<dyn Engine>) -> bool {
        if self.choice != EngineChoice::Auto || !self.is_hashing {
            return false;
        }

        self.next_look = u64::MAX;
        self.stop_hashing(engine, u64::MAX).is_ok() && !self.is_hashing
    }

    /// The share of the whole run's cost. A run of many advances is taken to be half over.
    fn allowance_for(&self, wanted: u64) -> f64 {
        let to_come = wanted.max(self.finished) as f64;
        self.share * (self.direct_total + to_come * self.direct_work)
    }

    fn consider_hashing(&mut self, engine: &mut Box<dyn Engine>, wanted: u64) {
        if self.travelled < self.next_look {
            return;
        }
        self.next_look = self.travelled.saturating_mul(2);

        let population = engine.occupancy(EVERYWHERE).population;
        let is_falling = (population as f64) < DECLINE * self.population_at_last_look as f64;
        self.population_at_last_look = population;
        self.share = if is_falling {
            SHARE_IN_DECLINE
        } else {
            USUAL_SHARE
        };

        // A try with little left to spend would only fail as the last one did.
        self.allowance = self.allowance_for(wanted);
        let cost_of_moving = population as f64 * WORK_TO_MOVE_CELL;
        let needed = LEAST_ALLOWANCE.max(3.0 * cost_of_moving).max(self.excess);
        if self.allowance - self.excess < needed {
            return;
        }

        self.excess += cost_of_moving;
        let words = engine.word_count().max(1) as f64;
        self.work_per_word = (self.direct_work - WORK_PER_GENERATION) / words;

        // If the tree does not fit in memory, the direct engine just goes on.
        let _ = self.start_hashing(engine, None);
    }

    fn reconsider_hashing(&mut self, engine: &mut Box<dyn Engine>, wanted: u64) {
        /// Measuring the tree takes time, so it is worth going on only with this much more allowance.
        const LEAST_RAISE: f64 = 1.25;

        if self.excess < self.allowance {
            return;
        }

        // The pattern may have grown, or have begun as a tree that was never measured.
        let words = engine.word_count() as f64;
        let work_now = words * self.work_per_word + WORK_PER_GENERATION;
        let growth = (work_now - self.direct_work).max(0.0);
        self.direct_work += growth;

        // Then the generations since the last measurement were reckoned too cheaply.
        let correction = growth / 2.0 * (self.travelled - self.measured_at) as f64;
        self.direct_total += correction;
        self.excess -= correction;
        self.measured_at = self.travelled;

        let cost_of_moving = engine.occupancy(EVERYWHERE).population as f64 * WORK_TO_MOVE_CELL;
        self.allowance = self.allowance_for(wanted).max(cost_of_moving);
        if self.allowance > LEAST_RAISE * self.excess {
            return;
        }

        // If the cells do not fit in the direct engine, HashLife just goes on.
        self.allowance = LEAST_RAISE * self.excess;
        let _ = self.stop_hashing(engine, u64::MAX);
    }
}
