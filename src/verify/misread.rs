//! Not blaming a program for a board that may have been misread.

use super::judge::Fault;
use super::requirements::Requirements;
use super::source::ProgramFrames;
use super::verification::Cause;
use crate::board::Board;
use crate::error::{Error, Result};
use crate::options::Opt;

/// Fails if the fault, which may have a likely cause, could come from how the frames were read.
pub fn check(
    source: &mut ProgramFrames,
    requirements: &Requirements,
    fault: &Fault,
    _cause: Option<Cause>,
) -> Result<()> {
    match &source.recording.hidden {
        Some(hidden) => check_is_in_sight(fault, hidden, requirements.step),
        None => Ok(()),
    }
}

/// Fails if life in the `hidden` cells could account for every wrong cell, `step` generations on.
fn check_is_in_sight(fault: &Fault, hidden: &Board, step: u64) -> Result<()> {
    let Some(cells) = &fault.cells else {
        return Ok(());
    };

    let mut reached = hidden.clone();
    for _ in 0..step.min(hidden.width().max(hidden.height()) as u64) {
        reached = grown(&reached);
    }
    if !cells.wrong_cells().all(|(x, y)| reached.is_alive(x, y)) {
        return Ok(());
    }

    Err(Error::unsupported(format!(
        "frame {} cannot be judged, since a label hides cells that decide it; render it without {}",
        fault.frame,
        Opt::Label
    )))
}

/// The live cells and their neighbours, across the edges too.
fn grown(board: &Board) -> Board {
    let width = board.width();
    let height = board.height();

    let mut cells = Vec::with_capacity(width * height);
    for y in 0..height {
        let rows = [(y + height - 1) % height, y, (y + 1) % height];
        for x in 0..width {
            let columns = [(x + width - 1) % width, x, (x + 1) % width];
            let has_life = |row: usize| columns.iter().any(|&column| board.is_alive(column, row));
            cells.push(u8::from(rows.into_iter().any(has_life)));
        }
    }
    Board::from_cells(width, cells)
}
