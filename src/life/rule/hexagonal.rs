//! Paul Callahan's letters for arrangements of hexagonal neighbours, as in `B2o/S2m34H`.
//!
//! Two neighbours are side by side (`o`, ortho), one apart (`m`, meta) or opposite (`p`, para).
//! Three are in a row (`o`), evenly spread (`p`) or neither (`m`). Four go by the two dead ones.

use super::hensel::split_letters;
use super::transitions::{E, N, NW, S, SE, W};

/// The neighbours in order around the cell.
const RING: [usize; 6] = [N, E, SE, S, W, NW];

pub const LETTERS: [char; 3] = ['o', 'm', 'p'];

/// A bit for each of the letters.
const ALL_LETTERS: u8 = 0b111;

/// Which of the [`LETTERS`] these neighbours have. A count without letters has the first.
fn letter_index(neighbours: usize) -> usize {
    let mut ring = RING.map(|cell| neighbours & cell != 0);
    let count = neighbours.count_ones();
    if count == 4 {
        ring = ring.map(|is_alive| !is_alive);
    }

    let pairs_at = |distance: usize| {
        let starts = (0..6).filter(|&place| ring[place] && ring[(place + distance) % 6]);
        starts.count()
    };
    match count {
        2 | 4 if pairs_at(2) > 0 => 1,
        2 | 4 if pairs_at(3) > 0 => 2,
        3 => 2 - pairs_at(1),
        _ => 0,
    }
}

/// The neighbours with which a cell is born, or those with which it survives.
#[derive(Clone, Copy, Default)]
pub struct HexConditions {
    /// For each count, a bit for each of its letters that is covered.
    by_count: [u8; RING.len() + 1],
}

impl HexConditions {
    /// Reads text such as `2m34` or `2-o3op`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut conditions = Self::default();
        let mut rest = text;

        while let Some(digit) = rest.chars().next() {
            let count = match digit {
                '0'..='6' => digit as usize - '0' as usize,
                _ => return Err(format!("'{digit}' is not a count of hexagonal neighbours")),
            };

            let (letters, after) = split_letters(&rest[1..]);
            conditions.by_count[count] |= parse_letters(count, letters)?;
            rest = after;
        }
        Ok(conditions)
    }

    /// Whether these live neighbours, all of them hexagonal ones, meet the conditions.
    pub fn covers(&self, neighbours: usize) -> bool {
        let chosen = self.by_count[neighbours.count_ones() as usize];
        chosen & (1 << letter_index(neighbours)) != 0
    }

    /// A spelling without minus signs.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for (count, &chosen) in self.by_count.iter().enumerate() {
            if chosen != 0 {
                text += &count.to_string();
            }
            for (index, &letter) in LETTERS.iter().enumerate() {
                if chosen != ALL_LETTERS && chosen & (1 << index) != 0 {
                    text.push(letter);
                }
            }
        }
        text
    }
}

/// The arrangements that the letters after a count choose, with a bit for each.
fn parse_letters(count: usize, letters: &str) -> Result<u8, String> {
    match letters.strip_prefix('-') {
        Some("") => Err(format!("letters must follow {count}-")),
        Some(left_out) => Ok(ALL_LETTERS & !named_letters(count, left_out)?),
        None if letters.is_empty() => Ok(ALL_LETTERS),
        None => named_letters(count, letters),
    }
}

fn named_letters(count: usize, letters: &str) -> Result<u8, String> {
    let mut named = 0;
    for letter in letters.chars() {
        match LETTERS.iter().position(|&known| known == letter) {
            Some(index) if (2..=4).contains(&count) => named |= 1 << index,
            _ => {
                return Err(format!(
                    "{count} hexagonal neighbours have no arrangement '{letter}'"
                ));
            }
        }
    }
    Ok(named)
}
