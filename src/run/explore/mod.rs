//! A live run that can also step back, and look outside its planned view.
//!
//! The [`Playback`] only ever goes on, so it records each frame once. Frames that it has passed,
//! and other views of any frame, are made from copies of the universe that [`Checkpoints`] keeps.

mod checkpoints;
mod lens;

use std::sync::Arc;

pub use lens::{Dot, Lens, Sight};

use self::checkpoints::Checkpoints;
use self::lens::Viewer;
use super::cursor::Cursor;
use super::{Playback, Summary};
use crate::error::Result;
use crate::options::Scale;
use crate::plan::Plan;
use crate::render::Scene;

/// A playback, and the frame of it that is on show.
pub struct Exploration<'a> {
    playback: Playback<'a>,
    plan: Arc<Plan>,
    checkpoints: Checkpoints,
    viewer: Viewer,
    /// The frame on show and the furthest so far. Both count on from one play to the next.
    shown: u64,
    furthest: u64,
    /// The cursor that made the last of the passed frames, and that frame's position.
    replay: Option<(Cursor, u64)>,
}

impl<'a> Exploration<'a> {
    /// The playback must be at its first frame.
    pub fn new(playback: Playback<'a>) -> Result<Self> {
        let plan = playback.plan().clone();
        let mut exploration = Self {
            playback,
            checkpoints: Checkpoints::new(plan.clone()),
            viewer: Viewer::new(&plan)?,
            plan,
            shown: 0,
            furthest: 0,
            replay: None,
        };

        exploration.leave_checkpoint();
        Ok(exploration)
    }

    pub fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }

    /// The number of the frame on show, within its play.
    pub fn frame(&self) -> u64 {
        self.shown % self.plan.schedule.frames()
    }

    fn position(&self) -> u64 {
        self.plan.schedule.position_of(self.frame())
    }

    fn time(&self) -> u64 {
        self.plan.schedule.time_at(self.position())
    }

    /// Goes to the next frame, and gives its scene. `None` after the last.
    pub fn forward(&mut self) -> Result<Option<Scene>> {
        if self.shown < self.furthest {
            // The job can be cancelled between frames, as it can when they are new.
            self.playback.job.monitor.report()?;
            self.shown += 1;
            return self.passed_scene().map(Some);
        }

        let Some(scene) = self.playback.next_scene()? else {
            return Ok(None);
        };
        self.shown += 1;
        self.furthest = self.shown;
        self.replay = None;

        self.leave_checkpoint();
        Ok(Some(scene))
    }

    /// Goes to the frame before, and gives its scene. `None` at the first.
    pub fn back(&mut self) -> Result<Option<Scene>> {
        if self.shown == 0 {
            return Ok(None);
        }
        self.shown -= 1;
        self.passed_scene().map(Some)
    }

    /// The scale of the present frame.
    pub fn planned_scale(&self) -> Scale {
        let zoom = self.plan.viewpoint_at(self.position()).zoom;
        zoom.unwrap_or(self.plan.scale())
    }

    /// What a lens shows of the present frame's universe.
    pub fn look(&mut self, lens: Lens) -> Result<Sight> {
        let time = self.time();
        let planned = self.plan.viewpoint_at(self.position()).area;

        let monitor = &mut self.playback.job.monitor;
        let poll = &mut |work| monitor.poll(work);
        self.viewer
            .look(lens, planned, time, &mut self.checkpoints, poll)
    }

    /// Ends the run at the frame on show, which is the one that `--save-state` gets.
    pub fn finish(mut self) -> Result<Summary> {
        if self.shown == self.furthest {
            return self.playback.finish();
        }

        let frame = self.frame();
        let time = self.time();
        let monitor = &mut self.playback.job.monitor;
        let world = self
            .checkpoints
            .seek(time, &mut |work| monitor.poll(work))?;
        self.playback.finish_at(frame, Some(world.clone()))
    }

    /// Spares the first step back from running the universe again from its start.
    fn leave_checkpoint(&mut self) {
        if let Some(world) = self.playback.scenes.forward_world() {
            self.checkpoints.remember(world);
        }
    }

    /// Makes the scene of the frame on show again.
    fn passed_scene(&mut self) -> Result<Scene> {
        let position = self.position();
        let lookback = self.plan.painter.shades().lookback();
        let earliest = self.time().saturating_sub(lookback);

        let monitor = &mut self.playback.job.monitor;
        let poll = &mut |work| monitor.poll(work);
        let mut cursor = match self.replay.take() {
            Some((cursor, reached)) if reached <= position => cursor,
            _ => Cursor::from_world(self.checkpoints.seek(earliest, poll)?.clone()),
        };

        let needs_census = true;
        let scene = cursor.scene(&self.plan, position, needs_census, poll)?;
        self.replay = Some((cursor, position));
        Ok(scene)
    }
}
