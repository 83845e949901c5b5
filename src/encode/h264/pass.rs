//! One go through the macroblocks of a slice: deciding each, writing it, and storing what a decoder gets.

use std::mem;

use super::cabac::{Cabac, least_bits_for};
use super::decision::{Backoffs, ModeDecision, MotionHints};
use super::fineness::Fineness;
use super::macroblock::{
    BOTTOM_BLOCKS, Macroblock, Neighbour, Neighbours, Prediction, RIGHT_BLOCKS,
};
use super::motion::{MotionVector, holds_skip_still};
use super::planes::{MacroblockSamples, Planes, SIDE, Spot};
use super::reference::Reference;
use super::syntax::MacroblockWriter;
use super::tile_map::TileMatcher;

/// The standard's limits, from its section A.3: the bits of one macroblock, and the vectors of two in a row.
const MOST_BITS: usize = 3200;
const MOST_VECTORS_IN_TWO: usize = 16;

/// A macroblock leaves the next one at least six vectors.
const MOST_VECTORS: usize = 10;

/// What is kept of a macroblock from one frame to the next.
#[derive(Clone, Copy, Default)]
pub struct MacroblockPast {
    vector: MotionVector,
    /// Whether its source was the same in the last two frames. In the first frame without a change, a
    /// macroblock is touched up with finer levels, since those will last. From then on it is skipped.
    is_settled: bool,
}

/// All that coding a slice works with.
pub struct SlicePass<'a> {
    pub cabac: Cabac,
    pub is_key: bool,
    pub source: &'a Planes,
    /// Each row starts as that of the picture before, so a macroblock that stays as it was needs no work.
    pub decoded: &'a mut Planes,
    pub reference: &'a mut Reference,
    pub tiles: Option<TileMatcher<'a>>,
    pub camera: MotionVector,
    pub usual: Fineness,
    /// For samples that are likely to stay for many frames.
    pub lasting: Fineness,
    pub backoffs: Backoffs,
}

/// The macroblock that is coded next.
struct NextMacroblock<'a> {
    corner: Spot,
    around: Neighbours<'a>,
    past: MacroblockPast,
    is_unchanged: bool,
    most_vectors: usize,
}

impl SlicePass<'_> {
    pub fn encode_rows(&mut self, previous_source: &Planes, pasts: &mut [MacroblockPast]) {
        let columns = self.source.luma.width / SIDE;
        let rows = self.source.luma.height / SIDE;

        // Each has a missing macroblock at both ends.
        let mut row_above = vec![Neighbour::MISSING; columns + 2];
        let mut this_row = row_above.clone();
        let mut has_changed = vec![true; columns];

        // The limit on vectors also holds from one slice to the next, so each end takes half.
        let mut last_vectors = MOST_VECTORS_IN_TWO / 2;

        for (row, pasts) in pasts.chunks_mut(columns).enumerate() {
            if !self.is_key {
                // Copied only now, the row is in the cache when its macroblocks are stored.
                self.decoded.copy_row_from(self.reference.planes(), row);
                self.source
                    .find_changes(previous_source, row * SIDE, &mut has_changed);
            }

            for (column, past) in pasts.iter_mut().enumerate() {
                let is_last = row == rows - 1 && column == columns - 1;
                let most_vectors = if is_last {
                    MOST_VECTORS_IN_TWO / 2
                } else {
                    MOST_VECTORS
                };

                let (done, to_do) = this_row.split_at_mut(column + 1);
                let next = NextMacroblock {
                    corner: Spot {
                        x: (column * SIDE) as i32,
                        y: (row * SIDE) as i32,
                    },
                    around: Neighbours {
                        left: &done[column],
                        above_left: &row_above[column],
                        above: &row_above[column + 1],
                        above_right: &row_above[column + 2],
                    },
                    past: *past,
                    is_unchanged: !has_changed[column],
                    most_vectors: most_vectors.min(MOST_VECTORS_IN_TWO - last_vectors),
                };

                let coded = &mut to_do[0];
                if self.stays_as_it_was(&next) {
                    *coded = Neighbour::skipped(MotionVector::ZERO);
                    self.writer(next.around).put_skip_flag(true);
                } else {
                    *coded = self.encode_macroblock(&next);
                }

                last_vectors = coded.vector_count;
                past.vector = coded.vectors[0];
                past.is_settled = next.is_unchanged;
                if !is_last {
                    self.cabac.go_on();
                }
            }
            mem::swap(&mut row_above, &mut this_row);
        }
    }

    /// Whether a macroblock can be skipped without a look at its samples.
    #[inline(always)]
    fn stays_as_it_was(&self, next: &NextMacroblock<'_>) -> bool {
        let is_still =
            next.is_unchanged && next.past.is_settled && self.camera == MotionVector::ZERO;
        let Neighbours { left, above, .. } = next.around;

        is_still
            && (holds_skip_still(left.motion_of(RIGHT_BLOCKS[0]))
                || holds_skip_still(above.motion_of(BOTTOM_BLOCKS[0])))
    }

    fn writer<'a>(&'a mut self, around: Neighbours<'a>) -> MacroblockWriter<'a> {
        MacroblockWriter {
            cabac: &mut self.cabac,
            around,
            is_in_key_frame: self.is_key,
        }
    }

    #[inline(never)]
    fn encode_macroblock(&mut self, next: &NextMacroblock<'_>) -> Neighbour {
        let source = self.source.macroblock(next.corner);
        let is_touch_up = next.is_unchanged && !next.past.is_settled;
        let mut decision = ModeDecision {
            source: &source,
            corner: next.corner,
            around: next.around,
            decoded: self.decoded,
            reference: self.reference,
            fineness: if self.is_key || is_touch_up {
                &self.lasting
            } else {
                &self.usual
            },
            backoffs: &mut self.backoffs,
        };

        if self.is_key {
            let macroblock = decision.in_key_frame();
            return self.write(&macroblock, &source, next);
        }

        let hints = MotionHints {
            grid: next.around.motion_grid(),
            camera: self.camera,
            earlier_vector: next.past.vector,
            is_unchanged: next.is_unchanged,
            most_vectors: next.most_vectors,
        };
        let macroblock = decision.in_p_slice(&hints, self.tiles.as_mut());

        let skip_vector = hints.grid.skip_vector();
        let is_skipped = is_only_moved_by(&macroblock, skip_vector);
        self.writer(next.around).put_skip_flag(is_skipped);
        if is_skipped {
            self.decoded
                .store_macroblock(next.corner, &macroblock.decoded);
            return Neighbour::skipped(skip_vector);
        }
        self.write(&macroblock, &source, next)
    }

    fn write(
        &mut self,
        macroblock: &Macroblock,
        source: &MacroblockSamples,
        next: &NextMacroblock<'_>,
    ) -> Neighbour {
        let coded = Neighbour::of(macroblock);
        let start = self.cabac.bookmark();
        self.writer(next.around).put(macroblock, &coded);

        // Noise at a fine quantiser may take more bits than its samples do, or need padding that does.
        let padded_bits = least_bits_for(self.cabac.bins_since(&start), 1);
        if self.cabac.bits_since(&start).max(padded_bits) > MOST_BITS {
            self.cabac.go_back_to(&start);
            self.writer(next.around).put_raw(*source);
            self.decoded.store_macroblock(next.corner, source);
            return Neighbour::RAW;
        }

        self.decoded
            .store_macroblock(next.corner, &macroblock.decoded);
        coded
    }
}

fn is_only_moved_by(macroblock: &Macroblock, vector: MotionVector) -> bool {
    let Prediction::Inter(motion) = &macroblock.prediction else {
        return false;
    };
    let has_levels = macroblock.luma.is_some() || macroblock.chroma.is_some();
    !has_levels && matches!(motion.parts(), [only] if only.vector == vector)
}
