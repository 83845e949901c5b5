//! The frames between two stops: where each looks, and which generation it shows.

use crate::fixed_point::{FRACTION_BITS, ONE, exp2, log2, multiply};
use crate::render::Viewport;

/// A zoom by less than this power of two is too slight to steer the centre by.
const LEAST_ZOOM: i64 = ONE / 256;

/// The view of each of so many frames. The last is `to`.
pub fn viewports(from: Viewport, to: Viewport, frames: u64) -> Vec<Viewport> {
    let mut viewports = Vec::new();
    for frame in 1..frames {
        let progress = (i128::from(frame) * i128::from(ONE) / i128::from(frames)) as i64;
        viewports.push(between(from, to, smoothstep(progress)));
    }
    viewports.push(to);
    viewports
}

/// Eases in and out. Both numbers are fixed point, from 0 to 1.
fn smoothstep(progress: i64) -> i64 {
    multiply(multiply(progress, progress), 3 * ONE - 2 * progress)
}

fn between(from: Viewport, to: Viewport, progress: i64) -> Viewport {
    // The closer end needs the more precision, so everything is measured from there.
    if from.pixel > to.pixel {
        return between(to, from, ONE - progress);
    }

    let start = log2(from.pixel as u128);
    let zoom = log2(to.pixel as u128) - start;
    let pixel = (exp2(start + multiply(zoom, progress)) as i128).clamp(from.pixel, to.pixel);

    // If the centre moves as the width grows, one point stays in its place, and nothing swings.
    let part_of = |distance: i128| {
        if zoom < LEAST_ZOOM {
            return (distance * i128::from(progress)) >> FRACTION_BITS;
        }
        proportion(distance, pixel - from.pixel, to.pixel - from.pixel)
    };
    Viewport {
        centre_x: from.centre_x + part_of(to.centre_x - from.centre_x),
        centre_y: from.centre_y + part_of(to.centre_y - from.centre_y),
        pixel,
        ..from
    }
}

/// `distance * part / whole`, to nine digits. The product itself would overflow.
fn proportion(distance: i128, part: i128, whole: i128) -> i128 {
    if part == 0 {
        return 0;
    }
    let power = log2(distance.unsigned_abs()) + log2(part as u128) - log2(whole as u128);
    distance.signum() * exp2(power) as i128
}

/// The generations that have passed by each frame of a move, of so many in all. They pass in
/// proportion to the width of the view, so that things seem to keep one speed.
pub fn generations_passed(from: Viewport, viewports: &[Viewport], generations: u64) -> Vec<u64> {
    let mut total: u128 = 0;
    let mut totals = Vec::new();
    let mut pixel_before = from.pixel;
    for viewport in viewports {
        total += (pixel_before + viewport.pixel) as u128;
        totals.push(total);
        pixel_before = viewport.pixel;
    }

    // With 64 bits of each, the product fits.
    let shift = 64_u32.saturating_sub(total.leading_zeros());
    let whole = total >> shift;
    let share_of = |part: u128| (u128::from(generations) * (part >> shift) + whole / 2) / whole;
    totals
        .into_iter()
        .map(|part| share_of(part) as u64)
        .collect()
}
