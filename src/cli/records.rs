//! `--save-state`, `--stats` and `--plot`: the outputs that are not frames.

use std::path::Path;

use clap::ArgMatches;
use lifegif::Export;

use crate::options;

/// The records that the command line names.
pub fn paths(matches: &ArgMatches) -> Vec<&Path> {
    let mut paths = Vec::new();
    paths.extend(options::path(matches, "save-state"));
    paths.extend(options::path(matches, "stats"));
    paths.extend(options::path(matches, "plot"));
    paths
}

/// Whether the command line names any.
pub fn are_wanted(matches: &ArgMatches) -> bool {
    !paths(matches).is_empty()
}

/// Has the job write them.
pub fn add_to<'a>(mut export: Export<'a>, matches: &ArgMatches) -> Export<'a> {
    if let Some(path) = options::path(matches, "save-state") {
        export = export.save_state(path);
    }
    if let Some(path) = options::path(matches, "stats") {
        export = export.stats(path);
    }
    if let Some(path) = options::path(matches, "plot") {
        export = export.plot(path);
    }
    export
}
