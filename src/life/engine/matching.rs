//! Comparing the cells of two engines of any kind, run by run.

use std::ops::ControlFlow;

use super::{CellRun, Engine};
use crate::life::Rect;

/// As [`Engine::is_matched_by`].
pub fn is_matched_by(
    ours: &(impl Engine + ?Sized),
    theirs: &dyn Engine,
    area: Rect,
    (dx, dy): (i64, i64),
) -> bool {
    let mut their_runs: Vec<CellRun> = Vec::new();
    theirs.visit_runs(area.shifted((dx, dy)), &mut |run| {
        their_runs.push(run);
        ControlFlow::Continue(())
    });

    // A run is as long as it can be, so one of theirs must cover the whole of ours.
    let mut their_runs = their_runs.into_iter().peekable();
    let mut is_matched = true;
    ours.visit_runs(area, &mut |run| {
        let (x, y) = (run.x + dx, run.y + dy);
        while their_runs
            .next_if(|their| (their.y, their.end()) <= (y, x))
            .is_some()
        {}

        is_matched = their_runs.peek().is_some_and(|their| {
            their.y == y
                && their.state == run.state
                && their.x <= x
                && their.end() >= run.end() + dx
        });
        if is_matched {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    is_matched
}
