//! The command that makes a picture again.
//!
//! Its output is usually the picture's own path. But the first frame of a sequence carries the
//! recipe of all the frames, so a command that named that file would replace it with an animation.

use std::path::{Path, PathBuf};

use crate::decode::{Header, PictureFiles, frame_zero};
use crate::error::Result;
use crate::options::{Options, recipe_in};
use crate::output::Sequence;
use crate::plan::Plan;

/// The arguments of the command that makes the picture at `path`, which has this header.
pub fn remake_arguments(path: &Path, header: &Header) -> Result<Vec<String>> {
    let options = recipe_in(header, path)?;

    let mut arguments = Vec::new();
    let has_table = options.stored_rule_file().is_some();
    if options.needs_stored_cells()
        || options.needs_stored_glyphs()
        || has_table
        || options.replay.is_some()
    {
        arguments.push("--from".into());
        arguments.push(path_argument(path));
    }
    arguments.extend(options.stored_arguments());
    arguments.push(path_argument(&output_for(path, header, &options)?));
    Ok(arguments)
}

/// A path in a form that is not taken for a flag.
fn path_argument(path: &Path) -> String {
    let text = path.to_string_lossy();
    if text.starts_with('-') {
        format!("./{text}")
    } else {
        text.into_owned()
    }
}

/// The output to name in the command: `path`, unless that is only the first frame of a sequence.
/// Then it is the whole sequence or, if the other frames are gone, a new folder.
fn output_for(path: &Path, header: &Header, options: &Options) -> Result<PathBuf> {
    let first_frame = match PictureFiles::find(&path.into())? {
        Some(PictureFiles::Sequence(mut frames)) => frames.swap_remove(0),
        Some(PictureFiles::Single(file)) if is_first_of_many(header, options) => file.name().into(),
        _ => return Ok(path.into()),
    };
    if is_sequence_from(path, &first_frame) {
        return Ok(path.into());
    }

    for name in sequence_names(&first_frame) {
        let has_more_frames =
            Sequence::named_by(&name).is_some_and(|sequence| sequence.existing().len() > 1);
        if has_more_frames && is_sequence_from(&name, &first_frame) {
            return Ok(name);
        }
    }
    Ok(unused_folder(&first_frame))
}

/// Whether a picture is a still whose recipe makes several frames, or may do so.
fn is_first_of_many(header: &Header, options: &Options) -> bool {
    if header.tick.is_some() || options.frames == Some(1) || options.sheet.is_some() {
        return false;
    }
    let length_depends_on_cells =
        options.seamless == Some(true) || options.until_stable == Some(true);
    if !length_depends_on_cells {
        return true;
    }
    Plan::of_picture(header).is_none_or(|plan| plan.picture_count() > 1)
}

/// Whether `name` stands for a sequence that has this file, from the same folder, as its frame 0.
fn is_sequence_from(name: &Path, file: &Path) -> bool {
    let first = Sequence::named_by(name).and_then(|sequence| frame_zero(&sequence));
    first.is_some_and(|first| first.file_name() == file.file_name())
}

/// The outputs that might have written this file first: its folder, and its name with a
/// placeholder for some run of zeros.
fn sequence_names(file: &Path) -> Vec<PathBuf> {
    let folder = match file.parent() {
        Some(parent) if parent != Path::new("") => parent,
        _ => Path::new("."),
    };
    let mut names = vec![folder.join("")];

    let name = file.file_name().unwrap_or_default().to_string_lossy();
    for (start, _) in name.match_indices('0') {
        let before = &name[..start];
        let after = name[start..].trim_start_matches('0');
        let placeholder = match name.len() - before.len() - after.len() {
            1 => "%d".to_string(),
            digits => format!("%0{digits}d"),
        };
        names.push(file.with_file_name(format!("{before}{placeholder}{after}")));
    }
    names
}

/// A name for a new folder beside a frame that has been parted from its sequence.
fn unused_folder(file: &Path) -> PathBuf {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let mut folder = file.with_file_name(format!("{stem}-frames"));

    let mut attempt = 1;
    while folder.symlink_metadata().is_ok() {
        attempt += 1;
        folder = file.with_file_name(format!("{stem}-frames-{attempt}"));
    }
    folder.join("")
}
