//! `--camera track`: what to move with, and how much of an engine's wake to show.

use super::camera_path::CameraPath;
use super::snapshots::Snapshots;
use crate::error::{Error, Result};
use crate::life::{Cycle, Emitter, Fate, Poll, Rect, find_cycle};
use crate::math::strided;
use crate::options::Opt;

/// The engine is measured at so many times of its period.
const PHASES: u64 = 32;

/// Beside the engine there is room for a third of its size, within these limits, to show what it
/// sends out.
const LEAST_ROOM: i64 = 14;
const MOST_ROOM: i64 = 64;

/// The wake in view is as long as the engine or as three periods' travel, within these limits.
const LEAST_WAKE: u64 = 40;
const MOST_WAKE: u64 = 160;

/// Smoke may take thousands of cells to settle. Unless the pattern began larger, only so many
/// count as engine.
const MOST_SMOKE: u64 = 160;

/// What a tracking camera follows.
pub enum Quarry {
    /// An oscillator or a gun, which leave the camera where it is.
    Still,
    /// A spaceship. The view is fitted to everything.
    Ship(Cycle),
    /// The view is these cells at the first frame, and moves on with the cycle.
    Engine { cycle: Cycle, area: Rect },
}

/// What there is to track from the time `first` on.
pub fn find_quarry(first: u64, snapshots: &mut Snapshots<'_>, poll: &mut Poll) -> Result<Quarry> {
    let forecast = snapshots.forecast(poll)?;
    let from_first = |cycle: Cycle| Cycle {
        start: first,
        ..cycle
    };

    match &forecast.fate {
        Fate::Repeats(cycle) if cycle.shift == (0, 0) => Ok(Quarry::Still),
        Fate::Repeats(cycle) => Ok(Quarry::Ship(from_first(*cycle))),
        Fate::Emits { source, .. } if !source.is_moving() => Ok(Quarry::Still),
        Fate::Emits { source, .. } => Ok(Quarry::Engine {
            cycle: from_first(source.cycle),
            area: engine_view(source, first, snapshots, poll)?,
        }),
        Fate::Scatters { fleets, .. } => {
            let largest = fleets.iter().max_by_key(|fleet| fleet.population);
            let Some(ship) = largest.filter(|fleet| !fleet.stands_still()) else {
                return Ok(Quarry::Still);
            };
            Ok(Quarry::Engine {
                cycle: from_first(ship.cycle),
                area: moved_to(ship.bounds, ship.cycle, first).padded(LEAST_ROOM / 2),
            })
        }
        Fate::Grows => Err(no_engine()),
        Fate::Unknown => {
            let world = snapshots.world_at(first, poll)?;
            let limit = super::behavior::QUICK_SEARCH;
            match find_cycle(&world, world.bounds(), limit, poll)? {
                Some(cycle) if cycle.shift == (0, 0) => Ok(Quarry::Still),
                Some(cycle) => Ok(Quarry::Ship(from_first(cycle))),
                None => Err(no_engine()),
            }
        }
    }
}

fn no_engine() -> Error {
    Error::option(format!(
        "{} found no single spaceship or engine to move with; \
         use {}, {}, or a speed such as {} 1,0/2",
        Opt::Camera.with("track"),
        Opt::Camera.with("zoom"),
        Opt::Follow,
        Opt::Camera
    ))
}

/// The engine with a stretch of its wake, where that would be at the time `first`.
fn engine_view(
    source: &Emitter,
    first: u64,
    snapshots: &mut Snapshots<'_>,
    poll: &mut Poll,
) -> Result<Rect> {
    let cycle = source.cycle;
    let mut world = snapshots.world_at(first, poll)?;
    let first_side = world.bounds().map_or(0, Rect::longer_side);

    let length = MOST_SMOKE.max(first_side);
    let body = front_of(source.body, cycle.shift, (length, length));
    let room = (body.longer_side() as i64 / 3).clamp(LEAST_ROOM, MOST_ROOM);
    let corridor = body
        .union(body.shifted(wake_shift(cycle, body)))
        .padded(room);

    let Some(path) = CameraPath::with_cycle(cycle) else {
        return Ok(body);
    };
    let mut reached = body;
    let spacing = cycle.period.div_ceil(PHASES);
    for time in strided(cycle.start..cycle.start + cycle.period, spacing) {
        world.advance_to(time, poll)?;

        let offset = path.offset(time.into(), 1, 1);
        let offset = (offset.x as i64, offset.y as i64);
        if let Some(cells) = world.bounds_in(corridor.shifted(offset)) {
            reached = reached.union(cells.shifted((-offset.0, -offset.1)));
        }
    }
    Ok(moved_to(reached, cycle, first))
}

/// The body, cut down to this size from behind along each axis on which it moves.
pub fn front_of(body: Rect, (dx, dy): (i64, i64), (width, height): (u64, u64)) -> Rect {
    let width = width as i64;
    let height = height as i64;
    let mut front = body;

    match dx.signum() {
        1 => front.left = body.left.max(body.right - width),
        -1 => front.right = body.right.min(body.left + width),
        _ => {}
    }
    match dy.signum() {
        1 => front.top = body.top.max(body.bottom - height),
        -1 => front.bottom = body.bottom.min(body.top + height),
        _ => {}
    }
    front
}

/// From the engine to the end of the wake that is shown.
fn wake_shift(cycle: Cycle, body: Rect) -> (i64, i64) {
    let (dx, dy) = cycle.shift;
    let travel = dx.abs().max(dy.abs());

    let wanted = body.longer_side().max(3 * travel as u64);
    let length = wanted.clamp(LEAST_WAKE, MOST_WAKE) as i64;
    (-dx * length / travel, -dy * length / travel)
}

/// Where cells that move with the cycle, and are at `area` when it starts, are at an earlier time.
fn moved_to(area: Rect, cycle: Cycle, time: u64) -> Rect {
    let Some(path) = CameraPath::with_cycle(Cycle {
        start: time,
        ..cycle
    }) else {
        return area;
    };
    path.relative_area(area, cycle.start.into(), 1)
}
