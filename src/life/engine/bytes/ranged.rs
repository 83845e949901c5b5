//! The kernel for Larger than Life and HROT: it [counts](super::counter), and then decides.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::counter::{Count, Counter, StateValues};
use super::kernel::{ByteKernel, KernelNeeds, PaddedCells};
use crate::life::rule::{CountList, RangedRule};

/// The bits of a *verdict*, which says which of the rule's lists hold a cell's count.
const IS_BIRTH: u8 = 1;
const IS_SURVIVAL: u8 = 2;

/// The kernel with the narrowest counts that the rule allows.
pub fn kernel_for(rule: &Arc<RangedRule>, level: Level) -> Box<dyn ByteKernel> {
    // Negative counts wrap around, and must stay above the highest one.
    let (lowest, highest) = rule.count_limits();
    match highest - lowest {
        0..=0xff => Box::new(RangedKernel::<u8>::new(rule, level)),
        0x100..=0xffff => Box::new(RangedKernel::<u16>::new(rule, level)),
        _ => Box::new(RangedKernel::<u32>::new(rule, level)),
    }
}

struct RangedKernel<C> {
    rule: Arc<RangedRule>,
    counter: Counter<C>,
    /// For the triangles that point the other way.
    flipped_counter: Option<Counter<C>>,
    /// What the counters add to a live cell's count, beyond what the rule does.
    surplus: i64,
    /// For even and for odd generations.
    phases: [Phase<C>; 2],
    level: Level,
}

/// What depends on the background, from which stored cells say how they differ.
struct Phase<C> {
    background: u8,
    next_background: u8,
    values: StateValues<C>,
}

impl<C: Count> Phase<C> {
    fn new(rule: &RangedRule, generation: u64) -> Self {
        let background = rule.background(generation);
        let value_of = |stored: usize| C::wrapped(rule.weight_of_state(stored as u8 ^ background));

        Self {
            background,
            next_background: rule.background(generation + 1),
            values: match rule.state_weights {
                Some(_) => StateValues::Each(Box::new(std::array::from_fn(value_of))),
                None => StateValues::Only(1 ^ background),
            },
        }
    }
}

impl<C: Count> RangedKernel<C> {
    fn new(rule: &Arc<RangedRule>, level: Level) -> Self {
        // A shape without a hole in its middle takes fewer taps.
        let mut weights = rule.weights.clone();
        let mut surplus = 0;
        if !rule.is_weighted() && weights.middle() == 0 {
            weights.add_middle();
            surplus = 1;
        }

        let mut flipped_counter = None;
        if rule.is_triangular {
            flipped_counter = Some(Counter::new(&weights.upside_down()));
        }

        Self {
            rule: Arc::clone(rule),
            counter: Counter::new(&weights),
            flipped_counter,
            surplus,
            phases: [Phase::new(rule, 0), Phase::new(rule, 1)],
            level,
        }
    }

    #[inline(always)]
    fn step_with<S: Simd>(
        &mut self,
        simd: S,
        patch: &PaddedCells,
        generation: u64,
        next: &mut [u8],
    ) {
        let phase = &self.phases[(generation % 2) as usize];

        let counts = self.counter.count(simd, patch, &phase.values);
        if let Some(flipped) = &mut self.flipped_counter {
            replace_odd_cells(counts, flipped.count(simd, patch, &phase.values), patch);
        }

        next.fill(0);
        add_verdicts(next, counts, &self.rule.births, 0, IS_BIRTH);
        add_verdicts(
            next,
            counts,
            &self.rule.survivals,
            self.surplus,
            IS_SURVIVAL,
        );

        let state_count = self.rule.states;
        let background = u8x64::splat(simd, phase.background);
        let next_background = u8x64::splat(simd, phase.next_background);

        for (y, row) in next.chunks_exact_mut(patch.width).enumerate() {
            let states = patch.cells[patch.first_cell + y * patch.stride..].chunks_exact(64);
            for (target, states) in row.chunks_exact_mut(64).zip(states) {
                let stored = u8x64::from_slice(simd, states);
                let verdicts = u8x64::from_slice(simd, target);

                let outcomes = outcomes(simd, stored ^ background, verdicts, state_count);
                (outcomes ^ next_background).store_slice(target);
            }
        }
    }
}

impl<C: Count> ByteKernel for RangedKernel<C> {
    fn needs(&self) -> KernelNeeds {
        let range = self.rule.weights.reach();
        let flipped_cost = self.flipped_counter.as_ref().map_or(0, Counter::cost);
        let spans = self.rule.births.spans().len() + self.rule.survivals.spans().len();

        KernelNeeds {
            range,
            // Margins of whole vectors are the quickest to copy.
            side_margin: (range as u64).next_multiple_of(16) as i64,
            column_step: 64,
            work_per_64_cells: (16 + self.counter.cost() + flipped_cost + spans) as u64 / 2,
        }
    }

    fn step(&mut self, patch: &PaddedCells, generation: u64, next: &mut [u8]) {
        dispatch!(self.level, simd => self.step_with(simd, patch, generation, next));
    }
}

/// Takes the count of each cell whose coordinates have an odd sum from `flipped`.
fn replace_odd_cells<C: Count>(counts: &mut [C], flipped: &[C], patch: &PaddedCells) {
    let rows = counts.chunks_exact_mut(patch.width);
    for (y, (row, flipped_row)) in rows.zip(flipped.chunks_exact(patch.width)).enumerate() {
        let first_odd = (y + usize::from(!patch.starts_on_odd_cell)) % 2;
        for x in (first_odd..patch.width).step_by(2) {
            row[x] = flipped_row[x];
        }
    }
}

/// Sets `bit` in the verdict of each count that, without the `surplus`, is in the list.
#[inline(always)]
fn add_verdicts<C: Count>(
    verdicts: &mut [u8],
    counts: &[C],
    list: &CountList,
    surplus: i64,
    bit: u8,
) {
    for span in list.spans() {
        let low = C::wrapped(span.start() + surplus);
        let length = C::wrapped(span.end() - span.start());

        for (verdict, &count) in verdicts.iter_mut().zip(counts) {
            *verdict |= if count.minus(low) <= length { bit } else { 0 };
        }
    }
}

/// The next states of cells with these verdicts, in a rule that has `state_count` states.
#[inline(always)]
fn outcomes<S: Simd>(simd: S, states: u8x64<S>, verdicts: u8x64<S>, state_count: u16) -> u8x64<S> {
    let dead = u8x64::splat(simd, 0);
    let alive = u8x64::splat(simd, 1);
    let last_state = u8x64::splat(simd, (state_count - 1) as u8);

    let aged = states.simd_eq(last_state).select(dead, states + alive);
    let if_alive = (verdicts & IS_SURVIVAL).simd_eq(dead).select(aged, alive);
    let if_not_dead = states.simd_eq(alive).select(if_alive, aged);
    states
        .simd_eq(dead)
        .select(verdicts & IS_BIRTH, if_not_dead)
}
