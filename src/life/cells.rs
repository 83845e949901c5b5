//! Cells as a file or a drawing gives them, before there is a universe to put them in.
//!
//! They are stored in squares of 64×64, one for each state that occurs there. So memory follows
//! the cells and not the space between them, and no rule is needed yet.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::word::{group_of, place_in_group};
use super::{CellTree, Rect, Word};
use crate::cancel;
use crate::error::{Error, Result};
use crate::limits::MAX_COORDINATE;
use crate::math::set_bits;

/// What a square takes here, and then as a tile of the open plane.
const BYTES_PER_SQUARE: u64 = 1700;

/// Where a square lies, counted in squares, and the state that it holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SquareKey {
    column: i64,
    row: i64,
    state: u8,
}

/// The cells of one state in a square of 64×64.
struct StateSquare {
    key: SquareKey,
    rows: [u64; 64],
}

impl StateSquare {
    /// The rows that have a cell.
    fn words(&self) -> impl DoubleEndedIterator<Item = Word> {
        let words = self.rows.iter().enumerate().map(|(row, &cells)| Word {
            x: self.key.column * 64,
            y: self.key.row * 64 + row as i64,
            cells,
            state: self.key.state,
        });
        words.filter(|word| word.cells != 0)
    }

    /// Its first and last word, each with the cells of all rows. They have the square's bounds.
    fn outline(&self) -> impl Iterator<Item = Word> {
        let cells = self.rows.iter().fold(0, |all, row| all | row);
        let ends = [self.words().next(), self.words().next_back()];
        ends.into_iter()
            .flatten()
            .map(move |word| Word { cells, ..word })
    }
}

/// A set of cells with their states. Copies share its memory, even when they are shifted.
#[derive(Clone, Default)]
pub struct Cells {
    squares: Arc<Vec<StateSquare>>,
    /// A macrocell file's cells stay a tree, with the rectangle around them.
    tree: Option<(Arc<CellTree>, Rect)>,
    shift_x: i64,
    shift_y: i64,
    /// Whether odd states stand for alive and even ones for dead.
    by_parity: bool,
}

impl Cells {
    /// The cells of a tree. Fails if they pass the limit on coordinates.
    pub fn from_tree(tree: CellTree) -> Result<Self> {
        let bounds = tree.bounds()?;
        Ok(Self {
            tree: bounds.map(|bounds| (Arc::new(tree), bounds)),
            ..Self::default()
        })
    }

    /// The tree, if the cells are one that is worth keeping, and where its middle lies.
    pub(super) fn tree(&self) -> Option<(&CellTree, (i64, i64))> {
        let (tree, _) = self
            .tree
            .as_ref()
            .filter(|(tree, _)| tree.tile_count() > 4)?;
        Some((tree, (self.shift_x, self.shift_y)))
    }

    /// Fails if they would pass the memory cap once spelt out. Ask before going through all of them.
    pub fn check_expandable(&self, max_memory: u64) -> Result<()> {
        CellsBuilder::new(max_memory).check_room(self.square_count())
    }

    /// Every word that has a cell, in no particular order.
    pub fn words(&self) -> impl Iterator<Item = Word> {
        let stored = self.squares.iter().flat_map(StateSquare::words);
        let in_tree = self.tree.iter().flat_map(|(tree, _)| tree.words());
        stored.chain(in_tree).filter_map(|word| self.adjust(word))
    }

    /// Applies the shift and the parity to a stored word. `None` if its cells count as dead.
    fn adjust(&self, mut word: Word) -> Option<Word> {
        if self.by_parity {
            if word.state.is_multiple_of(2) {
                return None;
            }
            word.state = 1;
        }

        word.x += self.shift_x;
        word.y += self.shift_y;
        Some(word)
    }

    /// Every cell as (x, y), in no particular order.
    pub fn positions(&self) -> impl Iterator<Item = (i64, i64)> {
        self.words()
            .flat_map(|word| set_bits(word.cells).map(move |bit| (word.x + bit as i64, word.y)))
    }

    /// The squares that they take, as [`CellsBuilder::check_room`] counts them.
    pub fn square_count(&self) -> u64 {
        let in_tree = self.tree.as_ref().map_or(0, |(tree, _)| tree.tile_count());
        in_tree.saturating_add(self.squares.len() as u64)
    }

    /// The rectangle around the cells, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        match &self.tree {
            Some((_, bounds)) => Some(bounds.shifted((self.shift_x, self.shift_y))),
            None => {
                let outlines = self.squares.iter().flat_map(StateSquare::outline);
                let words = outlines.filter_map(|word| self.adjust(word));
                words.map(Word::bounds).reduce(Rect::union)
            }
        }
    }

    /// The same cells, moved right and down.
    pub fn shifted(mut self, (dx, dy): (i64, i64)) -> Self {
        self.shift_x += dx;
        self.shift_y += dy;
        self
    }

    /// Only the cells in odd states, all of them alive.
    pub fn by_parity(mut self) -> Self {
        self.by_parity = true;
        if let Some((tree, _)) = self.tree.take() {
            let tree = tree.with_states(|state| state % 2);
            // Its cells are some of those before, so they are within the limit too.
            let bounds = tree.bounds().unwrap_or_default();
            self.tree = bounds.map(|bounds| (Arc::new(tree), bounds));
        }
        self
    }
}

/// Collects cells in any order, within the limits on coordinates and memory.
pub struct CellsBuilder {
    squares: Vec<StateSquare>,
    /// Each square's place in `squares`.
    index: FxHashMap<SquareKey, usize>,
    /// The square that was last added to, which is likely to be the next.
    latest: usize,
    max_memory: u64,
}

impl CellsBuilder {
    /// A builder that refuses cells which would take more than `max_memory` bytes.
    pub fn new(max_memory: u64) -> Self {
        Self {
            squares: Vec::new(),
            index: FxHashMap::default(),
            latest: 0,
            max_memory,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.squares.is_empty()
    }

    /// Fails if cells in this many squares of 64×64 would pass the memory cap.
    pub fn check_room(&self, squares: u64) -> Result<()> {
        if squares > self.max_memory / BYTES_PER_SQUARE {
            return Err(Error::memory("the pattern", self.max_memory));
        }
        Ok(())
    }

    /// Adds `length` cells of one state, from (x, y) to the right.
    pub fn push(&mut self, x: i64, y: i64, length: u64, state: u8) -> Result<()> {
        if state == 0 || length == 0 {
            return Ok(());
        }
        self.check_room(length / 64)?;
        cancel::poll(1)?;

        let run = Rect::new(x, y, length, 1);
        let allowed = Rect::new(0, 0, 1, 1).padded(MAX_COORDINATE);
        if !allowed.holds(run) {
            return Err(Error::limit(
                "a cell lies more than 2^59 cells from the origin",
            ));
        }

        let row = group_of(y);
        for column in group_of(x)..=group_of(run.right - 1) {
            let word = Word {
                x: column * 64,
                y,
                cells: 0,
                state,
            };
            let square = self.square(SquareKey { column, row, state })?;
            square.rows[place_in_group(y)] |= word.mask_of(run);
        }
        Ok(())
    }

    /// Adds the live cells among 64 that start at x = 64 × `column`. They must be within the limit
    /// on coordinates.
    pub fn push_live_word(&mut self, column: i64, y: i64, cells: u64) -> Result<()> {
        if cells == 0 {
            return Ok(());
        }

        let row = group_of(y);
        let square = self.square(SquareKey {
            column,
            row,
            state: 1,
        })?;
        square.rows[place_in_group(y)] |= cells;
        Ok(())
    }

    /// Finds a square, or adds it empty.
    fn square(&mut self, key: SquareKey) -> Result<&mut StateSquare> {
        let latest = self.squares.get(self.latest);
        let is_latest = latest.is_some_and(|square| square.key == key);

        if !is_latest {
            self.latest = match self.index.get(&key) {
                Some(&known) => known,
                None => self.add_square(key)?,
            };
        }
        Ok(&mut self.squares[self.latest])
    }

    /// Adds an empty square and returns its place in `squares`.
    fn add_square(&mut self, key: SquareKey) -> Result<usize> {
        let place = self.squares.len();
        self.check_room(place as u64 + 1)?;

        self.squares.push(StateSquare { key, rows: [0; 64] });
        self.index.insert(key, place);
        Ok(place)
    }

    pub fn finish(self) -> Cells {
        Cells {
            squares: Arc::new(self.squares),
            ..Cells::default()
        }
    }
}
