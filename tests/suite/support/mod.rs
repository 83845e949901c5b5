//! What the tests share.

pub mod decode;
pub mod naive;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use lifegif::Animation;
use proptest::test_runner::{Config, RngSeed};

pub const LIFEGIF: &str = env!("CARGO_BIN_EXE_lifegif");

/// A property test's settings: so many cases, the same ones every time.
pub fn cases(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The rows of a table in `tests/cases`, without its heading.
pub fn table(name: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(in_project("tests/cases").join(name)).unwrap();
    text.lines()
        .skip(1)
        .map(|line| line.split('\t').map(String::from).collect())
        .collect()
}

/// The animation for `name=value` pairs, as in `size=8 age=true`.
pub fn animation(options: &str) -> Animation {
    let words = shlex::split(options).unwrap();
    Animation::default()
        .options(words.iter().map(|word| word.split_once('=').unwrap()))
        .unwrap()
}

/// The pixels of every frame.
pub fn rendered(animation: &Animation) -> Vec<Vec<u8>> {
    animation
        .render()
        .unwrap()
        .map(|frame| frame.unwrap().to_rgba())
        .collect()
}

pub struct Ran {
    pub code: i32,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Ran {
    pub fn text(&self) -> &str {
        std::str::from_utf8(&self.stdout).unwrap()
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_slice(&self.stdout).unwrap()
    }

    /// Asserts the exit code, and that standard error has each of these phrases.
    #[track_caller]
    pub fn expect(self, code: i32, phrases: &[&str]) -> Self {
        assert_eq!(self.code, code, "{}", self.stderr);
        for phrase in phrases {
            assert!(
                self.stderr.contains(phrase),
                "no {phrase:?} in: {}",
                self.stderr
            );
        }
        self
    }
}

pub fn run(command: &mut Command, input: &[u8]) -> Ran {
    let child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn();
    let mut child =
        child.unwrap_or_else(|cause| panic!("cannot run {:?}: {cause}", command.get_program()));
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
    Ran {
        code: output.status.code().unwrap_or(-1),
        stdout: output.stdout,
        stderr,
    }
}

/// A scratch folder to run commands in.
pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Copies a file or a whole folder of the project in.
    pub fn copy_in(&self, source: &Path, name: &str) {
        if source.is_file() {
            return self.write(name, fs::read(source).unwrap());
        }
        for entry in fs::read_dir(source).unwrap().map(Result::unwrap) {
            self.copy_in(
                &entry.path(),
                &format!("{name}/{}", entry.file_name().to_str().unwrap()),
            );
        }
    }

    /// The names in a folder, hidden ones too.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    pub fn program(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .args(shlex::split(arguments).unwrap());
        command
    }

    pub fn command(&self, arguments: &str) -> Command {
        self.program(LIFEGIF, arguments)
    }

    pub fn run(&self, arguments: &str) -> Ran {
        run(&mut self.command(arguments), b"")
    }

    #[track_caller]
    pub fn ok(&self, arguments: &str) -> Ran {
        self.run(arguments).expect(0, &[])
    }

    /// Runs an outside program, which must be there and must succeed.
    #[track_caller]
    pub fn outside(&self, program: &str, arguments: &str) -> Ran {
        run(&mut self.program(program, arguments), b"").expect(0, &[])
    }

    /// Asserts exit 2 with a short message that has these phrases, and that no file came or went.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, phrases: &[&str]) {
        let before = self.names("");
        let ran = self.run(arguments).expect(2, phrases);
        assert!(
            ran.stderr.starts_with("error: ") && ran.stderr.lines().count() <= 2,
            "{}",
            ran.stderr
        );
        assert_eq!(self.names(""), before, "{arguments}");
    }
}
