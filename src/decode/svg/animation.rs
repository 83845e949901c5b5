//! Reading the CSS animation that moves an SVG's strip of frames, and timing the frames from it.

use super::css::{self, CssRule, arguments, unexpected};
use super::xml::altered;
use crate::encode::svg::ANIMATION_NAME;
use crate::error::{Error, Result};

/// Far above anything that lifegif writes, and low enough to count in nanoseconds.
const MAX_MILLISECONDS: u64 = 1 << 43;

pub struct SvgAnimation {
    /// Of one play, in milliseconds.
    duration: u64,
    /// 0 is for ever.
    pub plays: u32,
    keyframes: Vec<CssKeyframe>,
}

struct CssKeyframe {
    /// In milliseconds.
    time: f64,
    /// How far the strip has moved up, in pixels.
    offset: usize,
    /// The number of equal jumps from here to the next keyframe.
    steps: usize,
}

impl SvgAnimation {
    /// Reads its three rules: the animation, its exception for reduced motion, and its keyframes.
    pub fn parse(rules: &[CssRule<'_>]) -> Result<Self> {
        let [playing, reduced_motion, keyframes] = rules else {
            return Err(altered("its stylesheet has other rules than lifegif's"));
        };

        let value = animation_property(playing)?;
        let mut animation = Self::from_shorthand(value).ok_or_else(|| unexpected(value))?;

        check_reduced_motion(reduced_motion)?;

        if !keyframes.has_head(&format!("@keyframes{ANIMATION_NAME}")) {
            return Err(unexpected(keyframes.head));
        }
        for rule in css::rules(keyframes.body)? {
            let keyframe = CssKeyframe::parse(&rule, animation.duration)?;
            animation.keyframes.push(keyframe);
        }
        Ok(animation)
    }

    fn from_shorthand(value: &str) -> Option<Self> {
        let words: Vec<&str> = value.split_whitespace().collect();
        let [ANIMATION_NAME, duration, "step-end", count, "forwards"] = words[..] else {
            return None;
        };

        let duration = duration.strip_suffix("ms")?.parse().ok()?;
        let plays = match count {
            "infinite" => 0,
            _ => count.parse::<std::num::NonZeroU32>().ok()?.get(),
        };
        if duration > MAX_MILLISECONDS {
            return None;
        }

        Some(Self {
            duration,
            plays,
            keyframes: Vec::new(),
        })
    }

    /// How many milliseconds each frame shows for, in a strip of frames of this height.
    ///
    /// Fails unless the keyframes stop at each frame in turn, and stay on the last.
    pub fn delays(&self, frame_count: usize, height: usize) -> Result<Vec<u64>> {
        let [.., last, end] = &self.keyframes[..] else {
            return Err(keyframes_do_not_fit());
        };
        let stays_on_last = last.offset == end.offset && last.steps == 1;
        let covers_all_time = self.keyframes[0].time == 0.0 && end.time == self.duration as f64;
        if !stays_on_last || !covers_all_time {
            return Err(keyframes_do_not_fit());
        }

        let mut delays = Vec::new();
        let mut frame_start = 0;
        for pair in self.keyframes.windows(2) {
            let keyframe = &pair[0];
            let next = &pair[1];

            let is_in_order = keyframe.time < next.time && keyframe.offset == delays.len() * height;
            if !is_in_order || keyframe.steps > frame_count - delays.len() {
                return Err(keyframes_do_not_fit());
            }

            let step_time = (next.time - keyframe.time) / keyframe.steps as f64;
            for step in 1..=keyframe.steps {
                let frame_end = (keyframe.time + step_time * step as f64).round() as u64;
                delays.push(frame_end.saturating_sub(frame_start));
                frame_start = frame_end;
            }
        }

        if delays.len() != frame_count {
            return Err(keyframes_do_not_fit());
        }
        Ok(delays)
    }
}

impl CssKeyframe {
    fn parse(rule: &CssRule<'_>, duration: u64) -> Result<Self> {
        let percentage = parse_percentage(rule.head).ok_or_else(|| unexpected(rule.head))?;
        let mut declarations = rule.declarations()?;

        let transform = declarations.take_required("transform")?;
        let offset = parse_offset(transform).ok_or_else(|| unexpected(transform))?;

        let function = declarations.take("animation-timing-function");
        let function = function.unwrap_or("steps(1)");
        let steps = parse_steps(function).ok_or_else(|| unexpected(function))?;
        declarations.finish()?;

        Ok(Self {
            time: percentage / 100.0 * duration as f64,
            offset,
            steps,
        })
    }
}

fn parse_percentage(text: &str) -> Option<f64> {
    text.strip_suffix('%')?.parse().ok()
}

fn parse_offset(transform: &str) -> Option<usize> {
    let length = arguments(transform, "translateY")?;
    let shift: i64 = length.strip_suffix("px")?.parse().ok()?;
    usize::try_from(shift.checked_neg()?).ok()
}

fn parse_steps(function: &str) -> Option<usize> {
    let steps: std::num::NonZeroUsize = arguments(function, "steps")?.parse().ok()?;
    Some(steps.get())
}

/// The value in `.play{animation:…}`.
fn animation_property<'a>(rule: &CssRule<'a>) -> Result<&'a str> {
    if rule.head.strip_prefix('.') != Some(ANIMATION_NAME) {
        return Err(unexpected(rule.head));
    }

    let mut declarations = rule.declarations()?;
    let value = declarations.take_required("animation")?;
    declarations.finish()?;
    Ok(value)
}

fn check_reduced_motion(rule: &CssRule<'_>) -> Result<()> {
    if !rule.has_head("@media(prefers-reduced-motion:reduce)") {
        return Err(unexpected(rule.head));
    }

    match &css::rules(rule.body)?[..] {
        [only] if animation_property(only)? == "none" => Ok(()),
        _ => Err(unexpected(rule.body)),
    }
}

fn keyframes_do_not_fit() -> Error {
    altered("its keyframes do not show each of its frames in turn")
}
