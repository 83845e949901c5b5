//! Ages and trails: shades that depend on earlier generations.

use super::shades::{DEAD, NEWBORN, Shades};
use crate::life::{LiveStates, Rect, World};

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
            cells: vec![DEAD; area.area() as usize],
        };
        history.record(world);
        history
    }

    /// The shade of each cell, row by row.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// Takes in the next generation.
    pub fn record(&mut self, world: &World) {
        let oldest = self.shades.live as u8;
        let faintest = (self.shades.live + self.shades.fading) as u8;
        let states = world.capture(self.area).states(Vec::new());

        // A cell that is gone has been through every dying state. Other states end where they are.
        let mut last_state = oldest;
        if self.shades.live_states != LiveStates::First {
            last_state = (self.shades.first_of_trail() - 1) as u8;
        }

        for (shade, state) in self.cells.iter_mut().zip(states) {
            // Both are worked out for every cell, so that the loop can use vector instructions.
            let if_alive = aged(*shade, oldest);
            let if_dead = faded(*shade, last_state, faintest);

            *shade = match state {
                0 => if_dead,
                1 => if_alive,
                dying => oldest + (dying - 1),
            };
        }
    }
}

/// The next shade of a cell that is now alive. `oldest` is the last of the live shades.
#[inline]
fn aged(shade: u8, oldest: u8) -> u8 {
    let was_fading = shade > oldest;
    if was_fading {
        NEWBORN
    } else {
        shade.wrapping_add(1).min(oldest)
    }
}

/// The next shade of a cell that is now dead. `faintest` is the last shade of all.
#[inline]
fn faded(shade: u8, last_state: u8, faintest: u8) -> u8 {
    // A cell of any shade up to `last_state` goes on to the one after that.
    let reached = shade.max(last_state);
    if shade == DEAD || reached == faintest {
        DEAD
    } else {
        reached.wrapping_add(1)
    }
}
