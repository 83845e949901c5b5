//! What an output's name means.

use crate::support::Sandbox;
use crate::support::decode::decode;

#[test]
fn names_choose_formats_in_any_letter_case() {
    let sandbox = Sandbox::new();
    sandbox.write("existing/keep.txt", "mine");
    let report = sandbox
        .ok("--size 8 --frames 2 --json deep/er/A.GIF b.Apng c.WEBP existing new/ n_%02d.PNG d.y4m e.MP4")
        .json();
    let formats: Vec<_> = report["outputs"]
        .as_array()
        .unwrap()
        .iter()
        .map(|output| output["format"].as_str().unwrap())
        .collect();
    assert_eq!(
        formats,
        [
            "gif",
            "png",
            "webp",
            "png-sequence",
            "png-sequence",
            "png-sequence",
            "y4m",
            "mp4"
        ]
    );
    assert_eq!(
        report["outputs"][0]["bytes"],
        sandbox.read("deep/er/A.GIF").len()
    );
    assert_eq!(
        sandbox.names("existing"),
        ["frame_0000.png", "frame_0001.png", "keep.txt"]
    );
    assert_eq!(
        sandbox.names(""),
        [
            "b.Apng", "c.WEBP", "d.y4m", "deep", "e.MP4", "existing", "n_00.PNG", "n_01.PNG", "new"
        ]
    );
}

#[test]
fn one_frame_is_a_plain_png() {
    let sandbox = Sandbox::new();
    sandbox.ok("--frames 1 --fps 100 a.png");
    let decoded = decode(&sandbox.path("a.png"));
    assert_eq!((decoded.frames.len(), decoded.milliseconds.len()), (1, 0));
}

#[test]
fn a_file_cannot_also_be_a_frame() {
    let sandbox = Sandbox::new();
    sandbox.refuses(
        "--size 8 --frames 3 run/ run/frame_0002.png",
        &["also a frame"],
    );
    sandbox.ok("--size 8 --frames 3 run/ run/frame_0003.png");

    // The budget cuts the video short of that frame, but not the sequence.
    let budget = "--size 16 --frames 30 --scale 1 --max-bytes 8000 --no-recipe";
    sandbox.refuses(
        &format!("{budget} a.y4m m/ m/frame_0025.png"),
        &["also a frame"],
    );
}

#[test]
fn names_that_differ_in_case_clash_where_they_are_one_file() {
    let sandbox = Sandbox::new();
    let job = "--size 8 --frames 2 a.gif A.GIF";

    if cfg!(any(windows, target_os = "macos")) {
        sandbox.refuses(job, &["named twice"]);
    } else {
        sandbox.ok(job);
        assert_eq!(sandbox.names(""), ["A.GIF", "a.gif"]);
    }
}

#[test]
fn a_name_in_another_case_is_a_frame_only_where_the_system_says_so() {
    for outputs in ["f_%d.png F_0.png", "F_%d.PNG f_0.png"] {
        let sandbox = Sandbox::new();
        let job = format!("--size 8 --frames 2 {outputs}");

        if cfg!(any(windows, target_os = "macos")) {
            sandbox.refuses(&job, &["is also a frame"]);
        } else {
            sandbox.ok(&job);
            assert_eq!(sandbox.names("").len(), 3);
        }
    }
}

#[test]
fn the_null_device_takes_an_output() {
    let sandbox = Sandbox::new();
    let device = if cfg!(windows) { "NUL" } else { "/dev/null" };

    sandbox.ok(&format!("--size 8 --frames 2 --format gif {device}"));

    assert!(sandbox.names("").is_empty());
}

#[test]
#[cfg(unix)]
fn links_and_permissions_survive() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::new();
    let mode = |name: &str| {
        fs::metadata(sandbox.path(name))
            .unwrap()
            .permissions()
            .mode()
    };
    sandbox.write("plain", "");
    sandbox.write("real.gif", "");
    fs::set_permissions(sandbox.path("real.gif"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.gif", sandbox.path("link.gif")).unwrap();

    sandbox.ok("--frames 1 link.gif new.gif");

    assert!(sandbox.path("link.gif").is_symlink());
    assert!(sandbox.read("real.gif") == sandbox.read("new.gif"));
    assert_eq!(mode("real.gif") & 0o777, 0o640);
    assert_eq!(mode("new.gif"), mode("plain"));
    assert_eq!(
        sandbox.names(""),
        ["link.gif", "new.gif", "plain", "real.gif"]
    );
}

/// Asserts that the command, an update and a manifest all accept these outputs, or all refuse them.
#[track_caller]
fn assert_can_share_a_folder(first: &str, second: &str, frames: u32, expected: bool) {
    let flags = format!("--size 8 --frames {frames} {first} {second}");
    let manifest = format!(
        "[defaults]\nsize = 8\nframes = {frames}\n\
         [[asset]]\noutput = '{first}'\n[[asset]]\noutput = '{second}'\n"
    );

    for job in [&flags, &format!("check --update {flags}"), "build"] {
        let sandbox = Sandbox::new();
        sandbox.write("lifegif.toml", &manifest);
        if expected {
            sandbox.ok(job);
            sandbox.ok("build --check");
        } else {
            sandbox.refuses(job, &["also a frame"]);
        }
    }
}

#[test]
fn no_two_outputs_share_a_frame() {
    for (one, other, frames, expected) in [
        ("g/a%d.png", "g/a1%d.png", 12, false),
        ("g/a%d.png", "g/a1%d.png", 9, true),
        ("g/a%d.png", "g/a%d1.png", 12, false),
        ("g/a%d.png", "g/../g/a%02d.png", 11, false),
        ("g/a%d.png", "g/a%03d.png", 12, true),
        ("g/a%d.png", "h/a1%d.png", 12, true),
        ("dd/", "dd/frame_0%03d1.png", 3, true),
        ("dd/", "dd/frame_00%d1.png", 3, false),
        ("dd/", "dd/frame_0001.png", 3, false),
        ("dd/", "dd/frame_0007.png", 3, true),
    ] {
        assert_can_share_a_folder(one, other, frames, expected);
        assert_can_share_a_folder(other, one, frames, expected);
    }
}

#[test]
fn a_plot_cannot_also_be_a_frame() {
    let job = "--size 8 --frames 3 run/ --plot run/frame_0001.png";
    Sandbox::new().refuses(job, &["also a frame"]);
}

#[test]
fn a_golden_is_not_followed_by_a_file_that_it_would_remove() {
    let job = "check --update --size 8 --frames 10 a1%d.png a%d.png";
    Sandbox::new().refuses(job, &["a10.png", "also a frame"]);
}

#[test]
fn a_shortened_golden_does_not_remove_the_frames_of_another() {
    let sandbox = Sandbox::new();
    sandbox.ok("--pattern glider --frames 10 'g/a%d.png' 'g/a1%d.png'");

    let update = "check --update --pattern glider --frames 8 'g/a1%d.png' 'g/a%d.png'";
    sandbox.run(update).expect(2, &["a10.png"]);

    assert_eq!(sandbox.names("g").len(), 20);
}
