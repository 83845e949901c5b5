//! The open plane: tiles of 64×64 cells, kept and stepped only where something happens.
//!
//! # Layout
//!
//! A tile is known by its [`TileId`], which indexes two lists. `tiles` has its position and the
//! ids of its neighbours, so that a step needs no hashing. `bits` has its cells:
//!
//! ```text
//! | tile 0                    | tile 1                    | ...
//! | even steps  | odd steps   | even steps  | odd steps   |
//! | planes 0..n | planes 0..n | planes 0..n | planes 0..n |     64 words each
//! ```
//!
//! Tile 0 is always empty and stands for every missing neighbour, so a step has no edge cases.
//!
//! # Sleeping
//!
//! A step overwrites the older of a tile's two generations, and so sees at no cost whether anything
//! differs from two generations ago. Where nothing does, in a tile or on the borders around it, the
//! generation after is already in place and the tile sleeps. That covers still lifes and blinkers,
//! which is nearly all that a soup leaves behind.

mod sweep;
mod tile;

use rustc_hash::FxHashMap;

use self::tile::{MIDDLE, Tile, TileBits, TileId, TilePosition, TileSet, VOID, opposite};
use super::block::CellBlock;
use super::kernel::Stepper;
use super::storage::Storage;
use crate::error::{Error, Result};
use crate::life::bit_planes::plane_count;
use crate::life::engine::Advance;
use crate::life::word::{AlignedWords, group_of, place_in_group};
use crate::life::{Rect, Word};

/// Roughly the bytes that a tile takes besides its cells, in the list and in the index.
const TILE_OVERHEAD: u64 = 128;

/// The cells of the open plane.
#[derive(Clone)]
pub struct TiledPlane {
    states: u16,
    /// The number of bit planes.
    planes: usize,
    max_memory: u64,
    tiles: Vec<Tile>,
    bits: Vec<TileBits>,
    /// The tiles in use.
    index: FxHashMap<TilePosition, TileId>,
    /// Tiles that were dropped and can be used again. Their cells are all dead.
    free: Vec<TileId>,
    /// The tiles that the next step has to work on.
    awake: Vec<TileId>,
    steps: u64,
    /// Empty tiles are dropped whenever this many tiles are in use.
    tidy_at: usize,
}

impl TiledPlane {
    /// An empty plane.
    pub fn new(states: u16, max_memory: u64) -> Self {
        let planes = plane_count(states);
        Self {
            states,
            planes,
            max_memory,
            tiles: vec![Tile::default()],
            bits: vec![[0; 64]; 2 * planes],
            index: FxHashMap::default(),
            free: Vec::new(),
            awake: Vec::new(),
            steps: 0,
            tidy_at: 0,
        }
    }

    /// Where in `bits` the tile's present generation starts.
    #[inline(always)]
    fn present_start(&self, id: TileId) -> usize {
        let parity = (self.steps % 2) as usize;
        (id as usize * 2 + parity) * self.planes
    }

    /// Where in `bits` the tile's generation before starts, which the next step overwrites.
    #[inline(always)]
    fn older_start(&self, id: TileId) -> usize {
        let parity = (self.steps % 2) as usize;
        (id as usize * 2 + (parity ^ 1)) * self.planes
    }

    /// The words of all the planes of the generation that starts there in `bits`.
    #[inline(always)]
    fn words_from(&self, start: usize) -> &[u64] {
        self.bits[start..][..self.planes].as_flattened()
    }

    #[inline]
    fn block(&self, id: TileId) -> CellBlock<'_> {
        let position = self.tiles[id as usize].position;
        CellBlock {
            x: position.column * 64,
            y: position.row * 64,
            rows: 64,
            mask: u64::MAX,
            now: self.words_from(self.present_start(id)),
            before: self.words_from(self.older_start(id)),
            row_stride: 1,
            plane_stride: 64,
            planes: self.planes,
        }
    }
}

/// Adding and dropping tiles.
impl TiledPlane {
    fn tiles_in_use(&self) -> impl Iterator<Item = TileId> {
        let ids = VOID + 1..self.tiles.len() as TileId;
        ids.filter(|&id| self.tiles[id as usize].is_in_use())
    }

    /// Fails if this many tiles would pass the memory cap.
    fn check_room_for_tiles(&self, count: u64) -> Result<()> {
        let tile_bytes = (2 * self.planes * size_of::<TileBits>()) as u64 + TILE_OVERHEAD;
        let most_tiles = (self.max_memory / tile_bytes).min(TileId::MAX.into());

        if count > most_tiles {
            return Err(Error::memory("the open universe", self.max_memory));
        }
        Ok(())
    }

    /// Finds the tile at `position`, or adds it empty.
    fn tile_at(&mut self, position: TilePosition) -> Result<TileId> {
        if let Some(&id) = self.index.get(&position) {
            return Ok(id);
        }
        self.check_room_for_tiles(self.index.len() as u64 + 1)?;

        let id = self.unused_tile();
        self.index.insert(position, id);

        let mut around = [VOID; 9];
        for (side, neighbour) in around.iter_mut().enumerate() {
            if let Some(&found) = self.index.get(&position.beside(side)) {
                *neighbour = found;
            }
        }
        self.tiles[id as usize] = Tile {
            position,
            around,
            ..Tile::default()
        };
        self.link(around, id);
        Ok(id)
    }

    /// Sets cells in row `y` of the tile in `column`. No tile is added for no cells.
    fn add_aligned(&mut self, plane: usize, column: i64, y: i64, cells: u64) -> Result<()> {
        if cells == 0 {
            return Ok(());
        }

        let row = group_of(y);
        let id = self.tile_at(TilePosition { column, row })?;
        let start = self.present_start(id);
        self.bits[start + plane][place_in_group(y)] |= cells;
        Ok(())
    }

    /// A tile from the free list, or else a new one.
    fn unused_tile(&mut self) -> TileId {
        if let Some(id) = self.free.pop() {
            return id;
        }

        let id = self.tiles.len() as TileId;
        self.tiles.push(Tile::default());
        self.bits.resize(self.bits.len() + 2 * self.planes, [0; 64]);
        id
    }

    /// Tells the nine tiles `around` a position that `id` is now there.
    fn link(&mut self, around: [TileId; 9], id: TileId) {
        for (side, neighbour) in around.into_iter().enumerate() {
            if neighbour != VOID {
                self.tiles[neighbour as usize].around[opposite(side)] = id;
            }
        }
    }

    /// Drops the sleeping tiles that are empty in both generations.
    fn drop_empty_tiles(&mut self) {
        let in_use: Vec<TileId> = self.tiles_in_use().collect();
        for id in in_use {
            let tile = &self.tiles[id as usize];
            if !tile.is_awake && self.is_empty(id) {
                self.index.remove(&tile.position);
                self.link(tile.around, VOID);
                self.free.push(id);
            }
        }

        // Waiting for a quarter more keeps the cost of tidying in proportion to the tiles added.
        self.tidy_at = self.index.len() * 5 / 4 + 4;
    }

    fn is_empty(&self, id: TileId) -> bool {
        let length = 2 * self.planes;
        let both_generations = &self.bits[id as usize * length..][..length];
        both_generations
            .as_flattened()
            .iter()
            .all(|&word| word == 0)
    }
}

/// Stepping.
impl TiledPlane {
    /// Steps from `generation` to the next, and returns the number of tiles that took work.
    fn step(&mut self, stepper: &Stepper, generation: u64) -> Result<usize> {
        // Until both generations have been worked out, no tile can be trusted to sleep.
        if self.steps < 2 {
            self.wake_all()?;
        }

        stepper.run(generation, self);
        self.steps += 1;

        let stepped = std::mem::take(&mut self.awake);
        self.awake.reserve(stepped.len());
        for &id in &stepped {
            self.wake(id, self.tiles[id as usize].affected)?;
        }

        if self.index.len() >= self.tidy_at {
            self.drop_empty_tiles();
        }
        Ok(stepped.len())
    }

    /// Wakes every tile, and the neighbours that its live cells touch.
    fn wake_all(&mut self) -> Result<()> {
        let in_use: Vec<TileId> = self.tiles_in_use().collect();
        for id in in_use {
            let live = &self.bits[self.present_start(id)];
            let any_row = live.iter().fold(0, |any, row| any | row);
            let touched = TileSet::touched_by(live[0], any_row, live[63]);
            self.wake(id, touched.with(MIDDLE))?;
        }
        Ok(())
    }

    /// Wakes some of the nine tiles around `id`, and adds those of them that are missing.
    #[inline]
    fn wake(&mut self, id: TileId, which: TileSet) -> Result<()> {
        for side in which.sides() {
            let tile = &self.tiles[id as usize];
            let neighbour_id = match tile.around[side] {
                VOID => self.tile_at(tile.position.beside(side))?,
                known => known,
            };

            let neighbour = &mut self.tiles[neighbour_id as usize];
            if !neighbour.is_awake {
                neighbour.is_awake = true;
                self.awake.push(neighbour_id);
            }
        }
        Ok(())
    }
}

impl Storage for TiledPlane {
    fn planes(&self) -> usize {
        self.planes
    }

    fn word_count(&self) -> usize {
        self.index.len() * self.planes * 64
    }

    fn check_room(&self, area: Rect) -> Result<()> {
        let columns = area.width().div_ceil(64);
        let rows = area.height().div_ceil(64);
        self.check_room_for_tiles(columns.saturating_mul(rows))
    }

    fn add(&mut self, plane: usize, word: Word) -> Result<()> {
        let aligned = AlignedWords::new(word.x, word.cells);
        self.add_aligned(plane, aligned.column, word.y, aligned.left)?;
        self.add_aligned(plane, aligned.column + 1, word.y, aligned.right)
    }

    fn advance(&mut self, stepper: &Stepper, generation: u64, _wanted: u64) -> Result<Advance> {
        let stepped_tiles = self.step(stepper, generation)?;
        Ok(Advance {
            generations: 1,
            work: stepped_tiles * self.planes * 64,
        })
    }

    fn blocks(&self, area: Rect) -> impl Iterator<Item = CellBlock<'_>> {
        self.tiles_in_use()
            .filter_map(move |id| self.block(id).clipped(area))
    }

    #[inline]
    fn block_at(&self, x: i64, y: i64) -> Option<CellBlock<'_>> {
        let position = TilePosition {
            column: group_of(x),
            row: group_of(y),
        };
        let &id = self.index.get(&position)?;
        Some(self.block(id))
    }
}
