//! Writing the levels of one block as bins.

use super::cabac::Cabac;

// The number of each element's first context.
const HAS_LEVELS: usize = 85; // coded_block_flag
const IS_NONZERO: usize = 105; // significant_coeff_flag
const IS_LAST: usize = 166; // last_significant_coeff_flag
const LEVEL_SIZE: usize = 227; // coeff_abs_level_minus1

/// Up to this size a level is counted out in bins with contexts.
const MOST_COUNTED: u32 = 15;

/// One of the standard's categories of blocks. Each has contexts of its own.
#[derive(Clone, Copy)]
pub struct LevelKind {
    /// The positions that it has, in the order of coding.
    first: usize,
    last: usize,
    /// Where its contexts start among those for having levels, for their positions, and for their sizes.
    contexts: [usize; 3],
}

impl LevelKind {
    pub const LUMA_DC: Self = Self::new(0, 15, [0, 0, 0]);
    pub const LUMA_AC: Self = Self::new(1, 15, [4, 15, 10]);
    pub const LUMA: Self = Self::new(0, 15, [8, 29, 20]);
    pub const CHROMA_DC: Self = Self::new(0, 3, [12, 44, 30]);
    pub const CHROMA_AC: Self = Self::new(1, 15, [16, 47, 39]);

    const fn new(first: usize, last: usize, contexts: [usize; 3]) -> Self {
        Self {
            first,
            last,
            contexts,
        }
    }
}

/// `nonzero` has a bit for each position with a level. `neighbours` picks the first context.
#[inline]
pub fn put_levels(
    cabac: &mut Cabac,
    kind: LevelKind,
    neighbours: usize,
    nonzero: u16,
    level_at: impl Fn(usize) -> i16,
) {
    let [flag_contexts, position_contexts, size_contexts] = kind.contexts;
    cabac.put(HAS_LEVELS + flag_contexts + neighbours, nonzero != 0);
    let Some(last) = nonzero.checked_ilog2() else {
        return;
    };

    // A level at the very last position goes without saying.
    let last = last as usize;
    for position in kind.first..kind.last.min(last + 1) {
        let context = position_contexts + position - kind.first;
        let is_nonzero = (nonzero >> position) & 1 == 1;
        cabac.put(IS_NONZERO + context, is_nonzero);
        if is_nonzero {
            cabac.put(IS_LAST + context, position == last);
        }
    }

    // The sizes go from the last to the first. Their contexts follow from those that were seen.
    let mut ones = 0;
    let mut larger = 0;
    let mut remaining = nonzero;
    while let Some(position) = remaining.checked_ilog2() {
        remaining ^= 1 << position;
        let level = level_at(position as usize);
        let size = u32::from(level.unsigned_abs());

        let context = if larger > 0 { 0 } else { 4.min(1 + ones) };
        cabac.put(LEVEL_SIZE + size_contexts + context, size > 1);
        if size > 1 {
            put_larger_size(cabac, LEVEL_SIZE + size_contexts + 5 + larger.min(4), size);
            larger += 1;
        } else {
            ones += 1;
        }
        cabac.put_bypassed(u32::from(level < 0), 1);
    }
}

#[inline(always)]
fn put_larger_size(cabac: &mut Cabac, context: usize, size: u32) {
    for _ in 2..size.min(MOST_COUNTED) {
        cabac.put(context, true);
    }

    if size < MOST_COUNTED {
        cabac.put(context, false);
    } else {
        cabac.put_exp_golomb(size - MOST_COUNTED, 0);
    }
}
