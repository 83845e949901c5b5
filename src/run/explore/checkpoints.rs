//! The universe at any time of a run, in bounded memory.
//!
//! Life cannot be stepped backwards, so an earlier time is reached by stepping on from a
//! checkpoint. There are only a few, close together near the present and sparse far from it.

use std::sync::Arc;

use crate::error::Result;
use crate::life::{Poll, World};
use crate::plan::Plan;

const MAX_CHECKPOINTS: usize = 32;

/// The fewest generations between checkpoints. So few are quick to step through again.
const LEAST_SPACING: u64 = 16;

/// The checkpoints together take at most `--max-memory` divided by this.
const MEMORY_DIVISOR: u64 = 4;

pub struct Checkpoints {
    plan: Arc<Plan>,
    /// In order of time.
    checkpoints: Vec<World>,
    /// Where the last seek ended, since the next often goes on from there.
    latest: Option<World>,
}

impl Checkpoints {
    pub fn new(plan: Arc<Plan>) -> Self {
        Self {
            plan,
            checkpoints: Vec::new(),
            latest: None,
        }
    }

    /// The universe at a time that some frame shows or depends on.
    pub fn seek(&mut self, time: u64, poll: &mut Poll) -> Result<&World> {
        let mut world = self.nearest_before(time, poll)?;

        // A checkpoint at each half of the way makes further steps back cheap.
        while time.saturating_sub(world.elapsed()) >= 2 * LEAST_SPACING {
            world.advance_to(world.elapsed().midpoint(time), poll)?;
            self.remember(&world);
        }

        world.advance_to(time, poll)?;
        Ok(self.latest.insert(world))
    }

    /// Keeps a copy as a checkpoint, unless there is one close by or it is too large.
    pub fn remember(&mut self, world: &World) {
        let now = world.elapsed();
        let budget = self.plan.settings.max_memory.0 / MEMORY_DIVISOR;

        let is_close = |other: &World| other.elapsed().abs_diff(now) < LEAST_SPACING;
        if self.checkpoints.iter().any(is_close) || world.memory_bytes() > budget {
            return;
        }

        let place = self.count_until(now);
        self.checkpoints.insert(place, world.clone());

        while self.checkpoints.len() > MAX_CHECKPOINTS || self.memory_bytes() > budget {
            let spare = self.least_useful(now);
            self.checkpoints.remove(spare);
        }
    }

    /// The universe from which `time` is the fewest steps on.
    fn nearest_before(&mut self, time: u64, poll: &mut Poll) -> Result<World> {
        let latest = self.latest.take().filter(|world| world.elapsed() <= time);
        let checkpoint = self.checkpoints[..self.count_until(time)].last();

        match (latest, checkpoint) {
            (Some(latest), Some(checkpoint)) if latest.elapsed() >= checkpoint.elapsed() => {
                Ok(latest)
            }
            (_, Some(checkpoint)) => Ok(checkpoint.clone()),
            (Some(latest), None) => Ok(latest),
            (None, None) => self.plan.world(poll),
        }
    }

    /// How many checkpoints are at or before a time.
    fn count_until(&self, time: u64) -> usize {
        self.checkpoints
            .partition_point(|world| world.elapsed() <= time)
    }

    fn memory_bytes(&self) -> u64 {
        self.checkpoints.iter().map(World::memory_bytes).sum()
    }

    /// The index of the checkpoint that leaves the smallest gap, for its distance from `now`.
    fn least_useful(&self, now: u64) -> usize {
        let mut spare = 0;
        let mut least_worth = f64::INFINITY;
        let mut before = 0;

        for (index, checkpoint) in self.checkpoints.iter().enumerate() {
            let time = checkpoint.elapsed();
            let after = self.checkpoints.get(index + 1).map_or(time, World::elapsed);

            let gap = (after - before) as f64;
            let distance = time.abs_diff(now).max(1) as f64;
            let worth = gap / distance;
            if worth < least_worth {
                spare = index;
                least_worth = worth;
            }
            before = time;
        }
        spare
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::options::Options;
    use crate::plan::Purpose;

    #[test]
    fn a_long_run_is_walked_back_in_few_steps_and_little_memory() {
        let generations = 5000;
        let purpose = Purpose::Live { window: None };
        let plan = Plan::new(&Options::default(), purpose, &mut |_| Ok(())).unwrap();
        let mut world = plan.world(&mut |_| Ok(())).unwrap();
        let mut checkpoints = Checkpoints::new(Arc::new(plan));

        let mut populations = Vec::new();
        for _ in 0..generations {
            populations.push(world.population());
            checkpoints.remember(&world);
            world.step(&mut |_| Ok(())).unwrap();
        }

        let mut steps = 0;
        let mut count_step = |_| {
            steps += 1;
            Ok(())
        };
        for time in (0..generations).rev() {
            let world = checkpoints.seek(time, &mut count_step).unwrap();
            assert_eq!(world.elapsed(), time);
            assert_eq!(world.population(), populations[time as usize]);
            assert!(checkpoints.checkpoints.len() <= MAX_CHECKPOINTS);
        }
        assert!(steps < generations * 2 * LEAST_SPACING, "{steps} steps");
    }
}
