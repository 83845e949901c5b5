//! Knowing the picture of a difference again, so that a later one may replace it.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use super::cell_diff::PALETTE;
use super::panels::{GUTTER_COLOR, GUTTER_WIDTH};

/// Whether a file is the picture of a difference, in pixels or in cells. Those that were released
/// carry no mark, so this goes by their looks.
pub fn is_diff_image(path: &Path) -> bool {
    has_looks_of_one(path).unwrap_or(false)
}

fn has_looks_of_one(path: &Path) -> Option<bool> {
    let file = BufReader::new(File::open(path).ok()?);
    let mut reader = png::Decoder::new(file).read_info().ok()?;
    if let Some(palette) = &reader.info().palette {
        return Some(**palette == *PALETTE.as_flattened());
    }

    let row = reader.next_row().ok()??;
    let (pixels, _) = row.data().as_chunks();
    let panel_width = pixels.len().checked_sub(2 * GUTTER_WIDTH)? / 3;
    let has_gutter_at = |x: usize| pixels[x..x + GUTTER_WIDTH] == [GUTTER_COLOR; GUTTER_WIDTH];
    Some(has_gutter_at(panel_width) && has_gutter_at(2 * panel_width + GUTTER_WIDTH))
}
