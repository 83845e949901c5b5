//! What a pattern is: how it repeats, and how fast it moves.

use std::fmt;

use super::stopping::SEARCH;
use crate::error::Result;
use crate::life::{Cycle, SearchLimit, World, find_cycle};
use crate::math::gcd;
use crate::messages::counted;

/// Less than a loop's search, so that a description takes a second or so.
const QUICK_SEARCH: SearchLimit = SearchLimit {
    words: SEARCH.words / 8,
    ..SEARCH
};

/// How a pattern repeats. Prints as, say, `spaceship, period 4, c/4 diagonal`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Behavior {
    kind: BehaviorKind,
    period: u64,
    shift: (i64, i64),
    settles_after: u64,
}

/// What a pattern is, or settles into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BehaviorKind {
    /// No cells at all.
    Empty,
    /// Never changes.
    StillLife,
    /// Comes back in the same place.
    Oscillator,
    /// Comes back somewhere else.
    Spaceship,
    /// Comes back in the same place, and has sent something out.
    Gun,
}

impl BehaviorKind {
    /// A lower-case name, such as `still life`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Gun => "gun",
        }
    }

    /// The kind of a cycle that `world` is, or will be, in.
    fn of(cycle: Cycle, world: &World) -> Result<Self> {
        if cycle.gun.is_some() {
            return Ok(Self::Gun);
        }

        let mut settled = world.clone();
        settled.advance_to(cycle.start, &mut |_| Ok(()))?;

        if settled.bounds().is_none() {
            Ok(Self::Empty)
        } else if cycle.shift != (0, 0) {
            Ok(Self::Spaceship)
        } else if cycle.period == 1 {
            Ok(Self::StillLife)
        } else {
            Ok(Self::Oscillator)
        }
    }
}

impl Behavior {
    /// How the cells repeat from here on, if a quick search finds that they do.
    pub(crate) fn of(world: &World) -> Result<Option<Self>> {
        let Some(cycle) = find_cycle(world, world.bounds(), QUICK_SEARCH, &mut |_| Ok(()))? else {
            return Ok(None);
        };

        let kind = BehaviorKind::of(cycle, world)?;
        let settles_after = match kind {
            BehaviorKind::Gun => 0,
            _ => cycle.start - world.elapsed(),
        };
        Ok(Some(Self {
            kind,
            period: cycle.period,
            shift: cycle.shift,
            settles_after,
        }))
    }

    /// What the pattern is, once it has settled.
    pub fn kind(&self) -> BehaviorKind {
        self.kind
    }

    /// Generations in one turn.
    pub fn period(&self) -> u64 {
        self.period
    }

    /// How far it moves in one turn.
    pub fn displacement(&self) -> (i64, i64) {
        self.shift
    }

    /// Generations before it first reaches its cycle. 0 for a gun.
    pub fn settles_after(&self) -> u64 {
        self.settles_after
    }

    /// A spaceship's speed, such as `c/4 diagonal`, `2c/5 orthogonal` or `(2,1)c/6 oblique`.
    pub fn speed(&self) -> Option<String> {
        let across = self.shift.0.unsigned_abs();
        let down = self.shift.1.unsigned_abs();
        if across == 0 && down == 0 {
            return None;
        }

        // Speeds are written in lowest terms, with the longer distance first.
        let common = gcd(gcd(across, down), self.period);
        let longer = across.max(down) / common;
        let shorter = across.min(down) / common;
        let period = self.period / common;

        let factor = if longer == 1 {
            String::new()
        } else {
            longer.to_string()
        };
        let divisor = if period == 1 {
            String::new()
        } else {
            format!("/{period}")
        };
        if shorter == 0 {
            Some(format!("{factor}c{divisor} orthogonal"))
        } else if shorter == longer {
            Some(format!("{factor}c{divisor} diagonal"))
        } else {
            Some(format!("({longer},{shorter})c{divisor} oblique"))
        }
    }
}

impl fmt::Display for Behavior {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.kind.name())?;

        if !matches!(self.kind, BehaviorKind::Empty | BehaviorKind::StillLife) {
            write!(formatter, ", period {}", self.period)?;
        }
        if let Some(speed) = self.speed() {
            write!(formatter, ", {speed}")?;
        }
        if self.settles_after > 0 {
            write!(
                formatter,
                ", after {}",
                counted(self.settles_after, "generation")
            )?;
        }
        Ok(())
    }
}
