//! From levels to palette indexes, with a grid that fades out as cells get small.

use rustc_hash::FxHashMap;

use super::sampling::SmoothScene;
use super::viewport::CELL;
use crate::board::Meaning;
use crate::frame::{BACKGROUND, FULL_WEIGHT, Rgba};
use crate::render::blends;
use crate::render::color::mix;
use crate::render::faces::{PAGE, face_colors};
use crate::render::inks::fine_color;
use crate::render::palette::{ShadeColor, edge_color};
use crate::render::panel::Panel;
use crate::render::{Color, Look, Shades};

/// The level of a pixel that is wholly covered.
pub const FULL_LEVEL: u8 = FULL_WEIGHT;
const FULL: usize = FULL_LEVEL as usize;

/// The grid is gone where cells are this many pixels wide, and at full strength from that many.
const GRID_GONE: i128 = 3;
const GRID_FULL: i128 = 12;

/// Paints the cells of a picture at any scale.
pub struct SmoothPainter {
    shades: Shades,
    /// Whether the shades are a recording's levels, which are averaged at every scale.
    pub(super) shows_levels: bool,
    pub(super) shade_colors: Vec<ShadeColor>,
    /// Of cells that are only counted.
    pub(super) live: ShadeColor,
    face_colors: Vec<ShadeColor>,
    grid: Option<ShadeColor>,
}

impl SmoothPainter {
    /// Adds to the `palette` as many of the blends as it has room for.
    pub(in crate::render) fn new(
        look: &Look,
        grid: Option<Color>,
        palette: &mut Vec<Rgba>,
    ) -> Self {
        let shade_colors = look.options.shade_colors(look.shades);
        let face_colors = face_colors(&look.options, look.shades);
        let dead = shade_colors[0];
        let live = match shade_colors[..] {
            [_, only] => only,
            _ => look.options.plain_live_color(),
        };
        let grid = grid.map(|shown| ShadeColor {
            shown,
            blended: shown.to_rgb().unwrap_or(dead.blended),
        });

        if let Some(grid) = grid {
            blends::add_color(palette, grid.shown);
        }
        blends::add_ramp(palette, dead.blended, live.blended);

        let mut others = shade_colors.clone();
        others.extend(grid);
        if others.len() > 2 || face_colors.len() > 2 {
            let weights: Vec<u8> = (2..FULL_LEVEL).step_by(2).collect();
            blends::add_pairs(palette, &others, &weights);
        }

        Self {
            shades: look.shades,
            shows_levels: look.shades.meaning == Meaning::Levels,
            shade_colors,
            live,
            face_colors,
            grid,
        }
    }

    /// One channel of each shade's colour. It is 0 for the dead shade, which covers nothing.
    pub(super) fn channel_of_shades(&self, channel: usize) -> [u8; 256] {
        let mut values = [0; 256];
        for (value, color) in values.iter_mut().zip(&self.shade_colors).skip(1) {
            *value = color.blended[channel];
        }
        values
    }

    /// The palette index of each pixel of a panel's window, in the memory of `buffer`.
    pub(in crate::render) fn pixels(
        &self,
        panel: &Panel<'_>,
        scene: &SmoothScene,
        palette: &[Rgba],
        buffer: Vec<u8>,
    ) -> Vec<u8> {
        let viewport = scene.viewport;
        let sides = viewport.sides();
        let lines_across = self.grid_weights(sides.left, viewport.pixel, viewport.width);
        let lines_down = self.grid_weights(sides.top, viewport.pixel, viewport.height);

        let mut known = FxHashMap::default();
        let mut index_of = |color: Color| {
            let find = || blends::nearest_to(color, palette).unwrap_or(BACKGROUND);
            *known.entry(color.rgba()).or_insert_with(find)
        };

        // Most pixels have nothing but a level.
        let plain: [u8; FULL + 1] =
            std::array::from_fn(|level| index_of(self.blend(PAGE, self.live, level, 0)));

        let floors = panel.floors();
        let mut pixels = panel.scene.shaded.bytes_in(buffer);
        for (y, row) in pixels.chunks_mut(panel.columns).enumerate() {
            for (x, pixel) in row.iter_mut().enumerate() {
                let place = y * panel.columns + x;
                let level = usize::from(*pixel);
                let floor = floors[place];
                let off_line = (FULL - lines_across[x]) * (FULL - lines_down[y]) / FULL;

                let own_color = match scene.colors.get(place) {
                    Some(&rgb) if level > 0 && rgb != self.live.blended => Some(rgb),
                    _ => None,
                };
                *pixel = if floor == PAGE && off_line == FULL && own_color.is_none() {
                    plain[level]
                } else {
                    let cells = own_color.map_or(self.live, ShadeColor::opaque);
                    index_of(self.blend(floor, cells, level, FULL - off_line))
                };
            }
        }
        pixels
    }

    /// The colour of a pixel of which `cells` take `level` parts, and then the grid `line` parts.
    fn blend(&self, floor: u8, cells: ShadeColor, level: usize, line: usize) -> Color {
        let ground = self.face_colors[usize::from(floor)];
        let under_grid = ShadeColor {
            shown: fine_color(ground, cells, level, FULL),
            blended: mix(ground.blended, cells.blended, level, FULL),
        };

        match self.grid {
            Some(grid) if line > 0 && !self.shades.is_off_board(floor) => {
                edge_color(under_grid, grid, line, FULL)
            }
            _ => under_grid.shown,
        }
    }

    /// Along one axis, the grid's share of each pixel. A line is the last pixel's width of a cell.
    fn grid_weights(&self, start: i128, pixel: i128, pixels: u32) -> Vec<usize> {
        let full = FULL as i128;
        let cell_width = CELL * full / pixel;
        let strength = ((cell_width - GRID_GONE * full) / (GRID_FULL - GRID_GONE)).min(full);
        if self.grid.is_none() || strength <= 0 {
            return vec![0; pixels as usize];
        }

        let mut weights = Vec::new();
        for index in 0..i128::from(pixels) {
            let to_cell_end = CELL - (start + index * pixel).rem_euclid(CELL);
            let on_line = (pixel - (to_cell_end - pixel).abs()).max(0);
            weights.push(((on_line * strength + pixel / 2) / pixel) as usize);
        }
        weights
    }
}
