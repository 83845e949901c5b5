//! The lossless formats all hold the same animation.

use serde_json::Value;

use crate::looks::{LOOKS, SMALL, small};
use crate::support::decode::decode;
use crate::support::{Sandbox, animation, rendered, run};

const FILES: [&str; 3] = ["a.gif", "a.png", "a.webp"];

/// Every look, odd scales, a full palette, and frames that are empty or do not change.
fn jobs() -> Vec<String> {
    let others = [
        "scale=3 size=21x9",
        "p=0",
        "p=0.95 dead=transparent",
        "rule=/2/256 theme=ember alive=white dead=black skip=200 size=40",
    ];
    LOOKS
        .map(|look| look.1)
        .iter()
        .chain(&others)
        .map(|look| format!("{} delay=70 hold-last=500", small(look)))
        .collect()
}

fn export(sandbox: &Sandbox, options: &str) -> Vec<Vec<u8>> {
    let animation = animation(options);
    FILES
        .iter()
        .chain(&["frames/"])
        .fold(animation.export(), |export, file| {
            export.file(sandbox.path(file))
        })
        .run()
        .unwrap();
    rendered(&animation)
}

#[test]
fn one_run_gives_the_same_pixels_and_timing_in_every_format() {
    for options in jobs() {
        let sandbox = Sandbox::new();
        let frames = export(&sandbox, &options);
        let times = [vec![70; frames.len() - 1], vec![570]].concat();
        for file in FILES {
            let decoded = decode(&sandbox.path(file));
            assert!(
                decoded.frames == frames && decoded.milliseconds == times,
                "{file}: {options}"
            );
        }
        assert!(
            decode(&sandbox.path("frames")).frames == frames,
            "{options}"
        );
    }
}

#[test]
fn optimising_shrinks_files_and_changes_no_timeline() {
    let (plain, small) = (Sandbox::new(), Sandbox::new());
    for options in [
        "size=32 frames=6 scale=4",
        "pattern=diehard skip=120 frames=30 scale=3",
        "size=20 frames=4 scale=4 dead=transparent trail=2",
    ] {
        let mut frames = export(&plain, &format!("{options} no-recipe=true"));
        export(&small, &format!("{options} no-recipe=true optimize=true"));
        let total = 200 * frames.len() as u32;
        frames.dedup();
        for file in FILES {
            let decoded = decode(&small.path(file));
            assert!(
                decoded.frames == frames && decoded.milliseconds.iter().sum::<u32>() == total,
                "{file}: {options}"
            );
            assert!(
                small.read(file).len() <= plain.read(file).len(),
                "{file}: {options}"
            );
        }
    }
}

#[test]
#[ignore = "needs ffmpeg and gifsicle"]
fn ffmpeg_and_gifsicle_decode_the_same_frames() {
    for options in jobs()
        .into_iter()
        .chain(["size=300 frames=4".into(), "frames=20 optimize=true".into()])
    {
        let sandbox = Sandbox::new();
        let frames = export(&sandbox, &options);
        for file in ["a.gif", "a.png"] {
            let mut pixels = sandbox
                .outside(
                    "ffmpeg",
                    &format!(
                        "-v error -i {file} -fps_mode passthrough -f rawvideo -pix_fmt rgba -"
                    ),
                )
                .stdout;
            pixels
                .chunks_mut(4)
                .filter(|pixel| pixel[3] == 0)
                .for_each(|pixel| pixel.fill(0));
            assert!(pixels == frames.concat(), "{file}: {options}");
        }
        assert_eq!(
            sandbox
                .outside("gifsicle", "--unoptimize a.gif -o flat.gif")
                .stderr,
            ""
        );
        assert!(
            decode(&sandbox.path("flat.gif")).frames == frames,
            "{options}"
        );
    }
}

/// Serves the sandbox on the loopback address until the page posts its result.
fn serve_until_posted(sandbox: &Sandbox, listener: &std::net::TcpListener) -> Value {
    use std::io::{BufRead, BufReader, Read, Write};
    use std::time::{Duration, Instant};
    let deadline = Instant::now() + Duration::from_secs(120);
    listener.set_nonblocking(true).unwrap();
    while Instant::now() < deadline {
        let Ok((mut stream, _)) = listener.accept() else {
            std::thread::sleep(Duration::from_millis(10));
            continue;
        };
        stream.set_nonblocking(false).unwrap();
        stream
            .set_read_timeout(Some(Duration::from_secs(2)))
            .unwrap();
        let mut reader = BufReader::new(&stream);
        let head: Vec<String> = reader
            .by_ref()
            .lines()
            .map_while(Result::ok)
            .take_while(|line| !line.is_empty())
            .collect();
        if let Some(length) = head
            .iter()
            .find_map(|line| line.strip_prefix("Content-Length: "))
        {
            return serde_json::from_reader(reader.take(length.parse().unwrap())).unwrap();
        }
        let name = head
            .first()
            .and_then(|line| line.split(' ').nth(1))
            .unwrap_or("/");
        let body = std::fs::read(sandbox.path(&name[1..])).unwrap_or_default();
        let _ = write!(
            stream,
            "HTTP/1.0 200 OK\r\nContent-Length: {}\r\n\r\n",
            body.len()
        )
        .and_then(|()| stream.write_all(&body));
    }
    Value::Null
}

#[test]
#[ignore = "needs Chromium and ffmpeg"]
fn chromium_opens_every_format() {
    use sha2::{Digest, Sha256};
    let sandbox = Sandbox::new();
    let looks = [
        ("solid", "size=150 scale=3 trail=3"),
        ("clear", "dead=transparent"),
        ("small", "optimize=true"),
    ];
    let mut expected = serde_json::Map::new();
    for (name, look) in looks {
        let animation = animation(&format!("{SMALL} plays=3 delay=80 {look}"));
        let hex = |pixels: &Vec<u8>| {
            Sha256::digest(pixels)
                .iter()
                .map(|byte| format!("{byte:02x}"))
                .collect::<String>()
        };
        let frames: Vec<_> = rendered(&animation)
            .iter()
            .map(|pixels| serde_json::json!([hex(pixels), 80]))
            .collect();
        for file in ["gif", "png", "webp"].map(|extension| format!("{name}.{extension}")) {
            animation.save(sandbox.path(&file)).unwrap();
            expected.insert(file, serde_json::json!({ "repeats": 2, "frames": frames }));
        }
    }
    sandbox.ok("--size 20x10 --scale 8 --frames 10 --hold-last 1000 a.mp4 a.webm");
    expected.extend(["a.mp4", "a.webm"].map(|file| (file.into(), serde_json::json!([160, 80, 3]))));
    sandbox.write(
        "files.json",
        serde_json::to_string(&expected.keys().collect::<Vec<_>>()).unwrap(),
    );
    sandbox.write("page.html", include_str!("support/decode.html"));

    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let quiet = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
    // Chromium refuses to run as root with its sandbox on.
    let as_root = run(&mut sandbox.program("id", "-u"), b"").text().trim() == "0";
    let arguments = format!(
        "{quiet} --user-data-dir=profile {} http://{}/page.html",
        if as_root { "--no-sandbox" } else { "" },
        listener.local_addr().unwrap()
    );
    let mut browser = sandbox
        .program("chromium", &arguments)
        .stderr(std::process::Stdio::null())
        .spawn()
        .expect("cannot run chromium");
    let found = serve_until_posted(&sandbox, &listener);
    sandbox.outside("sh", &format!("-c 'kill {}'", browser.id()));
    browser.wait().unwrap();
    assert_eq!(found, Value::Object(expected));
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
