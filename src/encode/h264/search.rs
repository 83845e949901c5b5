//! The search for a macroblock's vectors.
//!
//! A picture of tiles is matched tile by tile, in ever smaller partitions. Any other, as in a smooth
//! zoom, gets one vector for each macroblock, which is moved for as long as that helps.

use super::motion::{Motion, MotionGrid, MotionVector, MovedPart, Partition, Splits};
use super::planes::{
    BLOCK_SIDE, CHROMA_SIDE, MacroblockSamples, SIDE, SampleRows, SampleSquare, Spot, distance,
};
use super::reference::{Reference, mean_row};
use super::tile_map::{TileMatcher, cheapest};

/// A match is judged by its pixels if it takes at most so many bits more than the cheapest.
const SPARE_BITS: u32 = 6;

/// Where the predicted vector matches, others are judged only if its error is worth more bits than this.
const LEAST_BITS_FOR_OTHERS: u32 = 80;

/// A vector whose error is worth more bits than this may be far from the right one.
const LEAST_ERROR_TO_ROAM: u32 = 60;

/// A vector is moved by a quarter of a pixel at most so many times.
const FINE_STEPS: u32 = 2;

/// A vector is moved by whole pixels at most so many times.
const MOST_STEPS: u32 = 16;

/// Where no tiles match and the error is large, places up to so many tiles away are tried.
const NEARBY_TILES: i32 = 2;

/// In the units of a vector.
const PIXEL: i32 = 4;

/// A vector, and how well it does.
#[derive(Clone, Copy)]
struct JudgedVector {
    vector: MotionVector,
    error: u32,
    /// With its bits.
    cost: u32,
}

/// A vector that is worse than any other.
const NOTHING: JudgedVector = JudgedVector {
    vector: MotionVector::ZERO,
    error: 0,
    cost: u32::MAX,
};

/// The search for one macroblock.
pub struct VectorSearch<'a> {
    pub source: &'a MacroblockSamples,
    pub corner: Spot,
    pub reference: &'a mut Reference,
    /// With only the neighbours.
    pub grid: &'a MotionGrid,
    /// The error that is worth one bit. Errors are sums of absolute differences.
    pub bit: u32,
    /// Matching tiles says nothing of how well their chroma was coded. Elsewhere luma is enough.
    pub judges_chroma: bool,
}

/// Judging vectors.
impl VectorSearch<'_> {
    /// The error of a vector for the luma of the whole macroblock. None if it is not allowed.
    pub fn error_of(&mut self, vector: MotionVector) -> Option<u32> {
        let is_allowed = self.reference.allows(self.corner, Partition::WHOLE, vector);
        is_allowed.then(|| self.luma_error(Partition::WHOLE, vector))
    }

    fn luma_error(&mut self, partition: Partition, vector: MotionVector) -> u32 {
        if !vector.is_whole() {
            let squares = self.reference.luma_between(self.corner, vector);
            let mut sum = 0;
            for (y, row) in self.source.luma.iter().enumerate() {
                sum += distance(row, &mean_row(squares, y));
            }
            return sum;
        }

        let prediction = self.reference.whole_luma(self.corner, vector);
        distance_within(&self.source.luma, prediction, partition.scaled(BLOCK_SIDE))
    }

    /// Chroma between samples is judged by the sample before it. That counts against such a vector at
    /// an edge, which it would blur.
    fn chroma_error(&self, partition: Partition, vector: MotionVector) -> u32 {
        let [x, y, width, height] = partition.scaled(BLOCK_SIDE / 2);
        let moved = vector.chroma_from(self.corner.halved());

        let mut sum = 0;
        for (plane, left) in self.reference.planes().chroma.iter().zip([0, CHROMA_SIDE]) {
            let prediction = plane.rows_from(moved.moved(-(left as i32), 0));
            sum += distance_within(
                &self.source.chroma,
                prediction,
                [left + x, y, width, height],
            );
        }
        sum
    }

    /// Makes the vector the `best`, if it is better. Says whether it did.
    fn consider(
        &mut self,
        best: &mut JudgedVector,
        partition: Partition,
        vector: MotionVector,
        predicted: MotionVector,
    ) -> bool {
        let bits = (vector - predicted).bits();
        let is_known = vector == best.vector && best.cost != NOTHING.cost;
        if is_known || bits * self.bit >= best.cost {
            return false;
        }
        let is_between_pixels =
            !vector.is_whole() && partition.block_count() < Partition::WHOLE.block_count();
        if is_between_pixels || !self.reference.allows(self.corner, partition, vector) {
            return false;
        }

        let most_error = best.cost - bits * self.bit;
        let mut error = self.luma_error(partition, vector);
        if self.judges_chroma && error < most_error {
            error += self.chroma_error(partition, vector);
        }

        let cost = error + bits * self.bit;
        if cost >= best.cost {
            return false;
        }
        *best = JudgedVector {
            vector,
            error,
            cost,
        };
        true
    }
}

/// For each first column, and each width less one, a row with all bits set in those columns.
static COLUMN_MASKS: [[[u8; SIDE]; SIDE]; SIDE] = {
    let mut masks = [[[0; SIDE]; SIDE]; SIDE];
    let mut number = 0;
    while number < SIDE * SIDE {
        let x = number / SIDE;
        let width = number % SIDE + 1;

        let first_columns = u128::MAX >> (8 * (SIDE - width));
        masks[x][width - 1] = (first_columns << (8 * x)).to_le_bytes();
        number += 1;
    }
    masks
};

/// The distance between a rectangle of the `source` and the same of a `prediction`. Whole rows are
/// compared with the other columns masked, since that takes one instruction whatever the width.
fn distance_within(
    source: &SampleSquare,
    prediction: SampleRows<'_>,
    [x, y, width, height]: [usize; 4],
) -> u32 {
    let mask = &COLUMN_MASKS[x][width - 1];

    let mut sum = 0;
    for (y, wanted) in (y..).zip(&source[y..y + height]) {
        let predicted: [u8; SIDE] = prediction.row(y);
        let mut masked = [[0; SIDE]; 2];
        for x in 0..SIDE {
            masked[0][x] = wanted[x] & mask[x];
            masked[1][x] = predicted[x] & mask[x];
        }
        sum += distance(&masked[0], &masked[1]);
    }
    sum
}

/// Without tiles.
impl VectorSearch<'_> {
    /// The best vector near to those of the neighbours, and to the `hint`.
    pub fn descend(&mut self, hint: MotionVector) -> Motion {
        let whole = Partition::WHOLE;
        let predicted = self.grid.predict(whole);
        let mut best = NOTHING;

        for start in [predicted, hint, MotionVector::ZERO] {
            self.consider(&mut best, whole, start, predicted);
        }

        // Most macroblocks move as their neighbours do, give or take a little.
        if best.error > LEAST_ERROR_TO_ROAM * self.bit {
            let mut roamed = NOTHING;
            self.consider(
                &mut roamed,
                whole,
                best.vector.rounded_to_whole(),
                predicted,
            );
            self.step_while_better(&mut roamed, PIXEL, MOST_STEPS, predicted);
            if roamed.cost < best.cost {
                best = roamed;
                self.step_while_better(&mut best, PIXEL / 2, 1, predicted);
            }
        }
        self.step_while_better(&mut best, PIXEL / 4, FINE_STEPS, predicted);
        Motion::uniform(best.vector, self.grid)
    }

    /// Moves the vector by so many quarters of a pixel at a time, along both axes.
    fn step_while_better(
        &mut self,
        best: &mut JudgedVector,
        step: i32,
        most: u32,
        predicted: MotionVector,
    ) {
        for _ in 0..most {
            let start = best.vector;
            for (x, y) in [(step, 0), (0, step)] {
                let middle = best.vector;
                if !self.consider(best, Partition::WHOLE, middle.moved(x, y), predicted) {
                    self.consider(best, Partition::WHOLE, middle.moved(-x, -y), predicted);
                }
            }
            if best.vector == start {
                break;
            }
        }
    }
}

/// With tiles.
impl VectorSearch<'_> {
    /// The best vector for each partition.
    pub fn match_tiles(&mut self, tiles: &TileMatcher<'_>, splits: Splits) -> Motion {
        let mut grid = *self.grid;
        let mut motion = Motion::new(splits);

        splits.for_each_partition(|partition| {
            let predicted = grid.predict(partition);
            let best = self.best_match(tiles, partition, predicted);

            grid.set(partition, best.vector);
            motion.push(MovedPart {
                partition,
                vector: best.vector,
                difference: best.vector - predicted,
            });
        });
        motion
    }

    /// Copies of the same tiles differ in how well they were coded. Taking the better ones keeps errors
    /// from piling up.
    fn best_match(
        &mut self,
        tiles: &TileMatcher<'_>,
        partition: Partition,
        predicted: MotionVector,
    ) -> JudgedVector {
        let mut best = NOTHING;

        if let Some(vector) = tiles.match_at(partition, predicted) {
            self.consider(&mut best, partition, vector, predicted);
        }

        if best.cost > LEAST_BITS_FOR_OTHERS * self.bit
            && let Some(matches) = tiles.matches(partition, predicted)
        {
            let first = cheapest(matches);
            self.consider(&mut best, partition, first.vector, predicted);

            for other in matches {
                if other.vector != first.vector && other.bits <= first.bits + SPARE_BITS {
                    self.consider(&mut best, partition, other.vector, predicted);
                }
            }
        }

        // Other tiles may look much the same, above all where a partition has only a corner of them.
        if best.cost == NOTHING.cost {
            for vector in [predicted, tiles.camera_vector(), MotionVector::ZERO] {
                self.consider(&mut best, partition, vector, predicted);
            }
            if best.error > LEAST_ERROR_TO_ROAM * self.bit {
                for vector in tiles.vectors_around(predicted, NEARBY_TILES) {
                    self.consider(&mut best, partition, vector, predicted);
                }
            }
        }
        best
    }
}
