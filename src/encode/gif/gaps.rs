//! Which unchanged cells are worth drawing as transparent.
//!
//! A *gap* is a stretch of a row that is the same as in the previous frame. Drawn as transparent it
//! is one run, whatever it holds. But switching to transparent costs a run too, which a short gap
//! does not pay back.

use std::iter::zip;

/// The largest [`LeastGap`] that a [`GapFilter`] can look for, in cells.
pub const MAX_LEAST_GAP: u32 = 32;

/// [`LeastGap::Usual`] is this many pixels, within these bounds in cells.
const USUAL_PIXELS: usize = 96;
const USUAL_MIN_CELLS: usize = 4;
const USUAL_MAX_CELLS: usize = 24;

/// The shortest gap that is drawn as transparent.
#[derive(Clone, Copy)]
pub enum LeastGap {
    Usual,
    Half,
    Double,
    /// From 1 to [`MAX_LEAST_GAP`].
    Cells(u32),
}

impl LeastGap {
    /// The filter for rows whose cells are this many pixels wide.
    #[inline]
    pub fn filter(self, cell_width: usize) -> GapFilter {
        let usual = (USUAL_PIXELS / cell_width).clamp(USUAL_MIN_CELLS, USUAL_MAX_CELLS) as u32;
        let cells = match self {
            Self::Usual => usual,
            Self::Half => usual / 2,
            Self::Double => MAX_LEAST_GAP.min(usual * 2),
            Self::Cells(cells) => cells,
        };
        GapFilter::new(cells)
    }
}

/// Clears the short stretches of ones in a row of bits.
#[derive(Clone, Copy)]
pub struct GapFilter {
    /// ANDing a row with itself shifted by each of these in turn leaves a one only where a long
    /// enough stretch starts. The length that is checked doubles at each step, up to the least.
    shifts: [u32; 5],
}

impl GapFilter {
    fn new(least: u32) -> Self {
        let checked_before_step: [u32; 5] = [1, 2, 4, 8, 16];
        Self {
            shifts: checked_before_step.map(|checked| checked.min(least.saturating_sub(checked))),
        }
    }

    /// Bits run from the lowest of the first word. Beyond both ends of the row all is ones, so a
    /// stretch that touches an end is always kept. `words` has one more word of ones to say so.
    #[inline(always)]
    pub fn keep_long_gaps(self, words: &[u64], kept: &mut [u64]) {
        // As a loop of its own, this takes several words at a time.
        for (starts, (&word, &next)) in zip(&mut *kept, zip(words, &words[1..])) {
            *starts = self.long_starts(word, next);
        }

        let mut carry = true;
        for (kept, &word) in zip(kept, words) {
            let starts = *kept;

            // Adding a one inside a stretch sends a carry through the rest of it, and on into the
            // next word. The ones that it clears are the ones to keep.
            let sum = u128::from(word) + u128::from(starts) + u128::from(carry);
            let carried_through = word & !(sum as u64);

            *kept = starts | carried_through;
            carry = sum >> 64 != 0;
        }
    }

    /// The bits of `word` from which enough ones follow, running on into `next` if need be.
    #[inline(always)]
    fn long_starts(self, word: u64, mut next: u64) -> u64 {
        let mut starts = word;
        for shift in self.shifts {
            // In two steps, because `shift` may be 0 and a shift by 64 overflows.
            let from_next = (next << 1) << (63 - shift);
            starts &= (starts >> shift) | from_next;
            next &= next >> shift;
        }
        starts
    }
}
