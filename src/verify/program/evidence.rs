//! What is known of a program: its answers, once they are read.

use crate::board::Board;
use crate::cancel;
use crate::error::Result;
use crate::verify::judge::Steps;

/// One answer. Texts are lines that are safe to print.
#[derive(Clone, PartialEq, Eq)]
pub enum Outcome {
    /// It may have another size than the board that was given.
    Board(Board),
    NoBoard(Vec<String>),
    Crash(Vec<String>),
}

/// Boards that the program answered with one of the same size, and those answers.
#[derive(Default)]
pub struct Evidence(pub Vec<(Board, Board)>);

impl Evidence {
    pub fn add(&mut self, board: &Board, outcome: &Outcome) {
        if let Outcome::Board(answer) = outcome
            && answer.size() == board.size()
        {
            self.0.push((board.clone(), answer.clone()));
        }
    }

    pub fn answers(&self) -> impl Iterator<Item = &Board> {
        self.0.iter().map(|(_, answer)| answer)
    }
}

impl Steps for Evidence {
    fn every_step(&mut self, mut holds: impl FnMut(&Board, &Board) -> bool) -> Result<bool> {
        cancel::check()?;
        Ok(self.0.iter().all(|(board, answer)| holds(board, answer)))
    }
}
