//! What part of the universe the picture shows, and how large.

use std::collections::VecDeque;

use super::camera::{Camera, Offset};
use super::layout::{check_frame_size, window_size};
use super::scaling::usual_scale;
use super::snapshots::Snapshots;
use super::stopping::{SEARCH, no_cycle};
use super::{Purpose, Schedule, Start};
use crate::error::{Error, Result};
use crate::life::{Cycle, Poll, Rect, Surface, settle_in_view};
use crate::limits::MAX_PIXELS;
use crate::options::{DEFAULT_SIDE, Scale, Settings, Size};

/// How many frames ahead an endless run plans its camera.
const ENDLESS_LOOKAHEAD: u64 = 2000;

/// What to show, before the scale is known.
pub struct Framing {
    /// The cells shown before the camera has moved.
    pub area: Rect,
    pub camera: Option<Camera>,
    /// Whether the area was fitted to the cells, as against given.
    pub is_fitted: bool,
}

pub struct View {
    /// The cells shown before the camera has moved.
    pub area: Rect,
    pub camera: Option<Camera>,
    pub scale: Scale,
}

/// Where one frame looks.
#[derive(Clone, Copy)]
pub struct Viewpoint {
    /// The cells needed to paint it.
    pub area: Rect,
    /// Pixels of the first column and row that are cut off.
    pub pan: (usize, usize),
}

impl View {
    /// Whether the view slides by parts of a cell, and so touches one more column and row.
    pub fn pans(&self) -> bool {
        self.camera.is_some() && self.scale.pixels > 1
    }

    pub fn viewpoint_at(&self, schedule: &Schedule, position: u64) -> Viewpoint {
        let pixels = match &self.camera {
            Some(camera) => camera.offset(
                schedule.fine_time_at(position),
                schedule.tween,
                self.scale.pixels,
            ),
            None => Offset::default(),
        };

        let cell_side = i128::from(self.scale.pixels);
        let left = self.area.left + pixels.x.div_euclid(cell_side) as i64;
        let top = self.area.top + pixels.y.div_euclid(cell_side) as i64;
        let extra = u64::from(self.pans());

        Viewpoint {
            area: Rect::new(
                left,
                top,
                self.area.width() + extra,
                self.area.height() + extra,
            ),
            pan: (
                pixels.x.rem_euclid(cell_side) as usize,
                pixels.y.rem_euclid(cell_side) as usize,
            ),
        }
    }
}

/// Refuses a picture that is too large before any costly work, where its size is known already.
pub fn check_size_early(settings: &Settings, start: &Start, purpose: Purpose) -> Result<()> {
    if let Some(pixels) = settings.pixels {
        if pixels.width.saturating_mul(pixels.height) > MAX_PIXELS {
            return Err(Error::limit(format!(
                "--pixels {}x{} is past the limit of 2^28 pixels",
                pixels.width, pixels.height
            )));
        }
        return Ok(());
    }

    if !purpose.is_live()
        && let Some(area) = given_area(settings, start)
    {
        let scale = usual_scale(settings, purpose, area, false);
        check_frame_size(window_size(Size::of(area), scale))?;
    }
    Ok(())
}

/// The area that `--view` or the universe's size gives. None if it is to be fitted to the cells.
fn given_area(settings: &Settings, start: &Start) -> Option<Rect> {
    settings.view.or(start.space.frame())
}

/// Chooses the view, running the universe ahead where it must.
pub struct ViewFinder<'a, 'p> {
    pub settings: &'a Settings,
    pub start: &'a Start,
    pub purpose: Purpose,
    pub snapshots: Snapshots<'a>,
    pub poll: &'a mut Poll<'p>,
}

impl ViewFinder<'_, '_> {
    /// Also puts a loop's start later, until everything in view repeats.
    pub fn find(&mut self, schedule: &mut Schedule, cycle: Option<Cycle>) -> Result<Framing> {
        let given = given_area(self.settings, self.start);
        let mut area = given;
        let mut camera = None;
        let mut is_centred = false;

        if let Some(cycle) = cycle {
            if let Some(surroundings) = cycle.gun {
                area = Some(self.frame_gun(schedule, cycle, surroundings)?);
            }
            // Trails and ages repeat only once they reach back no further than the cycle does.
            schedule.delay_until(schedule.first + self.snapshots.lookback(), cycle.period);
            camera = Camera::with_cycle(cycle);
            is_centred = camera.is_some();
        } else if self.settings.follow {
            camera = self.follow(schedule)?;
            is_centred = true;
        }

        let area = match area {
            Some(area) if is_centred && self.settings.view.is_none() => self
                .area_reached(schedule, camera.as_ref())?
                .resized(area.size()),
            Some(area) => area,
            None => {
                let reached = self.area_reached(schedule, camera.as_ref())?;
                self.with_margin(reached, schedule.is_endless)
            }
        };

        Ok(Framing {
            area,
            camera,
            is_fitted: given.is_none(),
        })
    }

    /// Puts a gun's loop later still, if its frames depend on more cells than `framed` had.
    pub fn settle_wider(
        &mut self,
        schedule: &mut Schedule,
        cycle: Cycle,
        framed: Rect,
        mut shown: Rect,
    ) -> Result<()> {
        // Counts and changes at the rim of the view depend on the cells just outside it.
        if self.settings.counts || self.settings.changes {
            shown = shown.padded(1);
        }
        let Some(surroundings) = cycle.gun else {
            return Ok(());
        };
        if framed.holds(shown) {
            return Ok(());
        }

        let world = self.snapshots.world_at(schedule.first, self.poll)?;
        let watched = shown.union(surroundings);
        let settled = settle_in_view(&world, watched, cycle.period, SEARCH, self.poll)?;
        let first = settled.ok_or_else(no_cycle)? + self.snapshots.lookback();
        schedule.delay_until(first, cycle.period);
        Ok(())
    }

    fn follow(&mut self, schedule: &Schedule) -> Result<Option<Camera>> {
        if let Some(grid) = self.start.space.topology
            && grid.is_finite()
            && grid.surface != Surface::Plane
        {
            return Err(Error::option(
                "--follow cannot track a pattern across joined edges; add --edges open",
            ));
        }

        let mut planned = *schedule;
        if planned.is_endless {
            planned.end_after(ENDLESS_LOOKAHEAD);
        }
        let world = self.snapshots.world_at(planned.first, self.poll)?;
        Camera::following(world, &planned, self.poll)
    }

    /// A view of a gun and some of its stream. The loop waits until the stream has crossed it.
    fn frame_gun(
        &mut self,
        schedule: &mut Schedule,
        cycle: Cycle,
        surroundings: Rect,
    ) -> Result<Rect> {
        let world = self.snapshots.world_at(schedule.first, self.poll)?;

        let mut firing = world.clone();
        let mut reached = None;
        for time in cycle.start..cycle.start + cycle.period {
            firing.advance_to(time, self.poll)?;
            reached = Rect::around([reached, firing.bounds_in(surroundings)]);
        }
        let area = match given_area(self.settings, self.start) {
            Some(area) => area,
            None => self.with_margin(reached.unwrap_or(surroundings), false),
        };

        let watched = area.union(surroundings);
        let settled = settle_in_view(&world, watched, cycle.period, SEARCH, self.poll)?;
        schedule.delay_until(settled.ok_or_else(no_cycle)?, cycle.period);
        Ok(area)
    }

    /// The rectangle around every cell and trail that any frame shows, as the camera sees it.
    fn area_reached(&mut self, schedule: &Schedule, camera: Option<&Camera>) -> Result<Rect> {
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
