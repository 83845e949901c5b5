//! Looking for the one mistake that explains every frame of a wrong program.

use super::judge::{Fault, Steps, Theory};
use super::requirements::Requirements;
use super::source::FramesKind;
use super::stepper::{Border, Update};
use super::verification::Cause;
use super::{borders, gaps, interruptions, other_rule};
use crate::board::Recording;
use crate::error::Result;
use crate::options::{Edges, Opt};

/// One wrong cell is no evidence of a pattern.
pub const LEAST_EVIDENCE: usize = 2;

/// Many mistakes do the same to a lone glider. This is more cells than that has.
pub const MORE_THAN_A_GLIDER: usize = 8;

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

/// One explanation for each cause that fits every frame. Sparse frames may fit several.
///
/// Leaves the recording with the live colour that fits the first.
pub fn find(recording: &mut Recording, requirements: &Requirements) -> Result<Vec<Diagnosis>> {
    // If every change is right, the program froze, and any theory would fit what little there is.
    for &edges in &requirements.edges {
        if Theory::correct(requirements, edges).explains(recording)? {
            return Ok(Vec::new());
        }
    }

    let mut found = Vec::new();
    for search in [wrong_edges as Explainer, gaps::find, in_place] {
        let diagnosis = if found.is_empty() {
            in_either_color(search, recording, requirements)?
        } else {
            search(recording, requirements)?
        };
        found.extend(diagnosis);
    }

    // Frames that follow any rule follow its opposite with the colours swapped, so this tells nothing
    // about the colours.
    found.extend(other_rule::find(recording, requirements)?);

    // A program is excused only if no mistake of its own would do.
    if found.is_empty() {
        found.extend(in_either_color(
            interruptions::find,
            recording,
            requirements,
        )?);
    }
    Ok(found)
}

/// The one of the `fitting` causes that the frames single out. `fault` is the first against `theory`.
pub fn single_out(fitting: &[Diagnosis], fault: &Fault, theory: &Theory) -> Option<Diagnosis> {
    let [only] = fitting else {
        return None;
    };

    // Most patterns end as still lifes and blinkers, and almost any mistake kills a small one.
    let cells = fault.cells.as_ref()?;
    let comes_to_rest = theory.stepper.advance(&cells.actual, 2) == cells.actual;
    let may_be_chance = match only.cause {
        Cause::Step => comes_to_rest,
        Cause::Rule => comes_to_rest && fault.wrong_count() < MORE_THAN_A_GLIDER,
        _ => false,
    };
    (!may_be_chance).then(|| only.clone())
}

/// Leaves the recording inverted if only that gives a diagnosis.
fn in_either_color(
    search: Explainer,
    recording: &mut Recording,
    requirements: &Requirements,
) -> Result<Option<Diagnosis>> {
    let diagnosis = search(recording, requirements)?;
    if diagnosis.is_some() || recording.knows_live_cells {
        return Ok(diagnosis);
    }

    recording.invert();
    let diagnosis = search(recording, requirements)?;
    if diagnosis.is_none() {
        recording.invert();
    }
    Ok(diagnosis)
}

fn wrong_edges(
    recording: &mut Recording,
    requirements: &Requirements,
) -> Result<Option<Diagnosis>> {
    match borders::find(recording, requirements)? {
        Some(diagnosis) => Ok(Some(diagnosis)),
        None => unknown_border(recording, requirements),
    }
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
        count += theory.count_wrong(before, after);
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
