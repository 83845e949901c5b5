//! Cells without pictures.

use std::convert::Infallible;
use std::fmt;

use crate::animation::plan::{SEARCH, Start};
use crate::animation::recipe::Recipe;
use crate::error::Result;
use crate::life::{Cycle, Rect, SearchLimit, World, find_cycle};
use crate::numbers::gcd;
use crate::seed::write_rle;

/// A running universe. See [`Universe::simulate`](super::Universe::simulate).
#[derive(Clone)]
pub struct Simulation {
    world: World,
    name: Option<String>,
    author: Option<String>,
    warnings: Vec<String>,
}

impl Simulation {
    pub(super) fn new(recipe: &Recipe) -> Result<Self> {
        recipe.check_ranges()?;
        let mut start = Start::new(&mut recipe.clone(), None)?;
        start.draw_cells(recipe, &mut |_| Ok(()))?;
        let pattern = recipe
            .pattern
            .as_ref()
            .and_then(|source| source.pattern.as_deref());
        let (name, author) = pattern.map_or((None, None), |pattern| {
            (pattern.name.clone(), pattern.author.clone())
        });
        let warnings = start
            .warnings
            .iter()
            .map(|warning| crate::words::printable(warning))
            .collect();
        Ok(Self {
            world: start.world(&mut |_| Ok(()))?,
            name,
            author,
            warnings,
        })
    }

    /// Steps. Fails only if an open universe outgrows its memory cap, and is then of no further use.
    pub fn advance(&mut self, generations: u64) -> Result<()> {
        self.world.advance_to(
            self.world.elapsed().saturating_add(generations),
            &mut |_| Ok(()),
        )
    }

    /// The pattern's name, if its file gives one. Safe to print.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The pattern's discoverer, if its file gives one. Safe to print.
    pub fn discoverer(&self) -> Option<&str> {
        self.author.as_deref()
    }

    /// What looked doubtful about the starting cells, a line each.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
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
        self.world.measure().0
    }

    /// The smallest rectangle around them, unless there are none.
    pub fn bounds(&self) -> Option<Rect> {
        self.world.bounds()
    }

    /// Each of them as (x, y, state), in reading order. State 1 is alive; higher ones are dying.
    pub fn cells(&self) -> Vec<(i64, i64, u8)> {
        let mut cells = Vec::new();
        let Ok(()) = self.world.for_each_run(|run| {
            cells.extend((run.x..run.end()).map(|x| (x, run.y, run.state)));
            Ok::<_, Infallible>(())
        });
        cells
    }

    /// The cells as RLE that Golly reads, with their rule, position and generation.
    pub fn to_rle(&self) -> String {
        let mut text = Vec::new();
        // Writing to memory cannot fail.
        let _ = write_rle(
            &mut text,
            &self.world,
            &self.world.rule_spec(),
            self.world.shift_to_golly(),
        );
        String::from_utf8_lossy(&text).into_owned()
    }

    /// How the cells repeat from here on, if a search of a second or so finds that they do.
    pub fn behavior(&self) -> Result<Option<Behavior>> {
        let limit = SearchLimit {
            words: SEARCH.words / 8,
            ..SEARCH
        };
        let Some(cycle) = find_cycle(&self.world, self.bounds(), limit, &mut |_| Ok(()))? else {
            return Ok(None);
        };
        let mut settled = self.world.clone();
        settled.advance_to(cycle.start, &mut |_| Ok(()))?;
        let kind = match cycle {
            Cycle { gun: Some(_), .. } => BehaviorKind::Gun,
            _ if settled.bounds().is_none() => BehaviorKind::Empty,
            Cycle {
                shift: (0, 0),
                period: 1,
                ..
            } => BehaviorKind::StillLife,
            Cycle { shift: (0, 0), .. } => BehaviorKind::Oscillator,
            _ => BehaviorKind::Spaceship,
        };
        let settles_after = if kind == BehaviorKind::Gun {
            0
        } else {
            cycle.start - self.world.elapsed()
        };
        Ok(Some(Behavior {
            kind,
            period: cycle.period,
            shift: cycle.shift,
            settles_after,
        }))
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
}

impl Behavior {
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
        let (x, y) = (self.shift.0.unsigned_abs(), self.shift.1.unsigned_abs());
        let common = gcd(gcd(x, y), self.period);
        let (far, near, period) = (x.max(y) / common, x.min(y) / common, self.period / common);
        let over = if period == 1 {
            String::new()
        } else {
            format!("/{period}")
        };
        let times = if far == 1 {
            String::new()
        } else {
            far.to_string()
        };
        match near {
            _ if far == 0 => None,
            0 => Some(format!("{times}c{over} orthogonal")),
            _ if near == far => Some(format!("{times}c{over} diagonal")),
            _ => Some(format!("({far},{near})c{over} oblique")),
        }
    }
}

impl fmt::Display for Behavior {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.kind.name())?;
        if !matches!(self.kind, BehaviorKind::Empty | BehaviorKind::StillLife) {
            write!(formatter, ", period {}", self.period)?;
        }
        self.speed()
            .map_or(Ok(()), |speed| write!(formatter, ", {speed}"))?;
        match self.settles_after {
            0 => Ok(()),
            after => write!(
                formatter,
                ", after {}",
                crate::words::counted(after, "generation")
            ),
        }
    }
}
