//! Writing a macroblock as bins, in the standard's order and contexts. Its sections 7.3.5 and 9.3
//! have them.

use super::cabac::Cabac;
use super::intra::{CODING_ORDER, IntraMode};
use super::level_syntax::{LevelKind, put_levels};
use super::macroblock::{
    ChromaLevels, Coding, LumaModes, Macroblock, Neighbour, Neighbours, Prediction,
};
use super::motion::{BLOCKS, Motion, MovedPart, Split};
use super::planes::MacroblockSamples;
use super::residual::{BLOCK_COUNT, CHROMA_BLOCKS, Residual};

// The number of each element's first context.
const TYPE_IN_I_SLICE: usize = 3; // mb_type
const SKIP_FLAG: usize = 11; // mb_skip_flag
const INTER_TYPE: usize = 14; // mb_type, its prefix
const INTRA_TYPE_IN_P_SLICE: usize = 17; // mb_type, its suffix
const QUARTER_TYPE: usize = 21; // sub_mb_type
const VECTOR_DIFFERENCE: [usize; 2] = [40, 47]; // mvd_l0
const QUANTISER_CHANGE: usize = 60; // mb_qp_delta
const CHROMA_MODE: usize = 64; // intra_chroma_pred_mode
const HAS_PREDICTED_MODE: usize = 68; // prev_intra4x4_pred_mode_flag
const OTHER_MODE: usize = 69; // rem_intra4x4_pred_mode
const CODED_QUARTERS: usize = 73; // coded_block_pattern, for luma
const CHROMA_LEVELS: usize = 77; // coded_block_pattern, for chroma

/// Writes one macroblock.
pub struct MacroblockWriter<'a> {
    pub cabac: &'a mut Cabac,
    pub around: Neighbours<'a>,
    pub is_in_key_frame: bool,
}

/// What kind of macroblock it is.
impl MacroblockWriter<'_> {
    #[inline]
    pub fn put_skip_flag(&mut self, is_skipped: bool) {
        if !self.is_in_key_frame {
            let is_coded = |other: &Neighbour| other.is_there() && other.coding != Coding::Skipped;
            self.cabac
                .put(SKIP_FLAG + self.around.count(is_coded), is_skipped);
        }
    }

    /// Writes all that follows the skip flag. `this` is what its neighbours will see of it.
    pub fn put(&mut self, macroblock: &Macroblock, this: &Neighbour) {
        match &macroblock.prediction {
            Prediction::Inter(motion) => self.put_motion(motion, this),
            &Prediction::Intra { luma, chroma } => {
                self.put_intra_start(this.coding == Coding::IntraBlocks);
                match luma {
                    LumaModes::Whole(mode) => self.put_intra_type(mode, this),
                    LumaModes::ByBlock(modes) => self.put_block_modes(&modes),
                }
                self.put_chroma_mode(chroma);
            }
        }

        // With one intra mode, the type has said which parts have levels.
        let has_one_mode = this.coding == Coding::Intra;
        if !has_one_mode {
            self.put_coded_quarters(this);
            self.put_chroma_levels(this);
        }
        if has_one_mode || macroblock.luma.is_some() || macroblock.chroma.is_some() {
            self.cabac.put(QUANTISER_CHANGE, false);
            self.put_luma(macroblock.luma.as_deref(), this);
        }
        if let Some(chroma) = &macroblock.chroma {
            self.put_chroma(chroma, this);
        }
    }

    /// The same for a macroblock that is stored as it is.
    pub fn put_raw(&mut self, samples: MacroblockSamples) {
        self.put_intra_start(false);
        self.cabac.interrupt(&samples.to_raw());
    }

    fn put_intra_start(&mut self, has_block_modes: bool) {
        if self.is_in_key_frame {
            let has_none =
                |other: &Neighbour| other.is_there() && other.coding != Coding::IntraBlocks;
            self.cabac.put(
                TYPE_IN_I_SLICE + self.around.count(has_none),
                !has_block_modes,
            );
        } else {
            self.cabac.put(INTER_TYPE, true);
            self.cabac.put(INTRA_TYPE_IN_P_SLICE, !has_block_modes);
        }
    }

    /// The rest of the type of a macroblock with one intra mode.
    fn put_intra_type(&mut self, mode: IntraMode, this: &Neighbour) {
        let [luma, any_chroma, all_chroma, high_bit, low_bit] = if self.is_in_key_frame {
            [3, 4, 5, 6, 7].map(|number| TYPE_IN_I_SLICE + number)
        } else {
            [1, 2, 2, 3, 3].map(|number| INTRA_TYPE_IN_P_SLICE + number)
        };

        self.cabac.go_on();
        self.cabac.put(luma, this.coded_quarters != 0);
        self.cabac
            .put(any_chroma, this.chroma_levels != ChromaLevels::None);
        if this.chroma_levels != ChromaLevels::None {
            self.cabac
                .put(all_chroma, this.chroma_levels == ChromaLevels::All);
        }
        self.cabac.put(high_bit, mode as u8 & 2 != 0);
        self.cabac.put(low_bit, mode as u8 & 1 != 0);
    }
}

/// Its prediction.
impl MacroblockWriter<'_> {
    fn put_block_modes(&mut self, modes: &[IntraMode; BLOCK_COUNT]) {
        let around = self.around.modes();
        for block in CODING_ORDER {
            let mode = modes[block];
            let predicted = around.predict(modes, block);
            self.cabac.put(HAS_PREDICTED_MODE, mode == predicted);

            if mode != predicted {
                let among_others = mode as u8 - u8::from(mode > predicted);
                for bit in 0..3 {
                    self.cabac.put(OTHER_MODE, (among_others >> bit) & 1 == 1);
                }
            }
        }
    }

    fn put_chroma_mode(&mut self, mode: IntraMode) {
        let others = self
            .around
            .count(|other| other.chroma_mode != IntraMode::Dc);
        self.cabac.put(CHROMA_MODE + others, mode != IntraMode::Dc);

        if mode != IntraMode::Dc {
            self.cabac.put(CHROMA_MODE + 3, mode == IntraMode::Vertical);
        }
        if mode == IntraMode::Vertical {
            self.cabac.put(CHROMA_MODE + 3, false);
        }
    }

    fn put_motion(&mut self, motion: &Motion, this: &Neighbour) {
        let is_halved = motion.splits.whole.count() == 2;
        self.cabac.put(INTER_TYPE, false);
        self.cabac.put(INTER_TYPE + 1, is_halved);
        if is_halved {
            self.cabac
                .put(INTER_TYPE + 3, motion.splits.whole == Split::Rows);
        } else {
            self.cabac
                .put(INTER_TYPE + 2, motion.splits.whole == Split::Quarters);
        }

        if motion.splits.whole == Split::Quarters {
            for split in motion.splits.quarters {
                self.put_quarter_split(split);
            }
        }
        for part in motion.parts() {
            self.put_difference(part, this);
        }
    }

    fn put_quarter_split(&mut self, split: Split) {
        self.cabac.put(QUARTER_TYPE, split == Split::Uncut);
        if split == Split::Uncut {
            return;
        }

        self.cabac.put(QUARTER_TYPE + 1, split != Split::Rows);
        if split != Split::Rows {
            self.cabac.put(QUARTER_TYPE + 2, split == Split::Columns);
        }
    }

    fn put_difference(&mut self, part: &MovedPart, this: &Neighbour) {
        /// Up to this size a difference is counted out in bins with contexts.
        const MOST_COUNTED: usize = 9;

        let [x, y, ..] = part.partition.scaled(1);
        let beside = blocks_beside(self.around, this, BLOCKS * y + x, BLOCKS, BLOCKS);

        for (axis, difference) in [part.difference.x, part.difference.y]
            .into_iter()
            .enumerate()
        {
            let sizes = beside.map(|(owner, block)| usize::from(owner.differences[block][axis]));
            let first_context = match sizes[0] + sizes[1] {
                0..=2 => 0,
                3..=32 => 1,
                _ => 2,
            };

            let size = usize::from(difference.unsigned_abs());
            self.cabac
                .put(VECTOR_DIFFERENCE[axis] + first_context, size > 0);
            if size == 0 {
                continue;
            }

            for count in 1..MOST_COUNTED.min(size + 1) {
                self.cabac
                    .put(VECTOR_DIFFERENCE[axis] + (count + 2).min(6), size > count);
            }
            if size >= MOST_COUNTED {
                self.cabac.put_exp_golomb((size - MOST_COUNTED) as u32, 3);
            }
            self.cabac.put_bypassed(u32::from(difference < 0), 1);
        }
    }
}

/// Its residual.
impl MacroblockWriter<'_> {
    fn put_coded_quarters(&mut self, this: &Neighbour) {
        let has = |owner: &Neighbour, quarter: usize| (owner.coded_quarters >> quarter) & 1 == 1;
        let lacks = |owner: &Neighbour, quarter: usize| owner.is_there() && !has(owner, quarter);

        for quarter in 0..4 {
            let left = if quarter % 2 == 0 {
                self.around.left
            } else {
                this
            };
            let above = if quarter / 2 == 0 {
                self.around.above
            } else {
                this
            };
            let context = both(lacks(left, quarter ^ 1), lacks(above, quarter ^ 2));
            self.cabac.put(CODED_QUARTERS + context, has(this, quarter));
        }
    }

    fn put_chroma_levels(&mut self, this: &Neighbour) {
        for (first_context, least) in [(0, ChromaLevels::OnlyDc), (4, ChromaLevels::All)] {
            let reaches = |owner: &Neighbour| owner.chroma_levels >= least;
            let context = both(reaches(self.around.left), reaches(self.around.above));
            self.cabac
                .put(CHROMA_LEVELS + first_context + context, reaches(this));

            if !reaches(this) {
                break;
            }
        }
    }

    fn put_luma(&mut self, luma: Option<&Residual>, this: &Neighbour) {
        let mut kind = LevelKind::LUMA;
        if this.coding == Coding::Intra {
            let levels = luma.map_or([0; 16], |luma| luma.dc_levels);
            self.put_dc(LevelKind::LUMA_DC, &levels, 0, this);
            kind = LevelKind::LUMA_AC;
        }
        let Some(luma) = luma else {
            return;
        };

        for (number, block) in CODING_ORDER.into_iter().enumerate() {
            if (this.coded_quarters >> (number / 4)) & 1 == 1 {
                let beside = blocks_beside(self.around, this, block, BLOCKS, BLOCKS);
                let flags = beside.map(|(owner, block)| {
                    has_levels(owner, (owner.luma_blocks >> block) & 1 == 1, this)
                });
                self.put_block(kind, luma, block, flags);
            }
        }
    }

    fn put_chroma(&mut self, chroma: &Residual, this: &Neighbour) {
        self.put_dc(LevelKind::CHROMA_DC, &chroma.dc_levels[..4], 1, this);
        self.put_dc(LevelKind::CHROMA_DC, &chroma.dc_levels[4..8], 2, this);
        if this.chroma_levels != ChromaLevels::All {
            return;
        }

        for &block in CHROMA_BLOCKS.as_flattened() {
            let beside = blocks_beside(self.around, this, block, 2, 2);
            let flags = beside.map(|(owner, block)| {
                has_levels(owner, (owner.chroma_blocks >> block) & 1 == 1, this)
            });
            self.put_block(LevelKind::CHROMA_AC, chroma, block, flags);
        }
    }

    fn put_dc(&mut self, kind: LevelKind, levels: &[i16], plane: usize, this: &Neighbour) {
        let beside = [self.around.left, self.around.above];
        let [left, above] = beside.map(|owner| has_levels(owner, owner.has_dc[plane], this));

        let mut nonzero = 0;
        for (position, &level) in levels.iter().enumerate() {
            nonzero |= u16::from(level != 0) << position;
        }
        put_levels(self.cabac, kind, both(left, above), nonzero, |position| {
            levels[position]
        });
    }

    #[inline(always)]
    fn put_block(
        &mut self,
        kind: LevelKind,
        residual: &Residual,
        block: usize,
        [left, above]: [bool; 2],
    ) {
        let level_at = |position: usize| residual.levels[position % 16][block];
        put_levels(
            self.cabac,
            kind,
            both(left, above),
            residual.nonzero[block],
            level_at,
        );
    }
}

/// The blocks to the left of one and above it, each with its macroblock. A plane has so many `columns`
/// and `rows` of blocks in a macroblock.
#[inline(always)]
fn blocks_beside<'a>(
    around: Neighbours<'a>,
    this: &'a Neighbour,
    block: usize,
    columns: usize,
    rows: usize,
) -> [(&'a Neighbour, usize); 2] {
    let left = match block % columns {
        0 => (around.left, block + columns - 1),
        _ => (this, block - 1),
    };
    let above = match block / BLOCKS {
        0 => (around.above, block + BLOCKS * (rows - 1)),
        _ => (this, block - BLOCKS),
    };
    [left, above]
}

/// A neighbour's flag for having levels. Outside the slice it is set for an intra macroblock.
#[inline(always)]
fn has_levels(owner: &Neighbour, flag: bool, this: &Neighbour) -> bool {
    if owner.is_there() {
        flag
    } else {
        this.coding != Coding::Inter
    }
}

/// One of four contexts, by what is so to the left and above.
fn both(left: bool, above: bool) -> usize {
    usize::from(left) + 2 * usize::from(above)
}
