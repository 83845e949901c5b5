//! A macroblock as it is coded, and what those after it need to know of it.

use std::array;

use super::intra::{IntraMode, ModesAround};
use super::motion::{BLOCKS, BlockMotion, Motion, MotionGrid, MotionVector};
use super::planes::MacroblockSamples;
use super::residual::{BLOCK_COUNT, Residual};

/// The blocks of each quarter of a macroblock, as bits.
const QUARTER_BLOCKS: [u16; 4] = [0x0033, 0x00cc, 0x3300, 0xcc00];

pub const ALL_QUARTERS: u8 = 0xf;

/// The intra modes of a macroblock's luma.
#[derive(Clone, Copy)]
pub enum LumaModes {
    /// The standard's Intra_16x16.
    Whole(IntraMode),
    /// Its Intra_4x4.
    ByBlock([IntraMode; BLOCK_COUNT]),
}

/// Where a macroblock's prediction comes from.
pub enum Prediction {
    Inter(Motion),
    Intra { luma: LumaModes, chroma: IntraMode },
}

/// A macroblock that is ready to be written.
pub struct Macroblock {
    pub prediction: Prediction,
    /// None if there are no levels.
    pub luma: Option<Box<Residual>>,
    pub chroma: Option<Box<Residual>>,
    pub decoded: MacroblockSamples,
    /// Its error and its bits.
    pub cost: u32,
}

/// How a macroblock was coded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coding {
    /// There is none: the place is outside the slice.
    Missing,
    Skipped,
    Inter,
    /// With one mode for all of the luma.
    Intra,
    /// With a mode for each block.
    IntraBlocks,
    /// Its samples were stored as they are, which the standard calls I_PCM.
    Raw,
}

/// How much of the chroma has levels.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChromaLevels {
    None,
    OnlyDc,
    All,
}

/// All that the coding of later macroblocks depends on. Blocks are numbered row by row.
#[derive(Clone, Copy)]
pub struct Neighbour {
    pub coding: Coding,
    /// A bit for each quarter whose blocks state whether they have levels.
    pub coded_quarters: u8,
    pub chroma_levels: ChromaLevels,
    /// A bit for each block that has levels.
    pub luma_blocks: u16,
    pub chroma_blocks: u16,
    /// Whether luma, blue and red have first coefficients that are coded together.
    pub has_dc: [bool; 3],
    pub chroma_mode: IntraMode,
    pub modes: [IntraMode; BLOCK_COUNT],
    pub vectors: [MotionVector; BLOCK_COUNT],
    /// The size of each block's difference from its predicted vector, across and down.
    pub differences: [[u8; 2]; BLOCK_COUNT],
    pub vector_count: usize,
}

impl Neighbour {
    pub const MISSING: Self = Self::bare(Coding::Missing);

    /// Every block counts as having levels.
    pub const RAW: Self = Self {
        coded_quarters: ALL_QUARTERS,
        chroma_levels: ChromaLevels::All,
        luma_blocks: u16::MAX,
        chroma_blocks: u16::MAX,
        has_dc: [true; 3],
        ..Self::bare(Coding::Raw)
    };

    const fn bare(coding: Coding) -> Self {
        Self {
            coding,
            coded_quarters: 0,
            chroma_levels: ChromaLevels::None,
            luma_blocks: 0,
            chroma_blocks: 0,
            has_dc: [false; 3],
            chroma_mode: IntraMode::Dc,
            modes: [IntraMode::Dc; BLOCK_COUNT],
            vectors: [MotionVector::ZERO; BLOCK_COUNT],
            differences: [[0; 2]; BLOCK_COUNT],
            vector_count: 0,
        }
    }

    pub fn skipped(vector: MotionVector) -> Self {
        Self {
            vectors: [vector; BLOCK_COUNT],
            vector_count: 1,
            ..Self::bare(Coding::Skipped)
        }
    }

    pub fn of(macroblock: &Macroblock) -> Self {
        let mut this = match &macroblock.prediction {
            Prediction::Inter(motion) => Self::moved(motion),
            &Prediction::Intra { luma, chroma } => Self::intra(luma, chroma),
        };

        if let Some(luma) = &macroblock.luma {
            this.add_luma(luma);
        }
        if let Some(chroma) = &macroblock.chroma {
            this.add_chroma(chroma);
        }
        this
    }

    fn intra(luma: LumaModes, chroma_mode: IntraMode) -> Self {
        match luma {
            LumaModes::Whole(_) => Self {
                chroma_mode,
                ..Self::bare(Coding::Intra)
            },
            LumaModes::ByBlock(modes) => Self {
                chroma_mode,
                modes,
                ..Self::bare(Coding::IntraBlocks)
            },
        }
    }

    fn moved(motion: &Motion) -> Self {
        let mut this = Self::bare(Coding::Inter);
        this.vector_count = motion.parts().len();

        for part in motion.parts() {
            let MotionVector { x, y } = part.difference;
            let sizes = [x, y].map(|size| size.unsigned_abs().min(u8::MAX.into()) as u8);
            part.partition.for_each_block(|x, y| {
                this.vectors[BLOCKS * y + x] = part.vector;
                this.differences[BLOCKS * y + x] = sizes;
            });
        }
        this
    }

    fn add_luma(&mut self, luma: &Residual) {
        self.luma_blocks = luma.coded_blocks();
        self.has_dc[0] = luma.dc_levels != [0; 16];

        for (quarter, blocks) in QUARTER_BLOCKS.into_iter().enumerate() {
            self.coded_quarters |= u8::from(self.luma_blocks & blocks != 0) << quarter;
        }

        // With one mode for all of the luma, it is every quarter or none.
        if self.coding == Coding::Intra && self.coded_quarters != 0 {
            self.coded_quarters = ALL_QUARTERS;
        }
    }

    fn add_chroma(&mut self, chroma: &Residual) {
        self.chroma_blocks = chroma.coded_blocks();
        self.has_dc[1] = chroma.dc_levels[..4] != [0; 4];
        self.has_dc[2] = chroma.dc_levels[4..8] != [0; 4];

        self.chroma_levels = match self.chroma_blocks {
            0 => ChromaLevels::OnlyDc,
            _ => ChromaLevels::All,
        };
    }

    pub fn is_there(&self) -> bool {
        self.coding != Coding::Missing
    }

    #[inline]
    pub fn motion_of(&self, block: usize) -> BlockMotion {
        match self.coding {
            Coding::Missing => BlockMotion::Unavailable,
            Coding::Skipped | Coding::Inter => BlockMotion::Inter(self.vectors[block]),
            Coding::Intra | Coding::IntraBlocks | Coding::Raw => BlockMotion::Intra,
        }
    }
}

/// The macroblocks that touch one and come before it.
#[derive(Clone, Copy)]
pub struct Neighbours<'a> {
    pub left: &'a Neighbour,
    pub above_left: &'a Neighbour,
    pub above: &'a Neighbour,
    pub above_right: &'a Neighbour,
}

/// The blocks along the right side of a macroblock, and along its bottom.
pub const RIGHT_BLOCKS: [usize; BLOCKS] = [3, 7, 11, 15];
pub const BOTTOM_BLOCKS: [usize; BLOCKS] = [12, 13, 14, 15];

impl Neighbours<'_> {
    pub fn motion_grid(self) -> MotionGrid {
        let above = array::from_fn(|column| match column {
            0 => self.above_left.motion_of(BOTTOM_BLOCKS[BLOCKS - 1]),
            1..=BLOCKS => self.above.motion_of(BOTTOM_BLOCKS[column - 1]),
            _ => self.above_right.motion_of(BOTTOM_BLOCKS[0]),
        });
        MotionGrid::new(above, RIGHT_BLOCKS.map(|block| self.left.motion_of(block)))
    }

    pub fn modes(self) -> ModesAround {
        let along = |neighbour: &Neighbour, blocks: [usize; BLOCKS]| {
            neighbour
                .is_there()
                .then(|| blocks.map(|block| neighbour.modes[block]))
        };
        ModesAround {
            above: along(self.above, BOTTOM_BLOCKS),
            left: along(self.left, RIGHT_BLOCKS),
        }
    }

    /// How many of those to the left and above pass a test.
    pub fn count(self, test: impl Fn(&Neighbour) -> bool) -> usize {
        usize::from(test(self.left)) + usize::from(test(self.above))
    }
}
