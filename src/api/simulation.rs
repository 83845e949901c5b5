//! Cells without pictures.

use std::convert::Infallible;
use std::fmt;

use crate::cancel;
use crate::error::Result;
use crate::life::{Forecast, Rect, World};
use crate::messages::printable;
use crate::options::Options;
use crate::pattern::write_state;
use crate::plan::{Behavior, Start, no_effect};
use crate::spelling::Messages;

/// A running universe. See [`Universe::simulate`](super::Universe::simulate).
#[derive(Clone)]
pub struct Simulation {
    world: World,
    name: Option<String>,
    discoverer: Option<String>,
    warnings: Messages,
}

impl Simulation {
    pub(super) fn new(options: &Options) -> Result<Self> {
        let settings = options.resolve()?;
        let start = Start::new(&settings, None, &mut cancel::poll)?;

        let mut warnings = no_effect::when_simulating(options, &start);
        warnings.extend(start.warnings.iter().map(|warning| printable(warning)));

        let pattern = settings
            .pattern
            .and_then(|source| source.pattern)
            .unwrap_or_default();
        Ok(Self {
            world: start.world(&mut cancel::poll)?,
            name: pattern.name.clone(),
            discoverer: pattern.discoverer.clone(),
            warnings: Messages::new(warnings),
        })
    }

    /// Steps. Fails only if an open universe outgrows its memory cap, and is then of no further use.
    pub fn advance(&mut self, generations: u64) -> Result<()> {
        let time = self.world.elapsed().saturating_add(generations);
        self.world.advance_to(time, &mut cancel::poll)
    }

    /// The pattern's name, if its file gives one. Safe to print.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The pattern's discoverer, if its file gives one. Safe to print.
    pub fn discoverer(&self) -> Option<&str> {
        self.discoverer.as_deref()
    }

    /// What looked doubtful about the starting cells, a line each.
    pub fn warnings(&self) -> &[String] {
        self.warnings.lines()
    }

    /// The same, with the options in its warnings [spelled](crate::Error::spelled) another way.
    #[must_use]
    pub fn spelled(mut self, spelling: impl Fn(&str, Option<&str>) -> String) -> Self {
        self.warnings.respell(&spelling);
        self
    }

    /// The rule and any bounded grid, as Golly spells them.
    pub fn rule(&self) -> String {
        self.world.rule_spec().to_string()
    }

    /// The current generation. A pattern file's own starting generation is counted in.
    pub fn generation(&self) -> u64 {
        self.world.generation()
    }

    /// The number of cells that are not dead.
    pub fn population(&self) -> u64 {
        self.world.population()
    }

    /// The smallest rectangle around the cells that are not dead, unless there are none.
    pub fn bounds(&self) -> Option<Rect> {
        self.world.bounds()
    }

    /// Each cell that is not dead as (x, y, state), in reading order.
    ///
    /// State 1 is alive. Higher ones are dying, unless the rule gives them meanings of its own.
    pub fn cells(&self) -> Vec<(i64, i64, u8)> {
        let mut cells = Vec::new();
        let Ok(()) = self.world.for_each_run(|run| {
            cells.extend((run.x..run.end()).map(|x| (x, run.y, run.state)));
            Ok::<_, Infallible>(())
        });
        cells
    }

    /// The cells as RLE that Golly reads, with their rule, position and generation.
    ///
    /// A rule that came from a file follows the cells, in full.
    pub fn to_rle(&self) -> String {
        let mut text = Vec::new();
        // Writing to memory cannot fail.
        let _ = write_state(&mut text, &self.world);
        String::from_utf8_lossy(&text).into_owned()
    }

    /// What becomes of the cells from here on, if a search of a second or two can tell.
    pub fn behavior(&self) -> Result<Option<Behavior>> {
        let poll = &mut cancel::poll;
        Behavior::of(&self.world, &Forecast::of(&self.world, poll)?, poll)
    }
}

impl fmt::Debug for Simulation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Simulation")
            .field("generation", &self.generation())
            .finish_non_exhaustive()
    }
}
