//! The loop, frames, step and speed for a way of showing a pattern.

use std::time::Duration;

use super::Audience;
use super::showing::{Showing, USUAL_FRAMES};
use super::work_limit::HUGE_POPULATION;
use crate::encode::Ratio;
use crate::life::World;
use crate::math::gcd;
use crate::options::{Camera, Direction, Opt, Options};

const MAX_FRAMES: u64 = 600;

/// A run is at least so many times as long as its crossfade.
const FRAMES_PER_FADING_FRAME: u64 = 2;

/// A step of more generations than this is likely to be taken by HashLife.
const LEAST_LEAP: u64 = 100;

const HOLD_FIRST: Duration = Duration::from_millis(800);
const HOLD_LAST: Duration = Duration::from_millis(2000);

/// A moving camera looks smooth with frames of this many milliseconds.
const SMOOTH_DELAY: u64 = 40;
const MOST_TWEEN: u64 = 100;

/// The frames that a loop or a run may have, those of `--tween` included.
#[derive(Clone, Copy)]
pub struct FrameLimit {
    most: u64,
    /// For a run that has to skip generations.
    usual: u64,
}

impl FrameLimit {
    pub fn new(options: &Options, audience: Audience, world: &World) -> Self {
        const MOST_DIVISOR: u64 = 8;

        // Frames take long to draw for a huge pattern, so it gets fewer with each doubling of its cells.
        let hugeness = world.population() / HUGE_POPULATION;
        let divisor = match hugeness.checked_ilog2() {
            Some(doublings) => MOST_DIVISOR.min(2 + u64::from(doublings)),
            None => 1,
        };

        let mut limit = Self {
            most: MAX_FRAMES / divisor,
            usual: USUAL_FRAMES / divisor,
        };

        // In a video, the frames between two generations cost next to nothing.
        if audience.is_video {
            limit.most *= options.tween.unwrap_or(1);
            limit.usual *= options.tween.unwrap_or(1);
        }
        limit
    }
}

/// The milliseconds for each generation that is shown, in a loop of so many.
fn loop_pace(generations: u64) -> u64 {
    match generations {
        ..=2 => 400,
        3..=4 => 250,
        5..=12 => 160,
        13..=40 => 100,
        41..=120 => 70,
        121..=300 => 50,
        _ => 40,
    }
}

/// The same in a run.
fn run_pace(generations: u64) -> u64 {
    match generations {
        ..=12 => 300,
        13..=40 => 160,
        41..=100 => 100,
        101..=250 => 70,
        _ => 50,
    }
}

/// Whether the options leave it open how many frames show each generation.
fn leaves_tween_open(options: &Options) -> bool {
    // Whoever gives one of these has a pace in mind.
    options.tween.is_none()
        && options.frames.is_none()
        && options.delay.is_none()
        && options.sheet.is_none()
}

/// Has a grid slide past a fast spaceship in small steps. At half a cell, it could be going either way.
pub fn choose_tween_for_grid(options: &mut Options, showing: Showing) {
    const STEPS_PER_CELL: u64 = 4;

    let Showing::Loop {
        period,
        camera: Camera::Fit,
        travel,
    } = showing
    else {
        return;
    };
    let tween = (STEPS_PER_CELL * travel)
        .div_ceil(period)
        .min(STEPS_PER_CELL);

    let has_room = period * tween <= USUAL_FRAMES;
    let is_open = leaves_tween_open(options) && options.fps.is_none() && options.step.is_none();
    if tween > 1 && has_room && is_open {
        options.tween = Some(tween);
    }
}

/// Keeps generations at their pace however high the frame rate, and a moving camera smooth.
pub fn choose_tween_for_video(options: &mut Options, showing: Showing) {
    if !leaves_tween_open(options) {
        return;
    }

    let (pace, is_moving) = match showing {
        Showing::Still => return,
        Showing::Loop { period, travel, .. } => (loop_pace(period), travel > 0),
        Showing::Run(run) => (run_pace(run.generations + 1), run.camera == Camera::Glide),
    };

    let frame_time = match options.fps {
        Some(rate) => rate.frame_time(),
        None if is_moving => {
            options.delay = Some(Duration::from_millis(SMOOTH_DELAY).into());
            Ratio::new(SMOOTH_DELAY, 1)
        }
        None => return,
    };

    let scaled_pace = pace.saturating_mul(frame_time.denominator);
    let nearest =
        scaled_pace.saturating_add(frame_time.numerator / 2) / frame_time.numerator.max(1);
    if nearest > 1 {
        options.tween = Some(nearest.min(MOST_TWEEN));
    }
}

/// Gives the frames of a chosen tween to generations that a chosen step would skip. With a camera that
/// keeps still, they would only repeat a picture.
pub fn trade_tween_for_generations(options: &mut Options) {
    let is_chosen = |opt: Opt| options.chosen.contains(&opt);
    let (Some(step), Some(tween)) = (options.step, options.tween) else {
        return;
    };

    if is_chosen(Opt::Step) && is_chosen(Opt::Tween) {
        let factor = gcd(step, tween);
        options.step = Some(step / factor);
        options.tween = Some(tween / factor);
    }
}

/// Sets the loop, frames, step and speed. Returns the camera that goes with them.
pub fn choose_time(options: &mut Options, showing: Showing, limit: FrameLimit) -> Camera {
    let has_length = options.frames.is_some()
        || options.sheet.is_some()
        || options.until_stable == Some(true)
        || options.seamless == Some(false)
        || fading_frames(options) > 0
        || options.direction == Some(Direction::Bounce);

    match showing {
        Showing::Still => {
            if !has_length && options.duration.is_none() {
                options.frames = Some(1);
            }
            Camera::Fit
        }
        Showing::Loop { period, camera, .. } => {
            let is_own_camera = options.follow == Some(true)
                || matches!(
                    options.camera,
                    Some(Camera::Zoom | Camera::Glide | Camera::Pan { .. })
                );
            choose_loop(options, period, !has_length && !is_own_camera, limit);
            camera
        }
        Showing::Run(run) if options.seamless == Some(true) => match run.camera {
            Camera::Zoom | Camera::Glide => Camera::Core,
            other => other,
        },
        Showing::Run(run) => {
            choose_run(options, run.generations, limit);
            run.camera
        }
    }
}

fn choose_loop(options: &mut Options, period: u64, may_loop: bool, limit: FrameLimit) {
    let mut most_frames = (limit.most / options.tween.unwrap_or(1)).max(1);

    // A sheet spreads its panels over one turn.
    if options.sheet.is_some() && options.seamless != Some(true) {
        most_frames = frames_given(options).unwrap_or(most_frames);
    }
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
            options.frames = Some(frames.min(most_frames) * options.tween.unwrap_or(1));
        }
    }

    choose_delay(options, loop_pace(frames));

    if frames_given(options).is_none() && fading_frames(options) > 0 {
        lengthen_for_crossfade(options, frames * options.tween.unwrap_or(1));
    }
}

/// Sets so many frames, or more if a crossfade would take over half of them.
fn lengthen_for_crossfade(options: &mut Options, frames: u64) {
    let least = fading_frames(options).saturating_mul(FRAMES_PER_FADING_FRAME);
    options.frames = Some(frames.max(least));
}

fn choose_run(options: &mut Options, generations: u64, limit: FrameLimit) {
    let tween = options.tween.unwrap_or(1);
    let mut most_frames = limit.most;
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
            None => limit.usual.min(most_frames),
        };
        let mut step = generations.div_ceil((shown / tween).max(2) - 1).max(1);

        // At an even step blinkers keep still, which is calmer and makes a smaller file.
        if step > 2 && given_frames.is_none() {
            step = step.next_multiple_of(2);
        }

        // HashLife takes a power of two in one leap.
        if step > LEAST_LEAP && given_frames.is_none() {
            step = step.next_power_of_two();
        }
        options.step = Some(step);
    }

    let step = options.step.unwrap_or(1);
    let needed = (generations.div_ceil(step) + 1) * tween;
    let frames = given_frames.unwrap_or(needed.min(most_frames));
    if given_frames.is_none() {
        options.frames = Some(frames);
    }

    choose_delay(options, run_pace(frames / tween));

    if given_frames.is_none() {
        lengthen_for_crossfade(options, frames);
    }

    // A hold would be a halt in the loop that a crossfade makes.
    if options.duration.is_none() && options.sheet.is_none() && fading_frames(options) == 0 {
        options.hold_first.get_or_insert(HOLD_FIRST.into());
        options.hold_last.get_or_insert(HOLD_LAST.into());
    }
}

/// The frames of any crossfade, at the speed that is set so far. The plan reports what is wrong with it.
fn fading_frames(options: &Options) -> u64 {
    if options.crossfade.is_none() {
        return 0;
    }
    let frames = options
        .resolve()
        .and_then(|settings| settings.fading_frames());
    frames.unwrap_or(0)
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

/// Makes a plain run of a loop that would not close. False if the loop was not a choice of `--auto`.
pub fn give_up_loop(options: &mut Options) -> bool {
    if options.seamless != Some(true) || !options.chosen.contains(&Opt::Seamless) {
        return false;
    }

    options.seamless = None;
    options.frames = Some(USUAL_FRAMES);
    if options.chosen.contains(&Opt::Delay) {
        options.delay = None;
        choose_delay(options, 50);
    }
    true
}

/// Shows the same generations in about `factor` times fewer frames. False if that is not left to
/// `--auto`, or too few are left.
pub fn thin_out(options: &mut Options, positions: u64, factor: u64) -> bool {
    const LEAST_FRAMES: u64 = 12;

    let is_chosen = |opt: Opt| options.chosen.contains(&opt);
    if !is_chosen(Opt::Step) || !is_chosen(Opt::Frames) || options.duration.is_some() {
        return false;
    }

    // Tweening multiplies the frames, and only the generations that are shown can be thinned.
    let tween = options.tween.unwrap_or(1);
    let fading = fading_frames(options);
    let frames = (positions - fading) / tween;
    let least_frames = LEAST_FRAMES.max(FRAMES_PER_FADING_FRAME * fading / tween);
    let factor = factor.min(frames / least_frames);
    if factor < 2 {
        return false;
    }

    let step = options.step.unwrap_or(1);
    if options.seamless != Some(true) {
        let factor = if step > LEAST_LEAP {
            factor.next_power_of_two()
        } else {
            factor
        };
        options.frames = Some(((frames - 1).div_ceil(factor) + 1) * tween);
        options.step = Some(step * factor);
        return true;
    }

    // A loop stays exact only if the step divides it. Failing that, its last step is shorter.
    match (factor..=2 * factor).find(|&factor| frames.is_multiple_of(factor)) {
        Some(factor) => options.step = Some(step * factor),
        None if is_chosen(Opt::Seamless) => {
            options.seamless = None;
            options.frames = Some(frames.div_ceil(factor) * tween);
            options.step = Some(step * factor);
        }
        None => return false,
    }
    true
}
