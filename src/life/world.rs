//! A universe with its rule and its generation: what the rest of the crate steps and looks at.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::engine::{
    self, Advance, CellRun, Census, Chooser, CycleSkipper, EVERYWHERE, Engine, EngineChoice,
    Occupancy, RecordedBoards, RecordedEngine, Walled,
};
use super::{Bitmap, Cells, DensityScale, Rect, Rule, RuleSpec, Surface, Topology, Word};
use crate::error::Result;
use crate::simd;

/// A callback for long work, which reports progress and may stop the work by returning an error.
///
/// It gets a rough count of the words handled since the last call. Stepping calls it after each
/// piece of work.
pub type Poll<'a> = dyn FnMut(usize) -> Result<()> + 'a;

/// A search moves a tree of up to so many words into a direct engine.
const MOST_WORDS_TO_SEARCH: u64 = 1 << 24;

/// The shape and position of a universe that has edges.
#[derive(Clone, Copy)]
struct Boundary {
    topology: Topology,
    /// Along an endless side, this is only where the universe began.
    area: Rect,
}

/// A universe at one generation. A clone is a snapshot that steps on its own.
///
/// Wherever cells are counted, the dying cells of a Generations rule count too.
#[derive(Clone)]
pub struct World {
    engine: Box<dyn Engine>,
    /// `None` where HashLife cannot run.
    chooser: Option<Chooser>,
    rule: Rule,
    /// `None` for the open plane.
    boundary: Option<Boundary>,
    /// If so, the same cells may lead to others the next time.
    is_recorded: bool,
    max_memory: u64,
    first_generation: u64,
    elapsed: u64,
}

/// Making a world.
impl World {
    /// An empty grid over `area`.
    pub fn bounded(rule: Rule, topology: Topology, area: Rect, max_memory: u64) -> Result<Self> {
        Ok(Self {
            engine: engine::bounded(&rule, topology, area, max_memory, simd::level())?,
            chooser: None,
            rule,
            boundary: Some(Boundary { topology, area }),
            is_recorded: false,
            max_memory,
            first_generation: 0,
            elapsed: 0,
        })
    }

    /// An empty open plane.
    pub fn open(rule: Rule, max_memory: u64) -> Self {
        Self {
            engine: engine::open(&rule, max_memory, simd::level()),
            chooser: Chooser::new(rule.with_walls_shown(), max_memory),
            rule,
            boundary: None,
            is_recorded: false,
            max_memory,
            first_generation: 0,
            elapsed: 0,
        }
    }

    /// The boards of a recording, over `area`. The rule and any edges only say what neighbours are.
    pub fn recorded(
        boards: Arc<dyn RecordedBoards>,
        rule: Rule,
        topology: Option<Topology>,
        area: Rect,
        max_memory: u64,
    ) -> Result<Self> {
        Ok(Self {
            engine: Box::new(RecordedEngine::new(boards, area)?),
            chooser: None,
            rule,
            boundary: topology.map(|topology| Boundary { topology, area }),
            is_recorded: true,
            max_memory,
            first_generation: 0,
            elapsed: 0,
        })
    }

    /// An empty open plane that has this world's rule and generation.
    pub(super) fn empty_plane(&self) -> Self {
        let plane = Self::open(self.rule.clone(), self.max_memory);
        plane
            .with_engine(EngineChoice::Direct)
            .starting_at(self.generation())
    }

    /// Sets what steps it, before there are any cells. Where HashLife cannot run, nothing changes.
    pub fn with_engine(mut self, choice: EngineChoice) -> Self {
        if let Some(chooser) = &mut self.chooser {
            chooser.choice = choice;
        }
        self
    }

    /// A copy for a search. Searches take single steps and are limited by a direct engine's counts,
    /// so they get one, unless the cells are too many for any search to get far.
    pub(super) fn for_search(&self) -> Result<Self> {
        let mut copy = self.clone().with_engine(EngineChoice::Direct);
        if let Some(chooser) = &mut copy.chooser {
            Walled::work_inside(&mut copy.engine, |engine| {
                chooser.stop_hashing(engine, MOST_WORDS_TO_SEARCH)?;
                Ok(Advance::default())
            })?;
        }
        Ok(copy)
    }

    /// Whether [`Self::plant`] would keep these cells as the tree that they are.
    pub fn can_plant(&self, cells: &Cells) -> bool {
        let may_hash = |chooser: &Chooser| chooser.choice != EngineChoice::Direct;
        let hides_walls = matches!(self.rule, Rule::Walled(_));
        !hides_walls && cells.tree().is_some() && self.chooser.as_ref().is_some_and(may_hash)
    }

    /// Adds a tree of cells without expanding it. No cells can be added after that.
    pub fn plant(&mut self, cells: &Cells) -> Result<()> {
        match &mut self.chooser {
            Some(chooser) => chooser.start_hashing(&mut self.engine, cells.tree()),
            None => Ok(()),
        }
    }

    /// A copy in which the walls are cells like any others, if this world hides them.
    pub fn with_walls_shown(&self) -> Option<Self> {
        Some(Self {
            engine: Walled::inside(&*self.engine)?,
            rule: self.rule.with_walls_shown(),
            ..self.clone()
        })
    }

    /// Sets the generation number of the starting cells.
    pub fn starting_at(mut self, first_generation: u64) -> Self {
        self.first_generation = first_generation;
        self
    }

    /// Adds starting cells, before the first step. What lies off a bounded grid is dropped.
    pub fn add(&mut self, word: Word) -> Result<()> {
        self.engine.add(word)
    }

    /// Fails at once if filling `area` would pass the memory cap.
    pub fn check_room(&self, area: Rect) -> Result<()> {
        self.engine.check_room(area)
    }
}

/// The rule and the edges.
impl World {
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The rule together with the grid, if there is one.
    pub fn rule_spec(&self) -> RuleSpec {
        RuleSpec {
            rule: self.rule.clone(),
            topology: self.topology(),
            marked: None,
        }
    }

    pub(super) fn topology(&self) -> Option<Topology> {
        self.boundary.map(|boundary| boundary.topology)
    }

    /// The whole universe, if it is bounded on all sides.
    pub fn extent(&self) -> Option<Rect> {
        match self.boundary {
            Some(boundary) if boundary.topology.is_finite() => Some(boundary.area),
            _ => None,
        }
    }

    /// Whether cells that keep moving this way will run into a dead edge.
    pub(super) fn meets_dead_edge(&self, (dx, dy): (i64, i64)) -> bool {
        let Some(topology) = self.topology() else {
            return false;
        };

        let meets_side = dx != 0 && topology.width != 0;
        let meets_top_or_bottom = dy != 0 && topology.height != 0;
        topology.surface == Surface::Plane && (meets_side || meets_top_or_bottom)
    }

    /// What takes this universe's coordinates to Golly's for the same grid.
    pub fn shift_to_golly(&self) -> (i64, i64) {
        let Some(Boundary { topology, area }) = self.boundary else {
            return (0, 0);
        };

        let in_golly = topology.area(area);
        (in_golly.left - area.left, in_golly.top - area.top)
    }
}

/// Stepping, and what it costs.
impl World {
    /// Steps since the starting cells.
    pub fn elapsed(&self) -> u64 {
        self.elapsed
    }

    /// The generation's number, which need not have started at 0.
    pub fn generation(&self) -> u64 {
        self.first_generation.saturating_add(self.elapsed)
    }

    /// Takes one step.
    pub fn step(&mut self, poll: &mut Poll) -> Result<()> {
        self.advance_to(self.elapsed + 1, poll)
    }

    /// Steps until `elapsed` steps have been taken in all.
    pub fn advance_to(&mut self, elapsed: u64, poll: &mut Poll) -> Result<()> {
        self.advance_reporting(elapsed, |_, work| poll(work))
    }

    /// The same. After each piece of work, `report` gets the generations that it took and its words.
    pub fn advance_reporting(
        &mut self,
        elapsed: u64,
        mut report: impl FnMut(u64, usize) -> Result<()>,
    ) -> Result<()> {
        let mut recurrence = None;
        let must_repeat = self.extent().is_some() && !self.is_recorded;
        if must_repeat && elapsed.saturating_sub(self.elapsed) >= engine::LEAST_RUN {
            recurrence = Some(CycleSkipper::new(&*self.engine));
        }

        while self.elapsed < elapsed {
            let generation = self.generation();
            let remaining = elapsed - self.elapsed;

            let outcome = match (&mut self.chooser, &mut recurrence) {
                (Some(chooser), _) => Walled::work_inside(&mut self.engine, |engine| {
                    chooser.advance(engine, generation, remaining)
                }),
                (_, Some(search)) => search.advance(&mut *self.engine, generation, remaining),
                (None, None) => self.engine.advance(generation, remaining),
            };
            match outcome {
                Ok(advance) => {
                    self.elapsed += advance.generations;
                    report(advance.generations, advance.work)?;
                }
                // A leap does not tell which of its generations was at fault.
                Err(error) if self.chooser.as_ref().is_some_and(Chooser::is_hashing) => {
                    return Err(error.at(format!("after generation {generation}")));
                }
                Err(error) => {
                    // The error names the generation that did not fit.
                    self.elapsed += 1;
                    return Err(error.at(format!("generation {}", self.generation())));
                }
            }
        }
        Ok(())
    }

    /// The words that a look at every cell has to read.
    pub fn word_count(&self) -> usize {
        self.engine.word_count()
    }

    /// Roughly the memory that a clone takes.
    pub fn memory_bytes(&self) -> u64 {
        self.engine.memory_bytes()
    }
}

/// Questions about the cells.
impl World {
    /// The population and the bounds, for the price of one of them.
    pub(super) fn occupancy(&self) -> Occupancy {
        self.occupancy_in(EVERYWHERE)
    }

    pub(super) fn occupancy_in(&self, area: Rect) -> Occupancy {
        self.engine.occupancy(area)
    }

    /// The number of cells.
    pub fn population(&self) -> u64 {
        self.occupancy().population
    }

    /// The rectangle around the cells, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        self.occupancy().bounds
    }

    /// The rectangle around the cells in `area`, if there are any.
    pub fn bounds_in(&self, area: Rect) -> Option<Rect> {
        self.occupancy_in(area).bounds
    }

    /// The population, with the births and deaths of the last step.
    pub fn census(&self) -> Census {
        if self.elapsed == 0 {
            return Census {
                population: self.population(),
                births: 0,
                deaths: 0,
            };
        }
        self.engine.census(EVERYWHERE)
    }

    /// A copy of the cells in `area`, which the caller has checked is small enough.
    pub fn capture(&self, area: Rect) -> Bitmap {
        self.engine.capture(area)
    }

    /// The [grade](DensityScale) of each square of `side` cells in `area`, row by row.
    pub fn density_grades(&self, area: Rect, side: u64, poll: &mut Poll) -> Result<Vec<u8>> {
        /// The squares are counted in bands of about so many, whose counts stay in the cache.
        const SQUARES_PER_BAND: u64 = 1 << 17;

        let rows_per_band = SQUARES_PER_BAND.div_ceil(area.width().div_ceil(side));
        let band_height = rows_per_band.saturating_mul(side);
        let scale = DensityScale::new(side);

        let mut grades = Vec::new();
        let mut top = area.top;
        while let Some(band) =
            Rect::new(area.left, top, area.width(), band_height).intersection(area)
        {
            let counts = self.engine.densities(band, side);
            scale.add_grades(&counts, &mut grades);
            poll(counts.len())?;
            top = band.bottom;
        }
        Ok(grades)
    }

    /// The cells in each block of 2^`level` a side, row by row. The corners of `area` must be at
    /// multiples of that.
    pub fn block_counts(&self, area: Rect, level: u32) -> Vec<u64> {
        self.engine.block_counts(area, level)
    }

    /// Hands over every run of cells in reading order, until `visit` fails.
    pub fn for_each_run<E>(
        &self,
        mut visit: impl FnMut(CellRun) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut outcome = Ok(());
        self.engine
            .visit_runs(EVERYWHERE, &mut |run| match visit(run) {
                Ok(()) => ControlFlow::Continue(()),
                Err(error) => {
                    outcome = Err(error);
                    ControlFlow::Break(())
                }
            });
        outcome
    }

    /// Whether the two have the same rule, edges and cells.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.rule_spec() == other.rule_spec()
            && self.occupancy() == other.occupancy()
            && self.is_matched_by(other, EVERYWHERE, (0, 0))
    }

    /// Whether `other`, which is this world at another time, has each of its cells in `area`, in
    /// the same state and `shift` away. It may have more cells besides.
    pub(super) fn is_matched_by(&self, other: &Self, area: Rect, shift: (i64, i64)) -> bool {
        self.rule.allows_shift(shift) && self.engine.is_matched_by(&*other.engine, area, shift)
    }
}
