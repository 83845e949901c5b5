//! The main command: render to any number of outputs.

pub mod likely_inputs;

use std::io::{self, IsTerminal};
use std::path::Path;

use clap::ArgMatches;
use lifegif::{Export, Format, Summary, Written};
use serde_json::{Value as Json, json};

use crate::console::{Console, counted, shown};
use crate::failure::Failure;
use crate::{options, progress, signals};

pub fn render(matches: &ArgMatches, console: &Console) -> Result<(), Failure> {
    let (pattern, outputs) = options::split_paths(matches)?;
    let format = matches
        .get_one::<String>("format")
        .map(|name| name.parse::<Format>());
    let format = format
        .transpose()
        .map_err(|error| Failure::new(format!("--format: {error}")))?;
    let is_stdout = |path: &&Path| *path == Path::new("-");

    if console.json
        && outputs
            .iter()
            .copied()
            .chain(record_paths(matches))
            .any(|path| is_stdout(&path))
    {
        return Err(Failure::new(
            "--json and the output - both need standard output; keep one",
        ));
    } else if outputs.iter().any(is_stdout) {
        check_stdout(format)?;
    }
    if let Some(format) = format.filter(|format| {
        !outputs.is_empty()
            && outputs
                .iter()
                .all(|path| options::named_format(path).is_some_and(|own| own != *format))
    }) {
        return Err(Failure::new(format!(
            "--format {} is for - and for names with no known extension; change the extension instead",
            format.name()
        )));
    }

    let animation = options::animation(matches, pattern)?;
    likely_inputs::check_records(matches)?;
    if let Some(format) = format {
        likely_inputs::check_unknown_extensions(&outputs, format)?;
    }
    if let Some(first) = outputs.first()
        && (outputs.len() > 1 || has_records(matches))
    {
        likely_inputs::check_first_output(first, &animation, pattern.is_some(), matches)?;
    }

    let mut export = with_records(animation.export(), matches);
    for output in &outputs {
        export = match format {
            Some(format) if is_stdout(output) => export.stdout(format),
            Some(format) => export.file_or(output, format),
            None => export.file(output),
        };
    }
    let export = export.on_progress(progress::reporter(console));
    let summary = signals::deferred(|| export.run())?;

    console.warn(summary.warnings());
    say_concessions(&summary, console);
    console.say(summary_line(&summary, matches));
    let (first, last) = summary.generations();
    Ok(console.report(json!({
        "seed": summary.seed(),
        "size": summary.size(),
        "rule": summary.rule(),
        "frames": summary.frames(),
        "first_generation": first,
        "last_generation": last,
        "outputs": summary.outputs().iter().map(output_json).collect::<Vec<_>>(),
        "warnings": summary.warnings(),
    }))?)
}

fn check_stdout(format: Option<Format>) -> Result<(), Failure> {
    match format {
        None => Err(Failure::new(
            "standard output (-) needs a format, as in --format gif",
        )),
        _ if io::stdout().is_terminal() => Err(Failure::new(
            "standard output is a terminal; redirect it, or use `lifegif play`",
        )),
        _ => Ok(()),
    }
}

const RECORDS: [&str; 2] = ["save-state", "stats"];

fn record_paths(matches: &ArgMatches) -> impl Iterator<Item = &Path> {
    RECORDS
        .iter()
        .filter_map(|name| options::path(matches, name))
}

pub fn has_records(matches: &ArgMatches) -> bool {
    record_paths(matches).next().is_some()
}

pub fn with_records<'a>(export: Export<'a>, matches: &ArgMatches) -> Export<'a> {
    let [state, stats] = RECORDS.map(|name| options::path(matches, name));
    stats.into_iter().fold(
        state.into_iter().fold(export, Export::save_state),
        Export::stats,
    )
}

fn name_of(output: &Written) -> String {
    output
        .path()
        .map_or("standard output".into(), |path| shown(path.display()))
}

pub fn say_concessions(summary: &Summary, console: &Console) {
    for output in summary.outputs() {
        output
            .concession()
            .inspect(|concession| console.say(format_args!("{}: {concession}", name_of(output))));
    }
}

/// Such as `out.gif (512x512, 200 frames, 770123 bytes)`.
pub fn output_text(output: &Written) -> String {
    let (frames, bytes) = (
        counted(output.frames(), "frame"),
        counted(output.bytes(), "byte"),
    );
    format!(
        "{} ({}x{}, {frames}, {bytes})",
        name_of(output),
        output.width(),
        output.height()
    )
}

fn summary_line(summary: &Summary, matches: &ArgMatches) -> String {
    let records = record_paths(matches).map(|path| shown(path.display()));
    let written: Vec<String> = summary
        .outputs()
        .iter()
        .map(output_text)
        .chain(records)
        .collect();

    let mut facts = Vec::new();
    if let Some(seed) = summary.seed() {
        facts.push(format!("seed {seed}"));
    }
    if let Some((width, height)) = summary.size() {
        facts.push(format!("{width}x{height} cells"));
    }

    let (first, last) = summary.generations();
    facts.push(match summary.turning_generation() {
        Some(furthest) if furthest != first => {
            format!("generations {first} to {furthest} and back")
        }
        _ if first == last => format!("generation {first}"),
        _ => format!("generations {first} to {last}"),
    });
    format!("wrote {}: {}", written.join(", "), facts.join(", "))
}

fn output_json(output: &Written) -> Json {
    json!({
        "path": output.path().map_or("-".into(), Path::to_string_lossy),
        "format": output.format().name(),
        "bytes": output.bytes(),
        "width": output.width(),
        "height": output.height(),
        "frames": output.frames(),
        "duration_ms": output.duration().as_millis() as u64,
        "concession": output.concession(),
    })
}
