//! Finding where a part of a row was seen before, anywhere in the picture.
//!
//! This is a hash chain, as in zlib. But its key is a run and the byte after it, not a number of bytes. So it means the same
//! at any scale, and there is nothing to do inside a run.

use super::alphabet::Alphabet;
use super::band::CurrentBand;
use super::candidates::{Candidates, FoundBy};
use super::limits::SearchLimits;
use crate::slices::{equal_prefix, equal_suffix};

/// Fibonacci hashing: 2^64 divided by the golden ratio.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

/// The table has a bucket for about every byte of the picture, within these powers of two.
const MIN_BUCKET_BITS: u32 = 6;
const MAX_BUCKET_BITS: u32 = 15;

/// The table starts afresh once it holds this many runs, which bounds its memory.
const MAX_ENTRIES: usize = 1 << 19;

/// A match is followed to the left for at most this many bytes, or a row could take quadratic time.
const MAX_LEFTWARDS: usize = 1024;

/// The start of a run.
#[derive(Clone, Copy, Default)]
struct ChainEntry {
    position: u32,
    /// The number of the one before it in its bucket.
    earlier: u32,
}

/// The runs that have been seen so far.
pub struct HashChain {
    /// The number of the latest sighting in each bucket.
    latest: Vec<u32>,
    bucket_bits: u32,
    /// Number 0 is no sighting: it ends every bucket's list.
    entries: Vec<ChainEntry>,
}

impl HashChain {
    /// An empty table for a picture of this many bytes. It takes no memory until it is used.
    pub fn new(bytes: usize) -> Self {
        let bucket_bits = bytes.max(1).ilog2().clamp(MIN_BUCKET_BITS, MAX_BUCKET_BITS);
        Self {
            latest: Vec::new(),
            bucket_bits,
            entries: Vec::new(),
        }
    }

    /// Adds a band's runs, and offers the matches for them.
    pub fn search<D: Alphabet>(
        &mut self,
        band: &CurrentBand<'_>,
        limits: SearchLimits,
        found: &mut Candidates<'_, D>,
    ) {
        if self.entries.is_empty() || self.entries.len() > MAX_ENTRIES {
            self.latest = vec![0; 1 << self.bucket_bits];
            self.entries = vec![ChainEntry::default()];
        }
        let row = band.row;

        let mut run_start = 0;
        let mut matched_to = 0;

        band.runs.for_each_difference(|run_last| {
            let column = run_last + 1;
            let length = (column - run_start) as u8;
            let key = u32::from_le_bytes([row[run_last], length, row[column], 0]);
            run_start = column;

            let earlier = self.add(key, band.number * row.len() + column);
            if column + limits.overlap >= matched_to {
                let sources = self.positions_from(earlier).take(limits.depth);
                matched_to = matched_to.max(offer_matches(band, column, sources, found));
            }
        });
    }

    /// Notes that `key` is at `position`. Returns the number of the sighting before it.
    #[inline(always)]
    fn add(&mut self, key: u32, position: usize) -> u32 {
        let bucket = u64::from(key).wrapping_mul(SPREAD) >> (u64::BITS - self.bucket_bits);
        let number = self.entries.len() as u32;
        let earlier = std::mem::replace(&mut self.latest[bucket as usize], number);

        self.entries.push(ChainEntry {
            position: position as u32,
            earlier,
        });
        earlier
    }

    /// The position of a sighting, and then those of the earlier ones in its bucket.
    #[inline(always)]
    fn positions_from(&self, mut number: u32) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            if number == 0 {
                return None;
            }
            let entry = self.entries[number as usize];
            number = entry.earlier;
            Some(entry.position as usize)
        })
    }
}

/// Offers what the row has in common with each source, to both sides of `column`. Returns the
/// furthest column that a useful match reached.
#[inline(always)]
fn offer_matches<D: Alphabet>(
    band: &CurrentBand<'_>,
    column: usize,
    sources: impl Iterator<Item = usize>,
    found: &mut Candidates<'_, D>,
) -> usize {
    let bytes = band.rows.bytes();
    let left_part = &band.row[column.saturating_sub(MAX_LEFTWARDS)..column];
    let right_part = &band.row[column..];

    let mut longest = 0;
    let mut furthest_right = 0;
    let mut matched_to = 0;

    for source in sources {
        if band.rows.distance(source, band.number, column) > D::MAX_DISTANCE {
            break;
        }

        let right = equal_prefix(right_part, &bytes[source..]);
        if right == 0 {
            continue;
        }
        let left = equal_suffix(left_part, &bytes[..source]);

        // Each source is further away than the last, and so dearer. It must do more.
        if left + right <= longest && right <= furthest_right {
            continue;
        }
        longest = longest.max(left + right);
        furthest_right = furthest_right.max(right);

        let columns = column - left..column + right;
        let distance = band
            .rows
            .distance(source - left, band.number, columns.start);
        if found.offer(band, 0, columns, distance, FoundBy::Wide) {
            matched_to = matched_to.max(column + right);
        }
    }
    matched_to
}
