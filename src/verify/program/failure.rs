//! Deciding whether one answer is wrong, and where.

use super::evidence::{Evidence, Outcome};
use crate::board::Board;
use crate::compare::differing_cells;
use crate::options::Edges;
use crate::verify::judge::Theory;
use crate::verify::requirements::Requirements;

/// A cell's column and row.
pub type Position = (usize, usize);

/// A board that the program gets wrong.
pub struct Failure {
    pub board: Board,
    pub outcome: Outcome,
    pub symptom: Symptom,
}

/// The way in which an answer is wrong. Shrinking keeps to one, so as not to stray to another mistake.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symptom {
    WrongCells,
    OtherSize,
    NoBoard,
    Crash,
}

impl Failure {
    /// The board that came back, if it has the right size.
    pub fn answer(&self) -> Option<&Board> {
        match &self.outcome {
            Outcome::Board(answer) if self.symptom == Symptom::WrongCells => Some(answer),
            _ => None,
        }
    }
}

/// Holds answers to the rule. An answer is wrong only if it is so under all the edges still in question.
pub struct Judge<'a> {
    requirements: &'a Requirements,
    /// Never empty.
    pub edges: Vec<Edges>,
}

impl<'a> Judge<'a> {
    pub fn new(requirements: &'a Requirements) -> Self {
        Self {
            requirements,
            edges: requirements.edges.clone(),
        }
    }

    pub fn theory(&self, edges: Edges) -> Theory {
        Theory::correct(self.requirements, edges)
    }

    pub fn expected(&self, board: &Board, edges: Edges) -> Board {
        let theory = self.theory(edges);
        theory.stepper.advance(board, theory.step)
    }

    pub fn wrong_cells(&self, board: &Board, answer: &Board, edges: Edges) -> Vec<Position> {
        let expected = self.expected(board, edges);
        differing_cells(&expected, answer, self.theory(edges).margin()).collect()
    }

    fn holds(&self, board: &Board, answer: &Board, edges: Edges) -> bool {
        self.wrong_cells(board, answer, edges).is_empty()
    }

    pub fn failure(&self, board: &Board, outcome: &Outcome) -> Option<Failure> {
        let symptom = match outcome {
            Outcome::Crash(_) => Symptom::Crash,
            Outcome::NoBoard(_) => Symptom::NoBoard,
            Outcome::Board(answer) if answer.size() != board.size() => Symptom::OtherSize,
            Outcome::Board(answer) => {
                if self
                    .edges
                    .iter()
                    .any(|&edges| self.holds(board, answer, edges))
                {
                    return None;
                }
                Symptom::WrongCells
            }
        };

        Some(Failure {
            board: board.clone(),
            outcome: outcome.clone(),
            symptom,
        })
    }

    /// A program must have the same edges on every board. The outcome must be no failure.
    pub fn keep_edges_that_hold(&mut self, board: &Board, outcome: &Outcome) {
        if let Outcome::Board(answer) = outcome {
            let mut holding = self.edges.clone();
            holding.retain(|&edges| self.holds(board, answer, edges));
            self.edges = holding;
        }
    }

    /// A board that is wrong whatever edges were meant is the better example.
    pub fn allow_all_edges_if_none_excuses(&mut self, failure: &Failure) {
        let lenient = Self::new(self.requirements);
        if failure.answer().is_some() && lenient.failure(&failure.board, &failure.outcome).is_some()
        {
            *self = lenient;
        }
    }

    /// Of the edges in question, those under which the fewest cells are wrong.
    pub fn nearest_edges(&self, evidence: &Evidence) -> Edges {
        let wrong_count = |edges: &Edges| -> usize {
            let steps = evidence.0.iter();
            steps
                .map(|(board, answer)| self.wrong_cells(board, answer, *edges).len())
                .sum()
        };
        self.edges
            .iter()
            .copied()
            .min_by_key(wrong_count)
            .unwrap_or(Edges::Wrap)
    }

    /// The wrong cell that is farthest from the edges. One that is wrong under all edges comes first.
    pub fn clearest_wrong_cell(&self, failure: &Failure, edges: Edges) -> Option<Position> {
        let answer = failure.answer()?;
        let expectations: Vec<Board> = (self.edges.iter())
            .map(|&edges| self.expected(&failure.board, edges))
            .collect();

        let clarity = |&(x, y): &Position| {
            let is_wrong = |expected: &Board| expected.state(x, y) != answer.state(x, y);
            (expectations.iter().all(is_wrong), depth(answer, (x, y)))
        };
        // Of equals, `max_by_key` takes the last.
        let wrong_cells = self.wrong_cells(&failure.board, answer, edges);
        wrong_cells.into_iter().rev().max_by_key(clarity)
    }
}

/// How many cells lie between this one and the nearest edge.
pub fn depth(board: &Board, (x, y): Position) -> usize {
    let right = board.width() - 1 - x;
    let below = board.height() - 1 - y;
    x.min(y).min(right).min(below)
}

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
