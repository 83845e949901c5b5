//! `build`: render or check the assets of a manifest.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{ArgMatches, Command};
use lifegif::cli_support::{check_files_are_apart, check_video, files_named_by, with_options};
use lifegif::{Asset, Manifest, OptionGroup, PlotAsset};

use crate::console::{Console, shown};
use crate::diff_image::{DiffImage, without_diff_image};
use crate::failure::{Failure, Verdict};
use crate::flags;
use crate::invocation::Invocation;
use crate::options;
use crate::report::{FileStatus, Report};
use crate::shell::command_line;

const MANIFEST_NAME: &str = "lifegif.toml";

const EXAMPLES: &str = "\
Examples:
  lifegif build
  lifegif build --check";

pub fn define(command: Command) -> Command {
    let manifest = flags::path(
        "manifest",
        "MANIFEST",
        "Read this file, or the lifegif.toml in this folder.",
    );
    let check = flags::switch(
        "check",
        "Write nothing, and fail if a picture is out of date.",
    );

    command
        .about("Make the pictures that lifegif.toml lists, rewriting only those that differ")
        .after_help(EXAMPLES)
        .arg(manifest.default_value(MANIFEST_NAME))
        .arg(check)
        .arg(DiffImage::flag().requires("check"))
        .args(flags::of_group(OptionGroup::Running))
        .arg(flags::json())
        .arg(flags::quiet())
}

pub fn run(invocation: &Invocation<'_>) -> Result<Verdict, Failure> {
    let matches = invocation.matches;
    let console = &invocation.console;
    let resources = options::given(matches, &[OptionGroup::Running]);
    let manifest = with_options(Manifest::open(manifest_path(matches))?, &resources)?;
    let mut diff_image = DiffImage::new(matches, &files_named_by(&manifest))?;
    check_files_are_apart(&manifest)?;

    let only_checks = matches.get_flag("check");
    let mut report = Report::new(console);
    for asset in manifest.assets() {
        let outcome = if only_checks {
            check_asset(asset, &mut report, &mut diff_image, console)
        } else {
            report.update(asset.path(), asset.animation())
        };
        if let Err(error) = outcome {
            report.add_error(asset.path(), error)?;
        }
    }

    // A plot goes by the choices in its asset's picture, which is up to date by now.
    for plot in manifest.plots() {
        let outcome = if only_checks {
            check_plot(plot, &mut report, &mut diff_image, console)
        } else {
            report.update_plot(plot)
        };
        if let Err(error) = outcome {
            report.add_error(plot.path(), error)?;
        }
    }

    report.finish(Some(update_command(invocation.arguments)))
}

/// This run's command, without the flags that are only for checking.
fn update_command(arguments: &[OsString]) -> String {
    let mut kept = without_diff_image(arguments);
    kept.retain(|argument| argument != "--check");
    command_line(kept)
}

fn manifest_path(matches: &ArgMatches) -> PathBuf {
    let path = options::path(matches, "manifest").unwrap_or(Path::new(MANIFEST_NAME));
    if path.is_dir() {
        path.join(MANIFEST_NAME)
    } else {
        path.into()
    }
}

fn check_asset(
    asset: &Asset,
    report: &mut Report<'_>,
    diff_image: &mut DiffImage<'_>,
    console: &Console,
) -> lifegif::Result<()> {
    if asset.is_video() {
        return report_video(asset, report, console);
    }

    let comparison = asset.animation().compare(asset.path())?;
    report.add_comparison(asset.path(), &comparison);
    diff_image.draw(&comparison, console)
}

fn check_plot(
    plot: &PlotAsset,
    report: &mut Report<'_>,
    diff_image: &mut DiffImage<'_>,
    console: &Console,
) -> lifegif::Result<()> {
    let comparison = plot.compare()?;
    report.add_comparison(plot.path(), &comparison);
    diff_image.draw(&comparison, console)
}

/// A video is lossy, so it is held to its recipe.
fn report_video(asset: &Asset, report: &mut Report<'_>, console: &Console) -> lifegif::Result<()> {
    let path = asset.path();
    if !path.is_file() {
        report.add(path, FileStatus::Missing, "the video is missing");
        return Ok(());
    }

    let check = check_video(asset)?;
    let comparison = &check.comparison;
    if comparison.is_match()
        && let Some(doubt) = check.doubt
    {
        let name = shown(path.display());
        console.warn(format_args!(
            "{name} may be out of date: {doubt}; `lifegif build` makes it again"
        ));
    }

    if comparison.is_match() && comparison.frames() == 0 {
        report.add(path, FileStatus::Skipped, "is a video, and is not compared");
    } else {
        report.add_comparison(path, comparison);
    }
    Ok(())
}
