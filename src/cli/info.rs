//! `info`: what a pattern is, or how a picture was made.

use clap::ArgMatches;
use lifegif::{Behavior, Picture, Simulation};
use serde_json::{Map, Value as Json, json};

use crate::console::{self, Console, command_line, counted};
use crate::failure::Failure;
use crate::options::{self, CELLS};

pub fn info(matches: &ArgMatches, console: &Console) -> Result<(), Failure> {
    let source = options::path(matches, "source");
    match source {
        Some(path) if options::named_format(path).is_some() || Picture::is_at(path) => {
            picture(&Picture::open(path)?, console)
        }
        None if options::given(matches, &[CELLS]).is_empty() => {
            Err(Failure::new("name a pattern or a picture, as in `lifegif info glider`"))
        }
        _ => pattern(&options::animation(matches, source)?.universe().simulate()?, console),
    }
}

fn pattern(cells: &Simulation, console: &Console) -> Result<(), Failure> {
    console.warn(cells.warnings());
    // A pattern that outgrows the memory cap has no cycle to speak of.
    let (bounds, behavior) = (cells.bounds(), cells.behavior().unwrap_or(None));
    let (width, height) = bounds.map_or((0, 0), |bounds| (bounds.width(), bounds.height()));
    if console.json {
        return Ok(console.report(json!({
            "name": cells.name(),
            "discoverer": cells.discoverer(),
            "rule": cells.rule(),
            "x": bounds.map(|bounds| bounds.x()),
            "y": bounds.map(|bounds| bounds.y()),
            "width": width,
            "height": height,
            "population": cells.population(),
            "generation": cells.generation(),
            "kind": behavior.map(|behavior| behavior.kind().name()),
            "period": behavior.map(|behavior| behavior.period()),
            "speed": behavior.and_then(|behavior| behavior.speed()),
            "displacement": behavior.map(|behavior| behavior.displacement()),
            "settles_after": behavior.map(|behavior| behavior.settles_after()),
        }))?);
    }
    let label =
        if behavior.is_some_and(|behavior| behavior.settles_after() > 0) { "becomes" } else { "kind" };
    let facts = [
        ("name", cells.name().map(String::from)),
        ("discoverer", cells.discoverer().map(String::from)),
        ("rule", Some(cells.rule())),
        ("size", Some(format!("{width}x{height}"))),
        ("position", bounds.map(|bounds| format!("{},{}", bounds.x(), bounds.y()))),
        ("population", Some(cells.population().to_string())),
        (
            "generation",
            Some(cells.generation())
                .filter(|generation| *generation > 0)
                .map(|generation| generation.to_string()),
        ),
        (label, Some(behavior.as_ref().map_or("no cycle found".into(), Behavior::to_string))),
    ];
    let lines =
        facts.into_iter().filter_map(|(name, value)| Some(format!("{:12}{}\n", format!("{name}:"), value?)));
    Ok(console::print(lines.collect::<String>().as_bytes())?)
}

/// Only the command goes to standard output, so that a shell can run it.
fn picture(picture: &Picture, console: &Console) -> Result<(), Failure> {
    let command = picture.has_recipe().then(|| picture.arguments()).transpose()?.map(command_line);
    let (frames, duration) = picture.measure()?;
    if console.json {
        let options = picture.has_recipe().then(|| picture.options()).transpose()?;
        let recipe = options.map(|options| {
            options.into_iter().map(|(name, value)| (name.into(), value.into())).collect::<Map<_, Json>>()
        });
        return Ok(console.report(json!({
            "width": picture.width(),
            "height": picture.height(),
            "frames": frames,
            "duration_ms": picture.plays().map(|_| duration.as_millis() as u64),
            "plays": picture.plays(),
            "command": command,
            "recipe": recipe,
            "cells_left_out": picture.lacks_cells(),
        }))?);
    }
    let timing = picture.plays().map(|plays| match plays {
        0 => format!(", {} s, plays for ever", duration.as_secs_f64()),
        _ => format!(", {} s, {}", duration.as_secs_f64(), counted(plays.into(), "play")),
    });
    console.say(format_args!(
        "{}x{} pixels, {}{}",
        picture.width(),
        picture.height(),
        counted(frames, "frame"),
        timing.unwrap_or_default()
    ));
    if picture.lacks_cells() {
        console.warn(&[
            "the starting cells were too large and are left out of the recipe; add --pattern or --image"
                .into(),
        ]);
    }
    Ok(console::print(
        format!("{}\n", command.unwrap_or("# this picture carries no recipe".into())).as_bytes(),
    )?)
}
