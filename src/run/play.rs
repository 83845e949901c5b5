//! Running a plan for a live display.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::job::Job;
use super::request::Request;
use super::scenes::Scenes;
use super::summary::Summary;
use crate::error::{Error, Result};
use crate::options::{Direction, Options, Size};
use crate::output::Records;
use crate::plan::{Plan, Purpose, no_effect};
use crate::render::Scene;

/// A number of plays that nobody will see the end of.
const FOR_EVER: u64 = u64::MAX;

/// Shows a scene, given its plan and the number of its frame. Breaking ends the run.
pub type Show<'a> = dyn FnMut(&Arc<Plan>, Scene, u64) -> ControlFlow<()> + 'a;

/// Hands scenes to `show`, and writes the statistics of the first play and the last state.
pub fn play(
    job: &mut Job<'_>,
    options: &Options,
    request: &Request,
    window: Option<Size>,
    show: &mut Show<'_>,
) -> Result<Summary> {
    request.check_names(options)?;
    if !request.destinations.is_empty() {
        return Err(Error::option("playing writes no picture or video"));
    }

    let plan = job.plan(options, Purpose::Live { window })?;
    let for_frames = request.without_plot_options(options);
    job.warn_all(no_effect::when_playing(&for_frames, &plan));
    let mut records = request.open_records(job, &plan.settings)?;

    // Only the first play is recorded, since the others show the same generations.
    let mut latest = play_once(job, &plan, &mut records, show)?;
    for _ in 1..number_of_plays(options, &plan) {
        if latest.was_stopped {
            break;
        }
        latest = play_once(job, &plan, &mut Records::default(), show)?;
    }

    let last_frame = latest.frames_shown - 1;
    records.finish(|| latest.scenes.into_world(last_frame, &mut job.monitor))?;
    job.deliver(&mut [], &mut records)?;
    job.commit(Vec::new(), records)?;
    Ok(Summary::new(
        &plan,
        latest.frames_shown,
        Vec::new(),
        job.take_warnings(),
    ))
}

/// Unless the options say, a loop goes round for ever and all else plays once.
fn number_of_plays(options: &Options, plan: &Plan) -> u64 {
    let closes_loop = plan.settings.seamless || plan.settings.direction != Direction::Forward;

    match options.plays {
        Some(0) => FOR_EVER,
        Some(plays) => plays.into(),
        None if closes_loop && options.frames.is_none() && options.duration.is_none() => FOR_EVER,
        None => 1,
    }
}

/// How far one play through the frames got.
struct Played {
    scenes: Scenes,
    /// At least 1.
    frames_shown: u64,
    /// Whether the display asked to stop.
    was_stopped: bool,
}

fn play_once(
    job: &mut Job<'_>,
    plan: &Arc<Plan>,
    records: &mut Records,
    show: &mut Show<'_>,
) -> Result<Played> {
    let mut scenes = Scenes::with_census(plan.clone());
    scenes.skip_to_start(&mut job.monitor)?;

    let mut frames_shown = 0;
    while let Some(scene) = scenes.next(&mut |work| job.monitor.poll(work))? {
        records.add(&scene, &mut job.monitor)?;

        let answer = show(plan, scene, frames_shown);
        frames_shown += 1;
        if answer.is_break() {
            return Ok(Played {
                scenes,
                frames_shown,
                was_stopped: true,
            });
        }
        job.monitor.frame_done()?;
    }
    Ok(Played {
        scenes,
        frames_shown,
        was_stopped: false,
    })
}
