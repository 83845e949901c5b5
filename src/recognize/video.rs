//! Reading video through the system's ffmpeg, version 5.1 or later.
//!
//! It runs with no shell. The file is named as `file:PATH`, so that its name is never an option or
//! a protocol, and only plain containers are allowed, so that it cannot be a playlist of others.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use tempfile::NamedTempFile;

use super::frames::MAX_SEARCHED_PIXELS;
use super::picture::Pixmap;
use crate::error::{Error, Result};
use crate::input::Input;
use crate::{cancel, system};

const INPUT_OPTIONS: &str = "-nostdin -v error -xerror -protocol_whitelist file -format_whitelist \
    mov,matroska,yuv4mpegpipe,avi,ogg,flv,asf,ivf,mpeg";
/// A line for each packet, with its duration. Nothing is decoded.
const LIST_PACKETS: &str = "-map 0:v:0 -c copy -f framecrc pipe:1";
/// Every frame once, at its own size.
const DECODE: &str = "-map 0:v:0 -fps_mode passthrough -noautoscale -sws_flags \
    neighbor+full_chroma_int -pix_fmt rgb24 -c:v ppm -f image2pipe pipe:1";

const Y4M_MAGIC: &[u8] = b"YUV4MPEG";

/// A whole video: one grey frame of 2x2 pixels.
const VALID_VIDEO: &[u8] = b"YUV4MPEG2 W2 H2 F1:1 C420jpeg\nFRAME\n\x80\x80\x80\x80\x80\x80";

pub struct VideoFile {
    ffmpeg: PathBuf,
    path: PathBuf,
    /// The file at `path`, if the video was in none that ffmpeg could open.
    _copy: Option<NamedTempFile>,
    /// The output of [`LIST_PACKETS`].
    packets: NamedTempFile,
}

/// One pass over a video.
pub struct VideoFrames<'a> {
    video: &'a VideoFile,
    run: FfmpegRun,
    output: BufReader<ChildStdout>,
    packets: Packets,
    /// The header of the first frame, which states its size.
    first_header: Option<String>,
}

impl VideoFile {
    pub fn open(input: &Input) -> Result<Self> {
        let Some(ffmpeg) = system::ffmpeg() else {
            return Err(Error::unsupported(
                "reading a video needs ffmpeg on the PATH; install it (apt-get install ffmpeg), \
                 or save a GIF or PNGs",
            ));
        };

        let mut path = input.name().to_path_buf();
        let mut copy = None;
        if input.path().is_none() {
            let file = copy.insert(NamedTempFile::new().map_err(unreadable)?);
            io::copy(&mut input.reader()?, file).map_err(unreadable)?;
            path = file.path().into();
        }

        let video = Self {
            ffmpeg,
            path,
            _copy: copy,
            packets: NamedTempFile::new().map_err(unreadable)?,
        };

        let list = video.packets.reopen().map_err(unreadable)?;
        let mut run = video.start(&video.path, LIST_PACKETS, list.into())?;
        video.finish(&mut run)?;
        if video.is_y4m_cut_short().map_err(unreadable)? {
            return Err(broken("its last frame is not whole"));
        }
        Ok(video)
    }

    pub fn frames(&self) -> Result<VideoFrames<'_>> {
        let mut run = self.start(&self.path, DECODE, Stdio::piped())?;
        let Some(output) = run.child.stdout.take() else {
            return Err(unreadable(io::ErrorKind::BrokenPipe.into()));
        };
        Ok(VideoFrames {
            video: self,
            run,
            output: BufReader::new(output),
            packets: self.packets().map_err(unreadable)?,
            first_header: None,
        })
    }

    fn start(&self, path: &Path, output_options: &str, output: Stdio) -> Result<FfmpegRun> {
        let mut input = OsString::from("file:");
        input.push(path);

        // A file, because a pipe that nobody reads would fill up and stall it.
        let log = tempfile::tempfile().map_err(unreadable)?;
        let child = Command::new(&self.ffmpeg)
            .args(INPUT_OPTIONS.split(' '))
            .arg("-i")
            .arg(input)
            .args(output_options.split(' '))
            .stdin(Stdio::null())
            .stdout(output)
            .stderr(log.try_clone().map_err(unreadable)?)
            .spawn()
            .map_err(unreadable)?;
        Ok(FfmpegRun { child, log })
    }

    /// Waits for the end of a run. If it failed, finds out whether ffmpeg or the file is at fault.
    fn finish(&self, run: &mut FfmpegRun) -> Result<()> {
        let Some(complaint) = run.wait_for_complaint().map_err(unreadable)? else {
            return Ok(());
        };

        self.check_ffmpeg()?;
        if is_about_a_missing_decoder(&complaint) {
            return Err(Error::unsupported(format!(
                "{} has no decoder for this video ({complaint}); install an ffmpeg that has, or \
                 save a GIF or PNGs",
                self.ffmpeg.display()
            )));
        }
        Err(broken(&complaint))
    }

    /// Fails if ffmpeg cannot read even a valid video, as when it does not know one of our options.
    fn check_ffmpeg(&self) -> Result<()> {
        let mut sample = NamedTempFile::new().map_err(unreadable)?;
        sample.write_all(VALID_VIDEO).map_err(unreadable)?;

        for options in [LIST_PACKETS, DECODE] {
            let mut run = self.start(sample.path(), options, Stdio::null())?;
            if let Some(complaint) = run.wait_for_complaint().map_err(unreadable)? {
                return Err(Error::unsupported(format!(
                    "lifegif cannot read any video with {} ({complaint}); put another ffmpeg on \
                     the PATH, of version 5.1 or later",
                    self.ffmpeg.display()
                )));
            }
        }
        Ok(())
    }

    fn packets(&self) -> io::Result<Packets> {
        Ok(Packets {
            lines: BufReader::new(self.packets.reopen()?).lines(),
            tick: 0.0,
        })
    }

    /// ffmpeg drops the partial frame at the end of a Y4M file without a word.
    fn is_y4m_cut_short(&self) -> io::Result<bool> {
        const MAX_HEADER: u64 = 1024;
        const FRAME_HEADER: u64 = b"FRAME\n".len() as u64;

        let file = File::open(&self.path)?;
        let length = file.metadata()?.len();
        let mut header = Vec::new();
        BufReader::new(file.take(MAX_HEADER)).read_until(b'\n', &mut header)?;
        if !header.starts_with(Y4M_MAGIC) {
            return Ok(false);
        }

        let Some(packet) = self.packets()?.next_packet() else {
            return Ok(true);
        };
        let body = length.saturating_sub(header.len() as u64);
        Ok(!body.is_multiple_of(FRAME_HEADER + packet.bytes))
    }
}

impl VideoFrames<'_> {
    pub fn next_frame(&mut self) -> Result<Option<(Pixmap, Duration)>> {
        // A PPM header is three lines: `P6`, the size, and `255`.
        let mut header = String::new();
        for _ in 0..3 {
            self.output.read_line(&mut header).map_err(unreadable)?;
        }
        let mut numbers = header.split_whitespace().flat_map(str::parse::<usize>);
        let (Some(width), Some(height)) = (numbers.next(), numbers.next()) else {
            self.video.finish(&mut self.run)?;
            return Ok(None);
        };

        if *self.first_header.get_or_insert_with(|| header.clone()) != header {
            return Err(Error::input("its frames are not all of one size"));
        }
        if width.saturating_mul(height) > MAX_SEARCHED_PIXELS {
            return Err(Error::limit("a video may have up to 2^25 pixels a frame"));
        }

        let mut bytes = vec![0; width * height * 3];
        if let Err(cause) = self.output.read_exact(&mut bytes) {
            self.video.finish(&mut self.run)?;
            return Err(unreadable(cause));
        }
        let (colors, _) = bytes.as_chunks::<3>();
        let opaque = |&[red, green, blue]: &[u8; 3]| [red, green, blue, 255];
        let picture = Pixmap {
            width,
            height,
            pixels: colors.iter().map(opaque).collect(),
        };

        let packet = self.packets.next_packet().unwrap_or_default();
        Ok(Some((picture, packet.duration)))
    }
}

/// An ffmpeg that does not outlive us, whichever way we leave.
struct FfmpegRun {
    child: Child,
    log: File,
}

impl FfmpegRun {
    /// Waits for the end. Any complaint is a failure: ffmpeg exits with 0 on some broken files.
    fn wait_for_complaint(&mut self) -> io::Result<Option<String>> {
        const MAX_QUOTED_BYTES: u64 = 400;

        let status = cancel::wait_for(&mut self.child)?;
        let mut log = Vec::new();
        self.log.rewind()?;
        (&self.log).take(MAX_QUOTED_BYTES).read_to_end(&mut log)?;

        Ok(match String::from_utf8_lossy(&log).lines().next() {
            Some(line) => Some(format!("ffmpeg says: {}", without_address(line))),
            None if status.success() => None,
            None => Some(format!("ffmpeg ended with {status}")),
        })
    }
}

impl Drop for FfmpegRun {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[derive(Default)]
struct ListedPacket {
    duration: Duration,
    bytes: u64,
}

/// Reads ffmpeg's `framecrc` format.
struct Packets {
    lines: io::Lines<BufReader<File>>,
    /// The unit of durations, in seconds.
    tick: f64,
}

impl Packets {
    fn next_packet(&mut self) -> Option<ListedPacket> {
        loop {
            let line = self.lines.next()?.ok()?;
            if let Some(time_base) = line.strip_prefix("#tb 0: ") {
                let (numerator, denominator) = time_base.split_once('/')?;
                self.tick = numerator.parse::<f64>().ok()? / denominator.parse::<f64>().ok()?;
            }
            if line.starts_with('#') {
                continue;
            }

            // The stream and two timestamps come first.
            let mut fields = line.split(',').skip(3).map(str::trim);
            let ticks: f64 = fields.next()?.parse().ok()?;
            let bytes: u32 = fields.next()?.parse().ok()?;
            return Some(ListedPacket {
                duration: Duration::try_from_secs_f64(ticks * self.tick).unwrap_or_default(),
                bytes: bytes.into(),
            });
        }
    }
}

/// Drops the `[mov @ 0x55d0]` with which ffmpeg starts a message.
fn without_address(line: &str) -> &str {
    match line.split_once("] ") {
        Some((start, rest)) if start.starts_with('[') => rest,
        _ => line,
    }
}

/// Versions of ffmpeg word this in two ways.
fn is_about_a_missing_decoder(complaint: &str) -> bool {
    complaint.contains("Decoder (codec ") || complaint.contains("no decoder found")
}

fn broken(detail: &str) -> Error {
    Error::input(format!(
        "the video is cut short or cannot be decoded ({detail}); write it again, and let the \
         program finish"
    ))
}

fn unreadable(cause: io::Error) -> Error {
    Error::io("read", "the video through ffmpeg", &cause)
}
