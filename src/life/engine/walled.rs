//! An engine that runs the walls of a History or Super rule, and shows only the live cells.
//!
//! It wraps an engine that holds the walls as cells, and leaves them out of every answer.

use std::any::Any;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Advance, Census, Engine, Occupancy, RunVisitor};
use crate::error::Result;
use crate::life::rule::BARREN;
use crate::life::{Bitmap, Rect, Word};
use crate::math::set_bits;

const ALIVE: u8 = 1;

#[derive(Clone)]
pub struct Walled {
    inner: Box<dyn Engine>,
    /// The starting cells that are [`BARREN`]. None lasts beyond the first step.
    barren: Arc<Vec<Word>>,
    steps: u64,
}

impl Walled {
    /// `inner` is an empty engine for the rule with its walls shown.
    pub fn around(inner: Box<dyn Engine>) -> Box<dyn Engine> {
        Box::new(Self {
            inner,
            barren: Arc::default(),
            steps: 0,
        })
    }

    /// A copy of the engine inside, if `engine` is one of these.
    pub fn inside(engine: &dyn Engine) -> Option<Box<dyn Engine>> {
        let walled = (engine as &dyn Any).downcast_ref::<Self>()?;
        Some(walled.inner.snapshot())
    }

    /// Lets `work` replace or advance the engine that holds all the cells: the one inside, or
    /// `engine` itself if it is not one of these.
    pub fn work_inside(
        engine: &mut Box<dyn Engine>,
        work: impl FnOnce(&mut Box<dyn Engine>) -> Result<Advance>,
    ) -> Result<Advance> {
        let Some(walled) = (&mut **engine as &mut dyn Any).downcast_mut::<Self>() else {
            return work(engine);
        };

        let advance = work(&mut walled.inner)?;
        walled.steps = walled.steps.saturating_add(advance.generations);
        Ok(advance)
    }

    /// The engine inside took barren cells for live ones, and so miscounted the first step.
    fn correct_first_step(&self, area: Rect, census: &mut Census) {
        for word in self.barren.iter() {
            for bit in set_bits(word.cells & word.mask_of(area)) {
                let cell = Rect::new(word.x + bit as i64, word.y, 1, 1);
                if self.inner.occupancy(cell).population == 1 {
                    census.births += 1;
                } else {
                    census.deaths = census.deaths.saturating_sub(1);
                }
            }
        }
    }
}

impl Engine for Walled {
    fn add(&mut self, word: Word) -> Result<()> {
        self.inner.add(word)?;

        if word.state == BARREN {
            // What lies off a bounded grid has been dropped.
            let mut kept = word;
            if let Some(bounds) = self.inner.occupancy(word.bounds()).bounds {
                kept.cells &= word.mask_of(bounds);
                Arc::make_mut(&mut self.barren).push(kept);
            }
        }
        Ok(())
    }

    fn check_room(&self, area: Rect) -> Result<()> {
        self.inner.check_room(area)
    }

    fn advance(&mut self, generation: u64, wanted: u64) -> Result<Advance> {
        let advance = self.inner.advance(generation, wanted)?;
        self.steps = self.steps.saturating_add(advance.generations);
        Ok(advance)
    }

    fn occupancy(&self, area: Rect) -> Occupancy {
        let mut occupancy = Occupancy::default();
        self.visit_runs(area, &mut |run| {
            let cells = Rect::new(run.x, run.y, run.length, 1);
            occupancy.population += run.length;
            occupancy.bounds = Rect::around([occupancy.bounds, Some(cells)]);
            ControlFlow::Continue(())
        });
        occupancy
    }

    fn census(&self, area: Rect) -> Census {
        // Walls neither come nor go, so they are in no count but the population.
        let mut census = self.inner.census(area);
        census.population = self.occupancy(area).population;

        if self.steps == 1 {
            self.correct_first_step(area, &mut census);
        }
        census
    }

    fn capture(&self, area: Rect) -> Bitmap {
        self.inner.capture(area).live_cells()
    }

    fn densities(&self, area: Rect, side: u64) -> Vec<u64> {
        let columns = area.width().div_ceil(side);
        let rows = area.height().div_ceil(side);
        let mut counts = vec![0; (columns * rows) as usize];

        self.visit_runs(area, &mut |run| {
            let row = run.y.abs_diff(area.top) / side;
            for x in run.x..run.end() {
                counts[(row * columns + x.abs_diff(area.left) / side) as usize] += 1;
            }
            ControlFlow::Continue(())
        });
        counts
    }

    fn visit_runs(&self, area: Rect, visit: &mut RunVisitor) {
        self.inner.visit_runs(area, &mut |run| match run.state {
            ALIVE => visit(run),
            _ => ControlFlow::Continue(()),
        });
    }

    fn is_matched_by(&self, other: &dyn Engine, area: Rect, shift: (i64, i64)) -> bool {
        // The walls must match too, or the two would not have the same future.
        match (other as &dyn Any).downcast_ref::<Self>() {
            Some(other) => self.inner.is_matched_by(&*other.inner, area, shift),
            None => self.inner.is_matched_by(other, area, shift),
        }
    }

    fn snapshot(&self) -> Box<dyn Engine> {
        Box::new(self.clone())
    }

    fn word_count(&self) -> usize {
        self.inner.word_count()
    }

    fn memory_bytes(&self) -> u64 {
        self.inner.memory_bytes()
    }
}
