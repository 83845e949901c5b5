//! Ages and trails: shades that depend on earlier generations.

use super::Shades;
use crate::life::{Rect, World};

/// The shade of every cell in view, carried from one generation to the next.
#[derive(Clone)]
pub struct ShadeHistory {
    shades: Shades,
    area: Rect,
    cells: Vec<u8>,
}

impl ShadeHistory {
    /// A history in which every live cell is newborn and nothing has died.
    pub fn new(shades: Shades, world: &World, area: Rect) -> Self {
        let mut history = Self {
            shades,
            area,
            cells: vec![0; area.area() as usize],
        };
        history.record(world);
        history
    }

    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// Takes in the next generation.
    pub fn record(&mut self, world: &World) {
        let (oldest, last) = (
            self.shades.live as u8,
            (self.shades.live + self.shades.fading) as u8,
        );
        for (shade, state) in self
            .cells
            .iter_mut()
            .zip(world.capture(self.area).states(Vec::new()))
        {
            let (was, next) = (*shade, shade.wrapping_add(1));
            let alive = if was <= oldest { next.min(oldest) } else { 1 };
            let dead = if was == 0 || was.max(oldest) == last {
                0
            } else {
                was.max(oldest).wrapping_add(1)
            };
            *shade = match state {
                0 => dead,
                1 => alive,
                _ => oldest + (state - 1),
            };
        }
    }
}
