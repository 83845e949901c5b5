//! The open plane: tiles of 64×64 cells, kept and stepped only where something happens.
//!
//! A tile holds its even and its odd generation. A step overwrites the older one, and so sees at
//! no cost whether anything differs from two generations ago. Where nothing does, in a tile or on
//! the borders around it, the generation after is already in place and the tile sleeps. That
//! covers still lifes and blinkers, which is nearly all that a soup leaves behind.

use fearless_simd::Level;
use fearless_simd::prelude::*;
use rustc_hash::FxHashMap;

use super::Word;
use super::block::Block;
use super::decay::{age_dying_cells, plane_count};
use super::kernel::{Kernel, Logic, Row, Sweep, load};
use crate::error::{Error, Result};
use crate::math::set_bits;

/// One plane of one generation of a tile: a word for each row.
type Sheet = [u64; 64];

/// The tile that stands for all missing ones. It is never stepped, so it stays empty.
const VOID: u32 = 0;

/// A tile's place among the nine around it, which are numbered in reading order.
const MIDDLE: usize = 4;

/// Roughly what a tile takes besides its sheets, in the list and in the index.
const TILE_OVERHEAD: u64 = 128;

#[derive(Clone, Default)]
struct Tile {
    place: (i64, i64),
    around: [u32; 9],
    awake: bool,
    /// The tiles around that the last step's changes can reach, a bit for each.
    stirred: u16,
}

#[derive(Clone)]
pub struct Plane {
    states: u16,
    planes: usize,
    max_memory: u64,
    tiles: Vec<Tile>,
    /// For each tile, the planes of its even generation and then those of its odd one.
    sheets: Vec<Sheet>,
    index: FxHashMap<(i64, i64), u32>,
    free: Vec<u32>,
    awake: Vec<u32>,
    steps: u64,
    /// Empty tiles are cleared out whenever there come to be this many tiles.
    tidy_at: usize,
}

impl Plane {
    pub fn new(states: u16, max_memory: u64) -> Self {
        let planes = plane_count(states);
        Self {
            states,
            planes,
            max_memory,
            tiles: vec![Tile::default()],
            sheets: vec![[0; 64]; 2 * planes],
            index: FxHashMap::default(),
            free: Vec::new(),
            awake: Vec::new(),
            steps: 0,
            tidy_at: 0,
        }
    }

    pub fn word_count(&self) -> usize {
        self.index.len() * self.planes * 64
    }

    /// The first sheet of a tile's current generation, or of the other one.
    #[inline(always)]
    fn sheet(&self, tile: u32, other: bool) -> usize {
        (tile as usize * 2 + ((self.steps & 1) as usize ^ usize::from(other))) * self.planes
    }

    /// Fails if this many tiles would pass the memory cap.
    pub fn check_room(&self, tiles: u64) -> Result<()> {
        let tile_bytes = (2 * self.planes * size_of::<Sheet>()) as u64 + TILE_OVERHEAD;
        match tiles > (self.max_memory / tile_bytes).min(u32::MAX.into()) {
            true => Err(Error::memory("the open universe", self.max_memory)),
            false => Ok(()),
        }
    }

    fn tile_at(&mut self, place: (i64, i64)) -> Result<u32> {
        if let Some(&tile) = self.index.get(&place) {
            return Ok(tile);
        }
        self.check_room(self.index.len() as u64 + 1)?;
        let tile = self.free.pop().unwrap_or_else(|| {
            self.tiles.push(Tile::default());
            self.sheets
                .resize(self.sheets.len() + 2 * self.planes, [0; 64]);
            self.tiles.len() as u32 - 1
        });
        self.index.insert(place, tile);
        let around = std::array::from_fn(|side| {
            self.index
                .get(&beside(place, side))
                .copied()
                .unwrap_or(VOID)
        });
        self.tiles[tile as usize] = Tile {
            place,
            around,
            ..Tile::default()
        };
        self.link(around, tile);
        Ok(tile)
    }

    /// Points the tiles `around` a place at `tile`.
    fn link(&mut self, around: [u32; 9], tile: u32) {
        for (side, neighbour) in around
            .into_iter()
            .enumerate()
            .filter(|&(_, neighbour)| neighbour != VOID)
        {
            self.tiles[neighbour as usize].around[8 - side] = tile;
        }
    }

    /// Adds a word to one plane. Only before the first step.
    pub fn add(&mut self, plane: usize, Word { x, y, cells, .. }: Word) -> Result<()> {
        let spread = u128::from(cells) << (x & 63);
        for (column, cells) in [
            (x >> 6, spread as u64),
            ((x >> 6) + 1, (spread >> 64) as u64),
        ] {
            if cells != 0 {
                let tile = self.tile_at((column, y >> 6))?;
                let sheet = self.sheet(tile, false) + plane;
                self.sheets[sheet][(y & 63) as usize] |= cells;
            }
        }
        Ok(())
    }

    pub fn block_at(&self, x: i64, y: i64) -> Option<Block<'_>> {
        self.index
            .get(&(x >> 6, y >> 6))
            .map(|&tile| self.block(tile))
    }

    #[inline]
    fn block(&self, tile: u32) -> Block<'_> {
        let (column, row) = self.tiles[tile as usize].place;
        let words =
            |other: bool| self.sheets[self.sheet(tile, other)..][..self.planes].as_flattened();
        let (now, before, planes) = (words(false), words(true), self.planes);
        Block {
            x: column * 64,
            y: row * 64,
            rows: 64,
            mask: u64::MAX,
            now,
            before,
            row_stride: 1,
            plane_stride: 64,
            planes,
        }
    }

    /// Every block, in no particular order.
    pub fn blocks(&self) -> impl Iterator<Item = Block<'_>> {
        self.tiles_in_use().map(|tile| self.block(tile))
    }

    fn tiles_in_use(&self) -> impl Iterator<Item = u32> {
        (1..self.tiles.len() as u32)
            .filter(|&tile| self.tiles[tile as usize].around[MIDDLE] != VOID)
    }

    /// Steps once, and returns the number of words that took work.
    pub fn step(&mut self, kernel: &Kernel, level: Level) -> Result<usize> {
        // Until both generations have been worked out, no tile can be trusted to sleep.
        if self.steps < 2 {
            for tile in self.tiles_in_use().collect::<Vec<_>>() {
                let sheet = &self.sheets[self.sheet(tile, false)];
                let columns = sheet.iter().fold(0, |any, word| any | word);
                self.wake(tile, reach(sheet[0], columns, sheet[63]) | 1 << MIDDLE)?;
            }
        }
        kernel.run(level, &mut *self);
        self.steps += 1;
        let stepped = std::mem::take(&mut self.awake);
        self.awake.reserve(stepped.len());
        for &tile in &stepped {
            self.wake(tile, self.tiles[tile as usize].stirred)?;
        }
        if self.index.len() >= self.tidy_at {
            self.drop_empty_tiles();
        }
        Ok(stepped.len() * self.planes * 64)
    }

    #[inline]
    fn wake(&mut self, tile: u32, sides: u16) -> Result<()> {
        for side in set_bits(sides.into()) {
            let Tile { place, around, .. } = &self.tiles[tile as usize];
            let neighbour = match around[side] {
                VOID => self.tile_at(beside(*place, side))?,
                neighbour => neighbour,
            };
            if !std::mem::replace(&mut self.tiles[neighbour as usize].awake, true) {
                self.awake.push(neighbour);
            }
        }
        Ok(())
    }

    fn drop_empty_tiles(&mut self) {
        for tile in self.tiles_in_use().collect::<Vec<_>>() {
            let Tile {
                place,
                around,
                awake,
                ..
            } = self.tiles[tile as usize];
            let sheets = &self.sheets[tile as usize * 2 * self.planes..][..2 * self.planes];
            if !awake && sheets.as_flattened().iter().all(|&word| word == 0) {
                self.link(around, VOID);
                self.index.remove(&place);
                self.free.push(tile);
            }
        }
        self.tidy_at = self.index.len() * 5 / 4 + 4;
    }
}

fn beside((column, row): (i64, i64), side: usize) -> (i64, i64) {
    (column + side as i64 % 3 - 1, row + side as i64 / 3 - 1)
}

/// The tiles that cells can affect, given those in the top row, in any row and in the bottom row.
#[inline(always)]
fn reach(top: u64, any: u64, bottom: u64) -> u16 {
    let sides =
        |cells: u64| (cells & 1) as u16 | u16::from(cells != 0) << 1 | ((cells >> 63) as u16) << 2;
    sides(top) | sides(any) << 3 | sides(bottom) << 6
}

impl Sweep for &mut Plane {
    #[inline(always)]
    fn sweep<S: Simd>(self, simd: S, mut logic: impl Logic<S>) {
        let lanes = S::u64s::LEN;
        // The tile's rows with one more above and below, for each of the three columns of neighbours.
        let [mut west, mut centre, mut east] = [[0u64; 66]; 3];
        let mut next: Vec<Sheet> = vec![[0; 64]; self.planes];
        for &tile in &self.awake {
            let around = self.tiles[tile as usize]
                .around
                .map(|tile| &self.sheets[self.sheet(tile, false)]);
            for (to, first, from) in [(0, 0, 63), (65, 6, 0)] {
                centre[to] = around[first + 1][from];
                west[to] = centre[to] << 1 | around[first][from] >> 63;
                east[to] = centre[to] >> 1 | around[first + 2][from] << 63;
            }
            for y in (0..64).step_by(lanes) {
                let row = Row::new(simd, &around[3][y..], &around[4][y..], &around[5][y..]);
                row.west.store_slice(&mut west[y + 1..][..lanes]);
                row.centre.store_slice(&mut centre[y + 1..][..lanes]);
                row.east.store_slice(&mut east[y + 1..][..lanes]);
            }
            for y in (0..64).step_by(lanes) {
                let columns = [&west, &centre, &east];
                let rows = (
                    gather(simd, columns, y),
                    gather(simd, columns, y + 1),
                    gather(simd, columns, y + 2),
                );
                logic
                    .next(rows.0, rows.1, rows.2)
                    .store_slice(&mut next[0][y..][..lanes]);
            }
            if self.states > 2 {
                let now = &self.sheets[self.sheet(tile, false)..][..self.planes];
                age_dying_cells(now.as_flattened(), next.as_flattened_mut(), self.states);
            }
            let mut stirred = 0;
            let older = self.sheet(tile, true);
            for (old, new) in self.sheets[older..].iter_mut().zip(&next) {
                let changed = old
                    .iter()
                    .zip(new)
                    .fold(0, |any, (old, new)| any | (old ^ new));
                stirred |= reach(old[0] ^ new[0], changed, old[63] ^ new[63]);
                *old = *new;
            }
            let tile = &mut self.tiles[tile as usize];
            (tile.awake, tile.stirred) = (false, stirred);
        }
    }
}

#[inline(always)]
fn gather<S: Simd>(simd: S, [west, centre, east]: [&[u64; 66]; 3], y: usize) -> Row<S> {
    Row {
        west: load(simd, &west[y..]),
        centre: load(simd, &centre[y..]),
        east: load(simd, &east[y..]),
    }
}
