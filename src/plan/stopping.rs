//! Where the run ends: after `--frames`, after one turn of a cycle, or once the cells repeat.

use super::Schedule;
use super::looping::{Loop, find_loop};
use super::snapshots::Snapshots;
use crate::error::{Error, Result};
use crate::life::{Cycle, Poll, first_repeat};
use crate::limits::MAX_FRAMES;
use crate::math::gcd;
use crate::options::{Direction, Opt, Settings};

/// How many frames ahead an endless run looks for a repeat to stop at.
const REPEAT_LOOKAHEAD: u64 = 10_000;

/// Sets the schedule's length. For `--seamless`, returns the loop.
pub fn choose_end(
    settings: &Settings,
    schedule: &mut Schedule,
    snapshots: &mut Snapshots<'_>,
    warnings: &mut Vec<String>,
    poll: &mut Poll,
) -> Result<Option<Loop>> {
    if settings.seamless && settings.until_stable {
        return Err(Error::option(format!(
            "{} and {} both decide where to stop; keep one",
            Opt::Seamless,
            Opt::UntilStable
        )));
    }
    if settings.seamless && settings.direction == Direction::Bounce {
        return Err(Error::option(format!(
            "{} and {} are two ways to close a loop; keep one",
            Opt::Seamless,
            Opt::Direction.with("bounce")
        )));
    }

    let mut the_loop = None;
    if settings.seamless {
        the_loop = Some(go_round(settings, schedule, snapshots, warnings, poll)?);
    } else if settings.until_stable {
        schedule.check_end()?;
        stop_at_repeat(schedule, snapshots, poll)?;
    }

    if !schedule.is_endless && schedule.frames() > MAX_FRAMES {
        return Err(Error::limit(format!(
            "{} frames are past the limit of 10 million; lower {} or {}",
            schedule.frames(),
            Opt::Frames,
            Opt::Tween
        )));
    }
    schedule.check_end()?;
    Ok(the_loop)
}

/// Goes round the cycle once, or as often as comes nearest to `--duration`.
fn go_round(
    settings: &Settings,
    schedule: &mut Schedule,
    snapshots: &mut Snapshots<'_>,
    warnings: &mut Vec<String>,
    poll: &mut Poll,
) -> Result<Loop> {
    let mut the_loop = find_loop(settings, schedule.first, snapshots, poll)?;

    // Any other loop starts once a stream or a wake has crossed the view, which is not known yet.
    let cycle = the_loop.cycle;
    if !the_loop.is_tracked && cycle.gun.is_none() {
        schedule.first = cycle.start;

        let world = snapshots.world_at(cycle.start, poll)?;
        if world.bounds().is_none() {
            warnings.push(format!(
                "no cell is alive at generation {}, so the loop is blank; \
                 {} shows them dying out",
                world.generation(),
                Opt::UntilStable
            ));
        }

        let steps = loop_positions(settings, cycle)? / schedule.tween;
        let duration = steps.saturating_mul(schedule.step);
        let end = (cycle.start + snapshots.lookback()).saturating_add(duration);
        the_loop.cycle = cycle.as_seen_until(&world, end);
    }

    schedule.end_after(loop_positions(settings, the_loop.cycle)?);
    Ok(the_loop)
}

/// The length of a loop that is a whole number of turns.
fn loop_positions(settings: &Settings, cycle: Cycle) -> Result<u64> {
    let steps = cycle.period / gcd(cycle.period, settings.step);
    let shortest = steps * settings.tween;

    match settings.time_for_frames()? {
        Some(time) => Ok(settings.count_in(time, shortest)?.saturating_mul(shortest)),
        None => Ok(shortest),
    }
}

fn stop_at_repeat(
    schedule: &mut Schedule,
    snapshots: &mut Snapshots<'_>,
    poll: &mut Poll,
) -> Result<()> {
    let lookahead = if schedule.is_endless {
        REPEAT_LOOKAHEAD.min(schedule.positions)
    } else {
        schedule.positions
    };
    let generations = schedule.time_at(lookahead - 1) - schedule.first;

    let world = snapshots.world_at(schedule.first, poll)?;
    let Some(cycle) = first_repeat(&world, generations, poll)? else {
        return Ok(());
    };

    // Stop before the repeat, but not before the settled cells have been shown.
    let settling = cycle.start - schedule.first;
    let before_repeat = (settling + cycle.period).div_ceil(schedule.step);
    let until_settled = settling.div_ceil(schedule.step) + 1;
    let positions = before_repeat.max(until_settled) * schedule.tween;

    schedule.end_after(positions.min(schedule.positions));
    Ok(())
}
