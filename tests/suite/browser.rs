//! Chromium decodes every format to the same pixels and timing.
//!
//! The test serves `support/decode.html` on the loopback address. The page decodes the files that
//! `files.json` lists, and posts back what it found.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

use crate::looks::SMALL;
use crate::support::naive::Board;
use crate::support::{Sandbox, animation, hex, rendered};

const DEADLINE: Duration = Duration::from_secs(120);

/// Answers one request. A GET gets a file of `folder`, and the body of a POST goes to `results`.
fn answer(mut stream: TcpStream, folder: &Path, results: &Sender<Value>) {
    let mut reader = BufReader::new(&stream);
    let lines = reader.by_ref().lines().map_while(Result::ok);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();

    for header in &head {
        if let Some(length) = header.strip_prefix("Content-Length: ") {
            let body = reader.take(length.parse().unwrap());
            results
                .send(serde_json::from_reader(body).unwrap())
                .unwrap();
            return;
        }
    }

    // Chromium opens spare connections, which it may close without a request.
    let Some(request) = head.first() else {
        return;
    };
    let name = request.split(' ').nth(1).unwrap().trim_start_matches('/');
    let body = fs::read(folder.join(name)).unwrap_or_default();

    let header = format!("HTTP/1.0 200 OK\r\nContent-Length: {}\r\n\r\n", body.len());
    // It may also hang up on an answer that it no longer wants.
    let _ = stream.write_all(&[header.as_bytes(), &body].concat());
}

/// Serves the sandbox until the tests end, and returns the address.
fn serve(sandbox: &Sandbox, results: Sender<Value>) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let folder = sandbox.path("");

    thread::spawn(move || {
        // A thread for each connection, so that an idle one holds up no other.
        for stream in listener.incoming().flatten() {
            let folder = folder.clone();
            let results = results.clone();
            thread::spawn(move || answer(stream, &folder, &results));
        }
    });
    address
}

fn start_chromium(sandbox: &Sandbox, server: SocketAddr, flags: &[&str]) -> Child {
    let mut command = sandbox.program(
        "chromium",
        "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
         --disable-component-update --disable-sync --user-data-dir=profile",
    );

    // Chromium refuses to run as root with its sandbox on.
    if sandbox.outside("id", "-u").text().trim() == "0" {
        command.arg("--no-sandbox");
    }

    command.args(flags);
    command.arg(format!("http://{server}/page.html"));
    command.stderr(Stdio::null());
    command.spawn().expect("cannot run chromium")
}

/// What Chromium finds in each of these files, by name.
fn decode_in_chromium(sandbox: &Sandbox, files: &[&String]) -> Value {
    sandbox.write("files.json", json!(files).to_string());
    run_page(sandbox, include_str!("support/decode.html"), &[])
}

/// Opens a page beside the sandbox's files, with these flags for Chromium, and returns what it posts.
pub fn run_page(sandbox: &Sandbox, page: &str, flags: &[&str]) -> Value {
    sandbox.write("page.html", page);
    let (sender, results) = mpsc::channel();
    let server = serve(sandbox, sender);

    let mut browser = start_chromium(sandbox, server, flags);
    let found = results.recv_timeout(DEADLINE);

    // SIGTERM, unlike `Child::kill`, lets Chromium end its other processes.
    sandbox.outside("sh", &format!("-c 'kill {}'", browser.id()));
    browser.wait().unwrap();

    found.expect("the page posted no result")
}

#[test]
#[ignore = "needs Chromium and ffmpeg"]
fn chromium_opens_every_format() {
    let sandbox = Sandbox::new();
    let mut expected = Map::new();

    let looks = [
        ("solid", "size=150 scale=3 trail=3"),
        ("clear", "dead=transparent"),
        ("small", "optimize=true"),
        ("blocks", "scale=8 trail=3"),
        ("round", "scale=9 shape=circle grid=gray"),
    ];
    for (name, look) in looks {
        let animation = animation(&format!("{SMALL} plays=3 delay=80 {look}"));
        let mut frames = Vec::new();
        for pixels in rendered(&animation) {
            frames.push(json!([hex(&Sha256::digest(pixels)), 80]));
        }

        for extension in ["gif", "png", "webp"] {
            let file = format!("{name}.{extension}");
            animation.save(sandbox.path(&file)).unwrap();
            expected.insert(file, json!({ "repeats": 2, "frames": frames }));
        }
    }

    sandbox.ok("--size 20x10 --scale 8 --frames 10 --hold-last 1000 a.mp4 a.webm");
    for file in ["a.mp4", "a.webm"] {
        // The width, the height and the seconds.
        expected.insert(file.into(), json!([160, 80, 3]));
    }

    let files: Vec<&String> = expected.keys().collect();
    let found = decode_in_chromium(&sandbox, &files);

    assert_eq!(found, Value::Object(expected));
}

#[test]
#[ignore = "needs Chromium"]
fn chromium_seeks_to_the_right_frames_of_an_mp4() {
    const SCALE: usize = 10;

    // The first has three segments, and the second two slices.
    for (columns, rows, frames) in [(30, 21, 250), (60, 50, 40)] {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!(
            "--size {columns}x{rows} --p 0.35 --scale {SCALE} --frames {frames} --fps 25 a.mp4"
        ));
        let boards: Vec<Board> = Board::soup(columns, rows, 0.35, 0)
            .life()
            .take(frames)
            .collect();

        let mut times = Vec::new();
        let mut expected = Vec::new();
        for frame in [frames - 1, 1, frames / 3, frames / 3 + 1, 0, frames / 2, 7] {
            times.push((frame as f64 + 0.5) / 25.0);
            let digits = boards[frame]
                .cells
                .iter()
                .map(|&is_alive| if is_alive { '1' } else { '0' });
            expected.push(digits.collect::<String>());
        }
        sandbox.write(
            "seeks.json",
            json!({ "times": times, "scale": SCALE }).to_string(),
        );

        let found = run_page(&sandbox, include_str!("support/seek.html"), &[]);
        assert_eq!(found, json!(expected));
    }
}
