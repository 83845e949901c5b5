//! `--auto`: the camera, loop, frames, step, speed and look that show a start best. Also `--seed lively`.
//!
//! These choices may change between releases. A recipe holds them as ordinary options.

mod focus;
mod history;
mod look;
mod outlook;
mod scale;
mod seed;
mod showing;
mod time;
mod work_limit;

use std::sync::Arc;

pub use self::look::{grid_for, lower_scale, recolor_grid};
pub use self::scale::{scale_for_plan, scale_for_view};
pub use self::seed::choose_seed;
use self::showing::{Showing, known_showing};
use self::time::{
    FrameLimit, choose_time, choose_tween_for_grid, choose_tween_for_video,
    trade_tween_for_generations,
};
pub use self::time::{give_up_loop, thin_out};
use self::work_limit::{ONE_SECOND, WorkLimit};
use super::{Behavior, Purpose, Start, annotations};
use crate::error::Result;
use crate::life::{Forecast, Poll, World};
use crate::options::{Camera, Options, Settings};
use crate::render::Lattice;

/// What the outputs of a job ask of `--auto`.
#[derive(Clone, Copy, Default)]
pub struct Audience {
    /// Video is smooth at little cost, and has no size to keep within.
    pub is_video: bool,
    /// Whether cells are counted or saved. A choice that crops, repeats or marks them would change that data.
    pub reads_cells: bool,
}

/// The options with `--auto` replaced by its choices, and any forecast that holds for them.
pub fn choose_all_but_scale(
    given: &Options,
    purpose: Purpose,
    audience: Audience,
    poll: &mut Poll,
) -> Result<(Options, Option<Arc<Forecast>>)> {
    let mut options = given.opened_to_choice();
    let settings = match purpose {
        Purpose::Pictures => options.resolve()?,
        Purpose::Live { .. } => options.for_live_display().resolve()?,
    };

    let start = Start::new(&settings, Some(purpose), poll)?;
    let mut world = start.world(poll)?;
    world.advance_to(settings.skip, poll)?;
    let (mut showing, mut forecast) = study(&world, poll)?;

    let is_only_watched = !purpose.is_live() && !audience.reads_cells;
    let may_choose_view = is_only_watched && leaves_view_open(&options, &settings);
    if may_choose_view {
        choose_view(&mut options, &mut showing, &world, poll)?;
    }

    if !audience.reads_cells && history::is_suitable(&options, &settings) {
        history::choose(&mut options, &mut showing, &world, may_choose_view, poll)?;

        // The trails that it draws are cells, which have another fate.
        if options.history == Some(true) {
            forecast = None;
        }
    }

    if audience.is_video {
        choose_for_video(&mut options, &mut showing, &settings, &start, &world, poll)?;
    }

    if is_only_watched && audience.is_video {
        choose_tween_for_video(&mut options, showing);
    } else if is_only_watched && look::may_show_motion(&options, &settings) {
        choose_tween_for_grid(&mut options, showing);
    }

    let limit = FrameLimit::new(&options, audience, &world);
    let camera = choose_time(&mut options, showing, limit);
    if matches!(showing, Showing::Run(_)) && camera != Camera::Glide {
        trade_tween_for_generations(&mut options);
    }

    let has_chosen_view = may_choose_view && options.view.is_some();
    if !start.space.is_finite() && !has_own_camera(&options) && !has_chosen_view {
        options.camera = usable(camera, &settings, &world);
    }
    Ok((options, forecast.map(Arc::new)))
}

/// The way to show the pattern, and its forecast unless that would take long.
fn study(world: &World, poll: &mut Poll) -> Result<(Showing, Option<Forecast>)> {
    /// A forecast that cannot step this far would learn nothing.
    const LEAST_GENERATIONS: u64 = 1000;

    let mut work = WorkLimit::new(3 * ONE_SECOND / 2, world);
    let mut forecast = None;
    if work.covers(world, LEAST_GENERATIONS) {
        forecast = work.attempt(poll, |poll| Forecast::of(world, poll))?;
    }

    let mut showing = None;
    if let Some(forecast) = &forecast {
        let behavior = work.attempt(poll, |poll| Behavior::of(world, forecast, poll))?;
        if let Some(behavior) = behavior.flatten() {
            showing = known_showing(world, forecast, behavior, poll)?;
        }
    }

    match showing {
        Some(showing) => Ok((showing, forecast)),
        None => Ok((Showing::Run(outlook::endless_run(world, poll)?), forecast)),
    }
}

fn has_own_camera(options: &Options) -> bool {
    options.camera.is_some() || options.follow == Some(true)
}

/// Whether nothing that was given says what to show, or needs a view that is fitted to it.
fn leaves_view_open(options: &Options, settings: &Settings) -> bool {
    let has_camera = options.view.is_some() || has_own_camera(options);
    let has_own_universe = settings.size.is_some()
        || settings.board.is_some()
        || settings.text.is_some()
        || settings.image.is_some()
        || settings.soup_density().is_some();
    let has_annotations = settings.label.is_some() || annotations::areas(settings).next().is_some();
    let is_plain_layout = settings.lattice == Lattice::Square && settings.sheet.is_none();

    !has_camera && !has_own_universe && !has_annotations && is_plain_layout
}

/// Sets a view, where one shows the pattern better than any camera.
fn choose_view(
    options: &mut Options,
    showing: &mut Showing,
    world: &World,
    poll: &mut Poll,
) -> Result<()> {
    if world.extent().is_some() {
        options.view = focus::on_grid(world, showing.generations(), poll)?;
        return Ok(());
    }

    // A loop that was asked for shows other generations than the run would.
    let Showing::Run(run) = showing else {
        return Ok(());
    };
    if options.seamless == Some(true) {
        return Ok(());
    }

    if run.has_end {
        focus::on_reaction(run, world, options.skip.is_none(), poll)?;
    }
    options.view = run.view;
    if run.skip > 0 {
        options.skip = Some(run.skip);
    }
    Ok(())
}

/// Glides out from a small start, and fills the picture.
fn choose_for_video(
    options: &mut Options,
    showing: &mut Showing,
    settings: &Settings,
    start: &Start,
    world: &World,
    poll: &mut Poll,
) -> Result<()> {
    if let Showing::Run(run) = showing
        && options.view.is_none()
        && !has_own_camera(options)
        && (run.camera == Camera::Zoom || focus::starts_as_speck(run, world, poll)?)
    {
        run.camera = usable(Camera::Glide, settings, world).unwrap_or(run.camera);
    }

    // A universe of a set size has no more cells to fill the picture with.
    if options.pixels.is_some() && !start.space.is_framed {
        options.fill.get_or_insert(true);
    }
    Ok(())
}

/// The camera, or the nearest one that the other options allow. None for the default.
fn usable(camera: Camera, settings: &Settings, world: &World) -> Option<Camera> {
    /// A rule with more states leaves no room in a palette for densities and text.
    const MOST_STATES: u16 = 230;

    let has_room_for_densities = world.rule().states() <= MOST_STATES;
    let can_zoom = settings.can_zoom_out() && has_room_for_densities && settings.view.is_none();

    match camera {
        Camera::Fit => None,
        Camera::Zoom | Camera::Glide if !can_zoom => Some(Camera::Core),
        Camera::Glide if !settings.look().suits_any_scale() => Some(Camera::Zoom),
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
