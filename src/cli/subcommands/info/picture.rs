//! `info` on a picture: its size and timing, and the command that makes it again.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use lifegif::{OptionInfo, Picture};
use serde_json::{Value as Json, json};

use crate::console::{self, Console, counted};
use crate::failure::Failure;
use crate::shell::command_line;

/// Only the command goes to standard output, so that a shell can run it.
pub fn describe(picture: &Picture, path: &Path, console: &Console) -> Result<(), Failure> {
    let command = remake_command(picture, path)?;
    let (frames, duration) = picture.measure()?;

    if console.wants_json() {
        // A still or a sequence has no timing.
        let mut duration_ms = None;
        if picture.plays().is_some() {
            duration_ms = Some(duration.as_millis() as u64);
        }
        console.print_json(json!({
            "width": picture.width(),
            "height": picture.height(),
            "frames": frames,
            "duration_ms": duration_ms,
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
        console.warn(
            "a recording, or starting cells that were too large, are left out of the recipe; \
             add --replay, --board, --pattern or --image",
        );
    }

    let line = command
        .as_deref()
        .unwrap_or("# this picture carries no recipe");
    console::print(format!("{line}\n").as_bytes())?;
    Ok(())
}

/// None if the picture has no recipe.
fn remake_command(picture: &Picture, path: &Path) -> Result<Option<String>, Failure> {
    if !picture.has_recipe() {
        return Ok(None);
    }

    let mut arguments = Vec::new();
    for argument in picture.arguments()? {
        arguments.push(with_exact_name(&argument, path));
    }
    Ok(Some(command_line(arguments)))
}

/// Arguments are text, so one that starts with a part of `path` has lost any bytes of that part
/// which are not Unicode. This puts them back.
fn with_exact_name(argument: &str, path: &Path) -> OsString {
    // The library may have put `./` before the name, to keep it from being read as a flag.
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

    let mut recipe = json!({});
    for (name, text) in picture.options()? {
        let is_list = OptionInfo::all().any(|known| known.name() == name && known.is_repeatable());
        match &mut recipe[name] {
            Json::Array(items) => items.push(text.into()),
            value if is_list => *value = json!([text]),
            value => *value = text.into(),
        }
    }
    Ok(recipe)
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
