//! Testing another program: is each of its frames the next generation of the one before?
//!
//! [`source`] reads a file into a [`Recording`] of boards. [`judge`] holds those to the rule, and
//! [`first_frame`] to a start. If they fail, [`diagnose`] tries the usual mistakes until one of
//! them gives exactly these frames. [`misread_picture`] and [`misread_text`] refuse to blame the
//! program where the fault may be in the reading.
//!
//! [`program`] tests one by running it instead.

pub mod advice;
mod borders;
mod coverage;
mod diagnose;
mod first_frame;
mod gaps;
mod interruptions;
mod judge;
mod last_axis;
mod misread_picture;
mod misread_text;
mod other_rule;
pub mod program;
mod requirements;
mod source;
mod stepper;
mod verification;
mod wording;

pub use first_frame::size_of_start;
pub use requirements::rule_of;
pub use source::{FramesKind, ProgramFrames, read_file, read_grids};
pub use verification::{Cause, Verification};

use self::judge::{Fault, Theory};
use self::requirements::Requirements;
use crate::board::Recording;
use crate::error::{Error, Result};
use crate::options::{Edges, Opt, Options};

/// A theory with this many times fewer wrong cells is taken over one with the likelier colours.
const CLEARLY_BETTER: usize = 4;

/// Holds a program's frames to the rule, edges, step and start that the options give.
pub fn verify(mut source: ProgramFrames, options: &Options) -> Result<Verification> {
    let recording = &mut source.recording;
    recording.guess_live_cells();
    settle_colors_of_wipeout(recording)?;
    let requirements = Requirements::new(options, source.header.as_ref(), source.kind, recording)?;
    check_has_substance(recording, &requirements).map_err(|error| error.at(&source.label))?;

    let mut trial = Trial::run(recording, &requirements)?;
    // The usual mistakes are those of programs with two states.
    let can_diagnose = requirements.rule.states() == 2;
    let mut fitting = Vec::new();
    if trial.fault.is_some() && can_diagnose {
        fitting = diagnose::find(recording, &requirements)?;
    }
    // A mistake that explains every frame also shows which colour and which edges were meant.
    if let Some(diagnosis) = fitting.first() {
        trial = Trial::with_edges(
            recording,
            &requirements,
            &requirements.edges_like(diagnosis.edges),
        )?;
    }

    let mut own_lines = None;
    if trial.fault.is_some()
        && can_diagnose
        && fitting.is_empty()
        && requirements.kind == FramesKind::Array
    {
        own_lines = last_axis::describe(recording, &requirements)?;
    }

    let mut diagnosis = None;
    let mut remarks = Vec::new();
    if let Some(fault) = &trial.fault {
        let theory = Theory::correct(&requirements, trial.edges[0]);
        let tally = judge::count_exact_steps(recording, &theory, fault)?;
        remarks.push(wording::exact_steps(tally));

        diagnosis = diagnose::single_out(&fitting, fault, &theory);
        if diagnosis.is_none() {
            remarks.extend(wording::possible_causes(&fitting));
        }
    }

    let mut fault = trial.fault;
    if let Some(wrong_start) = first_frame::check(options, recording, &trial.edges)? {
        remarks.extend(wrong_start.advice);
        if fault.is_none() && wrong_start.diagnosis.is_none() {
            remarks.insert(
                0,
                "every step follows the rule; only the start differs".into(),
            );
        }
        fault = Some(wrong_start.fault);
        diagnosis = wrong_start.diagnosis.or(diagnosis);
    }

    let cause = diagnosis.as_ref().map(|diagnosis| diagnosis.cause);
    misread_text::check(&mut source, &requirements, fault.as_ref(), cause)
        .map_err(|error| error.at(&source.label))?;
    if let Some(fault) = &fault {
        misread_picture::check(&mut source, &requirements, fault, cause)
            .map_err(|error| error.at(&source.label))?;
    }

    let recording = &mut source.recording;
    if fault.is_none() {
        remarks.extend(coverage::describe(
            recording,
            &requirements,
            trial.edges[0],
        )?);
    }

    if let (Some(fault), Some(diagnosis)) = (&fault, &diagnosis) {
        own_lines = wording::without_blame(fault, diagnosis, &remarks).or(own_lines);
    }

    let mut verification = Verification::new(
        recording,
        &requirements,
        &trial.edges,
        fault,
        diagnosis,
        source.warnings,
    );
    match own_lines {
        Some(lines) => verification.replace_lines(lines),
        None => verification.add_lines(remarks),
    }
    Ok(verification)
}

/// A board that fills up in one step looks, with its colours swapped, like a crowd that rightly
/// dies. So if all is one colour after one step, the rarer colour of the first frame is alive.
fn settle_colors_of_wipeout(recording: &mut Recording) -> Result<()> {
    if recording.knows_live_cells || recording.keyframes() != 2 {
        return Ok(());
    }
    let last = recording.keyframe(1)?.board;
    if last.cells().contains(&0) && last.cells().contains(&1) {
        return Ok(());
    }

    let first = recording.keyframe(0)?.board;
    if 2 * first.population() > first.cells().len() as u64 {
        recording.invert();
    }
    recording.knows_live_cells = true;
    Ok(())
}

/// Whether a cell that is at least `margin` from the edges is ever alive.
fn has_life_inside(recording: &mut Recording, margin: usize) -> Result<bool> {
    let (width, height) = recording.size();

    for index in 0..recording.keyframes() {
        let board = recording.keyframe(index)?.board;
        let has_life = |y: usize| (margin..width - margin).any(|x| board.is_alive(x, y));
        if (margin..height - margin).any(has_life) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Refuses frames that would pass whatever the program does.
fn check_has_substance(recording: &mut Recording, requirements: &Requirements) -> Result<()> {
    if recording.frames() < 2 {
        return Err(Error::input(wording::only_one_frame(
            requirements.kind,
            recording.size(),
        )));
    }
    if recording.population() == 0 {
        return Err(Error::input(
            "no cell is ever alive, so there is nothing to judge; start from some live cells",
        ));
    }

    let (width, height) = recording.size();
    if requirements.edges != [Edges::Open] {
        return Ok(());
    }
    if width.min(height) as u64 <= 2 * requirements.reach() {
        return Err(Error::input(format!(
            "with {}, no cell of {width}x{height} has all that it depends on in view; \
             show more cells or lower {}",
            Opt::Edges.with("open"),
            Opt::Step
        )));
    }
    if !has_life_inside(recording, requirements.reach() as usize)? {
        return Err(Error::input(format!(
            "with {}, the outermost cells cannot be judged, and no other is ever alive",
            Opt::Edges.with("open")
        )));
    }
    Ok(())
}

/// How the frames fare under the rule.
struct Trial {
    /// All the edges under which they hold. If there are none, the one that comes nearest.
    edges: Vec<Edges>,
    fault: Option<Fault>,
}

impl Trial {
    /// Leaves the recording with the live colour that does best.
    fn run(recording: &mut Recording, requirements: &Requirements) -> Result<Self> {
        let likelier = Self::with_edges(recording, requirements, &requirements.edges)?;
        let Some(fault) = &likelier.fault else {
            return Ok(likelier);
        };
        if recording.knows_live_cells {
            return Ok(likelier);
        }

        recording.invert();
        let inverted = Self::with_edges(recording, requirements, &requirements.edges)?;
        let is_better = match &inverted.fault {
            None => true,
            Some(other) if other.frame != fault.frame => other.frame > fault.frame,
            Some(other) => other.wrong_count() * CLEARLY_BETTER < fault.wrong_count(),
        };
        if is_better {
            return Ok(inverted);
        }

        recording.invert();
        Ok(likelier)
    }

    fn with_edges(
        recording: &mut Recording,
        requirements: &Requirements,
        candidates: &[Edges],
    ) -> Result<Self> {
        let mut holding = Vec::new();
        let mut nearest: Option<(Edges, Fault)> = None;

        for &edges in candidates {
            match judge::first_fault(
                recording,
                &Theory::correct(requirements, edges),
                requirements,
            )? {
                None => holding.push(edges),
                Some(fault) => {
                    if nearest
                        .as_ref()
                        .is_none_or(|(_, other)| fault.is_milder_than(other))
                    {
                        nearest = Some((edges, fault));
                    }
                }
            }
        }

        match nearest {
            Some((edges, fault)) if holding.is_empty() => Ok(Self {
                edges: vec![edges],
                fault: Some(fault),
            }),
            _ => Ok(Self {
                edges: holding,
                fault: None,
            }),
        }
    }
}
