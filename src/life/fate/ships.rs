//! Telling spaceships from everything else, in any rule, by running each object on its own.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::cell_list::{CellList, Shift};
use crate::error::Result;
use crate::life::{Poll, Rect, World};

/// Objects are cut out at each of these gaps in turn, counted in the rule's range. The widest
/// keeps the parts of a large ship together, and the narrowest parts the ships of a dense stream.
const GAPS: [i64; 3] = [6, 2, 1];

const MAX_SHIP_CELLS: usize = 500;
const MAX_SHIP_PERIOD: usize = 100;

/// Sorting a cell takes about as long as stepping so many words.
const WORK_PER_CELL: usize = 64;

/// A ship is believed if it is still on its course this many generations later.
pub const FLIGHT_TO_CONFIRM: u64 = 64;

/// How a shape flies.
struct Flight {
    /// The cells in each generation of one period.
    phases: Vec<CellList>,
    shift: Shift,
}

/// The cells at some later time, which show whether a ship has got through.
pub struct Future {
    cells: CellList,
    time: u64,
}

impl Future {
    pub fn of(world: &World) -> Self {
        Self {
            cells: CellList::of(world),
            time: world.elapsed(),
        }
    }
}

/// Sorts cells, and remembers each shape that it has tried.
#[derive(Default)]
pub struct ShipFinder {
    /// By shape, and by whether the generation was odd where that matters. `None` is no ship.
    known: FxHashMap<(CellList, bool), Option<Rc<Flight>>>,
}

impl ShipFinder {
    /// The cells of `world` without the ships that fly on unharmed until the `future`.
    ///
    /// Objects inside `settled` are kept without a test.
    pub fn without_ships(
        &mut self,
        world: &World,
        future: &Future,
        settled: Option<Rect>,
        poll: &mut Poll,
    ) -> Result<CellList> {
        let mut kept = Vec::new();
        let mut objects = vec![CellList::of(world)];

        for gap in GAPS {
            let reach = gap * world.rule().range();
            let wholes = std::mem::take(&mut objects);

            for object in wholes.iter().flat_map(|whole| whole.islands(reach)) {
                poll(WORK_PER_CELL * object.len())?;
                let is_settled = match (settled, object.bounds()) {
                    (Some(settled), Some(bounds)) => settled.holds(bounds),
                    _ => false,
                };

                if is_settled {
                    kept.push(object);
                } else if !self.gets_through(&object, world, future)? {
                    objects.push(object);
                }
            }
        }

        kept.extend(objects);
        Ok(CellList::joined(kept))
    }

    /// Whether the object is a ship, and the future has it where its course leads.
    fn gets_through(&mut self, object: &CellList, world: &World, future: &Future) -> Result<bool> {
        let Some(flight) = self.flight_of(object, world)? else {
            return Ok(false);
        };

        let period = flight.phases.len() as u64;
        let duration = future.time - world.elapsed();
        let periods = (duration / period) as i64;
        let phase = &flight.phases[(duration % period) as usize];

        let (x, y) = origin_of(object, world);
        let (dx, dy) = flight.shift;
        Ok(phase.is_part_of(&future.cells, (x + periods * dx, y + periods * dy)))
    }

    fn flight_of(&mut self, object: &CellList, world: &World) -> Result<Option<Rc<Flight>>> {
        if object.len() > MAX_SHIP_CELLS {
            return Ok(None);
        }

        let is_odd = world.rule().alternates() && world.generation() % 2 == 1;
        let (x, y) = origin_of(object, world);
        let key = (object.shifted((-x, -y)), is_odd);
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }

        let flight = fly_alone(&key.0, world)?.map(Rc::new);
        self.known.insert(key, flight.clone());
        Ok(flight)
    }
}

/// The place that goes to (0, 0) when an object is moved to be run alone: its anchor, or the place
/// beside that if triangles would otherwise turn over.
fn origin_of(object: &CellList, home: &World) -> Shift {
    let (x, y) = object.anchor();
    if home.rule().allows_shift((x, y)) {
        (x, y)
    } else {
        (x - 1, y)
    }
}

/// How the shape flies with nothing near it, if it is a ship.
fn fly_alone(shape: &CellList, home: &World) -> Result<Option<Flight>> {
    let start = shape.alone(home)?;
    let most_cells = 3 * shape.len() as u64 + 30;

    let mut world = start.clone();
    let mut last_two = [None, None];
    for period in 1..=MAX_SHIP_PERIOD {
        world.step(&mut |_| Ok(()))?;

        // Most objects soon die, blow up, or stand still. Give those up early.
        let occupancy = world.occupancy();
        let has_stopped = period > 8 && last_two[period % 2] == Some(occupancy);
        if occupancy.population == 0 || occupancy.population > most_cells || has_stopped {
            return Ok(None);
        }
        last_two[period % 2] = Some(occupancy);

        let is_in_phase = !home.rule().alternates() || period % 2 == 0;
        if !is_in_phase || occupancy.population != shape.len() as u64 {
            continue;
        }

        let cells = CellList::of(&world);
        if cells == *shape {
            return Ok(None);
        }
        let shift = origin_of(&cells, home);
        if cells == shape.shifted(shift) {
            return Ok(Some(Flight {
                phases: phases_of(start, period)?,
                shift,
            }));
        }
    }
    Ok(None)
}

fn phases_of(mut world: World, period: usize) -> Result<Vec<CellList>> {
    let mut phases = Vec::new();
    for _ in 0..period {
        phases.push(CellList::of(&world));
        world.step(&mut |_| Ok(()))?;
    }
    Ok(phases)
}
