//! Video through the system's ffmpeg.
//!
//! It runs with no shell, reads Y4M from a pipe, and writes to a scratch file under a fixed name.
//! The user's file name never reaches it, so it cannot be taken for an option or a protocol.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Seek};
use std::ops::Range;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use super::y4m::{Y4m, constant_rate};
use super::{Container, EncodeSettings, Format, Packet, Sink, level};
use crate::error::{Error, Result};

const PROGRAM: &str = "ffmpeg";

/// The bytes of both x264 and libvpx depend on their number of threads, so it is the same on
/// every machine, whatever `--threads` says.
const THREADS: usize = 4;

/// Fails unless there is an ffmpeg on the `PATH`.
pub fn check_installed(format: Format) -> Result<()> {
    let name = format!("{PROGRAM}{}", std::env::consts::EXE_SUFFIX);
    if std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
        .any(|folder| folder.join(&name).is_file())
    {
        return Ok(());
    }
    let other_way = if format == Format::Mp4 {
        "drop --video-encoder ffmpeg"
    } else {
        "write .mp4"
    };
    Err(Error::unsupported(format!(
        "ffmpeg is not on the PATH; install it (apt-get install ffmpeg) or {other_way}"
    )))
}

/// A child that does not outlive us, whichever way we leave.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// All of ffmpeg's arguments but the output, separated by spaces.
fn arguments(spec: &EncodeSettings) -> String {
    const COLORS: &str =
        "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc bt709";

    let input = format!("-f yuv4mpegpipe {COLORS} -i pipe:0");
    let output = format!("-pix_fmt yuv420p {COLORS} -g 100 -threads {THREADS} -fflags +bitexact");

    let quantiser = spec.quantiser();
    let codec = if spec.format == Format::Webm {
        let crf = (quantiser - 8) * 3 / 2;
        format!("libvpx-vp9 -crf {crf} -b:v 0 -cpu-used 4 -row-mt 1 -f webm")
    } else {
        let crf = quantiser - 3;
        // Unless told not to, x264 rounds differently on different processors.
        format!("libx264 -crf {crf} -x264-params cpu-independent=1 -movflags +faststart -f mp4")
    };

    format!("-v error {input} {output} -c:v {codec}")
}

pub struct Ffmpeg {
    // Fields drop in order, and the process must be gone before its folder.
    process: Process,
    scratch: TempDir,
    stream: Y4m,
    spec: EncodeSettings,
}

impl Ffmpeg {
    pub fn start(spec: &EncodeSettings) -> io::Result<Self> {
        let scratch = tempfile::Builder::new().prefix("lifegif-").tempdir()?;
        let mut output = OsString::from("file:");
        output.push(scratch.path().join("video"));

        let child = Command::new(PROGRAM)
            .args(arguments(spec).split(' '))
            .arg(output)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            // A file, because a pipe that nobody reads would fill up and stall it.
            .stderr(File::create(scratch.path().join("log"))?)
            .spawn()
            .map_err(|cause| io::Error::other(format!("ffmpeg does not start: {cause}")))?;

        let mut header = Vec::new();
        let stream = Y4m::start(spec, &mut header)?;
        let mut ffmpeg = Self {
            process: Process(child),
            scratch,
            stream,
            spec: spec.clone(),
        };
        ffmpeg.feed(|_, input| input.write_all(&header))?;
        Ok(ffmpeg)
    }

    fn feed(
        &mut self,
        write: impl FnOnce(&Y4m, &mut dyn io::Write) -> io::Result<()>,
    ) -> io::Result<()> {
        match self
            .process
            .0
            .stdin
            .as_mut()
            .map(|input| write(&self.stream, input))
        {
            Some(Ok(())) => Ok(()),
            _ => Err(self.failure()),
        }
    }

    /// Waits for ffmpeg to end, and reports its last words.
    fn failure(&mut self) -> io::Error {
        let status = self
            .process
            .0
            .wait()
            .map_or_else(|cause| cause.to_string(), |status| status.to_string());
        let log = fs::read(self.scratch.path().join("log")).unwrap_or_default();
        let log = String::from_utf8_lossy(&log[log.len().saturating_sub(400)..]);
        let lines: Vec<&str> = log
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .collect();
        let said = if lines.is_empty() {
            "it gave no reason".into()
        } else {
            lines.join("; ")
        };
        io::Error::other(format!("ffmpeg failed ({status}): {said}"))
    }
}

impl Container for Ffmpeg {
    fn add(&mut self, _: &mut dyn Sink, packet: Packet, frames: Range<u64>) -> io::Result<()> {
        self.feed(|stream, input| stream.write(input, &packet, &frames))
    }

    fn finish(mut self: Box<Self>, out: &mut dyn Sink) -> io::Result<()> {
        // Waiting closes its input first.
        if !self.process.0.wait()?.success() {
            return Err(self.failure());
        }
        let path = self.scratch.path().join("video");
        let Ok(mut video) = File::options().read(true).write(true).open(path) else {
            return Err(self.failure());
        };

        if self.spec.format == Format::Mp4 {
            let rate = constant_rate(&self.spec.timing);
            level::raise_in_file(&mut video, self.spec.width, self.spec.height, rate)?;
            video.rewind()?;
        }

        io::copy(&mut video, out)?;
        Ok(())
    }
}
