//! `--background` and `--shade`: what a cell's place adds to its look.
//!
//! A *face* is a shade as it looks in one place. The plain faces come first: one for each shade,
//! of which the dead one is the bare page, and then a dead cell's tile if the page has a colour of
//! its own. Each colour of tint repeats them all. So with neither option, a face is just its shade.

use super::color::{distance, towards};
use super::palette::ShadeColor;
use super::panel::Panel;
use super::recorded::LEVELS_PER_COARSE_STEP;
use super::shades::DEAD;
use super::{Color, LookOptions, Shades};
use crate::board::Meaning;
use crate::error::{Error, Result};
use crate::frame::Region;
use crate::life::Rect;
use crate::spelling::Opt;

/// The face of a dead cell that has neither tile nor tint.
pub const PAGE: u8 = DEAD;

/// A face is a byte.
const MAX_FACES: usize = 256;

/// The most that a tint changes a channel of a dead cell's colour.
const TINT_REACH: usize = 60;
/// Colours far from that one change so many times less, so live cells stay plainly alive.
const LIVE_RESTRAINT: usize = 3;

/// Where the board and the tints lie in the universe.
#[derive(Clone, Default)]
pub struct Grounds {
    /// The cells that have tiles. None if the page has no colour of its own.
    pub board: Option<Rect>,
    /// The colours of the tints, each once.
    tint_colors: Vec<Color>,
    /// From the bottom up, each with its place among those colours.
    pub(super) tints: Vec<(Rect, usize)>,
}

impl Grounds {
    /// Lays a tint over any earlier ones.
    pub fn add_tint(&mut self, cells: Rect, color: Color) {
        let known = self.tint_colors.iter().position(|&known| known == color);
        let place = known.unwrap_or(self.tint_colors.len());
        if known.is_none() {
            self.tint_colors.push(color);
        }
        self.tints.push((cells, place));
    }

    /// Whether every cell's face is its shade.
    pub(super) fn is_bare(&self) -> bool {
        self.board.is_none() && self.tints.is_empty()
    }

    /// The shades with the faces that these grounds give them. Fails if a palette cannot hold them.
    pub(super) fn faces_for(&self, shades: Shades) -> Result<Shades> {
        let shades = Shades {
            has_dead_tile: self.board.is_some(),
            tints: self.tint_colors.len(),
            ..shades
        };

        if shades.plain_faces() > MAX_FACES {
            return Err(Error::option(format!(
                "{} needs more than the 256 colours of a palette here; lower {} or drop {}",
                Opt::Background,
                Opt::Trail,
                Opt::Background
            )));
        }
        if shades.faces() > MAX_FACES {
            let room = MAX_FACES / shades.plain_faces() - 1;
            let advice = match shades.trail {
                0 => "give it fewer colours, or drop it".into(),
                _ => format!("lower {}", Opt::Trail),
            };
            return Err(Error::option(format!(
                "each colour of {} takes {} of the 256 colours of a palette, which leaves room for \
                 {room}, not {}; {advice}",
                Opt::Shade,
                shades.plain_faces(),
                shades.tints
            )));
        }
        Ok(shades)
    }

    /// Replaces the shade of each of a panel's cells with its face.
    pub(super) fn shades_to_faces(&self, panel: &Panel<'_>, shades: Shades, cells: &mut [u8]) {
        let shades_per_face = shades.per_face() as u8;
        if shades_per_face > 1 {
            for cell in cells.iter_mut() {
                *cell = cell.div_ceil(shades_per_face);
            }
        }

        if let Some(places) = self.board.and_then(|board| panel.places_of(board)) {
            let dead_tile = shades.dead_tile() as u8;
            for row in rows_of(&places, panel.columns, cells) {
                for cell in row {
                    *cell = if *cell == DEAD { dead_tile } else { *cell };
                }
            }
        }
        if self.tints.is_empty() {
            return;
        }

        // Where tints overlap, only the last counts.
        let mut first_faces = vec![PAGE; cells.len()];
        for &(tinted, color) in &self.tints {
            let Some(places) = panel.places_of(tinted) else {
                continue;
            };
            let first_face = ((1 + color) * shades.plain_faces()) as u8;
            for row in rows_of(&places, panel.columns, &mut first_faces) {
                row.fill(first_face);
            }
        }
        for (cell, first_face) in cells.iter_mut().zip(first_faces) {
            *cell += first_face;
        }
    }
}

/// The part of each row of a grid that lies in `places`.
fn rows_of<'a>(
    places: &Region,
    columns: usize,
    cells: &'a mut [u8],
) -> impl Iterator<Item = &'a mut [u8]> {
    let rows = &mut cells[places.rows.start * columns..places.rows.end * columns];
    rows.chunks_mut(columns)
        .map(|row| &mut row[places.columns.clone()])
}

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
    fn dead_tile(self) -> usize {
        self.count().div_ceil(self.per_face())
    }

    /// How many shades share a face. A palette has no room for all the levels twice.
    fn per_face(self) -> usize {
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
    let reach = TINT_REACH.min(distance(dead.blended, alive.blended) / 3);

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
                let lessened = reach.saturating_sub(distance(color.blended, dead.blended) / 2);
                let reach = lessened.max(reach / LIVE_RESTRAINT);
                colors.push(ShadeColor::opaque(towards(color.blended, tint, reach)));
            }
        }
    }
    colors
}
