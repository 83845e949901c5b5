//! Holding frames to a theory of how they were made, and finding the first that breaks it.

use std::time::Duration;

use super::requirements::{MAX_STEP, Requirements};
use super::stepper::{Border, PlainStepper};
use crate::board::{Board, Recording};
use crate::compare::{CellDiff, differing_cells};
use crate::error::Result;
use crate::options::Edges;

/// GIF rounds times to this, so equal frames may differ by as much.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// Boards, each with the board that a program made of it.
pub trait Steps {
    /// Whether `holds` is true of every board with the one after it. It stops at the first no.
    fn every_step(&mut self, holds: impl FnMut(&Board, &Board) -> bool) -> Result<bool>;
}

impl Steps for Recording {
    fn every_step(&mut self, mut holds: impl FnMut(&Board, &Board) -> bool) -> Result<bool> {
        self.every_transition(|before, after| holds(&before.board, &after.board))
    }
}

/// How each frame is supposed to follow from the one before.
#[derive(Clone)]
pub struct Theory {
    pub stepper: PlainStepper,
    /// Generations from one frame to the next.
    pub step: u64,
    /// Whether the board is a window onto more cells, which nobody can see.
    pub is_window: bool,
    /// How far a cell sees.
    range: usize,
}

impl Theory {
    /// What a correct program does.
    pub fn correct(requirements: &Requirements, edges: Edges) -> Self {
        let border = if edges == Edges::Wrap {
            Border::Wrap
        } else {
            Border::Dead
        };
        Self {
            stepper: PlainStepper::of_rule(&requirements.rule, border),
            step: requirements.step,
            is_window: edges == Edges::Open,
            range: requirements.rule.range() as usize,
        }
    }

    /// Cells this near to an edge cannot be judged: each generation lets the unseen reach further.
    pub fn margin(&self) -> usize {
        if self.is_window {
            self.step as usize * self.range
        } else {
            0
        }
    }

    /// Whether every change of the board is as the theory says.
    pub fn explains(&self, steps: &mut impl Steps) -> Result<bool> {
        steps.every_step(|before, after| self.holds(before, after))
    }

    fn holds(&self, before: &Board, after: &Board) -> bool {
        let expected = self.stepper.advance(before, self.step);
        differing_cells(&expected, after, self.margin())
            .next()
            .is_none()
    }

    /// How many cells of `after` do not follow from `before`.
    pub fn count_wrong(&self, before: &Board, after: &Board) -> usize {
        let expected = self.stepper.advance(before, self.step);
        differing_cells(&expected, after, self.margin()).count()
    }

    /// The fault in `after`, which is frame number `frame`, if it does not follow from `before`.
    pub fn check(&self, before: &Board, after: &Board, frame: u64) -> Option<Fault> {
        let expected = self.stepper.advance(before, self.step);
        differing_cells(&expected, after, self.margin()).next()?;

        let cells = CellDiff {
            expected,
            actual: after.clone(),
            margin: self.margin(),
        };
        let kind = FaultKind::Step {
            before: before.clone(),
            border: self.stepper.border,
        };
        Some(Fault {
            frame,
            cells: Some(cells),
            kind,
        })
    }
}

/// The first frame that is wrong.
#[derive(Clone)]
pub struct Fault {
    pub frame: u64,
    /// None if the frame is not even of the right size.
    pub cells: Option<CellDiff>,
    pub kind: FaultKind,
}

/// What a frame was held to.
#[derive(Clone)]
pub enum FaultKind {
    /// The frame before it, under this border.
    Step { before: Board, border: Border },
    /// This generation of the start, which has this width and height.
    Start {
        generation: u64,
        size: (usize, usize),
    },
}

impl Fault {
    pub fn wrong_count(&self) -> usize {
        self.cells
            .as_ref()
            .map_or(0, |cells| cells.wrong_cells().count())
    }

    /// Whether it is wrong only in so many of the outermost cells.
    pub fn is_within(&self, depth: usize) -> bool {
        let Some(cells) = &self.cells else {
            return false;
        };
        cells
            .wrong_cells()
            .all(|cell| cells.actual.depth_of(cell) < depth)
    }

    /// Whether it comes later, or at the same frame with fewer cells.
    pub fn is_milder_than(&self, other: &Self) -> bool {
        if self.frame != other.frame {
            return self.frame > other.frame;
        }
        self.wrong_count() < other.wrong_count()
    }

    /// Whether the frame is wrong because it repeats the one before.
    pub fn is_freeze(&self) -> bool {
        match (&self.kind, &self.cells) {
            (FaultKind::Step { before, .. }, Some(cells)) => *before == cells.actual,
            _ => false,
        }
    }
}

/// The first frame that breaks the theory. A repeated frame is a pause, unless it ends the run.
pub fn first_fault(
    recording: &mut Recording,
    theory: &Theory,
    requirements: &Requirements,
) -> Result<Option<Fault>> {
    let mut fault = None;
    recording.every_transition(|before, after| {
        fault = theory.check(&before.board, &after.board, after.frame);
        fault.is_none()
    })?;
    if fault.is_some() || !last_board_lingers(recording) {
        return Ok(fault);
    }

    let last = recording.keyframe(recording.keyframes() - 1)?;
    if is_explained_by_recipe(recording, &last.board, theory, requirements) {
        return Ok(None);
    }
    Ok(theory.check(&last.board, &last.board, last.frame + 1))
}

/// How many of a recording's steps hold. A pause is no step.
#[derive(Clone, Copy)]
pub struct StepTally {
    pub exact: u64,
    pub total: u64,
}

/// Goes on past the first `fault`, to the end of the recording.
pub fn count_exact_steps(
    recording: &mut Recording,
    theory: &Theory,
    fault: &Fault,
) -> Result<StepTally> {
    let mut exact = 0;
    recording.every_step(|before, after| {
        exact += u64::from(theory.holds(before, after));
        true
    })?;

    let total = recording.keyframes() - 1 + u64::from(fault.is_freeze());
    Ok(StepTally { exact, total })
}

/// Whether the last board stays longer than any before it, which a pause would not.
fn last_board_lingers(recording: &Recording) -> bool {
    let last = recording.last_hold;
    let earlier = recording.longest_earlier_hold;
    if last.frames > earlier.frames.max(1)
        && (earlier.duration.is_zero() || last.duration > earlier.duration)
    {
        return true;
    }

    // Pillow and gifsicle merge repeats into one long frame, so time counts as well as frames.
    let allowance = CLOCK_TICK.max(recording.shortest_frame / 2);
    last.duration > earlier.duration.saturating_add(allowance)
}

/// Whether lifegif was asked to hold the last frame, or to repeat it.
fn is_explained_by_recipe(
    recording: &Recording,
    last: &Board,
    theory: &Theory,
    requirements: &Requirements,
) -> bool {
    let Some(Ok(recipe)) = requirements
        .recipe
        .as_ref()
        .map(|options| options.resolve())
    else {
        return false;
    };

    let frame_time = recipe.frame_time();
    let frame_time = frame_time.numerator.div_ceil(frame_time.denominator);
    let mut planned = frame_time * recipe.tween + recipe.hold_last.rounded();
    if recording.keyframes() == 1 {
        planned += recipe.hold_first.rounded();
    }

    let stay = recording.last_hold;
    if stay.frames <= recipe.tween && stay.duration <= Duration::from_millis(planned) + CLOCK_TICK {
        return true;
    }

    // An oscillator whose period divides the recipe's step looks still.
    recipe.step <= MAX_STEP && theory.stepper.advance(last, recipe.step) == *last
}
