//! Cells as a file or a drawing gives them, before there is a universe to put them in.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Rect;
use crate::error::{Error, Result};
use crate::limits::MAX_COORDINATE;

/// What a sheet takes here, and then as a tile of the open plane.
const BYTES_PER_SHEET: u64 = 1700;

/// The cells of one state in a square of 64×64.
struct Sheet {
    place: (i64, i64),
    state: u8,
    rows: [u64; 64],
}

impl Sheet {
    fn words(&self) -> impl Iterator<Item = Word> {
        let rows = (self.place.1 * 64..)
            .zip(&self.rows)
            .filter(|(_, cells)| **cells != 0);
        rows.map(|(y, &cells)| Word {
            x: self.place.0 * 64,
            y,
            cells,
            state: self.state,
        })
    }
}

/// Up to 64 cells of one state, from (x, y) on.
#[derive(Clone, Copy)]
pub struct Word {
    pub x: i64,
    pub y: i64,
    pub cells: u64,
    pub state: u8,
}

impl Word {
    pub fn bounds(self) -> Rect {
        let (left, right) = (self.cells.trailing_zeros(), 64 - self.cells.leading_zeros());
        Rect {
            left: self.x + i64::from(left),
            top: self.y,
            right: self.x + i64::from(right),
            bottom: self.y + 1,
        }
    }

    /// The cells that lie in `area`, as a mask.
    pub fn mask_of(self, area: Rect) -> u64 {
        let part = area.intersection(Rect::new(self.x, self.y, 64, 1));
        part.map_or(0, |part| {
            u64::MAX >> (64 - part.width()) << (part.left - self.x)
        })
    }
}

/// Its size follows the cells, not the space between them, and copies share it.
#[derive(Clone, Default)]
pub struct Cells {
    sheets: Arc<Vec<Sheet>>,
    shift: (i64, i64),
    /// Whether odd states stand for alive and even ones for dead.
    by_parity: bool,
}

impl Cells {
    /// Every word that has a cell, in no particular order.
    pub fn words(&self) -> impl Iterator<Item = Word> {
        let kept = self
            .sheets
            .iter()
            .filter(|sheet| !self.by_parity || sheet.state % 2 == 1);
        kept.flat_map(Sheet::words).map(|word| Word {
            x: word.x + self.shift.0,
            y: word.y + self.shift.1,
            state: if self.by_parity { 1 } else { word.state },
            ..word
        })
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.words().map(Word::bounds).reduce(Rect::union)
    }

    pub fn shifted(self, (dx, dy): (i64, i64)) -> Self {
        Self {
            shift: (self.shift.0 + dx, self.shift.1 + dy),
            ..self
        }
    }

    /// Only the cells in odd states, all of them alive.
    pub fn by_parity(self) -> Self {
        Self {
            by_parity: true,
            ..self
        }
    }
}

/// Collects cells in any order, within the limits on coordinates and memory.
pub struct CellsBuilder {
    sheets: Vec<Sheet>,
    index: FxHashMap<((i64, i64), u8), usize>,
    /// The sheet that was last added to, which is likely to be the next.
    latest: usize,
    max_memory: u64,
}

impl CellsBuilder {
    pub fn new(max_memory: u64) -> Self {
        Self {
            sheets: Vec::new(),
            index: FxHashMap::default(),
            latest: 0,
            max_memory,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.sheets.is_empty()
    }

    /// Fails if cells in this many squares of 64×64 would pass the memory cap.
    pub fn check_room(&self, squares: u64) -> Result<()> {
        match squares > self.max_memory / BYTES_PER_SHEET {
            true => Err(Error::memory("the pattern", self.max_memory)),
            false => Ok(()),
        }
    }

    /// Adds `length` cells of one state, from (x, y) to the right.
    pub fn push(&mut self, x: i64, y: i64, length: u64, state: u8) -> Result<()> {
        if state == 0 || length == 0 {
            return Ok(());
        }
        self.check_room(length / 64)?;
        let run = Rect::new(x, y, length, 1);
        if !Rect::new(0, 0, 1, 1).padded(MAX_COORDINATE).holds(run) {
            return Err(Error::limit(
                "a cell lies more than 2^59 cells from the origin",
            ));
        }
        for column in x >> 6..=(run.right - 1) >> 6 {
            let cells = Word {
                x: column * 64,
                y,
                cells: 0,
                state,
            }
            .mask_of(run);
            self.sheet((column, y >> 6), state)?.rows[(y & 63) as usize] |= cells;
        }
        Ok(())
    }

    fn sheet(&mut self, place: (i64, i64), state: u8) -> Result<&mut Sheet> {
        if self
            .sheets
            .get(self.latest)
            .is_none_or(|sheet| (sheet.place, sheet.state) != (place, state))
        {
            self.latest = *self
                .index
                .entry((place, state))
                .or_insert(self.sheets.len());
        }
        if self.latest == self.sheets.len() {
            self.check_room(self.sheets.len() as u64 + 1)?;
            self.sheets.push(Sheet {
                place,
                state,
                rows: [0; 64],
            });
        }
        Ok(&mut self.sheets[self.latest])
    }

    pub fn finish(self) -> Cells {
        Cells {
            sheets: Arc::new(self.sheets),
            ..Cells::default()
        }
    }
}
