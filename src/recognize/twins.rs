//! Noticing a grid that is finer than the real one.
//!
//! Such a grid reads some real columns twice, so neighbouring columns are *twins*: whatever happens
//! in one happens in the other. The same goes for rows. In a real board that is rare.

use super::picture::{Axis, PerAxis};
use crate::board::Board;

/// What two neighbouring columns, or rows, have had in common.
#[derive(Clone, Copy, Default)]
struct TwinTally {
    together: u64,
    apart: u64,
}

impl TwinTally {
    /// A pointer or a speck may set twins apart now and then.
    fn is_of_twins(&self) -> bool {
        self.together >= 4 && self.together > 4 * self.apart
    }
}

/// How alike each column is to the next, and each row.
pub struct Twins {
    likenesses: PerAxis<Vec<TwinTally>>,
}

impl Twins {
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            likenesses: PerAxis {
                x: vec![TwinTally::default(); width.saturating_sub(1)],
                y: vec![TwinTally::default(); height.saturating_sub(1)],
            },
        }
    }

    /// Takes in one change of the board. Only new outlines count, since plain areas and still lifes
    /// are alike in any grid.
    pub fn add(&mut self, before: &Board, after: &Board) {
        let width = after.width();
        let PerAxis { x, y } = &mut self.likenesses;

        for (axis, likenesses, length) in [(Axis::X, x, after.height()), (Axis::Y, y, width)] {
            let has_new_outline = |along: usize, across: usize| {
                let pair = |board: &Board| {
                    [across - 1, across].map(|at| board.cells()[axis.index(along, at, width)])
                };
                let [first, second] = pair(after);
                first != second && pair(before) != [first, second]
            };

            for (along, likeness) in likenesses.iter_mut().enumerate() {
                for across in 1..length {
                    let here = has_new_outline(along, across);
                    let beside = has_new_outline(along + 1, across);
                    likeness.together += u64::from(here && beside);
                    likeness.apart += u64::from(here != beside);
                }
            }
        }
    }

    /// Whether any two neighbours are twins.
    pub fn exist(&self) -> bool {
        let mut all = self.likenesses.x.iter().chain(&self.likenesses.y);
        all.any(TwinTally::is_of_twins)
    }

    /// Whether twins recur along an axis. A long straight line makes just one group of them.
    pub fn recur(&self) -> bool {
        const LEAST_GROUPS: usize = 3;
        const RAREST: usize = 10;

        Axis::BOTH.into_iter().any(|axis| {
            let likenesses = self.likenesses.on(axis);
            let in_use = likenesses.iter().filter(|it| it.together + it.apart > 0);
            let twins = likenesses.iter().filter(|it| it.is_of_twins());

            let runs = likenesses.chunk_by(|a, b| a.is_of_twins() == b.is_of_twins());
            let groups = runs.filter(|run| run[0].is_of_twins());
            groups.count() >= LEAST_GROUPS && twins.count() * RAREST >= in_use.count()
        })
    }
}
