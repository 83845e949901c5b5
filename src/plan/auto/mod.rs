//! `--auto`: the camera, loop, frames, step and speed that show a start best. Also `--seed lively`.
//!
//! These choices may change between releases. A recipe holds them as ordinary options.

mod scale;
mod seed;
mod showing;
mod time;

use std::sync::Arc;

pub use self::scale::scale_for;
pub use self::seed::choose_seed;
use self::showing::best_showing;
use self::time::choose_time;
pub use self::time::{give_up_loop, thin_out};
use super::snapshots::Snapshots;
use super::{Purpose, Start};
use crate::error::Result;
use crate::life::{Forecast, Poll, World};
use crate::options::{Camera, Options, Settings};

/// The options with `--auto` replaced by its choices, and the forecast that those rest on.
pub fn choose_all_but_scale(
    given: &Options,
    purpose: Purpose,
    poll: &mut Poll,
) -> Result<(Options, Arc<Forecast>)> {
    let mut options = given.opened_to_choice();
    let settings = match purpose {
        Purpose::Pictures => options.resolve()?,
        Purpose::Live { .. } => options.for_live_display().resolve()?,
    };

    let start = Start::new(&settings, Some(purpose), poll)?;
    let mut snapshots = Snapshots::new(&start, settings.skip, 0, None);
    let world = snapshots.world_at(settings.skip, poll)?;
    let forecast = snapshots.forecast(poll)?;

    let showing = best_showing(&world, &forecast, poll)?;
    let camera = choose_time(&mut options, showing);
    if !start.space.is_finite() && options.follow != Some(true) && options.camera.is_none() {
        options.camera = usable(camera, &settings, &world);
    }
    Ok((options, forecast))
}

/// The camera, or the nearest one that the other options allow. None for the default.
fn usable(camera: Camera, settings: &Settings, world: &World) -> Option<Camera> {
    /// A rule with more states leaves no room in a palette for densities and text.
    const MOST_STATES: u16 = 230;

    let has_room_for_densities = world.rule().states() <= MOST_STATES;
    let can_zoom = settings.can_zoom_out() && has_room_for_densities && settings.view.is_none();

    match camera {
        Camera::Fit => None,
        Camera::Zoom if !can_zoom => Some(Camera::Core),
        other => Some(other),
    }
}

/// Whether the two have the same rule, size, edges and starting cells.
pub fn have_same_start(ours: &Options, earlier: &Options, poll: &mut Poll) -> Result<bool> {
    // A soup may take its size from `--pixels` and the look.
    let ours = Start::new(&ours.resolve()?, None, poll)?;

    // A recipe that had no room for its cells cannot tell, and the comparison then does.
    let lacks_cells = earlier
        .pattern
        .as_ref()
        .is_some_and(|source| source.pattern.is_none());
    if lacks_cells {
        return Ok(ours.cells_as_rle().is_none());
    }

    let settings = earlier.only_universe().resolve();
    let Ok(theirs) = settings.and_then(|settings| Start::new(&settings, None, poll)) else {
        return Ok(false);
    };

    // With open edges a size is only a window, of which the world knows nothing.
    if ours.space.frame() != theirs.space.frame() {
        return Ok(false);
    }
    Ok(ours.world(poll)?.is_same_as(&theirs.world(poll)?))
}
