//! The core of a pattern: all of it but the spaceships that have left for good.

use super::cell_list::CellList;
use super::ships::{FLIGHT_TO_CONFIRM, Future, ShipFinder};
use crate::error::Result;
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
        let starting_cells = world.bounds().filter(|_| first == 0);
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

/// Whether every object of `world` would be a spaceship, were it alone.
pub fn has_only_ships(world: &World, poll: &mut Poll) -> Result<bool> {
    if world.population() > CellList::MAX_POPULATION {
        return Ok(false);
    }

    let present = Future::of(world);
    let rest = ShipFinder::default().without_ships(world, &present, None, poll)?;
    Ok(rest.is_empty())
}
