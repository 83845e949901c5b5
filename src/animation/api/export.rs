//! A job with any number of outputs.

use std::fmt;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Frame, Summary, Written};
use crate::animation::job::Job;
use crate::animation::output::{Output, Place, Target, clashes};
use crate::animation::plan::{Plan, Screen};
use crate::animation::progress::Monitor;
use crate::animation::recipe::Recipe;
use crate::animation::records::Records;
use crate::animation::reel::Reel;
use crate::animation::{Direction, Progress, budget, check, no_effect};
use crate::encode::Format;
use crate::error::{Error, ErrorKind, Result};

/// GitHub refuses larger attachments.
const LARGE_GIF_BYTES: u64 = 10_000_000;

/// A job that feeds every output from one run. See [`Animation::export`](super::Animation::export).
///
/// No file is replaced until all are complete, so a job that fails or is cancelled before then changes nothing.
/// A read-only file is never replaced. If a pipe's reader goes away, the other outputs are still
/// finished; the job ends with [`ErrorKind::BrokenPipe`] only when there are no others.
#[must_use = "nothing happens until `run` or `play`"]
pub struct Export<'a> {
    recipe: Recipe,
    /// A bad name is reported when the job runs.
    requests: Vec<Result<Request>>,
    stats: Option<PathBuf>,
    state: Option<PathBuf>,
    job: Job<'a>,
}

/// A picture or a video that was asked for.
#[derive(Debug)]
struct Request {
    target: Target,
    is_golden: bool,
}

impl<'a> Export<'a> {
    pub(super) fn new(recipe: Recipe) -> Self {
        Self {
            recipe,
            requests: Vec::new(),
            stats: None,
            state: None,
            job: Job::default(),
        }
    }

    fn with(mut self, target: Result<Target>, is_golden: bool) -> Self {
        self.requests
            .push(target.map(|target| Request { target, is_golden }));
        self
    }

    /// Adds a file, in the format that its extension names. A folder, or a name such as
    /// `life_%04d.png`, gets a PNG sequence.
    pub fn file(self, path: impl AsRef<Path>) -> Self {
        self.with(Target::new(path.as_ref(), None), false)
    }

    /// Adds a file, in `format` unless its name tells another.
    pub fn file_or(self, path: impl AsRef<Path>, format: Format) -> Self {
        self.with(Target::new(path.as_ref(), Some(format)), false)
    }

    /// Adds a file that is written only if it is missing, broken or shows something else. A PNG
    /// sequence then loses its surplus frames. [`Summary::outputs`] lists only those written.
    pub fn golden(self, path: impl AsRef<Path>) -> Self {
        self.with(Target::new(path.as_ref(), None), true)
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
        self.with(target, false)
    }

    /// Saves the last frame's cells as RLE that Golly reads, and from which a run continues exactly.
    /// Here and for [`Self::stats`], the path `-` is standard output.
    pub fn save_state(self, path: impl AsRef<Path>) -> Self {
        Self {
            state: Some(path.as_ref().into()),
            ..self
        }
    }

    /// Writes `generation,population,births,deaths` for each frame, as CSV.
    pub fn stats(self, path: impl AsRef<Path>) -> Self {
        Self {
            stats: Some(path.as_ref().into()),
            ..self
        }
    }

    /// Reports progress on the calling thread. Breaking ends the job with [`ErrorKind::Cancelled`].
    pub fn on_progress(mut self, callback: impl FnMut(Progress) -> ControlFlow<()> + 'a) -> Self {
        self.job.monitor = Monitor::new(Box::new(callback));
        self
    }

    /// Does the job.
    pub fn run(mut self) -> Result<Summary> {
        let requests = self.checked_requests()?;
        if requests.is_empty() && self.stats.is_none() && self.state.is_none() {
            return Err(Error::option(
                "there is no output; name a file such as out.gif",
            ));
        }
        let formats: Vec<Format> = requests
            .iter()
            .map(|request| request.target.format)
            .collect();
        let mut stale = Vec::new();
        for request in requests {
            if !request.is_golden || !self.is_up_to_date(&request.target)? {
                stale.push(request);
            }
        }

        let targets: Vec<Target> = stale.iter().map(|request| request.target.clone()).collect();
        let (plan, mut outputs, concessions) = self.prepare(&targets)?;
        let frames = plan.schedule.frames();
        clashes::check_no_file_is_a_frame(&targets, frames)?;
        for (output, request) in outputs.iter_mut().zip(&stale) {
            // A golden may turn out to need no change, and then it may well be read-only.
            if request.is_golden {
                output.mark_as_golden();
            } else {
                output.check_replaceable()?;
            }
        }

        let job = &mut self.job;
        for warning in no_effect::when_writing(&self.recipe, &plan, &formats) {
            job.warn(&warning);
        }
        let mut records = Records::open(
            self.stats.as_deref(),
            self.state.as_deref(),
            &mut job.folders,
        )?;
        let mut reel = Reel::new(plan.clone(), records.has_stats());
        // Fitting a budget has written the outputs already.
        let unwritten = if concessions.is_empty() {
            &mut outputs[..]
        } else {
            &mut []
        };
        if !unwritten.is_empty() || records.has_stats() {
            job.render(&mut reel, unwritten, &mut records)?;
        }
        records.finish(|| reel.into_world(frames - 1, &mut job.monitor))?;
        job.deliver(&mut outputs, &mut records)?;

        let written = commit(job, outputs, records, concessions)?;
        Ok(Summary::new(
            &plan,
            frames,
            written,
            std::mem::take(&mut job.warnings),
        ))
    }

    /// Hands frames of one pixel for each cell to `show`, for a live display, until it breaks.
    ///
    /// The run is endless unless a number of frames was set, and a loop goes round for ever. With
    /// a `window` of so many dots, a universe of no set size is made to fit it. The statistics and
    /// the state are written as usual; pictures and videos are not.
    pub fn play(
        mut self,
        window: Option<(u32, u32)>,
        mut show: impl FnMut(&Frame) -> ControlFlow<()>,
    ) -> Result<Summary> {
        if !self.checked_requests()?.is_empty() {
            return Err(Error::option("playing writes no picture or video"));
        }
        let size =
            window.map(|(width, height)| (u64::from(width.max(1)), u64::from(height.max(1))));
        let (recipe, job) = (&self.recipe, &mut self.job);
        let plan = job.plan(recipe, Some(Screen { size }))?;
        for warning in no_effect::when_playing(recipe, &plan) {
            job.warn(&warning);
        }
        let loops = recipe.frames.is_none()
            && (recipe.seamless == Some(true) || plan.schedule.direction != Direction::Forward);
        let plays = recipe.plays.unwrap_or(u32::from(!loops));
        let mut records = Records::open(
            self.stats.as_deref(),
            self.state.as_deref(),
            &mut job.folders,
        )?;
        let mut played = 0u32;
        let (reel, shown) = 'playing: loop {
            let (mut reel, mut shown) = (Reel::new(plan.clone(), true), 0);
            job.wind(&mut reel)?;
            while let Some(scene) = reel.next(&mut |work| job.monitor.poll(work))? {
                if played == 0 {
                    records.add(&scene, &mut job.monitor)?;
                }
                shown += 1;
                if show(&Frame::new(&plan, scene, shown - 1)).is_break() {
                    break 'playing (reel, shown);
                }
                job.monitor.frame_done()?;
            }
            played = played.saturating_add(1);
            if played == plays {
                break (reel, shown);
            }
        };
        records.finish(|| reel.into_world(shown - 1, &mut job.monitor))?;
        job.deliver(&mut [], &mut records)?;
        job.commit(Vec::new(), records)?;
        Ok(Summary::new(
            &plan,
            shown,
            Vec::new(),
            std::mem::take(&mut job.warnings),
        ))
    }

    /// Refuses what can be seen from the names alone.
    fn checked_requests(&mut self) -> Result<Vec<Request>> {
        let requests = self.requests.drain(..).collect::<Result<Vec<_>>>()?;
        let targets: Vec<Target> = requests
            .iter()
            .map(|request| request.target.clone())
            .collect();
        let records: Vec<&Path> = self
            .stats
            .iter()
            .chain(&self.state)
            .map(PathBuf::as_path)
            .collect();

        for input in self.recipe.input_paths() {
            clashes::check_input_is_kept(input, &targets, &records)?;
        }
        clashes::check_distinct(&targets, &records)?;
        Ok(requests)
    }

    fn is_up_to_date(&mut self, target: &Target) -> Result<bool> {
        // A video cannot be compared by its pixels. It is rendered, and kept if the bytes are the same.
        if target.format.is_video() {
            return Ok(false);
        }
        let Some(path) = target.path() else {
            return Ok(false);
        };
        // A FIFO or a device holds nothing to compare with, and reading it could block.
        if path
            .metadata()
            .is_ok_and(|existing| !existing.is_file() && !existing.is_dir())
        {
            return Ok(false);
        }

        let over_budget = self.recipe.max_bytes.is_some_and(|budget| {
            path.is_file() && path.metadata().is_ok_and(|file| file.len() > budget.0)
        });
        match check::check(&mut self.job, &self.recipe, path) {
            Ok(comparison) => Ok(comparison.is_match() && !over_budget),
            Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
            // If it is the recipe that is at fault, rendering will say so.
            Err(_) => Ok(false),
        }
    }

    /// The plan and the open outputs. With a budget they are written too, each with its concession.
    fn prepare(&mut self, targets: &[Target]) -> Result<(Arc<Plan>, Vec<Output>, Vec<String>)> {
        let (recipe, job) = (&self.recipe, &mut self.job);
        let encoder = recipe.video_encoder.unwrap_or_default();
        recipe.check_ranges()?;
        // What can be refused without planning is, since planning may run the universe for a long time.
        let may_be_still = recipe.frames == Some(1)
            || recipe.seamless == Some(true)
            || recipe.until_stable == Some(true);
        for target in targets {
            let delay = recipe
                .delay()
                .filter(|_| target.format != Format::Png || !may_be_still);
            let checked = target
                .format
                .check_available(encoder)
                .and(delay.map_or(Ok(()), |delay| target.format.check_delay(delay)));
            checked.map_err(|error| error.at(target))?;
        }
        if let Some(budget) = recipe.max_bytes.filter(|_| !targets.is_empty()) {
            let fits = targets
                .iter()
                .map(|target| budget::fit(job, recipe, target, budget.0))
                .collect::<Result<Vec<_>>>()?;
            let plan = fits[0].0.plan.clone();
            let (outputs, concessions) = fits
                .into_iter()
                .map(|(fit, concession)| (fit.output, concession))
                .unzip();
            return Ok((plan, outputs, concessions));
        }
        let plan = if targets.is_empty() {
            job.plan(&recipe.undrawn(), None)
        } else {
            job.plan(recipe, None)
        }?;
        let outputs = job.open(&plan, targets, None)?;
        Ok((plan, outputs, Vec::new()))
    }
}

/// Puts the files in place, and describes the outputs that were written.
fn commit(
    job: &mut Job<'_>,
    outputs: Vec<Output>,
    records: Records,
    concessions: Vec<String>,
) -> Result<Vec<Written>> {
    let mut concessions = concessions.into_iter();
    let mut entries = Vec::new();
    for output in &outputs {
        let entry = Written::new(output, concessions.next());
        if entry.format() == Format::Gif && entry.bytes() > LARGE_GIF_BYTES {
            job.warn(&format!(
                "{} is over 10 MB, which GitHub refuses; try .webp or .mp4, --optimize or --max-bytes 10MB",
                output.target()
            ));
        }
        entries.push(entry);
    }

    let were_written = job.commit(outputs, records)?;
    let mut written = Vec::new();
    for (entry, was_written) in entries.into_iter().zip(were_written) {
        if was_written {
            written.push(entry);
        }
    }
    Ok(written)
}

impl fmt::Debug for Export<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Export")
            .field("targets", &self.requests)
            .finish_non_exhaustive()
    }
}
