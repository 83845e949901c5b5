//! A universe of either kind with its rule and its clock.

use std::sync::Arc;

use fearless_simd::Level;

use super::block::Block;
use super::decay::planes_of;
use super::grid::{Grid, LEAP};
use super::kernel::Kernel;
use super::plane::Plane;
use super::{Rect, Rule, RuleSpec, Surface, Topology, Word};
use crate::error::{Error, Result};
use crate::math::set_bits;

/// Called between steps with a rough count of the words just worked on. An error stops the work.
pub type Poll<'a> = dyn FnMut(usize) -> Result<()> + 'a;

#[derive(Clone)]
enum Space {
    Bounded(Grid),
    Open(Plane),
}

#[derive(Clone)]
pub struct World {
    space: Space,
    rule: Rule,
    /// For the step from an even and from an odd generation.
    kernels: Arc<[Kernel; 2]>,
    pub(super) level: Level,
    first_generation: u64,
    elapsed: u64,
}

impl World {
    /// An empty grid over `area`.
    pub fn bounded(rule: Rule, topology: Topology, area: Rect, max_memory: u64) -> Result<Self> {
        Ok(Self::new(
            Space::Bounded(Grid::new(area, topology, rule.states(), max_memory)?),
            rule,
        ))
    }

    /// An empty open plane.
    pub fn open(rule: Rule, max_memory: u64) -> Self {
        Self::new(Space::Open(Plane::new(rule.states(), max_memory)), rule)
    }

    fn new(space: Space, rule: Rule) -> Self {
        let kernels = Arc::new([false, true].map(|odd| Kernel::compile(&rule.table_from(odd))));
        Self {
            space,
            rule,
            kernels,
            level: crate::simd::level(),
            first_generation: 0,
            elapsed: 0,
        }
    }

    /// Sets the number that the starting cells' generation goes by.
    pub fn starting_at(self, first_generation: u64) -> Self {
        Self {
            first_generation,
            ..self
        }
    }

    /// Adds starting cells. What lies off a bounded grid is dropped.
    pub fn add(&mut self, word: Word) -> Result<()> {
        for plane in set_bits(planes_of(word.state)) {
            match &mut self.space {
                Space::Bounded(grid) => grid.add(plane, word),
                Space::Open(space) => space.add(plane, word)?,
            }
        }
        Ok(())
    }

    /// Fails at once if filling `area` would pass the memory cap.
    pub fn check_room(&self, area: Rect) -> Result<()> {
        match &self.space {
            Space::Bounded(_) => Ok(()),
            Space::Open(plane) => plane.check_room(
                area.width()
                    .div_ceil(64)
                    .saturating_mul(area.height().div_ceil(64)),
            ),
        }
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The rule together with the grid, if there is one.
    pub fn rule_spec(&self) -> RuleSpec {
        RuleSpec {
            rule: self.rule.clone(),
            topology: self.grid().map(Grid::topology),
            marked: false,
        }
    }

    fn grid(&self) -> Option<&Grid> {
        match &self.space {
            Space::Bounded(grid) => Some(grid),
            Space::Open(_) => None,
        }
    }

    /// The whole universe, if it is bounded on all sides.
    pub fn extent(&self) -> Option<Rect> {
        self.grid()
            .filter(|grid| grid.topology().is_finite())
            .map(Grid::area)
    }

    /// Whether cells that keep moving this way will run into a dead edge.
    pub(super) fn meets_dead_edge(&self, (dx, dy): (i64, i64)) -> bool {
        let Some(grid) = self.grid() else {
            return false;
        };
        let Topology {
            surface,
            width,
            height,
        } = grid.topology();

        surface == Surface::Plane && ((dx != 0 && width != 0) || (dy != 0 && height != 0))
    }

    /// What takes this universe's coordinates to Golly's for the same grid.
    pub fn shift_to_golly(&self) -> (i64, i64) {
        self.grid().map_or((0, 0), |grid| {
            let (ours, theirs) = (grid.area(), grid.topology().area(grid.area()));
            (theirs.left - ours.left, theirs.top - ours.top)
        })
    }

    /// Steps since the starting cells.
    pub fn elapsed(&self) -> u64 {
        self.elapsed
    }

    pub fn generation(&self) -> u64 {
        self.first_generation.saturating_add(self.elapsed)
    }

    /// The words that a look at every cell has to read.
    pub fn word_count(&self) -> usize {
        match &self.space {
            Space::Bounded(grid) => grid.word_count(),
            Space::Open(plane) => plane.word_count(),
        }
    }

    /// Roughly the memory that a copy takes: two generations of words.
    pub fn memory_bytes(&self) -> u64 {
        self.word_count() as u64 * 16
    }

    pub fn step(&mut self, poll: &mut Poll) -> Result<()> {
        let kernel = &self.kernels[(self.generation() & 1) as usize];
        let work = match &mut self.space {
            Space::Bounded(grid) => grid.step(kernel, self.level).map(|()| grid.word_count()),
            Space::Open(plane) => plane.step(kernel, self.level),
        };
        self.elapsed += 1;
        poll(work.map_err(|error: Error| error.at(format!("generation {}", self.generation())))?)
    }

    /// Steps until `elapsed` steps have been taken in all.
    pub fn advance_to(&mut self, elapsed: u64, poll: &mut Poll) -> Result<()> {
        // The last step is always an ordinary one, which leaves the generation before it to count births by.
        while self.elapsed + (LEAP as u64) < elapsed {
            let parity = (self.generation() & 1) as usize;
            let Space::Bounded(grid) = &mut self.space else {
                break;
            };
            if !grid.can_leap() {
                break;
            }
            grid.leap(
                [&self.kernels[parity], &self.kernels[1 - parity]],
                self.level,
            )?;
            self.elapsed += LEAP as u64;
            (0..LEAP).try_for_each(|_| poll(grid.word_count()))?;
        }
        (self.elapsed..elapsed).try_for_each(|_| self.step(poll))
    }

    /// The blocks that touch `area`, cut down to it.
    pub(super) fn blocks(&self, area: Rect) -> impl Iterator<Item = Block<'_>> {
        let blocks: Box<dyn Iterator<Item = Block<'_>>> = match &self.space {
            Space::Bounded(grid) => Box::new(grid.blocks(area)),
            Space::Open(plane) => Box::new(plane.blocks()),
        };
        blocks.filter_map(move |block| block.clipped(area))
    }

    pub(super) fn block_at(&self, x: i64, y: i64) -> Option<Block<'_>> {
        match &self.space {
            Space::Bounded(grid) => grid.block_at(x, y),
            Space::Open(plane) => plane.block_at(x, y),
        }
    }
}
