//! Matching a row whose neighbours may come in any order, without trying the 40,320 orders.
//!
//! Bound variables take their cells first, each trying its values as it lists them. The other
//! entries are then paired with the cells that are left. Throughout, a set of cells is a mask with
//! a bit for each, of which the centre's is the lowest.

use super::row::{Bindings, MAX_ENTRIES, StateSet, TableRow};
use crate::math::set_bits;

/// The first values of a row's bound variables with which it matches. `cells` start with the
/// centre, which the row's first entry must allow.
pub fn bind(row: &TableRow, sets: &[StateSet], cells: &[u8]) -> Option<Bindings> {
    let search = PermutationSearch { row, sets, cells };
    let neighbours = (1 << cells.len()) - 2;

    let mut bindings = Bindings::default();
    if search.bind_from(0, neighbours, &mut bindings) {
        Some(bindings)
    } else {
        None
    }
}

struct PermutationSearch<'a> {
    row: &'a TableRow,
    sets: &'a [StateSet],
    cells: &'a [u8],
}

impl PermutationSearch<'_> {
    /// Whether this variable, those after it and the unbound entries can share the `free` cells.
    fn bind_from(&self, variable: u8, free: u64, bindings: &mut Bindings) -> bool {
        let entries = &self.row.entries[..self.cells.len()];
        let mut uses = entries.iter().filter(|entry| entry.bound == Some(variable));
        let Some(first_use) = uses.next() else {
            return self.can_pair_the_rest(free);
        };

        let is_centre = entries[0].bound == Some(variable);
        let neighbours_needed = uses.count() + usize::from(!is_centre);
        let values = if is_centre {
            &self.cells[..1]
        } else {
            self.sets[first_use.set as usize].listed()
        };

        for &value in values {
            if let Some(left) = self.take(free, value, neighbours_needed)
                && self.bind_from(variable + 1, left, bindings)
            {
                bindings[usize::from(variable)] = Some(value);
                return true;
            }
        }
        false
    }

    /// The cells that are left when so many in one state are taken, if there are that many.
    fn take(&self, mut free: u64, state: u8, count: usize) -> Option<u64> {
        for _ in 0..count {
            let cell = set_bits(free).find(|&cell| self.cells[cell] == state)?;
            free &= !(1 << cell);
        }
        Some(free)
    }

    /// Whether each unbound entry can have a free cell of its own.
    fn can_pair_the_rest(&self, free: u64) -> bool {
        let mut pairing = Pairing::default();

        for place in 1..self.cells.len() {
            let entry = self.row.entries[place];
            if entry.bound.is_some() {
                continue;
            }

            let set = &self.sets[entry.set as usize];
            for cell in set_bits(free) {
                pairing.allowed[place] |= u64::from(set.contains(self.cells[cell])) << cell;
            }
            if !pairing.find_cell_for(place, &mut 0) {
                return false;
            }
        }
        true
    }
}

/// A bipartite matching of entries with cells, grown by augmenting paths.
#[derive(Default)]
struct Pairing {
    /// The cells that each entry allows.
    allowed: [u64; MAX_ENTRIES],
    /// The entry that has each cell.
    owners: [Option<usize>; MAX_ENTRIES],
}

impl Pairing {
    /// Gives an entry a cell, if need be by moving the cell's owner on to another.
    fn find_cell_for(&mut self, entry: usize, tried: &mut u64) -> bool {
        for cell in set_bits(self.allowed[entry]) {
            if *tried >> cell & 1 == 1 {
                continue;
            }
            *tried |= 1 << cell;

            let is_available = match self.owners[cell] {
                Some(owner) => self.find_cell_for(owner, tried),
                None => true,
            };
            if is_available {
                self.owners[cell] = Some(entry);
                return true;
            }
        }
        false
    }
}
