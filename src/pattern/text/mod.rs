//! Words as cells, centred and as large as fits.

mod pixel;
mod smooth;

use crate::error::{Error, Result};
use crate::font::Typeface;
use crate::life::Cells;
use crate::spelling::Opt;

/// Free cells on each side, which keep the text from touching itself across a wrapped edge.
const BORDER: u64 = 1;

/// The cells of some text.
pub struct TextCells {
    pub cells: Cells,
    /// Set if it came out too small to read well.
    pub warning: Option<String>,
}

/// A size in cells.
#[derive(Clone, Copy)]
struct TextExtent {
    width: u64,
    height: u64,
}

/// The lines in a universe of `size` whose corner is the origin.
pub fn text_cells(
    lines: &[&str],
    typeface: &Typeface,
    size: (u64, u64),
    max_memory: u64,
) -> Result<TextCells> {
    let (width, height) = size;
    let universe = TextExtent { width, height };

    if typeface.is_pixel() {
        pixel::draw(lines, universe, max_memory)
    } else {
        smooth::draw(lines, typeface, universe, max_memory)
    }
}

/// The warning for text that reads well only once it takes `readable` cells.
fn hard_to_read(readable: TextExtent, universe: TextExtent) -> String {
    let width = universe.width.max(readable.width + 2 * BORDER);
    let height = universe.height.max(readable.height + 2 * BORDER);
    format!(
        "{} is hard to read in {}x{} cells; it needs {} {width}x{height}, or shorter lines",
        Opt::Text,
        universe.width,
        universe.height,
        Opt::Size
    )
}

fn does_not_fit(text: TextExtent, universe: TextExtent) -> Error {
    Error::option(format!(
        "it needs {}x{} cells and the universe has {}x{}; raise {} or break the lines with \\n",
        text.width,
        text.height,
        universe.width,
        universe.height,
        Opt::Size
    ))
}

fn invisible() -> Error {
    Error::option("it has no visible character")
}
