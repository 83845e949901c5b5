//! The search for a universe that repeats as a whole: a still life, an oscillator or a spaceship.

use super::{Cycle, SearchLimit};
use crate::error::Result;
use crate::life::engine::Occupancy;
use crate::life::{Poll, World};

/// Whether cells that come again in another place count as a repeat.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Movement {
    Allowed,
    Forbidden,
}

/// The first cycle of `world`, if it is found within the limit.
pub fn find_repeat(
    world: &World,
    movement: Movement,
    limit: SearchLimit,
    poll: &mut Poll,
) -> Result<Option<Cycle>> {
    let first = MeasuredWorld::new(world.clone());
    let Some(repeat) = find_period(&first, movement, limit, poll)? else {
        return Ok(None);
    };

    Ok(Some(Cycle {
        start: find_start(first, repeat.period, movement, poll)?,
        period: repeat.period,
        shift: repeat.shift,
        gun: None,
    }))
}

/// Steps until a generation repeats an earlier one.
fn find_period(
    first: &MeasuredWorld,
    movement: Movement,
    mut limit: SearchLimit,
    poll: &mut Poll,
) -> Result<Option<Recurrence>> {
    let mut kept = first.clone();
    let mut now = first.clone();

    while limit.spend_generation(&now.world) {
        now.step(poll)?;

        // Most patterns repeat from the very start, which shows after a single period.
        for earlier in [&kept, first] {
            if let Some(repeat) = now.repeats(earlier, movement) {
                return Ok(Some(repeat));
            }
        }

        if now.steps_since(first).is_power_of_two() {
            kept = now.clone();
        }
    }
    Ok(None)
}

/// Where a cycle of a known period starts: where two copies a period apart first agree.
fn find_start(
    first: MeasuredWorld,
    period: u64,
    movement: Movement,
    poll: &mut Poll,
) -> Result<u64> {
    let mut ahead = first.world.clone();
    ahead.advance_to(first.world.elapsed() + period, poll)?;

    let mut ahead = MeasuredWorld::new(ahead);
    let mut behind = first;
    while ahead.repeats(&behind, movement).is_none() {
        behind.step(poll)?;
        ahead.step(poll)?;
    }
    Ok(behind.world.elapsed())
}

/// How much later, and how far away, the same cells came again.
struct Recurrence {
    period: u64,
    shift: (i64, i64),
}

/// A world with its population and bounds, which rule out most repeats without a look at the cells.
#[derive(Clone)]
struct MeasuredWorld {
    world: World,
    occupancy: Occupancy,
}

impl MeasuredWorld {
    fn new(world: World) -> Self {
        let occupancy = world.occupancy();
        Self { world, occupancy }
    }

    fn step(&mut self, poll: &mut Poll) -> Result<()> {
        self.world.step(poll)?;
        self.occupancy = self.world.occupancy();
        // Measuring is work too.
        poll(self.world.word_count())
    }

    fn steps_since(&self, earlier: &Self) -> u64 {
        self.world.elapsed() - earlier.world.elapsed()
    }

    /// How this generation repeats `earlier`, if it does and will go on doing so.
    fn repeats(&self, earlier: &Self, movement: Movement) -> Option<Recurrence> {
        if self.occupancy.population != earlier.occupancy.population {
            return None;
        }

        let period = self.steps_since(earlier);
        let (Some(then), Some(now)) = (earlier.occupancy.bounds, self.occupancy.bounds) else {
            // Both are empty.
            let shift = (0, 0);
            return Some(Recurrence { period, shift });
        };

        let is_in_phase = !self.world.rule().alternates() || period.is_multiple_of(2);
        if !is_in_phase || then.size() != now.size() {
            return None;
        }

        let shift = (now.left - then.left, now.top - then.top);
        let has_moved = shift != (0, 0);
        if has_moved && (movement == Movement::Forbidden || self.world.meets_dead_edge(shift)) {
            return None;
        }

        if !earlier.world.is_matched_by(&self.world, then, shift) {
            return None;
        }
        Some(Recurrence { period, shift })
    }
}
