//! Not blaming a program for text that may have been misread.

use std::ops::Range;

use super::judge::{self, Fault, FaultKind, Theory};
use super::requirements::Requirements;
use super::source::{FramesKind, ProgramFrames};
use super::verification::Cause;
use crate::board::{Board, Guess, Recording};
use crate::error::{Error, Result};

/// The most characters, or lines, that a cell is thought to take.
const MAX_PITCH: usize = 6;
/// Life in fewer columns or rows than this fits some pitch by chance.
const LEAST_LIVE_LINES: usize = 4;

/// Fails if the fault, which may have a likely cause, could come from how the text was read.
///
/// The reader's guesses are taken out of the warnings, since one that explains no fault did no harm.
pub fn check(
    source: &mut ProgramFrames,
    requirements: &Requirements,
    fault: Option<&Fault>,
    cause: Option<Cause>,
) -> Result<()> {
    if source.kind != FramesKind::Text {
        return Ok(());
    }
    let warnings = &mut source.warnings;
    let guesses: Vec<Guess> = warnings
        .iter()
        .filter_map(|text| Guess::in_warning(text))
        .collect();
    warnings.retain(|text| Guess::in_warning(text).is_none());

    let Some(fault) = fault else {
        return Ok(());
    };

    // No misreading follows an update in place exactly.
    if cause == Some(Cause::InPlace) {
        return Ok(());
    }

    let recording = &mut source.recording;
    let [columns, rows] = stripes_of(recording)?;

    let is_stretched = columns.come_in_groups() || rows.come_in_groups();
    if is_stretched || holds_at_half_width(recording, requirements, &columns)? {
        let doubt = "a cell seems to take several characters or lines; print one for each cell";
        return Err(refusal(fault, doubt));
    }
    if !matches!(fault.kind, FaultKind::Step { .. }) {
        return Ok(());
    }

    for guess in guesses {
        let explains_fault = match guess {
            Guess::Size => fault.is_within(requirements.reach() as usize),
            Guess::Margin => holds_without_margin(recording, requirements, &columns, &rows)?,
            Guess::Frames => !matches!(cause, Some(Cause::Rule | Cause::Edges)),
            Guess::Colors | Guess::SkippedRow => cause != Some(Cause::Rule),
        };
        if explains_fault {
            return Err(refusal(fault, guess.warning()));
        }
    }
    Ok(())
}

fn refusal(fault: &Fault, doubt: &str) -> Error {
    Error::unsupported(format!(
        "frame {} cannot be judged, since the text may have been misread: {doubt}",
        fault.frame
    ))
}

/// Whether every step is right if the board ends where its life does, across, down or both ways.
fn holds_without_margin(
    recording: &mut Recording,
    requirements: &Requirements,
    columns: &Stripes,
    rows: &Stripes,
) -> Result<bool> {
    let (width, height) = recording.size();
    let columns = columns.live_range();
    let rows = rows.live_range();

    for (columns, rows) in [
        (columns.clone(), rows.clone()),
        (columns, 0..height),
        (0..width, rows),
    ] {
        let mut cropped =
            recording.mapped(|board: &Board| board.cropped(columns.clone(), rows.clone()))?;

        if holds(&mut cropped, requirements)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether every step is right if each cell is two like characters. Little life does not show that.
fn holds_at_half_width(
    recording: &mut Recording,
    requirements: &Requirements,
    columns: &Stripes,
) -> Result<bool> {
    let (width, _) = recording.size();
    let mut second_halves = columns.differs_from_last.iter().skip(1).step_by(2);
    if !width.is_multiple_of(2) || second_halves.any(|&differs| differs) {
        return Ok(false);
    }

    let first_halves = |board: &Board| board.cells().iter().step_by(2).copied().collect();
    let mut halved = recording.mapped(|board| Board::from_cells(width / 2, first_halves(board)))?;
    holds(&mut halved, requirements)
}

fn holds(recording: &mut Recording, requirements: &Requirements) -> Result<bool> {
    for &edges in &requirements.edges {
        let theory = Theory::correct(requirements, edges);
        if judge::first_fault(recording, &theory, requirements)?.is_none() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The columns and the rows.
fn stripes_of(recording: &mut Recording) -> Result<[Stripes; 2]> {
    let (width, height) = recording.size();
    let mut columns = Stripes::new(width);
    let mut rows = Stripes::new(height);

    for index in 0..recording.keyframes() {
        let board = recording.keyframe(index)?.board;
        for y in 0..height {
            for x in 0..width {
                let is_alive = board.is_alive(x, y);
                columns.add(x, is_alive, x > 0 && board.is_alive(x - 1, y));
                rows.add(y, is_alive, y > 0 && board.is_alive(x, y - 1));
            }
        }
    }
    Ok([columns, rows])
}

/// What each column, or each row, shows in the whole recording.
struct Stripes {
    has_life: Vec<bool>,
    differs_from_last: Vec<bool>,
}

impl Stripes {
    fn new(count: usize) -> Self {
        Self {
            has_life: vec![false; count],
            differs_from_last: vec![false; count],
        }
    }

    fn add(&mut self, place: usize, is_alive: bool, is_last_alive: bool) {
        self.has_life[place] |= is_alive;
        self.differs_from_last[place] |= is_alive != is_last_alive;
    }

    /// From the first that has life to the last.
    fn live_range(&self) -> Range<usize> {
        let first = self.has_life.iter().position(|&has_life| has_life);
        let last = self.has_life.iter().rposition(|&has_life| has_life);
        first.unwrap_or(0)..last.unwrap_or(0) + 1
    }

    /// Whether those that show something new are all a multiple of some pitch apart.
    fn come_in_groups(&self) -> bool {
        let is_new = |&place: &usize| self.has_life[place] && self.differs_from_last[place];
        let places: Vec<usize> = (0..self.has_life.len()).filter(is_new).collect();

        let has_pitch = |pitch| {
            places
                .iter()
                .all(|place| (place - places[0]).is_multiple_of(pitch))
        };
        places.len() >= LEAST_LIVE_LINES && (2..=MAX_PITCH).any(has_pitch)
    }
}
