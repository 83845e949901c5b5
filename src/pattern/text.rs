//! Words as cells.

use crate::error::{Error, Result};
use crate::font::Font;
use crate::life::{Cells, CellsBuilder};
use crate::math::set_bits;

/// Text set in one font, before it is enlarged.
struct Setting {
    /// For each line, its columns of dots.
    lines: Vec<Vec<u32>>,
    line_height: usize,
    /// The first row with ink.
    top: usize,
    width: u64,
    height: u64,
}

impl Setting {
    fn new(lines: &[&str], font: Font) -> Option<Self> {
        let lines: Vec<Vec<u32>> = lines
            .iter()
            .map(|line| set_line(line.trim(), font))
            .collect();
        let line_height = font.height();
        let ink = lines.iter().map(|columns| {
            columns
                .iter()
                .fold(0, |any, column| any | u64::from(*column))
        });
        let rows: Vec<usize> = ink
            .enumerate()
            .flat_map(|(line, ink)| set_bits(ink).map(move |y| line * line_height + y))
            .collect();
        let (top, bottom) = (*rows.first()?, *rows.last()?);
        let width = lines.iter().map(Vec::len).max()? as u64;
        Some(Self {
            lines,
            line_height,
            top,
            width,
            height: (bottom - top + 1) as u64,
        })
    }

    /// The largest whole enlargement that leaves `border` cells free on every side.
    fn zoom(&self, (width, height): (u64, u64), border: u64) -> u64 {
        (width.saturating_sub(2 * border) / self.width)
            .min(height.saturating_sub(2 * border) / self.height)
    }
}

/// Sets each character at its own width, which reads far better than the font's fixed one.
fn set_line(line: &str, font: Font) -> Vec<u32> {
    let mut columns = Vec::new();
    for character in line.chars() {
        let glyph: Vec<u32> = font.columns(character).collect();
        match (
            glyph.iter().position(|&ink| ink != 0),
            glyph.iter().rposition(|&ink| ink != 0),
        ) {
            (Some(first), Some(last)) => columns.extend(&glyph[first..=last]),
            _ => columns.resize(columns.len() + font.width() / 3, 0),
        }
        columns.push(0);
    }
    columns.pop();
    columns
}

/// The lines, centred and as large as fits in a universe of `size` whose corner is the origin.
pub fn text_cells(lines: &[&str], size: (u64, u64), max_memory: u64) -> Result<Cells> {
    let set = |font: Font| {
        Setting::new(lines, font).ok_or_else(|| Error::option("it has no visible character"))
    };
    let tiny = set(Font::TINY)?;
    let good = [set(Font::SMALL)?, set(Font::BOLD)?, set(Font::LARGE_BOLD)?];
    // A border keeps the text from touching itself across a wrapped edge. It goes last when room is short.
    let choice = [
        (&good[..], 1),
        (std::slice::from_ref(&tiny), 1),
        (std::slice::from_ref(&tiny), 0),
    ]
    .into_iter()
    .find_map(|(settings, border)| {
        let zoomed = settings
            .iter()
            .map(|setting| (setting, setting.zoom(size, border)));
        zoomed
            .filter(|&(_, zoom)| zoom > 0)
            .max_by_key(|&(setting, zoom)| setting.height * zoom)
    });
    let Some((setting, zoom)) = choice else {
        let (width, height) = (tiny.width, tiny.height);
        return Err(Error::option(format!(
            "it needs {width}x{height} cells and the universe has {}x{}; raise --size or break the lines with \\n",
            size.0, size.1
        )));
    };
    let mut cells = CellsBuilder::new(max_memory);
    let top = (size.1 - setting.height * zoom) / 2;
    for (line, columns) in setting.lines.iter().enumerate() {
        let left = (size.0 - columns.len() as u64 * zoom) / 2;
        for (x, &column) in (0..).zip(columns) {
            for y in set_bits(column.into())
                .map(|y| (line * setting.line_height + y - setting.top) as u64)
            {
                (0..zoom).try_for_each(|row| {
                    cells.push(
                        (left + x * zoom) as i64,
                        (top + y * zoom + row) as i64,
                        zoom,
                        1,
                    )
                })?;
            }
        }
    }
    Ok(cells.finish())
}
