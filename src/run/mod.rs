//! Doing a job: stepping a plan, and feeding its frames to files, a display or a comparison.
//!
//! [`run`] is the main job, and the place to start reading.

mod auto;
mod batch;
mod budget;
mod cells;
mod check;
mod cursor;
#[cfg(feature = "cli")]
mod explore;
mod goldens;
mod heavy_svg;
mod hints;
mod job;
#[cfg(feature = "cli")]
mod neighbours;
mod pipeline;
mod play;
mod remake;
mod rendering;
mod request;
mod same_bytes;
mod scenes;
mod summary;
mod surprises;

use std::sync::Arc;

pub use cells::record_cells;
pub use check::{check, check_bytes};
#[cfg(feature = "cli")]
pub use explore::{Dot, Exploration, Lens, Sight};
pub use goldens::write_clip;
pub use job::Job;
#[cfg(feature = "cli")]
pub use neighbours::{check_goldens_are_apart, first_frame_of};
pub use play::Playback;
pub use remake::remake_arguments;
pub use request::{Destination, Request, Role};
pub use scenes::Scenes;
pub use summary::{Summary, Written};

use crate::encode::Format;
use crate::error::{Error, Result};
use crate::options::{Opt, Options};
use crate::output::clashes::{self, Claim};
use crate::output::{Output, existing};
use crate::plan::{Plan, Purpose, no_effect};

/// GitHub refuses larger attachments.
const LARGE_GIF_BYTES: u64 = 10_000_000;

/// Writes everything that the request names, from one run of the universe.
pub fn run(job: &mut Job<'_>, options: &Options, request: &Request) -> Result<Summary> {
    // Planning may take long, so first refuse what needs no plan.
    if request.is_empty() {
        return Err(Error::option(
            "there is no output; name a file such as out.gif",
        ));
    }
    request.check_names(options)?;
    let destinations = goldens::without_up_to_date(job, options, &request.destinations)?;
    request::check_formats(options, &destinations)?;
    for destination in &destinations {
        existing::check_board_is_kept(&destination.target, destination.is_golden())?;
    }

    let is_auto = options.is_auto();

    // A golden that is only restyled keeps the choices that `--auto` made for it.
    let first_golden = request
        .destinations
        .iter()
        .find(|output| output.is_golden());
    let options = &match first_golden.and_then(|golden| golden.target.path()) {
        Some(path) => job.options_for(options, path)?,
        None => options.clone(),
    };

    // Plan, and open the outputs. Each goes to a temporary file for now.
    let mut draft = match options.max_bytes {
        Some(budget) if !destinations.is_empty() => {
            fit_to_budget(job, options, &destinations, budget.0)?
        }
        _ => open_outputs(job, options, &destinations)?,
    };
    let plan = Arc::clone(&draft.plan);
    check_no_frame_is_shared(request, &draft)?;
    check_replaceable(&mut draft.outputs, &destinations)?;
    let mut records = request.open_records(job, &plan.settings)?;
    let for_frames = request.without_plot_options(options);
    job.warn_all(no_effect::when_writing(
        &for_frames,
        &plan,
        &request.formats(),
    ));

    // Step, paint and encode.
    let mut scenes = if records.needs_census() {
        Scenes::with_census(plan.clone())
    } else {
        Scenes::new(plan.clone())
    };
    // Under a byte budget the outputs are written already, and only statistics may be left.
    let unwritten = if draft.is_written {
        &mut []
    } else {
        &mut draft.outputs[..]
    };
    if !unwritten.is_empty() || records.needs_census() {
        job.render(&mut scenes, unwritten, &mut records)?;
    }
    let mut chosen = Vec::new();
    let mut hint = None;
    if is_auto && (request.destinations.is_empty() || !destinations.is_empty()) {
        chosen = plan.chosen_arguments();
    } else if !destinations.is_empty() && options.chosen.is_empty() {
        hint = scenes.observations.hint(options, &plan);
    }
    if !destinations.is_empty()
        && let Some(surprise) = surprises::hint(options, &plan)
    {
        hint = Some(surprise);
    }
    let frames = plan.schedule.frames();
    records.finish(&mut job.monitor, |monitor| {
        scenes.into_world(frames - 1, monitor)
    })?;

    // Only once everything is complete is any file replaced.
    job.deliver(&mut draft.outputs, &mut records)?;
    warn_of_large_files(job, &draft.outputs);
    let written = job.commit(draft.outputs, records)?;

    Ok(Summary::new(&plan, frames, written, job.take_warnings()).with_advice(chosen, hint))
}

/// A plan with its open outputs.
struct Draft {
    plan: Arc<Plan>,
    outputs: Vec<Output>,
    /// Whether the outputs have all their frames already.
    is_written: bool,
}

/// Plans once for all outputs, and opens them.
fn open_outputs(
    job: &mut Job<'_>,
    options: &Options,
    destinations: &[Destination],
) -> Result<Draft> {
    let plan = if destinations.is_empty() {
        job.plan(&options.without_picture(), Purpose::Pictures)?
    } else {
        job.plan(options, Purpose::Pictures)?
    };

    let outputs = job.open(&plan, &request::targets_of(destinations), None)?;
    Ok(Draft {
        plan,
        outputs,
        is_written: false,
    })
}

/// Only encoding tells what fits, so this writes the outputs too, each with a plan of its own.
/// The records and the summary go by the first one's. There must be at least one destination.
fn fit_to_budget(
    job: &mut Job<'_>,
    options: &Options,
    destinations: &[Destination],
    budget: u64,
) -> Result<Draft> {
    let first = budget::fit(job, options, &destinations[0].target, budget)?;

    let mut outputs = vec![first.output];
    for destination in &destinations[1..] {
        outputs.push(budget::fit(job, options, &destination.target, budget)?.output);
    }
    Ok(Draft {
        plan: first.plan,
        outputs,
        is_written: true,
    })
}

/// Refuses a sequence that would write or remove another file of the job.
fn check_no_frame_is_shared(request: &Request, draft: &Draft) -> Result<()> {
    let mut claims = Vec::new();
    for destination in &request.destinations {
        claims.push(Claim::of_target(
            &destination.target,
            destination.is_golden(),
        ));
    }
    for record in request.records.all() {
        claims.push(Claim::of_file(record));
    }

    clashes::check_no_frame_is_shared(&claims, &mut |index| {
        // Under a byte budget each output has its own length. A golden that is right has no output.
        let path = request.destinations[index].target.path();
        let mut outputs = draft.outputs.iter();
        match outputs.find(|output| output.target().path() == path) {
            Some(output) => Ok(output.encoding().timing.frames()),
            None => Ok(draft.plan.picture_count()),
        }
    })
}

/// Refuses an output that would replace a read-only file.
fn check_replaceable(outputs: &mut [Output], destinations: &[Destination]) -> Result<()> {
    for (output, destination) in outputs.iter_mut().zip(destinations) {
        // A golden may turn out to need no change, and then it may well be read-only.
        if destination.is_golden() {
            output.mark_as_golden();
        } else {
            output.check_replaceable()?;
        }
    }
    Ok(())
}

fn warn_of_large_files(job: &mut Job<'_>, outputs: &[Output]) {
    for output in outputs {
        if let Some(warning) = heavy_svg::warning(output) {
            job.warn(&warning);
        }

        let target = output.target();
        if target.format == Format::Gif && output.bytes() > LARGE_GIF_BYTES {
            job.warn(&format!(
                "{target} is over 10 MB, which GitHub refuses; try .webp or .mp4, {} or {}",
                Opt::Optimize,
                Opt::MaxBytes.with("10MB")
            ));
        }
    }
}
