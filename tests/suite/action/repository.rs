//! A stand-in for lifegif's repository: the action's files, a source, and a server of releases.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use sha2::{Digest, Sha256};

use super::VERSION;
use crate::support::{LIFEGIF, Sandbox, hex, in_project};

pub const NAME: &str = "someone/lifegif";
pub const LINUX: &str = "x86_64-unknown-linux-gnu";

/// The real source takes minutes to compile. This one hands over to the command under test.
const MAIN: &str = r#"
use std::os::unix::process::CommandExt;
fn main() {
    let arguments = std::env::args_os().skip(1);
    panic!("{}", std::process::Command::new(LIFEGIF).args(arguments).exec());
}
"#;

pub struct Repository {
    /// Has the action in `the action/`, the files of the release in `release/`, and the cache.
    pub files: Sandbox,
    pub server_url: String,
    /// How many of the next requests are answered with an error.
    pub outages: Arc<AtomicUsize>,
}

impl Repository {
    pub fn without_release() -> Self {
        let files = Sandbox::new();
        files.copy_in(&in_project("action"), "the action/action");

        let package = format!("name = \"lifegif\"\nversion = \"{VERSION}\"\n");
        let manifest = format!("[package]\n{package}edition = \"2024\"\n");
        let lock = format!("version = 4\n\n[[package]]\n{package}");
        let main = format!("const LIFEGIF: &str = {LIFEGIF:?};{MAIN}");
        files.write("the action/Cargo.toml", manifest);
        files.write("the action/Cargo.lock", lock);
        files.write("the action/src/main.rs", main);

        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server_url = format!("http://{}", listener.local_addr().unwrap());
        let outages = Arc::new(AtomicUsize::new(0));

        let folder = files.path("release");
        let outages_left = Arc::clone(&outages);
        thread::spawn(move || {
            for stream in listener.incoming() {
                answer(&stream.unwrap(), &folder, &outages_left);
            }
        });

        Self {
            files,
            server_url,
            outages,
        }
    }

    pub fn with_release() -> Self {
        let repository = Self::without_release();
        repository.release(LINUX);
        repository
    }

    pub fn action_path(&self) -> PathBuf {
        self.files.path("the action")
    }

    /// Releases the command under test for a target, and returns the name of the archive.
    pub fn release(&self, target: &str) -> String {
        let command = shlex::try_quote(LIFEGIF).unwrap();
        self.release_script(target, &format!("#!/bin/sh\nexec {command} \"$@\"\n"))
    }

    /// The same, with a script as the command.
    pub fn release_script(&self, target: &str, script: &str) -> String {
        let folder = format!("lifegif-{VERSION}-{target}");
        let (program, archive, packer) = if target.contains("windows") {
            ("lifegif.exe", format!("{folder}.zip"), "zipfile")
        } else {
            ("lifegif", format!("{folder}.tar.gz"), "tarfile")
        };

        let program = format!("{folder}/{program}");
        self.files.write(&program, script);
        fs::set_permissions(self.files.path(&program), fs::Permissions::from_mode(0o755)).unwrap();

        fs::create_dir_all(self.files.path("release")).unwrap();
        let pack = format!("-m {packer} --create release/{archive} {folder}");
        self.files.outside("python3", &pack);

        self.list_checksum(&archive);
        archive
    }

    /// Writes `SHA256SUMS`, with the archive between two other files.
    pub fn list_checksum(&self, archive: &str) {
        let checksum = hex(&Sha256::digest(
            self.files.read(&format!("release/{archive}")),
        ));
        let other = "0".repeat(64);

        let sums = format!("{other}  a.whl\n{checksum}  {archive}\n{other}  {archive}.sig\n");
        self.files.write("release/SHA256SUMS", sums);
    }
}

/// Answers one request. Like GitHub, it redirects from the address of a release to its file.
fn answer(mut stream: &TcpStream, folder: &Path, outages: &AtomicUsize) {
    let lines = BufReader::new(stream).lines().map(Result::unwrap);
    let request: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let path = request[0].split(' ').nth(1).unwrap();
    let release = format!("/{NAME}/releases/download/v{VERSION}/");

    let mut head = String::from("404 Not Found");
    let mut body = Vec::new();
    if outages.load(Ordering::SeqCst) > 0 {
        outages.fetch_sub(1, Ordering::SeqCst);
        head = "503 Service Unavailable".into();
    } else if let Some(name) = path.strip_prefix(&release)
        && folder.join(name).exists()
    {
        head = format!("302 Found\r\nLocation: /storage/{name}");
    } else if let Some(name) = path.strip_prefix("/storage/") {
        head = "200 OK".into();
        body = fs::read(folder.join(name)).unwrap();
    }

    let length = body.len();
    let mut response = format!("HTTP/1.0 {head}\r\nContent-Length: {length}\r\n\r\n").into_bytes();
    response.extend(body);
    stream.write_all(&response).unwrap();
}
