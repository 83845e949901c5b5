//! Definitions of the flags that several commands have, most of them from the library's table of options.
//!
//! `-h` leaves out those that have `hide_short_help`.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ValueHint, value_parser};
use lifegif::cli_support::{Group, Row, TABLE, Takes};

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
pub fn of_group(group: Group) -> impl Iterator<Item = Arg> {
    TABLE
        .iter()
        .filter(move |row| row.group == group)
        .map(of_row)
}

/// All the flags that say what is rendered.
pub fn rendering() -> impl Iterator<Item = Arg> {
    let groups = [Group::Cells, Group::Time, Group::Picture, Group::Files];
    groups.into_iter().flat_map(of_group).chain([from()])
}

/// The flag of one option.
pub fn named(name: &str) -> Option<Arg> {
    TABLE.iter().find(|row| row.name == name).map(of_row)
}

fn of_row(row: &Row) -> Arg {
    let mut flag = Arg::new(row.name)
        .long(row.name)
        .visible_aliases(row.alias)
        .help(row.help_text())
        .help_heading(heading(row.group))
        .hide_short_help(!row.is_common);
    if row.is_repeatable {
        flag = flag.action(ArgAction::Append);
    }

    match row.takes {
        // A switch may have a value, so that `--age=false` can undo what a recipe says.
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
        .help_heading(heading(Group::Cells))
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
        .map(|flag| flag.help_heading(heading(Group::Files)))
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
        .help_heading(heading(Group::Resources))
}

pub fn quiet() -> Arg {
    switch(
        "quiet",
        "Print nothing but errors. This also hides why a test failed.",
    )
    .short('q')
    .hide_short_help(true)
    .help_heading(heading(Group::Resources))
}

/// `--quiet` for a command that prints only its result, so that a script can pass it to every command.
pub fn quiet_without_effect() -> Arg {
    quiet().help("This has no effect, since the command prints only its result.")
}
