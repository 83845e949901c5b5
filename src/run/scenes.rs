//! Running a plan: the scene of each frame, in the order in which they are shown.
//!
//! Life cannot be stepped backwards. Frames that go backwards are made a few at a time, by
//! stepping forwards from a checkpoint, and are then handed out last first.

use std::ops::Range;
use std::sync::Arc;

use super::cursor::Cursor;
use super::hints::Observations;
use crate::error::Result;
use crate::life::{Poll, World};
use crate::plan::Plan;
use crate::progress::Monitor;
use crate::render::Scene;

/// The buffer holds this many scenes, or fewer if they would take more bytes than this.
const MAX_BUFFER_SCENES: u64 = 64;
const MAX_BUFFER_BYTES: u64 = 8 << 20;

/// Positions that are still to be shown backwards.
#[derive(Clone)]
struct Checkpoint {
    /// At or before the first of them.
    cursor: Cursor,
    positions: Range<u64>,
}

/// The scenes of a plan, made as they are asked for.
#[derive(Clone)]
pub struct Scenes {
    plan: Arc<Plan>,
    /// Whether scenes get a census, which costs a look at the whole universe.
    needs_census: bool,
    next_frame: u64,
    /// The cursor of the frames that go forwards, once there has been a need for it.
    forward: Option<Cursor>,
    /// The last one is shown next.
    checkpoints: Vec<Checkpoint>,
    /// Scenes that are made already and wait to be shown backwards, the last one next.
    buffer: Vec<Scene>,
    pub observations: Observations,
}

impl Scenes {
    /// Scenes to draw. They have a census only if the caption shows it.
    pub fn new(plan: Arc<Plan>) -> Self {
        Self {
            needs_census: plan.painter.shows_population(),
            plan,
            next_frame: 0,
            forward: None,
            checkpoints: Vec::new(),
            buffer: Vec::new(),
            observations: Observations::default(),
        }
    }

    /// Scenes that each have a census.
    pub fn with_census(plan: Arc<Plan>) -> Self {
        Self {
            needs_census: true,
            ..Self::new(plan)
        }
    }

    pub fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }

    /// The universe as far as the frames that go forwards have taken it.
    #[cfg(feature = "cli")]
    pub fn forward_world(&self) -> Option<&World> {
        self.forward.as_ref().map(Cursor::world)
    }

    /// Steps to the first frame. With a long `--skip` that is a stage of its own in the progress.
    pub fn skip_to_start(&mut self, monitor: &mut Monitor<'_>) -> Result<()> {
        let schedule = self.plan.schedule.clone();

        monitor.begin_search();
        let mut world = self.plan.world(&mut |work| monitor.poll(work))?;
        let lookback = self.plan.painter.shades().lookback();
        monitor.advance(&mut world, schedule.first.saturating_sub(lookback))?;

        let mut cursor = Cursor::from_world(world);
        cursor.seek(&self.plan, 0, &mut |work| monitor.poll(work))?;
        self.forward = Some(cursor);

        let total_frames = if schedule.is_endless {
            None
        } else {
            Some(self.plan.picture_count())
        };
        monitor.begin_frames(total_frames);
        Ok(())
    }

    /// The scene of the next frame, or `None` after the last.
    pub fn next(&mut self, poll: &mut Poll) -> Result<Option<Scene>> {
        if self.plan.settings.sheet.is_none() {
            return self.next_in_schedule(poll);
        }

        let mut panels = Vec::new();
        while let Some(scene) = self.next_in_schedule(poll)? {
            panels.push(scene);
        }
        let Some(mut sheet) = panels.pop() else {
            return Ok(None);
        };
        sheet.earlier_panels = panels;
        Ok(Some(sheet))
    }

    fn next_in_schedule(&mut self, poll: &mut Poll) -> Result<Option<Scene>> {
        let schedule = self.plan.schedule.clone();
        let frame = self.next_frame;
        if frame == schedule.frames() {
            return Ok(None);
        }
        self.next_frame += 1;

        let scene = if frame < schedule.forward_frames() {
            Some(self.next_forwards(schedule.position_of(frame), poll)?)
        } else {
            self.next_backwards(frame, poll)?
        };

        if let Some(scene) = &scene {
            self.plan.painter.check_fits(scene)?;
            if let Some(lead_in) = &scene.lead_in {
                self.plan.painter.check_fits(&lead_in.scene)?;
            }
            self.observations
                .add(&self.plan, scene, self.next_frame == schedule.frames());
        }
        Ok(scene)
    }

    fn next_forwards(&mut self, position: u64, poll: &mut Poll) -> Result<Scene> {
        let cursor = match &mut self.forward {
            Some(cursor) => cursor,
            None => self.forward.insert(Cursor::new(&self.plan, poll)?),
        };
        cursor.scene(&self.plan, position, self.needs_census, poll)
    }

    fn next_backwards(&mut self, frame: u64, poll: &mut Poll) -> Result<Option<Scene>> {
        if frame == self.plan.schedule.forward_frames() {
            self.turn_back(frame, poll)?;
        }
        if self.buffer.is_empty() {
            self.fill_buffer(poll)?;
        }
        Ok(self.buffer.pop())
    }

    /// Sets one checkpoint for this frame and all that follow it.
    fn turn_back(&mut self, frame: u64, poll: &mut Poll) -> Result<()> {
        let schedule = self.plan.schedule.clone();
        let earliest = schedule.position_of(schedule.frames() - 1);
        let latest = schedule.position_of(frame);

        // The forward cursor is still at the start only if it has shown no frame.
        let mut cursor = match self.forward.take() {
            Some(cursor) if frame == 0 => cursor,
            _ => Cursor::new(&self.plan, poll)?,
        };
        cursor.seek(&self.plan, earliest, poll)?;

        self.checkpoints.push(Checkpoint {
            cursor,
            positions: earliest..latest + 1,
        });
        Ok(())
    }

    /// Fills the buffer with the scenes at the end of the last checkpoint's positions.
    ///
    /// The positions are halved until they fit the buffer, and each earlier half gets a checkpoint.
    /// So the number of checkpoints grows only with the logarithm of the number of frames.
    fn fill_buffer(&mut self, poll: &mut Poll) -> Result<()> {
        let Some(checkpoint) = self.checkpoints.pop() else {
            return Ok(());
        };
        let mut cursor = checkpoint.cursor;
        let mut positions = checkpoint.positions;
        let capacity = self.buffer_capacity();

        while positions.end - positions.start > capacity {
            // Without room for more checkpoints, the buffer is filled from the same one each time.
            let cut = if self.has_room_to_halve(cursor.world()) {
                positions.start.midpoint(positions.end)
            } else {
                positions.end - capacity
            };

            self.checkpoints.push(Checkpoint {
                cursor: cursor.clone(),
                positions: positions.start..cut,
            });
            cursor.seek(&self.plan, cut, poll)?;
            positions.start = cut;
        }

        for position in positions {
            let scene = cursor.scene(&self.plan, position, self.needs_census, poll)?;
            self.buffer.push(scene);
        }
        Ok(())
    }

    /// How many scenes the buffer may hold, if each takes a byte for every cell that is drawn.
    fn buffer_capacity(&self) -> u64 {
        let painter = &self.plan.painter;
        let scene_bytes = (painter.columns() * painter.rows()).max(1) as u64;

        (MAX_BUFFER_BYTES / scene_bytes).clamp(1, MAX_BUFFER_SCENES)
    }

    /// Whether `--max-memory` allows one more checkpoint as large as `world`.
    fn has_room_to_halve(&self, world: &World) -> bool {
        // The working copy, this cut's checkpoint, and one to spare for the last cut.
        let copies = self.checkpoints.len() as u64 + 3;
        copies * world.memory_bytes() <= self.plan.settings.max_memory.0
    }

    /// The universe that a frame shows, without stepping again if it is the latest one.
    pub fn into_world(self, frame: u64, monitor: &mut Monitor<'_>) -> Result<World> {
        let schedule = self.plan.schedule.clone();
        let time = schedule.time_at(schedule.position_of(frame));

        let mut world = match self.forward {
            Some(cursor) if cursor.world().elapsed() <= time => cursor.into_world(),
            _ => self.plan.world(&mut |work| monitor.poll(work))?,
        };
        monitor.advance(&mut world, time)?;
        Ok(world)
    }
}
