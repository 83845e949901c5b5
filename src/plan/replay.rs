//! What a recording allows: how many frames it has, and the options that mean nothing for it.

use crate::board::{Meaning, Replay};
use crate::error::{Error, Result};
use crate::life::RecordedBoards;
use crate::math::last_where;
use crate::messages::counted;
use crate::options::{Camera, Opt, Options, Settings, Size};

/// The options with all of any recording's boards for frames, unless something else sets how many.
pub fn with_length(options: &Options) -> Result<Options> {
    let mut options = options.clone();
    let Some(source) = &options.replay else {
        return Ok(options);
    };

    // A duration is spread over all the boards, unless their speed is given too.
    let is_timed = options.duration.is_some() && options.has_own_delay();
    if options.frames.is_none() && !is_timed && !options.is_tour() {
        let mut untimed = options.clone();
        untimed.duration = None;
        let count = source.boards()?.count();
        let mut frames = frames_in(count, &untimed.resolve()?)?;
        if options.crossfade.is_some() {
            frames = frames_beside_lead_in(&options, count, frames)?;
        }
        options.frames = Some(frames);
    }
    Ok(options)
}

/// The most frames, of `all`, that leave boards for a crossfade's lead-in. At least 1.
///
/// It is a search, because under a duration the length of the lead-in depends on the answer.
fn frames_beside_lead_in(options: &Options, count: u64, all: u64) -> Result<u64> {
    let mut trial = options.clone();
    let most = last_where(1..=all, |frames| {
        trial.frames = Some(frames);
        Ok(trial.resolve()?.latest_time()? < count)
    })?;
    Ok(most.unwrap_or(1))
}

/// How many frames so many boards are enough for.
fn frames_in(count: u64, settings: &Settings) -> Result<u64> {
    if settings.skip >= count {
        return Err(Error::option(format!(
            "{} is past the end of the recording, which has {}",
            Opt::Skip.with(settings.skip),
            counted(count, "board")
        )));
    }
    Ok((count - settings.skip).div_ceil(settings.step) * settings.tween)
}

/// Refuses settings that need more boards than a recording has.
fn check_length(replay: &Replay, settings: &Settings) -> Result<()> {
    if let Some(&last) = settings.stop_times()?.last() {
        if last < replay.count() {
            return Ok(());
        }
        return Err(Error::option(format!(
            "a {} at generation {last} is past the end of the recording, which has {}",
            Opt::Stop,
            counted(replay.count(), "board")
        )));
    }

    let frames = frames_in(replay.count(), settings)?;
    if settings.frames > frames {
        return Err(Error::option(format!(
            "{} frames are asked for, and the recording's boards are enough for {frames}; lower {} or {}",
            settings.frames,
            Opt::Frames,
            Opt::Duration
        )));
    }

    let fading = settings.fading_frames()?;
    if settings.latest_time()? >= replay.count() {
        return Err(Error::option(format!(
            "{} needs boards for {} to fade into, and the recording has only {} in all; \
             shorten it, or lower {}",
            Opt::Crossfade,
            counted(fading, "more frame"),
            replay.count(),
            Opt::Frames
        )));
    }

    Ok(())
}

/// Refuses settings that contradict a recording, or that mean nothing for its values.
pub fn check(replay: &Replay, settings: &Settings) -> Result<()> {
    check_length(replay, settings)?;

    let size = Size {
        width: replay.size.width as u64,
        height: replay.size.height as u64,
    };
    if settings.size.is_some_and(|given| given != size) {
        return Err(Error::option(format!(
            "the recording's boards have {size} cells; drop {}, and use {} to show a part of them",
            Opt::Size,
            Opt::View
        )));
    }

    let adds_cells = [
        (Opt::P, settings.p.is_some()),
        (Opt::Place, !settings.placements().is_empty()),
    ];
    refuse(
        &adds_cells,
        "would add cells, and a recording is drawn as it is",
    )?;

    let looks_ahead = [
        (Opt::Seamless, settings.seamless),
        (Opt::UntilStable, settings.until_stable),
    ];
    refuse(
        &looks_ahead,
        "must work out what becomes of the cells, and a recording follows no rule",
    )?;

    if matches!(settings.camera, Camera::Core | Camera::Track) || settings.camera.zooms() {
        return Err(Error::option(format!(
            "this {} must work out what becomes of the cells, and a recording follows no rule; use {}, {} or {}",
            Opt::Camera,
            Opt::Camera.with("DX,DY/P"),
            Opt::View,
            Opt::Stop
        )));
    }

    if replay.meaning != Meaning::RuleStates {
        let reason = "needs live and dead cells, or a rule that has the recording's states";
        refuse(&[(Opt::Counts, settings.counts.are_drawn())], reason)?;
    }
    if replay.meaning == Meaning::Levels {
        let follows_lives = [
            (Opt::Trail, settings.trail > 0),
            (Opt::Age, settings.age),
            (Opt::Changes, settings.changes),
        ];
        refuse(
            &follows_lives,
            "needs cells that live and die, and the recording has levels",
        )?;
    }
    Ok(())
}

/// Fails at the first option that is in use.
fn refuse(options: &[(Opt, bool)], reason: &str) -> Result<()> {
    match options.iter().find(|&&(_, is_used)| is_used) {
        Some((opt, _)) => Err(Error::option(format!("{opt} {reason}; drop it"))),
        None => Ok(()),
    }
}
