//! Comparing two animations by what is on screen and for how long, however their frames are cut.
//!
//! [`walk`] goes through two [`timeline`]s side by side and finds what differs. [`describe`] puts
//! that into words, which callers get as a [`Comparison`]. [`cells`] compares boards in place of pixels.

mod cell_diff;
mod cells;
mod clip;
mod colors;
mod comparison;
mod describe;
#[cfg(feature = "cli")]
mod diff_image;
mod difference;
mod mismatch;
mod numbers;
mod pair;
mod panels;
mod states;
mod timeline;
mod vector;
mod walk;

pub use cell_diff::{CellDiff, differing_cells};
pub use cells::compare_cells;
pub use clip::ClipFrames;
pub use comparison::Comparison;
#[cfg(feature = "cli")]
pub use diff_image::is_diff_image;
pub use difference::{Difference, DifferenceKind};
pub use numbers::{NumberStream, Numbers, compare_numbers};
pub use states::compare_states;
pub use vector::compare;
pub use walk::{Depth, Outcome};

use crate::decode::{FrameReader, Header, MemoryCap, PictureFiles};
use crate::error::Result;
use crate::plan::Plan;

/// Compares any animation with a file. A recipe in either lets the result name cells.
///
/// `expected` is None if the file is missing. `open_actual` is given the file's header.
pub fn compare_with(
    expected: Option<PictureFiles>,
    cap: &MemoryCap,
    open_actual: impl FnOnce(&Header) -> Box<dyn FrameReader>,
) -> Result<Comparison> {
    let Some(files) = expected else {
        return Ok(Comparison::missing());
    };
    let mut expected = files.open(cap)?;
    let mut actual = open_actual(expected.header());
    let outcome = compare(&mut *expected, &mut *actual, Depth::Whole)?;

    let mut plan = None;
    if !outcome.findings.is_empty() {
        plan = Plan::of_picture(actual.header()).or_else(|| Plan::of_picture(expected.header()));
    }
    Ok(Comparison::new(outcome, plan.as_ref(), None))
}
