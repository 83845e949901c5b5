//! Finding the runs of equal pixels in a frame, 64 entries at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use crate::numbers::set_bits;
use crate::raster::{Raster, Region};

/// The longest gap that one word and half of each neighbour can reveal.
pub const MAX_GAP: u32 = 32;

/// Runs are handed on in batches of about this many, which stay in the nearest cache.
const BATCH: usize = 1024;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Run {
    pub color: u8,
    pub length: u32,
}

/// Has stretches of at least `least_gap` entries that are as in `previous` drawn as `index`.
#[derive(Clone, Copy)]
pub struct Delta<'a> {
    pub previous: &'a Raster,
    pub index: u8,
    pub least_gap: u32,
}

pub struct RunFinder {
    pub level: Level,
    /// For one row, a bit for each entry: whether it differs from the next, and from the frame before.
    edges: Vec<u64>,
    changed: Vec<u64>,
    row: Vec<Run>,
    batch: Vec<Run>,
}

impl Default for RunFinder {
    fn default() -> Self {
        Self {
            level: crate::simd::level(),
            edges: Vec::new(),
            changed: Vec::new(),
            row: Vec::new(),
            batch: Vec::new(),
        }
    }
}

impl RunFinder {
    /// Hands over the runs of the region's pixels. Neighbouring runs always differ in colour.
    pub fn find(
        &mut self,
        frame: &Raster,
        region: &Region,
        delta: Option<Delta<'_>>,
        mut take: impl FnMut(&[Run]),
    ) {
        self.batch.clear();
        self.row.resize(region.columns.len() + 1, Run::default());
        for y in region.rows.clone() {
            let count = dispatch!(self.level, simd => self.scan_row(simd, frame, region, y, delta));
            for _ in 0..frame.block {
                let mut row = &self.row[..count];
                if let Some(last) = self.batch.last_mut().filter(|last| last.color == row[0].color) {
                    last.length += row[0].length;
                    row = &row[1..];
                }
                self.batch.extend_from_slice(row);
                if self.batch.len() > BATCH {
                    // The last run may go on into the next row.
                    let complete = self.batch.len() - 1;
                    take(&self.batch[..complete]);
                    self.batch.drain(..complete);
                }
            }
        }
        take(&self.batch);
    }

    /// Puts the runs of one row of entries at the start of `self.row`, and returns their number.
    #[inline(always)]
    fn scan_row<S: Simd>(
        &mut self,
        simd: S,
        frame: &Raster,
        region: &Region,
        y: usize,
        delta: Option<Delta<'_>>,
    ) -> usize {
        let (start, width) = (y * frame.columns + region.columns.start, region.columns.len());
        let entries = &frame.indexes[start..];
        differences(simd, entries, &entries[1..], width, &mut self.edges);
        if let Some(delta) = delta {
            differences(simd, entries, &delta.previous.indexes[start..], width, &mut self.changed);
        }
        let (least_gap, unchanged) = delta.map_or((0, 0), |delta| (delta.least_gap, delta.index));
        let hidden_in =
            |word: usize| if least_gap == 0 { 0 } else { long_gaps(&self.changed, word, least_gap) };
        let (row, block) = (&mut self.row[..], frame.block as u32);
        let (mut count, mut run_start) = (0, 0);
        let mut hidden = hidden_in(0);
        for (word, &edges) in self.edges.iter().enumerate() {
            let next_hidden = hidden_in(word + 1);
            let mut ends = (edges & !hidden) | (hidden ^ (hidden >> 1 | next_hidden << 63));
            if word + 1 == self.edges.len() {
                let last = 1 << ((width - 1) % 64);
                ends = ends & (last - 1) | last;
            }
            for bit in set_bits(ends) {
                let end = word * 64 + bit + 1;
                let color =
                    std::hint::select_unpredictable(hidden >> bit & 1 == 1, unchanged, entries[end - 1]);
                row[count] = Run { color, length: (end - run_start) as u32 * block };
                (count, run_start) = (count + 1, end);
            }
            hidden = next_hidden;
        }
        count
    }
}

/// A bit for each of the first `width` places where the slices differ. A missing entry counts as 0.
#[inline(always)]
fn differences<S: Simd>(simd: S, ours: &[u8], theirs: &[u8], width: usize, bits: &mut Vec<u64>) {
    bits.resize(width.div_ceil(64), 0);
    for (word, bits) in bits.iter_mut().enumerate() {
        *bits = load(simd, &ours[word * 64..]).simd_ne(load(simd, &theirs[word * 64..])).to_bitmask();
    }
    bits[(width - 1) / 64] &= u64::MAX >> (63 - (width - 1) % 64);
}

#[inline(always)]
fn load<S: Simd>(simd: S, entries: &[u8]) -> u8x64<S> {
    match entries.first_chunk::<64>() {
        Some(chunk) => u8x64::from_slice(simd, chunk),
        None => {
            let mut padded = [0; 64];
            padded[..entries.len()].copy_from_slice(entries);
            u8x64::from_slice(simd, &padded)
        }
    }
}

/// The bits of one word that lie in a stretch of at least `least` zeros. Beyond the row all is zero.
#[inline(always)]
fn long_gaps(changed: &[u64], word: usize, least: u32) -> u64 {
    let at = |word: usize| u128::from(changed.get(word).copied().unwrap_or(0));
    let mut gaps = !(at(word.wrapping_sub(1)) >> 32 | at(word) << 32 | at(word + 1) << 96);
    // Wear each stretch down by `least - 1` places, doubling the step, then grow back what is left.
    let steps = [1, 2, 4, 8, 16].map(|done: u32| done.min(least.saturating_sub(done)));
    steps.iter().for_each(|step| gaps &= gaps >> step);
    steps.iter().for_each(|step| gaps |= gaps << step);
    (gaps >> 32) as u64
}
