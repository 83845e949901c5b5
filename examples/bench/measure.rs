//! Timing whole processes.

use std::collections::HashMap;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Commands that are compared take turns for this many rounds, so that a change in the machine's
/// speed affects them all alike.
const ROUNDS: usize = 7;

/// A command that takes longer than this is run once only.
const SLOW: Duration = Duration::from_secs(4);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Full,
    /// Every command is run once only.
    Smoke,
}

/// What one command took.
#[derive(Clone, Copy)]
pub struct Measurement {
    /// The median of the rounds.
    pub seconds: f64,
    /// The size of all that it writes to `out/`.
    pub bytes: u64,
    /// The peak resident size.
    pub megabytes: f64,
}

/// A time in the unit that suits it.
pub fn format_time(seconds: f64) -> String {
    match seconds {
        ..0.001 => format!("{:.1} µs", seconds * 1e6),
        ..1.0 => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

/// Runs command lines in a scratch folder.
pub struct Bench {
    mode: Mode,
    folder: TempDir,
    lifegif: PathBuf,
    python: PathBuf,
    /// The results of the command lines that are run once only.
    single_runs: HashMap<String, Measurement>,
}

impl Bench {
    pub fn new(mode: Mode) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("peers.py"), include_str!("peers.py"))?;
        fs::write(folder.path().join("levels.py"), include_str!("levels.py"))?;

        Ok(Self {
            mode,
            folder,
            lifegif: build(mode, &["--bin", "lifegif"])?.join("lifegif"),
            python: find_python()?,
            single_runs: HashMap::new(),
        })
    }

    /// Runs `cargo build` with these arguments, and returns the folder of the result.
    pub fn build(&self, arguments: &[&str]) -> Result<PathBuf> {
        build(self.mode, arguments)
    }

    /// How often a program that times itself should take each time.
    pub fn rounds(&self) -> usize {
        match self.mode {
            Mode::Full => ROUNDS,
            Mode::Smoke => 1,
        }
    }

    /// The path of a file in the scratch folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Runs a command line once, with `out/` empty, and returns the time that it took.
    ///
    /// In `FIRST && SECOND`, the first command only prepares for the second, and is not timed.
    pub fn run(&self, line: &str) -> Result<Duration> {
        self.run_under("", line)
    }

    /// The same, with `wrapper` in front of the command that is timed.
    fn run_under(&self, wrapper: &str, line: &str) -> Result<Duration> {
        let out = self.path("out");
        if out.exists() {
            fs::remove_dir_all(&out)?;
        }
        fs::create_dir(&out)?;

        let mut timed = line;
        if let Some((first, second)) = line.split_once(" && ") {
            self.time(first)?;
            timed = second;
        }
        self.time(&format!("{wrapper} {timed}"))
    }

    /// Runs one command.
    fn time(&self, line: &str) -> Result<Duration> {
        let words = self.expand(line)?;
        let (program, arguments) = words.split_first().ok_or("empty command line")?;
        let mut command = Command::new(program);
        command
            .args(arguments)
            .current_dir(self.folder.path())
            .stdin(Stdio::null())
            .stdout(Stdio::null());

        let start = Instant::now();
        let output = command
            .output()
            .map_err(|cause| format!("cannot run {}: {cause}", program.display()))?;
        let time = start.elapsed();

        if !output.status.success() {
            let complaint = String::from_utf8_lossy(&output.stderr);
            return Err(format!("{line}: {complaint}").into());
        }
        Ok(time)
    }

    /// Splits a command line into words. No shell is used, since its start would be timed too.
    /// A word such as `in/*` stands for a folder's files.
    fn expand(&self, line: &str) -> Result<Vec<PathBuf>> {
        let mut words = Vec::new();
        for word in shlex::split(line).ok_or("a quote is not closed")? {
            if word == "lifegif" {
                words.push(self.lifegif.clone());
            } else if word == "python" {
                words.push(self.python.clone());
            } else if let Some(folder) = word.strip_suffix("/*") {
                words.extend(files_in(&self.path(folder))?);
            } else {
                words.push(word.into());
            }
        }
        Ok(words)
    }

    /// Measures command lines that are to be compared, and returns the results in their order.
    pub fn measure(&mut self, lines: &[&str]) -> Result<Vec<Measurement>> {
        let mut measurements = Vec::new();
        for line in lines {
            measurements.push(self.first_run(line)?);
        }

        let mut times = vec![Vec::new(); lines.len()];
        for _ in 0..ROUNDS {
            for (index, &line) in lines.iter().enumerate() {
                if !self.single_runs.contains_key(line) {
                    times[index].push(self.run(line)?);
                }
            }
        }

        for (measurement, mut times) in measurements.iter_mut().zip(times) {
            times.sort();
            if let Some(median) = times.get(ROUNDS / 2) {
                measurement.seconds = median.as_secs_f64();
            }
        }
        Ok(measurements)
    }

    /// One run under GNU time, for the memory. It also warms the caches.
    fn first_run(&mut self, line: &str) -> Result<Measurement> {
        if let Some(&known) = self.single_runs.get(line) {
            return Ok(known);
        }

        let time = self.run_under("time -f %M -o peak", line)?;
        let peak_kibibytes: f64 = fs::read_to_string(self.path("peak"))?.trim().parse()?;

        let measurement = Measurement {
            seconds: time.as_secs_f64(),
            bytes: bytes_in(&self.path("out"))?,
            megabytes: peak_kibibytes * 1024.0 / 1e6,
        };
        if time > SLOW || self.mode == Mode::Smoke {
            self.single_runs.insert(line.to_owned(), measurement);
        }
        Ok(measurement)
    }
}

/// Builds what `cargo run --example` does not, and returns the folder that it is in.
fn build(mode: Mode, arguments: &[&str]) -> Result<PathBuf> {
    // A smoke run needs no speed, so it makes do with the kind of build that is there.
    let is_release = mode == Mode::Full || !cfg!(debug_assertions);

    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR"));
    cargo.arg("build").args(arguments);
    // An extension takes Python's functions from the interpreter, and links to no library for them.
    cargo.env("PYO3_BUILD_EXTENSION_MODULE", "1");
    if is_release {
        cargo.arg("--release");
    }
    if !cargo.status()?.success() {
        return Err("lifegif does not build".into());
    }

    // This program is `target/PROFILE/examples/bench`.
    let program = std::env::current_exe()?;
    let target = program.ancestors().nth(3).ok_or("no target folder")?;
    let profile = if is_release { "release" } else { "debug" };
    Ok(target.join(profile))
}

/// The real interpreter, so that no launcher script is timed with it.
fn find_python() -> Result<PathBuf> {
    let output = Command::new("python3")
        .args(["-c", "import sys; print(sys.executable)"])
        .output()
        .map_err(|cause| format!("cannot run python3: {cause}"))?;
    let path = String::from_utf8(output.stdout)?;
    Ok(path.trim().into())
}

/// The size of all the files in a folder and below it.
fn bytes_in(folder: &Path) -> Result<u64> {
    let mut bytes = 0;
    for entry in files_in(folder)? {
        if entry.is_dir() {
            bytes += bytes_in(&entry)?;
        } else {
            bytes += entry.metadata()?.len();
        }
    }
    Ok(bytes)
}

/// The entries of a folder, sorted by name.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in folder.read_dir()? {
        files.push(entry?.path());
    }
    files.sort();
    Ok(files)
}
