//! Finding the runs of equal pixels in a frame.
//!
//! The runs of a band's row are found once, from its cells, and then repeated for each of the
//! band's rows. Cells are compared 64 at a time, which gives a word with one bit for each.

use std::iter::zip;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64, u16x8};

use super::gaps::LeastGap;
use crate::frame::{Band, BandReader, LayeredFrame, Region};

/// The cells in a vector, and the bits in a word.
const LANES: usize = 64;

/// Runs are handed on in batches of about this many, which stay in the nearest cache.
const BATCH: usize = 1024;

/// GIF states a width in 16 bits, so that many index any cell of a row.
const MAX_CELLS: usize = 1 << 16;

/// For each byte, the places of its set bits, lowest first, and then zeros.
const SET_BITS: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let mut bits = byte as u8;
        let mut count = 0;
        while bits != 0 {
            table[byte][count] = bits.trailing_zeros() as u16;
            bits &= bits - 1;
            count += 1;
        }
        byte += 1;
    }
    table
};

/// Pixels of one colour. A run goes on from the end of one row into the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Run {
    pub color: u8,
    pub length: u32,
}

/// Asks for the long [gaps](super::gaps) between changes to be drawn as transparent.
#[derive(Clone, Copy)]
pub struct Delta<'a> {
    pub previous: &'a LayeredFrame,
    /// The palette index to draw them in.
    pub transparent: u8,
    pub least_gap: LeastGap,
}

/// Scratch space for finding runs. All but `batch` describes the current row.
pub struct RunFinder {
    level: Level,
    /// A bit for each cell that is as in the previous frame.
    unchanged: Vec<u64>,
    /// The same, for the long gaps only.
    gaps: Vec<u64>,
    /// The cells as they will be drawn, with spare vectors at the end so that no load runs out.
    drawn: Vec<u8>,
    /// The last cell of each run.
    ends: Vec<u16>,
    /// The runs that have not been handed on yet.
    batch: Vec<Run>,
}

impl RunFinder {
    /// A finder that uses this instruction set.
    pub fn new(level: Level) -> Self {
        Self {
            level,
            unchanged: Vec::new(),
            gaps: Vec::new(),
            drawn: vec![0; MAX_CELLS + 2 * LANES],
            ends: Vec::new(),
            batch: Vec::new(),
        }
    }

    /// Hands over the runs of the region's pixels. Neighbouring runs always differ in colour.
    pub fn find(
        &mut self,
        frame: &LayeredFrame,
        region: &Region,
        delta: Option<Delta<'_>>,
        mut take: impl FnMut(&[Run]),
    ) {
        // There are never more cells than pixels.
        let words = region.columns.len().div_ceil(LANES) + 1;
        self.unchanged.resize(words, 0);
        self.gaps.resize(words, 0);
        self.ends.resize(words * LANES, 0);
        self.batch.clear();

        let mut reader = BandReader::new(frame, delta.map(|delta| delta.previous));
        let mut y = region.rows.start;
        while y < region.rows.end {
            let band_end = reader.band_end(y).min(region.rows.end);
            let band = reader.read(y, &region.columns);
            let height = band_end - y;
            dispatch!(self.level, simd => self.add_band(simd, &band, height, delta.as_ref()));

            if self.batch.len() > BATCH {
                // The last run may go on into the next row.
                let complete = self.batch.len() - 1;
                take(&self.batch[..complete]);
                self.batch.drain(..complete);
            }
            y = band_end;
        }
        take(&self.batch);
    }

    /// Adds the runs of a band of `height` rows to the batch.
    #[inline(always)]
    fn add_band<S: Simd>(
        &mut self,
        simd: S,
        band: &Band<'_>,
        height: usize,
        delta: Option<&Delta<'_>>,
    ) {
        let cell_count = band.cells.len();
        self.drawn[..cell_count].copy_from_slice(band.cells);
        if let Some(delta) = delta {
            self.hide_gaps(simd, band, delta);
        }
        let run_count = self.find_ends(simd, cell_count);

        // If the row starts in the colour that the one above ended in, those two runs are one.
        let first_color = self.drawn[0];
        let continued = self.batch.pop_if(|last| last.color == first_color);

        let row_start = self.batch.len();
        self.add_row(band, run_count);
        if height > 1 {
            repeat_row(&mut self.batch, row_start, height);
        }

        if let Some(continued) = continued {
            self.batch[row_start].length += continued.length;
        }
    }

    /// Makes the long gaps in `self.drawn` transparent.
    #[inline(always)]
    fn hide_gaps<S: Simd>(&mut self, simd: S, band: &Band<'_>, delta: &Delta<'_>) {
        let cell_count = band.cells.len();
        let words = cell_count.div_ceil(LANES);
        let unchanged = &mut self.unchanged[..=words];
        let gaps = &mut self.gaps[..words];
        let (drawn, _) = self.drawn.as_chunks_mut::<LANES>();

        let (before, last_before) = band.previous.as_chunks::<LANES>();
        for (word, (cells, before)) in zip(&mut *unchanged, zip(&*drawn, before)) {
            *word = equal_cells(simd, cells, before);
        }
        if !last_before.is_empty() {
            let mut padded = [0; LANES];
            padded[..last_before.len()].copy_from_slice(last_before);
            let equal = equal_cells(simd, &drawn[words - 1], &padded);
            unchanged[words - 1] = equal | bits_past_end(cell_count);
        }
        unchanged[words] = u64::MAX;

        let filter = delta.least_gap.filter(band.cell_width);
        filter.keep_long_gaps(unchanged, gaps);

        let transparent = u8x64::splat(simd, delta.transparent);
        for (cells, &gaps) in drawn.iter_mut().zip(&*gaps) {
            let is_gap = mask8x64::from_bitmask(simd, gaps);
            let shown = is_gap.select(transparent, u8x64::from_slice(simd, cells));
            shown.store_slice(cells);
        }
    }

    /// Lists the last cell of each run of `self.drawn` in `self.ends`. Returns how many there are.
    #[inline(always)]
    fn find_ends<S: Simd>(&mut self, simd: S, cell_count: usize) -> usize {
        // The last cell ends a run, and the cells after it end none.
        let after_last = !self.drawn[cell_count - 1];
        self.drawn[cell_count..][..=LANES].fill(after_last);

        let (words, _) = self.drawn[..cell_count.next_multiple_of(LANES)].as_chunks::<LANES>();
        let (next_words, _) = self.drawn[1..].as_chunks::<LANES>();
        let mut first_cell = u16x8::splat(simd, 0);
        let mut count = 0;

        for (cells, next_cells) in zip(words, next_words) {
            let is_end = !equal_cells(simd, cells, next_cells);
            let room = &mut self.ends[count..][..LANES];

            // Eight ends are stored for each byte, whether or not it has so many. A loop of
            // unpredictable length costs more.
            let mut found = 0;
            for byte in is_end.to_le_bytes() {
                let places = u16x8::from_slice(simd, &SET_BITS[usize::from(byte)]);
                (first_cell + places).store_slice(&mut room[found..found + 8]);
                found += byte.count_ones() as usize;
                first_cell += 8;
            }
            count += found;
        }
        count
    }

    /// Adds the runs that end at the first `run_count` of `self.ends` to the batch.
    #[inline(always)]
    fn add_row(&mut self, band: &Band<'_>, run_count: usize) {
        let drawn = &self.drawn[..MAX_CELLS];
        let cell_width = band.cell_width as u32;

        let mut start = 0;
        let runs = self.ends[..run_count].iter().map(move |&end| {
            let next_start = u32::from(end) + 1;
            let cells = next_start - start;
            start = next_start;
            Run {
                color: drawn[usize::from(end)],
                length: cells * cell_width,
            }
        });
        let first = self.batch.len();
        self.batch.extend(runs);

        self.batch[first].length -= band.cut_left as u32;
        self.batch[first + run_count - 1].length -= band.cut_right as u32;
    }
}

/// Makes `height` rows out of the one that runs from `row_start` to the end of `runs`.
#[inline(always)]
fn repeat_row(runs: &mut Vec<Run>, row_start: usize, height: usize) {
    let first = runs[row_start];
    let last_index = runs.len() - 1;

    if last_index == row_start {
        runs[row_start].length *= height as u32;
        return;
    }

    // What repeats is the rest of a row with the first run of the next, which may join the last.
    // The bottom row has no next, so that run is taken off again.
    if runs[last_index].color == first.color {
        runs[last_index].length += first.length;
        repeat_tail(runs, row_start + 1, height);
        let last_index = runs.len() - 1;
        runs[last_index].length -= first.length;
    } else {
        runs.push(first);
        repeat_tail(runs, row_start + 1, height);
        runs.pop();
    }
}

/// Makes the runs from `start` on occur this many times. Doubling takes the fewest copies.
#[inline(always)]
fn repeat_tail(runs: &mut Vec<Run>, start: usize, times: usize) {
    let end = start + (runs.len() - start) * times;
    while runs.len() < end {
        let count = (runs.len() - start).min(end - runs.len());
        runs.extend_from_within(start..start + count);
    }
}

/// In the last word of a row of this many cells, the bits that stand for no cell.
#[inline(always)]
fn bits_past_end(cell_count: usize) -> u64 {
    let last_bit = (cell_count - 1) % LANES;
    !1 << last_bit
}

/// A bit for each place at which the cells are the same.
#[inline(always)]
fn equal_cells<S: Simd>(simd: S, one: &[u8; LANES], other: &[u8; LANES]) -> u64 {
    let other = u8x64::from_slice(simd, other);
    u8x64::from_slice(simd, one).simd_eq(other).to_bitmask()
}
