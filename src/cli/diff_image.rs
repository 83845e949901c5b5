//! `--diff-image`: a picture of the first difference that shows in pixels.

use std::path::Path;

use clap::{Arg, ArgMatches};
use lifegif::{Comparison, Verification};

use crate::console::{Console, shown};
use crate::failure::Failure;
use crate::{flags, options, signals};

/// The picture that `--diff-image` asks for. A run draws at most one, however many files differ.
pub struct DiffImage<'a> {
    /// None if the flag was not given, or once the picture is drawn.
    path: Option<&'a Path>,
}

impl<'a> DiffImage<'a> {
    pub fn flag() -> Arg {
        flags::path_flag(
            "diff-image",
            "FILE.png",
            "Draw the first frame that differs. The picture has the expected frame, the \
             difference and the actual frame.",
        )
    }

    /// Refuses a name that is not a PNG's, or that belongs to a `compared` file or another input.
    pub fn new(matches: &'a ArgMatches, compared: &[&Path]) -> Result<Self, Failure> {
        let Some(path) = options::path(matches, "diff-image") else {
            return Ok(Self { path: None });
        };

        let mut inputs = compared.to_vec();
        inputs.extend(options::text(matches, "image").map(Path::new));
        inputs.extend(options::text(matches, "board").map(Path::new));
        inputs.extend(options::path(matches, "from"));
        if inputs.iter().any(|input| would_change(path, input)) {
            return Err(Failure::new(
                "--diff-image names a file that is being read; choose another name",
            ));
        }

        let extension = path.extension().unwrap_or_default();
        if !extension.eq_ignore_ascii_case("png") {
            return Err(Failure::new(
                "--diff-image writes a PNG; end its name with .png",
            ));
        }
        Ok(Self { path: Some(path) })
    }

    /// Whether a picture was asked for and is still to be drawn.
    pub fn is_wanted(&self) -> bool {
        self.path.is_some()
    }

    /// Draws the picture, if it is wanted and any pixels differ.
    pub fn draw(&mut self, comparison: &Comparison, console: &Console) -> lifegif::Result<()> {
        self.draw_with(console, |path| comparison.save_diff_image(path))
    }

    /// Draws the picture, if it is wanted and any cell is wrong.
    pub fn draw_fault(
        &mut self,
        verification: &Verification,
        console: &Console,
    ) -> lifegif::Result<()> {
        self.draw_with(console, |path| verification.save_diff_image(path))
    }

    /// `save` tells whether there was anything to draw.
    fn draw_with(
        &mut self,
        console: &Console,
        save: impl FnOnce(&Path) -> lifegif::Result<bool>,
    ) -> lifegif::Result<()> {
        let Some(path) = self.path else {
            return Ok(());
        };

        if signals::deferred(|| save(path))? {
            let name = shown(path.display());
            console.say(format_args!("wrote {name}: the first frame that differs"));
            self.path = None;
        }
        Ok(())
    }
}

/// Whether a file at `path` would replace `input`, or be taken for one of the frames in it.
fn would_change(path: &Path, input: &Path) -> bool {
    if is_same_file(path, input) {
        return true;
    }

    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_numbered = stem.ends_with(|last: char| last.is_ascii_digit());
    match path.parent() {
        Some(folder) => is_numbered && is_same_file(folder, input),
        None => false,
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    match (one.canonicalize(), other.canonicalize()) {
        (Ok(one), Ok(other)) => one == other,
        _ => false,
    }
}
