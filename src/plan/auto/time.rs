//! The loop, frames, step and speed for a way of showing a pattern.

use std::time::Duration;

use super::showing::{Showing, USUAL_FRAMES};
use crate::math::gcd;
use crate::options::{Camera, Direction, Opt, Options};

const MAX_FRAMES: u64 = 600;

/// A run is at least so many times as long as its crossfade.
const FRAMES_PER_FADING_FRAME: u64 = 2;

const HOLD_FIRST: Duration = Duration::from_millis(800);
const HOLD_LAST: Duration = Duration::from_millis(2000);

/// Sets the loop, frames, step and speed. Returns the camera that goes with them.
pub fn choose_time(options: &mut Options, showing: Showing) -> Camera {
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

fn choose_loop(options: &mut Options, period: u64, may_loop: bool) {
    let mut most_frames = MAX_FRAMES / options.tween.unwrap_or(1).min(MAX_FRAMES);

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

    if frames_given(options).is_none() && fading_frames(options) > 0 {
        lengthen_for_crossfade(options, frames * options.tween.unwrap_or(1));
    }
}

/// Sets so many frames, or more if a crossfade would take over half of them.
fn lengthen_for_crossfade(options: &mut Options, frames: u64) {
    let least = fading_frames(options).saturating_mul(FRAMES_PER_FADING_FRAME);
    options.frames = Some(frames.max(least));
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
