//! What the edges of a grid do to a step: what lies beyond them, and whom a change wakes.

use super::tiles::ByteTiles;
use crate::life::topology::GridPoint;
use crate::life::{Rect, Surface, Topology};

/// Where an endless side is taken to end. No cell gets so far.
const FAR: i64 = 1 << 61;

/// The edges of a universe, if it has any.
///
/// Dead edges and the plain torus suit any range up to the grid's side. The others suit range 1.
#[derive(Clone)]
pub struct GridEdges {
    grid: Rect,
    surface: Surface,
    /// How far away the grid appears again around itself, as on a torus. (0, 0) is among them.
    copies: Vec<(i64, i64)>,
}

impl GridEdges {
    /// The open plane.
    pub fn none() -> Self {
        Self {
            grid: Rect::new(0, 0, 0, 0).padded(FAR),
            surface: Surface::Plane,
            copies: vec![(0, 0)],
        }
    }

    pub fn new(topology: Topology, area: Rect) -> Self {
        let endless = Self::none().grid;
        let mut grid = area;
        if topology.width == 0 {
            grid.left = endless.left;
            grid.right = endless.right;
        }
        if topology.height == 0 {
            grid.top = endless.top;
            grid.bottom = endless.bottom;
        }

        let repeats = |length: u64| {
            if topology.surface == Surface::TORUS && length != 0 {
                vec![-(length as i64), 0, length as i64]
            } else {
                vec![0]
            }
        };
        let mut copies = Vec::new();
        for dy in repeats(topology.height) {
            for dx in repeats(topology.width) {
                copies.push((dx, dy));
            }
        }

        Self {
            grid,
            surface: topology.surface,
            copies,
        }
    }

    /// Every place that can hold a cell.
    pub fn grid(&self) -> Rect {
        self.grid
    }

    /// Whether the edges are joined with a twist or a shift, which is followed a cell at a time.
    fn is_twisted(&self) -> bool {
        !matches!(self.surface, Surface::Plane | Surface::TORUS)
    }

    /// Copies what a step sees in `window` into `cells`, which are all dead to begin with.
    pub fn read(&self, tiles: &ByteTiles, window: Rect, cells: &mut [u8]) {
        for &(dx, dy) in &self.copies {
            let moved_window = window.shifted((dx, dy));
            if let Some(part) = moved_window.intersection(self.grid) {
                tiles.read(part, moved_window, cells);
            }
        }

        if self.is_twisted() {
            for side in rim_of(self.grid.padded(1)) {
                if let Some(part) = side.intersection(window) {
                    self.read_joined_cells(tiles, part, window, cells);
                }
            }
        }
    }

    /// Fills in the `part` of the window that lies just outside the grid.
    fn read_joined_cells(&self, tiles: &ByteTiles, part: Rect, window: Rect, cells: &mut [u8]) {
        let grid = self.grid;
        let width = grid.width() as i64;
        let height = grid.height() as i64;

        for y in part.top..part.bottom {
            let row_start = (y - window.top) as usize * window.width() as usize;
            for x in part.left..part.right {
                let outside = GridPoint {
                    x: x - grid.left,
                    y: y - grid.top,
                };
                if let Some(joined) = self.surface.joined_cell(outside, width, height) {
                    let state = tiles.get(grid.left + joined.x, grid.top + joined.y);
                    cells[row_start + (x - window.left) as usize] = state;
                }
            }
        }
    }

    /// Kills those `cells` of `area` that stick out of the grid on the right.
    pub fn clear_overhang(&self, area: Rect, cells: &mut [u8]) {
        if area.right <= self.grid.right {
            return;
        }

        let columns_on_grid = (self.grid.right - area.left) as usize;
        for row in cells.chunks_exact_mut(area.width() as usize) {
            row[columns_on_grid..].fill(0);
        }
    }

    /// Rectangles on the grid that cover every cell within `range` of one of the `changes`.
    pub fn within_range(&self, changes: &[Rect], range: i64) -> Vec<Rect> {
        let mut areas = Vec::with_capacity(changes.len());
        let mut crosses_edge = false;

        for change in changes {
            let reached = change.padded(range);
            if self.grid.holds(reached) {
                areas.push(reached);
                continue;
            }

            crosses_edge = true;
            for &copy in &self.copies {
                areas.extend(reached.shifted(copy).intersection(self.grid));
            }
        }

        if crosses_edge && self.is_twisted() {
            areas.extend(rim_of(self.grid));
        }
        areas
    }
}

/// The outermost rows and columns of `area`.
fn rim_of(area: Rect) -> [Rect; 4] {
    let (width, height) = area.size();
    [
        Rect::new(area.left, area.top, width, 1),
        Rect::new(area.left, area.bottom - 1, width, 1),
        Rect::new(area.left, area.top, 1, height),
        Rect::new(area.right - 1, area.top, 1, height),
    ]
}
