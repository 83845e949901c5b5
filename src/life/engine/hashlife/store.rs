//! The squares of all the generations of one universe, each stored once.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

use super::interner::{Interner, Keyed, mix};
use super::leaf::{Leaf, LeafRule};
use super::measure::Measure;

/// The number of a square: an index among the nodes, or [`LEAF`] plus one among the leaves.
pub type Id = u32;

/// The empty square, of any size.
pub const EMPTY: Id = 0;
pub const LEAF: Id = 1 << 31;
/// In place of a result that has not been worked out.
pub const UNKNOWN: Id = Id::MAX;

/// North-west, north-east, south-west, south-east.
pub type Quarters = [Id; 4];

/// A square that is larger than a leaf.
#[derive(Clone, Copy)]
pub struct Node {
    pub quarters: Quarters,
    /// Its middle, as many generations later as a quarter of its side.
    pub result: Id,
}

impl Node {
    #[inline]
    pub fn new(quarters: Quarters) -> Self {
        Self {
            quarters,
            result: UNKNOWN,
        }
    }
}

impl Keyed for Node {
    #[inline]
    fn hash(&self) -> u32 {
        let [a, b, c, d] = self.quarters.map(u64::from);
        mix(a | b << 32, c | d << 32)
    }

    #[inline]
    fn has_key_of(&self, other: &Self) -> bool {
        self.quarters == other.quarters
    }
}

/// A square with 2^level cells a side.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Square {
    pub id: Id,
    pub level: u32,
}

/// Keeps a square in the store, and follows it when a collection gives it another number.
#[derive(Clone)]
pub struct Handle {
    id: Arc<AtomicU32>,
    level: u32,
}

impl Handle {
    /// The store must be locked for as long as the answer is used.
    pub fn square(&self) -> Square {
        Square {
            id: self.id.load(Ordering::Relaxed),
            level: self.level,
        }
    }
}

/// Roughly the bytes of an entry in each of the maps, while it doubles.
const BYTES_PER_SHORT_RESULT: u64 = 80;
const BYTES_PER_MEASURE: u64 = 200;

/// Numbers have 31 bits, so more memory than this could not be used.
const MOST_USABLE_BYTES: u64 = 100 << 30;

pub struct Store {
    pub rule: LeafRule,
    pub nodes: Interner<Node>,
    pub leaves: Interner<Leaf>,
    /// The middle of a node after fewer generations than its own result has.
    pub short_results: FxHashMap<(Id, u64), Id>,
    pub measures: FxHashMap<Id, Measure>,
    pub handles: Vec<Weak<AtomicU32>>,
    pub max_memory: u64,
}

impl Store {
    pub fn new(rule: LeafRule, max_memory: u64) -> Self {
        let empty = Node {
            quarters: [EMPTY; 4],
            result: EMPTY,
        };
        Self {
            rule,
            nodes: Interner::new(empty),
            leaves: Interner::new(Leaf::default()),
            short_results: FxHashMap::default(),
            measures: FxHashMap::default(),
            handles: Vec::new(),
            max_memory,
        }
    }

    pub fn used_bytes(&self) -> u64 {
        self.nodes.items.len() as u64 * Interner::<Node>::BYTES_PER_ITEM
            + self.leaves.items.len() as u64 * Interner::<Leaf>::BYTES_PER_ITEM
            + self.short_results.len() as u64 * BYTES_PER_SHORT_RESULT
            + self.measures.len() as u64 * BYTES_PER_MEASURE
    }

    pub fn free_bytes(&self) -> u64 {
        let usable = self.max_memory.min(MOST_USABLE_BYTES);
        usable.saturating_sub(self.used_bytes())
    }

    pub fn keep(&mut self, square: Square) -> Handle {
        if self.handles.len() == self.handles.capacity() {
            self.handles.retain(|handle| handle.strong_count() > 0);
        }

        let id = Arc::new(AtomicU32::new(square.id));
        self.handles.push(Arc::downgrade(&id));
        Handle {
            id,
            level: square.level,
        }
    }

    #[inline]
    pub fn quarters(&self, id: Id) -> Quarters {
        self.nodes.items[id as usize].quarters
    }

    #[inline]
    pub fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves.items[(id & !LEAF) as usize]
    }

    #[inline]
    pub fn join(&mut self, quarters: Quarters) -> Id {
        if quarters == [EMPTY; 4] {
            return EMPTY;
        }
        self.nodes.index_of(Node::new(quarters))
    }

    #[inline]
    pub fn add_leaf(&mut self, leaf: Leaf) -> Id {
        if leaf == Leaf::default() {
            return EMPTY;
        }
        LEAF | self.leaves.index_of(leaf)
    }

    /// The same cells in the middle of a square that is twice as wide.
    pub fn enlarged(&mut self, square: Square) -> Square {
        let [north_west, north_east, south_west, south_east] = self.quarters(square.id);
        let quarters = [
            self.join([EMPTY, EMPTY, EMPTY, north_west]),
            self.join([EMPTY, EMPTY, north_east, EMPTY]),
            self.join([EMPTY, south_west, EMPTY, EMPTY]),
            self.join([south_east, EMPTY, EMPTY, EMPTY]),
        ];
        Square {
            id: self.join(quarters),
            level: square.level + 1,
        }
    }

    pub fn enlarged_to(&mut self, mut square: Square, level: u32) -> Square {
        while square.level < level {
            square = self.enlarged(square);
        }
        square
    }

    /// The same cells in the smallest node that has the same middle.
    pub fn trimmed(&mut self, mut square: Square) -> Square {
        while square.level > self.rule.level() + 1 {
            let quarters = self.quarters(square.id).map(|id| self.quarters(id));
            let middle = [0, 1, 2, 3].map(|index| quarters[index][3 - index]);

            let count = |ids: &[Id]| ids.iter().filter(|&&id| id != EMPTY).count();
            if count(quarters.as_flattened()) > count(&middle) {
                break;
            }
            square = Square {
                id: self.join(middle),
                level: square.level - 1,
            };
        }
        square
    }
}
