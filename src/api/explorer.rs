//! The live run behind the command's player. It is not part of the API.

use super::{Export, Frame};
use crate::error::Result;
use crate::render::Scene;
use crate::run::{Exploration, Lens, Sight, Summary};

/// Like [`Export::play`], but its user moves from frame to frame, either way, and may look anywhere.
///
/// Dropping it without [`Self::finish`] leaves the records' files as they were.
pub struct Explorer<'a> {
    exploration: Exploration<'a>,
    frame: Frame,
}

impl<'a> Explorer<'a> {
    /// Starts at the first frame. A universe of no set size is made to fit `window`.
    pub fn start(export: Export<'a>, window: (u32, u32)) -> Result<Self> {
        let (playback, scene) = export.start_playback(Some(window))?;
        Ok(Self {
            frame: Frame::new(playback.plan(), scene, 0),
            exploration: Exploration::new(playback)?,
        })
    }

    /// The present frame, in the planned view.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// The side of the square of cells that one of that frame's pixels stands for.
    pub fn cells_per_dot(&self) -> u64 {
        self.exploration.planned_scale().cells
    }

    /// Goes to the next frame. False if there is none.
    pub fn forward(&mut self) -> Result<bool> {
        let scene = self.exploration.forward()?;
        Ok(self.show(scene))
    }

    /// Goes to the frame before. False if there is none.
    pub fn back(&mut self) -> Result<bool> {
        let scene = self.exploration.back()?;
        Ok(self.show(scene))
    }

    /// The present frame, in another view.
    pub fn look(&mut self, lens: Lens) -> Result<Sight> {
        self.exploration.look(lens)
    }

    /// Writes the records. The statistics have each frame once, and the state is the present one.
    pub fn finish(self) -> Result<Summary> {
        self.exploration.finish()
    }

    fn show(&mut self, scene: Option<Scene>) -> bool {
        let Some(scene) = scene else {
            return false;
        };
        self.frame = Frame::new(self.exploration.plan(), scene, self.exploration.frame());
        true
    }
}
