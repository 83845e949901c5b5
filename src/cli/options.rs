//! The flags that come from the library's table of options, and the positional arguments.

use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgMatches, ValueHint};
pub use lifegif::cli_support::Group;
use lifegif::cli_support::{Row, TABLE, Takes};
use lifegif::{Animation, Format, NamedPattern, Picture};

use crate::console::shown;
use crate::failure::Failure;

/// The groups that say what is rendered.
pub const RENDERING: [Group; 4] = [Group::Cells, Group::Time, Group::Picture, Group::Files];

/// A first positional argument that ends so is a pattern file.
const PATTERN_EXTENSIONS: [&str; 9] =
    ["rle", "cells", "lif", "life", "l", "mc", "mcl", "gz", "txt"];

/// A group's heading in the help.
pub fn heading(group: Group) -> &'static str {
    match group {
        Group::Cells => "Starting cells",
        Group::Time => "Time",
        Group::Picture => "Picture",
        Group::Files => "Outputs",
        Group::Resources => "Running",
    }
}

/// The flags of one group of options.
pub fn args(group: Group) -> impl Iterator<Item = Arg> {
    TABLE.iter().filter(move |row| row.group == group).map(flag)
}

fn flag(row: &Row) -> Arg {
    let flag = Arg::new(row.name)
        .long(row.name)
        .visible_aliases(row.alias)
        .help(row.help_text())
        .help_heading(heading(row.group));

    match row.takes {
        // `--age=false` undoes what a recipe says.
        Takes::Nothing => flag
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true")
            .value_name("BOOL"),
        Takes::Value(name) => flag.value_name(name).allow_negative_numbers(true),
        Takes::FreeText(name) => flag.value_name(name).allow_hyphen_values(true),
        Takes::File(name) => flag
            .value_name(name)
            .allow_negative_numbers(true)
            .value_hint(ValueHint::FilePath),
        Takes::Color => flag.value_name("COLOR").allow_negative_numbers(true),
    }
}

/// Tells shell completion the words that a flag takes. Real parsing is kinder: it suggests.
pub fn with_choices(flag: Arg) -> Arg {
    let Some(row) = TABLE.iter().find(|row| flag.get_id() == row.name) else {
        return flag;
    };

    let choices = (row.choices)();
    if choices.is_empty() {
        return flag;
    }
    flag.value_parser(PossibleValuesParser::new(choices))
}

/// The options of these groups that were given.
pub fn given<'a>(matches: &'a ArgMatches, groups: &[Group]) -> Vec<(&'static str, &'a str)> {
    let mut options = Vec::new();
    for row in TABLE {
        if groups.contains(&row.group)
            && let Ok(Some(value)) = matches.try_get_one::<String>(row.name)
        {
            options.push((row.name, value.as_str()));
        }
    }
    options
}

pub fn path<'a>(matches: &'a ArgMatches, name: &str) -> Option<&'a Path> {
    matches
        .try_get_one::<PathBuf>(name)
        .ok()?
        .map(PathBuf::as_path)
}

/// The format that a path's extension names.
pub fn named_format(path: &Path) -> Option<Format> {
    path.extension()?.to_str()?.parse().ok()
}

/// Whether the path is a folder, or is written as one.
pub fn is_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

/// The positional arguments: a pattern, if the first is one, and the rest.
///
/// Where something else can be the output, a bare word such as `glider` is a pattern too, and so
/// is `-` unless `--format` makes it standard output.
pub fn split_paths(matches: &ArgMatches) -> Result<(Option<&Path>, Vec<&Path>), Failure> {
    let mut paths: Vec<&Path> = matches
        .get_many::<PathBuf>("paths")
        .into_iter()
        .flatten()
        .map(PathBuf::as_path)
        .collect();
    let has = |name: &str| matches!(matches.try_contains_id(name), Ok(true));
    let has_other_output = paths.len() > 1 || has("save-state") || has("stats");
    let is_pattern = |path: &Path| match path.extension().and_then(|extension| extension.to_str()) {
        _ if is_folder(path) => false,
        Some(extension) => PATTERN_EXTENSIONS.contains(&extension.to_ascii_lowercase().as_str()),
        None if path == Path::new("-") && has("format") => paths[1..].contains(&path),
        None => has_other_output && !has("pattern"),
    };
    let built_in = paths
        .first()
        .and_then(|first| NamedPattern::all().find(|pattern| first.as_os_str() == pattern.name()));
    if let Some(name) = built_in
        .map(NamedPattern::name)
        .filter(|name| has_other_output && Path::new(name).is_dir())
    {
        return Err(Failure::new(format!(
            "{name} is both a pattern and a folder; write --pattern {name} or {name}/"
        )));
    }
    if let Some(late) = paths
        .iter()
        .skip(1)
        .find(|path| path.extension().is_some() && is_pattern(path))
    {
        return Err(Failure::new(format!(
            "{} has a pattern's extension; give one pattern, before the outputs",
            shown(late.display())
        )));
    }
    Ok((
        paths
            .first()
            .is_some_and(|first| is_pattern(first))
            .then(|| paths.remove(0)),
        paths,
    ))
}

/// The animation that the flags describe, on top of `--from` if that is given.
pub fn animation(matches: &ArgMatches, pattern: Option<&Path>) -> Result<Animation, Failure> {
    let mut options = [
        given(matches, &RENDERING),
        given(matches, &[Group::Resources]),
    ]
    .concat();
    if let Some(path) = pattern {
        if options.iter().any(|(name, _)| *name == "pattern") {
            return Err(Failure::new(
                "a pattern is given twice, as an argument and with --pattern; keep one",
            ));
        }
        let not_unicode = || {
            Failure::new(
                "the pattern's file name is not Unicode; rename it, or pipe it to --pattern -",
            )
        };
        options.push(("pattern", path.to_str().ok_or_else(not_unicode)?));
    }
    let base = path(matches, "from")
        .map(|from| Picture::open(from)?.animation())
        .transpose()?;
    Ok(base.unwrap_or_default().options(options)?)
}
