//! The smallest squares of the tree, and stepping four of them by the rule itself.

use fearless_simd::Level;
use fearless_simd::prelude::*;

use super::interner::{Keyed, mix};
use crate::life::Rule;
use crate::life::engine::packed::kernel::{Logic, MAX_LANES, NeighbourRow, Stepper, Sweep, load};

/// Under a two-state rule, 16 rows of 16 cells, the leftmost in the lowest bit. Under any other, the
/// states of 4×4 cells in reading order.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Leaf(pub [u16; 16]);

impl Keyed for Leaf {
    #[inline]
    fn hash(&self) -> u32 {
        let (groups, _) = self.0.as_chunks::<4>();
        let word = |index: usize| {
            let append = |word: u64, &part: &u16| word << 16 | u64::from(part);
            groups[index].iter().rev().fold(0, append)
        };
        mix(word(0), word(1)) ^ mix(word(2), word(3)).rotate_left(13)
    }

    #[inline]
    fn has_key_of(&self, other: &Self) -> bool {
        self == other
    }
}

/// How a rule's leaves are laid out and stepped.
pub enum LeafRule {
    TwoStates(Stepper),
    ManyStates(Box<AnswerCache>),
}

impl LeafRule {
    /// The rule must be [local](Rule::is_local).
    pub fn new(rule: &Rule, simd: Level) -> Self {
        match rule.two_state_transitions() {
            Some(transitions) => Self::TwoStates(Stepper::new(&transitions, simd)),
            None => Self::ManyStates(Box::new(AnswerCache::new(rule.clone()))),
        }
    }

    /// A leaf has 2^level cells a side.
    #[inline]
    pub fn level(&self) -> u32 {
        match self {
            Self::TwoStates(_) => 4,
            Self::ManyStates(_) => 2,
        }
    }

    /// The leaf that has these states.
    pub fn leaf_from(&self, state_at: impl Fn(usize, usize) -> u8) -> Leaf {
        let row = |y: usize| (0..16).fold(0, |row, x| row | u16::from(state_at(x, y)) << x);
        match self {
            Self::TwoStates(_) => Leaf(std::array::from_fn(row)),
            Self::ManyStates(_) => Leaf(std::array::from_fn(|at| state_at(at % 4, at / 4).into())),
        }
    }

    #[inline]
    pub fn state(&self, leaf: &Leaf, x: usize, y: usize) -> u8 {
        match self {
            Self::TwoStates(_) => (leaf.0[y] >> x & 1) as u8,
            Self::ManyStates(_) => leaf.0[4 * y + x] as u8,
        }
    }

    /// For each row, a bit for each cell that is not dead.
    #[inline]
    pub fn occupied_rows(&self, leaf: &Leaf) -> [u16; 16] {
        if let Self::TwoStates(_) = self {
            return leaf.0;
        }

        let mut rows = [0; 16];
        for (at, &state) in leaf.0.iter().enumerate() {
            rows[at / 4] |= u16::from(state != 0) << (at % 4);
        }
        rows
    }

    /// The middle of a square of four leaves, after at most half as many generations as a leaf is wide.
    #[inline]
    pub fn middle_after(&mut self, quarters: [&Leaf; 4], generations: usize) -> Leaf {
        match self {
            Self::TwoStates(stepper) => {
                let mut square = BitSquare::new(quarters, generations);
                if generations > 0 {
                    stepper.run(0, &mut square);
                }
                square.middle()
            }
            Self::ManyStates(answers) => answers.middle_after(quarters, generations),
        }
    }
}

/// The words of a [`BitSquare`], with room for a vector that starts in the last.
const WORDS: usize = 24;
const PADDED_WORDS: usize = WORDS + MAX_LANES;

/// 32×32 cells, two rows to a word: row y in the low half and row y + 8 in the high one. So the low
/// halves hold all that the top of the middle depends on, and the high halves the same for its bottom.
/// What leaks from one half into the other spoils only columns that are of no more use.
struct BitSquare {
    /// This generation and the next, by turns.
    words: [[u64; PADDED_WORDS]; 2],
    generations: usize,
}

impl BitSquare {
    #[inline]
    fn new(
        [north_west, north_east, south_west, south_east]: [&Leaf; 4],
        generations: usize,
    ) -> Self {
        let mut rows = [0u32; 32];
        for y in 0..16 {
            rows[y] = u32::from(north_west.0[y]) | u32::from(north_east.0[y]) << 16;
            rows[y + 16] = u32::from(south_west.0[y]) | u32::from(south_east.0[y]) << 16;
        }

        let mut words = [[0; PADDED_WORDS]; 2];
        for y in 0..WORDS {
            words[0][y] = u64::from(rows[y]) | u64::from(rows[y + 8]) << 32;
        }
        Self { words, generations }
    }

    #[inline]
    fn middle(&self) -> Leaf {
        let words = &self.words[self.generations % 2];

        let mut leaf = Leaf::default();
        for y in 0..8 {
            leaf.0[y] = (words[y + 8] >> 8) as u16;
            leaf.0[y + 8] = (words[y + 8] >> 40) as u16;
        }
        leaf
    }
}

impl Sweep for BitSquare {
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, mut logic: impl Logic<S>) {
        let lanes = S::u64s::LEN;
        let [mut now, mut next] = self.words.each_mut();

        for to_come in (0..self.generations.min(8)).rev() {
            let mut y = 8 - to_come;
            while y < 16 + to_come {
                let above = shifted_row(simd, &now[y - 1..]);
                let here = shifted_row(simd, &now[y..]);
                let below = shifted_row(simd, &now[y + 1..]);
                logic
                    .next(above, here, below)
                    .store_slice(&mut next[y..][..lanes]);
                y += lanes;
            }
            std::mem::swap(&mut now, &mut next);
        }
    }
}

#[inline(always)]
fn shifted_row<S: Simd>(simd: S, words: &[u64]) -> NeighbourRow<S> {
    let centre = load(simd, words);
    NeighbourRow {
        west: centre << 1,
        centre,
        east: centre >> 1,
    }
}

const ANSWER_COUNT: usize = 1 << 16;

/// One neighbourhood and its next state. All zeros is a true one, since empty space stays empty.
#[derive(Clone, Copy, Default)]
struct CachedAnswer {
    upper_rows: u64,
    lowest_row: u32,
    next: u8,
}

/// A rule with its latest answers. A new one takes the place of any that hashes alike.
pub struct AnswerCache {
    rule: Rule,
    known: Vec<CachedAnswer>,
}

impl AnswerCache {
    fn new(rule: Rule) -> Self {
        Self {
            rule,
            known: vec![CachedAnswer::default(); ANSWER_COUNT],
        }
    }

    fn middle_after(&mut self, quarters: [&Leaf; 4], generations: usize) -> Leaf {
        // 8×8 cells, a byte each.
        let mut rows = [0u64; 8];
        for (index, leaf) in quarters.into_iter().enumerate() {
            for (at, &state) in leaf.0.iter().enumerate() {
                let x = index % 2 * 4 + at % 4;
                rows[index / 2 * 4 + at / 4] |= u64::from(state) << (8 * x);
            }
        }

        for to_come in (0..generations).rev() {
            let needed = 2 - to_come..6 + to_come;
            let mut next = [0; 8];
            for y in needed.clone() {
                for x in needed.clone() {
                    let three = |row: u64| (row >> (8 * (x - 1))) as u32 & 0xff_ffff;
                    let state = self.next_state([rows[y - 1], rows[y], rows[y + 1]].map(three));
                    next[y] |= u64::from(state) << (8 * x);
                }
            }
            rows = next;
        }

        let state_at = |at: usize| (rows[2 + at / 4] >> (8 * (2 + at % 4))) as u16 & 0xff;
        Leaf(std::array::from_fn(state_at))
    }

    /// Each of the three rows has three cells, a byte each.
    #[inline]
    fn next_state(&mut self, rows: [u32; 3]) -> u8 {
        let upper_rows = u64::from(rows[0]) | u64::from(rows[1]) << 32;
        let lowest_row = rows[2];

        let place = mix(upper_rows, lowest_row.into()) as usize % ANSWER_COUNT;
        let answer = &mut self.known[place];
        if answer.upper_rows != upper_rows || answer.lowest_row != lowest_row {
            let cells = std::array::from_fn(|at| (rows[at / 3] >> (8 * (at % 3))) as u8);
            *answer = CachedAnswer {
                upper_rows,
                lowest_row,
                next: self.rule.next_state(cells),
            };
        }
        answer.next
    }
}
