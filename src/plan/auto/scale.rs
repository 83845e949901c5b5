//! The scale that keeps a picture neither small nor huge.

use super::look::{LEAST_MOVING_GRID_SCALE, follows_spaceship};
use crate::life::Rect;
use crate::options::{Scale, Settings};
use crate::plan::Plan;

/// The longer side of the picture, in pixels.
const LEAST_SIDE: u64 = 128;
const USUAL_SIDE: u64 = 512;
pub const MOST_SIDE: u64 = 1280;

/// From so many cells to a pixel, a larger picture shows no more detail and only takes longer.
const FAR_ZOOM: u64 = 8;
const FAR_SIDE: u64 = 720;

/// The cells along a moving pattern that leave room for a margin and a grid.
pub const MOST_SIDE_FOR_MOVING_GRID: u64 = MOST_SIDE / LEAST_MOVING_GRID_SCALE - 20;

pub fn scale_for_plan(plan: &Plan) -> Scale {
    scale_for(plan.view_side(), follows_spaceship(plan), &plan.settings)
}

/// For a view that keeps still.
pub fn scale_for_view(view: Rect, settings: &Settings) -> Scale {
    scale_for(view.longer_side(), false, settings)
}

/// The scale for a view whose longer side has so many cells.
fn scale_for(side: u64, is_moving: bool, settings: &Settings) -> Scale {
    const MOST_SCALE: u64 = 32;
    /// A picture may pass its usual size by half, to give a cell up to so many pixels.
    const CLEAR_SCALE: u64 = 4;

    let mut most_side = MOST_SIDE;
    if side > FAR_ZOOM * MOST_SIDE {
        most_side = FAR_SIDE;
    }
    most_side = most_side.saturating_sub(2 * u64::from(settings.padding));
    if side > most_side && settings.can_zoom_out() {
        return Scale::zoomed_out(side.div_ceil(most_side.max(1)));
    }

    let usual = (USUAL_SIDE / side).min(MOST_SCALE);
    let clear = (USUAL_SIDE * 3 / 2 / side).min(CLEAR_SCALE);
    let mut visible = (most_side / side).min(2);
    if is_moving && side * LEAST_MOVING_GRID_SCALE < most_side {
        visible = LEAST_MOVING_GRID_SCALE;
    }
    let least = LEAST_SIDE.div_ceil(side).max(settings.look().least_scale());
    Scale::enlarged(usual.max(clear).max(visible).max(least))
}
