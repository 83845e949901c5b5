//! MCell `.mcl` files, in which every line is a `#KEYWORD` and its value. `#L` lines hold the cells.

use super::reader::PatternReader;
use super::runs::{MCELL_PREFIXES, RunReader};
use super::syntax::first_word;
use crate::error::{Error, Result};
use crate::input::lines::{Lines, NumberedLine};
use crate::messages::quoted;
use crate::pattern::placement::{Anchor, WrittenRule};

/// MCell's families of rules whose `#RULE` the rule parser can judge. In the others, the same
/// digits mean something else.
const KNOWN_GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];

/// Reads an MCell file.
pub fn read(reader: &mut PatternReader, mut lines: Lines<'_>) -> Result<()> {
    reader.pattern.anchor = Anchor::Board;
    let mut runs = RunReader::new(MCELL_PREFIXES);
    let mut settings = MCellSettings::default();

    while let Some(line) = reader.next_line(&mut lines) {
        if !line.starts_with('#') {
            let line = quoted(line);
            return Err(Error::input(format!(
                "{line} does not start with #, as every MCell line must"
            )));
        }

        let keyword = first_word(line);
        let value = line[keyword.len()..].trim();
        if keyword.eq_ignore_ascii_case("#L") {
            runs.read_line(reader, value)?;
        } else {
            settings.read(reader, keyword, value)?;
        }
    }

    runs.finish(reader)?;
    settings.apply(reader)
}

/// What the keywords say about the rule and the grid. They may come in any order.
#[derive(Default)]
struct MCellSettings<'a> {
    board: Option<McellSize>,
    wraps: Option<bool>,
    unknown_game: Option<NumberedLine<'a>>,
    /// `#GOLLY` names the rule for Golly, in place of MCell's own `#GAME` and `#RULE`.
    has_golly_rule: bool,
}

impl<'a> MCellSettings<'a> {
    fn read(&mut self, reader: &mut PatternReader, keyword: &str, value: &'a str) -> Result<()> {
        match keyword.to_ascii_uppercase().as_str() {
            "#GOLLY" => {
                self.has_golly_rule = true;
                reader.set_rule(value);
            }
            "#RULE" if !self.has_golly_rule => reader.set_rule(value),
            "#GAME" if !is_known_game(value) => {
                self.unknown_game = Some(NumberedLine {
                    number: reader.line,
                    text: value,
                });
            }
            "#BOARD" => match McellSize::parse(value) {
                Some(size) => self.board = Some(size),
                None => return Err(Error::input("#BOARD takes a size, as in 100x80")),
            },
            "#WRAP" => self.wraps = Some(value != "0"),
            _ => {}
        }
        Ok(())
    }

    /// Refuses an unknown game, and adds the board to the rule as a bounded grid.
    fn apply(self, reader: &mut PatternReader) -> Result<()> {
        if !self.has_golly_rule
            && let Some(game) = self.unknown_game
        {
            reader.line = game.number;
            let game = quoted(game.text);
            return Err(Error::unsupported(format!(
                "the MCell game {game} is not supported"
            )));
        }

        if let Some(McellSize { width, height }) = self.board
            && let Some(wraps) = self.wraps
        {
            let life = WrittenRule {
                text: "B3/S23".into(),
                line: 1,
            };
            let rule = reader.pattern.rule.get_or_insert(life);
            let grid = if wraps { 'T' } else { 'P' };
            rule.text += &format!(":{grid}{width},{height}");
        }
        Ok(())
    }
}

fn is_known_game(name: &str) -> bool {
    KNOWN_GAMES
        .iter()
        .any(|known| name.eq_ignore_ascii_case(known))
}

/// The value of `#BOARD`, as in `100x80`.
struct McellSize {
    width: u32,
    height: u32,
}

impl McellSize {
    fn parse(text: &str) -> Option<Self> {
        let (width, height) = text.split_once(['x', 'X'])?;
        Some(Self {
            width: width.parse().ok()?,
            height: height.parse().ok()?,
        })
    }
}
