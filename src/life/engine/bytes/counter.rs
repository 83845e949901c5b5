//! Working out the count of every cell in a patch, by a [`Stencil`].
//!
//! Counts have the fewest bits that tell them all apart. Running sums overflow those, which does no
//! harm: all arithmetic wraps, and the differences come out right.
//!
//! Everything here is `#[inline(always)]`, to be compiled for the instruction set of its caller.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u16x32, u32x16};

use super::kernel::{PaddedCells, scratch};
use super::stencil::Stencil;
use crate::life::rule::Weights;

const VECTOR_BYTES: usize = 64;

/// The most cells in a vector.
const MAX_LANES: usize = VECTOR_BYTES;

/// Rows that share the work of going through the taps. Their totals fit in registers.
const ROWS_AT_ONCE: usize = 4;

/// An unsigned integer that holds a count.
pub trait Count: Copy + Default + Ord + From<bool> + Send + 'static {
    type Vector<S: Simd>: SimdBase<S, Element = Self>;
    const LANES: usize = VECTOR_BYTES / size_of::<Self>();

    /// The lowest bits of `value`.
    fn wrapped(value: i64) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
}

macro_rules! impl_count {
    ($integer:ty, $vector:ident) => {
        impl Count for $integer {
            type Vector<S: Simd> = $vector<S>;

            #[inline(always)]
            fn wrapped(value: i64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
        }
    };
}
impl_count!(u8, u8x64);
impl_count!(u16, u16x32);
impl_count!(u32, u32x16);

/// What each stored state adds to a count.
pub enum StateValues<C> {
    /// This state adds 1, and the others nothing.
    Only(u8),
    Each(Box<[C; 256]>),
}

/// Counts over one neighbourhood.
pub struct Counter<C> {
    stencil: Stencil,
    /// Some zeros, for taps that reach back before the patch, and then its running sums.
    sums: Vec<C>,
    counts: Vec<C>,
    places: TapPlaces<C>,
}

/// The taps as places in the sums, for the first cell of a patch.
#[derive(Default)]
struct TapPlaces<C> {
    /// That of the patch which they are for. Most patches have the same.
    stride: usize,
    added: Vec<usize>,
    subtracted: Vec<usize>,
    multiplied: Vec<(usize, C)>,
}

impl<C: Count> Counter<C> {
    pub fn new(weights: &Weights) -> Self {
        Self {
            stencil: Stencil::new(weights, C::LANES),
            sums: Vec::new(),
            counts: Vec::new(),
            places: TapPlaces::default(),
        }
    }

    /// Roughly the vectors that are read for 64 cells.
    pub fn cost(&self) -> usize {
        self.stencil.cost * size_of::<C>()
    }

    /// The counts, row by row and without margins. The patch's width is a multiple of 64.
    #[inline(always)]
    pub fn count<S: Simd>(
        &mut self,
        simd: S,
        patch: &PaddedCells,
        values: &StateValues<C>,
    ) -> &mut [C] {
        let lag_of = |&(dx, dy): &(i64, i64)| (dy * patch.stride as i64 + dx) as usize;
        let lags = self.stencil.directions.iter().map(lag_of);
        let start = lags.clone().sum::<usize>().next_multiple_of(MAX_LANES);
        if self.places.stride != patch.stride {
            self.places = self.tap_places(start + patch.first_cell, patch.stride);
        }

        // The one vector more lets the last one of a window reach past the patch.
        let length = start + patch.cells.len().next_multiple_of(MAX_LANES) + MAX_LANES;
        let sums = scratch(&mut self.sums, length);
        sums[..start].fill(C::default());
        write_values(&mut sums[start..], patch.cells, values);

        for lag in lags {
            match lag {
                1 => sum_along_rows::<C, 1>(&mut sums[start..]),
                2 => sum_along_rows::<C, 2>(&mut sums[start..]),
                _ => sum_across_rows(simd, sums, start, lag),
            }
        }
        if let Some(rows) = self.stencil.window_rows {
            subtract_from_later(simd, sums, rows * patch.stride);
        }

        let counts = scratch(&mut self.counts, patch.width * patch.height);
        let in_groups = patch.height - patch.height % ROWS_AT_ONCE;
        for y in (0..in_groups).step_by(ROWS_AT_ONCE) {
            count_rows::<S, C, ROWS_AT_ONCE>(simd, &self.places, sums, patch, y, counts);
        }
        for y in in_groups..patch.height {
            count_rows::<S, C, 1>(simd, &self.places, sums, patch, y, counts);
        }
        counts
    }

    fn tap_places(&self, first_cell: usize, stride: usize) -> TapPlaces<C> {
        let mut places = TapPlaces {
            stride,
            ..TapPlaces::default()
        };
        for tap in &self.stencil.taps {
            let (x, y) = tap.place;
            let place = (first_cell as i64 + y * stride as i64 + x) as usize;

            match tap.factor {
                1 => places.added.push(place),
                -1 => places.subtracted.push(place),
                factor => places.multiplied.push((place, C::wrapped(factor))),
            }
        }
        places
    }
}

#[inline(always)]
fn write_values<C: Count>(target: &mut [C], states: &[u8], values: &StateValues<C>) {
    match *values {
        StateValues::Only(counted) => {
            for (value, &state) in target.iter_mut().zip(states) {
                *value = C::from(state == counted);
            }
        }
        StateValues::Each(ref by_state) => {
            for (value, &state) in target.iter_mut().zip(states) {
                *value = by_state[usize::from(state)];
            }
        }
    }
}

/// Adds to each value the sum `LAG` places before it. Sums run on from one row into the next.
#[inline(always)]
fn sum_along_rows<C: Count, const LAG: usize>(values: &mut [C]) {
    let mut sums = [C::default(); LAG];
    for group in values.as_chunks_mut::<LAG>().0 {
        for (sum, value) in sums.iter_mut().zip(group) {
            *sum = sum.plus(*value);
            *value = *sum;
        }
    }
}

/// The same from `start` on, for a `lag` of at least a vector.
#[inline(always)]
fn sum_across_rows<S: Simd, C: Count>(simd: S, values: &mut [C], start: usize, lag: usize) {
    for place in (start..values.len()).step_by(C::LANES) {
        let sum = load(simd, values, place) + load(simd, values, place - lag);
        sum.store_slice(&mut values[place..place + C::LANES]);
    }
}

/// Replaces each value by the one `lag` places after it, less itself.
#[inline(always)]
fn subtract_from_later<S: Simd, C: Count>(simd: S, values: &mut [C], lag: usize) {
    for place in (0..values.len() - lag - C::LANES).step_by(C::LANES) {
        let difference = load(simd, values, place + lag) - load(simd, values, place);
        difference.store_slice(&mut values[place..place + C::LANES]);
    }
}

/// Adds up the taps for some rows of the patch, from row `y` down.
#[inline(always)]
fn count_rows<S: Simd, C: Count, const ROWS: usize>(
    simd: S,
    taps: &TapPlaces<C>,
    sums: &[C],
    patch: &PaddedCells,
    y: usize,
    counts: &mut [C],
) {
    let stride = patch.stride;
    let span = (ROWS - 1) * stride + C::LANES;

    for x in (0..patch.width).step_by(C::LANES) {
        let sums = &sums[y * stride + x..];
        let mut totals = [C::Vector::<S>::splat(simd, C::default()); ROWS];

        for &place in &taps.added {
            let rows = &sums[place..][..span];
            for (row, total) in totals.iter_mut().enumerate() {
                *total += load(simd, rows, row * stride);
            }
        }
        for &place in &taps.subtracted {
            let rows = &sums[place..][..span];
            for (row, total) in totals.iter_mut().enumerate() {
                *total -= load(simd, rows, row * stride);
            }
        }
        for &(place, factor) in &taps.multiplied {
            let rows = &sums[place..][..span];
            for (row, total) in totals.iter_mut().enumerate() {
                *total += load(simd, rows, row * stride) * C::Vector::<S>::splat(simd, factor);
            }
        }

        for (row, total) in totals.iter().enumerate() {
            total.store_slice(&mut counts[(y + row) * patch.width + x..][..C::LANES]);
        }
    }
}

#[inline(always)]
fn load<S: Simd, C: Count>(simd: S, values: &[C], place: usize) -> C::Vector<S> {
    C::Vector::<S>::from_slice(simd, &values[place..place + C::LANES])
}
