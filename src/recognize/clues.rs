//! Evidence of where the cells are along one axis.
//!
//! Where cells touch, each change of colour is a clue to a boundary. Where gaps or lines keep them
//! apart, or they are discs, the middle of each run of one colour is a clue to a cell's centre.

use std::ops::Range;

use super::levels::{FOREIGN, FULL, Levels, is_pure};
use super::picture::{Axis, PerAxis};
use crate::frame::Region;

/// Positions are kept to this fraction of a pixel.
const STEPS: f64 = 8.0;

/// A level counts as one of the colours once it is this close to it.
const NEAR: u8 = FULL / 10 * 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClueKind {
    Boundaries,
    Centers,
}

#[derive(Clone, Copy)]
pub struct Clue {
    /// In pixels. The first pixel lies between 0 and 1.
    pub position: f64,
    /// How often it was seen.
    pub weight: f64,
}

pub struct Clues {
    pub kind: ClueKind,
    /// In order, and not empty.
    pub clues: Vec<Clue>,
    /// Whether colours change with no blend in between.
    pub is_sharp: bool,
    /// The least and greatest size of a cell that go with the lengths of the runs.
    pub min_pitch: f64,
    pub max_pitch: f64,
}

/// Counts of positions or lengths.
#[derive(Default)]
struct Histogram(Vec<u32>);

impl Histogram {
    fn add(&mut self, value: f64, count: u32) {
        let bin = (value * STEPS + 0.5) as usize;
        if bin >= self.0.len() {
            self.0.resize(bin + 1, 0);
        }
        self.0[bin] += count;
    }

    fn clues(&self) -> Vec<Clue> {
        let used = self.0.iter().enumerate().filter(|(_, count)| **count > 0);
        used.map(|(bin, &count)| Clue {
            position: bin as f64 / STEPS,
            weight: count.into(),
        })
        .collect()
    }

    /// The value that this share of all values stays below.
    fn quantile(&self, share: f64) -> Option<f64> {
        let clues = self.clues();
        let mut remaining = share * clues.iter().map(|clue| clue.weight).sum::<f64>();
        for clue in clues {
            remaining -= clue.weight;
            if remaining <= 0.0 {
                return Some(clue.position);
            }
        }
        None
    }
}

/// What is gathered from the lines of pixels along one axis.
#[derive(Default)]
struct Tally {
    boundaries: Histogram,
    /// From each boundary to the next in its line.
    distances: Histogram,
    sharp: u64,
    blended: u64,
    /// For each of the two colours.
    runs: [Runs; 2],
}

#[derive(Default)]
struct Runs {
    centers: Histogram,
    lengths: Histogram,
}

/// Every kind of clues that an area has along both axes.
pub fn find(
    levels: &Levels,
    area: &Region,
    grid_lines: &PerAxis<Vec<bool>>,
) -> Vec<PerAxis<Clues>> {
    let tallies = PerAxis::from_fn(|axis| Tally::of(levels, area, grid_lines, axis));

    let mut found = Vec::new();
    let (Some(x), Some(y)) = (tallies.x.boundary_clues(), tallies.y.boundary_clues()) else {
        return found;
    };
    found.push(PerAxis { x, y });

    for color in 0..2 {
        if let (Some(x), Some(y)) = (tallies.x.center_clues(color), tallies.y.center_clues(color)) {
            found.push(PerAxis { x, y });
        }
    }
    found
}

/// The middle of each drawn line among these pixels. None if there are too few to be a grid.
pub fn of_lines(is_line: &[bool], pixels: &Range<usize>) -> Option<Clues> {
    let inked: Vec<usize> = pixels.clone().filter(|&pixel| is_line[pixel]).collect();

    let mut clues = Vec::new();
    for line in inked.chunk_by(|a, b| a + 1 == *b) {
        clues.push(Clue {
            position: line[0] as f64 + line.len() as f64 / 2.0,
            weight: 1.0,
        });
    }
    if clues.len() < 2 {
        return None;
    }

    let pitch = pixels.len() as f64 / (clues.len() + 1) as f64;
    Some(Clues {
        kind: ClueKind::Boundaries,
        clues,
        is_sharp: true,
        min_pitch: 0.8 * pitch,
        max_pitch: 1.25 * pitch,
    })
}

impl Tally {
    fn of(levels: &Levels, area: &Region, grid_lines: &PerAxis<Vec<bool>>, axis: Axis) -> Self {
        let along = area.on(axis);
        let mut tally = Self::default();
        let mut line = vec![0; along.len()];
        // The lines through a row of cells are mostly the same, and are then gone through once.
        let mut repeated = Vec::new();
        let mut repeats = 0;

        for plane in &levels.planes {
            for across in area.on(axis.other()).clone() {
                if grid_lines.on(axis.other())[across] {
                    continue;
                }
                let is_line = &grid_lines.on(axis)[along.clone()];
                for (offset, level) in line.iter_mut().enumerate() {
                    let index = axis.index(along.start + offset, across, levels.width);
                    *level = if is_line[offset] {
                        FOREIGN
                    } else {
                        plane[index]
                    };
                }

                if line != repeated {
                    tally.add_line(&repeated, along.start as f64, repeats);
                    repeated.clone_from(&line);
                    repeats = 0;
                }
                repeats += 1;
            }
        }
        tally.add_line(&repeated, along.start as f64, repeats);
        tally
    }

    fn add_line(&mut self, line: &[u8], origin: f64, count: u32) {
        // The colour of the latest run of either colour, and its last pixel.
        let mut latest: Option<(usize, usize)> = None;
        let mut latest_boundary = None;
        let mut end = 0;

        for run in line.chunk_by(|a, b| a == b || color_of(*a) == color_of(*b)) {
            let start = end;
            end += run.len();
            let Some(color) = color_of(run[0]) else {
                continue;
            };

            if start > 0 && end < line.len() {
                let runs = &mut self.runs[color];
                runs.centers.add(origin + (start + end) as f64 / 2.0, count);
                runs.lengths.add(run.len() as f64, count);
            }

            if let Some((other, last)) = latest
                && other != color
                && let Some(offset) = self.crossing(&line[last..=start], count)
            {
                let boundary = origin + last as f64 + offset;
                self.boundaries.add(boundary, count);
                if let Some(previous) = latest_boundary.replace(boundary) {
                    self.distances.add(boundary - previous, count);
                }
            }
            latest = Some((color, end - 1));
        }
    }

    /// Where levels that go from one colour to the other are halfway. None if that is unclear.
    fn crossing(&mut self, ramp: &[u8], count: u32) -> Option<f64> {
        let first = ramp[0];
        let last = ramp[ramp.len() - 1];
        let is_abrupt = ramp[1..ramp.len() - 1].iter().all(|&at| at == FOREIGN);
        if is_abrupt && is_pure(first) && is_pure(last) {
            self.sharp += u64::from(count);
            return Some(ramp.len() as f64 / 2.0);
        }

        self.blended += u64::from(count);
        if ramp.contains(&FOREIGN) {
            return Some(ramp.len() as f64 / 2.0);
        }
        // A level stretch is a line of pixels that runs between two unlike cells.
        let is_steady = |pair: &[u8]| pair[0] != pair[1] && (pair[0] < pair[1]) == (first < last);
        if !ramp.windows(2).all(is_steady) {
            return None;
        }

        let half = FULL / 2;
        let index = ramp
            .windows(2)
            .position(|pair| (pair[0] < half) != (pair[1] < half))?;
        let before = f64::from(ramp[index]);
        let after = f64::from(ramp[index + 1]);
        Some(index as f64 + 0.5 + (f64::from(half) - before) / (after - before))
    }

    fn is_sharp(&self) -> bool {
        self.sharp > 4 * self.blended
    }

    fn boundary_clues(&self) -> Option<Clues> {
        /// The shortest common run is at most about this many cells long.
        const MAX_CELLS_IN_RUN: f64 = 3.3;

        let clues = self.boundaries.clues();
        if clues.is_empty() {
            return None;
        }
        let short_run = self.distances.quantile(0.1).unwrap_or(0.0);
        Some(Clues {
            kind: ClueKind::Boundaries,
            clues,
            is_sharp: self.is_sharp(),
            min_pitch: short_run / MAX_CELLS_IN_RUN,
            max_pitch: f64::INFINITY,
        })
    }

    /// None unless the runs of this colour are about equally long, as those of single cells are.
    fn center_clues(&self, color: usize) -> Option<Clues> {
        let runs = &self.runs[color];
        let typical = runs.lengths.quantile(0.5)?;
        let long = runs.lengths.quantile(0.85)?;
        if long > 1.35 * typical + 1.0 || long < 2.0 {
            return None;
        }
        Some(Clues {
            kind: ClueKind::Centers,
            clues: runs.centers.clues(),
            is_sharp: self.is_sharp(),
            min_pitch: (long - 0.5).max(3.0),
            max_pitch: 1.7 * long + 1.5,
        })
    }
}

fn color_of(level: u8) -> Option<usize> {
    if level <= NEAR {
        Some(0)
    } else if (FULL - NEAR..=FULL).contains(&level) {
        Some(1)
    } else {
        None
    }
}
