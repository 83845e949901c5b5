//! Finding the source of even growth: a gun, or the engine of a puffer or a rake.
//!
//! Seen from its source, such a pattern repeats everywhere but at the far end of its wake. So the
//! source's shift is one under which the number of cells that fail to match stays the same.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::cell_list::{CellList, Shift};
use super::ships::{FLIGHT_TO_CONFIRM, Future, ShipFinder};
use crate::error::Result;
use crate::life::{Cycle, Poll, Rect, World};

/// A change of less than this fraction of the growth is chance, such as a glider passing a block.
const NOISE_DIVISOR: i64 = 12;

/// A cell stands if it is still there after each of these numbers of turns. A turn is a multiple of
/// the periods of common ash, and the last look outlasts the blocks that large ships drop and pick up.
const STANDING_LOOKS: [u64; 8] = [1, 2, 3, 5, 8, 13, 21, 34];
const ASH_TURN: u64 = 12;

/// Beside a moving source, so many busy cells may stay in place, as those at the end of a wick do.
/// More are machinery that does the pushing, and then what moves is no source.
const MOST_IDLE_CELLS: usize = 30;

const MOST_VOTED_SHIFTS: usize = 6;

/// What a source leaves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wake {
    /// Something that stays in place, and perhaps spaceships too.
    Standing,
    OnlyShips,
    Other,
}

/// The one part of a pattern that makes all the rest.
#[derive(Clone, Copy)]
pub struct Emitter {
    /// It starts at a time at which the source is known to run, which need not be the first.
    pub cycle: Cycle,
    /// The source's busy cells at that time.
    pub body: Rect,
    pub wake: Wake,
}

impl Emitter {
    pub fn is_moving(&self) -> bool {
        self.cycle.shift != (0, 0)
    }
}

/// One time of the pattern, sorted.
struct Moment {
    world: World,
    cells: CellList,
    /// The cells one period later.
    next: CellList,
    standing: CellList,
    without_ships: CellList,
    /// The cells that neither stand nor fly on their own.
    busy: CellList,
}

impl Moment {
    fn new(world: World, period: u64, finder: &mut ShipFinder, poll: &mut Poll) -> Result<Self> {
        let cells = CellList::of(&world);

        let mut later = world.clone();
        let mut standing = cells.clone();
        for turns in STANDING_LOOKS {
            later.advance_to(world.elapsed() + turns * ASH_TURN, poll)?;
            standing = standing.found_in(&CellList::of(&later), (0, 0));
        }

        let future = Future::of(&after(&world, FLIGHT_TO_CONFIRM, poll)?);
        let without_ships = finder.without_ships(&world, &future, None, poll)?;
        Ok(Self {
            busy: without_ships.without(&standing),
            next: CellList::of(&after(&world, period, poll)?),
            without_ships,
            standing,
            cells,
            world,
        })
    }
}

fn after(world: &World, generations: u64, poll: &mut Poll) -> Result<World> {
    let mut later = world.clone();
    later.advance_to(world.elapsed() + generations, poll)?;
    Ok(later)
}

/// Two times of the pattern, a whole number of periods apart.
struct TimePair {
    early: Moment,
    late: Moment,
    period: u64,
}

/// The source of a pattern that grows evenly, if it has just one and that repeats within `period`.
pub fn find_source(world: &World, period: u64, poll: &mut Poll) -> Result<Option<Emitter>> {
    let span = (world.elapsed() / 4)
        .max(2 * period)
        .next_multiple_of(period);
    let later = after(world, span, poll)?;

    let mut finder = ShipFinder::default();
    let comparison = TimePair {
        early: Moment::new(world.clone(), period, &mut finder, poll)?,
        late: Moment::new(later, period, &mut finder, poll)?,
        period,
    };

    let mut still = None;
    let mut moving = Vec::new();
    for shift in likely_shifts(&comparison.early.cells, &comparison.early.next) {
        match comparison.source_with(shift, poll)? {
            Some(source) if source.is_moving() => moving.push(source),
            Some(source) => still = Some(source),
            None => {}
        }
    }

    // Ships that are too large to be known for ships pass the tests too, but with a shorter period.
    let moving = moving.into_iter().max_by_key(|source| source.cycle.period);
    Ok(match (still, moving) {
        // What repeats this quickly is no gun, but the fixed end of a wick.
        (Some(still), Some(moving)) if still.cycle.period <= ASH_TURN => Some(moving),
        (Some(still), Some(moving)) => {
            let is_stream = moving.wake == Wake::Other && moving.cycle.period < still.cycle.period;
            is_stream.then_some(still)
        }
        (still, moving) => still.or(moving),
    })
}

impl TimePair {
    fn source_with(&self, shift: Shift, poll: &mut Poll) -> Result<Option<Emitter>> {
        let is_allowed = self.early.world.rule().allows_shift(shift);
        if !is_allowed || !self.is_steady(&self.early.next, &self.late.next, shift) {
            return Ok(None);
        }

        let body = self.body(shift);
        let Some(bounds) = body.bounds() else {
            return Ok(None);
        };

        if shift != (0, 0) && self.body((0, 0)).without(&body).len() > MOST_IDLE_CELLS {
            return Ok(None);
        }

        Ok(Some(Emitter {
            cycle: self.shortest_cycle(&body, shift, poll)?,
            body: bounds,
            wake: self.wake(),
        }))
    }

    /// Whether a count has grown with the pattern.
    fn has_grown(&self, early: usize, late: usize) -> bool {
        let growth = self.late.cells.len() as i64 - self.early.cells.len() as i64;
        (late as i64 - early as i64) * NOISE_DIVISOR >= growth
    }

    /// Whether the two moments differ from these later cells, `shift` away, by just as much.
    fn is_steady(&self, after_early: &CellList, after_late: &CellList, shift: Shift) -> bool {
        let early = self.early.cells.mismatch(after_early, shift);
        let late = self.late.cells.mismatch(after_late, shift);
        !self.has_grown(early, late)
    }

    /// The busy cells that move by `shift` in a period, and are still busy at the late moment.
    fn body(&self, (dx, dy): Shift) -> CellList {
        let span = self.late.world.elapsed() - self.early.world.elapsed();
        let periods = (span / self.period) as i64;

        let after_one = self.early.busy.found_in(&self.early.next, (dx, dy));
        after_one.found_in(&self.late.busy, (dx * periods, dy * periods))
    }

    /// The least part of the period after which the body and its wake have come again.
    fn shortest_cycle(&self, body: &CellList, shift: Shift, poll: &mut Poll) -> Result<Cycle> {
        let whole = Cycle {
            start: self.early.world.elapsed(),
            period: self.period,
            shift,
            gun: None,
        };

        let mut early = self.early.world.clone();
        let mut late = self.late.world.clone();
        for period in (1..self.period).filter(|&part| self.period.is_multiple_of(part)) {
            let turns = (self.period / period) as i64;
            if shift.0 % turns != 0 || shift.1 % turns != 0 {
                continue;
            }
            let shift = (shift.0 / turns, shift.1 / turns);

            early.advance_to(self.early.world.elapsed() + period, poll)?;
            let after_early = CellList::of(&early);
            if !early.rule().allows_shift(shift) || !body.is_part_of(&after_early, shift) {
                continue;
            }

            late.advance_to(self.late.world.elapsed() + period, poll)?;
            if self.is_steady(&after_early, &CellList::of(&late), shift) {
                return Ok(Cycle {
                    period,
                    shift,
                    ..whole
                });
            }
        }
        Ok(whole)
    }

    fn wake(&self) -> Wake {
        let early = &self.early;
        let late = &self.late;

        // Here even a few cells count. A dense stream of ships can seem to stand, so ships are left out.
        let standing = |moment: &Moment| {
            let cells = moment.standing.found_in(&moment.without_ships, (0, 0));
            cells.len()
        };
        let more_than_ships = late.without_ships.len() > early.without_ships.len();

        if more_than_ships && standing(late) > standing(early) {
            Wake::Standing
        } else if self.has_grown(early.without_ships.len(), late.without_ships.len()) {
            Wake::Other
        } else {
            Wake::OnlyShips
        }
    }
}

/// Shifts that a source may have had: none, those of the outermost cells, and those of the objects
/// that there is only one of.
fn likely_shifts(cells: &CellList, next: &CellList) -> Vec<Shift> {
    let mut shifts = vec![(0, 0)];

    for (across, down) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
        let outermost = |cells: &CellList| {
            let positions = cells.positions();
            positions.max_by_key(|&(x, y)| x * across + y * down)
        };
        if let (Some((x, y)), Some((next_x, next_y))) = (outermost(cells), outermost(next)) {
            shifts.push((next_x - x, next_y - y));
        }
    }

    let later_places = places_of_lone_shapes(next);
    let mut votes: FxHashMap<Shift, usize> = FxHashMap::default();
    for (shape, place) in places_of_lone_shapes(cells) {
        if let (Some((x, y)), Some(&Some((next_x, next_y)))) = (place, later_places.get(&shape)) {
            *votes.entry((next_x - x, next_y - y)).or_default() += shape.len();
        }
    }

    let mut voted: Vec<(Shift, usize)> = votes.into_iter().collect();
    voted.sort_unstable_by_key(|&(shift, count)| (Reverse(count), shift));
    voted.truncate(MOST_VOTED_SHIFTS);
    shifts.extend(voted.into_iter().map(|(shift, _)| shift));

    shifts.sort_unstable();
    shifts.dedup();
    shifts
}

/// The place of each shape among the cells, or `None` for one that occurs more than once.
fn places_of_lone_shapes(cells: &CellList) -> FxHashMap<CellList, Option<(i64, i64)>> {
    let mut places = FxHashMap::default();
    for object in cells.islands(1) {
        places
            .entry(object.shape())
            .and_modify(|place| *place = None)
            .or_insert(Some(object.anchor()));
    }
    places
}
