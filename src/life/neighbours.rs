//! Counting each cell's live neighbours, for pictures that show the counts.

use super::topology::GridPoint;
use super::{Rect, Surface, World};

impl World {
    /// The live neighbours of each cell in `area`, row by row, as the rule and the edges have them.
    /// A place outside a bounded universe is no cell, and gets 0. Counts stop at 255.
    pub fn live_neighbours(&self, area: Rect) -> Vec<u8> {
        let surroundings = area.padded(self.rule().range());
        let grid = self.grid_around(surroundings);
        let mut states = self.capture(surroundings).states(Vec::new());
        self.fill_in_joined_cells(&mut states, surroundings, grid);

        let mut counts = vec![0_u8; area.area() as usize];
        let Some(cells) = area.intersection(grid) else {
            return counts;
        };

        let live_states = self.rule().live_states();
        let neighbours = self.rule().neighbours();
        let (left, top) = self.extent().map_or((0, 0), |grid| (grid.left, grid.top));
        for y in cells.top..cells.bottom {
            for x in cells.left..cells.right {
                // Every other triangle is upside down.
                let is_upright = self.rule().allows_shift((x - left, y - top));
                let down = if is_upright { 1 } else { -1 };

                let count = &mut counts[place_in(area, x, y)];
                for &(dx, dy) in &neighbours {
                    let state = states[place_in(surroundings, x + dx, y + dy * down)];
                    *count = count.saturating_add(u8::from(live_states.include(state)));
                }
            }
        }
        counts
    }

    /// The whole universe. Where that is endless, it ends out of reach of `area`.
    fn grid_around(&self, area: Rect) -> Rect {
        let beyond_reach = area.padded(1);
        match (self.extent(), self.topology()) {
            (Some(extent), _) => extent,
            (None, Some(topology)) => topology.area(beyond_reach),
            (None, None) => beyond_reach,
        }
    }

    /// Gives each place of `area` that is within range of the grid the state of the cell joined to it.
    fn fill_in_joined_cells(&self, states: &mut [u8], area: Rect, grid: Rect) {
        let surface = self.topology().map_or(Surface::Plane, |grid| grid.surface);
        let Some(near_grid) = area.intersection(grid.padded(self.rule().range())) else {
            return;
        };

        for y in near_grid.top..near_grid.bottom {
            for x in near_grid.left..near_grid.right {
                if grid.holds(Rect::new(x, y, 1, 1)) {
                    continue;
                }

                let outside = GridPoint {
                    x: x - grid.left,
                    y: y - grid.top,
                };
                let joined =
                    surface.joined_cell(outside, grid.width() as i64, grid.height() as i64);
                if let Some(joined) = joined {
                    let cell = Rect::new(grid.left + joined.x, grid.top + joined.y, 1, 1);
                    states[place_in(area, x, y)] = self.capture(cell).states(Vec::new())[0];
                }
            }
        }
    }
}

/// Where a cell comes among those of `area`, row by row.
fn place_in(area: Rect, x: i64, y: i64) -> usize {
    (y - area.top) as usize * area.width() as usize + (x - area.left) as usize
}
