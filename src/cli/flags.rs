//! Definitions of the flags that several commands have, most of them from the library's table of options.
//!
//! `-h` leaves out those that have `hide_short_help`.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ValueHint, value_parser};
use lifegif::cli_support::Opt;
use lifegif::{OptionGroup, OptionInfo, OptionKind};

/// The flags of one group of options.
pub fn of_group(group: OptionGroup) -> impl Iterator<Item = Arg> {
    OptionInfo::all()
        .filter(move |option| option.group() == group)
        .map(of_info)
}

/// All the flags that say what is rendered.
pub fn rendering() -> impl Iterator<Item = Arg> {
    let groups = [
        OptionGroup::Cells,
        OptionGroup::Time,
        OptionGroup::Picture,
        OptionGroup::Outputs,
    ];
    groups.into_iter().flat_map(of_group).chain([from()])
}

/// The flag of one option.
pub fn of_option(opt: Opt) -> Option<Arg> {
    let option = OptionInfo::all().find(|option| option.name() == opt.name())?;
    Some(of_info(option))
}

fn of_info(option: OptionInfo) -> Arg {
    let help = match option.default_text() {
        Some(default) if option.kind() != OptionKind::Switch => {
            format!("{} [default: {default}]", option.help())
        }
        _ => option.help().into(),
    };

    let mut flag = Arg::new(option.name())
        .long(option.name())
        .value_name(option.value_name())
        .visible_aliases(option.alias())
        .help(help)
        .help_heading(option.group().title())
        .hide_short_help(!option.is_common());
    if option.is_repeatable() {
        flag = flag.action(ArgAction::Append);
    }

    match option.kind() {
        // A switch may have a value, so that `--age=false` can undo what a recipe says.
        OptionKind::Switch => flag
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true"),
        OptionKind::Text | OptionKind::Rectangle => flag.allow_hyphen_values(true),
        OptionKind::File | OptionKind::Folder => flag
            .allow_negative_numbers(true)
            .value_hint(ValueHint::FilePath),
        _ => flag.allow_negative_numbers(true),
    }
}

/// A positional argument that is a path.
pub fn path(name: &'static str, value_name: &'static str, help: &'static str) -> Arg {
    Arg::new(name)
        .value_name(value_name)
        .help(help)
        .value_parser(value_parser!(PathBuf))
}

/// A flag whose value is a path.
pub fn path_flag(name: &'static str, value_name: &'static str, help: &'static str) -> Arg {
    path(name, value_name, help).long(name)
}

/// A flag that takes no value.
pub fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name)
        .long(name)
        .help(help)
        .action(ArgAction::SetTrue)
}

pub fn from() -> Arg {
    let help = "Start from the flags that are stored in a lifegif picture. \
                Other flags override them.";

    path_flag("from", "FILE", help)
        .help_heading(OptionGroup::Cells.title())
        .hide_short_help(true)
}

/// `--save-state`, `--stats` and `--plot`.
pub fn records() -> impl Iterator<Item = Arg> {
    let state = path_flag(
        "save-state",
        "FILE.rle",
        "Save the last frame's cells, to continue from or to open in Golly.",
    );
    let stats = path_flag(
        "stats",
        "FILE.csv",
        "Save the generation, population, births and deaths of each frame.",
    );
    let plot = path_flag(
        "plot",
        "FILE",
        "Draw a chart of the number of live cells over time, as .svg or .png.",
    );

    [state, stats, plot]
        .into_iter()
        .map(|flag| flag.help_heading(OptionGroup::Outputs.title()))
        .map(|flag| flag.hide_short_help(true))
}

/// `--cells`, which compares cells in place of pixels.
pub fn cells() -> Arg {
    switch(
        "cells",
        "Compare cells instead of pixels. Scale, colours, timing and format then do not matter.",
    )
}

pub fn crop() -> Arg {
    Arg::new("crop")
        .long("crop")
        .value_name("X,Y,W,H")
        .help("Look for the board in this rectangle of pixels. Give it if the board is not found.")
}

pub fn json() -> Arg {
    switch("json", "Print the result as JSON on standard output.")
        .help_heading(OptionGroup::Running.title())
}

pub fn quiet() -> Arg {
    switch(
        "quiet",
        "Print nothing but errors. This also hides why a test failed.",
    )
    .short('q')
    .hide_short_help(true)
    .help_heading(OptionGroup::Running.title())
}

/// `--quiet` for a command that prints only its result, so that a script can pass it to every command.
pub fn quiet_without_effect() -> Arg {
    quiet().help("This has no effect, since the command prints only its result.")
}
