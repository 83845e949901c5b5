//! The positional arguments: telling the pattern from the outputs.

use std::path::{Path, PathBuf};

use clap::ArgMatches;
use lifegif::cli_support::{Opt, has_board_extension};
use lifegif::{Format, NamedPattern};

use crate::console::shown;
use crate::failure::Failure;
use crate::{options, records};

/// A first positional argument that ends so is a pattern file.
const PATTERN_EXTENSIONS: [&str; 10] = [
    "rle", "cells", "lif", "life", "l", "mc", "mcl", "gz", "txt", "zip",
];

/// The positional arguments of a command that renders.
pub struct Positionals<'a> {
    /// A pattern or a board.
    pub pattern: Option<&'a Path>,
    /// For `check`, the goldens.
    pub outputs: Vec<&'a Path>,
}

impl<'a> Positionals<'a> {
    pub fn new(matches: &'a ArgMatches) -> Result<Self, Failure> {
        let mut paths = Vec::new();
        for path in matches.get_many::<PathBuf>("paths").unwrap_or_default() {
            paths.push(path.as_path());
        }
        let Some((&first, rest)) = paths.split_first() else {
            return Ok(Self {
                pattern: None,
                outputs: paths,
            });
        };

        let has_other_output = !rest.is_empty() || records::are_wanted(matches);
        if has_other_output {
            check_not_pattern_and_folder(first)?;
        }

        // `check --cells` reads logs, whose names are like those of patterns.
        let reads_logs = matches!(matches.try_get_one("cells"), Ok(Some(true)));
        if !reads_logs {
            check_no_pattern_among(rest)?;
        }

        let is_pattern = if is_folder(first) || (reads_logs && rest.is_empty()) {
            false
        } else if named_format(first) == Some(Format::Npy) {
            !rest.is_empty()
        } else if text_extension(first).is_some() {
            has_pattern_extension(first) || has_board_extension(first)
        } else if is_dash(first) && options::is_given(matches, "format") {
            // With --format, `-` is standard output, unless a second one is there for that.
            rest.contains(&first)
        } else {
            // A bare word such as `glider` is a pattern if something else can be the output.
            let has_start = [Opt::Pattern, Opt::Board, Opt::Replay]
                .iter()
                .any(|opt| options::is_given(matches, opt));
            has_other_output && !has_start
        };

        let mut pattern = None;
        if is_pattern {
            pattern = Some(paths.remove(0));
        }
        Ok(Self {
            pattern,
            outputs: paths,
        })
    }
}

fn check_not_pattern_and_folder(path: &Path) -> Result<(), Failure> {
    if is_built_in_pattern(path) && path.is_dir() {
        let name = path.display();
        return Err(Failure::new(format!(
            "{name} is both a pattern and a folder; write --pattern {name} or {name}/"
        )));
    }
    Ok(())
}

fn check_no_pattern_among(outputs: &[&Path]) -> Result<(), Failure> {
    for output in outputs {
        if has_pattern_extension(output) && !is_folder(output) {
            return Err(Failure::new(format!(
                "{} has a pattern's extension; give one pattern, before the outputs",
                shown(output.display())
            )));
        }
    }
    Ok(())
}

fn text_extension(path: &Path) -> Option<&str> {
    path.extension()?.to_str()
}

fn has_pattern_extension(path: &Path) -> bool {
    let Some(extension) = text_extension(path) else {
        return false;
    };
    PATTERN_EXTENSIONS.contains(&extension.to_ascii_lowercase().as_str())
}

/// The format that a path's extension names.
pub fn named_format(path: &Path) -> Option<Format> {
    text_extension(path)?.parse().ok()
}

/// Whether the path is exactly the name of a built-in pattern.
pub fn is_built_in_pattern(path: &Path) -> bool {
    NamedPattern::all().any(|pattern| path.as_os_str() == pattern.name())
}

/// Whether the path is a folder, or is written as one.
pub fn is_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

/// Whether the path is `-`, which stands for standard input or output.
pub fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}
