//! Turning one moment of the universe into a frame.

use std::borrow::Cow;

use super::{Caption, Look};
use crate::life::{Bitmap, Census};
use crate::raster::Raster;

/// The shades of the cells in view.
#[derive(Clone)]
pub enum Shaded {
    /// Shades are just the states, which stay packed until a worker paints them.
    ByState(Bitmap),
    Bytes(Vec<u8>),
}

impl Shaded {
    /// A byte for each cell, row by row.
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        match self {
            Self::ByState(bitmap) => bitmap.states(Vec::new()).into(),
            Self::Bytes(bytes) => bytes.into(),
        }
    }
}

/// All that one frame shows, apart from the universe that it came from.
#[derive(Clone)]
pub struct Scene {
    pub shaded: Shaded,
    /// Pixels of the first column and row that lie outside the picture.
    pub pan: (usize, usize),
    pub generation: u64,
    /// All zeros unless someone asked for it.
    pub census: Census,
}

pub struct Painter {
    pub look: Look,
    /// The size of the view, in cells or in squares of them.
    pub columns: usize,
    pub rows: usize,
    /// Whether the view slides by parts of a cell. Scenes then have one more column and row.
    pub pans: bool,
    pub caption: Option<Caption>,
}

impl Painter {
    pub fn width(&self) -> usize {
        self.columns * self.look.scale
    }

    pub fn height(&self) -> usize {
        self.rows * self.look.scale + self.caption.as_ref().map_or(0, Caption::height)
    }

    /// The side in pixels of each entry of the rasters that this paints.
    pub fn block(&self) -> usize {
        if self.look.tiles.is_none() && self.caption.is_none() && !self.pans {
            self.look.scale
        } else {
            1
        }
    }

    pub fn paint(&self, scene: &Scene) -> Raster {
        self.paint_over(scene, Vec::new())
    }

    /// Paints in the memory of an old frame, which is much cheaper than fresh memory.
    pub fn paint_over(&self, scene: &Scene, mut old: Vec<u8>) -> Raster {
        let (solid, block) = (&self.look.solid, self.block());
        let mut indexes = if block == self.look.scale && !self.pans {
            let mut indexes = match &scene.shaded {
                Shaded::ByState(bitmap) => bitmap.states(old),
                Shaded::Bytes(bytes) => {
                    old.clone_from(bytes);
                    old
                }
            };
            if self.look.palette.len() != solid.len() {
                indexes
                    .iter_mut()
                    .for_each(|shade| *shade = solid[usize::from(*shade)]);
            }
            indexes
        } else {
            self.pixels(&scene.shaded.bytes(), scene.pan, old)
        };
        if let Some(caption) = &self.caption {
            let ink = solid[if self.look.shades.zoomed_out {
                self.look.shades.live
            } else {
                1
            }];
            caption.draw(scene.generation, scene.census.population, ink, &mut indexes);
        }
        Raster {
            columns: self.width() / block,
            block,
            indexes,
        }
    }

    fn pixels(
        &self,
        shades: &[u8],
        (pan_x, pan_y): (usize, usize),
        mut pixels: Vec<u8>,
    ) -> Vec<u8> {
        let (scale, width) = (self.look.scale, self.width());
        let columns = self.columns + usize::from(self.pans);
        pixels.clear();
        pixels.reserve(width * self.height());
        let mut line = vec![0; columns * scale];
        for y in pan_y..pan_y + self.rows * scale {
            let (row, within) = (y / scale, y % scale);
            let repeats = self
                .look
                .tiles
                .as_ref()
                .map_or(within > 0, |tiles| tiles.repeats[within]);
            if y == pan_y || !repeats {
                for (part, &shade) in line.chunks_exact_mut(scale).zip(&shades[row * columns..]) {
                    match &self.look.tiles {
                        Some(tiles) => part.copy_from_slice(
                            &tiles.indexes[(usize::from(shade) * scale + within) * scale..]
                                [..scale],
                        ),
                        None => part.fill(self.look.solid[usize::from(shade)]),
                    }
                }
            }
            pixels.extend_from_slice(&line[pan_x..pan_x + width]);
        }
        pixels
    }
}
