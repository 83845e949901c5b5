//! Laying a grid of pixels over a layout of cells, and trying it on the frames of the search.

use std::ops::Range;

use super::clues::ClueKind;
use super::grid::{self, Core, PixelGrid, Strip, UNCLEAR};
use super::picture::{Axis, PerAxis, Pixmap};
use super::region::{BoardRegion, CellLayout};
use super::search::GridSearch;
use super::twins::Twins;
use crate::board::Board;
use crate::frame::Region;

/// The smallest cells with gaps between them that the end of a picture may cut.
const MIN_PITCH_OF_CUT_DISCS: f64 = 6.0;
/// The fewest whole cells a side that show a grid well enough to go on to cut ones.
const MIN_CELLS_IF_CUT: usize = 8;

impl GridSearch<'_> {
    /// The columns and rows that a grid which fits all the pictures reads twice.
    pub fn twins(&self, grid: &PixelGrid) -> Twins {
        let mut twins = Twins::new(grid.columns.len(), grid.rows.len());
        let cells = self
            .pictures
            .iter()
            .flat_map(|picture| grid.read_after(None, picture));
        let boards: Vec<Board> = cells
            .map(|cells| Board::from_cells(grid.columns.len(), cells))
            .collect();

        for pair in boards.windows(2) {
            twins.add(&pair[0], &pair[1]);
        }
        twins
    }

    /// A grid that fits all the pictures. It has cut cells only if it cannot do without.
    pub fn readable_grid(&self, region: &BoardRegion, layout: &CellLayout) -> Option<PixelGrid> {
        if let Some(grid) = self.with_largest_core(region, layout) {
            return Some(grid);
        }

        // A few small cells far apart would pass for larger ones.
        let PerAxis { x, y } = &layout.lattices;
        let are_small_discs = layout.clues.x.kind == ClueKind::Centers
            && x.pitch.min(y.pitch) < MIN_PITCH_OF_CUT_DISCS;
        if are_small_discs || x.count.min(y.count) < MIN_CELLS_IF_CUT {
            return None;
        }

        let cut = CellLayout {
            has_cut_cells: true,
            ..layout.clone()
        };
        let gains_cells =
            |axis| cut.lattice_in(region, axis).count > layout.lattice_in(region, axis).count;
        if !Axis::BOTH.into_iter().any(gains_cells) {
            return None;
        }
        self.with_largest_core(region, &cut)
    }

    /// The grid that reads the most of each cell and still fits all the pictures.
    fn with_largest_core(&self, region: &BoardRegion, layout: &CellLayout) -> Option<PixelGrid> {
        let is_sharp = layout.clues.x.is_sharp && layout.clues.y.is_sharp;
        let cores: &[Core] = match (is_sharp, self.is_lossy) {
            (true, false) => &[Core::Whole, Core::Inner, Core::Middle],
            (true, true) => &[Core::Inner, Core::Middle],
            (false, _) => &[Core::Middle, Core::Center],
        };

        for &core in cores {
            let Some(mut grid) = self.grid(region, layout, core) else {
                continue;
            };
            if !layout.has_edges && self.trim_to_free_space(&mut grid, region, layout).is_none() {
                continue;
            }
            if !self.reads_all(&grid) {
                continue;
            }

            if grid.colors.is_one_against_all() {
                // Any pixel is one of these two colours, so a fine enough grid fits anything.
                if self.twins(&grid).recur() {
                    return None;
                }
            } else if self.levels.is_mostly_full(&grid.area()) {
                grid.colors = grid.colors.swapped();
            }
            return Some(grid);
        }
        None
    }

    fn grid(&self, region: &BoardRegion, layout: &CellLayout, core: Core) -> Option<PixelGrid> {
        let strips = PerAxis::from_fn(|axis| {
            let strips = grid::strips(
                &layout.lattice_in(region, axis),
                layout.clues.on(axis),
                core,
                region.hidden.on(axis),
            );
            strips.filter(|strips| !strips.is_empty())
        });

        // Outside a frame only another board matters, and bolder text can be allowed. A codec
        // thickens text too.
        let pitch = layout.lattices.x.pitch.min(layout.lattices.y.pitch);
        let least_side = match (region.is_framed, self.is_lossy && pitch >= 5.0) {
            (true, _) => 5,
            (false, true) => 4,
            (false, false) => 3,
        };
        Some(PixelGrid {
            colors: self.levels.colors,
            core,
            columns: strips.x?,
            rows: strips.y?,
            watched: region.inner.clone(),
            guarded: self.guarded(region, pitch),
            is_lossy: self.is_lossy,
            is_framed: region.is_framed,
            stray_side: ((0.5 * pitch) as usize).max(least_side),
        })
    }

    /// Where a change would show more cells than the region has. A title or a legend may change at
    /// some distance from an outline, but another board would have an outline too.
    fn guarded(&self, region: &BoardRegion, pitch: f64) -> Vec<Region> {
        let whole = self.pictures[0].area();
        let Some(outline) = &region.outline else {
            return vec![whole];
        };

        let mut areas = self.outlines.to_vec();
        areas.retain(|other| other.is_apart_from(outline));
        areas.push(outline.widened(pitch as usize + 2, &whole));
        areas
    }

    /// Cuts a grid over the whole region down to the clear cells around the layout's own.
    fn trim_to_free_space(
        &self,
        grid: &mut PixelGrid,
        region: &BoardRegion,
        layout: &CellLayout,
    ) -> Option<()> {
        let counts = PerAxis {
            x: grid.columns.len(),
            y: grid.rows.len(),
        };
        let own_cells = |axis| {
            let own = layout.lattices.on(axis);
            let extended = layout.lattice_in(region, axis);
            let first = extended.cells_to(own.origin).round() as usize;
            first..(first + own.count).min(*counts.on(axis))
        };
        let mut cells = Region {
            columns: own_cells(Axis::X),
            rows: own_cells(Axis::Y),
        };
        if cells.is_empty() {
            return None;
        }

        let is_clear = |row: usize, columns: &Range<usize>| {
            let is_clear_in =
                |picture| !grid.read_row(picture, row)[columns.clone()].contains(&UNCLEAR);
            self.pictures.iter().all(is_clear_in)
        };
        if !cells.rows.clone().all(|row| is_clear(row, &cells.columns)) {
            return None;
        }
        // Text is above or below a board, so it is the rows that stop short of it.
        cells.columns = 0..counts.x;
        while cells.rows.start > 0 && is_clear(cells.rows.start - 1, &cells.columns) {
            cells.rows.start -= 1;
        }
        while cells.rows.end < counts.y && is_clear(cells.rows.end, &cells.columns) {
            cells.rows.end += 1;
        }

        grid.rows = grid.rows[cells.rows].to_vec();
        grid.watched = grid.area();
        Some(())
    }

    /// Whether every picture fits the grid, and cells of both colours are seen.
    fn reads_all(&self, grid: &PixelGrid) -> bool {
        let mut previous: Option<(&Pixmap, Vec<u8>)> = None;
        let mut is_seen = [false; 2];

        for picture in self.pictures {
            let before = previous
                .as_ref()
                .map(|(picture, cells)| (*picture, cells.as_slice()));
            let Ok(cells) = grid.read_after(before, picture) else {
                return false;
            };
            is_seen[0] |= cells.contains(&0);
            is_seen[1] |= cells.contains(&1);
            previous = Some((picture, cells));
        }
        is_seen == [true; 2]
    }

    /// Whether a grid lies over two outlines that could each hold a board.
    pub fn spans_two_outlines(&self, grid: &PixelGrid) -> bool {
        /// A still life may have an outline of fewer cells a side.
        const LEAST_CELLS: usize = 6;

        let holds_a_board = |outline: &&Region| {
            let count = |strips: &[Strip], pixels: &Range<usize>| {
                strips
                    .iter()
                    .filter(|strip| pixels.contains(&strip.pixels.start))
                    .count()
            };
            count(&grid.columns, &outline.columns).min(count(&grid.rows, &outline.rows))
                >= LEAST_CELLS
        };
        let boards: Vec<&Region> = self.outlines.iter().filter(holds_a_board).collect();
        boards
            .iter()
            .any(|first| boards.iter().any(|second| first.is_apart_from(second)))
    }

    /// A pixel of an inner cell that is unclear, if the layout fits all but a few cells.
    pub fn covered_pixel(
        &self,
        region: &BoardRegion,
        layout: &CellLayout,
    ) -> Option<(usize, usize)> {
        /// Smaller cells fit anything fairly well.
        const MIN_PITCH: f64 = 3.0;
        const CELLS_PER_UNCLEAR: usize = 50;
        /// A frame or a title may reach this many cells into the grid.
        const RIM: usize = 2;

        if layout.lattices.x.pitch.min(layout.lattices.y.pitch) < MIN_PITCH {
            return None;
        }
        let grid = self.grid(region, layout, Core::Middle)?;
        let inner_columns = RIM..grid.columns.len().saturating_sub(RIM);
        let inner_rows = RIM..grid.rows.len().saturating_sub(RIM);

        let mut unclear = 0;
        let mut pixel = None;
        for picture in self.pictures {
            for y in inner_rows.clone() {
                let row = grid.read_row(picture, y);
                for x in inner_columns.clone().filter(|&x| row[x] == UNCLEAR) {
                    unclear += 1;
                    pixel.get_or_insert((grid.columns[x].pixels.start, grid.rows[y].pixels.start));
                }
            }
        }

        let cells = self.pictures.len() * inner_columns.len() * inner_rows.len();
        if unclear * CELLS_PER_UNCLEAR > cells {
            return None;
        }
        pixel
    }
}
