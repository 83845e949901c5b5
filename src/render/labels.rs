//! `--label`: text among the cells, on a rectangle of the background so that it can be read.

use super::Shades;
use super::canvas::{Canvas, Lettering};
use super::page::PixelBox;
use super::paints::PaintNumbers;
use super::panel::Panel;
use crate::error::Result;
use crate::font::{TextLine, Typeface};
use crate::frame::Paint;
use crate::life::Rect;

/// The size of the text, in pixels.
const LEAST_SIZE: usize = 13;
const MAX_SIZE: usize = 256;

/// A label's text, set for one scale.
pub struct LabelText {
    lines: Vec<TextLine>,
    /// From the top left corner of the rectangle behind it to that of the first line.
    inset_x: usize,
    inset_y: usize,
    /// Of that rectangle, in pixels.
    pub width: usize,
    pub height: usize,
}

impl LabelText {
    pub fn new(typeface: &Typeface, text: &[&str], scale: usize, has_grid: bool) -> Result<Self> {
        // A line takes about three quarters of a large cell's height.
        let size = (scale / 2 + 3).clamp(LEAST_SIZE, MAX_SIZE);

        let mut lines = Vec::new();
        for line in text {
            let line = typeface
                .set(line, size)
                .map_err(|error| error.at("--label"))?;
            lines.push(line);
        }
        let text_width = lines.iter().map(TextLine::width).max().unwrap_or(0);
        let text_height: usize = lines.iter().map(TextLine::height).sum();

        let inset_x = size / 5;
        let mut width = text_width + 2 * inset_x;
        let mut height = text_height;

        // On a grid the rectangle is whole cells, less their last line, so it leaves no loose ends.
        if has_grid {
            width = (width + 1).next_multiple_of(scale) - 1;
            height = (height + 1).next_multiple_of(scale) - 1;
        }

        Ok(Self {
            lines,
            inset_x,
            inset_y: (height - text_height) / 2,
            width,
            height,
        })
    }
}

/// A label that is ready to draw.
pub struct PlacedLabel {
    /// The cell at its top left corner.
    corner: Rect,
    lines: Vec<Lettering>,
    /// The rectangle behind it, and the corner of its first line, both measured from that cell.
    backing: PixelBox,
    text_left: i64,
    text_top: i64,
    backing_paint: Paint,
}

impl PlacedLabel {
    pub fn new(x: i64, y: i64, text: LabelText, shades: Shades) -> Self {
        let numbers = PaintNumbers::new(shades);
        let mut lines = Vec::new();
        for line in text.lines {
            lines.push(Lettering::new(line, numbers.label()));
        }

        Self {
            corner: Rect::new(x, y, 1, 1),
            lines,
            backing: PixelBox::new(0, 0, text.width, text.height),
            text_left: text.inset_x as i64,
            text_top: text.inset_y as i64,
            backing_paint: numbers.label_backing(),
        }
    }

    pub(super) fn draw(&self, panel: &Panel<'_>, canvas: &mut impl Canvas) {
        let corner = panel.pixels_of(self.corner);
        let backing = PixelBox {
            right: corner.left + self.backing.right,
            bottom: corner.top + self.backing.bottom,
            ..corner
        };
        let Some(shown) = backing.within(&panel.window) else {
            return;
        };
        canvas.fill(shown, self.backing_paint);

        let mut top = corner.top + self.text_top;
        for line in &self.lines {
            let place = line.at(corner.left + self.text_left, top);
            canvas.text(line, place, &panel.window);
            top = place.bottom;
        }
    }
}
