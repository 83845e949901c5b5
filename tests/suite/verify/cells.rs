//! `diff --cells` and `check --cells`.

use serde_json::json;

use super::programs::{RIGHT, as_gif, as_log, soup};
use crate::support::Sandbox;

/// The options for the same run as `soup(20, 12, 5)`.
const SAME_RUN: &str = "--size 20x12 --p 0.33 --seed 5 --frames 6";

#[test]
fn look_timing_and_format_do_not_count() {
    let sandbox = Sandbox::new();
    let grids = RIGHT.run(soup(20, 12, 5), 6);
    sandbox.write("mine.gif", as_gif(&grids, |frame| 30 + 70 * frame as u32));
    sandbox.write("mine.txt", as_log(&grids));
    sandbox.ok(&format!(
        "{SAME_RUN} --theme ember --trail 3 --shape circle ours.webp ours.npy"
    ));
    sandbox.ok(&format!("{SAME_RUN} --scale 3 --no-recipe plain/"));

    for file in ["mine.gif", "mine.txt", "ours.webp", "ours.npy", "plain"] {
        sandbox
            .run(&format!("diff --cells ours.webp {file}"))
            .expect(0, &["ok, 6 frames"]);
        sandbox
            .run(&format!("check --cells {SAME_RUN} {file}"))
            .expect(0, &["ok, 6 frames"]);
    }
    sandbox
        .run("diff ours.webp mine.gif")
        .expect(1, &["size differs"]);
}

#[test]
fn one_cell_is_found() {
    let sandbox = Sandbox::new();
    let mut grids = RIGHT.run(soup(20, 12, 5), 6);
    grids[4][11][19] ^= true;
    sandbox.write("mine.gif", as_gif(&grids, |_| 100));
    sandbox.ok(&format!("{SAME_RUN} ours.gif"));

    for command in [
        "diff --cells ours.gif".to_string(),
        format!("check --cells {SAME_RUN}"),
    ] {
        let ran = sandbox
            .run(&format!("{command} --json --diff-image diff.png mine.gif"))
            .expect(1, &["wrote diff.png"]);
        let difference = &ran.json()["results"][0]["differences"][0];

        assert_eq!(difference["kind"], "cells");
        assert_eq!(difference["frame"], 4);
        assert_eq!(difference["count"], 1);
        assert_eq!(difference["first"], json!([19, 11]));
    }
}

#[test]
fn a_run_that_ends_early_or_has_another_size_differs() {
    let sandbox = Sandbox::new();
    sandbox.write("short.txt", as_log(&RIGHT.run(soup(20, 12, 5), 4)));
    sandbox.write("narrow.txt", as_log(&RIGHT.run(soup(19, 12, 5), 6)));

    sandbox
        .run(&format!("check --cells {SAME_RUN} short.txt"))
        .expect(1, &["length differs, from frame 4"]);
    sandbox
        .run(&format!("check --cells {SAME_RUN} narrow.txt"))
        .expect(1, &["20x12", "19x12"]);
}

#[test]
fn somebody_elses_file_is_never_updated() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.gif", as_gif(&RIGHT.run(soup(20, 12, 6), 6), |_| 100));

    sandbox.refuses(
        &format!("check --cells --update {SAME_RUN} mine.gif"),
        &["--cells", "--update"],
    );
    let ran = sandbox
        .run(&format!("check --cells {SAME_RUN} mine.gif"))
        .expect(1, &[]);
    assert!(!ran.stderr.contains("to update"), "{}", ran.stderr);
}
