//! Warning of an SVG that browsers will struggle with.
//!
//! A browser parses the whole file before it shows anything, and draws each frame anew from its
//! paths. Chromium, drawing without a GPU, takes about 0.1 s to load a megabyte, and from 0.05 s
//! (squares of one pixel) to 0.8 s (circles) to draw one.

use crate::options::Opt;
use crate::output::Output;

/// A larger file takes over a second to appear.
const MAX_LIGHT_BYTES: u64 = 10_000_000;

/// With more to draw in a second, round cells take most of a core, and frames are dropped.
const MAX_LIGHT_BYTES_PER_SECOND: u64 = 1_000_000;

/// The warning for a finished output, if it is such an SVG.
pub fn warning(output: &Output) -> Option<String> {
    let encoding = output.encoding();
    if !encoding.format.is_vector() {
        return None;
    }

    let target = output.target();
    if output.bytes() > MAX_LIGHT_BYTES {
        return Some(format!(
            "{target} is over 10 MB, which is too heavy for browsers to open quickly; \
             write WebP (.webp) instead"
        ));
    }
    if !encoding.is_timed() {
        return None;
    }

    let recipe_bytes = encoding.recipe.as_ref().map_or(0, String::len);
    let drawn_bytes = output.bytes().saturating_sub(recipe_bytes as u64);
    let bytes_per_frame = drawn_bytes / encoding.timing.frames();

    let rate = encoding.timing.least_delay().per_second();
    let bytes_per_second = bytes_per_frame.saturating_mul(rate.numerator) / rate.denominator;
    if bytes_per_second > MAX_LIGHT_BYTES_PER_SECOND {
        return Some(format!(
            "{target} has over 1 MB to draw each second, which is too heavy for browsers to play \
             smoothly; write WebP (.webp) instead, or lower {} or {}",
            Opt::Fps,
            Opt::Size
        ));
    }
    None
}
