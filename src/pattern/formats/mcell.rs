//! MCell `.mcl` files.

use super::Reader;
use super::runs::Runs;
use super::source::Lines;
use crate::error::{Error, Result};
use crate::messages::quoted;
use crate::pattern::placement::Anchor;

pub fn read(reader: &mut Reader, mut lines: Lines<'_>) -> Result<()> {
    reader.pattern.anchor = Anchor::Board;
    let mut runs = Runs::new('a'..='j', (0, 0));
    let (mut board, mut wraps, mut other_game) = (None, None, None);
    // `#GOLLY` names the rule for Golly, in place of MCell's own `#GAME` and `#RULE`.
    let mut has_golly_rule = false;
    while let Some(line) = reader.next_line(&mut lines) {
        let (key, value) = line
            .split_once(char::is_whitespace)
            .map_or((line, ""), |(key, value)| (key, value.trim()));
        match key.to_ascii_uppercase().as_str() {
            "#L" => _ = runs.read_line(reader, value)?,
            "#RULE" | "#GAME" if has_golly_rule => {}
            "#RULE" => reader.set_rule(value),
            "#GAME"
                if !["life", "generations", "larger than life"]
                    .contains(&value.to_ascii_lowercase().as_str()) =>
            {
                other_game = Some((value, reader.line));
            }
            "#GOLLY" => {
                has_golly_rule = true;
                other_game = None;
                reader.set_rule(value);
            }
            "#BOARD" => {
                let size = value
                    .split_once(['x', 'X'])
                    .and_then(|(w, h)| w.parse::<u32>().ok().zip(h.parse::<u32>().ok()));
                board =
                    Some(size.ok_or_else(|| Error::input("#BOARD takes a size, as in 100x80"))?);
            }
            "#WRAP" => wraps = Some(value != "0"),
            _ if key.starts_with('#') => {}
            _ => {
                return Err(Error::input(format!(
                    "{} does not start with #, as every MCell line must",
                    quoted(line)
                )));
            }
        }
    }
    runs.finish(reader)?;
    if let Some((game, line)) = other_game {
        reader.line = line;
        return Err(Error::unsupported(format!(
            "the MCell game {} is not supported",
            quoted(game)
        )));
    }
    if let (Some((width, height)), Some(wraps)) = (board, wraps) {
        let (rule, _) = reader.pattern.rule.get_or_insert(("B3/S23".into(), 1));
        rule.push_str(&format!(
            ":{}{width},{height}",
            if wraps { 'T' } else { 'P' }
        ));
    }
    Ok(())
}
