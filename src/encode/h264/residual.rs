//! The residual of a macroblock: the levels that turn its prediction into about the right samples.
//!
//! All sixteen blocks are worked on at once. For that, values are stored place by place, with those of
//! the sixteen blocks side by side.

use std::array;

use fearless_simd::{Level, Simd, SimdInto, dispatch};

use super::planes::{BLANK, BLOCK_SIDE, SampleSquare};
use super::transform::{
    BlockValues, LevelTally, Quantiser, ZIGZAG, corrected, forward, hadamard_of_four,
    hadamard_of_sixteen, inverse,
};

/// The blocks of a macroblock's luma, numbered row by row.
pub const BLOCK_COUNT: usize = 16;

/// The numbers of the blocks of blue and of red, which lie side by side.
pub const CHROMA_BLOCKS: [[usize; 4]; 2] = [[0, 1, 4, 5], [2, 3, 6, 7]];

/// For each place in a block, the value that each block has there.
type SideBySide<T> = [[T; BLOCK_COUNT]; 16];

/// What becomes of the first coefficient of each block, which the standard calls DC.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DcCoding {
    WithBlock,
    /// All sixteen are transformed again, and coded together.
    OfLuma,
    /// The same for the four of blue, and the four of red.
    OfChroma,
}

/// The levels of a macroblock's luma or chroma.
#[derive(Clone)]
pub struct Residual {
    dc_coding: DcCoding,
    /// By position in the order of coding.
    pub levels: SideBySide<i16>,
    /// For each block, a bit for each position whose level is coded.
    pub nonzero: [u16; BLOCK_COUNT],
    /// The levels of first coefficients that are coded together: sixteen, or two times four.
    pub dc_levels: [i16; 16],
    /// The error that is left, and the bits.
    pub cost: u32,
}

impl Residual {
    pub fn empty(dc_coding: DcCoding) -> Box<Self> {
        Box::new(Self {
            dc_coding,
            levels: [[0; BLOCK_COUNT]; 16],
            nonzero: [0; BLOCK_COUNT],
            dc_levels: [0; 16],
            cost: 0,
        })
    }

    pub fn new(
        simd: Level,
        source: &SampleSquare,
        prediction: &SampleSquare,
        dc_coding: DcCoding,
        quantiser: &Quantiser,
    ) -> Box<Self> {
        let mut residual = Self::empty(dc_coding);
        dispatch!(simd, simd => residual.fill(simd, source, prediction, quantiser));
        residual
    }

    #[inline(always)]
    fn fill<S: Simd>(
        &mut self,
        simd: S,
        source: &SampleSquare,
        prediction: &SampleSquare,
        quantiser: &Quantiser,
    ) {
        let coefficients =
            transformed(&side_by_side(simd, source), &side_by_side(simd, prediction));
        let dc = coefficients[0];

        self.quantise(&coefficients, quantiser);
        match self.dc_coding {
            DcCoding::WithBlock => {}
            DcCoding::OfLuma => {
                let sums = hadamard_of_sixteen(dc.map(i32::from));
                self.add_dc(0, ZIGZAG.map(|place| sums[place]), quantiser);
            }
            DcCoding::OfChroma => {
                for (start, blocks) in [0, 4].into_iter().zip(CHROMA_BLOCKS) {
                    let sums = hadamard_of_four(blocks.map(|block| dc[block].into()));
                    self.add_dc(start, sums.map(|sum| 2 * sum), quantiser);
                }
            }
        }
    }

    /// Gives each block its own levels.
    #[inline(always)]
    fn quantise(&mut self, coefficients: &SideBySide<i16>, quantiser: &Quantiser) {
        let first = usize::from(self.dc_coding != DcCoding::WithBlock);

        // The fields of the tallies lie apart, so that each is one vector.
        let mut nonzero = [0; BLOCK_COUNT];
        let mut coded_costs = [0; BLOCK_COUNT];
        let mut uncoded_costs = [0; BLOCK_COUNT];
        for position in first..16 {
            let coefficients = coefficients[ZIGZAG[position] % 16];
            let mut levels = [0; BLOCK_COUNT];
            for block in 0..BLOCK_COUNT {
                let (level, tally) = quantiser.quantise(coefficients[block], position);
                levels[block] = level;
                nonzero[block] |= tally.nonzero;
                coded_costs[block] += tally.coded_cost;
                uncoded_costs[block] += tally.uncoded_cost;
            }
            self.levels[position] = levels;
        }

        for block in 0..BLOCK_COUNT {
            let mut tally = LevelTally {
                nonzero: nonzero[block],
                coded_cost: coded_costs[block],
                uncoded_cost: uncoded_costs[block],
            };
            self.cost += u32::from(tally.settle(quantiser.price));
            self.nonzero[block] = tally.nonzero;
        }

        // All ones for a block that keeps its levels.
        let kept = self.nonzero.map(|nonzero| -i16::from(nonzero != 0));
        for levels in &mut self.levels {
            *levels = array::from_fn(|block| levels[block] & kept[block]);
        }
    }

    #[inline(always)]
    pub fn set_block(&mut self, block: usize, levels: &BlockValues, nonzero: u16) {
        for (of_all_blocks, &level) in self.levels.iter_mut().zip(levels) {
            of_all_blocks[block] = level;
        }
        self.nonzero[block] = nonzero;
    }

    #[inline(always)]
    fn add_dc<const N: usize>(&mut self, start: usize, sums: [i32; N], quantiser: &Quantiser) {
        let (levels, mut tally) = quantiser.quantise_sums(sums);
        self.cost += u32::from(tally.settle(quantiser.price));

        if tally.nonzero != 0 {
            self.dc_levels[start..start + N].copy_from_slice(&levels);
        }
    }

    /// A bit for each block that has levels of its own.
    pub fn coded_blocks(&self) -> u16 {
        let mut blocks = 0;
        for (block, &nonzero) in self.nonzero.iter().enumerate() {
            blocks |= u16::from(nonzero != 0) << block;
        }
        blocks
    }

    pub fn is_empty(&self) -> bool {
        self.nonzero == [0; BLOCK_COUNT] && self.dc_levels == [0; 16]
    }

    /// Turns the prediction into the samples that a decoder gets.
    pub fn correct(&self, simd: Level, samples: &mut SampleSquare, quantiser: &Quantiser) {
        if !self.is_empty() {
            let dc = self.restored_dc(quantiser);
            dispatch!(simd, simd => *samples = self.corrected(simd, samples, &dc, quantiser));
        }
    }

    /// The first coefficient of each block, as far as they are coded together.
    fn restored_dc(&self, quantiser: &Quantiser) -> [i16; BLOCK_COUNT] {
        let scale = quantiser.first_scale();
        let mut dc = [0; BLOCK_COUNT];

        match self.dc_coding {
            DcCoding::WithBlock => {}
            DcCoding::OfLuma => {
                let mut levels = [0; 16];
                for (place, level) in ZIGZAG.into_iter().zip(self.dc_levels) {
                    levels[place] = level.into();
                }
                dc = hadamard_of_sixteen(levels).map(|sum| ((sum * scale + 2) >> 2) as i16);
            }
            DcCoding::OfChroma => {
                for (start, blocks) in [0, 4].into_iter().zip(CHROMA_BLOCKS) {
                    let sums =
                        hadamard_of_four(array::from_fn(|n| self.dc_levels[start + n].into()));
                    for (block, sum) in blocks.into_iter().zip(sums) {
                        dc[block] = ((sum * scale) >> 1) as i16;
                    }
                }
            }
        }
        dc
    }

    #[inline(always)]
    fn corrected<S: Simd>(
        &self,
        simd: S,
        prediction: &SampleSquare,
        dc: &[i16; BLOCK_COUNT],
        quantiser: &Quantiser,
    ) -> SampleSquare {
        let mut samples = side_by_side(simd, prediction);

        for block in 0..BLOCK_COUNT {
            let mut levels = [0; 16];
            for (level, of_all_blocks) in levels.iter_mut().zip(&self.levels) {
                *level = of_all_blocks[block];
            }

            // A block has its first coefficient in only one of the two ways.
            let mut coefficients = quantiser.restore(&levels);
            coefficients[0] |= dc[block];

            let differences = inverse(coefficients);
            for place in 0..16 {
                samples[place][block] = corrected(samples[place][block], differences[place]);
            }
        }
        in_rows(simd, &samples)
    }
}

/// The coefficients of what the prediction lacks.
#[inline(always)]
fn transformed(source: &SideBySide<u8>, prediction: &SideBySide<u8>) -> SideBySide<i16> {
    let mut coefficients = [[0; BLOCK_COUNT]; 16];
    for block in 0..BLOCK_COUNT {
        let mut differences = [0; 16];
        for place in 0..16 {
            differences[place] =
                i16::from(source[place][block]) - i16::from(prediction[place][block]);
        }

        let of_block = forward(differences);
        for place in 0..16 {
            coefficients[place][block] = of_block[place];
        }
    }
    coefficients
}

#[inline(always)]
fn side_by_side<S: Simd>(simd: S, square: &SampleSquare) -> SideBySide<u8> {
    let mut places = BLANK;
    for y in 0..BLOCK_SIDE {
        // Row `y` of every block, one after another. Every fourth sample has the same place.
        let mut rows = [0; 64];
        for (block_row, part) in rows.chunks_mut(16).enumerate() {
            part.copy_from_slice(&square[BLOCK_SIDE * block_row + y]);
        }

        let columns = simd.load_four_interleaved_u8x16(&rows);
        for x in 0..BLOCK_SIDE {
            places[BLOCK_SIDE * y + x] = columns[x].into();
        }
    }
    places
}

/// The other way round.
#[inline(always)]
fn in_rows<S: Simd>(simd: S, places: &SideBySide<u8>) -> SampleSquare {
    let mut square = BLANK;
    for y in 0..BLOCK_SIDE {
        let first = BLOCK_SIDE * y;
        let columns = [
            places[first].simd_into(simd),
            places[first + 1].simd_into(simd),
            places[first + 2].simd_into(simd),
            places[first + 3].simd_into(simd),
        ];

        let mut rows = [0; 64];
        simd.store_four_interleaved_u8x16(columns, &mut rows);
        for (block_row, part) in rows.chunks(16).enumerate() {
            square[BLOCK_SIDE * block_row + y].copy_from_slice(part);
        }
    }
    square
}
