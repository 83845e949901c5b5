//! Filling the ring of spare places around a grid, which is all that a topology does to a step.
//!
//! Only live cells are neighbours, so only bit plane 0 has its ring filled. Coordinates here count
//! from the grid's top left cell.

use super::DenseGrid;
use crate::life::Surface;
use crate::life::topology::GridPoint;
use crate::life::word::{group_of, place_in_group};

impl DenseGrid {
    /// Copies into the ring the cells that the topology puts there.
    #[inline(always)]
    pub(super) fn fill_ring(&mut self) {
        // The usual surfaces go a word at a time, because the ring is a fair part of a whole step.
        match self.topology.surface {
            Surface::TORUS => {
                self.wrap_spare_rows();
                self.fill_sides(true);
            }
            Surface::Plane => {
                self.clear_spare_rows();
                self.fill_sides(false);
            }
            _ => self.fill_ring_by_cell(),
        }
    }

    /// Copies the last row above the grid, and the first row below it.
    #[inline(always)]
    fn wrap_spare_rows(&mut self) {
        let height = self.area.height() as i64;
        self.copy_row(height - 1, -1);
        self.copy_row(0, height);
    }

    #[inline(always)]
    fn copy_row(&mut self, from: i64, to: i64) {
        let from = self.row_start(0, from);
        let to = self.row_start(0, to);
        self.now.copy_within(from..from + self.stride, to);
    }

    #[inline(always)]
    fn clear_spare_rows(&mut self) {
        for row in [-1, self.area.height() as i64] {
            let start = self.row_start(0, row);
            self.now[start..start + self.stride].fill(0);
        }
    }

    /// Fills the places east and west of every row, the two spare rows included: with the cell at
    /// the row's other end if the grid `wraps`, and else with a dead one.
    #[inline(always)]
    fn fill_sides(&mut self, wraps: bool) {
        let stride = self.stride;
        let width = self.area.width() as usize;
        let row_count = self.area.height() as usize + 2;
        let copied_bit = u64::from(wraps);

        let last_cell_word = (width - 1) / 64;
        let last_cell_bit = (width - 1) % 64;
        let east_word = width / 64;
        let east_bit = width % 64;
        let cells_in_east_word = !(u64::MAX << east_bit);

        // A row's very last bit is the place west of the row below, so go upwards.
        let mut west_of_row_below = 0;
        let rows = &mut self.now[1..][..stride * row_count];
        for row in rows.chunks_exact_mut(stride).rev() {
            let east = row[0] & copied_bit;
            let west = (row[last_cell_word] >> last_cell_bit) & copied_bit;

            row[east_word] = (row[east_word] & cells_in_east_word) | (east << east_bit);
            row[stride - 1] = (row[stride - 1] & (u64::MAX >> 1)) | (west_of_row_below << 63);
            west_of_row_below = west;
        }
        self.now[0] = west_of_row_below << 63;
    }

    /// Fills the ring of any surface, one place at a time.
    fn fill_ring_by_cell(&mut self) {
        let width = self.area.width() as i64;
        let height = self.area.height() as i64;

        for x in -1..=width {
            self.fill_place(GridPoint { x, y: -1 });
            self.fill_place(GridPoint { x, y: height });
        }
        for y in 0..height {
            self.fill_place(GridPoint { x: -1, y });
            self.fill_place(GridPoint { x: width, y });
        }
    }

    #[inline(always)]
    fn fill_place(&mut self, place: GridPoint) {
        let width = self.area.width() as i64;
        let height = self.area.height() as i64;
        let alive = match self.topology.surface.joined_cell(place, width, height) {
            Some(cell) => (self.now[self.word_index(cell)] >> place_in_group(cell.x)) & 1,
            None => 0,
        };

        let index = self.word_index(place);
        let bit = place_in_group(place.x);
        self.now[index] = (self.now[index] & !(1 << bit)) | (alive << bit);
    }

    /// The index of the word that holds a place on the grid or its ring.
    #[inline(always)]
    fn word_index(&self, place: GridPoint) -> usize {
        let row_start = self.row_start(0, place.y);
        row_start.wrapping_add_signed(group_of(place.x) as isize)
    }
}
