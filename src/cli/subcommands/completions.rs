//! `completions`: a script with which a shell completes the command's arguments.

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, value_parser};
use clap_complete::Shell;
use lifegif::OptionInfo;

use crate::failure::{Failure, Verdict};
use crate::invocation::Invocation;
use crate::{console, flags};

const EXAMPLES: &str = "\
Examples:
  lifegif completions bash > lifegif.bash";

pub fn define(command: Command) -> Command {
    let shell = Arg::new("shell")
        .value_name("SHELL")
        .help("Name the shell: bash, elvish, fish, powershell or zsh.")
        .hide_possible_values(true)
        .required(true)
        .value_parser(value_parser!(Shell));

    command
        .about("Print a shell's completion script")
        .after_help(EXAMPLES)
        .arg(shell)
        .arg(flags::quiet_without_effect())
}

pub fn run(invocation: &Invocation<'_>) -> Result<Verdict, Failure> {
    // clap has made sure that it is there.
    let shell = *invocation.matches.get_one("shell").unwrap_or(&Shell::Bash);

    let mut command = (invocation.main_command)()
        .mut_args(with_choices)
        .mut_subcommands(|subcommand| subcommand.mut_args(with_choices));

    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "lifegif", &mut script);
    console::print(&script)?;
    Ok(Verdict::Done)
}

/// Lists the words that a flag takes.
///
/// The command that really parses leaves them out, so that a wrong word gets the library's message.
fn with_choices(flag: Arg) -> Arg {
    let Some(option) = OptionInfo::all().find(|option| flag.get_id() == option.name()) else {
        return flag;
    };

    let choices = option.choices();
    if choices.is_empty() {
        return flag;
    }
    flag.value_parser(PossibleValuesParser::new(choices))
}
