//! Images within a lossless WebP: a group of five Huffman codes, and then the pixels.
//!
//! The codes are for green and the lengths of copies, then red, blue, alpha and distances.

use std::sync::LazyLock;

use crate::encode::lz77::{
    Alphabet, BitWriter, CodeLengths, CodeSymbol, Effort, HuffmanCode, MAX_CODE_BITS, Rows,
    tokenize,
};
use crate::frame::Rgba;
use crate::math::bits_for;

/// The values of a channel. In green's alphabet, the lengths come after them.
const CHANNEL_SYMBOLS: usize = 256;
const GREEN_SYMBOLS: usize = CHANNEL_SYMBOLS + 24;

/// Where in an [`Rgba`] each channel is, in the order of the codes.
const GREEN_RED_BLUE_ALPHA: [usize; 4] = [GREEN, 0, 2, 3];
const GREEN: usize = 1;

/// The order in which a stream gives the code for its code lengths.
const CODE_LENGTH_ORDER: [usize; 19] = [
    17, 18, 0, 1, 2, 3, 4, 5, 16, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15,
];

/// How many of the first numbers of distances stand for [`NEIGHBORS`].
const NEIGHBOR_COUNT: usize = 120;

/// A pixel that lies this far to the left and up.
struct Neighbor {
    left: isize,
    up: isize,
}

/// The pixels that have a number of their own, in the format's order, which is nearest first.
static NEIGHBORS: LazyLock<Vec<Neighbor>> = LazyLock::new(|| {
    let mut neighbors = Vec::new();
    for up in 0..=7 {
        let least_left = if up == 0 { 1 } else { -7 };
        for left in least_left..=8 {
            neighbors.push(Neighbor { left, up });
        }
    }
    neighbors.sort_by_key(|&Neighbor { left, up }| (left * left + up * up, left.abs(), left < 0));
    neighbors
});

/// The numbering of copies in an image of a certain width.
struct Vp8l {
    /// The number of each distance, up to that of the farthest neighbour.
    near_numbers: Vec<u32>,
}

impl Vp8l {
    fn new(width: usize) -> Self {
        let distances = 0..=7 * width + 8;
        let mut near_numbers: Vec<u32> = distances
            .map(|distance| far_number(distance) as u32)
            .collect();

        // In a narrow image several neighbours are one pixel. The lowest number is written last.
        for (number, neighbor) in NEIGHBORS.iter().enumerate().rev() {
            let distance = neighbor.up * width as isize + neighbor.left;
            if distance > 0 {
                near_numbers[distance as usize] = number as u32;
            }
        }
        Self { near_numbers }
    }
}

/// The number of a distance that is not a neighbour's.
fn far_number(distance: usize) -> usize {
    NEIGHBOR_COUNT + distance - 1
}

impl Alphabet for Vp8l {
    const MIN_LENGTH: usize = 1;
    const MAX_LENGTH: usize = 4096;
    const MAX_DISTANCE: usize = (1 << 20) - NEIGHBOR_COUNT;

    #[inline(always)]
    fn length_symbol(&self, length: usize) -> CodeSymbol {
        CodeSymbol::of_number(length - 1, 1).after(CHANNEL_SYMBOLS)
    }

    #[inline(always)]
    fn distance_symbol(&self, distance: usize) -> CodeSymbol {
        let number = match self.near_numbers.get(distance) {
            Some(&number) => number as usize,
            None => far_number(distance),
        };
        CodeSymbol::of_number(number, 1)
    }
}

/// Writes an image whose green channel is `rows`, and whose other channels are 0.
pub fn write_green_image(out: &mut BitWriter, rows: &Rows, effort: Effort) {
    let tokens = tokenize(rows, &Vp8l::new(rows.width()), effort);

    let green = write_code(out, &tokens.counts.main[..GREEN_SYMBOLS]);
    for _other_channel in 0..3 {
        write_short_code(out, 0, None);
    }
    let distances = write_code(out, &tokens.counts.distances);

    tokens.write(out, &green, &distances);
}

/// Writes an image of a few pixels, with no copies.
pub fn write_colors(out: &mut BitWriter, colors: &[Rgba]) {
    let mut codes = Vec::new();
    for channel in GREEN_RED_BLUE_ALPHA {
        let symbols = match channel {
            GREEN => GREEN_SYMBOLS,
            _ => CHANNEL_SYMBOLS,
        };
        let mut counts = vec![0; symbols];
        for color in colors {
            counts[usize::from(color[channel])] += 1;
        }
        codes.push(write_code(out, &counts));
    }
    write_unused_code(out);

    for color in colors {
        for (code, channel) in codes.iter().zip(GREEN_RED_BLUE_ALPHA) {
            code.write_literals(out, &[color[channel]]);
        }
    }
}

/// Writes a group of codes with which every pixel is `color`, and takes no bits.
pub fn write_group_of_one_color(out: &mut BitWriter, color: Rgba) {
    for channel in GREEN_RED_BLUE_ALPHA {
        write_short_code(out, color[channel], None);
    }
    write_unused_code(out);
}

/// Writes the best code for symbols that occur this often, and returns it.
fn write_code(out: &mut BitWriter, counts: &[u32]) -> HuffmanCode {
    let code = HuffmanCode::new(counts, MAX_CODE_BITS);

    let used = (0..counts.len()).filter(|&symbol| counts[symbol] > 0);
    let first_used: Vec<_> = used.take(3).map(u8::try_from).collect();
    match first_used[..] {
        [] => write_unused_code(out),
        [Ok(only)] => write_short_code(out, only, None),
        [Ok(first), Ok(second)] => write_short_code(out, first, Some(second)),
        _ => write_long_code(out, &code),
    }
    code
}

/// Even a code that is never used must have a symbol.
fn write_unused_code(out: &mut BitWriter) {
    write_short_code(out, 0, None);
}

/// Writes a code of one or two symbols, by naming them.
fn write_short_code(out: &mut BitWriter, first: u8, second: Option<u8>) {
    let is_short = true;
    out.write_flag(is_short);
    out.write_flag(second.is_some());

    let needs_a_byte = first > 1;
    out.write_flag(needs_a_byte);
    out.write(first.into(), if needs_a_byte { 8 } else { 1 });

    if let Some(second) = second {
        out.write(second.into(), 8);
    }
}

/// Writes any code, by the length of each symbol.
fn write_long_code(out: &mut BitWriter, code: &HuffmanCode) {
    let is_short = false;
    out.write_flag(is_short);

    let lengths = CodeLengths::new(code.used_lengths());
    lengths.write_code(out, &CODE_LENGTH_ORDER);

    // Saying how many symbols follow spares the zeros after them. The count is stored less 2, in
    // a number of pairs of bits, which is stored less 1.
    let has_count = true;
    let count = lengths.symbol_count() - 2;
    let pairs = bits_for(count + 1).div_ceil(2).max(1);
    out.write_flag(has_count);
    out.write(u64::from(pairs - 1), 3);
    out.write(count as u64, 2 * pairs);

    lengths.write_lengths(out);
}
