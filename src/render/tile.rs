//! The geometry of one cell's pixels: grid line, gap and shape.

use crate::error::{Error, Result};

/// How a cell is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// A square of whole pixels.
    #[default]
    Square,
    /// A square with smoothly rounded corners.
    Rounded,
    /// A disc with a smooth edge.
    Circle,
}

/// Samples along each side of a pixel on a curved edge.
const SAMPLES: usize = 8;

/// The coverage of a pixel that lies wholly inside the shape.
pub const FULL: usize = SAMPLES * SAMPLES;

/// Above this, tiles for 256 shades would take too much memory.
const MAX_SCALE: usize = 512;

/// What one pixel of a tile shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dot {
    Line,
    /// This much of the cell, out of [`FULL`], over the background.
    Covered(u8),
}

#[derive(Clone, Copy)]
pub struct Geometry {
    /// Whether the last row and column are a grid line.
    pub grid: bool,
    pub gap: usize,
    pub shape: Shape,
}

impl Geometry {
    pub fn is_plain(self) -> bool {
        !self.grid && self.gap == 0 && self.shape == Shape::Square
    }

    /// The least scale that leaves room for the shape.
    pub fn least_scale(self) -> usize {
        usize::from(self.grid) + self.gap + if self.shape == Shape::Square { 1 } else { 3 }
    }

    /// The flags that made it other than plain.
    pub fn flags(self) -> String {
        let flags = [
            (self.grid, "--grid"),
            (self.gap > 0, "--gap"),
            (self.shape != Shape::Square, "--shape"),
        ];
        flags
            .iter()
            .filter(|flag| flag.0)
            .map(|flag| flag.1)
            .collect::<Vec<_>>()
            .join(" and ")
    }

    /// The `scale` × `scale` dots of a tile, row by row.
    pub fn dots(self, scale: usize) -> Result<Vec<Dot>> {
        let (flags, least) = (self.flags(), self.least_scale());
        if scale < least {
            return Err(Error::option(format!(
                "{flags} cannot be drawn at scale {scale}; raise --scale to {least} or more"
            )));
        } else if scale > MAX_SCALE {
            return Err(Error::limit(format!(
                "{flags} can be drawn up to scale {MAX_SCALE}; lower --scale"
            )));
        }
        let inner = scale - usize::from(self.grid);
        let (body, start) = (inner - self.gap, self.gap / 2);
        // Lengths are in half samples, so that sample centres fall on whole numbers.
        let half = body * SAMPLES;
        let radius = match self.shape {
            Shape::Square => 0,
            Shape::Rounded => half * 9 / 16,
            Shape::Circle => half,
        };
        let into_corner = |pixel: usize, sample: usize| {
            ((pixel - start) * 2 * SAMPLES + 2 * sample + 1)
                .abs_diff(half)
                .saturating_sub(half - radius)
        };
        let dot = |x: usize, y: usize| {
            let covers = |sample: &usize| {
                into_corner(x, sample % SAMPLES).pow(2) + into_corner(y, sample / SAMPLES).pow(2)
                    <= radius.pow(2)
            };
            match (x.min(y), x.max(y)) {
                (_, most) if most >= inner => Dot::Line,
                (least, most) if least < start || most >= start + body => Dot::Covered(0),
                _ => Dot::Covered((0..FULL).filter(covers).count() as u8),
            }
        };
        Ok((0..scale * scale)
            .map(|index| dot(index % scale, index / scale))
            .collect())
    }
}
