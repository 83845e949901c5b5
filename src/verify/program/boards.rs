//! The boards that a program is tested on.

use super::random::RandomSource;
use crate::board::{Board, BoardSize};
use crate::error::{Error, Result};
use crate::options::{Edges, Opt};
use crate::verify::requirements::Requirements;
use crate::verify::stepper::{Border, PlainStepper};

/// No board is smaller, since a cell would be its own neighbour across the edges.
pub const LEAST_SIDE: usize = 3;
/// A diagnosis steps hundreds of boards of the size that is given, a cell at a time.
pub const MAX_CELLS: usize = 1 << 22;
/// The same for their cells times the generations of a run.
const MAX_CELL_STEPS: u64 = 1 << 24;

// Unless the options ask for more, no board has over 1,000 cells, since numpy prints only a part of a larger array.
const USUAL_SIDE: usize = 9;
const CHART_SIDE: usize = 31;

/// As widths and heights.
const SMALL_SIZES: [(usize, usize); 3] = [(7, 4), (4, 7), (LEAST_SIDE, LEAST_SIDE)];
/// These come last, so that a failure on them alone points to a limit on a side.
const LONG_SIZES: [(usize, usize); 2] = [(70, 14), (14, 70)];
const BOARDS_OF_LONG_SIZE: usize = 2;

const NEIGHBOURHOODS: usize = 512;
/// Multiplying by this shuffles the neighbourhoods, since it is odd.
const SHUFFLE: usize = 197;
const MAX_EDGE_BOARDS: usize = 7;
/// Changes that are tried on each board for the edges.
const ATTEMPTS: usize = 1500;

pub struct TestBoards {
    /// The size that most boards have.
    pub usual_size: BoardSize,
    /// Whether the program takes no other.
    pub is_size_fixed: bool,
    /// Every edge, corner and neighbourhood. They come first, so that a later failure is one of shape.
    pub squares: Vec<Board>,
    /// Wide, tall and tiny boards.
    pub others: Vec<Board>,
}

impl TestBoards {
    pub fn choose(requirements: &Requirements, only_size: Option<BoardSize>) -> Result<Self> {
        // With open edges, only cells this far inside are judged.
        let margin = match requirements.edges[..] {
            [Edges::Open] => requirements.reach() as usize,
            _ => 0,
        };
        let side = USUAL_SIDE.max(4 * margin + 1);
        let usual_size = only_size.unwrap_or(square(side));
        check_size(usual_size, margin, requirements.step)?;

        // Every board has room for the outermost cells. A wider margin takes this many more a side.
        let inset = margin.saturating_sub(1);

        let stepper = PlainStepper::of_rule(&requirements.rule, Border::Dead);
        let mut random = RandomSource::new();

        let mut squares = edge_boards(usual_size, MAX_EDGE_BOARDS, &stepper, &mut random);
        squares.extend(extreme_boards(usual_size));
        let chart_size = only_size.unwrap_or(square(side.max(CHART_SIDE + 2 * inset)));
        add_charts(&mut squares, chart_size, inset, &mut random);

        let mut others = Vec::new();
        if only_size.is_none() {
            for (sizes, count) in [
                (&SMALL_SIZES[..], 1),
                (&LONG_SIZES[..], BOARDS_OF_LONG_SIZE),
            ] {
                for (width, height) in sizes {
                    let size = BoardSize {
                        width: width + 2 * inset,
                        height: height + 2 * inset,
                    };
                    others.extend(edge_boards(size, count, &stepper, &mut random));
                }
            }
        }

        Ok(Self {
            usual_size,
            is_size_fixed: only_size.is_some(),
            squares,
            others,
        })
    }
}

fn square(side: usize) -> BoardSize {
    BoardSize {
        width: side,
        height: side,
    }
}

fn check_size(size: BoardSize, margin: usize, step: u64) -> Result<()> {
    if size.area() > MAX_CELLS {
        return Err(Error::limit(format!(
            "a program is run on boards of at most 2^22 cells, and this test needs {size}"
        )));
    }

    if size.area() as u64 * step > MAX_CELL_STEPS {
        return Err(Error::limit(format!(
            "{step} generations of {size} cells are past the limit of 2^24 for one run; lower {}",
            Opt::Step
        )));
    }

    let least = LEAST_SIDE.max(2 * margin + 1);
    if size.width.min(size.height) < least {
        return Err(Error::option(format!(
            "{} is too small; this test needs {least} cells a side",
            Opt::Size.with(size)
        )));
    }
    Ok(())
}

/// Soups on which each neighbour of a corner, or of the middle of an edge, is at some time alive and
/// decides what becomes of it. A program that misses one, or counts one across a dead edge, then fails.
fn edge_boards(
    size: BoardSize,
    most: usize,
    stepper: &PlainStepper,
    random: &mut RandomSource,
) -> Vec<Board> {
    let mut boards = Vec::new();
    let mut tested = EdgeTests::default();

    while boards.len() < most {
        let (board, with_board) = best_edge_board(size, tested, stepper, random);
        if with_board.count() == tested.count() && !boards.is_empty() {
            break;
        }
        boards.push(board);
        tested = with_board;
    }
    boards
}

/// Flips cells of a soup at random, and keeps each change that tests no less.
fn best_edge_board(
    size: BoardSize,
    tested: EdgeTests,
    stepper: &PlainStepper,
    random: &mut RandomSource,
) -> (Board, EdgeTests) {
    let spots = edge_spots(size);
    let mut board = random.soup(size);
    let mut best = tested.with(&board, stepper);

    for _ in 0..ATTEMPTS {
        let (x, y) = spots[random.below(spots.len())];
        let x = (x + size.width + random.below(3) - 1) % size.width;
        let y = (y + size.height + random.below(3) - 1) % size.height;

        board.flip(x, y);
        let changed = tested.with(&board, stepper);
        if changed.count() >= best.count() {
            best = changed;
        } else {
            board.flip(x, y);
        }
    }
    (board, best)
}

/// The corners, and the middles of the edges.
fn edge_spots(size: BoardSize) -> [(usize, usize); 8] {
    let right = size.width - 1;
    let bottom = size.height - 1;
    [
        (0, 0),
        (right, 0),
        (0, bottom),
        (right, bottom),
        (right / 2, 0),
        (right / 2, bottom),
        (0, bottom / 2),
        (right, bottom / 2),
    ]
}

/// For each of the [`edge_spots`], the cells of its neighbourhood that have been tested.
#[derive(Clone, Copy, Default)]
struct EdgeTests {
    under_wrapped: [usize; 8],
    under_dead: [usize; 8],
}

impl EdgeTests {
    fn with(mut self, board: &Board, stepper: &PlainStepper) -> Self {
        for (spot, (x, y)) in edge_spots(board.size()).into_iter().enumerate() {
            let wrapped = Border::Wrap.around(board, x, y);
            let unwrapped = Border::Dead.around(board, x, y);
            self.under_wrapped[spot] |= wrapped & stepper.deciding_cells(wrapped);
            self.under_dead[spot] |= wrapped & stepper.deciding_cells(unwrapped);
        }
        self
    }

    fn count(self) -> u32 {
        let cells = self.under_wrapped.iter().chain(&self.under_dead);
        cells.map(|cells| cells.count_ones()).sum()
    }
}

/// A blinker, which grows out of its bounding box, and then an empty board and a full one.
fn extreme_boards(size: BoardSize) -> [Board; 3] {
    let row = size.height / 2;
    let column = size.width / 2;
    [
        Board::with_live(size, &[(column - 1, row), (column, row), (column + 1, row)]),
        Board::with_live(size, &[]),
        Board::from_cells(size.width, vec![1; size.area()]),
    ]
}

/// Adds boards until every neighbourhood lies inside one of them, at least `inset` from its edges.
fn add_charts(boards: &mut Vec<Board>, size: BoardSize, inset: usize, random: &mut RandomSource) {
    let mut missing: Vec<usize> = (0..NEIGHBOURHOODS)
        .map(|index| index * SHUFFLE % NEIGHBOURHOODS)
        .collect();
    for board in boards.iter() {
        strike_off(&mut missing, board, inset);
    }

    while !missing.is_empty() {
        let board = chart(&missing, random.soup(size), inset);
        strike_off(&mut missing, &board, inset);
        boards.push(board);
    }
}

/// The board with as many of the neighbourhoods side by side as fit.
fn chart(neighbourhoods: &[usize], mut board: Board, inset: usize) -> Board {
    let across = (board.width() - 2 * inset) / 3;
    let room = across * ((board.height() - 2 * inset) / 3);

    for (index, neighbourhood) in neighbourhoods.iter().take(room).enumerate() {
        for cell in 0..9 {
            let x = inset + 3 * (index % across) + cell % 3;
            let y = inset + 3 * (index / across) + cell / 3;
            let should_live = neighbourhood >> (8 - cell) & 1 == 1;
            if board.is_alive(x, y) != should_live {
                board.flip(x, y);
            }
        }
    }
    board
}

fn strike_off(missing: &mut Vec<usize>, board: &Board, inset: usize) {
    let mut is_seen = [false; NEIGHBOURHOODS];
    for y in inset + 1..board.height() - inset - 1 {
        for x in inset + 1..board.width() - inset - 1 {
            is_seen[Border::Dead.around(board, x, y)] = true;
        }
    }
    missing.retain(|&neighbourhood| !is_seen[neighbourhood]);
}
