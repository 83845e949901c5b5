//! apgcodes, the names that Catagolue gives to objects: `xq4_153` is the glider.

use super::source::Lines;
use super::{Reader, keep_first};
use crate::error::{Error, Result};
use crate::math::set_bits;
use crate::messages::quoted;

/// Whether the text has the shape of an apgcode, of any kind.
pub fn is_apgcode(text: &str) -> bool {
    let Some((kind, rest)) = text.split_at_checked(2) else {
        return false;
    };
    let numbered = rest.starts_with(|c: char| c.is_ascii_digit()) && rest.contains('_');
    let known = match kind {
        "xs" | "xp" | "xq" | "yl" => numbered,
        "zz" | "ov" => rest.starts_with('_'),
        _ => false,
    };
    known && rest.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

pub fn read(reader: &mut Reader, mut lines: Lines<'_>) -> Result<()> {
    let mut next = |reader: &mut Reader| {
        std::iter::from_fn(|| reader.next_line(&mut lines))
            .find(|line| !line.starts_with(['#', '!']))
    };
    let code = next(reader).unwrap_or("");
    let broken = |cause: &str| Error::input(format!("the apgcode {} {cause}", quoted(code)));
    let Some((prefix, strips)) = code.split_once('_').filter(|_| code.starts_with('x')) else {
        return Err(broken("holds no cells; only xs, xp and xq codes do"));
    };
    let (mut x, mut y, mut population) = (0, 0, 0);
    let mut characters = strips.chars();
    let digit = |character: char| {
        character
            .to_digit(36)
            .filter(|_| !character.is_ascii_uppercase())
    };
    while let Some(character) = characters.next() {
        match character {
            'w' => x += 2,
            'x' => x += 3,
            'y' => {
                x += 4 + i64::from(
                    characters
                        .next()
                        .and_then(digit)
                        .ok_or_else(|| broken("has no digit after y"))?,
                )
            }
            'z' => (x, y) = (0, y + 5),
            _ => {
                let column = digit(character)
                    .ok_or_else(|| broken(&format!("cannot hold '{character}'")))?;
                set_bits(column.into()).try_for_each(|row| reader.push(x, y + row as i64, 1, 1))?;
                (x, population) = (x + 1, population + u64::from(column.count_ones()));
            }
        }
    }
    if prefix
        .strip_prefix("xs")
        .is_some_and(|stated| stated.parse() != Ok(population))
    {
        return Err(broken(&format!(
            "holds {population} cells, which is not what its prefix says"
        )));
    }
    keep_first(&mut reader.pattern.name, code);
    next(reader).map_or(Ok(()), |_| {
        Err(Error::input(
            "more text follows the apgcode; give one pattern only",
        ))
    })
}
