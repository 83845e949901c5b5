//! What a job did.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::advice::Advice;
use crate::encode::Format;
use crate::output::Output;
use crate::plan::Plan;
use crate::spelling::Messages;

/// What a job did.
#[derive(Clone, Debug)]
pub struct Summary {
    seed: Option<u32>,
    rule: String,
    size: Option<(u64, u64)>,
    frames: u64,
    generations: (u64, u64),
    turning_generation: Option<u64>,
    outputs: Vec<Written>,
    warnings: Messages,
    chosen: Vec<String>,
    /// One or none.
    hint: Messages,
}

impl Summary {
    pub(super) fn new(
        plan: &Plan,
        frames: u64,
        outputs: Vec<Written>,
        warnings: Vec<String>,
        advice: Advice,
    ) -> Self {
        // A live display may have been stopped after any number of frames.
        let last_frame = frames.clamp(1, plan.schedule.frames()) - 1;
        let positions = plan.schedule.positions;
        let turning_generation = if frames > positions {
            Some(plan.generation_of(positions - 1))
        } else {
            None
        };

        Self {
            seed: plan.start.soup.map(|soup| soup.seed),
            rule: plan.start.rule.to_string(),
            size: plan.start.space.frame().map(|area| area.size()),
            frames,
            generations: (plan.generation_of(0), plan.generation_of(last_frame)),
            turning_generation,
            outputs,
            warnings: Messages::new(warnings),
            chosen: advice.chosen,
            hint: Messages::new(advice.hint),
        }
    }

    /// The same, with the options in its warnings and its hint [spelled](crate::Error::spelled) another way.
    #[must_use]
    pub fn spelled(mut self, spelling: impl Fn(&str, Option<&str>) -> String) -> Self {
        self.warnings.respell(&spelling);
        self.hint.respell(&spelling);
        self
    }

    /// The seed of the soup, if there was any soup.
    pub fn seed(&self) -> Option<u32> {
        self.seed
    }

    /// The rule, as Golly spells it.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// The width and height of the universe, or of the window onto it, if it has any.
    pub fn size(&self) -> Option<(u64, u64)> {
        self.size
    }

    /// The number of frames.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// The generations that the first and the last frame show.
    pub fn generations(&self) -> (u64, u64) {
        self.generations
    }

    /// The generation at which a bouncing animation turns back.
    pub fn turning_generation(&self) -> Option<u64> {
        self.turning_generation
    }

    /// The pictures and videos, in the order in which they were asked for.
    pub fn outputs(&self) -> &[Written] {
        &self.outputs
    }

    /// What the user should know although nothing failed, a line each.
    pub fn warnings(&self) -> &[String] {
        self.warnings.lines()
    }

    /// What [`Animation::auto`](crate::Animation::auto) chose, as arguments of the command. A
    /// [lively seed](crate::Universe::lively_soup) comes first among them.
    pub fn chosen(&self) -> &[String] {
        &self.chosen
    }

    /// A line of advice, if the run showed that other options would make a better picture.
    pub fn hint(&self) -> Option<&str> {
        self.hint.lines().first().map(String::as_str)
    }
}

/// One picture or video of a job.
#[derive(Clone, Debug)]
pub struct Written {
    path: Option<PathBuf>,
    format: Format,
    bytes: u64,
    width: u32,
    height: u32,
    padded_size: (u32, u32),
    frames: u64,
    duration: Duration,
    concession: Option<String>,
}

impl Written {
    pub(super) fn new(output: &Output) -> Self {
        let encoding = output.encoding();
        let frames = encoding.timing.frames();
        let (padded_width, padded_height) = encoding.padded_size();

        Self {
            path: output.target().path().map(PathBuf::from),
            format: encoding.format,
            bytes: output.bytes(),
            width: encoding.width as u32,
            height: encoding.height as u32,
            padded_size: (padded_width as u32, padded_height as u32),
            frames,
            duration: Duration::from_millis(encoding.timing.milliseconds(&(0..frames))),
            concession: output.concession().map(String::from),
        }
    }

    /// The path as it was given; none for standard output.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The format.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The size of the file, or of all files of a sequence.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// The width in pixels, before any padding for video.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels, before any padding for video.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The width and height that the file has, in pixels, with any padding for video.
    pub fn padded_size(&self) -> (u32, u32) {
        self.padded_size
    }

    /// The number of frames, before any were merged.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// The length of one play.
    pub fn duration(&self) -> Duration {
        self.duration
    }

    /// What was given up for a byte budget, if there was one.
    pub fn concession(&self) -> Option<&str> {
        self.concession.as_deref()
    }
}
