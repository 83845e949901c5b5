//! Finding the cycle that `--seamless` goes round.

use super::snapshots::Snapshots;
use crate::error::{Error, Result};
use crate::life::{Cycle, Fate, Forecast, Poll, Rect, SearchLimit, World};
use crate::life::{find_cycle_in_rounds, gun_surroundings};
use crate::options::{Camera, Settings};

/// The search for a cycle finds any that starts and closes within half this many generations.
pub const SEARCH: SearchLimit = SearchLimit {
    generations: 1 << 17,
    words: 1 << 31,
};

/// The search goes in rounds, which each get this fraction of the limit.
const QUICK_ROUND: &[u64] = &[256];
const MIDDLE_ROUND: &[u64] = &[16];
const LONG_ROUNDS: &[u64] = &[16, 1];

/// What a loop shows.
#[derive(Clone, Copy)]
pub enum Loop {
    /// Everything repeats, or a gun's surroundings do.
    Plain(Cycle),
    /// A puffer or rake, of which only what lies behind the engine repeats. The cycle starts at
    /// the first time asked for, and the loop later.
    Tracked(Cycle),
}

impl Loop {
    pub fn cycle(self) -> Cycle {
        let (Self::Plain(cycle) | Self::Tracked(cycle)) = self;
        cycle
    }
}

/// The loop of the universe from the time `first` on.
pub fn find_loop(
    settings: &Settings,
    first: u64,
    snapshots: &mut Snapshots<'_>,
    poll: &mut Poll,
) -> Result<Loop> {
    let world = snapshots.world_at(first, poll)?;
    let body = snapshots.start().bounds();
    let search =
        |rounds: &[u64], poll: &mut Poll| find_cycle_in_rounds(&world, body, SEARCH, rounds, poll);

    let quick = search(QUICK_ROUND, poll)?;
    if let Some(cycle) = quick
        && cycle.gun.is_none()
    {
        return Ok(Loop::Plain(cycle));
    }

    let forecast = snapshots.forecast(poll)?;
    let wants_core = settings.camera != Camera::Fit;
    let found = match &forecast.fate {
        // A rake's stream that passes through its starting place looks like a gun's, so this is first.
        Fate::Emits { source, .. } if source.is_moving() => {
            let start = first;
            return Ok(Loop::Tracked(Cycle {
                start,
                ..source.cycle
            }));
        }
        _ if quick.is_some() => quick,
        Fate::Repeats(cycle) => Some(*cycle),
        Fate::Emits { source, since } => {
            let area = Rect::around([body, Some(source.body)]).unwrap_or(source.body);
            let gun = around_core(*since, source.cycle.period, area);
            if wants_core {
                Some(gun)
            } else {
                search(LONG_ROUNDS, poll)?.or(Some(gun))
            }
        }
        Fate::Scatters { settles_at, fleets } => {
            let ash = fleets.iter().find(|fleet| fleet.stands_still());
            let ash = ash.filter(|_| wants_core);
            ash.map(|ash| around_core(*settles_at, ash.cycle.period, ash.bounds))
        }
        // What has grown this much would make the last round take a long time, and fail.
        Fate::Grows | Fate::Unknown if forecast.has_spread => search(MIDDLE_ROUND, poll)?,
        Fate::Grows | Fate::Unknown => search(LONG_ROUNDS, poll)?,
    };

    match found {
        Some(cycle) => Ok(Loop::Plain(cycle)),
        None => Err(never_repeats(&forecast, &world)),
    }
}

/// The cycle of a core that repeats once all that leaves it has crossed the view, as a gun's does.
fn around_core(start: u64, period: u64, core: Rect) -> Cycle {
    Cycle {
        start,
        period,
        shift: (0, 0),
        gun: Some(gun_surroundings(core)),
    }
}

fn never_repeats(forecast: &Forecast, world: &World) -> Error {
    let reason = match &forecast.fate {
        Fate::Scatters { settles_at, fleets } => {
            let after = settles_at - world.elapsed();
            let mut reason =
                format!("it settles after {after} generations, but spaceships fly off");
            if fleets.iter().any(|fleet| fleet.stands_still()) {
                reason += "; --camera core loops what stays";
            }
            reason
        }
        Fate::Grows => "it grows for ever".into(),
        _ => return no_cycle(),
    };
    Error::limit(format!(
        "--seamless found no cycle: {reason}; --auto shows it as it is, \
         and --direction bounce loops anything"
    ))
}

/// The error for a search that gave up.
pub fn no_cycle() -> Error {
    Error::limit(format!(
        "--seamless found no cycle in its search of up to {} generations; \
         --direction bounce loops anything",
        SEARCH.generations
    ))
}
