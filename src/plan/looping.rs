//! Finding the cycle that `--seamless` goes round.

use super::snapshots::Snapshots;
use crate::error::{Error, Result};
use crate::life::{Cycle, Fate, Forecast, Poll, Rect, SearchLimit, World};
use crate::life::{find_cycle_in_rounds, gun_surroundings};
use crate::options::{Camera, Opt, Settings};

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
pub struct Loop {
    pub cycle: Cycle,
    /// Whether it is a puffer or rake, of which only the engine and its wake repeat. The cycle
    /// then starts at the first time asked for, which is where the camera starts from.
    pub is_tracked: bool,
    /// Before this time, a view may seem to repeat only because nothing has happened in it yet.
    pub not_before: u64,
}

impl Loop {
    pub fn of(cycle: Cycle) -> Self {
        Self {
            cycle,
            is_tracked: false,
            not_before: 0,
        }
    }

    /// A core that repeats once all that leaves it has crossed the view, as a gun does.
    fn around_core(cycle: Cycle, core: Rect, not_before: u64) -> Self {
        let gun = Some(gun_surroundings(core));
        Self {
            not_before,
            ..Self::of(Cycle { gun, ..cycle })
        }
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
    let search = |rounds: &[u64], poll: &mut Poll| -> Result<Option<Loop>> {
        Ok(find_cycle_in_rounds(&world, body, SEARCH, rounds, poll)?.map(Loop::of))
    };

    let quick = search(QUICK_ROUND, poll)?;
    if let Some(found) = quick
        && found.cycle.gun.is_none()
    {
        return Ok(found);
    }

    let forecast = snapshots.forecast(poll)?;
    let wants_core = settings.camera != Camera::Fit;
    let waits_for_gun = forecast.may_be_gun && !wants_core;
    let found = match &forecast.fate {
        // A rake's stream that passes through its starting place looks like a gun's, so this is first.
        Fate::Emits { source, since } if source.is_moving() => Some(Loop {
            cycle: Cycle {
                start: first,
                ..source.cycle
            },
            is_tracked: true,
            not_before: *since,
        }),
        _ if quick.is_some() => quick,
        Fate::Repeats(cycle) => Some(Loop::of(*cycle)),
        Fate::Emits { source, since } => {
            // A stream of large ships can pass for part of the gun, so the starting cells go first.
            let holds_gun = |body: &Rect| body.intersection(source.body).is_some();
            let area = body.filter(holds_gun).unwrap_or(source.body);
            let gun = Loop::around_core(source.cycle, area, *since);
            if wants_core {
                Some(gun)
            } else {
                search(LONG_ROUNDS, poll)?.or(Some(gun))
            }
        }
        Fate::Scatters { settles_at, fleets } if wants_core => {
            let ash = fleets.iter().find(|fleet| fleet.stands_still());
            ash.map(|ash| Loop::around_core(ash.cycle, ash.bounds, *settles_at))
        }
        Fate::Scatters { .. } => None,
        // It has run away from any cycle.
        Fate::Grows if forecast.gave_up_at.is_some() => None,
        // The last round would take a long time. Only a slow gun could still be found in it.
        Fate::Grows => search(MIDDLE_ROUND, poll)?,
        Fate::Unknown if forecast.has_spread && !waits_for_gun => search(MIDDLE_ROUND, poll)?,
        Fate::Unknown => search(LONG_ROUNDS, poll)?,
    };
    found.ok_or_else(|| never_repeats(&forecast, &world))
}

fn never_repeats(forecast: &Forecast, world: &World) -> Error {
    let reason = match &forecast.fate {
        Fate::Scatters { settles_at, fleets } => {
            let after = settles_at - world.elapsed();
            let mut reason =
                format!("it settles after {after} generations, but spaceships fly off");
            if fleets.iter().any(|fleet| fleet.stands_still()) {
                reason += &format!("; {} loops what stays", Opt::Camera.with("core"));
            }
            reason
        }
        Fate::Grows => "it grows for ever".into(),
        _ => return no_cycle(),
    };
    Error::limit(format!(
        "{} found no cycle: {reason}; {} shows it as it is, \
         and {} or {} loops anything",
        Opt::Seamless,
        Opt::Auto,
        Opt::Crossfade.with("1s"),
        Opt::Direction.with("bounce")
    ))
}

/// The error for a search that gave up.
pub fn no_cycle() -> Error {
    Error::limit(format!(
        "{} found no cycle in its search of up to {} generations; \
         {} or {} loops anything",
        Opt::Seamless,
        SEARCH.generations,
        Opt::Crossfade.with("1s"),
        Opt::Direction.with("bounce")
    ))
}
