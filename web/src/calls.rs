//! What JavaScript can ask for. `page/types.d.ts` has the shape of each reply.

use std::path::Path;

use lifegif::{Animation, Format, Input, OptionInfo, Picture};
use serde_json::{Value as Json, json};

use crate::catalog::catalog;
use crate::failure::{Failure, Outcome};
use crate::job::Job;
use crate::message::Message;
use crate::preview::{preview, still};

/// The most cells along a side of a pattern that is drawn on.
const MOST_SIDE: u64 = 100;

pub fn answer(request: Message) -> Outcome<Message> {
    let text_of = |key: &str| request.json[key].as_str().unwrap_or_default().to_owned();
    let call = text_of("call");
    let format = text_of("format");
    let job = Job::new(request);

    match (call.as_str(), &job.files[..]) {
        ("catalog", _) => Ok(Message::new(catalog())),
        ("render", _) => render(&job.animation()?, format.parse()?),
        ("preview", _) => preview(job.animation()?),
        ("still", _) => still(&job.animation()?),
        ("cells", _) => cells(&job.animation()?),
        ("identify", [file]) => identify(file),
        _ => Err(Failure::new("the request is not understood")),
    }
}

fn render(animation: &Animation, format: Format) -> Outcome<Message> {
    let export = animation.export().file_or("the output", format);
    let (summary, files) = export.run_in_memory()?;

    let mut remarks = summary.warnings().to_vec();
    let concession = summary.outputs().first().and_then(|file| file.concession());
    remarks.extend(concession.map(str::to_owned));

    Ok(Message {
        json: json!({ "remarks": remarks }),
        files: files.into_values().collect(),
    })
}

/// The live cells at the start, from the corner of the rectangle around them.
fn cells(animation: &Animation) -> Outcome<Message> {
    let start = animation.universe().simulate()?;

    let mut cells = Vec::new();
    if let Some(bounds) = start.bounds() {
        if bounds.width().max(bounds.height()) > MOST_SIDE {
            return Err(Failure::new(format!(
                "this one is over {MOST_SIDE} cells across"
            )));
        }

        for (x, y, state) in start.cells() {
            if state != 1 {
                return Err(Failure::new("this one has more than two states"));
            }
            cells.push(json!([x - bounds.x(), y - bounds.y()]));
        }
    }
    Ok(Message::new(
        json!({ "cells": cells, "rule": start.rule() }),
    ))
}

/// The option that takes a file which the user has brought, and any recipe in it.
fn identify(file: &Input) -> Outcome<Message> {
    if Picture::is_at(file.clone()) {
        return identify_picture(&Picture::open(file.clone())?);
    }

    let name = file.to_string();
    let extension = Path::new(&name).extension().unwrap_or_default();

    let option = match extension.to_ascii_lowercase().to_str() {
        Some("jpg" | "jpeg") => "image",
        Some("ttf" | "otf") => "font",
        Some("rule" | "table" | "tree") => "rule",
        _ => OptionInfo::for_start(&name).name(),
    };
    Ok(Message::new(json!({ "option": option })))
}

fn identify_picture(picture: &Picture) -> Outcome<Message> {
    if !picture.has_recipe() {
        return Ok(Message::new(json!({ "option": "image" })));
    }

    // The picture itself is needed only for what no option can say, such as the cells of a file.
    let is_needed = picture
        .arguments()?
        .first()
        .is_some_and(|first| first == "--from");
    let recipe: Json = picture
        .options()?
        .into_iter()
        .map(|(name, text)| json!([name, text]))
        .collect();
    Ok(Message::new(
        json!({ "option": is_needed.then_some("from"), "recipe": recipe }),
    ))
}
