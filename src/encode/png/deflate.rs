//! A zlib stream of one deflate block, as RFC 1950 and RFC 1951 describe them.

use crate::encode::lz77::{
    Alphabet, BitWriter, CodeLengths, CodeSymbol, Effort, HuffmanCode, MAX_CODE_BITS, Rows, Tokens,
    tokenize,
};

/// Deflate with a window of 32 KiB. The second byte is a check on the first.
const ZLIB_HEADER: [u8; 2] = [0x78, 0x9c];

// The kinds of block.
const FIXED_CODES: u64 = 1;
const OWN_CODES: u64 = 2;

/// The symbol between the literals and the lengths.
const END_OF_BLOCK: usize = 256;
const FIRST_LENGTH: usize = 257;

/// The most bytes that one copy can have. That length has a symbol to itself.
pub const LONGEST_COPY: usize = 258;
const LONGEST_COPY_SYMBOL: usize = 285;

/// How many bytes back a copy can reach.
pub const LONGEST_DISTANCE: usize = 32_768;

/// Only for a block of fewer bits than this are the fixed codes tried.
const TINY_BLOCK_BITS: u64 = 2000;

/// The order in which a block gives the code for its code lengths.
const CODE_LENGTH_ORDER: [usize; 19] = [
    16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15,
];

/// The modulus of Adler-32.
const ADLER_PRIME: u64 = 65_521;

struct Deflate;

impl Alphabet for Deflate {
    const MIN_LENGTH: usize = 3;
    const MAX_LENGTH: usize = LONGEST_COPY;
    const MAX_DISTANCE: usize = LONGEST_DISTANCE;

    #[inline(always)]
    fn length_symbol(&self, length: usize) -> CodeSymbol {
        if length == Self::MAX_LENGTH {
            return CodeSymbol::plain(LONGEST_COPY_SYMBOL);
        }
        CodeSymbol::of_number(length - Self::MIN_LENGTH, 2).after(FIRST_LENGTH)
    }

    #[inline(always)]
    fn distance_symbol(&self, distance: usize) -> CodeSymbol {
        CodeSymbol::of_number(distance - 1, 1)
    }
}

/// The zlib stream of every line of `rows`.
pub fn compress(rows: &Rows, effort: Effort) -> Vec<u8> {
    let mut tokens = tokenize(rows, &Deflate, effort);
    tokens.counts.main[END_OF_BLOCK] = 1;

    let mut block = Block::with_own_codes(&tokens);
    let own_bits = block.total_bits(&tokens);

    // Describing its own codes may cost a tiny frame more than they save.
    if own_bits < TINY_BLOCK_BITS {
        let fixed = Block::with_fixed_codes();
        if fixed.total_bits(&tokens) < own_bits {
            block = fixed;
        }
    }

    let mut bytes = block.finish(&tokens);
    bytes.extend(adler32(rows).to_be_bytes());
    bytes
}

/// A stream that has been written as far as its tokens.
struct Block {
    out: BitWriter,
    main: HuffmanCode,
    distances: HuffmanCode,
}

impl Block {
    fn with_own_codes(tokens: &Tokens) -> Self {
        let main = HuffmanCode::complete(&tokens.counts.main, MAX_CODE_BITS);
        let distances = HuffmanCode::complete(&tokens.counts.distances, MAX_CODE_BITS);
        let main_lengths = main.used_lengths();
        let distance_lengths = distances.used_lengths();

        let mut out = start_stream(OWN_CODES);
        out.write((main_lengths.len() - FIRST_LENGTH) as u64, 5);
        out.write((distance_lengths.len() - 1) as u64, 5);

        let lengths = CodeLengths::new(&[main_lengths, distance_lengths].concat());
        lengths.write_code(&mut out, &CODE_LENGTH_ORDER);
        lengths.write_lengths(&mut out);

        Self {
            out,
            main,
            distances,
        }
    }

    fn with_fixed_codes() -> Self {
        let mut main_lengths = vec![8; 288];
        main_lengths[144..256].fill(9);
        main_lengths[256..280].fill(7);

        Self {
            out: start_stream(FIXED_CODES),
            main: HuffmanCode::of_lengths(main_lengths),
            distances: HuffmanCode::of_lengths(vec![5; 32]),
        }
    }

    fn total_bits(&self, tokens: &Tokens) -> u64 {
        self.out.bit_count() + tokens.total_bits(&self.main, &self.distances)
    }

    fn finish(mut self, tokens: &Tokens) -> Vec<u8> {
        tokens.write(&mut self.out, &self.main, &self.distances);
        self.main
            .write(&mut self.out, CodeSymbol::plain(END_OF_BLOCK));
        self.out.finish()
    }
}

fn start_stream(block_kind: u64) -> BitWriter {
    let mut out = BitWriter::default();
    out.write(u16::from_le_bytes(ZLIB_HEADER).into(), 16);

    let is_last_block = true;
    out.write_flag(is_last_block);
    out.write(block_kind, 2);
    out
}

/// The checksum of every line. It reads each row once, however often that repeats.
///
/// Adler-32 is two sums: `low` is 1 plus all the bytes, and `high` adds up `low` after each byte.
fn adler32(rows: &Rows) -> u32 {
    let width = rows.width() as u64;
    let mut low = 1;
    let mut high = 0;

    for (row, height) in rows.iter() {
        // The sums of this row alone, with `low` starting from 0.
        let mut sums = simd_adler32::Adler32::from_checksum(0);
        sums.write(row);
        let row_low = u64::from(sums.finish() & 0xffff);
        let row_high = u64::from(sums.finish() >> 16);

        for _ in 0..height {
            high += width * low + row_high;
            low += row_low;
            if low >= ADLER_PRIME {
                low -= ADLER_PRIME;
            }
        }
        high %= ADLER_PRIME;
    }
    ((high << 16) | low) as u32
}
