//! `check`: render in memory and compare with golden files, or bring them up to date.

use std::ffi::OsString;
use std::path::Path;

use clap::{ArgAction, ArgMatches, Command};
use lifegif::cli_support::{Opt, check_goldens_are_apart, first_frame_of};
use lifegif::{Animation, ErrorKind, Format, OptionGroup, Picture, Verifier};

use crate::console::Console;
use crate::diff_image::{DiffImage, without_diff_image};
use crate::failure::{Failure, Verdict};
use crate::flags;
use crate::invocation::Invocation;
use crate::likely_inputs;
use crate::options;
use crate::paths::{Positionals, named_format};
use crate::report::{FileStatus, Report};
use crate::shell::command_line;

const EXAMPLES: &str = "\
Say what the goldens should show with the same flags that make a picture.
With no such flags, each golden is checked against those stored inside it.

Examples:
  lifegif check --update --seed 1 --frames 50 golden.gif
  lifegif check --seed 1 --frames 50 golden.gif
  lifegif check golden.gif";

pub fn define(command: Command) -> Command {
    let goldens = flags::path(
        "paths",
        "GOLDEN",
        "Check these saved pictures, called goldens. Each is a GIF, PNG, WebP, SVG or .npy file, \
         or a folder of PNG frames. A pattern or a board may come first.",
    );
    let update = flags::switch("update", "Rewrite the goldens that differ or are missing.");

    command
        .about("Check that saved pictures show what lifegif draws")
        .after_help(EXAMPLES)
        .arg(goldens.action(ArgAction::Append).required(true))
        .arg(update)
        .arg(flags::cells().conflicts_with("update"))
        .arg(flags::crop().requires("cells"))
        .arg(DiffImage::flag())
        .args(flags::rendering().map(|flag| flag.hide_short_help(true)))
        .args(flags::of_group(OptionGroup::Running))
        .arg(flags::json())
        .arg(flags::quiet())
}

pub fn run(invocation: &Invocation<'_>) -> Result<Verdict, Failure> {
    let matches = invocation.matches;
    let positionals = Positionals::new(matches)?;
    let goldens = &positionals.outputs;
    if goldens.is_empty() {
        return Err(Failure::new(
            "there is no golden to check; name a file such as out.gif",
        ));
    }

    let mut described = None;
    if positionals.pattern.is_some() || has_render_options(matches) {
        described = Some(options::animation(matches, positionals.pattern)?);
    }

    let is_array = |golden: &&Path| named_format(golden) == Some(Format::Npy);
    if described.is_none() && goldens.iter().any(is_array) {
        return Err(Failure::new(
            "a .npy carries no recipe; give the options that make it",
        ));
    }

    let mut verifier = None;
    if matches.get_flag("cells") {
        verifier = Some(options::verifier(matches, &[Opt::Live])?);
    }

    let mut checker = GoldenChecker {
        matches,
        console: &invocation.console,
        described,
        verifier,
        is_updating: matches.get_flag("update"),
        report: Report::new(&invocation.console),
        diff_image: DiffImage::new(matches, goldens)?,
        lacks_options: false,
    };
    if checker.is_updating {
        checker.check_nothing_is_lost(&positionals)?;
    }
    for golden in goldens {
        if let Err(error) = checker.check(golden) {
            checker.report.add_error(golden, error)?;
        }
    }

    if checker.is_updating || checker.lacks_options || checker.verifier.is_some() {
        return checker.report.finish(None);
    }
    let command = update_command(invocation.arguments);
    checker.report.finish(Some(command))
}

/// Whether the flags say what the goldens should show.
fn has_render_options(matches: &ArgMatches) -> bool {
    let given = options::given(
        matches,
        &[OptionGroup::Cells, OptionGroup::Time, OptionGroup::Picture],
    );

    // Of the flags about files, only a budget changes what they show.
    !given.is_empty() || matches.contains_id("from") || options::is_given(matches, Opt::MaxBytes)
}

/// This run's command, with `--update` after the subcommand's name and no `--diff-image`.
fn update_command(arguments: &[OsString]) -> String {
    let mut arguments = without_diff_image(arguments);
    arguments.insert(1, "--update".into());
    command_line(arguments)
}

/// Takes the goldens one at a time.
struct GoldenChecker<'a> {
    matches: &'a ArgMatches,
    console: &'a Console,
    /// What the flags describe. Without it, each golden is held to its own recipe.
    described: Option<Animation>,
    /// With `--cells`, what reads the files. They are then anybody's, and never rewritten.
    verifier: Option<Verifier>,
    is_updating: bool,
    report: Report<'a>,
    diff_image: DiffImage<'a>,
    /// Whether a golden is missing and nothing says what it should show, so that `--update` could not make it.
    lacks_options: bool,
}

impl GoldenChecker<'_> {
    /// Refuses an update that would replace a likely input, or one golden with another.
    fn check_nothing_is_lost(&self, positionals: &Positionals<'_>) -> Result<(), Failure> {
        if let Some(animation) = &self.described {
            likely_inputs::goldens::check(positionals, animation, self.matches)?;
        }

        let mut goldens = Vec::new();
        for &golden in &positionals.outputs {
            // Any other is not written, and is reported when its turn comes.
            if let Ok(Some(animation)) = self.animation_for(golden) {
                goldens.push((golden, animation));
            }
        }
        Ok(check_goldens_are_apart(&goldens)?)
    }

    fn check(&mut self, golden: &Path) -> lifegif::Result<()> {
        let Some(animation) = self.animation_for(golden)? else {
            let advice = "the golden is missing; to make it, give its options and --update";
            self.report.add(golden, FileStatus::Missing, advice);
            self.lacks_options = true;
            return Ok(());
        };

        // An update would write a video, as it does for `build`. Comparing refuses it as a golden.
        if self.is_updating && !is_video(golden) {
            return self.update(golden, &animation);
        }

        let comparison = match &self.verifier {
            Some(verifier) => verifier.compare(&animation, golden)?,
            None => animation.compare(golden)?,
        };
        self.report.add_comparison(golden, &comparison);
        if !comparison.is_match() {
            self.point_to_verify(golden);
        }
        self.diff_image.draw(&comparison, self.console)
    }

    /// A file that differs may be the output of the user's own program, and not a golden.
    fn point_to_verify(&self, file: &Path) {
        if self.verifier.is_some() {
            self.console
                .say("  to look for the cause, give the file to `lifegif verify`");
        } else if named_format(file) == Some(Format::Npy) && file.exists() {
            self.console.say(
                "  if your own program wrote it, `lifegif verify` says why it differs, \
                 and --update would replace it",
            );
        }
    }

    /// What a golden should show. None if only its recipe could tell, and it is missing.
    fn animation_for(&self, golden: &Path) -> lifegif::Result<Option<Animation>> {
        if self.described.is_some() {
            return Ok(self.described.clone());
        }
        let Some(picture) = picture_with_recipe(golden)? else {
            return Ok(None);
        };

        let overrides = options::given(self.matches, &[OptionGroup::Outputs, OptionGroup::Running]);
        let animation = picture.animation()?.options(overrides)?;
        Ok(Some(animation))
    }

    fn update(&mut self, golden: &Path, animation: &Animation) -> lifegif::Result<()> {
        // An update makes its own comparison, which is quicker but leaves nothing to draw.
        if !self.diff_image.is_wanted() {
            return self.report.update(golden, animation);
        }

        match animation.compare(golden) {
            Ok(comparison) if comparison.is_match() => {
                self.report.add_comparison(golden, &comparison);
                return Ok(());
            }
            Ok(comparison) => self.diff_image.draw(&comparison, self.console)?,
            // A broken golden has nothing to draw, and is replaced.
            Err(error) if error.kind() == ErrorKind::InvalidInput => {}
            Err(error) => return Err(error),
        }
        self.report.replace(golden, animation)
    }
}

/// The picture whose recipe describes a golden. If a sequence has a break in its numbers, only the
/// recipe in its first frame can tell whether a frame is missing.
fn picture_with_recipe(golden: &Path) -> lifegif::Result<Option<Picture>> {
    let found = Picture::find(golden);
    if found.is_err()
        && let Some(first_frame) = first_frame_of(golden)
        && let Ok(picture) = Picture::open(first_frame)
        && picture.has_recipe()
    {
        return Ok(Some(picture));
    }
    found
}

fn is_video(path: &Path) -> bool {
    let format = named_format(path);
    matches!(format, Some(Format::Mp4 | Format::Webm | Format::Y4m))
}
