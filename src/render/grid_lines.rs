//! The lines of a grid of squares that the cells' own tiles cannot draw.

use super::canvas::Canvas;
use super::page::PixelBox;
use super::paints::PaintNumbers;
use super::panel::Panel;
use crate::frame::Region;

/// Closes a board of tiles along its top and left, and tints the lines around tinted cells.
pub fn draw(panel: &Panel<'_>, canvas: &mut impl Canvas) {
    let grounds = &panel.look.options.grounds;
    if !panel.has_grid || grounds.is_bare() {
        return;
    }

    let numbers = PaintNumbers::new(panel.look.shades);
    let board = panel.board_pixels().with_lines_before();
    let Some(clip) = board.within(&panel.window) else {
        return;
    };

    for side in &board.sides(1)[..2] {
        if let Some(region) = side.within(&clip) {
            canvas.fill(region, numbers.grid());
        }
    }
    for &(cells, color) in &grounds.tints {
        let tinted = panel.pixels_of(cells).with_lines_before();
        for line in lines_in(tinted, &clip, panel) {
            canvas.fill(line, numbers.tinted_grid(color));
        }
    }
}

/// The parts of the grid's lines that lie in both `pixels` and `clip`.
fn lines_in(pixels: PixelBox, clip: &Region, panel: &Panel<'_>) -> Vec<Region> {
    let Some(shown) = pixels.within(clip) else {
        return Vec::new();
    };

    // A line is the last pixel of a cell.
    let first_cell = panel.square_at(0, 0);
    let is_line =
        |pixel: usize, cell_end: i64| (pixel as i64 + 1 - cell_end) % panel.scale as i64 == 0;

    let mut lines = Vec::new();
    for x in shown.columns.clone() {
        if is_line(x, first_cell.right) {
            lines.push(Region {
                columns: x..x + 1,
                rows: shown.rows.clone(),
            });
        }
    }
    for y in shown.rows.clone() {
        if is_line(y, first_cell.bottom) {
            lines.push(Region {
                columns: shown.columns.clone(),
                rows: y..y + 1,
            });
        }
    }
    lines
}
