//! Making a tree: from another engine's cells, or from a macrocell file's own tree.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::leaf::Leaf;
use super::store::{EMPTY, Id, Quarters, Square, Store};
use crate::error::{Error, Result};
use crate::life::engine::{EVERYWHERE, Engine};
use crate::life::{CellTree, TreeContent};
use crate::math::set_bits;

/// Cells are taken in as patches of 16×16 states, which no leaf is larger than.
const PATCH_LEVEL: u32 = 4;
const PATCH_SIDE: usize = 1 << PATCH_LEVEL;
type StateBlock = [[u8; PATCH_SIDE]; PATCH_SIDE];

/// The column and row of a square, counted in squares of its size from the middle.
type SquareIndex = (i64, i64);

impl Store {
    pub fn check_room(&self) -> Result<()> {
        if self.free_bytes() == 0 {
            return Err(Error::memory("the open universe", self.max_memory));
        }
        Ok(())
    }

    /// The part of a patch that has this level, with its corner at (`x`, `y`).
    fn add_patch(&mut self, patch: &StateBlock, level: u32, x: usize, y: usize) -> Id {
        if level == self.rule.level() {
            let leaf = self.rule.leaf_from(|dx, dy| patch[y + dy][x + dx]);
            return self.add_leaf(leaf);
        }

        let half = 1 << (level - 1);
        let quarters = std::array::from_fn(|index| {
            self.add_patch(patch, level - 1, x + index % 2 * half, y + index / 2 * half)
        });
        self.join(quarters)
    }

    /// A node of all an engine's cells, with its middle at `middle`.
    pub fn add_cells_of(&mut self, engine: &dyn Engine, middle: (i64, i64)) -> Result<Square> {
        let mut squares: Vec<(SquareIndex, Id)> = Vec::new();

        // The runs come in reading order, so only one row of patches is unfinished at a time.
        let mut unfinished: FxHashMap<SquareIndex, StateBlock> = FxHashMap::default();
        let mut present_row = 0;
        let mut finish_row =
            |store: &mut Self, unfinished: &mut FxHashMap<SquareIndex, StateBlock>| {
                for (place, patch) in unfinished.drain() {
                    squares.push((place, store.add_patch(&patch, PATCH_LEVEL, 0, 0)));
                }
            };

        engine.visit_runs(EVERYWHERE, &mut |run| {
            let y = run.y - middle.1;
            if y >> PATCH_LEVEL != present_row {
                finish_row(self, &mut unfinished);
                present_row = y >> PATCH_LEVEL;
            }

            for x in run.x - middle.0..run.end() - middle.0 {
                let patch = unfinished
                    .entry((x >> PATCH_LEVEL, present_row))
                    .or_default();
                patch[y as usize % PATCH_SIDE][x as usize % PATCH_SIDE] = run.state;
            }
            match self.free_bytes() {
                0 => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            }
        });
        finish_row(self, &mut unfinished);
        self.check_room()?;

        Ok(self.join_upwards(squares))
    }

    /// Joins patches in fours, again and again, until only those around the middle are left.
    fn join_upwards(&mut self, mut squares: Vec<(SquareIndex, Id)>) -> Square {
        let touches_middle = |&((column, row), _): &(SquareIndex, Id)| {
            (-1..=0).contains(&column) && (-1..=0).contains(&row)
        };

        let mut level = PATCH_LEVEL;
        while !squares.iter().all(touches_middle) {
            let mut parents: FxHashMap<SquareIndex, Quarters> = FxHashMap::default();
            for ((column, row), id) in squares {
                let index = (2 * (row & 1) + (column & 1)) as usize;
                parents.entry((column >> 1, row >> 1)).or_default()[index] = id;
            }

            let joined = parents
                .into_iter()
                .map(|(place, quarters)| (place, self.join(quarters)));
            squares = joined.collect();
            level += 1;
        }

        let mut quarters = [EMPTY; 4];
        for ((column, row), id) in squares {
            quarters[(2 * (row + 1) + column + 1) as usize] = id;
        }
        Square {
            id: self.join(quarters),
            level: level + 1,
        }
    }

    /// A node of a file's tree, whose root must be larger than a patch.
    pub fn add_tree(&mut self, tree: &CellTree) -> Result<Square> {
        // For each of the file's numbers. Those of nodes smaller than a patch are not used.
        let mut ids = vec![EMPTY];
        let mut level = PATCH_LEVEL + 1;

        for number in 1..=tree.root() {
            let Some(node) = tree.node(number) else {
                break;
            };
            level = node.level;

            let id = match node.content {
                TreeContent::Quarters(quarters) if level > PATCH_LEVEL => {
                    self.join(quarters.map(|number| ids[number as usize]))
                }
                _ if level == PATCH_LEVEL => self.add_patch(&patch_of(tree, number), level, 0, 0),
                _ => EMPTY,
            };
            ids.push(id);
            self.check_room()?;
        }

        let id = ids[ids.len() - 1];
        Ok(self.trimmed(Square { id, level }))
    }

    /// The cells of both nodes, which have the same middle. Those of `over` win.
    pub fn overlay(&mut self, under: Square, over: Square) -> Square {
        let level = under.level.max(over.level);
        let under = self.enlarged_to(under, level).id;
        let over = self.enlarged_to(over, level).id;

        let id = self.overlay_ids(under, over, level);
        self.trimmed(Square { id, level })
    }

    fn overlay_ids(&mut self, under: Id, over: Id, level: u32) -> Id {
        if under == EMPTY || over == EMPTY {
            return under.max(over);
        }

        if level == self.rule.level() {
            let (under, over): (Leaf, Leaf) = (*self.leaf(under), *self.leaf(over));
            let leaf = self
                .rule
                .leaf_from(|x, y| match self.rule.state(&over, x, y) {
                    0 => self.rule.state(&under, x, y),
                    state => state,
                });
            return self.add_leaf(leaf);
        }

        let under = self.quarters(under);
        let over = self.quarters(over);
        let quarters = std::array::from_fn(|at| self.overlay_ids(under[at], over[at], level - 1));
        self.join(quarters)
    }
}

fn patch_of(tree: &CellTree, number: u32) -> StateBlock {
    let mut patch = StateBlock::default();
    for word in tree.words_of(number, 0) {
        for bit in set_bits(word.cells) {
            patch[word.y as usize][word.x as usize + bit] = word.state;
        }
    }
    patch
}
