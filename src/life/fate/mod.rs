//! What becomes of a pattern on the open plane, in any rule and with no list of known objects.
//!
//! The pattern runs while its population is sampled. Whenever that follows a [trend], the cells
//! get a closer look: for [remains] that have settled, or for the [source] of even growth.
//!
//! Cameras depend on the answers. So every limit here is a count of generations or of a direct
//! engine's work, and changing one changes what users get.

mod cell_list;
mod core;
mod remains;
mod ships;
mod source;
mod trend;

use std::cell::Cell;

use self::cell_list::CellList;
pub use self::core::{CoreFinder, CoreGrowth, CoreSize, crowded_part, has_only_ships};
use self::remains::{Fleet, find_fleets, settling_time};
use self::source::find_source;
pub use self::source::{Emitter, Wake};
use self::trend::Growth;
use super::cycle::repeat_soon;
use super::{Cycle, Poll, Rule, World};
use crate::error::Result;

/// The pattern runs for so many generations at most, and until so many words have been worked on.
const MAX_GENERATIONS: u64 = 1 << 17;
const MAX_WORK: u64 = 1 << 29;
/// Only Life has a circuit of its own. A word of any other rule counts so many times.
const COST_OF_OTHER_RULES: u64 = 5;

/// Generations from one sample to the next.
const SAMPLE_SPACING: u64 = 4;
/// The first closer look comes after so many samples, and each other after a quarter more.
const FIRST_LOOK: usize = 32;

/// The cells may take a few of the population's periods to repeat, as a glide reflection does.
const PERIOD_MULTIPLES: [u64; 5] = [1, 2, 3, 5, 7];

/// Growth is believed only after so many generations for each cell of the pattern's longer side.
/// By then a slow ship has crossed it, and met whatever was in its way.
const GENERATIONS_PER_CELL: u64 = 6;

/// A source is looked for so many times. At first it may still be among what it has shed.
const LOOKS_FOR_SOURCE: u32 = 4;

/// What becomes of a pattern.
#[derive(Clone)]
pub enum Fate {
    /// It comes to repeat as a whole.
    Repeats(Cycle),
    /// It settles into several fleets, which part for ever.
    Scatters {
        settles_at: u64,
        fleets: Vec<Fleet>,
    },
    /// One source makes it grow for ever. Its population has grown evenly `since` this time.
    Emits {
        source: Emitter,
        since: u64,
    },
    /// It grows for ever in some other way.
    Grows,
    Unknown,
}

/// A pattern's fate, and what was seen on the way to it.
#[derive(Clone)]
pub struct Forecast {
    pub fate: Fate,
    /// The time at which the run had to end, if no law of the population had shown by then.
    pub gave_up_at: Option<u64>,
    /// Whether it has come to take many times the room that it started in.
    pub has_spread: bool,
    /// False if its population was seen to do anything but rise about evenly.
    pub may_be_gun: bool,
}

impl Forecast {
    /// The forecast from here on. On a grid with edges, only a quick repeat is found.
    pub fn of(world: &World, poll: &mut Poll) -> Result<Self> {
        let world = &world.for_search()?;
        let repeat = repeat_soon(world, poll)?;
        if repeat.is_some() || world.topology().is_some() {
            return Ok(Self {
                fate: repeat.map_or(Fate::Unknown, Fate::Repeats),
                gave_up_at: None,
                has_spread: false,
                may_be_gun: true,
            });
        }

        let cost_of_word = if *world.rule() == Rule::life() {
            1
        } else {
            COST_OF_OTHER_RULES
        };
        let work = Cell::new(0);
        let counting_poll = &mut |words: usize| {
            work.set(work.get() + words as u64 * cost_of_word);
            poll(words)
        };

        let mut watch = Watch::new(world);
        let mut next_look = FIRST_LOOK;
        loop {
            watch.take_sample(counting_poll)?;

            let is_last = watch.age() >= MAX_GENERATIONS || work.get() >= MAX_WORK;
            if watch.populations.len() < next_look && !is_last {
                continue;
            }
            next_look += next_look / 4;

            let fate = watch.look_closer(counting_poll)?;
            if fate.is_some() || is_last {
                return Ok(watch.into_forecast(fate));
            }
        }
    }
}

/// A pattern that is being run.
struct Watch<'a> {
    start: &'a World,
    now: World,
    /// One for each sample, from the start.
    populations: Vec<i64>,
    /// The closer looks that have found even growth, but no source for it.
    looks_without_source: u32,
}

impl<'a> Watch<'a> {
    fn new(start: &'a World) -> Self {
        Self {
            start,
            now: start.clone(),
            populations: vec![start.population() as i64],
            looks_without_source: 0,
        }
    }

    fn age(&self) -> u64 {
        self.now.elapsed() - self.start.elapsed()
    }

    fn time_of(&self, sample: usize) -> u64 {
        self.start.elapsed() + sample as u64 * SAMPLE_SPACING
    }

    fn take_sample(&mut self, poll: &mut Poll) -> Result<()> {
        let time = self.time_of(self.populations.len());
        self.now.advance_to(time, poll)?;
        self.populations.push(self.now.population() as i64);
        poll(self.now.word_count())
    }

    fn look_closer(&mut self, poll: &mut Poll) -> Result<Option<Fate>> {
        let can_be_listed = self.now.population() <= CellList::MAX_POPULATION;
        if can_be_listed && let Some(fate) = self.settled_fate(poll)? {
            return Ok(Some(fate));
        }

        let side = self.start.bounds().map_or(0, |bounds| bounds.longer_side());
        if self.age() < side.saturating_mul(GENERATIONS_PER_CELL) {
            return Ok(None);
        }

        if let Some(trend) = trend::find(&self.populations, Growth::Linear) {
            let since = self.time_of(trend.since);
            for period in self.periods(trend.period).filter(|_| can_be_listed) {
                if let Some(source) = find_source(&self.now, period, poll)? {
                    return Ok(Some(Fate::Emits { source, since }));
                }
            }

            self.looks_without_source += 1;
            if self.looks_without_source == LOOKS_FOR_SOURCE {
                return Ok(Some(Fate::Grows));
            }
            return Ok(None);
        }

        let quadratic = trend::find(&self.populations, Growth::Quadratic);
        Ok(quadratic.map(|_| Fate::Grows))
    }

    /// The periods that the cells may have, if the population has one of so many samples.
    fn periods(&self, samples: usize) -> impl Iterator<Item = u64> {
        let periods = PERIOD_MULTIPLES.map(|times| times * samples as u64 * SAMPLE_SPACING);
        periods
            .into_iter()
            .filter(|&period| 3 * period <= self.age() + SAMPLE_SPACING)
    }

    fn settled_fate(&self, poll: &mut Poll) -> Result<Option<Fate>> {
        let Some(trend) = trend::find(&self.populations, Growth::None) else {
            return Ok(None);
        };

        for period in self.periods(trend.period) {
            let Some(fleets) = find_fleets(&self.now, period, poll)? else {
                continue;
            };

            // It cannot have settled by the last sample that broke the trend.
            let mut world = self.start.clone();
            world.advance_to(self.time_of(trend.since.saturating_sub(1)), poll)?;
            let start = settling_time(world, &fleets, poll)?;

            return Ok(Some(match &fleets[..] {
                [] => Fate::Repeats(Cycle::still_from(start)),
                [only] => Fate::Repeats(Cycle {
                    start,
                    ..only.cycle
                }),
                _ => Fate::Scatters {
                    settles_at: start,
                    fleets,
                },
            }));
        }
        Ok(None)
    }

    /// The population after so many quarters of the run.
    fn population_after(&self, quarters: usize) -> i64 {
        self.populations[(self.populations.len() - 1) * quarters / 4]
    }

    /// Whether the population has run away, far faster than any number of guns could make it.
    fn has_exploded(&self) -> bool {
        const LEAST_POPULATION: i64 = 10_000;
        const LEAST_FACTOR: i64 = 10;

        let [first, quarter, half, end] = [0, 1, 2, 4].map(|part| self.population_after(part));
        let is_large = end >= LEAST_POPULATION && end >= LEAST_FACTOR * first;

        // Even growth doubles in twice the time, and quadratic growth quadruples.
        is_large && 2 * half >= 5 * quarter && 2 * end >= 5 * half
    }

    fn into_forecast(self, fate: Option<Fate>) -> Forecast {
        const SPREAD_FACTOR: usize = 8;

        let gave_up_at = match fate {
            Some(_) => None,
            None => Some(self.now.elapsed()),
        };
        let fate = match fate {
            Some(fate) => fate,
            None if self.looks_without_source > 0 && self.rises_evenly() => Fate::Grows,
            None if self.has_exploded() => Fate::Grows,
            None => Fate::Unknown,
        };
        Forecast {
            fate,
            gave_up_at,
            has_spread: self.now.word_count()
                > self.start.word_count().saturating_mul(SPREAD_FACTOR),
            may_be_gun: self.rises_evenly(),
        }
    }

    fn rises_evenly(&self) -> bool {
        let [half, late, end] = [2, 3, 4].map(|quarters| self.population_after(quarters));
        let earlier_gain = late - half;
        let later_gain = end - late;
        later_gain > 0 && 4 * (later_gain - earlier_gain).abs() <= later_gain
    }
}
