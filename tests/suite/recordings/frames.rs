//! Which boards are shown, and that they go through the same pipeline as a run.

use lifegif::{Animation, Universe};
use proptest::prelude::*;

use super::{array, colors, rows};
use crate::support::decode::decode;
use crate::support::{Sandbox, cases, rendered, run};

const LOOKS: [&str; 22] = [
    "--theme ember --trail 4",
    "--age",
    "--scale 7 --shape circle --gap 1",
    "--grid gray --border",
    "--scale 1/3",
    "--lattice hex",
    "--counts",
    "--changes",
    "--caption '{generation}: {population}'",
    "--mark 1,1,3,2",
    "--label 2,2=A",
    "--sheet 3",
    "--pixels 150x90 --padding 3",
    "--view=-2,3,9,20",
    "--direction bounce",
    "--direction reverse",
    "--skip 5",
    "--step 3",
    "--tween 2",
    "--hold-last 1s --fps 7",
    "--dead transparent",
    "--optimize",
];

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn a_recording_of_a_run_gives_the_very_pixels_and_records_of_that_run(
        seed in 0..1000u32,
        rule in prop::sample::select(&["B3/S23", "B3/S23", "345/2/4", "WireWorld"][..]),
        edges in prop::sample::select(&["wrap", "dead"][..]),
        looks in prop::sample::subsequence(&LOOKS[..], 0..4),
    ) {
        let sandbox = Sandbox::new();
        let physics = format!("--rule {rule} --edges {edges}");
        let soup = format!("--size 70x9 --p 0.35 --seed {seed} {physics}");
        sandbox.ok(&format!("{soup} --frames 24 boards.npy"));

        let shown = format!("--frames 5 {}", looks.join(" "));
        let outputs = |name: &str| format!("{name}.png --stats {name}.csv --save-state {name}.rle");
        let stepped = sandbox.run(&format!("{soup} {shown} {}", outputs("run")));
        let replayed = sandbox.run(&format!("boards.npy {physics} {shown} {}", outputs("replay")));

        prop_assert_eq!(stepped.code, replayed.code, "{}", replayed.stderr);
        if stepped.code == 0 {
            prop_assert!(decode(&sandbox.path("run.png")) == decode(&sandbox.path("replay.png")));
            prop_assert_eq!(sandbox.text("run.csv"), sandbox.text("replay.csv"));
            prop_assert_eq!(sandbox.text("run.rle"), sandbox.text("replay.rle"));
        }
    }
}

/// Seven boards of one row, each with its number in binary. The third and fourth are the same.
fn counter() -> Vec<u8> {
    let numbers = [1u8, 2, 3, 3, 5, 6, 7];
    let cells = numbers.map(|number| [4, 2, 1].map(|bit| u8::from(number & bit != 0)));
    array("|b1", "(7, 1, 3)", false, cells.concat())
}

fn numbers_shown(file: Vec<u8>, flags: &str) -> Vec<u32> {
    let frames = colors(file, &format!("--dead black --alive white {flags}"));
    let number = |cells: &Vec<u32>| {
        cells
            .iter()
            .fold(0, |number, color| 2 * number + (color & 1))
    };
    frames.iter().map(number).collect()
}

#[test]
fn all_the_boards_are_shown_with_their_repeats() {
    assert_eq!(numbers_shown(counter(), ""), [1, 2, 3, 3, 5, 6, 7]);
    assert_eq!(numbers_shown(counter(), "--skip 1 --step 2"), [2, 3, 6]);
    assert_eq!(numbers_shown(counter(), "--skip 3 --frames 2"), [3, 5]);
    assert_eq!(numbers_shown(counter(), "--step 6 --tween 2"), [1, 1, 7, 7]);
    assert_eq!(numbers_shown(counter(), "--duration 1s").len(), 7);
    assert_eq!(numbers_shown(counter(), "--duration 1s --fps 3"), [1, 2, 3]);
}

#[test]
fn boards_that_come_again_are_not_taken_for_a_cycle() {
    let mut cells = vec![0; 200_000];
    cells.push(1);
    let file = array("|u1", "(200001, 1, 1)", false, cells);

    assert_eq!(numbers_shown(file, "--skip 200000"), [1]);
}

#[test]
fn the_last_board_has_no_changes_to_show() {
    let frames = colors(rows(&[&[1.0, 0.0], &[0.0, 1.0]]), "--changes");

    assert!(!frames[0].contains(&0xe6edf3) && !frames[0].contains(&0x0d1117));
    assert_eq!(frames[1], [0x0d1117, 0xe6edf3]);
}

#[test]
fn whatever_verify_reads_can_be_drawn_from_a_file_or_a_pipe() {
    let sandbox = Sandbox::new();
    let soup = "--size 12 --p 0.4 --frames 5";
    sandbox.ok(&format!("{soup} a.gif a.npy frames/"));
    sandbox.ok(&format!(
        "{soup} --no-recipe --theme light --scale 5 --tween 2 --frames 10 foreign.gif"
    ));
    sandbox.write("a.log", sandbox.ok(&format!("play {soup}")).stdout);

    for file in ["a.npy", "a.gif", "foreign.gif", "a.log", "frames/"] {
        sandbox.ok(&format!("--replay {file} out.gif"));
        sandbox.ok("diff a.gif out.gif");

        if file != "frames/" {
            run(
                &mut sandbox.command("--replay - piped.gif"),
                &sandbox.read(file),
            )
            .expect(0, &[]);
            sandbox.ok("diff a.gif piped.gif");
        }
    }
}

#[test]
fn the_live_colour_of_a_picture_can_be_swapped() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 12 --frames 2 --no-recipe --stats run.csv a.gif");
    let first_population = |name: &str| -> u32 {
        let row = sandbox.text(name).lines().nth(1).unwrap().to_owned();
        row.split(',').nth(1).unwrap().parse().unwrap()
    };

    let swapped = sandbox.ok("--replay a.gif --invert --stats swapped.csv");

    assert!(!swapped.stderr.contains("warning"));
    assert_eq!(
        first_population("swapped.csv"),
        144 - first_population("run.csv")
    );
}

#[test]
fn an_array_of_one_frame_stays_a_board_and_one_with_no_output_stays_an_output() {
    let sandbox = Sandbox::new();
    let blinker = || array("|u1", "(3, 3)", false, [0, 0, 0, 1, 1, 1, 0, 0, 0]);
    sandbox.write("one.npy", array("|u1", "(1, 1, 3)", false, [1, 1, 1]));
    sandbox.write("appended.npy", [blinker(), blinker()].concat());

    assert_eq!(sandbox.ok("one.npy --json a.gif").json()["frames"], 200);
    assert_eq!(sandbox.ok("appended.npy --json a.gif").json()["frames"], 2);

    sandbox.write("mine.npy", counter());
    sandbox.refuses("mine.npy --stats s.csv", &["never written to"]);
    sandbox.refuses("--replay mine.npy mine.npy", &["never written to"]);
    sandbox.ok("--replay mine.npy --stats s.csv");
    assert!(sandbox.text("s.csv").ends_with("5,2,1,1\n6,3,1,0\n"));
}

#[test]
fn the_recipe_holds_the_look_and_needs_the_boards_again() {
    let sandbox = Sandbox::new();
    sandbox.write("boards.npy", counter());
    sandbox.ok("boards.npy --theme neon --step 2 --frames 3 a.gif");

    sandbox.run("check a.gif").expect(2, &["--replay"]);
    sandbox.refuses("--from a.gif b.gif", &["--replay"]);
    assert_eq!(
        sandbox.ok("info a.gif --json").json()["cells_left_out"],
        true
    );

    sandbox.ok("check --from a.gif --replay boards.npy a.gif");
    sandbox.ok("check boards.npy --theme neon --step 2 --frames 3 a.gif");

    // Where no number of frames was asked for, it is always the whole recording that is meant.
    sandbox.write("shorter.npy", rows(&[&[0.0, 0.0, 1.0]]));
    sandbox.ok("--replay shorter.npy whole.gif");
    sandbox
        .run("check --from whole.gif --replay boards.npy whole.gif")
        .expect(1, &["length"]);
    assert_eq!(
        sandbox
            .ok("--from whole.gif boards.npy --step 2 --json c.gif")
            .json()["frames"],
        4
    );

    // A soup's recipe lends its look, but not its size or its length.
    sandbox.ok("--theme neon --scale 32 --size 9 --step 2 soup.gif");
    sandbox.ok("--from soup.gif boards.npy --frames 3 b.gif");
    sandbox.ok("diff a.gif b.gif");
    assert_eq!(
        sandbox.ok("--from soup.gif boards.npy --json c.gif").json()["frames"],
        4
    );
}

#[test]
fn a_manifest_and_the_library_draw_recordings_too() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "docs/boards.npy",
        rows(&[&[0.5, 2.0, 1.0], &[0.25, 0.0, 1.0]]),
    );
    sandbox.write(
        "docs/lifegif.toml",
        "[[asset]]\noutput = 'a.png'\nreplay = 'boards.npy'\n",
    );

    sandbox.ok("build docs");
    sandbox.ok("build --check docs");

    let grids = [[[0.5f32, 2.0, 1.0]], [[0.25, 0.0, 1.0]]];
    let from_grids = Animation::new(Universe::replay_grids(grids).unwrap());
    assert!(rendered(&from_grids) == decode(&sandbox.path("docs/a.png")).frames);

    let uneven = Universe::replay_grids([vec![[true]], vec![[true], [false]]]).unwrap();
    let message = Animation::new(uneven).render().unwrap_err().to_string();
    assert!(message.contains("from board 1 on"), "{message}");
}

#[test]
fn options_that_contradict_a_recording_are_refused_with_their_reason() {
    let sandbox = Sandbox::new();
    sandbox.write("boards.npy", counter());

    for (flags, reason) in [
        ("--frames 8", "enough for 7"),
        ("--step 3 --frames 4", "enough for 3"),
        ("--duration 9s --fps 1", "9 frames are asked for"),
        ("--skip 7", "past the end"),
        ("--size 4", "have 3x1 cells"),
        ("--rule B3/S23:T9,9", "without a grid"),
        ("--p 0.1", "would add cells"),
        ("--place 0,0=block", "would add cells"),
        ("--pattern glider", "cannot go together"),
        ("--seamless", "follows no rule"),
        ("--until-stable", "follows no rule"),
        ("--camera zoom", "follows no rule"),
    ] {
        sandbox.refuses(&format!("boards.npy {flags} a.gif"), &[reason]);
    }
    sandbox.refuses("info boards.npy", &["only drawn"]);

    let warnings = sandbox.ok("boards.npy --auto --seed 3 --json a.gif").json();
    assert_eq!(warnings["warnings"].as_array().unwrap().len(), 2);
}
