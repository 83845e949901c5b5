//! `check` and `diff`.

mod max_bytes;
mod memory;
mod same_bytes;
mod sequences;

use std::time::Duration;

use lifegif::{Clip, DifferenceKind};
use proptest::prelude::*;

use crate::support::decode::decode;
use crate::support::{Sandbox, animation, cases, rendered};

const JOB: &str = "--size 16 --p 0.4 --scale 4 --frames 8";

#[test]
fn a_golden_passes_by_its_own_recipe_or_by_options() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{JOB} --fps 30 a.gif a.png a.webp a/ n%d.png"));
    sandbox.ok("check a.gif a.png a.webp a/ n%d.png");
    sandbox.ok(&format!("check {JOB} --fps 30 a.gif a.png a.webp a"));
    sandbox.ok("check --from a.gif a.webp");
    sandbox.ok("check --optimize --no-recipe --threads 1 a.gif");
    ["a.png", "a.webp", "a/"]
        .iter()
        .for_each(|other| _ = sandbox.ok(&format!("diff a.gif {other}")));
    // With any option, the recipe is ignored.
    sandbox
        .run("check --frames 8 a.gif")
        .expect(1, &["size differs"]);
}

#[test]
fn a_failure_says_what_differs_and_how_to_update() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{JOB} a.gif a/"));
    let before = sandbox.read("a.gif");
    let failures = [
        (
            "--theme light",
            "frame 0 (generation 0): only the colours differ: expected #",
        ),
        (
            "--delay 100",
            "frame 0 (generation 0): only the delay differs: expected 200 ms, got 100 ms",
        ),
        (
            "--hold-last 50",
            "frame 7 (generation 7): only the delay differs: expected 200 ms, got 250 ms",
        ),
        (
            "--frames 9",
            "only the length differs, from frame 8 on: expected 8 frames, got 9 frames",
        ),
        (
            "--plays 2",
            "only the play count differs: expected for ever, got 2 plays",
        ),
        ("--scale 5", "the size differs: expected 64x64, got 80x80"),
        (
            "--grid red",
            "pixels differ, first at (3, 0); the golden was drawn with another --grid",
        ),
        ("--edges dead", "frame 1 (generation 1): "),
    ];
    for (change, message) in failures {
        sandbox.run(&format!("check {JOB} {change} a.gif")).expect(
            1,
            &[
                message,
                &format!("lifegif check --update {JOB} {change} a.gif"),
            ],
        );
    }
    sandbox
        .run(&format!("check {JOB} --frames 7 a/"))
        .expect(1, &["expected 8 frames, got 7"]);
    sandbox
        .run(&format!("check {JOB} none.gif"))
        .expect(1, &["missing", "--update"]);
    sandbox.ok("block --frames 1 a/still.png");
    sandbox.ok("block --frames 9 a/long.gif");
    sandbox
        .run("diff a/still.png a/long.gif")
        .expect(1, &["length"]);
    sandbox.run("check none.gif").expect(1, &["missing"]);
    assert!(sandbox.read("a.gif") == before && sandbox.names("").len() == 2);
}

#[test]
fn one_wrong_cell_is_found_and_drawn() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{JOB} --skip 30 a/"));
    let mut frame = image::open(sandbox.path("a/frame_0007.png"))
        .unwrap()
        .into_rgba8();
    (0..16).for_each(|pixel| {
        frame.put_pixel(
            48 + pixel % 4,
            36 + pixel / 4,
            image::Rgba([0, 0, 255, 255]),
        )
    });
    frame.save(sandbox.path("a/frame_0007.png")).unwrap();
    let message = "frame 7 (generation 37): 1 cell differs, first at (12, 9)";
    let report = sandbox
        .run("check --json --diff-image diff.png a/")
        .expect(1, &[message])
        .json();
    let difference = serde_json::json!({ "kind": "cells", "message": message, "frame": 7, "generation": 37, "count": 1, "first": [12, 9] });
    assert_eq!(
        report["results"][0],
        serde_json::json!({ "path": "a/", "status": "different", "differences": [difference] })
    );

    let panels = image::open(sandbox.path("diff.png")).unwrap().into_rgba8();
    let panel = |index: u32| image::imageops::crop_imm(&panels, index * 72, 0, 64, 64).to_image();
    assert!(
        panel(0) == frame
            && panel(2).into_raw()
                == rendered(&animation("size=16 p=0.4 scale=4 skip=37 frames=1"))[0]
    );
    assert_eq!(
        panel(1)
            .pixels()
            .filter(|pixel| pixel.0 == [255, 0, 64, 255])
            .count(),
        16
    );
}

#[test]
fn update_rewrites_only_what_differs() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{JOB} --no-recipe --optimize same.gif"));
    sandbox.ok(&format!("{JOB} --frames 11 stale.gif frames/"));
    sandbox.write("frames/notes.png", "mine");
    sandbox.write("broken.gif", "GIF89a");
    let same = sandbox.read("same.gif");
    let goldens = "same.gif stale.gif new.gif broken.gif frames/";
    let report = sandbox
        .ok(&format!("check --update --json {JOB} {goldens}"))
        .json();
    let statuses: Vec<_> = report["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|result| result["status"].as_str().unwrap())
        .collect();
    assert_eq!(
        statuses,
        ["equal", "updated", "updated", "updated", "updated"]
    );
    assert!(
        sandbox.read("same.gif") == same
            && sandbox.names("frames").len() == 9
            && sandbox.text("frames/notes.png") == "mine"
    );
    sandbox.ok(&format!("check {JOB} {goldens}"));
}

#[test]
fn a_broken_golden_names_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{JOB} a.gif a.mp4"));
    sandbox.ok(&format!("{JOB} --no-recipe bare.gif"));
    sandbox.write("cut.gif", &sandbox.read("a.gif")[..900]);
    sandbox.write(
        "lfs.gif",
        "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n",
    );
    sandbox.write("video.gif", sandbox.read("a.mp4"));
    sandbox.write("empty.gif", "");
    sandbox.write(
        "huge.gif",
        [
            &sandbox.read("a.gif")[..6],
            &[255; 4],
            &sandbox.read("a.gif")[10..],
        ]
        .concat(),
    );
    let causes = [
        ("cut.gif", "truncated"),
        ("lfs.gif", "git lfs pull"),
        ("video.gif", "video"),
        ("a.mp4", "video"),
        ("empty.gif", "empty"),
        ("huge.gif", "2^28"),
    ];
    for (file, cause) in causes {
        for command in [
            format!("check {file}"),
            format!("check {JOB} --seed 1 {file}"),
            format!("diff a.gif {file}"),
        ] {
            sandbox.refuses(&command, &[file, cause]);
        }
    }
    sandbox.refuses("check bare.gif", &["no recipe"]);
    sandbox.refuses("diff a.gif bare.gif --diff-image a.gif", &["--diff-image"]);
}

#[test]
fn a_golden_cut_anywhere_never_passes_and_a_damaged_one_never_panics() {
    let sandbox = Sandbox::new();
    let animation = animation("size=6 p=0.4 scale=2 frames=3");
    for name in ["a.gif", "a.png", "a.webp"] {
        animation.save(sandbox.path(name)).unwrap();
        let whole = sandbox.read(name);
        for place in 0..whole.len() {
            sandbox.write(name, &whole[..place]);
            match animation.compare(sandbox.path(name)) {
                Err(_) => {}
                // A GIF needs no trailer, so one cut between frames is just shorter.
                Ok(comparison) => {
                    assert_eq!(
                        (name, whole[place - 1]),
                        ("a.gif", 0),
                        "cut to {place} bytes"
                    );
                    assert!(b"!;".contains(&whole[place]), "cut to {place} bytes");
                    assert_eq!(
                        comparison.is_match(),
                        place == whole.len() - 1,
                        "cut to {place} bytes"
                    );
                }
            }

            sandbox.write(
                name,
                [&whole[..place], &[whole[place] ^ 0x11], &whole[place + 1..]].concat(),
            );
            let _ = animation.compare(sandbox.path(name));
        }
    }
}

#[derive(Clone, Debug)]
enum Change {
    Pixel(prop::sample::Index, [u8; 3]),
    Delay(u64),
    Drop,
}

fn change() -> impl Strategy<Value = Change> {
    let color = prop_oneof![Just([0; 3]), Just([255; 3]), any::<[u8; 3]>()];
    prop_oneof![
        (any::<prop::sample::Index>(), color).prop_map(|(at, color)| Change::Pixel(at, color)),
        (2..19u64).prop_map(Change::Delay),
        Just(Change::Drop)
    ]
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn any_single_change_to_a_golden_is_caught_at_its_frame(seed in 0..60u32, frame in 0..12usize, change in change()) {
        let animation = animation(&format!("size=7 p=0.4 seed={seed} scale=2 frames=12 alive=white dead=black"));
        let original = rendered(&animation);
        let mut frames: Vec<_> = original.iter().map(|pixels| (pixels.clone(), 200)).collect();
        let mut expected = frame;
        match change {
            Change::Pixel(at, color) => frames[frame].0[at.index(196) * 4..][..3].copy_from_slice(&color),
            Change::Delay(hundredths) => frames[frame].1 = 10 * hundredths,
            Change::Drop => {
                frames.remove(frame);
                // Among equal frames, nothing tells which one went.
                expected += original[frame + 1..].iter().take_while(|later| **later == original[frame]).count();
            }
        }
        prop_assume!(frames.iter().map(|(pixels, delay)| (pixels, *delay)).ne(original.iter().map(|pixels| (pixels, 200))));

        let sandbox = Sandbox::new();
        let mut encoder = image::codecs::gif::GifEncoder::new(std::fs::File::create(sandbox.path("a.gif")).unwrap());
        encoder.set_repeat(image::codecs::gif::Repeat::Infinite).unwrap();
        let mut clip = Clip::new(14, 14);
        for (pixels, delay) in frames {
            clip.push(&pixels, Duration::from_millis(delay)).unwrap();
            let delay = image::Delay::from_numer_denom_ms(delay as u32, 1);
            encoder.encode_frame(image::Frame::from_parts(image::RgbaImage::from_raw(14, 14, pixels).unwrap(), 0, 0, delay)).unwrap();
        }
        drop(encoder);
        animation.save(sandbox.path("right.png")).unwrap();
        for comparison in [animation.compare(sandbox.path("a.gif")).unwrap(), clip.compare(sandbox.path("right.png")).unwrap()] {
            let first = comparison.differences().first();
            prop_assert_eq!(first.and_then(|difference| difference.frame()), Some(expected as u64), "{}", comparison);
        }
    }
}

#[test]
fn merged_frames_are_the_same_timeline() {
    let sandbox = Sandbox::new();
    let plain = animation("pattern=diehard skip=125 frames=20 scale=2");
    plain
        .clone()
        .optimize(true)
        .save(sandbox.path("a.gif"))
        .unwrap();
    assert_eq!(decode(&sandbox.path("a.gif")).frames.len(), 6);
    assert!(plain.compare(sandbox.path("a.gif")).unwrap().is_match());
    assert_eq!(
        plain
            .frames(21)
            .compare(sandbox.path("a.gif"))
            .unwrap()
            .differences()[0]
            .kind(),
        DifferenceKind::Delay
    );
}

#[test]
fn update_compares_for_itself_only_to_draw_the_difference() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{JOB} a.gif"));

    // These are the update's own words. A comparison by the command would say "ok".
    sandbox
        .ok(&format!("check --update {JOB} a.gif"))
        .expect(0, &["a.gif: up to date"]);

    let restyled = format!("{JOB} --theme light a.gif");
    sandbox
        .ok(&format!("check --update --diff-image d.png {restyled}"))
        .expect(0, &["wrote d.png", "wrote a.gif"]);
    sandbox.ok(&format!("check {restyled}"));

    sandbox.refuses(
        &format!("check --update {JOB} a.y4m"),
        &["cannot be a golden"],
    );
}
