//! Refusing to replace a file that was probably meant as an input.
//!
//! On a command line, one missing flag or value turns an input into an output: `logo.png logo.gif`
//! lacks `--image`, and `--stats gun.rle gun.gif` lacks the name for the statistics. What the file
//! holds tells the two apart, since running a command again finds that command's own output there.
//! The library has no such guard: its callers name each file's role.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use clap::ArgMatches;
use lifegif::{Animation, Format, Picture};

use crate::console::shown;
use crate::failure::Failure;
use crate::options;

/// Enough of a file's start to tell what it is.
const START_BYTES: u64 = 256;

const JPEG_SIGNATURE: &[u8] = b"\xff\xd8\xff";

/// The flags that say where the starting cells come from.
const START_FLAGS: [&str; 6] = ["pattern", "text", "image", "from", "seed", "p"];

/// Fails if `--stats` or `--save-state` would replace anything but an earlier file of its own kind.
pub fn check_records(matches: &ArgMatches) -> Result<(), Failure> {
    if let Some(path) = options::path(matches, "stats")
        && holds_other_text(path, is_statistics)
    {
        return Err(Failure::new(format!(
            "--stats would replace {}, which holds something other than statistics; \
             give it a name of its own, as in --stats stats.csv, or remove the file",
            shown(path.display())
        )));
    }
    if let Some(path) = options::path(matches, "save-state")
        && holds_other_text(path, is_saved_state)
    {
        return Err(Failure::new(format!(
            "--save-state would replace {}, which is not a saved state and so is never written to; \
             give it a name of its own, as in --save-state last.rle, or remove the file",
            shown(path.display())
        )));
    }
    Ok(())
}

fn holds_other_text(path: &Path, is_expected: fn(&str) -> bool) -> bool {
    // The library refuses a picture's name, with a message that says so.
    if options::named_format(path).is_some() {
        return false;
    }
    let Some(start) = start_of(path) else {
        return false;
    };

    let text = String::from_utf8_lossy(&start);
    // An editor or a spreadsheet may have added a byte-order mark.
    !is_expected(text.trim_start_matches('\u{feff}'))
}

fn is_statistics(text: &str) -> bool {
    text.lines().next() == Some("generation,population,births,deaths")
}

/// A saved state has its position and generation, and none of the comments of a published pattern.
fn is_saved_state(text: &str) -> bool {
    let mut lines = text.lines();
    let first = lines.next().unwrap_or_default();
    let second = lines.next().unwrap_or_default();
    first.starts_with("#CXRLE Pos=") && first.contains(" Gen=") && second.starts_with("x = ")
}

/// Fails if `--format` would put a picture in place of a file that is none, such as `board.csv`.
pub fn check_unknown_extensions(outputs: &[&Path], format: Format) -> Result<(), Failure> {
    for &path in outputs {
        let has_content = options::named_format(path).is_none() && start_of(path).is_some();
        if has_content && !Picture::is_at(path) {
            return Err(Failure::new(format!(
                "--format {} would replace {}, which is not an earlier output; \
                 to start from it, use --pattern or --image, and to replace it, remove it first",
                format.name(),
                shown(path.display())
            )));
        }
    }
    Ok(())
}

/// Fails if `path`, the first of several outputs, is probably a picture to take the cells from.
pub fn check_first_output(
    path: &Path,
    animation: &Animation,
    has_pattern_argument: bool,
    matches: &ArgMatches,
) -> Result<(), Failure> {
    let has_start =
        has_pattern_argument || START_FLAGS.iter().any(|flag| matches.contains_id(flag));
    let no_recipe = matches
        .get_one::<String>("no-recipe")
        .is_some_and(|value| value != "false");
    let could_be_missing_input = !has_start && !no_recipe;

    let name = shown(path.display());
    let refusal = Failure::new(format!(
        "{name} is a picture with no recipe, and as an output it would be replaced; \
         to start from it, write --image {name}, and to replace it, remove it first"
    ));
    if start_of(path).is_some_and(|start| start.starts_with(JPEG_SIGNATURE)) {
        return Err(refusal);
    }
    let Some(picture) = picture_without_recipe(path) else {
        return Ok(());
    };

    // An animated run does not leave a still, and only `--no-recipe` leaves a picture with no recipe.
    let is_suspect =
        could_be_missing_input || (is_still(path, &picture) && is_animated(animation)?);
    if !is_suspect
        || animation
            .compare(path)
            .is_ok_and(|comparison| comparison.is_match())
    {
        return Ok(());
    }
    if path.is_file() {
        return Err(refusal);
    }
    Err(Failure::new(format!(
        "{name} holds frames with no recipe, and as an output they would be replaced; \
         to start from one, use --image, and to replace them, remove them first"
    )))
}

/// The picture or the frames that writing to `path` would replace, if they carry no recipe.
fn picture_without_recipe(path: &Path) -> Option<Picture> {
    let is_at_risk = if path.is_dir() {
        has_frames_named_as_ours(path)
    } else {
        // A name such as `life_%04d.png` does not exist itself.
        start_of(path).is_some() || !path.exists()
    };
    if !is_at_risk {
        return None;
    }

    // A broken picture is no use as an input, and may be replaced.
    let picture = Picture::find(path).ok()??;
    if picture.has_recipe() {
        None
    } else {
        Some(picture)
    }
}

fn has_frames_named_as_ours(folder: &Path) -> bool {
    folder.join("frame_0000.png").exists() || folder.join("frame_0001.png").exists()
}

fn is_still(path: &Path, picture: &Picture) -> bool {
    path.is_file() && picture.measure().is_ok_and(|(frames, _)| frames == 1)
}

fn is_animated(animation: &Animation) -> Result<bool, Failure> {
    let mut frames = animation.render()?;
    Ok(frames.nth(1).is_some())
}

/// The first bytes of the file that writing to `path` would replace. None if nothing would be lost.
fn start_of(path: &Path) -> Option<Vec<u8>> {
    // A stream is never replaced, and reading one could block or take its bytes away.
    let is_descriptor =
        path.is_symlink() && (path.starts_with("/dev") || path.starts_with("/proc"));
    if path == Path::new("-") || is_descriptor || !fs::metadata(path).ok()?.is_file() {
        return None;
    }

    let mut start = Vec::new();
    File::open(path)
        .ok()?
        .take(START_BYTES)
        .read_to_end(&mut start)
        .ok()?;
    if start.trim_ascii().is_empty() && (start.len() as u64) < START_BYTES {
        return None;
    }
    Some(start)
}
