//! The lossless formats all hold the same animation.

use std::io;

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use crate::looks::{LOOKS, small};
use crate::support::decode::{decode, without_hidden_colors};
use crate::support::{Sandbox, animation, rendered};

const FILES: [&str; 3] = ["a.gif", "a.png", "a.webp"];

const DELAY_MS: u32 = 70;
const HOLD_LAST_MS: u32 = 500;
const DEFAULT_DELAY_MS: u32 = 200;

/// Every look, odd scales, a full palette, and frames that are empty or do not change.
fn jobs() -> Vec<String> {
    let mut looks = vec![
        "scale=3 size=21x9",
        "p=0",
        "p=0.95 dead=transparent",
        "rule=/2/256 theme=ember alive=white dead=black skip=200 size=40",
    ];
    for (_name, look) in LOOKS {
        looks.push(look);
    }

    let mut jobs = Vec::new();
    for look in looks {
        jobs.push(format!(
            "{} delay={DELAY_MS} hold-last={HOLD_LAST_MS}",
            small(look)
        ));
    }
    jobs
}

/// Writes [`FILES`] and the folder `frames` in one run, and returns the pixels that they should hold.
fn export(sandbox: &Sandbox, options: &str) -> Vec<Vec<u8>> {
    let animation = animation(options);

    let mut export = animation.export();
    for file in FILES {
        export = export.file(sandbox.path(file));
    }
    export.file(sandbox.path("frames/")).run().unwrap();

    rendered(&animation)
}

#[test]
fn one_run_gives_the_same_pixels_and_timing_in_every_format() {
    for options in jobs() {
        let sandbox = Sandbox::new();

        let frames = export(&sandbox, &options);

        let mut milliseconds = vec![DELAY_MS; frames.len()];
        milliseconds[frames.len() - 1] += HOLD_LAST_MS;
        for file in FILES {
            let decoded = decode(&sandbox.path(file));
            assert!(decoded.frames == frames, "{file}: {options}");
            assert_eq!(decoded.milliseconds, milliseconds, "{file}: {options}");
        }

        let stills = decode(&sandbox.path("frames"));
        assert!(stills.frames == frames, "{options}");
    }
}

#[test]
fn optimising_shrinks_files_and_changes_no_timeline() {
    let plain = Sandbox::new();
    let optimised = Sandbox::new();

    for options in [
        "size=32 frames=6 scale=4",
        "pattern=diehard skip=120 frames=30 scale=3",
        "size=20 frames=4 scale=4 dead=transparent trail=2",
    ] {
        let mut frames = export(&plain, &format!("{options} no-recipe=true"));
        export(
            &optimised,
            &format!("{options} no-recipe=true optimize=true"),
        );

        // Optimising merges equal frames in a row, and adds up their delays.
        let total_ms = DEFAULT_DELAY_MS * frames.len() as u32;
        frames.dedup();

        for file in FILES {
            let decoded = decode(&optimised.path(file));
            let decoded_ms: u32 = decoded.milliseconds.iter().sum();
            assert!(decoded.frames == frames, "{file}: {options}");
            assert_eq!(decoded_ms, total_ms, "{file}: {options}");

            let plain_bytes = plain.read(file).len();
            let optimised_bytes = optimised.read(file).len();
            assert!(optimised_bytes <= plain_bytes, "{file}: {options}");
        }
    }
}

#[test]
#[ignore = "needs ffmpeg and gifsicle"]
fn ffmpeg_and_gifsicle_decode_the_same_frames() {
    let mut jobs = jobs();
    jobs.push("size=300 frames=4".into());
    jobs.push("frames=20 optimize=true".into());

    for options in jobs {
        let sandbox = Sandbox::new();
        let frames = export(&sandbox, &options);

        for file in ["a.gif", "a.png"] {
            let to_rgba =
                format!("-v error -i {file} -fps_mode passthrough -f rawvideo -pix_fmt rgba -");
            let pixels = without_hidden_colors(sandbox.outside("ffmpeg", &to_rgba).stdout);
            assert!(pixels == frames.concat(), "{file}: {options}");
        }

        let gifsicle = sandbox.outside("gifsicle", "--unoptimize a.gif -o flat.gif");
        let flat = decode(&sandbox.path("flat.gif"));
        assert_eq!(gifsicle.stderr, "");
        assert!(flat.frames == frames, "{options}");
    }
}

#[test]
fn webp_announces_alpha_exactly_when_a_frame_uses_it() {
    const FLAGS_OFFSET: usize = 20;
    const HAS_ALPHA: u8 = 0x10;

    let sandbox = Sandbox::new();
    for (options, expected) in [
        ("", false),
        ("--dead transparent", true),
        // Unchanged pixels are left transparent.
        ("--optimize", true),
        ("--dead transparent --p 1 --rule B/S012345678", false),
    ] {
        sandbox.ok(&format!(
            "--size 32 --scale 3 --trail 4 --frames 6 {options} a.webp"
        ));

        let flags = sandbox.read("a.webp")[FLAGS_OFFSET];
        assert_eq!(flags & HAS_ALPHA != 0, expected, "{options}");
    }
}

/// The zlib stream of each frame of an APNG.
fn image_data(png: &[u8]) -> Vec<&[u8]> {
    const SIGNATURE_BYTES: usize = 8;

    let mut streams = Vec::new();
    let mut rest = &png[SIGNATURE_BYTES..];
    while let Some(length) = rest.first_chunk() {
        let end = 8 + u32::from_be_bytes(*length) as usize;
        match &rest[4..8] {
            b"IDAT" => streams.push(&rest[8..end]),
            // After its sequence number.
            b"fdAT" => streams.push(&rest[12..end]),
            _ => {}
        }
        rest = &rest[end + 4..];
    }
    streams
}

#[test]
fn png_is_about_as_small_as_zlib_makes_it_in_every_look() {
    let sandbox = Sandbox::new();

    for look in [
        "--p 0.2",
        "--p 0.2 --scale 1 --size 300",
        "--p 0.2 --trail 8 --grid gray",
        "--p 0.2 --scale 12 --shape circle",
        // Most rows here are cheap, and a few would cost many times as much without a wide search.
        "--p 0.05 --scale 5 --grid gray",
        "--p 0.05 --scale 8 --grid gray --lattice hex",
        "--p 0.05 --rule B2/S34H --lattice hex --theme lifewiki",
    ] {
        sandbox.ok(&format!("--seed 1 --frames 6 {look} a.png"));

        let mut our_bytes = 0;
        let mut zlib_bytes = 0;
        for stream in image_data(&sandbox.read("a.png")) {
            let mut again = ZlibEncoder::new(Vec::new(), Compression::default());
            io::copy(&mut ZlibDecoder::new(stream), &mut again).unwrap();

            our_bytes += stream.len();
            zlib_bytes += again.finish().unwrap().len();
        }

        let percent = 100 * our_bytes / zlib_bytes;
        assert!(percent < 105, "{look}: {percent}%");
    }
}
