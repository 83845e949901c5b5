//! What a job says besides what it wrote: choices, a hint, and warnings of large files.

use super::draft::Draft;
use super::hints::{Observations, about_filling};
use super::request::Request;
use super::{heavy_svg, surprises};
use crate::encode::Format;
use crate::options::{Opt, Options};
use crate::output::Output;

/// GitHub refuses larger attachments.
const LARGE_GIF_BYTES: u64 = 10_000_000;

#[derive(Default)]
pub struct Advice {
    /// What `--seed lively` and `--auto` chose, as arguments of the command.
    pub chosen: Vec<String>,
    pub hint: Option<String>,
}

impl Advice {
    /// `asked` are the options as they were given, and `options` those that were planned.
    pub fn new(
        asked: &Options,
        options: &Options,
        request: &Request,
        draft: &Draft,
        observations: &Observations,
    ) -> Self {
        let has_pictures = !draft.outputs.is_empty();
        let were_all_up_to_date = !has_pictures && !request.destinations.is_empty();
        let mut advice = Self::default();

        if asked.has_open_choices() && !were_all_up_to_date {
            advice.chosen = draft.plan.chosen_arguments();
        }
        if has_pictures && !asked.is_auto() && options.left_to_auto().is_empty() {
            advice.hint = observations.hint(options, &draft.plan);
        }

        let is_drawn = |output: &Output| !output.target().format.holds_states();
        if draft.outputs.iter().any(is_drawn)
            && let Some(hint) = about_filling(&draft.plan)
        {
            advice.hint = Some(hint);
        }
        if has_pictures && let Some(surprise) = surprises::hint(options, &draft.plan) {
            advice.hint = Some(surprise);
        }
        advice
    }
}

/// A warning for each finished output that is too large for where it is likely to go.
pub fn about_sizes(outputs: &[Output]) -> Vec<String> {
    let mut warnings = Vec::new();
    for output in outputs {
        warnings.extend(heavy_svg::warning(output));

        let target = output.target();
        if target.format == Format::Gif && output.bytes() > LARGE_GIF_BYTES {
            warnings.push(format!(
                "{target} is over 10 MB, which GitHub refuses; try .webp or .mp4, {} or {}",
                Opt::Optimize,
                Opt::MaxBytes.with("10MB")
            ));
        }
    }
    warnings
}
