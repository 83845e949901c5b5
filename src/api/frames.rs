//! Frames in memory.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::cancel;
use crate::error::Result;
use crate::frame::{BACKGROUND, LayeredFrame};
use crate::plan::Plan;
use crate::render::Scene;
use crate::run::Scenes;

/// The frames of an animation, made as they are asked for.
///
/// An item fails only if an open universe outgrows its memory cap or its caption, and is then the last.
pub struct Frames {
    /// None after the last frame, or a failure.
    scenes: Option<Scenes>,
    next_frame: u64,
}

impl Frames {
    pub(super) fn new(plan: Arc<Plan>) -> Self {
        Self {
            scenes: Some(Scenes::with_census(plan)),
            next_frame: 0,
        }
    }
}

impl Iterator for Frames {
    type Item = Result<Frame>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut scenes = self.scenes.take()?;
        let scene = match scenes.next(&mut cancel::poll) {
            Ok(scene) => scene?,
            Err(error) => return Some(Err(error)),
        };

        let frame = Frame::new(scenes.plan(), scene, self.next_frame);
        self.scenes = Some(scenes);
        self.next_frame += 1;
        Some(Ok(frame))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = match &self.scenes {
            Some(scenes) => scenes.plan().picture_count() - self.next_frame,
            None => 0,
        };
        (0, Some(left as usize))
    }
}

impl fmt::Debug for Frames {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Frames")
            .field("next", &self.next_frame)
            .finish_non_exhaustive()
    }
}

/// One picture of an animation: the very pixels that the lossless formats hold.
///
/// In a [crossfade](super::Animation::crossfade) the pixels blend two generations, and all else
/// tells of the one that fades out.
#[derive(Clone)]
pub struct Frame {
    plan: Arc<Plan>,
    scene: Scene,
    painted: LayeredFrame,
    number: u64,
}

impl Frame {
    pub(super) fn new(plan: &Arc<Plan>, mut scene: Scene, number: u64) -> Self {
        // `is_alive` reads one cell at a time, so the cells are unpacked once, here.
        scene.unpack();
        let painted = plan.painter.paint(&scene);

        Self {
            plan: plan.clone(),
            scene,
            painted,
            number,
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
        self.plan.duration_of(self.number)
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.painted.width() as u32
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.painted.height() as u32
    }

    /// Red, green, blue and alpha for each pixel, row by row.
    pub fn to_rgba(&self) -> Vec<u8> {
        self.painted
            .to_rgba(self.plan.painter.palette())
            .into_flattened()
    }

    /// Red, green, blue and alpha of one pixel, if it is in the picture.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        let index = self.painted.index_at(x as usize, y as usize)?;
        Some(self.plan.painter.palette()[usize::from(index)])
    }

    /// Red, green, blue and alpha of the background.
    pub fn background(&self) -> [u8; 4] {
        self.plan.painter.palette()[usize::from(BACKGROUND)]
    }

    /// Whether the pixel belongs to a live cell, whatever its colour.
    ///
    /// Zoomed out, it is whether any of the pixel's cells is not dead.
    pub fn is_alive(&self, x: u32, y: u32) -> bool {
        self.plan
            .painter
            .is_alive(&self.scene, x as usize, y as usize)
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
