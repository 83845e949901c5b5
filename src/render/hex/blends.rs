//! The colours of pixels that a slanted side cuts.
//!
//! Any two shades may meet, and a palette has no room for all their blends. It takes the most useful
//! ones, and each pixel gets the colour in it that is nearest to its own.

use crate::frame::{BACKGROUND, Rgb, Rgba};
use crate::render::Color;
use crate::render::palette::{ShadeColor, edge_color};

/// Blends stop at a palette of this size, which leaves room for text.
const MOST_COLORS: usize = 192;

/// Blends are in eighths, which are added from the coarsest to the finest.
const EIGHTHS: [usize; 7] = [4, 2, 6, 1, 3, 5, 7];

/// A blend is left out if the palette has a colour within this [`distance`] of it.
const NEAR_ENOUGH: u32 = 48;

/// A pixel shows if so many sixteenths of it are opaque. It is under half, or a cell of one pixel
/// could fall between two rows and vanish.
const LEAST_OPAQUE_SIXTEENTHS: u32 = 7;

/// A colour, and its share of a pixel.
pub type Share = (ShadeColor, u32);

/// The palette of a picture's hexagons, grid lines and marks.
pub struct Blends {
    /// No colour appears twice. The background comes first.
    pub palette: Vec<Rgba>,
}

impl Blends {
    /// Adds to the palette of the `faces`: the `lines`, and blends of the colours that can meet.
    /// Each tint has `plain_faces` of them.
    pub fn new(
        palette: &[Rgba],
        faces: &[ShadeColor],
        plain_faces: usize,
        lines: &[ShadeColor],
        faces_touch: bool,
    ) -> Self {
        let mut blends = Self {
            palette: palette.to_vec(),
        };
        for line in lines {
            if !blends.palette.contains(&line.shown.rgba()) {
                blends.palette.push(line.shown.rgba());
            }
        }

        blends.add_between(&faces[..1], faces);
        for tinted in faces.chunks(plain_faces).skip(1) {
            blends.add_between(&tinted[..1], tinted);
        }
        blends.add_between(lines, faces);
        if faces_touch {
            blends.add_between(faces, faces);
        }
        blends
    }

    fn add_between(&mut self, these: &[ShadeColor], those: &[ShadeColor]) {
        for eighths in EIGHTHS {
            for &this in these {
                for &that in those {
                    if self.palette.len() >= MOST_COLORS {
                        return;
                    }
                    self.add_if_new(edge_color(this, that, eighths, 8));
                }
            }
        }
    }

    fn add_if_new(&mut self, color: Color) {
        let Some(rgb) = color.to_rgb() else {
            return;
        };
        let is_near = |known: &Rgba| distance(*known, rgb) <= NEAR_ENOUGH;
        if !self.palette.iter().any(is_near) {
            self.palette.push(color.rgba());
        }
    }

    /// The palette index that is nearest to a colour.
    pub fn nearest(&self, color: Color) -> u8 {
        let mut places = 0..self.palette.len();
        let place = match color.to_rgb() {
            Some(rgb) => places.min_by_key(|&place| distance(self.palette[place], rgb)),
            None => places.find(|&place| self.palette[place] == color.rgba()),
        };
        place.map_or(BACKGROUND, |place| place as u8)
    }
}

/// The colour of a pixel that these colours share. Their shares must not all be 0.
pub fn blend(shares: &[Share]) -> Color {
    let mut whole = 0;
    let mut opaque = 0;
    let mut sums = [0; 3];

    for &(color, share) in shares {
        whole += share;
        if color.shown != Color::TRANSPARENT {
            opaque += share;
        }
        for (sum, channel) in sums.iter_mut().zip(color.blended) {
            *sum += u32::from(channel) * share;
        }
    }

    if 16 * opaque < LEAST_OPAQUE_SIXTEENTHS * whole {
        return Color::TRANSPARENT;
    }
    Color::opaque(sums.map(|sum| ((sum + whole / 2) / whole) as u8))
}

/// The square of the distance between two colours. No colour is near to transparency.
fn distance(known: Rgba, rgb: Rgb) -> u32 {
    if known == Color::TRANSPARENT.rgba() {
        return u32::MAX;
    }

    let channels = known.into_iter().zip(rgb);
    channels.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
