//! Freeing the squares that no universe has any more.

use std::sync::Weak;
use std::sync::atomic::Ordering;

use rustc_hash::FxHashMap;

use super::interner::Interner;
use super::store::{EMPTY, Id, LEAF, Store, UNKNOWN};

/// For each node and each leaf, first whether it is kept and then its new number.
struct NewIds {
    nodes: Vec<Id>,
    leaves: Vec<Id>,
}

impl NewIds {
    fn entry(&mut self, id: Id) -> &mut Id {
        if id & LEAF == 0 {
            &mut self.nodes[id as usize]
        } else {
            &mut self.leaves[(id & !LEAF) as usize]
        }
    }

    /// [`UNKNOWN`] for a square that is dropped.
    fn of(&mut self, id: Id) -> Id {
        if id == UNKNOWN { id } else { *self.entry(id) }
    }
}

impl Store {
    /// Keeps the squares that have a handle, and their results too if that frees enough.
    pub fn collect(&mut self) {
        self.compact(true);
        if self.used_bytes() > self.free_bytes() {
            self.compact(false);
        }
    }

    fn compact(&mut self, keeps_results: bool) {
        self.short_results = FxHashMap::default();
        self.measures = FxHashMap::default();
        let handles: Vec<_> = self.handles.iter().filter_map(Weak::upgrade).collect();
        let mut nodes = self.nodes.take_items();
        let mut leaves = self.leaves.take_items();

        let mut new_ids = NewIds {
            nodes: vec![UNKNOWN; nodes.len()],
            leaves: vec![UNKNOWN; leaves.len()],
        };
        new_ids.nodes[0] = EMPTY;
        new_ids.leaves[0] = EMPTY;

        let mut to_mark: Vec<Id> = handles
            .iter()
            .map(|id| id.load(Ordering::Relaxed))
            .collect();
        while let Some(id) = to_mark.pop() {
            if id == UNKNOWN || std::mem::replace(new_ids.entry(id), EMPTY) != UNKNOWN {
                continue;
            }
            if id & LEAF == 0 {
                let node = nodes[id as usize];
                to_mark.extend(node.quarters);
                to_mark.extend(keeps_results.then_some(node.result));
            }
        }

        close_gaps(&mut nodes, &mut new_ids.nodes, 0);
        close_gaps(&mut leaves, &mut new_ids.leaves, LEAF);
        for node in &mut nodes {
            node.quarters = node.quarters.map(|id| new_ids.of(id));
            node.result = new_ids.of(node.result);
        }
        for handle in handles {
            handle.store(
                new_ids.of(handle.load(Ordering::Relaxed)),
                Ordering::Relaxed,
            );
        }

        self.nodes = Interner::of(nodes);
        self.leaves = Interner::of(leaves);
    }
}

/// Moves the items that are kept to the front, and numbers them from `first_id`.
fn close_gaps<T: Copy>(items: &mut Vec<T>, new_ids: &mut [Id], first_id: Id) {
    let mut kept = 0;
    for (index, new_id) in new_ids.iter_mut().enumerate() {
        if *new_id != UNKNOWN {
            items[kept] = items[index];
            *new_id = first_id | kept as Id;
            kept += 1;
        }
    }
    items.truncate(kept);
    items.shrink_to_fit();
}
