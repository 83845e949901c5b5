//! The `lifegif` command. It uses the library's public API only.
//!
//! [`arguments`] and [`command`] parse the command line. Then one of the [`subcommands`] runs or,
//! if none is named, [`render`]. [`failure`] turns the outcome into the exit code.

mod arguments;
mod colors;
mod command;
mod console;
mod diff_image;
mod failure;
mod flags;
mod hints;
mod invocation;
mod likely_inputs;
mod options;
mod paths;
mod progress;
mod records;
mod render;
mod report;
mod shell;
mod signals;
mod subcommands;
mod written;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::ArgMatches;

use crate::console::Console;
use crate::failure::{Failure, Verdict};
use crate::invocation::Invocation;

fn main() -> ExitCode {
    signals::install();
    failure::exit_code(run())
}

fn run() -> Result<Verdict, Failure> {
    let arguments = arguments::of_this_run();
    let matches = parse(&arguments)?;

    if let Some((name, matches)) = matches.subcommand()
        && let Some(subcommand) = subcommands::ALL.iter().find(|known| known.name == name)
    {
        return (subcommand.run)(&Invocation {
            arguments: &arguments,
            matches,
            console: Console::new(matches),
            main_command: command::main_command,
        });
    }

    hints::check_has_output(&matches)?;
    render::run(&matches, &Console::new(&matches))
}

fn parse(arguments: &[OsString]) -> Result<ArgMatches, Failure> {
    hints::check_subcommand(arguments)?;

    match command::parse(arguments) {
        Ok(matches) => Ok(matches),
        Err(error) if error.use_stderr() && !arguments.is_empty() => Err(hints::explain(error)),
        // clap hands out the help and the version as errors too.
        Err(help) => help.exit(),
    }
}
