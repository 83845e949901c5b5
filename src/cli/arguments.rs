//! The arguments of this run, with the subcommand moved to the front.
//!
//! clap only sees a subcommand that comes first, but people also type `lifegif --quiet check`.

use std::ffi::OsString;
use std::path::Path;

use clap::Command;

use crate::paths::{Positionals, is_folder, named_format};
use crate::{command, subcommands};

/// The arguments after the program's name. On Windows, globs such as `*.gif` are expanded.
pub fn of_this_run() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = wild::args_os().skip(1).collect();

    if let Some(position) = late_subcommand(&arguments) {
        arguments[..=position].rotate_right(1);
    }
    arguments
}

/// The position of a subcommand that has flags before it.
fn late_subcommand(arguments: &[OsString]) -> Option<usize> {
    // Most runs name no subcommand at all, and need not pay for a second look at the flags.
    if !arguments.iter().skip(1).any(is_subcommand) {
        return None;
    }

    let position = first_positional(arguments)?;
    if position == 0 || !is_subcommand(&arguments[position]) {
        return None;
    }
    // In `lifegif --quiet build`, an existing folder of that name is an output.
    if Path::new(&arguments[position]).is_dir() && is_render_command(arguments) {
        return None;
    }
    Some(position)
}

fn is_subcommand(argument: &OsString) -> bool {
    subcommands::names().any(|name| argument == name)
}

/// The position of the first argument that is neither a flag nor a flag's value.
pub fn first_positional(arguments: &[OsString]) -> Option<usize> {
    let command = command::main_command();
    let mut position = 0;

    while let Some(argument) = arguments.get(position) {
        let argument = argument.to_string_lossy();
        if argument == "--" {
            return None;
        }
        if argument == "-" || !argument.starts_with('-') {
            return Some(position);
        }

        position += 1;
        if let Some(name) = argument.strip_prefix("--")
            && takes_next_argument(&command, name)
        {
            position += 1;
        }
    }
    None
}

/// Whether the flag, in this command or any subcommand, takes the next argument as its value.
fn takes_next_argument(command: &Command, name: &str) -> bool {
    for flag in command.get_arguments() {
        let aliases = flag.get_all_aliases().unwrap_or_default();
        if flag.get_long() == Some(name) || aliases.contains(&name) {
            return flag.get_action().takes_values() && !flag.is_require_equals_set();
        }
    }
    command
        .get_subcommands()
        .any(|subcommand| takes_next_argument(subcommand, name))
}

/// Whether the arguments are valid as they stand, as flags and outputs of the main command.
fn is_render_command(arguments: &[OsString]) -> bool {
    let Ok(matches) = command::parse(arguments) else {
        return false;
    };
    let Ok(positionals) = Positionals::new(&matches) else {
        return false;
    };

    let names_a_format = |path: &&Path| is_folder(path) || named_format(path).is_some();
    matches.contains_id("format") || positionals.outputs.iter().all(names_a_format)
}
