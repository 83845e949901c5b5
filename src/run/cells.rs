//! The cells that an animation shows, without its pixels.

use std::sync::Arc;
use std::time::Duration;

use super::check::plan_within;
use super::job::Job;
use super::scenes::Scenes;
use crate::board::{Board, Recording};
use crate::error::{Error, Result};
use crate::input::Input;
use crate::options::{Opt, Options, Scale};
use crate::output::Target;
use crate::plan::{Plan, Purpose};
use crate::spelling::Argument;

/// The live cells in view in each frame or panel, to compare with the `actual` file.
pub fn record_cells(job: &mut Job<'_>, options: &Options, actual: &Input) -> Result<Recording> {
    if options.scale.is_some_and(Scale::is_zoomed_out) {
        return Err(Error::option(format!(
            "{} cannot compare a picture that is zoomed out; drop {}",
            Argument::Cells,
            Opt::Scale
        )));
    }

    let options = job.options_for(options, actual)?;
    let plan = match (options.max_bytes, Target::golden(actual)) {
        // A budget may have cut frames.
        (Some(budget), Ok(target)) => plan_within(job, &options, target.format, budget.0)?,
        _ => plan_with_every_cell(job, &options)?,
    };
    record(job, plan)
}

/// The same for a picture with no size of its own, no marks and no labels.
pub fn record_plain_cells(job: &mut Job<'_>, options: &Options) -> Result<Recording> {
    let plan = plain_plan(job, options)?;
    record(job, plan)
}

fn record(job: &mut Job<'_>, plan: Arc<Plan>) -> Result<Recording> {
    if plan.zooms() {
        return Err(Error::option(format!(
            "{} cannot compare a picture that zooms; drop {}",
            Argument::Cells,
            Opt::Camera.with("zoom")
        )));
    }
    if plan.scale().is_zoomed_out() {
        return Err(Error::option(format!(
            "{} cannot compare a picture that is zoomed out; drop {}",
            Argument::Cells,
            Opt::MaxBytes
        )));
    }

    let live_states = plan.painter.shades().live_states;
    let mut scenes = Scenes::new(plan.clone());
    let mut recording = Recording::new();

    while let Some(scene) = scenes.next(&mut |work| job.monitor.poll(work))? {
        for panel in scene.panels() {
            let mut cells = plan.painter.states(panel);
            for cell in &mut cells {
                *cell = u8::from(live_states.include(*cell));
            }
            let board = Board::from_cells(plan.painter.columns(), cells);
            recording.push(board, Duration::ZERO)?;
        }
    }
    Ok(recording)
}

/// The picture's own plan, since its size, marks and labels decide which cells there are to see.
/// Cells that are too many to draw in that way can still be compared, at a pixel each.
fn plan_with_every_cell(job: &mut Job<'_>, options: &Options) -> Result<Arc<Plan>> {
    if let Ok(plan) = job.plan(options, Purpose::Pictures)
        && !plan.scale().is_zoomed_out()
    {
        return Ok(plan);
    }

    plain_plan(job, options)
}

fn plain_plan(job: &mut Job<'_>, options: &Options) -> Result<Arc<Plan>> {
    let mut plain = options.without_decoration();
    plain.scale = Some(Scale::enlarged(1));
    job.plan(&plain, Purpose::Pictures)
}
