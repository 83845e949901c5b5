//! A closer view, where all that happens takes up a small part of what the camera would show.
//!
//! That is so for a reaction whose spaceships start or end far away, and on a grid that is mostly empty.

use super::showing::PlainRun;
use super::work_limit::{ONE_SECOND, WorkLimit};
use crate::error::Result;
use crate::life::{CoreFinder, Poll, Rect, World};
use crate::math::strided;
use crate::options::Camera;

/// A run is looked at so many times.
const LOOKS: u64 = 200;

/// A view of up to so many cells each way is close enough already.
const CLOSE_SIDE: u64 = 128;

/// Around the action there is room for an eighth of its size, and at least for so many cells.
const LEAST_ROOM: i64 = 12;

/// A wait of more than this part of the run, in which nothing happens in view, is skipped.
const WAIT_DIVISOR: u64 = 8;

/// Change is measured in a thumbnail of so many squares each way.
pub const THUMBNAIL_SIDE: u64 = 192;

/// Where the cells of a run are.
struct Whereabouts {
    /// Of all cells, and of those that are no spaceships in flight.
    all: Option<Rect>,
    action: Option<Rect>,
}

/// Gives the run a view of its reaction, if distant spaceships would shrink that to specks.
/// It then leaves out any time before they come into view, and after they have gone. If there is such
/// a wait and it may not be skipped, the run gets no view, which would start out blank.
pub fn on_reaction(
    run: &mut PlainRun,
    world: &World,
    may_skip: bool,
    poll: &mut Poll,
) -> Result<()> {
    let Some(Whereabouts { all, action }) = whereabouts(world, run.generations, poll)? else {
        return Ok(());
    };
    let shown = match run.camera {
        Camera::Core => Rect::around([world.bounds(), action]),
        _ => all,
    };
    let Some(view) = closer_view(action, shown) else {
        return Ok(());
    };

    let first_thumbnail = thumbnail(world, view, poll)?;
    let mut first_change = None;
    let mut last_seen = 0;

    let mut later = world.clone();
    for age in ages(run.generations) {
        later.advance_to(world.elapsed() + age, poll)?;
        if later.bounds_in(view).is_some() {
            last_seen = age;
        }
        if first_change.is_none() && thumbnail(&later, view, poll)? != first_thumbnail {
            first_change = Some(age);
        }
    }

    // A short wait shows how things stand at the start.
    let wait = first_change.unwrap_or(0);
    let is_blank = world.bounds_in(view).is_none();
    let must_skip = is_blank || wait > run.generations / WAIT_DIVISOR;
    if must_skip && !may_skip {
        return Ok(());
    }

    run.view = Some(view);
    run.skip = if must_skip { wait } else { 0 };
    run.generations = last_seen.saturating_sub(run.skip);
    Ok(())
}

/// Whether a view that holds the end of the run makes its start hard to see.
pub fn starts_as_speck(run: &PlainRun, world: &World, poll: &mut Poll) -> Result<bool> {
    const SPECK_DIVISOR: u64 = 4;

    let Some(start) = world.bounds() else {
        return Ok(false);
    };
    if !run.has_end || world.extent().is_some() {
        return Ok(false);
    }

    let mut later = world.clone();
    later.advance_to(world.elapsed() + run.generations, poll)?;
    let end = CoreFinder::new(start).core_of(&later, poll)?.bounds;

    let side = end.map_or(0, Rect::longer_side);
    Ok(side > CLOSE_SIDE && side / SPECK_DIVISOR > start.longer_side())
}

/// The part of a finite grid that so many generations use, if it is a small one.
pub fn on_grid(world: &World, generations: u64, poll: &mut Poll) -> Result<Option<Rect>> {
    let Some(grid) = world.extent() else {
        return Ok(None);
    };
    let small_part = |cells: Option<Rect>| {
        let part = with_room(cells?).intersection(grid)?;
        let is_small = grid.longer_side() > CLOSE_SIDE && part.area() <= grid.area() / 2;
        is_small.then_some(part)
    };

    // Most grids are full from the start.
    if small_part(world.bounds()).is_none() {
        return Ok(None);
    }
    let used = whereabouts(world, generations, poll)?.and_then(|found| found.all);
    Ok(small_part(used))
}

/// A view of the subject, if cells are half as large again in it as in the view `shown`.
fn closer_view(subject: Option<Rect>, shown: Option<Rect>) -> Option<Rect> {
    let view = with_room(subject?);

    let shown_side = shown?.longer_side();
    let is_closer = 3 * view.longer_side() <= 2 * shown_side;
    (shown_side > CLOSE_SIDE && is_closer).then_some(view)
}

/// How crowded each square of the area is.
pub fn thumbnail(world: &World, area: Rect, poll: &mut Poll) -> Result<Vec<u8>> {
    world.density_grades(area, area.longer_side().div_ceil(THUMBNAIL_SIDE), poll)
}

pub fn with_room(subject: Rect) -> Rect {
    subject.padded(LEAST_ROOM.max(subject.longer_side() as i64 / 8))
}

/// None if it would take long to find out.
fn whereabouts(world: &World, generations: u64, poll: &mut Poll) -> Result<Option<Whereabouts>> {
    let Some(start) = world.bounds() else {
        return Ok(None);
    };

    WorkLimit::new(ONE_SECOND / 2, world).attempt(poll, |poll| {
        let mut finder = CoreFinder::new(start);
        let mut later = world.clone();
        let mut all = None;
        let mut action = None;

        for age in ages(generations) {
            later.advance_to(world.elapsed() + age, poll)?;
            all = Rect::around([all, later.bounds()]);
            action = Rect::around([action, finder.core_of(&later, poll)?.bounds]);
        }
        Ok(Whereabouts { all, action })
    })
}

fn ages(generations: u64) -> impl Iterator<Item = u64> {
    let stride = generations.div_ceil(LOOKS).max(1);
    strided(0..generations, stride).chain([generations])
}
