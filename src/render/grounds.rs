//! `--background` and `--shade`: what a cell's place adds to its look.
//! That gives it one of the [`faces`](super::faces).

use super::faces::PAGE;
use super::panel::Panel;
use super::shades::DEAD;
use super::{Color, Shades};
use crate::error::{Error, Result};
use crate::frame::Region;
use crate::life::Rect;
use crate::spelling::Opt;

/// A face is a byte.
const MAX_FACES: usize = 256;

/// Where the board and the tints lie in the universe.
#[derive(Clone, Default)]
pub struct Grounds {
    /// The cells that have tiles. None if the page has no colour of its own.
    pub board: Option<Rect>,
    /// The colours of the tints, each once.
    pub(super) tint_colors: Vec<Color>,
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
