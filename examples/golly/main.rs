//! Compares lifegif with Golly on every pattern file in some folders.
//!
//! `cargo run --release --example golly -- FOLDER...`
//!
//! Each file is run for 50 generations in both, and rendered to a GIF with no options at all. Every
//! file that is not simply the same in both gets a line. It needs `bgolly` on the `PATH`.

mod bgolly;

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use lifegif::{Animation, ErrorKind, Universe};

const GENERATIONS: u64 = 50;
const EXTENSIONS: [&str; 7] = ["rle", "cells", "lif", "life", "mc", "mcl", "gz"];

const SAME: &str = "same as bgolly";
const SAME_ONCE_CLEAN: &str = "same once rewritten as clean RLE, which bgolly needed";
const UNSUPPORTED: &str = "refused: rule not supported";
const TOO_LARGE: &str = "refused: past the limits";
const FAILED: &str = "FAILED";

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut files = Vec::new();
    std::env::args_os()
        .skip(1)
        .try_for_each(|folder| collect(Path::new(&folder), &mut files))?;
    if files.is_empty() {
        return Err("name one or more folders of pattern files".into());
    }
    files.sort();
    let scratch = tempfile::tempdir()?;
    let mut counts = BTreeMap::new();
    for file in &files {
        let (outcome, detail) = match compare(file, scratch.path()) {
            Ok(outcome) => (outcome, String::new()),
            Err(error) => match error.downcast_ref().map(lifegif::Error::kind) {
                Some(ErrorKind::Unsupported) => (UNSUPPORTED, format!(" ({error})")),
                Some(ErrorKind::Limit) => (TOO_LARGE, format!(" ({error})")),
                _ => (FAILED, format!(" ({error})")),
            },
        };
        if outcome != SAME {
            println!("{}: {outcome}{detail}", file.display());
        }
        *counts.entry(outcome).or_insert(0) += 1;
    }
    println!("\n{} files", files.len());
    counts
        .iter()
        .for_each(|(outcome, count)| println!("{count:6} {outcome}"));
    Ok(if counts.contains_key(FAILED) {
        ExitCode::FAILURE
    } else {
        ExitCode::SUCCESS
    })
}

fn collect(path: &Path, files: &mut Vec<PathBuf>) -> std::io::Result<()> {
    if path.is_dir() {
        return path
            .read_dir()?
            .try_for_each(|entry| collect(&entry?.path(), files));
    }
    if path.extension().is_some_and(|extension| {
        EXTENSIONS
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
    }) {
        files.push(path.into());
    }
    Ok(())
}

fn compare(file: &Path, scratch: &Path) -> Result<&'static str, Box<dyn Error>> {
    let universe = Universe::open(file)?;
    let start = universe.simulate()?;
    let mut ours = start.clone();
    ours.advance(GENERATIONS)?;
    Animation::new(universe)
        .save(scratch.join("out.gif"))
        .map_err(|error| format!("it does not render: {error}"))?;
    if bgolly::agrees(file, &ours).unwrap_or(false) {
        return Ok(SAME);
    }
    // bgolly misreads some files. This then checks the stepping only, so each one is listed.
    let clean = scratch.join("clean.rle");
    std::fs::write(&clean, start.to_rle())?;
    if bgolly::agrees(&clean, &ours)? {
        Ok(SAME_ONCE_CLEAN)
    } else {
        Err("the cells differ".into())
    }
}
