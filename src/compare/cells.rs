//! Comparing two runs by their cells alone.
//!
//! Times do not count, so a repeated frame is only a pause: programs such as Pillow merge repeats.

use super::Comparison;
use super::cell_diff::{CellDiff, differing_cells};
use super::describe::describe_spots;
use super::difference::{Difference, DifferenceKind, Spots};
use crate::board::Recording;
use crate::error::Result;
use crate::messages::counted;

/// Compares the boards of two recordings, in order. Neither may be empty.
pub fn compare_cells(expected: &mut Recording, actual: &mut Recording) -> Result<Comparison> {
    let frames = actual.frames();
    if expected.size() != actual.size() {
        return Ok(Comparison::of_cells(
            Some(size_difference(expected, actual)),
            frames,
            None,
        ));
    }
    match_live_cells(expected, actual)?;

    // What either picture hides counts in neither.
    for hidden in [expected.hidden.take(), actual.hidden.take()]
        .iter()
        .flatten()
    {
        *expected = expected.mapped(|board| board.without(hidden))?;
        *actual = actual.mapped(|board| board.without(hidden))?;
    }

    let common_keyframes = expected.keyframes().min(actual.keyframes());
    for index in 0..common_keyframes {
        let expected_keyframe = expected.keyframe(index)?;
        let actual_keyframe = actual.keyframe(index)?;

        let diff = CellDiff {
            expected: expected_keyframe.board,
            actual: actual_keyframe.board,
            margin: 0,
        };
        let Some((x, y)) = diff.wrong_cells().next() else {
            continue;
        };

        let spots = Spots {
            count: diff.wrong_cells().count() as u64,
            x: x as i64,
            y: y as i64,
        };
        let mut difference = describe_spots(DifferenceKind::Cells, "cell", spots);
        difference.frame = Some(actual_keyframe.frame);
        return Ok(Comparison::of_cells(Some(difference), frames, Some(diff)));
    }

    if expected.keyframes() != actual.keyframes() {
        let difference = length_difference(expected, actual, common_keyframes)?;
        return Ok(Comparison::of_cells(Some(difference), frames, None));
    }
    Ok(Comparison::of_cells(None, frames, None))
}

/// Where a picture does not tell which colour is alive, takes the one that suits the other side.
fn match_live_cells(expected: &mut Recording, actual: &mut Recording) -> Result<()> {
    expected.guess_live_cells();
    actual.guess_live_cells();

    let expected_board = expected.keyframe(0)?.board;
    let actual_board = actual.keyframe(0)?.board;
    let differing = differing_cells(&expected_board, &actual_board, 0).count();
    let agreeing = actual_board.cells().len() - differing;

    if differing > agreeing {
        if !actual.knows_live_cells {
            actual.invert();
        } else if !expected.knows_live_cells {
            expected.invert();
        }
    }
    Ok(())
}

fn size_difference(expected: &Recording, actual: &Recording) -> Difference {
    let size = |recording: &Recording| {
        let (width, height) = recording.size();
        format!("{width}x{height} cells")
    };

    let message = format!(
        "the size differs: expected {}, got {}",
        size(expected),
        size(actual)
    );
    Difference::new(DifferenceKind::Size, message)
}

fn length_difference(
    expected: &Recording,
    actual: &mut Recording,
    common_keyframes: u64,
) -> Result<Difference> {
    let frame = if actual.keyframes() > common_keyframes {
        actual.keyframe(common_keyframes)?.frame
    } else {
        actual.keyframe(common_keyframes - 1)?.frame + 1
    };

    Ok(only_length_differs(
        frame,
        expected.keyframes(),
        actual.keyframes(),
    ))
}

/// `expected` and `actual` count the frames that are no repeats.
pub(super) fn only_length_differs(frame: u64, expected: u64, actual: u64) -> Difference {
    let message = format!(
        "only the length differs, from frame {frame} on: expected {}, got {}, not counting repeats",
        counted(expected, "frame"),
        counted(actual, "frame")
    );
    let mut difference = Difference::new(DifferenceKind::Length, message);
    difference.frame = Some(frame);
    difference
}
