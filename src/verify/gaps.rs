//! Noticing frames that are right, but some generations apart.

use super::diagnose::{Diagnosis, likely_edges};
use super::judge::{Steps, Theory};
use super::requirements::Requirements;
use super::verification::Cause;
use crate::board::{Board, Recording};
use crate::compare::differing_cells;
use crate::error::Result;
use crate::options::{Edges, Opt};

/// The most generations between two frames that are looked for. A `u64` has a bit for each.
const MAX_GAP: u64 = 63;

/// The step that the frames have, if each is some later generation of the one before.
pub fn find(recording: &mut Recording, requirements: &Requirements) -> Result<Option<Diagnosis>> {
    let mut candidates = likely_edges(requirements);
    if !candidates.contains(&Edges::Open) {
        candidates.push(Edges::Open);
    }

    for edges in candidates {
        let theory = Theory::correct(requirements, edges);
        // A longer gap leaves more of a window unjudged, and so would excuse any fault near its edge.
        if theory.is_window && is_right_in_the_middle(recording, &theory)? {
            continue;
        }
        let Some(common_gaps) = common_gaps(recording, &theory)? else {
            continue;
        };

        let mut explanation = match u64::from(common_gaps.trailing_zeros()) {
            // The right step under other edges is a fault of the edges alone.
            gap if gap == requirements.step => continue,
            1 => format!("the frames are one generation apart; drop {}", Opt::Step),
            gap @ ..=MAX_GAP => format!(
                "generations are skipped: the frames are {gap} generations apart; \
                 save every generation, or add {}",
                Opt::Step.with(gap)
            ),
            // The mask is 0: no one step fits all the pairs.
            _ => "generations are skipped between some frames, as when a recorder drops frames; \
                  save every generation"
                .to_string(),
        };
        if theory.is_window && !requirements.edges.contains(&edges) {
            explanation += &format!(
                ". Only the cells away from the edges fit, as in a cropped view, which needs {}",
                Opt::Edges.with("open")
            );
        }
        return Ok(Some(Diagnosis::new(Cause::Step, explanation, Some(edges))));
    }
    Ok(None)
}

/// In a window, at least the middle half must be left to judge by.
fn longest_gap(board: &Board, theory: &Theory) -> u64 {
    if theory.is_window {
        MAX_GAP.min(board.width().min(board.height()) as u64 / 4)
    } else {
        MAX_GAP
    }
}

/// Whether the theory's own step holds for the cells that every gap is judged by.
fn is_right_in_the_middle(recording: &mut Recording, theory: &Theory) -> Result<bool> {
    recording.every_step(|before, after| {
        let expected = theory.stepper.advance(before, theory.step);
        let margin = longest_gap(before, theory) as usize;
        differing_cells(&expected, after, margin).next().is_none()
    })
}

/// If every frame is some later generation of the one before: a mask with bit n set if they are
/// all n generations apart.
fn common_gaps(recording: &mut Recording, theory: &Theory) -> Result<Option<u64>> {
    let mut common = u64::MAX;
    let all_follow = recording.every_step(|before, after| {
        let gaps = between(before, after, theory, common);
        common &= gaps;
        gaps != 0
    })?;

    Ok(all_follow.then_some(common))
}

/// Whether `after` is some generations after `before`.
pub fn is_later(before: &Board, after: &Board, theory: &Theory) -> bool {
    between(before, after, theory, 0) != 0
}

/// A mask with bit n set if `after` is n generations after `before`. Past the first such gap, it
/// looks only as far as the mask `wanted` reaches.
pub fn between(before: &Board, after: &Board, theory: &Theory, wanted: u64) -> u64 {
    let mut board = before.clone();
    let mut gaps = 0;

    for gap in 1..=longest_gap(before, theory) {
        board = theory.stepper.step(&board);
        let margin = if theory.is_window { gap as usize } else { 0 };
        if differing_cells(&board, after, margin).next().is_none() {
            gaps |= 1 << gap;
        }

        let longer_gaps = wanted >> gap >> 1;
        let wants_longer_gaps = longer_gaps != 0;
        if gaps != 0 && !wants_longer_gaps {
            break;
        }
    }
    gaps
}
