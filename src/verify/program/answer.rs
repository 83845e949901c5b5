//! What a program gives back for a board.

/// What a program made of one board, for [`Verifier::verify_step`](crate::Verifier::verify_step).
///
/// A step function can simply return its rows, which convert to this.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// The next board, as a list of rows in which `true` is alive.
    Cells(Vec<Vec<bool>>),
    /// The next board as it was printed, in any form that [`Universe::board`](crate::Universe::board) reads.
    Output(Vec<u8>),
    /// It gave something that is no board. The text says what.
    NoBoard(String),
    /// It failed, with this message.
    Crash(String),
    /// It had to be stopped, for this reason. That counts as a crash, and the third ends the search.
    Hang(String),
}

/// A cell is alive unless it is its type's default: `false` or `0`.
impl<Cell: Default + PartialEq> From<Vec<Vec<Cell>>> for Answer {
    fn from(rows: Vec<Vec<Cell>>) -> Self {
        let dead = Cell::default();
        let live_cells = |row: &Vec<Cell>| row.iter().map(|cell| *cell != dead).collect();
        Self::Cells(rows.iter().map(live_cells).collect())
    }
}
