//! A job with any number of outputs.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::Frame;
use crate::encode::Format;
use crate::error::Result;
use crate::options::{Options, Size};
use crate::output::{OutputStorage, RecordPaths, Target};
use crate::progress::{Monitor, Progress};
use crate::render::Scene;
use crate::run::{self, Destination, Job, Playback, Request, Role, Summary};

/// A job that feeds every output from one run. See [`Animation::export`](super::Animation::export).
///
/// No file is replaced until all are complete, so a job that fails or is cancelled before then changes nothing.
/// A read-only file is never replaced, nor is a `.npy` of another type or number of dimensions. If a pipe's reader goes away, the other outputs are still
/// finished; the job ends with [`ErrorKind::BrokenPipe`](crate::ErrorKind::BrokenPipe) only when there are no others.
#[must_use = "nothing happens until `run` or `play`"]
pub struct Export<'a> {
    options: Options,
    outputs: Vec<NamedOutput>,
    records: RecordPaths,
    job: Job<'a>,
}

/// A picture or a video as it was asked for. What its name means depends on where the job writes.
#[derive(Debug)]
enum NamedOutput {
    File {
        path: PathBuf,
        fallback: Option<Format>,
        role: Role,
    },
    Stdout(Format),
}

impl NamedOutput {
    fn destination(&self, storage: OutputStorage) -> Result<Destination> {
        let destination = match *self {
            Self::File {
                ref path,
                fallback,
                role,
            } => Destination {
                target: Target::stored_in(storage, path, fallback)?,
                // In memory there is no earlier file to keep.
                role: if storage == OutputStorage::Disk {
                    role
                } else {
                    Role::Plain
                },
            },
            Self::Stdout(format) => Destination {
                target: Target::stdout(storage, format)?,
                role: Role::Plain,
            },
        };
        Ok(destination)
    }
}

impl<'a> Export<'a> {
    pub(super) fn new(options: Options) -> Self {
        Self {
            options,
            outputs: Vec::new(),
            records: RecordPaths::default(),
            job: Job::default(),
        }
    }

    fn with(mut self, path: &Path, fallback: Option<Format>, role: Role) -> Self {
        let path = path.into();
        self.outputs.push(NamedOutput::File {
            path,
            fallback,
            role,
        });
        self
    }

    fn request(&self, storage: OutputStorage) -> Result<Request> {
        let destinations = self
            .outputs
            .iter()
            .map(|output| output.destination(storage));
        Ok(Request {
            destinations: destinations.collect::<Result<_>>()?,
            records: self.records.clone(),
            storage,
        })
    }

    /// Adds a file, in the format that its extension names. A folder, or a name such as
    /// `life_%04d.png`, gets a PNG sequence.
    pub fn file(self, path: impl AsRef<Path>) -> Self {
        self.with(path.as_ref(), None, Role::Plain)
    }

    /// Adds a file, in `format` unless its name tells another.
    pub fn file_or(self, path: impl AsRef<Path>, format: Format) -> Self {
        self.with(path.as_ref(), Some(format), Role::Plain)
    }

    /// Adds a file that is written only if it is missing, broken or shows something else. A PNG
    /// sequence then loses the files that are numbered on from its last frame, and a warning names
    /// them. [`Summary::outputs`] lists only those written.
    pub fn golden(self, path: impl AsRef<Path>) -> Self {
        self.with(path.as_ref(), None, Role::Golden)
    }

    /// Adds standard output.
    pub fn stdout(mut self, format: Format) -> Self {
        self.outputs.push(NamedOutput::Stdout(format));
        self
    }

    /// Saves the last frame's cells as RLE that Golly reads, and from which a run continues exactly.
    /// Here and for [`Self::stats`], the path `-` is standard output.
    pub fn save_state(mut self, path: impl AsRef<Path>) -> Self {
        self.records.state = Some(path.as_ref().into());
        self
    }

    /// Writes `generation,population,births,deaths` for each frame, as CSV.
    pub fn stats(mut self, path: impl AsRef<Path>) -> Self {
        self.records.stats = Some(path.as_ref().into());
        self
    }

    /// Draws the population of each frame over its generation, in the style's colours and font. The
    /// path ends in `.svg` or `.png`.
    pub fn plot(mut self, path: impl AsRef<Path>) -> Self {
        self.records.plot = Some(path.as_ref().into());
        self
    }

    /// Reports progress on the calling thread. Breaking ends the job with
    /// [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled). A thread that is compressing a frame
    /// then finishes it in the background.
    pub fn on_progress(mut self, callback: impl FnMut(Progress) -> ControlFlow<()> + 'a) -> Self {
        self.job.monitor = Monitor::new(Box::new(callback));
        self
    }

    /// Does the job.
    pub fn run(mut self) -> Result<Summary> {
        let request = self.request(OutputStorage::Disk)?;
        run::run(&mut self.job, &self.options, &request)
    }

    /// Does the job without writing any file, and gives the bytes of each by its name.
    ///
    /// Names still choose formats. A PNG sequence, whose folder must end with `/`, gives a file for
    /// each frame, and standard output is the file `-`.
    ///
    /// ```
    /// use std::path::Path;
    ///
    /// let export = lifegif::Animation::default().frames(5).export();
    /// let (_, files) = export.file("soup.webp").plot("plot.svg").run_in_memory()?;
    /// assert!(files[Path::new("plot.svg")].starts_with(b"<svg"));
    /// # Ok::<(), lifegif::Error>(())
    /// ```
    pub fn run_in_memory(mut self) -> Result<(Summary, BTreeMap<PathBuf, Vec<u8>>)> {
        let request = self.request(OutputStorage::Memory)?;
        let summary = run::run(&mut self.job, &self.options, &request)?;
        Ok((summary, self.job.in_memory))
    }

    /// Hands frames of one pixel for each cell to `show`, for a live display, until it breaks.
    ///
    /// The run is endless unless a number of frames was set, and a loop goes round for ever. With
    /// a `window` of so many dots, a universe of no set size is made to fit it. The statistics,
    /// the plot and the state are written as usual; pictures and videos are not.
    pub fn play(
        self,
        window: Option<(u32, u32)>,
        mut show: impl FnMut(&Frame) -> ControlFlow<()>,
    ) -> Result<Summary> {
        let (mut playback, first_scene) = self.start_playback(window)?;

        let mut next_scene = Some(first_scene);
        while let Some(scene) = next_scene {
            let answer = show(&Frame::new(playback.plan(), scene, playback.frame()));
            if answer.is_break() {
                break;
            }
            next_scene = playback.next_scene()?;
        }
        playback.finish()
    }

    /// Starts a live run, and gives its first scene.
    pub(super) fn start_playback(
        self,
        window: Option<(u32, u32)>,
    ) -> Result<(Playback<'a>, Scene)> {
        let request = self.request(OutputStorage::Disk)?;
        let window = window.map(|(width, height)| Size {
            width: width.max(1).into(),
            height: height.max(1).into(),
        });
        Playback::start(self.job, &self.options, &request, window)
    }
}

/// Like [`Export::golden`], for a golden that is known to differ. It is not compared again.
#[cfg(feature = "cli")]
pub fn with_stale_golden<'a>(export: Export<'a>, path: &Path) -> Export<'a> {
    export.with(path, None, Role::StaleGolden)
}

impl fmt::Debug for Export<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Export")
            .field("outputs", &self.outputs)
            .finish_non_exhaustive()
    }
}
