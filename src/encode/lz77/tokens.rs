//! A picture as literals and copies, and writing those with Huffman codes.

use super::alphabet::{Alphabet, CodeSymbol, DISTANCE_SYMBOLS, MAIN_SYMBOLS};
use super::bits::BitWriter;
use super::huffman::HuffmanCode;

/// `length` bytes that are the same as those `distance` bytes before them.
#[derive(Clone, Copy, Default)]
pub struct BackCopy {
    pub length: usize,
    pub distance: usize,
}

/// A copy that is short enough for the format.
struct CodedCopy {
    /// How many of all the literals come before it.
    literals_before: u32,
    length: CodeSymbol,
    distance: CodeSymbol,
}

/// How often each symbol occurs.
pub struct Counts {
    /// Of literals and lengths.
    pub main: [u32; MAIN_SYMBOLS],
    pub distances: [u32; DISTANCE_SYMBOLS],
}

/// The literals and copies of a picture.
pub struct Tokens {
    literals: Vec<u8>,
    copies: Vec<CodedCopy>,
    pub counts: Counts,
    extra_bits: u64,
}

impl Tokens {
    /// How many bits [`Self::write`] takes.
    pub fn total_bits(&self, main: &HuffmanCode, distances: &HuffmanCode) -> u64 {
        let main_bits = main.total_bits(&self.counts.main);
        main_bits + distances.total_bits(&self.counts.distances) + self.extra_bits
    }

    /// Writes them with a code for the main alphabet, and one for distances.
    pub fn write(&self, out: &mut BitWriter, main: &HuffmanCode, distances: &HuffmanCode) {
        out.reserve(self.total_bits(main, distances));

        let mut written = 0;
        for copy in &self.copies {
            let literals = written..copy.literals_before as usize;
            written = literals.end;
            main.write_literals(out, &self.literals[literals]);

            main.write(out, copy.length);
            distances.write(out, copy.distance);
        }
        main.write_literals(out, &self.literals[written..]);
    }
}

/// Collects tokens. It joins neighbouring copies from one distance, and splits those too long.
pub struct TokenList<'a, D> {
    alphabet: &'a D,
    tokens: Tokens,
    /// The last copy, while it may still grow. Its length is 0 if there is none.
    open: BackCopy,
}

impl<'a, D: Alphabet> TokenList<'a, D> {
    /// A list for rows of this many bytes in all.
    pub fn new(alphabet: &'a D, bytes: usize) -> Self {
        // Room for those of a typical soup.
        let tokens = Tokens {
            literals: Vec::with_capacity(bytes / 2),
            copies: Vec::with_capacity(bytes / 16),
            counts: Counts {
                main: [0; MAIN_SYMBOLS],
                distances: [0; DISTANCE_SYMBOLS],
            },
            extra_bits: 0,
        };
        Self {
            alphabet,
            tokens,
            open: BackCopy::default(),
        }
    }

    /// The copy that the next one would be joined to, if it had the same distance.
    pub fn last_copy(&self) -> Option<BackCopy> {
        (self.open.length > 0).then_some(self.open)
    }

    /// The counts so far.
    pub fn counts(&self) -> &Counts {
        &self.tokens.counts
    }

    /// How many tokens there are so far.
    pub fn count(&self) -> usize {
        self.tokens.literals.len() + self.tokens.copies.len()
    }

    #[inline]
    pub fn add_literals(&mut self, bytes: &[u8]) {
        self.close_copy();

        self.tokens.literals.extend_from_slice(bytes);
        for &byte in bytes {
            self.tokens.counts.main[usize::from(byte)] += 1;
        }
    }

    /// It may be shorter than [`Alphabet::MIN_LENGTH`] only if it extends the previous copy.
    #[inline]
    pub fn add_copy(&mut self, copy: BackCopy) {
        if copy.distance != self.open.distance {
            self.close_copy();
        }
        self.open.distance = copy.distance;
        self.open.length += copy.length;
    }

    pub fn finish(mut self) -> Tokens {
        self.close_copy();
        self.tokens
    }

    #[inline]
    fn close_copy(&mut self) {
        let tokens = &mut self.tokens;

        while self.open.length > 0 {
            let mut piece = self.open.length;
            if piece > D::MAX_LENGTH {
                // What is left must be long enough for a copy too.
                piece = D::MAX_LENGTH.min(piece - D::MIN_LENGTH);
            }
            self.open.length -= piece;

            let length = self.alphabet.length_symbol(piece);
            let distance = self.alphabet.distance_symbol(self.open.distance);
            tokens.counts.main[usize::from(length.index)] += 1;
            tokens.counts.distances[usize::from(distance.index)] += 1;
            tokens.extra_bits += u64::from(length.extra_bits + distance.extra_bits);
            tokens.copies.push(CodedCopy {
                literals_before: tokens.literals.len() as u32,
                length,
                distance,
            });
        }
    }
}
