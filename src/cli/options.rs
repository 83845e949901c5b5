//! The flags that are options of the recipe. The library reads their values; here is their help.

use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgMatches, ValueHint};
use lifegif::{Animation, Format, NamedPattern, Picture, Theme};

use crate::console::shown;
use crate::failure::Failure;

/// A flag's name, the name of its value (empty for a switch) and its help.
type Flag = (&'static str, &'static str, &'static str);

/// A heading in the help, with its flags.
pub type Group = (&'static str, &'static [Flag]);

pub const CELLS: Group = (
    "Starting cells",
    &[
        (
            "size",
            "N|WxH",
            "The universe in cells; with open edges, the window onto it [default: 64]",
        ),
        (
            "p",
            "P",
            "Chance that a cell starts alive, as 0.2 or 20%; around a pattern, text or image, adds soup [default: 0.2]",
        ),
        (
            "seed",
            "N|random",
            "Seed of the soup, which is numpy's for the same seed [default: 0]",
        ),
        (
            "pattern",
            "X",
            "A pattern file, - for standard input, a built-in name or an apgcode",
        ),
        (
            "text",
            "WORDS",
            "Cells from text, centred and as large as fits; \\n breaks the line",
        ),
        (
            "image",
            "FILE",
            "Cells from the dark, opaque parts of a PNG, JPEG, GIF or WebP picture",
        ),
        (
            "threshold",
            "LEVEL",
            "Brightness below which the image is alive, as 0.5, 50% or 128 [default: 0.5]",
        ),
        ("invert", "", "Make the image's bright parts alive instead"),
        (
            "rule",
            "R",
            "A rule string or a name such as highlife [default: the pattern's, else B3/S23]",
        ),
        (
            "edges",
            "EDGES",
            "wrap, dead or open [default: the rule's suffix; else open for patterns, wrap for the rest]",
        ),
    ],
);

pub const TIME: Group = (
    "Time",
    &[
        (
            "frames",
            "N",
            "Number of frames [default: 200; endless for play]",
        ),
        (
            "skip",
            "G",
            "Generations before the first frame [default: 0]",
        ),
        (
            "step",
            "K",
            "Generations from one frame to the next [default: 1]",
        ),
        (
            "delay",
            "MS",
            "Milliseconds for each frame [default: 200; 100 for play]",
        ),
        ("fps", "F", "Frames a second, in place of --delay"),
        ("hold-first", "MS", "Extra time on the first frame"),
        ("hold-last", "MS", "Extra time on the last frame"),
        ("plays", "N", "Total plays; 0 is for ever [default: 0]"),
        (
            "direction",
            "WAY",
            "forward, reverse or bounce [default: forward]",
        ),
        (
            "until-stable",
            "",
            "Stop once the cells repeat; --frames is the cap",
        ),
        (
            "seamless",
            "",
            "Find the cycle and show exactly one turn of it, in place of --frames",
        ),
        (
            "tween",
            "N",
            "Frames for each generation, for a smooth pan [default: 1]",
        ),
    ],
);

pub const PICTURE: Group = (
    "Picture",
    &[
        (
            "scale",
            "N|1/N",
            "Pixels for each cell; 1/N zooms out [default: up to 512 pixels across, within 1 to 32]",
        ),
        (
            "view",
            "X,Y,W,H",
            "The cells to show [default: the universe, or all that a pattern reaches]",
        ),
        (
            "margin",
            "CELLS",
            "Space around a view that is fitted to a pattern [default: 2]",
        ),
        ("follow", "", "Keep the pattern centred"),
        (
            "theme",
            "NAME",
            "A set of colours; see `lifegif list themes` [default: dark]",
        ),
        ("alive", "COLOR", "CSS colour of live cells"),
        (
            "dead",
            "COLOR",
            "CSS colour of the background, or transparent",
        ),
        ("grid", "COLOR", "Lines between cells, or none"),
        (
            "shape",
            "SHAPE",
            "square, rounded or circle [default: square]",
        ),
        (
            "gap",
            "PX",
            "Pixels of background between cells [default: 0]",
        ),
        ("trail", "N", "Dead cells fade over N generations"),
        ("age", "", "Live cells take colour from their age"),
        (
            "caption",
            "TEXT",
            "A strip below the picture; {generation} and {population} are filled in",
        ),
    ],
);

pub const FILES: Group = (
    "Outputs",
    &[
        (
            "optimize",
            "",
            "Spend time for the smallest lossless file; may merge equal frames",
        ),
        (
            "max-bytes",
            "SIZE",
            "Fit into 500k, 5MB or 2MiB: optimise, then lower the scale, then cut frames",
        ),
        ("no-recipe", "", "Leave the recipe out of the picture"),
        (
            "quality",
            "Q",
            "Quality of video, from 1 to 100 [default: 60]",
        ),
        (
            "video-encoder",
            "NAME",
            "What encodes MP4: builtin or ffmpeg [default: builtin]",
        ),
    ],
);

pub const RESOURCES: Group = (
    "Running",
    &[
        (
            "threads",
            "N",
            "Threads to compress on [default: all cores]",
        ),
        (
            "max-memory",
            "SIZE",
            "The most memory that the universe may take [default: 2GiB]",
        ),
    ],
);

/// The groups that say what is rendered.
pub const RENDERING: [Group; 4] = [CELLS, TIME, PICTURE, FILES];

/// A first positional argument that ends so is a pattern file.
const PATTERN_EXTENSIONS: [&str; 9] =
    ["rle", "cells", "lif", "life", "l", "mc", "mcl", "gz", "txt"];

pub fn args((heading, flags): Group) -> impl Iterator<Item = Arg> {
    flags.iter().map(move |&(name, value, help)| {
        let arg = Arg::new(name).long(name).help(help).help_heading(heading);
        let arg = match value {
            // `--age=false` undoes what a recipe says.
            "" => arg
                .num_args(0..=1)
                .require_equals(true)
                .default_missing_value("true")
                .value_name("BOOL"),
            _ => arg.value_name(value).allow_negative_numbers(true),
        };
        match name {
            "p" => arg.visible_alias("density"),
            "delay" => arg.visible_alias("interval"),
            "view" | "text" | "caption" => arg.allow_hyphen_values(true),
            "pattern" | "image" => arg.value_hint(ValueHint::FilePath),
            _ => arg,
        }
    })
}

/// Tells shell completion the words that a flag takes. Real parsing is kinder: it suggests.
pub fn with_choices(arg: Arg) -> Arg {
    let choices = match arg.get_id().as_str() {
        "edges" => vec!["wrap", "dead", "open"],
        "direction" => vec!["forward", "reverse", "bounce"],
        "shape" => vec!["square", "rounded", "circle"],
        "video-encoder" => vec!["builtin", "ffmpeg"],
        "theme" => Theme::all().map(Theme::name).collect(),
        _ => return arg,
    };
    arg.value_parser(PossibleValuesParser::new(choices))
}

/// The options of these groups that were given.
pub fn given<'a>(matches: &'a ArgMatches, groups: &[Group]) -> Vec<(&'static str, &'a str)> {
    let names = groups
        .iter()
        .flat_map(|(_, flags)| flags.iter().map(|flag| flag.0));
    names
        .filter_map(|name| Some((name, matches.try_get_one::<String>(name).ok()??.as_str())))
        .collect()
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
    let mut options = [given(matches, &RENDERING), given(matches, &[RESOURCES])].concat();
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
