//! John von Neumann's rule of 29 states, and Renato Nobili's of 32, in which signals can cross.
//!
//! | States | Cell |
//! |---|---|
//! | 0; 1 to 8 | Ground; under construction |
//! | 9 to 12; 13 to 16 | Ordinary arrows that point east, north, west and south; the same, excited |
//! | 17 to 20; 21 to 24 | Special arrows; the same, excited |
//! | 25 to 28 | Confluent: 1 more if it is about to be excited, and 2 more if it is excited |
//! | 29 to 31 | Nobili's crossings, which are excited horizontally, vertically and both ways |

use super::place::{CENTRE, E, N, S, W};

/// The neighbours, in the order of the arrows that point at them. Even sides are horizontal.
const SIDES: [usize; 4] = [E, N, W, S];

const GROUND: u8 = 0;
const CONFLUENT: u8 = 25;

/// What construction ends in, for each series of pulses.
const CONSTRUCTED: [u8; 9] = [11, 12, 17, 18, 19, 20, 25, 9, 10];

#[derive(Clone, Copy)]
struct Arrow {
    is_special: bool,
    is_excited: bool,
    /// The side that it points at.
    direction: usize,
}

impl Arrow {
    fn of(state: u8) -> Option<Self> {
        if !(9..=24).contains(&state) {
            return None;
        }

        let number = state - 9;
        Some(Self {
            is_special: number >= 8,
            is_excited: number % 8 >= 4,
            direction: usize::from(number % 4),
        })
    }

    fn state(self) -> u8 {
        9 + 8 * u8::from(self.is_special) + 4 * u8::from(self.is_excited) + self.direction as u8
    }
}

/// The state on each side of a cell.
#[derive(Clone, Copy)]
struct Sides([u8; 4]);

impl Sides {
    fn of(cells: [u8; 9]) -> Self {
        Self(SIDES.map(|place| cells[place]))
    }

    /// The arrow on this side, if it points at the cell.
    fn input(self, side: usize) -> Option<Arrow> {
        Arrow::of(self.0[side]).filter(|arrow| arrow.direction == (side + 2) % 4)
    }

    fn inputs(self) -> impl Iterator<Item = Arrow> {
        (0..4).filter_map(move |side| self.input(side))
    }

    fn has_ordinary_input(self, side: usize) -> bool {
        self.input(side).is_some_and(|arrow| !arrow.is_special)
    }

    fn has_excited_input(self, side: usize) -> bool {
        self.input(side).is_some_and(|arrow| arrow.is_excited)
    }

    /// Whether this side has an arrow that does not point at the cell.
    fn has_outlet(self, side: usize) -> bool {
        Arrow::of(self.0[side]).is_some() && self.input(side).is_none()
    }

    /// Whether this side has a confluent cell that excites arrows in the cell's direction.
    fn has_excited_confluent(self, side: usize) -> bool {
        match self.0[side] {
            27 | 28 | 31 => true,
            29 => side.is_multiple_of(2),
            30 => !side.is_multiple_of(2),
            _ => false,
        }
    }

    /// Whether a cell is destroyed, as it is by an excited input of the other kind than its own.
    fn destroy(self, is_special: bool) -> bool {
        self.inputs()
            .any(|input| input.is_excited && input.is_special != is_special)
    }

    /// Whether there are ordinary inputs, and all of them are excited.
    fn fire(self) -> bool {
        let ordinary = || self.inputs().filter(|input| !input.is_special);
        ordinary().count() > 0 && ordinary().all(|input| input.is_excited)
    }

    /// Whether each axis has an ordinary input and an outlet.
    fn form_crossing(self) -> bool {
        let passes = |side: usize| self.has_ordinary_input(side) && self.has_outlet((side + 2) % 4);
        (passes(0) || passes(2)) && (passes(1) || passes(3))
    }
}

/// The next state of the middle one of nine cells in reading order.
pub fn jvn29(cells: [u8; 9]) -> u8 {
    let state = cells[CENTRE];
    let sides = Sides::of(cells);

    if let Some(arrow) = Arrow::of(state) {
        next_of_arrow(arrow, sides)
    } else if state < CONFLUENT {
        next_under_construction(state, sides)
    } else if sides.destroy(false) {
        GROUND
    } else {
        let is_about_to_be_excited = state == 26 || state == 28;
        CONFLUENT + 2 * u8::from(is_about_to_be_excited) + u8::from(sides.fire())
    }
}

/// The same under Nobili's rule, in which only confluent cells differ.
pub fn nobili32(cells: [u8; 9]) -> u8 {
    let state = cells[CENTRE];
    let sides = Sides::of(cells);
    if state < CONFLUENT || sides.destroy(false) {
        return jvn29(cells);
    }

    if sides.form_crossing() {
        let horizontal = sides.has_excited_input(0) || sides.has_excited_input(2);
        let vertical = sides.has_excited_input(1) || sides.has_excited_input(3);
        return match (horizontal, vertical) {
            (false, false) => CONFLUENT,
            (true, false) => 29,
            (false, true) => 30,
            (true, true) => 31,
        };
    }

    // With nowhere to pass its signal on to, the cell remembers it.
    let has_outlet = (0..4).any(|side| sides.has_outlet(side));
    let was_crossing = state >= 29;
    if !has_outlet && !sides.fire() && !was_crossing {
        return state;
    }
    jvn29(cells)
}

fn next_under_construction(state: u8, sides: Sides) -> u8 {
    let has_pulse = sides.inputs().any(|input| input.is_excited);

    match 2 * state + u8::from(has_pulse) {
        pulses @ ..=8 => pulses,
        pulses => CONSTRUCTED[usize::from(pulses - 9)],
    }
}

fn next_of_arrow(arrow: Arrow, sides: Sides) -> u8 {
    if sides.destroy(arrow.is_special) {
        return GROUND;
    }

    let mut is_excited = false;
    for side in 0..4 {
        if side != arrow.direction {
            is_excited |= sides.has_excited_input(side) || sides.has_excited_confluent(side);
        }
    }
    Arrow {
        is_excited,
        ..arrow
    }
    .state()
}
