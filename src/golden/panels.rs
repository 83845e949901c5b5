//! The picture of a failure: expected, difference and actual, side by side.

use std::io::{self, Write};

use super::Clash;
use crate::raster::Rgba;

const GUTTER: usize = 8;
const GUTTER_COLOR: Rgba = [128, 128, 128, 255];
const MARK: Rgba = [255, 0, 64, 255];

/// Writes a PNG. In the middle panel, what differs is red and the rest is a pale ghost.
pub fn side_by_side(clash: &Clash, out: impl Write) -> io::Result<()> {
    let width = clash.widths[0].max(clash.widths[1]);
    let height = (clash.pictures[0].len() / clash.widths[0]).max(clash.pictures[1].len() / clash.widths[1]);
    let mut encoder = png::Encoder::new(out, (3 * width + 2 * GUTTER) as u32, height as u32);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer()?;
    let ghost = |[red, green, blue, alpha]: Rgba| {
        let grey = if alpha == 0 { 255 } else { 208 + red / 16 + green / 16 + blue / 16 };
        [grey, grey, grey, 255]
    };
    for y in 0..height {
        let panel = |side: usize| (0..width).map(move |x| clash.pixel(side, x, y).unwrap_or(GUTTER_COLOR));
        let difference =
            panel(0).enumerate().map(|(x, pixel)| if clash.differs_at(x, y) { MARK } else { ghost(pixel) });
        let gutter = [GUTTER_COLOR; GUTTER];
        let row: Vec<Rgba> = panel(0).chain(gutter).chain(difference).chain(gutter).chain(panel(1)).collect();
        rows.write_all(row.as_flattened())?;
    }
    rows.finish()?;
    Ok(writer.finish()?)
}
