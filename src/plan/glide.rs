//! `--camera glide`: a view that widens smoothly, and holds its subject in every frame.
//!
//! The subject only ever grows. So a mean of its sides over the frames to come holds it too, and
//! has none of its jumps.

use super::Schedule;
use super::zoom::Subject;
use crate::error::{Error, Result};
use crate::limits::MAX_TOUR_FRAMES;
use crate::options::{Opt, Scale, Size};
use crate::render::{CELL, FineRect, Viewport};

/// A mean looks ahead by one part in so many of the run.
const LOOKAHEAD_DIVISOR: usize = 8;

/// The view of each position, in a picture of `window` pixels. None is closer than `closest`.
pub fn viewports(
    subject: &Subject,
    schedule: &Schedule,
    window: Size,
    closest: Scale,
) -> Result<Vec<Viewport>> {
    if schedule.positions > MAX_TOUR_FRAMES {
        return Err(Error::limit(format!(
            "{} is limited to a million frames; lower {}",
            Opt::Camera.with("glide"),
            Opt::Frames
        )));
    }

    let mut subjects = Vec::new();
    for position in 0..schedule.positions {
        subjects.push(FineRect::of(subject.at(schedule.time_at(position))));
    }

    // The first mean turns jumps into slopes, and the second rounds the slopes' ends.
    let smoothed = |edge_of: fn(&FineRect) -> i128| {
        let places: Vec<i128> = subjects.iter().map(edge_of).collect();
        means_ahead(&means_ahead(&places))
    };
    let left = smoothed(|sides| sides.left);
    let top = smoothed(|sides| sides.top);
    let right = smoothed(|sides| sides.right);
    let bottom = smoothed(|sides| sides.bottom);

    let least_pixel = i128::from(closest.cells) * CELL / i128::from(closest.pixels);
    let mut viewports = Vec::new();
    for position in 0..left.len() {
        let sides = FineRect {
            left: left[position],
            top: top[position],
            right: right[position],
            bottom: bottom[position],
        };
        let mut viewport = Viewport::around(sides, window.width as u32, window.height as u32);
        viewport.pixel = viewport.pixel.max(least_pixel);
        viewports.push(viewport);
    }
    Ok(viewports)
}

/// For each place, the mean of it and those just after it. The last stands in for any beyond the end.
fn means_ahead(places: &[i128]) -> Vec<i128> {
    let count = places.len().div_ceil(LOOKAHEAD_DIVISOR);
    let place_at = |index: usize| places[index.min(places.len() - 1)];

    let mut sum: i128 = (0..count).map(place_at).sum();
    let mut means = Vec::new();
    for (index, place) in places.iter().enumerate() {
        means.push(sum / count as i128);
        sum += place_at(index + count) - place;
    }
    means
}
