//! Mistakes that show in the answers at hand, with no further run.

use super::ProgramTest;
use super::boards::LEAST_SIDE;
use super::evidence::Reply;
use super::judge::FailedRun;
use super::runs::ProgramRuns;
use super::shrink::depth_of_life;
use super::stuck;
use crate::board::{Board, BoardSize};
use crate::error::{Error, Result};
use crate::messages::quoted;
use crate::options::{Edges, Opt};
use crate::verify::diagnose::{Diagnosis, likely_edges};
use crate::verify::judge::Steps;
use crate::verify::requirements::Requirements;
use crate::verify::stepper::CENTRE;
use crate::verify::verification::Cause;
use crate::verify::{borders, other_rule};

/// The most generations in one run that are looked for.
const MAX_GENERATIONS: u64 = 10;

/// What is known of a mistake.
#[derive(Default)]
pub struct Mistake {
    /// None for a mistake that has no name, though it may have a description.
    pub cause: Option<Cause>,
    /// What the program does, and what to look for in its code.
    pub explanation: Option<String>,
    pub edges: Option<Edges>,
    pub rule: Option<String>,
}

impl Mistake {
    pub fn new(cause: impl Into<Option<Cause>>, explanation: impl Into<String>) -> Self {
        Self {
            cause: cause.into(),
            explanation: Some(explanation.into()),
            ..Self::default()
        }
    }

    /// For a failure that speaks for itself.
    pub fn bare(cause: Cause) -> Self {
        Self {
            cause: Some(cause),
            ..Self::default()
        }
    }

    pub fn erratic() -> Self {
        Self::new(
            None,
            "the same board gets another answer the second time; look for random numbers, a board that \
             is never cleared, or something kept from the run before, and see that the input is read",
        )
    }

    pub fn is_other_rule(&self) -> bool {
        self.cause == Some(Cause::Rule)
    }
}

impl From<Diagnosis> for Mistake {
    fn from(diagnosis: Diagnosis) -> Self {
        Self {
            edges: diagnosis.edges,
            rule: diagnosis.rule,
            ..Self::new(diagnosis.cause, diagnosis.explanation)
        }
    }
}

/// Refuses to blame a program whose symbols may have been read the wrong way round.
pub fn check_live_symbol(test: &mut ProgramTest<'_>) -> Result<()> {
    let Some(layout) = test.runs.layout.filter(|layout| layout.live != '1') else {
        return Ok(());
    };

    for &edges in &test.requirements.edges {
        let is_opposite = test.evidence.every_step(|board, answer| {
            let mut opposite = answer.clone();
            opposite.invert();
            test.judge.wrong_cells(board, &opposite, edges).is_empty()
        })?;

        if is_opposite {
            return Err(Error::input(format!(
                "{} was read as a live cell, and the answers are right if it is a dead one; \
                 name the live symbol with {}",
                quoted(&layout.live.to_string()),
                Opt::Live
            )));
        }
    }
    Ok(())
}

/// The first mistake that explains every answer, for a program that gets cells wrong.
pub fn find(test: &mut ProgramTest<'_>) -> Result<Option<Mistake>> {
    type MistakeFinder = fn(&mut ProgramTest<'_>) -> Result<Option<Mistake>>;

    let explainers: [MistakeFinder; 8] = [
        |test| Ok(other_rule::find(&mut test.evidence, test.requirements)?.map(Mistake::from)),
        shared_rows,
        ignored_input,
        |test| Ok(borders::find(&mut test.evidence, test.requirements)?.map(Mistake::from)),
        other_step,
        in_place,
        other_rule_inside,
        stuck::find,
    ];

    for explainer in explainers {
        if let Some(finding) = explainer(test)? {
            return Ok(Some(finding));
        }
    }
    Ok(None)
}

fn shared_rows(test: &mut ProgramTest<'_>) -> Result<Option<Mistake>> {
    let has_like_rows = |board: &Board| (1..board.height()).all(|y| board.row(y) == board.row(0));
    let has_like_columns = |board: &Board| {
        let mut rows = board.cells().chunks(board.width());
        rows.all(|row| row.iter().all(|&cell| cell == row[0]))
    };

    let line = if test.evidence.answers().all(has_like_rows) {
        "row"
    } else if test.evidence.answers().all(has_like_columns) {
        "column"
    } else {
        return Ok(None);
    };
    if test
        .evidence
        .answers()
        .all(|answer| answer.population() == 0)
    {
        return Ok(None);
    }

    let explanation = format!(
        "all {line}s of each answer are the same, as when they are one list, which [[0] * n] * m and \
         Array(m).fill([]) make; build each {line} on its own"
    );
    Ok(Some(Mistake::new(Cause::SharedRows, explanation)))
}

fn ignored_input(test: &mut ProgramTest<'_>) -> Result<Option<Mistake>> {
    let mut answers = test.evidence.answers();
    let first = answers.next();
    if test.evidence.0.len() < 2 || !answers.all(|answer| Some(answer) == first) {
        return Ok(None);
    }

    let explanation = "every board gets the same answer; start from the board that is given";
    Ok(Some(Mistake::new(None, explanation)))
}

fn other_step(test: &mut ProgramTest<'_>) -> Result<Option<Mistake>> {
    let wanted = test.requirements.step;

    for edges in likely_edges(test.requirements) {
        let mut theory = test.judge.theory(edges);
        for generations in (1..=MAX_GENERATIONS).filter(|&generations| generations != wanted) {
            theory.step = generations;
            if !theory.explains(&mut test.evidence)? {
                continue;
            }

            let explanation = format!(
                "the answer is generation {generations} and not {wanted}; step as often as that, or give {}",
                Opt::Step.with(generations)
            );
            return Ok(Some(Mistake {
                edges: Some(edges),
                ..Mistake::new(Cause::Step, explanation)
            }));
        }
    }
    Ok(None)
}

/// Whether the cells follow the rule if some of their neighbours are read from the answer itself.
/// That holds for any order of updating, and whatever the edges.
fn in_place(test: &mut ProgramTest<'_>) -> Result<Option<Mistake>> {
    if test.requirements.step > 1 || test.is_right_inside()? {
        return Ok(None);
    }

    for edges in [Edges::Dead, Edges::Open] {
        let theory = test.judge.theory(edges);
        let margin = theory.margin();
        let border = theory.stepper.border;

        // Each bit stands for a neighbour that is read after it was updated.
        for updated in (1..512).filter(|updated| updated & CENTRE == 0) {
            let explains = test.evidence.every_step(|board, answer| {
                (margin..board.height() - margin).all(|y| {
                    (margin..board.width() - margin).all(|x| {
                        let old = border.around(board, x, y) & !updated;
                        let new = border.around(answer, x, y) & updated;
                        theory.stepper.is_alive_next(old | new) == answer.is_alive(x, y)
                    })
                })
            })?;

            if explains {
                let explanation = format!(
                    "cells are updated in place: each sees the new state of its neighbours {}; write each \
                     generation into a new board, and see that a copy has rows of its own",
                    directions(updated)
                );
                return Ok(Some(Mistake {
                    edges: (edges == Edges::Dead).then_some(edges),
                    ..Mistake::new(Cause::InPlace, explanation)
                }));
            }
        }
    }
    Ok(None)
}

/// The sides on which a neighbourhood has these cells. A corner is named only if neither side is.
fn directions(cells: usize) -> String {
    const SIDES: [(usize, &str); 4] = [
        (0b010_000_000, "above"),
        (0b000_000_010, "below"),
        (0b000_100_000, "to the left"),
        (0b000_001_000, "to the right"),
    ];

    let sides = SIDES.iter().filter(|(cell, _)| cells & cell != 0);
    let names: Vec<&str> = sides.map(|&(_, name)| name).collect();
    if names.is_empty() {
        return "on a diagonal".into();
    }
    names.join(" and ")
}

/// Another rule, in a program whose edges are wrong as well.
fn other_rule_inside(test: &mut ProgramTest<'_>) -> Result<Option<Mistake>> {
    let inside = Requirements {
        edges: vec![Edges::Open],
        ..test.requirements.clone()
    };
    let Some(mut diagnosis) = other_rule::find(&mut test.evidence, &inside)? else {
        return Ok(None);
    };

    diagnosis.explanation +=
        ". Its edges are neither wrapped nor dead, so test it again after that";
    diagnosis.edges = None;
    Ok(Some(diagnosis.into()))
}

/// For a failure that does not happen on a board of the usual size.
pub fn of_size(failure: &FailedRun, usual_size: BoardSize) -> Mistake {
    let size = failure.board.size();
    let longest = size.width.max(size.height);

    // A mix-up of the sides shows on a small board too, and shrinking would have found that.
    let advice = if longest > usual_size.width {
        format!(
            "look for a limit that a side of {longest} cells passes, such as an array's length or the bits of an integer"
        )
    } else if size.width != size.height {
        "look for a place where width and height are swapped, or where one is used for both".into()
    } else {
        "look for something that needs a larger board".into()
    };

    let explanation = format!(
        "it is right on a square of {usual_size} cells, and not on {size}; {advice}. \
         If it is meant for one size only, give that as {}",
        Opt::Size
    );
    Mistake::new(Cause::Shape, explanation)
}

pub fn of_other_size(runs: &ProgramRuns<'_>, board: &Board, answer: &Board) -> Mistake {
    let size = answer.size();
    let is_always_so = runs.answered_sizes.iter().all(|&other| other == size);

    let explanation = if is_always_so && size.width.min(size.height) >= LEAST_SIDE {
        format!(
            "every answer has that size; read the size from the board that is given, or give {}",
            Opt::Size.with(size)
        )
    } else if size.height == 1 {
        "end each row with a line break".into()
    } else if size.area() > board.size().area() {
        "look for padding that is not cut off again, or for a frame or heading that reads as cells"
            .into()
    } else {
        "look for a loop or a slice that stops short, or for a prompt that is printed on the line of a row".into()
    };
    Mistake::new(Cause::Shape, explanation)
}

/// For a crash on the smallest board that has one. It tries the same cells away from the edges.
pub fn of_crash(test: &mut ProgramTest<'_>, board: &Board) -> Result<Mistake> {
    if depth_of_life(board) == 0
        && let Some(moved) = moved_inside(board, test.boards.usual_size)
        && let Some(Reply::Board(_)) = test.runs.run_if_affordable(&moved)?
    {
        let explanation = "it does not fail with the same cells away from the edge; look for an index that goes past it";
        return Ok(Mistake::new(Cause::Crash, explanation));
    }
    Ok(Mistake::bare(Cause::Crash))
}

/// The live cells in the middle of a board of this size. None unless they then touch no edge.
fn moved_inside(board: &Board, size: BoardSize) -> Option<Board> {
    let centred = |places: Vec<usize>, length: usize| {
        let first = *places.iter().min()?;
        let last = *places.iter().max()?;
        let before = length.checked_sub(last - first + 3)? / 2 + 1;
        Some(places.into_iter().map(move |place| place - first + before))
    };

    let (xs, ys) = board.live_cells().into_iter().unzip();
    let live: Vec<_> = centred(xs, size.width)?
        .zip(centred(ys, size.height)?)
        .collect();
    Some(Board::with_live(size, &live))
}
