//! What is known of a program: its answers, once they are read.

use crate::board::Board;
use crate::cancel;
use crate::error::Result;
use crate::verify::judge::Steps;

/// One answer. Texts are lines that are safe to print.
#[derive(Clone, PartialEq, Eq)]
pub enum Reply {
    /// It may have another size than the board that was given.
    Board(Board),
    NoBoard(Vec<String>),
    Crash(Vec<String>),
    /// Text that may be a right board in a form that is not understood, and why it is not.
    Unreadable(String),
}

/// Boards that the program answered with one of the same size, and those answers.
#[derive(Default)]
pub struct AnsweredBoards(pub Vec<(Board, Board)>);

impl AnsweredBoards {
    pub fn add(&mut self, board: &Board, reply: &Reply) {
        if let Reply::Board(answer) = reply
            && answer.size() == board.size()
        {
            self.0.push((board.clone(), answer.clone()));
        }
    }

    pub fn answers(&self) -> impl Iterator<Item = &Board> {
        self.0.iter().map(|(_, answer)| answer)
    }
}

impl Steps for AnsweredBoards {
    fn every_step(&mut self, mut holds: impl FnMut(&Board, &Board) -> bool) -> Result<bool> {
        cancel::check()?;
        Ok(self.0.iter().all(|(board, answer)| holds(board, answer)))
    }
}
