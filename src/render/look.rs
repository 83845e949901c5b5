//! From the user's choices to a palette, and a tile for each face.

use super::faces::{PAGE, face_colors};
use super::geometry::{Geometry, MAX_SCALE, TilePixel};
use super::paints::PaintNumbers;
use super::palette::PaletteBuilder;
use super::{Lattice, LookOptions, Shades};
use crate::board::Meaning;
use crate::error::{Error, Result};
use crate::frame::{CellStyle, Rgba, Tiles};
use crate::spelling::Opt;

/// The steps of colour along a smooth edge. The first that the palette has room for is used.
const EDGE_STEPS: [usize; 2] = [8, 4];
/// The same where tints multiply the colours.
const TINTED_EDGE_STEPS: [usize; 4] = [8, 4, 2, 1];
/// The same for levels, which take a quarter of the palette even without those.
const LEVEL_EDGE_STEPS: [usize; 2] = [3, 2];

/// How the cells of an animation are drawn.
pub struct Look {
    /// The side of a cell, in pixels.
    pub scale: usize,
    pub shades: Shades,
    /// No colour appears twice. The background comes first.
    pub(super) palette: Vec<Rgba>,
    /// Solid squares if the geometry is plain, and otherwise a tile for each face.
    pub(super) tiles: Tiles,
    /// Each face's own palette index.
    face_indexes: Vec<u8>,
    pub(super) options: LookOptions,
}

impl Look {
    /// Fails if the options cannot be drawn at this scale, or need too many colours.
    pub fn new(options: &LookOptions, scale: usize, shades: Shades) -> Result<Self> {
        let required = options.required_geometry();
        if shades.zoomed_out && !required.is_plain() {
            let flags = required.flags();
            return Err(Error::option(format!(
                "{flags} cannot be drawn zoomed out; choose a smaller {} or a larger {}",
                Opt::View,
                Opt::Scale
            )));
        }

        let least = options.least_scale();
        if options.counts.are_drawn() && (scale as u64) < least {
            let given = if shades.zoomed_out {
                "zoomed out".into()
            } else {
                format!("at scale {scale}")
            };
            return Err(Error::option(format!(
                "{} cannot be drawn {given}; raise {} to {least} or more",
                Opt::Counts,
                Opt::Scale
            )));
        }
        options.check_colors()?;
        let shades = options.grounds.faces_for(shades)?;

        let geometry = Geometry {
            grid: options.has_grid(scale),
            ..required
        };
        let tile_pixels = if options.lattice == Lattice::Hex {
            // Hexagons have tiles of their own, and add their blends to the palette later.
            if scale > MAX_SCALE {
                return Err(Error::limit(format!(
                    "{} can be drawn up to scale {MAX_SCALE}; lower {}",
                    Opt::Lattice.with("hex"),
                    Opt::Scale
                )));
            }
            geometry.check_scale(scale)?;
            None
        } else if geometry.is_plain() {
            None
        } else {
            Some(geometry.tile_pixels(scale)?)
        };

        let all_steps: &[usize] = match shades.meaning {
            _ if shades.tints > 0 => &TINTED_EDGE_STEPS,
            Meaning::Levels => &LEVEL_EDGE_STEPS,
            _ => &EDGE_STEPS,
        };
        for &steps in all_steps {
            if let Some(look) = Self::build(options, scale, shades, tile_pixels.as_deref(), steps) {
                return Ok(look);
            }
        }

        let mut flags = geometry.flags();
        if shades.tints > 0 {
            flags += &format!(" and {}", Opt::Shade);
        }
        Err(Error::option(format!(
            "with {flags}, the picture needs more than the 256 colours of a palette; \
             lower {} or drop {flags}",
            Opt::Trail
        )))
    }

    /// The look with this many steps along smooth edges, if its colours fit in a palette.
    fn build(
        options: &LookOptions,
        scale: usize,
        shades: Shades,
        tile_pixels: Option<&[TilePixel]>,
        steps: usize,
    ) -> Option<Self> {
        let colors = face_colors(options, shades);
        let mut palette = PaletteBuilder::default();
        let face_indexes = palette.add_shades(&colors)?;

        let mut tiles = Tiles::solid(scale);
        if let Some(pixels) = tile_pixels {
            let mut indexes = Vec::with_capacity(colors.len() * pixels.len());
            for (face, &color) in (0..=u8::MAX).zip(&colors) {
                let around = colors[usize::from(shades.around(face))];
                let mut grid = options.grid_color(scale);
                if shades.is_off_board(face) {
                    grid = Some(colors[usize::from(PAGE)].shown);
                }
                indexes.extend(palette.add_tile(pixels, color, around, grid, steps)?);
            }
            tiles = Tiles::drawn(scale, scale, indexes);
        }

        Some(Self {
            scale,
            shades,
            palette: palette.finish(),
            tiles,
            face_indexes,
            options: options.clone(),
        })
    }

    pub(super) fn geometry(&self) -> Geometry {
        Geometry {
            grid: self.options.has_grid(self.scale),
            ..self.options.required_geometry()
        }
    }

    pub(super) fn style(&self) -> CellStyle {
        let grid_paint = PaintNumbers::new(self.shades).grid();
        self.geometry().style(self.scale, grid_paint)
    }

    /// From a cell's corner to the middle of its shape, along either axis.
    pub fn middle(&self) -> usize {
        let style = self.style();
        style.inset + style.side / 2
    }

    /// The pixels of a cell with this face, row by row.
    pub fn cell_pixels(&self, face: u8) -> Vec<Rgba> {
        let mut tile = [face];
        self.faces_to_tiles(&mut tile);

        let indexes = self.tiles.pixels(tile[0]).into_iter();
        indexes
            .map(|index| self.palette[usize::from(index)])
            .collect()
    }

    /// Replaces each cell's face with the number of its tile.
    pub(super) fn faces_to_tiles(&self, cells: &mut [u8]) {
        // Drawn tiles are numbered by face. Solid ones are numbered by palette index, which is
        // the same thing unless two faces share a colour.
        let faces_share_colors = self.palette.len() < self.face_indexes.len();
        if self.tiles.is_solid() && faces_share_colors {
            for cell in cells {
                *cell = self.face_indexes[usize::from(*cell)];
            }
        }
    }
}
