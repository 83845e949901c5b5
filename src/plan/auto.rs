//! `--auto`: the camera, loop, frames, step and speed that show a start best.
//!
//! These choices may change between releases. A recipe holds them as ordinary options.

use std::sync::Arc;
use std::time::Duration;

use super::snapshots::Snapshots;
use super::{Behavior, BehaviorKind, Purpose, Start};
use crate::error::Result;
use crate::life::{CoreGrowth, Fate, Forecast, Poll, Rect, World, has_only_ships};
use crate::math::gcd;
use crate::options::{Camera, Direction, Options, Scale, Settings, Size};

const MAX_FRAMES: u64 = 600;

/// A run that has to skip generations aims at this many frames.
const USUAL_FRAMES: u64 = 400;

/// A pattern that is in its cycle this soon only had a spark out of place.
const SPARK_GENERATIONS: u64 = 2;

/// Generations for escaping ships to get clear, after the rest has settled.
const GETAWAY: u64 = 40;

/// A run of something that never settles lasts so many generations for each cell of its longer
/// side, within these limits.
const GENERATIONS_PER_CELL: u64 = 6;
const LEAST_GROWTH: u64 = 1200;
const MOST_GROWTH: u64 = 24_000;

const SMALL_SIDE: u64 = 100;

const HOLD_FIRST: Duration = Duration::from_millis(800);
const HOLD_LAST: Duration = Duration::from_millis(2000);

/// The longer side of the picture, in pixels.
const LEAST_SIDE: u64 = 128;
const USUAL_SIDE: u64 = 512;
const MOST_SIDE: u64 = 1280;

/// How a start is best shown.
enum Showing {
    Still,
    Loop {
        period: u64,
        camera: Camera,
    },
    /// From the start to an end, which is held.
    Run {
        generations: u64,
        camera: Camera,
    },
}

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

    let start = start_of(&settings, purpose.window(), poll)?;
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

/// Sets the loop, frames, step and speed. Returns the camera that goes with them.
fn choose_time(options: &mut Options, showing: Showing) -> Camera {
    let has_length = options.frames.is_some()
        || options.duration.is_some()
        || options.sheet.is_some()
        || options.until_stable == Some(true)
        || options.seamless == Some(false)
        || options.direction == Some(Direction::Bounce);

    match showing {
        Showing::Still => {
            if !has_length {
                options.frames = Some(1);
            }
            Camera::Fit
        }
        Showing::Loop { period, camera } => {
            let is_own_camera = options.follow == Some(true)
                || matches!(options.camera, Some(Camera::Zoom | Camera::Pan { .. }));
            choose_loop(options, period, !has_length && !is_own_camera);
            camera
        }
        Showing::Run { camera, .. } if options.seamless == Some(true) => match camera {
            Camera::Zoom => Camera::Core,
            other => other,
        },
        Showing::Run {
            generations,
            camera,
        } => {
            choose_run(options, generations);
            camera
        }
    }
}

fn best_showing(world: &World, forecast: &Forecast, poll: &mut Poll) -> Result<Showing> {
    let Some(behavior) = Behavior::of(world, forecast, poll)? else {
        return endless_run(world, forecast, poll);
    };
    let period = behavior.period();
    let settling = behavior.settles_after();
    let is_moving = behavior.displacement() != (0, 0);

    let showing = match behavior.kind() {
        BehaviorKind::Empty | BehaviorKind::StillLife if settling == 0 => Showing::Still,
        // A lone spark would be little but the blank that it leaves.
        BehaviorKind::Empty if settling <= SPARK_GENERATIONS => Showing::Still,
        BehaviorKind::Empty | BehaviorKind::StillLife => Showing::Run {
            generations: settling,
            camera: Camera::Fit,
        },
        BehaviorKind::Oscillator | BehaviorKind::Spaceship if settling <= SPARK_GENERATIONS => {
            let camera = Camera::Fit;
            Showing::Loop { period, camera }
        }
        BehaviorKind::Oscillator | BehaviorKind::Spaceship => Showing::Run {
            generations: settling + turns_to_see(period),
            camera: Camera::Fit,
        },
        BehaviorKind::Methuselah => Showing::Run {
            generations: settling + turns_to_see(period).max(GETAWAY),
            camera: Camera::Core,
        },
        BehaviorKind::Growing if period == 0 => return endless_run(world, forecast, poll),
        BehaviorKind::Gun | BehaviorKind::Puffer | BehaviorKind::Rake | BehaviorKind::Growing => {
            match forecast.fate {
                // A start that is all spaceships is a synthesis, which is there to be watched.
                Fate::Emits { since, .. } if has_only_ships(world, poll)? => Showing::Run {
                    generations: since - world.elapsed() + (3 * period).clamp(120, 600),
                    camera: Camera::Core,
                },
                _ if is_moving => Showing::Loop {
                    period,
                    camera: Camera::Track,
                },
                _ => Showing::Loop {
                    period,
                    camera: Camera::Core,
                },
            }
        }
    };
    Ok(showing)
}

/// Generations in which the eye can tell that something repeats.
fn turns_to_see(period: u64) -> u64 {
    (3 * period).clamp(12, 90)
}

/// For what grows, or has no known end.
fn endless_run(world: &World, forecast: &Forecast, poll: &mut Poll) -> Result<Showing> {
    let bounds = world.bounds();
    let side = bounds.map_or(0, Rect::longer_side);
    let wanted = side.saturating_mul(GENERATIONS_PER_CELL);

    let mut generations = wanted.clamp(LEAST_GROWTH, MOST_GROWTH);

    // The forecast gave up where stepping became slow, so a run that goes half as far is quick.
    if let Some(time) = forecast.gave_up_at {
        let affordable = (time - world.elapsed()) / 2;
        generations = generations.min(affordable.max(USUAL_FRAMES / 4));
    }

    let last = world.elapsed() + generations;
    let core = CoreGrowth::measure(world.clone(), generations, last, poll)?;
    let core_side = core.reached_by(last).map_or(0, Rect::longer_side);

    if world.extent().is_none() && core_side > side + side / 2 {
        let camera = Camera::Zoom;
        return Ok(Showing::Run {
            generations,
            camera,
        });
    }

    // Small machinery is best seen a generation at a time, and so is a soup that never settles.
    if side <= SMALL_SIDE || world.extent().is_some() {
        generations = USUAL_FRAMES - 1;
    }
    Ok(Showing::Run {
        generations,
        camera: Camera::Core,
    })
}

fn choose_loop(options: &mut Options, period: u64, may_loop: bool) {
    let most_frames = MAX_FRAMES / options.tween.unwrap_or(1).min(MAX_FRAMES);
    let least_step = period.div_ceil(most_frames);

    // A step that does not divide the period would make the loop longer, not shorter.
    let dividing = (least_step..=4 * least_step).find(|&step| period.is_multiple_of(step));
    let step = *options.step.get_or_insert(dividing.unwrap_or(least_step));
    let frames = period.div_ceil(step);

    if may_loop && options.seamless.is_none() {
        let turn = period / gcd(period, step);
        if turn <= most_frames {
            options.seamless = Some(true);
        } else {
            options.frames = Some(frames.min(most_frames));
        }
    }

    let milliseconds = match frames {
        ..=2 => 400,
        3..=4 => 250,
        5..=12 => 160,
        13..=40 => 100,
        41..=120 => 70,
        121..=300 => 50,
        _ => 40,
    };
    choose_delay(options, milliseconds);
}

fn choose_run(options: &mut Options, generations: u64) {
    let tween = options.tween.unwrap_or(1);
    let mut most_frames = MAX_FRAMES;
    if options.direction == Some(Direction::Bounce) {
        most_frames /= 2;
    }

    if options.duration.is_some() {
        choose_delay(options, 50);
    }
    let given_frames = frames_given(options);

    if options.step.is_none() {
        let shown = match given_frames {
            Some(frames) => frames,
            None if generations * tween < most_frames => most_frames,
            None => USUAL_FRAMES.min(most_frames),
        };
        let mut step = generations.div_ceil((shown / tween).max(2) - 1).max(1);

        // At an even step blinkers keep still, which is calmer and makes a smaller file.
        if step > 2 && given_frames.is_none() {
            step = step.next_multiple_of(2);
        }
        options.step = Some(step);
    }

    let step = options.step.unwrap_or(1);
    let needed = (generations.div_ceil(step) + 1) * tween;
    let frames = given_frames.unwrap_or(needed.min(most_frames));
    if given_frames.is_none() {
        options.frames = Some(frames);
    }

    let milliseconds = match frames {
        ..=12 => 300,
        13..=40 => 160,
        41..=100 => 100,
        101..=250 => 70,
        _ => 50,
    };
    choose_delay(options, milliseconds);

    if options.duration.is_none() && options.sheet.is_none() {
        options.hold_first.get_or_insert(HOLD_FIRST.into());
        options.hold_last.get_or_insert(HOLD_LAST.into());
    }
}

/// The number of frames, if the options decide it.
fn frames_given(options: &Options) -> Option<u64> {
    if options.duration.is_some() {
        return options.resolve().ok().map(|settings| settings.frames);
    }
    options.frames.or(options.sheet.map(u64::from))
}

fn choose_delay(options: &mut Options, milliseconds: u64) {
    let follows_from_duration = options.duration.is_some() && options.frames.is_some();
    if options.fps.is_none() && options.sheet.is_none() && !follows_from_duration {
        let each = (milliseconds / options.tween.unwrap_or(1)).max(20);
        options
            .delay
            .get_or_insert(Duration::from_millis(each).into());
    }
}

/// The camera, or the nearest one that the other options allow. None for the default.
fn usable(camera: Camera, settings: &Settings, world: &World) -> Option<Camera> {
    let has_room_for_densities = world.rule().states() < 240;
    let can_zoom = settings.can_zoom_out() && has_room_for_densities && settings.view.is_none();

    match camera {
        Camera::Fit => None,
        Camera::Zoom if !can_zoom => Some(Camera::Core),
        other => Some(other),
    }
}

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

/// Makes a plain run of a loop that would not close. False if the loop was not a choice of `--auto`.
pub fn give_up_loop(options: &mut Options) -> bool {
    if options.seamless != Some(true) || !options.chosen.contains(&"seamless") {
        return false;
    }

    options.seamless = None;
    options.frames = Some(USUAL_FRAMES);
    true
}

/// Shows the same generations in about `factor` times fewer frames. False if that is not left to
/// `--auto`, or too few are left.
pub fn thin_out(options: &mut Options, frames: u64, factor: u64) -> bool {
    const LEAST_FRAMES: u64 = 12;

    let is_chosen = |name: &str| options.chosen.contains(&name);
    if !is_chosen("step") || !is_chosen("frames") || options.duration.is_some() {
        return false;
    }
    if frames / factor < LEAST_FRAMES {
        return false;
    }

    let step = options.step.unwrap_or(1);
    if options.seamless != Some(true) {
        options.frames = Some((frames - 1).div_ceil(factor) + 1);
        options.step = Some(step * factor);
        return true;
    }

    // A loop stays exact only if the step divides it. Failing that, its last step is shorter.
    match (factor..=2 * factor).find(|&factor| frames.is_multiple_of(factor)) {
        Some(factor) => options.step = Some(step * factor),
        None if is_chosen("seamless") => {
            options.seamless = None;
            options.frames = Some(frames.div_ceil(factor));
            options.step = Some(step * factor);
        }
        None => return false,
    }
    true
}

/// Whether the two have the same rule, edges and starting cells.
pub fn have_same_start(ours: &Options, earlier: &Options, poll: &mut Poll) -> Result<bool> {
    let ours = start_of(&ours.only_universe().resolve()?, None, poll)?;

    // A recipe that had no room for its cells cannot tell, and the comparison then does.
    let lacks_cells = earlier
        .pattern
        .as_ref()
        .is_some_and(|source| source.pattern.is_none());
    if lacks_cells {
        return Ok(ours.cells_as_rle().is_none());
    }

    let settings = earlier.only_universe().resolve();
    let Ok(theirs) = settings.and_then(|settings| start_of(&settings, None, poll)) else {
        return Ok(false);
    };
    Ok(ours.world(poll)?.is_same_as(&theirs.world(poll)?))
}

fn start_of(settings: &Settings, window: Option<Size>, poll: &mut Poll) -> Result<Start> {
    let mut start = Start::new(settings, window, poll)?;
    start.draw_text_or_image(settings, poll)?;
    Ok(start)
}
