//! Reading lifegif's own pictures, whose recipe says where the cells are and how each state looks.
//!
//! The cells still come from the pixels: each must be exactly one of the recipe's tiles.

use std::time::Duration;

use rustc_hash::FxHashMap;

use super::BoardHints;
use super::frames::PictureSource;
use super::spool::Spool;
use crate::decode::Image;
use crate::error::{Error, Result};
use crate::frame::Rgba;
use crate::options::Size;
use crate::plan::Plan;
use crate::render::Lattice;

/// The boards of a picture whose recipe accounts for all its cells' pixels. None for any other.
pub fn read(source: &PictureSource, hints: &BoardHints) -> Result<Option<Spool>> {
    if hints.crop.is_some() {
        return Ok(None);
    }
    let Some(mut reader) = source.reader()? else {
        return Ok(None);
    };
    let Some(plan) = Plan::of_picture(reader.header()) else {
        return Ok(None);
    };

    let tiles = CellTiles::of(&plan).map_err(|error| source.locate(error))?;
    let size = Size {
        width: tiles.columns as u64,
        height: tiles.rows as u64,
    };
    if let Some(wanted) = hints.size
        && wanted != size
    {
        let message = format!("it shows {size} cells, not the {wanted} of --size");
        return Err(source.error(message));
    }

    let mut spool = Spool::new(tiles.columns, tiles.rows);
    while let Some(frame) = reader.next_frame()? {
        let Some(cells) = tiles.read(&frame.image) else {
            return Ok(None);
        };
        spool.push(&cells, Duration::from_nanos(frame.nanoseconds))?;
    }
    Ok(Some(spool))
}

/// Where a recipe puts its cells, and how it draws them.
struct CellTiles {
    left: usize,
    top: usize,
    columns: usize,
    rows: usize,
    scale: usize,
    /// Whether a cell with these pixels is alive.
    is_alive: FxHashMap<Vec<Rgba>, bool>,
}

impl CellTiles {
    fn of(plan: &Plan) -> Result<Self> {
        if plan.settings.lattice == Lattice::Hex {
            return Err(Error::unsupported(
                "its cells are hexagons, and only squares can be read; render it with --lattice square",
            ));
        }
        if plan.scale().is_zoomed_out() {
            return Err(Error::unsupported(
                "it is zoomed out, so single cells cannot be read; render it with --scale 1 or more",
            ));
        }
        if plan.still_view().is_none() {
            return Err(Error::unsupported(
                "its view moves, so its frames do not show one board; render it with a fixed --view",
            ));
        }

        if plan.painter.is_sheet() {
            return Err(Error::unsupported(
                "it is a sheet of many boards; render it without --sheet",
            ));
        }

        let painter = &plan.painter;
        let shades = painter.shades();
        let mut is_alive = FxHashMap::default();
        for shade in (0..=u8::MAX).take(shades.count()) {
            let pixels = painter.look.cell_pixels(shade);
            let alive = shades.is_alive(shade);
            if is_alive.insert(pixels, alive) == Some(!alive) {
                return Err(Error::unsupported(
                    "live and dead cells can look the same in it; render it in other colours",
                ));
            }
        }
        Ok(Self {
            left: painter.window().columns.start,
            top: painter.window().rows.start,
            columns: painter.columns(),
            rows: painter.rows(),
            scale: painter.look.scale,
            is_alive,
        })
    }

    /// None if a cell is not one of the tiles.
    fn read(&self, image: &Image) -> Option<Vec<u8>> {
        let mut cells = Vec::with_capacity(self.columns * self.rows);
        let mut tile = Vec::new();

        for row in 0..self.rows {
            let top = self.top + row * self.scale;
            let lines: Vec<_> = (top..top + self.scale).map(|y| image.row(y)).collect();
            for column in 0..self.columns {
                let left = self.left + column * self.scale;
                tile.clear();
                for line in &lines {
                    tile.extend_from_slice(&line[left..left + self.scale]);
                }
                cells.push(u8::from(*self.is_alive.get(&tile)?));
            }
        }
        Some(cells)
    }
}
