//! Timing whole processes.

use std::collections::HashMap;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Commands that are compared take turns for this many rounds, so that they share the machine's moods.
const ROUNDS: usize = 7;
/// One that takes longer than this is run once only.
const SLOW: Duration = Duration::from_secs(4);

#[derive(Clone, Copy)]
pub struct Measurement {
    /// The median.
    pub seconds: f64,
    /// Of all that it writes to `out/`.
    pub bytes: u64,
    pub peak_kilobytes: u64,
}

pub struct Bench {
    folder: tempfile::TempDir,
    lifegif: PathBuf,
    python: String,
    slow: HashMap<String, Measurement>,
}

impl Bench {
    /// Builds the command, which `cargo run --example` does not do.
    pub fn new() -> Result<Self> {
        let build = ["build", "--release", "--bin", "lifegif"];
        if !Command::new(env!("CARGO"))
            .args(build)
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .status()?
            .success()
        {
            return Err("lifegif does not build".into());
        }
        let lifegif = std::env::current_exe()?
            .ancestors()
            .nth(3)
            .ok_or("no target folder")?
            .join("release/lifegif");
        // The real interpreter, so that no launcher script is timed with it.
        let python = Command::new("python3")
            .args(["-c", "import sys; print(sys.executable)"])
            .output()?
            .stdout;
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("peers.py"), include_str!("peers.py"))?;
        Ok(Self {
            folder,
            lifegif,
            python: String::from_utf8(python)?.trim().into(),
            slow: HashMap::new(),
        })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Runs a command line once, with `out/` empty. A word such as `in/*` stands for a folder's files.
    pub fn run(&self, line: &str) -> Result<Duration> {
        let _ = fs::remove_dir_all(self.path("out"));
        fs::create_dir(self.path("out"))?;
        let mut words = Vec::new();
        for word in line.split_whitespace() {
            match (word, word.strip_suffix("/*")) {
                ("lifegif", _) => words.push(self.lifegif.clone()),
                ("python", _) => words.push(self.python.clone().into()),
                (_, Some(folder)) => words.extend(files_in(&self.path(folder))?),
                _ => words.push(word.into()),
            }
        }
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .current_dir(self.folder.path())
            .stdin(Stdio::null())
            .stdout(Stdio::null());
        let start = Instant::now();
        let output = command
            .output()
            .map_err(|cause| format!("cannot run {}: {cause}", words[0].display()))?;
        match output.status.success() {
            true => Ok(start.elapsed()),
            false => Err(format!("{line}: {}", String::from_utf8_lossy(&output.stderr)).into()),
        }
    }

    /// One run under GNU time, which also warms the caches.
    fn first_run(&mut self, line: &str) -> Result<Measurement> {
        if let Some(known) = self.slow.get(line) {
            return Ok(*known);
        }
        let time = self.run(&format!("time -f %M -o peak {line}"))?;
        let measurement = Measurement {
            seconds: time.as_secs_f64(),
            bytes: files_in(&self.path("out"))?
                .iter()
                .map(|file| file.metadata().map_or(0, |file| file.len()))
                .sum(),
            peak_kilobytes: fs::read_to_string(self.path("peak"))?.trim().parse()?,
        };
        if time > SLOW {
            self.slow.insert(line.into(), measurement);
        }
        Ok(measurement)
    }

    pub fn measure(&mut self, lines: &[&str]) -> Result<Vec<Measurement>> {
        let mut measurements = lines
            .iter()
            .map(|line| self.first_run(line))
            .collect::<Result<Vec<_>>>()?;
        let mut times = vec![Vec::new(); lines.len()];
        for _ in 0..ROUNDS {
            for (line, times) in lines
                .iter()
                .zip(&mut times)
                .filter(|(line, _)| !self.slow.contains_key(**line))
            {
                times.push(self.run(line)?);
            }
        }
        for (measurement, mut times) in measurements.iter_mut().zip(times) {
            times.sort();
            measurement.seconds = times
                .get(ROUNDS / 2)
                .map_or(measurement.seconds, Duration::as_secs_f64);
        }
        Ok(measurements)
    }
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = folder
        .read_dir()?
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>>>()?;
    files.sort();
    Ok(files)
}
