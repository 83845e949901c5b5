//! The bit-sliced step: from three rows of words to the next generation of the middle one.
//!
//! Plain Life is a fixed circuit of adders. Any other table is compiled to a decision diagram,
//! whose nodes each choose between two earlier results by one of the nine cells.

use fearless_simd::prelude::*;
use rustc_hash::FxHashMap;

use super::rule::{Rule, Table};

/// The most words that any instruction set handles at once.
pub const MAX_LANES: usize = 8;

/// Words of cells, beside the same words moved so that each cell's neighbours line up with it.
#[derive(Clone, Copy)]
pub struct Row<S: Simd> {
    pub west: S::u64s,
    pub centre: S::u64s,
    pub east: S::u64s,
}

impl<S: Simd> Row<S> {
    /// Each slice starts with words of cells: these, and those to either side of them.
    #[inline(always)]
    pub fn new(simd: S, to_the_west: &[u64], words: &[u64], to_the_east: &[u64]) -> Self {
        let centre = load(simd, words);
        let west = centre << 1 | load(simd, to_the_west) >> 63;
        Self {
            west,
            centre,
            east: centre >> 1 | load(simd, to_the_east) << 63,
        }
    }

    /// How many of the three cells are alive, as a ones bit and a twos bit.
    #[inline(always)]
    fn sum(self) -> (S::u64s, S::u64s) {
        add::<S>(self.west, self.east, self.centre)
    }
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, words: &[u64]) -> S::u64s {
    S::u64s::from_slice(simd, &words[..S::u64s::LEN])
}

/// Any function of three bits, given by its truth table, where that is one instruction.
#[inline(always)]
fn gate<S: Simd, const TABLE: i32>(inputs: [S::u64s; 3]) -> Option<S::u64s> {
    #[cfg(target_arch = "x86_64")]
    if let (simd, Some(avx512)) = (inputs[0].token(), inputs[0].token().level().as_avx512()) {
        use std::arch::x86_64::{__m512i, _mm512_ternarylogic_epi64};

        use fearless_simd::u64x8;
        fearless_simd::kernel!(
            #[inline(always)]
            fn ternary<const TABLE: i32>(
                avx512: Avx512,
                a: __m512i,
                b: __m512i,
                c: __m512i,
            ) -> __m512i {
                _mm512_ternarylogic_epi64::<TABLE>(a, b, c)
            }
        );
        let input = |index: usize| u64x8::from_slice(avx512, inputs[index].as_slice()).into();
        let output: u64x8<_> =
            ternary::<TABLE>(avx512, input(0), input(1), input(2)).simd_into(avx512);
        return Some(load(simd, output.as_slice()));
    }
    let _ = inputs;
    None
}

/// The sum of three bits, as a ones bit and a twos bit.
#[inline(always)]
fn add<S: Simd>(a: S::u64s, b: S::u64s, c: S::u64s) -> (S::u64s, S::u64s) {
    match (
        gate::<S, 0b1001_0110>([a, b, c]),
        gate::<S, 0b1110_1000>([a, b, c]),
    ) {
        (Some(ones), Some(twos)) => (ones, twos),
        _ => (a ^ b ^ c, (a & b) | ((a ^ b) & c)),
    }
}

/// A rule, ready to run on one instruction set.
pub trait Logic<S: Simd> {
    fn next(&mut self, above: Row<S>, here: Row<S>, below: Row<S>) -> S::u64s;
}

/// The part of a universe that walks its cells, whichever logic steps them.
pub trait Sweep {
    fn sweep<S: Simd>(self, simd: S, logic: impl Logic<S>);
}

struct Life;

impl Life {
    /// Seven gates of three inputs. A cell lives if its 3×3 square holds three, or four with itself.
    #[inline(always)]
    fn by_gates<S: Simd>(above: Row<S>, here: Row<S>, below: Row<S>) -> Option<S::u64s> {
        let sums = [above.sum(), here.sum(), below.sum()];
        let (odd, carry) = add::<S>(sums[0].0, sums[1].0, sums[2].0);
        let (twos, fours) = add::<S>(sums[0].1, sums[1].1, sums[2].1);
        let just_one = gate::<S, 0b0001_0110>([odd, carry, fours])?;
        let three_or_four = gate::<S, 0b0010_1001>([twos, fours, just_one])?;
        gate::<S, 0b1010_1000>([odd, here.centre, three_or_four])
    }
}

impl<S: Simd> Logic<S> for Life {
    #[inline(always)]
    fn next(&mut self, above: Row<S>, here: Row<S>, below: Row<S>) -> S::u64s {
        if let Some(next) = Self::by_gates(above, here, below) {
            return next;
        }

        let ((ones_above, twos_above), (ones_below, twos_below)) = (above.sum(), below.sum());
        let (ones_beside, twos_beside) = (here.west ^ here.east, here.west & here.east);
        let (odd, carry) = add::<S>(ones_above, ones_below, ones_beside);
        // Two or three neighbours: exactly one of the four twos bits is set.
        let (odd_twos, many_twos) = add::<S>(twos_above, twos_below, twos_beside);
        (odd_twos ^ carry) & !many_twos & (odd | here.centre)
    }
}

/// Picks the result at `if_alive` or `if_dead` by one cell. Results 0 and 1 are the constants.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Choice {
    cell: u8,
    if_dead: u8,
    if_alive: u8,
}

struct Diagram<'a, S: Simd> {
    choices: &'a [Choice],
    /// Nine variables never need more than 143, and a `u8` cannot index past 256.
    results: [S::u64s; 256],
}

impl<S: Simd> Logic<S> for Diagram<'_, S> {
    #[inline(always)]
    fn next(&mut self, above: Row<S>, here: Row<S>, below: Row<S>) -> S::u64s {
        let cells = [
            above.west,
            above.centre,
            above.east,
            here.west,
            here.centre,
            here.east,
            below.west,
            below.centre,
            below.east,
        ];
        // A table with no choices is all dead, because an empty neighbourhood stays empty.
        let mut result = self.results[0];
        for (choice, place) in self.choices.iter().zip(2..=u8::MAX) {
            let (dead, alive) = (
                self.results[choice.if_dead as usize],
                self.results[choice.if_alive as usize],
            );
            result = dead ^ (cells[choice.cell as usize] & (dead ^ alive));
            self.results[place as usize] = result;
        }
        result
    }
}

/// A compiled table.
pub enum Kernel {
    Life,
    Diagram(Vec<Choice>),
}

impl Kernel {
    pub fn compile(table: &Table) -> Self {
        if *table == Rule::life().table_from(false) {
            return Self::Life;
        }
        let mut choices = Vec::new();
        let mut known = FxHashMap::default();
        let mut results: Vec<u8> = table.iter().map(|&alive| alive.into()).collect();
        // The last cell is the index's lowest bit, so it tells neighbouring entries apart.
        for cell in (0..9).rev() {
            let mut choose = |pair: &[u8]| match (Choice {
                cell,
                if_dead: pair[0],
                if_alive: pair[1],
            }) {
                choice if choice.if_dead == choice.if_alive => choice.if_dead,
                choice => *known.entry(choice).or_insert_with(|| {
                    choices.push(choice);
                    choices.len() as u8 + 1
                }),
            };
            results = results.chunks(2).map(&mut choose).collect();
        }
        Self::Diagram(choices)
    }

    pub fn run(&self, level: fearless_simd::Level, universe: impl Sweep) {
        match self {
            Self::Life => fearless_simd::dispatch!(level, simd => universe.sweep(simd, Life)),
            Self::Diagram(choices) => {
                fearless_simd::dispatch!(level, simd => run_diagram(simd, choices, universe))
            }
        }
    }
}

#[inline(always)]
fn run_diagram<S: Simd>(simd: S, choices: &[Choice], universe: impl Sweep) {
    let mut results = [S::u64s::splat(simd, 0); 256];
    results[1] = !results[0];
    universe.sweep(simd, Diagram { choices, results });
}
