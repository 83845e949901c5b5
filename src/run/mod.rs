//! Doing a job: stepping a plan, and feeding its frames to files, a display or a comparison.
//!
//! [`run`] is the main job, and the place to start reading.

mod advice;
mod auto;
mod batch;
mod budget;
mod cells;
mod check;
#[cfg(feature = "cli")]
mod check_video;
mod cursor;
mod draft;
#[cfg(feature = "cli")]
mod explore;
mod goldens;
mod heavy_svg;
mod hints;
mod job;
mod kept_plot;
#[cfg(feature = "cli")]
mod neighbours;
mod pipeline;
mod play;
mod remake;
mod rendering;
mod replay;
mod request;
mod same_bytes;
mod scenes;
mod summary;
mod surprises;

use std::sync::Arc;

pub use budget::first_part;
pub use cells::{record_cells, record_numbers, record_plain_cells};
pub use check::{check, check_bytes};
#[cfg(feature = "cli")]
pub use check_video::{VideoCheck, check_video};
#[cfg(feature = "cli")]
pub use explore::{Dot, Exploration, Lens, Sight};
pub use goldens::write_clip;
pub use job::Job;
pub use kept_plot::KeptPlot;
#[cfg(feature = "cli")]
pub use neighbours::{check_goldens_are_apart, first_frame_of};
pub use play::Playback;
pub use remake::remake_arguments;
pub use request::{Destination, Request, Role};
pub use scenes::Scenes;
pub use summary::{Summary, Written};

use self::advice::Advice;
use self::draft::Draft;
use crate::error::Result;
use crate::options::Options;
use crate::plan::no_effect;

/// Writes everything that the request names, from one run of the universe.
pub fn run(job: &mut Job<'_>, asked: &Options, request: &Request) -> Result<Summary> {
    // Planning may take long, so first refuse what needs no plan.
    request.check_not_empty()?;
    request.check_names(asked)?;
    job.audience = request.audience();
    let destinations = goldens::without_up_to_date(job, asked, &request.destinations)?;
    request::check_destinations(asked, &destinations)?;

    // Plan, and open the outputs. Each goes to a temporary file for now.
    let options = goldens::with_earlier_choices(job, asked, &request.destinations)?;
    let mut draft = Draft::open(job, &options, request, &destinations)?;
    let plan = Arc::clone(&draft.plan);
    let mut records = request.open_records(job, &plan)?;

    // Files that are all up to date get a plan with no picture, which says nothing of their options.
    if !destinations.is_empty() || request.destinations.is_empty() {
        let for_frames = request.without_plot_options(&options);
        job.warn_all(no_effect::when_writing(
            &for_frames,
            &plan,
            &request.formats(),
        ));
    }

    // Step, paint and encode.
    let scenes = draft.render(job, &mut records)?;
    let advice = Advice::new(asked, &options, request, &draft, &scenes.observations);
    let frames = plan.schedule.frames();
    records.finish(&mut job.monitor, |monitor| {
        scenes.into_world(frames - 1, monitor)
    })?;

    // Only once everything is complete is any file replaced.
    job.deliver(&mut draft.outputs, &mut records)?;
    job.warn_all(advice::about_sizes(&draft.outputs));
    let written = job.commit(draft.outputs, records)?;

    Ok(Summary::new(
        &plan,
        frames,
        written,
        job.take_warnings(),
        advice,
    ))
}
