//! Telling a change of colours from a change of shapes.

use rustc_hash::FxHashMap;

use super::pair::Pair;
use crate::decode::{COLOR_SLOTS, Image, ImageRow, color_slot};
use crate::frame::Rgba;

/// Past this many colours, a picture is not a recolouring of anything worth naming. Only equal
/// colours match from then on, which bounds the memory that the match takes.
const MAX_COLORS: usize = 1 << 16;

/// A one-to-one match between the colours of two animations.
#[derive(Clone, Default)]
pub struct ColorMatch {
    actual_of: FxHashMap<Rgba, Rgba>,
    expected_of: FxHashMap<Rgba, Rgba>,
    /// The first colour that is matched with another.
    pub first_change: Option<Pair<Rgba>>,
}

/// Pairs that were matched lately. Nearly every pixel is found here, which spares the hash maps.
type RecentPairs = [Option<Pair<Rgba>>; COLOR_SLOTS];

impl ColorMatch {
    /// The match extended to two images of one size, if they have the same shapes.
    pub fn extended(&self, expected: &Image, actual: &Image) -> Option<Self> {
        let mut colors = self.clone();
        let mut recent = [None; COLOR_SLOTS];

        for y in 0..expected.height() {
            if expected.repeats_row_above(y) && actual.repeats_row_above(y) {
                continue;
            }
            if !colors.add_rows(expected.stored_row(y), actual.stored_row(y), &mut recent) {
                return None;
            }
        }
        Some(colors)
    }

    /// The actual colour for each expected one that has changed.
    pub fn changes(&self) -> FxHashMap<Rgba, Rgba> {
        let mut changes = self.actual_of.clone();
        changes.retain(|expected, actual| expected != actual);
        changes
    }

    fn add_rows(
        &mut self,
        expected: &ImageRow,
        actual: &ImageRow,
        recent: &mut RecentPairs,
    ) -> bool {
        if let (ImageRow::Packed(expected), ImageRow::Packed(actual)) = (expected, actual) {
            return expected.has_shapes_of(actual)
                && self.add_all(&expected.palette, &actual.palette, recent);
        }
        self.add_all(&expected.pixels(), &actual.pixels(), recent)
    }

    fn add_all(&mut self, expected: &[Rgba], actual: &[Rgba], recent: &mut RecentPairs) -> bool {
        for (&expected, &actual) in expected.iter().zip(actual) {
            let pair = Pair { expected, actual };
            let slot = &mut recent[color_slot(expected)];
            if *slot == Some(pair) {
                continue;
            }
            if !self.add(pair) {
                return false;
            }
            *slot = Some(pair);
        }
        true
    }

    /// Returns false if either colour is already matched with another.
    #[cold]
    fn add(&mut self, pair: Pair<Rgba>) -> bool {
        if let Some(&known) = self.actual_of.get(&pair.expected) {
            return known == pair.actual;
        }
        if self.expected_of.contains_key(&pair.actual) {
            return false;
        }
        if self.actual_of.len() == MAX_COLORS {
            return pair.expected == pair.actual;
        }

        self.actual_of.insert(pair.expected, pair.actual);
        self.expected_of.insert(pair.actual, pair.expected);
        if self.first_change.is_none() && pair.expected != pair.actual {
            self.first_change = Some(pair);
        }
        true
    }
}
