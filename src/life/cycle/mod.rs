//! Finding where a universe repeats: as a [whole](repeat), around a [gun], or within a view.
//!
//! The searches follow Brent: keep a copy at each power of two, and compare every generation with
//! the latest copy. That finds a cycle of any length in the memory of a few generations.

mod gun;
mod limit;
mod repeat;

use self::gun::find_gun;
pub use self::gun::gun_surroundings;
pub use self::limit::SearchLimit;
use self::repeat::{Movement, find_repeat};
use super::{Poll, Rect, World};
use crate::error::Result;
use crate::math::gcd;

/// How a universe repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// Steps from the starting cells to the first generation that comes again.
    pub start: u64,
    pub period: u64,
    /// How far the cells move in one period, right and down.
    pub shift: (i64, i64),
    /// For a gun, the area around it that repeats while the rest of its stream flies on.
    pub gun: Option<Rect>,
}

impl Cycle {
    /// Nothing changes from this time on.
    pub(super) fn still_from(start: u64) -> Self {
        Self {
            start,
            period: 1,
            shift: (0, 0),
            gun: None,
        }
    }

    /// The cycle as a camera must see it until `time`, given the universe where the cycle starts.
    ///
    /// A grid with one endless side is a tube. A spaceship that crosses its joined edges jumps
    /// back, and a camera that kept its speed would lose it. Then the cycle is a whole lap of the
    /// tube.
    pub fn as_seen_until(self, world: &World, time: u64) -> Self {
        let Some(tube) = world.topology() else {
            return self;
        };
        let Some(bounds) = world.bounds() else {
            return self;
        };

        let (dx, dy) = self.shift;
        let is_horizontal = tube.width == 0;
        let circumference = if is_horizontal {
            tube.height
        } else {
            tube.width
        };
        let shift_around = if is_horizontal { dy } else { dx };
        if shift_around == 0 {
            return self;
        }

        // One period more allows for the sparks of the phases in between.
        let periods = time.saturating_sub(self.start).div_ceil(self.period) + 1;
        let periods = periods.min(circumference) as i64;
        let last_bounds = bounds.shifted((dx * periods, dy * periods));
        let crosses_edge = !tube.area(last_bounds).holds(last_bounds);
        if !crosses_edge {
            return self;
        }

        let periods_per_lap = circumference / gcd(circumference, shift_around.unsigned_abs());
        let shift = if is_horizontal {
            (dx * periods_per_lap as i64, 0)
        } else {
            (0, dy * periods_per_lap as i64)
        };
        Self {
            period: self.period * periods_per_lap,
            shift,
            ..self
        }
    }
}

/// Finds an oscillator or a spaceship, now or once the universe has settled, or a gun.
///
/// `body` is the rectangle that a gun would lie in. Without one, no gun is looked for.
pub fn find_cycle(
    world: &World,
    body: Option<Rect>,
    limit: SearchLimit,
    poll: &mut Poll,
) -> Result<Option<Cycle>> {
    find_cycle_in_rounds(world, body, limit, &[256, 16, 1], poll)
}

/// The same, in rounds that each get the limit divided by one of the `divisors`.
pub fn find_cycle_in_rounds(
    world: &World,
    body: Option<Rect>,
    limit: SearchLimit,
    divisors: &[u64],
    poll: &mut Poll,
) -> Result<Option<Cycle>> {
    let world = &world.for_search()?;

    // No gun fires for ever in a finite universe.
    let is_endless = world.extent().is_none();
    let movement = movement_in(world);

    // A gun never repeats as a whole, so the two searches take turns with a growing limit.
    for &divisor in divisors {
        let limit = limit.divided_by(divisor);

        if let Some(cycle) = find_repeat(world, movement, limit, poll)? {
            return Ok(Some(cycle));
        }
        if is_endless
            && let Some(body) = body
            && let Some(cycle) = find_gun(world, body, limit, poll)?
        {
            return Ok(Some(cycle));
        }
    }
    Ok(None)
}

/// In a finite universe everything comes back to where it was, so only that counts as a repeat.
fn movement_in(world: &World) -> Movement {
    if world.extent().is_none() {
        Movement::Allowed
    } else {
        Movement::Forbidden
    }
}

/// The cycle of the whole universe, if a few milliseconds' search finds one.
pub(super) fn repeat_soon(world: &World, poll: &mut Poll) -> Result<Option<Cycle>> {
    let limit = SearchLimit {
        generations: 1 << 17,
        words: 1 << 22,
    };
    find_repeat(world, movement_in(world), limit, poll)
}

/// The cycle of the whole universe, if one shows within so many generations.
pub(super) fn repeat_within(
    world: &World,
    generations: u64,
    poll: &mut Poll,
) -> Result<Option<Cycle>> {
    let limit = SearchLimit {
        generations,
        words: u64::MAX,
    };
    find_repeat(world, movement_in(world), limit, poll)
}

/// The cycle of cells that come again in the same place, if that happens within `generations`.
pub fn first_repeat(world: &World, generations: u64, poll: &mut Poll) -> Result<Option<Cycle>> {
    // Brent's method may take three times as long to notice a repeat as it takes to happen.
    let limit = SearchLimit {
        generations: generations.saturating_mul(3),
        words: u64::MAX,
    };
    let cycle = find_repeat(&world.for_search()?, Movement::Forbidden, limit, poll)?;

    let deadline = world.elapsed().saturating_add(generations);
    match cycle {
        Some(cycle) if cycle.start + cycle.period <= deadline => Ok(Some(cycle)),
        _ => Ok(None),
    }
}

/// Steps from the starting cells to where all in view repeats with the cycle's period and shift.
/// `view_at` gives the cells in view at a time.
///
/// The view counts as settled once it has repeated for two whole periods.
pub fn settle_in_view(
    world: &World,
    view_at: impl Fn(u64) -> Rect,
    Cycle { period, shift, .. }: Cycle,
    mut limit: SearchLimit,
    poll: &mut Poll,
) -> Result<Option<u64>> {
    let mut behind = world.for_search()?;
    let mut ahead = behind.clone();
    ahead.advance_to(world.elapsed() + period, poll)?;

    let mut settled_at = behind.elapsed();
    while behind.elapsed() < settled_at + 2 * period {
        if !limit.spend_generation(&ahead) {
            return Ok(None);
        }

        let view = view_at(behind.elapsed());
        let population = behind.occupancy_in(view).population;
        let repeats = population == ahead.occupancy_in(view.shifted(shift)).population
            && behind.is_matched_by(&ahead, view, shift);
        behind.step(poll)?;
        ahead.step(poll)?;

        if !repeats {
            settled_at = behind.elapsed();
        }
    }
    Ok(Some(settled_at))
}
