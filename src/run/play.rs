//! Running a plan for a live display.

use std::sync::Arc;

use super::advice::Advice;
use super::job::Job;
use super::request::Request;
use super::scenes::Scenes;
use super::summary::Summary;
use crate::error::{Error, Result};
use crate::life::World;
use crate::options::{Direction, Options, Size};
use crate::output::Records;
use crate::plan::{Plan, Purpose, no_effect};
use crate::render::Scene;

/// A number of plays that nobody will see the end of.
const FOR_EVER: u64 = u64::MAX;

/// Hands out scenes in order, and writes the statistics of the first play and the last state.
pub struct Playback<'a> {
    /// Declared before the job, so that unfinished files go before the job removes their folders.
    records: Records,
    pub(super) job: Job<'a>,
    pub(super) scenes: Scenes,
    /// The number of the latest frame within its play.
    frame: u64,
    /// The number of the present play, from 1.
    play: u64,
    plays: u64,
}

impl<'a> Playback<'a> {
    /// Plans the run and opens its records. Also gives the first scene.
    pub fn start(
        mut job: Job<'a>,
        options: &Options,
        request: &Request,
        window: Option<Size>,
    ) -> Result<(Self, Scene)> {
        request.check_names(options)?;
        if !request.destinations.is_empty() {
            return Err(Error::option("playing writes no picture or video"));
        }

        let plan = job.plan(options, Purpose::Live { window })?;
        let for_frames = request.without_plot_options(options);
        job.warn_all(no_effect::when_playing(&for_frames, &plan));
        let records = request.open_records(&mut job, &plan)?;

        let mut playback = Self {
            records,
            job,
            frame: 0,
            play: 1,
            plays: number_of_plays(options, &plan),
            scenes: Scenes::with_census(plan),
        };
        playback.scenes.skip_to_start(&mut playback.job.monitor)?;

        match playback.take_scene()? {
            Some(scene) => Ok((playback, scene)),
            None => Err(Error::option("there are no frames to play")),
        }
    }

    pub fn plan(&self) -> &Arc<Plan> {
        self.scenes.plan()
    }

    /// The number of the latest frame within its play.
    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// The scene of the next frame, or `None` after the last play.
    pub fn next_scene(&mut self) -> Result<Option<Scene>> {
        self.job.monitor.frame_done()?;

        if let Some(scene) = self.take_scene()? {
            self.frame += 1;
            return Ok(Some(scene));
        }
        if self.play == self.plays {
            return Ok(None);
        }

        self.play += 1;
        self.frame = 0;
        self.scenes = Scenes::with_census(self.plan().clone());
        self.scenes.skip_to_start(&mut self.job.monitor)?;
        self.take_scene()
    }

    fn take_scene(&mut self) -> Result<Option<Scene>> {
        let monitor = &mut self.job.monitor;
        let Some(scene) = self.scenes.next(&mut |work| monitor.poll(work))? else {
            return Ok(None);
        };

        // Only the first play is recorded, since the others show the same generations.
        if self.play == 1 {
            self.records.add(&scene, monitor)?;
        }
        Ok(Some(scene))
    }

    /// Ends the run at the latest frame, and puts the records in place.
    pub fn finish(self) -> Result<Summary> {
        let frame = self.frame;
        self.finish_at(frame, None)
    }

    /// The same at any frame. Its `world` need not be given, but saves stepping to it again.
    pub(super) fn finish_at(mut self, frame: u64, world: Option<World>) -> Result<Summary> {
        let plan = self.plan().clone();

        self.records
            .finish(&mut self.job.monitor, |monitor| match world {
                Some(world) => Ok(world),
                None => self.scenes.into_world(frame, monitor),
            })?;
        self.job.deliver(&mut [], &mut self.records)?;
        self.job.commit(Vec::new(), self.records)?;

        let warnings = self.job.take_warnings();
        Ok(Summary::new(
            &plan,
            frame + 1,
            Vec::new(),
            warnings,
            Advice::default(),
        ))
    }
}

/// Unless the options say, a loop goes round for ever and all else plays once.
fn number_of_plays(options: &Options, plan: &Plan) -> u64 {
    let closes_loop = plan.settings.seamless || plan.settings.direction != Direction::Forward;

    match options.plays {
        Some(0) => FOR_EVER,
        Some(plays) => plays.into(),
        None if closes_loop && options.frames.is_none() && options.duration.is_none() => FOR_EVER,
        None => 1,
    }
}
