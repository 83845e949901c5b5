//! `verify`, `diff --cells` and `check --cells`: testing somebody else's Life program.

mod advice;
mod answers;
mod causes;
mod cells;
mod commands;
mod interruptions;
mod languages;
mod misreading;
mod own_pictures;
mod pictures;
mod producers;
mod programs;
mod starts;
mod step_functions;
mod steps;
mod terminals;

use lifegif::{Edges, Verifier};
use proptest::prelude::*;
use serde_json::json;

use self::programs::{Grid, Outside, Program, RIGHT, as_gif, as_log, glider, soup};
use crate::support::{Sandbox, cases, run};

const DEAD_EDGES: Program = Program {
    outside: Outside::IsDead,
    ..RIGHT
};

#[test]
fn a_right_program_passes_and_its_edges_are_named() {
    let sandbox = Sandbox::new();

    for (program, edges, words) in [
        (RIGHT, "wrap", "with wrapped edges"),
        (DEAD_EDGES, "dead", "with dead edges"),
    ] {
        let grids = program.run(soup(21, 13, 1), 8);
        sandbox.write("life.txt", as_log(&grids));
        sandbox.write("life.gif", as_gif(&grids, |_| 100));

        for file in ["life.txt", "life.gif"] {
            let report = sandbox
                .run(&format!("verify --json {file}"))
                .expect(0, &[words])
                .json();

            assert_eq!(report["ok"], true);
            assert_eq!(report["size"], json!([21, 13]));
            assert_eq!(report["frames"], 8);
            assert_eq!(report["edges"], edges);
            assert_eq!(report["rule"], "B3/S23");
            for key in ["frame", "cell", "cause"] {
                assert_eq!(report.get(key), Some(&json!(null)), "{key}");
            }
        }
    }
}

#[test]
fn standard_input_may_hold_text_or_a_picture() {
    let sandbox = Sandbox::new();
    let grids = RIGHT.run(soup(12, 9, 2), 4);

    for input in [as_log(&grids).into_bytes(), as_gif(&grids, |_| 100)] {
        run(&mut sandbox.command("verify -"), &input).expect(0, &["4 frames of 12x9 cells"]);
    }
}

#[test]
fn the_message_names_the_cell_its_neighbours_and_the_rule() {
    let right = RIGHT.run(glider(8, 8, 2, 2), 2);
    let mistakes = [
        (
            2,
            3,
            "cell (2, 3) had 3 live neighbours and should be born",
            "rule of birth",
        ),
        (
            3,
            2,
            "cell (3, 2) had 1 live neighbour and should die",
            "underpopulation",
        ),
        (
            4,
            4,
            "cell (4, 4) had 2 live neighbours and should survive",
            "rule of survival",
        ),
        (
            3,
            3,
            "cell (3, 3) had 5 live neighbours and should stay dead",
            "only with exactly 3",
        ),
    ];

    for (x, y, verdict, rule) in mistakes {
        let mut grids = right.clone();
        grids[1][y][x] ^= true;

        let message = Verifier::default().verify_grids(grids).unwrap().to_string();
        assert!(
            message.starts_with(&format!("frame 1: {verdict}\n")),
            "{message}"
        );
        assert!(message.contains(rule), "{message}");
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn flipping_any_cell_of_any_later_frame_fails_and_names_it(
        (width, x) in (12..30usize).prop_flat_map(|width| (Just(width), 0..width)),
        (height, y) in (12..30usize).prop_flat_map(|height| (Just(height), 0..height)),
        frame in 1..6usize,
        program in prop::sample::select(&[RIGHT, DEAD_EDGES][..]),
        is_picture in prop::bool::weighted(0.3),
        seed: u32,
    ) {
        let mut grids = program.run(soup(width, height, seed), 6);
        grids[frame][y][x] ^= true;
        let sandbox = Sandbox::new();
        sandbox.write("life", if is_picture { as_gif(&grids, |_| 100) } else { as_log(&grids).into() });

        let verification = Verifier::default().verify(sandbox.path("life")).unwrap();

        prop_assert_eq!(verification.frame(), Some(frame as u64));
        prop_assert_eq!(verification.cell(), Some((x as u64, y as u64)));

        // A slip in an outermost cell can look like a mistake about the edges.
        let is_inner = (1..width - 1).contains(&x) && (1..height - 1).contains(&y);
        if is_inner {
            prop_assert_eq!(verification.cause(), None);
        }
    }
}

/// Each grid, as often as its count says.
fn repeated(grids: &[Grid], counts: &[usize]) -> Vec<Grid> {
    let mut frames = Vec::new();
    for (grid, &count) in grids.iter().zip(counts) {
        frames.extend(vec![grid.clone(); count]);
    }
    frames
}

#[test]
fn repeats_are_pauses_unless_the_program_freezes() {
    let grids = RIGHT.run(glider(8, 8, 2, 2), 3);
    let first_wrong = |counts: &[usize]| {
        Verifier::default()
            .verify_grids(repeated(&grids, counts))
            .unwrap()
            .frame()
    };

    assert_eq!(first_wrong(&[5, 1, 1]), None);
    assert_eq!(first_wrong(&[3, 3, 3]), None);
    assert_eq!(first_wrong(&[1, 1, 2]), Some(3));
    assert_eq!(first_wrong(&[3, 1, 4]), Some(5));
    assert_eq!(first_wrong(&[9]), Some(1));
}

#[test]
fn a_still_life_may_stay_for_ever() {
    let mut start = vec![vec![false; 6]; 6];
    for (x, y) in [(2, 2), (3, 2), (2, 3)] {
        start[y][x] = true;
    }

    lifegif::assert_life(RIGHT.run(start, 9));
}

#[test]
fn repeats_that_were_merged_into_one_long_frame_are_a_freeze_too() {
    let sandbox = Sandbox::new();
    let grids = RIGHT.run(soup(12, 12, 3), 4);
    sandbox.write(
        "frozen.gif",
        as_gif(&grids, |frame| if frame == 3 { 200 } else { 100 }),
    );
    sandbox.write(
        "rounded.gif",
        as_gif(&grids, |frame| if frame == 3 { 40 } else { 30 }),
    );

    sandbox
        .run("verify frozen.gif")
        .expect(1, &["frame 4: cell", "stops changing"]);
    sandbox.ok("verify rounded.gif");
}

#[test]
fn a_pictures_own_recipe_explains_its_last_frame() {
    let sandbox = Sandbox::new();
    let held = "--size 16 --p 0.4 --frames 5 --hold-last 2s";

    sandbox.ok(&format!(
        "{held} --trail 3 --grid gray --caption {{generation}} held.gif"
    ));
    sandbox.ok("verify held.gif");

    sandbox.ok(&format!("{held} --no-recipe unexplained.gif"));
    sandbox
        .run("verify unexplained.gif")
        .expect(1, &["stops changing"]);
}

#[test]
fn nothing_to_judge_is_no_pass() {
    let sandbox = Sandbox::new();
    let grids = RIGHT.run(soup(12, 9, 2), 4);
    let gif = as_gif(&grids, |_| 100);
    let log = as_log(&grids);

    sandbox.write("one.txt", as_log(&grids[..1]));
    sandbox.write("dead.txt", as_log(&vec![vec![vec![false; 5]; 5]; 3]));
    sandbox.write("short.gif", &gif[..gif.len() - 40]);
    sandbox.write("short.txt", &log[..log.len() - 30]);
    sandbox.write("empty.txt", "");
    sandbox.write("life.txt", log);

    sandbox.refuses("verify one.txt", &["only one frame"]);
    sandbox.refuses("verify dead.txt", &["no cell is ever alive"]);
    sandbox.refuses("verify short.gif", &["short.gif", "truncated"]);
    sandbox.refuses("verify short.txt", &["short.txt", "cut short"]);
    sandbox.refuses("verify empty.txt", &["empty.txt"]);
    sandbox.refuses(
        "verify --edges open --step 5 life.txt",
        &["--edges open", "--step"],
    );
    sandbox.refuses("verify --rule star-wars life.txt", &["dying states"]);
    sandbox.refuses("verify --size 9x12 life.txt", &["12x9", "--size"]);
}

#[test]
fn a_window_is_judged_inside_its_outermost_cells() {
    let window =
        |grid: &Grid| -> Grid { grid[5..17].iter().map(|row| row[4..20].to_vec()).collect() };
    let mut grids: Vec<Grid> = RIGHT.run(soup(30, 30, 4), 5).iter().map(window).collect();
    let open = Verifier::default().edges(Edges::Open);

    assert!(open.verify_grids(&grids).unwrap().is_ok());
    assert!(!Verifier::default().verify_grids(&grids).unwrap().is_ok());

    grids[4][1][1] ^= true;
    assert_eq!(open.verify_grids(&grids).unwrap().cell(), Some((1, 1)));
}

#[test]
fn the_live_colour_is_the_one_that_obeys_the_rule_even_if_it_is_the_commoner() {
    let sandbox = Sandbox::new();
    let spreading = Program {
        survival: &[0, 1, 2, 3, 4, 5, 6, 7, 8],
        ..RIGHT
    };
    sandbox.write(
        "ink.gif",
        as_gif(&spreading.run(soup(14, 14, 5), 12)[2..], |_| 100),
    );

    sandbox.ok("verify --rule life-without-death ink.gif");
}

#[test]
fn the_diff_image_marks_the_wrong_cell_in_three_panels() {
    let sandbox = Sandbox::new();
    let mut grids = RIGHT.run(soup(12, 9, 2), 3);
    sandbox.write("right.txt", as_log(&grids));
    grids[2][4][7] ^= true;
    sandbox.write("wrong.txt", as_log(&grids));

    sandbox.ok("verify --diff-image diff.png right.txt");
    assert!(!sandbox.path("diff.png").exists());
    sandbox
        .run("verify --diff-image diff.png wrong.txt")
        .expect(1, &["wrote diff.png"]);

    // Each outline is one stretch of the columns that have a red pixel.
    let picture = image::open(sandbox.path("diff.png")).unwrap().into_rgb8();
    let has_red = |x: u32| (0..picture.height()).any(|y| picture[(x, y)].0 == [255, 0, 64]);
    let outlines = (1..picture.width()).filter(|&x| has_red(x) && !has_red(x - 1));
    assert_eq!(outlines.count(), 3);
}

#[test]
#[should_panic(expected = "updated in place")]
fn the_assertion_panics_with_the_likely_cause() {
    lifegif::assert_life(
        Program {
            updates_in_place: true,
            ..RIGHT
        }
        .run(soup(10, 10, 1), 4),
    );
}

#[test]
fn open_edges_need_life_that_can_be_judged() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "life.txt",
        "1001\n0000\n0000\n0000\n\n0000\n0000\n0000\n0100\n",
    );

    sandbox
        .run("verify --edges open life.txt")
        .expect(2, &["outermost"]);
}
