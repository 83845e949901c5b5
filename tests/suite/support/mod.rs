//! What the tests share.

pub mod checkout;
pub mod decode;
pub mod languages;
pub mod naive;
pub mod pages;
pub mod waiting;

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use lifegif::{Animation, Frame};
use proptest::test_runner::{Config, RngSeed};

/// The path of the command under test. For an emulator, `.ci/platforms` names a script that starts it.
pub const LIFEGIF: &str = match option_env!("LIFEGIF_TEST_LAUNCHER") {
    Some(launcher) => launcher,
    None => env!("CARGO_BIN_EXE_lifegif"),
};

/// A command for `verify --run`, in which lifegif stands in for a right Life program.
pub fn stand_in_program() -> String {
    format!("{LIFEGIF} --quiet --board - --skip 1 --frames 1 --format npy -")
}

/// A property test's settings: so many cases, the same ones every time.
pub fn cases(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A path in the project's own folder.
pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The rows of a table in `tests/cases`, without its heading.
pub fn table(name: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(in_project("tests/cases").join(name)).unwrap();

    let mut rows = Vec::new();
    for line in text.lines().skip(1) {
        rows.push(line.split('\t').map(String::from).collect());
    }
    rows
}

/// The animation for `name=value` pairs, as in `size=8 age=true`.
pub fn animation(options: &str) -> Animation {
    let words = shlex::split(options).unwrap();
    let pairs = words.iter().map(|word| word.split_once('=').unwrap());
    Animation::default().options(pairs).unwrap()
}

/// Every frame of an animation.
pub fn frames_of(animation: &Animation) -> Vec<Frame> {
    animation.render().unwrap().map(Result::unwrap).collect()
}

/// The pixels of every frame, as RGBA.
pub fn rendered(animation: &Animation) -> Vec<Vec<u8>> {
    frames_of(animation).iter().map(Frame::to_rgba).collect()
}

/// The column of the first upright line of a red grid, which shows how far the view has scrolled.
pub fn first_grid_line(frame: &Frame, scale: u32) -> u32 {
    const RED: [u8; 4] = [255, 0, 0, 255];

    for x in 0..scale {
        if (0..scale).all(|y| frame.pixel(x, y) == Some(RED)) {
            return x;
        }
    }
    panic!("the first {scale} columns have no grid line");
}

/// Where `marker` first occurs in a file.
pub fn offset_of(marker: &[u8], file: &[u8]) -> Option<usize> {
    file.windows(marker.len()).position(|bytes| bytes == marker)
}

/// Bytes as lower-case hexadecimal digits.
pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// How a program ended, and what it printed.
pub struct Ran {
    /// The exit code, or -1 if a signal ended it.
    pub code: i32,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Ran {
    /// Standard output as text.
    pub fn text(&self) -> &str {
        std::str::from_utf8(&self.stdout).unwrap()
    }

    /// Standard output as JSON.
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

/// Runs a program to its end, with `input` on its standard input.
pub fn run(command: &mut Command, input: &[u8]) -> Ran {
    command.stdin(Stdio::piped());
    command.stdout(Stdio::piped());
    command.stderr(Stdio::piped());
    let mut child = match command.spawn() {
        Ok(child) => child,
        Err(cause) => panic!("cannot run {:?}: {cause}", command.get_program()),
    };

    // A program that refuses its arguments may be gone before its input is written.
    let written = child.stdin.take().unwrap().write_all(input);
    if let Err(cause) = written {
        assert_eq!(cause.kind(), ErrorKind::BrokenPipe, "{cause}");
    }

    let output = child.wait_with_output().unwrap();
    Ran {
        code: output.status.code().unwrap_or(-1),
        stdout: output.stdout,
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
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

    /// Writes a file, and any folders on the way to it.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Copies a file or a whole folder of the project in.
    pub fn copy_in(&self, source: &Path, name: &str) {
        if source.is_file() {
            self.write(name, fs::read(source).unwrap());
            return;
        }

        for entry in fs::read_dir(source).unwrap() {
            let entry = entry.unwrap();
            let inner_name = format!("{name}/{}", entry.file_name().display());
            self.copy_in(&entry.path(), &inner_name);
        }
    }

    /// The sorted names in a folder, hidden ones too.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let mut names = Vec::new();
        for entry in fs::read_dir(self.path(folder)).unwrap() {
            names.push(entry.unwrap().file_name().into_string().unwrap());
        }
        names.sort();
        names
    }

    /// A program to run in this folder. The arguments are split as a shell would split them.
    pub fn program(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .args(shlex::split(arguments).unwrap());
        command
    }

    /// lifegif, ready to run in this folder.
    pub fn command(&self, arguments: &str) -> Command {
        self.program(LIFEGIF, arguments)
    }

    /// Runs lifegif.
    pub fn run(&self, arguments: &str) -> Ran {
        run(&mut self.command(arguments), b"")
    }

    /// Runs lifegif, which must succeed.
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

        let message = self.run(arguments).expect(2, phrases).stderr;

        assert!(message.starts_with("error: "), "{message}");
        assert!(message.lines().count() <= 2, "{message}");
        assert_eq!(self.names(""), before, "{arguments}");
    }
}
