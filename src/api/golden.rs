//! What the ways of updating goldens share.

use std::path::Path;

use crate::compare::Comparison;
use crate::error::Result;

const UPDATE_VARIABLE: &str = "LIFEGIF_UPDATE";

/// Panics unless `compare` finds a match. If the environment asks for an update, runs `update` instead.
#[track_caller]
pub fn assert(
    path: &Path,
    compare: impl FnOnce() -> Result<Comparison>,
    update: impl FnOnce() -> Result<()>,
) {
    if is_updating() {
        if let Err(error) = update() {
            panic!("{error}");
        }
        return;
    }

    match compare() {
        Ok(comparison) if comparison.is_match() => {}
        Ok(comparison) => panic!(
            "{}: {comparison}\nIf this is as it should be, run the test again with {UPDATE_VARIABLE}=1.",
            path.display()
        ),
        Err(error) => panic!("{error}"),
    }
}

/// Refuses goldens that would write or remove each other's files, before any is updated.
#[cfg(feature = "cli")]
pub fn check_goldens_are_apart(goldens: &[(&Path, super::Animation)]) -> Result<()> {
    let mut described = Vec::new();
    for (path, animation) in goldens {
        described.push((*path, &animation.0));
    }
    crate::run::check_goldens_are_apart(&described)
}

fn is_updating() -> bool {
    let value = std::env::var_os(UPDATE_VARIABLE).unwrap_or_default();
    !["", "0", "false"].iter().any(|off| value == *off)
}
