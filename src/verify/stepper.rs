//! Stepping a board one cell at a time, rightly or in one of the ways that programs get wrong.
//!
//! The engines in `life` cannot do the wrong ways, and boards that people draw are small.

use crate::board::Board;
use crate::cancel;
use crate::error::Result;
use crate::life::{Rect, Rule, Surface, Topology, Transitions, World};
use crate::pattern::Pattern;

/// The cell's own bit in a neighbourhood, which holds the 3×3 cells in reading order from bit 8 down.
pub const CENTRE: usize = 1 << 4;

/// What a program does at the edges of its board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Border {
    /// Opposite edges meet.
    Wrap,
    /// Cells outside are dead.
    Dead,
    /// Index -1 is the last row or column, as in Python, and past the end is dead.
    WrapTopLeft,
    /// Only the left and right edges meet.
    WrapSides,
    /// Only the top and bottom edges meet.
    WrapEnds,
    /// Each cell outside is a copy of the nearest one inside.
    Nearest,
    /// The outermost cells keep their state.
    Frozen,
    /// The outermost cells are dead after each step.
    Cleared,
    /// Row 0 and column 0 are dead after each step, and so are the cells outside.
    ClearedTopLeft,
}

/// In what order a program updates its cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Update {
    /// All from the old board, which is right.
    AllAtOnce,
    /// Each from the board as it stands, row after row.
    InPlaceByRows,
    InPlaceByColumns,
}

/// One way to step.
#[derive(Clone)]
pub struct PlainStepper {
    /// The next state for each neighbourhood of live and dead cells.
    outcomes: Vec<u8>,
    /// In place of those, a rule that only an engine can run. Its edges are wrapped or dead.
    other_rule: Option<Rule>,
    pub border: Border,
    pub update: Update,
}

impl PlainStepper {
    pub fn new(transitions: &Transitions, border: Border) -> Self {
        let outcomes = transitions.outcomes().map(u8::from).collect();
        Self {
            outcomes,
            other_rule: None,
            border,
            update: Update::AllAtOnce,
        }
    }

    pub fn of_rule(rule: &Rule, border: Border) -> Self {
        match rule {
            Rule::LifeLike { transitions, .. } => Self::new(transitions, border),
            _ => Self {
                outcomes: Vec::new(),
                other_rule: Some(rule.clone()),
                border,
                update: Update::AllAtOnce,
            },
        }
    }

    /// The board so many generations on. A cancelled job gets any board, and fails at its next check.
    pub fn advance(&self, board: &Board, generations: u64) -> Board {
        if let Some(rule) = &self.other_rule {
            let advanced = self.advance_by_engine(rule, board, generations);
            return advanced.unwrap_or_else(|_| board.clone());
        }

        let mut board = board.clone();
        for _ in 0..generations {
            board = self.step(&board);
            if cancel::poll(board.cells().len()).is_err() {
                break;
            }
        }
        board
    }

    /// With no cap on memory, this fails only if the job is cancelled.
    fn advance_by_engine(&self, rule: &Rule, board: &Board, generations: u64) -> Result<Board> {
        let area = Rect::new(0, 0, board.width() as u64, board.height() as u64);
        let grid = Topology {
            surface: if self.border == Border::Wrap {
                Surface::TORUS
            } else {
                Surface::Plane
            },
            width: area.width(),
            height: area.height(),
        };

        let mut world = World::bounded(rule.clone(), grid, area, u64::MAX)?;
        for word in Pattern::from_board(board, u64::MAX)?.cells.words() {
            world.add(word)?;
        }
        world.advance_to(generations, &mut cancel::poll)?;

        let states = world.capture(area).states(Vec::new());
        Ok(Board::from_cells(board.width(), states))
    }

    /// What a Life-like rule makes of the centre of a neighbourhood.
    pub fn is_alive_next(&self, neighbourhood: usize) -> bool {
        self.outcomes[neighbourhood] != 0
    }

    /// The same for a number of live neighbours, going by one arrangement of them.
    pub fn is_alive_next_by_count(&self, is_alive: bool, count: usize) -> bool {
        if count > 8 {
            return false;
        }

        // The neighbours are bits 0 to 3 and 5 to 8, around the cell's own.
        let neighbours = (1 << count) - 1;
        let own = if is_alive { CENTRE } else { 0 };
        self.is_alive_next((neighbours & 0xf) | own | (neighbours & 0xf0) << 1)
    }

    /// The cells of a neighbourhood that would each change its outcome by changing their own state.
    pub fn deciding_cells(&self, neighbourhood: usize) -> usize {
        let outcome = self.is_alive_next(neighbourhood);
        let cells = (0..9).map(|bit| 1 << bit);
        cells
            .filter(|cell| self.is_alive_next(neighbourhood ^ cell) != outcome)
            .sum()
    }

    /// One generation of a Life-like rule.
    pub fn step(&self, board: &Board) -> Board {
        let cells = match self.update {
            Update::AllAtOnce => self.step_at_once(board),
            Update::InPlaceByRows | Update::InPlaceByColumns => self.step_in_place(board),
        };
        Board::from_cells(board.width(), cells)
    }

    fn step_at_once(&self, board: &Board) -> Vec<u8> {
        let width = board.width();
        let mut next = Vec::with_capacity(board.cells().len());

        for y in 0..board.height() {
            let is_outer_row = y == 0 || y == board.height() - 1;
            if is_outer_row || width < 3 {
                next.extend((0..width).map(|x| self.next_state(board.cells(), width, x, y)));
                continue;
            }

            next.push(self.next_state(board.cells(), width, 0, y));
            self.step_inner_cells(board, y, &mut next);
            next.push(self.next_state(board.cells(), width, width - 1, y));
        }
        next
    }

    /// Steps a row's cells that touch no edge, by sliding the neighbourhood along it.
    fn step_inner_cells(&self, board: &Board, y: usize, next: &mut Vec<u8>) {
        /// The bits of a neighbourhood that stay when it slides one column to the right.
        const LEFT_TWO_COLUMNS: usize = 0b110_110_110;

        let above = board.row(y - 1);
        let here = board.row(y);
        let below = board.row(y + 1);
        let column = |x: usize| usize::from(above[x] << 6 | here[x] << 3 | below[x]);

        let mut neighbourhood = column(0) << 1 | column(1);
        for x in 2..board.width() {
            neighbourhood = (neighbourhood << 1 & LEFT_TWO_COLUMNS) | column(x);
            next.push(self.outcomes[neighbourhood]);
        }
    }

    fn step_in_place(&self, board: &Board) -> Vec<u8> {
        let width = board.width();
        let height = board.height();
        let mut cells = board.cells().to_vec();

        for turn in 0..width * height {
            let (x, y) = match self.update {
                Update::InPlaceByColumns => (turn / height, turn % height),
                _ => (turn % width, turn / width),
            };
            cells[y * width + x] = self.next_state(&cells, width, x, y);
        }
        cells
    }

    fn next_state(&self, cells: &[u8], width: usize, x: usize, y: usize) -> u8 {
        let height = cells.len() / width;
        let is_outermost = x == 0 || y == 0 || x == width - 1 || y == height - 1;

        match self.border {
            Border::Frozen if is_outermost => cells[y * width + x],
            Border::Cleared if is_outermost => 0,
            Border::ClearedTopLeft if x == 0 || y == 0 => 0,
            border => self.outcomes[border.neighbourhood(cells, width, x, y)],
        }
    }
}

impl Border {
    /// How many of a cell's eight neighbours are alive.
    pub fn live_neighbours(self, board: &Board, x: usize, y: usize) -> usize {
        (self.around(board, x, y) & !CENTRE).count_ones() as usize
    }

    /// A cell's neighbourhood.
    pub fn around(self, board: &Board, x: usize, y: usize) -> usize {
        self.neighbourhood(board.cells(), board.width(), x, y)
    }

    fn neighbourhood(self, cells: &[u8], width: usize, x: usize, y: usize) -> usize {
        let height = cells.len() / width;

        let mut neighbourhood = 0;
        for dy in [-1, 0, 1] {
            let row = self.locate(y as isize + dy, height, Self::WrapEnds);
            for dx in [-1, 0, 1] {
                let column = self.locate(x as isize + dx, width, Self::WrapSides);
                let state = match (column, row) {
                    (Some(column), Some(row)) => cells[row * width + column],
                    _ => 0,
                };
                neighbourhood = neighbourhood << 1 | usize::from(state);
            }
        }
        neighbourhood
    }

    /// The row or column that an index from -1 to `length` stands for. None if it is dead.
    /// `this_axis_only` is the border that wraps along this axis and no other.
    fn locate(self, index: isize, length: usize, this_axis_only: Self) -> Option<usize> {
        let last = length - 1;
        let wraps = self == Self::Wrap || self == this_axis_only;

        if index < 0 {
            match self {
                Self::WrapTopLeft => Some(last),
                Self::Nearest => Some(0),
                _ if wraps => Some(last),
                _ => None,
            }
        } else if index as usize > last {
            match self {
                Self::Nearest => Some(last),
                _ if wraps => Some(0),
                _ => None,
            }
        } else {
            Some(index as usize)
        }
    }
}
