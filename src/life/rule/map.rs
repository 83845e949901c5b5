//! Rules written as `MAP` and a whole table in base64, with a bit for each neighbourhood.

use base64::Engine as _;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::counts::parse_states;
use super::transitions::{CENTRE, E, N, NE, NW, S, SE, SW, W};
use super::{Rule, Transitions};

// A table's length in characters, without padding, tells its neighbourhood.
const MOORE_LENGTH: usize = 86;
const HEXAGONAL_LENGTH: usize = 22;
const VON_NEUMANN_LENGTH: usize = 6;

/// The characters in the shortest table.
pub const SHORTEST_LENGTH: usize = VON_NEUMANN_LENGTH;

/// Reads what follows `MAP`: the table, then perhaps `/` and a number of states. The error is the
/// cause alone.
pub fn parse(text: &str) -> Result<Rule, String> {
    let (data, states) = split_states(text).ok_or("MAP takes 86, 22 or 6 base64 characters")?;
    let states = parse_states(states)?;
    let table = decode(data)?;
    let order = cell_order(data.len(), states);

    let transitions = Transitions::from_fn(|cells| {
        let mut index = 0;
        for cell in order {
            index = (index << 1) | usize::from(cells & cell != 0);
        }
        // Each byte starts with its highest bit.
        table[index / 8] & (0x80 >> (index % 8)) != 0
    });

    if states == 2 {
        return Ok(Rule::LifeLike {
            transitions,
            text: format!("MAP{data}"),
        });
    }
    Ok(Rule::Generations {
        transitions,
        states,
        text: format!("MAP{data}/{states}"),
    })
}

/// Splits the table from the number of states. Base64 has slashes of its own, so only the table's
/// length tells where it ends.
fn split_states(text: &str) -> Option<(&str, &str)> {
    for length in [MOORE_LENGTH, HEXAGONAL_LENGTH, VON_NEUMANN_LENGTH] {
        let Some((data, rest)) = text.split_at_checked(length) else {
            continue;
        };

        let after_padding = rest.trim_start_matches('=');
        if after_padding.is_empty() {
            return Some((data, "2"));
        }
        if let Some(states) = after_padding.strip_prefix('/') {
            return Some((data, states));
        }
    }
    None
}

fn decode(data: &str) -> Result<Vec<u8>, String> {
    let config = GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::RequireNone);
    let decoder = GeneralPurpose::new(&base64::alphabet::STANDARD, config);

    decoder
        .decode(data)
        .map_err(|_| "its data is not base64".into())
}

/// The cells that make up an index into the table, from its highest bit down.
fn cell_order(table_length: usize, states: u16) -> &'static [usize] {
    match table_length {
        VON_NEUMANN_LENGTH => &[N, W, CENTRE, E, S],
        // Golly's two-state and Generations engines read the hexagonal form in different orders.
        HEXAGONAL_LENGTH if states == 2 => &[S, SE, W, CENTRE, E, NW, N],
        HEXAGONAL_LENGTH => &[NW, N, W, CENTRE, E, S, SE],
        _ => &[NW, N, NE, W, CENTRE, E, SW, S, SE],
    }
}
