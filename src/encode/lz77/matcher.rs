//! Turning rows into tokens, a slice of a few rows at a time.

use std::ops::Range;

use super::alphabet::Alphabet;
use super::band::{BytePosition, CurrentBand};
use super::candidates::{Candidates, FoundBy};
use super::choice::CopyPicker;
use super::limits::{Effort, Pacer, SearchLimits};
use super::prices::{Price, Prices};
use super::rows::Rows;
use super::search::MatchFinder;
use super::tokens::{BackCopy, TokenList, Tokens};

/// A slice ends with the row that brings it to this many runs. No copy is weighed against one in
/// another slice, but only between slices can prices and limits change.
const USUAL_SLICE_RUNS: usize = 192;
const THOROUGH_SLICE_RUNS: usize = 4096;

/// Prices are worked out anew at this many tokens, and then whenever the number has doubled.
const FIRST_REVIEW: usize = 100;

/// How often a thorough search starts again, at the prices that follow from its last result.
const THOROUGH_PASSES: usize = 3;

/// The literals and copies that make every line of `rows`.
pub fn tokenize<D: Alphabet>(rows: &Rows, alphabet: &D, effort: Effort) -> Tokens {
    let first_guess = Prices::guess(alphabet, rows);
    let mut tokens = Matcher::new(rows, alphabet, first_guess).run_quickly();

    if effort == Effort::Thorough {
        for _ in 0..THOROUGH_PASSES {
            let prices = Prices::of_whole(alphabet, &tokens.counts);
            tokens = Matcher::new(rows, alphabet, prices).run_thoroughly();
        }
    }
    tokens
}

/// Some whole bands, whose copies are chosen together.
struct Slice {
    start: BytePosition,
    end: BytePosition,
    /// Those of one line of each band.
    runs: usize,
}

/// One pass over a picture.
struct Matcher<'a, D> {
    rows: &'a Rows,
    alphabet: &'a D,
    band: CurrentBand<'a>,
    search: MatchFinder<'a>,
    candidates: Candidates<'a, D>,
    picker: CopyPicker,
    tokens: TokenList<'a, D>,
    /// The row that the next slice starts with.
    next_row: usize,
    /// The row that the last literal was in.
    literal_row: usize,
}

impl<'a, D: Alphabet> Matcher<'a, D> {
    fn new(rows: &'a Rows, alphabet: &'a D, prices: Prices<'a, D>) -> Self {
        Self {
            rows,
            alphabet,
            band: CurrentBand::new(rows),
            search: MatchFinder::new(rows),
            candidates: Candidates::new(prices),
            picker: CopyPicker::new(),
            tokens: TokenList::new(alphabet, rows.bytes().len()),
            next_row: 0,
            literal_row: 0,
        }
    }

    /// Learns prices as it goes, and searches widely only where that pays.
    fn run_quickly(mut self) -> Tokens {
        let mut pacer = Pacer::new(self.rows.has_two_values());
        let mut next_review = FIRST_REVIEW;

        while self.next_row < self.rows.count() {
            if self.tokens.count() >= next_review {
                self.candidates.prices = Prices::of_part(self.alphabet, self.tokens.counts());
                next_review = 2 * self.tokens.count();
            }

            let limits = pacer.next_limits();
            let slice = self.search_slice(USUAL_SLICE_RUNS, limits);
            let saving = self.take_best_copies(&slice);

            if limits.is_some() {
                let as_literals = slice.end.literal_price - slice.start.literal_price;
                let narrow_price = as_literals - self.narrow_saving();
                pacer.report(slice.runs, as_literals - saving, narrow_price);
            }
        }
        self.tokens.finish()
    }

    fn run_thoroughly(mut self) -> Tokens {
        while self.next_row < self.rows.count() {
            let slice = self.search_slice(THOROUGH_SLICE_RUNS, Some(SearchLimits::THOROUGH));
            self.take_best_copies(&slice);
        }
        self.tokens.finish()
    }

    /// Collects the candidates of the next slice.
    fn search_slice(&mut self, least_runs: usize, limits: Option<SearchLimits>) -> Slice {
        let start = self.band.end;
        self.candidates.start_slice(start, self.tokens.last_copy());

        let mut runs = 0;
        while runs < least_runs && self.next_row < self.rows.count() {
            self.band.move_to(self.next_row, &self.candidates.prices);
            self.search.search(&self.band, limits, &mut self.candidates);

            runs += self.band.run_count;
            self.next_row += 1;
        }

        self.candidates.finish_slice();
        Slice {
            start,
            end: self.band.end,
            runs,
        }
    }

    /// Adds the tokens of the slice that was just searched. Returns what its copies save.
    fn take_best_copies(&mut self, slice: &Slice) -> Price {
        let candidates = self.candidates.all().iter();
        let saving = self.picker.choose(candidates, &self.candidates.prices);

        let mut add_literals = |tokens: &mut TokenList<'_, D>, offsets: Range<usize>| {
            let add = |bytes: &[u8]| tokens.add_literals(bytes);
            self.rows.read(offsets, &mut self.literal_row, add);
        };

        let mut done = slice.start.offset;
        for copy in self.picker.chosen() {
            add_literals(&mut self.tokens, done..copy.offsets.start);
            self.tokens.add_copy(BackCopy {
                length: copy.offsets.len(),
                distance: copy.distance,
            });
            done = copy.offsets.end;
        }
        add_literals(&mut self.tokens, done..slice.end.offset);
        saving
    }

    /// What the same slice would have saved without the wider search.
    fn narrow_saving(&mut self) -> Price {
        let candidates = self.candidates.all().iter();
        let narrow = candidates.filter(|candidate| candidate.origin != FoundBy::Wide);
        self.picker.choose(narrow, &self.candidates.prices)
    }
}
