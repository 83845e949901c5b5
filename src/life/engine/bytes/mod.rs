//! The engine that keeps a byte for each cell. It runs the rules that the packed ones cannot.
//!
//! The cells lie in [tiles], on a bounded grid as on the open plane. A step takes each part of a
//! tile that is awake, copies it with its surroundings into a [`PaddedCells`], and has the rule's
//! [`ByteKernel`] work out what comes next. Only that copying knows of the grid's [edges].
//!
//! There is a kernel for [ranged] rules, and a [lookup] for any rule that looks at a 3×3 square.
//!
//! # Sleeping
//!
//! A step overwrites the older of a tile's two generations, and so sees what differs from two
//! generations ago. Only cells within range of such a difference are awake in the next step. For
//! all others, the generation after is already in place.

mod counter;
mod edges;
mod kernel;
mod lookup;
mod ranged;
mod stencil;
mod survey;
mod tiles;

use std::sync::{Arc, Mutex, PoisonError};

use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;

use self::edges::GridEdges;
use self::kernel::{ByteKernel, KernelNeeds, PaddedCells, scratch};
use self::lookup::LookupKernel;
use self::tiles::{ByteTiles, TilePlace};
use super::{Advance, Census, Engine, Occupancy, RunVisitor};
use crate::error::Result;
use crate::life::{Bitmap, Rect, Rule, Topology, Word};
use crate::math::{saturating_usize, set_bits};

/// Cells of a byte each, with the rule that steps them.
#[derive(Clone)]
pub struct ByteEngine {
    tiles: ByteTiles,
    edges: GridEdges,
    states: u16,
    needs: KernelNeeds,
    level: Level,
    /// The part of each tile that the next step has to work on. The tile need not exist yet.
    awake: FxHashMap<TilePlace, Rect>,
    steps: u64,
    /// Snapshots share it, so that they share what the kernel has learnt.
    workbench: Arc<Mutex<Workbench>>,
}

/// The kernel, and the memory that each step uses again.
struct Workbench {
    kernel: Box<dyn ByteKernel>,
    surroundings: Vec<u8>,
    next: Vec<u8>,
}

impl ByteEngine {
    /// An empty open plane.
    pub fn open(rule: &Rule, max_memory: u64, level: Level) -> Self {
        Self::new(rule, GridEdges::none(), (0, 0), max_memory, level)
    }

    /// An empty grid over `area`.
    pub fn bounded(
        rule: &Rule,
        topology: Topology,
        area: Rect,
        max_memory: u64,
        level: Level,
    ) -> Self {
        let edges = GridEdges::new(topology, area);
        Self::new(rule, edges, (area.left, area.top), max_memory, level)
    }

    fn new(
        rule: &Rule,
        edges: GridEdges,
        origin: (i64, i64),
        max_memory: u64,
        level: Level,
    ) -> Self {
        let kernel: Box<dyn ByteKernel> = match rule {
            Rule::Ranged(rule) => ranged::kernel_for(rule, level),
            _ => Box::new(LookupKernel::new(rule)),
        };
        let needs = kernel.needs();

        Self {
            tiles: ByteTiles::new(needs.tile_side(), origin, max_memory),
            edges,
            states: rule.states(),
            needs,
            level,
            awake: FxHashMap::default(),
            steps: 0,
            workbench: Arc::new(Mutex::new(Workbench {
                kernel,
                surroundings: Vec::new(),
                next: Vec::new(),
            })),
        }
    }

    /// Steps from `generation` to the next, and returns the number of cells that took work.
    fn step(&mut self, generation: u64) -> Result<u64> {
        // Until both generations have been worked out, no cell can be trusted to sleep.
        if self.steps < 2 {
            let occupied = survey::occupied_parts(&self.tiles);
            self.wake_around(&occupied);
        }

        let shared = Arc::clone(&self.workbench);
        let mut workbench = shared.lock().unwrap_or_else(PoisonError::into_inner);

        let mut changes = Vec::with_capacity(self.awake.len());
        let mut stepped_cells = 0;
        let mut awake = std::mem::take(&mut self.awake);
        for (place, part) in awake.drain() {
            let area = self.tiles.widened(part, self.needs.column_step);
            let next = self.work_out(area, generation, &mut workbench);
            let change = dispatch!(self.level, _ => self.tiles.write_next(place, area, next));
            changes.extend(change?);
            stepped_cells += area.area();
        }
        self.awake = awake;

        self.tiles.turn_over();
        self.steps += 1;
        self.wake_around(&changes);
        Ok(stepped_cells)
    }

    /// The next generation of `area`, row by row.
    fn work_out<'a>(&self, area: Rect, generation: u64, workbench: &'a mut Workbench) -> &'a [u8] {
        let window = self.needs.window_around(area);
        workbench.surroundings.clear();
        workbench.surroundings.resize(window.area() as usize, 0);
        self.edges
            .read(&self.tiles, window, &mut workbench.surroundings);

        let stride = window.width() as usize;
        let patch = PaddedCells {
            cells: &workbench.surroundings,
            stride,
            width: area.width() as usize,
            height: area.height() as usize,
            first_cell: self.needs.range as usize * stride + self.needs.side_margin as usize,
            starts_on_odd_cell: self.tiles.is_odd(area.left, area.top),
        };
        let next = scratch(&mut workbench.next, area.area() as usize);
        workbench.kernel.step(&patch, generation, next);
        self.edges.clear_overhang(area, next);
        next
    }

    /// Wakes every cell that has one of the `changes` within range.
    fn wake_around(&mut self, changes: &[Rect]) {
        for area in self.edges.within_range(changes, self.needs.range) {
            for (place, part) in self.tiles.split(area) {
                let awake = self.awake.entry(place).or_insert(part);
                *awake = awake.union(part);
            }
        }
    }

    /// What stepping so many cells costs, counted in words of the packed engines.
    fn work_of(&self, cells: u64) -> usize {
        saturating_usize(cells / 64 * self.needs.work_per_64_cells)
    }
}

impl Engine for ByteEngine {
    fn add(&mut self, word: Word) -> Result<()> {
        let cells_on_grid = word.cells & word.mask_of(self.edges.grid());
        for bit in set_bits(cells_on_grid) {
            self.tiles.set(word.x + bit as i64, word.y, word.state)?;
        }
        Ok(())
    }

    fn check_room(&self, area: Rect) -> Result<()> {
        match area.intersection(self.edges.grid()) {
            Some(part) => self.tiles.check_room(part),
            None => Ok(()),
        }
    }

    fn advance(&mut self, generation: u64, _wanted: u64) -> Result<Advance> {
        let stepped_cells = self.step(generation)?;
        Ok(Advance {
            generations: 1,
            work: self.work_of(stepped_cells),
        })
    }

    fn occupancy(&self, area: Rect) -> Occupancy {
        survey::occupancy(&self.tiles, area)
    }

    fn census(&self, area: Rect) -> Census {
        survey::census(&self.tiles, area)
    }

    fn capture(&self, area: Rect) -> Bitmap {
        survey::capture(&self.tiles, area, self.states)
    }

    fn densities(&self, area: Rect, side: u64) -> Vec<u64> {
        survey::densities(&self.tiles, area, side)
    }

    fn visit_runs(&self, area: Rect, visit: &mut RunVisitor) {
        // A visitor that breaks off knows that it did.
        let _ = survey::visit_runs(&self.tiles, area, visit);
    }

    fn is_matched_by(&self, other: &dyn Engine, area: Rect, shift: (i64, i64)) -> bool {
        survey::is_matched_by(&self.tiles, other, area, shift)
    }

    fn snapshot(&self) -> Box<dyn Engine> {
        Box::new(self.clone())
    }

    fn word_count(&self) -> usize {
        self.work_of(self.tiles.cell_count())
    }

    fn memory_bytes(&self) -> u64 {
        self.tiles.memory_bytes()
    }
}
