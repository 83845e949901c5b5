//! From the user's choice of theme, colours and shape to a palette and a tile for each shade.

use super::color::{Rgb, gradient, mix};
use super::geometry::{Geometry, TilePixel};
use super::palette::{PaletteBuilder, ShadeColor};
use super::shades::{DEAD, NEWBORN};
use super::theme::Swatch;
use super::{Color, Shades, Shape, Theme};
use crate::error::{Error, Result};
use crate::frame::{CellStyle, Paint, Rgba, Tiles};

/// A theme's own grid is left out below this scale, where it would drown the cells.
const LEAST_THEME_GRID_SCALE: usize = 4;

/// The steps of colour along a smooth edge. The first that the palette has room for is used.
const EDGE_STEPS: [usize; 2] = [8, 4];

/// How far a live colour of the user's own goes towards the dead one, in tenths: in the oldest
/// cells, and at the start of a trail.
const AGED_TENTHS: usize = 4;
const FADING_TENTHS: usize = 5;

/// What the user chose.
#[derive(Clone, Copy, Default)]
pub struct LookOptions {
    pub theme: Theme,
    pub alive: Option<Color>,
    pub dead: Option<Color>,
    /// `None` leaves the grid to the theme, and `Some(None)` turns it off.
    pub grid: Option<Option<Color>>,
    pub gap: u32,
    pub shape: Shape,
}

impl LookOptions {
    /// The least scale at which these options can be drawn.
    pub fn least_scale(&self) -> u64 {
        self.required_geometry().least_scale() as u64
    }

    /// The geometry that the user asked for. A theme's grid is no part of it, as it can be dropped.
    fn required_geometry(&self) -> Geometry {
        Geometry {
            grid: self.grid.flatten().is_some(),
            gap: self.gap as usize,
            shape: self.shape,
        }
    }

    /// The colour of the grid, if one is drawn at this scale.
    fn grid_color(&self, scale: usize) -> Option<Color> {
        if let Some(chosen) = self.grid {
            return chosen;
        }

        let has_room_for_line = scale > self.required_geometry().least_scale();
        if scale < LEAST_THEME_GRID_SCALE || !has_room_for_line {
            return None;
        }
        self.theme.swatch().grid.map(Color::opaque)
    }

    /// The theme's colours, with the user's in their place.
    fn swatch(&self) -> Swatch {
        let mut swatch = self.theme.swatch();

        // With a transparent background, edges and trails still fade to the theme's colour.
        if let Some(dead) = self.dead.and_then(Color::to_rgb) {
            swatch.dead = dead;
        }

        // The theme's ramps only suit its own live colour.
        if let Some(alive) = self.alive.and_then(Color::to_rgb)
            && alive != swatch.alive
        {
            swatch.alive = alive;
            swatch.aged = vec![mix(alive, swatch.dead, AGED_TENTHS, 10)];
            swatch.fading = vec![mix(alive, swatch.dead, FADING_TENTHS, 10)];
        }
        swatch
    }

    /// The colour of each shade, in order.
    fn shade_colors(&self, shades: Shades) -> Vec<ShadeColor> {
        let swatch = self.swatch();
        let mut colors = vec![shade_color(swatch.dead, self.dead)];

        let live_stops = if shades.zoomed_out {
            vec![mix(swatch.dead, swatch.alive, 1, 2), swatch.alive]
        } else {
            [vec![swatch.alive], swatch.aged].concat()
        };
        let last_live_step = (shades.live - 1).max(1);
        for step in 0..shades.live {
            let rgb = gradient(&live_stops, step, last_live_step);
            colors.push(shade_color(rgb, self.alive));
        }

        // The last fading shade stops one step short of the dead colour.
        let mut fading_stops = swatch.fading;
        fading_stops.push(swatch.dead);
        for step in 0..shades.fading {
            let rgb = gradient(&fading_stops, step, shades.fading);
            colors.push(shade_color(rgb, None));
        }
        colors
    }
}

/// A shade that is drawn as `rgb`, unless the user chose to have it transparent.
fn shade_color(rgb: Rgb, chosen: Option<Color>) -> ShadeColor {
    let shown = match chosen {
        Some(Color::TRANSPARENT) => Color::TRANSPARENT,
        _ => Color::opaque(rgb),
    };
    ShadeColor {
        shown,
        blended: rgb,
    }
}

/// How the cells of an animation are drawn.
pub struct Look {
    /// The side of a cell, in pixels.
    pub scale: usize,
    pub(super) shades: Shades,
    /// No colour appears twice. The background comes first.
    pub(super) palette: Vec<Rgba>,
    /// Solid squares if the geometry is plain, and otherwise a tile for each shade.
    pub(super) tiles: Tiles,
    /// Each shade's own palette index.
    shade_indexes: Vec<u8>,
    options: LookOptions,
}

impl Look {
    /// Fails if the options cannot be drawn at this scale, or need too many colours.
    pub fn new(options: &LookOptions, scale: usize, shades: Shades) -> Result<Self> {
        let required = options.required_geometry();
        if shades.zoomed_out && !required.is_plain() {
            let flags = required.flags();
            return Err(Error::option(format!(
                "{flags} cannot be drawn zoomed out; choose a smaller --view or a larger --scale"
            )));
        }

        let geometry = Geometry {
            grid: options.grid_color(scale).is_some(),
            ..required
        };
        let tile_pixels = if geometry.is_plain() {
            None
        } else {
            Some(geometry.tile_pixels(scale)?)
        };

        for steps in EDGE_STEPS {
            if let Some(look) = Self::build(options, scale, shades, tile_pixels.as_deref(), steps) {
                return Ok(look);
            }
        }

        let flags = geometry.flags();
        Err(Error::option(format!(
            "with {flags}, the picture needs more than the 256 colours of a palette; \
             lower --trail or drop {flags}"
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
        let colors = options.shade_colors(shades);
        let mut palette = PaletteBuilder::default();
        let shade_indexes = palette.add_shades(&colors)?;

        let mut tiles = Tiles::solid(scale);
        if let Some(pixels) = tile_pixels {
            let background = colors[usize::from(DEAD)];
            let grid = options.grid_color(scale);

            let mut indexes = Vec::with_capacity(colors.len() * pixels.len());
            for &color in &colors {
                indexes.extend(palette.add_tile(pixels, color, background, grid, steps)?);
            }
            tiles = Tiles::drawn(scale, scale, indexes);
        }

        Some(Self {
            scale,
            shades,
            palette: palette.finish(),
            tiles,
            shade_indexes,
            options: *options,
        })
    }

    pub(super) fn style(&self) -> CellStyle {
        let geometry = Geometry {
            grid: self.options.grid_color(self.scale).is_some(),
            ..self.options.required_geometry()
        };
        geometry.style(self.scale, Paint(self.shades.count()))
    }

    pub(super) fn theme(&self) -> Theme {
        self.options.theme
    }

    /// The colour of each shade, and then of the grid.
    pub(super) fn paints_in(&self, theme: Theme) -> Vec<Rgba> {
        let options = LookOptions {
            theme,
            ..self.options
        };
        let mut paints = Vec::new();
        for color in options.shade_colors(self.shades) {
            paints.push(color.shown.rgba());
        }
        paints.extend(options.grid_color(self.scale).map(Color::rgba));
        paints
    }

    /// The palette index of text, which is that of the plain live colour.
    pub(super) fn ink(&self) -> u8 {
        let shade = if self.shades.zoomed_out {
            self.shades.live
        } else {
            usize::from(NEWBORN)
        };
        self.shade_indexes[shade]
    }

    /// Replaces each cell's shade with the number of its tile.
    pub(super) fn shades_to_tiles(&self, cells: &mut [u8]) {
        // Drawn tiles are numbered by shade. Solid ones are numbered by palette index, which is
        // the same thing unless two shades share a colour.
        let shades_share_colors = self.palette.len() < self.shade_indexes.len();
        if self.tiles.is_solid() && shades_share_colors {
            for cell in cells {
                *cell = self.shade_indexes[usize::from(*cell)];
            }
        }
    }
}
