//! Testing a program by running it on boards of our own choice.
//!
//! [`boards`] chooses them, and [`runs`] calls the program. After a failure, [`causes`] looks for a
//! mistake that explains every answer so far, and [`shrink`] makes the failing board small. What is
//! still unexplained is measured by more runs, in [`counting`]. [`report`] puts it all into words.

mod answer;
mod boards;
mod causes;
mod counting;
mod evidence;
mod judge;
mod layout;
mod positions;
mod random;
mod report;
mod runs;
mod shrink;
mod side_by_side;
mod stuck;
mod weights;

pub use answer::Answer;

use self::boards::TestBoards;
use self::causes::Mistake;
use self::evidence::{AnsweredBoards, Reply};
use self::judge::{FailedRun, Judge, Symptom};
use self::runs::ProgramRuns;
use self::shrink::{Shrinker, resized};
use super::requirements::Requirements;
use super::verification::{Cause, Verification};
use crate::board::{Board, BoardSize};
use crate::error::{Error, Result};
use crate::options::{Edges, Opt, Options};

/// A small `--size` takes hundreds of boards. After a failure, this many more are evidence enough.
const BOARDS_AFTER_FAILURE: usize = 100;

/// Shrinking keeps a mistake this far from the edges if it can, so that they do not take the blame.
const ROOM_TO_SHOW: usize = 1;
/// With less, a cell that is counted by mistake may be off the board, or look like a true neighbour.
const ROOM_TO_MEASURE: usize = 2;

/// Holds a program to the rule, edges and step that the options give.
pub fn verify(
    program: &mut dyn FnMut(&Board) -> Answer,
    options: &Options,
) -> Result<Verification> {
    if options.has_start() || options.skip.is_some() {
        return Err(Error::option(format!(
            "lifegif chooses the boards for a program that it runs; {}, {}, {}, {} and {} are for a recording",
            Opt::Seed,
            Opt::P,
            Opt::Board,
            Opt::Pattern,
            Opt::Skip
        )));
    }

    let (requirements, only_size) = Requirements::of_program(options)?;
    let boards = TestBoards::choose(&requirements, only_size)?;
    let mut test = ProgramTest {
        runs: ProgramRuns::new(program, &requirements, &options.resolve()?),
        judge: Judge::new(&requirements),
        evidence: AnsweredBoards::default(),
        requirements: &requirements,
        boards: &boards,
    };

    for group in [&boards.squares, &boards.others] {
        if let Some(failure) = test.first_failure(group)? {
            return test.diagnose(failure);
        }
    }
    Ok(report::pass(&test))
}

/// A program under test, and what is known of it so far.
struct ProgramTest<'a> {
    runs: ProgramRuns<'a>,
    judge: Judge<'a>,
    evidence: AnsweredBoards,
    requirements: &'a Requirements,
    boards: &'a TestBoards,
}

impl ProgramTest<'_> {
    /// Runs the boards in turn. The judge is left with the edges that held up to the failure.
    fn first_failure(&mut self, boards: &[Board]) -> Result<Option<FailedRun>> {
        for (index, board) in boards.iter().enumerate() {
            let reply = self.runs.run(board)?;
            if let Reply::Unreadable(cause) = &reply {
                let size = board.size();
                return Err(Error::input(format!(
                    "the answer to a board of {size} cells cannot be read: {cause}"
                )));
            }
            self.evidence.add(board, &reply);

            let Some(failure) = self.judge.failure(board, &reply) else {
                self.judge.keep_edges_that_hold(board, &reply);
                continue;
            };

            // A rule can be named only once all neighbourhoods have been seen.
            if failure.symptom == Symptom::WrongCells {
                self.gather_evidence(&boards[index + 1..])?;
            }
            return Ok(Some(failure));
        }
        Ok(None)
    }

    fn gather_evidence(&mut self, boards: &[Board]) -> Result<()> {
        for board in boards.iter().take(BOARDS_AFTER_FAILURE) {
            let Some(reply) = self.runs.run_if_affordable(board)? else {
                break;
            };
            self.evidence.add(board, &reply);
        }
        Ok(())
    }

    fn diagnose(mut self, failure: FailedRun) -> Result<Verification> {
        self.runs.start_diagnosis();
        self.judge.allow_all_edges_if_none_excuses(&failure);

        let mut finding = None;
        if failure.symptom == Symptom::WrongCells {
            causes::check_live_symbol(&mut self)?;
            finding = causes::find(&mut self)?;

            // Shrinking would only mislead if the same board can get another answer.
            if finding.is_none() && self.answers_otherwise(&failure)? {
                return Ok(report::failure(&self, &failure, Mistake::erratic()));
            }
        }

        let needs_measuring = finding.is_none() && failure.symptom == Symptom::WrongCells;
        let room = if needs_measuring {
            ROOM_TO_MEASURE
        } else {
            ROOM_TO_SHOW
        };
        let first_size = failure.board.size();
        let mut smallest = Shrinker::new(&mut self, failure, room).shrink()?;

        let has_other_rule = finding.as_ref().is_some_and(Mistake::is_other_rule);
        if !has_other_rule && self.is_due_to_size(&smallest, first_size)? {
            // The least size that fails is the clue here, wherever the cells lie.
            smallest = Shrinker::new(&mut self, smallest, 0).shrink()?;
            finding = Some(causes::of_size(&smallest, self.boards.usual_size));
        }

        let finding = match finding {
            Some(finding) => finding,
            None => self.measure(&smallest)?,
        };
        Ok(report::failure(&self, &smallest, finding))
    }

    fn answers_otherwise(&mut self, failure: &FailedRun) -> Result<bool> {
        let again = self.runs.run_if_affordable(&failure.board)?;
        Ok(again.is_some_and(|reply| reply != failure.reply))
    }

    /// Whether the failure needs another size than the usual one, where the same cells do well.
    fn is_due_to_size(&mut self, failure: &FailedRun, first_size: BoardSize) -> Result<bool> {
        let usual_size = self.boards.usual_size;
        if first_size == usual_size {
            return Ok(false);
        }

        let Some(board) = resized(&failure.board, usual_size) else {
            return Ok(true);
        };
        match self.runs.run_if_affordable(&board)? {
            Some(reply) => Ok(self.judge.failure(&board, &reply).is_none()),
            None => Ok(true),
        }
    }

    /// What can be said of a failure that no usual mistake explains.
    fn measure(&mut self, failure: &FailedRun) -> Result<Mistake> {
        match &failure.reply {
            Reply::Crash(_) => causes::of_crash(self, &failure.board),
            Reply::NoBoard(_) | Reply::Unreadable(_) => Ok(Mistake::bare(Cause::Shape)),
            Reply::Board(answer) if failure.symptom == Symptom::OtherSize => {
                Ok(causes::of_other_size(&self.runs, &failure.board, answer))
            }
            Reply::Board(_) => counting::describe(self, failure),
        }
    }

    /// Whether every answer is right but for its outermost cells.
    fn is_right_inside(&mut self) -> Result<bool> {
        self.judge.theory(Edges::Open).explains(&mut self.evidence)
    }
}
