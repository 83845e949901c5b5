//! Which of Life's four rules a correct run never needed, and so did not test.

use super::judge::Theory;
use super::requirements::Requirements;
use crate::board::{Board, Recording};
use crate::error::Result;
use crate::life::Rule;
use crate::options::Edges;

/// A line that names the untested rules, if there are any. The frames hold under `edges`.
pub fn describe(
    recording: &mut Recording,
    requirements: &Requirements,
    edges: Edges,
) -> Result<Option<String>> {
    // Other rules have no such names, and with a larger step the counts cannot be read off.
    if requirements.rule != Rule::life() || requirements.step > 1 {
        return Ok(None);
    }

    let theory = Theory::correct(requirements, edges);
    let mut untested = vec!["birth", "survival", "underpopulation", "overpopulation"];
    recording.every_transition(|before, after| {
        strike_off(&mut untested, &theory, &before.board, &after.board);
        !untested.is_empty()
    })?;

    // A still life is stored once, but its repeats are steps too.
    if recording.last_hold.frames > 1 {
        let last = recording.keyframe(recording.keyframes() - 1)?.board;
        if theory.stepper.step(&last) == last {
            strike_off(&mut untested, &theory, &last, &last);
        }
    }

    if untested.is_empty() {
        return Ok(None);
    }
    let names = untested.join(", ");
    Ok(Some(format!("not tested: {names}; try a random board")))
}

/// Removes each rule that decides some cell in this step.
fn strike_off(untested: &mut Vec<&str>, theory: &Theory, before: &Board, after: &Board) {
    let margin = theory.margin();
    let border = theory.stepper.border;

    for y in margin..before.height() - margin {
        for x in margin..before.width() - margin {
            let rule = match (before.is_alive(x, y), after.is_alive(x, y)) {
                (false, false) => continue,
                (false, true) => "birth",
                (true, true) => "survival",
                (true, false) if border.live_neighbours(before, x, y) < 2 => "underpopulation",
                (true, false) => "overpopulation",
            };
            untested.retain(|&name| name != rule);
        }
    }
}
