//! Which generation each frame shows.

use super::Start;
use crate::animation::recipe::{DEFAULT_FRAMES, Direction, Recipe};
use crate::error::{Error, Result};
use crate::life::{Cycle, Poll, SearchLimit, World, find_cycle, first_repeat};
use crate::numbers::{MAX_FRAMES, gcd};

/// The search for a cycle finds any that starts and closes within half this many generations.
pub const SEARCH: SearchLimit = SearchLimit {
    generations: 1 << 17,
    words: 1 << 31,
};

/// How far ahead an endless run looks for a repeat to stop at, in frames.
const ENDLESS_LOOKAHEAD: u64 = 10_000;

/// Moments are the frames in forward order. Times are steps since the starting cells.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub first: u64,
    pub step: u64,
    pub tween: u64,
    pub moments: u64,
    pub direction: Direction,
    /// Whether `moments` is only a stand-in for ever.
    pub is_endless: bool,
}

impl Schedule {
    /// The schedule, and for `--seamless` the cycle that it goes round once.
    /// `memory` is how many generations a cell's age or trail looks back.
    pub fn new(
        recipe: &Recipe,
        start: &mut Start,
        memory: u64,
        may_be_endless: bool,
        poll: &mut Poll,
    ) -> Result<(Self, Option<Cycle>)> {
        let (step, direction) = (
            recipe.step.unwrap_or(1),
            recipe.direction.unwrap_or_default(),
        );
        let is_endless =
            may_be_endless && recipe.frames.is_none() && direction == Direction::Forward;
        let mut schedule = Self {
            first: recipe.skip.unwrap_or(0),
            step,
            tween: recipe.tween.unwrap_or(1),
            moments: if is_endless {
                (1 << 62) / step
            } else {
                recipe.frames.unwrap_or(DEFAULT_FRAMES)
            },
            direction,
            is_endless,
        };
        let cycle = match (
            recipe.seamless == Some(true),
            recipe.until_stable == Some(true),
        ) {
            (true, true) => {
                return Err(Error::option(
                    "--seamless and --until-stable both decide where to stop; keep one",
                ));
            }
            (true, false) if direction == Direction::Bounce => {
                return Err(Error::option(
                    "--seamless and --direction bounce are two ways to close a loop; keep one",
                ));
            }
            (true, false) => Some(schedule.go_round_once(start, memory, poll)?),
            (false, true) => schedule
                .stop_at_repeat(&schedule.first_world(start, poll)?, poll)
                .map(|()| None)?,
            (false, false) => None,
        };
        if !schedule.is_endless && schedule.frames() > MAX_FRAMES {
            return Err(Error::limit(format!(
                "{} frames are past the limit of 10 million; lower --frames or --tween",
                schedule.frames()
            )));
        }
        Ok((schedule, cycle))
    }

    pub fn first_world(&self, start: &Start, poll: &mut Poll) -> Result<World> {
        let mut world = start.world(poll)?;
        world.advance_to(self.first, poll).map(|()| world)
    }

    fn go_round_once(&mut self, start: &mut Start, memory: u64, poll: &mut Poll) -> Result<Cycle> {
        let body = if start.soup.is_some() {
            Some(start.area)
        } else {
            start.cells.bounds()
        };
        let mut world = self.first_world(start, poll)?;
        let cycle = find_cycle(&world, body, SEARCH, poll)?.ok_or_else(no_cycle)?;

        world.advance_to(cycle.start, poll)?;
        if world.bounds().is_none() {
            start.warnings.push(format!(
                "no cell is alive at generation {}, so the loop is blank; --until-stable shows them dying out",
                world.generation()
            ));
        }

        let length = (cycle.period / gcd(cycle.period, self.step)).saturating_mul(self.step);
        let cycle = cycle.as_seen_until(&world, (cycle.start + memory).saturating_add(length));
        (self.moments, self.is_endless) = (
            cycle.period / gcd(cycle.period, self.step) * self.tween,
            false,
        );
        if cycle.gun.is_none() {
            self.first = cycle.start;
        }
        Ok(cycle)
    }

    fn stop_at_repeat(&mut self, world: &World, poll: &mut Poll) -> Result<()> {
        let lookahead = if self.is_endless {
            ENDLESS_LOOKAHEAD
        } else {
            self.moments
        };
        if let Some(cycle) = first_repeat(world, self.time_of(lookahead - 1) - self.first, poll)? {
            // Stop before the repeat, but not before the settled cells have been shown.
            let settling = cycle.start - self.first;
            let shown = (settling + cycle.period)
                .div_ceil(self.step)
                .max(settling.div_ceil(self.step) + 1);
            (self.moments, self.is_endless) = (self.moments.min(shown * self.tween), false);
        }
        Ok(())
    }

    /// Starts whole periods later, no sooner than `time`.
    pub fn delay_until(&mut self, time: u64, period: u64) {
        self.first += time.saturating_sub(self.first).next_multiple_of(period);
    }

    pub fn frames(&self) -> u64 {
        match self.direction {
            Direction::Bounce => self.moments + self.moments.saturating_sub(2),
            _ => self.moments,
        }
    }

    pub fn moment_of(&self, frame: u64) -> u64 {
        match self.direction {
            Direction::Reverse => self.moments - 1 - frame,
            _ if frame < self.moments => frame,
            _ => 2 * self.moments - 2 - frame,
        }
    }

    pub fn time_of(&self, moment: u64) -> u64 {
        self.first + moment / self.tween * self.step
    }

    pub fn last_time(&self) -> u64 {
        self.time_of(self.moments - 1)
    }

    /// The time in `tween`ths of a generation, which moves on with every moment.
    pub fn fine_time_of(&self, moment: u64) -> i128 {
        i128::from(self.first) * i128::from(self.tween) + i128::from(moment) * i128::from(self.step)
    }
}

pub fn no_cycle() -> Error {
    Error::limit(format!(
        "--seamless found no cycle in its search of up to {} generations; --direction bounce loops anything",
        SEARCH.generations
    ))
}
