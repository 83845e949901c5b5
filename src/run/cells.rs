//! The cells that an animation shows, without its pixels.

use std::sync::Arc;
use std::time::Duration;

use super::check::plan_within;
use super::job::Job;
use super::scenes::Scenes;
use crate::board::{Board, Meaning, NpyReader, Recording};
use crate::compare::{NumberStream, Numbers};
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::input::Input;
use crate::limits::MAX_FRAMES;
use crate::options::{Direction, Opt, Options, Scale};
use crate::output::Target;
use crate::plan::{Plan, Purpose};
use crate::spelling::Argument;

/// The live cells in view in each frame or panel, to compare with the `actual` file.
pub fn record_cells(job: &mut Job<'_>, options: &Options, actual: &Input) -> Result<Recording> {
    let plan = plan_for(job, options, actual)?;
    record(job, plan, Detail::LiveCells)
}

/// The same with their states, or with the very numbers of a recording that has levels.
pub fn record_numbers(
    job: &mut Job<'_>,
    options: &Options,
    actual: &Input,
) -> Result<NumberStream<'static>> {
    let plan = plan_for(job, options, actual)?;
    let (Some(source), Meaning::Levels) = (&plan.settings.replay, plan.start.meaning()) else {
        return Ok(Numbers::of_recording(record(job, plan, Detail::States)?));
    };

    let schedule = &plan.schedule;
    let is_in_order = schedule.direction == Direction::Forward && !schedule.is_tour();
    if plan.still_view() != plan.start.space.frame() || !is_in_order {
        return Err(Error::option(
            "levels are compared only as whole boards, in the order of their recording",
        ));
    }

    let boards = Numbers::of_array(NpyReader::open(source.file()?)?);
    let shown = boards
        .skip(schedule.first as usize)
        .step_by(schedule.step.min(MAX_FRAMES) as usize);
    Ok(Box::new(
        shown.take(schedule.positions.div_ceil(schedule.tween) as usize),
    ))
}

/// How much of a cell is recorded.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    LiveCells,
    States,
}

fn plan_for(job: &mut Job<'_>, options: &Options, actual: &Input) -> Result<Arc<Plan>> {
    if options.scale.is_some_and(Scale::is_zoomed_out) {
        return Err(zoomed_out_by(Opt::Scale));
    }

    if options.crossfade.is_some() && options.resolve()?.fading_frames()? > 0 {
        return Err(Error::option(format!(
            "{} cannot compare frames that blend two generations; drop {}",
            Argument::Cells,
            Opt::Crossfade
        )));
    }

    let options = job.options_for(options, actual)?;
    match (options.max_bytes, Target::golden(actual)) {
        // A budget may have cut frames.
        (Some(budget), Ok(target)) => plan_within(job, &options, target.format, budget.0),
        _ => plan_with_every_cell(job, &options),
    }
}

fn zoomed_out_by(cause: Opt) -> Error {
    Error::option(format!(
        "{} cannot compare a picture that is zoomed out; drop {cause}",
        Argument::Cells
    ))
}

/// The live cells of a picture with no size of its own, no marks and no labels.
pub fn record_plain_cells(job: &mut Job<'_>, options: &Options) -> Result<Recording> {
    let plan = plain_plan(job, options)?;
    record(job, plan, Detail::LiveCells)
}

fn record(job: &mut Job<'_>, plan: Arc<Plan>, detail: Detail) -> Result<Recording> {
    plan.start
        .check_has_cells("comparing with live and dead cells")?;
    if plan.zooms() {
        return Err(Error::option(format!(
            "{} cannot compare a picture that zooms; drop {}",
            Argument::Cells,
            plan.zoomer()
        )));
    }
    if plan.scale().is_zoomed_out() {
        return Err(zoomed_out_by(Opt::MaxBytes));
    }

    let live_states = plan.painter.shades().live_states;
    let mut scenes = Scenes::new(plan.clone());
    let mut recording = match detail {
        Detail::LiveCells => Recording::new(),
        Detail::States => Recording::of_states(),
    };

    while let Some(scene) = scenes.next(&mut |work| job.monitor.poll(work))? {
        for panel in scene.panels() {
            let mut cells = plan.painter.states(panel);
            if detail == Detail::LiveCells {
                for cell in &mut cells {
                    *cell = u8::from(live_states.include(*cell));
                }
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
    if let Ok(plan) = job.plan_for(options, Format::Npy)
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
