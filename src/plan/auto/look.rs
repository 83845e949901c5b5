//! The faint grid that `--auto` adds to the look.

use crate::error::Result;
use crate::frame::Rgb;
use crate::life::Poll;
use crate::options::{Camera, Opt, Options, Scale, Settings};
use crate::plan::{Plan, Start, layout, picture};
use crate::render::{Color, LookOptions, Shape, Theme};

/// From this scale on, neighbouring cells would merge into one blot without a grid.
const LEAST_GRID_SCALE: u64 = 8;
/// Behind a spaceship only the grid shows the motion, so it starts sooner.
pub const LEAST_MOVING_GRID_SCALE: u64 = 4;

/// The lines differ from the dead colour by this much in each channel.
const GRID_CONTRAST: u8 = 28;

/// Whether the camera moves with something that leaves no wake to show the motion.
pub fn follows_spaceship(plan: &Plan) -> bool {
    plan.view.camera.is_some() && plan.settings.camera != Camera::Track
}

/// The grid that would help this plan at a scale, unless its look has one or something that serves as well.
pub fn grid_for(plan: &Plan, scale: Scale) -> Option<Color> {
    let settings = &plan.settings;
    let least_scale = if follows_spaceship(plan) {
        LEAST_MOVING_GRID_SCALE
    } else {
        LEAST_GRID_SCALE
    };
    let has_room = scale.pixels >= least_scale;

    // Lines would take room from a universe that is made to fit the picture, and so change its cells.
    if !has_room || are_cells_apart(settings) || layout::takes_pictures_shape(settings) {
        return None;
    }
    faint_grid(&plan.look_options())
}

/// Whether what was given leaves room for a grid to slide past a spaceship.
pub fn may_show_motion(options: &Options, settings: &Settings) -> bool {
    let is_too_small = |scale: Scale| scale.pixels < LEAST_MOVING_GRID_SCALE;

    match options.grid {
        Some(given) => given.is_some(),
        None => !are_cells_apart(settings) && !options.scale.is_some_and(is_too_small),
    }
}

fn are_cells_apart(settings: &Settings) -> bool {
    settings.gap > 0 || settings.shape != Shape::Square
}

/// A colour close to the dead one. None if that is transparent, or the theme has its own grid.
fn faint_grid(look: &LookOptions) -> Option<Color> {
    let in_theme = |theme: Theme| {
        let swatch = theme.swatch();
        let dead = match look.dead {
            Some(given) => given.in_theme(theme).to_rgb()?,
            None => look.rule_colors.first().copied().unwrap_or(swatch.dead),
        };
        swatch.grid.is_none().then(|| set_off_from(dead))
    };

    match look.theme {
        Theme::Auto => Some(Color::light_dark(
            in_theme(Theme::Light)?,
            in_theme(Theme::Dark)?,
        )),
        theme => in_theme(theme),
    }
}

/// A little darker than a light ground, and a little lighter than a dark one.
fn set_off_from(ground: Rgb) -> Color {
    let brightness: u32 = ground.into_iter().map(u32::from).sum();
    let is_light = brightness > 3 * 128;

    Color::opaque(ground.map(|channel| {
        if is_light {
            channel.saturating_sub(GRID_CONTRAST)
        } else {
            channel.saturating_add(GRID_CONTRAST)
        }
    }))
}

/// Gives a grid that was chosen for an `earlier` picture the colour that suits any new colours.
pub fn recolor_grid(options: &mut Options, earlier: &Options, poll: &mut Poll) -> Result<()> {
    if options.grid.is_none() || !options.chosen.contains(&Opt::Grid) {
        return Ok(());
    }

    let settings = options.resolve()?;
    let start = Start::new(&settings, None, poll)?;
    let grid_of = |options: &Options, settings: &Settings| {
        faint_grid(&picture::look_options(options, settings, &start))
    };

    // With the same colours the stored grid stays, whatever this release would choose.
    let ours = grid_of(options, &settings);
    if ours != grid_of(earlier, &earlier.resolve()?) {
        options.grid = ours.map(Some);
    }
    Ok(())
}

/// Sets a lower scale, and gives up a chosen grid that would drown cells of that size.
pub fn lower_scale(options: &mut Options, scale: Scale) {
    options.scale = Some(scale);
    if scale.pixels < LEAST_MOVING_GRID_SCALE && options.chosen.contains(&Opt::Grid) {
        options.grid = None;
    }
}
