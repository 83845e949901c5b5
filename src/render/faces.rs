//! The numbers and the colours of faces.
//!
//! A *face* is a shade as it looks in one place. The plain faces come first: one for each shade,
//! of which the dead one is the bare page, and then a dead cell's tile if the page has a colour of
//! its own. Each colour of tint repeats them all. So with no background or tint, a face is just its shade.

use super::color::{channel_difference, towards};
use super::palette::ShadeColor;
use super::recorded::LEVELS_PER_COARSE_STEP;
use super::shades::DEAD;
use super::{Color, LookOptions, Shades};
use crate::board::Meaning;

/// The face of a dead cell that has neither tile nor tint.
pub const PAGE: u8 = DEAD;

/// The most that a tint changes a channel of a dead cell's colour.
const TINT_REACH: usize = 60;
/// Colours far from that one change so many times less, so live cells stay plainly alive.
const LIVE_RESTRAINT: usize = 3;

/// The numbers of the faces.
impl Shades {
    /// How many faces there are.
    pub fn faces(self) -> usize {
        self.plain_faces() * (1 + self.tints)
    }

    /// How many have no tint.
    pub(super) fn plain_faces(self) -> usize {
        self.dead_tile() + usize::from(self.has_dead_tile)
    }

    /// The face after those of the shades.
    pub(super) fn dead_tile(self) -> usize {
        self.count().div_ceil(self.per_face())
    }

    /// How many shades share a face. A palette has no room for all the levels twice.
    pub(super) fn per_face(self) -> usize {
        if self.meaning == Meaning::Levels && self.tints > 0 {
            LEVELS_PER_COARSE_STEP
        } else {
            1
        }
    }

    /// The shade that a face shows.
    pub fn shade_of(self, face: u8) -> u8 {
        let plain = usize::from(face) % self.plain_faces();
        if plain == self.dead_tile() {
            DEAD
        } else {
            (plain * self.per_face()) as u8
        }
    }

    /// The face of a dead cell of the board, in the tint whose colour has this place.
    pub(super) fn tinted_dead(self, tint: usize) -> usize {
        let tile = if self.has_dead_tile {
            self.dead_tile()
        } else {
            0
        };
        (1 + tint) * self.plain_faces() + tile
    }

    /// The faces that a cell can have in a place where a dead one has the face `floor`.
    pub fn faces_on(self, floor: u8) -> Vec<u8> {
        let mut faces = vec![floor];
        if !self.is_off_board(floor) {
            let first = usize::from(self.first_with_tint_of(floor));
            faces.extend((1..self.dead_tile()).map(|plain| (first + plain) as u8));
        }
        faces
    }

    /// The face whose colour lies around this one's shape. A tint fills the gaps between cells,
    /// unless those are the page's.
    pub(super) fn around(self, face: u8) -> u8 {
        if self.has_dead_tile {
            PAGE
        } else {
            self.first_with_tint_of(face)
        }
    }

    /// Whether a face is known to lie beyond the board's edges, where there is no grid.
    pub(super) fn is_off_board(self, face: u8) -> bool {
        self.has_dead_tile && face == self.first_with_tint_of(face)
    }

    fn first_with_tint_of(self, face: u8) -> u8 {
        face - (usize::from(face) % self.plain_faces()) as u8
    }
}

/// The colour of each face, in order.
pub fn face_colors(options: &LookOptions, shades: Shades) -> Vec<ShadeColor> {
    let shade_colors = options.shade_colors(shades).into_iter();
    let mut plain: Vec<ShadeColor> = shade_colors.step_by(shades.per_face()).collect();
    let dead = plain[usize::from(DEAD)];
    if shades.has_dead_tile {
        plain[usize::from(PAGE)] = options.page_color().unwrap_or(dead);
        plain.push(dead);
    }

    // Both colours move towards the tint, so two that are near each other must move less.
    let alive = options.plain_live_color();
    let reach = TINT_REACH.min(channel_difference(dead.blended, alive.blended) / 3);

    let mut colors = plain.clone();
    for tint in &options.grounds.tint_colors {
        let tint = tint.in_theme(options.theme).to_rgb();
        let tint = tint.unwrap_or(dead.blended);

        for (face, &color) in plain.iter().enumerate() {
            let shade = shades.shade_of(face as u8);

            if shade == DEAD {
                colors.push(ShadeColor::opaque(towards(color.blended, tint, reach)));
            } else if color.shown == Color::TRANSPARENT {
                colors.push(color);
            } else {
                // It lessens by degrees, so that a trail still fades into the dead colour.
                let lessened =
                    reach.saturating_sub(channel_difference(color.blended, dead.blended) / 2);
                let reach = lessened.max(reach / LIVE_RESTRAINT);
                colors.push(ShadeColor::opaque(towards(color.blended, tint, reach)));
            }
        }
    }
    colors
}
