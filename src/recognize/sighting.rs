//! What is known about a board that had to be searched for, and so may have been misread.

use std::ops::Range;

use super::BoardHints;
use super::grid::Strip;
use super::search::Found;
use crate::board::Board;
use crate::frame::Region;

/// What shows where a board ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EdgeSign {
    /// An outline, or the lines of a grid.
    Drawn,
    /// Only that its cells fill the picture, as they would with a margin of whole cells.
    Filling,
    /// Nothing. There is free space all round its life.
    Unseen,
    /// Nothing, and its life reaches the end of the picture.
    Cut,
}

/// How a board was found in its pictures.
pub struct Sighting {
    pub edges: EdgeSign,
    /// Whether the user, a start or another file says that it has this size.
    pub is_size_known: bool,
    /// Whether cells of more than two colours were sorted into two.
    pub has_many_colors: bool,
    /// Why it is probably not the board, and what to do.
    pub caveat: Option<String>,
    /// A 1 for each cell near an outline that is often partly of another colour, as under a tick.
    pub smudged: Board,
    /// The pixels of each column and row, in the whole picture.
    columns: Vec<Range<usize>>,
    rows: Vec<Range<usize>>,
}

impl Sighting {
    /// For a board that is these `cells` of the grid. `smudged` is for the whole grid.
    pub(super) fn new(
        found: &Found,
        cells: &Region,
        edges: EdgeSign,
        smudged: &Board,
        hints: &BoardHints,
    ) -> Self {
        let grid = &found.grid;
        let left = hints.crop.map_or(0, |crop| crop.left as usize);
        let top = hints.crop.map_or(0, |crop| crop.top as usize);
        let pixels = |strips: &[Strip], offset: usize| {
            let moved = |strip: &Strip| strip.pixels.start + offset..strip.pixels.end + offset;
            strips.iter().map(moved).collect()
        };

        Self {
            edges,
            is_size_known: hints.size.or(hints.likely_size) == Some(cells.size()),
            has_many_colors: found.has_many_colors,
            caveat: found.caveat.clone(),
            smudged: smudged.cropped(cells.columns.clone(), cells.rows.clone()),
            columns: pixels(&grid.columns[cells.columns.clone()], left),
            rows: pixels(&grid.rows[cells.rows.clone()], top),
        }
    }

    /// The pixels of some cells, as `X,Y,W,H`.
    pub fn crop_of(&self, cells: &Region) -> String {
        let left = self.columns[cells.columns.start].start;
        let top = self.rows[cells.rows.start].start;
        let width = self.columns[cells.columns.end - 1].end - left;
        let height = self.rows[cells.rows.end - 1].end - top;
        format!("{left},{top},{width},{height}")
    }
}
