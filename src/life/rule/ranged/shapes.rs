//! What follows `N` in a rule: a shape's symbol, or a neighbourhood spelt out in hexadecimal.

use super::Weights;

/// The largest range of a neighbourhood that is spelt out. Each of its places may cost a step time.
const MAX_SPELT_RANGE: i64 = 50;

/// Triangles reach twice their range sideways.
const MAX_TRIANGULAR_RANGE: i64 = 250;

const UNKNOWN_SHAPE: &str =
    "N takes one of M N C 2 B D + X * # H A 3 L G, or @ or W and hexadecimal digits";

/// A neighbourhood as a rule gives it.
pub struct RangeShape {
    pub weights: Weights,
    pub is_triangular: bool,
    pub state_weights: Option<Vec<u8>>,
}

/// Reads `text` in lower case. `counts_middle` is `M1`. The error is the cause alone.
pub fn parse(text: &str, range: i64, counts_middle: bool) -> Result<RangeShape, String> {
    // These have a weight for the middle, whatever `M` says.
    if let Some(rest) = text.strip_prefix('w') {
        return parse_weighted(rest, range);
    }

    let mut shape = match text.strip_prefix('@') {
        Some(rest) => parse_custom(rest, range)?,
        None => RangeShape {
            weights: named_weights(text, range)?,
            is_triangular: text == "l",
            state_weights: None,
        },
    };
    if counts_middle {
        shape.weights.add_middle();
    }
    Ok(shape)
}

fn named_weights(symbol: &str, range: i64) -> Result<Weights, String> {
    let covers: fn(i64, i64, i64) -> bool = match symbol {
        "m" => |_, _, _| true,
        "n" => |x, y, r| x.abs() + y.abs() <= r,
        "c" => |x, y, r| x * x + y * y <= r * r + r,
        "2" => |x, y, r| x * x + y * y <= r * r,
        "b" => |x, y, _| (x + y) % 2 != 0,
        "d" => |x, y, _| (x + y) % 2 == 0,
        "+" => |x, y, _| x == 0 || y == 0,
        "x" => |x, y, _| x.abs() == y.abs(),
        "*" => |x, y, _| x == 0 || y == 0 || x.abs() == y.abs(),
        "#" => |x, y, _| x.abs() == 1 || y.abs() == 1,
        "h" => |x, y, r| (x - y).abs() <= r,
        "a" => |x, y, _| x == 0 || y == 0 || x == y,
        "3" => |x, y, _| (x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x > 0),
        "l" => return triangles(range),
        "g" => return Ok(gaussian(range)),
        _ => return Err(UNKNOWN_SHAPE.into()),
    };

    Ok(Weights::from_fn(range, |x, y| {
        i64::from((x, y) != (0, 0) && covers(x, y, range))
    }))
}

fn triangles(range: i64) -> Result<Weights, String> {
    if range > MAX_TRIANGULAR_RANGE {
        return Err(format!(
            "NL takes a range of at most {MAX_TRIANGULAR_RANGE}"
        ));
    }

    let reach = 2 * range;
    Ok(Weights::from_fn(reach, |x, y| {
        let half_width = if y >= 0 { reach - y } else { reach + 1 + y };
        i64::from((x, y) != (0, 0) && y.abs() <= range && x.abs() <= half_width)
    }))
}

fn gaussian(range: i64) -> Weights {
    Weights::from_fn(range, |x, y| (range + 1 - x.abs()) * (range + 1 - y.abs()))
}

/// Reads a bit for each place but the middle.
fn parse_custom(text: &str, range: i64) -> Result<RangeShape, String> {
    let (text, is_triangular) = split_lattice(text);
    let digits = hex_digits(text)?;

    let needed = (place_count(range)? - 1) / 4;
    if digits.len() != needed {
        return Err(format!("N@ takes {needed} digits at range {range}"));
    }

    let mut bits = digits
        .iter()
        .flat_map(|digit| [3, 2, 1, 0].map(|bit| digit >> bit & 1));
    let weights = Weights::from_fn(range, |x, y| match (x, y) {
        (0, 0) => 0,
        _ => bits.next().unwrap_or(0).into(),
    });

    Ok(RangeShape {
        weights,
        is_triangular,
        state_weights: None,
    })
}

/// Reads one or two digits for each place, and then perhaps a comma and a digit for each state.
fn parse_weighted(text: &str, range: i64) -> Result<RangeShape, String> {
    let (text, ends_in_triangles) = split_lattice(text);
    let (places, state_weights) = match text.split_once(',') {
        Some((places, states)) => (places, Some(hex_digits(states)?)),
        None => (text, None),
    };
    let (places, has_triangles) = split_lattice(places);
    let digits = hex_digits(places)?;

    let needed = place_count(range)?;
    if digits.len() != needed && digits.len() != 2 * needed {
        return Err(format!(
            "NW takes {needed} or {} digits at range {range}",
            2 * needed
        ));
    }

    let mut values = digits.chunks(digits.len() / needed).map(signed_weight);
    Ok(RangeShape {
        weights: Weights::from_fn(range, |_, _| values.next().unwrap_or(0)),
        is_triangular: has_triangles || ends_in_triangles,
        state_weights,
    })
}

/// The number that one or two digits stand for. Their top bit is a minus sign.
fn signed_weight(digits: &[u8]) -> i64 {
    let mut bits = 0;
    for &digit in digits {
        bits = bits << 4 | i64::from(digit);
    }

    let sign_bit = 1 << (4 * digits.len() - 1);
    if bits & sign_bit == 0 {
        bits
    } else {
        sign_bit - bits
    }
}

/// Takes a closing `h` or `l` off, and tells whether it was `l`. An `h` is only for drawing.
fn split_lattice(text: &str) -> (&str, bool) {
    match text.strip_suffix('l') {
        Some(rest) => (rest, true),
        None => (text.strip_suffix('h').unwrap_or(text), false),
    }
}

/// The places of a neighbourhood that is spelt out.
fn place_count(range: i64) -> Result<usize, String> {
    if range > MAX_SPELT_RANGE {
        return Err(format!(
            "N@ and NW take a range of at most {MAX_SPELT_RANGE}"
        ));
    }
    Ok((2 * range as usize + 1).pow(2))
}

fn hex_digits(text: &str) -> Result<Vec<u8>, String> {
    let values = text.chars().map(|digit| Some(digit.to_digit(16)? as u8));
    let digits: Option<Vec<u8>> = values.collect();
    digits.ok_or_else(|| "N@ and NW take hexadecimal digits".into())
}
