//! A rule compiled to bitwise operations, which step a whole vector of words at once.
//!
//! The nine cells of a neighbourhood arrive as nine vectors, shifted so that the same bit of each
//! belongs to the same neighbourhood: three [`NeighbourRow`]s. A [`Logic`] turns them into the next
//! generation. Plain Life has a fixed [circuit](life), and any other rule gets a [diagram].
//!
//! Everything that a sweep calls must be `#[inline(always)]`. Only then is it compiled for the
//! instruction set that `dispatch!` picks, and not for the baseline.

mod diagram;
mod life;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use self::diagram::{Diagram, DiagramLogic};
use self::life::LifeLogic;
pub use self::life::RowPair;
use crate::life::rule::Transitions;

/// The most words that any instruction set handles at once.
pub const MAX_LANES: usize = 8;

/// Words of cells, beside the same words moved so that each cell's neighbours line up with it.
#[derive(Clone, Copy)]
pub struct NeighbourRow<S: Simd> {
    pub west: S::u64s,
    pub centre: S::u64s,
    pub east: S::u64s,
}

impl<S: Simd> NeighbourRow<S> {
    /// Reads one vector from the start of `words`. The other two slices start with the words that
    /// lie to the west and to the east of those, and give the one bit that a shift brings in.
    #[inline(always)]
    pub fn new(simd: S, to_the_west: &[u64], words: &[u64], to_the_east: &[u64]) -> Self {
        let centre = load(simd, words);
        Self {
            west: (centre << 1) | (load(simd, to_the_west) >> 63),
            centre,
            east: (centre >> 1) | (load(simd, to_the_east) << 63),
        }
    }
}

/// Reads one vector from the start of `words`.
#[inline(always)]
pub fn load<S: Simd>(simd: S, words: &[u64]) -> S::u64s {
    S::u64s::from_slice(simd, &words[..S::u64s::LEN])
}

/// A rule, ready to run on one instruction set.
pub trait Logic<S: Simd> {
    /// Which cells of the row `here` are alive in the next generation.
    fn next(
        &mut self,
        above: NeighbourRow<S>,
        here: NeighbourRow<S>,
        below: NeighbourRow<S>,
    ) -> S::u64s;
}

/// A storage's loop over its words. It is compiled once for each logic and instruction set.
pub trait Sweep {
    /// Works out the next generation.
    fn sweep<S: Simd>(&mut self, simd: S, logic: impl Logic<S>);
}

/// One table of transitions, compiled.
enum Kernel {
    Life,
    Diagram(Diagram),
}

impl Kernel {
    fn compile(transitions: &Transitions) -> Self {
        if *transitions == Transitions::life() {
            Self::Life
        } else {
            Self::Diagram(Diagram::compile(transitions))
        }
    }
}

/// A compiled rule, and the instruction set to run it on.
pub struct Stepper {
    /// These two differ only where the rule's background flashes.
    from_even: Kernel,
    from_odd: Kernel,
    level: Level,
}

impl Stepper {
    pub fn new(transitions: &Transitions, level: Level) -> Self {
        Self {
            from_even: Kernel::compile(&transitions.against_background(0)),
            from_odd: Kernel::compile(&transitions.against_background(1)),
            level,
        }
    }

    pub fn level(&self) -> Level {
        self.level
    }

    /// Whether live cells follow B3/S23.
    pub fn is_life(&self) -> bool {
        matches!(
            (&self.from_even, &self.from_odd),
            (Kernel::Life, Kernel::Life)
        )
    }

    /// Sweeps `storage` with the logic for the step from `generation` to the next.
    pub fn run(&self, generation: u64, storage: &mut impl Sweep) {
        let kernel = if generation.is_multiple_of(2) {
            &self.from_even
        } else {
            &self.from_odd
        };

        match kernel {
            Kernel::Life => dispatch!(self.level, simd => storage.sweep(simd, LifeLogic)),
            Kernel::Diagram(diagram) => {
                dispatch!(self.level, simd => storage.sweep(simd, DiagramLogic::new(simd, diagram)))
            }
        }
    }
}
