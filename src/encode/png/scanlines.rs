//! What PNG compresses: for each row of pixels, a filter byte and then the packed pixels.

use std::ops::Range;

use crate::encode::lz77::{BitOrder, Rows};
use crate::frame::{BACKGROUND, LayeredFrame};

/// The filter of a scanline that is stored as it is.
const FILTER_NONE: u8 = 0;
/// The filter of a scanline that is stored as its difference from the one above.
const FILTER_UP: u8 = 2;

/// How a scanline that repeats the one above is stored.
#[derive(Clone, Copy)]
pub enum RepeatedRows {
    /// As it is, for deflate to copy.
    Copied,
    /// As its difference, which is all zeros.
    Zeroed,
}

/// The scanlines of these rows of a frame, with `depth` bits to a pixel.
pub fn scanlines(
    frame: &LayeredFrame,
    rows: Range<usize>,
    depth: usize,
    repeats: RepeatedRows,
) -> Rows {
    let line_bytes = 1 + (frame.width() * depth).div_ceil(8);
    let mut lines = Rows::new(line_bytes);

    let mut zeroed_line = vec![0; line_bytes];
    zeroed_line[0] = FILTER_UP;

    let mut pixels = vec![BACKGROUND; frame.width()];
    let mut line = vec![FILTER_NONE; line_bytes];
    // PNG takes the pixels above the first line to be zeros.
    let mut line_above = line.clone();

    for band in frame.bands(rows) {
        frame.draw_row(band.start, 0, &mut pixels);
        BitOrder::HighestFirst.pack(&pixels, depth, &mut line[1..]);

        match repeats {
            RepeatedRows::Copied => lines.push(&line, band.len()),
            RepeatedRows::Zeroed if line == line_above => lines.push(&zeroed_line, band.len()),
            RepeatedRows::Zeroed => {
                lines.push(&line, 1);
                lines.push(&zeroed_line, band.len() - 1);
            }
        }
        std::mem::swap(&mut line_above, &mut line);
    }
    lines
}
