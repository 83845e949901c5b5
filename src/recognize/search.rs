//! Finding the grid that a few frames show.
//!
//! It proposes two colours, then a region, then a layout of cells, and takes the first proposal
//! through which all the frames can be read. The coarsest layouts come first, since any picture of
//! cells is also a picture of smaller ones.

use super::BoardHints;
use super::colors::{self, TwoColors};
use super::grid::PixelGrid;
use super::levels::Levels;
use super::picture::{Axis, PerAxis, Pixmap};
use super::region::{self, BoardRegion, CellLayout, Surround};
use super::sighting::EdgeSign;
use super::{outline, refusal, stray};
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
    /// Whether cells of more than two colours were sorted into two.
    pub has_many_colors: bool,
    /// Why it is probably not the board, and what to do. Only following the rule clears it.
    pub caveat: Option<String>,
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
    let in_two_colors =
        find_among(&changing).or_else(|| find_among(&colors::common_pairs(pictures, &changing)));
    in_two_colors.or_else(|| {
        let found = find_among(&colors::against_background(pictures))?;
        found.caveat.is_none().then_some(found)
    })
}

/// For pictures in which no grid is found: a pixel at which something covers a board that is clear
/// elsewhere.
pub fn find_cover(
    pictures: &[Pixmap],
    hints: &BoardHints,
    is_lossy: bool,
) -> Option<(usize, usize)> {
    let colors = *colors::changing_pairs(pictures).first()?;
    let search = GridSearch {
        pictures,
        levels: Levels::new(pictures, colors),
        outlines: &[],
        hints,
        is_lossy,
    };
    let whole = pictures[0].area();
    let region = BoardRegion::new(pictures, &search.levels, whole, Surround::Picture)?;

    let layouts = search.layouts_in_picture(&region);
    let coarsest = layouts.iter().min_by_key(|layout| layout.rank)?;
    search.covered_pixel(&region, coarsest)
}

/// The search with one pair of colours.
pub struct GridSearch<'a> {
    pub pictures: &'a [Pixmap],
    pub levels: Levels,
    pub outlines: &'a [Region],
    hints: &'a BoardHints,
    pub is_lossy: bool,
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
        let found = self.outlines.iter().find_map(fill)?;

        // Room around a board may happen to be a whole number of half cells.
        if self.twins(&found.grid).recur() {
            return self.within_outlines().or(Some(found));
        }
        Some(found)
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

        if let Some(found) = self.first_readable(&region, self.layouts_in_picture(&region)) {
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

    /// The layouts that fill the region, and those that have no edges.
    fn layouts_in_picture(&self, region: &BoardRegion) -> Vec<CellLayout> {
        let mut layouts = Vec::new();
        for clues in region.clues(&self.levels, &region.inner) {
            layouts.extend(region.filling_layouts(&clues, self.hints));
            layouts.extend(region::edgeless_layouts(&clues));
        }
        layouts
    }

    fn found(
        &self,
        grid: PixelGrid,
        region: &BoardRegion,
        layout: &CellLayout,
        warnings: Vec<String>,
    ) -> Found {
        let edges = region.edge_sign(layout);
        let mut caveat = None;
        if edges == EdgeSign::Unseen && self.spans_two_outlines(&grid) {
            caveat = Some(refusal::two_boards());
        } else if self.twins(&grid).recur() && stray::changes_are_thin(self.pictures) {
            caveat = Some(refusal::THIN_STROKES.into());
        } else if layout.may_be_chance() && !region.has_axes && self.hints.size.is_none() {
            caveat = Some(refusal::fine_cells());
        }

        Found {
            has_many_colors: grid.has_many_colors(self.pictures),
            grid,
            edges,
            caveat,
            warnings,
        }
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
                return Some(self.found(grid, region, of_pixels, Vec::new()));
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
            return Some(self.found(grid, region, layout, warnings));
        }
        None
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
