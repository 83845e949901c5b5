//! `build`: the assets of a manifest.

use std::path::Path;

use clap::ArgMatches;
use lifegif::Manifest;

use crate::check::{Report, own_arguments};
use crate::console::{Console, command_line};
use crate::failure::{Failure, Verdict};
use crate::options::{self, RESOURCES};

pub fn build(matches: &ArgMatches, console: &Console) -> Result<Verdict, Failure> {
    let path = options::path(matches, "manifest").unwrap_or(Path::new("."));
    let manifest = Manifest::open(if path.is_dir() { path.join("lifegif.toml") } else { path.into() })?;
    let mut report = Report::new(console);
    for asset in manifest.assets() {
        let (path, animation) =
            (asset.path(), asset.animation().clone().options(options::given(matches, &[RESOURCES]))?);
        let mut outcome = Ok(());
        if !matches.get_flag("check") {
            outcome = report.update(path, &animation);
        } else if !asset.is_video() {
            outcome = animation.compare(path).map(|comparison| report.compared(path, &comparison));
        } else if path.is_file() {
            report.plain(path, "skipped", Verdict::Done, "is there; a video is not compared");
        } else {
            report.plain(path, "missing", Verdict::Different, "the video is missing");
        }
        report.carry_on(path, outcome)?;
    }
    report.finish(Some(command_line(own_arguments().filter(|argument| argument != "--check"))))
}
