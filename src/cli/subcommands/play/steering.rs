//! Panning and zooming: where the keys have taken the view, and what it shows there.
//!
//! Both count from the planned view, so they add to whatever its camera does.

use lifegif::cli_support::{Explorer, Lens};

use super::glyphs::{self, GlyphSet, PictureArea, ScreenCharacter, ScreenPosition};

/// So many presses of an arrow key cross the window.
const PANS_PER_WINDOW: u64 = 8;

const MAX_DOTS_PER_CELL: u32 = 16;
const MAX_CELLS_PER_DOT: u64 = 1 << 16;

/// The size of a cell. At least one of the two is 1.
#[derive(Clone, Copy)]
struct DotScale {
    dots_per_cell: u32,
    cells_per_dot: u64,
}

impl DotScale {
    /// The cells along so many dots, and at least 1.
    fn cells_along(self, dots: u64) -> i64 {
        let cells = dots.saturating_mul(self.cells_per_dot) / u64::from(self.dots_per_cell);
        i64::try_from(cells.max(1)).unwrap_or(i64::MAX)
    }
}

/// How the view differs from the planned one.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Steering {
    /// In cells.
    right: i64,
    down: i64,
    /// How often the size of a cell was doubled. Negative if it was halved.
    doublings: i32,
}

impl Steering {
    pub fn is_planned_view(self) -> bool {
        self == Self::default()
    }

    /// Moves by a part of the window. `right` and `down` are -1, 0 or 1.
    pub fn pan(&mut self, right: i64, down: i64, explorer: &Explorer<'_>, area: PictureArea) {
        let zoom = self.zoom(explorer);
        let (width, height) = GlyphSet::for_frame(explorer.frame(), area).dots_in(area);

        let step_across = zoom.cells_along(u64::from(width).div_ceil(PANS_PER_WINDOW));
        let step_down = zoom.cells_along(u64::from(height).div_ceil(PANS_PER_WINDOW));
        self.right = self.right.saturating_add(right * step_across);
        self.down = self.down.saturating_add(down * step_down);
    }

    pub fn zoom_in(&mut self, explorer: &Explorer<'_>) {
        if self.zoom(explorer).dots_per_cell < MAX_DOTS_PER_CELL {
            self.doublings += 1;
        }
    }

    pub fn zoom_out(&mut self, explorer: &Explorer<'_>) {
        if self.zoom(explorer).cells_per_dot < MAX_CELLS_PER_DOT {
            self.doublings -= 1;
        }
    }

    /// For the status line, such as `zoom 1/4` and `pan 10,-6`.
    pub fn remarks(self, explorer: &Explorer<'_>) -> Vec<String> {
        let zoom = self.zoom(explorer);
        let mut remarks = Vec::new();

        if zoom.cells_per_dot > 1 {
            remarks.push(format!("zoom 1/{}", zoom.cells_per_dot));
        } else if self.doublings != 0 {
            remarks.push(format!("zoom x{}", zoom.dots_per_cell));
        }
        if self.right != 0 || self.down != 0 {
            remarks.push(format!("pan {},{}", self.right, self.down));
        }
        remarks
    }

    /// Fills the area with the present frame's universe, as seen from here.
    pub fn draw(
        self,
        explorer: &mut Explorer<'_>,
        area: PictureArea,
        in_color: bool,
    ) -> lifegif::Result<Vec<Vec<ScreenCharacter>>> {
        let planned = ScreenPosition::centred(explorer.frame(), area);
        let (middle_x, middle_y) = self.middle(&planned, explorer.cells_per_dot(), area);

        // A half block is as large as 2x2 dots of braille, and is solid and has its own colour.
        let mut zoom = self.zoom(explorer);
        let mut set = planned.set;
        if set == GlyphSet::Braille && zoom.dots_per_cell > 1 {
            set = GlyphSet::HalfBlocks;
            zoom.dots_per_cell /= 2;
        }

        let (width, height) = set.dots_in(area);
        let columns = width.div_ceil(zoom.dots_per_cell);
        let rows = height.div_ceil(zoom.dots_per_cell);
        let sight = explorer.look(Lens {
            left: middle_x.saturating_sub(in_cells((columns / 2).into(), zoom.cells_per_dot)),
            top: middle_y.saturating_sub(in_cells((rows / 2).into(), zoom.cells_per_dot)),
            columns,
            rows,
            cells_per_dot: zoom.cells_per_dot,
        })?;

        let dots = glyphs::ScreenDots {
            dot_at: &|x, y| sight.dot(x / zoom.dots_per_cell, y / zoom.dots_per_cell),
            background: explorer.frame().background(),
            in_color,
        };
        Ok(dots.to_lines(set, area))
    }

    /// The cell in the middle of the window, from the planned view's top left. Zooming keeps it there.
    fn middle(self, planned: &ScreenPosition, cells_per_dot: u64, area: PictureArea) -> (i64, i64) {
        let (width, height) = planned.set.dots_in(area);
        let x = in_cells(planned.left + i64::from(width / 2), cells_per_dot);
        let y = in_cells(planned.top + i64::from(height / 2), cells_per_dot);

        (x.saturating_add(self.right), y.saturating_add(self.down))
    }

    fn zoom(self, explorer: &Explorer<'_>) -> DotScale {
        let mut zoom = DotScale {
            dots_per_cell: 1,
            cells_per_dot: explorer.cells_per_dot(),
        };

        for _ in 0..self.doublings.abs() {
            if self.doublings < 0 {
                zoom.cells_per_dot = zoom.cells_per_dot.saturating_mul(2);
            } else if zoom.cells_per_dot > 1 {
                zoom.cells_per_dot = zoom.cells_per_dot.div_ceil(2);
            } else if zoom.dots_per_cell < MAX_DOTS_PER_CELL {
                zoom.dots_per_cell *= 2;
            }
        }
        zoom
    }
}

fn in_cells(dots: i64, cells_per_dot: u64) -> i64 {
    dots.saturating_mul(i64::try_from(cells_per_dot).unwrap_or(i64::MAX))
}
