//! The main command: render to any number of outputs.

use std::io::{self, IsTerminal};
use std::path::Path;

use clap::ArgMatches;
use lifegif::{Format, Summary};
use serde_json::{Value as Json, json};

use crate::console::{Console, shown};
use crate::failure::{Failure, Verdict};
use crate::paths::{Positionals, is_dash, named_format};
use crate::{likely_inputs, options, progress, records, signals, written};

pub fn run(matches: &ArgMatches, console: &Console) -> Result<Verdict, Failure> {
    let positionals = Positionals::new(matches)?;
    let outputs = &positionals.outputs;
    let records = records::paths(matches);
    let format = format_flag(matches)?;

    if console.wants_json() {
        check_stdout_is_free(outputs)?;
        check_stdout_is_free(&records)?;
    }
    if outputs.iter().any(|output| is_dash(output)) {
        check_stdout_takes_picture(format)?;
    }
    if let Some(format) = format {
        check_format_applies(format, outputs)?;
    }

    let animation = options::animation(matches, positionals.pattern)?;
    likely_inputs::text::check_records(matches)?;
    likely_inputs::arrays::check(&positionals, &animation, matches)?;
    if let Some(format) = format {
        likely_inputs::text::check_unknown_extensions(outputs, format)?;
    }
    likely_inputs::drawings::check(outputs, matches)?;
    likely_inputs::pictures::check(&positionals, &animation, matches)?;

    let mut export = records::add_to(animation.export(), matches);
    for output in outputs {
        export = match format {
            Some(format) if is_dash(output) => export.stdout(format),
            Some(format) => export.file_or(output, format),
            None => export.file(output),
        };
    }
    let export = export.on_progress(progress::reporter(console));
    let summary = signals::cancelling(|| export.run())?;

    written::say_caveats(&summary, console);
    console.say(summary_line(&summary, &records));
    if let Some(hint) = summary.hint() {
        console.say(format_args!("hint: {hint}"));
    }
    console.print_json(summary_json(&summary))?;
    Ok(Verdict::Done)
}

fn format_flag(matches: &ArgMatches) -> Result<Option<Format>, Failure> {
    let Some(name) = options::text(matches, "format") else {
        return Ok(None);
    };
    match name.parse() {
        Ok(format) => Ok(Some(format)),
        Err(error) => Err(Failure::new(format!("--format: {error}"))),
    }
}

fn check_stdout_is_free(outputs: &[&Path]) -> Result<(), Failure> {
    if outputs.iter().any(|output| is_dash(output)) {
        return Err(Failure::new(
            "--json and the output - both need standard output; keep one",
        ));
    }
    Ok(())
}

fn check_stdout_takes_picture(format: Option<Format>) -> Result<(), Failure> {
    if format.is_none() {
        return Err(Failure::new(
            "standard output (-) needs a format, as in --format gif",
        ));
    }
    if io::stdout().is_terminal() {
        return Err(Failure::new(
            "standard output is a terminal; redirect it, or use `lifegif play`",
        ));
    }
    Ok(())
}

/// Refuses a `--format` that the extension of every output contradicts.
fn check_format_applies(format: Format, outputs: &[&Path]) -> Result<(), Failure> {
    let names_another = |output: &&Path| named_format(output).is_some_and(|own| own != format);

    if !outputs.is_empty() && outputs.iter().all(names_another) {
        return Err(Failure::new(format!(
            "--format {} is for - and for names with no known extension; change the extension instead",
            format.name()
        )));
    }
    Ok(())
}

/// Such as `wrote out.gif (...), stats.csv: random cells of seed 0, 64x64 cells, generations 0 to 199`.
fn summary_line(summary: &Summary, records: &[&Path]) -> String {
    let mut files = Vec::new();
    for output in summary.outputs() {
        files.push(written::to_text(output));
    }
    for record in records {
        files.push(shown(record.display()));
    }

    let mut facts = Vec::new();
    if let Some(seed) = summary.seed() {
        facts.push(format!("random cells of seed {seed}"));
    }
    if let Some((width, height)) = summary.size() {
        facts.push(format!("{width}x{height} cells"));
    }
    facts.push(generations_text(summary));

    format!("wrote {}: {}", files.join(", "), facts.join(", "))
}

fn generations_text(summary: &Summary) -> String {
    let (first, last) = summary.generations();

    if let Some(furthest) = summary.turning_generation()
        && furthest != first
    {
        format!("generations {first} to {furthest} and back")
    } else if first == last {
        format!("generation {first}")
    } else {
        format!("generations {first} to {last}")
    }
}

fn summary_json(summary: &Summary) -> Json {
    let (first, last) = summary.generations();
    let outputs: Vec<Json> = summary.outputs().iter().map(written::to_json).collect();
    json!({
        "seed": summary.seed(),
        "size": summary.size(),
        "rule": summary.rule(),
        "frames": summary.frames(),
        "first_generation": first,
        "last_generation": last,
        "outputs": outputs,
        "warnings": summary.warnings(),
        "chosen": summary.chosen(),
    })
}
