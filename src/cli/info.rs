//! `info`: what a pattern is, or how a picture was made.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use clap::ArgMatches;
use lifegif::{Behavior, Picture, Simulation};
use serde_json::{Map, Value as Json, json};

use crate::console::{self, Console, command_line, counted};
use crate::failure::Failure;
use crate::options::{self, Group};

pub fn info(matches: &ArgMatches, console: &Console) -> Result<(), Failure> {
    let source = options::path(matches, "source");
    match source {
        Some(path) if options::named_format(path).is_some() || Picture::is_at(path) => {
            for (name, _) in options::given(matches, &[Group::Cells]) {
                console.warn(&[format!("--{name} has no effect on a picture")]);
            }
            picture(&Picture::open(path)?, path, console)
        }
        None if options::given(matches, &[Group::Cells]).is_empty() => Err(Failure::new(
            "name a pattern or a picture, as in `lifegif info glider`",
        )),
        _ => pattern(
            &options::animation(matches, source)?.universe().simulate()?,
            console,
        ),
    }
}

fn pattern(cells: &Simulation, console: &Console) -> Result<(), Failure> {
    console.warn(cells.warnings());

    // A pattern that outgrows the memory cap has no cycle to speak of.
    let behavior = cells.behavior().unwrap_or(None);
    if console.json {
        console.report(pattern_json(cells, behavior))?;
    } else {
        console::print(pattern_text(cells, behavior).as_bytes())?;
    }
    Ok(())
}

fn pattern_json(cells: &Simulation, behavior: Option<Behavior>) -> Json {
    let bounds = cells.bounds();
    json!({
        "name": cells.name(),
        "discoverer": cells.discoverer(),
        "rule": cells.rule(),
        "x": bounds.map(|bounds| bounds.x()),
        "y": bounds.map(|bounds| bounds.y()),
        "width": bounds.map_or(0, |bounds| bounds.width()),
        "height": bounds.map_or(0, |bounds| bounds.height()),
        "population": cells.population(),
        "generation": cells.generation(),
        "kind": behavior.map(|behavior| behavior.kind().name()),
        "period": behavior.map(|behavior| behavior.period()),
        "speed": behavior.and_then(|behavior| behavior.speed()),
        "displacement": behavior.map(|behavior| behavior.displacement()),
        "settles_after": behavior.map(|behavior| behavior.settles_after()),
    })
}

fn pattern_text(cells: &Simulation, behavior: Option<Behavior>) -> String {
    let mut text = String::new();
    let mut add_line = |label: &str, value: &str| text += &format!("{label:12}{value}\n");

    if let Some(name) = cells.name() {
        add_line("name:", name);
    }
    if let Some(discoverer) = cells.discoverer() {
        add_line("discoverer:", discoverer);
    }
    add_line("rule:", &cells.rule());

    match cells.bounds() {
        Some(bounds) => {
            add_line("size:", &format!("{}x{}", bounds.width(), bounds.height()));
            add_line("position:", &format!("{},{}", bounds.x(), bounds.y()));
        }
        None => add_line("size:", "0x0"),
    }
    add_line("population:", &cells.population().to_string());
    if cells.generation() > 0 {
        add_line("generation:", &cells.generation().to_string());
    }

    match behavior {
        Some(behavior) if behavior.settles_after() > 0 => {
            add_line("becomes:", &behavior.to_string())
        }
        Some(behavior) => add_line("kind:", &behavior.to_string()),
        None => add_line("kind:", "no cycle found"),
    }
    text
}

/// Only the command goes to standard output, so that a shell can run it.
fn picture(picture: &Picture, path: &Path, console: &Console) -> Result<(), Failure> {
    let mut command = None;
    if picture.has_recipe() {
        let arguments = picture.arguments()?;
        command = Some(command_line(
            arguments
                .iter()
                .map(|argument| with_exact_name(argument, path)),
        ));
    }
    let (frames, duration) = picture.measure()?;

    if console.json {
        console.report(json!({
            "width": picture.width(),
            "height": picture.height(),
            "frames": frames,
            "duration_ms": picture.plays().and(Some(duration.as_millis() as u64)),
            "plays": picture.plays(),
            "command": command,
            "recipe": recipe_json(picture)?,
            "cells_left_out": picture.lacks_cells(),
        }))?;
        return Ok(());
    }

    let size = format!("{}x{} pixels", picture.width(), picture.height());
    let timing = timing_text(picture, duration);
    console.say(format_args!("{size}, {}{timing}", counted(frames, "frame")));
    if picture.lacks_cells() {
        let warning = "the starting cells were too large and are left out of the recipe; add --pattern or --image";
        console.warn(&[warning.into()]);
    }

    let line = command
        .as_deref()
        .unwrap_or("# this picture carries no recipe");
    console::print(format!("{line}\n").as_bytes())?;
    Ok(())
}

/// Arguments are text, so one that starts with a part of `path` has lost any bytes of that part
/// which are not Unicode. This puts them back.
fn with_exact_name(argument: &str, path: &Path) -> OsString {
    let (dot, name) = match argument.strip_prefix("./") {
        Some(name) if !path.starts_with(".") => ("./", name),
        _ => ("", argument),
    };

    for part in path.ancestors() {
        if let Some(rest) = name.strip_prefix(&*part.to_string_lossy()) {
            let mut exact = OsString::from(dot);
            exact.push(part);
            exact.push(rest);
            return exact;
        }
    }
    argument.into()
}

fn recipe_json(picture: &Picture) -> Result<Json, Failure> {
    if !picture.has_recipe() {
        return Ok(Json::Null);
    }
    let mut recipe = Map::new();
    for (name, value) in picture.options()? {
        recipe.insert(name.into(), value.into());
    }
    Ok(recipe.into())
}

/// Empty for a still or a sequence.
fn timing_text(picture: &Picture, duration: Duration) -> String {
    let seconds = duration.as_secs_f64();
    match picture.plays() {
        None => String::new(),
        Some(0) => format!(", {seconds} s, plays for ever"),
        Some(plays) => format!(", {seconds} s, {}", counted(plays.into(), "play")),
    }
}
