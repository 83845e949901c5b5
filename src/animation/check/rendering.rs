//! A plan's frames, as a decoder would show them.

use std::sync::Arc;

use crate::animation::job::Job;
use crate::animation::plan::Plan;
use crate::animation::reel::Reel;
use crate::error::Result;
use crate::golden::{Film, Header, Image, ImageBuilder, MemoryCap, Shown};
use crate::raster::{Raster, Rgba};

pub struct Rendering<'a, 'j> {
    header: Header,
    reel: Reel,
    job: &'a mut Job<'j>,
    frame: u64,
    /// The memory of the latest raster, in which the next is painted.
    spare: Vec<u8>,
}

impl<'a, 'j> Rendering<'a, 'j> {
    /// Steps to the first frame.
    pub fn start(job: &'a mut Job<'j>, plan: Arc<Plan>, header: Header) -> Result<Self> {
        let mut reel = Reel::new(plan, false);
        job.wind(&mut reel)?;
        Ok(Self {
            header,
            reel,
            job,
            frame: 0,
            spare: Vec::new(),
        })
    }
}

impl Film for Rendering<'_, '_> {
    fn header(&self) -> &Header {
        &self.header
    }

    fn next_frame(&mut self) -> Result<Option<Shown>> {
        let Some(scene) = self.reel.next(&mut |work| self.job.monitor.poll(work))? else {
            return Ok(None);
        };

        let plan = self.reel.plan();
        let raster = plan
            .painter
            .paint_over(&scene, std::mem::take(&mut self.spare));
        let image = to_image(&raster, &plan.painter.look.palette)?;
        self.spare = raster.indexes;

        let milliseconds = plan.timing.milliseconds(&(self.frame..self.frame + 1));
        self.frame += 1;
        self.job.monitor.frame_done()?;
        Ok(Some(Shown {
            image,
            nanoseconds: milliseconds * 1_000_000,
        }))
    }
}

fn to_image(raster: &Raster, palette: &[Rgba]) -> Result<Image> {
    let mut builder = ImageBuilder::new(raster.width(), raster.height(), &MemoryCap::unlimited())?;
    let mut pixels = vec![[0; 4]; raster.width()];

    for row in 0..raster.rows() {
        if row > 0 && raster.row(row) == raster.row(row - 1) {
            builder.repeat_row();
        } else {
            fill_row(&mut pixels, raster.row(row), raster.block, palette);
            builder.push(&pixels)?;
        }

        for _ in 1..raster.block {
            builder.repeat_row();
        }
    }
    Ok(builder.finish())
}

/// Gives each index `block` pixels of its colour.
fn fill_row(pixels: &mut [Rgba], indexes: &[u8], block: usize, palette: &[Rgba]) {
    // The general loop is several times slower for blocks of one pixel.
    if block == 1 {
        for (pixel, &index) in pixels.iter_mut().zip(indexes) {
            *pixel = palette[usize::from(index)];
        }
        return;
    }

    for (cell, &index) in pixels.chunks_exact_mut(block).zip(indexes) {
        cell.fill(palette[usize::from(index)]);
    }
}
