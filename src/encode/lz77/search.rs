//! Looking for the copies that could make parts of a band.

use rustc_hash::FxHashMap;

use super::alphabet::Alphabet;
use super::band::CurrentBand;
use super::candidates::{Candidates, FoundBy};
use super::compare::Likeness;
use super::hash_chain::HashChain;
use super::limits::SearchLimits;
use super::rows::Rows;
use crate::slices::equal_suffix;

/// The shortest copies that are looked for, in a narrow search and in a wide one. Where a narrow
/// one is enough, literals are so cheap that short copies lose to them.
const LEAST_NARROW: u32 = 5;
const LEAST_WIDE: u32 = 2;

/// What is remembered of the bands above.
pub struct MatchFinder<'a> {
    hash_chain: HashChain,
    /// The number of the latest row with these bytes.
    whole_rows: FxHashMap<&'a [u8], usize>,
    /// Scratch space.
    likeness: Likeness,
}

impl<'a> MatchFinder<'a> {
    pub fn new(rows: &Rows) -> Self {
        Self {
            hash_chain: HashChain::new(rows.bytes().len()),
            whole_rows: FxHashMap::default(),
            likeness: Likeness::default(),
        }
    }

    /// Offers the copies for the next band. With no breadth, those are its runs and its repeats.
    pub fn search<D: Alphabet>(
        &mut self,
        band: &CurrentBand<'a>,
        limits: Option<SearchLimits>,
        found: &mut Candidates<'_, D>,
    ) {
        found.start_band(band);
        offer_repeats(band, found);

        let Some(limits) = limits else {
            offer_runs(band, LEAST_NARROW, found);
            return;
        };
        offer_runs(band, LEAST_WIDE, found);

        // Little beats one copy for a whole row. Grid lines and round cells have many such.
        if self.offer_whole_row(band, found) {
            return;
        }
        self.offer_rows_above(band, limits.rows_up, found);
        self.hash_chain.search(band, limits, found);
    }

    /// Returns whether the row has been seen before, near enough to be of use.
    fn offer_whole_row<D: Alphabet>(
        &mut self,
        band: &CurrentBand<'a>,
        found: &mut Candidates<'_, D>,
    ) -> bool {
        let Some(same) = self.whole_rows.insert(band.row, band.number) else {
            return false;
        };
        let width = band.row.len();
        let source_lines = band.rows.lines(same);
        let mut offer_line = |line: usize| {
            let distance = (band.lines.start - line) * width;
            found.offer(band, 0, 0..width, distance, FoundBy::Wide)
        };

        // Its last line is the nearest, but a copy from its first can go on through the band.
        if source_lines.len() > 1 {
            offer_line(source_lines.start);
        }
        offer_line(source_lines.end - 1)
    }

    /// Offers what is the same as straight above, in each of `count` rows.
    fn offer_rows_above<D: Alphabet>(
        &mut self,
        band: &CurrentBand<'_>,
        count: usize,
        found: &mut Candidates<'_, D>,
    ) {
        for above in (0..band.number).rev().take(count) {
            let last_line = band.rows.lines(above).end - 1;
            let distance = (band.lines.start - last_line) * band.row.len();

            self.likeness.compare(band.row, band.rows.row(above));
            self.likeness.for_each_stretch(LEAST_WIDE, |columns| {
                found.offer(band, 0, columns, distance, FoundBy::Wide);
            });
        }
    }
}

/// Offers the lines that repeat the band's first, as one copy from the line above. It starts
/// earlier if the first line ends as the one above it does.
fn offer_repeats<D: Alphabet>(band: &CurrentBand<'_>, found: &mut Candidates<'_, D>) {
    let width = band.row.len();
    let equal_end = match band.number {
        0 => 0,
        number => equal_suffix(band.row, band.rows.row(number - 1)),
    };
    found.offer(band, 0, width - equal_end..width, width, FoundBy::Narrow);
}

/// Offers each run, after its first byte, as a copy of the byte to the left.
#[inline(always)]
fn offer_runs<D: Alphabet>(band: &CurrentBand<'_>, least: u32, found: &mut Candidates<'_, D>) {
    let width = band.row.len();

    // Repeated lines are normally one copy from above. Their runs are offered too if the line above
    // is out of reach, or if a line needs several copies and has only two runs.
    let has_two_runs = band.run_count == 2;
    let repeats_as_runs = width > D::MAX_DISTANCE || (width > D::MAX_LENGTH && has_two_runs);
    let line_count = if repeats_as_runs { band.lines.len() } else { 1 };

    for down in 0..line_count {
        band.runs.for_each_stretch(least, |sources| {
            let columns = sources.start + 1..sources.end + 1;
            found.offer(band, down, columns, 1, FoundBy::Narrow);
        });
    }
}
