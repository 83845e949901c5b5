//! Noticing an array of shape (rows, columns, frames), as `np.dstack` makes.

use std::time::Duration;

use super::requirements::Requirements;
use super::{Trial, diagnose};
use crate::board::{Board, Recording};
use crate::error::Result;

/// The array is rearranged in memory, so a larger one is not tried.
const MAX_CELLS: u64 = 64 << 20;
/// On a narrower board, too much passes by chance.
const LEAST_SIDE: usize = 3;

/// What to say in place of the first wrong cell, if the frames seem to be on the last axis.
pub fn describe(
    recording: &mut Recording,
    requirements: &Requirements,
) -> Result<Option<Vec<String>>> {
    let (frames, columns) = recording.size();
    let rows = recording.frames() as usize;
    let cell_count = rows as u64 * columns as u64 * frames as u64;
    if frames < 2 || rows.min(columns) < LEAST_SIDE || cell_count > MAX_CELLS {
        return Ok(None);
    }

    let mut rearranged = rearrange(recording)?;
    let passes = Trial::run(&mut rearranged, requirements)?.fault.is_none();
    // A wrong program gives itself away by a square board and one of the usual mistakes.
    let is_likely =
        passes || (rows == columns && !diagnose::find(&mut rearranged, requirements)?.is_empty());
    if !is_likely {
        return Ok(None);
    }

    Ok(Some(vec![
        format!(
            "its shape is ({rows}, {columns}, {frames}), and the frames seem to be on the last \
             axis, as np.dstack puts them"
        ),
        "frames must be the first axis; save np.stack(frames), or np.moveaxis(array, -1, 0)".into(),
    ]))
}

/// Makes a frame of each column.
fn rearrange(recording: &mut Recording) -> Result<Recording> {
    let (width, height) = recording.size();

    let mut cells = Vec::new();
    for index in 0..recording.keyframes() {
        let keyframe = recording.keyframe(index)?;
        let end = if index + 1 < recording.keyframes() {
            recording.keyframe(index + 1)?.frame
        } else {
            recording.frames()
        };
        for _ in keyframe.frame..end {
            cells.extend_from_slice(keyframe.board.cells());
        }
    }

    let mut rearranged = Recording::new();
    for column in 0..width {
        let frame = cells[column..].iter().step_by(width).copied().collect();
        rearranged.push(Board::from_cells(height, frame), Duration::ZERO)?;
    }
    Ok(rearranged)
}
