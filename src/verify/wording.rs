//! Telling a learner what is wrong with a frame.

use super::diagnose::Diagnosis;
use super::judge::{Fault, FaultKind, StepTally};
use super::requirements::Requirements;
use super::source::{FramesKind, ONE_ARRAY};
use super::stepper::Border;
use super::verification::Cause;
use crate::board::Board;
use crate::life::Rule;
use crate::messages::counted;

/// A line that names the first wrong cell, and further lines that say why.
pub fn describe(
    fault: &Fault,
    requirements: &Requirements,
    found_size: (usize, usize),
) -> Vec<String> {
    let frame = fault.frame;
    let first_wrong = fault
        .cells
        .as_ref()
        .and_then(|cells| cells.wrong_cells().next());
    let (Some(cells), Some((x, y))) = (&fault.cells, first_wrong) else {
        return vec![wrong_size(fault, found_size)];
    };
    let should_live = cells.expected.is_alive(x, y);
    let has_states = requirements.rule.states() > 2;
    let state = match cells.expected.state(x, y) {
        state if has_states => format!("in state {state} and not {}", cells.actual.state(x, y)),
        0 => "dead".into(),
        _ => "alive".into(),
    };

    let mut lines = Vec::new();
    match &fault.kind {
        FaultKind::Start { generation, .. } => {
            lines.push(format!("frame {frame}: cell ({x}, {y}) should be {state}, as in generation {generation} of the start"));
        }
        FaultKind::Step { .. } if requirements.step > 1 || has_states => {
            let generations = counted(requirements.step, "generation");
            lines.push(format!("frame {frame}: cell ({x}, {y}) should be {state}, {generations} after the frame before"));
        }
        FaultKind::Step { before, border } => {
            let fate = CellOutcome::of(before, *border, x, y, should_live);
            lines.push(format!("frame {frame}: cell ({x}, {y}) {}", fate.verdict()));
            lines.push(fate.reason(&requirements.rule));
        }
    }

    let count = fault.wrong_count() as u64;
    let verb = if count == 1 { "is" } else { "are" };
    let (width, height) = found_size;
    lines.push(format!(
        "{} of this {width}x{height} frame {verb} wrong; a cell is (column, row), from (0, 0) at the top left",
        counted(count, "cell")
    ));

    if let FaultKind::Step { before, .. } = &fault.kind
        && before.population() == 0
    {
        lines.push(
            "the frame before is empty; if it is saved before the board is filled, leave it out"
                .into(),
        );
    }
    if fault.is_freeze() {
        lines.push(
            "the board stops changing here, though it is no still life; save a copy of each \
             board, and do not hold the last frame"
                .into(),
        );
    }
    lines
}

/// As in `14 of 15 steps are exact`.
pub fn exact_steps(tally: StepTally) -> String {
    let is_singular = tally.exact == 1 || tally.total == 1;
    let verb = if is_singular { "is" } else { "are" };
    let steps = counted(tally.total, "step");
    format!("{} of {steps} {verb} exact", tally.exact)
}

/// The mistakes that fit, where none can be singled out.
pub fn possible_causes(fitting: &[Diagnosis]) -> Vec<String> {
    if fitting.is_empty() {
        return Vec::new();
    }

    let mut lines =
        vec!["these frames show too little to tell the cause; try a random board".to_string()];
    for diagnosis in fitting {
        lines.push(format!("it may be that {}", diagnosis.explanation));
    }
    lines
}

/// The whole message, if the program may well be right. A lesson on the rule would then mislead.
pub fn without_blame(
    fault: &Fault,
    diagnosis: &Diagnosis,
    remarks: &[String],
) -> Option<Vec<String>> {
    let is_about_a_step = matches!(fault.kind, FaultKind::Step { .. });
    if !is_about_a_step || !matches!(diagnosis.cause, Cause::Recording | Cause::Step) {
        return None;
    }

    let mut lines = vec![
        format!(
            "frame {} is not one step after the frame before",
            fault.frame
        ),
        format!("likely cause: {}", diagnosis.explanation),
    ];
    lines.extend_from_slice(remarks);
    Some(lines)
}

/// The refusal of a single frame, which may be several that were read as one.
pub fn only_one_frame(kind: FramesKind, (width, height): (usize, usize)) -> String {
    let advice = match kind {
        FramesKind::Picture => {
            "save at least two generations. Some writers also merge frames that are all the same"
        }
        FramesKind::Array => ONE_ARRAY,
        FramesKind::Text => "save at least two generations, and put a blank line between boards",
        FramesKind::Grids | FramesKind::Answers => "give at least two generations",
    };

    let rows = counted(height as u64, "row");
    let columns = counted(width as u64, "column");
    format!("there is only one frame, of {rows} and {columns}, so no step to judge; {advice}")
}

fn wrong_size(fault: &Fault, (width, height): (usize, usize)) -> String {
    let mut line = format!("frame {}: it has {width}x{height} cells", fault.frame);
    if let FaultKind::Start {
        size: (start_width, start_height),
        ..
    } = fault.kind
    {
        line += &format!(", and the start has {start_width}x{start_height}");
    }
    line
}

/// What should become of one cell in one step.
pub struct CellOutcome {
    was_alive: bool,
    neighbours: usize,
    should_live: bool,
}

impl CellOutcome {
    pub fn of(before: &Board, border: Border, x: usize, y: usize, should_live: bool) -> Self {
        Self {
            was_alive: before.is_alive(x, y),
            neighbours: border.live_neighbours(before, x, y),
            should_live,
        }
    }

    pub fn verdict(&self) -> String {
        let neighbours = counted(self.neighbours as u64, "live neighbour");
        format!("had {neighbours} and should {}", self.outcome())
    }

    fn outcome(&self) -> &'static str {
        match (self.was_alive, self.should_live) {
            (false, true) => "be born",
            (false, false) => "stay dead",
            (true, true) => "survive",
            (true, false) => "die",
        }
    }

    /// Which of Life's four rules applies, or what another rule says.
    pub fn reason(&self, rule: &Rule) -> String {
        if *rule != Rule::life() {
            let state = if self.was_alive { "live" } else { "dead" };
            return format!(
                "under {rule}, a {state} cell with those neighbours must {}",
                self.outcome()
            );
        }

        let reason = match (self.was_alive, self.neighbours) {
            (false, 3) => "birth: a dead cell with exactly 3 live neighbours comes alive",
            (false, _) => "birth: a dead cell comes alive only with exactly 3 live neighbours",
            (true, 0 | 1) => "underpopulation: a live cell with fewer than 2 live neighbours dies",
            (true, 2 | 3) => "survival: a live cell with 2 or 3 live neighbours lives on",
            (true, _) => "overpopulation: a live cell with more than 3 live neighbours dies",
        };
        format!("the rule of {reason}")
    }
}
