//! The `lifegif` command. It uses the library's public API, and the few items of `cli_support`.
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
mod program;
mod progress;
mod records;
mod render;
mod report;
mod shell;
mod short_help;
mod signals;
mod subcommands;
mod written;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::error::ErrorKind;

use crate::console::Console;
use crate::failure::{Failure, Verdict};
use crate::invocation::Invocation;

fn main() -> ExitCode {
    signals::install();
    failure::exit_code(run())
}

fn run() -> Result<Verdict, Failure> {
    let arguments = arguments::of_this_run();
    hints::check_subcommand(&arguments)?;

    let matches = match command::parse(&arguments) {
        Ok(matches) => matches,
        Err(error) => return answer_without_running(error, &arguments),
    };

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

    hints::check_rendering(&matches)?;
    render::run(&matches, &Console::new(&matches))
}

/// clap hands out a request for the help or the version as an error, just as it does a mistake.
fn answer_without_running(error: clap::Error, arguments: &[OsString]) -> Result<Verdict, Failure> {
    // With no arguments nothing was done, so the help comes as a failure.
    if arguments.is_empty() {
        console::usage(&short_help::text(arguments));
        return Ok(Verdict::Failed);
    }

    if error.use_stderr() {
        return Err(hints::explain(error));
    }

    if error.kind() == ErrorKind::DisplayHelp && short_help::is_wanted(arguments) {
        console::print(short_help::text(arguments).as_bytes())?;
    } else {
        error.print()?;
    }
    Ok(Verdict::Done)
}
