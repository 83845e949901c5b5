//! Where the run ends: after `--frames`, after one turn of a cycle, or once the cells repeat.
//! A crossfade joins that end to the start.

use super::Schedule;
use super::annotations;
use super::looping::{Loop, find_loop};
use super::snapshots::Snapshots;
use crate::error::{Error, Result};
use crate::life::{Cycle, Poll, first_repeat};
use crate::limits::MAX_FRAMES;
use crate::math::gcd;
use crate::messages::counted;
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

    let fading = settings.fading_frames()?;
    if fading > 0 {
        check_can_fade(settings)?;
        if !schedule.is_tour() {
            schedule.first = schedule.first.max(settings.lead_in_generations()?);
        }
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

    if fading > 0 {
        check_fade_fits(settings, fading, schedule.frames())?;
        schedule.add_lead_in(fading);
        schedule.check_end()?;

        // The frames and their lead-in each start from a copy, and need not both step that far.
        snapshots.world_before(schedule.first, poll)?;
    }
    Ok(the_loop)
}

fn check_can_fade(settings: &Settings) -> Result<()> {
    let other_way = if settings.seamless {
        Opt::Seamless.to_string()
    } else if settings.direction == Direction::Bounce {
        Opt::Direction.with("bounce").to_string()
    } else if settings.sheet.is_some() {
        return Err(Error::option(format!(
            "{} closes a loop, and {} makes a still; keep one",
            Opt::Crossfade,
            Opt::Sheet
        )));
    } else {
        return Ok(());
    };

    Err(Error::option(format!(
        "{} and {other_way} are two ways to close a loop; keep one, or give {}",
        Opt::Crossfade,
        Opt::Crossfade.with("0s")
    )))
}

fn check_fade_fits(settings: &Settings, fading: u64, frames: u64) -> Result<()> {
    if frames == 1 {
        return Err(Error::option(format!(
            "{} closes a loop, and one frame makes a still; drop it, or give {}",
            Opt::Crossfade,
            Opt::Crossfade.with("0s")
        )));
    }
    if fading <= frames {
        return Ok(());
    }

    let way_out = if settings.until_stable && frames < settings.frames {
        format!("drop {}", Opt::UntilStable)
    } else {
        "make the animation longer".into()
    };
    Err(Error::option(format!(
        "{} takes {}, and the animation has {frames}; shorten it, or {way_out}",
        Opt::Crossfade,
        counted(fading, "frame")
    )))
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

    if the_loop.cycle.shift != (0, 0) {
        warnings.extend(drift_warning(settings));
    }

    schedule.end_after(loop_positions(settings, the_loop.cycle)?);
    Ok(the_loop)
}

/// For a loop whose camera moves. Labels, marks and tints belong to cells, so it leaves them behind.
fn drift_warning(settings: &Settings) -> Option<String> {
    let has_labels = settings.label.as_ref().is_some_and(|list| !list.is_empty());

    let (drifter, way_out) = if has_labels {
        (Opt::Label, format!("{} keeps still", Opt::Caption))
    } else if let Some((opt, _)) = annotations::areas(settings).next() {
        (opt, "drop it for a clean loop".into())
    } else {
        return None;
    };
    Some(format!(
        "{drifter} stays on its cell while {} follows the pattern, \
         so it drifts and snaps back as the loop ends; {way_out}",
        Opt::Seamless
    ))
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
