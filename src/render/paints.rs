//! Every colour that a picture may use, each with a number that does not depend on the theme.

use super::color::{contrast, legible_on, mix, shifted};
use super::faces::{PAGE, face_colors};
use super::palette::ShadeColor;
use super::shades::DEAD;
use super::{Color, LookOptions, Shades};
use crate::frame::{Paint, Rgb};

/// How far the outline of a panel goes from the background towards the live colour, in hundredths.
const OUTLINE_STRENGTH: usize = 28;
/// The same for a count on a dead cell, which should not compete with the live cells.
const QUIET_COUNT_STRENGTH: usize = 70;

/// The paints in order: the faces, the five below, a count's for each face, a grid's for each
/// colour of tint, and those of marks.
#[derive(Clone, Copy)]
pub struct PaintNumbers {
    faces: usize,
    tints: usize,
}

impl PaintNumbers {
    const FIXED: usize = 5;

    pub fn new(shades: Shades) -> Self {
        Self {
            faces: shades.faces(),
            tints: shades.tints,
        }
    }

    pub fn grid(self) -> Paint {
        Paint(self.faces)
    }

    /// Around a panel that has no grid.
    pub fn outline(self) -> Paint {
        Paint(self.faces + 1)
    }

    pub fn caption(self) -> Paint {
        Paint(self.faces + 2)
    }

    pub fn label(self) -> Paint {
        Paint(self.faces + 3)
    }

    /// The rectangle behind a label. It is the page's colour, but never transparent.
    pub fn label_backing(self) -> Paint {
        Paint(self.faces + 4)
    }

    /// Of a count on a cell with this face.
    pub fn count_on(self, face: u8) -> Paint {
        Paint(self.faces + Self::FIXED + usize::from(face))
    }

    /// Of the grid in the tints that have this place in the list of their colours.
    pub fn tinted_grid(self, place: usize) -> Paint {
        Paint(2 * self.faces + Self::FIXED + place)
    }

    /// Of the marks that have this place in the list of their colours.
    pub fn mark(self, place: usize) -> Paint {
        Paint(2 * self.faces + Self::FIXED + self.tints + place)
    }
}

/// The colour of every paint, in the order of [`PaintNumbers`].
pub fn paint_colors(
    options: &LookOptions,
    shades: Shades,
    scale: usize,
    mark_colors: &[Color],
) -> Vec<ShadeColor> {
    let faces = face_colors(options, shades);
    let page = faces[usize::from(PAGE)].blended;
    let dead = options.shade_colors(shades)[usize::from(DEAD)].blended;
    let ink = options.plain_live_color();
    let alive = ink.blended;
    let chosen = |color: Color| {
        let shown = color.in_theme(options.theme);
        ShadeColor {
            shown,
            blended: shown.to_rgb().unwrap_or(page),
        }
    };

    // The live colour was chosen to show among dead cells, and may not on another page.
    let label = ShadeColor::opaque(legible_on(page, &[alive, dead]));
    let caption = if shades.has_dead_tile { label } else { ink };
    let outline = mix(page, caption.blended, OUTLINE_STRENGTH, 100);

    let grid = chosen(options.grid_color(scale).unwrap_or(Color::TRANSPARENT));

    let mut colors = faces.clone();
    colors.push(grid);
    colors.push(ShadeColor::opaque(outline));
    colors.push(options.font_color.map_or(caption, chosen));
    colors.push(options.font_color.map_or(label, chosen));
    colors.push(ShadeColor::opaque(backing_for(options, page)));

    let quiet = mix(dead, alive, QUIET_COUNT_STRENGTH, 100);
    for (face, color) in faces.iter().enumerate() {
        let wanted = match shades.shade_of(face as u8) {
            DEAD => [quiet, alive],
            _ => [dead, alive],
        };
        colors.push(ShadeColor::opaque(legible_on(color.blended, &wanted)));
    }

    // The grid changes as the dead cells do, or a tint that is as light as it would hide it.
    for tint in 0..shades.tints {
        let tinted_dead = faces[shades.tinted_dead(tint)].blended;
        colors.push(match grid.shown.to_rgb() {
            Some(rgb) => ShadeColor::opaque(shifted(rgb, dead, tinted_dead)),
            None => grid,
        });
    }

    colors.extend(mark_colors.iter().copied().map(chosen));
    colors
}

/// The colour behind labels and titles: the page's, unless text of the user's own colour is lost on it.
fn backing_for(options: &LookOptions, page: Rgb) -> Rgb {
    /// In hundredths. Such text need not have the contrast that lifegif's own choices do.
    const LEAST_CONTRAST: u32 = 180;

    let chosen = options
        .font_color
        .map(|color| color.in_theme(options.theme));
    match chosen.and_then(Color::to_rgb) {
        Some(text) if contrast(text, page) < LEAST_CONTRAST => legible_on(text, &[]),
        _ => page,
    }
}
