//! What the real matplotlib, Pillow and ffmpeg write is read with no hint.

use serde_json::json;

use crate::support::Sandbox;

const WIDTH: usize = 50;
const HEIGHT: usize = 36;
const FRAMES: usize = 5;

/// Has a Python program draw a right run, and the same with one cell flipped.
fn assert_is_judged(style: &str, name: &str) {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!(
        "--size {WIDTH}x{HEIGHT} --p 0.35 --frames {FRAMES} right.npy"
    ));
    let frame = 3;
    let x = 31;
    let y = 17;
    let mut array = sandbox.read("right.npy");
    let first_cell = array.len() - FRAMES * HEIGHT * WIDTH;
    array[first_cell + (frame * HEIGHT + y) * WIDTH + x] ^= 1;
    sandbox.write("wrong.npy", array);
    sandbox.write("draw_life.py", include_str!("draw_life.py"));

    sandbox.outside("python3", &format!("draw_life.py {style} {name}"));

    let right = sandbox.ok(&format!("verify --json right-{name}")).json();
    assert_eq!(right["size"], json!([WIDTH, HEIGHT]), "{style}");
    assert_eq!(right["frames"], FRAMES, "{style}");
    sandbox.ok(&format!("diff --cells right.npy right-{name}"));

    let wrong = sandbox.run(&format!("verify wrong-{name}"));
    wrong.expect(1, &[&format!("frame {frame}: cell ({x}, {y})")]);
}

#[test]
#[ignore = "needs Python with matplotlib, and ffmpeg"]
fn matplotlibs_files_are_judged() {
    assert_is_judged("viridis", "life.gif");
    assert_is_judged("viridis", "life.mp4");
    assert_is_judged("binary", "life.gif");
    assert_is_judged("bare", "life.gif");
    assert_is_judged("styled", "life.mp4");
    assert_is_judged("ages", "life.gif");
    assert_is_judged("ages", "life.mp4");
    assert_is_judged("imsave", "frames");
}

#[test]
#[ignore = "needs Python with matplotlib and Pillow"]
fn pillows_files_are_judged() {
    for style in ["nearest", "bicubic", "grid"] {
        assert_is_judged(style, "life.gif");
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn ffmpegs_life_is_judged() {
    let sandbox = Sandbox::new();
    let enlarged = "scale=400:300:flags=neighbor";
    let colored = ":life_color=#00ff00:death_color=#c83232";

    for (settings, filter, file, code, words) in [
        ("", "null", "plain.gif", 0, "wrapped edges"),
        (":stitch=0", enlarged, "dead.gif", 0, "dead edges"),
        (colored, enlarged, "dithered.gif", 0, "80x60"),
        ("", enlarged, "life.mp4", 0, "80x60"),
        (":rule=B36/S23", enlarged, "highlife.gif", 1, "B36/S23"),
    ] {
        let source = format!("life=s=80x60:seed=5:ratio=0.4{settings}");
        let arguments = format!("-v error -f lavfi -i '{source}' -vf {filter} -frames:v 8 {file}");
        sandbox.outside("ffmpeg", &arguments);

        sandbox
            .run(&format!("verify {file}"))
            .expect(code, &[words]);
    }
}

#[test]
#[ignore = "needs Python with matplotlib"]
fn a_stray_cell_under_the_axes_is_noticed_far_from_a_lone_glider() {
    let sandbox = Sandbox::new();
    sandbox.ok("--place 1,1=glider --size 100 --frames 5 right.npy");
    let mut array = sandbox.read("right.npy");
    *array.last_mut().unwrap() = 1;
    sandbox.write("wrong.npy", array);
    sandbox.write("draw_life.py", include_str!("draw_life.py"));

    sandbox.outside("python3", "draw_life.py viridis life.gif");

    sandbox.ok("verify right-life.gif");
    let wrong = sandbox.run("verify wrong-life.gif");
    wrong.expect(1, &["frame 4: cell (99, 99)"]);
}
