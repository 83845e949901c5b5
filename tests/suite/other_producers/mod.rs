//! Files from Pillow, ffmpeg, gifsicle and libwebp compare by what they show.

mod gif_quirks;
mod moved_recipes;

use std::time::Duration;

use lifegif::Clip;
use serde_json::{Value, json};

use crate::support::Sandbox;

const JOB: &str = "--size 20 --p 0.3 --scale 3 --frames 12 --alive white --dead black";

/// Asserts that the file shows the job, and that a different job would be told from it.
#[track_caller]
fn assert_shows_job(sandbox: &Sandbox, extra: &str, file: &str) {
    sandbox.ok(&format!("check {JOB} {extra} {file}"));

    let other_rule = sandbox.run(&format!("check {JOB} {extra} --rule highlife {file}"));
    other_rule.expect(1, &["first at"]);
}

#[test]
#[ignore = "needs gifsicle"]
fn gifsicles_rewrites_pass() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{JOB} ours.gif"));

    for options in [
        "-O1",
        "-O2",
        "-O3",
        "-O3 --interlace",
        "-U --disposal=background",
        "-U --disposal=previous",
        "-U --disposal=none",
    ] {
        sandbox.outside("gifsicle", &format!("{options} ours.gif -o theirs.gif"));

        assert_shows_job(&sandbox, "", "theirs.gif");
        sandbox.ok("check theirs.gif");
    }
}

/// A sandbox with the job's frames in the folder `in`, for another program to encode.
fn with_frames(look: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{JOB} {look} in/"));
    sandbox
}

fn encode_with_ffmpeg(sandbox: &Sandbox, options: &str, file: &str) {
    let input = "-framerate 5 -i in/frame_%04d.png";
    sandbox.outside("ffmpeg", &format!("-v error {input} {options} {file}"));
}

#[test]
#[ignore = "needs ffmpeg"]
fn ffmpegs_files_pass() {
    let sandbox = with_frames("");
    let local_palettes =
        "-lavfi split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1";

    for (options, file) in [
        ("-pix_fmt gray", "plain.gif"),
        (local_palettes, "local.gif"),
        ("-pix_fmt rgba -plays 0", "full.apng"),
        ("-pix_fmt ya8", "grey%d.png"),
    ] {
        encode_with_ffmpeg(&sandbox, options, file);

        assert_shows_job(&sandbox, "", file);
    }
}

#[test]
#[ignore = "needs img2webp"]
fn libwebps_files_pass() {
    let sandbox = with_frames("");
    let mut arguments = String::from("-min_size -d 200");
    for name in sandbox.names("in") {
        arguments.push_str(&format!(" in/{name}"));
    }

    sandbox.outside("img2webp", &format!("{arguments} -o small.webp"));

    assert_shows_job(&sandbox, "", "small.webp");
}

#[test]
#[ignore = "needs ffmpeg"]
fn lossy_animated_webp_is_read() {
    let sandbox = with_frames("");
    encode_with_ffmpeg(&sandbox, "-c:v libwebp_anim", "lossy.webp");
    assert_eq!(sandbox.ok("info --json lossy.webp").json()["frames"], 12);

    // The `image` crate's own walk through the file gives the first frame to compare with.
    let first = image::open(sandbox.path("lossy.webp")).unwrap();
    first.into_rgba8().save(sandbox.path("first.png")).unwrap();
    let ran = sandbox.run("diff --json first.png lossy.webp");
    let report = ran.expect(1, &[]).json();

    // The pixels agree, which leaves only the number of frames to differ.
    let differences = report["results"][0]["differences"].as_array().unwrap();
    assert_eq!(differences.len(), 1, "{report}");
    assert_eq!(differences[0]["kind"], "length");
}

#[test]
#[ignore = "needs ffmpeg"]
fn interlaced_png_passes() {
    const INTERLACE_METHOD_OFFSET: usize = 28;
    const ADAM7: u8 = 1;
    let sandbox = with_frames("");

    for pixel_format in ["rgb24", "gray"] {
        let files = format!("{pixel_format}-%d.png");
        let options = format!("-flags +ildct -pix_fmt {pixel_format}");
        encode_with_ffmpeg(&sandbox, &options, &files);

        let first = sandbox.read(&format!("{pixel_format}-1.png"));
        assert_eq!(first[INTERLACE_METHOD_OFFSET], ADAM7);
        assert_shows_job(&sandbox, "", &files);
    }
}

/// Saves the job's frames with Pillow, given its settings as JSON, and asserts what the file shows.
fn assert_pillows_file_passes(look: &str, file: &str, settings: Value) {
    let sandbox = with_frames(look);
    sandbox.write("pillow_save.py", include_str!("pillow_save.py"));

    sandbox.outside("python3", &format!("pillow_save.py {file} '{settings}'"));

    assert_shows_job(&sandbox, look, file);
}

#[test]
#[ignore = "needs Python with Pillow"]
fn pillows_opaque_files_pass() {
    for (file, settings) in [
        ("a.gif", json!({"disposal": 1})),
        ("a.gif", json!({"disposal": 2, "interlace": true})),
        ("a.gif", json!({"disposal": 0, "include_color_table": true})),
        ("a.png", json!({"blend": 1})),
        ("a.png", json!({"disposal": 2})),
    ] {
        assert_pillows_file_passes("", file, settings);
    }
}

#[test]
#[ignore = "needs Python with Pillow"]
fn pillows_transparent_files_pass() {
    for (file, settings) in [
        ("a.gif", json!({"disposal": 2})),
        ("a.png", json!({"disposal": 1})),
        ("a.webp", json!({"lossless": true})),
    ] {
        assert_pillows_file_passes("--dead transparent", file, settings);
    }
}

#[test]
fn each_disposal_method_acts_on_its_own_rectangle() {
    use gif::DisposalMethod::{Background, Keep, Previous};
    const DARK: [u8; 4] = [10, 10, 10, 255];
    const LIGHT: [u8; 4] = [20, 20, 20, 255];
    const CLEAR: [u8; 4] = [0; 4];

    // Each frame's left edge, palette indexes and disposal method.
    let patches = [
        (0, vec![0, 0, 0], Keep),
        (0, vec![1], Previous),
        (1, vec![1], Background),
        (2, vec![1], Keep),
    ];
    let shown = [
        [DARK, DARK, DARK],
        [LIGHT, DARK, DARK],
        [DARK, LIGHT, DARK],
        [DARK, CLEAR, LIGHT],
    ];

    let palette = [&DARK[..3], &LIGHT[..3]].concat();
    let mut encoder = gif::Encoder::new(Vec::new(), 3, 1, &palette).unwrap();
    for (left, indexes, dispose) in patches {
        let mut frame = gif::Frame::from_indexed_pixels(indexes.len() as u16, 1, indexes, None);
        frame.left = left;
        frame.dispose = dispose;
        frame.delay = 5;
        encoder.write_frame(&frame).unwrap();
    }
    let sandbox = Sandbox::new();
    sandbox.write("a.gif", encoder.into_inner().unwrap());

    let delay = Duration::from_millis(50);
    let mut expected = Clip::new(3, 1).plays(1);
    for pixels in shown {
        expected.push(pixels.as_flattened(), delay).unwrap();
    }
    let comparison = expected.compare(sandbox.path("a.gif")).unwrap();

    assert!(comparison.is_match(), "{comparison}");
}
