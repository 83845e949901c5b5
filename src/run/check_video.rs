//! Checking a video by its recipe, since its lossy pixels cannot be compared.

use super::check::{check_bytes, plan_within};
use super::job::Job;
use crate::compare::Comparison;
use crate::decode::VideoIndex;
use crate::encode::Format;
use crate::error::{Error, ErrorKind, Result};
use crate::input::{FileKind, Input};
use crate::options::{Options, recipe_changes};
use crate::plan::Plan;

/// What could be found out about a video.
pub struct VideoCheck {
    /// Its frames are 0 unless the recipes were compared.
    pub comparison: Comparison,
    /// Why it may be stale though it matches.
    pub doubt: Option<&'static str>,
}

/// Checks that a file is a whole video of this format, within any `max-bytes`, and made with these options.
/// Of a Y4M it checks only that it starts as a video does.
pub fn check_video(options: &Options, file: &Input, format: Format) -> Result<VideoCheck> {
    let mut check = VideoCheck {
        comparison: check_bytes(options, file)?,
        doubt: None,
    };
    if !check.comparison.is_match() {
        return Ok(check);
    }

    let video = VideoIndex::find(file)?;
    let is_right_kind = match &video {
        Some(video) => video.format == format,
        None => !format.carries_recipe() && file.open()?.kind == FileKind::Video,
    };
    if !is_right_kind {
        return Err(Error::input(format!("it is no {format} video")).at(file));
    }

    let Some(VideoIndex { header, frames, .. }) = video else {
        return Ok(check);
    };
    let Some(recipe) = &header.recipe else {
        if options.no_recipe != Some(true) {
            check.doubt = Some("it carries no recipe");
        }
        return Ok(check);
    };

    let mut job = Job::default();
    job.audience.is_video = true;
    let options = job.options_for(options, file)?;
    let changes_in = |job: &mut Job<'_>, plan: &Plan| match job.recipe_of(plan, format) {
        Some(ours) => recipe_changes(recipe, &ours).map_err(|error| error.at(file)),
        None => Ok(vec!["options that are now too large for a recipe".into()]),
    };

    let plan = job.plan_for(&options, format)?;
    let mut changes = changes_in(&mut job, &plan)?;

    // Only encoding it again can tell what the budget would have given up.
    if let Some(budget) = options.max_bytes
        && !changes.is_empty()
    {
        match plan_within(&mut job, &options, format, budget.0) {
            Ok(fitted) => changes = changes_in(&mut job, &fitted)?,
            Err(error) if error.kind() == ErrorKind::Unsupported => {
                check.doubt = Some("fitting it to its bytes needs an encoder that is not here");
                return Ok(check);
            }
            Err(error) => return Err(error),
        }
    }

    let lacks_cells = plan.stored_cells().is_some_and(|cells| cells.rle.is_none());
    if lacks_cells || options.replay.is_some() {
        check.doubt = Some("its recipe leaves out the cells");
    }
    check.comparison = Comparison::of_recipes(&changes, frames);
    Ok(check)
}
