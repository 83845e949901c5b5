//! The definition of the whole command line.

use std::ffi::OsString;

use clap::{Arg, ArgAction, ArgMatches, Command};
use lifegif::OptionGroup;

use crate::{flags, subcommands};

const OUTPUT_HELP: &str = "Write these files, such as x.gif, x.webp or x.mp4. \
    The other endings are .png, .apng, .svg, .webm, .y4m and .npy. \
    Give dir/ or x_%04d.png for a PNG file of each frame, or - for standard output. \
    A pattern's file or name may come first.";

const FORMAT_HELP: &str = "Write - and names with no known ending in this format: \
    gif, png, webp, svg, mp4, webm, y4m or npy.";

const FIRST_EXAMPLES: &str = "\
Examples:
  lifegif --size 64 --p 0.2 --frames 200 out.gif
  lifegif --auto gosper-gun --max-bytes 1MB gun.webp
  lifegif 'bo$2bo$3o!' --frames 1 glider.png";

const ALL_EXAMPLES: &str = "\
Examples:
  lifegif --size 64 --p 0.2 --frames 200 out.gif
  lifegif --pattern gosper-gun --seamless --theme lifewiki gun.gif
  lifegif --text hello --size 96x32 --direction reverse --trail 6 hello.webp
  lifegif --from out.gif --theme light light.webp light.mp4
  lifegif check out.gif

A flag that is shown with [=<BOOL>] needs no value. Turn it off as in --age=false.

Exit codes: 0 done or equal, 1 different, 2 bad input or a failed write, 130 interrupted.";

/// The main command, which renders, with all its subcommands.
pub fn main_command() -> Command {
    let mut command = without_subcommands();
    for subcommand in &subcommands::ALL {
        let defined = (subcommand.define)(Command::new(subcommand.name));
        command = command.subcommand(defined);
    }
    command
}

fn without_subcommands() -> Command {
    let outputs = flags::path("paths", "OUTPUT", OUTPUT_HELP).action(ArgAction::Append);
    let format = Arg::new("format")
        .long("format")
        .value_name("F")
        .help(FORMAT_HELP)
        .help_heading(OptionGroup::Outputs.title())
        .hide_short_help(true);

    Command::new("lifegif")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Conway's Game of Life as animated images and video")
        .override_usage("lifegif [OPTIONS] [PATTERN_FILE] OUTPUT...\n       lifegif <COMMAND>")
        .after_help(FIRST_EXAMPLES)
        .after_long_help(ALL_EXAMPLES)
        .max_term_width(120)
        .arg_required_else_help(true)
        .args_conflicts_with_subcommands(true)
        .args_override_self(true)
        .arg(outputs)
        .args(flags::rendering())
        .arg(format)
        .args(flags::records())
        .args(flags::of_group(OptionGroup::Running))
        .arg(flags::json().hide_short_help(true))
        .arg(flags::quiet())
}

/// Parses the arguments that follow the program's name.
pub fn parse(arguments: &[OsString]) -> Result<ArgMatches, clap::Error> {
    // Defining the subcommands takes a good part of a small job's time. Errors and the help need them.
    if !arguments.iter().any(is_subcommand)
        && let Ok(matches) = parse_as(without_subcommands(), arguments)
    {
        return Ok(matches);
    }
    parse_as(main_command(), arguments)
}

fn is_subcommand(argument: &OsString) -> bool {
    argument == "help" || subcommands::names().any(|name| argument == name)
}

fn parse_as(command: Command, arguments: &[OsString]) -> Result<ArgMatches, clap::Error> {
    command
        .no_binary_name(true)
        .bin_name("lifegif")
        .try_get_matches_from(arguments)
}
