//! The symbols that stand for cells, and which of them are alive.

use std::fmt;

use super::place::at_line;
use crate::error::{Error, Result};
use crate::messages::quoted;
use crate::spelling::Opt;

const DEAD_CHARACTERS: &str = ".-_·□⬜◻◽▫▢☐░○◯⚪";
const LIVE_CHARACTERS: &str = "#*XxOo@+█▓▒■⬛◼◾▪▇▉▊●⬤⚫";

/// A symbol's place in a [`SymbolTable`]. Rows hold these, so that a cell takes one byte.
pub type SymbolId = u8;
pub const EMPTY: SymbolId = 0;
pub const BLANK: SymbolId = 1;
pub const SYMBOL_IDS: usize = 1 << SymbolId::BITS;

/// How many spellings longer than a byte are remembered, to save parsing them again.
const REMEMBERED_SPELLINGS: usize = 16;

/// What is written for one cell. `1`, `1.0` and `"1"` are the same symbol.
#[derive(Clone, Copy, PartialEq)]
pub enum Symbol {
    /// Nothing between two separators, which is always dead.
    Empty,
    Blank,
    Number(f64),
    Truth(bool),
    Character(char),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Dead,
    Alive,
}

impl Symbol {
    pub fn of_character(character: char) -> Self {
        if character.is_whitespace() {
            return Self::Blank;
        }
        match character.to_digit(10) {
            Some(digit) => Self::Number(digit.into()),
            None => Self::Character(character),
        }
    }

    /// Reads what stands between two separators.
    pub fn parse(field: &str) -> Option<Self> {
        let word = unquoted(field.trim()).trim();

        let mut characters = word.chars().filter(|&c| !is_variation_selector(c));
        let Some(first) = characters.next() else {
            return Some(Self::Empty);
        };
        if characters.next().is_none() {
            return Some(Self::of_character(first));
        }

        if word.eq_ignore_ascii_case("true") {
            return Some(Self::Truth(true));
        }
        if word.eq_ignore_ascii_case("false") {
            return Some(Self::Truth(false));
        }
        parse_number(word).map(Self::Number)
    }

    /// The side that the symbol is on by custom, if there is a custom.
    pub fn usual_side(self) -> Option<Side> {
        match self {
            Self::Empty | Self::Blank | Self::Truth(false) | Self::Number(0.0) => Some(Side::Dead),
            Self::Truth(true) | Self::Number(_) => Some(Side::Alive),
            Self::Character(c) if DEAD_CHARACTERS.contains(c) => Some(Side::Dead),
            Self::Character(c) if LIVE_CHARACTERS.contains(c) => Some(Side::Alive),
            Self::Character(_) => None,
        }
    }

    pub fn is_usually_dead(self) -> bool {
        self.usual_side() == Some(Side::Dead)
    }

    /// The symbol as an index or a coordinate, if it is a whole number that is not negative.
    pub fn whole_number(self) -> Option<u64> {
        match self {
            Self::Number(number) if number >= 0.0 && number.fract() == 0.0 => Some(number as u64),
            _ => None,
        }
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => formatter.write_str("an empty cell"),
            Self::Blank => formatter.write_str("a blank"),
            Self::Number(number) => write!(formatter, "'{number}'"),
            Self::Truth(truth) => write!(formatter, "'{truth}'"),
            Self::Character(character) => write!(formatter, "'{character}'"),
        }
    }
}

/// Whether the character only says how the emoji before it is drawn.
pub fn is_variation_selector(character: char) -> bool {
    matches!(character, '\u{fe0e}' | '\u{fe0f}')
}

pub fn unquoted(text: &str) -> &str {
    for quote in ['"', '\''] {
        if let Some(rest) = text.strip_prefix(quote)
            && let Some(inside) = rest.strip_suffix(quote)
        {
            return inside;
        }
    }
    text
}

/// Takes a decimal point or a decimal comma. `0110` is no number, but four cells.
fn parse_number(word: &str) -> Option<f64> {
    if let [b'0', b'0'..=b'9', ..] = word.as_bytes() {
        return None;
    }

    let number: f64 = word.replace(',', ".").parse().ok()?;
    if number.is_finite() {
        Some(number)
    } else {
        None
    }
}

/// The symbols that `--live` names: each character, and each word such as `255` or `true`.
pub struct LiveSymbols {
    text: String,
    characters: Vec<Symbol>,
    words: Vec<Symbol>,
}

impl LiveSymbols {
    pub fn new(text: &str) -> Self {
        Self {
            text: text.into(),
            characters: text.chars().map(Symbol::of_character).collect(),
            words: text.split([',', ' ']).filter_map(Symbol::parse).collect(),
        }
    }

    pub fn has_character(&self, symbol: Symbol) -> bool {
        self.characters.contains(&symbol)
    }

    /// Those of a file's symbols that are named. `10` is a number if the file has it, else two digits.
    fn among(&self, symbols: &[Symbol]) -> Vec<Symbol> {
        let mut named = symbols.to_vec();
        named.retain(|symbol| self.words.contains(symbol));
        if named.is_empty() {
            named = symbols.to_vec();
            named.retain(|symbol| self.characters.contains(symbol));
        }
        named
    }
}

/// Whether each symbol is alive, as 1 or 0, by its id.
pub type SymbolStates = [u8; SYMBOL_IDS];

/// The symbols met so far.
pub struct SymbolTable {
    symbols: Vec<Symbol>,
    by_byte: [Option<SymbolId>; 256],
    by_spelling: Vec<(String, SymbolId)>,
    /// The symbols that have turned out to be cells, in the order in which they appeared.
    uses: Vec<FirstUse>,
    is_used: [bool; SYMBOL_IDS],
}

struct FirstUse {
    id: SymbolId,
    line: usize,
}

impl SymbolTable {
    pub fn new() -> Self {
        Self {
            symbols: vec![Symbol::Empty, Symbol::Blank],
            by_byte: [None; 256],
            by_spelling: Vec::new(),
            uses: Vec::new(),
            is_used: [false; SYMBOL_IDS],
        }
    }

    pub fn symbol(&self, id: SymbolId) -> Symbol {
        self.symbols[usize::from(id)]
    }

    pub fn id_of(&mut self, symbol: Symbol) -> Result<SymbolId> {
        if let Some(place) = self.symbols.iter().position(|&known| known == symbol) {
            return Ok(place as SymbolId);
        }

        let Ok(id) = SymbolId::try_from(self.symbols.len()) else {
            return Err(Error::input(
                "there are hundreds of different values, and a board has two",
            ));
        };
        self.symbols.push(symbol);
        Ok(id)
    }

    /// The id of the symbol that `parse` makes of a field. It is called once for a common spelling.
    #[inline]
    pub fn id_of_field(
        &mut self,
        field: &str,
        parse: impl Fn(&str) -> Option<Symbol>,
    ) -> Result<Option<SymbolId>> {
        if let Some(id) = self.recall(field) {
            return Ok(Some(id));
        }

        let Some(symbol) = parse(field) else {
            return Ok(None);
        };
        let id = self.id_of(symbol)?;

        if let &[byte] = field.as_bytes() {
            self.by_byte[usize::from(byte)] = Some(id);
        } else if self.by_spelling.len() < REMEMBERED_SPELLINGS {
            self.by_spelling.push((field.into(), id));
        }
        Ok(Some(id))
    }

    #[inline]
    fn recall(&self, field: &str) -> Option<SymbolId> {
        match field.as_bytes() {
            [] => Some(EMPTY),
            &[byte] => self.by_byte[usize::from(byte)],
            _ => {
                let (_, id) = self.by_spelling.iter().find(|(text, _)| text == field)?;
                Some(*id)
            }
        }
    }

    /// Records that these are cells of the board, on this line.
    pub fn note_cells(&mut self, cells: &[SymbolId], line: usize) {
        for &id in cells {
            if !self.is_used[usize::from(id)] {
                self.is_used[usize::from(id)] = true;
                if id != EMPTY {
                    self.uses.push(FirstUse { id, line });
                }
            }
        }
    }

    /// The symbols that are written for cells.
    pub fn used(&self) -> Vec<Symbol> {
        self.uses.iter().map(|used| self.symbol(used.id)).collect()
    }

    /// Settles which of the symbols in use are alive.
    pub fn states(&self, live: Option<&LiveSymbols>) -> Result<SymbolStates> {
        let alive = match live {
            Some(live) => self.named_by(live)?,
            None => self.alive_by_custom()?,
        };

        let mut states = [0; SYMBOL_IDS];
        for (state, symbol) in states.iter_mut().zip(&self.symbols) {
            *state = u8::from(alive.contains(symbol));
        }
        Ok(states)
    }

    fn named_by(&self, live: &LiveSymbols) -> Result<Vec<Symbol>> {
        let used = self.used();
        let alive = live.among(&used);

        // A board of one symbol may well be all dead, but with two this is a slip.
        if alive.is_empty()
            && let [first, second, ..] = used[..]
        {
            let named = quoted(&live.text);
            return Err(Error::option(format!(
                "{} names none of the symbols, which include {first} and {second}",
                Opt::Live.with(named)
            )));
        }
        Ok(alive)
    }

    fn alive_by_custom(&self) -> Result<Vec<Symbol>> {
        let mut dead = None;
        let mut alive = None;
        let mut unfamiliar_line = None;

        for used in &self.uses {
            let symbol = self.symbol(used.id);
            if symbol.usual_side().is_none() {
                unfamiliar_line = Some(used.line);
            }

            let (holder, side) = if symbol.is_usually_dead() {
                (&mut dead, "dead")
            } else {
                (&mut alive, "alive")
            };
            if let Some(rival) = holder.replace(symbol) {
                let cause = format!("{rival} and {symbol} could both be {side}");
                return Err(needs_live(&cause, used.line));
            }
        }

        // An unfamiliar symbol is alive if the other one is plainly dead.
        let has_dead_cells = dead.is_some() || self.is_used[usize::from(EMPTY)];
        if !has_dead_cells
            && let Some(line) = unfamiliar_line
            && let Some(symbol) = alive
        {
            return Err(needs_live(
                &format!("{symbol} could be alive or dead"),
                line,
            ));
        }
        Ok(Vec::from_iter(alive))
    }
}

fn needs_live(cause: &str, line: usize) -> Error {
    at_line(
        line,
        format!("{cause}; name the live symbols with {}", Opt::Live),
    )
}
