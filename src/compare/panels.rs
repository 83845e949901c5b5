//! The picture of a failure: expected, difference and actual, side by side.

use std::io::{self, Write};

use super::mismatch::Mismatch;
use crate::decode::Image;
use crate::frame::Rgba;

pub(super) const GUTTER_WIDTH: usize = 8;
pub(super) const GUTTER_COLOR: Rgba = [128, 128, 128, 255];
const MARK_COLOR: Rgba = [255, 0, 64, 255];

/// Writes a PNG. In the middle panel, what differs is red and the rest is pale grey.
pub fn side_by_side(mismatch: &Mismatch, out: impl Write) -> io::Result<()> {
    let panel_width = mismatch.width();
    let width = 3 * panel_width + 2 * GUTTER_WIDTH;

    let mut encoder = png::Encoder::new(out, width as u32, mismatch.height() as u32);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer()?;

    let gutter = [GUTTER_COLOR; GUTTER_WIDTH];
    for y in 0..mismatch.height() {
        let expected = padded_row(&mismatch.expected, y, panel_width);
        let actual = padded_row(&mismatch.actual, y, panel_width);

        let mut difference: Vec<Rgba> = expected.iter().copied().map(faded).collect();
        for x in mismatch.differing_columns(y) {
            difference[x] = MARK_COLOR;
        }

        let row = [&expected[..], &gutter, &difference, &gutter, &actual].concat();
        rows.write_all(row.as_flattened())?;
    }

    rows.finish()?;
    Ok(writer.finish()?)
}

/// A row of a panel, which may be larger than the image in it.
fn padded_row(image: &Image, y: usize, width: usize) -> Vec<Rgba> {
    let mut row = Vec::new();
    if y < image.height() {
        row = image.row(y).into_owned();
    }
    row.resize(width, GUTTER_COLOR);
    row
}

fn faded([red, green, blue, alpha]: Rgba) -> Rgba {
    let grey = if alpha == 0 {
        255
    } else {
        208 + red / 16 + green / 16 + blue / 16
    };
    [grey, grey, grey, 255]
}
