//! `--label`: text among the cells, on a rectangle of the background so that it can be read.

use super::canvas::{Canvas, Lettering};
use super::page::PixelBox;
use super::paints::PaintNumbers;
use super::panel::Panel;
use super::{Lattice, LookOptions, Shades};
use crate::error::Result;
use crate::font::{TextLine, TextScale, Typeface};
use crate::frame::Paint;
use crate::life::Rect;
use crate::spelling::Opt;

/// The size of the text, in pixels.
const LEAST_SIZE: usize = 13;
const MAX_SIZE: usize = 256;

/// A label's text, set for one scale.
pub struct LabelText {
    lines: Vec<TextLine>,
    /// From the top left corner of the rectangle behind it to that of the first line.
    inset_x: i64,
    inset_y: i64,
    /// Of that rectangle, in pixels.
    pub width: usize,
    pub height: usize,
}

impl LabelText {
    pub fn new(
        typeface: &Typeface,
        text: &[&str],
        scale: usize,
        look: &LookOptions,
        text_scale: TextScale,
    ) -> Result<Self> {
        // A line takes about three quarters of a large cell's height.
        let size = text_scale.of((scale / 2 + 3).clamp(LEAST_SIZE, MAX_SIZE));

        let mut lines = Vec::new();
        for line in text {
            let line = typeface
                .set(line, size)
                .map_err(|error| error.at(Opt::Label))?;
            lines.push(line);
        }
        let text_width = lines.iter().map(TextLine::width).max().unwrap_or(0);
        let text_height: usize = lines.iter().map(TextLine::height).sum();

        let inset_x = size / 5;
        let mut width = text_width + 2 * inset_x;
        let mut height = text_height;

        // Among grid lines or counts the rectangle is whole cells, so it leaves no loose ends.
        let has_grid = look.has_grid(scale);
        if look.lattice == Lattice::Square && (has_grid || look.counts.are_drawn()) {
            let last_line = usize::from(has_grid);
            let whole_cells =
                |pixels: usize| (pixels + last_line).next_multiple_of(scale) - last_line;

            // The blank above and below the letters is not worth a further row of cells.
            height = whole_cells(height.saturating_sub(size / 4 + 1));
            width = whole_cells(width);
        }

        Ok(Self {
            lines,
            inset_x: inset_x as i64,
            inset_y: (height as i64 - text_height as i64).div_euclid(2),
            width,
            height,
        })
    }
}

/// A label that is ready to draw.
pub struct PlacedLabel {
    /// The cell at its top left corner.
    pub corner: Rect,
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
            text_left: text.inset_x,
            text_top: text.inset_y,
            backing_paint: numbers.label_backing(),
        }
    }

    /// A box whose top left corner is the label's.
    fn corner_in(&self, panel: &Panel<'_>) -> PixelBox {
        let Some(honeycomb) = &panel.scene.honeycomb else {
            return panel.pixels_of(self.corner);
        };

        // A hexagon has no such corner, so a label that is low enough goes along its middle.
        let place = honeycomb.places_of(self.corner);
        let mut square = panel.square_at(place.left, place.top);
        square.top += (square.bottom - square.top - self.backing.bottom).max(0) / 2;
        square
    }

    /// The rectangle behind it.
    fn backing_in(&self, panel: &Panel<'_>) -> PixelBox {
        let corner = self.corner_in(panel);
        PixelBox {
            right: corner.left + self.backing.right,
            bottom: corner.top + self.backing.bottom,
            ..corner
        }
    }

    /// The places in the scene of the cells whose middles it covers. Some may come twice.
    pub(super) fn hidden_cells(&self, panel: &Panel<'_>) -> Vec<usize> {
        let backing = self.backing_in(panel);
        if backing.within(&panel.window).is_none() {
            return Vec::new();
        }

        // Rows of hexagons are shifted and closer together, so they take more samples.
        let middle = panel.scale / 2;
        let stride = match panel.scene.honeycomb {
            Some(_) => middle.max(1),
            None => panel.scale,
        };

        let mut cells = Vec::new();
        for y in (backing.top + middle as i64..backing.bottom).step_by(stride) {
            for x in (backing.left + middle as i64..backing.right).step_by(stride) {
                if x >= 0 && y >= 0 {
                    cells.extend(panel.cell_at(x as usize, y as usize));
                }
            }
        }
        cells
    }

    pub(super) fn draw(&self, panel: &Panel<'_>, canvas: &mut impl Canvas) {
        let backing = self.backing_in(panel);
        let Some(shown) = backing.within(&panel.window) else {
            return;
        };
        canvas.fill(shown, self.backing_paint);

        let mut top = backing.top + self.text_top;
        for line in &self.lines {
            let place = line.at(backing.left + self.text_left, top);
            canvas.text(line, place, &panel.window);
            top = place.bottom;
        }
    }
}
