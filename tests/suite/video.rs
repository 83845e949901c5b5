//! MP4, WebM and Y4M.

use crate::support::naive::Board;
use crate::support::{Ran, Sandbox, offset_of, run};

/// Runs lifegif with nothing on the `PATH`.
fn without_ffmpeg(sandbox: &Sandbox, arguments: &str) -> Ran {
    run(sandbox.command(arguments).env("PATH", ""), b"")
}

#[test]
fn mp4_needs_nothing_installed_and_is_silent() {
    let ran = without_ffmpeg(
        &Sandbox::new(),
        "--size 5 --scale 3 --frames 3 --quiet a.mp4",
    );

    assert_eq!(ran.expect(0, &[]).stderr, "");
}

#[test]
fn mp4_has_its_index_first_so_that_it_plays_while_it_loads() {
    let sandbox = Sandbox::new();

    sandbox.ok("--size 5 --scale 3 --frames 3 a.mp4");

    let file = sandbox.read("a.mp4");
    let file_type = offset_of(b"ftyp", &file).unwrap();
    let index = offset_of(b"moov", &file).unwrap();
    let samples = offset_of(b"mdat", &file).unwrap();
    assert!(file_type < index);
    assert!(index < samples);
}

#[test]
fn a_missing_ffmpeg_is_reported_before_any_work() {
    let sandbox = Sandbox::new();
    let endless_work = "--skip 900000000000 --seamless a.gif";

    for output in ["a.webm", "--video-encoder ffmpeg a.mp4"] {
        let ran = without_ffmpeg(&sandbox, &format!("{endless_work} {output}"));

        ran.expect(2, &["apt-get install ffmpeg"]);
        assert!(sandbox.names("").is_empty());
    }
}

#[test]
#[cfg(unix)]
fn a_failing_ffmpeg_has_its_message_shown() {
    let sandbox = Sandbox::new();
    sandbox.write("script", "#!/bin/sh\necho 'Unknown encoder' >&2\nexit 1\n");
    // Another process writes the program, or a test that forks meanwhile could hold it open.
    sandbox.outside(
        "sh",
        "-c 'mkdir bin tmp; cp script bin/ffmpeg; chmod 755 bin/ffmpeg'",
    );

    // The first job fits in the pipe to ffmpeg, and the second does not.
    for job in ["--size 1 --frames 1", "--frames 100"] {
        let mut command = sandbox.command(&format!("{job} a.webm"));
        command.env("PATH", sandbox.path("bin"));
        command.env("TMPDIR", sandbox.path("tmp"));

        run(&mut command, b"").expect(2, &["a.webm", "Unknown encoder"]);

        assert_eq!(sandbox.names(""), ["bin", "script", "tmp"]);
        assert!(sandbox.names("tmp").is_empty());
    }
}

#[test]
fn y4m_is_padded_bt709_with_holds_as_repeats() {
    let sandbox = Sandbox::new();
    let three_red_cells = "--size 3x1 --p 1 --rule B/S012345678 --scale 1 --alive red --dead black";

    sandbox.ok(&format!(
        "{three_red_cells} --frames 2 --hold-last 100 a.y4m"
    ));

    // Padded with black to 4x2 pixels: eight bytes of Y, then two of U and two of V.
    let header = b"YUV4MPEG2 W4 H2 F10:1 Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n";
    let frame = b"FRAME\n\x3f\x3f\x3f\x10\x10\x10\x10\x10\x73\x7a\xb8\x9c";
    // Frames of 200 and 300 ms are five of 100 ms.
    let expected = [&header[..], &frame.repeat(5)].concat();
    assert_eq!(sandbox.read("a.y4m"), expected);
}

#[test]
fn the_size_that_is_reported_is_the_files() {
    let sandbox = Sandbox::new();
    let job = "--size 21x5 --scale 1 --frames 2";

    let said = sandbox.ok(&format!("{job} a.mp4 a.y4m a.gif"));
    let json = sandbox.ok(&format!("{job} --json a.mp4")).json();

    said.expect(0, &["a.mp4 (22x16,", "a.y4m (22x6,", "a.gif (21x5,"]);
    assert_eq!(json["outputs"][0]["width"], 22);
    assert_eq!(json["outputs"][0]["height"], 16);
    assert!(sandbox.read("a.y4m").starts_with(b"YUV4MPEG2 W22 H6 "));

    // The sample entry has the width and height just after its 24 bytes of other fields.
    let mp4 = sandbox.read("a.mp4");
    let table = offset_of(b"stsd", &mp4).unwrap();
    let entry = table + offset_of(b"avc1", &mp4[table..]).unwrap() + 4;
    assert_eq!(mp4[entry + 24..entry + 28], [0, 22, 0, 16]);
}

/// Has lifegif read a good video with an `ffmpeg` that is this shell script.
#[cfg(unix)]
fn read_through(script: &str) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 8 --frames 3 a.mp4");
    sandbox.write("script", format!("#!/bin/sh\n{script}\n"));
    sandbox.outside(
        "sh",
        "-c 'mkdir bin; cp script bin/ffmpeg; chmod 755 bin/ffmpeg'",
    );

    let mut command = sandbox.command("verify a.mp4");
    run(command.env("PATH", sandbox.path("bin")), b"")
}

#[test]
#[cfg(unix)]
fn a_video_is_blamed_only_for_its_own_faults() {
    let fails_on = |argument: &str, message: &str| {
        read_through(&format!(
            "case \"$*\" in *{argument}*) echo '{message}' >&2; exit 1;; esac"
        ))
    };

    for (argument, message, cause) in [
        ("-fps_mode", "Unrecognized option", "version 5.1"),
        (
            "framecrc",
            "Requested output format is not known",
            "version 5.1",
        ),
        ("a.mp4", "Decoder (codec h264) not found", "has no decoder"),
        (
            "a.mp4",
            "Decoding requested, but no decoder found",
            "has no decoder",
        ),
    ] {
        let ran = fails_on(argument, message).expect(2, &[message, cause]);
        assert!(!ran.stderr.contains("cut short"), "{}", ran.stderr);
    }
    fails_on("a.mp4", "moov atom not found").expect(2, &["cut short", "moov atom"]);
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_whole_video_is_read_and_half_of_one_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 32x24 --p 0.35 --scale 8 --frames 6 a.mp4 a.webm a.y4m a.npy");

    for extension in ["mp4", "webm", "y4m"] {
        let video = sandbox.read(&format!("a.{extension}"));
        sandbox.write(&format!("half.{extension}"), &video[..video.len() * 5 / 9]);

        sandbox.ok(&format!("diff --cells a.npy a.{extension}"));
        sandbox.refuses(&format!("verify half.{extension}"), &["cut short"]);
    }
}

/// The values that ffprobe gives for these entries, with commas between them.
fn probe(sandbox: &Sandbox, file: &str, entries: &str) -> String {
    let arguments = format!("-v error -count_frames -show_entries {entries} -of csv=p=0 {file}");
    sandbox.outside("ffprobe", &arguments).text().trim().into()
}

/// A theme at a scale, and the colours that it draws.
struct Look {
    scale: usize,
    theme: &'static str,
    dead: [u8; 3],
    alive: [u8; 3],
}

const LOOKS: [Look; 3] = [
    Look {
        scale: 4,
        theme: "dark",
        dead: [13, 17, 23],
        alive: [230, 237, 243],
    },
    Look {
        scale: 5,
        theme: "matplotlib",
        dead: [68, 1, 84],
        alive: [253, 231, 37],
    },
    Look {
        scale: 16,
        theme: "neon",
        dead: [15, 10, 31],
        alive: [125, 249, 255],
    },
];

/// Four seconds of a soup with odd sides, which need padding at an odd scale.
const SOUP: &str = "--size 45x33 --p 0.35 --frames 120 --fps 30";
const COLUMNS: usize = 45;
const ROWS: usize = 33;
const FRAMES: usize = 120;

impl Look {
    fn width(&self) -> usize {
        (COLUMNS * self.scale).next_multiple_of(2)
    }

    fn height(&self) -> usize {
        (ROWS * self.scale).next_multiple_of(2)
    }

    /// The colour in the middle of a cell, in a frame of RGB pixels.
    fn centre_of(&self, cell: usize, frame: &[[u8; 3]]) -> [u8; 3] {
        let x = cell % COLUMNS * self.scale + self.scale / 2;
        let y = cell / COLUMNS * self.scale + self.scale / 2;
        frame[y * self.width() + x]
    }
}

/// The differences in red, green and blue, added up.
fn distance(first: [u8; 3], second: [u8; 3]) -> usize {
    let mut sum = 0;
    for channel in 0..3 {
        sum += usize::from(first[channel].abs_diff(second[channel]));
    }
    sum
}

/// Asserts that a video of [`SOUP`] has the right size, colour space, length and key frames.
fn assert_stream_is_right(sandbox: &Sandbox, file: &str, look: &Look) {
    let entries = "stream=width,height,pix_fmt,color_range,color_space,color_transfer,\
                   color_primaries,nb_read_frames";
    let size = format!("{},{}", look.width(), look.height());
    let expected = format!("{size},yuv420p,tv,bt709,bt709,bt709,{FRAMES}");
    assert_eq!(probe(sandbox, file, entries), expected);

    let seconds: f64 = probe(sandbox, file, "format=duration").parse().unwrap();
    assert!((seconds - 4.0).abs() < 0.002, "{file} lasts {seconds} s");

    let key_frames = probe(sandbox, file, "packet=flags").matches('K').count();
    assert!(key_frames >= 2, "{file} has {key_frames} key frames");
}

/// Asserts that each cell is nearer to its own colour than to the other, and close on average.
fn assert_shows_cells(rgb: &[u8], boards: &[Board], look: &Look, job: &str) {
    const MAX_MEAN_ERROR_PER_CHANNEL: usize = 6;

    let (pixels, _) = rgb.as_chunks::<3>();
    let frames = pixels.chunks(look.width() * look.height());
    assert_eq!(frames.len(), boards.len(), "{job}");

    let mut total_error = 0;
    for (board, frame) in boards.iter().zip(frames) {
        for (cell, &is_alive) in board.cells.iter().enumerate() {
            let color = look.centre_of(cell, frame);
            let from_alive = distance(color, look.alive);
            let from_dead = distance(color, look.dead);

            if is_alive {
                assert!(from_alive < from_dead, "{job}");
                total_error += from_alive;
            } else {
                assert!(from_dead < from_alive, "{job}");
                total_error += from_dead;
            }
        }
    }

    let channels = FRAMES * COLUMNS * ROWS * 3;
    assert!(
        total_error < channels * MAX_MEAN_ERROR_PER_CHANNEL,
        "{job}: the colours are off by {total_error} in all"
    );
}

#[test]
#[ignore = "needs ffmpeg"]
fn every_cell_of_a_video_is_recoverable() {
    let sandbox = Sandbox::new();
    let soup = Board::soup(COLUMNS, ROWS, 0.35, 0);
    let boards: Vec<Board> = soup.life().take(FRAMES).collect();
    let videos = [
        ("a.mp4", "builtin"),
        ("a.mp4", "ffmpeg"),
        ("a.webm", "builtin"),
    ];

    for look in &LOOKS {
        for (file, encoder) in videos {
            let style = format!("--scale {} --theme {}", look.scale, look.theme);
            let job = format!("{SOUP} {style} --video-encoder {encoder} {file}");
            sandbox.ok(&job);

            let to_rgb =
                format!("-v error -i {file} -fps_mode passthrough -f rawvideo -pix_fmt rgb24 -");
            let rgb = sandbox.outside("ffmpeg", &to_rgb).stdout;

            assert_stream_is_right(&sandbox, file, look);
            assert_shows_cells(&rgb, &boards, look, &job);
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
            let found = probe(&sandbox, file, "stream=width,height:format=duration");
            assert_eq!(found, format!("16,16\n{seconds}"), "{file}");
        }
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_file_name_is_never_an_option_or_a_protocol() {
    let sandbox = Sandbox::new();

    sandbox.ok("--size 8 --frames 2 -- -y.webm pipe:1.webm '$(touch x).webm'");

    let expected = ["$(touch x).webm", "-y.webm", "pipe:1.webm"];
    assert_eq!(sandbox.names(""), expected);
}

#[test]
fn quality_trades_bytes() {
    let sandbox = Sandbox::new();
    let bytes_at = |quality: u32| {
        let job = format!("--size 32 --scale 5 --frames 9 --quality {quality} --format mp4 -");
        sandbox.ok(&job).stdout.len()
    };

    let low = bytes_at(10);
    let medium = bytes_at(60);
    let high = bytes_at(100);

    assert!(low < medium && medium < high, "{low}, {medium}, {high}");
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

    // Each of its two segments has two slices.
    assert_independent_of_threads("glider --pixels 1100x1000 --frames 102 --format mp4");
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
    // 256x256 pixels are 256 macroblocks, which level 2.1 holds up to 77 times a second.
    let blank = "--size 32 --scale 8 --p 0 --frames 30";
    let noise = "--size 256 --scale 1 --p 0.5 --rule B1357/S1357 --frames 10 --quality 100";

    for (job, level) in [
        (format!("{blank} --fps 10"), 21),
        (format!("{blank} --fps 60"), 21),
        (format!("{blank} --fps 120"), 30),
        // No level below 6 has over 172 frames a second.
        (format!("{blank} --fps 200"), 60),
        // About 47 Mbit/s, between the 20 of level 4 and the 50 of level 4.1.
        (format!("{noise} --fps 60"), 41),
    ] {
        let file = sandbox.ok(&format!("{job} --format mp4 -")).stdout;

        // The level is the fourth byte of `avcC`, and of the SPS inside it.
        let name_offset = offset_of(b"avcC", &file).unwrap();
        let configuration = &file[name_offset + 4..];
        let sps = &configuration[8..];

        assert_eq!(configuration[3], level, "{job}");
        assert_eq!(sps[3], level, "{job}");
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn every_look_is_close_to_its_frames_in_a_stream_of_the_main_profile() {
    let sandbox = Sandbox::new();

    for look in [
        "--size 40 --scale 12 --theme ember --trail 8 --shape rounded --gap 1",
        "--size 20 --scale 9 --lattice hex --rule B2/S34H --grid gray",
        "--size 30 --scale 6 --title Life --caption '{gen}' --padding 5 --crossfade 1s",
        "--size 600 --scale 1/3",
        "lwss --follow --tween 3 --scale 17 --theme lifewiki",
        "acorn --camera glide --step 8 --pixels 200x120",
    ] {
        sandbox.ok(&format!("{look} --frames 24 a.mp4 a.y4m"));
        assert_eq!(probe(&sandbox, "a.mp4", "stream=profile"), "Main");

        // Y4M cannot say that it is BT.709, and a current ffmpeg would convert it.
        let compare = "-xerror -err_detect +explode -i a.mp4 -colorspace bt709 -i a.y4m -lavfi psnr -f null -";
        let report = sandbox.outside("ffmpeg", compare).stderr;
        let (_, figures) = report.split_once(" min:").unwrap();
        let worst: f64 = figures.split(' ').next().unwrap().parse().unwrap();
        assert!(worst > 35.0, "{look}: the worst frame has {worst} dB");
    }
}
