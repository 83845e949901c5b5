//! A rule table: rows of which the first that matches gives the new state.
//!
//! Variables are never written out. A row is stored once for each way that its symmetry turns it,
//! and an index has, for each cell and state, a bit for every stored row that allows it. So the
//! rows that may match are the AND of one bit string for each cell. Only those are then checked
//! for their bound variables, or for a [permutation](super::permutation) that fits.

use super::permutation;
use super::place::CENTRE;
use super::row::{Bindings, MAX_ENTRIES, StateSet, TableNeighbourhood, TableRow};
use crate::math::set_bits;

/// The other orders of the neighbours in which a row holds too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    /// So many equal turns, 1 being none, and perhaps their mirror images.
    Turns { count: usize, reflects: bool },
    /// Every order.
    Permute,
}

impl Symmetry {
    /// The distinct rows that a row stands for, itself first. Permutations are not written out.
    pub fn images_of(self, row: TableRow, neighbourhood: TableNeighbourhood) -> Vec<TableRow> {
        let Self::Turns { count, reflects } = self else {
            return vec![row];
        };
        let length = neighbourhood.ring().len();

        let mut images = Vec::new();
        for turn in 0..count {
            let mut image = row;
            image.entries[1..=length].rotate_left(turn * length / count);
            images.push(image);

            if reflects {
                // North stays where it is. A line has no north, and just swaps its two sides.
                let first = match neighbourhood {
                    TableNeighbourhood::OneDimensional => 1,
                    _ => 2,
                };
                image.entries[first..=length].reverse();
                images.push(image);
            }
        }

        let mut distinct = Vec::new();
        for image in images {
            if !distinct.contains(&image) {
                distinct.push(image);
            }
        }
        distinct
    }
}

/// A row, turned one way.
#[derive(Debug, PartialEq, Eq)]
struct OrientedRow {
    row: TableRow,
    /// Whether it is another image of the same line as the row before it.
    continues_line: bool,
    permutes: bool,
}

/// The rows of a table, ready to be matched.
#[derive(Debug, PartialEq, Eq)]
pub struct Table {
    states: u16,
    neighbourhood: TableNeighbourhood,
    sets: Vec<StateSet>,
    rows: Vec<OrientedRow>,
    /// For each entry and each state, a bit for each of the rows.
    index: Vec<u64>,
}

impl Table {
    /// The entries of `lines` refer to `sets`, which hold only states below `states`.
    pub fn new(
        states: u16,
        neighbourhood: TableNeighbourhood,
        sets: Vec<StateSet>,
        lines: &[(TableRow, Symmetry)],
    ) -> Self {
        let mut rows = Vec::new();
        for &(line, symmetry) in lines {
            let images = symmetry.images_of(line, neighbourhood);
            for (number, row) in images.into_iter().enumerate() {
                rows.push(OrientedRow {
                    row,
                    continues_line: number > 0,
                    permutes: symmetry == Symmetry::Permute,
                });
            }
        }

        let mut table = Self {
            states,
            neighbourhood,
            sets,
            rows,
            index: Vec::new(),
        };
        table.index = table.build_index();
        table
    }

    pub fn states(&self) -> u16 {
        self.states
    }

    pub fn neighbourhood(&self) -> TableNeighbourhood {
        self.neighbourhood
    }

    /// The centre and its neighbours.
    fn entry_count(&self) -> usize {
        1 + self.neighbourhood.ring().len()
    }

    /// The words in one bit string of the index.
    fn words(&self) -> usize {
        self.rows.len().div_ceil(64)
    }

    /// Where the index has the bit string for an entry and a state.
    fn start_in_index(&self, entry: usize, state: u8) -> usize {
        (entry * usize::from(self.states) + usize::from(state)) * self.words()
    }

    fn build_index(&self) -> Vec<u64> {
        let count = self.entry_count();
        let mut index = vec![0; count * usize::from(self.states) * self.words()];

        for (word, rows) in self.rows.chunks(64).enumerate() {
            for place in 0..count {
                let rows_allowing = self.rows_allowing(rows, place);
                for (state, &bits) in (0..=u8::MAX).zip(&rows_allowing[..self.states.into()]) {
                    index[self.start_in_index(place, state) + word] = bits;
                }
            }
        }
        index
    }

    /// For each state, a bit for each of up to 64 rows that allows it in this place.
    fn rows_allowing(&self, rows: &[OrientedRow], place: usize) -> [u64; 256] {
        let mut rows_allowing = [0; 256];

        for (bit, stored) in rows.iter().enumerate() {
            // Under permutation, a neighbour may be the one that any of those entries means.
            let entries = if stored.permutes && place > 0 {
                &stored.row.entries[1..self.entry_count()]
            } else {
                &stored.row.entries[place..=place]
            };

            for (quarter, states) in rows_allowing.chunks_mut(64).enumerate() {
                let mut allowed = 0;
                for entry in entries {
                    allowed |= self.sets[entry.set as usize].mask()[quarter];
                }
                for state in set_bits(allowed) {
                    states[state] |= 1 << bit;
                }
            }
        }
        rows_allowing
    }

    /// The next state of the middle one of nine cells in reading order.
    pub fn next_state(&self, square: [u8; 9]) -> u8 {
        let mut cells = [square[CENTRE]; MAX_ENTRIES];
        for (cell, &place) in cells[1..].iter_mut().zip(self.neighbourhood.ring()) {
            *cell = square[place];
        }
        let cells = &cells[..self.entry_count()];

        let mut starts = [0; MAX_ENTRIES];
        for (entry, &state) in cells.iter().enumerate() {
            starts[entry] = self.start_in_index(entry, state);
        }

        for word in 0..self.words() {
            let mut candidates = u64::MAX;
            for start in &starts[..cells.len()] {
                candidates &= self.index[start + word];
            }

            for bit in set_bits(candidates) {
                if let Some(state) = self.try_row(word * 64 + bit, cells) {
                    return state;
                }
            }
        }
        square[CENTRE]
    }

    /// The new state, if a row that the index allows does match.
    fn try_row(&self, number: usize, cells: &[u8]) -> Option<u8> {
        let stored = &self.rows[number];
        if stored.permutes {
            let bindings = permutation::bind(&stored.row, &self.sets, cells)?;
            return stored.row.outcome_with(&bindings);
        }

        // A later image of the same line wins if its variables take values that are listed earlier.
        let mut best = self.bind(&stored.row, cells)?;
        let later_rows = self.rows[number + 1..].iter();
        for image in later_rows.take_while(|later| later.continues_line) {
            if let Some(bindings) = self.bind(&image.row, cells)
                && self.ranks(&stored.row, &bindings) < self.ranks(&stored.row, &best)
            {
                best = bindings;
            }
        }
        stored.row.outcome_with(&best)
    }

    /// The values with which a row matches the cells in this very order.
    fn bind(&self, row: &TableRow, cells: &[u8]) -> Option<Bindings> {
        let mut bindings = Bindings::default();

        for (entry, &cell) in row.entries.iter().zip(cells) {
            if !self.sets[entry.set as usize].contains(cell) {
                return None;
            }
            if let Some(variable) = entry.bound
                && *bindings[usize::from(variable)].get_or_insert(cell) != cell
            {
                return None;
            }
        }
        Some(bindings)
    }

    /// Where each bound variable of a row lists its value.
    fn ranks(&self, row: &TableRow, bindings: &Bindings) -> [Option<usize>; MAX_ENTRIES] {
        let mut ranks = [None; MAX_ENTRIES];

        for entry in &row.entries {
            if let Some(variable) = entry.bound.map(usize::from) {
                let mut listed = self.sets[entry.set as usize].listed().iter();
                ranks[variable] = listed.position(|&state| Some(state) == bindings[variable]);
            }
        }
        ranks
    }
}
