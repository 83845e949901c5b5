//! The path of a moving view. All of it is in integers, since it decides pixels.

use super::Schedule;
use crate::error::Result;
use crate::life::{Cycle, Poll, Rect, SearchLimit, World, find_cycle};
use crate::math::strided;
use crate::render::{CELL, FineRect, Viewport};

/// A quick search for a spaceship, whose exact speed beats any average. It decides pixels, so it
/// is limited by generations alone, and not by how an engine happens to count its work.
const SPACESHIP_SEARCH: SearchLimit = SearchLimit {
    generations: 512,
    words: u64::MAX,
};

/// Generations between waypoints, unless it takes more to keep to [`MAX_WAYPOINTS`].
const LEAST_SPACING: u64 = 32;
const MAX_WAYPOINTS: u64 = 1024;
/// How often the cells are measured for each waypoint, at the most.
const SAMPLES: u64 = 32;

/// A pattern's centre may move by this many half cells without the pattern going anywhere.
const JITTER: u128 = 2;

/// Waypoints are in half cells, so that the centre of any rectangle is one. A tour's are finer.
const HALVES: u64 = 2;
const TOUR_PARTS: u64 = 1 << 16;

/// A point, in parts of a cell.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Waypoint {
    x: i128,
    y: i128,
}

impl Waypoint {
    fn centre_of(area: Rect) -> Self {
        Self {
            x: (area.left + area.right).into(),
            y: (area.top + area.bottom).into(),
        }
    }

    /// This point, kept where `previous` is along any axis on which it has hardly moved.
    fn steadied(self, previous: Self) -> Self {
        let steady = |new: i128, old: i128| if new.abs_diff(old) > JITTER { new } else { old };
        Self {
            x: steady(self.x, previous.x),
            y: steady(self.y, previous.y),
        }
    }
}

/// How far the camera has moved, in some fraction of a cell.
#[derive(Clone, Copy, Default)]
pub struct Offset {
    pub x: i128,
    pub y: i128,
}

/// Straight lines through evenly timed waypoints, carried on beyond both ends.
#[derive(Clone)]
pub struct CameraPath {
    /// The time of the first waypoint.
    origin: u64,
    /// Generations from one waypoint to the next.
    spacing: u64,
    /// There are at least two.
    waypoints: Vec<Waypoint>,
    /// The parts of a cell that waypoints count in.
    parts: u64,
}

impl CameraPath {
    /// Moves at the speed of a cycle. None if that stays in place.
    pub fn with_cycle(cycle: Cycle) -> Option<Self> {
        let (dx, dy) = cycle.shift;
        if dx == 0 && dy == 0 {
            return None;
        }

        let waypoints = vec![
            Waypoint::default(),
            Waypoint {
                x: 2 * i128::from(dx),
                y: 2 * i128::from(dy),
            },
        ];
        Some(Self {
            origin: cycle.start,
            spacing: cycle.period,
            waypoints,
            parts: HALVES,
        })
    }

    /// Moves as the centres of a tour's views do, with a frame for a generation. It is measured from
    /// the centre of `area`. None if they all stay there.
    pub fn through(viewports: &[Viewport], area: Rect) -> Option<Self> {
        let start = Viewport::around(FineRect::of(area), 1, 1);
        let part = CELL / i128::from(TOUR_PARTS);
        let waypoint_of = |viewport: &Viewport| Waypoint {
            x: (viewport.centre_x - start.centre_x).div_euclid(part),
            y: (viewport.centre_y - start.centre_y).div_euclid(part),
        };
        let waypoints: Vec<Waypoint> = viewports.iter().map(waypoint_of).collect();
        if waypoints
            .iter()
            .all(|&waypoint| waypoint == Waypoint::default())
        {
            return None;
        }

        Some(Self {
            origin: 0,
            spacing: 1,
            waypoints,
            parts: TOUR_PARTS,
        })
    }

    /// Keeps the middle of the pattern in one place, smoothly. None if it never moves.
    /// `world` is the universe at the first position. See [`Self::measure_from`] for where it starts.
    pub fn following(
        mut world: World,
        schedule: &Schedule,
        poll: &mut Poll,
    ) -> Result<Option<Self>> {
        if let Some(cycle) = find_cycle(&world, None, SPACESHIP_SEARCH, poll)?
            && cycle.start == schedule.first
        {
            return Ok(Self::with_cycle(
                cycle.as_seen_until(&world, schedule.last_time()),
            ));
        }

        let duration = schedule.last_time() - schedule.first + 1;
        let spacing = duration.div_ceil(MAX_WAYPOINTS).max(LEAST_SPACING);
        let count = duration.div_ceil(spacing).max(2);

        let mut waypoints: Vec<Waypoint> = Vec::new();
        for index in 0..count {
            let covered =
                area_covered(&mut world, schedule.first + index * spacing, spacing, poll)?;
            let waypoint = match (covered, waypoints.last()) {
                (Some(area), Some(&previous)) => Waypoint::centre_of(area).steadied(previous),
                (Some(area), None) => Waypoint::centre_of(area),
                (None, Some(&previous)) => previous,
                (None, None) => Waypoint::default(),
            };
            waypoints.push(waypoint);
        }
        if waypoints.iter().all(|waypoint| *waypoint == waypoints[0]) {
            return Ok(None);
        }

        // Each waypoint stands for the middle of its stretch of generations.
        Ok(Some(Self {
            origin: schedule.first + spacing / 2,
            spacing,
            waypoints,
            parts: HALVES,
        }))
    }

    /// Moves the whole path, so that the offset at this time is zero.
    pub fn measure_from(&mut self, time: u64) {
        let moved = self.offset(time.into(), 1, self.parts);
        for waypoint in &mut self.waypoints {
            waypoint.x -= moved.x;
            waypoint.y -= moved.y;
        }
    }

    /// The offset at the time `fine_time / tween`, in `unit`ths of a cell, rounded down.
    pub fn offset(&self, fine_time: i128, tween: u64, unit: u64) -> Offset {
        let spacing = i128::from(self.spacing) * i128::from(tween);
        let since_origin = fine_time - i128::from(self.origin) * i128::from(tween);

        let last_line = self.waypoints.len() as i128 - 2;
        let line = since_origin.div_euclid(spacing).clamp(0, last_line);
        let since_waypoint = since_origin - line * spacing;
        let from = self.waypoints[line as usize];
        let to = self.waypoints[line as usize + 1];

        // Far beyond the last waypoint the products may overflow, so they saturate.
        let furthest = i128::from(unit) << 60;
        let interpolate = |from: i128, to: i128| {
            let travelled = (to - from).saturating_mul(since_waypoint);
            let scaled_parts = (from * spacing).saturating_add(travelled);
            let units = scaled_parts
                .saturating_mul(unit.into())
                .div_euclid(i128::from(self.parts) * spacing);
            units.clamp(-furthest, furthest)
        };
        Offset {
            x: interpolate(from.x, to.x),
            y: interpolate(from.y, to.y),
        }
    }

    /// The cells that a view touches at this time, and until the next.
    pub fn cells_in_view(&self, view: Rect, time: u64) -> Rect {
        let [now, next] = [time, time + 1].map(|time| {
            let offset = self.offset(time.into(), 1, 1);
            view.shifted((offset.x as i64, offset.y as i64))
        });
        now.union(next).padded(1)
    }

    /// What `cells` covers in the view's own coordinates at that time, however the offset rounds.
    pub fn relative_area(&self, cells: Rect, fine_time: i128, tween: u64) -> Rect {
        // In this unit the offset is exact.
        let unit = self.spacing.saturating_mul(self.parts * tween);
        let offset = self.offset(fine_time, tween, unit);

        let unit = i128::from(unit);
        let floor = |distance: i128| distance.div_euclid(unit) as i64;
        let ceiling = |distance: i128| floor(distance + unit - 1);

        let rounded_down = cells.shifted((-floor(offset.x), -floor(offset.y)));
        let rounded_up = cells.shifted((-ceiling(offset.x), -ceiling(offset.y)));
        rounded_down.union(rounded_up)
    }
}

/// The rectangle around the cells over a stretch of generations, going by samples of it.
fn area_covered(
    world: &mut World,
    start: u64,
    length: u64,
    poll: &mut Poll,
) -> Result<Option<Rect>> {
    let mut covered = None;
    for time in strided(start..start + length, length.div_ceil(SAMPLES)) {
        world.advance_to(time, poll)?;
        covered = Rect::around([covered, world.bounds()]);
    }
    Ok(covered)
}
