//! The geometry of one cell's pixels: grid line, gap and shape.

use crate::error::{Error, Result};
use crate::frame::{CellStyle, Paint};
use crate::spelling::Opt;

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
pub const MAX_SCALE: usize = 512;

/// A curve needs this many pixels across to look like one.
const LEAST_CURVED_SIDE: usize = 3;

/// The radius of a rounded square's corners, in sixteenths of half its side.
const ROUNDED_SIXTEENTHS: usize = 9;

/// What one pixel of a tile shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TilePixel {
    GridLine,
    /// This much of the cell, out of [`FULL`], over the background.
    Covered(u8),
}

/// How a tile is divided. The grid line takes its last row and column, the gap is shared between
/// the sides of what is left, and the shape fills the middle.
#[derive(Clone, Copy)]
pub struct Geometry {
    pub grid: bool,
    /// In pixels.
    pub gap: usize,
    pub shape: Shape,
}

impl Geometry {
    /// Whether a cell is a square of one colour that fills its tile.
    pub fn is_plain(self) -> bool {
        !self.grid && self.gap == 0 && self.shape == Shape::Square
    }

    /// The least scale that leaves room for the shape.
    pub fn least_scale(self) -> u64 {
        let least_side = match self.shape {
            Shape::Square => 1,
            Shape::Rounded | Shape::Circle => LEAST_CURVED_SIDE,
        };
        u64::from(self.grid) + self.gap as u64 + least_side as u64
    }

    /// The flags that made it other than plain, for messages.
    pub fn flags(self) -> String {
        let mut flags = Vec::new();
        if self.grid {
            flags.push(Opt::Grid.to_string());
        }
        if self.gap > 0 {
            flags.push(Opt::Gap.to_string());
        }
        if self.shape != Shape::Square {
            flags.push(Opt::Shape.to_string());
        }
        flags.join(" and ")
    }

    /// Where the shape lies at a scale that has room for it. Any grid line gets `grid_paint`.
    pub fn style(self, scale: usize, grid_paint: Paint) -> CellStyle {
        let roundness = match self.shape {
            Shape::Square => 0,
            Shape::Rounded => ROUNDED_SIXTEENTHS,
            Shape::Circle => 16,
        };
        CellStyle {
            scale,
            inset: self.gap / 2,
            side: scale - usize::from(self.grid) - self.gap,
            roundness,
            grid: if self.grid { Some(grid_paint) } else { None },
        }
    }

    /// The `scale` × `scale` pixels of a tile, row by row.
    pub fn tile_pixels(self, scale: usize) -> Result<Vec<TilePixel>> {
        self.check_scale(scale)?;

        let inside_grid = scale - usize::from(self.grid);
        let side = inside_grid - self.gap;
        let margin = self.gap / 2;
        let body = margin..margin + side;
        let outline = RoundedSquare::new(self.shape, side);

        let mut pixels = Vec::with_capacity(scale * scale);
        for y in 0..scale {
            for x in 0..scale {
                let pixel = if x >= inside_grid || y >= inside_grid {
                    TilePixel::GridLine
                } else if body.contains(&x) && body.contains(&y) {
                    TilePixel::Covered(outline.coverage(x - margin, y - margin))
                } else {
                    TilePixel::Covered(0)
                };
                pixels.push(pixel);
            }
        }
        Ok(pixels)
    }

    /// Fails if the shape has no room at this scale, or its tiles would be too large.
    pub fn check_scale(self, scale: usize) -> Result<()> {
        let flags = self.flags();
        let least = self.least_scale();

        if (scale as u64) < least {
            return Err(Error::option(format!(
                "{flags} cannot be drawn at scale {scale}; raise {} to {least} or more",
                Opt::Scale
            )));
        }
        if scale > MAX_SCALE {
            return Err(Error::limit(format!(
                "{flags} can be drawn up to scale {MAX_SCALE}; lower {}",
                Opt::Scale
            )));
        }
        Ok(())
    }
}

/// Any of the shapes: a square has corners of no radius, and a circle is all corners.
///
/// Lengths are in half samples, so that the centres of samples fall on whole numbers.
struct RoundedSquare {
    half_side: usize,
    radius: usize,
}

impl RoundedSquare {
    /// The shape that is `side` pixels across.
    fn new(shape: Shape, side: usize) -> Self {
        let half_side = side * SAMPLES;
        let radius = match shape {
            Shape::Square => 0,
            Shape::Rounded => half_side * ROUNDED_SIXTEENTHS / 16,
            Shape::Circle => half_side,
        };
        Self { half_side, radius }
    }

    /// How many of a pixel's samples are inside the shape.
    fn coverage(&self, x: usize, y: usize) -> u8 {
        let mut inside = 0;
        for sample_y in 0..SAMPLES {
            let dy = self.depth_in_corner(y, sample_y);
            for sample_x in 0..SAMPLES {
                let dx = self.depth_in_corner(x, sample_x);
                if dx.pow(2) + dy.pow(2) <= self.radius.pow(2) {
                    inside += 1;
                }
            }
        }
        inside
    }

    /// Along one axis, how far a sample lies beyond the centre of the nearer corner's arc.
    fn depth_in_corner(&self, pixel: usize, sample: usize) -> usize {
        let position = 2 * (pixel * SAMPLES + sample) + 1;
        let from_middle = position.abs_diff(self.half_side);
        from_middle.saturating_sub(self.half_side - self.radius)
    }
}
