//! `check` and `diff`, and the report that they share with `build`.

use std::path::Path;

use clap::ArgMatches;
use lifegif::{Animation, Comparison, Difference, ErrorKind, Picture};
use serde_json::{Value as Json, json};

use crate::console::{self, Console, command_line, counted, shown};
use crate::failure::{Failure, Verdict};
use crate::options::{self, Group};
use crate::{progress, render, signals};

/// What was found of each file, told as it comes and summed up at the end.
pub struct Report<'a> {
    console: &'a Console,
    results: Vec<Json>,
    verdict: Verdict,
}

impl<'a> Report<'a> {
    pub fn new(console: &'a Console) -> Self {
        Self {
            console,
            results: Vec::new(),
            verdict: Verdict::Done,
        }
    }

    fn add(&mut self, path: &Path, status: &str, verdict: Verdict, differences: Vec<Json>) {
        self.results.push(
            json!({ "path": path.to_string_lossy(), "status": status, "differences": differences }),
        );
        self.verdict = self.verdict.max(verdict);
    }

    pub fn plain(&mut self, path: &Path, status: &str, verdict: Verdict, words: &str) {
        self.console
            .say(format_args!("{}: {words}", shown(path.display())));
        self.add(path, status, verdict, Vec::new());
    }

    pub fn compared(&mut self, path: &Path, comparison: &Comparison) {
        let differences = comparison.differences();
        match differences.first().map(Difference::kind) {
            None => self.plain(
                path,
                "equal",
                Verdict::Done,
                &format!("ok, {}", counted(comparison.frames(), "frame")),
            ),
            Some(kind) => {
                differences.iter().for_each(|difference| {
                    self.console
                        .say(format_args!("{}: {difference}", shown(path.display())))
                });
                let status = if kind == lifegif::DifferenceKind::Missing {
                    "missing"
                } else {
                    "different"
                };
                self.add(
                    path,
                    status,
                    Verdict::Different,
                    differences.iter().map(difference_json).collect(),
                );
            }
        }
    }

    /// Rewrites the file if it differs.
    pub fn update(&mut self, path: &Path, animation: &Animation) -> lifegif::Result<()> {
        let export = animation
            .export()
            .golden(path)
            .on_progress(progress::reporter(self.console));
        let summary = signals::deferred(|| export.run())?;
        self.console.warn(summary.warnings());
        render::say_concessions(&summary, self.console);
        match summary.outputs().first() {
            Some(output) => {
                self.console
                    .say(format_args!("wrote {}", render::output_text(output)));
                self.add(path, "updated", Verdict::Done, Vec::new());
            }
            None => self.plain(path, "equal", Verdict::Done, "up to date"),
        }
        Ok(())
    }

    /// Notes a file that failed, so that the others still get their turn. Ctrl-C ends it all.
    pub fn carry_on(&mut self, path: &Path, outcome: lifegif::Result<()>) -> Result<(), Failure> {
        match outcome {
            Err(error) if signals::interrupted() => return Err(error.into()),
            Err(error) => {
                console::error(&error);
                self.add(path, "error", Verdict::Failed, Vec::new());
                if let Some(result) = self.results.last_mut() {
                    result["error"] = error.to_string().into();
                }
            }
            Ok(()) => {}
        }
        Ok(())
    }

    /// `remedy` is the command that makes the differences go away.
    pub fn finish(self, remedy: Option<String>) -> Result<Verdict, Failure> {
        let remedy = remedy.filter(|_| {
            self.results
                .iter()
                .any(|result| result["status"] == "different" || result["status"] == "missing")
        });
        remedy
            .iter()
            .for_each(|remedy| self.console.say(format_args!("to update: {remedy}")));
        match self
            .console
            .report(json!({ "ok": self.verdict == Verdict::Done, "results": self.results, "update": remedy }))
        {
            // The exit code must tell the truth even when nobody reads the report.
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(self.verdict),
        }
    }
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

/// The arguments that this run was given.
pub fn own_arguments() -> impl Iterator<Item = std::ffi::OsString> {
    crate::invocation::arguments().into_iter()
}

/// `--diff-image`, which is drawn for the first difference that shows in pixels.
struct DiffImage<'a>(Option<&'a Path>);

impl<'a> DiffImage<'a> {
    fn new(matches: &'a ArgMatches, inputs: &[&Path]) -> Result<Self, Failure> {
        let Some(path) = options::path(matches, "diff-image") else {
            return Ok(Self(None));
        };
        let (real, folder) = (
            path.canonicalize().ok(),
            path.parent().and_then(|folder| folder.canonicalize().ok()),
        );
        let is_numbered = path.file_stem().is_some_and(|stem| {
            stem.to_string_lossy()
                .ends_with(|c: char| c.is_ascii_digit())
        });
        let image = matches
            .try_get_one::<String>("image")
            .ok()
            .flatten()
            .map(Path::new);
        let holds_it = |input: &Path| {
            input.canonicalize().is_ok_and(|input| {
                Some(&input) == real.as_ref() || (is_numbered && Some(&input) == folder.as_ref())
            })
        };
        match path.extension() {
            _ if inputs
                .iter()
                .copied()
                .chain(image)
                .chain(options::path(matches, "from"))
                .any(holds_it) =>
            {
                Err(Failure::new(
                    "--diff-image names a file that is being read; choose another name",
                ))
            }
            Some(extension) if extension.eq_ignore_ascii_case("png") => Ok(Self(Some(path))),
            _ => Err(Failure::new(
                "--diff-image writes a PNG; end its name with .png",
            )),
        }
    }

    fn draw(&mut self, comparison: &Comparison, console: &Console) -> lifegif::Result<()> {
        let Some(path) = self.0 else { return Ok(()) };
        if signals::deferred(|| comparison.save_diff_image(path))? {
            console.say(format_args!(
                "wrote {}: expected, difference, actual",
                shown(path.display())
            ));
            self.0 = None;
        }
        Ok(())
    }
}

pub fn check(matches: &ArgMatches, console: &Console) -> Result<Verdict, Failure> {
    let (pattern, goldens) = options::split_paths(matches)?;
    if goldens.is_empty() {
        return Err(Failure::new(
            "there is no golden to check; name a file such as out.gif",
        ));
    }
    // Of the flags about files, only a budget changes what they show.
    let has_options = pattern.is_some()
        || ["from", "max-bytes"]
            .iter()
            .any(|name| matches.contains_id(name))
        || !options::given(matches, &[Group::Cells, Group::Time, Group::Picture]).is_empty();
    let described = has_options
        .then(|| options::animation(matches, pattern))
        .transpose()?;
    let (mut report, mut diff_image) = (Report::new(console), DiffImage::new(matches, &goldens)?);
    let updates = matches.get_flag("update");
    let mut can_update = !updates;
    for golden in goldens {
        let mut check_one = || {
            let animation = match &described {
                Some(animation) => animation.clone(),
                None => match Picture::find(golden)? {
                    Some(picture) => picture
                        .animation()?
                        .options(options::given(matches, &[Group::Files, Group::Resources]))?,
                    None => {
                        report.plain(
                            golden,
                            "missing",
                            Verdict::Different,
                            "the golden is missing; to make it, give its options and --update",
                        );
                        can_update = false;
                        return Ok(());
                    }
                },
            };
            match animation.compare(golden) {
                Ok(comparison) if comparison.is_match() || !updates => {
                    report.compared(golden, &comparison);
                    diff_image.draw(&comparison, console)
                }
                Ok(comparison) => diff_image
                    .draw(&comparison, console)
                    .and_then(|()| report.update(golden, &animation)),
                Err(error) if updates && error.kind() == ErrorKind::InvalidInput => {
                    report.update(golden, &animation)
                }
                Err(error) => Err(error),
            }
        };
        let outcome = check_one();
        report.carry_on(golden, outcome)?;
    }
    report.finish(can_update.then(|| {
        command_line(
            ["check".into(), "--update".into()]
                .into_iter()
                .chain(own_arguments().skip(1)),
        )
    }))
}

pub fn diff(matches: &ArgMatches, console: &Console) -> Result<Verdict, Failure> {
    let [expected, actual] =
        ["expected", "actual"].map(|name| options::path(matches, name).unwrap_or(Path::new("")));
    let (mut report, mut diff_image) = (
        Report::new(console),
        DiffImage::new(matches, &[expected, actual])?,
    );
    let comparison = lifegif::diff(expected, actual)?;
    report.compared(expected, &comparison);
    diff_image.draw(&comparison, console)?;
    report.finish(None)
}
