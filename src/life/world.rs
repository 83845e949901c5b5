//! A universe of either kind with its rule and its clock, and the questions asked of it.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::block::Block;
use super::decay::{plane_count, state_at};
use super::grid::Grid;
use super::kernel::Kernel;
use super::plane::Plane;
use super::{Bitmap, Cells, Rect, Rule, RuleSpec, Run, Topology};
use crate::error::{Error, Result};
use crate::numbers::set_bits;

/// Called between steps with a rough count of the words just worked on. An error stops the work.
pub type Poll<'a> = dyn FnMut(usize) -> Result<()> + 'a;

const EVERYWHERE: Rect = Rect { left: -(1 << 62), top: -(1 << 62), right: 1 << 62, bottom: 1 << 62 };

#[derive(Clone)]
enum Space {
    Bounded(Grid),
    Open(Plane),
}

/// The cells that are not dead, and how the last step changed their number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub population: u64,
    pub births: u64,
    pub deaths: u64,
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
        Ok(Self::new(Space::Bounded(Grid::new(area, topology, rule.states(), max_memory)?), rule))
    }

    /// An empty open plane.
    pub fn open(rule: Rule, max_memory: u64) -> Self {
        Self::new(Space::Open(Plane::new(rule.states(), max_memory)), rule)
    }

    fn new(space: Space, rule: Rule) -> Self {
        let kernels = Arc::new([false, true].map(|odd| Kernel::compile(&rule.table_from(odd))));
        Self { space, rule, kernels, level: crate::simd::level(), first_generation: 0, elapsed: 0 }
    }

    /// Sets the number that the starting cells' generation goes by.
    pub fn starting_at(self, first_generation: u64) -> Self {
        Self { first_generation, ..self }
    }

    /// Adds starting cells. What lies off a bounded grid is dropped.
    pub fn add(&mut self, cells: &Cells) -> Result<()> {
        match &mut self.space {
            Space::Bounded(grid) => cells.runs().iter().for_each(|run| grid.add(run)),
            Space::Open(plane) => cells.runs().iter().try_for_each(|run| plane.add(run))?,
        }
        Ok(())
    }

    /// Fails at once if filling `area` would pass the memory cap.
    pub fn check_room(&self, area: Rect) -> Result<()> {
        match &self.space {
            Space::Bounded(_) => Ok(()),
            Space::Open(plane) => {
                plane.check_room(area.width().div_ceil(64).saturating_mul(area.height().div_ceil(64)))
            }
        }
    }

    /// Adds up to 64 live starting cells from (x, y) on. They must lie in the universe.
    pub fn add_word(&mut self, x: i64, y: i64, cells: u64) -> Result<()> {
        match &mut self.space {
            Space::Bounded(grid) => grid.add_word(0, x, y, cells),
            Space::Open(plane) => plane.add_word(0, x, y, cells)?,
        }
        Ok(())
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The rule together with the grid, if there is one.
    pub fn rule_spec(&self) -> RuleSpec {
        RuleSpec { rule: self.rule.clone(), topology: self.grid().map(Grid::topology), marked: false }
    }

    fn grid(&self) -> Option<&Grid> {
        match &self.space {
            Space::Bounded(grid) => Some(grid),
            Space::Open(_) => None,
        }
    }

    /// The whole universe, if it is bounded on all sides.
    pub fn extent(&self) -> Option<Rect> {
        self.grid().filter(|grid| grid.topology().is_finite()).map(Grid::area)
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
        (self.elapsed..elapsed).try_for_each(|_| self.step(poll))
    }

    fn blocks(&self, area: Rect) -> impl Iterator<Item = Block<'_>> {
        let blocks: Box<dyn Iterator<Item = Block<'_>>> = match &self.space {
            Space::Bounded(grid) => Box::new(grid.blocks(area)),
            Space::Open(plane) => Box::new(plane.blocks()),
        };
        blocks.filter_map(move |block| block.clipped(area))
    }

    /// The number of cells in `area` that are not dead, and the rectangle around them.
    pub fn measure_in(&self, area: Rect) -> (u64, Option<Rect>) {
        let (mut population, mut bounds) = (0, None);
        for block in self.blocks(area) {
            let part = dispatch!(self.level, _ => block.measure());
            (population, bounds) = (population + part.0, Rect::around([bounds, part.1]));
        }
        (population, bounds)
    }

    pub fn measure(&self) -> (u64, Option<Rect>) {
        self.measure_in(EVERYWHERE)
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.measure().1
    }

    pub fn census(&self) -> Census {
        let mut census = Census::default();
        for block in self.blocks(EVERYWHERE) {
            let earlier = if self.elapsed == 0 { block } else { block.earlier() };
            dispatch!(self.level, _ => for row in 0..block.rows {
                let (now, before) = (block.occupied(row), earlier.occupied(row));
                census.population += u64::from(now.count_ones());
                census.births += u64::from((now & !before).count_ones());
                census.deaths += u64::from((before & !now).count_ones());
            });
        }
        census
    }

    /// A copy of the cells in `area`, which the caller has checked is small enough.
    pub fn capture(&self, area: Rect) -> Bitmap {
        let mut bitmap =
            Bitmap::new(area.width() as usize, area.height() as usize, plane_count(self.rule.states()));
        for block in self.blocks(area) {
            let (x, y) = (block.x - area.left, (block.y - area.top) as usize);
            for plane in 0..block.planes {
                (0..block.rows).for_each(|row| bitmap.add(plane, x, y + row, block.word(row, plane)));
            }
        }
        bitmap
    }

    /// For each square of `side` cells in `area`, row by row, how many of them are not dead.
    pub fn tally(&self, area: Rect, side: u64) -> Vec<u32> {
        let columns = area.width().div_ceil(side) as usize;
        let mut counts = vec![0u32; columns * area.height().div_ceil(side) as usize];
        for block in self.blocks(area) {
            for row in 0..block.rows {
                let mut cells = block.occupied(row);
                while cells != 0 {
                    let bit = u64::from(cells.trailing_zeros());
                    let (x, y) =
                        ((block.x + bit as i64 - area.left) as u64, (block.y + row as i64 - area.top) as u64);
                    let later = cells & u64::MAX.unbounded_shl((bit + side - x % side).min(64) as u32);
                    let count = &mut counts[(y / side) as usize * columns + (x / side) as usize];
                    *count = count.saturating_add((cells ^ later).count_ones());
                    cells = later;
                }
            }
        }
        counts
    }

    /// Whether `other` has each of this world's cells in `area`, in the same state, `shift` away.
    pub(super) fn is_matched_by(&self, other: &Self, area: Rect, shift: (i64, i64)) -> bool {
        self.blocks(area).all(|block| {
            (0..block.rows).all(|row| {
                set_bits(block.occupied(row)).all(|bit| {
                    let (x, y) = (block.x + bit as i64 + shift.0, block.y + row as i64 + shift.1);
                    other.state_at(x, y) == state_at(&block.words(row)[..block.planes], bit)
                })
            })
        })
    }

    fn state_at(&self, x: i64, y: i64) -> u8 {
        let block = match &self.space {
            Space::Bounded(grid) => grid.block_at(x, y),
            Space::Open(plane) => plane.block_at(x, y),
        };
        block.map_or(0, |block| {
            state_at(&block.words((y - block.y) as usize)[..block.planes], (x - block.x) as usize)
        })
    }

    /// Hands over every run of cells in reading order, without collecting them.
    pub fn for_each_run<E>(&self, mut visit: impl FnMut(Run) -> Result<(), E>) -> Result<(), E> {
        let mut blocks: Vec<Block<'_>> = self.blocks(EVERYWHERE).collect();
        blocks.sort_unstable_by_key(|block| (block.y, block.x));
        let mut pending: Option<Run> = None;
        for band in blocks.chunk_by(|a, b| a.y == b.y) {
            for (row, block) in (0..band[0].rows).flat_map(|row| band.iter().map(move |block| (row, block))) {
                for bit in set_bits(block.occupied(row)) {
                    let state = if block.planes == 1 { 1 } else { state_at(&block.words(row), bit) };
                    let cell = Run { y: block.y + row as i64, x: block.x + bit as i64, length: 1, state };
                    if !pending.as_mut().is_some_and(|run| run.absorb(&cell)) {
                        pending.replace(cell).map_or(Ok(()), &mut visit)?;
                    }
                }
            }
        }
        pending.map_or(Ok(()), visit)
    }
}
