//! Compares lifegif with Golly on every pattern file in some folders.
//!
//! `cargo run --release --example golly -- FOLDER...`
//!
//! Each file is run for 50 generations in both, and its first frames are rendered to a GIF. Every
//! file that is not simply the same in both gets a line. It needs `bgolly` on the `PATH`.

mod bgolly;

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use lifegif::{Animation, ErrorKind, Universe};

const GENERATIONS: u64 = 50;
const FRAMES: u64 = 3;
const EXTENSIONS: [&str; 7] = ["rle", "cells", "lif", "life", "mc", "mcl", "gz"];

// What can come of a file.
const SAME: &str = "same as bgolly";
const SAME_ONCE_CLEAN: &str = "same once rewritten as clean RLE, which bgolly needed";
const UNSUPPORTED: &str = "refused: rule not supported";
const TOO_LARGE: &str = "refused: past the limits";
const FAILED: &str = "FAILED";

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut files = Vec::new();
    for folder in std::env::args_os().skip(1) {
        find_patterns(Path::new(&folder), &mut files)?;
    }
    if files.is_empty() {
        return Err("name one or more folders of pattern files".into());
    }
    files.sort();

    let scratch = tempfile::tempdir()?;
    let mut counts = BTreeMap::new();
    for file in &files {
        let outcome = report(file, scratch.path());
        *counts.entry(outcome).or_insert(0) += 1;
    }

    println!("\n{} files", files.len());
    for (outcome, count) in &counts {
        println!("{count:6} {outcome}");
    }

    if counts.contains_key(FAILED) {
        return Ok(ExitCode::FAILURE);
    }
    Ok(ExitCode::SUCCESS)
}

/// Adds the pattern files at or below `path` to `files`.
fn find_patterns(path: &Path, files: &mut Vec<PathBuf>) -> std::io::Result<()> {
    if path.is_dir() {
        for entry in path.read_dir()? {
            find_patterns(&entry?.path(), files)?;
        }
    } else if has_pattern_extension(path) {
        files.push(path.into());
    }
    Ok(())
}

fn has_pattern_extension(path: &Path) -> bool {
    let Some(extension) = path.extension() else {
        return false;
    };
    EXTENSIONS
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

/// Compares one file, prints a line unless it is simply the same, and returns the outcome.
fn report(file: &Path, scratch: &Path) -> &'static str {
    match compare(file, scratch) {
        Ok(SAME) => SAME,
        Ok(outcome) => {
            println!("{}: {outcome}", file.display());
            outcome
        }
        Err(error) => {
            let kind = error.downcast_ref().map(lifegif::Error::kind);
            let outcome = match kind {
                Some(ErrorKind::Unsupported) => UNSUPPORTED,
                Some(ErrorKind::Limit) => TOO_LARGE,
                _ => FAILED,
            };
            println!("{}: {outcome} ({error})", file.display());
            outcome
        }
    }
}

/// Runs one file in both programs, and renders it.
fn compare(file: &Path, scratch: &Path) -> Result<&'static str, Box<dyn Error>> {
    let universe = Universe::open(file)?;
    let start = universe.simulate()?;
    let mut ours = start.clone();
    ours.advance(GENERATIONS)?;

    Animation::new(universe)
        .frames(FRAMES)
        .save(scratch.join("out.gif"))
        .map_err(|error| format!("it does not render: {error}"))?;

    if bgolly::agrees(file, &ours).unwrap_or(false) {
        return Ok(SAME);
    }

    // bgolly misreads some files. This then checks the stepping only, so each one is listed.
    let clean = scratch.join("clean.rle");
    std::fs::write(&clean, start.to_rle())?;
    if bgolly::agrees(&clean, &ours)? {
        return Ok(SAME_ONCE_CLEAN);
    }
    Err("the cells differ".into())
}
