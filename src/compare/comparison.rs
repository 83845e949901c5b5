//! The result of a comparison.

use std::fmt;
use std::path::Path;

use super::cell_diff::CellDiff;
use super::describe::Describer;
use super::difference::{Difference, DifferenceKind};
use super::mismatch::Mismatch;
use super::panels::side_by_side;
use super::walk::Outcome;
use crate::error::{Error, Result};
use crate::messages::counted;
use crate::options::Opt;
use crate::output::write_whole_file;
use crate::plan::Plan;
use crate::spelling::spell;

/// How an animation compares with the one expected. Prints as a line for each difference.
#[derive(Clone)]
#[must_use = "a mismatch is a value, not an error; ask `is_match`"]
pub struct Comparison {
    differences: Vec<Difference>,
    frames: u64,
    evidence: Option<Evidence>,
}

/// The first frame that differs, kept to draw a picture of it.
#[derive(Clone)]
enum Evidence {
    Pixels(Mismatch),
    Cells(CellDiff),
}

impl Comparison {
    pub(crate) fn missing() -> Self {
        Self::missing_because("the file is missing")
    }

    pub(crate) fn missing_because(reason: &str) -> Self {
        let missing = Difference::new(DifferenceKind::Missing, reason.into());
        Self {
            differences: vec![missing],
            frames: 0,
            evidence: None,
        }
    }

    /// The result for a plot that is compared as text.
    pub(crate) fn of_plot(is_same: bool) -> Self {
        let mut differences = Vec::new();
        if !is_same {
            let message = "it is not the plot of this run".into();
            differences.push(Difference::new(DifferenceKind::Pixels, message));
        }
        Self::of_differences(differences, 1)
    }

    /// The result for a video of so many frames, whose recipe is out of date in these `changes`.
    #[cfg(feature = "cli")]
    pub(crate) fn of_recipes(changes: &[String], frames: u64) -> Self {
        let mut differences = Vec::new();
        if !changes.is_empty() {
            let message = format!("it was made before a change to {}", changes.join(", "));
            differences.push(Difference::new(DifferenceKind::Recipe, message));
        }
        Self::of_differences(differences, frames)
    }

    pub(super) fn of_differences(differences: Vec<Difference>, frames: u64) -> Self {
        Self {
            differences,
            frames,
            evidence: None,
        }
    }

    /// `plan`, if there is one, turns frames into generations and pixels into cells.
    /// `restyled` names the flags of the look, if the golden was made with no other difference.
    pub(crate) fn new(outcome: Outcome, plan: Option<&Plan>, restyled: Option<&str>) -> Self {
        let describer = Describer {
            outcome: &outcome,
            plan,
            restyled,
        };
        let differences = outcome
            .findings
            .iter()
            .map(|finding| describer.describe(finding))
            .collect();
        Self {
            differences,
            frames: outcome.frames,
            evidence: outcome.mismatch.map(Evidence::Pixels),
        }
    }

    /// The result of comparing cells, which stops at the first difference.
    pub(super) fn of_cells(
        difference: Option<Difference>,
        frames: u64,
        cells: Option<CellDiff>,
    ) -> Self {
        Self {
            differences: difference.into_iter().collect(),
            frames,
            evidence: cells.map(Evidence::Cells),
        }
    }

    /// Adds to the message of the gravest difference.
    pub(crate) fn advise(&mut self, advice: &str) {
        if let Some(difference) = self.differences.first_mut() {
            difference.message += &format!("; {advice}");
        }
    }

    /// Adds a difference if the file's size is over its budget.
    pub(crate) fn check_bytes(&mut self, bytes: u64, budget: u64) {
        if bytes > budget {
            let message = format!(
                "it takes {}, which is over {}",
                counted(bytes, "byte"),
                Opt::MaxBytes.with(budget)
            );
            self.differences
                .push(Difference::new(DifferenceKind::Bytes, message));
        }
    }

    /// Whether the pixels, the timing and the play count are all the same, and any `max-bytes` is met.
    pub fn is_match(&self) -> bool {
        self.differences.is_empty()
    }

    /// The differences, the gravest first.
    pub fn differences(&self) -> &[Difference] {
        &self.differences
    }

    /// The number of frames in the actual animation.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// The same, with the options in its messages [spelled](crate::Error::spelled) another way.
    pub fn spelled(mut self, spelling: impl Fn(&str, Option<&str>) -> String) -> Self {
        for difference in &mut self.differences {
            difference.message = spell(&difference.message, &spelling);
        }
        self
    }

    /// A PNG of the first frame that differs: expected, difference and actual, side by side. For
    /// cells it is expected and actual, with the wrong cells marked in both. None if no pixels differ.
    pub fn diff_image(&self) -> Result<Option<Vec<u8>>> {
        let mut png = Vec::new();
        let drawn = match &self.evidence {
            None => return Ok(None),
            Some(Evidence::Pixels(mismatch)) => side_by_side(mismatch, &mut png),
            Some(Evidence::Cells(cells)) => cells.write_png(None, &mut png),
        };

        drawn.map_err(|cause| Error::io("draw", "the difference", &cause))?;
        Ok(Some(png))
    }

    /// Writes [that PNG](Self::diff_image). Returns false, and writes nothing, if no pixels differ.
    pub fn save_diff_image(&self, path: impl AsRef<Path>) -> Result<bool> {
        let Some(png) = self.diff_image()? else {
            return Ok(false);
        };
        write_whole_file(path.as_ref(), &png)?;
        Ok(true)
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_match() {
            return write!(
                formatter,
                "the same, over {}",
                counted(self.frames, "frame")
            );
        }
        let lines: Vec<String> = self.differences.iter().map(Difference::to_string).collect();
        formatter.write_str(&lines.join("\n"))
    }
}

impl fmt::Debug for Comparison {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Comparison")
            .field("differences", &self.differences)
            .finish_non_exhaustive()
    }
}
