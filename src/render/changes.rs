//! `--changes`: the colours of cells that are about to be born, and of those about to die.
//!
//! They differ from each other, and from plain cells, in lightness and along the axis from blue to
//! yellow, which readers with red-green blindness see too. A cell about to be born is a tint near
//! the background, since it is not alive yet. One about to die is nearer to the live colour.

use super::color::luminance;
use crate::frame::Rgb;

pub struct ChangeColors {
    pub born: Rgb,
    pub dying: Rgb,
}

/// For a light background, best first. Later ones are for when the user's colours are like these.
const BORN_ON_LIGHT: [Rgb; 3] = [[0x99, 0xca, 0xff], [0xff, 0xe6, 0x80], [0x6f, 0xa8, 0xff]];
const DYING_ON_LIGHT: [Rgb; 3] = [[0xcf, 0x3a, 0x2b], [0x7a, 0x3f, 0xc4], [0x4a, 0x10, 0x0c]];

/// The same for a dark background.
const BORN_ON_DARK: [Rgb; 3] = [[0x1b, 0x50, 0x99], [0x5c, 0x4a, 0x00], [0x3d, 0x8b, 0xfd]];
const DYING_ON_DARK: [Rgb; 3] = [[0xf2, 0x66, 0x5c], [0xc9, 0xa7, 0xff], [0xff, 0xe6, 0x80]];

/// The least [`difference`] at which two colours are told apart at a glance.
const DISTINCT: u32 = 60;

impl ChangeColors {
    pub fn new(dead: Rgb, alive: Rgb) -> Self {
        let is_light = luminance(dead) > luminance(alive);
        let born_choices = if is_light {
            BORN_ON_LIGHT
        } else {
            BORN_ON_DARK
        };
        let dying_choices = if is_light {
            DYING_ON_LIGHT
        } else {
            DYING_ON_DARK
        };

        let born = first_distinct(born_choices, &[dead, alive]);
        let dying = first_distinct(dying_choices, &[dead, alive, born]);
        Self { born, dying }
    }
}

/// The first choice that is unlike all of `others`, or else the one that is least like them.
fn first_distinct(choices: [Rgb; 3], others: &[Rgb]) -> Rgb {
    let mut best = choices[0];
    let mut best_difference = 0;

    for choice in choices {
        let differences = others.iter().map(|&other| difference(choice, other));
        let least = differences.min().unwrap_or(DISTINCT).min(DISTINCT);
        if least > best_difference {
            best = choice;
            best_difference = least;
        }
    }
    best
}

/// Roughly how different two colours look to a reader who cannot tell red from green.
fn difference(a: Rgb, b: Rgb) -> u32 {
    // Red and green merge into one channel, to which green gives the more.
    let yellow = |[red, green, _]: Rgb| (u32::from(red) + 3 * u32::from(green)) / 4;
    let blue = |[_, _, blue]: Rgb| u32::from(blue);

    yellow(a).abs_diff(yellow(b)) + blue(a).abs_diff(blue(b)) * 2 / 3
}
