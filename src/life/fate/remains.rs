//! Proving that a pattern has settled: it is ash and spaceships that will never meet again.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cell_list::{CellList, Shift};
use crate::error::Result;
use crate::life::cycle::repeat_within;
use crate::life::{Cycle, Poll, Rect, World};

/// Each moving object is paired with each other, so there must not be too many.
const MAX_MOVING_OBJECTS: usize = 2000;
const MAX_FLEETS: usize = 32;

/// All the objects that move at one velocity, which may be none. Alone, they repeat.
#[derive(Clone)]
pub struct Fleet {
    /// It starts at the time at which the remains were found.
    pub cycle: Cycle,
    /// The rectangle around the first period.
    pub bounds: Rect,
    pub population: usize,
    /// The cells alone, with a time of their own that starts at 0.
    alone: World,
}

impl Fleet {
    pub fn stands_still(&self) -> bool {
        self.cycle.shift == (0, 0)
    }

    /// The cells repeat alone with this shift and period, or there is no fleet.
    fn prove(
        cells: &CellList,
        world: &World,
        period: u64,
        poll: &mut Poll,
    ) -> Result<Option<Self>> {
        let alone = cells.alone(world)?;
        let Some(cycle) = repeat_within(&alone, period, poll)? else {
            return Ok(None);
        };
        if cycle.start != 0 || !period.is_multiple_of(cycle.period) {
            return Ok(None);
        }

        let mut moving = alone.clone();
        let mut bounds = None;
        for time in 0..cycle.period {
            moving.advance_to(time, poll)?;
            bounds = Rect::around([bounds, moving.bounds()]);
        }

        Ok(bounds.map(|bounds| Self {
            cycle: Cycle {
                start: world.elapsed(),
                ..cycle
            },
            bounds,
            population: cells.len(),
            alone,
        }))
    }

    /// How far it moves in so many generations, which are whole periods.
    fn shift_in(&self, generations: i64) -> Shift {
        let periods = generations / self.cycle.period as i64;
        let (dx, dy) = self.cycle.shift;
        (dx * periods, dy * periods)
    }

    /// Whether the two are `gap` cells apart along an axis on which they do not close in.
    /// `period` is a multiple of both of theirs.
    fn stays_clear_of(&self, other: &Self, period: i64, gap: i64) -> bool {
        let swept = |fleet: &Self| {
            let last_turn = period - fleet.cycle.period as i64;
            let moved = fleet.bounds.shifted(fleet.shift_in(last_turn));
            fleet.bounds.union(moved)
        };
        let is_before = |first: &Self, second: &Self| {
            let (first_dx, first_dy) = first.shift_in(period);
            let (second_dx, second_dy) = second.shift_in(period);

            let is_left = swept(first).right + gap <= swept(second).left;
            let is_above = swept(first).bottom + gap <= swept(second).top;
            (is_left && first_dx <= second_dx) || (is_above && first_dy <= second_dy)
        };
        is_before(self, other) || is_before(other, self)
    }

    /// A copy in the phase of an earlier `time`, and the shift from there to where it then was.
    fn wound_back(&self, time: u64, poll: &mut Poll) -> Result<(World, Shift)> {
        let whole_periods = (self.cycle.start - time).next_multiple_of(self.cycle.period);

        let mut world = self.alone.clone();
        world.advance_to(time + whole_periods - self.cycle.start, poll)?;
        Ok((world, self.shift_in(-(whole_periods as i64))))
    }
}

/// The fleets of `world`, if that is all it has and they never meet. Each repeats within `period`.
pub fn find_fleets(world: &World, period: u64, poll: &mut Poll) -> Result<Option<Vec<Fleet>>> {
    let mut later = world.clone();
    later.advance_to(world.elapsed() + period, poll)?;

    // Cells that are further apart than this have no neighbour in common.
    let range = world.rule().range();
    let reach = 2 * range;
    let objects = CellList::of(world).islands(reach);
    let later_objects = CellList::of(&later).islands(reach);
    let Some(groups) = group_by_shift(objects, later_objects, period as i64 * range) else {
        return Ok(None);
    };

    let mut fleets: Vec<Fleet> = Vec::new();
    for cells in groups {
        let Some(fleet) = Fleet::prove(&cells, world, period, poll)? else {
            return Ok(None);
        };

        let stays_clear = |other: &Fleet| fleet.stays_clear_of(other, period as i64, reach);
        if !fleets.iter().all(stays_clear) {
            return Ok(None);
        }
        fleets.push(fleet);
    }
    Ok(Some(fleets))
}

/// The objects in groups that seem to have moved alike, by `furthest` cells at most.
fn group_by_shift(
    objects: Vec<CellList>,
    later_objects: Vec<CellList>,
    furthest: i64,
) -> Option<Vec<CellList>> {
    let mut unexplained: FxHashSet<CellList> = later_objects.into_iter().collect();
    let (standing, mut moving): (Vec<_>, Vec<_>) = objects
        .into_iter()
        .partition(|object| unexplained.remove(object));

    if moving.len() != unexplained.len() || moving.len() > MAX_MOVING_OBJECTS {
        return None;
    }

    let mut groups = Vec::new();
    if !standing.is_empty() {
        groups.push(CellList::joined(standing));
    }

    while !moving.is_empty() {
        if groups.len() == MAX_FLEETS {
            return None;
        }

        let shift = likeliest_shift(&moving, &unexplained, furthest)?;
        let fleet = moving.extract_if(.., |object| unexplained.remove(&object.shifted(shift)));
        groups.push(CellList::joined(fleet));
    }
    Some(groups)
}

/// The shift that takes the most cells of the objects onto later objects of the same shape.
fn likeliest_shift(
    objects: &[CellList],
    later_objects: &FxHashSet<CellList>,
    furthest: i64,
) -> Option<Shift> {
    let mut places: FxHashMap<CellList, Vec<(i64, i64)>> = FxHashMap::default();
    for object in later_objects {
        let of_shape = places.entry(object.shape()).or_default();
        of_shape.push(object.anchor());
    }

    let mut votes: FxHashMap<Shift, usize> = FxHashMap::default();
    for object in objects {
        let (x, y) = object.anchor();
        for &(later_x, later_y) in places.get(&object.shape())? {
            let dx = later_x - x;
            let dy = later_y - y;
            if dx.abs().max(dy.abs()) <= furthest {
                *votes.entry((dx, dy)).or_default() += object.len();
            }
        }
    }

    // Ties are broken fully, so that the order of the map decides nothing.
    let best = votes
        .into_iter()
        .max_by_key(|&((dx, dy), count)| (count, Reverse(dx.abs() + dy.abs()), dx, dy));
    best.map(|(shift, _)| shift)
}

/// The first time at which `world` is just these fleets. It must not be past that time already.
pub fn settling_time(mut world: World, fleets: &[Fleet], poll: &mut Poll) -> Result<u64> {
    let mut copies = Vec::new();
    for fleet in fleets {
        copies.push(fleet.wound_back(world.elapsed(), poll)?);
    }

    loop {
        let population: u64 = copies.iter().map(|(copy, _)| copy.population()).sum();
        if population == world.population() {
            let parts = copies.iter();
            let expected = parts.map(|(copy, shift)| CellList::of(copy).shifted(*shift));
            if CellList::joined(expected) == CellList::of(&world) {
                return Ok(world.elapsed());
            }
        }

        // Wound back, fleets may have met where the real ones had not been made yet. So each
        // steps alone.
        world.step(poll)?;
        for (copy, _) in &mut copies {
            copy.step(poll)?;
        }
    }
}
