//! HashLife: the open plane as a quadtree, in which equal squares are stored and stepped once.
//!
//! Where a pattern is regular in space and time, it goes 2^60 generations in a few thousand steps.
//! Where it is chaotic, it is far slower than a direct engine. It runs any local rule.
//!
//! All snapshots of a universe share one [`Store`], and so all that any of them has worked out.

mod blocks;
mod build;
mod collect;
mod densities;
mod interner;
mod leaf;
mod leap;
mod measure;
mod read;
mod store;

use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use fearless_simd::Level;

use self::leaf::LeafRule;
use self::leap::{Leap, MOST_BYTES_PER_RESULT};
use self::measure::Placed;
use self::store::{Handle, Square, Store};
use super::{Advance, Census, Engine, Occupancy, RunVisitor, matching, one_tile};
use crate::error::{Error, Result};
use crate::life::bit_planes::plane_count;
use crate::life::{Bitmap, CellTree, Rect, Rule, Word};
use crate::limits::MAX_COORDINATE;
use crate::math::saturating_usize;

/// The results that one piece of work may work out, which take a few milliseconds.
const MOST_FUEL: u64 = 1 << 13;
/// With room for fewer than this, the store is full.
const LEAST_FUEL: u64 = 64;

/// A result takes about as long as a direct engine takes for so many words.
pub const WORK_PER_RESULT: usize = 160;

/// A shorter leap costs nearly as much, since each leap goes over the whole pattern.
const FIRST_REACH: u64 = 64;

/// The largest root whose corners fit in an `i64`, wherever its middle is.
const MAX_LEVEL: u32 = 62;

#[derive(Clone)]
pub struct HashLife {
    store: Arc<Mutex<Store>>,
    root: Handle,
    /// The root before the last leap.
    earlier: Handle,
    /// Where the middle of every root lies.
    middle: (i64, i64),
    planes: usize,
    /// The [`Engine::word_count`] of 64×64 cells in the rule's direct engine.
    words_per_tile: u64,
    /// The generations that the next leap may take.
    reach: u64,
    /// The generations that all leaps have taken.
    travelled: u64,
    /// The leap that is under way.
    progress: LeapProgress,
}

#[derive(Clone, Copy, Default)]
struct LeapProgress {
    bytes_taken: u64,
    has_collected: bool,
}

impl HashLife {
    /// An engine with the cells of `loose`, and those of a file's tree with its middle at a place.
    /// The rule must be local.
    pub fn new(
        rule: &Rule,
        loose: &dyn Engine,
        tree: Option<(&CellTree, (i64, i64))>,
        max_memory: u64,
        simd: Level,
    ) -> Result<Self> {
        let mut store = Store::new(LeafRule::new(rule, simd), max_memory);
        let middle = tree.map_or((0, 0), |(_, middle)| middle);

        let mut root = store.add_cells_of(loose, middle)?;
        if let Some((tree, _)) = tree {
            let planted = store.add_tree(tree)?;
            root = store.overlay(planted, root);
        }
        check_limits(&mut store, root, middle)?;

        let root = store.keep(root);
        Ok(Self {
            store: Arc::new(Mutex::new(store)),
            earlier: root.clone(),
            root,
            middle,
            planes: plane_count(rule.states()),
            words_per_tile: one_tile(rule).word_count() as u64,
            reach: FIRST_REACH,
            travelled: 0,
            progress: LeapProgress::default(),
        })
    }

    /// The store, and the root at its place.
    fn open(&self) -> (MutexGuard<'_, Store>, Placed) {
        let store = lock(&self.store);
        let root = centred(self.root.square(), self.middle);
        (store, root)
    }

    /// Frees memory. The leap under way loses its work, so it is made shorter.
    fn make_room(&mut self, store: &mut Store, generations: u64) -> Result<()> {
        let is_hopeless = self.progress.has_collected && generations == 1;
        store.collect();
        if is_hopeless || store.free_bytes() < LEAST_FUEL * MOST_BYTES_PER_RESULT {
            return Err(Error::memory("the open universe", store.max_memory));
        }

        let may_fill_again = self.progress.bytes_taken > store.free_bytes() / 2;
        if self.progress.has_collected || may_fill_again {
            self.reach = (generations / 4).next_power_of_two();
        }
        self.progress = LeapProgress {
            bytes_taken: 0,
            has_collected: true,
        };
        Ok(())
    }

    fn land(&mut self, store: &mut Store, root: Square, generations: u64) {
        self.earlier = std::mem::replace(&mut self.root, store.keep(root));
        self.travelled = self.travelled.saturating_add(generations);

        // Leaps double while memory allows, which keeps each about as long as all before it.
        let was_cheap = self.progress.bytes_taken < store.max_memory / 8;
        let was_whole = generations >= self.reach - 1;
        if was_cheap && was_whole && self.travelled / 2 >= self.reach {
            self.reach = self.reach.saturating_mul(2);
        }
        self.progress = LeapProgress::default();
    }
}

fn lock(store: &Mutex<Store>) -> MutexGuard<'_, Store> {
    // Only a caller's visitor can panic while it is held, and that changes nothing in it.
    store.lock().unwrap_or_else(PoisonError::into_inner)
}

fn centred(square: Square, (x, y): (i64, i64)) -> Placed {
    let half = 1 << (square.level - 1);
    Placed {
        square,
        x: x - half,
        y: y - half,
    }
}

/// Refuses a universe whose coordinates or population would not fit their types.
fn check_limits(store: &mut Store, root: Square, middle: (i64, i64)) -> Result<()> {
    /// A smaller square cannot hold 2^64 cells, and one this near the origin is within bounds.
    const SAFE_LEVEL: u32 = 31;

    let allowed = Rect::new(0, 0, 1, 1).padded(MAX_COORDINATE);
    let too_far = || Error::limit("a cell lies more than 2^59 cells from the origin");
    if root.level > MAX_LEVEL {
        return Err(too_far());
    }

    let root = centred(root, middle);
    if root.square.level <= SAFE_LEVEL && allowed.holds(root.area()) {
        return Ok(());
    }

    let cells = store.occupancy(root);
    if cells.bounds.is_some_and(|bounds| !allowed.holds(bounds)) {
        return Err(too_far());
    }
    if cells.population == u64::MAX {
        return Err(Error::limit("the population is past the limit of 2^64 - 2"));
    }
    Ok(())
}

impl Engine for HashLife {
    fn add(&mut self, _: Word) -> Result<()> {
        Err(Error::unsupported("cells cannot be added to a tree"))
    }

    fn check_room(&self, _: Rect) -> Result<()> {
        lock(&self.store).check_room()
    }

    fn advance(&mut self, _generation: u64, wanted: u64) -> Result<Advance> {
        // The last generation is a leap of its own, so that a census has the one before it.
        let generations = self.reach.min(wanted - 1).max(1);

        let shared = Arc::clone(&self.store);
        let store = &mut *lock(&shared);
        if store.free_bytes() < LEAST_FUEL * MOST_BYTES_PER_RESULT {
            self.make_room(store, generations)?;
            return Ok(Advance::unfinished(
                store.nodes.items.len() * WORK_PER_RESULT / 4,
            ));
        }

        let fuel = MOST_FUEL.min(store.free_bytes() / MOST_BYTES_PER_RESULT);
        let bytes_before = store.used_bytes();
        let mut leap = Leap { store, fuel };
        let outcome = leap.of_universe(self.root.square(), generations);

        // Even a leap that is all known has to make its root.
        let results = fuel - leap.fuel + 4;
        let work = results as usize * WORK_PER_RESULT;
        self.progress.bytes_taken += store.used_bytes() - bytes_before;

        let Some(root) = outcome else {
            return Ok(Advance::unfinished(work));
        };
        check_limits(store, root, self.middle)?;
        self.land(store, root, generations);
        Ok(Advance { generations, work })
    }

    fn occupancy(&self, area: Rect) -> Occupancy {
        let (mut store, root) = self.open();
        store.occupancy_in(root, area)
    }

    fn census(&self, area: Rect) -> Census {
        let (mut store, root) = self.open();
        let earlier = self.earlier.square();

        let level = root.square.level.max(earlier.level);
        let now = store.enlarged_to(root.square, level);
        let before = store.enlarged_to(earlier, level);
        store.census(centred(now, self.middle), before.id, area)
    }

    fn capture(&self, area: Rect) -> Bitmap {
        let (store, root) = self.open();
        let mut bitmap = Bitmap::new(area.width() as usize, area.height() as usize, self.planes);
        store.draw(root, area, &mut bitmap);
        bitmap
    }

    fn densities(&self, area: Rect, side: u64) -> Vec<u64> {
        let (mut store, root) = self.open();
        densities::densities(&mut store, root, area, side)
    }

    fn block_counts(&self, area: Rect, level: u32) -> Vec<u64> {
        let (mut store, root) = self.open();
        blocks::block_counts(&mut store, root, area, level)
    }

    fn visit_runs(&self, area: Rect, visit: &mut RunVisitor) {
        let (store, root) = self.open();
        // A visitor that breaks off knows that it did.
        let _ = store.visit_band(&[root], area, visit);
    }

    /// Too many cells to go through count as matched only if they are the very same square.
    fn is_matched_by(&self, other: &dyn Engine, area: Rect, shift: (i64, i64)) -> bool {
        const MOST_CELLS: u64 = 1 << 24;

        if let Some(other) = (other as &dyn Any).downcast_ref::<Self>()
            && Arc::ptr_eq(&self.store, &other.store)
            && shift == (0, 0)
        {
            let _unchanging = lock(&self.store);
            if self.root.square() == other.root.square() {
                return true;
            }
        }

        let their_cells = other.occupancy(area.shifted(shift)).population;
        their_cells <= MOST_CELLS && matching::is_matched_by(self, other, area, shift)
    }

    fn snapshot(&self) -> Box<dyn Engine> {
        Box::new(self.clone())
    }

    /// The words that the direct engine would hold.
    fn word_count(&self) -> usize {
        const MOST_TILES: u64 = 1 << 40;

        let (mut store, root) = self.open();
        let tiles = store.measure(root.square).tiles.min(MOST_TILES);
        saturating_usize(tiles * self.words_per_tile)
    }

    /// A snapshot only keeps its own squares from being freed. Those are a small part of the store,
    /// and never take more than a few bytes for each word of cells.
    fn memory_bytes(&self) -> u64 {
        const STORE_DIVISOR: u64 = 16;
        const BYTES_PER_WORD: u64 = 2;

        let used = lock(&self.store).used_bytes();
        (used / STORE_DIVISOR).min(BYTES_PER_WORD * self.word_count() as u64)
    }
}
