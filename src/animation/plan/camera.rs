//! The path of a moving view.

use super::{Schedule, Start};
use crate::error::Result;
use crate::life::{Poll, Rect, SearchLimit, find_cycle};

/// A quick look for a spaceship, whose exact speed beats any average. It decides pixels, so it is
/// limited by generations alone and not by how the stepper happens to count its work.
const GLANCE: SearchLimit = SearchLimit {
    generations: 512,
    words: u64::MAX,
};

/// Centres are averaged over this many generations, or over more to keep to [`MAX_POINTS`].
const LEAST_SPACING: u64 = 32;
const MAX_POINTS: u64 = 1024;

/// Straight lines through evenly timed points, carried on beyond both ends.
#[derive(Clone)]
pub struct Camera {
    /// The time of the first point, and between points.
    origin: u64,
    spacing: u64,
    /// In half cells. There are at least two.
    points: Vec<[i64; 2]>,
}

impl Camera {
    /// Moves by `shift` in each `period`, counted from `origin`. None if it never moves.
    pub fn steady(origin: u64, period: u64, shift: (i64, i64)) -> Option<Self> {
        (shift != (0, 0)).then(|| Self {
            origin,
            spacing: period,
            points: vec![[0, 0], [2 * shift.0, 2 * shift.1]],
        })
    }

    /// Keeps the middle of the pattern in one place, smoothly.
    pub fn following(start: &Start, schedule: &Schedule, poll: &mut Poll) -> Result<Option<Self>> {
        let mut world = schedule.first_world(start, poll)?;
        let cycle = find_cycle(&world, None, GLANCE, poll)?;
        if let Some(cycle) = cycle.filter(|cycle| cycle.start == schedule.first) {
            let cycle = cycle.as_seen_until(&world, schedule.last_time());
            return Ok(Self::steady(schedule.first, cycle.period, cycle.shift));
        }
        let span = schedule.last_time() - schedule.first + 1;
        let spacing = span.div_ceil(MAX_POINTS).max(LEAST_SPACING);
        let mut points: Vec<[i64; 2]> = Vec::new();
        for stretch in 0..span.div_ceil(spacing).max(2) {
            let mut seen = None;
            for time in (0..spacing).step_by(spacing.div_ceil(LEAST_SPACING) as usize) {
                world.advance_to(schedule.first + stretch * spacing + time, poll)?;
                seen = Rect::around([seen, world.bounds()]);
            }
            let (middle, last) = (
                seen.map(|seen| [seen.left + seen.right, seen.top + seen.bottom]),
                points.last().copied(),
            );
            points.push(match (middle, last) {
                // A cell or so either way is only the pattern breathing.
                (Some(new), Some(old)) => [0, 1].map(|axis| {
                    if new[axis].abs_diff(old[axis]) > 2 {
                        new[axis]
                    } else {
                        old[axis]
                    }
                }),
                _ => middle.or(last).unwrap_or_default(),
            });
        }
        if points.iter().all(|point| *point == points[0]) {
            return Ok(None);
        }
        let mut camera = Self {
            origin: schedule.first + spacing / 2,
            spacing,
            points,
        };
        let rest = camera.position(schedule.first.into(), 1, 2);
        camera
            .points
            .iter_mut()
            .for_each(|point| *point = [0, 1].map(|axis| point[axis] - rest[axis] as i64));
        Ok(Some(camera))
    }

    /// How far it has moved after `time / tween` generations, in `unit`ths of a cell, rounded down.
    pub fn position(&self, time: i128, tween: u64, unit: u64) -> [i128; 2] {
        let spacing = i128::from(self.spacing) * i128::from(tween);
        let time = time - i128::from(self.origin) * i128::from(tween);
        let index = time
            .div_euclid(spacing)
            .clamp(0, self.points.len() as i128 - 2);
        [0, 1].map(|axis| {
            let [from, to] =
                [0, 1].map(|next| i128::from(self.points[index as usize + next][axis]));
            let half_cells =
                (from * spacing).saturating_add((to - from).saturating_mul(time - index * spacing));
            let furthest = i128::from(unit) << 60;
            half_cells
                .saturating_mul(unit.into())
                .div_euclid(2 * spacing)
                .clamp(-furthest, furthest)
        })
    }

    /// What `cells` covers in the view's own coordinates at that time, however the position rounds.
    pub fn seen_from(&self, cells: Rect, time: i128, tween: u64) -> Rect {
        let fine = 2 * self.spacing * tween;
        let exact = self.position(time, tween, fine);
        let [low, high] = [0, i128::from(fine) - 1]
            .map(|up| exact.map(|place| -((place + up).div_euclid(fine.into()) as i64)));
        cells.shifted(low.into()).union(cells.shifted(high.into()))
    }
}
