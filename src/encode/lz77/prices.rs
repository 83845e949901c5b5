//! Estimates of how many bits each token will take.
//!
//! The Huffman codes follow from the tokens, so they are not known while the tokens are chosen.
//! All is in whole numbers, so that every processor makes the same choices.

use super::alphabet::{Alphabet, CodeSymbol, DISTANCE_SYMBOLS, LITERALS, MAIN_SYMBOLS};
use super::rows::Rows;
use super::tokens::{BackCopy, Counts};

/// In sixteenths of a bit.
pub type Price = i64;

const FRACTION_BITS: u32 = 4;
pub const ONE_BIT: Price = 1 << FRACTION_BITS;

/// A first guess looks at this many rows, and takes longer runs than this to be copies.
const SAMPLE_ROWS: usize = 6;
const LONGEST_LITERAL_RUN: usize = 6;

/// Guessed prices of a length, of a distance, and of the two commonest distances: 1 and a line.
const GUESSED_LENGTH: Price = 6 * ONE_BIT;
const GUESSED_DISTANCE: Price = 5 * ONE_BIT;
const GUESSED_COMMON_DISTANCE: Price = 3 * ONE_BIT / 2;

/// About what each symbol that is used adds to the description of its code.
const DESCRIPTION: Price = 4 * ONE_BIT;

/// The price of each symbol.
pub struct Prices<'a, D> {
    alphabet: &'a D,
    main: [Price; MAIN_SYMBOLS],
    distances: [Price; DISTANCE_SYMBOLS],
}

impl<'a, D: Alphabet> Prices<'a, D> {
    /// Prices to start with, from a look at some of the rows.
    pub fn guess(alphabet: &'a D, rows: &Rows) -> Self {
        let mut counts = [0; MAIN_SYMBOLS];

        // With a grid every second row is a line, so the step must be odd.
        let step = (rows.count() / SAMPLE_ROWS) | 1;

        for number in (step / 2..rows.count()).step_by(step) {
            for run in rows.row(number).chunk_by(u8::eq) {
                let byte = usize::from(run[0]);
                if run.len() > LONGEST_LITERAL_RUN {
                    counts[byte] += 1;
                    counts[LITERALS] += 1;
                } else {
                    counts[byte] += run.len() as u32;
                }
            }
        }

        let mut main = prices_of(&counts, 0);
        main[LITERALS..].fill(GUESSED_LENGTH);

        let mut distances = [GUESSED_DISTANCE; DISTANCE_SYMBOLS];
        for distance in [1, rows.width().min(D::MAX_DISTANCE)] {
            let symbol = alphabet.distance_symbol(distance);
            distances[usize::from(symbol.index)] = GUESSED_COMMON_DISTANCE;
        }

        Self {
            alphabet,
            main,
            distances,
        }
    }

    /// The prices that follow from the tokens of the picture so far.
    pub fn of_part(alphabet: &'a D, counts: &Counts) -> Self {
        Self::of_counts(alphabet, counts, 0)
    }

    /// The prices that follow from the tokens of the whole picture. Here it is known which symbols
    /// are rare, so they bear what it costs to have them at all.
    pub fn of_whole(alphabet: &'a D, counts: &Counts) -> Self {
        Self::of_counts(alphabet, counts, DESCRIPTION)
    }

    fn of_counts(alphabet: &'a D, counts: &Counts, description: Price) -> Self {
        Self {
            alphabet,
            main: prices_of(&counts.main, description),
            distances: prices_of(&counts.distances, description),
        }
    }

    #[inline(always)]
    pub fn of_literal(&self, byte: u8) -> Price {
        self.main[usize::from(byte)]
    }

    /// Of a copy of any length, which may have to be split.
    #[inline(always)]
    pub fn of_copy(&self, copy: BackCopy) -> Price {
        let distance = price_of(
            &self.distances,
            self.alphabet.distance_symbol(copy.distance),
        );
        let piece = |length: usize| {
            let symbol = self.alphabet.length_symbol(length.max(D::MIN_LENGTH));
            price_of(&self.main, symbol) + distance
        };

        if copy.length <= D::MAX_LENGTH {
            return piece(copy.length);
        }
        let full_pieces = (copy.length - 1) / D::MAX_LENGTH;
        let rest = copy.length - full_pieces * D::MAX_LENGTH;
        full_pieces as Price * piece(D::MAX_LENGTH) + piece(rest)
    }
}

/// Of a symbol with its extra bits.
#[inline(always)]
fn price_of(prices: &[Price], symbol: CodeSymbol) -> Price {
    prices[usize::from(symbol.index)] + Price::from(symbol.extra_bits) * ONE_BIT
}

/// The prices of one alphabet. The uses of a symbol share the price of its `description`.
fn prices_of<const SYMBOLS: usize>(
    counts: &[u32; SYMBOLS],
    description: Price,
) -> [Price; SYMBOLS] {
    let total: u32 = counts.iter().sum();
    let used_once = log2(total + 1);
    let never_used = used_once + ONE_BIT + description;

    let mut prices = [never_used; SYMBOLS];
    for (price, &count) in prices.iter_mut().zip(counts) {
        if count > 0 {
            // No code is shorter than a bit.
            let code = ONE_BIT.max(used_once - log2(count));
            *price = code + description / Price::from(count);
        }
    }
    prices
}

/// In sixteenths, interpolated linearly between powers of two. The number must not be 0.
fn log2(number: u32) -> Price {
    let whole = number.ilog2();
    let fraction = ((Price::from(number) << FRACTION_BITS) >> whole) - ONE_BIT;
    Price::from(whole) * ONE_BIT + fraction
}
