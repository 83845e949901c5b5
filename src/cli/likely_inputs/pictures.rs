//! Pictures that were probably meant for `--image`.
//!
//! A picture with a recipe is lifegif's own, and can be made again. One without is either foreign or
//! left by `--no-recipe`, and only the rest of the command line and the other outputs tell which.

use std::path::Path;

use clap::ArgMatches;
use lifegif::cli_support::{Opt, is_diff_image, start_of};
use lifegif::{Animation, Picture};

use super::{is_plot, names_a_start};
use crate::console::shown;
use crate::failure::Failure;
use crate::paths::Positionals;
use crate::{options, records};

const JPEG_SIGNATURE: &[u8] = b"\xff\xd8\xff";

/// Fails if an output is probably a picture to take the cells from.
pub fn check(
    positionals: &Positionals<'_>,
    animation: &Animation,
    matches: &ArgMatches,
) -> Result<(), Failure> {
    if adjusts_absent_image(matches) {
        for output in &positionals.outputs {
            let has_no_recipe = is_jpeg(output) || picture_without_recipe(output).is_some();
            if has_no_recipe && !shows_already(output, animation) {
                return Err(refusal(output));
            }
        }
    }

    let Some((first, later)) = positionals.outputs.split_first() else {
        return Ok(());
    };
    let mut later = later.to_vec();
    later.extend(records::paths(matches));
    if later.is_empty() {
        return Ok(());
    }

    if is_jpeg(first) {
        return Err(refusal(first));
    }
    let Some(picture) = picture_without_recipe(first) else {
        return Ok(());
    };

    let output = FirstOutput {
        path: first,
        picture,
        later,
        has_start: names_a_start(positionals, matches),
        animation,
        matches,
    };
    if !output.is_suspect()? || output.is_from_earlier_run()? || shows_already(first, animation) {
        return Ok(());
    }
    Err(refusal(first))
}

/// Fails if `--diff-image` would replace a picture of anything but a difference.
pub fn check_diff_image(path: &Path) -> Result<(), Failure> {
    let is_picture = start_of(path).is_some() && (Picture::open(path).is_ok() || is_jpeg(path));
    if is_picture && !is_diff_image(path) {
        return Err(Failure::new(format!(
            "--diff-image would replace {}, which is not the picture of an earlier difference; \
             give it a name of its own, as in --diff-image diff.png, or remove the file",
            shown(path.display())
        )));
    }
    Ok(())
}

/// Whether a flag that only adjusts `--image` was given without it.
fn adjusts_absent_image(matches: &ArgMatches) -> bool {
    let adjusts =
        options::is_on(matches, Opt::Invert) || options::is_given(matches, Opt::Threshold);
    adjusts && !options::is_given(matches, Opt::Image) && !options::is_given(matches, Opt::Board)
}

/// The first of several outputs, where there is a picture with no recipe already.
struct FirstOutput<'a> {
    path: &'a Path,
    picture: Picture,
    /// The other outputs, records included.
    later: Vec<&'a Path>,
    has_start: bool,
    animation: &'a Animation,
    matches: &'a ArgMatches,
}

impl FirstOutput<'_> {
    /// Whether this command would not be expected to find such a picture of its own.
    fn is_suspect(&self) -> Result<bool, Failure> {
        if !self.has_start && !self.leaves_no_recipe() {
            return Ok(true);
        }

        let has_one_frame = self.picture.measure().is_ok_and(|(frames, _)| frames == 1);
        if !self.path.is_file() || !has_one_frame {
            return Ok(false);
        }

        // Anything but `--frames 1` asks for an animation, even if its loop turns out to be one frame.
        let frames = options::text(self.matches, Opt::Frames).unwrap_or_default();
        let asks_for_still = frames.parse() == Ok(1u64);
        Ok(!asks_for_still || self.renders_several_frames()?)
    }

    /// Whether all the outputs look as one earlier run with `--no-recipe` would have left them.
    fn is_from_earlier_run(&self) -> Result<bool, Failure> {
        if !self
            .later
            .iter()
            .all(|path| self.could_be_from_same_run(path))
        {
            return Ok(false);
        }

        // An animation has timing, even if its frames were all merged into one.
        let is_still = self.path.is_file() && self.picture.plays().is_none();
        if !is_still {
            return Ok(true);
        }

        // A still is the usual input, so it takes more to pass for an output.
        if self.renders_several_frames()? {
            return Ok(false);
        }
        let shows_the_same = |other: &&Path| {
            lifegif::diff(self.path, other).is_ok_and(|comparison| comparison.is_match())
        };
        Ok(self.leaves_no_recipe() || self.later.iter().any(shows_the_same))
    }

    fn could_be_from_same_run(&self, other: &Path) -> bool {
        let exists = start_of(other).is_some() || Picture::is_at(other);
        if !exists {
            return false;
        }
        // A video or a record tells no more than that it is there.
        if is_plot(other) {
            return true;
        }
        let Ok(other) = Picture::open(other) else {
            return true;
        };

        // A budget may shrink each output differently.
        let has_same_size =
            other.width() == self.picture.width() && other.height() == self.picture.height();
        !other.has_recipe() && (has_same_size || options::is_given(self.matches, Opt::MaxBytes))
    }

    fn leaves_no_recipe(&self) -> bool {
        options::is_on(self.matches, Opt::NoRecipe)
    }

    fn renders_several_frames(&self) -> Result<bool, Failure> {
        let mut frames = self.animation.render()?;
        Ok(frames.nth(1).is_some())
    }
}

/// Whether replacing the picture would lose nothing.
fn shows_already(path: &Path, animation: &Animation) -> bool {
    let comparison = animation.compare(path);
    comparison.is_ok_and(|comparison| comparison.is_match())
}

fn refusal(path: &Path) -> Failure {
    let name = shown(path.display());
    if path.is_file() {
        return Failure::new(format!(
            "{name} is a picture with no recipe, and as an output it would be replaced; \
             to start from it, write --image {name}, and to replace it, remove it first"
        ));
    }
    Failure::new(format!(
        "{name} holds frames with no recipe, and as an output they would be replaced; \
         to start from one, use --image, and to replace them, remove them first"
    ))
}

/// `--image` reads JPEG, which lifegif never writes.
pub(super) fn is_jpeg(path: &Path) -> bool {
    start_of(path).is_some_and(|start| start.starts_with(JPEG_SIGNATURE))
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
        return None;
    }
    Some(picture)
}

fn has_frames_named_as_ours(folder: &Path) -> bool {
    folder.join("frame_0000.png").exists() || folder.join("frame_0001.png").exists()
}
