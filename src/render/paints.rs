//! Every colour that a picture may use, each with a number that does not depend on the theme.

use super::color::{contrast, mix};
use super::palette::ShadeColor;
use super::shades::DEAD;
use super::{Color, LookOptions, Shades};
use crate::frame::{Paint, Rgb};

/// How far the outline of a panel goes from the background towards the live colour, in hundredths.
const OUTLINE_STRENGTH: usize = 28;
/// The same for a count on a dead cell, which should not compete with the live cells.
const QUIET_COUNT_STRENGTH: usize = 70;
/// The contrast that small text needs, in hundredths, as the web's accessibility guidelines have it.
const LEGIBLE_CONTRAST: u32 = 450;

const BLACK: Rgb = [0; 3];
const WHITE: Rgb = [255; 3];

/// The paints in order: the shades, the five below, a count's for each shade, and those of marks.
#[derive(Clone, Copy)]
pub struct PaintNumbers {
    shades: usize,
}

impl PaintNumbers {
    const FIXED: usize = 5;

    pub fn new(shades: Shades) -> Self {
        Self {
            shades: shades.count(),
        }
    }

    pub fn grid(self) -> Paint {
        Paint(self.shades)
    }

    /// Around a panel that has no grid.
    pub fn outline(self) -> Paint {
        Paint(self.shades + 1)
    }

    pub fn caption(self) -> Paint {
        Paint(self.shades + 2)
    }

    pub fn label(self) -> Paint {
        Paint(self.shades + 3)
    }

    /// The rectangle behind a label. It is the background, but never transparent.
    pub fn label_backing(self) -> Paint {
        Paint(self.shades + 4)
    }

    /// Of a count on a cell of this shade.
    pub fn count_on(self, shade: u8) -> Paint {
        Paint(self.shades + Self::FIXED + usize::from(shade))
    }

    /// Of the marks that have this place in the list of their colours.
    pub fn mark(self, place: usize) -> Paint {
        Paint(2 * self.shades + Self::FIXED + place)
    }
}

/// The colour of every paint, in the order of [`PaintNumbers`].
pub fn paint_colors(
    options: &LookOptions,
    shades: Shades,
    scale: usize,
    mark_colors: &[Color],
) -> Vec<ShadeColor> {
    let shade_colors = options.shade_colors(shades);
    let dead = shade_colors[usize::from(DEAD)].blended;
    let ink = options.plain_live_color();
    let alive = ink.blended;
    let chosen = |color: Color| ShadeColor {
        shown: color,
        blended: color.to_rgb().unwrap_or(dead),
    };

    let mut colors = shade_colors.clone();
    colors.push(chosen(
        options.grid_color(scale).unwrap_or(Color::TRANSPARENT),
    ));
    colors.push(ShadeColor::opaque(mix(dead, alive, OUTLINE_STRENGTH, 100)));
    colors.push(ink);
    colors.push(ShadeColor::opaque(legible_on(dead, &[alive])));
    colors.push(ShadeColor::opaque(dead));

    let quiet = mix(dead, alive, QUIET_COUNT_STRENGTH, 100);
    colors.push(ShadeColor::opaque(legible_on(dead, &[quiet, alive])));
    for shade in &shade_colors[1..] {
        colors.push(ShadeColor::opaque(legible_on(
            shade.blended,
            &[dead, alive],
        )));
    }

    colors.extend(mark_colors.iter().copied().map(chosen));
    colors
}

/// The first of the `wanted` colours in which text can be read on `ground`, or else black or white.
fn legible_on(ground: Rgb, wanted: &[Rgb]) -> Rgb {
    for &color in wanted {
        if contrast(color, ground) >= LEGIBLE_CONTRAST {
            return color;
        }
    }

    if contrast(BLACK, ground) >= contrast(WHITE, ground) {
        BLACK
    } else {
        WHITE
    }
}
