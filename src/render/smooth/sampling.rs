//! The level and the colour of each pixel, from the cells in view.
//!
//! Zoomed out, it is the blocks that are lifted, and not the pixels. Blocks keep their places in the
//! universe, so no pattern crawls over them as the view moves. Two sizes of block are blended, as in
//! a mipmap, and so nothing jumps when they double.

use super::lift::Lift;
use super::painter::{FULL_LEVEL, SmoothPainter};
use super::resample::{MEAN_BITS, Resampler};
use super::viewport::{CELL, Viewport};
use crate::error::Result;
use crate::frame::Rgb;
use crate::life::{Poll, Rect, World};
use crate::render::DEAD;
use crate::render::color::mix;

/// Blocks are counted in bands of about so many, to bound the memory.
const BLOCKS_PER_BAND: u64 = 1 << 19;

/// The mean of a pixel that is wholly covered.
const FULL_MEAN: u32 = (u8::MAX as u32) << MEAN_BITS;
/// The shares of the two sizes of block add up to this.
const FULL_SHARE: u32 = 256;

/// What a scene at any scale has besides the level of each pixel.
#[derive(Clone)]
pub struct SmoothScene {
    pub viewport: Viewport,
    /// The mean colour of each pixel's cells. Empty where all cells have the live colour.
    pub(super) colors: Vec<Rgb>,
}

impl SmoothPainter {
    /// Whether [`Self::sample`] takes the shade of each of a viewport's blocks. Else they are counted.
    pub fn needs_shades(&self, viewport: Viewport) -> bool {
        viewport.block_level() == 0 || self.shows_levels
    }

    /// What a viewport shows, and the level of each of its pixels.
    pub fn sample(
        &self,
        world: &World,
        shades: Option<&[u8]>,
        viewport: Viewport,
        poll: &mut Poll,
    ) -> Result<(SmoothScene, Vec<u8>)> {
        let block_level = viewport.block_level();
        let (fine, mut colors) = match shades {
            Some(shades) => self.coverage_and_colors(shades, viewport),
            None => (brightness(world, viewport, block_level, poll)?, Vec::new()),
        };
        poll(fine.len())?;

        // This share keeps a thin line equally bright all the way.
        let beyond_block = ((viewport.pixel >> block_level) - CELL).max(0);
        let share = (beyond_block * i128::from(FULL_SHARE) / CELL) as u32;

        let mut levels = Vec::with_capacity(fine.len());
        if share == 0 || self.shows_levels {
            levels.extend(fine.iter().map(|&mean| level_of(mean.into())));
            return Ok((SmoothScene { viewport, colors }, levels));
        }

        let coarse = brightness(world, viewport, block_level + 1, poll)?;
        levels.extend(fine.iter().zip(coarse).map(|(&fine, coarse)| {
            let blend = u32::from(fine) * (FULL_SHARE - share) + u32::from(coarse) * share;
            level_of(blend / FULL_SHARE)
        }));

        // Counts tell no colours, so cells lose theirs as the counts take over.
        let live = self.live.blended;
        for (color, &coverage) in colors.iter_mut().zip(&fine) {
            let own = if coverage == 0 { live } else { *color };
            *color = mix(own, live, share as usize, FULL_SHARE as usize);
        }
        Ok((SmoothScene { viewport, colors }, levels))
    }

    /// How much of each pixel is covered and, if cells have more than one colour, in which.
    fn coverage_and_colors(&self, shades: &[u8], viewport: Viewport) -> (Vec<u16>, Vec<Rgb>) {
        let resampler = Resampler::new(viewport, viewport.block_level());
        let coverage = resampler.means(shades, |shade| if shade == DEAD { 0 } else { u8::MAX });
        if self.shade_colors.len() <= 2 {
            return (coverage, Vec::new());
        }

        let mut colors = vec![Rgb::default(); coverage.len()];
        for channel in 0..3 {
            let values = self.channel_of_shades(channel);
            let means = resampler.means(shades, |shade| values[usize::from(shade)]);

            for ((color, mean), &covered) in colors.iter_mut().zip(means).zip(&coverage) {
                let scaled = u32::from(mean) * u32::from(u8::MAX) + u32::from(covered / 2);
                color[channel] = scaled.checked_div(covered.into()).unwrap_or(0) as u8;
            }
        }
        (coverage, colors)
    }
}

/// The mean brightness of each pixel, by the counts of blocks of 2^`block_level` cells a side.
fn brightness(
    world: &World,
    viewport: Viewport,
    block_level: u32,
    poll: &mut Poll,
) -> Result<Vec<u16>> {
    let area = viewport.area(block_level);
    let rows_per_band = BLOCKS_PER_BAND.div_ceil(area.width() >> block_level);
    let lift = Lift::new(block_level);

    let mut blocks = Vec::new();
    let mut top = area.top;
    while top < area.bottom {
        let rows = rows_per_band.min(top.abs_diff(area.bottom) >> block_level);
        let band = Rect::new(area.left, top, area.width(), rows << block_level);
        let counts = world.block_counts(band, block_level);

        blocks.extend(counts.iter().map(|&count| lift.brightness(count)));
        poll(counts.len())?;
        top = band.bottom;
    }
    Ok(Resampler::new(viewport, block_level).means(&blocks, |brightness| brightness))
}

fn level_of(mean: u32) -> u8 {
    ((mean * u32::from(FULL_LEVEL) + FULL_MEAN / 2) / FULL_MEAN) as u8
}
