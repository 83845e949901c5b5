//! Cells of a board by their column and row: how far apart they are, and their names in a message.

use crate::board::Board;

/// A cell's column and row.
pub type Position = (usize, usize);

/// The number of king's moves between two cells, across the edges too.
pub fn distance(board: &Board, one: Position, other: Position) -> usize {
    let across = around_distance(one.0, other.0, board.width());
    across.max(around_distance(one.1, other.1, board.height()))
}

/// The distance between two places on a ring of this length.
pub fn around_distance(one: usize, other: usize, length: usize) -> usize {
    let direct = one.abs_diff(other);
    direct.min(length - direct)
}

/// As in `(0, 1), (2, 1) and (1, 2)`.
pub fn cell_names(cells: &[Position]) -> String {
    let names: Vec<String> = cells.iter().map(|(x, y)| format!("({x}, {y})")).collect();
    joined(&names)
}

pub fn joined(names: &[String]) -> String {
    match names {
        [start @ .., last] if !start.is_empty() => format!("{} and {last}", start.join(", ")),
        _ => names.concat(),
    }
}
