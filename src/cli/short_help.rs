//! `-h`: one screen, with the flags that most people need.
//!
//! clap's own short help has a line for each subcommand and a heading for each group, which alone
//! would fill the screen. So this lays out the same definitions more tightly.

use std::ffi::OsString;

use clap::builder::StyledStr;
use clap::{Arg, Command};

use crate::{command, subcommands};

/// Whether a command line that asks for help asks for the short one.
pub fn is_wanted(arguments: &[OsString]) -> bool {
    let has_long_flag = arguments.iter().any(|argument| argument == "--help");
    let is_help_subcommand = arguments.first().is_some_and(|first| first == "help");

    !has_long_flag && !is_help_subcommand
}

/// The short help of the subcommand that the arguments start with, or else of the main command.
pub fn text(arguments: &[OsString]) -> String {
    let mut main = command::main_command();

    if let Some(first) = arguments.first()
        && let Some(subcommand) = main.find_subcommand(first)
    {
        let name = format!("lifegif {}", subcommand.get_name());
        let page = describe(&mut subcommand.clone().bin_name(&name));
        return format!("{page}\n`{name} --help` shows every flag.\n");
    }

    let page = describe(&mut main);
    let names: Vec<&str> = subcommands::ALL.iter().map(|known| known.name).collect();
    format!(
        "{page}\nCommands: {}\n\
         `lifegif --help` shows every flag. `lifegif COMMAND -h` explains a command.\n",
        names.join(", ")
    )
}

/// What a command does, its usage, its common arguments and its examples.
fn describe(command: &mut Command) -> String {
    let arguments = argument_lines(command);
    let about = plain(command.get_about());
    let examples = plain(command.get_after_help());

    let usages = command.render_usage().to_string();
    let usage = usages.lines().next().unwrap_or_default();

    format!("{about}\n{usage}\n\n{arguments}{examples}\n")
}

/// A line for each common argument, in two columns, and then a blank line.
fn argument_lines(command: &Command) -> String {
    let mut common: Vec<&Arg> = command.get_arguments().collect();
    common.retain(|argument| !argument.is_hide_short_help_set());
    common.sort_by_key(|argument| !argument.is_positional());

    let widths = common.iter().map(|argument| spelling(argument).len());
    let width = widths.max().unwrap_or(0);

    let mut lines = String::new();
    for argument in common {
        let name = spelling(argument);
        let help = plain(argument.get_help());
        lines += &format!("  {name:width$}  {}\n", first_sentence(&help));
    }

    if !lines.is_empty() {
        lines.push('\n');
    }
    lines
}

/// The argument as it is typed, such as `OUTPUT`, `--auto` or `--frames N`.
fn spelling(argument: &Arg) -> String {
    let value = match argument.get_value_names() {
        // The optional value of a switch, as in `--age=false`, is left to the long help.
        Some([name]) if !argument.is_require_equals_set() => name.as_str(),
        _ => "",
    };

    match argument.get_long() {
        Some(flag) if value.is_empty() => format!("--{flag}"),
        Some(flag) => format!("--{flag} {value}"),
        None => value.to_owned(),
    }
}

fn first_sentence(help: &str) -> &str {
    match help.find(". ") {
        Some(full_stop) => &help[..=full_stop],
        None => help,
    }
}

/// A piece of help without its styles. It is empty if there is none.
pub fn plain(help: Option<&StyledStr>) -> String {
    help.map(StyledStr::to_string).unwrap_or_default()
}
