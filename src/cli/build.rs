//! `build`: the assets of a manifest.

use std::path::Path;

use clap::ArgMatches;
use lifegif::{Animation, Asset, Manifest};

use crate::check::{Report, own_arguments};
use crate::console::{Console, command_line};
use crate::failure::{Failure, Verdict};
use crate::options::{self, Group};

pub fn build(matches: &ArgMatches, console: &Console) -> Result<Verdict, Failure> {
    let path = options::path(matches, "manifest").unwrap_or(Path::new("."));
    let manifest_path = if path.is_dir() {
        path.join("lifegif.toml")
    } else {
        path.into()
    };
    let manifest = Manifest::open(manifest_path)?;

    let mut report = Report::new(console);
    for asset in manifest.assets() {
        let animation = asset
            .animation()
            .clone()
            .options(options::given(matches, &[Group::Resources]))?;
        let outcome = if matches.get_flag("check") {
            check_asset(asset, &animation, &mut report)
        } else {
            report.update(asset.path(), &animation)
        };
        report.carry_on(asset.path(), outcome)?;
    }

    report.finish(Some(command_line(
        own_arguments().filter(|argument| argument != "--check"),
    )))
}

fn check_asset(
    asset: &Asset,
    animation: &Animation,
    report: &mut Report<'_>,
) -> lifegif::Result<()> {
    let path = asset.path();
    if !asset.is_video() {
        report.compared(path, &animation.compare(path)?);
        return Ok(());
    }
    if !path.is_file() {
        report.plain(path, "missing", Verdict::Different, "the video is missing");
        return Ok(());
    }

    let comparison = asset.check_bytes()?;
    if comparison.is_match() {
        report.plain(
            path,
            "skipped",
            Verdict::Done,
            "is there; a video is not compared",
        );
    } else {
        report.compared(path, &comparison);
    }
    Ok(())
}
