//! `--seamless`: exactly one turn, with nothing to see at the seam.

use lifegif::{Frame, Universe};

use crate::support::{Sandbox, animation, rendered};

const LOOK: &str = "trail=7 age=true grid=gray scale=6";

fn turn(options: &str) -> Vec<Frame> {
    animation(&format!("{options} {LOOK} seamless=true"))
        .render()
        .unwrap()
        .map(Result::unwrap)
        .collect()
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
        assert_eq!(first_turn.len(), period, "{options}");
        assert!(
            first_turn[1..]
                .iter()
                .all(|frame| frame.to_rgba() != first_turn[0].to_rgba()),
            "{options}"
        );
        // Starting from the generation after the last frame, with all its history behind it.
        let later_turn = turn(&format!(
            "{options} skip={}",
            first_turn[0].generation() + period as u64
        ));
        assert!(later_turn[0].generation() > first_turn[period - 1].generation());
        assert!(
            first_turn
                .iter()
                .map(Frame::to_rgba)
                .eq(later_turn.iter().map(Frame::to_rgba)),
            "{options}"
        );
    }
}

#[test]
fn a_loop_is_what_an_ordinary_run_shows_over_and_over() {
    for (options, period) in [
        ("pattern=gosper-gun view=-4,-4,60,50", 30),
        ("pattern=pulsar view=-3,-3,19,19", 3),
    ] {
        let turn = turn(options);
        let run = rendered(&animation(&format!(
            "{options} {LOOK} skip={} frames={}",
            turn[0].generation(),
            3 * period
        )));
        assert!(
            turn.iter()
                .cycle()
                .zip(run)
                .all(|(looped, plain)| looped.to_rgba() == plain),
            "{options}"
        );
    }
    let followed = rendered(&animation(&format!(
        "pattern=copperhead {LOOK} skip=20 follow=true frames=21"
    )));
    assert!(
        turn("pattern=copperhead")
            .iter()
            .cycle()
            .zip(followed)
            .all(|(looped, plain)| looped.to_rgba() == plain)
    );
}

#[test]
fn the_grid_scrolls_past_a_spaceship_in_whole_pixels() {
    let first_lines = |options: &str| -> Vec<u32> {
        let frames = animation(&format!(
            "pattern=glider seamless=true grid=red scale=8 {options}"
        ))
        .render()
        .unwrap();
        let line = |frame: Frame| {
            (0..8)
                .find(|&x| (0..8).all(|y| frame.pixel(x, y) == Some([255, 0, 0, 255])))
                .unwrap()
        };
        frames.map(Result::unwrap).map(line).collect()
    };
    assert_eq!(first_lines(""), [7, 5, 3, 1]);
    assert_eq!(first_lines("tween=2"), [7, 6, 5, 4, 3, 2, 1, 0]);
    assert_eq!(first_lines("step=3"), [7, 1, 3, 5]);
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
        &["131072 generations", "--direction bounce"],
    );
}

#[test]
fn behavior_is_told_in_words() {
    let describe = |name: &str| {
        Universe::named(name)
            .unwrap()
            .simulate()
            .unwrap()
            .behavior()
            .unwrap()
            .map(|behavior| behavior.to_string())
    };
    assert_eq!(describe("diehard").unwrap(), "empty, after 130 generations");
    assert_eq!(
        describe("pi-heptomino").unwrap(),
        "oscillator, period 2, after 173 generations"
    );
    assert_eq!(describe("r-pentomino"), None);
    assert!(
        Sandbox::new()
            .ok("info glider")
            .text()
            .contains("spaceship, period 4, c/4 diagonal")
    );
}

#[test]
fn a_ship_that_is_bound_for_a_dead_edge_is_no_spaceship() {
    let sandbox = Sandbox::new();
    let kind = |start: &str| sandbox.ok(&format!("info --json {start}")).json()["kind"].clone();

    assert_ne!(kind("lwss --rule B3/S23:P14,0"), "spaceship");
    assert_eq!(kind("glider --rule B3/S23:P0,30"), "still life");
    assert_eq!(kind("lwss --rule B3/S23:P0,14"), "spaceship");
}

#[test]
fn a_loop_on_a_tube_keeps_its_ship_in_view() {
    // With a long trail, the ship has crossed the joined edges before the loop starts.
    let frames = rendered(&animation(
        "pattern=glider rule=B3/S23:T14,0 seamless=true trail=40 scale=1",
    ));
    assert_eq!(frames.len(), 14 * 4);
    for frame in frames {
        let live_cells = frame
            .chunks(4)
            .filter(|pixel| *pixel == [0xe6, 0xed, 0xf3, 0xff]);
        assert_eq!(live_cells.count(), 5);
    }

    assert_eq!(
        rendered(&animation("pattern=glider rule=B3/S23:T14,0 seamless=true")).len(),
        4
    );
}

#[test]
fn a_blank_loop_gets_a_warning() {
    Sandbox::new()
        .run("diehard --seamless a.gif")
        .expect(0, &["generation 130", "blank", "--until-stable"]);
}
