//! Finding the grid that a few frames show.
//!
//! It proposes two colours, then a region, then a layout of cells, and takes the first proposal
//! through which all the frames can be read. The coarsest layouts come first, since any picture of
//! cells is also a picture of smaller ones.

use std::ops::Range;

use super::BoardHints;
use super::colors::{self, TwoColors};
use super::grid::{self, Core, PixelGrid, UNCLEAR};
use super::levels::Levels;
use super::outline;
use super::picture::{Axis, PerAxis, Pixmap};
use super::region::{self, BoardRegion, CellLayout, Surround};
use super::sighting::EdgeSign;
use super::twins::Twins;
use crate::board::Board;
use crate::frame::Region;
use crate::options::{Opt, Size};

/// How many layouts of a region are tried.
const MAX_LAYOUTS: usize = 24;
/// Another layout whose doubt is within this is as good.
const TIE: f64 = 0.1;
/// How many lines of text above and below a board without edges are passed over, in order.
const TEXT_LINES: [(usize, usize); 5] = [(1, 0), (0, 1), (1, 1), (2, 0), (2, 1)];

pub struct Found {
    pub grid: PixelGrid,
    /// If they are unseen, the grid covers all the free space.
    pub edges: EdgeSign,
    pub warnings: Vec<String>,
}

pub fn find(pictures: &[Pixmap], hints: &BoardHints, is_lossy: bool) -> Option<Found> {
    let mut outlines = Vec::new();
    if hints.crop.is_none() {
        outlines = outline::rectangles(pictures, outline::PLAIN);
        for area in outline::rectangles(pictures, outline::FAINT) {
            if !outlines.contains(&area) {
                outlines.push(area);
            }
        }
    }

    let find_among = |pairs: &[TwoColors]| {
        let search_for = |colors: &TwoColors| GridSearch {
            pictures,
            levels: Levels::new(pictures, *colors),
            outlines: &outlines,
            hints,
            is_lossy,
        };

        // A title may change more than a sparse board does, but it has no outline.
        let outlined = |colors| search_for(colors).in_outlines();
        let bare = |colors| search_for(colors).without_outline();
        let found = pairs.iter().find_map(outlined);
        found.or_else(|| pairs.iter().find_map(bare))
    };

    let changing = colors::changing_pairs(pictures);
    let found = find_among(&changing).or_else(|| find_among(&colors::against_background(pictures)));
    found.or_else(|| find_among(&colors::common_pairs(pictures, &changing)))
}

/// The search with one pair of colours.
struct GridSearch<'a> {
    pictures: &'a [Pixmap],
    levels: Levels,
    outlines: &'a [Region],
    hints: &'a BoardHints,
    is_lossy: bool,
}

impl GridSearch<'_> {
    fn in_outlines(&self) -> Option<Found> {
        // The lines of a grid make outlines too, around all but its outermost cells.
        let whole = self.pictures[0].area();
        if let Some(region) =
            BoardRegion::new(self.pictures, &self.levels, whole, Surround::Picture)
            && let Some(found) = self.first_readable(&region, region.ruled_layouts(self.hints))
        {
            return Some(found);
        }

        let fill = |area: &Region| self.fill(area.clone(), Surround::Outline, self.hints);
        self.outlines.iter().find_map(fill)
    }

    /// Looks for a board that leaves some room inside an outline, as in ggplot's panel.
    fn within_outlines(&self) -> Option<Found> {
        self.outlines.iter().find_map(|area| {
            let region =
                BoardRegion::new(self.pictures, &self.levels, area.clone(), Surround::Outline)?;
            self.edgeless_in(&region, &region.inner)
        })
    }

    /// Looks for a board without edges, by the clues in one area of a region.
    fn edgeless_in(&self, region: &BoardRegion, area: &Region) -> Option<Found> {
        let clues = region.clues(&self.levels, area);
        let layouts = clues.iter().flat_map(region::edgeless_layouts).collect();
        self.first_readable(region, layouts)
    }

    fn without_outline(&self) -> Option<Found> {
        let whole = self.pictures[0].area();
        if self.hints.crop.is_some() {
            return self.fill(whole, Surround::Picture, self.hints);
        }

        let found = self.in_whole_picture().or_else(|| self.within_outlines());
        let size = self.hints.size.or(self.hints.likely_size);
        let is_settled =
            |found: &Found| found.edges != EdgeSign::Unseen && found.warnings.is_empty();
        if let Some(size) = size
            && !found.as_ref().is_some_and(is_settled)
        {
            let hints = BoardHints {
                size: Some(size),
                ..*self.hints
            };
            let expected = matplotlib_axes(&whole, size);
            return self.fill(expected, Surround::Expected, &hints).or(found);
        }
        found
    }

    /// Looks for a board that fills an area.
    fn fill(&self, area: Region, border: Surround, hints: &BoardHints) -> Option<Found> {
        let region = BoardRegion::new(self.pictures, &self.levels, area, border)?;
        if let Some(found) = self.first_readable(&region, region.ruled_layouts(hints)) {
            return Some(found);
        }

        let mut layouts = Vec::new();
        for clues in region.clues(&self.levels, &region.inner) {
            layouts.extend(region.filling_layouts(&clues, hints));
        }
        self.first_readable(&region, layouts)
    }

    /// Looks for a board that fills the picture, or lies on a page of one of its own colours.
    fn in_whole_picture(&self) -> Option<Found> {
        let whole = self.pictures[0].area();
        let region = BoardRegion::new(self.pictures, &self.levels, whole, Surround::Picture)?;

        let mut layouts = Vec::new();
        for clues in region.clues(&self.levels, &region.inner) {
            layouts.extend(region.filling_layouts(&clues, self.hints));
            layouts.extend(region::edgeless_layouts(&clues));
        }
        if let Some(found) = self.first_readable(&region, layouts) {
            return Some(found);
        }

        let bands = self.levels.bands(&region.inner);
        for (above, below) in TEXT_LINES {
            if above + below >= bands.len() {
                continue;
            }
            let first = &bands[above];
            let last = &bands[bands.len() - 1 - below];
            let between_text = Region {
                columns: region.inner.columns.clone(),
                rows: first.start.saturating_sub(2).max(region.inner.rows.start)
                    ..(last.end + 2).min(region.inner.rows.end),
            };

            if let Some(found) = self.edgeless_in(&region, &between_text) {
                return Some(found);
            }
        }
        None
    }

    fn first_readable(&self, region: &BoardRegion, mut layouts: Vec<CellLayout>) -> Option<Found> {
        layouts.sort_by(|a, b| {
            let order = |layout: &CellLayout| (layout.rank, !layout.has_edges);
            order(a).cmp(&order(b)).then(a.doubt.total_cmp(&b.doubt))
        });
        let is_of_pixels = |layout: &&CellLayout| layout.has_cells_of_one_pixel();
        let of_pixels = layouts.iter().find(is_of_pixels).cloned();
        layouts.truncate(MAX_LAYOUTS);

        for (index, layout) in layouts.iter().enumerate() {
            let Some(grid) = self.readable_grid(region, layout) else {
                continue;
            };

            // Where life is sparse, cells of one pixel also fit a grid that merges some empty ones.
            if layout.is_fine_grained()
                && self.hints.likely_size != Some(layout.size())
                && let Some(of_pixels) = &of_pixels
                && let Some(grid) = self.readable_grid(region, of_pixels)
                && !self.twins(&grid).exist()
            {
                return Some(Found {
                    grid,
                    edges: region.edge_sign(of_pixels),
                    warnings: Vec::new(),
                });
            }

            let is_clipped = |better: &CellLayout| layout.is_clipped_from(better);
            if region.has_axes && layouts[..index].iter().any(is_clipped) {
                return None;
            }

            let is_rival = |other: &&CellLayout| {
                let is_tie = other.rank == layout.rank && other.doubt < layout.doubt + TIE;
                let differs = other.has_edges && other.size() != layout.size();
                is_tie && differs && self.readable_grid(region, other).is_some()
            };
            let mut warnings = Vec::new();
            if let Some(rival) = layouts[index + 1..].iter().find(is_rival) {
                if layout.is_fine_grained() {
                    return None;
                }
                warnings.push(format!(
                    "too few cells are alive to be sure of the board's size; it is taken to be {}, \
                     but {} would look the same; give {}",
                    layout.size(),
                    rival.size(),
                    Opt::Size.with("WxH")
                ));
            }
            return Some(Found {
                grid,
                edges: region.edge_sign(layout),
                warnings,
            });
        }
        None
    }

    /// The columns and rows that a grid which fits all the pictures reads twice.
    fn twins(&self, grid: &PixelGrid) -> Twins {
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
    fn readable_grid(&self, region: &BoardRegion, layout: &CellLayout) -> Option<PixelGrid> {
        if let Some(grid) = self.with_largest_core(region, layout) {
            return Some(grid);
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

        // Outside a frame only another board matters, and bolder text can be allowed.
        let least_side = if region.is_framed { 5 } else { 3 };
        let pitch = layout.lattices.x.pitch.min(layout.lattices.y.pitch);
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
}

/// Where matplotlib draws a board of square cells in a figure with its default margins.
fn matplotlib_axes(figure: &Region, size: Size) -> Region {
    const CENTER: PerAxis<f64> = PerAxis {
        x: 0.5125,
        y: 0.505,
    };
    const ROOM: PerAxis<f64> = PerAxis { x: 0.775, y: 0.77 };

    let cells = PerAxis {
        x: size.width as f64,
        y: size.height as f64,
    };
    let pixels = PerAxis::from_fn(|axis| figure.on(axis).len() as f64);
    let pitch = (pixels.x * ROOM.x / cells.x).min(pixels.y * ROOM.y / cells.y);

    let span = |axis| {
        let center = pixels.on(axis) * CENTER.on(axis);
        let half = pitch * cells.on(axis) / 2.0;
        (center - half).round() as usize..(center + half).round() as usize
    };
    Region {
        columns: span(Axis::X),
        rows: span(Axis::Y),
    }
}
