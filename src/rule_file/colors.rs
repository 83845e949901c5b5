//! The `@COLORS` of a rule file. As in Golly, a line that makes no sense is passed over.

use super::sections::{Section, words};
use crate::frame::Rgb;

/// What Golly shows where a file is silent: red to yellow, on dark grey.
const DEFAULT_BACKGROUND: Rgb = [48, 48, 48];
const DEFAULT_FIRST: Rgb = [255, 0, 0];
const DEFAULT_LAST: Rgb = [255, 255, 0];

/// The colour of each state.
pub fn read(section: Option<Section<'_>>, states: u16) -> Vec<Rgb> {
    let mut colors = vec![DEFAULT_BACKGROUND; usize::from(states)];
    fill_with_gradient(&mut colors[1..], DEFAULT_FIRST, DEFAULT_LAST);

    let Some(section) = section else {
        return colors;
    };
    for line in section.lines() {
        let numbers: Vec<u8> = words(line.text)
            .map_while(|word| word.parse().ok())
            .take(6)
            .collect();

        match numbers[..] {
            [r1, g1, b1, r2, g2, b2] => {
                fill_with_gradient(&mut colors[1..], [r1, g1, b1], [r2, g2, b2]);
            }
            [state, red, green, blue, ..] if u16::from(state) < states => {
                colors[usize::from(state)] = [red, green, blue];
            }
            _ => {}
        }
    }
    colors
}

/// A section that gives each state its colour.
pub fn write(colors: &[Rgb]) -> String {
    let mut text = String::from("@COLORS\n");
    for (state, [red, green, blue]) in colors.iter().enumerate() {
        text += &format!("{state} {red} {green} {blue}\n");
    }
    text
}

fn fill_with_gradient(colors: &mut [Rgb], first: Rgb, last: Rgb) {
    let steps = (colors.len() - 1).max(1);

    for (step, color) in colors.iter_mut().enumerate() {
        *color = std::array::from_fn(|channel| {
            let first_share = usize::from(first[channel]) * (steps - step);
            let last_share = usize::from(last[channel]) * step;
            ((first_share + last_share + steps / 2) / steps) as u8
        });
    }
}
