//! Where two boards differ, and a picture of that.

use std::io::{self, Write};

use crate::board::Board;
use crate::font::Font;
use crate::math::set_bits;

/// A larger board is cut down to this many cells around the first wrong one, to keep marks legible.
const MAX_SIDE: usize = 96;
/// The scale aims at this many pixels along a panel's longer side.
const TARGET_SIDE: usize = 400;
const LEAST_SCALE: usize = 6;
const MAX_SCALE: usize = 32;
/// Pixels around and between the panels.
const SPACING: usize = 12;
const TITLE_FONT: Font = Font::REGULAR;

/// The palette, and the index of each of its colours.
pub(super) const PALETTE: [[u8; 3]; 5] = [
    [0xf0, 0xf2, 0xf4],
    [0xff; 3],
    [0x1f, 0x23, 0x28],
    [0xd0, 0xd7, 0xde],
    [0xff, 0x00, 0x40],
];
const PAGE: u8 = 0;
const DEAD: u8 = 1;
const INK: u8 = 2;
const GRID: u8 = 3;
const MARK: u8 = 4;

/// A board as it should be, and as it is. They have the same size.
#[derive(Clone)]
pub struct CellDiff {
    pub expected: Board,
    pub actual: Board,
    /// Cells this near to an edge do not count.
    pub margin: usize,
}

impl CellDiff {
    /// The cells that differ, as (x, y), in reading order.
    pub fn wrong_cells(&self) -> impl Iterator<Item = (usize, usize)> {
        differing_cells(&self.expected, &self.actual, self.margin)
    }

    /// Writes a PNG of the boards side by side, after `before` if there is one, with the wrong
    /// cells outlined in each.
    pub fn write_png(&self, before: Option<&Board>, out: impl Write) -> io::Result<()> {
        let mut panels = Vec::new();
        if let Some(before) = before {
            panels.push(("frame before", before));
        }
        panels.push(("expected", &self.expected));
        panels.push(("actual", &self.actual));

        let mut page = PanelPage::new(self, panels.len());
        for (index, (title, board)) in panels.into_iter().enumerate() {
            page.draw_panel(index, title, board, self);
        }

        let height = page.pixels.len() / page.width;
        let mut encoder = png::Encoder::new(out, page.width as u32, height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(PALETTE.as_flattened());
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&page.pixels)?;
        Ok(writer.finish()?)
    }

    fn is_wrong(&self, x: usize, y: usize) -> bool {
        self.actual.depth_of((x, y)) >= self.margin
            && self.expected.state(x, y) != self.actual.state(x, y)
    }
}

/// The cells in which two boards of one size differ, leaving out those within `margin` of an edge.
pub fn differing_cells(
    one: &Board,
    other: &Board,
    margin: usize,
) -> impl Iterator<Item = (usize, usize)> {
    let columns = margin..one.width().saturating_sub(margin);
    let rows = margin..one.height().saturating_sub(margin);

    rows.filter(|&y| one.row(y) != other.row(y))
        .flat_map(move |y| {
            let differs = move |&x: &usize| one.state(x, y) != other.state(x, y);
            columns.clone().filter(differs).map(move |x| (x, y))
        })
}

/// The picture while it is drawn.
struct PanelPage {
    /// The cells that each panel shows.
    columns: std::ops::Range<usize>,
    rows: std::ops::Range<usize>,
    scale: usize,
    panel_width: usize,
    width: usize,
    pixels: Vec<u8>,
}

impl PanelPage {
    fn new(diff: &CellDiff, panels: usize) -> Self {
        let (x, y) = diff.wrong_cells().next().unwrap_or_default();
        let columns = window(x, diff.actual.width());
        let rows = window(y, diff.actual.height());
        let scale = (TARGET_SIDE / columns.len().max(rows.len())).clamp(LEAST_SCALE, MAX_SCALE);

        // There is room for a title however narrow the board is, and for a closing grid line.
        let panel_width = (columns.len() * scale + 1).max(12 * TITLE_FONT.width());
        let width = SPACING + panels * (panel_width + SPACING);
        let height = board_top() + rows.len() * scale + 1 + SPACING;

        Self {
            columns,
            rows,
            scale,
            panel_width,
            width,
            pixels: vec![PAGE; width * height],
        }
    }

    fn draw_panel(&mut self, index: usize, title: &str, board: &Board, diff: &CellDiff) {
        let left = SPACING + index * (self.panel_width + SPACING);
        let scale = self.scale;

        if self.columns.start > 0 || self.rows.start > 0 {
            self.draw_title(
                left,
                &format!(
                    "{title}, from ({}, {})",
                    self.columns.start, self.rows.start
                ),
            );
        } else {
            self.draw_title(left, title);
        }
        self.fill(
            left,
            board_top(),
            self.columns.len() * scale + 1,
            self.rows.len() * scale + 1,
            GRID,
        );

        for (row, y) in self.rows.clone().enumerate() {
            for (column, x) in self.columns.clone().enumerate() {
                let cell_left = left + column * scale + 1;
                let cell_top = board_top() + row * scale + 1;

                // The mark takes the cell's outer pixels, so that its state still shows inside.
                let mut inset = 0;
                if diff.is_wrong(x, y) {
                    self.fill(cell_left, cell_top, scale - 1, scale - 1, MARK);
                    inset = scale / LEAST_SCALE;
                }

                let side = scale - 1 - 2 * inset;
                let color = match board.state(x, y) {
                    0 => DEAD,
                    1 => INK,
                    _ => GRID,
                };
                self.fill(cell_left + inset, cell_top + inset, side, side, color);
            }
        }
    }

    fn draw_title(&mut self, left: usize, title: &str) {
        let columns = title
            .chars()
            .flat_map(|character| TITLE_FONT.columns(character));
        for (x, column) in (left..left + self.panel_width).zip(columns) {
            for y in set_bits(column.into()) {
                self.fill(x, SPACING + y, 1, 1, INK);
            }
        }
    }

    fn fill(&mut self, left: usize, top: usize, width: usize, height: usize, color: u8) {
        for y in top..top + height {
            self.pixels[y * self.width + left..][..width].fill(color);
        }
    }
}

/// The top of the boards, below their titles.
fn board_top() -> usize {
    SPACING + TITLE_FONT.height() + SPACING / 2
}

/// At most [`MAX_SIDE`] cells out of `length`, as nearly centred on one of them as the edges allow.
fn window(centre: usize, length: usize) -> std::ops::Range<usize> {
    let shown = length.min(MAX_SIDE);
    let start = centre.saturating_sub(shown / 2).min(length - shown);
    start..start + shown
}
