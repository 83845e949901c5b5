//! Describing the outputs that a job has written.

use std::borrow::Cow;

use lifegif::{Summary, Written};
use serde_json::{Value as Json, json};

use crate::console::{Console, counted, shown};
use crate::shell::quote;

/// Prints a job's warnings, what was chosen for it, and what each output gave up to fit `--max-bytes`.
pub fn say_caveats(summary: &Summary, console: &Console) {
    console.warn_all(summary.warnings());

    let mut chosen = summary.chosen();
    if let [flag, seed, others @ ..] = chosen
        && flag == "--seed"
    {
        console.say(format_args!("--seed lively chose {seed}"));
        chosen = others;
    }
    if !chosen.is_empty() {
        // A shell would take a colour's `#` for the start of a comment.
        let words: Vec<String> = chosen.iter().map(|word| quote(word.as_ref())).collect();
        console.say(format_args!("--auto chose {}", words.join(" ")));
    }
    for output in summary.outputs() {
        if let Some(concession) = output.concession() {
            console.say(format_args!("{}: {concession}", name_of(output)));
        }
    }
}

/// Such as `out.gif (512x512, 200 frames, 770123 bytes)`.
pub fn to_text(output: &Written) -> String {
    let name = name_of(output);
    let (width, height) = output.padded_size();
    let frames = counted(output.frames(), "frame");
    let bytes = counted(output.bytes(), "byte");
    format!("{name} ({width}x{height}, {frames}, {bytes})")
}

pub fn to_json(output: &Written) -> Json {
    let path = match output.path() {
        Some(path) => path.to_string_lossy(),
        None => Cow::from("-"),
    };
    let (width, height) = output.padded_size();
    json!({
        "path": path,
        "format": output.format().name(),
        "bytes": output.bytes(),
        "width": width,
        "height": height,
        "frames": output.frames(),
        "duration_ms": output.duration().as_millis() as u64,
        "concession": output.concession(),
    })
}

fn name_of(output: &Written) -> String {
    match output.path() {
        Some(path) => shown(path.display()),
        None => "standard output".into(),
    }
}
