//! A part of the picture that may be the board, and the layouts of cells that suit it.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::BoardHints;
use super::clues::{self, ClueKind, Clues};
use super::lattice::{self, CellSpacing, LatticeBounds, LatticeFit};
use super::levels::Levels;
use super::outline;
use super::picture::{Axis, PerAxis, Pixmap, difference};
use super::sighting::EdgeSign;
use crate::frame::Region;
use crate::options::Size;

/// Axes cover the outermost pixel of a board, so smaller cells could be hidden whole.
const MIN_PITCH_IN_AXES: f64 = 1.75;
/// Smaller cells cannot be told from the strokes of text around them.
const MIN_PITCH_WITHOUT_EDGES: f64 = 1.75;
/// The fewest columns or rows that are taken for a board without `--size`.
const MIN_CELLS: usize = 3;

/// Few people choose a board that is one or two cells short of square.
const NEARLY_SQUARE_DOUBT: f64 = 0.2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Surround {
    /// The edge of the picture, or of `--crop`.
    Picture,
    /// A rectangle that is drawn.
    Outline,
    /// Where the board is expected, though nothing shows it.
    Expected,
}

pub struct BoardRegion {
    /// The pixels that may belong to cells.
    pub inner: Region,
    /// For each column and row of pixels, whether a line or a margin covers it.
    pub hidden: PerAxis<Vec<bool>>,
    /// Whether a black line runs round it, over the outermost cells.
    pub has_axes: bool,
    /// Whether a line of any colour does, and no lines divide it.
    pub is_framed: bool,
    /// Whether an outline or the lines of a grid show where it ends.
    pub is_drawn: bool,
    /// Its outline, unless that may be just some of the lines of a grid.
    pub outline: Option<Region>,
    outer: Region,
    ticks: PerAxis<Vec<f64>>,
}

/// One way to divide a region into cells.
#[derive(Clone)]
pub struct CellLayout {
    pub lattices: PerAxis<CellSpacing>,
    pub clues: Rc<PerAxis<Clues>>,
    /// Whether the board ends where the lattices do. If not, they cover just the clues.
    pub has_edges: bool,
    /// Whether cells count that the end of the region cuts. Only a board without edges has any.
    pub has_cut_cells: bool,
    /// The cells between the outermost clues, plus penalties. The lowest is tried first.
    pub rank: usize,
    /// The error of the fit, plus small penalties for unusual sizes. It breaks ties in rank.
    pub doubt: f64,
}

impl CellLayout {
    pub fn size(&self) -> Size {
        Size {
            width: self.lattices.x.count as u64,
            height: self.lattices.y.count as u64,
        }
    }

    /// Whether its cells are so small and uneven that almost any picture would fit them.
    pub fn is_fine_grained(&self) -> bool {
        let is_fine = |axis| {
            let pitch = self.lattices.on(axis).pitch;
            pitch < 2.0 && (pitch - 1.0).abs() > 1e-6
        };
        Axis::BOTH.into_iter().any(is_fine)
    }

    /// Whether it may fit by chance: it is fine-grained, or a few small cells that are not square.
    pub fn may_be_chance(&self) -> bool {
        let PerAxis { x, y } = &self.lattices;
        let is_tiny = x.count.max(y.count) < 10 && x.pitch.min(y.pitch) < 4.0;
        self.is_fine_grained() || is_tiny && (x.pitch - y.pitch).abs() > 0.2
    }

    pub fn has_cells_of_one_pixel(&self) -> bool {
        let is_one = |axis| (self.lattices.on(axis).pitch - 1.0).abs() <= 1e-6;
        Axis::BOTH.into_iter().all(is_one)
    }

    /// The lattice along an axis, over all the cells of the region that the board may have.
    pub fn lattice_in(&self, region: &BoardRegion, axis: Axis) -> CellSpacing {
        let lattice = self.lattices.on(axis);
        if self.has_edges {
            return *lattice;
        }
        let inner = region.inner.on(axis);
        lattice.extended(inner.start as f64, inner.end as f64, self.has_cut_cells)
    }

    /// Whether this may be `other` without outermost cells that are too thin to be seen.
    pub fn is_clipped_from(&self, other: &Self) -> bool {
        const THIN: f64 = 2.5;

        let loses_a_cell = |axis| {
            let own = self.lattices.on(axis);
            own.pitch < THIN && own.count < other.lattices.on(axis).count
        };
        self.has_edges && self.rank == other.rank && Axis::BOTH.into_iter().any(loses_a_cell)
    }
}

impl BoardRegion {
    /// None if nothing in the area has the board's colours.
    pub fn new(
        pictures: &[Pixmap],
        levels: &Levels,
        outer: Region,
        border: Surround,
    ) -> Option<Self> {
        let mut inner = levels.without_margins(&outer);
        let mut ticks = PerAxis::from_fn(|_| Vec::new());
        let mut has_axes = false;

        if border == Surround::Outline {
            ticks = PerAxis::from_fn(|axis| outline::ticks(&pictures[0], &outer, axis));
            has_axes = has_black_border(&pictures[0], &outer);
        }
        if has_axes {
            // The axes may have one of the board's own colours, so they are cut off by their width.
            let width = axes_width(&outer);
            for axis in Axis::BOTH {
                let along = inner.on_mut(axis);
                along.start = along.start.max(outer.on(axis).start + width);
                along.end = along.end.min(outer.on(axis).end - width);
            }
        }
        if inner.is_empty() {
            return None;
        }

        let hidden = levels.grid_lines(&inner);
        let has_lines = |axis| hidden.on(axis)[inner.on(axis).clone()].contains(&true);
        let is_ruled = Axis::BOTH.into_iter().all(has_lines);
        let is_outlined = border == Surround::Outline;
        let has_frame = is_outlined && !inner.touches_side_of(&outer);

        Some(Self {
            is_framed: has_axes || has_frame && !is_ruled,
            outline: (is_outlined && !is_ruled).then(|| outer.clone()),
            is_drawn: is_outlined || is_ruled,
            hidden,
            inner,
            outer,
            ticks,
            has_axes,
        })
    }

    /// What shows where a board with this layout ends.
    pub fn edge_sign(&self, layout: &CellLayout) -> EdgeSign {
        match (layout.has_edges, self.is_drawn) {
            (false, _) => EdgeSign::Unseen,
            (true, false) => EdgeSign::Filling,
            (true, true) => EdgeSign::Drawn,
        }
    }

    /// The clues in these pixels of the region.
    pub fn clues(&self, levels: &Levels, area: &Region) -> Vec<Rc<PerAxis<Clues>>> {
        let found = clues::find(levels, area, &self.hidden);
        found.into_iter().map(Rc::new).collect()
    }

    /// The layouts that have a cell between each drawn line and the next, if there are lines.
    pub fn ruled_layouts(&self, hints: &BoardHints) -> Vec<CellLayout> {
        let lines =
            PerAxis::from_fn(|axis| clues::of_lines(self.hidden.on(axis), self.inner.on(axis)));
        let (Some(x), Some(y)) = (lines.x, lines.y) else {
            return Vec::new();
        };
        let between_lines = Size {
            width: x.clues.len() as u64 + 1,
            height: y.clues.len() as u64 + 1,
        };

        let mut layouts = self.filling_layouts(&Rc::new(PerAxis { x, y }), hints);
        layouts.retain(|layout| layout.size() == between_lines);
        layouts
    }

    /// Layouts whose cells fill the region.
    pub fn filling_layouts(
        &self,
        clues: &Rc<PerAxis<Clues>>,
        hints: &BoardHints,
    ) -> Vec<CellLayout> {
        let fits = PerAxis::from_fn(|axis| {
            let count = hints.size.map(|size| cells_along(size, axis));
            let bounds = self.bounds(axis, clues.on(axis).kind, count);
            let mut fits = lattice::fits(clues.on(axis), &bounds);
            fits.retain(|fit| count.is_some() || fit.lattice.count >= MIN_CELLS);
            fits
        });

        let mut layouts = pair_up(&fits, clues, true);
        for layout in &mut layouts {
            // Enough to outweigh a few cells more, and never twice as many.
            let penalty = layout.rank / 4 + 1;
            for axis in Axis::BOTH {
                let lattice = layout.lattices.on(axis);
                layout.doubt += self.doubt_about(lattice);
                if !suits_ticks(lattice, self.ticks.on(axis)) {
                    layout.rank += penalty;
                }
            }
            let Size { width, height } = layout.size();
            if self.has_axes && (1..=2).contains(&width.abs_diff(height)) {
                layout.doubt += NEARLY_SQUARE_DOUBT;
            }

            if hints.likely_size == Some(layout.size()) {
                layout.doubt = f64::NEG_INFINITY;
                // A lone block looks like one cell of twice the size.
                if clues.x.clues.len() <= 2 && clues.y.clues.len() <= 2 {
                    layout.rank = 0;
                }
            }
        }
        layouts
    }

    fn bounds(&self, axis: Axis, kind: ClueKind, count: Option<usize>) -> LatticeBounds {
        /// The most of a border that can be part of the outermost cells.
        const MAX_OVERLAP: usize = 4;

        let inner = self.inner.on(axis);
        let outer = self.outer.on(axis);
        let slack = if kind == ClueKind::Centers { 1.5 } else { 1.0 };
        let before = (inner.start - outer.start).min(MAX_OVERLAP) as f64;
        let after = (outer.end - inner.end).min(MAX_OVERLAP) as f64;
        let start = inner.start as f64;
        let end = inner.end as f64;

        LatticeBounds {
            start: start - before - slack..=start + slack,
            end: end - slack..=end + after + slack,
            covered: start..=end,
            count,
            min_pitch: if self.has_axes {
                MIN_PITCH_IN_AXES
            } else {
                1.0
            },
            phase: if kind == ClueKind::Centers { 0.5 } else { 0.0 },
        }
    }

    /// How unusual a lattice is. This only chooses among those that fit the clues.
    fn doubt_about(&self, lattice: &CellSpacing) -> f64 {
        let mut doubt = 0.0;
        let is_whole = (lattice.pitch - lattice.pitch.round()).abs() < 1e-6;
        if !is_whole && !self.has_axes {
            doubt += 0.05;
        }
        if !lattice.count.is_multiple_of(10) && !lattice.count.is_power_of_two() {
            doubt += 0.05;
        }
        doubt
    }
}

/// Layouts that reach from the first clue to the last, for a board whose edges cannot be seen.
pub fn edgeless_layouts(clues: &Rc<PerAxis<Clues>>) -> Vec<CellLayout> {
    let fits = PerAxis::from_fn(|axis| {
        let clues = clues.on(axis);
        let around = |position: f64| -> RangeInclusive<f64> { position - 1.0..=position + 1.0 };
        let first = clues.clues[0].position;
        let last = clues.clues[clues.clues.len() - 1].position;
        let bounds = LatticeBounds {
            start: around(first),
            end: around(last),
            covered: first..=last,
            count: None,
            min_pitch: MIN_PITCH_WITHOUT_EDGES,
            phase: 0.0,
        };

        let mut fits = lattice::fits(clues, &bounds);
        fits.retain(|fit| fit.span >= 2);
        if clues.kind == ClueKind::Centers {
            for fit in &mut fits {
                fit.lattice.origin -= fit.lattice.pitch / 2.0;
                fit.lattice.count += 1;
            }
        }
        fits
    });

    let mut layouts = pair_up(&fits, clues, false);
    layouts.retain(|layout| !could_be_a_letter(layout));
    layouts
}

/// Whether a layout has so few and such small, soft cells that a digit of a title would fit it.
fn could_be_a_letter(layout: &CellLayout) -> bool {
    const MAX_CELLS: usize = 12;
    const MAX_PITCH: f64 = 6.0;

    let rows = &layout.lattices.y;
    !layout.clues.y.is_sharp && rows.count < MAX_CELLS && rows.pitch < MAX_PITCH
}

fn pair_up(
    fits: &PerAxis<Vec<LatticeFit>>,
    clues: &Rc<PerAxis<Clues>>,
    has_edges: bool,
) -> Vec<CellLayout> {
    /// An unlikely layout must explain the clues with a quarter fewer cells, and this many more.
    const PENALTY: usize = 3;
    /// The most that a blurred cell may be longer one way than the other.
    const MAX_STRETCH: f64 = 4.0;
    /// Rounding alone never puts sharp clues this far from their lattices.
    const MAX_SHARP_ERROR: f64 = 0.7;

    let is_sharp = clues.x.is_sharp && clues.y.is_sharp;
    let mut layouts = Vec::new();

    for x in &fits.x {
        for y in &fits.y {
            let longer = x.lattice.pitch.max(y.lattice.pitch);
            let shorter = x.lattice.pitch.min(y.lattice.pitch);
            if !is_sharp && longer > MAX_STRETCH * shorter {
                continue;
            }

            let drift = (longer - shorter) * x.lattice.count.min(y.lattice.count) as f64;
            let is_oblong = drift > 2.5;
            let error = x.error + y.error;
            let is_loose = is_sharp && error > MAX_SHARP_ERROR;
            let span = x.span + y.span;
            let penalty = (PENALTY + span / 4) * (usize::from(is_oblong) + usize::from(is_loose));

            layouts.push(CellLayout {
                lattices: PerAxis {
                    x: x.lattice,
                    y: y.lattice,
                },
                clues: clues.clone(),
                has_edges,
                has_cut_cells: false,
                rank: span + penalty,
                doubt: error,
            });
        }
    }
    layouts
}

/// Whether ticks are a round number of cells apart, and on the centres or boundaries of cells.
fn suits_ticks(lattice: &CellSpacing, ticks: &[f64]) -> bool {
    const TOLERANCE: f64 = 1.1;
    const ROUND_STEPS: [f64; 12] = [
        0.5, 1.0, 2.0, 2.5, 5.0, 10.0, 20.0, 25.0, 50.0, 100.0, 200.0, 250.0,
    ];

    let [first, .., last] = ticks else {
        return true;
    };
    let intervals = (ticks.len() - 1) as f64;
    let is_step =
        |step: &f64| (last - first - step * intervals * lattice.pitch).abs() < 2.0 * TOLERANCE;
    let halves = lattice.cells_to(*first) * 2.0;
    let is_on_lattice = (halves - halves.round()).abs() * lattice.pitch / 2.0 < TOLERANCE;
    is_on_lattice && ROUND_STEPS.iter().any(is_step)
}

/// Whether the area's left side is a dark line, as matplotlib's axes are.
fn has_black_border(picture: &Pixmap, area: &Region) -> bool {
    const BLACK: [u8; 4] = [0, 0, 0, 255];
    let is_dark = |y: usize| difference(picture.row(y)[area.columns.start], BLACK) < 48;
    let dark = area.rows.clone().filter(|&y| is_dark(y)).count();
    dark * 10 >= area.height() * 9
}

/// The width of matplotlib's axes lines, which grows with the dpi as the axes do.
fn axes_width(area: &Region) -> usize {
    const AXES_PER_PIXEL: usize = 540;
    let width = area.width().min(area.height()) / AXES_PER_PIXEL + 1;
    width.min(4)
}

fn cells_along(size: Size, axis: Axis) -> usize {
    let cells = match axis {
        Axis::X => size.width,
        Axis::Y => size.height,
    };
    usize::try_from(cells).unwrap_or(usize::MAX)
}
