//! Running a pattern file in bgolly, the reference engine. The tests use this too.

use std::error::Error;
use std::path::Path;
use std::process::Command;

use lifegif::{Simulation, Universe};

/// Only macrocell output keeps positions. QuickLife cannot write it, but alone runs every B0 rule.
const ENGINES: [(&str, &str); 4] = [
    ("HashLife", "mc"),
    ("Generations", "mc"),
    ("RuleLoader", "mc"),
    ("QuickLife", "rle"),
];

/// Where Debian keeps the rule table of LifeHistory.
const RULES: &str = "/usr/share/golly/Rules/";

/// Whether bgolly, run on `file` up to the generation that `ours` is at, has the same cells.
pub fn agrees(file: &Path, ours: &Simulation) -> Result<bool, Box<dyn Error>> {
    let scratch = tempfile::tempdir()?;
    for (engine, extension) in ENGINES {
        let output = scratch.path().join(format!("{engine}.{extension}"));
        let mut command = Command::new("bgolly");
        command.args([
            "-q",
            "-q",
            "-a",
            engine,
            "-s",
            RULES,
            "-m",
            &ours.generation().to_string(),
            "-o",
        ]);
        let run = command
            .arg(&output)
            .arg(file)
            .output()
            .map_err(|cause| format!("cannot run bgolly: {cause}"))?;
        if run.status.success() && output.exists() {
            let theirs = Universe::open(&output)?.simulate()?;
            let keeps_position = extension == "mc";
            return Ok(cells(ours, keeps_position) == cells(&theirs, keeps_position));
        }
    }
    Err("bgolly cannot run it".into())
}

/// The cells as RLE, without the generation and the rule.
fn cells(simulation: &Simulation, with_position: bool) -> (Option<String>, String) {
    let text = simulation.to_rle();
    let position = text
        .split(' ')
        .nth(1)
        .filter(|_| with_position)
        .map(String::from);
    (position, text.lines().skip(2).collect())
}
