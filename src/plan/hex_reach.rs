//! Fitting a view of hexagons tightly.
//!
//! A pattern seldom fills the slanted ends of the parallelogram that a camera has chosen. So the run
//! is gone through once more, for the extent of the cells that are really there.

use std::collections::VecDeque;

use super::Schedule;
use super::camera_path::CameraPath;
use super::framing::{Framing, ViewFinder};
use super::hex_view::FINE;
use crate::error::Result;
use crate::life::{Rect, World};
use crate::render::Lattice;

/// A taller pattern is measured in bands of rows, which may leave a little room to spare.
const MOST_BANDS: u64 = 4096;

/// How far the framed cells have reached by each time of a run, as the camera sees them.
pub struct Reach {
    /// The times at which it grew, in order, each with the extent until then and its margin.
    extents: Vec<(u64, Rect)>,
}

impl Reach {
    pub fn measure(
        finder: &mut ViewFinder<'_, '_>,
        schedule: &Schedule,
        framing: &Framing,
    ) -> Result<Self> {
        let margin = i64::from(finder.settings.margin);
        let trail = u64::from(finder.settings.trail);
        let camera = framing.camera.as_ref();
        let mut world = finder.snapshots.world_before(schedule.first, finder.poll)?;

        // The extent of each generation that still shows as a trail, with its time.
        let mut recent: VecDeque<(u64, Option<Rect>)> = VecDeque::new();
        let mut reached = None;
        let mut extents = Vec::new();

        for position in 0..schedule.positions {
            let now = schedule.time_at(position);
            let oldest = now.saturating_sub(trail);
            recent.retain(|&(time, _)| time >= oldest);

            let watched = watched_at(framing, margin, now);
            let first_unmeasured = recent.back().map_or(oldest, |&(time, _)| time + 1);
            for time in first_unmeasured..=now {
                world.advance_to(time, finder.poll)?;
                (finder.poll)(world.word_count())?;

                // A still view need not look again at what it holds already.
                let mut extent = if camera.is_none() { reached } else { None };
                let band_height = watched.height().div_ceil(MOST_BANDS);
                widen(&mut extent, &world, watched, band_height);
                recent.push_back((time, extent));
            }

            let Some(mut shown) = Rect::around(recent.iter().map(|&(_, extent)| extent)) else {
                continue;
            };
            if let Some(camera) = camera {
                let fine_time = schedule.fine_time_at(position);
                shown = relative_extent(shown, camera, fine_time, schedule.tween);
            }

            let grown = reached.map_or(shown, |extent| shown.union(extent));
            if reached != Some(grown) {
                reached = Some(grown);
                extents.push((now, with_margin(grown, margin)));
            }
        }
        Ok(Self { extents })
    }

    /// The extent until `time`, or the first that there is. None if there never were any cells.
    pub fn by(&self, time: u64) -> Option<Rect> {
        let count = self.extents.partition_point(|&(then, _)| then <= time);
        let &(_, extent) = self.extents.get(count.saturating_sub(1))?;
        Some(extent)
    }
}

/// The cells that the camera means to show at this time, without their margin.
fn watched_at(framing: &Framing, margin: i64, time: u64) -> Rect {
    if let Some(subject) = &framing.subject {
        return subject.core.reached_by(time).unwrap_or(subject.fallback);
    }

    let area = framing.area.padded(-margin);
    match &framing.camera {
        Some(camera) => camera.cells_in_view(area, time),
        None => area,
    }
}

/// Widens an extent to hold the cells in `area`, by halving it for as long as a part might stick out.
fn widen(extent: &mut Option<Rect>, world: &World, area: Rect, band_height: u64) {
    let Some(cells) = world.bounds_in(area) else {
        return;
    };
    let at_most = Lattice::Hex.extent(cells);
    if extent.is_some_and(|extent| extent.holds(at_most)) {
        return;
    }
    if cells.height() <= band_height {
        *extent = Rect::around([*extent, Some(at_most)]);
        return;
    }

    let middle = cells.top.midpoint(cells.bottom);
    let upper = Rect {
        bottom: middle,
        ..cells
    };
    let lower = Rect {
        top: middle,
        ..cells
    };
    widen(extent, world, upper, band_height);
    widen(extent, world, lower, band_height);
}

/// What an extent covers in the view's own coordinates at that time, however the offset rounds.
pub fn relative_extent(extent: Rect, camera: &CameraPath, fine_time: i128, tween: u64) -> Rect {
    let moved = camera.offset(fine_time, tween, FINE);
    let across = 2 * moved.x - moved.y;

    let fine = i128::from(FINE);
    let floor = |distance: i128| distance.div_euclid(fine) as i64;
    // Rounding the offset may have left a little over, which is not worth a whole step.
    let ceiling = |distance: i128| floor(distance + fine - 3);

    let rounded_down = extent.shifted((-floor(across + 2), -floor(moved.y + 2)));
    let rounded_up = extent.shifted((-ceiling(across), -ceiling(moved.y)));
    rounded_down.union(rounded_up)
}

/// A margin of so many whole cells is twice as many half cells across.
fn with_margin(extent: Rect, margin: i64) -> Rect {
    Rect {
        left: extent.left - 2 * margin,
        right: extent.right + 2 * margin,
        ..extent.padded(margin)
    }
}
