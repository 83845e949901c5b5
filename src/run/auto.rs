//! Planning with `--auto`: its choices, the scale, and keeping the GIF small.

use super::cursor::Cursor;
use crate::decode::find_header;
use crate::encode::Format;
use crate::error::{Error, ErrorKind, Result};
use crate::input::Input;
use crate::life::Poll;
use crate::options::{Opt, Options, Scale, recipe_in};
use crate::plan::auto::Audience;
use crate::plan::{Plan, Purpose, auto};

/// The GIF is to be under 5 MB. Its size is only estimated, so the aim is lower.
const GIF_BYTES: u64 = 4_200_000;

/// For the estimate, one frame in so many is compressed, within these limits.
const FRAMES_PER_SAMPLE: u64 = 16;
const LEAST_SAMPLES: u64 = 4;
const MOST_SAMPLES: u64 = 12;

/// The picture shrinks no further than this before frames are given up instead.
const LEAST_SHRUNK_SIDE: usize = 400;

/// The plan for options that have `--auto`.
pub fn plan(
    options: &Options,
    purpose: Purpose,
    audience: Audience,
    poll: &mut Poll,
) -> Result<Plan> {
    let (mut options, forecast) = auto::choose_all_but_scale(options, purpose, audience, poll)?;
    let plan_for = |options: &Options, poll: &mut Poll| {
        Plan::with_forecast(options, purpose, forecast.clone(), poll)
    };

    let is_drawn = matches!(purpose, Purpose::Pictures);
    let is_scale_open =
        options.scale.is_none() && options.pixels.is_none() && options.sheet.is_none();

    // No plan zooms out of a view unasked, so a large one needs a scale for the first plan.
    if is_scale_open
        && options.chosen.contains(&Opt::View)
        && let Some(view) = options.view
    {
        options.scale = Some(auto::scale_for_view(view, &options.resolve()?));
    }

    let mut plan = match plan_for(&options, poll) {
        Err(error) if error.kind() == ErrorKind::Limit && auto::give_up_loop(&mut options) => {
            plan_for(&options, poll)?
        }
        planned => planned?,
    };
    if !is_drawn {
        return Ok(plan);
    }

    let chooses_scale = is_scale_open && !plan.zooms();
    let mut scale = plan.scale();
    if chooses_scale {
        scale = auto::scale_for_plan(&plan);
        options.scale = Some(scale);
    }

    // A grid is kept only if the picture and the file have room for it.
    if options.grid.is_none()
        && let Some(color) = auto::grid_for(&plan, scale)
    {
        let mut ruled = options.clone();
        ruled.grid = Some(Some(color));

        match plan_for(&ruled, poll) {
            Ok(plan) => {
                if audience.is_video || estimate_gif_bytes(&plan, poll)? <= GIF_BYTES {
                    return Ok(plan);
                }
            }
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            // The lines do not fit. Any other fault comes up again without them.
            Err(_) => {}
        }
    }

    if chooses_scale {
        plan = plan_for(&options, poll)?;
    }
    if audience.is_video {
        return Ok(plan);
    }

    loop {
        let bytes = estimate_gif_bytes(&plan, poll)?;
        if bytes <= GIF_BYTES {
            return Ok(plan);
        }

        if chooses_scale && let Some(scale) = smaller_scale(&plan, bytes) {
            options.scale = Some(scale);
            plan = plan_for(&options, poll)?;
        } else if auto::thin_out(
            &mut options,
            plan.schedule.positions,
            bytes.div_ceil(GIF_BYTES),
        ) {
            plan = plan_for(&options, poll)?;
        } else {
            return Ok(plan);
        }
    }
}

/// A scale that brings a GIF of so many bytes nearer to the aim, unless the picture is small already.
fn smaller_scale(plan: &Plan, bytes: u64) -> Option<Scale> {
    let scale = plan.scale();
    let least = plan.settings.look().least_scale();
    if scale.pixels <= least {
        return None;
    }

    // Bytes go about with the scale, and not with its square.
    let wanted = scale.pixels * GIF_BYTES / bytes;
    let smaller = Scale::enlarged(wanted.clamp(least.max(scale.pixels / 2), scale.pixels - 1));

    let side = smaller.pixels_for(plan.view_side()) as usize;
    (side >= LEAST_SHRUNK_SIDE).then_some(smaller)
}

/// The size of the plan as a GIF, going by a few frames.
fn estimate_gif_bytes(plan: &Plan, poll: &mut Poll) -> Result<u64> {
    let positions = plan.schedule.positions;
    let frames = plan.picture_count();

    // No frame takes more than two bytes a pixel, so a small job needs no estimate.
    let pixels = (plan.painter.width() * plan.painter.height()) as u64;
    let encoding = plan.encode_settings(Format::Gif);
    if frames == 1 || 2 * pixels * frames <= GIF_BYTES || encoding.check().is_err() {
        return Ok(0);
    }
    let Some(mut compressor) = encoding.compressor() else {
        return Ok(0);
    };

    let wanted = (positions / FRAMES_PER_SAMPLE).clamp(LEAST_SAMPLES, MOST_SAMPLES);
    let samples = wanted.min(positions / 2);
    let needs_census = plan.painter.shows_population();
    let mut cursor = Cursor::new(plan, poll)?;
    let mut bytes = 0;
    for sample in 0..samples {
        // The middle of each equal part of the run.
        let position = ((2 * sample + 1) * positions / (2 * samples)).max(1);
        let before = cursor.scene(plan, position - 1, needs_census, poll)?;
        let before = plan.painter.paint(&before);
        let frame = cursor.scene(plan, position, needs_census, poll)?;
        let frame = plan.painter.paint(&frame);

        let packet = compressor
            .compress(Some(&before), &frame)
            .map_err(|cause| Error::io("compress", "a frame", &cause))?;
        bytes += packet.bytes.len() as u64;
    }
    Ok(bytes * frames / samples.max(1))
}

/// The options with the choices that `--auto` and `--seed lively` made for the `golden`, if that is
/// there and has the same start. So a release that chooses better fails no golden.
pub fn with_earlier_choices(options: &Options, golden: &Input, poll: &mut Poll) -> Result<Options> {
    // A FIFO or a device holds no picture, and reading it could block.
    let is_readable = || golden.length().is_some() || golden.is_folder();
    if !options.has_open_choices() || !is_readable() {
        return Ok(options.clone());
    }

    // What is wrong with the picture is for the comparison to say.
    if let Ok(Some(header)) = find_header(golden)
        && let Ok(earlier) = recipe_in(&header, golden.name())
        && let Some(mut seeded) = options.with_seed_of(&earlier)
        && let Some(mut reused) = with_same_times(&seeded, &earlier, poll)?
    {
        // Of all the choices, only this one has a say in the starting cells.
        seeded.history = reused.history;
        if auto::have_same_start(&seeded, &earlier, poll)? {
            auto::recolor_grid(&mut reused, &earlier, poll)?;
            return Ok(reused);
        }
    }
    Ok(options.clone())
}

/// The options with any choices of `--auto` from an `earlier` recipe. None if that was made for
/// other frames, which may suit other choices and another seed.
fn with_same_times(
    options: &Options,
    earlier: &Options,
    poll: &mut Poll,
) -> Result<Option<Options>> {
    if options.is_auto() {
        return Ok(options.with_choices_of(earlier));
    }

    match Plan::new(options, Purpose::Pictures, poll) {
        Ok(plan) if plan.options().has_times_of(earlier) => Ok(Some(options.clone())),
        Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
        // If the options are at fault, planning them again will say so.
        _ => Ok(None),
    }
}
