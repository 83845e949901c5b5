//! What a pattern is: how it repeats, and how fast it moves.

use std::fmt;

use super::looping::SEARCH;
use crate::error::Result;
use crate::life::{Cycle, Emitter, Fate, Forecast, Poll, SearchLimit, Wake, World, find_cycle};
use crate::math::gcd;
use crate::messages::counted;

/// Less than a loop's search, so that a description takes a second or so.
pub const QUICK_SEARCH: SearchLimit = SearchLimit {
    words: SEARCH.words / 8,
    ..SEARCH
};

/// What becomes of a pattern. Prints as, say, `spaceship, period 4, c/4 diagonal`.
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
    /// A moving engine that leaves something standing.
    Puffer,
    /// A moving engine that leaves only spaceships.
    Rake,
    /// Settles, and spaceships escape.
    Methuselah,
    /// Grows for ever in any other way.
    Growing,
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
            Self::Puffer => "puffer",
            Self::Rake => "rake",
            Self::Methuselah => "methuselah",
            Self::Growing => "growing",
        }
    }
}

/// Finding it.
impl Behavior {
    const GROWING: Self = Self {
        kind: BehaviorKind::Growing,
        period: 0,
        shift: (0, 0),
        settles_after: 0,
    };

    /// What becomes of the cells from here on, if that is known.
    pub(crate) fn of(world: &World, forecast: &Forecast, poll: &mut Poll) -> Result<Option<Self>> {
        match &forecast.fate {
            Fate::Repeats(cycle) => Self::repeating(*cycle, world, poll).map(Some),
            Fate::Scatters { settles_at, fleets } => {
                let ash = fleets.iter().find(|fleet| fleet.stands_still());
                Ok(Some(Self {
                    kind: BehaviorKind::Methuselah,
                    period: ash.map_or(0, |ash| ash.cycle.period),
                    shift: (0, 0),
                    settles_after: settles_at - world.elapsed(),
                }))
            }
            Fate::Emits { source, .. } => Ok(Some(Self::emitting(source))),
            Fate::Grows => Ok(Some(Self::GROWING)),
            Fate::Unknown => match find_cycle(world, world.bounds(), QUICK_SEARCH, poll)? {
                Some(cycle) if cycle.gun.is_none() => Self::repeating(cycle, world, poll).map(Some),
                // A gun among other things does not make the whole a gun.
                Some(cycle) if forecast.may_be_gun => Ok(Some(Self::new(BehaviorKind::Gun, cycle))),
                _ => Ok(None),
            },
        }
    }

    fn new(kind: BehaviorKind, cycle: Cycle) -> Self {
        Self {
            kind,
            period: cycle.period,
            shift: cycle.shift,
            settles_after: 0,
        }
    }

    /// Of a cycle that all of `world` is, or will be, in.
    fn repeating(cycle: Cycle, world: &World, poll: &mut Poll) -> Result<Self> {
        let mut settled = world.clone();
        settled.advance_to(cycle.start, poll)?;

        let kind = if settled.bounds().is_none() {
            BehaviorKind::Empty
        } else if cycle.shift != (0, 0) {
            BehaviorKind::Spaceship
        } else if cycle.period == 1 {
            BehaviorKind::StillLife
        } else {
            BehaviorKind::Oscillator
        };
        Ok(Self {
            settles_after: cycle.start - world.elapsed(),
            ..Self::new(kind, cycle)
        })
    }

    fn emitting(source: &Emitter) -> Self {
        match (source.is_moving(), source.wake) {
            (true, Wake::Standing) => Self::new(BehaviorKind::Puffer, source.cycle),
            (true, Wake::OnlyShips) => Self::new(BehaviorKind::Rake, source.cycle),
            (true, Wake::Other) => Self::new(BehaviorKind::Growing, source.cycle),
            (false, Wake::OnlyShips | Wake::Other) => Self::new(BehaviorKind::Gun, source.cycle),
            (false, Wake::Standing) => Self::GROWING,
        }
    }
}

impl Behavior {
    /// What the pattern is, once it has settled.
    pub fn kind(&self) -> BehaviorKind {
        self.kind
    }

    /// Generations in one turn: of the engine of a puffer or rake, and of the ash that a methuselah
    /// leaves. 0 if there is no ash, or no single engine.
    pub fn period(&self) -> u64 {
        self.period
    }

    /// How far it moves in one turn.
    pub fn displacement(&self) -> (i64, i64) {
        self.shift
    }

    /// Generations before it first reaches its cycle, escaping spaceships aside. 0 for a gun and
    /// all else that grows.
    pub fn settles_after(&self) -> u64 {
        self.settles_after
    }

    /// The speed of a spaceship or an engine, such as `c/4 diagonal`, `2c/5 orthogonal` or
    /// `(2,1)c/6 oblique`.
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

        if self.kind == BehaviorKind::Methuselah {
            let lifespan = counted(self.settles_after, "generation");
            return write!(formatter, ", settles after {lifespan}");
        }

        let is_still = matches!(self.kind, BehaviorKind::Empty | BehaviorKind::StillLife);
        if !is_still && self.period > 0 {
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
