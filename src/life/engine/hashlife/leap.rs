//! Stepping a square by any number of generations: Gosper's algorithm.
//!
//! What happens in the middle of a square, for as many generations as a quarter of its side, depends
//! on nothing outside it. So that *result* is worked out once, from the results of smaller squares.

use super::interner::Interner;
use super::store::{EMPTY, Id, Node, Quarters, Square, Store, UNKNOWN};

/// The most memory that working out one result can take, the smaller results aside.
pub const MOST_BYTES_PER_RESULT: u64 = 24 * Interner::<Node>::BYTES_PER_ITEM;

/// One try at a leap. It may run out of fuel, but what it has worked out stays in the store, so the
/// next try goes on from there.
pub struct Leap<'a> {
    pub store: &'a mut Store,
    /// How many more results it may work out.
    pub fuel: u64,
}

/// A quarter of the side of a square of this level, or more than any leap if that is too large.
#[inline]
fn full_reach(level: u32) -> u64 {
    1u64.checked_shl(level - 2).unwrap_or(u64::MAX)
}

impl Leap<'_> {
    /// The universe so many generations later, with the same middle. None if the fuel ran out.
    pub fn of_universe(&mut self, universe: Square, generations: u64) -> Option<Square> {
        // The cells must stay inside the result however fast they spread.
        let mut square = self.store.enlarged_to(universe, universe.level + 2);
        while full_reach(square.level - 1) < generations {
            square = self.store.enlarged(square);
        }

        let id = self.middle_after(square.id, square.level, generations)?;
        let level = square.level - 1;
        Some(self.store.trimmed(Square { id, level }))
    }

    /// The middle of a node, from 1 to [`full_reach`] generations later.
    #[inline]
    fn middle_after(&mut self, id: Id, level: u32, generations: u64) -> Option<Id> {
        if generations == full_reach(level) {
            let known = self.store.nodes.items[id as usize].result;
            if known != UNKNOWN {
                return Some(known);
            }

            let result = self.work_out(id, level, generations)?;
            self.store.nodes.items[id as usize].result = result;
            return Some(result);
        }
        self.short_result(id, level, generations)
    }

    fn short_result(&mut self, id: Id, level: u32, generations: u64) -> Option<Id> {
        if id == EMPTY {
            return Some(EMPTY);
        }
        if let Some(&known) = self.store.short_results.get(&(id, generations)) {
            return Some(known);
        }

        let result = self.work_out(id, level, generations)?;
        self.store.short_results.insert((id, generations), result);
        Some(result)
    }

    fn work_out(&mut self, id: Id, level: u32, generations: u64) -> Option<Id> {
        if self.fuel == 0 {
            return None;
        }

        let quarters = self.store.quarters(id);
        let result = if level == self.store.rule.level() + 1 {
            self.middle_of_leaves(quarters, generations as usize)
        } else {
            self.by_halves(quarters, level, generations)?
        };

        // Only finished work takes fuel, so that each try gets further than the last.
        self.fuel = self.fuel.saturating_sub(1);
        Some(result)
    }

    /// Nine overlapping squares of half the size go the first half of the way, or none of it. Their
    /// results make four squares, which go the rest.
    #[inline]
    fn by_halves(&mut self, quarters: Quarters, level: u32, generations: u64) -> Option<Id> {
        let [nw, ne, sw, se] = quarters.map(|id| self.store.quarters(id));
        let nine = [
            nw,
            [nw[1], ne[0], nw[3], ne[2]],
            ne,
            [nw[2], nw[3], sw[0], sw[1]],
            [nw[3], ne[2], sw[1], se[0]],
            [ne[2], ne[3], se[0], se[1]],
            sw,
            [sw[1], se[0], sw[3], se[2]],
            se,
        ];

        let half = full_reach(level - 1);
        let mut remaining = generations;
        let mut middles = [EMPTY; 9];
        if generations > half {
            let [north, west, centre, east, south] =
                self.join_all([1, 3, 4, 5, 7].map(|at| nine[at]));
            let [nw, ne, sw, se] = quarters;

            let ids = [nw, north, ne, west, centre, east, sw, south, se];
            for (middle, id) in middles.iter_mut().zip(ids) {
                *middle = self.middle_after(id, level - 1, half)?;
            }
            remaining -= half;
        } else {
            middles = nine.map(|quarters| self.middle_now(quarters, level - 1));
        }

        let four = [0, 1, 3, 4].map(|at| {
            [
                middles[at],
                middles[at + 1],
                middles[at + 3],
                middles[at + 4],
            ]
        });
        let mut results = self.join_all(four);
        for result in &mut results {
            *result = self.middle_after(*result, level - 1, remaining)?;
        }
        Some(self.store.join(results))
    }

    /// Nearly all the time goes in waiting for memory, so the look-ups are started together.
    #[inline]
    fn join_all<const N: usize>(&mut self, all: [Quarters; N]) -> [Id; N] {
        for quarters in &all {
            self.store.nodes.prepare(&Node::new(*quarters));
        }

        let mut ids = [EMPTY; N];
        for (id, quarters) in ids.iter_mut().zip(all) {
            *id = self.store.join(quarters);
        }
        ids
    }

    /// The middle of a square of this level, with no time gone by.
    fn middle_now(&mut self, quarters: Quarters, level: u32) -> Id {
        if quarters == [EMPTY; 4] {
            return EMPTY;
        }
        if level == self.store.rule.level() + 1 {
            return self.middle_of_leaves(quarters, 0);
        }

        let inner = [0, 1, 2, 3].map(|index| self.store.quarters(quarters[index])[3 - index]);
        self.store.join(inner)
    }

    fn middle_of_leaves(&mut self, quarters: Quarters, generations: usize) -> Id {
        let leaves = quarters.map(|id| *self.store.leaf(id));
        let middle = self.store.rule.middle_after(leaves.each_ref(), generations);
        self.store.add_leaf(middle)
    }
}
