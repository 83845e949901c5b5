//! What part of the universe the picture shows, and how large.

use super::schedule::{SEARCH, no_cycle};
use super::{Camera, Schedule, Screen, Start};
use crate::animation::recipe::{DEFAULT_SIDE, Recipe, Scale};
use crate::error::{Error, Result};
use crate::life::{Cycle, Poll, Rect, Surface, settle_in_view};

const DEFAULT_MARGIN: u32 = 2;

/// The default scale aims at this many pixels on the longer side, with cells of at most so many.
const TARGET_SIDE: u64 = 512;
const MAX_DEFAULT_SCALE: u64 = 32;
/// A fitted view zooms out to stay within this many pixels.
const MAX_FITTED_SIDE: u64 = 2048;

/// How many frames ahead an endless run plans its camera.
const ENDLESS_LOOKAHEAD: u64 = 2000;
/// The most of a universe that is copied out for a terminal, which could never show more.
const MAX_LIVE_SIDE: u64 = 4096;

pub struct View {
    /// The cells shown while the camera is at rest.
    pub area: Rect,
    pub camera: Option<Camera>,
    pub scale: Scale,
}

/// What choosing a view depends on.
pub struct Framing<'a> {
    pub recipe: &'a Recipe,
    pub start: &'a Start,
    pub screen: Option<Screen>,
    /// How many generations a cell's age or trail looks back.
    pub memory: u64,
}

impl Framing<'_> {
    /// Also puts a loop's start back until its stream, trails and ages repeat too.
    pub fn view(
        &self,
        schedule: &mut Schedule,
        cycle: Option<Cycle>,
        poll: &mut Poll,
    ) -> Result<View> {
        let Self { recipe, start, .. } = *self;
        let given = recipe.view.or(start.is_framed.then_some(start.area));
        let mut area = given;
        if let Some(cycle) = cycle {
            if let Some(around_gun) = cycle.gun {
                area = Some(self.settle_gun(given, around_gun, cycle, schedule, poll)?);
            }
            schedule.delay_until(schedule.first + self.memory, cycle.period);
        }
        let camera = match cycle {
            Some(cycle) => Camera::steady(cycle.start, cycle.period, cycle.shift),
            None if recipe.follow == Some(true) => self.follow(schedule, poll)?,
            None => None,
        };
        let centres = recipe.view.is_none()
            && (camera.is_some() || (recipe.follow == Some(true) && cycle.is_none()));
        let area = match area {
            Some(area) if centres => self
                .all_shown(schedule, camera.as_ref(), poll)?
                .resized(area.size()),
            Some(area) => area,
            None => self.with_margin(
                self.all_shown(schedule, camera.as_ref(), poll)?,
                schedule.is_endless,
            ),
        };
        let scale = self.scale(area, given.is_none());
        let most = self
            .screen
            .map_or(u64::MAX, |_| MAX_LIVE_SIDE.saturating_mul(scale.cells));
        Ok(View {
            area: area.resized((area.width().min(most), area.height().min(most))),
            camera,
            scale,
        })
    }

    fn follow(&self, schedule: &Schedule, poll: &mut Poll) -> Result<Option<Camera>> {
        if self
            .start
            .topology
            .is_some_and(|grid| grid.is_finite() && grid.surface != Surface::Plane)
        {
            return Err(Error::option(
                "--follow cannot track a pattern across joined edges; add --edges open",
            ));
        }
        let moments = if schedule.is_endless {
            ENDLESS_LOOKAHEAD
        } else {
            schedule.moments
        };
        Camera::following(
            self.start,
            &Schedule {
                moments,
                ..*schedule
            },
            poll,
        )
    }

    /// A view of the gun and some of its stream. Waits until the stream has crossed it.
    fn settle_gun(
        &self,
        given: Option<Rect>,
        around: Rect,
        cycle: Cycle,
        schedule: &mut Schedule,
        poll: &mut Poll,
    ) -> Result<Rect> {
        let world = schedule.first_world(self.start, poll)?;
        let mut firing = world.clone();
        let mut seen = None;
        for time in cycle.start..cycle.start + cycle.period {
            firing.advance_to(time, poll)?;
            seen = Rect::around([seen, firing.measure_in(around).1]);
        }
        let area = given.unwrap_or_else(|| self.with_margin(seen.unwrap_or(around), false));
        let settled = settle_in_view(&world, area.union(around), cycle.period, SEARCH, poll)?
            .ok_or_else(no_cycle)?;
        schedule.delay_until(settled, cycle.period);
        Ok(area)
    }

    /// The rectangle around every cell and trail that any frame shows, as the camera sees it.
    fn all_shown(
        &self,
        schedule: &Schedule,
        camera: Option<&Camera>,
        poll: &mut Poll,
    ) -> Result<Rect> {
        let trail = u64::from(self.recipe.trail.unwrap_or(0));
        let mut world = self.start.world(poll)?;
        let mut seen = None;
        // Each generation that may still show, with its bounds.
        let mut recent: Vec<(u64, Option<Rect>)> = Vec::new();
        for moment in 0..if schedule.is_endless {
            1
        } else {
            schedule.moments
        } {
            let time = schedule.time_of(moment);
            let oldest = time.saturating_sub(trail);
            recent.retain(|&(time, _)| time >= oldest);
            for time in recent.last().map_or(oldest, |&(time, _)| time + 1)..=time {
                world.advance_to(time, poll)?;
                poll(world.word_count())?;
                recent.push((time, world.bounds()));
            }
            let cells = Rect::around(recent.iter().map(|&(_, bounds)| bounds));
            let as_seen = |cells: Rect| {
                camera.map_or(cells, |camera| {
                    camera.seen_from(cells, schedule.fine_time_of(moment), schedule.tween)
                })
            };
            seen = Rect::around([seen, cells.map(as_seen)]);
        }
        Ok(seen.unwrap_or(self.start.area))
    }

    fn with_margin(&self, cells: Rect, is_endless: bool) -> Rect {
        let mut area = cells.padded(self.recipe.margin.unwrap_or(DEFAULT_MARGIN).into());
        // Nobody knows where an endless run will go, so it gets all the room there is.
        if is_endless {
            let (width, height) = self
                .screen
                .and_then(|screen| screen.size)
                .unwrap_or((DEFAULT_SIDE, DEFAULT_SIDE));
            area = area.resized((area.width().max(width), area.height().max(height)));
        }
        self.start.topology.map_or(area, |grid| grid.area(area))
    }

    pub fn scale(&self, area: Rect, is_fitted: bool) -> Scale {
        let longer = area.width().max(area.height());
        let zoomed_out = |cells: u64| Scale {
            pixels: 1,
            cells: if is_fitted { cells } else { 1 },
        };
        match (self.recipe.scale, self.screen) {
            (Some(scale), Some(_)) => Scale { pixels: 1, ..scale },
            (Some(scale), None) => scale,
            // Braille has twice the dots of half blocks each way.
            (
                None,
                Some(Screen {
                    size: Some((width, height)),
                }),
            ) => zoomed_out(
                area.width()
                    .div_ceil(2 * width)
                    .max(area.height().div_ceil(2 * height)),
            ),
            (None, None) if longer <= TARGET_SIDE => Scale {
                pixels: (TARGET_SIDE / longer).min(MAX_DEFAULT_SCALE),
                cells: 1,
            },
            (None, _) => zoomed_out(longer.div_ceil(MAX_FITTED_SIDE)),
        }
    }
}
