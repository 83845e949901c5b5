//! The colours that a terminal can show.

use std::io::{self, IsTerminal};

use crossterm::style::Color;

// xterm's 256 colours are 16 that the user may have changed, a 6x6x6 cube, and a ramp of greys.
const FIRST_CUBE_INDEX: u8 = 16;
const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
const FIRST_GREY_INDEX: u8 = 232;
const GREY_COUNT: u8 = 24;
const DARKEST_GREY: u8 = 8;
const GREY_STEP: u8 = 10;

/// How many colours standard output has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ColorSupport {
    None,
    /// xterm's 256.
    Indexed,
    /// 24 bits.
    Full,
}

impl ColorSupport {
    pub fn of_stdout() -> Self {
        let is_refused = !variable("NO_COLOR").is_empty();
        if is_refused || !stdout_is_capable_terminal() {
            return Self::None;
        }

        let is_full = matches!(variable("COLORTERM").as_str(), "truecolor" | "24bit");
        if is_full || cfg!(windows) {
            Self::Full
        } else {
            Self::Indexed
        }
    }

    /// The nearest colour that the terminal has. For a transparent one, that is its default colour.
    pub fn nearest(self, [r, g, b, alpha]: [u8; 4]) -> Color {
        if alpha == 0 {
            return Color::Reset;
        }
        match self {
            Self::None => Color::Reset,
            Self::Indexed => Color::AnsiValue(nearest_index([r, g, b])),
            Self::Full => Color::Rgb { r, g, b },
        }
    }
}

/// Whether standard output is a terminal that understands escape codes.
pub fn stdout_is_capable_terminal() -> bool {
    io::stdout().is_terminal() && variable("TERM") != "dumb"
}

fn variable(name: &str) -> String {
    std::env::var(name).unwrap_or_default()
}

/// The nearest of xterm's 256 colours.
fn nearest_index(color: [u8; 3]) -> u8 {
    let cube_steps = color.map(nearest_cube_step);
    let cube_color = cube_steps.map(|step| CUBE_LEVELS[usize::from(step)]);

    let grey_step = nearest_grey_step(color);
    let grey_color = [DARKEST_GREY + GREY_STEP * grey_step; 3];

    if squared_distance(grey_color, color) < squared_distance(cube_color, color) {
        return FIRST_GREY_INDEX + grey_step;
    }
    let [red, green, blue] = cube_steps;
    FIRST_CUBE_INDEX + 36 * red + 6 * green + blue
}

fn nearest_cube_step(channel: u8) -> u8 {
    let error = |&step: &usize| CUBE_LEVELS[step].abs_diff(channel);
    (0..CUBE_LEVELS.len()).min_by_key(error).unwrap_or(0) as u8
}

fn nearest_grey_step(color: [u8; 3]) -> u8 {
    let sum: u16 = color.into_iter().map(u16::from).sum();
    let mean = (sum / 3) as u8;

    // Counting from half a step below the darkest grey makes the division round to the nearest.
    let step = mean.saturating_sub(DARKEST_GREY - GREY_STEP / 2) / GREY_STEP;
    step.min(GREY_COUNT - 1)
}

fn squared_distance(one: [u8; 3], other: [u8; 3]) -> u32 {
    let mut sum = 0;
    for (ours, theirs) in one.into_iter().zip(other) {
        sum += u32::from(ours.abs_diff(theirs)).pow(2);
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::nearest_index;

    #[test]
    fn xterms_own_colors_get_their_own_indexes() {
        assert_eq!(nearest_index([0, 0, 0]), 16);
        assert_eq!(nearest_index([255, 135, 0]), 208);
        assert_eq!(nearest_index([255, 255, 255]), 231);
        assert_eq!(nearest_index([8, 8, 8]), 232);
        assert_eq!(nearest_index([128, 128, 128]), 244);
        assert_eq!(nearest_index([238, 238, 238]), 255);
    }
}
