//! How often a cell counts each other cell: finding that from samples, and saying it.

use super::positions::{Position, cell_names, joined};
use super::random::RandomSource;
use crate::board::{Board, BoardSize};
use crate::verify::stepper::{Border, CENTRE, PlainStepper};

const MAX_WEIGHT: usize = 4;
/// Where several cells count twice, no single change from counting each once may look better.
const RESTARTS: usize = 30;

/// The states of some cells, and what then became of the one that is watched.
pub struct CountSample {
    pub states: Vec<bool>,
    pub is_alive_next: bool,
}

/// A way of counting under which a cell follows the rule.
pub struct CountWeights {
    /// The cell whose state it takes for its own.
    pub own: Position,
    /// Cells, each with how often it is counted.
    counts: Vec<(Position, usize)>,
}

impl CountWeights {
    /// The weights that give every sample, if any are found. The first of `cells` is the one watched.
    pub fn fit(
        cells: &[Position],
        samples: &[CountSample],
        stepper: &PlainStepper,
    ) -> Option<Self> {
        let mut random = RandomSource::new();
        let mut starts: Vec<(usize, Vec<usize>)> = Vec::new();
        for own in 0..cells.len() {
            starts.push((own, vec![1; cells.len()]));
        }
        for _ in 0..RESTARTS {
            starts.push((0, cells.iter().map(|_| 1 + random.below(2)).collect()));
        }

        starts.into_iter().find_map(|(own, start)| {
            let model = CountModel {
                own,
                samples,
                stepper,
            };
            let weights = model.descend(start)?;

            let mut counts: Vec<(Position, usize)> = cells.iter().copied().zip(weights).collect();
            counts.sort_by_key(|&((x, y), _)| (y, x));
            Some(Self {
                own: cells[own],
                counts,
            })
        })
    }

    /// How they differ from the right ones, as in `(5, 4) counts (4, 5) twice, and never (6, 3)`.
    /// None if they do not.
    pub fn describe(&self, target: Position, size: BoardSize, border: Border) -> Option<String> {
        let neighbours = neighbours_of(self.own, size, border);
        let is_counted = |cell: &Position| {
            self.counts
                .iter()
                .any(|(other, weight)| other == cell && *weight > 0)
        };

        let mut extras = Vec::new();
        for &(cell, weight) in &self.counts {
            if weight > usize::from(neighbours.contains(&cell)) {
                let name = if cell == target {
                    "itself".into()
                } else {
                    cell_names(&[cell])
                };
                extras.push(format!("{name}{}", how_often(weight)));
            }
        }
        let mut missed = neighbours;
        missed.retain(|cell| !is_counted(cell));

        let counting = match (&extras[..], &missed[..]) {
            ([], []) if self.own == target => return None,
            ([], []) => "counts the neighbours of that".into(),
            ([], _) => format!("never counts {}", cell_names(&missed)),
            (_, []) => format!("also counts {}", joined(&extras)),
            _ => format!(
                "counts {}, and never {}",
                joined(&extras),
                cell_names(&missed)
            ),
        };

        let name = cell_names(&[target]);
        if self.own == target {
            return Some(format!("{name} {counting}"));
        }
        Some(format!(
            "{name} takes {} for itself, and {counting}",
            cell_names(&[self.own])
        ))
    }
}

/// The rule, applied to the state of one of the cells and a weighted count of them all.
struct CountModel<'a> {
    own: usize,
    samples: &'a [CountSample],
    stepper: &'a PlainStepper,
}

impl CountModel<'_> {
    /// Makes the best single change until no sample is wrong.
    fn descend(&self, mut weights: Vec<usize>) -> Option<Vec<usize>> {
        weights[self.own] = 0;

        while self.wrong_samples(&weights) > 0 {
            let mut best = weights.clone();
            for cell in 0..weights.len() {
                for weight in 0..=MAX_WEIGHT {
                    let mut changed = weights.clone();
                    changed[cell] = weight;
                    if self.wrong_samples(&changed) < self.wrong_samples(&best) {
                        best = changed;
                    }
                }
            }

            if best == weights {
                return None;
            }
            weights = best;
        }
        Some(weights)
    }

    fn wrong_samples(&self, weights: &[usize]) -> usize {
        let is_wrong = |sample: &&CountSample| {
            let live = weights
                .iter()
                .zip(&sample.states)
                .filter(|(_, is_alive)| **is_alive);
            let count: usize = live.map(|(weight, _)| weight).sum();
            self.stepper
                .is_alive_next_by_count(sample.states[self.own], count)
                != sample.is_alive_next
        };
        self.samples.iter().filter(is_wrong).count()
    }
}

/// In reading order.
fn neighbours_of((x, y): Position, size: BoardSize, border: Border) -> Vec<Position> {
    let mut cells = Vec::new();
    for dy in [size.height - 1, 0, 1] {
        for dx in [size.width - 1, 0, 1] {
            let cell = ((x + dx) % size.width, (y + dy) % size.height);
            let alone = Board::with_live(size, &[cell]);
            if border.around(&alone, x, y) & !CENTRE != 0 {
                cells.push(cell);
            }
        }
    }
    cells.sort_by_key(|&(x, y)| (y, x));
    cells
}

fn how_often(weight: usize) -> String {
    match weight {
        1 => String::new(),
        2 => " twice".into(),
        _ => format!(" {weight} times"),
    }
}
