//! Comparing what a recipe renders, or any other animation, with a file.

mod comparison;
mod describe;
mod difference;
mod files;
mod remake;
mod rendering;

use std::path::Path;
use std::sync::Arc;

pub use comparison::Comparison;
pub use difference::{Difference, DifferenceKind};
pub use files::Files;
pub use remake::output_for;

use self::rendering::Rendering;
use super::budget;
use super::job::Job;
use super::output::Target;
use super::plan::Plan;
use super::recipe::{Recipe, read_note};
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::golden::{self, Film, Header, MemoryCap};

/// Words of stepping that may be spent on planning a recipe that came from a file.
const PLANNING_EFFORT: usize = 1 << 28;

/// Opens a picture or a PNG sequence, unless there is none at this path.
pub fn open_film(path: &Path) -> Result<Option<Box<dyn Film>>> {
    match Files::find(path)? {
        Some(files) => files.open(&MemoryCap::standard()).map(Some),
        None => Ok(None),
    }
}

/// The format that a golden's name stands for, which must be lossless.
pub fn golden_target(path: &Path) -> Result<Target> {
    let target = Target::new(path, None)?;
    if target.format.is_video() {
        return Err(Error::unsupported(format!(
            "{target}: a video is lossy and cannot be a golden; use GIF, PNG or WebP"
        )));
    }
    Ok(target)
}

/// Renders in memory and compares with a golden, which must also be within the recipe's `max-bytes`.
pub fn check(job: &mut Job<'_>, recipe: &Recipe, path: &Path) -> Result<Comparison> {
    let format = golden_target(path)?.format;
    let plan = match recipe.max_bytes {
        Some(budget) => plan_within(job, recipe, format, budget.0)?,
        None => job.plan(recipe, None)?,
    };
    let spec = plan.spec(format);
    spec.check().map_err(|error| error.at(path.display()))?;

    let Some(files) = Files::find_golden(path)? else {
        return Ok(Comparison::missing());
    };
    let cap = MemoryCap::from_option(recipe.max_memory(), memory_for_own_file(&plan, format));
    let mut golden = files.open(&cap)?;

    // The rendering has timing, to the millisecond, only if the golden has some to compare it with.
    let tick = golden.header().tick.and(Some(1));
    let header = Header {
        width: spec.width,
        height: spec.height,
        tick,
        plays: spec.plays,
        note: None,
    };
    let mut rendering = Rendering::start(job, plan.clone(), header)?;
    let outcome = golden::compare(&mut *golden, &mut rendering)?;

    let restyled = stored_recipe(golden.header()).and_then(|made| made.restyling_to(&plan.recipe));
    let mut comparison = Comparison::new(outcome, Some(&plan), restyled.as_deref());
    if let Some(budget) = recipe.max_bytes {
        comparison.check_bytes(files.bytes(), budget.0);
    }
    Ok(comparison)
}

/// Checks all that can be known of a file without decoding it: that it is there, and within `max-bytes`.
pub fn check_bytes(recipe: &Recipe, path: &Path) -> Result<Comparison> {
    let Some(files) = Files::find_golden(path)? else {
        return Ok(Comparison::missing());
    };
    let mut comparison = Comparison::new(golden::Outcome::default(), None, None);
    if let Some(budget) = recipe.max_bytes {
        comparison.check_bytes(files.bytes(), budget.0);
    }
    Ok(comparison)
}

/// Enough to decode what this plan writes. `--max-memory` does not limit the frames that are
/// written, so a low one must not keep them from being checked.
fn memory_for_own_file(plan: &Plan, format: Format) -> u64 {
    const FRAMES_HELD: u64 = 6;
    const ROW_OVERHEAD: u64 = 256;
    const SPARE: u64 = 32 << 20;

    let width = plan.painter.width() as u64;
    let height = plan.painter.height() as u64;
    let distinct_rows = height / plan.painter.block() as u64;
    let frame = distinct_rows * (width + ROW_OVERHEAD);

    let decoder = if format == Format::Webp {
        4 * width * height
    } else {
        0
    };
    FRAMES_HELD * frame + decoder + SPARE
}

/// What a budget would settle on. Only encoding can tell, so that happens in a scratch folder.
fn plan_within(
    job: &mut Job<'_>,
    recipe: &Recipe,
    format: Format,
    budget: u64,
) -> Result<Arc<Plan>> {
    format.check_available(recipe.video_encoder.unwrap_or_default())?;

    let scratch =
        tempfile::tempdir().map_err(|cause| Error::io("make", "a scratch folder", &cause))?;
    let target = Target::new(&scratch.path().join("golden"), Some(format))?;
    let (fit, _concession) = budget::fit(job, recipe, &target, budget)?;
    Ok(fit.plan)
}

/// Compares any animation with a file. A recipe in either lets the result name cells.
///
/// `open_actual` is given the file's header.
pub fn compare_with(
    expected: Option<Files>,
    cap: &MemoryCap,
    open_actual: impl FnOnce(&Header) -> Box<dyn Film>,
) -> Result<Comparison> {
    let Some(files) = expected else {
        return Ok(Comparison::missing());
    };
    let mut expected = files.open(cap)?;
    let mut actual = open_actual(expected.header());
    let outcome = golden::compare(&mut *expected, &mut *actual)?;

    let mut plan = None;
    if !outcome.findings.is_empty() {
        plan = stored_plan(actual.header()).or_else(|| stored_plan(expected.header()));
    }
    Ok(Comparison::new(outcome, plan.as_ref(), None))
}

fn stored_recipe(header: &Header) -> Option<Recipe> {
    read_note(header.note.as_ref()?).ok()
}

/// The plan of a picture's recipe, if it is quick to make and gives frames of the picture's size.
fn stored_plan(header: &Header) -> Option<Plan> {
    // Each poll costs something, so that the effort runs out even in an empty universe.
    const EFFORT_PER_POLL: usize = 16;

    let mut effort = 0;
    let mut poll = |work: usize| {
        effort += work + EFFORT_PER_POLL;
        if effort > PLANNING_EFFORT {
            return Err(Error::limit("the recipe takes too long to plan"));
        }
        Ok(())
    };
    let plan = Plan::new(&stored_recipe(header)?, None, &mut poll).ok()?;

    let fits = plan.painter.width() == header.width && plan.painter.height() == header.height;
    if fits { Some(plan) } else { None }
}
