//! The rules of many states that need no file. Their colours are in users' golden files, so they
//! never change.

use super::place::CENTRE;
use super::row::TableNeighbourhood;
use super::von_neumann;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltIn {
    WireWorld,
    LangtonsAnt,
    JvN29,
    Nobili32,
}

const WIREWORLD_COLORS: [u32; 4] = [0x0d1117, 0x8fdcff, 0x2f6fed, 0xb8732e];

/// The two grounds, then an ant that faces each way on each.
const ANT_COLORS: [u32; 10] = [
    0x0d1117, 0xe6edf3, 0xff5d5d, 0xff7452, 0xff8b47, 0xffa23c, 0xd6246e, 0xc42a88, 0xb230a2,
    0xa036bc,
];

/// Ordinary arrows are blue and special ones red, each lighter when it is excited.
#[rustfmt::skip]
const VON_NEUMANN_COLORS: [u32; 32] = [
    0x0d1117,
    0x7a5cc7, 0x8668cf, 0x9274d7, 0x9e80df, 0xaa8ce7, 0xb698ef, 0xc2a4f7, 0xceb0ff,
    0x2a5db0, 0x2a6fb0, 0x3a4fb0, 0x2a81b0,
    0x9fd0ff, 0x9fe0ff, 0xafc4ff, 0x9ff0ff,
    0xb03a3a, 0xb04e2e, 0xb03a58, 0xb0622e,
    0xffa8a0, 0xffb894, 0xffa8c0, 0xffc894,
    0x2e9e5b, 0x8fd14f, 0xf2d94e, 0xfff7b0,
    0x4fe0b5, 0x9af0c0, 0xffffff,
];

impl BuiltIn {
    /// The rule that Golly spells just so.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "WireWorld" => Some(Self::WireWorld),
            "Langtons-Ant" => Some(Self::LangtonsAnt),
            "JvN29" => Some(Self::JvN29),
            "Nobili32" => Some(Self::Nobili32),
            _ => None,
        }
    }

    /// The colour of each state, as `0xRRGGBB`.
    pub fn colors(self) -> &'static [u32] {
        match self {
            Self::WireWorld => &WIREWORLD_COLORS,
            Self::LangtonsAnt => &ANT_COLORS,
            Self::JvN29 => &VON_NEUMANN_COLORS[..29],
            Self::Nobili32 => &VON_NEUMANN_COLORS,
        }
    }

    pub fn neighbourhood(self) -> TableNeighbourhood {
        match self {
            Self::WireWorld => TableNeighbourhood::Moore,
            _ => TableNeighbourhood::VonNeumann,
        }
    }

    /// The next state of the middle one of nine cells in reading order.
    pub fn next_state(self, cells: [u8; 9]) -> u8 {
        match self {
            Self::WireWorld => wireworld(cells),
            Self::LangtonsAnt => langtons_ant(cells),
            Self::JvN29 => von_neumann::jvn29(cells),
            Self::Nobili32 => von_neumann::nobili32(cells),
        }
    }
}

/// Brian Silverman's WireWorld.
fn wireworld(cells: [u8; 9]) -> u8 {
    const HEAD: u8 = 1;
    const TAIL: u8 = 2;
    const WIRE: u8 = 3;

    let heads = cells.iter().filter(|&&state| state == HEAD).count();
    match cells[CENTRE] {
        HEAD => TAIL,
        WIRE if heads == 1 || heads == 2 => HEAD,
        TAIL | WIRE => WIRE,
        _ => 0,
    }
}

/// Christopher Langton's ant. The ground is 0 or 1, and an ant that faces north, east, south or
/// west is 2 to 5 on the first and 6 to 9 on the second.
fn langtons_ant(cells: [u8; 9]) -> u8 {
    // An ant that leaves flips its ground.
    let ground = match cells[CENTRE] {
        0 | 6.. => 0,
        _ => 1,
    };

    let mut arrivals = 0;
    let mut facing = 0;
    for (side, &place) in (0..).zip(TableNeighbourhood::VonNeumann.ring()) {
        let towards_centre = (side + 2) % 4;
        if heading_after_turn(cells[place]) == Some(towards_centre) {
            arrivals += 1;
            facing = towards_centre;
        }
    }

    // Ants that step onto the same cell vanish.
    if arrivals == 1 {
        2 + 4 * ground + facing
    } else {
        ground
    }
}

/// The way that the ant in this state goes, in quarter turns from north.
fn heading_after_turn(state: u8) -> Option<u8> {
    match state {
        2..=5 => Some((state - 2 + 1) % 4),
        6..=9 => Some((state - 6 + 3) % 4),
        _ => None,
    }
}
