//! `--crossfade`: the last frames blend into those that lead up to the first.

use std::time::Duration;

use lifegif::Frame;

use crate::support::decode::decode;
use crate::support::naive::Board;
use crate::support::{Sandbox, animation, frames_of, rendered};

const SOUP: &str = "--size 20 --p 0.4 --scale 4 --fps 10 --frames 12";

/// Two frames mixed, in floating point.
fn mixed(from: &[u8], to: &[u8], share: f64) -> Vec<u8> {
    let mix = |(&from, &to)| f64::from(from) * (1.0 - share) + f64::from(to) * share;
    let channels = from.iter().zip(to).map(mix);
    channels.map(|channel| channel.round() as u8).collect()
}

fn greatest_difference(ours: &[u8], theirs: &[u8]) -> u8 {
    assert_eq!(ours.len(), theirs.len());
    let pairs = ours.iter().zip(theirs);
    pairs.map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

/// The loop that a plain run makes, if its first `fading` frames are the lead-in.
fn loop_of(run: &[Vec<u8>], fading: usize) -> Vec<Vec<u8>> {
    let mut frames = run[fading..].to_vec();
    let first_fading = frames.len() - fading;

    for (index, frame) in frames[first_fading..].iter_mut().enumerate() {
        let share = (index + 1) as f64 / (fading + 1) as f64;
        *frame = mixed(frame, &run[index], share);
    }
    frames
}

#[track_caller]
fn assert_close(ours: &[Vec<u8>], expected: &[Vec<u8>], tolerance: u8, what: &str) {
    assert_eq!(ours.len(), expected.len(), "{what}");
    for (index, (ours, expected)) in ours.iter().zip(expected).enumerate() {
        let difference = greatest_difference(ours, expected);
        assert!(
            difference <= tolerance,
            "{what}: frame {index} is {difference} off"
        );
    }
}

#[test]
fn every_format_fades_into_the_generations_before_the_first() {
    let sandbox = Sandbox::new();

    for (skip, earliest) in [(0, 0), (2, 0), (10, 7)] {
        let flags = format!("{SOUP} --alive white --dead black --skip {skip} --crossfade 300ms");
        sandbox.ok(&format!("{flags} a.gif a.png a.webp a.svg"));

        let boards = Board::soup(20, 20, 0.4, 0).life().skip(earliest).take(15);
        let run: Vec<Vec<u8>> = boards.map(|board| board.pixels(4)).collect();
        for file in ["a.gif", "a.png", "a.webp"] {
            let decoded = decode(&sandbox.path(file));
            assert_close(&decoded.frames, &loop_of(&run, 3), 0, file);
            assert_eq!(decoded.milliseconds, [100; 12]);
            sandbox.ok(&format!("check {file}"));
        }
        sandbox.ok("diff a.svg a.png");
    }
}

#[test]
fn every_look_and_camera_is_the_mix_of_two_plain_frames() {
    let soup = "size=20 p=0.4";
    let looks = [
        (format!("{soup} theme=lifewiki mark=2,2,3,3"), 1),
        (format!("{soup} step=3 caption=Life"), 1),
        (format!("{soup} theme=ember trail=6 age=true"), 12),
        (format!("{soup} shape=circle gap=1 scale=9 trail=8"), 12),
        (format!("{soup} lattice=hex scale=9 label=3,3=Hi"), 12),
        (format!("{soup} title=Life"), 12),
        (format!("{soup} trail=254 theme=ocean"), 24),
        ("size=80 scale=1/4".into(), 4),
        ("pattern=lwss follow=true grid=gray trail=2".into(), 1),
        ("pattern=glider camera=1,0/2".into(), 1),
        (
            "pattern=r-pentomino camera=zoom pixels=64x64 step=9".into(),
            1,
        ),
    ];

    for (look, tolerance) in looks {
        let run = rendered(&animation(&format!("{look} delay=100 frames=27")));
        let faded = animation(&format!("{look} delay=100 frames=20"));
        let faded = rendered(&faded.crossfade(Duration::from_millis(700)));

        assert_close(&faded, &loop_of(&run, 7), tolerance, &look);
        assert!(faded[..13] == run[7..20], "{look}");

        // What both generations show alike must not flicker, however few colours are left.
        for index in 0..7 {
            let pairs = run[20 + index].chunks(4).zip(run[index].chunks(4));
            for ((old, new), shown) in pairs.zip(faded[13 + index].chunks(4)) {
                assert!(old != new || shown == old, "{look}");
            }
        }
    }
}

#[test]
fn reverse_and_tween_fade_too() {
    // More frames than are buffered at once on the way back.
    let options = "size=16 p=0.4 scale=1 trail=1 delay=10 direction=reverse skip=5";
    let run = rendered(&animation(&format!("{options} frames=277")));
    let faded = rendered(&animation(&format!(
        "{options} frames=150 crossfade=1270ms"
    )));
    assert_close(&faded, &loop_of(&run, 127), 4, "reverse");

    let options = "pattern=glider follow=true tween=3 delay=100 scale=6";
    let run = rendered(&animation(&format!("{options} frames=13")));
    let faded = rendered(&animation(&format!("{options} frames=10 crossfade=400ms")));
    assert_close(&faded, &loop_of(&run, 3), 0, "tween");
}

#[test]
fn a_given_view_is_still_that_of_the_first_frame() {
    for camera in ["camera=1,0/2", "camera=track", "follow=true"] {
        let plain = animation(&format!(
            "pattern=lwss {camera} skip=20 view=-15,-3,30,12 frames=9"
        ));
        let faded = plain.clone().crossfade(Duration::from_millis(800));

        assert!(rendered(&faded)[..5] == rendered(&plain)[..5], "{camera}");
    }
}

#[test]
fn a_transparent_background_dissolves_evenly() {
    let options = "size=12 p=0.4 scale=8 dead=transparent delay=100";
    let run = frames_of(&animation(&format!("{options} frames=9")));
    let faded = frames_of(&animation(&format!("{options} frames=6 crossfade=300ms")));

    let opaque_pixels = |frame: &Frame, cell: u32| {
        let pixel = |place: u32| frame.pixel(cell % 12 * 8 + place % 8, cell / 12 * 8 + place / 8);
        (0..64)
            .filter(|&place| pixel(place).unwrap()[3] == 255)
            .count()
    };
    for index in 0..3 {
        for cell in 0..144 {
            let old = opaque_pixels(&run[6 + index], cell) * (3 - index);
            let new = opaque_pixels(&run[index], cell) * (index + 1);
            assert_eq!(opaque_pixels(&faded[3 + index], cell), (old + new) / 4);
        }
    }
}

#[test]
fn only_an_svg_that_fades_has_the_newer_markup() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{SOUP} plain.svg"));
    assert!(sandbox.text("plain.svg").contains(r#"data-lifegif="1""#));

    for look in ["--theme auto", "--dead transparent", "--alive transparent"] {
        sandbox.ok(&format!("{SOUP} {look} --crossfade 300ms a.svg"));
        let text = sandbox.text("a.svg");
        assert!(text.contains(r#"data-lifegif="2""#));

        // Other bytes make the check draw the frames.
        sandbox.write("b.svg", text.replace('\n', "\r\n"));
        sandbox.ok("check b.svg");

        let swapped = text
            .replace("\"0.25\"", "~")
            .replace("\"0.75\"", "\"0.25\"");
        sandbox.write("b.svg", swapped.replace('~', "\"0.75\""));
        sandbox.run("check b.svg").expect(1, &[]);
    }
}

#[test]
fn a_recording_gives_up_boards_for_the_lead_in() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 20 --p 0.4 --frames 15 boards.npy");
    sandbox.ok(&format!("{SOUP} --crossfade 300ms run.png"));

    for timing in ["--fps 10", "--duration 1200ms"] {
        let flags = format!("--replay boards.npy --scale 4 {timing} --crossfade 300ms");
        sandbox.ok(&format!("{flags} a.png"));
        sandbox.ok("diff a.png run.png");
        sandbox.ok("check a.png --from a.png --replay boards.npy");
    }
    sandbox.refuses(
        "--replay boards.npy --frames 13 --crossfade 600ms b.gif",
        &["--crossfade", "3 more frames", "15"],
    );
}

#[test]
fn a_budget_and_auto_keep_the_fade() {
    let sandbox = Sandbox::new();
    let soup = "--p 0.4 --scale 1 --fps 10 --crossfade 500ms";

    sandbox.ok(&format!("{soup} --max-bytes 20k cut.gif"));
    let frames = decode(&sandbox.path("cut.gif")).frames.len();
    assert!((5..200).contains(&frames), "{frames}");
    sandbox.ok(&format!("{soup} --frames {frames} whole.gif"));
    sandbox.ok("diff cut.gif whole.gif");
    sandbox.refuses(&format!("{soup} --max-bytes 1k a.gif"), &["the fade alone"]);

    for start in ["glider", "block", "diehard"] {
        sandbox.ok(&format!("{start} --auto --crossfade 9s a.gif"));
        let times = decode(&sandbox.path("a.gif")).milliseconds;
        assert!(times.iter().sum::<u32>() > 17_000, "{start}");
        assert!(times.iter().all(|&time| time == times[0]), "{start}");
        sandbox.ok("check a.gif");
    }
}

#[test]
fn what_cannot_fade_is_refused() {
    let sandbox = Sandbox::new();
    for (flags, reason) in [
        ("--frames 1 a.png", "still"),
        ("--sheet 4 a.png", "--sheet"),
        ("a.npy", "only cells"),
        ("blinker --seamless a.gif", "--seamless"),
        ("--direction bounce a.gif", "bounce"),
        ("--frames 4 a.gif", "5 frames"),
        ("blinker --until-stable a.gif", "--until-stable"),
        ("--delay 0 frames/", "--delay"),
    ] {
        sandbox.refuses(&format!("--crossfade 1s {flags}"), &["--crossfade", reason]);
    }
    sandbox.refuses("--crossfade 1 a.gif", &["unit"]);
    sandbox.refuses("--crossfade 1s --step 2^62 --frames 5 a.gif", &["2^63"]);

    sandbox.ok(&format!("{SOUP} --crossfade 300ms a.gif"));
    sandbox.refuses("verify a.gif", &["--crossfade"]);
    let still = sandbox.ok("--from a.gif --crossfade 0s --frames 1 still.png");
    assert!(!still.stderr.contains("no effect"), "{}", still.stderr);

    let played = sandbox.run("play blinker --crossfade 1s --frames 2 --delay 0");
    played.expect(0, &["--crossfade has no effect"]);
}

#[test]
fn seamless_says_when_it_disappoints() {
    let sandbox = Sandbox::new();
    let said = |flags: &str| sandbox.ok(&format!("{flags} --seamless a.gif")).stderr;

    assert!(said("--size 24 --seed 3").contains("--crossfade"));
    assert!(!said("pulsar").contains("--crossfade"));
    assert!(said("lwss --label 0,6=Ship").contains("snaps back"));
    assert!(!said("blinker --label 0,6=Still").contains("snaps back"));
}
