//! Intra prediction: from the samples above and to the left, in the same picture.
//!
//! Cells are bounded by upright and level edges, so the standard's slanting modes are left out.

use std::array;

use super::planes::{
    BLANK, BLOCK_SIDE, CHROMA_SIDE, Plane, Planes, SIDE, SampleSquare, Spot, squared_error,
};
use super::residual::{BLOCK_COUNT, DcCoding, Residual};
use super::transform::{Quantiser, corrected, forward, inverse};

/// The numbers of a macroblock's blocks in the order of coding, which goes quarter by quarter.
pub const CODING_ORDER: [usize; BLOCK_COUNT] =
    [0, 1, 4, 5, 2, 3, 6, 7, 8, 9, 12, 13, 10, 11, 14, 15];

/// What it takes to say that a block has the predicted mode, and that it has another.
const PREDICTED_MODE_BITS: u32 = 1;
const OTHER_MODE_BITS: u32 = 3;

/// The numbers are those of luma.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum IntraMode {
    Vertical = 0,
    Horizontal = 1,
    /// The mean of the edges.
    Dc = 2,
}

const MODES: [IntraMode; 3] = [IntraMode::Dc, IntraMode::Horizontal, IntraMode::Vertical];

/// The decoded samples beside a square, where the slice has any.
#[derive(Clone, Copy)]
pub struct Borders<const N: usize> {
    above: Option<[u8; N]>,
    left: Option<[u8; N]>,
}

impl<const N: usize> Borders<N> {
    pub fn of(plane: &Plane, corner: Spot) -> Self {
        let above = plane.rows_from(corner.moved(0, -1));
        let left = plane.rows_from(corner.moved(-1, 0));
        Self {
            above: (corner.y > 0).then(|| above.row(0)),
            left: (corner.x > 0).then(|| array::from_fn(|y| left.row::<1>(y)[0])),
        }
    }

    /// None if the mode needs a border that is not there.
    #[inline(always)]
    fn predict(&self, mode: IntraMode) -> Option<[[u8; N]; N]> {
        match mode {
            IntraMode::Vertical => Some([self.above?; N]),
            IntraMode::Horizontal => Some(self.left?.map(|sample| [sample; N])),
            IntraMode::Dc => Some([[self.mean(); N]; N]),
        }
    }

    #[inline(always)]
    fn mean(&self) -> u8 {
        const GREY: u8 = 128;

        let sum = |border: [u8; N]| border.into_iter().map(usize::from).sum::<usize>();
        match (self.above, self.left) {
            (Some(above), Some(left)) => ((sum(above) + sum(left) + N) / (2 * N)) as u8,
            (Some(only), None) | (None, Some(only)) => ((sum(only) + N / 2) / N) as u8,
            (None, None) => GREY,
        }
    }

    /// The parts of the borders that are in line with the block at this pixel.
    #[inline(always)]
    fn in_line_with(&self, x: usize, y: usize) -> Borders<BLOCK_SIDE> {
        Borders {
            above: self.above.map(|above| array::from_fn(|n| above[x + n])),
            left: self.left.map(|left| array::from_fn(|n| left[y + n])),
        }
    }
}

/// A mode with what it predicts.
pub struct IntraGuess {
    pub mode: IntraMode,
    pub prediction: SampleSquare,
    squared_error: u32,
}

#[inline(always)]
fn closest(
    source: &SampleSquare,
    predict: impl Fn(IntraMode) -> Option<SampleSquare>,
) -> IntraGuess {
    let mut best = IntraGuess {
        mode: IntraMode::Dc,
        prediction: BLANK,
        squared_error: u32::MAX,
    };

    for mode in MODES {
        let Some(prediction) = predict(mode) else {
            continue;
        };
        let squared_error = squared_error(source.as_flattened(), prediction.as_flattened());
        if squared_error < best.squared_error {
            best = IntraGuess {
                mode,
                prediction,
                squared_error,
            };
        }
    }
    best
}

/// The best prediction of all of a macroblock's luma in one mode.
#[inline(always)]
pub fn guess_luma(source: &SampleSquare, borders: &Borders<SIDE>) -> IntraGuess {
    closest(source, |mode| borders.predict(mode))
}

/// The same for chroma, where blue and red share a mode.
#[inline(always)]
pub fn guess_chroma(source: &SampleSquare, decoded: &Planes, corner: Spot) -> IntraGuess {
    let borders = decoded
        .chroma
        .each_ref()
        .map(|plane| Borders::of(plane, corner.halved()));

    closest(source, |mode| {
        let mut both = BLANK;
        for (borders, left) in borders.iter().zip([0, CHROMA_SIDE]) {
            let prediction = match mode {
                IntraMode::Dc => chroma_means(borders),
                _ => borders.predict(mode)?,
            };
            for (row, part) in both.iter_mut().zip(prediction) {
                row[left..][..CHROMA_SIDE].copy_from_slice(&part);
            }
        }
        Some(both)
    })
}

/// In chroma each block has a mean of its own. One that touches only one border keeps to that.
fn chroma_means(borders: &Borders<CHROMA_SIDE>) -> [[u8; CHROMA_SIDE]; CHROMA_SIDE] {
    let mut prediction = [[0; CHROMA_SIDE]; CHROMA_SIDE];
    for y in [0, BLOCK_SIDE] {
        for x in [0, BLOCK_SIDE] {
            let mut near = borders.in_line_with(x, y);
            if x > y && near.above.is_some() {
                near.left = None;
            }
            if y > x && near.left.is_some() {
                near.above = None;
            }

            let mean = near.mean();
            for row in &mut prediction[y..][..BLOCK_SIDE] {
                row[x..][..BLOCK_SIDE].fill(mean);
            }
        }
    }
    prediction
}

/// The modes of the blocks above a macroblock and to its left, where the slice has any.
#[derive(Clone, Copy)]
pub struct ModesAround {
    pub above: Option<[IntraMode; 4]>,
    pub left: Option<[IntraMode; 4]>,
}

impl ModesAround {
    /// The mode that a block's own is coded against. `modes` must have those of the blocks before it.
    pub fn predict(&self, modes: &[IntraMode; BLOCK_COUNT], block: usize) -> IntraMode {
        let left = match block % 4 {
            0 => self.left.map(|left| left[block / 4]),
            _ => Some(modes[block - 1]),
        };
        let above = match block / 4 {
            0 => self.above.map(|above| above[block]),
            _ => Some(modes[block - 4]),
        };

        match (left, above) {
            (Some(left), Some(above)) => left.min(above),
            _ => IntraMode::Dc,
        }
    }
}

/// Luma in which each block is predicted from the decoded blocks before it.
pub struct IntraBlocks {
    pub modes: [IntraMode; BLOCK_COUNT],
    /// Its cost includes the modes.
    pub residual: Box<Residual>,
    pub decoded: SampleSquare,
}

type BlockSamples = [[u8; BLOCK_SIDE]; BLOCK_SIDE];

impl IntraBlocks {
    /// None if it would cost more than `most_cost`.
    #[inline(always)]
    pub fn new(
        source: &SampleSquare,
        borders: &Borders<SIDE>,
        around: &ModesAround,
        quantiser: &Quantiser,
        most_cost: u32,
    ) -> Option<Self> {
        let mut blocks = Self {
            modes: [IntraMode::Dc; BLOCK_COUNT],
            residual: Residual::empty(DcCoding::WithBlock),
            decoded: BLANK,
        };

        for block in CODING_ORDER {
            blocks.add(block, source, borders, around, quantiser);
            if blocks.residual.cost > most_cost {
                return None;
            }
        }
        Some(blocks)
    }

    #[inline(always)]
    fn add(
        &mut self,
        block: usize,
        source: &SampleSquare,
        outer: &Borders<SIDE>,
        around: &ModesAround,
        quantiser: &Quantiser,
    ) {
        let x = block % 4 * BLOCK_SIDE;
        let y = block / 4 * BLOCK_SIDE;
        let wanted: BlockSamples = array::from_fn(|row| array::from_fn(|n| source[y + row][x + n]));

        let mut borders = outer.in_line_with(x, y);
        if y > 0 {
            borders.above = Some(array::from_fn(|n| self.decoded[y - 1][x + n]));
        }
        if x > 0 {
            borders.left = Some(array::from_fn(|n| self.decoded[y + n][x - 1]));
        }

        let predicted_mode = around.predict(&self.modes, block);
        let (mode, mut samples) = closest_for_block(&wanted, &borders, predicted_mode, quantiser);
        self.modes[block] = mode;
        self.residual.cost += mode_bits(mode, predicted_mode) * u32::from(quantiser.price);

        if samples != wanted {
            self.correct(
                block,
                wanted.as_flattened(),
                samples.as_flattened_mut(),
                quantiser,
            );
        }
        for (row, part) in self.decoded[y..].iter_mut().zip(samples) {
            row[x..][..BLOCK_SIDE].copy_from_slice(&part);
        }
    }

    /// Codes what the predicted `samples` of a block lack, and makes them what a decoder gets.
    #[inline(always)]
    fn correct(&mut self, block: usize, wanted: &[u8], samples: &mut [u8], quantiser: &Quantiser) {
        let differences =
            array::from_fn(|place| i16::from(wanted[place]) - i16::from(samples[place]));
        let (levels, mut tally) = quantiser.quantise_block(&forward(differences));
        self.residual.cost += u32::from(tally.settle(quantiser.price));
        if tally.nonzero == 0 {
            return;
        }

        self.residual.set_block(block, &levels, tally.nonzero);
        for (sample, difference) in samples.iter_mut().zip(inverse(quantiser.restore(&levels))) {
            *sample = corrected(*sample, difference);
        }
    }
}

fn mode_bits(mode: IntraMode, predicted: IntraMode) -> u32 {
    if mode == predicted {
        PREDICTED_MODE_BITS
    } else {
        OTHER_MODE_BITS
    }
}

#[inline(always)]
fn closest_for_block(
    wanted: &BlockSamples,
    borders: &Borders<BLOCK_SIDE>,
    predicted_mode: IntraMode,
    quantiser: &Quantiser,
) -> (IntraMode, BlockSamples) {
    let price = quantiser.squared_error_of_bit();

    let mut best = (IntraMode::Dc, *wanted);
    let mut least = u32::MAX;
    for mode in MODES {
        let Some(prediction) = borders.predict(mode) else {
            continue;
        };
        let error = squared_error(wanted.as_flattened(), prediction.as_flattened());
        let cost = error + price * mode_bits(mode, predicted_mode);
        if cost < least {
            least = cost;
            best = (mode, prediction);
        }
    }
    best
}
