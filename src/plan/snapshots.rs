//! The universe at the first frame, for every part of planning that asks, stepped only once.
//!
//! Finding a loop, following a pattern and fitting the view each run the universe from the first
//! frame on. Getting there may take long, so one copy is kept, and at the end handed to the run.

use std::sync::Arc;

use super::Start;
use crate::error::Result;
use crate::life::{Forecast, Poll, World};

pub struct Snapshots<'a> {
    start: &'a Start,
    /// How many generations before a frame its trails and ages depend on, and any lead-in to it.
    lookback: u64,
    latest: Option<World>,
    /// The time of the first frame as it was given, which forecasts start from.
    skip: u64,
    forecast: Option<Arc<Forecast>>,
}

impl<'a> Snapshots<'a> {
    pub fn new(
        start: &'a Start,
        skip: u64,
        lookback: u64,
        forecast: Option<Arc<Forecast>>,
    ) -> Self {
        Self {
            start,
            lookback,
            latest: None,
            skip,
            forecast,
        }
    }

    pub fn start(&self) -> &'a Start {
        self.start
    }

    pub fn lookback(&self) -> u64 {
        self.lookback
    }

    /// The universe at `first`, which is the time of the first frame or a time before it.
    pub fn world_at(&mut self, first: u64, poll: &mut Poll) -> Result<World> {
        let mut world = self.world_before(first, poll)?;
        world.advance_to(first, poll)?;
        Ok(world)
    }

    /// The universe at the earliest time that a frame at `first` depends on.
    ///
    /// Planning only ever puts the first frame later, so `first` never falls from call to call,
    /// except to the start of a lead-in, for which the copy is early enough.
    pub fn world_before(&mut self, first: u64, poll: &mut Poll) -> Result<World> {
        let mut world = match self.latest.take() {
            Some(world) => world,
            None => self.start.world(poll)?,
        };
        world.advance_to(first.saturating_sub(self.lookback), poll)?;

        // The starting cells are quick to make again, and not worth the memory of a copy.
        if world.elapsed() > 0 {
            self.latest = Some(world.clone());
        }
        Ok(world)
    }

    /// What becomes of the universe. It must first be asked for before the first frame is put later.
    pub fn forecast(&mut self, poll: &mut Poll) -> Result<Arc<Forecast>> {
        if let Some(known) = &self.forecast {
            return Ok(Arc::clone(known));
        }

        let forecast = Forecast::of(&self.world_at(self.skip, poll)?, poll)?;
        Ok(Arc::clone(self.forecast.insert(Arc::new(forecast))))
    }

    /// The copy that the run can start from.
    pub fn into_latest(self) -> Option<World> {
        self.latest
    }
}
