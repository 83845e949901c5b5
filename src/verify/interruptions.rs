//! Recognising a right program in a run that was restarted, drawn in, or caught while it redrew.
//!
//! Each test asks for something that a mistake in stepping would not do, such as leaving the whole
//! board as it was. If one wrong frame passes none of them, the recording is not the cause.

use super::diagnose::{Diagnosis, LEAST_EVIDENCE, MORE_THAN_A_GLIDER};
use super::gaps;
use super::judge::Theory;
use super::requirements::Requirements;
use super::verification::Cause;
use crate::board::{Board, Recording};
use crate::compare::differing_cells;
use crate::error::Result;

/// The exact steps that it takes to trust a program, at least and for each interruption.
const LEAST_EXACT_STEPS: u64 = 3;
const EXACT_STEPS_EACH: u64 = 2;
/// An interruption of this many cells is plain to see, even if the run does not go on after it.
const PLAIN_CELLS: usize = 24;

/// How a frame came about, if not by one step.
#[derive(Clone, Copy, PartialEq)]
enum Interruption {
    Restart,
    Edit,
    HalfDrawn,
}

impl Interruption {
    fn description(self) -> &'static str {
        match self {
            Self::Restart => "a restart",
            Self::Edit => "cells drawn by hand",
            Self::HalfDrawn => "a frame caught half drawn",
        }
    }
}

/// The interruptions that explain every wrong frame, if the program is right between them.
pub fn find(recording: &mut Recording, requirements: &Requirements) -> Result<Option<Diagnosis>> {
    for &edges in &requirements.edges {
        let theory = Theory::correct(requirements, edges);
        let Some(history) = RunHistory::of(recording, &theory)? else {
            continue;
        };

        if history.is_convincing() {
            let explanation = history.explanation();
            let diagnosis = Diagnosis::new(history.cause(), explanation, Some(edges));
            return Ok(Some(diagnosis));
        }
    }
    Ok(None)
}

/// What happened in a recording, up to some frame.
#[derive(Default)]
struct RunHistory {
    exact_steps: u64,
    /// Those that lead to a later generation than the next.
    long_steps: u64,
    /// Several in a row count as one, since drawing takes many frames.
    interruptions: u64,
    /// Each kind that was seen, with its first frame.
    firsts: Vec<(Interruption, u64)>,
    wrong_cells: usize,
    steps_since_interruption: u64,
    last_was_plain: bool,
}

impl RunHistory {
    /// None if some frame has no explanation.
    fn of(recording: &mut Recording, theory: &Theory) -> Result<Option<Self>> {
        let mut history = Self::default();
        let start = recording.keyframe(0)?.board;

        // The program's own board, which a half-drawn frame does not show.
        let mut before = start.clone();
        let mut was_half_drawn = false;
        let mut may_restart = start.population() == 0;

        for index in 1..recording.keyframes() {
            let keyframe = recording.keyframe(index)?;
            let step = SeenStep::new(theory, &before, &keyframe.board);

            if step.wrong == 0 {
                if !was_half_drawn {
                    history.exact_steps += 1;
                }
                history.steps_since_interruption += 1;
                was_half_drawn = false;
                may_restart = true;
                before = keyframe.board;
                continue;
            }

            if let Some(whole) = board_behind(&step, recording, index)? {
                history.add(Interruption::HalfDrawn, keyframe.frame, step.wrong);
                was_half_drawn = true;
                before = whole;
                continue;
            }

            if step.is_edit() {
                history.add(Interruption::Edit, keyframe.frame, step.wrong);
            } else if gaps::is_later(&before, step.after, theory) && !step.is_clearing() {
                history.long_steps += 1;
                history.steps_since_interruption += 1;
                may_restart = true;
            } else if may_restart && (*step.after == start || step.is_new_board()) {
                history.add(Interruption::Restart, keyframe.frame, step.wrong);
                // One new board after another is what a badly wrong program makes.
                may_restart = step.is_clearing();
            } else {
                return Ok(None);
            }
            was_half_drawn = false;
            before = keyframe.board;
        }
        Ok(Some(history))
    }

    fn add(&mut self, kind: Interruption, frame: u64, wrong_cells: usize) {
        if self.interruptions == 0 || self.steps_since_interruption > 0 {
            self.interruptions += 1;
        }
        if self.firsts.iter().all(|&(seen, _)| seen != kind) {
            self.firsts.push((kind, frame));
        }

        self.wrong_cells += wrong_cells;
        self.steps_since_interruption = 0;
        self.last_was_plain = wrong_cells >= PLAIN_CELLS;
    }

    fn is_convincing(&self) -> bool {
        let steps = self.exact_steps + self.long_steps;
        let is_mostly_right = steps >= LEAST_EXACT_STEPS.max(EXACT_STEPS_EACH * self.interruptions);
        let goes_on = self.steps_since_interruption >= LEAST_EXACT_STEPS;

        is_mostly_right && self.wrong_cells >= LEAST_EVIDENCE && (goes_on || self.last_was_plain)
    }

    fn cause(&self) -> Cause {
        if self.long_steps > self.exact_steps {
            Cause::Step
        } else {
            Cause::Recording
        }
    }

    fn explanation(&self) -> String {
        let mut seen = Vec::new();
        for (kind, frame) in &self.firsts {
            seen.push(format!("{} (frame {frame})", kind.description()));
        }
        if self.long_steps > 0 {
            seen.push("skipped generations".into());
        }

        format!(
            "the recording, and not the program: the wrong steps look like {}; \
             save each generation of one undisturbed run",
            seen.join(" and ")
        )
    }
}

/// If keyframe `index` is half drawn: the whole board that the frame after it comes from.
///
/// A program that steps only part of its board makes such frames too, but goes on from them.
fn board_behind(step: &SeenStep, recording: &mut Recording, index: u64) -> Result<Option<Board>> {
    if !step.is_partly_drawn() {
        return Ok(None);
    }
    if index + 1 == recording.keyframes() {
        return Ok(Some(step.before.clone()));
    }

    let next = recording.keyframe(index + 1)?.board;
    for whole in [step.before, &step.expected] {
        let next_step = SeenStep::new(step.theory, whole, &next);
        if next_step.wrong == 0 || next_step.is_partly_drawn() {
            return Ok(Some(whole.clone()));
        }
    }
    Ok(None)
}

/// A board, what should follow it, and what does.
struct SeenStep<'a> {
    theory: &'a Theory,
    before: &'a Board,
    expected: Board,
    after: &'a Board,
    /// The number of cells in which the last two differ.
    wrong: usize,
}

impl<'a> SeenStep<'a> {
    fn new(theory: &'a Theory, before: &'a Board, after: &'a Board) -> Self {
        let expected = theory.stepper.advance(before, theory.step);
        Self {
            wrong: differing_cells(&expected, after, theory.margin()).count(),
            theory,
            before,
            expected,
            after,
        }
    }

    fn differences(&self, one: &Board, other: &Board) -> Vec<(usize, usize)> {
        differing_cells(one, other, self.theory.margin()).collect()
    }

    /// Whether the expected board is drawn up to some row or column, over the old board or a blank.
    fn is_partly_drawn(&self) -> bool {
        let blank = Board::from_cells(self.after.width(), vec![0; self.after.cells().len()]);
        let missing = self.differences(&self.expected, self.after);

        for background in [self.before, &blank] {
            let drawn = self.differences(background, self.after);
            let is_split = lie_apart(&drawn, &missing, |&(x, y)| (y, x))
                || lie_apart(&drawn, &missing, |&(x, y)| (x, y));
            if is_split {
                return true;
            }
        }
        false
    }

    /// Whether the board was paused, and a few cells were changed, or any number added or removed.
    fn is_edit(&self) -> bool {
        let due = self.differences(self.before, &self.expected).len();
        let changed = self.differences(self.before, self.after);

        let mut added = 0;
        let mut as_due = 0;
        for &(x, y) in &changed {
            added += usize::from(self.after.is_alive(x, y));
            as_due += usize::from(self.after.is_alive(x, y) == self.expected.is_alive(x, y));
        }

        // A stroke may hit a cell that was about to change anyway.
        let is_paused = 4 * as_due <= due;
        let is_one_stroke = added == changed.len() || added == 0;
        is_paused && (is_one_stroke || 4 * changed.len() <= due)
    }

    fn is_clearing(&self) -> bool {
        self.after.population() == 0
    }

    /// Whether it shares hardly more live cells with the expected board than any board would.
    fn is_new_board(&self) -> bool {
        let expected = self.expected.population() as f64;
        let actual = self.after.population() as f64;
        let differing = differing_cells(&self.expected, self.after, 0).count() as f64;

        let shared = (expected + actual - differing) / 2.0;
        let by_chance = expected * actual / self.after.cells().len() as f64;
        let at_most = expected.min(actual);
        self.wrong >= MORE_THAN_A_GLIDER && shared - by_chance <= (at_most - by_chance) / 3.0
    }
}

/// Whether, in the order of `key`, one set of cells ends before the other begins.
fn lie_apart(
    one: &[(usize, usize)],
    other: &[(usize, usize)],
    key: fn(&(usize, usize)) -> (usize, usize),
) -> bool {
    let first = |cells: &[(usize, usize)]| cells.iter().map(key).min();
    let last = |cells: &[(usize, usize)]| cells.iter().map(key).max();

    last(one) < first(other) || last(other) < first(one)
}
