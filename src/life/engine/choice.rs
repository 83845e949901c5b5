//! Choosing between a direct engine and HashLife as a run goes on.
//!
//! Nothing tells beforehand whether HashLife will pay. So it is tried, on credit: it may fall behind
//! the direct engine by a small part of what the whole run would cost that one. All costs are counts
//! of work, so every machine makes the same choices.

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

/// HashLife's credit is the direct cost of the run divided by this.
const CREDIT_DIVISOR: f64 = 32.0;
/// With less credit than this, about a fifth of a millisecond, it is not worth a try.
const LEAST_CREDIT: f64 = 150_000.0;
/// Nor is it when it is asked for fewer generations than this at a time.
const LEAST_LEAP: u64 = 16;
/// After a try that failed, the next needs so many times the credit. That need wears off as the
/// direct engine works, since a pattern may calm down.
const CREDIT_GROWTH: f64 = 4.0;
const WORK_TO_WEAR_OFF: f64 = 8.0;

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
    /// How much more work HashLife may do than the direct engine would have.
    credit: f64,
    /// The credit that a try needs.
    needed_credit: f64,
    /// The direct engine's latest work for a generation, and the same for each of its words.
    direct_work: f64,
    work_per_word: f64,
    /// The generations so far. A run is expected to go on about as long as it has gone.
    travelled: u64,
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
            credit: 0.0,
            needed_credit: LEAST_CREDIT,
            direct_work: 0.0,
            work_per_word: 1.0,
            travelled: 0,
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

        if self.is_hashing {
            self.credit += advance.generations as f64 * self.direct_work - advance.work as f64;
        } else {
            let work = advance.work as f64 / advance.generations.max(1) as f64;
            self.direct_work = work + WORK_PER_GENERATION;
            self.needed_credit -= self.direct_work * advance.generations as f64 / WORK_TO_WEAR_OFF;
        }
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

        self.needed_credit = f64::INFINITY;
        self.stop_hashing(engine, u64::MAX).is_ok() && !self.is_hashing
    }

    fn credit_for(&self, wanted: u64) -> f64 {
        wanted.max(self.travelled) as f64 * self.direct_work / CREDIT_DIVISOR
    }

    fn consider_hashing(&mut self, engine: &mut Box<dyn Engine>, wanted: u64) {
        let credit = self.credit_for(wanted);
        if credit < self.needed_credit.max(LEAST_CREDIT) {
            return;
        }
        self.needed_credit = CREDIT_GROWTH * credit;

        let cost_of_moving = cost_of_moving(&**engine);
        if credit < 2.0 * cost_of_moving {
            return;
        }
        self.credit = credit - cost_of_moving;

        let words = engine.word_count().max(1) as f64;
        self.work_per_word = (self.direct_work - WORK_PER_GENERATION) / words;

        // If the tree does not fit in memory, the direct engine just goes on.
        let _ = self.start_hashing(engine, None);
    }

    fn reconsider_hashing(&mut self, engine: &mut Box<dyn Engine>, wanted: u64) {
        // Measuring the tree takes time, so it waits until the credit seems to be spent.
        if self.credit > 0.0 {
            return;
        }

        let words = engine.word_count() as f64;
        let work_now = words * self.work_per_word + WORK_PER_GENERATION;
        self.direct_work = self.direct_work.max(work_now);

        // Leaving costs a move too. If the two together have doubled since the last credit was
        // given, the pattern has grown or began as a tree, and it gets a new one.
        self.credit = self.credit_for(wanted) + cost_of_moving(&**engine);
        let last_credit = self.needed_credit / CREDIT_GROWTH;
        if self.credit >= 2.0 * last_credit {
            self.needed_credit = CREDIT_GROWTH * self.credit;
            return;
        }

        // If the cells do not fit in the direct engine, HashLife just goes on.
        let _ = self.stop_hashing(engine, u64::MAX);
    }
}

fn cost_of_moving(engine: &dyn Engine) -> f64 {
    engine.occupancy(EVERYWHERE).population as f64 * WORK_TO_MOVE_CELL
}
