//! Evenly spaced cells along one axis, fitted to clues.

use std::ops::RangeInclusive;

use super::clues::{ClueKind, Clues};

/// Below this pitch, a pixel is a large part of a cell and a fit has to be closer.
const FINE_PITCH: f64 = 3.0;
/// The furthest that blur moves a boundary, in pixels.
const MAX_BLUR: f64 = 4.0;
/// The most fits that are kept for one axis.
const MAX_FITS: usize = 256;

#[derive(Clone, Copy)]
pub struct CellSpacing {
    /// Where the first cell starts, in pixels.
    pub origin: f64,
    /// The distance from one cell to the next.
    pub pitch: f64,
    pub count: usize,
}

/// Where a lattice may start and end, and how many cells it may have.
pub struct LatticeBounds {
    pub start: RangeInclusive<f64>,
    pub end: RangeInclusive<f64>,
    /// It may not leave half a cell of this uncovered at either end.
    pub covered: RangeInclusive<f64>,
    pub count: Option<usize>,
    pub min_pitch: f64,
    /// The place of a clue within its cell: 0 at the start, and a half in the middle.
    pub phase: f64,
}

#[derive(Clone, Copy)]
pub struct LatticeFit {
    pub lattice: CellSpacing,
    /// How many cells lie between the outermost clues. The fewer, the simpler the explanation.
    pub span: usize,
    /// The mean square of the clues' distances from the lattice.
    pub error: f64,
}

impl CellSpacing {
    pub fn boundary(&self, index: usize) -> f64 {
        self.origin + index as f64 * self.pitch
    }

    /// A position in cells from the origin.
    pub fn cells_to(&self, position: f64) -> f64 {
        (position - self.origin) / self.pitch
    }

    /// The same lattice over all the cells that lie between two positions, give or take a little.
    /// `with_cut_cells` adds those of which about a third lies there.
    pub fn extended(&self, start: f64, end: f64, with_cut_cells: bool) -> Self {
        let mut slack = (1.0 / self.pitch).clamp(0.15, 0.3);
        if with_cut_cells {
            slack = 0.7;
        }
        let first = (self.cells_to(start) - slack).ceil();
        let last = (self.cells_to(end) + slack).floor();
        Self {
            origin: self.origin + first * self.pitch,
            pitch: self.pitch,
            count: (last - first) as usize,
        }
    }

    /// All the boundaries. Those that sharp clues show are exactly where the clues are.
    pub fn observed_boundaries(&self, clues: &Clues) -> Vec<Option<f64>> {
        let mut boundaries = vec![None; self.count + 1];
        if clues.kind != ClueKind::Boundaries || !clues.is_sharp {
            return boundaries;
        }

        let mut weights = vec![0.0; self.count + 1];
        for clue in &clues.clues {
            let index = (self.cells_to(clue.position).round() as usize).min(self.count);
            let is_near = (clue.position - self.boundary(index)).abs() <= tolerance(self.pitch);
            if is_near && clue.weight > weights[index] {
                weights[index] = clue.weight;
                boundaries[index] = Some(clue.position);
            }
        }
        boundaries
    }
}

/// The lattices that nearly all the clues lie on, the coarsest first.
pub fn fits(clues: &Clues, bounds: &LatticeBounds) -> Vec<LatticeFit> {
    let length = bounds.end.end() - bounds.start.start();
    let shortest = bounds.end.start() - bounds.start.end();
    let counts = match bounds.count {
        Some(count) if count as f64 * bounds.min_pitch > length => return Vec::new(),
        Some(count) => count..=count,
        None => {
            let fewest = (shortest / clues.max_pitch).ceil().max(1.0);
            let most = length / clues.min_pitch.max(bounds.min_pitch);
            fewest as usize..=most as usize
        }
    };

    let total_weight = clues.clues.iter().map(|clue| clue.weight).sum();
    let mut fits: Vec<LatticeFit> = Vec::new();
    for count in counts {
        let Some(fit) = best_fit(clues, total_weight, bounds, count) else {
            continue;
        };
        // Any lattice also fits when subdivided, so stop at about three times the coarsest.
        let is_far_finer = |coarsest: &LatticeFit| fit.span > 3 * coarsest.span + 6;
        if fits.len() == MAX_FITS || fits.first().is_some_and(is_far_finer) {
            break;
        }
        fits.push(fit);
    }
    fits
}

fn best_fit(
    clues: &Clues,
    total_weight: f64,
    bounds: &LatticeBounds,
    count: usize,
) -> Option<LatticeFit> {
    let rough_pitch = (bounds.end.end() - bounds.start.start()) / count as f64;
    let step = if rough_pitch < FINE_PITCH { 0.25 } else { 0.5 };

    let mut best: Option<LatticeFit> = None;
    for (start, start_penalty) in positions(&bounds.start, step) {
        for (end, end_penalty) in positions(&bounds.end, step) {
            let lattice = CellSpacing {
                origin: start,
                pitch: (end - start) / count as f64,
                count,
            };
            let uncovered = (start - bounds.covered.start()).max(bounds.covered.end() - end);
            if lattice.pitch < bounds.min_pitch || uncovered >= lattice.pitch / 2.0 {
                continue;
            }
            let Some(mut fit) = measure(clues, total_weight, lattice, bounds.phase) else {
                continue;
            };
            fit.error += start_penalty + end_penalty;
            if best.is_none_or(|best| fit.error < best.error) {
                best = Some(fit);
            }
        }
    }
    best
}

/// Evenly spaced positions in a range, each with a penalty that keeps a few clues from pulling a
/// lattice away from the middle.
fn positions(range: &RangeInclusive<f64>, step: f64) -> impl Iterator<Item = (f64, f64)> {
    const PENALTY: f64 = 0.02;
    let start = *range.start();
    let middle = start.midpoint(*range.end());
    let steps = ((range.end() - start) / step) as usize;

    (0..=steps).map(move |index| {
        let position = start + index as f64 * step;
        (position, PENALTY * (position - middle).abs())
    })
}

/// None if too many clues are off the lattice.
fn measure(
    clues: &Clues,
    total_weight: f64,
    lattice: CellSpacing,
    phase: f64,
) -> Option<LatticeFit> {
    let is_exact = clues.is_sharp && lattice.pitch < FINE_PITCH;
    let mut allowance = total_weight * if is_exact { 0.002 } else { 0.1 };
    let mut tolerance = tolerance(lattice.pitch);
    if !clues.is_sharp {
        // Blur rounds the corners of cells, which moves their boundaries.
        tolerance = tolerance.max((0.2 * lattice.pitch).min(MAX_BLUR));
    }

    let mut error = 0.0;
    let mut first_index = None;
    let mut last_index = f64::NAN;
    let mut last_position = f64::NAN;
    for clue in &clues.clues {
        let cells = lattice.cells_to(clue.position) - phase;
        let index = (cells + 0.5).floor();
        let distance = (cells - index).abs() * lattice.pitch;

        // One boundary cannot be on both sides of a pixel.
        let collides = is_exact && index == last_index && clue.position - last_position > 0.9;
        if distance > tolerance || collides {
            allowance -= clue.weight;
            if allowance < 0.0 {
                return None;
            }
            error += clue.weight * tolerance * tolerance;
            continue;
        }

        error += clue.weight * distance * distance;
        first_index.get_or_insert(index);
        if index != last_index {
            last_index = index;
            last_position = clue.position;
        }
    }

    let between = (last_index - first_index?) as usize;
    Some(LatticeFit {
        lattice,
        span: between + usize::from(clues.kind == ClueKind::Centers),
        error: error / total_weight,
    })
}

/// How far from its place a clue may be, in pixels. Rounding alone moves it by up to a half.
fn tolerance(pitch: f64) -> f64 {
    (0.25 * pitch).clamp(0.63, 0.8 + 0.03 * pitch)
}
