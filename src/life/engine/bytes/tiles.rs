//! Square tiles of a byte a cell, kept only where there are cells.

use rustc_hash::FxHashMap;

use crate::error::{Error, Result};
use crate::life::Rect;

/// Roughly the bytes that a tile takes besides its cells, with its share of the engine's lists.
const TILE_OVERHEAD: u64 = 512;

/// Where a tile lies, counted in tiles. The fields are in this order to sort in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TilePlace {
    row: i64,
    column: i64,
}

/// Two generations of cells, each row by row.
type ByteTile = [Box<[u8]>; 2];

/// The cells of this generation and of the one before.
#[derive(Clone)]
pub struct ByteTiles {
    tiles: FxHashMap<TilePlace, ByteTile>,
    /// A power of two, and 64 at the least.
    side: usize,
    /// The top left cell of the tile in row 0 and column 0.
    origin: (i64, i64),
    /// Which of each tile's generations is the present one.
    present: usize,
    max_memory: u64,
    /// Empty tiles are dropped whenever there are this many tiles.
    tidy_at: usize,
}

/// A tile, as far as it lies in some area.
pub struct TileView<'a> {
    pub whole: Rect,
    pub part: Rect,
    /// All of the tile's cells.
    pub now: &'a [u8],
    pub before: &'a [u8],
}

/// Where tiles lie.
impl ByteTiles {
    fn place_of(&self, x: i64, y: i64) -> TilePlace {
        let side_bits = self.side.trailing_zeros();
        TilePlace {
            row: (y - self.origin.1) >> side_bits,
            column: (x - self.origin.0) >> side_bits,
        }
    }

    fn area_of(&self, place: TilePlace) -> Rect {
        let side = self.side as i64;
        let left = self.origin.0 + place.column * side;
        let top = self.origin.1 + place.row * side;
        Rect::new(left, top, side as u64, side as u64)
    }

    /// Where a cell comes among those of its tile.
    fn index_of(&self, x: i64, y: i64) -> usize {
        let column = (x - self.origin.0) as usize & (self.side - 1);
        let row = (y - self.origin.1) as usize & (self.side - 1);
        row * self.side + column
    }

    /// Whether a cell's coordinates, counted from the origin, have an odd sum.
    pub fn is_odd(&self, x: i64, y: i64) -> bool {
        (x - self.origin.0 + y - self.origin.1) % 2 != 0
    }

    /// The number of tiles that it takes to cover `area`.
    fn places_in(&self, area: Rect) -> u64 {
        let first = self.place_of(area.left, area.top);
        let last = self.place_of(area.right - 1, area.bottom - 1);

        let columns = last.column.abs_diff(first.column) + 1;
        let rows = last.row.abs_diff(first.row) + 1;
        columns.saturating_mul(rows)
    }

    /// `area` cut along the borders of tiles, whether they exist or not.
    pub fn split(&self, area: Rect) -> impl Iterator<Item = (TilePlace, Rect)> {
        let first = self.place_of(area.left, area.top);
        let last = self.place_of(area.right - 1, area.bottom - 1);

        let places = (first.row..last.row + 1).flat_map(move |row| {
            (first.column..last.column + 1).map(move |column| TilePlace { row, column })
        });
        places.filter_map(move |place| Some((place, self.area_of(place).intersection(area)?)))
    }

    /// A `part` of a tile, widened until both its sides lie at multiples of `step` in the tile.
    pub fn widened(&self, part: Rect, step: i64) -> Rect {
        Rect {
            left: part.left - (part.left - self.origin.0).rem_euclid(step),
            right: part.right + (self.origin.0 - part.right).rem_euclid(step),
            ..part
        }
    }
}

/// Memory.
impl ByteTiles {
    pub fn new(side: usize, origin: (i64, i64), max_memory: u64) -> Self {
        Self {
            tiles: FxHashMap::default(),
            side,
            origin,
            present: 0,
            max_memory,
            tidy_at: 0,
        }
    }

    /// The cells that are stored for one generation, dead ones included.
    pub fn cell_count(&self) -> u64 {
        (self.tiles.len() * self.side * self.side) as u64
    }

    pub fn memory_bytes(&self) -> u64 {
        self.tiles.len() as u64 * self.bytes_per_tile()
    }

    fn bytes_per_tile(&self) -> u64 {
        (2 * self.side * self.side) as u64 + TILE_OVERHEAD
    }

    /// Fails if filling `area` would pass the memory cap.
    pub fn check_room(&self, area: Rect) -> Result<()> {
        self.check_room_for_tiles(self.places_in(area))
    }

    fn check_room_for_tiles(&self, count: u64) -> Result<()> {
        if count > self.max_memory / self.bytes_per_tile() {
            return Err(Error::memory("the universe", self.max_memory));
        }
        Ok(())
    }

    /// Finds a tile, or adds it empty.
    fn tile_at(&mut self, place: TilePlace) -> Result<&mut ByteTile> {
        let room = self.check_room_for_tiles(self.tiles.len() as u64 + 1);
        if room.is_err() && !self.tiles.contains_key(&place) {
            room?;
        }

        let cell_count = self.side * self.side;
        let empty = || vec![0; cell_count].into_boxed_slice();
        let entry = self.tiles.entry(place);
        Ok(entry.or_insert_with(|| [empty(), empty()]))
    }

    fn drop_empty_tiles(&mut self) {
        self.tiles
            .retain(|_, tile| has_cells(&tile[0]) || has_cells(&tile[1]));

        // Waiting for a quarter more keeps the cost of tidying in proportion to the tiles added.
        self.tidy_at = self.tiles.len() * 5 / 4 + 2;
    }
}

/// Reading.
impl ByteTiles {
    pub fn get(&self, x: i64, y: i64) -> u8 {
        match self.tiles.get(&self.place_of(x, y)) {
            Some(tile) => tile[self.present][self.index_of(x, y)],
            None => 0,
        }
    }

    /// Copies `area` into `cells`, which hold the `window` around it. Missing tiles are left out.
    pub fn read(&self, area: Rect, window: Rect, cells: &mut [u8]) {
        let stride = window.width() as usize;

        for (place, part) in self.split(area) {
            let Some(tile) = self.tiles.get(&place) else {
                continue;
            };

            let source = &tile[self.present][self.index_of(part.left, part.top)..];
            let row_start = (part.top - window.top) as usize * stride;
            let target = &mut cells[row_start + (part.left - window.left) as usize..];

            let height = part.height() as usize;

            // A width that is known when compiling saves a call for each row.
            match part.width() as usize {
                1 => copy_rows(target, stride, source, self.side, (1, height)),
                16 => copy_rows(target, stride, source, self.side, (16, height)),
                64 => copy_rows(target, stride, source, self.side, (64, height)),
                width => copy_rows(target, stride, source, self.side, (width, height)),
            }
        }
    }

    /// Every tile, in no particular order.
    pub fn all_views(&self) -> impl Iterator<Item = TileView<'_>> {
        let places = self.tiles.keys();
        places.filter_map(|&place| self.view(place, self.area_of(place)))
    }

    /// The tiles that touch `area`, in reading order.
    pub fn views(&self, area: Rect) -> Vec<TileView<'_>> {
        let mut places: Vec<TilePlace>;
        if self.places_in(area) <= self.tiles.len() as u64 {
            places = self.split(area).map(|(place, _)| place).collect();
        } else {
            places = self.tiles.keys().copied().collect();
            places.sort_unstable();
        }

        let views = places.into_iter().map(|place| self.view(place, area));
        views.flatten().collect()
    }

    fn view(&self, place: TilePlace, area: Rect) -> Option<TileView<'_>> {
        let whole = self.area_of(place);
        let part = whole.intersection(area)?;
        let tile = self.tiles.get(&place)?;

        Some(TileView {
            whole,
            part,
            now: &tile[self.present],
            before: &tile[1 - self.present],
        })
    }
}

/// Writing.
impl ByteTiles {
    /// Sets a cell of the present generation.
    pub fn set(&mut self, x: i64, y: i64, state: u8) -> Result<()> {
        let present = self.present;
        let index = self.index_of(x, y);
        self.tile_at(self.place_of(x, y))?[present][index] = state;
        Ok(())
    }

    /// Writes `area` of the next generation over the older one, and returns the part that differs.
    ///
    /// The area lies in the tile at `place`, and its width is a multiple of 8.
    #[inline(always)]
    pub fn write_next(
        &mut self,
        place: TilePlace,
        area: Rect,
        next: &[u8],
    ) -> Result<Option<Rect>> {
        if !self.tiles.contains_key(&place) && !has_cells(next) {
            return Ok(None);
        }

        let side = self.side;
        let older = 1 - self.present;
        let start = self.index_of(area.left, area.top);
        let target = &mut self.tile_at(place)?[older][start..];

        let width = area.width() as usize;
        let mut changed = None;
        let mut column = 0;
        while column < width {
            let old_rows = target[column..].chunks_mut(side);
            let rows = old_rows.zip(next[column..].chunks(width));
            let corner = (area.left + column as i64, area.top);

            let part;
            if width - column >= 64 {
                part = overwrite::<64>(rows, corner);
                column += 64;
            } else {
                part = overwrite::<8>(rows, corner);
                column += 8;
            }
            changed = Rect::around([changed, part]);
        }
        Ok(changed)
    }

    /// Makes the next generation the present one.
    pub fn turn_over(&mut self) {
        self.present = 1 - self.present;
        if self.tiles.len() >= self.tidy_at {
            self.drop_empty_tiles();
        }
    }
}

/// Whether any cell is not dead. Their number is a multiple of 8.
fn has_cells(cells: &[u8]) -> bool {
    let (groups, _) = cells.as_chunks::<8>();
    groups.iter().any(|group| *group != [0; 8])
}

/// Copies a rectangle of this size between rows that are each so many cells apart.
#[inline(always)]
fn copy_rows(
    target: &mut [u8],
    target_stride: usize,
    source: &[u8],
    source_stride: usize,
    (width, height): (usize, usize),
) {
    for row in 0..height {
        let from = row * source_stride;
        let to = row * target_stride;
        target[to..to + width].copy_from_slice(&source[from..from + width]);
    }
}

/// Copies the start of the second row of each pair to the first, and returns the rectangle around
/// what changed. The first cell is at `left`, `top`.
#[inline(always)]
fn overwrite<'a, const WIDTH: usize>(
    rows: impl Iterator<Item = (&'a mut [u8], &'a [u8])>,
    (left, top): (i64, i64),
) -> Option<Rect> {
    // Not 0 in each column that has a change.
    let mut columns = [0; WIDTH];
    let mut first_row = None;
    let mut last_row = 0;

    for (row, (old, new)) in rows.enumerate() {
        let old: &mut [u8; WIDTH] = old.first_chunk_mut()?;
        let new: &[u8; WIDTH] = new.first_chunk()?;

        let mut any_difference = 0;
        for x in 0..WIDTH {
            let difference = old[x] ^ new[x];
            columns[x] |= difference;
            any_difference |= difference;
        }
        *old = *new;

        if any_difference != 0 {
            first_row.get_or_insert(row);
            last_row = row;
        }
    }

    let first_row = first_row?;
    let first_column = columns.iter().position(|&difference| difference != 0)?;
    let last_column = columns.iter().rposition(|&difference| difference != 0)?;
    Some(Rect {
        left: left + first_column as i64,
        top: top + first_row as i64,
        right: left + last_column as i64 + 1,
        bottom: top + last_row as i64 + 1,
    })
}
