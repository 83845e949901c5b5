//! Finding the runs of equal pixels in a frame, 64 entries at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64};

use crate::frame::{LayeredFrame, Region};

/// The most that `least_gap` can be.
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
    pub previous: &'a LayeredFrame,
    pub index: u8,
    pub least_gap: u32,
}

pub struct RunFinder {
    pub level: Level,
    /// For one row: a bit for each entry that is as in the frame before, then the entries as they
    /// will be drawn, the last entry of each run, and the runs.
    unchanged: Vec<u64>,
    drawn: Vec<u8>,
    ends: Vec<u32>,
    row: Vec<Run>,
    batch: Vec<Run>,
}

impl Default for RunFinder {
    fn default() -> Self {
        Self {
            level: crate::simd::level(),
            unchanged: vec![],
            drawn: vec![],
            ends: vec![],
            row: vec![],
            batch: vec![],
        }
    }
}

impl RunFinder {
    /// Hands over the runs of the region's pixels. Neighbouring runs always differ in colour.
    pub fn find(
        &mut self,
        frame: &LayeredFrame,
        region: &Region,
        delta: Option<Delta<'_>>,
        mut take: impl FnMut(&[Run]),
    ) {
        self.batch.clear();
        let words = region.columns.len().div_ceil(64) + 1;
        self.unchanged.resize(words, 0);
        self.drawn.resize(64 * words, 0);
        self.ends.resize(64 * words, 0);
        for y in region.rows.clone() {
            dispatch!(self.level, simd => self.scan_row(simd, frame, region, y, delta));
            for _ in 0..frame.block {
                let mut row = &self.row[..];
                if let Some(last) = self
                    .batch
                    .last_mut()
                    .filter(|last| last.color == row[0].color)
                {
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

    /// Fills `self.row` with the runs of one row of entries.
    #[inline(always)]
    fn scan_row<S: Simd>(
        &mut self,
        simd: S,
        frame: &LayeredFrame,
        region: &Region,
        y: usize,
        delta: Option<Delta<'_>>,
    ) {
        let (start, width) = (
            y * frame.columns + region.columns.start,
            region.columns.len(),
        );
        let (entries, words) = (&frame.indexes[start..], width.div_ceil(64));
        let past_the_end = !1 << ((width - 1) % 64);
        let drawn = match delta {
            None => entries,
            Some(Delta {
                previous,
                index,
                least_gap,
            }) => {
                for (word, bits) in self.unchanged[..words].iter_mut().enumerate() {
                    let before = load(simd, &previous.indexes[start + word * 64..]);
                    *bits = load(simd, &entries[word * 64..])
                        .simd_eq(before)
                        .to_bitmask();
                }
                self.unchanged[words - 1] |= past_the_end;
                keep_long_stretches(&mut self.unchanged[..words], least_gap);
                for (word, &gaps) in self.unchanged[..words].iter().enumerate() {
                    let drawn = mask8x64::from_bitmask(simd, gaps)
                        .select(u8x64::splat(simd, index), load(simd, &entries[word * 64..]));
                    drawn.store_slice(&mut self.drawn[word * 64..][..64]);
                }
                &self.drawn
            }
        };
        let mut count = 0;
        for word in 0..words {
            let mut ends = load(simd, &drawn[word * 64..])
                .simd_ne(load(simd, &drawn[word * 64 + 1..]))
                .to_bitmask();
            if word == words - 1 {
                ends = (ends | past_the_end >> 1 | 1 << 63) & !past_the_end;
            }
            // Eight at a time, wanted or not: a loop of unpredictable length costs more.
            let total = count + ends.count_ones() as usize;
            while count < total {
                for end in &mut self.ends[count..count + 8] {
                    *end = word as u32 * 64 + ends.trailing_zeros();
                    ends &= ends.wrapping_sub(1);
                }
                count += 8;
            }
            count = total;
        }
        let mut before = u32::MAX;
        self.row.clear();
        self.row.extend(self.ends[..count].iter().map(|&end| Run {
            color: drawn[end as usize],
            length: end.wrapping_sub(std::mem::replace(&mut before, end)) * frame.block as u32,
        }));
    }
}

/// The next 64 entries, with zeros for any that are missing.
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

/// Clears every stretch of fewer than `least` ones. Beyond both ends all is ones.
#[inline(always)]
fn keep_long_stretches(words: &mut [u64], least: u32) {
    let steps = [1, 2, 4, 8, 16].map(|done: u32| done.min(least.saturating_sub(done)));
    let mut carry = true;
    for index in 0..words.len() {
        // Wearing stretches down from the top, by steps that double, leaves the start of each long one.
        let (word, mut next) = (
            words[index],
            words.get(index + 1).copied().unwrap_or(u64::MAX),
        );
        let mut starts = word;
        for step in steps {
            starts &= starts >> step | next << 1 << (63 - step);
            next &= next >> step;
        }
        // Adding a stretch's start to it sends a carry through all of it.
        let sum = u128::from(word) + u128::from(starts) + u128::from(carry);
        (words[index], carry) = ((word & !(sum as u64)) | starts, sum >> 64 != 0);
    }
}
