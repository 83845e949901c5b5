//! The recipe in an MP4 or WebM file, and what `info`, `--from` and `build --check` make of it.

use serde_json::json;

use crate::support::Sandbox;

/// Its caption has every character that ffmpeg's file of tags treats specially.
const JOB: &str =
    r"--size 15x7 --scale 5 --frames 6 --fps 25 --hold-last 200 --quality 80 --caption 'a=b;#\\é'";

fn assert_is_made_again(file: &str, encoder: &str, frames: u64) {
    let sandbox = Sandbox::new();
    let said = sandbox
        .ok(&format!("{JOB} {encoder} --json {file} a.gif"))
        .json();
    let original = sandbox.read(file);

    let info = sandbox.ok(&format!("info --json {file}")).json();
    assert_eq!(info["width"], said["outputs"][0]["width"]);
    assert_eq!(info["height"], said["outputs"][0]["height"]);
    assert_eq!([&info["frames"], &info["duration_ms"]], [frames, 440]);
    assert_eq!(info["recipe"]["quality"], "80");

    let from_video = sandbox.ok(&format!("--from {file} b.gif"));
    assert!(
        !from_video.stderr.contains("warning"),
        "{}",
        from_video.stderr
    );
    assert!(sandbox.read("b.gif") == sandbox.read("a.gif"));

    let command = info["command"].as_str().unwrap();
    std::fs::remove_file(sandbox.path(file)).unwrap();
    sandbox.ok(&format!(
        "{} {encoder}",
        command.strip_prefix("lifegif ").unwrap()
    ));
    assert!(sandbox.read(file) == original);
}

#[test]
fn an_mp4_is_made_again_from_its_recipe() {
    assert_is_made_again("a.mp4", "", 6);
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_video_from_ffmpeg_is_made_again_from_its_recipe() {
    // At a constant rate, the hold is five more frames.
    assert_is_made_again("a.mp4", "--video-encoder ffmpeg", 11);
    assert_is_made_again("a.webm", "", 11);
}

fn write_manifest(sandbox: &Sandbox, file: &str, keys: &str) {
    sandbox.write(
        "lifegif.toml",
        format!("[[asset]]\noutput = '{file}'\npattern = 'in.rle'\n{keys}"),
    );
}

/// A sandbox in which this video has been built.
fn built(file: &str, keys: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("in.rle", "bo$2bo$3o!");
    write_manifest(&sandbox, file, keys);
    sandbox.ok("build");
    sandbox
}

fn assert_staleness_is_found(file: &str) {
    let sandbox = built(file, "frames = 4");
    let fresh = sandbox.ok("build --check");
    assert_eq!(fresh.stderr, format!("{file}: ok, 4 frames\n"));

    for (keys, change) in [
        ("frames = 5", "--frames"),
        ("frames = 4\ntheme = 'light'", "--theme"),
        ("frames = 4\nquality = 90", "--quality"),
    ] {
        write_manifest(&sandbox, file, keys);
        sandbox
            .run("build --check")
            .expect(1, &[change, "to update"]);
    }

    write_manifest(&sandbox, file, "frames = 4");
    sandbox.write("in.rle", "3o$2bo$bo!");
    let ran = sandbox.run("build --check --json").expect(1, &[]);
    let difference = &ran.json()["results"][0]["differences"][0];
    assert_eq!(difference["kind"], "recipe");
    assert_eq!(
        difference["message"],
        "it was made before a change to the starting cells"
    );

    sandbox.ok("build");
    sandbox.ok("build --check");
}

fn assert_damage_is_found(file: &str) {
    let sandbox = built(file, "frames = 4");
    let video = sandbox.read(file);

    for length in (12..video.len()).step_by(video.len() / 12) {
        sandbox.write(file, &video[..length]);
        sandbox.run("build --check").expect(2, &["cut short"]);
    }
    for junk in ["junk", "", "YUV4MPEG2 W2 H2"] {
        sandbox.write(file, junk);
        sandbox
            .run("build --check")
            .expect(2, &["it is no", "video"]);
    }

    sandbox.ok("build");
    assert!(sandbox.read(file) == video);
}

#[test]
fn build_fails_an_mp4_that_is_stale_or_damaged() {
    assert_staleness_is_found("a.mp4");
    assert_damage_is_found("a.mp4");
}

#[test]
#[ignore = "needs ffmpeg"]
fn build_fails_a_webm_that_is_stale_or_damaged() {
    assert_staleness_is_found("a.webm");
    assert_damage_is_found("a.webm");
}

#[test]
fn raw_video_need_only_be_a_video() {
    let sandbox = built("a.y4m", "frames = 2");
    assert!(!sandbox.ok("build --check").stderr.contains("warning"));

    sandbox.write("a.y4m", "junk");
    sandbox.run("build --check").expect(2, &["no Y4M video"]);
}

#[test]
fn a_video_with_no_recipe_passes_with_a_warning_unless_none_is_wanted() {
    let sandbox = built("a.mp4", "frames = 4\nno-recipe = true");
    assert!(!sandbox.ok("build --check").stderr.contains("warning"));
    sandbox.refuses("info a.mp4", &["carries no recipe"]);

    write_manifest(&sandbox, "a.mp4", "frames = 4");
    let ran = sandbox
        .ok("build --check --json")
        .expect(0, &["warning", "carries no recipe"]);
    assert_eq!(ran.json()["results"][0]["status"], json!("skipped"));
}

#[test]
fn choices_and_budgets_do_not_make_a_video_stale() {
    let budget = "size = 40\np = 0.4\nscale = 5\nframes = 30\nmax-bytes = 9000";
    for keys in ["auto = true\npixels = '96x64'", budget] {
        built("a.mp4", keys).ok("build --check");
    }

    let sandbox = built("a.mp4", budget);
    assert_ne!(
        sandbox.ok("info --json a.mp4").json()["recipe"]["scale"],
        "5"
    );
    write_manifest(&sandbox, "a.mp4", &budget.replace("0.4", "0.5"));
    sandbox.run("build --check").expect(1, &["--p"]);
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_webm_keeps_its_recipe_behind_a_sound_track() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 8x6 --scale 8 --frames 5 a.webm");

    let with_sound = "-i a.webm -f lavfi -i sine=d=0.5 -map 1:a -map 0:v -c:v copy b.webm";
    sandbox.outside("ffmpeg", with_sound);

    let info = sandbox.ok("info --json b.webm").json();
    assert_eq!([&info["width"], &info["height"]], [64, 48]);
    assert_eq!(info["recipe"]["size"], "8x6");
}
