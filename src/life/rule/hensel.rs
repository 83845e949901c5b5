//! Hensel's notation: neighbour counts, narrowed by letters to certain arrangements.
//!
//! `2` is any two neighbours, `2ak` only two in the arrangements `a` or `k`, and `2-ak` two in any
//! other arrangement. An arrangement includes its rotations and reflections.

use super::transitions::{E, N, NE, NW, S, SE, SW, W};

const MAX_NEIGHBOURS: usize = 8;

/// A letter, with one example of the live neighbours that it stands for.
struct Arrangement {
    letter: char,
    example: usize,
}

impl Arrangement {
    const fn new(letter: char, example: usize) -> Self {
        Self { letter, example }
    }
}

/// The arrangements of 1, 2, 3 and 4 neighbours.
const ARRANGEMENTS: [&[Arrangement]; 4] = [
    &[Arrangement::new('c', NE), Arrangement::new('e', N)],
    &[
        Arrangement::new('a', N | NE),
        Arrangement::new('c', NE | SE),
        Arrangement::new('e', N | E),
        Arrangement::new('i', N | S),
        Arrangement::new('k', N | SE),
        Arrangement::new('n', NE | SW),
    ],
    &[
        Arrangement::new('a', N | NE | E),
        Arrangement::new('c', NE | SE | SW),
        Arrangement::new('e', N | E | S),
        Arrangement::new('i', NE | E | SE),
        Arrangement::new('j', N | E | SE),
        Arrangement::new('k', N | E | SW),
        Arrangement::new('n', N | NE | SE),
        Arrangement::new('q', N | NE | SW),
        Arrangement::new('r', N | NE | S),
        Arrangement::new('y', N | SE | SW),
    ],
    &[
        Arrangement::new('a', N | NE | E | SE),
        Arrangement::new('c', NE | SE | SW | NW),
        Arrangement::new('e', N | E | S | W),
        Arrangement::new('i', N | NE | SE | S),
        Arrangement::new('j', N | E | S | SW),
        Arrangement::new('k', N | E | SE | SW),
        Arrangement::new('n', NE | E | SE | SW),
        Arrangement::new('q', N | NE | E | SW),
        Arrangement::new('r', N | NE | E | S),
        Arrangement::new('t', N | SE | S | SW),
        Arrangement::new('w', NE | E | S | SW),
        Arrangement::new('y', N | NE | SE | SW),
        Arrangement::new('z', N | NE | S | SW),
    ],
];

/// The arrangements of `count` neighbours. Five to seven go by the arrangement of the dead ones.
/// None and all eight have no letters.
fn arrangements(count: usize) -> &'static [Arrangement] {
    match count.min(MAX_NEIGHBOURS - count) {
        0 => &[],
        fewer => ARRANGEMENTS[fewer - 1],
    }
}

/// The neighbours as a byte that goes clockwise from north, so that rotating it turns them.
fn as_ring(neighbours: usize) -> u8 {
    let mut ring = 0;
    for (bit, cell) in [N, NE, E, SE, S, SW, W, NW].into_iter().enumerate() {
        if neighbours & cell != 0 {
            ring |= 1 << bit;
        }
    }
    ring
}

/// The index of these neighbours' arrangement among those of their count. A count without letters
/// has the one index 0.
fn arrangement_index(neighbours: usize) -> usize {
    let count = neighbours.count_ones() as usize;
    let mut ring = as_ring(neighbours);
    if count > MAX_NEIGHBOURS / 2 {
        ring = !ring;
    }
    let mirrored = ring.reverse_bits().rotate_left(1);

    for (index, arrangement) in arrangements(count).iter().enumerate() {
        let example = as_ring(arrangement.example);
        for quarter_turns in 0..4 {
            let turned = example.rotate_left(2 * quarter_turns);
            if turned == ring || turned == mirrored {
                return index;
            }
        }
    }
    0
}

/// A bit for every arrangement of `count` neighbours.
fn all_arrangements(count: usize) -> u16 {
    (1 << arrangements(count).len().max(1)) - 1
}

/// What follows a count, cut into its letters and the text from the next count on.
pub fn split_letters(text: &str) -> (&str, &str) {
    let next_digit = text.find(|next: char| next.is_ascii_digit());
    text.split_at(next_digit.unwrap_or(text.len()))
}

/// The arrangements that the letters after a count choose, with a bit for each.
fn parse_letters(count: usize, letters: &str) -> Result<u16, String> {
    match letters.strip_prefix('-') {
        Some("") => Err(format!("letters must follow {count}-")),
        Some(left_out) => Ok(all_arrangements(count) & !named_arrangements(count, left_out)?),
        None if letters.is_empty() => Ok(all_arrangements(count)),
        None => named_arrangements(count, letters),
    }
}

/// A bit for the arrangement of each letter.
fn named_arrangements(count: usize, letters: &str) -> Result<u16, String> {
    let mut named = 0;
    for letter in letters.chars() {
        let mut known = arrangements(count).iter();
        let Some(index) = known.position(|arrangement| arrangement.letter == letter) else {
            return Err(format!("{count} neighbours have no arrangement '{letter}'"));
        };
        named |= 1 << index;
    }
    Ok(named)
}

/// The shortest spelling of a count with the `chosen` arrangements.
fn spell(count: usize, chosen: u16) -> String {
    let mut included = String::new();
    let mut left_out = String::new();
    for (index, arrangement) in arrangements(count).iter().enumerate() {
        if chosen & (1 << index) != 0 {
            included.push(arrangement.letter);
        } else {
            left_out.push(arrangement.letter);
        }
    }

    if left_out.is_empty() {
        count.to_string()
    } else if included.len() <= "-".len() + left_out.len() {
        format!("{count}{included}")
    } else {
        format!("{count}-{left_out}")
    }
}

/// The neighbours with which a cell is born, or those with which it survives.
#[derive(Clone, Copy, Default)]
pub struct Conditions {
    /// For each count, a bit for each of its arrangements that is covered.
    by_count: [u16; MAX_NEIGHBOURS + 1],
}

impl Conditions {
    /// Reads text such as `23` or `2-i34q`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut conditions = Self::default();
        let mut rest = text;

        while let Some(digit) = rest.chars().next() {
            let count = match digit {
                '0'..='8' => digit as usize - '0' as usize,
                _ => return Err(format!("'{digit}' is not a neighbour count")),
            };

            let (letters, after) = split_letters(&rest[1..]);
            conditions.by_count[count] |= parse_letters(count, letters)?;
            rest = after;
        }
        Ok(conditions)
    }

    /// Whether some count is covered only in part.
    pub fn has_letters(&self) -> bool {
        let mut counts = self.by_count.iter().enumerate();
        counts.any(|(count, &chosen)| chosen != 0 && chosen != all_arrangements(count))
    }

    /// The most neighbours that are covered, or 0 if none are.
    pub fn highest_count(&self) -> usize {
        let highest = self.by_count.iter().rposition(|&chosen| chosen != 0);
        highest.unwrap_or(0)
    }

    /// Whether these live neighbours meet the conditions.
    pub fn covers(&self, neighbours: usize) -> bool {
        let chosen = self.by_count[neighbours.count_ones() as usize];
        chosen & (1 << arrangement_index(neighbours)) != 0
    }

    /// The shortest spelling.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for (count, &chosen) in self.by_count.iter().enumerate() {
            if chosen != 0 {
                text.push_str(&spell(count, chosen));
            }
        }
        text
    }
}
