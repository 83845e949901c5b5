//! Where two frames differ.

use rustc_hash::FxHashMap;

use crate::decode::Image;
use crate::frame::Rgba;

/// The first two frames that should have been the same.
#[derive(Clone)]
pub struct Mismatch {
    pub expected: Image,
    pub actual: Image,
    /// The actual colour for each expected one, where those differ throughout.
    pub(super) recolored: FxHashMap<Rgba, Rgba>,
}

impl Mismatch {
    /// The width of the wider frame.
    pub fn width(&self) -> usize {
        self.expected.width().max(self.actual.width())
    }

    /// The height of the taller frame.
    pub fn height(&self) -> usize {
        self.expected.height().max(self.actual.height())
    }

    /// The columns at which a row differs, beyond any change of colours, from left to right.
    /// A pixel that only one of the frames has differs.
    pub fn differing_columns(&self, y: usize) -> Vec<usize> {
        if y >= self.expected.height() {
            return (0..self.actual.width()).collect();
        }
        if y >= self.actual.height() {
            return (0..self.expected.width()).collect();
        }
        if self.recolored.is_empty() && self.expected.stored_row(y) == self.actual.stored_row(y) {
            return Vec::new();
        }

        let expected_row = self.expected.row(y);
        let actual_row = self.actual.row(y);
        let mut columns = Vec::new();
        for (x, (expected, actual)) in expected_row.iter().zip(actual_row.iter()).enumerate() {
            if self.recolored.get(expected).unwrap_or(expected) != actual {
                columns.push(x);
            }
        }

        let shared_width = expected_row.len().min(actual_row.len());
        columns.extend(shared_width..self.width());
        columns
    }
}
