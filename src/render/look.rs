//! The palette, and the pixels of each shade.

use super::color::{Rgb, along, mix};
use super::theme::Swatch;
use super::tile::{Dot, FULL, Geometry};
use super::{Color, Shades, Shape, Theme};
use crate::error::{Error, Result};
use crate::frame::Rgba;

/// A theme's own grid is left out below this scale, where it would drown the cells.
const THEME_GRID_FROM: usize = 4;

/// What the user chose.
#[derive(Clone, Copy, Default)]
pub struct LookOptions {
    pub theme: Theme,
    pub alive: Option<Color>,
    pub dead: Option<Color>,
    /// `Some(None)` turns a theme's grid off.
    pub grid: Option<Option<Color>>,
    pub gap: u32,
    pub shape: Shape,
}

/// Pixels for each shade, where cells are not plain squares.
pub struct Tiles {
    /// For each shade, `scale` rows of `scale` palette indexes.
    pub indexes: Vec<u8>,
    /// For each row of a tile, whether it is the same as the row above in every shade.
    pub repeats: Vec<bool>,
}

pub struct Look {
    pub scale: usize,
    pub shades: Shades,
    /// No colour appears twice. The background comes first.
    pub palette: Vec<Rgba>,
    /// Each shade's own palette index.
    pub(super) solid: Vec<u8>,
    pub(super) tiles: Option<Tiles>,
}

impl LookOptions {
    /// The geometry that was asked for by name, and so must be drawn.
    fn geometry(&self) -> Geometry {
        Geometry {
            grid: self.grid.flatten().is_some(),
            gap: self.gap as usize,
            shape: self.shape,
        }
    }

    /// The least scale at which these options can be drawn.
    pub fn least_scale(&self) -> u64 {
        self.geometry().least_scale() as u64
    }

    /// The theme with the user's colours in it. Its ramps only suit its own live colour.
    fn swatch(&self) -> Swatch {
        let mut swatch = self.theme.swatch();
        // A transparent background keeps the theme's colour as the one that edges and trails fade to.
        swatch.dead = self.dead.and_then(Color::to_rgb).unwrap_or(swatch.dead);
        if let Some(alive) = self
            .alive
            .and_then(Color::to_rgb)
            .filter(|alive| *alive != swatch.alive)
        {
            let toward_dead = |tenths: usize| vec![mix(alive, swatch.dead, tenths, 10)];
            swatch = Swatch {
                alive,
                aged: toward_dead(4),
                fading: toward_dead(5),
                ..swatch
            };
        }
        swatch
    }

    /// The colour of each shade, and the colour that it blends as.
    fn shade_colors(&self, shades: Shades) -> Vec<(Color, Rgb)> {
        let Swatch {
            dead,
            alive,
            aged,
            fading,
            ..
        } = self.swatch();
        let living = match shades.zoomed_out {
            true => vec![mix(dead, alive, 1, 2), alive],
            false => [vec![alive], aged].concat(),
        };
        let fading = [fading, vec![dead]].concat();
        let live = (0..shades.live).map(|step| along(&living, step, (shades.live - 1).max(1)));
        let faded = (0..shades.fading).map(|step| along(&fading, step, shades.fading));
        let unless_clear = |chosen: Option<Color>, rgb: Rgb| {
            (
                chosen
                    .filter(|c| *c == Color::TRANSPARENT)
                    .unwrap_or(Color::opaque(rgb)),
                rgb,
            )
        };
        let mut colors = vec![unless_clear(self.dead, dead)];
        colors.extend(live.map(|rgb| unless_clear(self.alive, rgb)));
        colors.extend(faded.map(|rgb| (Color::opaque(rgb), rgb)));
        colors
    }
}

impl Look {
    pub fn new(options: &LookOptions, scale: usize, shades: Shades) -> Result<Self> {
        let mut geometry = options.geometry();
        if shades.zoomed_out && !geometry.is_plain() {
            let flags = geometry.flags();
            return Err(Error::option(format!(
                "{flags} cannot be drawn zoomed out; choose a smaller --view or a larger --scale"
            )));
        }
        let fits_theme_grid = scale >= THEME_GRID_FROM.max(geometry.least_scale() + 1);
        let theme_grid = options
            .theme
            .swatch()
            .grid
            .filter(|_| fits_theme_grid)
            .map(Color::opaque);
        let line = options.grid.unwrap_or(theme_grid);
        geometry.grid = line.is_some();
        let dots = if geometry.is_plain() {
            None
        } else {
            Some(geometry.dots(scale)?)
        };
        let colors = options.shade_colors(shades);
        // Curved edges get as many steps as the palette has room for.
        let look = [8, 4].into_iter().find_map(|steps| {
            let mut palette = Vec::new();
            let solid = colors
                .iter()
                .map(|color| index_in(&mut palette, color.0))
                .collect::<Option<_>>()?;
            let tiles = match &dots {
                Some(dots) => Some(tiles(dots, scale, &colors, line, steps, &mut palette)?),
                None => None,
            };
            Some(Self {
                scale,
                shades,
                palette,
                solid,
                tiles,
            })
        });
        look.ok_or_else(|| {
            let flags = geometry.flags();
            Error::option(format!("with {flags}, the picture needs more than the 256 colours of a palette; lower --trail or drop {flags}"))
        })
    }
}

/// The colour's place in the palette, where it is added if there is room.
fn index_in(palette: &mut Vec<Rgba>, color: Color) -> Option<u8> {
    let index = palette
        .iter()
        .position(|known| *known == color.rgba())
        .unwrap_or_else(|| {
            palette.push(color.rgba());
            palette.len() - 1
        });
    u8::try_from(index).ok()
}

fn tiles(
    dots: &[Dot],
    scale: usize,
    colors: &[(Color, Rgb)],
    line: Option<Color>,
    steps: usize,
    palette: &mut Vec<Rgba>,
) -> Option<Tiles> {
    let background = colors[0];
    let mut indexes = Vec::with_capacity(dots.len() * colors.len());
    for cell in colors {
        // The last place is the grid line's.
        let mut known = vec![None; steps + 2];
        for dot in dots {
            let step = match dot {
                Dot::Line => steps + 1,
                Dot::Covered(coverage) => (usize::from(*coverage) * steps + FULL / 2) / FULL,
            };
            if known[step].is_none() {
                // There is no partial alpha: a pixel is clear when most of it is.
                let most = if step * 2 >= steps {
                    cell.0
                } else {
                    background.0
                };
                let color = match line {
                    Some(line) if step > steps => line,
                    _ if most == Color::TRANSPARENT => most,
                    _ => Color::opaque(mix(background.1, cell.1, step, steps)),
                };
                known[step] = index_in(palette, color);
            }
            indexes.push(known[step]?);
        }
    }
    let rows: Vec<&[Dot]> = dots.chunks(scale).collect();
    Some(Tiles {
        indexes,
        repeats: (0..scale)
            .map(|y| y > 0 && rows[y] == rows[y - 1])
            .collect(),
    })
}
