//! A generation's cells as a sorted list, which is easy to cut up, move and compare.

use std::convert::Infallible;

use crate::error::Result;
use crate::life::{Rect, Word, World};

/// A distance to the right and down.
pub type Shift = (i64, i64);

/// The fields are in this order so that cells sort in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Cell {
    y: i64,
    x: i64,
    state: u8,
}

impl Cell {
    fn shifted(self, (dx, dy): Shift) -> Self {
        Self {
            y: self.y + dy,
            x: self.x + dx,
            state: self.state,
        }
    }
}

/// Cells that are not dead, in reading order.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct CellList(Vec<Cell>);

impl CellList {
    /// A world with more cells than this is not listed, and so not taken apart.
    pub const MAX_POPULATION: u64 = 1 << 20;

    pub fn of(world: &World) -> Self {
        let mut cells = Vec::new();
        let Ok(()) = world.for_each_run(|run| {
            cells.extend((run.x..run.end()).map(|x| Cell {
                y: run.y,
                x,
                state: run.state,
            }));
            Ok::<_, Infallible>(())
        });
        Self(cells)
    }

    /// The cells of all these lists.
    pub fn joined(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut cells: Vec<Cell> = parts.into_iter().flat_map(|part| part.0).collect();
        cells.sort_unstable();
        Self(cells)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn positions(&self) -> impl Iterator<Item = (i64, i64)> {
        self.0.iter().map(|cell| (cell.x, cell.y))
    }

    pub fn bounds(&self) -> Option<Rect> {
        let squares = self.positions().map(|(x, y)| Rect::new(x, y, 1, 1));
        squares.reduce(Rect::union)
    }

    /// The position of the first cell.
    pub fn anchor(&self) -> (i64, i64) {
        self.positions().next().unwrap_or_default()
    }

    /// The cells with their anchor at the origin. Two objects that look alike have equal shapes.
    pub fn shape(&self) -> Self {
        let (x, y) = self.anchor();
        self.shifted((-x, -y))
    }

    pub fn shifted(&self, shift: Shift) -> Self {
        Self(self.0.iter().map(|cell| cell.shifted(shift)).collect())
    }

    /// Whether `other` has every one of these cells, `shift` away.
    pub fn is_part_of(&self, other: &Self, shift: Shift) -> bool {
        let is_there = |cell: &Cell| other.0.binary_search(&cell.shifted(shift)).is_ok();
        self.0.iter().all(is_there)
    }

    /// Those cells that `other` has too, `shift` away.
    pub fn found_in(&self, other: &Self, shift: Shift) -> Self {
        self.filtered(other, shift, true)
    }

    /// Those cells that `other` does not have.
    pub fn without(&self, other: &Self) -> Self {
        self.filtered(other, (0, 0), false)
    }

    fn filtered(&self, other: &Self, shift: Shift, keeps_found: bool) -> Self {
        let mut theirs = other.0.iter().peekable();
        let mut kept = Vec::new();

        for &cell in &self.0 {
            let wanted = cell.shifted(shift);
            while theirs.next_if(|&&their| their < wanted).is_some() {}

            let is_found = theirs.peek() == Some(&&wanted);
            if is_found == keeps_found {
                kept.push(cell);
            }
        }
        Self(kept)
    }

    /// The number of cells that only one of the two has, once these have moved by `shift`.
    pub fn mismatch(&self, other: &Self, shift: Shift) -> usize {
        self.len() + other.len() - 2 * self.found_in(other, shift).len()
    }

    /// The cells in groups, with any two that are at most `reach` apart in the same group.
    pub fn islands(&self, reach: i64) -> Vec<Self> {
        // Runs are joined in place of cells, which under a rule of long range are all near each other.
        let is_same_run = |a: &Cell, b: &Cell| a.y == b.y && b.x - a.x <= reach;
        let runs: Vec<&[Cell]> = self.0.chunk_by(is_same_run).collect();
        let last_of = |run: &[Cell]| run[run.len() - 1];
        let mut groups = Groups::new(runs.len());

        for rows_up in 1..=reach {
            // The first run within reach in that row. It only ever moves on.
            let mut first = 0;
            for (index, run) in runs.iter().enumerate() {
                let y = run[0].y - rows_up;
                while (runs[first][0].y, last_of(runs[first]).x) < (y, run[0].x - reach) {
                    first += 1;
                }

                for (other, near) in runs[..index].iter().enumerate().skip(first) {
                    if near[0].y != y || near[0].x > last_of(run).x + reach {
                        break;
                    }
                    groups.join(index, other);
                }
            }
        }

        // A group's leader is its first run, so it has been given an island before the rest.
        let mut islands: Vec<Self> = Vec::new();
        let mut island_of = vec![0; runs.len()];
        for (index, run) in runs.iter().enumerate() {
            let leader = groups.leader(index);
            if leader == index {
                island_of[index] = islands.len();
                islands.push(Self::default());
            }
            islands[island_of[leader]].0.extend_from_slice(run);
        }
        islands
    }

    /// These cells alone on the open plane, under the rule of `home` and at its generation.
    pub fn alone(&self, home: &World) -> Result<World> {
        let mut world = home.empty_plane();
        for cell in &self.0 {
            world.add(Word {
                x: cell.x,
                y: cell.y,
                cells: 1,
                state: cell.state,
            })?;
        }
        Ok(world)
    }
}

/// Numbers in groups that can be merged: a union-find. Each points to a lower one of its group.
struct Groups(Vec<usize>);

impl Groups {
    fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    /// The lowest number in the group.
    fn leader(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            // Skipping a link keeps the chains short.
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    fn join(&mut self, one: usize, other: usize) {
        let one = self.leader(one);
        let other = self.leader(other);
        self.0[one.max(other)] = one.min(other);
    }
}

#[cfg(test)]
mod tests {
    use rand_mt::Mt;

    use super::*;

    /// The island of the first cell, found by asking every pair until nothing more joins.
    fn first_island(cells: &[Cell], reach: i64) -> Vec<Cell> {
        let is_near = |a: &Cell, b: &Cell| (a.x - b.x).abs().max((a.y - b.y).abs()) <= reach;

        let mut island = vec![cells[0]];
        loop {
            let mut grown = cells.to_vec();
            grown.retain(|cell| island.iter().any(|member| is_near(cell, member)));
            if grown.len() == island.len() {
                return island;
            }
            island = grown;
        }
    }

    #[test]
    fn islands_are_those_of_a_search_of_all_pairs() {
        let mut random = Mt::new(1);
        for reach in (1..=6).cycle().take(120) {
            let mut cells = Vec::new();
            for place in 0..1600 {
                if random.next_u32().is_multiple_of(3 * (reach * reach) as u32) {
                    let (y, x) = (place / 40, place % 40);
                    cells.push(Cell { y, x, state: 1 });
                }
            }

            for island in CellList(cells.clone()).islands(reach) {
                assert!(island.0 == first_island(&cells, reach));
                cells.retain(|cell| !island.0.contains(cell));
            }
            assert!(cells.is_empty());
        }
    }
}
