//! Comparing boards number by number, where they have more than live and dead cells.

use std::io::BufRead;

use super::Comparison;
use super::cell_diff::CellDiff;
use super::cells::only_length_differs;
use super::describe::describe_spots;
use super::difference::{Difference, DifferenceKind, Spots};
use crate::board::{Board, NpyReader, Recording};
use crate::error::Result;

/// One board, and the number of the frame that shows it.
#[derive(Clone)]
pub struct Numbers {
    pub frame: u64,
    width: usize,
    /// Row by row.
    values: Vec<f64>,
}

/// Boards in order.
pub type NumberStream<'a> = Box<dyn Iterator<Item = Result<Numbers>> + 'a>;

impl Numbers {
    /// Every board of an array.
    pub fn of_array<'a>(mut file: NpyReader<impl BufRead + 'a>) -> NumberStream<'a> {
        let boards = std::iter::from_fn(move || file.next_board().transpose());
        Box::new(boards.map(|board| {
            let board = board?;
            let mut values = Vec::with_capacity(board.size.area());
            board.visit(|numbers| {
                values.extend_from_slice(numbers);
                Ok(())
            })?;

            Ok(Self {
                frame: board.number,
                width: board.size.width,
                values,
            })
        }))
    }

    /// The states of every keyframe.
    pub fn of_recording(mut recording: Recording) -> NumberStream<'static> {
        recording.guess_live_cells();
        Box::new((0..recording.keyframes()).map(move |index| {
            let keyframe = recording.keyframe(index)?;
            Ok(Self {
                frame: keyframe.frame,
                width: keyframe.board.width(),
                values: keyframe
                    .board
                    .cells()
                    .iter()
                    .copied()
                    .map(f64::from)
                    .collect(),
            })
        }))
    }

    fn size(&self) -> String {
        format!("{}x{} cells", self.width, self.values.len() / self.width)
    }

    /// The places of the numbers that differ from those of a board of the same size.
    fn differing(&self, other: &Self) -> impl Iterator<Item = usize> {
        let is_same = |a: f64, b: f64| a == b || (a.is_nan() && b.is_nan());
        (0..self.values.len())
            .filter(move |&place| !is_same(self.values[place], other.values[place]))
    }
}

/// One side of a comparison, in which a repeated board is only a pause.
struct Changes<'a> {
    boards: NumberStream<'a>,
    latest: Option<Numbers>,
    count: u64,
    frames: u64,
}

impl<'a> Changes<'a> {
    fn new(boards: NumberStream<'a>) -> Self {
        Self {
            boards,
            latest: None,
            count: 0,
            frames: 0,
        }
    }

    /// The next board that differs from the one before.
    fn next(&mut self) -> Result<Option<Numbers>> {
        for board in &mut self.boards {
            let board = board?;
            self.frames = board.frame + 1;

            let is_repeat = |latest: &Numbers| latest.differing(&board).next().is_none();
            if !self.latest.as_ref().is_some_and(is_repeat) {
                self.count += 1;
                self.latest = Some(board.clone());
                return Ok(Some(board));
            }
        }
        Ok(None)
    }

    fn skip_to_end(&mut self) -> Result<()> {
        while self.next()?.is_some() {}
        Ok(())
    }
}

/// Compares two runs of boards exactly, in order.
pub fn compare_numbers(expected: NumberStream<'_>, actual: NumberStream<'_>) -> Result<Comparison> {
    let mut expected = Changes::new(expected);
    let mut actual = Changes::new(actual);

    let (difference, cells) = loop {
        match (expected.next()?, actual.next()?) {
            (None, None) => break (None, None),
            (Some(wanted), Some(found)) if wanted.size() != found.size() => {
                let message = format!(
                    "the size differs: expected {}, got {}",
                    wanted.size(),
                    found.size()
                );
                break (Some(Difference::new(DifferenceKind::Size, message)), None);
            }
            (Some(wanted), Some(found)) => {
                if let Some(difference) = first_difference(&wanted, &found) {
                    break (Some(difference), Some(cell_diff(&wanted, &found)));
                }
            }
            (_, found) => {
                let frame = found.map_or(actual.frames, |board| board.frame);
                break (
                    Some(length_difference(frame, &mut expected, &mut actual)?),
                    None,
                );
            }
        }
    };

    actual.skip_to_end()?;
    Ok(Comparison::of_cells(difference, actual.frames, cells))
}

fn first_difference(expected: &Numbers, actual: &Numbers) -> Option<Difference> {
    let place = expected.differing(actual).next()?;
    let spots = Spots {
        count: expected.differing(actual).count() as u64,
        x: (place % actual.width) as i64,
        y: (place / actual.width) as i64,
    };

    let mut difference = describe_spots(DifferenceKind::Cells, "cell", spots);
    difference.frame = Some(actual.frame);
    difference.message += &format!(
        ": expected {}, got {}",
        expected.values[place], actual.values[place]
    );
    Some(difference)
}

/// The two boards for a picture, which shows where they are above 0 and marks where they differ.
fn cell_diff(expected: &Numbers, actual: &Numbers) -> CellDiff {
    let shown = |numbers: &Numbers| -> Vec<u8> {
        let state = |&value: &f64| {
            if value == 1.0 {
                1
            } else {
                2 * u8::from(value > 0.0)
            }
        };
        numbers.values.iter().map(state).collect()
    };

    // Numbers that differ may look alike, so those get a state that looks the same and is not.
    let expected_cells = shown(expected);
    let mut actual_cells = shown(actual);
    for place in expected.differing(actual) {
        if actual_cells[place] == expected_cells[place] {
            actual_cells[place] = 3;
        }
    }

    CellDiff {
        expected: Board::from_cells(expected.width, expected_cells),
        actual: Board::from_cells(actual.width, actual_cells),
        margin: 0,
    }
}

fn length_difference(
    frame: u64,
    expected: &mut Changes<'_>,
    actual: &mut Changes<'_>,
) -> Result<Difference> {
    expected.skip_to_end()?;
    actual.skip_to_end()?;
    Ok(only_length_differs(frame, expected.count, actual.count))
}
