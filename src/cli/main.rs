//! The `lifegif` command. It uses the library's public API only.

mod args;
mod build;
mod check;
mod console;
mod failure;
mod hints;
mod info;
mod invocation;
mod list;
mod options;
mod play;
mod progress;
mod render;
mod shell;
mod signals;

use std::process::ExitCode;

use clap::ArgMatches;

use crate::console::Console;
use crate::failure::{Failure, Verdict};

fn main() -> ExitCode {
    signals::install();
    let outcome = parse_arguments().and_then(|matches| run(&matches));
    failure::exit_code(outcome)
}

fn parse_arguments() -> Result<ArgMatches, Failure> {
    let arguments = invocation::arguments();
    hints::check_subcommand(&arguments)?;

    let command = args::command().no_binary_name(true).bin_name("lifegif");
    match command.try_get_matches_from(&arguments) {
        Ok(matches) => Ok(matches),
        Err(error) if error.use_stderr() && !arguments.is_empty() => Err(hints::explain(error)),
        Err(help) => help.exit(),
    }
}

fn run(matches: &ArgMatches) -> Result<Verdict, Failure> {
    let (name, matches) = matches.subcommand().unwrap_or(("", matches));
    let console = &Console::new(matches);
    match name {
        "check" => return check::check(matches, console),
        "diff" => return check::diff(matches, console),
        "build" => return build::build(matches, console),
        "play" => play::play(matches, console)?,
        "info" => info::info(matches, console)?,
        "list" => list::list(matches, console)?,
        "completions" => {
            let mut script = Vec::new();
            let shell = matches
                .get_one("shell")
                .copied()
                .unwrap_or(clap_complete::Shell::Bash);
            clap_complete::generate(
                shell,
                &mut args::command_with_choices(),
                "lifegif",
                &mut script,
            );
            console::print(&script)?;
        }
        "man" => console::print(&args::man_page()?)?,
        _ => {
            hints::check_has_output(matches)?;
            render::render(matches, console)?;
        }
    }
    Ok(Verdict::Done)
}
