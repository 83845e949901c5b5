//! Telling a cell's state from its pixels, given all the ways in which a recipe draws a cell.

use rustc_hash::FxHashMap;

use super::picture::difference;
use crate::board::Board;
use crate::decode::Image;
use crate::error::{Error, Result};
use crate::frame::{Region, Rgba};
use crate::life::Rect;
use crate::render::{Cover, DEAD, Painter};

/// One way in which a cell can look.
struct KnownTile {
    shade: u8,
    pixels: Vec<Rgba>,
}

/// All the ways in which cells can look on one floor.
#[derive(Default)]
struct FloorTiles {
    /// Those of the dead shade come last, since a mark may cover all of a dead cell and so fit any.
    tiles: Vec<KnownTile>,
    /// Whether an uncovered cell with these pixels is alive.
    is_alive: FxHashMap<Vec<Rgba>, bool>,
}

impl FloorTiles {
    fn new(painter: &Painter, floor: u8) -> Result<Self> {
        let shades = painter.shades();
        let mut known = Self::default();

        for face in shades.faces_on(floor).into_iter().rev() {
            let shade = shades.shade_of(face);
            let alive = shades.is_alive(shade);
            for pixels in painter.cell_looks(face) {
                if known.is_alive.insert(pixels.clone(), alive) == Some(!alive) {
                    return Err(Error::unsupported(
                        "live and dead cells can look the same in it; render it in other colours",
                    ));
                }
                known.tiles.push(KnownTile { shade, pixels });
            }
        }
        Ok(known)
    }
}

/// Reads the cells in the windows of one painter.
pub struct CellTiles<'a> {
    painter: &'a Painter,
    /// The face that each cell has while it is dead, which tells its tint and whether it is on the board.
    floors: Vec<u8>,
    /// By that face. Empty for those that no cell has.
    known: Vec<FloorTiles>,
    /// Marks pass behind small cells, unless those are dead.
    cover_of_dead: Cover,
    cover_of_others: Cover,
    /// Whether pixels must be the painter's own. If not, the nearest tile is taken.
    is_exact: bool,
}

impl<'a> CellTiles<'a> {
    /// `view` is the cells that the painter shows.
    pub fn new(painter: &'a Painter, view: Rect, is_exact: bool) -> Result<Self> {
        let floors = painter.floors(view);
        let mut known = Vec::new();
        known.resize_with(painter.shades().faces(), FloorTiles::default);
        for &floor in &floors {
            let on_floor = &mut known[usize::from(floor)];
            if on_floor.tiles.is_empty() {
                *on_floor = FloorTiles::new(painter, floor)?;
            }
        }

        // A mark in the colour of a cell cannot be told from that cell, so it counts as covering it.
        let other_shade = if painter.has_mark_like_a_cell() {
            DEAD
        } else {
            DEAD + 1
        };

        Ok(Self {
            painter,
            floors,
            known,
            cover_of_dead: painter.cover(view, DEAD),
            cover_of_others: painter.cover(view, other_shade),
            is_exact,
        })
    }

    /// A 1 for each cell that cannot be read. None if all can.
    pub fn hidden_cells(&self) -> Option<Board> {
        let mut cells = Vec::new();
        for row in 0..self.painter.rows() {
            for column in 0..self.painter.columns() {
                cells.push(u8::from(self.is_hidden(column, row)));
            }
        }

        if !cells.contains(&1) {
            return None;
        }
        Some(Board::from_cells(self.painter.columns(), cells))
    }

    /// A cell is hidden if its middle is.
    fn is_hidden(&self, column: usize, row: usize) -> bool {
        let look = &self.painter.look;
        let x = column * look.scale + look.middle();
        let y = row * look.scale + look.middle();
        self.cover_of_others.has(x, y)
    }

    /// The cells in one window, with 0 for those that are hidden. None if one fits no tile.
    pub fn read(&mut self, image: &Image, window: &Region) -> Option<Vec<u8>> {
        let scale = self.painter.look.scale;
        let mut cells = Vec::with_capacity(self.painter.columns() * self.painter.rows());
        let mut pixels = Vec::new();

        for row in 0..self.painter.rows() {
            let top = window.rows.start + row * scale;
            let lines: Vec<_> = (top..top + scale).map(|y| image.row(y)).collect();
            for column in 0..self.painter.columns() {
                let left = window.columns.start + column * scale;
                pixels.clear();
                for line in &lines {
                    pixels.extend_from_slice(&line[left..left + scale]);
                }
                cells.push(u8::from(self.read_cell(&pixels, column, row)?));
            }
        }
        Some(cells)
    }

    /// Whether the cell is alive.
    fn read_cell(&mut self, pixels: &[Rgba], column: usize, row: usize) -> Option<bool> {
        let floor = usize::from(self.floors[row * self.painter.columns() + column]);
        let is_bare = self.cover_of_dead.is_empty()
            || (0..pixels.len()).all(|index| !self.covers(&self.cover_of_dead, column, row, index));
        if is_bare && let Some(&alive) = self.known[floor].is_alive.get(pixels) {
            return Some(alive);
        }
        if self.is_hidden(column, row) {
            return Some(false);
        }

        let distance_to = |tile: &&KnownTile| self.distance(tile, pixels, column, row);
        let nearest = self.known[floor].tiles.iter().min_by_key(distance_to)?;
        if self.is_exact && distance_to(&nearest) > 0 {
            return None;
        }

        let alive = self.painter.shades().is_alive(nearest.shade);
        if is_bare {
            self.known[floor].is_alive.insert(pixels.to_vec(), alive);
        }
        Some(alive)
    }

    /// How much a cell's pixels differ from a tile, where that would show.
    fn distance(&self, tile: &KnownTile, pixels: &[Rgba], column: usize, row: usize) -> u64 {
        let cover = match tile.shade {
            DEAD => &self.cover_of_dead,
            _ => &self.cover_of_others,
        };

        let mut sum = 0;
        for (index, &pixel) in pixels.iter().enumerate() {
            if !self.covers(cover, column, row, index) {
                sum += u64::from(difference(pixel, tile.pixels[index]));
            }
        }
        sum
    }

    /// Whether the cover takes the pixel that has this index in a cell.
    fn covers(&self, cover: &Cover, column: usize, row: usize, index: usize) -> bool {
        let scale = self.painter.look.scale;
        cover.has(column * scale + index % scale, row * scale + index / scale)
    }
}
