//! Looking for the one mistake that explains every frame of a wrong program.

use super::judge::{Steps, Theory};
use super::requirements::Requirements;
use super::source::FramesKind;
use super::stepper::{Border, Update};
use super::verification::Cause;
use super::{borders, other_rule};
use crate::board::Recording;
use crate::compare::differing_cells;
use crate::error::Result;
use crate::options::{Edges, Opt};

/// The most generations between two frames that are looked for. A `u64` has a bit for each.
const MAX_GAP: u64 = 63;

/// One wrong cell is no evidence of a pattern.
pub const LEAST_EVIDENCE: usize = 2;

/// A mistake that gives exactly the frames at hand.
#[derive(Clone)]
pub struct Diagnosis {
    pub cause: Cause,
    /// What the program does, and how to mend it.
    pub explanation: String,
    /// The edges that the frames follow, where they are of a usual kind.
    pub edges: Option<Edges>,
    /// The rule that they follow, where it is another.
    pub rule: Option<String>,
}

impl Diagnosis {
    pub fn new(cause: Cause, explanation: impl Into<String>, edges: Option<Edges>) -> Self {
        Self {
            cause,
            explanation: explanation.into(),
            edges,
            rule: None,
        }
    }
}

type Explainer = fn(&mut Recording, &Requirements) -> Result<Option<Diagnosis>>;

/// Tries the most exact explanations first. Leaves the recording with the live colour that fits.
pub fn find(recording: &mut Recording, requirements: &Requirements) -> Result<Option<Diagnosis>> {
    // If every change is right, the program froze, and any theory would fit what little there is.
    for &edges in &requirements.edges {
        if Theory::correct(requirements, edges).explains(recording)? {
            return Ok(None);
        }
    }

    for search in [
        borders::find as Explainer,
        skipped_generations,
        in_place,
        unknown_border,
    ] {
        if let Some(diagnosis) = search(recording, requirements)? {
            return Ok(Some(diagnosis));
        }

        if !recording.knows_live_cells {
            recording.invert();
            if let Some(diagnosis) = search(recording, requirements)? {
                return Ok(Some(diagnosis));
            }
            recording.invert();
        }
    }

    // Frames that follow any rule follow its opposite with the colours swapped, so this tells nothing
    // about the colours.
    other_rule::find(recording, requirements)
}

/// The edges to try another mistake with: those that were asked for, then the other usual ones.
pub fn likely_edges(requirements: &Requirements) -> Vec<Edges> {
    let mut edges = requirements.edges.clone();
    for usual in [Edges::Wrap, Edges::Dead] {
        if !edges.contains(&usual) {
            edges.push(usual);
        }
    }
    edges
}

/// Some other mistake that shows only in the outermost cells.
fn unknown_border(
    recording: &mut Recording,
    requirements: &Requirements,
) -> Result<Option<Diagnosis>> {
    let window = Theory::correct(requirements, Edges::Open);
    let (width, height) = recording.size();

    // On a board that is mostly border, a right middle says little.
    if width.min(height) <= 4 * window.margin() || !window.explains(recording)? {
        return Ok(None);
    }
    for &edges in &requirements.edges {
        if count_wrong_cells(recording, &Theory::correct(requirements, edges))? < LEAST_EVIDENCE {
            return Ok(None);
        }
    }

    let mut explanation = String::from(
        "only the outermost cells are wrong, so look at how the edges count their neighbours",
    );
    // An array or a log is nearly always the whole board, and the flag would only hide its mistake.
    if requirements.kind == FramesKind::Picture {
        explanation += &format!(
            "; if the picture is a window onto a larger universe, add {}",
            Opt::Edges.with("open")
        );
    }
    Ok(Some(Diagnosis::new(Cause::Edges, explanation, None)))
}

/// The cells that a theory gets wrong, counted until there are enough to go by.
pub fn count_wrong_cells(steps: &mut impl Steps, theory: &Theory) -> Result<usize> {
    let mut count = 0;
    steps.every_step(|before, after| {
        let expected = theory.stepper.advance(before, theory.step);
        count += differing_cells(&expected, after, theory.margin()).count();
        count < LEAST_EVIDENCE
    })?;
    Ok(count)
}

fn in_place(recording: &mut Recording, requirements: &Requirements) -> Result<Option<Diagnosis>> {
    let orders = [
        (Update::InPlaceByRows, "row by row"),
        (Update::InPlaceByColumns, "column by column"),
    ];
    // Such programs often have a fault at their edges too.
    let borders = [
        (Border::Wrap, Some(Edges::Wrap)),
        (Border::Dead, Some(Edges::Dead)),
        (Border::WrapTopLeft, None),
        (Border::Frozen, None),
    ];

    for (update, order) in orders {
        for (border, edges) in borders {
            let mut theory = Theory::correct(requirements, Edges::Dead);
            theory.stepper.border = border;
            theory.stepper.update = update;

            if theory.explains(recording)? {
                let explanation = format!(
                    "cells are updated in place, {order}, while their neighbours are still being read; \
                     write each generation into a new board"
                );
                return Ok(Some(Diagnosis::new(Cause::InPlace, explanation, edges)));
            }
        }
    }
    Ok(None)
}

fn skipped_generations(
    recording: &mut Recording,
    requirements: &Requirements,
) -> Result<Option<Diagnosis>> {
    for edges in likely_edges(requirements) {
        let theory = Theory::correct(requirements, edges);
        let Some(common_gaps) = find_gaps(recording, &theory)? else {
            continue;
        };

        let explanation = match u64::from(common_gaps.trailing_zeros()) {
            // The right step under other edges is a fault of the edges alone.
            gap if gap == requirements.step => continue,
            1 => format!("the frames are one generation apart; drop {}", Opt::Step),
            gap @ ..=MAX_GAP => format!(
                "generations are skipped: the frames are {gap} generations apart; \
                 save every generation, or add {}",
                Opt::Step.with(gap)
            ),
            // The mask is 0: no one step fits all the pairs.
            _ => "generations are skipped between some frames; save every generation".to_string(),
        };
        return Ok(Some(Diagnosis::new(Cause::Step, explanation, Some(edges))));
    }
    Ok(None)
}

/// If every frame is some later generation of the one before: a mask with bit n set if they are
/// all n generations apart.
fn find_gaps(recording: &mut Recording, theory: &Theory) -> Result<Option<u64>> {
    let (width, height) = recording.size();
    // In a window, at least the middle half must be left to judge by.
    let longest = if theory.is_window {
        MAX_GAP.min(width.min(height) as u64 / 4)
    } else {
        MAX_GAP
    };

    let mut common_gaps = u64::MAX;
    let all_follow = recording.every_transition(|before, after| {
        let mut board = before.board.clone();
        let mut gaps = 0;

        for gap in 1..=longest {
            board = theory.stepper.step(&board);
            let margin = if theory.is_window { gap as usize } else { 0 };
            if differing_cells(&board, &after.board, margin)
                .next()
                .is_none()
            {
                gaps |= 1 << gap;
            }

            // Bits above `gap` are larger steps that fitted every earlier pair of frames.
            let has_gaps_left_to_try = common_gaps >> gap > 1;
            if gaps != 0 && !has_gaps_left_to_try {
                break;
            }
        }

        common_gaps &= gaps;
        gaps != 0
    })?;

    Ok(if all_follow { Some(common_gaps) } else { None })
}
