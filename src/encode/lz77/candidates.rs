//! The copies that are possible in a slice of the picture.

use std::ops::Range;

use super::alphabet::Alphabet;
use super::band::{BytePosition, CurrentBand};
use super::prices::{Price, Prices};
use super::tokens::BackCopy;

/// The most copies that are followed from one band into the next.
const MAX_OPEN: usize = 8;

/// Room for a slice of a small frame, where growing a list would cost more than filling it.
pub const TYPICAL_COUNT: usize = 128;

/// How a copy was found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FoundBy {
    /// It extends the previous slice's last copy, and so needs no new token.
    Continued,
    /// As a run or a repeated row.
    Narrow,
    /// By the wider search.
    Wide,
}

/// A stretch of the picture that is the same as the one `distance` bytes before it.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub start: BytePosition,
    pub end: BytePosition,
    pub distance: usize,
    pub origin: FoundBy,
    /// How much less all of it costs as a copy than as literals.
    pub saving: Price,
}

impl Candidate {
    /// How much less its part from `start` on costs as a copy than as literals.
    #[inline(always)]
    pub fn saving_from<D: Alphabet>(&self, start: BytePosition, prices: &Prices<'_, D>) -> Price {
        let copy = BackCopy {
            length: self.end.offset - start.offset,
            distance: self.distance,
        };
        let as_literals = self.end.literal_price - start.literal_price;

        let is_joined = self.origin == FoundBy::Continued && start.offset == self.start.offset;
        if is_joined && copy.length < D::MAX_LENGTH {
            as_literals
        } else if copy.length < D::MIN_LENGTH {
            0
        } else {
            as_literals - prices.of_copy(copy)
        }
    }
}

/// Collects the candidates that save something.
pub struct Candidates<'a, D> {
    pub prices: Prices<'a, D>,
    /// Those whose end is known.
    closed: Vec<Candidate>,
    /// How many of them are in the order of their ends.
    sorted: usize,
    /// Those that reach the end of the latest band, and may go on.
    open: Vec<Candidate>,
}

impl<'a, D: Alphabet> Candidates<'a, D> {
    pub fn new(prices: Prices<'a, D>) -> Self {
        Self {
            prices,
            closed: Vec::with_capacity(TYPICAL_COUNT),
            sorted: 0,
            open: Vec::with_capacity(MAX_OPEN),
        }
    }

    /// Begins a slice at `start`. `last_copy` is what the slice before ended with.
    pub fn start_slice(&mut self, start: BytePosition, last_copy: Option<BackCopy>) {
        self.closed.clear();
        self.sorted = 0;

        if let Some(copy) = last_copy {
            self.open.push(Candidate {
                start,
                end: start,
                distance: copy.distance,
                origin: FoundBy::Continued,
                saving: 0,
            });
        }
    }

    /// Follows the open candidates into the next band.
    pub fn start_band(&mut self, band: &CurrentBand<'_>) {
        self.sort();

        for index in (0..self.open.len()).rev() {
            let candidate = &mut self.open[index];
            candidate.end = band.reach(0, candidate.distance);

            if candidate.end.offset < band.end.offset {
                let candidate = self.open.swap_remove(index);
                self.close(candidate);
            }
        }
    }

    /// Offers a copy for some columns, `down` lines below the band's first. Returns whether it is
    /// of any use.
    #[inline(always)]
    pub fn offer(
        &mut self,
        band: &CurrentBand<'_>,
        down: usize,
        columns: Range<usize>,
        distance: usize,
        origin: FoundBy,
    ) -> bool {
        if distance > D::MAX_DISTANCE {
            return false;
        }

        let end = if columns.end == band.row.len() {
            band.reach(down + 1, distance)
        } else {
            band.boundary(down, columns.end)
        };
        let candidate = Candidate {
            start: band.boundary(down, columns.start),
            end,
            distance,
            origin,
            saving: 0,
        };

        if end.offset < band.end.offset || self.open.len() == MAX_OPEN {
            return self.close(candidate);
        }

        // Two with one distance and one end are the same stretch.
        if self.open.iter().all(|open| open.distance != distance) {
            self.open.push(candidate);
        }
        true
    }

    /// Ends the slice with the latest band.
    pub fn finish_slice(&mut self) {
        while let Some(candidate) = self.open.pop() {
            self.close(candidate);
        }
        self.sort();
    }

    /// Those of a finished slice, in the order of their ends.
    pub fn all(&self) -> &[Candidate] {
        &self.closed
    }

    /// Keeps a candidate if it saves something, and says whether it does.
    #[inline(always)]
    fn close(&mut self, mut candidate: Candidate) -> bool {
        candidate.saving = candidate.saving_from(candidate.start, &self.prices);

        let is_useful = candidate.saving > 0;
        if is_useful {
            self.closed.push(candidate);
        }
        is_useful
    }

    /// Those of one band all end before those of the next, so each band's are sorted alone.
    fn sort(&mut self) {
        self.closed[self.sorted..].sort_by_key(|candidate| candidate.end.offset);
        self.sorted = self.closed.len();
    }
}
