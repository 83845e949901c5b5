//! WebP's lossless bitstream, as RFC 9649 describes it.
//!
//! Its pixels have four channels, each with a Huffman code. Both layouts here put all that matters
//! in green. The other channels have one value each, which takes no bits.

use super::codes::{write_colors, write_green_image, write_group_of_one_color};
use super::part::{FramePart, Indexed};
use crate::encode::lz77::{BitWriter, Effort};
use crate::frame::{Region, Rgba};

// The fields of the header.
const SIGNATURE: u64 = 0x2f;
const SIGNATURE_BITS: u32 = 8;
const SIDE_BITS: u32 = 14;
const VERSION: u64 = 0;
const VERSION_BITS: u32 = 3;

// Flags that say whether something follows.
const A_TRANSFORM: bool = true;
const NO_MORE_TRANSFORMS: bool = false;
const NO_COLOR_CACHE: bool = false;
const ONE_GROUP_OF_CODES: bool = false;
const A_GROUP_FOR_EACH_BLOCK: bool = true;

/// The transform that stores red and blue as their differences from green.
const SUBTRACT_GREEN: u64 = 2;
/// The transform that makes green an index of a palette, or several packed together.
const COLOR_INDEXING: u64 = 3;

/// A block's side is stored as its logarithm, less that of the smallest.
const SMALLEST_BLOCK_BITS: u32 = 2;

/// The stream of any picture, as indexes of a palette.
pub fn from_pixels(part: &FramePart<'_>, effort: Effort) -> Vec<u8> {
    let Indexed { rows, colors } = part.packed_pixels();

    let mut plain = start_stream(part.region, &colors);
    write_palette(&mut plain, &colors);

    // A palette of greys, or of one hue, has little left in red and blue once green is taken off.
    let mut less_green = start_stream(part.region, &colors);
    less_green.write_flag(A_TRANSFORM);
    less_green.write(SUBTRACT_GREEN, 2);
    write_palette(&mut less_green, &subtract_green(&colors));

    let mut out = std::cmp::min_by_key(plain, less_green, BitWriter::bit_count);
    out.write_flag(NO_MORE_TRANSFORMS);

    out.write_flag(NO_COLOR_CACHE);
    out.write_flag(ONE_GROUP_OF_CODES);
    write_green_image(&mut out, &rows, effort);
    out.finish()
}

/// The stream of a picture whose cells are blocks of `side` pixels.
///
/// WebP lets each block choose a group of codes, through a small *entropy image*. Here the cells are
/// that image, and each group knows only one colour, so the pixels themselves take no bits.
pub fn from_cells(part: &FramePart<'_>, side: usize, effort: Effort) -> Vec<u8> {
    let Indexed { rows, colors } = part.cells(side);
    let mut out = start_stream(part.region, &colors);
    out.write_flag(NO_MORE_TRANSFORMS);

    out.write_flag(NO_COLOR_CACHE);
    out.write_flag(A_GROUP_FOR_EACH_BLOCK);
    out.write(u64::from(side.ilog2() - SMALLEST_BLOCK_BITS), 3);
    out.write_flag(NO_COLOR_CACHE);
    write_green_image(&mut out, &rows, effort);

    for color in colors {
        write_group_of_one_color(&mut out, color);
    }
    out.finish()
}

/// Whether a stream says that its picture uses alpha.
pub fn uses_alpha(stream: &[u8]) -> bool {
    let place = SIGNATURE_BITS + 2 * SIDE_BITS;
    let byte = stream.get(place as usize / 8);
    byte.is_some_and(|byte| byte & (1 << (place % 8)) != 0)
}

fn start_stream(region: &Region, colors: &[Rgba]) -> BitWriter {
    let uses_alpha = colors.iter().any(|&[.., alpha]| alpha < u8::MAX);

    let mut out = BitWriter::default();
    out.write(SIGNATURE, SIGNATURE_BITS);
    out.write(region.columns.len() as u64 - 1, SIDE_BITS);
    out.write(region.rows.len() as u64 - 1, SIDE_BITS);
    out.write_flag(uses_alpha);
    out.write(VERSION, VERSION_BITS);
    out
}

fn write_palette(out: &mut BitWriter, colors: &[Rgba]) {
    out.write_flag(A_TRANSFORM);
    out.write(COLOR_INDEXING, 2);
    out.write(colors.len() as u64 - 1, 8);
    out.write_flag(NO_COLOR_CACHE);
    write_colors(out, &differences(colors));
}

fn subtract_green(colors: &[Rgba]) -> Vec<Rgba> {
    let mut colors = colors.to_vec();
    for [red, green, blue, _] in &mut colors {
        *red = red.wrapping_sub(*green);
        *blue = blue.wrapping_sub(*green);
    }
    colors
}

/// A palette is stored as each colour's difference from the one before.
fn differences(colors: &[Rgba]) -> Vec<Rgba> {
    let mut differences = Vec::new();
    let mut before = [0; 4];

    for &color in colors {
        let difference =
            std::array::from_fn(|channel| color[channel].wrapping_sub(before[channel]));
        differences.push(difference);
        before = color;
    }
    differences
}
