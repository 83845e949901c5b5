//! The run for a pattern that grows, or has no known end.
//!
//! The pattern runs ahead, with HashLife where that pays, and gets a look at ever longer intervals.
//! The run ends once it has grown enough, or else once its picture has changed enough.

use super::focus::{THUMBNAIL_SIDE, thumbnail, with_room};
use super::scale::MOST_SIDE;
use super::showing::{PlainRun, USUAL_FRAMES};
use super::work_limit::{HUGE_POPULATION, ONE_SECOND, WorkLimit};
use crate::error::{ErrorKind, Result};
use crate::life::{CoreFinder, CoreSize, Poll, Rect, World, crowded_part};
use crate::options::Camera;

const FIRST_AGE: u64 = 32;
const LAST_AGE: u64 = 1 << 24;
const LOOKS_PER_DOUBLING: u64 = 4;

/// Growth is shown until the pattern is so many times its first size.
const GROWTH_FACTOR: u64 = 3;
/// The same if its parts only draw apart, and so would soon be specks.
const SPREAD_FACTOR: u64 = 2;
/// Up to this many cells, a zoom shows them at a pixel each, and so in their colours.
const SHARP_SIDE: u64 = 630;
/// The same for two pixels each.
const CLEAR_SIDE: u64 = SHARP_SIDE / 2;
/// A pattern of up to this size is a seed.
const SEED_SIDE: u64 = 50;
/// A pattern that stays this small is drawn larger by a camera that keeps still.
const LEAST_SIDE_TO_ZOOM: u64 = 80;
/// However quickly it grows, a seed gets this many generations, and machinery those to get going.
const LEAST_GENERATIONS: u64 = 96;
const LEAST_MACHINE_GENERATIONS: u64 = 512;

/// Machinery that keeps its size runs for so many generations for each cell of its longer side.
const GENERATIONS_PER_CELL: u64 = 6;
const LEAST_MACHINE_RUN: u64 = 1200;
/// Machinery of up to this size is seen a generation at a time.
const SMALL_SIDE: u64 = 100;

/// A run of more generations than this is costly to go through once more.
const LONG_RUN: u64 = 24_000;

/// A pattern is slow if it comes to change so many times as much as in the usual run.
const SLOW_FACTOR: u64 = 3;
/// A change of fewer hundredths of the thumbnail is noise.
const LEAST_CHANGE: u64 = 4;
/// A slow pattern runs so many times as long as it takes to make half of its change.
const CHANGES_SHOWN: u64 = 6;

/// The pattern at one time.
#[derive(Clone, Copy)]
struct Glimpse {
    /// Generations since the first frame.
    age: u64,
    core: CoreSize,
    /// The rectangle around the starting cells and the core, until now.
    reached: Rect,
    /// The same, with the spaceships.
    reached_by_all: Rect,
    /// The squares of the thumbnail that differ from the start, for each hundred that had cells.
    change: u64,
}

struct Outlook {
    start: Rect,
    /// Whether the pattern starts as mostly spaceships, or comes to be nothing else. They are then
    /// the subject.
    is_mostly_ships: bool,
    /// Whether each glimpse is costly.
    is_huge: bool,
    /// In order of age. There is at least one.
    glimpses: Vec<Glimpse>,
}

pub fn endless_run(world: &World, poll: &mut Poll) -> Result<PlainRun> {
    let Some(start) = world.bounds() else {
        return Ok(PlainRun::new(USUAL_FRAMES - 1, Camera::Fit));
    };
    let is_small = start.longer_side() <= SMALL_SIDE;
    let is_finite = world.extent().is_some();

    let mut usual = machine_length(start);
    if is_small || is_finite {
        usual = USUAL_FRAMES - 1;
    }

    let outlook = Outlook::take(world, start, usual, poll)?;
    if !is_finite && let Some(run) = outlook.growing_run() {
        return Ok(run);
    }

    let affordable = outlook.last().age.max(LEAST_GENERATIONS);

    // A machine with a long tape or a far-flung loop would be a hairline. Its works show more.
    if !is_finite
        && is_hairline(world, start, poll)?
        && let Some(part) = crowded_part(world, SHARP_SIDE).map(with_room)
    {
        let mut run = PlainRun::new(machine_length(part).min(affordable), Camera::Core);
        run.view = Some(part);
        return Ok(run);
    }

    let wanted = match outlook.slow_length(usual.min(LONG_RUN)) {
        Some(generations) => generations,
        None if outlook.only_oscillates() => USUAL_FRAMES - 1,
        None => usual,
    };
    let generations = wanted.min(affordable);
    let mut run = PlainRun::new(generations, Camera::Core);

    // The camera would take as long again to find what the outlook knows.
    let is_costly = generations > LONG_RUN || world.population() > CoreFinder::MOST_CELLS;
    if is_costly && !is_finite {
        run.view = Some(outlook.at(generations).reached);
    }
    Ok(run)
}

/// The generations for machinery that takes up these cells.
fn machine_length(cells: Rect) -> u64 {
    let generations = cells.longer_side().saturating_mul(GENERATIONS_PER_CELL);
    generations.max(LEAST_MACHINE_RUN)
}

/// Whether a picture of all these cells would be zoomed out, and have little more in it than a line.
fn is_hairline(world: &World, cells: Rect, poll: &mut Poll) -> Result<bool> {
    const MOST_LINES: u64 = 4;

    if cells.longer_side() <= MOST_SIDE {
        return Ok(false);
    }
    let grades = thumbnail(world, cells, poll)?;
    let filled = grades.iter().filter(|&&grade| grade != 0).count() as u64;
    Ok(filled <= MOST_LINES * THUMBNAIL_SIDE)
}

/// Running ahead.
impl Outlook {
    fn take(world: &World, start: Rect, usual: u64, poll: &mut Poll) -> Result<Self> {
        let mut scout = Scout::new(world, start, poll)?;
        let first = scout.glimpse(FIRST_AGE, poll)?;
        let mut outlook = Self {
            start,
            is_mostly_ships: first.core.population < first.core.escaping / 4,
            is_huge: world.population() > HUGE_POPULATION,
            glimpses: vec![first],
        };

        // HashLife has much to learn of a huge pattern before it gets quick.
        let seconds = if outlook.is_huge { 2 } else { 1 };
        let mut work = WorkLimit::new(seconds * ONE_SECOND, world);
        while !outlook.has_seen_enough(world, usual) {
            let next = outlook.next_age();
            match work.attempt(poll, |poll| scout.glimpse(next, poll)) {
                Ok(Some(glimpse)) => {
                    outlook.is_mostly_ships |= glimpse.core.bounds.is_none();
                    outlook.glimpses.push(glimpse);
                }
                Ok(None) => break,
                // What outgrows the memory can still be shown up to here.
                Err(error) if error.kind() == ErrorKind::Limit => break,
                Err(error) => return Err(error),
            }
        }
        Ok(outlook)
    }

    /// Intervals that are powers of two suit HashLife.
    fn next_age(&self) -> u64 {
        let age = self.last().age;

        // Little can show until a signal has had time to go some way across the pattern.
        let crossing = self.start.longer_side();
        if self.is_huge && age < crossing / 32 {
            8 * age
        } else if age < crossing / 4 || self.is_huge {
            2 * age
        } else {
            age + (1 << age.ilog2()) / LOOKS_PER_DOUBLING
        }
    }

    fn has_seen_enough(&self, world: &World, usual: u64) -> bool {
        let last = self.last();
        if last.age >= LAST_AGE {
            return true;
        }
        if self.is_huge && last.age >= usual {
            return true;
        }

        // A soup changes all over at once, so it cannot turn out to be slow.
        if world.extent().is_some() {
            return last.age >= usual && self.at(usual).change * SLOW_FACTOR > 100;
        }
        last.age >= self.least_growth() && self.side(last) > self.grown_side()
    }
}

/// What was seen.
impl Outlook {
    fn last(&self) -> Glimpse {
        self.at(u64::MAX)
    }

    /// The first glimpse at this age or later, or else the last of all.
    fn at(&self, age: u64) -> Glimpse {
        let index = self.glimpses.partition_point(|glimpse| glimpse.age < age);
        self.glimpses[index.min(self.glimpses.len() - 1)]
    }

    /// The longer side of what the camera has had to hold.
    fn side(&self, glimpse: Glimpse) -> u64 {
        if self.is_mostly_ships {
            glimpse.reached_by_all.longer_side()
        } else {
            glimpse.reached.longer_side()
        }
    }

    /// The fewest generations of growth to show.
    fn least_growth(&self) -> u64 {
        let is_seed = self.start.longer_side() <= SEED_SIDE;
        if is_seed || self.is_mostly_ships {
            LEAST_GENERATIONS
        } else {
            LEAST_MACHINE_GENERATIONS
        }
    }

    /// The size at which there has been growth enough to see.
    fn grown_side(&self) -> u64 {
        let first = self.start.longer_side();
        let has_gained_cells = self.last().core.population >= 2 * self.glimpses[0].core.population;

        if first <= SEED_SIDE {
            CLEAR_SIDE
        } else if !has_gained_cells {
            first.saturating_mul(SPREAD_FACTOR).max(CLEAR_SIDE)
        } else if first <= SHARP_SIDE / SPREAD_FACTOR {
            SHARP_SIDE
        } else {
            first.saturating_mul(GROWTH_FACTOR)
        }
    }

    /// The run that shows its growth, if it grows by half or more.
    fn growing_run(&self) -> Option<PlainRun> {
        let first_side = self.start.longer_side();
        let last_side = self.side(self.last());
        if last_side <= first_side + first_side / 2 {
            return None;
        }

        // Growth that has come to a halt is shown until it is all but over.
        let most_side = self.grown_side().min(last_side - last_side / 16);
        let mut end = self.at(self.least_growth());
        for &glimpse in &self.glimpses {
            if glimpse.age > end.age && self.side(glimpse) <= most_side {
                end = glimpse;
            }
        }

        let camera = if self.is_mostly_ships || self.fills_space_with_ships(end) {
            Camera::Fit
        } else if self.side(end) < LEAST_SIDE_TO_ZOOM {
            Camera::Core
        } else {
            Camera::Zoom
        };
        Some(PlainRun::new(end.age, camera))
    }

    /// Whether its spaceships are a body of their own, as a breeder's are, and no mere streams.
    fn fills_space_with_ships(&self, end: Glimpse) -> bool {
        let ships = end.core.escaping;
        let at_half_time = self.at(end.age / 2).core.escaping;

        // Streams double in twice the time, and a body quadruples.
        let outgrows_streams = 2 * ships >= 5 * at_half_time;
        let is_bulky = 4 * ships >= end.core.population;
        let fits_beside_core = end.reached_by_all.longer_side() <= 2 * end.reached.longer_side();
        outgrows_streams && is_bulky && fits_beside_core
    }

    /// The most that it has differed from the start by this age.
    fn change_by(&self, age: u64) -> u64 {
        let seen = self.glimpses.iter().filter(|glimpse| glimpse.age <= age);
        seen.map(|glimpse| glimpse.change).max().unwrap_or(0)
    }

    /// Whether single cells can be seen to change at once, and hardly more later. A longer run would
    /// then only skip generations, and flicker.
    fn only_oscillates(&self) -> bool {
        let early_change = self.change_by(USUAL_FRAMES);
        let has_no_trend = self.change_by(u64::MAX) <= early_change + early_change / 4;
        self.start.longer_side() <= MOST_SIDE && early_change >= LEAST_CHANGE && has_no_trend
    }

    /// The generations that it needs, if a run of `usual` generations would show little of what it does.
    fn slow_length(&self, usual: u64) -> Option<u64> {
        let early_change = self.change_by(usual);
        let most_change = self.change_by(u64::MAX);
        if most_change < LEAST_CHANGE.max(SLOW_FACTOR * early_change) {
            return None;
        }

        let is_half_way = |glimpse: &&Glimpse| 2 * glimpse.change >= most_change;
        let half_way = self.glimpses.iter().find(is_half_way)?;
        Some(half_way.age * CHANGES_SHOWN)
    }
}

/// The pattern as it runs ahead.
struct Scout {
    world: World,
    first_time: u64,
    finder: CoreFinder,
    reached: Rect,
    reached_by_all: Rect,
    /// The cells that thumbnails show, and the thumbnail of the start.
    pictured: Rect,
    first_thumbnail: Vec<u8>,
}

impl Scout {
    fn new(world: &World, start: Rect, poll: &mut Poll) -> Result<Self> {
        let surroundings = start.padded(start.longer_side() as i64 / 4);
        let pictured = world.extent().unwrap_or(surroundings);

        Ok(Self {
            world: world.clone(),
            first_time: world.elapsed(),
            finder: CoreFinder::new(start),
            reached: start,
            reached_by_all: start,
            pictured,
            first_thumbnail: thumbnail(world, pictured, poll)?,
        })
    }

    fn glimpse(&mut self, age: u64, poll: &mut Poll) -> Result<Glimpse> {
        let time = self.first_time.saturating_add(age);
        self.world.advance_to(time, poll)?;

        let core = self.finder.core_of(&self.world, poll)?;
        if let Some(bounds) = core.bounds {
            self.reached = self.reached.union(bounds);
        }
        if let Some(bounds) = self.world.bounds() {
            self.reached_by_all = self.reached_by_all.union(bounds);
        }

        Ok(Glimpse {
            age,
            core,
            reached: self.reached,
            reached_by_all: self.reached_by_all,
            change: self.change(poll)?,
        })
    }

    fn change(&self, poll: &mut Poll) -> Result<u64> {
        let now = thumbnail(&self.world, self.pictured, poll)?;

        let mut filled = 0;
        let mut changed = 0;
        for (&first, &later) in self.first_thumbnail.iter().zip(&now) {
            filled += u64::from(first != 0);
            changed += u64::from(first != later);
        }
        Ok(100 * changed / filled.max(1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::options::{Options, Origin};
    use crate::plan::Start;

    fn world_of(placements: &[&str]) -> World {
        let layer: Vec<(&str, &str)> = placements.iter().map(|&text| ("place", text)).collect();
        let mut options = Options::default();
        assert!(options.set_all(&layer, Origin::Picture).is_ok());

        let poll = &mut |_| Ok(());
        let start = Start::new(&options.resolve().unwrap(), None, poll).unwrap();
        start.world(poll).unwrap()
    }

    /// An outlook of a pattern that is 400 cells wide and grows by half a cell in each generation.
    fn outlook_with(at_age: impl Fn(u64, &mut Glimpse)) -> Outlook {
        let mut glimpses = Vec::new();
        for age in (5..24).map(|power| 1 << power) {
            let reached = Rect::new(0, 0, 400 + age / 2, 100);
            let mut glimpse = Glimpse {
                age,
                core: CoreSize {
                    bounds: Some(reached),
                    population: 1000 + age,
                    escaping: 0,
                },
                reached,
                reached_by_all: reached,
                change: 0,
            };
            at_age(age, &mut glimpse);
            glimpses.push(glimpse);
        }

        Outlook {
            start: Rect::new(0, 0, 400, 100),
            is_mostly_ships: false,
            is_huge: false,
            glimpses,
        }
    }

    #[test]
    fn a_fleet_that_flies_apart_is_kept_in_view() {
        let world = world_of(&["0,0=lwss", "20,20=glider", "40,0,flip-x=hwss"]);

        let run = endless_run(&world, &mut |_| Ok(())).unwrap();

        assert!(run.camera == Camera::Fit);
        assert_eq!(run.generations, 256);
    }

    #[test]
    fn a_body_of_ships_is_kept_in_view_and_a_stream_is_not() {
        let stream = outlook_with(|age, glimpse| glimpse.core.escaping = age);
        let body = outlook_with(|age, glimpse| glimpse.core.escaping = age * age / 1000);

        assert!(stream.growing_run().unwrap().camera == Camera::Zoom);
        assert!(body.growing_run().unwrap().camera == Camera::Fit);
    }

    #[test]
    fn oscillators_are_seen_a_generation_at_a_time() {
        let world = world_of(&["0,0=pulsar", "300,0=tumbler"]);

        let run = endless_run(&world, &mut |_| Ok(())).unwrap();

        assert_eq!(run.generations, USUAL_FRAMES - 1);
    }

    #[test]
    fn a_far_flung_machine_is_shown_by_its_most_crowded_part() {
        let world = world_of(&["0,0=block", "50000,0=pulsar"]);

        let run = endless_run(&world, &mut |_| Ok(())).unwrap();

        assert_eq!(run.view, Some(with_room(Rect::new(50_000, 0, 13, 13))));
    }

    #[test]
    fn a_pattern_that_changes_late_gets_several_of_its_changes() {
        let late = outlook_with(|age, glimpse| glimpse.change = if age > 35_000 { 20 } else { 1 });
        let steady = outlook_with(|_, glimpse| glimpse.change = 20);

        assert_eq!(late.slow_length(2400), Some(CHANGES_SHOWN << 16));
        assert_eq!(steady.slow_length(2400), None);
    }
}
