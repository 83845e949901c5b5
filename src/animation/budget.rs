//! `--max-bytes`: optimise, then lower the scale, then cut frames.

use std::sync::Arc;

use super::job::Job;
use super::output::{Output, Target};
use super::plan::Plan;
use super::recipe::{Recipe, Scale};
use super::reel::Reel;
use crate::error::{Error, ErrorKind, Result};
use crate::words::counted;

/// An output within the budget, written but not yet committed.
pub struct Fit {
    pub plan: Arc<Plan>,
    pub output: Output,
}

/// The best animation that fits, and a line on what that took.
pub fn fit(job: &mut Job<'_>, recipe: &Recipe, target: &Target, budget: u64) -> Result<(Fit, String)> {
    let wanted = job.plan(&Recipe { optimize: Some(true), ..recipe.clone() }, None)?;
    let fit = search(job, &wanted, target, budget)?;
    let (from, to) = (&wanted, &fit.plan);
    let mut losses = Vec::new();
    if to.scale() != from.scale() {
        losses.push(format!("lowered the scale from {} to {}", from.scale().pixels, to.scale().pixels));
    }
    if to.schedule.frames() != from.schedule.frames() {
        losses.push(format!("kept {} of {} frames", to.schedule.frames(), from.schedule.frames()));
    }
    let losses = if losses.is_empty() { "gave up nothing".into() } else { losses.join(" and ") };
    Ok((fit, format!("to fit {}, {losses}", counted(budget, "byte"))))
}

fn search(job: &mut Job<'_>, wanted: &Arc<Plan>, target: &Target, budget: u64) -> Result<Fit> {
    // Size does not always fall with scale (8 packs better than 7), so go down a step at a time.
    let mut plan = wanted.clone();
    loop {
        if let Some(fit) = attempt(job, &plan, target, budget)? {
            return Ok(fit);
        }
        let pixels = plan.scale().pixels;
        if pixels <= plan.recipe.look().least_scale() {
            break;
        }
        let scale = Scale { pixels: pixels - (pixels / 16).max(1), cells: 1 };
        match job.plan(&Recipe { scale: Some(scale), ..plan.recipe.clone() }, None) {
            Ok(smaller) => plan = smaller,
            // The caption no longer fits.
            Err(error) if error.kind() == ErrorKind::InvalidOption => break,
            Err(error) => return Err(error),
        }
    }

    let is_loop = plan.recipe.seamless == Some(true);
    let (mut fits, mut too_many, mut best) = (0u64, if is_loop { 0 } else { plan.schedule.moments }, None);
    while fits + 1 < too_many {
        let frames = fits.midpoint(too_many);
        // The view stays as it was, so that a shorter animation is the start of the longer one.
        let view = plan.still_view().filter(|_| !plan.start.is_framed).or(plan.recipe.view);
        plan = job.plan(&Recipe { frames: Some(frames), view, ..plan.recipe.clone() }, None)?;
        match attempt(job, &plan, target, budget)? {
            Some(fit) => (fits, best) = (frames, Some(fit)),
            None => too_many = frames,
        }
    }
    if let Some(fit) = best {
        return Ok(fit);
    }
    let least = attempt(job, &plan, target, u64::MAX)?.map_or(0, |fit| fit.output.bytes());
    let what = if is_loop { "the whole loop" } else { "one frame" };
    Err(Error::limit(format!(
        "{target}: --max-bytes {budget} cannot be met; the least possible is {least} bytes, for {what} at scale {}",
        plan.scale()
    )))
}

/// Renders a plan, giving up as soon as it is over the budget.
fn attempt(job: &mut Job<'_>, plan: &Arc<Plan>, target: &Target, budget: u64) -> Result<Option<Fit>> {
    let mut outputs = job.open(plan, std::slice::from_ref(target), Some(budget))?;
    let rendered = job.render(&mut Reel::new(plan.clone(), false), &mut outputs, &mut |_| Ok(()));
    match outputs.pop().filter(|output| !output.is_over_budget()) {
        Some(output) => rendered.map(|()| Some(Fit { plan: plan.clone(), output })),
        None => Ok(None),
    }
}
