//! Each output format passes its reference validator, over a seeded sweep of options.

use std::path::PathBuf;

use rand_mt::Mt;
use serde_json::Value;

use crate::support::decode::{decode, without_hidden_colors};
use crate::support::{Sandbox, animation, frames_of, offset_of, rendered};

/// A job takes one choice from each list.
type Choices = &'static [&'static [&'static str]];

const PICTURE_CHOICES: Choices = &[
    &[
        "size=1 scale=1",
        "size=7x3 scale=5",
        "size=32 scale=4",
        "size=21x40 scale=3",
        "size=90x61 scale=1",
    ],
    &["p=0", "p=0.2", "p=0.2", "p=0.5", "p=1"],
    &[
        "frames=1",
        "frames=2",
        "frames=7",
        "frames=4 direction=bounce",
    ],
    &[
        "",
        "",
        "dead=transparent",
        "alive=transparent dead=navy",
        "theme=ember",
    ],
    &["", "", "trail=6", "age=true", "rule=fireworks"],
    &["", "optimize=true"],
    &[
        "",
        "plays=1",
        "plays=3 fps=30",
        "hold-last=900 no-recipe=true",
    ],
];

/// Jobs that the choices are too small to reach.
const PICTURE_JOBS: [&str; 8] = [
    // More LZW codes than stb_image takes between clear codes, with few colours and with many.
    "size=256 frames=3",
    "trail=6 frames=8",
    "size=400 scale=1 p=0.5 frames=2 dead=transparent",
    "size=200 scale=1 rule=/2/256 theme=ember skip=200 frames=2",
    // An opaque WebP whose frames use alpha for unchanged pixels.
    "size=32 scale=3 trail=4 frames=6 optimize=true",
    "size=20 frames=4 scale=9 shape=circle gap=1 grid=#444 trail=3 optimize=true",
    "size=200 scale=1/5 frames=3",
    "size=20 scale=3 frames=3 caption={generation}",
];

const VIDEO_CHOICES: Choices = &[
    &[
        "size=1 scale=1",
        "size=7x3 scale=5",
        "size=32 scale=4",
        "size=131x77 scale=1",
        "size=300x9 scale=2",
    ],
    &["p=0", "p=0.2", "p=0.5"],
    &["frames=1", "frames=5", "frames=12"],
    &["fps=1", "fps=25", "fps=60", "fps=240", "delay=1"],
    &["quality=1", "quality=60", "quality=100"],
    &["", "trail=4", "theme=neon"],
];

/// Jobs whose level is set by the macroblock rate, and by the bit rate.
const VIDEO_JOBS: [&str; 2] = [
    "size=32 scale=8 p=0 frames=4 fps=500",
    "size=160 scale=1 p=0.5 frames=4 fps=60 quality=100",
];

/// The fixed jobs, and then `count` drawn ones, the same every time.
fn jobs(fixed: &[&str], choices: Choices, count: usize) -> Vec<String> {
    let mut random = Mt::new(1);
    let mut jobs: Vec<String> = fixed.iter().map(|job| job.to_string()).collect();

    for seed in 0..count {
        let mut job = format!("seed={seed}");
        for list in choices {
            let choice = list[random.next_u32() as usize % list.len()];
            job = format!("{job} {choice}");
        }
        jobs.push(job);
    }
    jobs
}

/// Asserts that the pixels are those of the frames. Equal frames in a row may have been merged.
#[track_caller]
fn assert_shows(pixels: Vec<u8>, frames: &[Vec<u8>], context: &str) {
    let pixels = without_hidden_colors(pixels);
    let mut found: Vec<&[u8]> = pixels.chunks(frames[0].len()).collect();
    let mut expected: Vec<&[u8]> = frames.iter().map(Vec::as_slice).collect();

    if context.contains("optimize=true") {
        found.dedup();
        expected.dedup();
    }
    assert!(found == expected, "{context}");
}

/// Compiles the program that decodes with stb_image, and returns its path.
fn compile_stb_frames(sandbox: &Sandbox) -> PathBuf {
    sandbox.write("stb_frames.c", include_str!("support/stb_frames.c"));
    sandbox.outside(
        "cc",
        "-DSTB_IMAGE_IMPLEMENTATION stb_frames.c -o stb_frames -lm",
    );
    sandbox.path("stb_frames")
}

/// The paths of the files in a folder, as arguments.
fn files_in(sandbox: &Sandbox, folder: &str) -> String {
    let paths: Vec<String> = sandbox
        .names(folder)
        .iter()
        .map(|name| format!("{folder}/{name}"))
        .collect();
    paths.join(" ")
}

#[test]
#[ignore = "needs libstb-dev and a C compiler"]
fn stb_image_decodes_every_gif_and_png() {
    let tools = Sandbox::new();
    let stb_frames = compile_stb_frames(&tools);
    let stb_frames = stb_frames.to_str().unwrap();

    for job in jobs(&PICTURE_JOBS, PICTURE_CHOICES, 40) {
        let sandbox = Sandbox::new();
        let animation = animation(&job);
        let frames = rendered(&animation);

        // The optimised jobs are small. Large ones are allowed past stb_image's limit.
        animation.save(sandbox.path("a.gif")).unwrap();
        let gif_pixels = sandbox.outside(stb_frames, "a.gif").stdout;
        assert_shows(gif_pixels, &frames, &format!("GIF: {job}"));

        // stb_image reads only the first frame of an APNG.
        animation.save(sandbox.path("a.png")).unwrap();
        let png_pixels = sandbox.outside(stb_frames, "a.png").stdout;
        assert_shows(png_pixels, &frames[..1], &format!("PNG: {job}"));
    }
}

#[test]
#[ignore = "needs pngcheck"]
fn pngcheck_accepts_every_png() {
    for job in jobs(&PICTURE_JOBS, PICTURE_CHOICES, 40) {
        let sandbox = Sandbox::new();
        let animation = animation(&job);
        animation
            .export()
            .file(sandbox.path("a.png"))
            .file(sandbox.path("frames/"))
            .run()
            .unwrap();

        let files = format!("a.png {}", files_in(&sandbox, "frames"));
        let complaints = sandbox.outside("pngcheck", &format!("-q {files}"));
        assert_eq!(complaints.text(), "", "{job}");

        // pngcheck does not look inside an APNG's later frames.
        let pixels = decode(&sandbox.path("a.png")).frames.concat();
        assert_shows(pixels, &rendered(&animation), &job);
    }
}

#[test]
#[ignore = "needs libwebp's tools"]
fn libwebp_accepts_every_webp() {
    for job in jobs(&PICTURE_JOBS, PICTURE_CHOICES, 40) {
        let sandbox = Sandbox::new();
        let animation = animation(&job);
        animation.save(sandbox.path("a.webp")).unwrap();

        let report = sandbox.outside("webpinfo", "-diag a.webp");
        assert!(
            report.text().contains("No error detected."),
            "{job}: {}",
            report.text()
        );
        for line in report.text().lines().chain(report.stderr.lines()) {
            let is_about_the_recipe = line.contains("Unknown chunk");
            assert!(
                !line.starts_with("Warning") || is_about_the_recipe,
                "{job}: {line}"
            );
        }
        sandbox.outside("webpmux", "-info a.webp");

        // `dwebp` reads only stills. The first frame is one, and covers the whole picture.
        let frames = rendered(&animation);
        sandbox.outside("webpmux", "-get frame 1 a.webp -o first.webp");
        let pam = sandbox
            .outside("dwebp", "-quiet -pam first.webp -o -")
            .stdout;
        let header_end = b"ENDHDR\n";
        let start = offset_of(header_end, &pam).unwrap() + header_end.len();
        assert_shows(pam[start..].to_vec(), &frames[..1], &job);

        let pixels = decode(&sandbox.path("a.webp")).frames.concat();
        assert_shows(pixels, &frames, &job);
    }
}

#[test]
#[ignore = "needs libwebp's tools"]
fn webp_is_about_as_small_as_libwebp_can_make_it() {
    // The most that it may take, in percent of libwebp's bytes, by default and when optimised.
    for (look, most, most_optimised) in [
        ("--scale 8", 98, 98),
        ("--scale 1 --size 200", 103, 101),
        ("--scale 3", 103, 101),
        ("--scale 10", 103, 101),
        ("--trail 8 --grid gray", 110, 101),
    ] {
        let sandbox = Sandbox::new();
        let job = format!("--seed 1 --skip 20 --frames 6 --no-recipe {look}");
        sandbox.ok(&format!("{job} ours.webp frames/"));
        sandbox.ok(&format!("{job} --optimize optimised.webp"));

        let frames = files_in(&sandbox, "frames");
        sandbox.outside("img2webp", &format!("-min_size {frames} -o theirs.webp"));

        let their_bytes = sandbox.read("theirs.webp").len();
        for (file, most) in [("ours.webp", most), ("optimised.webp", most_optimised)] {
            let percent = (100 * sandbox.read(file).len()).div_ceil(their_bytes);
            assert!(percent <= most, "{file}: {look}: {percent}%");
        }
    }
}

#[test]
#[ignore = "needs libwebp's tools"]
fn a_webp_of_one_frame_keeps_its_time() {
    let sandbox = Sandbox::new();
    sandbox.ok("glider --frames 1 --delay 700 a.webp");

    let report = sandbox.outside("webpinfo", "a.webp");

    assert!(report.text().contains("Duration: 700"), "{}", report.text());
}

/// The first frame of a job as a PNG has it, and as librsvg draws the SVG.
fn first_frame_and_librsvgs(job: &str) -> (Vec<u8>, Vec<u8>) {
    let sandbox = Sandbox::new();
    animation(job).save(sandbox.path("a.svg")).unwrap();

    let complaints = sandbox.outside("rsvg-convert", "a.svg -o a.png").stderr;

    assert_eq!(complaints, "", "{job}");
    let drawn = decode(&sandbox.path("a.png")).frames.remove(0);
    (rendered(&animation(job)).remove(0), drawn)
}

#[test]
#[ignore = "needs rsvg-convert"]
fn librsvg_draws_the_exact_pixels_of_square_cells() {
    const GAP_CHOICES: Choices = &[
        &["size=1", "size=7x3", "size=20"],
        &["scale=5", "scale=8", "scale=18"],
        &["gap=1", "gap=2", "gap=3"],
        &["p=0.3", "p=1"],
        &["frames=1", "frames=3"],
        &["", "grid=teal", "border=true padding=3", "mark=0,0"],
        &[
            "",
            "dead=transparent",
            "alive=transparent",
            "trail=3 skip=4",
        ],
    ];

    let mut all = jobs(&[], PICTURE_CHOICES, 40);
    all.extend(jobs(&[], GAP_CHOICES, 40));
    for job in all {
        let (expected, drawn) = first_frame_and_librsvgs(&job);
        assert!(drawn == expected, "{job}");
    }
}

#[test]
#[ignore = "needs rsvg-convert"]
fn librsvg_draws_round_cells_hexagons_and_text() {
    // Two renderers may smooth an edge this differently. A missing cell or letter differs by more.
    const SMOOTHING: u8 = 130;

    for look in [
        "shape=circle scale=9",
        "shape=circle gap=2 grid=gray scale=12",
        "shape=rounded gap=1 scale=16",
        "shape=rounded scale=5",
        "rule=B2/S34H scale=12 gap=1",
        "scale=20 gap=1 counts=true label=1,1=Go caption=Soup font=sans",
    ] {
        let job = format!("size=12 p=0.4 seed=2 frames=2 {look}");
        let (expected, drawn) = first_frame_and_librsvgs(&job);

        assert_eq!(drawn.len(), expected.len(), "{look}");
        let distances = drawn.iter().zip(&expected).map(|(a, b)| a.abs_diff(*b));
        let furthest = distances.max().unwrap();
        assert!(furthest <= SMOOTHING, "{look}: {furthest}");
    }
}

/// Decodes a whole video with ffprobe, which must have no complaint, and returns what it found.
fn probe(sandbox: &Sandbox, file: &str, job: &str) -> Value {
    let strict = "-v warning -err_detect +crccheck+bitstream+buffer+explode";
    let ran = sandbox.outside(
        "ffprobe",
        &format!("{strict} -count_frames -show_streams -of json {file}"),
    );
    assert_eq!(ran.stderr, "", "{file}: {job}");

    ran.json()["streams"][0].take()
}

/// Asserts that a video has all the frames of an animation, at its size once that is padded.
fn assert_holds(stream: &Value, job: &str, least_side: u32) {
    let frames = frames_of(&animation(job));
    let padded = |side: u32| side.next_multiple_of(2).max(least_side);

    assert_eq!(stream["width"], padded(frames[0].width()), "{job}");
    assert_eq!(stream["height"], padded(frames[0].height()), "{job}");
    assert_eq!(stream["nb_read_frames"], frames.len().to_string(), "{job}");
    assert_eq!(stream["pix_fmt"], "yuv420p", "{job}");
}

/// Asserts that an MP4 file keeps to its level. x264 knows the levels, and warns when it is told to
/// use one for a size, frame rate or bit rate that it does not allow.
fn assert_level_suffices(sandbox: &Sandbox, file: &str, stream: &Value, job: &str) {
    let level = &stream["level"];
    let size = format!("{}x{}", stream["width"], stream["height"]);
    let rate = stream["r_frame_rate"].as_str().unwrap();
    let bit_rate: u64 = stream["bit_rate"].as_str().unwrap().parse().unwrap();
    // x264 counts in whole kbit/s.
    let bit_rate = bit_rate.max(1000);

    let source = format!("-f lavfi -i color=size={size}:rate={rate} -frames:v 1");
    let limits =
        format!("-profile:v main -level {level} -refs 1 -bf 0 -maxrate {bit_rate} -bufsize 100k");
    let ran = sandbox.outside(
        "ffmpeg",
        &format!("-v warning {source} -c:v libx264 {limits} -f null -"),
    );
    assert!(
        !ran.stderr.contains("level limit"),
        "{file}: {job}: {}",
        ran.stderr
    );

    // ffprobe reports the level of the SPS. `avcC` has a copy in its fourth byte.
    let bytes = sandbox.read(file);
    let name_offset = offset_of(b"avcC", &bytes).unwrap();
    assert_eq!(*level, bytes[name_offset + 7], "{file}: {job}");
}

#[test]
#[ignore = "needs ffmpeg"]
fn ffprobe_accepts_every_video() {
    for job in jobs(&VIDEO_JOBS, VIDEO_CHOICES, 6) {
        let sandbox = Sandbox::new();
        for file in ["a.mp4", "a.webm", "a.y4m"] {
            animation(&job).save(sandbox.path(file)).unwrap();
        }
        animation(&format!("{job} video-encoder=ffmpeg"))
            .save(sandbox.path("x264.mp4"))
            .unwrap();

        // The built-in encoder needs one whole macroblock.
        for (file, least_side) in [("a.mp4", 16), ("x264.mp4", 2), ("a.webm", 2), ("a.y4m", 2)] {
            let stream = probe(&sandbox, file, &job);
            assert_holds(&stream, &job, least_side);
            if file.ends_with(".mp4") {
                assert_level_suffices(&sandbox, file, &stream, &job);
            }
        }
    }
}
