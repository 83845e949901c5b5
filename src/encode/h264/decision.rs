//! Choosing how to code one macroblock.
//!
//! A few predictions are quantised on trial. The one wins whose error and bits cost least.

use fearless_simd::dispatch;

use super::backoff::Backoff;
use super::fineness::{Correction, Fineness};
use super::intra::{self, Borders, IntraBlocks};
use super::macroblock::{LumaModes, Macroblock, Neighbours, Prediction};
use super::motion::{Motion, MotionGrid, MotionVector, Split, Splits};
use super::planes::{MacroblockSamples, Planes, SampleSquare, Spot};
use super::reference::Reference;
use super::residual::{DcCoding, Residual};
use super::search::VectorSearch;
use super::splitting::choose_splits;
use super::tile_map::TileMatcher;

/// A vector that needs no bits is taken with no search if its error is worth at most so many.
const GOOD_ERROR_BITS: u32 = 6;

/// About what the type and the chroma mode of an intra macroblock take.
const INTRA_BITS: u32 = 8;

/// Intra prediction is tried where the best so far costs more bits than this.
const LEAST_BITS_FOR_INTRA: u32 = 14;

/// The same for an intra mode in each block.
const LEAST_BITS_FOR_BLOCK_MODES: u32 = 40;

/// What a P slice has to go by, besides the pictures.
pub struct MotionHints {
    pub grid: MotionGrid,
    pub camera: MotionVector,
    /// The vector that the macroblock had in the picture before.
    pub earlier_vector: MotionVector,
    /// Whether its source is as it was then.
    pub is_unchanged: bool,
    pub most_vectors: usize,
}

/// For each of the trials that take long, and that some pictures have no use for.
#[derive(Default)]
pub struct Backoffs {
    uncut: Backoff,
    intra: Backoff,
    block_modes: Backoff,
}

/// Luma that is predicted from the picture before.
struct InterLuma {
    motion: Motion,
    prediction: SampleSquare,
    /// Its cost includes the vectors.
    correction: Correction,
}

/// Luma that is predicted from this picture.
struct IntraLuma {
    modes: LumaModes,
    /// Already decoded if each block has a mode, and else only predicted.
    samples: SampleSquare,
    residual: Box<Residual>,
    cost: u32,
}

/// The choice for one macroblock.
pub struct ModeDecision<'a> {
    pub source: &'a MacroblockSamples,
    pub corner: Spot,
    pub around: Neighbours<'a>,
    /// This slice, as far as it is coded.
    pub decoded: &'a Planes,
    pub reference: &'a mut Reference,
    pub fineness: &'a Fineness,
    pub backoffs: &'a mut Backoffs,
}

impl ModeDecision<'_> {
    pub fn in_key_frame(&mut self) -> Macroblock {
        let luma = self.try_intra(u32::MAX);
        self.with_intra(luma)
    }

    pub fn in_p_slice(
        &mut self,
        hints: &MotionHints,
        tiles: Option<&mut TileMatcher<'_>>,
    ) -> Macroblock {
        if let Some(vector) = obvious_vector(&mut self.search(hints), hints) {
            let luma = self.try_motion(Motion::uniform(vector, &hints.grid));
            return self.with_motion(luma);
        }

        let luma = match tiles {
            Some(tiles) => self.try_tiles(hints, tiles),
            None => {
                let motion = self.search(hints).descend(hints.earlier_vector);
                self.try_motion(motion)
            }
        };
        let is_cheap = luma.correction.cost <= self.fineness.cost_of_bits(LEAST_BITS_FOR_INTRA);
        let mut best = self.with_motion(luma);
        if is_cheap || !self.backoffs.intra.should_try() {
            return best;
        }

        let luma = self.try_intra(best.cost);
        if luma.cost < best.cost {
            let intra = self.with_intra(luma);
            if intra.cost < best.cost {
                best = intra;
            }
        }
        let is_intra = matches!(best.prediction, Prediction::Intra { .. });
        self.backoffs.intra.note(is_intra);
        best
    }
}

/// From the picture before.
impl ModeDecision<'_> {
    fn search<'a>(&'a mut self, hints: &'a MotionHints) -> VectorSearch<'a> {
        VectorSearch {
            source: self.source,
            corner: self.corner,
            reference: self.reference,
            grid: &hints.grid,
            judges_chroma: false,
            bit: self.fineness.distance_of_bit(),
        }
    }

    fn tile_search<'a>(&'a mut self, hints: &'a MotionHints) -> VectorSearch<'a> {
        VectorSearch {
            judges_chroma: true,
            ..self.search(hints)
        }
    }

    fn try_tiles(&mut self, hints: &MotionHints, tiles: &mut TileMatcher<'_>) -> InterLuma {
        tiles.look_for(self.corner);
        let splits = choose_splits(tiles, &hints.grid, hints.most_vectors);
        let motion = self.tile_search(hints).match_tiles(tiles, splits);
        let split = self.try_motion(motion);
        if splits.whole == Split::Uncut || !self.backoffs.uncut.should_try() {
            return split;
        }

        // Splitting takes every tile that is not found for a dear one, but a residual mends some with few bits.
        let motion = self
            .tile_search(hints)
            .match_tiles(tiles, Splits::default());
        let uncut = self.try_motion(motion);
        let saved = split.correction.cost.saturating_sub(uncut.correction.cost);

        // Small gains turn up in any picture, and are not worth the time of all those trials.
        let saves_a_third = saved > split.correction.cost / 3;
        self.backoffs.uncut.note(saves_a_third);
        if saved > 0 { uncut } else { split }
    }

    fn try_motion(&mut self, motion: Motion) -> InterLuma {
        let prediction = self.reference.predict_luma(self.corner, &motion);
        let mut correction = self
            .fineness
            .luma_correction(&self.source.luma, &prediction);
        correction.cost += self.fineness.cost_of_bits(motion.bits());

        InterLuma {
            motion,
            prediction,
            correction,
        }
    }

    fn with_motion(&self, luma: InterLuma) -> Macroblock {
        let fineness = self.fineness;
        let mut decoded = MacroblockSamples {
            luma: luma.prediction,
            chroma: self.reference.predict_chroma(self.corner, &luma.motion),
        };

        if let Some(residual) = &luma.correction.residual {
            residual.correct(fineness.simd, &mut decoded.luma, &fineness.luma);
        }
        let chroma = fineness.correct_chroma(&self.source.chroma, &mut decoded.chroma);

        Macroblock {
            prediction: Prediction::Inter(luma.motion),
            cost: luma.correction.cost + chroma.cost,
            luma: luma.correction.residual,
            chroma: chroma.residual,
            decoded,
        }
    }
}

/// A vector that is right with no search.
fn obvious_vector(search: &mut VectorSearch<'_>, hints: &MotionHints) -> Option<MotionVector> {
    // What has not changed has had its levels, so the error that is left will do.
    let mut good_error = GOOD_ERROR_BITS * search.bit;
    if hints.is_unchanged {
        good_error += search.error_of(MotionVector::ZERO).unwrap_or(0);
    }
    let mut is_good = |vector| {
        search
            .error_of(vector)
            .is_some_and(|error| error <= good_error)
    };

    // The camera's comes first even where it takes bits, since the skips after it inherit it.
    if hints.camera != MotionVector::ZERO && is_good(hints.camera) {
        return Some(hints.camera);
    }

    let skip_vector = hints.grid.skip_vector();
    if is_good(skip_vector) {
        return Some(skip_vector);
    }
    hints.is_unchanged.then_some(MotionVector::ZERO)
}

/// From this picture.
impl ModeDecision<'_> {
    /// The best intra luma. Little time goes into one that would cost more than its `rival`.
    fn try_intra(&mut self, rival: u32) -> IntraLuma {
        let Fineness {
            luma: quantiser,
            simd,
            ..
        } = self.fineness;
        let type_cost = self.fineness.cost_of_bits(INTRA_BITS);
        let source = &self.source.luma;
        let borders = Borders::of(&self.decoded.luma, self.corner);

        let guess = dispatch!(*simd, _ => intra::guess_luma(source, &borders));
        let residual = Residual::new(
            *simd,
            source,
            &guess.prediction,
            DcCoding::OfLuma,
            quantiser,
        );
        let whole = IntraLuma {
            modes: LumaModes::Whole(guess.mode),
            samples: guess.prediction,
            cost: residual.cost + type_cost,
            residual,
        };

        // A mode in each block seldom saves more than a fifth.
        let least = whole.cost.min(rival);
        let may_pay = least > self.fineness.cost_of_bits(LEAST_BITS_FOR_BLOCK_MODES)
            && whole.cost - whole.cost / 5 <= least;
        if !may_pay || !self.backoffs.block_modes.should_try() {
            return whole;
        }

        let around = self.around.modes();
        let most_cost = least - type_cost;
        let blocks = dispatch!(*simd, _ => IntraBlocks::new(source, &borders, &around, quantiser, most_cost));
        self.backoffs.block_modes.note(blocks.is_some());

        match blocks {
            Some(blocks) => IntraLuma {
                modes: LumaModes::ByBlock(blocks.modes),
                samples: blocks.decoded,
                cost: blocks.residual.cost + type_cost,
                residual: blocks.residual,
            },
            None => whole,
        }
    }

    fn with_intra(&self, luma: IntraLuma) -> Macroblock {
        let fineness = self.fineness;
        let source = &self.source.chroma;
        let guess =
            dispatch!(fineness.simd, _ => intra::guess_chroma(source, self.decoded, self.corner));
        let mut decoded = MacroblockSamples {
            luma: luma.samples,
            chroma: guess.prediction,
        };

        if let LumaModes::Whole(_) = luma.modes {
            luma.residual
                .correct(fineness.simd, &mut decoded.luma, &fineness.luma);
        }
        let chroma = fineness.correct_chroma(source, &mut decoded.chroma);

        Macroblock {
            prediction: Prediction::Intra {
                luma: luma.modes,
                chroma: guess.mode,
            },
            cost: luma.cost + chroma.cost,
            luma: (!luma.residual.is_empty()).then_some(luma.residual),
            chroma: chroma.residual,
            decoded,
        }
    }
}
