//! Colours for a rule whose states each have a meaning of their own, and so must all stand out.

use super::color::{contrast, mix, spread};
use super::theme::Swatch;
use crate::frame::Rgb;
use crate::life::LiveStates;

/// The contrast, in hundredths, at which a colour stands out from the background.
const CLEAR_CONTRAST: u32 = 450;

/// How far the faintest state goes from the theme's first fading colour to the background, in tenths.
const FAINTEST_TENTHS: usize = 3;
/// The same for the brightest of the dead marks of a History rule.
const DEAD_MARK_TENTHS: usize = 6;

/// The colour of captions and of zoomed-out cells: that of the first state that stands out.
pub fn ink(states: &[Rgb], background: Rgb) -> Rgb {
    const BLACK: Rgb = [0; 3];
    const WHITE: Rgb = [255; 3];

    let mut choices = states.iter().copied().chain([WHITE]);
    let clear = choices.find(|&color| contrast(color, background) >= CLEAR_CONTRAST);
    clear.unwrap_or(BLACK)
}

/// A theme's colours for so many states, from 1 on.
pub fn in_theme(swatch: &Swatch, live_states: LiveStates, count: usize) -> Vec<Rgb> {
    let bright = [&[swatch.alive], &swatch.aged[..]].concat();
    let fading = swatch.fading[0];

    if live_states != LiveStates::Odd {
        let oldest = bright[bright.len() - 1];
        let faintest = mix(fading, swatch.dead, FAINTEST_TENTHS, 10);
        return spread(&[swatch.alive, oldest, faintest], count);
    }

    // Live states are bright, and dead ones dim.
    let dim = [mix(fading, swatch.dead, DEAD_MARK_TENTHS, 10), fading];
    let live = spread(&bright, count.div_ceil(2));
    let dead = spread(&dim, count / 2);

    let mut colors = Vec::new();
    for place in 0..count {
        let side = if place % 2 == 0 { &live } else { &dead };
        colors.push(side[place / 2]);
    }
    colors
}
