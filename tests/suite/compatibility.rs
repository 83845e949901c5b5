//! Files that earlier releases made. They are never made again, and every release must pass.

use crate::support::{Sandbox, in_project};

/// What one release stored.
struct Release {
    folder: &'static str,
    pictures: usize,
    /// How many of those its manifest lists.
    assets: usize,
    /// Saved states, each beside the files that 50 more generations gave.
    states: &'static [&'static str],
}

const RELEASES: [Release; 2] = [
    Release {
        folder: "v1",
        pictures: 14,
        assets: 14,
        states: &["state"],
    },
    Release {
        folder: "2f62ccf",
        pictures: 25,
        assets: 21,
        states: &["table", "ranged", "history"],
    },
];

impl Release {
    /// A sandbox with its files in `old`.
    fn sandbox(&self) -> Sandbox {
        let sandbox = Sandbox::new();
        sandbox.copy_in(&in_project("tests/compatibility").join(self.folder), "old");
        sandbox
    }
}

#[test]
fn stored_pictures_match_their_own_recipes() {
    for release in RELEASES {
        let sandbox = release.sandbox();
        let pictures = sandbox.names("old/pictures");
        assert_eq!(pictures.len(), release.pictures);

        for name in pictures {
            let again = if name.ends_with(".svg") {
                "again.svg"
            } else {
                "again.png"
            };

            sandbox.ok(&format!("check old/pictures/{name}"));
            sandbox.ok(&format!("--from old/pictures/{name} {again}"));
            sandbox.ok(&format!("diff old/pictures/{name} {again}"));
        }
    }
}

#[test]
fn a_stored_manifest_still_describes_its_pictures() {
    for release in RELEASES {
        let report = release.sandbox().ok("build --check --json old").json();

        assert_eq!(report["results"].as_array().unwrap().len(), release.assets);
    }
}

#[test]
fn a_stored_state_continues_to_the_same_cells() {
    for release in RELEASES {
        let sandbox = release.sandbox();

        for state in release.states {
            let history = *state == "history";
            sandbox.ok(&format!(
                "old/{state}.rle --history={history} --frames 51 --save-state later.rle --stats later.csv"
            ));

            for later in ["later.rle", "later.csv"] {
                let released = sandbox.text(&format!("old/{state}-{later}"));
                assert_eq!(sandbox.text(later), released, "{state}");
            }
        }
    }
}

#[test]
fn a_stored_choice_of_auto_is_kept() {
    let sandbox = RELEASES[1].sandbox();

    sandbox.ok("check --auto --pattern pulsar --scale 3 old/pictures/auto.gif");
}
