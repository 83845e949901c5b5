//! What the two `assert_golden` methods share.

use std::path::Path;

use crate::animation::Comparison;
use crate::error::Result;

const UPDATE_VARIABLE: &str = "LIFEGIF_UPDATE";

#[track_caller]
pub fn assert(
    path: &Path,
    compare: impl FnOnce() -> Result<Comparison>,
    update: impl FnOnce() -> Result<()>,
) {
    let updating = std::env::var_os(UPDATE_VARIABLE)
        .is_some_and(|value| !["", "0", "false"].iter().any(|off| value == *off));
    match if updating {
        update().map(|()| None)
    } else {
        compare().map(Some)
    } {
        Ok(Some(comparison)) if !comparison.is_match() => {
            panic!(
                "{}: {comparison}\nIf this is as it should be, run the test again with {UPDATE_VARIABLE}=1.",
                path.display()
            )
        }
        Ok(_) => {}
        Err(error) => panic!("{error}"),
    }
}
