//! `--max-bytes`: optimise, then lower the scale, then cut frames.

use std::sync::Arc;

use super::job::Job;
use super::output::{Output, Target};
use super::plan::Plan;
use super::recipe::{Recipe, Scale};
use super::records::Records;
use super::reel::Reel;
use crate::error::{Error, ErrorKind, Result};
use crate::words::counted;

/// An output within the budget, written but not yet committed.
pub struct Fit {
    pub plan: Arc<Plan>,
    pub output: Output,
}

/// The best animation that fits, and a line on what that took.
pub fn fit(
    job: &mut Job<'_>,
    recipe: &Recipe,
    target: &Target,
    budget: u64,
) -> Result<(Fit, String)> {
    let wanted = job.plan(
        &Recipe {
            optimize: Some(true),
            ..recipe.clone()
        },
        None,
    )?;
    let fit = search(job, &wanted, target, budget)?;
    let (from, to) = (&wanted, &fit.plan);
    let mut losses = Vec::new();
    if to.scale() != from.scale() {
        losses.push(format!(
            "lowered the scale from {} to {}",
            from.scale().pixels,
            to.scale().pixels
        ));
    }
    if to.schedule.frames() != from.schedule.frames() {
        losses.push(format!(
            "kept {} of {} frames",
            to.schedule.frames(),
            from.schedule.frames()
        ));
    }
    let losses = if losses.is_empty() {
        "gave up nothing".into()
    } else {
        losses.join(" and ")
    };
    Ok((fit, format!("to fit {}, {losses}", counted(budget, "byte"))))
}

fn search(job: &mut Job<'_>, wanted: &Arc<Plan>, target: &Target, budget: u64) -> Result<Fit> {
    // Size does not always fall with scale: 8 packs better than 7, and in video better than 1.
    // So go down a step at a time, and note where frames were cheapest.
    let (mut plan, mut cheapest) = (wanted.clone(), (u64::MAX, wanted.clone()));
    loop {
        match attempt(job, &plan, target, budget)? {
            Ok(fit) => return Ok(fit),
            Err(bytes_a_frame) if bytes_a_frame < cheapest.0 => {
                cheapest = (bytes_a_frame, plan.clone())
            }
            Err(_) => {}
        }
        let Some(smaller) = at_lower_scale(job, &plan)? else {
            break;
        };
        plan = smaller;
    }
    let mut candidates = vec![cheapest.1, plan];
    candidates.dedup_by_key(|plan| plan.scale());
    let is_loop = wanted.recipe.seamless == Some(true);
    let mut least = (u64::MAX, wanted.scale());
    for mut plan in candidates {
        if !is_loop {
            if let Some(fit) = longest_that_fits(job, &plan, target, budget)? {
                return Ok(fit);
            }
            plan = cut_to(job, &plan, 1)?;
        }
        let bytes =
            attempt(job, &plan, target, u64::MAX)?.map_or(u64::MAX, |fit| fit.output.bytes());
        least = std::cmp::min_by_key(least, (bytes, plan.scale()), |(bytes, _)| *bytes);
    }
    let what = if is_loop {
        "the whole loop"
    } else {
        "one frame"
    };
    Err(Error::limit(format!(
        "{target}: --max-bytes {budget} cannot be met; the least possible is {} bytes, for {what} at scale {}",
        least.0, least.1
    )))
}

fn at_lower_scale(job: &mut Job<'_>, plan: &Plan) -> Result<Option<Arc<Plan>>> {
    let pixels = plan.scale().pixels;
    if pixels <= plan.recipe.look().least_scale() {
        return Ok(None);
    }
    let scale = Scale {
        pixels: pixels - (pixels / 16).max(1),
        cells: 1,
    };
    match job.plan(
        &Recipe {
            scale: Some(scale),
            ..plan.recipe.clone()
        },
        None,
    ) {
        // The caption no longer fits.
        Err(error) if error.kind() == ErrorKind::InvalidOption => Ok(None),
        smaller => smaller.map(Some),
    }
}

/// The view stays as it was, so that the shorter animation is the start of the longer one.
fn cut_to(job: &mut Job<'_>, plan: &Plan, frames: u64) -> Result<Arc<Plan>> {
    let view = plan
        .still_view()
        .filter(|_| !plan.start.is_framed)
        .or(plan.recipe.view);
    job.plan(
        &Recipe {
            frames: Some(frames),
            view,
            ..plan.recipe.clone()
        },
        None,
    )
}

fn longest_that_fits(
    job: &mut Job<'_>,
    plan: &Plan,
    target: &Target,
    budget: u64,
) -> Result<Option<Fit>> {
    let (mut fits, mut too_many, mut best) = (0u64, plan.schedule.moments, None);
    while fits + 1 < too_many {
        let frames = fits.midpoint(too_many);
        let shorter = cut_to(job, plan, frames)?;
        match attempt(job, &shorter, target, budget)? {
            Ok(fit) => (fits, best) = (frames, Some(fit)),
            Err(_) => too_many = frames,
        }
    }
    Ok(best)
}

/// Renders a plan. Gives up as soon as it is over the budget, with the bytes that a frame took.
fn attempt(
    job: &mut Job<'_>,
    plan: &Arc<Plan>,
    target: &Target,
    budget: u64,
) -> Result<Result<Fit, u64>> {
    let mut outputs = job.open(plan, std::slice::from_ref(target), Some(budget))?;
    let rendered = job.render(
        &mut Reel::new(plan.clone(), false),
        &mut outputs,
        &mut Records::default(),
    );
    let output = outputs.remove(0);
    match output.is_over_budget() {
        true => Ok(Err(output.bytes() / output.frames_added().max(1))),
        false => rendered.map(|()| {
            Ok(Fit {
                plan: plan.clone(),
                output,
            })
        }),
    }
}
