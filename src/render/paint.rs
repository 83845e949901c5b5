//! Turning one moment of the universe into a frame.

use std::borrow::Cow;

use super::{Caption, Look, Shades};
use crate::error::Result;
use crate::frame::{LayeredFrame, Rgba};
use crate::life::{Bitmap, Census};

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
    pub fn new(
        look: Look,
        columns: usize,
        rows: usize,
        pans: bool,
        caption: Option<Caption>,
    ) -> Self {
        Self {
            look,
            columns,
            rows,
            pans,
            caption,
        }
    }

    /// No colour appears twice. The background comes first.
    pub fn palette(&self) -> &[Rgba] {
        &self.look.palette
    }

    pub fn shades(&self) -> Shades {
        self.look.shades
    }

    /// The height in pixels of the part that shows cells.
    pub fn cells_height(&self) -> usize {
        self.rows * self.look.scale
    }

    pub fn shows_population(&self) -> bool {
        self.caption.as_ref().is_some_and(Caption::shows_population)
    }

    /// Fails if the scene's numbers do not fit in the caption.
    pub fn check_fits(&self, scene: &Scene) -> Result<()> {
        match &self.caption {
            Some(caption) => caption.check_fits(scene.generation, scene.census.population),
            None => Ok(()),
        }
    }

    /// Whether a pixel belongs to a live cell. The scene's shades should be unpacked already.
    pub fn is_alive(&self, scene: &Scene, x: usize, y: usize) -> bool {
        if x >= self.width() || y >= self.cells_height() {
            return false;
        }

        let column = (x + scene.pan.0) / self.look.scale;
        let row = (y + scene.pan.1) / self.look.scale;
        let columns = self.columns + usize::from(self.pans);
        self.look
            .shades
            .is_alive(scene.shaded.bytes()[row * columns + column])
    }

    /// Roughly the memory of one scene, which is packed into bits unless cells have shades.
    pub fn scene_bytes(&self) -> usize {
        let has_two_shades = self.look.shades.live + self.look.shades.fading == 1;
        self.columns * self.rows / if has_two_shades { 8 } else { 1 }
    }

    /// Roughly the memory of one frame.
    pub fn frame_bytes(&self) -> usize {
        self.width() * self.height() / self.block().pow(2)
    }

    /// The most rows of pixels in a frame that can differ from the row above.
    pub fn distinct_rows(&self) -> usize {
        self.height() / self.block()
    }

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

    pub fn paint(&self, scene: &Scene) -> LayeredFrame {
        self.paint_over(scene, None)
    }

    /// Paints in the memory of an old frame, which is much cheaper than fresh memory.
    pub fn paint_over(&self, scene: &Scene, old: Option<LayeredFrame>) -> LayeredFrame {
        let mut old = old.map(|frame| frame.indexes).unwrap_or_default();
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
        LayeredFrame {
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
