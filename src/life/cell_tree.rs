//! Cells as a macrocell file gives them: a quadtree in which equal squares are stored once.
//!
//! A small tree can hold trillions of cells, so each node is measured as it is added.

use super::{Rect, Word};
use crate::error::{Error, Result};
use crate::limits::MAX_COORDINATE;

/// The level of the squares of 64×64 in which other storages keep cells.
const TILE_LEVEL: u32 = 6;

/// What a node holds. Lists of four go north-west, north-east, south-west, south-east.
#[derive(Clone, Copy)]
pub enum TreeContent {
    /// Level 3: 8×8 live or dead cells, row by row from the lowest bit.
    Bits(u64),
    /// Level 1: the states of 2×2 cells.
    States([u8; 4]),
    /// The numbers of four earlier nodes, counted from 1. 0 is an empty square.
    Quarters([u32; 4]),
}

/// The first and last column and row that have a cell, counted from a node's corner.
#[derive(Clone, Copy)]
struct Extent {
    first: [i128; 2],
    last: [i128; 2],
}

impl Extent {
    fn of_cell(x: usize, y: usize) -> Self {
        let place = [x as i128, y as i128];
        Self {
            first: place,
            last: place,
        }
    }

    fn shifted(self, dx: i128, dy: i128) -> Self {
        Self {
            first: [self.first[0] + dx, self.first[1] + dy],
            last: [self.last[0] + dx, self.last[1] + dy],
        }
    }

    fn union(self, other: Self) -> Self {
        Self {
            first: [0, 1].map(|axis| self.first[axis].min(other.first[axis])),
            last: [0, 1].map(|axis| self.last[axis].max(other.last[axis])),
        }
    }
}

/// A square of 2^level cells a side.
#[derive(Clone)]
pub struct TreeNode {
    pub level: u32,
    pub content: TreeContent,
    /// How many squares of 64×64 in it have cells. A smaller node counts as one, if it has any.
    tiles: u64,
    extent: Option<Extent>,
}

/// The last node is the root, and its middle is the origin.
#[derive(Clone, Default)]
pub struct CellTree {
    nodes: Vec<TreeNode>,
}

impl CellTree {
    /// Adds a node. Any quarters must be earlier nodes of the level below, which is at most 126.
    pub fn push(&mut self, level: u32, content: TreeContent) {
        let mut tiles: u64 = 0;
        let mut extents = Vec::new();

        match content {
            TreeContent::Bits(bits) => {
                let cells = (0..64).filter(|bit| bits >> bit & 1 == 1);
                extents.extend(cells.map(|bit| Extent::of_cell(bit % 8, bit / 8)));
            }
            TreeContent::States(states) => {
                let cells = (0..4).filter(|&index| states[index] != 0);
                extents.extend(cells.map(|index| Extent::of_cell(index % 2, index / 2)));
            }
            TreeContent::Quarters(quarters) => {
                let half = 1 << (level - 1);
                for (index, number) in (0..).zip(quarters) {
                    if let Some(quarter) = self.node(number)
                        && let Some(extent) = quarter.extent
                    {
                        tiles = tiles.saturating_add(quarter.tiles);
                        extents.push(extent.shifted(index % 2 * half, index / 2 * half));
                    }
                }
            }
        }

        let extent = extents.into_iter().reduce(Extent::union);
        if level <= TILE_LEVEL {
            tiles = u64::from(extent.is_some());
        }
        self.nodes.push(TreeNode {
            level,
            content,
            tiles,
            extent,
        });
    }

    /// The node with this number. None for the empty square.
    pub fn node(&self, number: u32) -> Option<&TreeNode> {
        self.nodes.get((number as usize).checked_sub(1)?)
    }

    /// The number of the root, which is also how many nodes there are.
    pub fn root(&self) -> u32 {
        self.nodes.len() as u32
    }

    /// How many squares of 64×64 have cells.
    pub fn tile_count(&self) -> u64 {
        self.nodes.last().map_or(0, |root| root.tiles)
    }

    /// The rectangle around the cells, if there are any. Fails if they pass the limit on coordinates.
    pub fn bounds(&self) -> Result<Option<Rect>> {
        let Some(TreeNode {
            level,
            extent: Some(extent),
            ..
        }) = self.nodes.last()
        else {
            return Ok(None);
        };

        let half = 1 << (level - 1);
        let Extent { first, last } = extent.shifted(-half, -half);
        let mut edges = first.into_iter().chain(last);
        if edges.any(|edge| edge.abs() > MAX_COORDINATE.into()) {
            return Err(Error::limit(
                "a cell lies more than 2^59 cells from the origin",
            ));
        }

        Ok(Some(Rect {
            left: first[0] as i64,
            top: first[1] as i64,
            right: last[0] as i64 + 1,
            bottom: last[1] as i64 + 1,
        }))
    }

    /// The cells of a node whose corner is at (`corner`, `corner`), a few at a time.
    pub fn words_of(&self, number: u32, corner: i128) -> impl Iterator<Item = Word> {
        let mut to_visit = vec![(number, corner, corner)];
        let mut ready: Vec<Word> = Vec::new();

        std::iter::from_fn(move || {
            while ready.is_empty() {
                let (number, x, y) = to_visit.pop()?;
                let Some(node) = self.node(number).filter(|node| node.extent.is_some()) else {
                    continue;
                };

                let word = |dx: i128, dy: i128, cells: u64, state: u8| Word {
                    x: (x + dx) as i64,
                    y: (y + dy) as i64,
                    cells,
                    state,
                };
                match node.content {
                    TreeContent::Bits(bits) => {
                        for (row, cells) in (0..).zip(bits.to_le_bytes()) {
                            ready.push(word(0, row, cells.into(), 1));
                        }
                    }
                    TreeContent::States(states) => {
                        for (index, state) in (0..).zip(states) {
                            ready.push(word(index % 2, index / 2, 1, state));
                        }
                    }
                    TreeContent::Quarters(quarters) => {
                        let half = 1 << (node.level - 1);
                        for (index, quarter) in (0..).zip(quarters) {
                            to_visit.push((quarter, x + index % 2 * half, y + index / 2 * half));
                        }
                    }
                }
                ready.retain(|word| word.cells != 0 && word.state != 0);
            }
            ready.pop()
        })
    }

    /// All the cells, in no particular order.
    pub fn words(&self) -> impl Iterator<Item = Word> {
        let level = self.nodes.last().map_or(1, |root| root.level);
        self.words_of(self.root(), -(1 << (level - 1)))
    }

    /// The same tree with each state replaced. State 1 must stay as it is.
    pub fn with_states(&self, new_state: impl Fn(u8) -> u8) -> Self {
        let mut tree = Self::default();
        for node in &self.nodes {
            let content = match node.content {
                TreeContent::States(states) => TreeContent::States(states.map(&new_state)),
                other => other,
            };
            tree.push(node.level, content);
        }
        tree
    }
}
