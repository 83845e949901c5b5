//! The core of a pattern: all of it but the spaceships that have left for good.

use super::cell_list::CellList;
use super::ships::{FLIGHT_TO_CONFIRM, Future, ShipFinder};
use crate::error::Result;
use crate::life::engine::Occupancy;
use crate::life::{Poll, Rect, World};
use crate::math::strided;

/// The core is measured at most this many times, and less often if there are many cells.
const MOST_MEASUREMENTS: u64 = 1024;
const LEAST_MEASUREMENTS: u64 = 16;
const CELLS_TO_SORT: u64 = 1 << 21;

/// How far the core has reached by each time of a run.
pub struct CoreGrowth {
    /// Times in order, each with the rectangle around the core from the first time until then.
    reached: Vec<(u64, Option<Rect>)>,
}

impl CoreGrowth {
    /// Follows `world` until the time `last`, looking only at every `step`th generation.
    pub fn measure(mut world: World, step: u64, last: u64, poll: &mut Poll) -> Result<Self> {
        let first = world.elapsed();
        let starting_cells = if first == 0 { world.bounds() } else { None };
        let mut end = world.clone();
        end.advance_to(last.saturating_add(FLIGHT_TO_CONFIRM), poll)?;

        let population = world.population().max(end.population());
        let mut future = None;
        if population <= CellList::MAX_POPULATION {
            future = Some(Future::of(&end));
        }

        let count = CELLS_TO_SORT / population.max(1);
        let count = count.clamp(LEAST_MEASUREMENTS, MOST_MEASUREMENTS);
        let steps = (last - first) / step;
        let stride = steps.div_ceil(count).max(1) * step;

        let mut finder = ShipFinder::default();
        let mut core: Option<Rect> = None;
        let mut reached = Vec::new();
        for time in strided(first..last, stride).chain([last]) {
            world.advance_to(time, poll)?;

            let mut bounds = world.bounds();
            let has_grown = Rect::around([core, bounds]) != core;
            if has_grown
                && let Some(future) = &future
                && world.population() <= CellList::MAX_POPULATION
            {
                bounds = finder.without_ships(&world, future, core, poll)?.bounds();
            }

            core = Rect::around([core, bounds]);
            reached.push((time, core));
        }

        // No ship has left yet at the very start, so the picture begins with the whole pattern.
        if core.is_some() {
            for (_, bounds) in &mut reached {
                *bounds = Rect::around([*bounds, starting_cells]);
            }
        }
        Ok(Self { reached })
    }

    /// The rectangle around the core until `time`, or a little later. None if there were only ships.
    pub fn reached_by(&self, time: u64) -> Option<Rect> {
        let index = self.reached.partition_point(|&(then, _)| then < time);
        self.reached.get(index).or(self.reached.last())?.1
    }
}

/// The core at one time.
#[derive(Clone, Copy)]
pub struct CoreSize {
    pub bounds: Option<Rect>,
    pub population: u64,
    /// The cells that are no part of it.
    pub escaping: u64,
}

/// A quick look at the core, for `--auto`. No camera depends on it, so its answers may change.
///
/// A spaceship is left out if nothing stops it soon, even though it may hit something later.
pub struct CoreFinder {
    ships: ShipFinder,
    /// The rectangle around the starting cells.
    start: Rect,
}

impl CoreFinder {
    /// More cells than this take too long to sort into objects.
    pub const MOST_CELLS: u64 = 30_000;
    /// Of so many cells, one in this many may leave before the core counts as having grown.
    const STRAY_DIVISOR: u64 = 50;

    pub fn new(start: Rect) -> Self {
        Self {
            ships: ShipFinder::default(),
            start,
        }
    }

    pub fn core_of(&mut self, world: &World, poll: &mut Poll) -> Result<CoreSize> {
        let all = world.occupancy();
        let mut core = all;

        if world.extent().is_some() {
            // Nothing leaves a finite grid.
        } else if all.population <= Self::MOST_CELLS {
            let mut later = world.clone();
            later.advance_to(world.elapsed().saturating_add(FLIGHT_TO_CONFIRM), poll)?;

            let future = Future::of(&later);
            let cells = self.ships.without_ships(world, &future, None, poll)?;
            core.bounds = cells.bounds();
            core.population = cells.len() as u64;
        } else {
            let room = self.start.longer_side() as i64 / 32;
            let at_home = world.occupancy_in(self.start.padded(room));
            if all.population - at_home.population <= all.population / Self::STRAY_DIVISOR {
                core = at_home;
            }
        }

        Ok(CoreSize {
            bounds: core.bounds,
            population: core.population,
            escaping: all.population - core.population,
        })
    }
}

/// The cells in about the most crowded square of this side, found by closing in on it by halves.
pub fn crowded_part(world: &World, side: u64) -> Option<Rect> {
    let mut part = world.bounds()?;

    while part.longer_side() > side {
        let next_side = side.max(part.longer_side().div_ceil(2));
        let width = part.width().min(next_side);
        let height = part.height().min(next_side);

        // Three places each way overlap, so that no cut has to go through the crowd.
        let mut best = Occupancy::default();
        for row in 0..3 {
            for column in 0..3 {
                let dx = (part.width() - width) * column / 2;
                let dy = (part.height() - height) * row / 2;
                let window = Rect::new(part.left + dx as i64, part.top + dy as i64, width, height);

                let found = world.occupancy_in(window);
                if found.population > best.population {
                    best = found;
                }
            }
        }
        part = best.bounds?;
    }
    Some(part)
}

/// Whether every object of `world` would be a spaceship, were it alone.
pub fn has_only_ships(world: &World, poll: &mut Poll) -> Result<bool> {
    if world.population() > CellList::MAX_POPULATION {
        return Ok(false);
    }

    let present = Future::of(world);
    let rest = ShipFinder::default().without_ships(world, &present, None, poll)?;
    Ok(rest.is_empty())
}
