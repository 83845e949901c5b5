//! `--seed lively`: the seed whose soup is busiest where it is quietest.

use std::collections::VecDeque;

use crate::error::{Error, ErrorKind, Result};
use crate::life::{EngineChoice, Poll, World};
use crate::options::{Opt, Options, Seed};
use crate::plan::{Plan, Purpose, Schedule, Start};

const SEEDS: u32 = 256;

/// A stretch is one part in so many of the generations that are shown.
const STRETCH_DIVISOR: u64 = 10;

/// Work is reckoned from the size of the universe, so every machine tries the same seeds.
/// For Life, a unit is about a nanosecond.
const MOST_WORK: u64 = 1_000_000_000;
const WORK_TO_POUR_CELL: u64 = 3;
const WORK_TO_STEP_WORD: u64 = 1;
const WORK_TO_COUNT_WORD: u64 = 4;
/// A universe with fewer words costs as much as if it had these.
const LEAST_WORDS: u64 = 128;

/// A universe may grow, so its size is looked at again after so many generations.
const GENERATIONS_AT_ONCE: u64 = 64;

/// The options with `--seed lively` replaced by a number. They must have a soup.
pub fn choose_seed(given: &Options, purpose: Purpose, poll: &mut Poll) -> Result<Options> {
    let plan = Plan::new(&trial_options(given)?, purpose, poll)?;
    let mut schedule = plan.schedule;
    if schedule.is_endless {
        schedule.end_after(schedule.positions.min(plan.settings.frames));
    }
    if schedule.last_time() == 0 {
        return Err(Error::option(format!(
            "{} goes by births and deaths, and the starting cells alone have none; raise {} or {}",
            Opt::Seed.with("lively"),
            Opt::Frames,
            Opt::Skip
        )));
    }

    // HashLife counts its words in another way, and the engine must have no say in the choice.
    let mut settings = plan.settings;
    settings.engine = EngineChoice::Direct;
    let mut search = SeedSearch {
        start: Start::new(&settings, Some(purpose), poll)?,
        schedule,
        work: 0,
    };
    let scores = search.scores(poll)?;

    let mut best = 0;
    for (seed, &score) in scores.iter().enumerate() {
        if score > scores[best] {
            best = seed;
        }
    }

    let mut options = given.with_chosen_seed(Seed::Number(best as u32));
    if scores.len() < 2 {
        options.warnings.push(format!(
            "{} took seed 0, since this run is too large to try others; lower {}, {} or {}",
            Opt::Seed.with("lively"),
            Opt::Size,
            Opt::Frames,
            Opt::Skip
        ));
    }
    Ok(options)
}

/// Options whose plan has the frames to judge every seed by.
fn trial_options(given: &Options) -> Result<Options> {
    let mut options = given.with_chosen_seed(Seed::default());

    // With these two the length depends on the soup, and a run that ends early would look lively.
    if options.is_auto() {
        options = options.opened_to_choice();
    }
    options.until_stable = None;

    if options.seamless == Some(true) {
        return Err(Error::option(format!(
            "{} looks for a soup that keeps changing, and {} shows only what is left once it has \
             settled; loop it with {} instead",
            Opt::Seed.with("lively"),
            Opt::Seamless,
            Opt::Crossfade
        )));
    }
    Ok(options)
}

struct SeedSearch {
    start: Start,
    schedule: Schedule,
    work: u64,
}

impl SeedSearch {
    /// The score of each seed from 0 on, as far as the work goes.
    fn scores(&mut self, poll: &mut Poll) -> Result<Vec<u64>> {
        let mut scores = Vec::new();
        for seed in 0..SEEDS {
            match self.quietest_stretch(seed, poll) {
                Ok(Some(score)) => scores.push(score),
                Ok(None) => break,
                // A soup that outgrows the memory cannot be shown, but another may.
                Err(error) if error.kind() == ErrorKind::Limit => scores.push(0),
                Err(error) => return Err(error),
            }
        }
        Ok(scores)
    }

    /// The births and deaths in the stretch that has the fewest. None if the work runs out first.
    fn quietest_stretch(&mut self, seed: u32, poll: &mut Poll) -> Result<Option<u64>> {
        let (columns, rows) = self.start.space.area.size();
        if !self.spend(columns.saturating_mul(rows), WORK_TO_POUR_CELL) {
            return Ok(None);
        }
        if let Some(soup) = &mut self.start.soup {
            soup.seed = seed;
        }
        let mut world = self.start.world(poll)?;

        // The starting cells have no births or deaths, so they would make any first stretch quiet.
        let schedule = self.schedule.clone();
        let mut shown = 0..schedule.positions.div_ceil(schedule.tween);
        if schedule.first == 0 {
            shown.start = 1;
        }
        let stretch_length = (shown.end - shown.start).div_ceil(STRETCH_DIVISOR);

        let mut stretch = VecDeque::new();
        let mut in_stretch = 0;
        let mut fewest = u64::MAX;
        for index in shown {
            let time = schedule.time_at(index * schedule.tween);
            let Some(changes) = self.changes_at(&mut world, time, poll)? else {
                return Ok(None);
            };

            stretch.push_back(changes);
            in_stretch += changes;
            if stretch.len() as u64 == stretch_length {
                fewest = fewest.min(in_stretch);
                in_stretch -= stretch.pop_front().unwrap_or(0);
            }
        }
        Ok(Some(fewest))
    }

    /// The births and deaths of the step that leads to `time`. None if the work runs out first.
    fn changes_at(&mut self, world: &mut World, time: u64, poll: &mut Poll) -> Result<Option<u64>> {
        while world.elapsed() < time {
            let generations = (time - world.elapsed()).min(GENERATIONS_AT_ONCE);
            if !self.spend(words_of(world), generations * WORK_TO_STEP_WORD) {
                return Ok(None);
            }
            world.advance_to(world.elapsed() + generations, poll)?;
        }

        if !self.spend(words_of(world), WORK_TO_COUNT_WORD) {
            return Ok(None);
        }
        let census = world.census();
        Ok(Some(census.births + census.deaths))
    }

    /// Adds the work for so many things. False if that is more than is left.
    fn spend(&mut self, count: u64, work_for_each: u64) -> bool {
        let work = count.saturating_mul(work_for_each);
        self.work = self.work.saturating_add(work);
        self.work <= MOST_WORK
    }
}

fn words_of(world: &World) -> u64 {
    (world.word_count() as u64).max(LEAST_WORDS)
}
