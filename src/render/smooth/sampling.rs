//! The level and the colour of each pixel, from the cells in view.

use super::lift::Lift;
use super::painter::SmoothPainter;
use super::resample::{MOST_VALUE, Resampler};
use super::viewport::{CELL, Viewport};
use crate::error::Result;
use crate::frame::Rgb;
use crate::life::{Poll, Rect, World};
use crate::render::DEAD;
use crate::render::color::mix;

/// Blocks are counted in bands of about so many, to bound the memory.
const BLOCKS_PER_BAND: usize = 1 << 19;

/// What a scene at any scale has besides the level of each pixel.
#[derive(Clone)]
pub struct SmoothScene {
    pub viewport: Viewport,
    /// The mean colour of each pixel's cells. Empty where all cells have the live colour.
    pub(super) colors: Vec<Rgb>,
}

impl SmoothScene {
    /// The scene and its levels, for a view so far out that only the number of cells counts.
    pub fn of_counts(
        world: &World,
        viewport: Viewport,
        poll: &mut Poll,
    ) -> Result<(Self, Vec<u8>)> {
        let resampler = Resampler::new(viewport);
        let area = viewport.area();
        let level = viewport.block_level();
        let rows_per_band = BLOCKS_PER_BAND.div_ceil(resampler.columns);

        let mut counts = Vec::new();
        let fill_row = |row: usize, values: &mut [u64]| {
            if row.is_multiple_of(rows_per_band) {
                let top = area.top + ((row as i64) << level);
                let rows_left = top.abs_diff(area.bottom) >> level;
                let height = rows_left.min(rows_per_band as u64) << level;
                counts = world.block_counts(Rect::new(area.left, top, area.width(), height), level);
                poll(counts.len())?;
            }

            let row_counts = &counts[row % rows_per_band * values.len()..];
            for (value, &count) in values.iter_mut().zip(row_counts) {
                *value = count.min(MOST_VALUE);
            }
            Ok(())
        };

        let lift = Lift::of_counts(viewport);
        let mut levels = Vec::new();
        resampler.run(fill_row, |sums| lift.add_levels(sums, &mut levels))?;

        let colors = Vec::new();
        Ok((Self { viewport, colors }, levels))
    }

    /// The same from the shade of each block, which is a single cell unless the shades are a recording's levels.
    pub fn of_shades(
        shades: &[u8],
        viewport: Viewport,
        painter: &SmoothPainter,
    ) -> Result<(Self, Vec<u8>)> {
        let resampler = Resampler::new(viewport);
        let resample = |value_of: [u8; 256], take_row: &mut dyn FnMut(&[u64])| {
            let fill_row = |row: usize, values: &mut [u64]| {
                let row_shades = &shades[row * values.len()..];
                for (value, &shade) in values.iter_mut().zip(row_shades) {
                    *value = value_of[usize::from(shade)].into();
                }
                Ok(())
            };
            resampler.run(fill_row, take_row)
        };

        let lift = if painter.shows_levels {
            Lift::none()
        } else {
            Lift::of_counts(viewport)
        };
        let has_colors = painter.shade_colors.len() > 2;

        let mut levels = Vec::new();
        let mut coverages: Vec<u64> = Vec::new();
        let is_covered = std::array::from_fn(|shade| u8::from(shade != usize::from(DEAD)));
        resample(is_covered, &mut |sums| {
            lift.add_levels(sums, &mut levels);
            if has_colors {
                coverages.extend(sums);
            }
        })?;

        let mut colors = vec![Rgb::default(); coverages.len()];
        if has_colors {
            for channel in 0..3 {
                let mut pixels = colors.iter_mut().zip(&coverages);
                resample(painter.channel_of_shades(channel), &mut |sums| {
                    for (&sum, (color, &coverage)) in sums.iter().zip(&mut pixels) {
                        color[channel] =
                            (sum + coverage / 2).checked_div(coverage).unwrap_or(0) as u8;
                    }
                })?;
            }
        }
        if viewport.is_zoomed_out() && !painter.shows_levels {
            fade_to_live(&mut colors, painter.live.blended, viewport);
        }
        Ok((Self { viewport, colors }, levels))
    }
}

/// Counts tell no colours, so the cells lose theirs on the way from one to a pixel's side to two.
fn fade_to_live(colors: &mut [Rgb], live: Rgb, viewport: Viewport) {
    const STEPS: usize = 64;

    let step = (viewport.pixel - CELL) * STEPS as i128 / CELL;
    for color in colors {
        *color = mix(*color, live, step as usize, STEPS);
    }
}
