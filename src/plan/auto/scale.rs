//! The scale that keeps a picture neither small nor huge.

use crate::options::{Scale, Settings};

/// The longer side of the picture, in pixels.
const LEAST_SIDE: u64 = 128;
const USUAL_SIDE: u64 = 512;
const MOST_SIDE: u64 = 1280;

/// The scale for a view whose longer side has so many cells.
pub fn scale_for(side: u64, settings: &Settings) -> Scale {
    const MOST_SCALE: u64 = 32;
    /// A picture may pass its usual size by half, to give a cell up to so many pixels.
    const CLEAR_SCALE: u64 = 4;

    let most_side = MOST_SIDE.saturating_sub(2 * u64::from(settings.padding));
    if side > most_side && settings.can_zoom_out() {
        return Scale::zoomed_out(side.div_ceil(most_side.max(1)));
    }

    let usual = (USUAL_SIDE / side).min(MOST_SCALE);
    let clear = (USUAL_SIDE * 3 / 2 / side).min(CLEAR_SCALE);
    let visible = (most_side / side).min(2);
    let least = LEAST_SIDE.div_ceil(side).max(settings.look().least_scale());
    Scale::enlarged(usual.max(clear).max(visible).max(least))
}
