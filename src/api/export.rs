//! A job with any number of outputs.

use std::fmt;
use std::ops::ControlFlow;
use std::path::Path;

use super::Frame;
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::options::{Options, Size};
use crate::output::{Place, Target};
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
    request: Request,
    /// The first output with a bad name, which is reported when the job runs.
    bad_name: Option<Error>,
    job: Job<'a>,
}

impl<'a> Export<'a> {
    pub(super) fn new(options: Options) -> Self {
        Self {
            options,
            request: Request::default(),
            bad_name: None,
            job: Job::default(),
        }
    }

    fn with(mut self, target: Result<Target>, role: Role) -> Self {
        match target {
            Ok(target) => self.request.destinations.push(Destination { target, role }),
            Err(error) => self.bad_name = self.bad_name.or(Some(error)),
        }
        self
    }

    /// Adds a file, in the format that its extension names. A folder, or a name such as
    /// `life_%04d.png`, gets a PNG sequence.
    pub fn file(self, path: impl AsRef<Path>) -> Self {
        self.with(Target::new(path.as_ref(), None), Role::Plain)
    }

    /// Adds a file, in `format` unless its name tells another.
    pub fn file_or(self, path: impl AsRef<Path>, format: Format) -> Self {
        self.with(Target::new(path.as_ref(), Some(format)), Role::Plain)
    }

    /// Adds a file that is written only if it is missing, broken or shows something else. A PNG
    /// sequence then loses the files that are numbered on from its last frame, and a warning names
    /// them. [`Summary::outputs`] lists only those written.
    pub fn golden(self, path: impl AsRef<Path>) -> Self {
        self.with(Target::new(path.as_ref(), None), Role::Golden)
    }

    /// Adds standard output.
    pub fn stdout(self, format: Format) -> Self {
        let target = match format {
            Format::PngSequence => {
                Err(Error::option("a PNG sequence cannot go to standard output"))
            }
            _ => Ok(Target {
                place: Place::Stdout,
                format,
            }),
        };
        self.with(target, Role::Plain)
    }

    /// Saves the last frame's cells as RLE that Golly reads, and from which a run continues exactly.
    /// Here and for [`Self::stats`], the path `-` is standard output.
    pub fn save_state(mut self, path: impl AsRef<Path>) -> Self {
        self.request.records.state = Some(path.as_ref().into());
        self
    }

    /// Writes `generation,population,births,deaths` for each frame, as CSV.
    pub fn stats(mut self, path: impl AsRef<Path>) -> Self {
        self.request.records.stats = Some(path.as_ref().into());
        self
    }

    /// Draws the population of each frame over its generation, in the style's colours and font. The
    /// path ends in `.svg` or `.png`.
    pub fn plot(mut self, path: impl AsRef<Path>) -> Self {
        self.request.records.plot = Some(path.as_ref().into());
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
        if let Some(error) = self.bad_name {
            return Err(error);
        }
        run::run(&mut self.job, &self.options, &self.request)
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
        if let Some(error) = self.bad_name {
            return Err(error);
        }

        let window = window.map(|(width, height)| Size {
            width: width.max(1).into(),
            height: height.max(1).into(),
        });
        Playback::start(self.job, &self.options, &self.request, window)
    }
}

/// Like [`Export::golden`], for a golden that is known to differ. It is not compared again.
#[cfg(feature = "cli")]
pub fn with_stale_golden<'a>(export: Export<'a>, path: &Path) -> Export<'a> {
    export.with(Target::new(path, None), Role::StaleGolden)
}

impl fmt::Debug for Export<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Export")
            .field("targets", &self.request.destinations)
            .finish_non_exhaustive()
    }
}
