//! Words in a smooth font as cells. A cell is alive if the letters cover enough of it.

use super::{BORDER, TextCells, TextExtent, does_not_fit, hard_to_read, invisible};
use crate::error::Result;
use crate::font::{MAX_SIZE, TextLine, Typeface};
use crate::frame::Region;
use crate::life::{Cells, CellsBuilder};

/// Below this em in cells, letters fall apart, and the text is refused.
const LEAST_EM: usize = 7;
/// Below this one, there is a warning.
const READABLE_EM: usize = 12;

/// Somewhat under half of 255, so that a thin stroke between two cells is not lost from both.
const LIVE_COVERAGE: u8 = 112;

/// In a universe of more cells than this, the text is set smaller and enlarged.
const MAX_SET_CELLS: u64 = 1 << 26;

pub(super) fn draw(
    lines: &[&str],
    typeface: &Typeface,
    universe: TextExtent,
    max_memory: u64,
) -> Result<TextCells> {
    let zoom = 1 + (universe.width.saturating_mul(universe.height) / MAX_SET_CELLS).isqrt();
    let room = TextExtent {
        width: universe.width.saturating_sub(2 * BORDER) / zoom,
        height: universe.height.saturating_sub(2 * BORDER) / zoom,
    };

    let mut block = Paragraph::new(lines, typeface, LEAST_EM)?;
    if !block.fits(room) {
        let needed = TextExtent {
            width: (block.extent.width * zoom) + 2 * BORDER,
            height: (block.extent.height * zoom) + 2 * BORDER,
        };
        return Err(does_not_fit(needed, universe));
    }

    // Text that is readable as it stands must get no warning, so the search passes through there.
    let readable = Paragraph::new(lines, typeface, READABLE_EM)?;
    let mut warning = None;
    let mut too_large = MAX_SIZE + 1;
    if readable.fits(room) {
        block = readable;
    } else {
        warning = Some(hard_to_read(readable.extent, universe));
        too_large = READABLE_EM;
    }

    while block.em + 1 < too_large {
        let em = block.em.midpoint(too_large);
        match Paragraph::new(lines, typeface, em) {
            Ok(larger) if larger.fits(room) => block = larger,
            _ => too_large = em,
        }
    }

    let cells = block.draw(universe, zoom, max_memory)?;
    Ok(TextCells { cells, warning })
}

/// A line that has ink.
struct InkedLine {
    text: TextLine,
    /// The part of its box that has the ink.
    ink: Region,
    /// The row of the top of its box, counted down from the first line's baseline.
    box_top: i64,
}

/// Lines set at one size, one below another.
struct Paragraph {
    em: usize,
    lines: Vec<InkedLine>,
    /// The first row with ink, counted down from the first line's baseline.
    top: i64,
    /// Of the ink.
    extent: TextExtent,
}

impl Paragraph {
    fn new(texts: &[&str], typeface: &Typeface, em: usize) -> Result<Self> {
        let line_height = typeface.set("", em)?.height();
        let mut lines = Vec::new();
        let mut top = i64::MAX;
        let mut bottom = i64::MIN;
        let mut width = 0;

        for (number, text) in texts.iter().enumerate() {
            let text = typeface.set(text.trim(), em)?;
            let Some(ink) = text.ink() else { continue };

            let box_top = (number * line_height) as i64 - text.baseline() as i64;
            top = top.min(box_top + ink.rows.start as i64);
            bottom = bottom.max(box_top + ink.rows.end as i64);
            width = width.max(ink.columns.len() as u64);
            lines.push(InkedLine { text, ink, box_top });
        }

        if lines.is_empty() {
            return Err(invisible());
        }
        let height = bottom.abs_diff(top);
        Ok(Self {
            em,
            lines,
            top,
            extent: TextExtent { width, height },
        })
    }

    fn fits(&self, room: TextExtent) -> bool {
        self.extent.width <= room.width && self.extent.height <= room.height
    }

    /// Draws the block in the middle of the universe, with each line centred and each of its
    /// pixels as a square of `zoom` cells a side.
    fn draw(&self, universe: TextExtent, zoom: u64, max_memory: u64) -> Result<Cells> {
        let mut cells = CellsBuilder::new(max_memory);
        let block_top = (universe.height - self.extent.height * zoom) / 2;

        for InkedLine { text, ink, box_top } in &self.lines {
            let coverage = text.coverage();
            let left = (universe.width - ink.columns.len() as u64 * zoom) / 2;

            for row in ink.rows.clone() {
                let values = &coverage.values[row * coverage.width..][ink.columns.clone()];
                let top = block_top + (box_top + row as i64 - self.top) as u64 * zoom;
                for y in top..top + zoom {
                    push_row(&mut cells, values, left, y, zoom)?;
                }
            }
        }
        Ok(cells.finish())
    }
}

fn push_row(cells: &mut CellsBuilder, values: &[u8], left: u64, y: u64, zoom: u64) -> Result<()> {
    let is_alive = |value: &u8| *value >= LIVE_COVERAGE;

    let mut x = left;
    for run in values.chunk_by(|one, other| is_alive(one) == is_alive(other)) {
        let length = run.len() as u64 * zoom;
        if is_alive(&run[0]) {
            cells.push(x as i64, y as i64, length, 1)?;
        }
        x += length;
    }
    Ok(())
}
