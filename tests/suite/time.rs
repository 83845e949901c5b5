//! Delays, holds, play counts and the order of frames.

use crate::support::decode::decode;
use crate::support::{Sandbox, animation, frames_of, offset_of, rendered};

#[test]
fn a_rate_that_no_format_can_state_does_not_drift() {
    let sandbox = Sandbox::new();

    sandbox.ok("--size 8 --scale 1 --frames 300 --fps 30 a.gif a.png a.webp");

    // GIF counts in hundredths of a second, and the others in thousandths.
    for (file, tick_ms) in [("a.gif", 10.0), ("a.png", 1.0), ("a.webp", 1.0)] {
        let delays = decode(&sandbox.path(file)).milliseconds;

        let mut elapsed_ms = 0.0;
        for (index, delay) in delays.into_iter().enumerate() {
            elapsed_ms += f64::from(delay);
            let exact_ms = (index + 1) as f64 * 1000.0 / 30.0;
            let drift_ms = (elapsed_ms - exact_ms).abs();
            assert!(drift_ms <= tick_ms / 2.0, "{file}, frame {index}");
        }
        assert_eq!(elapsed_ms, 10_000.0);
    }
}

#[test]
fn holds_add_to_the_end_frames() {
    let sandbox = Sandbox::new();
    let timing = "--delay 50 --hold-first 1s --hold-last 70000";

    sandbox.ok(&format!("--size 8 --frames 4 {timing} a.gif a.png a.webp"));

    for file in ["a.gif", "a.png", "a.webp"] {
        let delays = decode(&sandbox.path(file)).milliseconds;
        assert_eq!(delays, [1050, 50, 50, 70_050], "{file}");
    }
}

/// The low byte of the count in a GIF's looping extension, if it has one.
fn gif_repeats(gif: &[u8]) -> Option<u8> {
    const NAME: &[u8] = b"NETSCAPE2.0";

    // A length and a block type stand between the name and the count.
    let name_offset = offset_of(NAME, gif)?;
    Some(gif[name_offset + NAME.len() + 2])
}

#[test]
fn a_gif_counts_the_plays_after_the_first() {
    let sandbox = Sandbox::new();

    // Zero means for ever, and a GIF without the extension plays once.
    for (plays, repeats) in [(0, Some(0)), (1, None), (3, Some(2))] {
        sandbox.ok(&format!("--size 8 --frames 2 --plays {plays} a.gif"));

        assert_eq!(gif_repeats(&sandbox.read("a.gif")), repeats, "{plays}");
    }
}

#[test]
fn apng_and_webp_count_all_the_plays() {
    let sandbox = Sandbox::new();

    for (plays, loop_count) in [(0, None), (1, Some(1)), (3, Some(3))] {
        sandbox.ok(&format!("--size 8 --frames 2 --plays {plays} a.png a.webp"));

        for file in ["a.png", "a.webp"] {
            assert_eq!(decode(&sandbox.path(file)).loop_count, loop_count, "{file}");
        }
    }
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
        let job = format!("size=40 p=0.4 scale=1 {options}");
        let forward = rendered(&animation(&format!("{job} direction=forward")));

        let reverse = rendered(&animation(&format!("{job} direction=reverse")));
        let bounce = rendered(&animation(&format!("{job} direction=bounce")));

        let mut backward = forward.clone();
        backward.reverse();
        assert!(reverse == backward, "{options}");

        // The way back leaves out both ends, which would otherwise show twice in a row.
        let mut there_and_back = forward;
        if let [_last, way_back @ .., _first] = backward.as_slice() {
            there_and_back.extend_from_slice(way_back);
        }
        assert!(bounce == there_and_back, "{options}");
    }
}

#[test]
fn until_stable_stops_before_the_first_repeat() {
    let last_generations = [
        ("pattern=block", 0),
        ("pattern=pulsar", 2),
        // Diehard is empty from generation 130.
        ("pattern=diehard", 130),
        ("pattern=diehard step=7", 133),
        ("pattern=diehard frames=50", 49),
        // This has period 2 from generation 173.
        ("pattern=pi-heptomino", 174),
        // A glider comes back only on a torus, after four generations for each cell of its side.
        ("pattern=glider frames=30", 29),
        ("pattern=glider edges=wrap size=8", 31),
    ];

    for (options, expected) in last_generations {
        let frames = frames_of(&animation(&format!("until-stable=true scale=1 {options}")));

        assert_eq!(frames.last().unwrap().generation(), expected, "{options}");
    }
}
