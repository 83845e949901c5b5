//! What a job is asked to write, and the checks of that which need no plan.

use std::path::{Path, PathBuf};

use super::job::Job;
use crate::encode::Format;
use crate::error::Result;
use crate::options::Options;
use crate::output::{Records, Target, clashes};

/// All the files of one job.
#[derive(Default)]
pub struct Request {
    pub destinations: Vec<Destination>,
    pub stats: Option<PathBuf>,
    pub state: Option<PathBuf>,
}

/// Where one picture or video goes.
#[derive(Clone, Debug)]
pub struct Destination {
    pub target: Target,
    /// A golden is written only if it is missing, broken or shows something else.
    pub is_golden: bool,
}

impl Request {
    pub(super) fn is_empty(&self) -> bool {
        self.destinations.is_empty() && self.stats.is_none() && self.state.is_none()
    }

    pub(super) fn formats(&self) -> Vec<Format> {
        self.destinations
            .iter()
            .map(|destination| destination.target.format)
            .collect()
    }

    /// Refuses an output that is named twice, or that is one of the inputs.
    pub(super) fn check_names(&self, options: &Options) -> Result<()> {
        let targets = targets_of(&self.destinations);
        let records: Vec<&Path> = self
            .stats
            .iter()
            .chain(&self.state)
            .map(PathBuf::as_path)
            .collect();

        for input in options.input_paths() {
            clashes::check_input_is_kept(input, &targets, &records)?;
        }
        clashes::check_distinct(&targets, &records)
    }

    pub(super) fn open_records(&self, job: &mut Job<'_>) -> Result<Records> {
        Records::open(
            self.stats.as_deref(),
            self.state.as_deref(),
            &mut job.folders,
        )
    }
}

pub(super) fn targets_of(destinations: &[Destination]) -> Vec<Target> {
    destinations
        .iter()
        .map(|destination| destination.target.clone())
        .collect()
}

/// Refuses a format that cannot be written here, or that cannot show frames so short.
pub(super) fn check_formats(options: &Options, destinations: &[Destination]) -> Result<()> {
    let settings = options.resolve()?;
    let may_be_one_frame = settings.frames == 1 || settings.seamless || settings.until_stable;

    for Destination { target, .. } in destinations {
        let format = target.format;
        format
            .check_available(settings.video_encoder)
            .map_err(|error| error.at(target))?;

        // A PNG of one frame is a still, which has no delay.
        if format.is_timed(may_be_one_frame) {
            format
                .check_delay(settings.frame_time())
                .map_err(|error| error.at(target))?;
        }
    }
    Ok(())
}
