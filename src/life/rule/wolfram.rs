//! Wolfram's elementary rules, such as `W30`, laid out in the plane: each row seeds the one below.

use super::transitions::{CENTRE, N, NE, NW};
use super::{Rule, Transitions};

/// The cells that decide a birth.
pub const NEIGHBOURS: usize = NW | N | NE;

/// Reads the number after `W`. The error is the cause alone.
pub fn parse(text: &str) -> Result<Rule, String> {
    // An odd rule would fill all empty space.
    let number = match text.parse::<u8>() {
        Ok(number) if number.is_multiple_of(2) => number,
        _ => return Err("a Wolfram rule is an even number from 0 to 254".into()),
    };

    let transitions = Transitions::from_fn(|cells| {
        let row_above = (cells & NEIGHBOURS) / NE;
        cells & CENTRE != 0 || number >> row_above & 1 == 1
    });
    Ok(Rule::LifeLike {
        transitions,
        text: format!("W{number}"),
    })
}
