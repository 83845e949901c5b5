//! Words in the pixel font as cells.
//!
//! The text is set in several bitmap fonts, and the one that comes out tallest when enlarged by a
//! whole number is drawn. A line of set text is a list of columns of dots, each with its top dot
//! in the lowest bit.

use super::{BORDER, TextCells, TextExtent, does_not_fit, hard_to_read, invisible};
use crate::error::Result;
use crate::font::Font;
use crate::life::{Cells, CellsBuilder};
use crate::math::set_bits;
use crate::spelling::Opt;

/// The fonts that read well. Of two that come out equally tall, the later one is taken.
const PREFERRED_FONTS: [Font; 3] = [Font::SMALL, Font::BOLD, Font::LARGE_BOLD];

pub(super) fn draw(lines: &[&str], universe: TextExtent, max_memory: u64) -> Result<TextCells> {
    for line in lines {
        Font::check(line)?;
    }

    let warning;
    let fitted = match fit_readable(lines, universe)? {
        Some(fitted) => {
            warning = lookalike_warning(lines, &fitted, universe)?;
            fitted
        }
        None => {
            let readable = TypesetText::new(lines, Font::SMALL)?;
            warning = Some(hard_to_read(readable.extent(), universe));
            fit_tiny(lines, universe)?
        }
    };

    let cells = fitted.draw(universe.width, universe.height, max_memory)?;
    Ok(TextCells { cells, warning })
}

/// Chooses among the fonts that read well, if any fits.
fn fit_readable(lines: &[&str], universe: TextExtent) -> Result<Option<ZoomedText>> {
    let mut tallest: Option<ZoomedText> = None;
    for font in PREFERRED_FONTS {
        let text = TypesetText::new(lines, font)?;
        let zoom = text.largest_zoom(universe, BORDER);
        let candidate = ZoomedText { text, zoom };

        let is_tallest = tallest
            .as_ref()
            .is_none_or(|best| candidate.height() >= best.height());
        if zoom > 0 && is_tallest {
            tallest = Some(candidate);
        }
    }
    Ok(tallest)
}

/// The warning for a letter that looks like another in the chosen font.
fn lookalike_warning(
    lines: &[&str],
    fitted: &ZoomedText,
    universe: TextExtent,
) -> Result<Option<String>> {
    let is_in_text = |letter: char| lines.iter().any(|line| line.contains(letter));
    let mut lookalikes = fitted.text.font.lookalikes.iter();
    let Some((letter, other)) = lookalikes.find(|(letter, _)| is_in_text(*letter)) else {
        return Ok(None);
    };

    // Room for the widest font helps, unless the same font then fits at a larger zoom.
    let wider = TypesetText::new(lines, Font::LARGE_BOLD)?;
    let roomier = TextExtent {
        width: universe.width.max(wider.width * fitted.zoom + 2 * BORDER),
        height: universe.height.max(wider.height * fitted.zoom + 2 * BORDER),
    };
    let mut advice = Opt::Font.with("sans");
    if fit_readable(lines, roomier)?.is_some_and(|fitted| fitted.text.font.lookalikes.is_empty()) {
        advice = format!(
            "{} {}x{}, or {advice}",
            Opt::Size,
            roomier.width,
            roomier.height
        );
    }

    Ok(Some(format!(
        "in {}x{} cells, the '{letter}' of {} looks like '{other}'; give {advice}",
        universe.width,
        universe.height,
        Opt::Text
    )))
}

/// When room is short the font gets tiny, and then the border goes.
fn fit_tiny(lines: &[&str], universe: TextExtent) -> Result<ZoomedText> {
    let text = TypesetText::new(lines, Font::TINY)?;
    for border in [BORDER, 0] {
        let zoom = text.largest_zoom(universe, border);
        if zoom > 0 {
            return Ok(ZoomedText { text, zoom });
        }
    }

    Err(does_not_fit(text.extent(), universe))
}

/// Text set in one font, before it is enlarged.
struct TypesetText {
    font: Font,
    /// For each line, its columns of dots.
    lines: Vec<Vec<u32>>,
    /// The first row that has a dot.
    top: usize,
    width: u64,
    /// From the first row that has a dot to the last.
    height: u64,
}

impl TypesetText {
    fn new(texts: &[&str], font: Font) -> Result<Self> {
        let line_height = font.height();
        let mut lines = Vec::new();
        let mut rows_with_dots = Vec::new();
        let mut width = 0;

        for (index, text) in texts.iter().enumerate() {
            let columns = set_line(text.trim(), font);
            let all_columns = columns.iter().fold(0, |all, column| all | column);
            for row in set_bits(all_columns.into()) {
                rows_with_dots.push(index * line_height + row);
            }
            width = width.max(columns.len());
            lines.push(columns);
        }

        let (Some(&top), Some(&bottom)) = (rows_with_dots.first(), rows_with_dots.last()) else {
            return Err(invisible());
        };
        Ok(Self {
            font,
            lines,
            top,
            width: width as u64,
            height: (bottom - top + 1) as u64,
        })
    }

    fn extent(&self) -> TextExtent {
        TextExtent {
            width: self.width,
            height: self.height,
        }
    }

    /// The largest whole enlargement that leaves `border` cells free on every side, or 0.
    fn largest_zoom(&self, universe: TextExtent, border: u64) -> u64 {
        let across = universe.width.saturating_sub(2 * border) / self.width;
        let down = universe.height.saturating_sub(2 * border) / self.height;
        across.min(down)
    }
}

/// Set text in which each dot is a square of `zoom` cells a side.
struct ZoomedText {
    text: TypesetText,
    zoom: u64,
}

impl ZoomedText {
    fn height(&self) -> u64 {
        self.text.height * self.zoom
    }

    /// Draws the text in the middle of a universe, with each line centred.
    fn draw(&self, width: u64, height: u64, max_memory: u64) -> Result<Cells> {
        let Self { text, zoom } = self;
        let mut cells = CellsBuilder::new(max_memory);
        let top = (height - self.height()) / 2;

        for (line, columns) in text.lines.iter().enumerate() {
            let left = (width - columns.len() as u64 * zoom) / 2;
            for (column, &dots) in columns.iter().enumerate() {
                for dot in set_bits(dots.into()) {
                    let row = line * text.font.height() + dot - text.top;
                    let x = left + column as u64 * zoom;
                    let y = top + row as u64 * zoom;
                    push_square(&mut cells, x, y, *zoom)?;
                }
            }
        }
        Ok(cells.finish())
    }
}

fn push_square(cells: &mut CellsBuilder, left: u64, top: u64, side: u64) -> Result<()> {
    for y in top..top + side {
        cells.push(left as i64, y as i64, side, 1)?;
    }
    Ok(())
}

/// Sets each character at its own width, which reads far better than the font's fixed one.
fn set_line(line: &str, font: Font) -> Vec<u32> {
    const EMPTY_COLUMN: u32 = 0;
    let space_width = font.width() / 3;
    let mut columns = Vec::new();

    for character in line.chars() {
        let glyph: Vec<u32> = font.columns(character).collect();
        let first = glyph.iter().position(|&dots| dots != EMPTY_COLUMN);
        let last = glyph.iter().rposition(|&dots| dots != EMPTY_COLUMN);

        match (first, last) {
            (Some(first), Some(last)) => columns.extend(&glyph[first..=last]),
            _ => columns.resize(columns.len() + space_width, EMPTY_COLUMN),
        }
        columns.push(EMPTY_COLUMN);
    }

    // No gap follows the last character.
    columns.pop();
    columns
}
