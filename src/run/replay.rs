//! Reading the file of `--replay`, before a job plans.

use crate::board::{Meaning, NpyReader, Numbering, Recording, Replay};
use crate::decode::sequence_of;
use crate::error::{Error, Result};
use crate::input::{FileKind, Input};
use crate::options::{Opt, Options, ReplayHints};
use crate::plan::states_of_given_rule;
use crate::recognize::BoardHints;
use crate::spelling::Argument;
use crate::verify::{FramesKind, read_file};

/// Of a colour picture.
const MAX_CHANNELS: usize = 4;

/// The options with the boards of any recording.
pub fn with_boards(options: &Options) -> Result<Options> {
    let mut options = options.clone();
    let Some(source) = &options.replay else {
        return Ok(options);
    };

    let settings = options.only_universe().resolve()?;
    let hints = ReplayHints {
        live: settings.live.as_ref().map(|live| live.0.clone()),
        size: settings.size,
        invert: settings.invert,
        states: states_of_given_rule(&settings)?.unwrap_or(2),
    };
    options.replay = Some(source.with_boards(hints, read)?);
    Ok(options)
}

fn read(file: &Input, hints: &ReplayHints) -> Result<Replay> {
    let is_array = sequence_of(file).is_none() && file.open()?.kind == FileKind::Npy;
    if is_array {
        return read_array(file, hints);
    }

    let board_hints = BoardHints {
        size: hints.size,
        ..BoardHints::default()
    };
    let mut frames =
        read_file(file.clone(), &board_hints, hints.live.as_deref(), 2).map_err(without_crop)?;
    frames.recording.guess_live_cells();

    let is_from_picture = frames.kind == FramesKind::Picture;
    if is_from_picture && hints.invert {
        frames.recording.invert();
    }

    Ok(Replay::new(
        frames.recording,
        Meaning::RuleStates,
        is_from_picture,
        frames.warnings,
    ))
}

/// Advice to crop is for `verify`, which can.
fn without_crop(error: Error) -> Error {
    if !Argument::Crop.is_in(error.message()) {
        return error;
    }
    let note = format!("{} cannot crop, so crop the file itself", Opt::Replay);
    Error::new(error.kind(), format!("{}; {note}", error.message()))
}

/// The whole array decides what each number stands for, so it is read twice.
fn read_array(file: &Input, hints: &ReplayHints) -> Result<Replay> {
    let (numbering, meaning) =
        Numbering::to_draw(NpyReader::open(file)?, hints.states, hints.live.as_deref())?;
    let recording = Recording::of_array(NpyReader::open(file)?, numbering)?;

    if recording.frames() == 0 {
        return Err(Error::input("it holds no board").at(file));
    }

    let warnings = doubts_about(&recording, meaning, hints);
    let warnings = warnings
        .iter()
        .map(|doubt| format!("{file}: {doubt}"))
        .collect();
    let is_from_picture = false;
    Ok(Replay::new(recording, meaning, is_from_picture, warnings))
}

/// The ways in which an array may not be what its user takes it for.
fn doubts_about(recording: &Recording, meaning: Meaning, hints: &ReplayHints) -> Vec<String> {
    let mut doubts = Vec::new();

    let (columns, rows) = recording.size();
    if matches!(columns, 3 | 4) && rows > MAX_CHANNELS && recording.frames() > MAX_CHANNELS as u64 {
        doubts.push(format!(
            "it is drawn as {} boards of {columns} columns; if it is one colour picture, give that as {}",
            recording.frames(),
            Opt::Image
        ));
    }
    if hints.live.is_some() && recording.population() == 0 {
        doubts.push(format!("no cell has a number that {} names", Opt::Live));
    }
    if hints.states > 2 && meaning != Meaning::RuleStates {
        doubts.push(format!(
            "not all its numbers are among the {} states of {}, so it is not drawn in that rule's colours",
            hints.states,
            Opt::Rule
        ));
    }
    doubts
}
