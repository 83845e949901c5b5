//! Hensel's notation: neighbour counts, narrowed by letters to certain arrangements.

use super::{E, N, NE, NW, S, SE, SW, W};

/// For 1 to 4 neighbours, each letter with one arrangement of its class.
const CLASSES: [&[(char, usize)]; 4] = [
    &[('c', NE), ('e', N)],
    &[
        ('a', N | NE),
        ('c', NE | SE),
        ('e', N | E),
        ('i', N | S),
        ('k', N | SE),
        ('n', NE | SW),
    ],
    &[
        ('a', N | NE | E),
        ('c', NE | SE | SW),
        ('e', N | E | S),
        ('i', NE | E | SE),
        ('j', N | E | SE),
        ('k', N | E | SW),
        ('n', N | NE | SE),
        ('q', N | NE | SW),
        ('r', N | NE | S),
        ('y', N | SE | SW),
    ],
    &[
        ('a', N | NE | E | SE),
        ('c', NE | SE | SW | NW),
        ('e', N | E | S | W),
        ('i', N | NE | SE | S),
        ('j', N | E | S | SW),
        ('k', N | E | SE | SW),
        ('n', NE | E | SE | SW),
        ('q', N | NE | E | SW),
        ('r', N | NE | E | S),
        ('t', N | SE | S | SW),
        ('w', NE | E | S | SW),
        ('y', N | NE | SE | SW),
        ('z', N | NE | S | SW),
    ],
];

const CLOCKWISE: [usize; 8] = [N, NE, E, SE, S, SW, W, NW];

/// The letters for a count. Five to seven neighbours borrow those of their dead neighbours.
fn classes(count: usize) -> &'static [(char, usize)] {
    count
        .min(8 - count)
        .checked_sub(1)
        .map_or(&[], |index| CLASSES[index])
}

/// The place among its count's letters of the class that holds these neighbours.
fn class_of(neighbours: usize) -> usize {
    let ring = |cells: usize| {
        CLOCKWISE
            .iter()
            .rev()
            .fold(0u8, |ring, bit| ring << 1 | u8::from(cells & bit != 0))
    };
    let count = neighbours.count_ones() as usize;
    let wanted = if count > 4 {
        !ring(neighbours)
    } else {
        ring(neighbours)
    };
    let mirrored = wanted.reverse_bits().rotate_left(1);
    let in_class = |member: u8| {
        (0..4).any(|turns| [wanted, mirrored].contains(&member.rotate_left(2 * turns)))
    };
    classes(count)
        .iter()
        .position(|&(_, member)| in_class(ring(member)))
        .unwrap_or(0)
}

/// One side of a rule, birth or survival: for each count, a bit for each class that it covers.
#[derive(Clone, Copy, Default)]
pub struct Conditions([u16; 9]);

impl Conditions {
    /// Reads text such as `23` or `2-i34q`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut conditions = Self::default();
        let mut rest = text;
        while let Some(digit) = rest.chars().next() {
            let count = digit
                .to_digit(9)
                .ok_or(format!("'{digit}' is not a neighbour count"))?
                as usize;
            let (letters, after) = rest[1..].split_at(
                rest[1..]
                    .find(|c: char| c.is_ascii_digit())
                    .unwrap_or(rest.len() - 1),
            );
            let mut picked = 0;
            for letter in letters.strip_prefix('-').unwrap_or(letters).chars() {
                let place = classes(count).iter().position(|class| class.0 == letter);
                picked |= 1
                    << place.ok_or(format!("{count} neighbours have no arrangement '{letter}'"))?;
            }
            if letters == "-" {
                return Err(format!("letters must follow {count}-"));
            }
            let inverted = letters.is_empty() || letters.starts_with('-');
            conditions.0[count] |= if inverted {
                Self::all(count) & !picked
            } else {
                picked
            };
            rest = after;
        }
        Ok(conditions)
    }

    fn all(count: usize) -> u16 {
        (1 << classes(count).len().max(1)) - 1
    }

    pub fn has_letters(&self) -> bool {
        (0..9).any(|count| ![0, Self::all(count)].contains(&self.0[count]))
    }

    pub fn highest_count(&self) -> usize {
        self.0
            .iter()
            .rposition(|&classes| classes != 0)
            .unwrap_or(0)
    }

    pub fn covers(&self, neighbours: usize) -> bool {
        self.0[neighbours.count_ones() as usize] >> class_of(neighbours) & 1 != 0
    }

    /// The shortest spelling.
    pub fn text(&self) -> String {
        let spell = |count: usize| {
            let letters = |wanted: u16| -> String {
                let places = classes(count).iter().enumerate();
                places
                    .filter(|(place, _)| self.0[count] >> place & 1 == wanted)
                    .map(|(_, class)| class.0)
                    .collect()
            };
            match (letters(1), letters(0)) {
                (_, left_out) if left_out.is_empty() => count.to_string(),
                (picked, left_out) if picked.len() <= left_out.len() + 1 => {
                    format!("{count}{picked}")
                }
                (_, left_out) => format!("{count}-{left_out}"),
            }
        };
        (0..9)
            .filter(|&count| self.0[count] != 0)
            .map(spell)
            .collect()
    }
}
