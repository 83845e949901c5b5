//! What a job is asked to write, and the checks of that which need no plan.

use std::path::Path;

use super::job::Job;
use crate::board::Meaning;
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::options::{Opt, Options};
use crate::output::{OutputStorage, RecordPaths, Records, Target, clashes, existing};
use crate::plan::Plan;
use crate::plan::auto::Audience;
use crate::plot::{Plot, PlotFormat, PlotStyle};
use crate::spelling::Argument;

/// All the files of one job.
#[derive(Default)]
pub struct Request {
    pub destinations: Vec<Destination>,
    pub records: RecordPaths,
    pub storage: OutputStorage,
}

/// Where one picture or video goes.
#[derive(Clone, Debug)]
pub struct Destination {
    pub target: Target,
    pub role: Role,
}

/// When a destination is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Always.
    Plain,
    /// Only if it is missing, broken or shows something else.
    Golden,
    /// A golden that the caller has compared already, and found wrong.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    StaleGolden,
}

impl Destination {
    pub(super) fn is_golden(&self) -> bool {
        self.role != Role::Plain
    }
}

impl Request {
    pub(super) fn check_not_empty(&self) -> Result<()> {
        if self.destinations.is_empty() && self.records.all().is_empty() {
            return Err(Error::option(
                "there is no output; name a file such as out.gif",
            ));
        }
        Ok(())
    }

    pub(super) fn formats(&self) -> Vec<Format> {
        self.destinations
            .iter()
            .map(|destination| destination.target.format)
            .collect()
    }

    pub(super) fn audience(&self) -> Audience {
        let formats = self.formats();
        let has_records = !self.records.all().is_empty();

        Audience {
            is_video: !formats.is_empty() && formats.iter().all(|format| format.is_video()),
            reads_cells: has_records || formats.iter().any(|format| format.holds_states()),
        }
    }

    /// Refuses an output that is named twice, or that is one of the inputs.
    pub(super) fn check_names(&self, options: &Options) -> Result<()> {
        self.records.check_extensions(self.storage)?;

        let targets = targets_of(&self.destinations);
        let records = self.records.all();
        if self.storage == OutputStorage::Memory {
            return clashes::check_names_differ(&targets, &records);
        }

        for input in options.input_paths() {
            clashes::check_input_is_kept(input, &targets, &records)?;
        }
        clashes::check_distinct(&targets, &records)
    }

    pub(super) fn open_records(&self, job: &mut Job<'_>, plan: &Plan) -> Result<Records> {
        self.check_records_mean_something(plan)?;

        let mut plot = None;
        if let Some(path) = &self.records.plot {
            plot = Some(plot_for(plan, path)?);
        }
        Records::open(&self.records, self.storage, plot, &mut job.folders)
    }

    /// Refuses records of a recording whose values they cannot tell.
    fn check_records_mean_something(&self, plan: &Plan) -> Result<()> {
        if self.records.stats.is_some() {
            plan.start.check_has_cells(Argument::Stats)?;
        }
        if self.records.state.is_some() && plan.start.meaning() != Meaning::RuleStates {
            return Err(Error::option(format!(
                "{} writes a pattern to run on, so it needs a {} that has the recording's states",
                Argument::SaveState,
                Opt::Rule
            )));
        }
        Ok(())
    }

    /// The options less those that a plot uses, which have an effect even if no frame shows them.
    pub(super) fn without_plot_options(&self, options: &Options) -> Options {
        let mut others = options.clone();
        if self.records.plot.is_some() {
            others.theme = None;
            others.alive = None;
            others.dead = None;
            others.background = None;
            others.font = None;
        }
        others
    }
}

/// An empty plot in the look of the plan, for a file of this name.
pub(super) fn plot_for(plan: &Plan, path: &Path) -> Result<Plot> {
    plan.start.check_has_cells(Argument::Plot)?;

    let settings = &plan.settings;
    let style = PlotStyle {
        typeface: settings.figure_typeface(),
        theme: settings.theme,
        alive: settings.alive,
        dead: settings.dead,
        background: settings.background.flatten(),
    };
    Plot::new(PlotFormat::of(path)?, style)
}

pub(super) fn targets_of(destinations: &[Destination]) -> Vec<Target> {
    destinations
        .iter()
        .map(|destination| destination.target.clone())
        .collect()
}

/// Refuses a format that cannot be written here or cannot show frames so short, and an output that
/// would replace a board.
pub(super) fn check_destinations(options: &Options, destinations: &[Destination]) -> Result<()> {
    let settings = options.resolve()?;
    let may_be_one_frame = settings.frames == 1 || settings.seamless || settings.until_stable;

    for destination in destinations {
        let target = &destination.target;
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

        if target.storage == OutputStorage::Disk {
            existing::check_board_is_kept(target, destination.is_golden())?;
        }
    }
    Ok(())
}
