//! Running a plan: the scenes of its frames, in the order in which they are shown.

use std::ops::Range;
use std::sync::Arc;

use super::plan::{Plan, Viewpoint};
use super::progress::Monitor;
use super::recipe::Direction;
use crate::error::Result;
use crate::life::{Census, Poll, Rect, World};
use crate::render::{History, Scene, Shaded, density_shades};

/// Going backwards, this many scenes are made forwards and then handed out last first.
const BATCH_SCENES: u64 = 64;
const BATCH_BYTES: u64 = 8 << 20;

/// A universe on its way forwards.
#[derive(Clone)]
struct Cursor {
    world: World,
    history: Option<History>,
}

impl Cursor {
    fn new(plan: &Plan, poll: &mut Poll) -> Result<Self> {
        Ok(Self {
            world: plan.start.world(poll)?,
            history: None,
        })
    }

    /// Steps as far towards a moment as it can while still being of use for that moment.
    fn seek(&mut self, plan: &Plan, moment: u64, poll: &mut Poll) -> Result<()> {
        let (time, memory) = (
            plan.schedule.time_of(moment),
            plan.painter.look.shades.memory(),
        );
        // Generations further back than a shade remembers need not be watched.
        let watch_from = time.saturating_sub(memory);
        if self.world.elapsed() < watch_from {
            self.history = None;
            self.world.advance_to(watch_from, poll)?;
        }
        plan.still_view()
            .filter(|_| memory > 0)
            .map_or(Ok(()), |area| self.watch(plan, area, time, poll))
    }

    fn watch(&mut self, plan: &Plan, area: Rect, until: u64, poll: &mut Poll) -> Result<()> {
        let history = self
            .history
            .get_or_insert_with(|| History::new(plan.painter.look.shades, &self.world, area));
        while self.world.elapsed() < until {
            self.world.step(poll)?;
            history.record(&self.world);
        }
        Ok(())
    }

    fn scene(&mut self, plan: &Plan, moment: u64, counts: bool, poll: &mut Poll) -> Result<Scene> {
        self.seek(plan, moment, poll)?;
        let viewpoint = plan.viewpoint_of(moment);
        if plan.painter.look.shades.memory() == 0 || plan.still_view().is_some() {
            return Ok(self.look(plan, viewpoint, counts));
        }
        // A moving view holds other cells each time, so a copy lives through their past again.
        let mut copy = self.clone();
        copy.watch(plan, viewpoint.area, plan.schedule.time_of(moment), poll)?;
        Ok(copy.look(plan, viewpoint, counts))
    }

    fn look(&self, plan: &Plan, viewpoint: Viewpoint, counts: bool) -> Scene {
        let world = &self.world;
        let shaded = match (&self.history, plan.scale().cells) {
            (Some(history), _) => Shaded::Bytes(history.cells().to_vec()),
            (None, 1) => Shaded::ByState(world.capture(viewpoint.area)),
            (None, side) => Shaded::Bytes(density_shades(&world.tally(viewpoint.area, side), side)),
        };
        let census = if counts {
            world.census()
        } else {
            Census::default()
        };
        Scene {
            shaded,
            pan: viewpoint.pan,
            generation: world.generation(),
            census,
        }
    }
}

pub struct Reel {
    plan: Arc<Plan>,
    /// Whether scenes get a census, which costs a look at the whole universe.
    counts: bool,
    next_frame: u64,
    forwards: Option<Cursor>,
    /// Moments still to be shown backwards, each stretch with a cursor at or before its start.
    checkpoints: Vec<(Cursor, Range<u64>)>,
    batch: Vec<Scene>,
}

impl Reel {
    pub fn new(plan: Arc<Plan>, counts: bool) -> Self {
        let counts = counts
            || plan
                .painter
                .caption
                .as_ref()
                .is_some_and(|caption| caption.shows_population());
        Self {
            plan,
            counts,
            next_frame: 0,
            forwards: None,
            checkpoints: Vec::new(),
            batch: Vec::new(),
        }
    }

    pub fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }

    /// Does the stepping that comes before any frame, so that its progress can be shown.
    pub fn wind(&mut self, monitor: &mut Monitor<'_>) -> Result<()> {
        monitor.begin_search();
        let mut cursor = Cursor::new(&self.plan, &mut |work| monitor.poll(work))?;
        monitor.begin_generations(self.plan.schedule.first);
        cursor.seek(&self.plan, 0, &mut |work| monitor.poll(work))?;
        self.forwards = Some(cursor);
        Ok(())
    }

    pub fn next(&mut self, poll: &mut Poll) -> Result<Option<Scene>> {
        let scene = self.next_scene(poll)?;
        if let (Some(scene), Some(caption)) = (&scene, &self.plan.painter.caption) {
            caption.check_fits(scene.generation, scene.census.population)?;
        }
        Ok(scene)
    }

    fn next_scene(&mut self, poll: &mut Poll) -> Result<Option<Scene>> {
        let (plan, frame) = (self.plan.clone(), self.next_frame);
        if frame == plan.schedule.frames() {
            return Ok(None);
        }
        self.next_frame += 1;
        let moment = plan.schedule.moment_of(frame);
        let turns_at = if plan.schedule.direction == Direction::Reverse {
            0
        } else {
            plan.schedule.moments
        };
        if frame < turns_at {
            let cursor = self
                .forwards
                .take()
                .map_or_else(|| Cursor::new(&plan, poll), Ok)?;
            return self
                .forwards
                .insert(cursor)
                .scene(&plan, moment, self.counts, poll)
                .map(Some);
        }
        if frame == turns_at {
            let first = u64::from(plan.schedule.direction == Direction::Bounce);
            let unused = self.forwards.take().filter(|_| frame == 0);
            let mut cursor = unused.map_or_else(|| Cursor::new(&plan, poll), Ok)?;
            cursor.seek(&plan, first, poll)?;
            self.checkpoints.push((cursor, first..moment + 1));
        }
        if self.batch.is_empty() {
            self.fill_batch(poll)?;
        }
        Ok(self.batch.pop())
    }

    /// Life cannot be run backwards. Halving the stretch, with a checkpoint at each cut, reaches its
    /// end in memory that grows only with the logarithm of its length.
    fn fill_batch(&mut self, poll: &mut Poll) -> Result<()> {
        let Some((mut cursor, mut moments)) = self.checkpoints.pop() else {
            return Ok(());
        };
        let plan = &self.plan;
        let batch = (BATCH_BYTES / (plan.painter.columns * plan.painter.rows) as u64)
            .clamp(1, BATCH_SCENES);
        while moments.end - moments.start > batch {
            let with_two_more =
                (self.checkpoints.len() + 3) as u64 * cursor.world.word_count() as u64 * 16;
            let has_room = with_two_more <= plan.recipe.max_memory();
            let cut = if has_room {
                moments.start.midpoint(moments.end)
            } else {
                moments.end - batch
            };
            self.checkpoints.push((cursor.clone(), moments.start..cut));
            cursor.seek(plan, cut, poll)?;
            moments.start = cut;
        }
        self.batch = moments
            .map(|moment| cursor.scene(plan, moment, self.counts, poll))
            .collect::<Result<_>>()?;
        Ok(())
    }

    /// The universe that a frame shows, without stepping again if it is the latest one.
    pub fn into_world(self, frame: u64, monitor: &mut Monitor<'_>) -> Result<World> {
        let time = self
            .plan
            .schedule
            .time_of(self.plan.schedule.moment_of(frame));
        let latest = self
            .forwards
            .map(|cursor| cursor.world)
            .filter(|world| world.elapsed() <= time);
        let mut world =
            latest.map_or_else(|| self.plan.start.world(&mut |work| monitor.poll(work)), Ok)?;
        monitor.begin_generations(time - world.elapsed());
        world
            .advance_to(time, &mut |work| monitor.poll(work))
            .map(|()| world)
    }
}
