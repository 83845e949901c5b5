//! Delays, holds, play counts and the order of frames.

use crate::support::decode::decode;
use crate::support::{Sandbox, animation, rendered};

const FILES: [&str; 3] = ["a.gif", "a.png", "a.webp"];

#[test]
fn a_rate_that_no_format_can_state_does_not_drift() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 8 --scale 1 --frames 300 --fps 30 a.gif a.png a.webp");
    for (file, tick) in FILES.into_iter().zip([10.0, 1.0, 1.0]) {
        let mut elapsed = 0.0;
        for (frame, length) in (1..).zip(decode(&sandbox.path(file)).milliseconds) {
            elapsed += f64::from(length);
            assert!(
                (elapsed - f64::from(frame) * 1000.0 / 30.0).abs() <= tick / 2.0,
                "{file}, frame {frame}"
            );
        }
        assert_eq!(elapsed, 10_000.0);
    }
}

#[test]
fn holds_add_to_the_end_frames() {
    let sandbox = Sandbox::new();
    sandbox
        .ok("--size 8 --frames 4 --delay 50 --hold-first 1s --hold-last 70000 a.gif a.png a.webp");
    for file in FILES {
        assert_eq!(
            decode(&sandbox.path(file)).milliseconds,
            [1050, 50, 50, 70_050],
            "{file}"
        );
    }
}

#[test]
fn plays_are_total_plays_whatever_the_format_counts() {
    let sandbox = Sandbox::new();
    let counts = |plays: u32| {
        sandbox.ok(&format!(
            "--size 8 --frames 2 --plays {plays} a.gif a.png a.webp"
        ));
        let gif = sandbox.read("a.gif");
        let repeats = gif
            .windows(11)
            .position(|name| name == b"NETSCAPE2.0")
            .map(|at| gif[at + 13]);
        (
            repeats,
            decode(&sandbox.path("a.png")).loop_count,
            decode(&sandbox.path("a.webp")).loop_count,
        )
    };
    assert_eq!(counts(0), (Some(0), None, None));
    assert_eq!(counts(1), (None, Some(1), Some(1)));
    assert_eq!(counts(3), (Some(2), Some(3), Some(3)));
}

#[test]
fn reverse_and_bounce_reorder_the_forward_frames() {
    // Many more frames than one batch, with and without room for checkpoints.
    for options in [
        "frames=1",
        "frames=2",
        "frames=300 trail=3 age=true step=2 skip=5",
        "frames=300 max-memory=10k",
        "pattern=lwss size=6 p=0 follow=true tween=4 age=true trail=8 frames=300 scale=2",
    ] {
        let frames = |direction: &str| {
            rendered(&animation(&format!(
                "size=40 p=0.4 scale=1 {options} direction={direction}"
            )))
        };
        let forward = frames("forward");
        let reverse: Vec<_> = forward.iter().rev().cloned().collect();
        let way_back = reverse
            .iter()
            .skip(1)
            .take(forward.len().saturating_sub(2))
            .cloned();
        assert!(
            frames("bounce") == forward.iter().cloned().chain(way_back).collect::<Vec<_>>(),
            "{options}"
        );
        assert!(frames("reverse") == reverse, "{options}");
    }
}

#[test]
fn until_stable_stops_before_the_first_repeat() {
    let last = |options: &str| {
        animation(&format!("until-stable=true scale=1 {options}"))
            .render()
            .unwrap()
            .last()
            .unwrap()
            .unwrap()
            .generation()
    };
    assert_eq!(last("pattern=block"), 0);
    assert_eq!(last("pattern=pulsar"), 2);
    assert_eq!(last("pattern=diehard"), 130);
    assert_eq!(last("pattern=diehard step=7"), 133);
    assert_eq!(last("pattern=diehard frames=50"), 49);
    assert_eq!(last("pattern=pi-heptomino"), 174);
    assert_eq!(last("pattern=glider frames=30"), 29);
    assert_eq!(last("pattern=glider edges=wrap size=8"), 31);
}
