//! Gathering the colours of shades and tiles into one palette.

use super::Color;
use super::color::mix;
use super::geometry::{FULL, TilePixel};
use crate::frame::{Rgb, Rgba};

/// The colour of one shade.
#[derive(Clone, Copy)]
pub struct ShadeColor {
    /// What is drawn, which may be transparent.
    pub shown: Color,
    /// What smooth edges blend with, even if the shade is transparent.
    pub blended: Rgb,
}

impl ShadeColor {
    pub fn opaque(rgb: Rgb) -> Self {
        Self {
            shown: Color::opaque(rgb),
            blended: rgb,
        }
    }
}

/// A palette that grows as colours are asked for. Its methods give `None` once it is over full.
#[derive(Default)]
pub struct PaletteBuilder {
    colors: Vec<Rgba>,
}

impl PaletteBuilder {
    pub fn starting_with(colors: &[Rgba]) -> Self {
        Self {
            colors: colors.to_vec(),
        }
    }

    /// The palette index of each shade.
    pub fn add_shades(&mut self, shades: &[ShadeColor]) -> Option<Vec<u8>> {
        shades.iter().map(|shade| self.add(shade.shown)).collect()
    }

    /// The palette indexes of one shade's tile. Smooth edges go from `background` to `cell` in
    /// `steps` steps.
    pub fn add_tile(
        &mut self,
        pixels: &[TilePixel],
        cell: ShadeColor,
        background: ShadeColor,
        grid: Option<Color>,
        steps: usize,
    ) -> Option<Vec<u8>> {
        // Searching the palette is slow and a tile can be large, so each colour is found once.
        let mut grid_index = None;
        let mut step_indexes = vec![None; steps + 1];

        let mut indexes = Vec::with_capacity(pixels.len());
        for &pixel in pixels {
            let index = match pixel {
                TilePixel::GridLine => {
                    if grid_index.is_none() {
                        grid_index = self.add(grid?);
                    }
                    grid_index
                }
                TilePixel::Covered(coverage) => {
                    let step = (usize::from(coverage) * steps + FULL / 2) / FULL;
                    if step_indexes[step].is_none() {
                        step_indexes[step] = self.add(edge_color(background, cell, step, steps));
                    }
                    step_indexes[step]
                }
            };
            indexes.push(index?);
        }
        Some(indexes)
    }

    /// The colours, in the order in which they were first asked for.
    pub fn finish(self) -> Vec<Rgba> {
        self.colors
    }

    /// The colour's index. It is added if it is new.
    pub fn add(&mut self, color: Color) -> Option<u8> {
        let rgba = color.rgba();
        let index = match self.colors.iter().position(|&known| known == rgba) {
            Some(index) => index,
            None => {
                self.colors.push(rgba);
                self.colors.len() - 1
            }
        };
        u8::try_from(index).ok()
    }
}

/// The colour of a pixel of which the cell covers `step / steps`.
pub fn edge_color(background: ShadeColor, cell: ShadeColor, step: usize, steps: usize) -> Color {
    // There is no partial alpha: a pixel is transparent when most of it is.
    let larger_part = if step * 2 >= steps { cell } else { background };
    if larger_part.shown == Color::TRANSPARENT {
        return Color::TRANSPARENT;
    }
    Color::opaque(mix(background.blended, cell.blended, step, steps))
}
