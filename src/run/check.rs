//! Comparing what options render with a golden file.

use std::io::BufReader;
use std::path::Path;
use std::sync::Arc;

use super::budget;
use super::job::Job;
use super::rendering::{Rendering, render_svg};
use super::same_bytes::has_same_bytes;
use super::scenes::Scenes;
use crate::compare::{Comparison, Depth, Outcome, compare, compare_states};
use crate::decode::{FrameReader, Header, MemoryCap, PictureFiles, sequence_of};
use crate::encode::Format;
use crate::error::Result;
use crate::input::Input;
use crate::options::{Options, recipe_in};
use crate::output::{OutputStorage, Target};
use crate::plan::Plan;
use crate::progress::Monitor;

/// Renders in memory and compares with a golden, which must also be within any `max-bytes`.
pub fn check(
    job: &mut Job<'_>,
    options: &Options,
    file: &Input,
    depth: Depth,
) -> Result<Comparison> {
    let format = Target::golden(file)?.format;
    let options = &job.options_for(options, file)?;
    let plan = match options.max_bytes {
        Some(budget) => plan_within(job, options, format, budget.0)?,
        None => job.plan_for(options, format)?,
    };
    plan.check_format(format).map_err(|error| error.at(file))?;
    if format.holds_states() {
        return check_states(job, &plan, file);
    }

    let Some(files) = find_golden(file, plan.picture_count())? else {
        return Ok(Comparison::missing());
    };
    let cap = MemoryCap::from_option(
        plan.settings.max_memory.0,
        memory_for_own_file(&plan, format),
    );
    let mut golden = files.open(&cap)?;

    let mut scenes = Scenes::new(Arc::clone(&plan));
    scenes.skip_to_start(&mut job.monitor)?;

    // The recipe is no part of what is compared, so the golden's own is taken, or none.
    let mut encoding = plan.encode_settings(format);
    encoding.recipe = golden.header().recipe.clone();

    // `--optimize` makes encoding slower than decoding, except for SVG.
    let is_quick = !encoding.optimize || format == Format::Svg;
    let is_identical =
        is_quick && has_same_bytes(&mut job.monitor, scenes.clone(), encoding, &files)?;

    let outcome = if is_identical {
        Outcome {
            frames: plan.picture_count(),
            ..Outcome::default()
        }
    } else {
        compare_pixels(&mut job.monitor, scenes, &mut *golden, depth)?
    };

    // If only flags such as `--theme` differ from the golden's recipe, the message names them.
    let restyled = match recipe_in(golden.header(), file.name()) {
        Ok(made_with) => plan
            .recipe_options(format)
            .and_then(|ours| made_with.restyling_to(&ours)),
        Err(_) => None,
    };
    let mut comparison = Comparison::new(outcome, Some(&plan), restyled.as_deref());
    if let Some(budget) = plan.settings.max_bytes {
        comparison.check_bytes(files.bytes(), budget.0);
    }
    Ok(comparison)
}

/// The files of a golden that should have so many `frames`. If a sequence has them all, files after
/// a break in its numbers do not count, since an update would leave those alone.
fn find_golden(file: &Input, frames: u64) -> Result<Option<PictureFiles>> {
    if let Some(sequence) = sequence_of(file) {
        let unbroken = sequence.unbroken(frames);
        if unbroken.len() as u64 >= frames {
            return Ok(Some(PictureFiles::Sequence(unbroken)));
        }
    }
    PictureFiles::find_golden(file)
}

/// Decodes the golden, and compares what it shows with the scenes.
fn compare_pixels(
    monitor: &mut Monitor<'_>,
    scenes: Scenes,
    golden: &mut dyn FrameReader,
    depth: Depth,
) -> Result<Outcome> {
    let plan = scenes.plan();
    monitor.begin_frames(Some(plan.picture_count()));

    if golden.as_svg().is_some() {
        return compare(golden, &mut render_svg(monitor, scenes)?, depth);
    }

    let header = Header {
        width: plan.painter.width(),
        height: plan.painter.height(),
        tick: golden.header().tick_to_compare_with(),
        plays: plan.settings.plays,
        recipe: None,
    };
    compare(golden, &mut Rendering::new(monitor, scenes, header), depth)
}

/// Compares the states of the cells in view with those in a `.npy`.
fn check_states(job: &mut Job<'_>, plan: &Arc<Plan>, file: &Input) -> Result<Comparison> {
    if file.is_missing() {
        return Ok(Comparison::missing());
    }
    let golden = BufReader::new(file.reader()?);

    let mut scenes = Scenes::new(Arc::clone(plan));
    scenes.skip_to_start(&mut job.monitor)?;
    let mut next_frame = || {
        let scene = scenes.next(&mut |work| job.monitor.poll(work))?;
        job.monitor.frame_done()?;
        Ok(scene
            .map(|scene| plan.painter.states(&scene))
            .unwrap_or_default())
    };

    let mut comparison = compare_states(golden, &file.to_string(), plan, &mut next_frame)?;
    if let Some(budget) = plan.settings.max_bytes {
        comparison.check_bytes(file.length().unwrap_or(0), budget.0);
    }
    Ok(comparison)
}

/// Checks all that can be known of a file without decoding it: that it is there, and within `max-bytes`.
pub fn check_bytes(options: &Options, file: &Input) -> Result<Comparison> {
    let Some(files) = PictureFiles::find_golden(file)? else {
        return Ok(Comparison::missing());
    };

    let mut comparison = Comparison::new(Outcome::default(), None, None);
    if let Some(budget) = options.max_bytes {
        comparison.check_bytes(files.bytes(), budget.0);
    }
    Ok(comparison)
}

/// Enough to decode what this plan writes. `--max-memory` does not limit the frames that are
/// written, so a low one must not keep them from being checked.
fn memory_for_own_file(plan: &Plan, format: Format) -> u64 {
    /// Decoded frames that may be in memory at once.
    const FRAMES_HELD: u64 = 6;
    /// Bytes that a decoded row may take besides one for each pixel.
    const ROW_OVERHEAD: u64 = 256;
    const SPARE_BYTES: u64 = 32 << 20;

    let width = plan.painter.width() as u64;
    let height = plan.painter.height() as u64;
    let frame_bytes = plan.painter.distinct_rows() as u64 * (width + ROW_OVERHEAD);

    // These decoders hold a whole frame at once, in RGBA.
    let decoder_bytes = if matches!(format, Format::Webp | Format::Svg) {
        4 * width * height
    } else {
        0
    };
    FRAMES_HELD * frame_bytes + decoder_bytes + SPARE_BYTES
}

/// What a budget would settle on. Only encoding can tell, so that happens in memory.
pub(super) fn plan_within(
    job: &mut Job<'_>,
    options: &Options,
    format: Format,
    budget: u64,
) -> Result<Arc<Plan>> {
    format.check_available(options.resolve()?.video_encoder)?;

    let target = Target::stored_in(OutputStorage::Memory, Path::new("golden"), Some(format))?;
    Ok(budget::fit(job, options, &target, budget)?.plan)
}
