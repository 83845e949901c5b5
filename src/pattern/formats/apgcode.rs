//! apgcodes, the names that Catagolue gives to objects: `xq4_153` is the glider.
//!
//! The prefix gives the kind of object: `xs` and a population, or `xp` or `xq` and a period. After
//! the `_`, the cells follow in strips five rows high.
//!
//! | Character | Meaning |
//! |---|---|
//! | `0` to `9`, `a` to `v` | A column of five cells, with the top one in the lowest bit |
//! | `w`, `x` | Two or three empty columns |
//! | `y` and a digit in base 36 | Four empty columns, and that many more |
//! | `z` | The start of the next strip |

use super::reader::PatternReader;
use super::syntax::is_comment;
use crate::error::{Error, Result};
use crate::input::lines::Lines;
use crate::math::set_bits;
use crate::messages::quoted;

const STRIP_HEIGHT: i64 = 5;

/// Whether the text has the shape of an apgcode, even of a kind that holds no cells.
pub fn is_apgcode(text: &str) -> bool {
    let Some((kind, rest)) = text.split_at_checked(2) else {
        return false;
    };

    let has_prefix = match kind {
        "xs" | "xp" | "xq" | "yl" => {
            rest.starts_with(|c: char| c.is_ascii_digit()) && rest.contains('_')
        }
        "zz" | "ov" => rest.starts_with('_'),
        _ => false,
    };
    has_prefix && rest.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// Reads a file that holds one apgcode, and perhaps comments.
pub fn read(reader: &mut PatternReader, mut lines: Lines<'_>) -> Result<()> {
    let code = next_code(reader, &mut lines).unwrap_or("");
    read_code(reader, code)?;
    reader.offer_name(code);

    if next_code(reader, &mut lines).is_some() {
        return Err(Error::input(
            "more text follows the apgcode; give one pattern only",
        ));
    }
    Ok(())
}

/// The next line that is no comment.
fn next_code<'a>(reader: &mut PatternReader, lines: &mut Lines<'a>) -> Option<&'a str> {
    loop {
        let line = reader.next_line(lines)?;
        if !is_comment(line) {
            return Some(line);
        }
    }
}

fn read_code(reader: &mut PatternReader, code: &str) -> Result<()> {
    let (prefix, strips) = match code.split_once('_') {
        Some(parts) if code.starts_with('x') => parts,
        _ => return Err(broken(code, "holds no cells; only xs, xp and xq codes do")),
    };

    let mut x = 0;
    let mut strip_top = 0;
    let mut population = 0;
    let mut characters = strips.chars();

    while let Some(character) = characters.next() {
        match character {
            'w' => x += 2,
            'x' => x += 3,
            'y' => {
                let Some(more) = characters.next().and_then(digit_value) else {
                    return Err(broken(code, "has no digit after y"));
                };
                x += 4 + i64::from(more);
            }
            'z' => {
                x = 0;
                strip_top += STRIP_HEIGHT;
            }
            _ => {
                let Some(column) = digit_value(character) else {
                    return Err(broken(code, &format!("cannot hold '{character}'")));
                };
                for row in set_bits(column.into()) {
                    reader.push_live_cell(x, strip_top + row as i64)?;
                    population += 1;
                }
                x += 1;
            }
        }
    }

    if let Some(stated_population) = prefix.strip_prefix("xs")
        && stated_population.parse::<u64>() != Ok(population)
    {
        let cause = format!("holds {population} cells, which is not what its prefix says");
        return Err(broken(code, &cause));
    }
    Ok(())
}

/// The value of a digit in base 36. apgcodes have no capitals.
fn digit_value(character: char) -> Option<u32> {
    if character.is_ascii_uppercase() {
        return None;
    }
    character.to_digit(36)
}

fn broken(code: &str, cause: &str) -> Error {
    Error::input(format!("the apgcode {} {cause}", quoted(code)))
}
