//! How both formats store a Huffman code: as its lengths, which have a small code of their own.

use super::alphabet::CodeSymbol;
use super::bits::BitWriter;
use super::huffman::HuffmanCode;

/// The lengths from 0 to 15, and the three kinds of [`Repeat`].
const SYMBOLS: usize = 19;

/// The small code's own lengths are stored in three bits each, and at least four of them.
const LENGTH_BITS: u32 = 3;
const MAX_LENGTH: u8 = 7;
const LEAST_STORED: usize = 4;
const STORED_COUNT_BITS: u32 = 4;

/// A symbol that stands for several equal lengths.
struct Repeat {
    index: u16,
    least: usize,
    extra_bits: u8,
}

const SAME_AGAIN: Repeat = Repeat {
    index: 16,
    least: 3,
    extra_bits: 2,
};
const FEW_ZEROS: Repeat = Repeat {
    index: 17,
    least: 3,
    extra_bits: 3,
};
const MANY_ZEROS: Repeat = Repeat {
    index: 18,
    least: 11,
    extra_bits: 7,
};

/// The lengths of a code, ready to be written.
pub struct CodeLengths {
    symbols: Vec<CodeSymbol>,
    code: HuffmanCode,
}

impl CodeLengths {
    pub fn new(lengths: &[u8]) -> Self {
        let mut symbols = Vec::with_capacity(lengths.len());
        for run in lengths.chunk_by(u8::eq) {
            add_run(&mut symbols, run[0], run.len());
        }

        let mut counts = [0; SYMBOLS];
        for symbol in &symbols {
            counts[usize::from(symbol.index)] += 1;
        }
        Self {
            symbols,
            code: HuffmanCode::complete(&counts, MAX_LENGTH),
        }
    }

    /// How many symbols of the small code the lengths take.
    pub fn symbol_count(&self) -> usize {
        self.symbols.len()
    }

    /// Writes the small code. Each format has its own `order`, with the rarest symbols last.
    pub fn write_code(&self, out: &mut BitWriter, order: &[usize; SYMBOLS]) {
        let lengths = order.map(|symbol| self.code.lengths()[symbol]);
        let last_used = lengths.iter().rposition(|&length| length > 0);
        let stored = LEAST_STORED.max(last_used.unwrap_or(0) + 1);

        out.write((stored - LEAST_STORED) as u64, STORED_COUNT_BITS);
        for &length in &lengths[..stored] {
            out.write(u64::from(length), LENGTH_BITS);
        }
    }

    /// Writes the lengths, in the small code.
    pub fn write_lengths(&self, out: &mut BitWriter) {
        for &symbol in &self.symbols {
            self.code.write(out, symbol);
        }
    }
}

/// Adds the symbols for `count` equal lengths.
fn add_run(symbols: &mut Vec<CodeSymbol>, length: u8, count: usize) {
    let single = CodeSymbol::plain(usize::from(length));

    let mut remaining = count;
    if length == 0 {
        remaining = MANY_ZEROS.add(symbols, remaining);
        remaining = FEW_ZEROS.add(symbols, remaining);
    } else {
        symbols.push(single);
        remaining = SAME_AGAIN.add(symbols, remaining - 1);
    }
    symbols.extend(std::iter::repeat_n(single, remaining));
}

impl Repeat {
    /// Adds symbols for as many of `count` lengths as it can. Returns how many remain.
    fn add(&self, symbols: &mut Vec<CodeSymbol>, mut count: usize) -> usize {
        let most = self.least + (1 << self.extra_bits) - 1;

        while count >= self.least {
            let taken = count.min(most);
            symbols.push(CodeSymbol {
                index: self.index,
                extra_bits: self.extra_bits,
                extra: (taken - self.least) as u32,
            });
            count -= taken;
        }
        count
    }
}
