//! The report of a command that examines files, such as `check`, `diff` and `build`.
//!
//! People get a line for each file as soon as it is done. Scripts get one JSON object at the end.

use std::fmt::Display;
use std::path::Path;

use lifegif::cli_support::with_stale_golden;
use lifegif::{Animation, Comparison, Difference, DifferenceKind, Export, PlotAsset};
use serde_json::{Value as Json, json};

use crate::console::{self, Console, counted, shown};
use crate::failure::{Failure, Verdict};
use crate::{progress, signals, written};

/// What was found of one file, or done to it.
#[derive(Clone, Copy)]
pub enum FileStatus {
    Equal,
    Different,
    Missing,
    Updated,
    Skipped,
    Error,
}

impl FileStatus {
    /// The `status` in JSON.
    fn name(self) -> &'static str {
        match self {
            Self::Equal => "equal",
            Self::Different => "different",
            Self::Missing => "missing",
            Self::Updated => "updated",
            Self::Skipped => "skipped",
            Self::Error => "error",
        }
    }

    fn verdict(self) -> Verdict {
        match self {
            Self::Equal | Self::Updated | Self::Skipped => Verdict::Done,
            Self::Different | Self::Missing => Verdict::Different,
            Self::Error => Verdict::Failed,
        }
    }
}

/// The results so far.
pub struct Report<'a> {
    console: &'a Console,
    results: Vec<Json>,
    /// The worst of any file.
    verdict: Verdict,
    /// Whether any file is different or missing.
    needs_update: bool,
}

impl<'a> Report<'a> {
    pub fn new(console: &'a Console) -> Self {
        Self {
            console,
            results: Vec::new(),
            verdict: Verdict::Done,
            needs_update: false,
        }
    }

    /// Adds a file whose result is one line of words.
    pub fn add(&mut self, path: &Path, status: FileStatus, words: impl Display) {
        self.say(path, words);
        self.push(status, result_json(path, status, &[]));
    }

    /// Adds a file that was compared, with a line for each difference.
    pub fn add_comparison(&mut self, path: &Path, comparison: &Comparison) {
        let differences = comparison.differences();
        let Some(gravest) = differences.first() else {
            let frames = counted(comparison.frames(), "frame");
            self.add(path, FileStatus::Equal, format_args!("ok, {frames}"));
            return;
        };

        for difference in differences {
            self.say(path, difference);
        }
        let status = match gravest.kind() {
            DifferenceKind::Missing => FileStatus::Missing,
            _ => FileStatus::Different,
        };
        self.push(status, result_json(path, status, differences));
    }

    /// Rewrites a file unless it shows this animation already, and adds it.
    pub fn update(&mut self, path: &Path, animation: &Animation) -> lifegif::Result<()> {
        self.write_golden(path, animation.export().golden(path))
    }

    /// Rewrites a file that has been compared and found wrong, and adds it.
    pub fn replace(&mut self, path: &Path, animation: &Animation) -> lifegif::Result<()> {
        self.write_golden(path, with_stale_golden(animation.export(), path))
    }

    fn write_golden(&mut self, path: &Path, export: Export<'a>) -> lifegif::Result<()> {
        let export = export.on_progress(progress::reporter(self.console));
        let summary = signals::cancelling(|| export.run())?;
        written::say_caveats(&summary, self.console);

        let Some(output) = summary.outputs().first() else {
            self.add(path, FileStatus::Equal, "up to date");
            return Ok(());
        };
        self.add_written(path, &written::to_text(output));
        Ok(())
    }

    /// Rewrites a plot unless it is up to date, and adds it.
    pub fn update_plot(&mut self, plot: &PlotAsset) -> lifegif::Result<()> {
        let path = plot.path();

        match signals::cancelling(|| plot.update())? {
            Some(summary) => {
                written::say_caveats(&summary, self.console);
                self.add_written(path, &shown(path.display()));
            }
            None => self.add(path, FileStatus::Equal, "up to date"),
        }
        Ok(())
    }

    fn add_written(&mut self, path: &Path, description: &str) {
        self.console.say(format_args!("wrote {description}"));

        let status = FileStatus::Updated;
        self.push(status, result_json(path, status, &[]));
    }

    /// Adds a file that failed, so that the others still get their turn. After Ctrl-C, fails instead.
    pub fn add_error(&mut self, path: &Path, error: lifegif::Error) -> Result<(), Failure> {
        if signals::interrupted() {
            return Err(error.into());
        }
        console::error(&error);

        let mut result = result_json(path, FileStatus::Error, &[]);
        result["error"] = error.to_string().into();
        self.push(FileStatus::Error, result);
        Ok(())
    }

    /// Ends the report. `update_command` is shown if any file is different or missing.
    pub fn finish(self, mut update_command: Option<String>) -> Result<Verdict, Failure> {
        if !self.needs_update {
            update_command = None;
        }
        if let Some(command) = &update_command {
            self.console.say(format_args!("to update: {command}"));
        }

        self.console.print_json_for_verdict(json!({
            "ok": self.verdict == Verdict::Done,
            "results": self.results,
            "update": update_command,
        }))?;
        Ok(self.verdict)
    }

    fn say(&self, path: &Path, words: impl Display) {
        let name = shown(path.display());
        self.console.say(format_args!("{name}: {words}"));
    }

    fn push(&mut self, status: FileStatus, result: Json) {
        self.results.push(result);
        self.verdict = self.verdict.max(status.verdict());
        if status.verdict() == Verdict::Different {
            self.needs_update = true;
        }
    }
}

fn result_json(path: &Path, status: FileStatus, differences: &[Difference]) -> Json {
    let differences: Vec<Json> = differences.iter().map(difference_json).collect();
    json!({
        "path": path.to_string_lossy(),
        "status": status.name(),
        "differences": differences,
    })
}

fn difference_json(difference: &Difference) -> Json {
    json!({
        "kind": difference.kind().name(),
        "message": difference.to_string(),
        "frame": difference.frame(),
        "generation": difference.generation(),
        "count": difference.count(),
        "first": difference.first(),
    })
}
