//! Motion vectors, the partitions that have them, and how each is predicted from its neighbours.

use std::ops::Sub;

use super::planes::Spot;

/// A macroblock is so many blocks each way.
pub const BLOCKS: usize = 4;

/// From a block to where the reference picture has its prediction, in quarters of a pixel.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct MotionVector {
    pub x: i16,
    pub y: i16,
}

impl MotionVector {
    pub const ZERO: Self = Self { x: 0, y: 0 };

    /// It stops at half the range of its type, so that no difference overflows. No level allows that much.
    pub fn moved(self, x: i32, y: i32) -> Self {
        let add = |old: i16, more: i32| (i32::from(old) + more).clamp(-0x3fff, 0x3fff) as i16;
        Self {
            x: add(self.x, x),
            y: add(self.y, y),
        }
    }

    /// The pixel at or before where it leads from `spot`.
    #[inline(always)]
    pub fn pixel_from(self, spot: Spot) -> Spot {
        spot.moved((self.x >> 2).into(), (self.y >> 2).into())
    }

    /// The same in chroma, where it counts in eighths of a sample.
    #[inline(always)]
    pub fn chroma_from(self, spot: Spot) -> Spot {
        spot.moved((self.x >> 3).into(), (self.y >> 3).into())
    }

    pub fn is_whole(self) -> bool {
        (self.x | self.y) % 4 == 0
    }

    pub fn rounded_to_whole(self) -> Self {
        Self {
            x: (self.x + 2) & !3,
            y: (self.y + 2) & !3,
        }
    }

    /// About how many bits it takes, as a difference from the predicted vector.
    pub fn bits(self) -> u32 {
        component_bits(self.x) + component_bits(self.y)
    }
}

fn component_bits(difference: i16) -> u32 {
    // Each doubling takes two bits more. CABAC learns that a long one is common, and spends less on it.
    let size = u32::from(difference.unsigned_abs());
    let doublings = u32::BITS - size.leading_zeros();
    1 + 2 * doublings - 2 * u32::from(size > 8)
}

impl Sub for MotionVector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            x: self.x - other.x,
            y: self.y - other.y,
        }
    }
}

/// A rectangle of a macroblock, in blocks.
#[derive(Clone, Copy, Default)]
pub struct Partition {
    pub x: u8,
    pub y: u8,
    pub width: u8,
    pub height: u8,
}

impl Partition {
    pub const WHOLE: Self = Self {
        x: 0,
        y: 0,
        width: BLOCKS as u8,
        height: BLOCKS as u8,
    };

    /// Its left, top, width and height in units of which a block has `side`.
    pub fn scaled(self, side: usize) -> [usize; 4] {
        [self.x, self.y, self.width, self.height].map(|blocks| usize::from(blocks) * side)
    }

    pub fn block_count(self) -> u32 {
        u32::from(self.width * self.height)
    }

    /// Calls `visit` with the column and row of each block.
    #[inline(always)]
    pub fn for_each_block(self, mut visit: impl FnMut(usize, usize)) {
        let [left, top, width, height] = self.scaled(1);
        for y in top..top + height {
            for x in left..left + width {
                visit(x, y);
            }
        }
    }
}

/// How a macroblock, or a quarter of one, is cut into partitions.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Split {
    #[default]
    Uncut,
    Rows,
    Columns,
    Quarters,
}

impl Split {
    pub fn count(self) -> usize {
        match self {
            Self::Uncut => 1,
            Self::Rows | Self::Columns => 2,
            Self::Quarters => 4,
        }
    }

    /// About what it takes to state it.
    pub fn bits(self) -> u32 {
        if self == Self::Uncut { 1 } else { 3 }
    }

    /// The parts of a square, in the order in which they are coded.
    pub fn parts(self, square: Partition) -> impl Iterator<Item = Partition> {
        let cuts_across = u8::from(matches!(self, Self::Columns | Self::Quarters));
        let cuts_down = u8::from(matches!(self, Self::Rows | Self::Quarters));
        let width = square.width >> cuts_across;
        let height = square.height >> cuts_down;

        (0..self.count() as u8).map(move |part| Partition {
            x: square.x + (part & cuts_across) * width,
            y: square.y + (part >> cuts_across) * height,
            width,
            height,
        })
    }
}

/// How a whole macroblock is cut.
#[derive(Clone, Copy, Default)]
pub struct Splits {
    pub whole: Split,
    /// Of each quarter, if it is cut into quarters. Otherwise all are uncut.
    pub quarters: [Split; 4],
}

impl Splits {
    /// In the order in which they are coded.
    #[inline(always)]
    pub fn for_each_partition(self, mut visit: impl FnMut(Partition)) {
        for (part, split) in self.whole.parts(Partition::WHOLE).zip(self.quarters) {
            split.parts(part).for_each(&mut visit);
        }
    }
}

/// What a block says of motion to the blocks that come after it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum BlockMotion {
    /// It is outside the slice, or not coded yet.
    #[default]
    Unavailable,
    Intra,
    Inter(MotionVector),
}

impl BlockMotion {
    pub fn vector(self) -> Option<MotionVector> {
        match self {
            Self::Inter(vector) => Some(vector),
            Self::Unavailable | Self::Intra => None,
        }
    }
}

/// The motion of a macroblock's blocks so far, with a row above them and a column on either side.
#[derive(Clone, Copy, Default)]
pub struct MotionGrid([[BlockMotion; BLOCKS + 2]; BLOCKS + 1]);

impl MotionGrid {
    /// `above` goes from the block above and to the left to the one above and to the right.
    pub fn new(above: [BlockMotion; BLOCKS + 2], left: [BlockMotion; BLOCKS]) -> Self {
        let mut grid = Self::default();
        grid.0[0] = above;
        for (row, motion) in grid.0[1..].iter_mut().zip(left) {
            row[0] = motion;
        }
        grid
    }

    pub fn set(&mut self, partition: Partition, vector: MotionVector) {
        partition.for_each_block(|x, y| self.0[y + 1][x + 1] = BlockMotion::Inter(vector));
    }

    /// The blocks to the left, above, and above and to the right. Failing that, above and to the left.
    pub fn neighbours(&self, partition: Partition) -> [BlockMotion; 3] {
        let [x, y, width, _] = partition.scaled(1);
        let row_above = &self.0[y];

        let diagonal = match row_above[x + width + 1] {
            BlockMotion::Unavailable => row_above[x],
            available => available,
        };
        [self.0[y + 1][x], row_above[x + 1], diagonal]
    }

    /// The vector that a partition's own is coded as a difference from.
    pub fn predict(&self, partition: Partition) -> MotionVector {
        let [left, above, diagonal] = self.neighbours(partition).map(BlockMotion::vector);

        // Each half of a macroblock has a neighbour that it prefers.
        let preferred = match (partition.width, partition.height) {
            (4, 2) if partition.y == 0 => above,
            (4, 2) => left,
            (2, 4) if partition.x == 0 => left,
            (2, 4) => diagonal,
            _ => None,
        };
        if let Some(vector) = preferred {
            return vector;
        }

        match (left, above, diagonal) {
            (Some(only), None, None) | (None, Some(only), None) | (None, None, Some(only)) => only,
            _ => {
                let [a, b, c] = [left, above, diagonal].map(Option::unwrap_or_default);
                MotionVector {
                    x: median(a.x, b.x, c.x),
                    y: median(a.y, b.y, c.y),
                }
            }
        }
    }

    /// The vector that the macroblock has if it is skipped.
    pub fn skip_vector(&self) -> MotionVector {
        let [left, above, _] = self.neighbours(Partition::WHOLE);
        if holds_skip_still(left) || holds_skip_still(above) {
            return MotionVector::ZERO;
        }
        self.predict(Partition::WHOLE)
    }
}

/// Whether a skipped macroblock that has this block to its left or above has no motion.
pub fn holds_skip_still(neighbour: BlockMotion) -> bool {
    neighbour == BlockMotion::Unavailable || neighbour == BlockMotion::Inter(MotionVector::ZERO)
}

fn median(a: i16, b: i16, c: i16) -> i16 {
    c.clamp(a.min(b), a.max(b))
}

/// One partition with its motion.
#[derive(Clone, Copy, Default)]
pub struct MovedPart {
    pub partition: Partition,
    pub vector: MotionVector,
    /// From the predicted vector.
    pub difference: MotionVector,
}

/// The motion of a whole macroblock.
#[derive(Clone, Copy, Default)]
pub struct Motion {
    pub splits: Splits,
    parts: [MovedPart; BLOCKS * BLOCKS],
    count: usize,
}

impl Motion {
    /// Its parts are still to be pushed.
    pub fn new(splits: Splits) -> Self {
        Self {
            splits,
            ..Self::default()
        }
    }

    /// About what it takes to state it.
    pub fn bits(&self) -> u32 {
        let Splits { whole, quarters } = self.splits;

        let mut bits = whole.bits();
        if whole == Split::Quarters {
            bits += quarters.map(Split::bits).iter().sum::<u32>();
        }
        for part in self.parts() {
            bits += part.difference.bits();
        }
        bits
    }

    /// One vector for all of the macroblock.
    pub fn uniform(vector: MotionVector, grid: &MotionGrid) -> Self {
        let mut motion = Self::default();
        motion.push(MovedPart {
            partition: Partition::WHOLE,
            vector,
            difference: vector - grid.predict(Partition::WHOLE),
        });
        motion
    }

    pub fn push(&mut self, part: MovedPart) {
        self.parts[self.count] = part;
        self.count += 1;
    }

    /// In the order in which they are coded.
    pub fn parts(&self) -> &[MovedPart] {
        &self.parts[..self.count]
    }
}
