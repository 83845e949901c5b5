//! Whole rows and columns that a program never updates.

use super::ProgramTest;
use super::causes::Mistake;
use super::positions::Position;
use crate::board::Board;
use crate::error::Result;
use crate::verify::verification::Cause;

/// What a cell that is never updated shows, from its state before.
type Leftover = fn(u8) -> u8;

const LEFTOVERS: [(Leftover, &str); 2] =
    [(|_| 0, "always stay dead"), (|state| state, "never change")];

pub fn find(test: &mut ProgramTest<'_>) -> Result<Option<Mistake>> {
    let size = test.boards.usual_size;
    let edges = test.judge.nearest_edges(&test.evidence);

    let mut steps: Vec<&(Board, Board)> = test.evidence.0.iter().collect();
    steps.retain(|(board, _)| board.size() == size);

    let mut wrong_cells = Vec::new();
    for (board, answer) in &steps {
        wrong_cells.extend(test.judge.wrong_cells(board, answer, edges));
    }
    let ever_wrong = Board::with_live(size, &wrong_cells);

    for (leftover, behaviour) in LEFTOVERS {
        let is_stuck = |line: Vec<Position>| {
            let shows_leftovers = |&(x, y): &Position| {
                let mut steps = steps.iter();
                steps.all(|(board, answer)| answer.state(x, y) == leftover(board.state(x, y)))
            };
            line.iter().all(shows_leftovers) && line.iter().any(|&(x, y)| ever_wrong.is_alive(x, y))
        };
        let row = |y: usize| (0..size.width).map(|x| (x, y)).collect();
        let column = |x: usize| (0..size.height).map(|y| (x, y)).collect();

        let rows: Vec<usize> = (0..size.height).filter(|&y| is_stuck(row(y))).collect();
        let columns: Vec<usize> = (0..size.width).filter(|&x| is_stuck(column(x))).collect();

        // Another mistake can leave a line dead too, but then it shows elsewhere as well.
        let is_explained = |&(x, y): &Position| {
            rows.contains(&y) || columns.contains(&x) || ever_wrong.depth_of((x, y)) == 0
        };
        if !ever_wrong.live_cells().iter().all(is_explained) {
            continue;
        }

        let lines: Vec<String> = [
            named("row", &rows, size.height),
            named("column", &columns, size.width),
        ]
        .into_iter()
        .flatten()
        .collect();
        if lines.is_empty() {
            continue;
        }

        let explanation = format!(
            "the cells of {} {behaviour}; see that the loops reach every row \
             and column, and that a cell beyond the edge counts as 0",
            lines.join(" and of ")
        );
        let cause = test.is_right_inside()?.then_some(Cause::Edges);
        return Ok(Some(Mistake::new(cause, explanation)));
    }
    Ok(None)
}

/// As in `the last row` or `rows 0, 5 to 8 out of 9`. None if there are no numbers.
fn named(noun: &str, numbers: &[usize], count: usize) -> Option<String> {
    let ranges: Vec<String> = numbers
        .chunk_by(|one, next| one + 1 == *next)
        .map(|range| match range {
            [first, .., last] => format!("{first} to {last}"),
            _ => range[0].to_string(),
        })
        .collect();

    match *numbers {
        [] => None,
        [0] => Some(format!("the first {noun}")),
        [last] if last == count - 1 => Some(format!("the last {noun}")),
        [0, last] if last == count - 1 => Some(format!("the first and last {noun}s")),
        [only] => Some(format!("{noun} {only} out of {count}")),
        _ => Some(format!("{noun}s {} out of {count}", ranges.join(", "))),
    }
}
