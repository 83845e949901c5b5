//! Comparing what a recipe renders, or any other animation, with a file.

mod comparison;

use std::path::Path;
use std::sync::Arc;

pub use comparison::{Comparison, Difference, DifferenceKind};

use super::budget;
use super::job::Job;
use super::output::{Sequence, Target};
use super::plan::Plan;
use super::recipe::{Recipe, read_note};
use super::reel::Reel;
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::golden::{self, Film, Header, Shown};

/// Words of stepping spent on a stranger's recipe, just to name cells instead of pixels.
const NAMING_EFFORT: usize = 1 << 28;

/// Opens a picture or a PNG sequence, unless there is none at this path.
pub fn open_film(path: &Path) -> Result<Option<Box<dyn Film>>> {
    match Sequence::named_by(path).map(|sequence| sequence.frames_of_any_producer()) {
        Some(files) if files.is_empty() => Ok(None),
        Some(files) => golden::open_sequence(files.into_iter().map(|(_, path)| path).collect()).map(Some),
        None if matches!(path.try_exists(), Ok(false)) => Ok(None),
        None => golden::open_file(path).map(Some),
    }
}

/// A plan's frames, as a decoder would show them.
struct Rendering<'a, 'j> {
    header: Header,
    reel: Reel,
    job: &'a mut Job<'j>,
    frame: u64,
}

impl Film for Rendering<'_, '_> {
    fn header(&self) -> &Header {
        &self.header
    }

    fn next_frame(&mut self) -> Result<Option<Shown>> {
        let Some(scene) = self.reel.next(&mut |work| self.job.monitor.poll(work))? else { return Ok(None) };
        let plan = self.reel.plan();
        let (raster, milliseconds) =
            (plan.painter.paint(&scene), plan.timing.milliseconds(&(self.frame..self.frame + 1)));
        self.frame += 1;
        self.job.monitor.frame_done()?;
        Ok(Some(Shown {
            pixels: raster.pixels(&raster.whole(), &plan.painter.look.palette),
            nanoseconds: milliseconds * 1_000_000,
        }))
    }
}

/// The format that a golden's name stands for, which must be lossless.
pub fn golden_target(path: &Path) -> Result<Target> {
    let target = Target::new(path, None)?;
    match target.format.is_video() {
        true => Err(Error::unsupported(format!(
            "{target}: a video is lossy and cannot be a golden; use GIF, PNG or WebP"
        ))),
        false => Ok(target),
    }
}

/// Renders in memory and compares with a golden.
pub fn check(job: &mut Job<'_>, recipe: &Recipe, path: &Path) -> Result<Comparison> {
    let format = golden_target(path)?.format;
    let plan = match recipe.max_bytes {
        Some(budget) => plan_within(job, recipe, format, budget.0)?,
        None => job.plan(recipe, None)?,
    };
    let spec = plan.spec(format);
    spec.check().map_err(|error| error.at(path.display()))?;
    let Some(mut golden) = open_film(path)? else { return Ok(Comparison::missing()) };
    let tick = golden.header().tick.map(|_| 1);
    let header = Header { width: spec.width, height: spec.height, tick, plays: spec.plays, note: None };
    let mut reel = Reel::new(plan.clone(), false);
    job.wind(&mut reel)?;
    let outcome = golden::compare(&mut *golden, &mut Rendering { header, reel, job, frame: 0 })?;
    let restyled = golden
        .header()
        .note
        .as_ref()
        .and_then(|note| read_note(note).ok())
        .and_then(|made| made.restyling_to(&plan.recipe));
    Ok(Comparison::new(outcome, Some(&plan), restyled.as_deref()))
}

/// What a budget would settle on. Only encoding can tell, so that happens in a scratch folder.
fn plan_within(job: &mut Job<'_>, recipe: &Recipe, format: Format, budget: u64) -> Result<Arc<Plan>> {
    format.check_available(recipe.video_encoder.unwrap_or_default())?;
    let scratch = tempfile::tempdir().map_err(|cause| Error::io("make", "a scratch folder", &cause))?;
    let target = Target::new(&scratch.path().join("golden"), Some(format))?;
    budget::fit(job, recipe, &target, budget).map(|(fit, _)| fit.plan)
}

/// Compares any animation with a file. A recipe in either lets the result name cells.
pub fn compare_with(
    expected: &Path,
    actual: impl FnOnce(&Header) -> Result<Box<dyn Film>>,
) -> Result<Comparison> {
    let Some(mut expected) = open_film(expected)? else { return Ok(Comparison::missing()) };
    let mut actual = actual(expected.header())?;
    let outcome = golden::compare(&mut *expected, &mut *actual)?;
    let plan_of = |header: &Header| {
        let mut effort = NAMING_EFFORT;
        let mut poll = |work: usize| {
            effort.checked_sub(work + 16).map(|left| effort = left).ok_or_else(|| Error::limit(""))
        };
        let plan = Plan::new(&read_note(header.note.as_ref()?).ok()?, None, &mut poll).ok()?;
        ((plan.painter.width(), plan.painter.height()) == (header.width, header.height)).then_some(plan)
    };
    let plan = [actual.header(), expected.header()]
        .into_iter()
        .filter(|_| !outcome.findings.is_empty())
        .find_map(plan_of);
    Ok(Comparison::new(outcome, plan.as_ref(), None))
}
