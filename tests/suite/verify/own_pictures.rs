//! Reading the cells of lifegif's own pictures, whatever they look like.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::support::{Sandbox, cases, offset_of};

const LOOKS: &[&str] = &[
    "--pixels 420x360",
    "--padding 7",
    "--grid gray --border",
    "--mark 1,1,3,2 --mark 12,9=red",
    "--label 3,7=Life",
    "--counts",
    "--changes",
    "--caption 'at {generation}'",
    "--shape circle",
    "--gap 2",
    "--trail 2",
    "--age",
    "--theme light",
    "--direction bounce",
    "--optimize",
];

/// Puts another seed in a GIF's recipe, so that its pixels show other cells than that says.
fn change_seed(sandbox: &Sandbox, name: &str) {
    let mut file = sandbox.read(name);
    let start = offset_of(b"\"seed\":\"1\"", &file).unwrap();
    file[start + 8] = b'2';
    sandbox.write(name, file);
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn a_picture_has_the_cells_of_its_own_flags(
        start in select(&["--size 14x11 --p 0.4", "glider", "toad --auto"][..]),
        looks in subsequence(LOOKS, 0..6),
        file in select(&["a.gif", "a.png", "a.webp", "a.svg"][..]),
    ) {
        let sandbox = Sandbox::new();
        let flags = format!("{start} --camera fit --frames 4 {}", looks.join(" "));
        sandbox.ok(&format!("{flags} {file} a.npy"));

        sandbox.ok(&format!("check --cells {flags} {file} a.npy"));
        sandbox.ok(&format!("diff --cells a.npy {file}"));
        sandbox.run(&format!("check --cells {flags} --rule B3/S12 {file}")).expect(1, &[]);
    }
}

#[test]
fn cells_come_from_the_pixels_and_not_from_the_recipe() {
    for look in [
        "--counts",
        "--label 3,7=Life",
        "--mark 0,0,9,9 --scale 1",
        "--counts --label 0,0=a --mark 4,4 --sheet 2",
    ] {
        let sandbox = Sandbox::new();
        let flags = format!("--size 14x11 --p 0.4 --frames 4 {look}");
        sandbox.ok(&format!("{flags} --seed 1 a.gif"));
        change_seed(&sandbox, "a.gif");

        sandbox.ok(&format!("check --cells {flags} --seed 1 a.gif"));
        sandbox
            .run("check --cells a.gif")
            .expect(1, &["cells differ"]);
    }
}

#[test]
fn a_soup_that_fills_the_pixels_and_a_sheet_have_their_own_sizes() {
    let sandbox = Sandbox::new();

    for flags in ["--pixels 320x160 --frames 3", "--size 12 --sheet 3"] {
        sandbox.ok(&format!("{flags} a.png"));

        sandbox
            .run(&format!("check --cells {flags} a.png"))
            .expect(0, &["ok, 3 frames"]);
        sandbox.run("verify a.png").expect(0, &["3 frames"]);
    }
}

#[test]
fn verify_judges_what_a_label_leaves_in_sight() {
    let sandbox = Sandbox::new();
    let glider = "--size 20 --place 2,2=glider --frames 6 --counts";
    sandbox.ok(&format!("{glider} --label 12,15=a beside.gif"));
    sandbox.ok(&format!("{glider} --label 12,15=a --rule B3/S12 wrong.gif"));
    sandbox.ok(&format!("{glider} --label 3,4=a over.gif"));
    sandbox.ok("--size 3 --p 0.5 --scale 2 --frames 2 --label 0,0=a all.gif");

    sandbox.ok("verify beside.gif");
    sandbox.run("verify wrong.gif").expect(1, &[]);
    sandbox.refuses("verify over.gif", &["a label hides cells"]);
    sandbox.refuses("check --cells all.gif", &["hides every cell"]);
}

#[test]
fn frames_that_a_budget_cut_are_not_expected() {
    let sandbox = Sandbox::new();
    let flags = "--size 32 --frames 60 --max-bytes 2k";

    let summary = sandbox.ok(&format!("{flags} --json cut.gif")).json();

    assert!(summary["frames"].as_u64().unwrap() < 60);
    sandbox.ok(&format!("check --cells {flags} cut.gif"));
}

#[test]
fn the_size_and_marks_of_a_picture_are_not_asked_of_an_array() {
    let sandbox = Sandbox::new();
    sandbox.ok("--frames 3 soup.npy");
    sandbox.ok("glider --frames 6 glider.npy");

    sandbox.ok("check --cells --frames 3 --pixels 320x160 soup.npy");
    sandbox.ok("check --cells --pattern glider --frames 6 --mark 30,30 glider.npy");
}
