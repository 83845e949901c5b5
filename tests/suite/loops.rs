//! `--seamless`: exactly one turn, with nothing to see at the seam.

use lifegif::{Frame, Universe};
use serde_json::Value;

use crate::support::{Sandbox, animation, first_grid_line, frames_of, rendered};

/// Trails, ages and a grid would each show a seam that the bare cells hide.
const LOOK: &str = "trail=7 age=true grid=gray scale=6";

/// The frames of a seamless loop.
fn turn(options: &str) -> Vec<Frame> {
    frames_of(&animation(&format!("{options} {LOOK} seamless=true")))
}

fn pixels_of(frames: &[Frame]) -> Vec<Vec<u8>> {
    frames.iter().map(Frame::to_rgba).collect()
}

#[test]
fn the_frame_after_the_last_is_the_first() {
    let loops = [
        ("pattern=pulsar", 3),
        ("pattern=pentadecathlon", 15),
        ("pattern=glider", 4),
        ("pattern=copperhead", 10),
        ("pattern=gosper-gun", 30),
        ("pattern=simkin-gun", 120),
        ("pattern=gosper-gun view=0,0,90,90", 30),
        ("size=24 seed=3", 2),
        ("pattern=glider edges=wrap size=6", 24),
    ];

    for (options, period) in loops {
        let first_turn = turn(options);
        let pixels = pixels_of(&first_turn);
        assert_eq!(pixels.len(), period, "{options}");
        assert!(!pixels[1..].contains(&pixels[0]), "{options}");

        // Starting from the generation after the last frame, with all its history behind it.
        let next_generation = first_turn[0].generation() + period as u64;
        let later_turn = turn(&format!("{options} skip={next_generation}"));
        assert!(later_turn[0].generation() > first_turn[period - 1].generation());
        assert!(pixels_of(&later_turn) == pixels, "{options}");
    }
}

/// Asserts that `count` frames of an ordinary run are the turn, over and over.
#[track_caller]
fn assert_run_repeats(turn: &[Frame], run_options: &str, count: usize) {
    let run = rendered(&animation(&format!("{run_options} {LOOK} frames={count}")));

    assert_eq!(run.len(), count, "{run_options}");
    for (index, pixels) in run.into_iter().enumerate() {
        let looped = &turn[index % turn.len()];
        assert!(looped.to_rgba() == pixels, "{run_options}: frame {index}");
    }
}

#[test]
fn a_loop_is_what_an_ordinary_run_shows_over_and_over() {
    for (options, period) in [
        ("pattern=gosper-gun view=-4,-4,60,50", 30),
        ("pattern=pulsar view=-3,-3,19,19", 3),
    ] {
        let turn = turn(options);

        let start = turn[0].generation();
        assert_run_repeats(&turn, &format!("{options} skip={start}"), 3 * period);
    }
}

#[test]
fn a_spaceships_loop_is_what_following_it_shows() {
    let turn = turn("pattern=copperhead");

    // Two periods are skipped, so that trails and ages have built up.
    assert_run_repeats(&turn, "pattern=copperhead skip=20 follow=true", 21);
}

#[test]
fn the_grid_scrolls_past_a_spaceship_in_whole_pixels() {
    // A glider moves one cell of eight pixels in four generations.
    let glider = "pattern=glider seamless=true grid=red scale=8";
    let cases: [(&str, &[u32]); 3] = [
        ("", &[7, 5, 3, 1]),
        ("tween=2", &[7, 6, 5, 4, 3, 2, 1, 0]),
        ("step=3", &[7, 1, 3, 5]),
    ];

    for (options, expected) in cases {
        let frames = frames_of(&animation(&format!("{glider} {options}")));

        let columns: Vec<u32> = frames
            .iter()
            .map(|frame| first_grid_line(frame, 8))
            .collect();
        assert_eq!(columns, expected, "{options}");
    }
}

#[test]
fn a_loops_statistics_do_not_depend_on_drawing_it() {
    let sandbox = Sandbox::new();

    sandbox.ok("gosper-gun --seamless --trail 40 --stats alone.csv");
    sandbox.ok("gosper-gun --seamless --trail 40 --stats drawn.csv a.gif");

    assert_eq!(sandbox.text("alone.csv"), sandbox.text("drawn.csv"));
}

#[test]
fn what_never_repeats_is_sent_to_bounce() {
    Sandbox::new().refuses(
        "--pattern b-heptomino --seamless a.gif",
        &["spaceships fly off", "--direction bounce"],
    );
}

/// What becomes of a built-in pattern, in words, if it ever repeats.
fn behavior_of(name: &str) -> Option<String> {
    let universe = Universe::named(name).unwrap();
    let behavior = universe.simulate().unwrap().behavior().unwrap()?;
    Some(behavior.to_string())
}

#[test]
fn behavior_is_told_in_words() {
    let cases = [
        ("diehard", Some("empty, after 130 generations")),
        (
            "pi-heptomino",
            Some("oscillator, period 2, after 173 generations"),
        ),
        (
            "r-pentomino",
            Some("methuselah, settles after 1103 generations"),
        ),
    ];

    for (name, expected) in cases {
        assert_eq!(behavior_of(name).as_deref(), expected, "{name}");
    }
}

#[test]
fn info_gives_a_spaceships_speed() {
    let info = Sandbox::new().ok("info glider");

    assert!(info.text().contains("spaceship, period 4, c/4 diagonal"));
}

fn kind_of(start: &str) -> Value {
    let mut report = Sandbox::new().ok(&format!("info --json {start}")).json();
    report["kind"].take()
}

#[test]
fn a_ship_that_is_bound_for_a_dead_edge_is_no_spaceship() {
    assert_ne!(kind_of("lwss --rule B3/S23:P14,0"), "spaceship");
    assert_eq!(kind_of("glider --rule B3/S23:P0,30"), "still life");
}

#[test]
fn a_ship_that_flies_along_dead_edges_is_a_spaceship() {
    assert_eq!(kind_of("lwss --rule B3/S23:P0,14"), "spaceship");
}

const GLIDER_ON_A_TUBE: &str = "pattern=glider rule=B3/S23:T14,0 seamless=true";

#[test]
fn a_loop_on_a_tube_keeps_its_ship_in_view() {
    const ALIVE: [u8; 4] = [0xe6, 0xed, 0xf3, 0xff];

    // With a long trail, the ship has crossed the joined edges before the loop starts.
    let frames = rendered(&animation(&format!("{GLIDER_ON_A_TUBE} trail=40 scale=1")));

    // Once around the tube, at four generations for each cell.
    assert_eq!(frames.len(), 14 * 4);
    for frame in frames {
        let live_cells = frame.chunks(4).filter(|pixel| *pixel == ALIVE);
        assert_eq!(live_cells.count(), 5);
    }
}

#[test]
fn a_loop_on_a_tube_is_one_period_if_the_ship_has_not_crossed_the_edges() {
    let frames = rendered(&animation(GLIDER_ON_A_TUBE));

    assert_eq!(frames.len(), 4);
}

#[test]
fn a_blank_loop_gets_a_warning() {
    let ran = Sandbox::new().run("diehard --seamless a.gif");

    ran.expect(0, &["generation 130", "blank", "--until-stable"]);
}
