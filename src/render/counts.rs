//! `--counts`: the number on each cell that says how many live neighbours it has.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::Look;
use super::canvas::Lettering;
use super::figure::Figure;
use super::inks::{Inks, TextRamp};
use super::paints::PaintNumbers;
use super::panel::Panel;
use super::shades::DEAD;
use crate::error::{Error, Result};
use crate::frame::{Region, Tiles};
use crate::life::Rect;
use crate::spelling::Opt;

/// Every rule has digits up to this count, and no rule has more than fit in a byte.
const USUAL_NEIGHBOURS: usize = 8;
const MOST_NEIGHBOURS: usize = 255;

/// The size of the digits, in sixteenths of the shape's side, and at the least in pixels.
const SIZE_SIXTEENTHS: usize = 10;
const THREE_DIGITS_SIXTEENTHS: usize = 7;
const LEAST_SIZE: usize = 10;

/// The pixels that the tiles of all digits on all faces may have together.
const MAX_TILE_PIXELS: usize = 1 << 26;

/// The cells that show their count.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum CountedCells {
    #[default]
    None,
    All,
    /// Those that have a mark around them alone.
    Marked,
}

impl CountedCells {
    pub fn are_drawn(self) -> bool {
        self != Self::None
    }
}

/// One count, centred on a cell's shape.
pub struct Digit {
    pub text: Lettering,
    /// From the cell's top left corner to that of the text's box.
    pub x: i64,
    pub y: i64,
}

/// The digits from 1 up, in a size that suits the cells.
pub struct Digits {
    digits: Vec<Digit>,
    /// The only cells that show a count. None if all do.
    marked: Option<Vec<Rect>>,
    tile_sets: OnceLock<Vec<CountTiles>>,
}

/// See-through tiles for the counts on some of the faces.
pub struct CountTiles {
    first_face: usize,
    highest_count: usize,
    pub tiles: Tiles,
}

/// The least scale for the counts of so many `neighbours`, given that for a single digit.
pub fn least_scale_for_counts(for_one_digit: u64, neighbours: Option<usize>) -> u64 {
    match neighbours.unwrap_or(0) {
        0..10 => for_one_digit,
        10..100 => for_one_digit * 4 / 3,
        _ => for_one_digit * 2,
    }
}

/// The highest count that needs digits, if all counts can be drawn in this look.
fn highest_count(neighbours: Option<usize>, look: &Look) -> Result<usize> {
    let Some(highest) = neighbours else {
        return Err(Error::option(format!(
            "{} cannot be drawn for a rule that weighs its neighbours; drop it",
            Opt::Counts
        )));
    };
    if highest > MOST_NEIGHBOURS {
        return Err(Error::limit(format!(
            "{} goes up to {MOST_NEIGHBOURS} neighbours, and this rule has {highest}; drop it",
            Opt::Counts
        )));
    }

    let least = least_scale_for_counts(look.options.least_scale(), neighbours);
    if (look.scale as u64) < least {
        return Err(Error::option(format!(
            "{} of up to {highest} cannot be drawn at scale {}; raise {} to {least} or more",
            Opt::Counts,
            look.scale,
            Opt::Scale
        )));
    }
    Ok(highest.max(USUAL_NEIGHBOURS))
}

/// The cells that have a mark of their own. Fails if there are none.
fn marked_cells(figure: &Figure) -> Result<Vec<Rect>> {
    let marked = figure.marks.iter().map(|&(cells, _)| cells);
    let single: Vec<Rect> = marked.filter(|cells| cells.area() == 1).collect();
    if single.is_empty() {
        return Err(Error::option(format!(
            "{}=marked is for cells that have a mark of their own; add one, as in {}",
            Opt::Counts,
            Opt::Mark.with("1,1")
        )));
    }
    Ok(single)
}

impl Digits {
    pub fn new(figure: &Figure, look: &Look) -> Result<Self> {
        let highest = highest_count(figure.neighbours, look)?;

        let mut marked = None;
        if look.options.counts == CountedCells::Marked {
            marked = Some(marked_cells(figure)?);
        }

        let style = look.style();
        let most_scale = (MAX_TILE_PIXELS / highest / look.shades.faces()).isqrt();
        if style.scale > most_scale {
            return Err(Error::limit(format!(
                "{} can be drawn up to scale {most_scale} in these colours; lower {}",
                Opt::Counts,
                Opt::Scale
            )));
        }

        let sixteenths = if highest < 100 {
            SIZE_SIXTEENTHS
        } else {
            THREE_DIGITS_SIXTEENTHS
        };
        let size = (style.side * sixteenths / 16).max(LEAST_SIZE);
        let paint = PaintNumbers::new(look.shades).count_on(DEAD);
        let centred = |length: usize| {
            let spare = style.side as i64 - length as i64;
            style.inset as i64 + spare.div_euclid(2)
        };

        let mut digits = Vec::new();
        for count in 1..=highest {
            let line = figure
                .typeface
                .set(&count.to_string(), size)
                .map_err(|error| error.at(Opt::Counts))?;
            let above_digit = line.baseline() as i64 - line.cap_height() as i64;

            digits.push(Digit {
                x: centred(line.width()),
                y: centred(line.cap_height()) - above_digit,
                text: Lettering::new(line, paint),
            });
        }
        Ok(Self {
            digits,
            marked,
            tile_sets: OnceLock::new(),
        })
    }

    /// The count to draw on each of a panel's cells.
    pub fn counts_in<'a>(&self, panel: &Panel<'a>) -> Cow<'a, [u8]> {
        let all = &panel.scene.counts;
        let Some(marked) = &self.marked else {
            return all.into();
        };

        let mut counts = vec![0; all.len()];
        for places in marked.iter().filter_map(|&cell| panel.places_of(cell)) {
            let index = places.rows.start * panel.columns + places.columns.start;
            counts[index] = all[index];
        }
        counts.into()
    }

    /// The digit for a count. 0 has none.
    pub fn get(&self, count: u8) -> Option<&Digit> {
        self.digits.get(usize::from(count).checked_sub(1)?)
    }

    /// The palette indexes of each digit on one face. None where the cell shows.
    pub fn tiles_on(&self, face: u8, look: &Look, inks: &Inks) -> Vec<Vec<Option<u8>>> {
        let ramp = inks.text(PaintNumbers::new(look.shades).count_on(face));
        let digits = self.digits.iter();
        digits.map(|digit| digit.tile(look.scale, ramp)).collect()
    }

    /// The tiles of every digit on every face. A digit's soft edge depends on what is under it.
    pub fn tile_sets(&self, look: &Look, inks: &Inks) -> &[CountTiles] {
        self.tile_sets.get_or_init(|| {
            let first_faces = (0..look.shades.faces()).step_by(faces_per_set(self.digits.len()));
            first_faces
                .map(|first| self.tile_set(first, look, inks))
                .collect()
        })
    }

    fn tile_set(&self, first_face: usize, look: &Look, inks: &Inks) -> CountTiles {
        let end = look
            .shades
            .faces()
            .min(first_face + faces_per_set(self.digits.len()));

        let mut pixels = vec![None; look.scale * look.scale];
        for face in first_face..end {
            pixels.extend(self.tiles_on(face as u8, look, inks).concat());
        }

        CountTiles {
            first_face,
            highest_count: self.digits.len(),
            tiles: Tiles::see_through(look.scale, look.scale, pixels),
        }
    }
}

/// A layer has 256 tiles: a blank one, and every count on this many faces.
fn faces_per_set(highest_count: usize) -> usize {
    255 / highest_count
}

impl Digit {
    fn tile(&self, scale: usize, ramp: &TextRamp) -> Vec<Option<u8>> {
        let mut pixels = vec![None; scale * scale];
        let place = self.text.at(self.x, self.y);
        let Some(shown) = place.within(&Region::of_size(scale, scale)) else {
            return pixels;
        };

        let coverage = self.text.line.coverage();
        for y in shown.rows {
            let row = (y as i64 - place.top) as usize;
            for x in shown.columns.clone() {
                let column = (x as i64 - place.left) as usize;
                pixels[y * scale + x] = ramp.pixel(coverage.values[row * coverage.width + column]);
            }
        }
        pixels
    }
}

impl CountTiles {
    /// The tile of each cell, which is the blank one where its face is in another set.
    pub fn cells(&self, faces: &[u8], counts: &[u8]) -> Vec<u8> {
        let own_faces = self.first_face..self.first_face + faces_per_set(self.highest_count);

        let mut cells = Vec::with_capacity(counts.len());
        for (&face, &count) in faces.iter().zip(counts) {
            let face = usize::from(face);
            if count > 0 && own_faces.contains(&face) {
                cells.push(((face - self.first_face) * self.highest_count) as u8 + count);
            } else {
                cells.push(0);
            }
        }
        cells
    }
}
