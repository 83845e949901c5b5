//! MP4, WebM and Y4M.

use crate::support::naive::Board;
use crate::support::{Sandbox, run};

fn without_ffmpeg(sandbox: &Sandbox, arguments: &str) -> crate::support::Ran {
    run(sandbox.command(arguments).env("PATH", ""), b"")
}

#[test]
fn mp4_needs_nothing_installed_and_is_silent() {
    let sandbox = Sandbox::new();
    assert_eq!(
        without_ffmpeg(&sandbox, "--size 5 --scale 3 --frames 3 --quiet a.mp4")
            .expect(0, &[])
            .stderr,
        ""
    );
    let file = sandbox.read("a.mp4");
    let place = |name: &[u8]| file.windows(4).position(|window| window == name).unwrap();
    assert!(place(b"ftyp") < place(b"moov") && place(b"moov") < place(b"mdat"));
}

#[test]
fn a_missing_ffmpeg_is_reported_before_any_work() {
    let sandbox = Sandbox::new();
    for output in ["a.webm", "--video-encoder ffmpeg a.mp4"] {
        without_ffmpeg(
            &sandbox,
            &format!("--skip 900000000000 --seamless a.gif {output}"),
        )
        .expect(2, &["apt-get install ffmpeg"]);
        assert_eq!(sandbox.names("").len(), 0);
    }
}

#[test]
#[cfg(unix)]
fn a_dying_ffmpeg_has_its_last_words_shown() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::new();
    // A second process writes the script, or a test that forks meanwhile could hold it open.
    sandbox.write("script", "#!/bin/sh\necho 'Unknown encoder' >&2\nexit 1\n");
    sandbox.outside("sh", "-c 'mkdir bin tmp; cp script bin/ffmpeg'");
    std::fs::set_permissions(
        sandbox.path("bin/ffmpeg"),
        std::fs::Permissions::from_mode(0o755),
    )
    .unwrap();
    for frames in ["--size 1 --frames 1", "--frames 100"] {
        let mut command = sandbox.command(&format!("{frames} a.webm"));
        run(
            command
                .env("PATH", sandbox.path("bin"))
                .env("TMPDIR", sandbox.path("tmp")),
            b"",
        )
        .expect(2, &["a.webm", "Unknown encoder"]);
        assert_eq!(
            (sandbox.names("").len(), sandbox.names("tmp").len()),
            (3, 0)
        );
    }
}

#[test]
fn y4m_is_padded_bt709_with_holds_as_repeats() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 3x1 --p 1 --rule B/S012345678 --scale 1 --frames 2 --hold-last 100 --alive red --dead black a.y4m");
    let frame = b"FRAME\n\x3f\x3f\x3f\x10\x10\x10\x10\x10\x73\x7a\xb8\x9c";
    let header = b"YUV4MPEG2 W4 H2 F10:1 Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n";
    assert_eq!(
        sandbox.read("a.y4m"),
        [&header[..], &frame.repeat(5)].concat()
    );
}

fn probe(sandbox: &Sandbox, file: &str, entries: &str) -> String {
    sandbox
        .outside(
            "ffprobe",
            &format!("-v error -count_frames -show_entries {entries} -of csv=p=0 {file}"),
        )
        .text()
        .trim()
        .into()
}

#[test]
#[ignore = "needs ffmpeg"]
fn every_cell_of_a_video_is_recoverable() {
    let sandbox = Sandbox::new();
    let boards: Vec<Board> = Board::soup(45, 33, 0.35, 0).life().take(120).collect();
    let looks = [
        (4usize, "dark", [[13, 17, 23], [230, 237, 243]]),
        (5, "matplotlib", [[0x44, 1, 0x54], [0xfd, 0xe7, 0x25]]),
        (16, "neon", [[15, 10, 31], [125, 249, 255]]),
    ];
    for (scale, theme, colors) in looks {
        for (file, encoder) in [
            ("a.mp4", "builtin"),
            ("a.mp4", "ffmpeg"),
            ("a.webm", "builtin"),
        ] {
            sandbox.ok(&format!("--size 45x33 --p 0.35 --frames 120 --fps 30 --scale {scale} --theme {theme} --video-encoder {encoder} {file}"));
            let (width, height) = (
                (45 * scale).next_multiple_of(2),
                (33 * scale).next_multiple_of(2),
            );
            let facts = probe(
                &sandbox,
                file,
                "stream=width,height,pix_fmt,color_range,color_space,color_transfer,color_primaries,nb_read_frames",
            );
            assert_eq!(
                facts,
                format!("{width},{height},yuv420p,tv,bt709,bt709,bt709,120")
            );
            assert!(
                (probe(&sandbox, file, "format=duration")
                    .parse::<f64>()
                    .unwrap()
                    - 4.0)
                    .abs()
                    < 0.002
            );
            assert!(probe(&sandbox, file, "packet=flags").matches('K').count() >= 2);

            let pixels = sandbox
                .outside(
                    "ffmpeg",
                    &format!(
                        "-v error -i {file} -fps_mode passthrough -f rawvideo -pix_fmt rgb24 -"
                    ),
                )
                .stdout;
            let mut error = 0;
            for (board, frame) in boards.iter().zip(pixels.chunks(width * height * 3)) {
                for (cell, &alive) in board.cells.iter().enumerate() {
                    let centre = &frame[((cell / 45 * scale + scale / 2) * width
                        + cell % 45 * scale
                        + scale / 2)
                        * 3..][..3];
                    let distance = |color: [u8; 3]| {
                        color
                            .iter()
                            .zip(centre)
                            .map(|(a, b)| usize::from(a.abs_diff(*b)))
                            .sum::<usize>()
                    };
                    assert!(
                        distance(colors[usize::from(alive)])
                            < distance(colors[usize::from(!alive)]),
                        "{file} by {encoder}"
                    );
                    error += distance(colors[usize::from(alive)]);
                }
            }
            assert!(
                error < 120 * 45 * 33 * 3 * 6,
                "{file} by {encoder}: the colours are off by {error} in all"
            );
        }
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn holds_keep_their_length_in_video() {
    let sandbox = Sandbox::new();
    for (options, seconds) in [
        ("--frames 5 --hold-first 500 --hold-last 1250", "2.750000"),
        ("--frames 1 --delay 3000", "3.000000"),
    ] {
        sandbox.ok(&format!("--size 5 --scale 3 {options} a.mp4 a.webm"));
        for file in ["a.mp4", "a.webm"] {
            assert_eq!(
                probe(&sandbox, file, "stream=width,height:format=duration"),
                format!("16,16\n{seconds}"),
                "{file}"
            );
        }
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_file_name_is_never_an_option_or_a_protocol() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 8 --frames 2 -- -y.webm pipe:1.webm '$(touch x).webm'");
    assert_eq!(
        sandbox.names(""),
        ["$(touch x).webm", "-y.webm", "pipe:1.webm"]
    );
}

#[test]
fn quality_trades_bytes() {
    let sandbox = Sandbox::new();
    let sizes = [10, 60, 100].map(|quality| {
        sandbox
            .ok(&format!(
                "--size 32 --scale 5 --frames 9 --quality {quality} --format mp4 -"
            ))
            .stdout
            .len()
    });
    assert!(sizes[0] < sizes[1] && sizes[1] < sizes[2], "{sizes:?}");
}

/// Asserts that a job gives the same bytes with any number of threads.
fn assert_independent_of_threads(job: &str) {
    let sandbox = Sandbox::new();
    let with_one = sandbox.ok(&format!("{job} --threads 1 -")).stdout;

    for threads in [2, 7] {
        let with_more = sandbox.ok(&format!("{job} --threads {threads} -")).stdout;
        assert!(with_more == with_one, "{job} --threads {threads}");
    }
}

#[test]
fn mp4_bytes_do_not_depend_on_threads() {
    assert_independent_of_threads("--size 24 --scale 3 --frames 400 --format mp4");
}

#[test]
#[ignore = "needs ffmpeg"]
fn ffmpeg_bytes_do_not_depend_on_threads() {
    assert_independent_of_threads("--size 48 --scale 4 --frames 20 --format webm");
    assert_independent_of_threads(
        "--size 48 --scale 4 --frames 20 --format mp4 --video-encoder ffmpeg",
    );
}

#[test]
fn dense_noise_encodes_at_the_best_quality() {
    let sandbox = Sandbox::new();
    // Under this rule, every frame is new noise.
    let noise = "--p 0.5 --rule B1357/S1357 --frames 3 --quality 100 --scale 1";

    sandbox.ok("--size 512 --p .5 --quality 100 --frames 2 a.mp4");
    for size in ["16", "18", "34x130", "256"] {
        for colors in [
            "--alive white --dead black",
            "--alive yellow --dead blue",
            "--alive lime --dead magenta",
        ] {
            sandbox.ok(&format!("{noise} --size {size} {colors} a.mp4"));
        }
    }
}

#[test]
fn mp4_states_the_level_that_it_needs() {
    let sandbox = Sandbox::new();
    // 256x256 pixels are 256 macroblocks, which level 1.1 is the first to hold.
    let blank = "--size 32 --scale 8 --p 0 --frames 30";
    let noise = "--size 256 --scale 1 --p 0.5 --rule B1357/S1357 --frames 10 --quality 100";

    for (job, level) in [
        (format!("{blank} --fps 10"), 11),
        (format!("{blank} --fps 60"), 21),
        (format!("{blank} --fps 120"), 30),
        (format!("{blank} --fps 1000"), 42),
        // About 33 Mbit/s, between the 20 of level 4 and the 50 of level 4.1.
        (format!("{noise} --fps 60"), 41),
    ] {
        let file = sandbox.ok(&format!("{job} --format mp4 -")).stdout;
        let name_offset = file.windows(4).position(|name| name == b"avcC").unwrap();
        let configuration = &file[name_offset + 4..];
        let sps = &configuration[8..];

        assert_eq!(configuration[3], level, "{job}");
        assert_eq!(sps[3], level, "{job}");
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_level_raised_to_3_sets_the_flag_that_it_requires() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 31x17 --scale 10 --p 0 --frames 3 --fps 150 a.mp4");
    let trace = sandbox
        .outside("ffmpeg", "-i a.mp4 -c copy -bsf:v trace_headers -f null -")
        .stderr;

    for (field, value) in [
        (" level_idc ", "= 30"),
        (" direct_8x8_inference_flag ", "= 1"),
    ] {
        let line = trace.lines().find(|line| line.contains(field)).unwrap();
        assert!(line.ends_with(value), "{line}");
    }
}
