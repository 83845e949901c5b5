//! Files that an earlier release made. They are never made again, and every release must pass.

use crate::support::{Sandbox, in_project};

/// The first release stored this many pictures, and its manifest lists them all.
const PICTURES: usize = 14;

/// A sandbox with the first release's files in `v1`.
fn released() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_in(&in_project("tests/compatibility/v1"), "v1");
    sandbox
}

#[test]
fn stored_pictures_match_their_own_recipes() {
    let sandbox = released();
    let pictures = sandbox.names("v1/pictures");
    assert_eq!(pictures.len(), PICTURES);

    for name in pictures {
        sandbox.ok(&format!("check v1/pictures/{name}"));
        sandbox.ok(&format!("--from v1/pictures/{name} again.png"));
        sandbox.ok(&format!("diff v1/pictures/{name} again.png"));
    }
}

#[test]
fn a_stored_manifest_still_describes_its_pictures() {
    let report = released().ok("build --check --json v1").json();

    assert_eq!(report["results"].as_array().unwrap().len(), PICTURES);
}

#[test]
fn a_stored_state_continues_to_the_same_cells() {
    let sandbox = released();

    sandbox.ok("v1/state.rle --frames 51 --save-state later.rle --stats later.csv");

    assert_eq!(
        sandbox.text("later.rle"),
        sandbox.text("v1/state-later.rle")
    );
    assert_eq!(
        sandbox.text("later.csv"),
        sandbox.text("v1/state-later.csv")
    );
}
