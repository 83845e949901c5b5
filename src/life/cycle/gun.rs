//! The search for a gun: a pattern whose surroundings repeat while its stream grows for ever.

use super::{Cycle, SearchLimit};
use crate::error::Result;
use crate::life::{Bitmap, Poll, Rect, World};

/// The margin that is watched around a gun is a third of its longer side, within these limits.
const MIN_MARGIN: i64 = 16;
const MAX_MARGIN: i64 = 64;
/// The watched area is compared as a bitmap, which rules out the very largest guns.
const MAX_WATCHED_CELLS: u64 = 1 << 26;
/// An area that repeats faster than this holds only still lifes and blinkers.
const MIN_PERIOD: u64 = 3;

/// The periods for which a gun must be seen to fire.
const PERIODS_TO_CONFIRM: u32 = 12;
/// The population is counted once in this many periods. The common spaceships have period 4, so
/// each count then sees them in the same phase, whatever the gun's period.
const PERIODS_PER_COUNT: u32 = 4;

/// The watched area at one time.
struct AreaCopy {
    cells: Bitmap,
    elapsed: u64,
}

impl AreaCopy {
    fn new(world: &World, area: Rect) -> Self {
        Self {
            cells: world.capture(area),
            elapsed: world.elapsed(),
        }
    }
}

/// The area that is watched around a gun, with the start of its stream.
pub fn gun_surroundings(body: Rect) -> Rect {
    let third = body.longer_side() as i64 / 3;
    body.padded(third.clamp(MIN_MARGIN, MAX_MARGIN))
}

/// The cycle of a gun that lies in `body`, if one is found within the limit.
pub fn find_gun(
    world: &World,
    body: Rect,
    mut limit: SearchLimit,
    poll: &mut Poll,
) -> Result<Option<Cycle>> {
    let area = gun_surroundings(body);
    if area.area() > MAX_WATCHED_CELLS {
        return Ok(None);
    }

    let mut now = world.clone();
    let mut kept = Some(AreaCopy::new(&now, area));
    while limit.spend_generation(&now) {
        now.step(poll)?;
        let copy = AreaCopy::new(&now, area);
        limit.spend_words(area.area() / 64);

        // A copy is used up by its first match: later ones would be multiples of the same period.
        if let Some(earlier) = kept.take_if(|earlier| earlier.cells == copy.cells) {
            let period = now.elapsed() - earlier.elapsed;
            if period >= MIN_PERIOD && keeps_firing(&now, area, period, poll)? {
                return Ok(Some(Cycle {
                    start: earlier.elapsed,
                    period,
                    shift: (0, 0),
                    gun: Some(area),
                }));
            }
        }

        if (now.elapsed() - world.elapsed()).is_power_of_two() {
            kept = Some(copy);
        }
    }
    Ok(None)
}

/// Whether an area that has repeated holds a gun, and not just oscillators: it goes on repeating,
/// something crosses its border, and the population climbs.
fn keeps_firing(world: &World, area: Rect, period: u64, poll: &mut Poll) -> Result<bool> {
    let first_cells = world.capture(area);
    let first_on_border = population_on_border(world, area);

    let mut world = world.clone();
    let mut has_crossed = false;
    let mut populations = vec![world.population()];

    for periods in 1..=PERIODS_TO_CONFIRM {
        for _ in 0..period {
            world.step(poll)?;
            if !has_crossed {
                has_crossed = population_on_border(&world, area) != first_on_border;
            }
        }

        if !has_crossed || world.capture(area) != first_cells {
            return Ok(false);
        }
        if periods.is_multiple_of(PERIODS_PER_COUNT) {
            populations.push(world.population());
        }
    }
    Ok(populations.is_sorted_by(|earlier, later| earlier < later))
}

/// The number of cells in the outermost rows and columns of `area`.
fn population_on_border(world: &World, area: Rect) -> u64 {
    let whole = world.occupancy_in(area);
    let inside = world.occupancy_in(area.padded(-1));
    whole.population - inside.population
}
