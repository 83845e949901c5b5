//! Choosing the cells to show and how the camera moves, by running the universe ahead.

use std::fmt::Display;

use std::collections::VecDeque;

use super::annotations;
use super::camera_path::CameraPath;
use super::hex_reach::Reach;
use super::looping::{Loop, SEARCH, no_cycle};
use super::snapshots::Snapshots;
use super::tracking::{Quarry, find_quarry, front_of};
use super::view::given_area;
use super::zoom::Subject;
use super::{Purpose, Schedule, Start};
use crate::error::{Error, Result};
use crate::life::{CoreGrowth, Cycle, Poll, Rect, Surface, settle_in_view};
use crate::options::{Camera, DEFAULT_SIDE, Opt, Settings, Size};
use crate::render::Viewport;

/// How many frames ahead an endless run plans its camera.
const ENDLESS_LOOKAHEAD: u64 = 2000;

/// What to show, before the scale is known.
pub struct Framing {
    /// The cells shown before the camera has moved.
    pub area: Rect,
    pub camera: Option<CameraPath>,
    /// Whether the area was fitted to the cells, as against given.
    pub is_fitted: bool,
    /// What a camera that zooms keeps in the picture. The area is then all that it comes to.
    pub subject: Option<Subject>,
    /// What a view of hexagons is fitted to. It is measured once all the rest is known.
    pub reach: Option<Reach>,
    /// The view of each frame of a tour at any scale. The area is then all that its stops show.
    pub viewports: Option<Vec<Viewport>>,
}

impl Framing {
    pub fn still(area: Rect, is_fitted: bool) -> Self {
        Self {
            area,
            camera: None,
            is_fitted,
            subject: None,
            reach: None,
            viewports: None,
        }
    }
}

/// Chooses the view, running the universe ahead where it must.
pub struct ViewFinder<'a, 'p> {
    pub settings: &'a Settings,
    pub start: &'a Start,
    pub purpose: Purpose,
    pub snapshots: Snapshots<'a>,
    pub poll: &'a mut Poll<'p>,
}

/// The cameras.
impl ViewFinder<'_, '_> {
    /// Also puts a loop's start later, until everything in view repeats.
    pub fn find(&mut self, schedule: &mut Schedule, the_loop: Option<Loop>) -> Result<Framing> {
        let camera = self.settings.camera;
        if self.settings.follow && camera != Camera::Fit {
            return Err(Error::option(format!(
                "{} and {} both decide what is in view; keep one",
                Opt::Follow,
                Opt::Camera
            )));
        }

        if let Some(the_loop) = the_loop {
            check_speed(camera, the_loop.cycle)?;
            return self.frame_loop(schedule, the_loop);
        }

        match camera {
            Camera::Fit if self.settings.follow => {
                let path = self.follow(schedule)?;
                self.frame_moving(schedule, path)
            }
            Camera::Fit => self.frame_all(schedule),
            Camera::Core => self.frame_core(schedule),
            Camera::Track => self.track(schedule),
            Camera::Zoom | Camera::Glide => self.zoom(schedule),
            Camera::Pan { dx, dy, period } => self.pan(schedule, (dx, dy), period),
        }
    }

    fn given(&self) -> Option<Rect> {
        given_area(self.settings, &self.start.space)
    }

    fn framing(&self, area: Rect, camera: Option<CameraPath>) -> Framing {
        Framing {
            camera,
            ..Framing::still(area, self.given().is_none())
        }
    }

    pub fn frame_all(&mut self, schedule: &Schedule) -> Result<Framing> {
        let area = match self.given() {
            Some(area) => area,
            None => {
                let reached = self.area_reached(schedule, None)?;
                self.with_margin(reached, schedule.is_endless)
            }
        };
        Ok(self.framing(area, None))
    }

    /// A view that has all the cells in its middle, as the camera sees them.
    fn frame_moving(&mut self, schedule: &Schedule, path: Option<CameraPath>) -> Result<Framing> {
        if let Some(view) = self.settings.view {
            return Ok(self.framing(view, path));
        }

        let reached = self.area_reached(schedule, path.as_ref())?;
        Ok(self.frame_around(reached, schedule, path))
    }

    /// The view that was given, or one of the size that was given around `cells`, or one that fits them.
    fn frame_around(&self, cells: Rect, schedule: &Schedule, path: Option<CameraPath>) -> Framing {
        let area = match (self.settings.view, self.given()) {
            (Some(view), _) => view,
            (None, Some(window)) => cells.resized(window.size()),
            (None, None) => self.with_margin(cells, schedule.is_endless),
        };
        self.framing(area, path)
    }

    fn frame_core(&mut self, schedule: &Schedule) -> Result<Framing> {
        if self.given().is_some() {
            return self.frame_all(schedule);
        }

        match self.core_growth(schedule)?.reached_by(u64::MAX) {
            Some(core) => Ok(self.frame_around(core, schedule, None)),
            None => self.frame_all(schedule),
        }
    }

    fn follow(&mut self, schedule: &Schedule) -> Result<Option<CameraPath>> {
        self.check_can_move(Opt::Follow)?;

        let planned = planned_part(schedule);
        let world = self.snapshots.world_at(planned.first, self.poll)?;
        let mut path = CameraPath::following(world, &planned, self.poll)?;

        // A lead-in may start sooner, but a given view is that of `--skip`.
        if let Some(path) = &mut path {
            path.measure_from(self.settings.skip);
        }
        Ok(path)
    }

    fn track(&mut self, schedule: &Schedule) -> Result<Framing> {
        self.check_can_move(Opt::Camera.with("track"))?;

        match find_quarry(self.settings.skip, &mut self.snapshots, self.poll)? {
            Quarry::Still => self.frame_core(schedule),
            Quarry::Ship(cycle) => self.frame_moving(schedule, CameraPath::with_cycle(cycle)),
            Quarry::Engine { cycle, mut area } => {
                // A small window gives up the wake, and not the engine.
                if let Some(window) = self.given() {
                    area = front_of(area.padded(2), cycle.shift, window.size());
                }
                Ok(self.frame_around(area, schedule, CameraPath::with_cycle(cycle)))
            }
        }
    }

    fn pan(&mut self, schedule: &Schedule, shift: (i64, i64), period: u64) -> Result<Framing> {
        self.check_can_move(Opt::Camera)?;

        let path = CameraPath::with_cycle(Cycle {
            start: self.settings.skip,
            period,
            shift,
            gun: None,
        });
        match self.given() {
            Some(area) => Ok(self.framing(area, path)),
            None => self.frame_moving(schedule, path),
        }
    }

    fn zoom(&mut self, schedule: &Schedule) -> Result<Framing> {
        let core = self.core_growth(schedule)?;
        let mut fallback = self.start.space.area;
        if core.reached_by(u64::MAX).is_none() {
            fallback = self.area_reached(schedule, None)?;
        }

        let areas = annotations::areas(self.settings);
        let marked = Rect::around(areas.map(|(_, area)| Some(area.padded(1))));
        let subject = Subject {
            core,
            always: Rect::around([self.given(), marked]),
            fallback,
            margin: self.settings.margin.into(),
        };

        let mut framing = self.framing(subject.at(u64::MAX), None);
        framing.subject = Some(subject);
        Ok(framing)
    }

    fn check_can_move(&self, mover: impl Display) -> Result<()> {
        if let Some(grid) = self.start.space.topology
            && grid.is_finite()
            && grid.surface != Surface::Plane
        {
            return Err(Error::option(format!(
                "{mover} cannot track a pattern across joined edges; add {}",
                Opt::Edges.with("open")
            )));
        }
        Ok(())
    }
}

/// Loops.
impl ViewFinder<'_, '_> {
    fn frame_loop(&mut self, schedule: &mut Schedule, the_loop: Loop) -> Result<Framing> {
        let cycle = the_loop.cycle;

        let mut framing = None;
        if the_loop.is_tracked {
            let tracking = self.track(&planned_part(schedule))?;
            self.wait_for_repeat(schedule, the_loop, &tracking, tracking.area)?;
            framing = Some(tracking);
        } else if let Some(surroundings) = cycle.gun {
            let area = self.gun_view(schedule, cycle, surroundings)?;
            let still = self.framing(area, None);
            self.wait_for_repeat(schedule, the_loop, &still, area.union(surroundings))?;
            framing = Some(still);
        }

        // Trails and ages repeat only once they reach back no further than the cycle does.
        schedule.delay_until(schedule.first + self.snapshots.lookback(), cycle.period);

        match (framing, CameraPath::with_cycle(cycle)) {
            (Some(framing), _) => Ok(framing),
            (None, Some(path)) => self.frame_moving(schedule, Some(path)),
            (None, None) => self.frame_all(schedule),
        }
    }

    /// A view of a gun and some of its stream.
    fn gun_view(&mut self, schedule: &Schedule, cycle: Cycle, surroundings: Rect) -> Result<Rect> {
        if let Some(area) = self.given() {
            return Ok(area);
        }

        let mut firing = self.snapshots.world_at(schedule.first, self.poll)?;
        let mut reached = None;
        for time in cycle.start..cycle.start + cycle.period {
            firing.advance_to(time, self.poll)?;
            reached = Rect::around([reached, firing.bounds_in(surroundings)]);
        }
        Ok(self.with_margin(reached.unwrap_or(surroundings), false))
    }

    /// Puts the loop later, until the stream or the wake has crossed the `watched` cells.
    fn wait_for_repeat(
        &mut self,
        schedule: &mut Schedule,
        the_loop: Loop,
        framing: &Framing,
        watched: Rect,
    ) -> Result<()> {
        let cycle = the_loop.cycle;
        schedule.delay_until(the_loop.not_before, cycle.period);

        let settled = self.time_of_repeat(schedule, cycle, framing.camera.as_ref(), watched)?;
        schedule.delay_until(settled, cycle.period);
        Ok(())
    }

    fn time_of_repeat(
        &mut self,
        schedule: &Schedule,
        cycle: Cycle,
        path: Option<&CameraPath>,
        watched: Rect,
    ) -> Result<u64> {
        let watched_at = |time: u64| match path {
            Some(path) => path.cells_in_view(watched, time),
            None => watched,
        };

        let world = self.snapshots.world_at(schedule.first, self.poll)?;
        settle_in_view(&world, watched_at, cycle, SEARCH, self.poll)?.ok_or_else(no_cycle)
    }

    /// Puts a loop later still, if its frames depend on more cells than `framed` had.
    pub fn settle_wider(
        &mut self,
        schedule: &mut Schedule,
        the_loop: Loop,
        framed: Rect,
        mut shown: Rect,
    ) -> Result<()> {
        // Counts and changes at the rim of the view depend on the cells just outside it.
        if self.settings.counts.are_drawn() || self.settings.changes {
            shown = shown.padded(self.start.rule.rule.range());
        }

        let cycle = the_loop.cycle;
        let watched = match cycle.gun {
            _ if framed.holds(shown) => return Ok(()),
            Some(surroundings) => shown.union(surroundings),
            None if the_loop.is_tracked => shown,
            None => return Ok(()),
        };

        let path = CameraPath::with_cycle(cycle);
        let settled = self.time_of_repeat(schedule, cycle, path.as_ref(), watched)?;
        schedule.delay_until(settled + self.snapshots.lookback(), cycle.period);
        Ok(())
    }
}

/// Measuring the cells.
impl ViewFinder<'_, '_> {
    fn core_growth(&mut self, schedule: &Schedule) -> Result<CoreGrowth> {
        let planned = planned_part(schedule);
        let world = self.snapshots.world_at(planned.first, self.poll)?;
        CoreGrowth::measure(world, planned.step, planned.last_time(), self.poll)
    }

    /// The rectangle around every cell and trail that any frame shows, as the camera sees it.
    fn area_reached(&mut self, schedule: &Schedule, camera: Option<&CameraPath>) -> Result<Rect> {
        let trail = u64::from(self.settings.trail);
        let positions = if schedule.is_endless {
            1
        } else {
            schedule.positions
        };
        let mut world = self.snapshots.world_before(schedule.first, self.poll)?;

        // The bounds of each generation that still shows as a trail, with its time.
        let mut recent: VecDeque<(u64, Option<Rect>)> = VecDeque::new();
        let mut reached = None;

        for position in 0..positions {
            let now = schedule.time_at(position);
            let oldest = now.saturating_sub(trail);
            recent.retain(|&(time, _)| time >= oldest);

            let first_unmeasured = recent.back().map_or(oldest, |&(time, _)| time + 1);
            for time in first_unmeasured..=now {
                world.advance_to(time, self.poll)?;
                (self.poll)(world.word_count())?;
                recent.push_back((time, world.bounds()));
            }

            let mut shown = Rect::around(recent.iter().map(|&(_, bounds)| bounds));
            if let (Some(cells), Some(camera)) = (shown, camera) {
                shown = Some(camera.relative_area(
                    cells,
                    schedule.fine_time_at(position),
                    schedule.tween,
                ));
            }
            reached = Rect::around([reached, shown]);
        }
        Ok(reached.unwrap_or(self.start.space.area))
    }

    fn with_margin(&self, cells: Rect, is_endless: bool) -> Rect {
        let mut area = cells.padded(self.settings.margin.into());

        // Nobody knows where an endless run will go, so it gets all the room there is.
        if is_endless {
            let room = self.purpose.window().unwrap_or(Size::square(DEFAULT_SIDE));
            area = area.resized((area.width().max(room.width), area.height().max(room.height)));
        }

        match self.start.space.topology {
            Some(grid) => grid.area(area),
            None => area,
        }
    }
}

/// The schedule, or as much of an endless one as a camera plans for.
pub fn planned_part(schedule: &Schedule) -> Schedule {
    let mut planned = schedule.clone();
    if planned.is_endless {
        planned.end_after(ENDLESS_LOOKAHEAD.min(planned.positions));
    }
    planned
}

/// Refuses a camera whose speed is not the loop's, since its frames would never repeat.
fn check_speed(camera: Camera, cycle: Cycle) -> Result<()> {
    let Camera::Pan { dx, dy, period } = camera else {
        return Ok(());
    };

    let (cycle_dx, cycle_dy) = cycle.shift;
    let is_same = |ours: i64, theirs: i64| {
        i128::from(ours) * i128::from(cycle.period) == i128::from(theirs) * i128::from(period)
    };
    if is_same(dx, cycle_dx) && is_same(dy, cycle_dy) {
        return Ok(());
    }
    Err(Error::option(format!(
        "{} loops only at the pattern's own speed, which is {cycle_dx},{cycle_dy}/{}; \
         drop {}",
        Opt::Seamless,
        cycle.period,
        Opt::Camera
    )))
}
