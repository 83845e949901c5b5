//! Frames in memory.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::animation::plan::Plan;
use crate::animation::reel::Reel;
use crate::error::Result;
use crate::raster::Raster;
use crate::render::{Scene, Shaded};

/// The frames of an animation, made as they are asked for.
///
/// An item fails only if an open universe outgrows its memory cap or its caption, and is then the last.
pub struct Frames {
    reel: Option<Reel>,
    next: u64,
}

impl Frames {
    pub(super) fn new(plan: Arc<Plan>) -> Self {
        Self {
            reel: Some(Reel::new(plan, true)),
            next: 0,
        }
    }
}

impl Iterator for Frames {
    type Item = Result<Frame>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut reel = self.reel.take()?;
        let frame = reel
            .next(&mut |_| Ok(()))
            .transpose()?
            .map(|scene| Frame::new(reel.plan(), scene, self.next));
        (self.reel, self.next) = (frame.is_ok().then_some(reel), self.next + 1);
        Some(frame)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (
            0,
            Some(self.reel.as_ref().map_or(0, |reel| {
                (reel.plan().schedule.frames() - self.next) as usize
            })),
        )
    }
}

impl fmt::Debug for Frames {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Frames")
            .field("next", &self.next)
            .finish_non_exhaustive()
    }
}

/// One picture of an animation: the very pixels that the lossless formats hold.
#[derive(Clone)]
pub struct Frame {
    plan: Arc<Plan>,
    scene: Scene,
    raster: Raster,
    index: u64,
}

impl Frame {
    pub(super) fn new(plan: &Arc<Plan>, scene: Scene, index: u64) -> Self {
        let scene = Scene {
            shaded: Shaded::Bytes(scene.shaded.bytes().into_owned()),
            ..scene
        };
        Self {
            plan: plan.clone(),
            raster: plan.painter.paint(&scene),
            scene,
            index,
        }
    }

    /// The generation shown. A pattern file's own starting generation is counted in.
    pub fn generation(&self) -> u64 {
        self.scene.generation
    }

    /// The cells that are not dead, in view or not.
    pub fn population(&self) -> u64 {
        self.scene.census.population
    }

    /// How long the frame lasts, with any hold.
    pub fn duration(&self) -> Duration {
        Duration::from_millis(self.plan.timing.milliseconds(&(self.index..self.index + 1)))
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.raster.width() as u32
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.raster.height() as u32
    }

    /// Red, green, blue and alpha for each pixel, row by row.
    pub fn to_rgba(&self) -> Vec<u8> {
        self.raster
            .pixels(&self.raster.whole(), &self.plan.painter.look.palette)
            .into_flattened()
    }

    /// Red, green, blue and alpha of one pixel, if it is in the picture.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        let (column, row) = (
            x as usize / self.raster.block,
            y as usize / self.raster.block,
        );
        let index =
            (x < self.width() && y < self.height()).then(|| self.raster.row(row)[column])?;
        Some(self.plan.painter.look.palette[usize::from(index)])
    }

    /// Red, green, blue and alpha of the background.
    pub fn background(&self) -> [u8; 4] {
        self.plan.painter.look.palette[0]
    }

    /// Whether the pixel belongs to a live cell, whatever its colour. Zoomed out: to any.
    pub fn is_alive(&self, x: u32, y: u32) -> bool {
        let (painter, (x, y)) = (&self.plan.painter, (x as usize, y as usize));
        let (scale, (pan_x, pan_y)) = (painter.look.scale, self.scene.pan);
        let cell = || {
            (y + pan_y) / scale * (painter.columns + usize::from(painter.pans))
                + (x + pan_x) / scale
        };
        x < painter.width()
            && y < painter.rows * scale
            && painter
                .look
                .shades
                .is_alive(self.scene.shaded.bytes()[cell()])
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Frame")
            .field("generation", &self.generation())
            .finish_non_exhaustive()
    }
}
