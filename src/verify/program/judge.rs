//! Deciding whether one answer is wrong, and where.

use super::evidence::{AnsweredBoards, Reply};
use super::positions::Position;
use crate::board::Board;
use crate::compare::differing_cells;
use crate::options::Edges;
use crate::verify::judge::Theory;
use crate::verify::requirements::Requirements;

/// A board that the program gets wrong.
pub struct FailedRun {
    pub board: Board,
    pub reply: Reply,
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

impl FailedRun {
    /// The board that came back, if it has the right size.
    pub fn answer(&self) -> Option<&Board> {
        match &self.reply {
            Reply::Board(answer) if self.symptom == Symptom::WrongCells => Some(answer),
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

    /// Whether wrapped and dead edges give different boards.
    pub fn depends_on_edges(&self, board: &Board) -> bool {
        self.expected(board, Edges::Wrap) != self.expected(board, Edges::Dead)
    }

    fn holds(&self, board: &Board, answer: &Board, edges: Edges) -> bool {
        self.wrong_cells(board, answer, edges).is_empty()
    }

    pub fn failure(&self, board: &Board, reply: &Reply) -> Option<FailedRun> {
        let symptom = match reply {
            Reply::Crash(_) => Symptom::Crash,
            Reply::NoBoard(_) | Reply::Unreadable(_) => Symptom::NoBoard,
            Reply::Board(answer) if answer.size() != board.size() => Symptom::OtherSize,
            Reply::Board(answer) => {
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

        Some(FailedRun {
            board: board.clone(),
            reply: reply.clone(),
            symptom,
        })
    }

    /// A program must have the same edges on every board. The reply must be no failure.
    pub fn keep_edges_that_hold(&mut self, board: &Board, reply: &Reply) {
        if let Reply::Board(answer) = reply {
            let mut holding = self.edges.clone();
            holding.retain(|&edges| self.holds(board, answer, edges));
            self.edges = holding;
        }
    }

    /// A board that is wrong whatever edges were meant is the better example.
    pub fn allow_all_edges_if_none_excuses(&mut self, failure: &FailedRun) {
        let lenient = Self::new(self.requirements);
        if failure.answer().is_some() && lenient.failure(&failure.board, &failure.reply).is_some() {
            *self = lenient;
        }
    }

    /// Of the edges in question, those under which the fewest cells are wrong.
    pub fn nearest_edges(&self, evidence: &AnsweredBoards) -> Edges {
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
    pub fn clearest_wrong_cell(&self, failure: &FailedRun, edges: Edges) -> Option<Position> {
        let answer = failure.answer()?;
        let expectations: Vec<Board> = (self.edges.iter())
            .map(|&edges| self.expected(&failure.board, edges))
            .collect();

        let clarity = |&(x, y): &Position| {
            let is_wrong = |expected: &Board| expected.state(x, y) != answer.state(x, y);
            (expectations.iter().all(is_wrong), answer.depth_of((x, y)))
        };
        // Of equals, `max_by_key` takes the last.
        let wrong_cells = self.wrong_cells(&failure.board, answer, edges);
        wrong_cells.into_iter().rev().max_by_key(clarity)
    }
}
