//! `--diff-image`: a picture of the first difference that shows in pixels.

use std::ffi::OsString;
use std::path::Path;

use clap::{Arg, ArgMatches};
use lifegif::cli_support::{Opt, would_change};
use lifegif::{Comparison, Verification};

use crate::console::{Console, shown};
use crate::failure::Failure;
use crate::{flags, likely_inputs, options, signals};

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

    /// Refuses a name that is not a PNG's, or that belongs to a `compared` file, another input or
    /// another picture.
    pub fn new(matches: &'a ArgMatches, compared: &[&Path]) -> Result<Self, Failure> {
        let Some(path) = options::path(matches, "diff-image") else {
            return Ok(Self { path: None });
        };

        let mut inputs = compared.to_vec();
        inputs.extend(options::text(matches, Opt::Image).map(Path::new));
        inputs.extend(options::text(matches, Opt::Board).map(Path::new));
        inputs.extend(options::text(matches, Opt::Replay).map(Path::new));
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

        likely_inputs::pictures::check_diff_image(path)?;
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

/// A run's arguments without `--diff-image`, for the command that brings its files up to date.
pub fn without_diff_image(arguments: &[OsString]) -> Vec<OsString> {
    let mut kept = Vec::new();

    let mut arguments = arguments.iter();
    while let Some(argument) = arguments.next() {
        let text = argument.to_string_lossy();
        if text == "--" {
            // Only names follow, however much they look like flags.
            kept.push(argument.clone());
            kept.extend(arguments.by_ref().cloned());
        } else if text == "--diff-image" {
            // Its value goes with it.
            arguments.next();
        } else if !text.starts_with("--diff-image=") {
            kept.push(argument.clone());
        }
    }
    kept
}
