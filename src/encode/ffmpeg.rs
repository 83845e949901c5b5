//! Video through the system's ffmpeg.
//!
//! It runs with no shell, reads Y4M from a pipe, and writes to a scratch file under a fixed name.
//! The user's file name never reaches it, so it cannot be taken for an option or a protocol.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::ops::Range;
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};

use tempfile::TempDir;

use super::recipe_box::write_recipe_box;
use super::y4m::{Y4m, constant_rate};
use super::{Container, EncodeSettings, Packet, RECIPE_KEYWORD, Sink, level};
use crate::error::{Error, Result};
use crate::{cancel, system};

/// The files in the scratch folder.
const VIDEO_FILE: &str = "video";
const LOG_FILE: &str = "log";
const TAGS_FILE: &str = "tags";

/// An error message quotes this much of the end of the log.
const QUOTED_LOG_BYTES: usize = 400;

/// The bytes of both x264 and libvpx depend on their number of threads, so it is the same on
/// every machine, whatever `--threads` says.
const THREADS: usize = 4;

/// What ffmpeg is asked to write.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FfmpegCodec {
    /// In an MP4 file, with x264.
    H264,
    /// In a WebM file, with libvpx.
    Vp9,
}

/// Fails unless there is an ffmpeg on the `PATH`. `otherwise` is what else the user can do.
pub fn check_installed(otherwise: &str) -> Result<()> {
    if system::ffmpeg().is_some() {
        return Ok(());
    }
    Err(Error::unsupported(format!(
        "ffmpeg is not on the PATH; install it (apt-get install ffmpeg) or {otherwise}"
    )))
}

/// The text of a file from which ffmpeg takes the tags of a video. A recipe is too long for an argument.
fn tags_with(recipe: &str) -> String {
    let mut tags = format!(";FFMETADATA1\n{RECIPE_KEYWORD}=");
    for character in recipe.chars() {
        if "=;#\\".contains(character) {
            tags.push('\\');
        }
        tags.push(character);
    }
    tags + "\n"
}

/// All of ffmpeg's arguments, separated by spaces. They name files in the scratch folder.
fn arguments(codec: FfmpegCodec, quantiser: u8, has_tags: bool) -> String {
    const COLORS: &str =
        "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc bt709";

    let mut input = format!("-f yuv4mpegpipe {COLORS} -i pipe:0");
    if has_tags {
        input += &format!(" -f ffmetadata -i {TAGS_FILE} -map_metadata 1");
    }
    let output = format!("-pix_fmt yuv420p {COLORS} -g 100 -threads {THREADS} -fflags +bitexact");

    // Each encoder has its own scale of quality, the constant rate factor. Quantisers from 14 to
    // 44 become 9 to 54 for VP9, and 11 to 41 for x264.
    let encoder = match codec {
        FfmpegCodec::Vp9 => {
            let crf = (quantiser - 8) * 3 / 2;
            format!("libvpx-vp9 -crf {crf} -b:v 0 -cpu-used 4 -row-mt 1 -f webm")
        }
        FfmpegCodec::H264 => {
            let crf = quantiser - 3;
            // Unless told not to, x264 rounds differently on different processors.
            format!("libx264 -crf {crf} -x264-params cpu-independent=1 -movflags +faststart -f mp4")
        }
    };

    format!("-v error {input} {output} -c:v {encoder} {VIDEO_FILE}")
}

/// A running ffmpeg, which is killed if it is dropped before it has ended.
struct Process {
    child: Child,
}

impl Process {
    fn spawn(arguments: &str, scratch: &Path) -> io::Result<Self> {
        let program = system::ffmpeg().ok_or_else(|| does_not_start("it is not on the PATH"))?;

        // A file, because a pipe that nobody reads would fill up and stall ffmpeg.
        let log = File::create(scratch.join(LOG_FILE))?;

        let child = Command::new(std::path::absolute(program)?)
            .args(arguments.split(' '))
            .current_dir(scratch)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(log)
            .spawn()
            .map_err(does_not_start)?;
        Ok(Self { child })
    }

    fn input(&mut self) -> io::Result<&mut ChildStdin> {
        match &mut self.child.stdin {
            Some(input) => Ok(input),
            None => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // These fail only if it has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn does_not_start(cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("ffmpeg does not start: {cause}"))
}

/// Feeds the frames to ffmpeg, and copies its file to the output at the end.
pub struct Ffmpeg {
    // Fields drop in order, and the process must be gone before its folder.
    process: Process,
    scratch: TempDir,
    stream: Y4m,
    codec: FfmpegCodec,
    settings: EncodeSettings,
}

impl Ffmpeg {
    pub fn start(settings: &EncodeSettings, codec: FfmpegCodec) -> io::Result<Self> {
        let scratch = tempfile::Builder::new().prefix("lifegif-").tempdir()?;

        // ffmpeg stores the recipe of a WebM file. That of an MP4 file is added afterwards.
        let mut has_tags = false;
        if let (Some(recipe), FfmpegCodec::Vp9) = (&settings.recipe, codec) {
            has_tags = true;
            fs::write(scratch.path().join(TAGS_FILE), tags_with(recipe))?;
        }
        let arguments = arguments(codec, settings.quantiser(), has_tags);
        let process = Process::spawn(&arguments, scratch.path())?;

        let mut header = Vec::new();
        let stream = Y4m::start(settings, &mut header)?;

        let mut ffmpeg = Self {
            process,
            scratch,
            stream,
            codec,
            settings: settings.clone(),
        };
        if ffmpeg.process.input()?.write_all(&header).is_err() {
            return Err(ffmpeg.failure());
        }
        Ok(ffmpeg)
    }

    /// Waits for ffmpeg to end, and says why it failed. Its log tells more than a broken pipe does.
    fn failure(&mut self) -> io::Error {
        let status = match self.process.child.wait() {
            Ok(status) => status.to_string(),
            Err(cause) => cause.to_string(),
        };
        let reason = self.end_of_log();
        io::Error::other(format!("ffmpeg failed ({status}): {reason}"))
    }

    /// The last lines that ffmpeg printed, as one line.
    fn end_of_log(&self) -> String {
        let log = fs::read(self.scratch.path().join(LOG_FILE)).unwrap_or_default();
        let start = log.len().saturating_sub(QUOTED_LOG_BYTES);
        let text = String::from_utf8_lossy(&log[start..]);

        let lines: Vec<&str> = text
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .collect();
        if lines.is_empty() {
            return "it gave no reason".to_owned();
        }
        lines.join("; ")
    }
}

impl Container for Ffmpeg {
    fn add(&mut self, _: &mut dyn Sink, packet: Packet, frames: Range<u64>) -> io::Result<()> {
        let input = self.process.input()?;
        if self.stream.write(input, &packet, &frames).is_err() {
            return Err(self.failure());
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, out: &mut dyn Sink) -> io::Result<()> {
        // It ends only once its input is closed.
        self.process.child.stdin = None;
        let status = cancel::wait_for(&mut self.process.child)?;
        if !status.success() {
            return Err(self.failure());
        }

        let path = self.scratch.path().join(VIDEO_FILE);
        let Ok(mut video) = File::options().read(true).write(true).open(path) else {
            return Err(self.failure());
        };

        if self.codec == FfmpegCodec::H264 {
            let settings = &self.settings;
            let rate = constant_rate(&settings.timing);
            level::raise_in_file(&mut video, settings.width, settings.height, rate)?;
            video.seek(io::SeekFrom::End(0))?;
            write_recipe_box(&mut video, settings.recipe.as_deref())?;
            video.rewind()?;
        }

        io::copy(&mut video, out)?;
        Ok(())
    }
}
