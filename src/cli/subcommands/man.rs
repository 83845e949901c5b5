//! `man`: the manual page. It is one page, on which a subcommand lists only the arguments that the
//! main command lacks.

use std::io;

use clap::{Arg, Command};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, italic, roman};

use crate::failure::{Failure, Verdict};
use crate::invocation::Invocation;
use crate::short_help::plain;
use crate::{console, flags};

// The requests of roff and its `man` macros.
const HEADING: &str = "SH";
const TAGGED_PARAGRAPH: &str = "TP";
const INDENT: &str = "RS";
const END_INDENT: &str = "RE";
const KEEP_LINES: &str = "nf";
const END_KEEP_LINES: &str = "fi";

const EXAMPLES: &str = "\
Examples:
  lifegif man > lifegif.1";

pub fn define(command: Command) -> Command {
    command
        .about("Print the manual page")
        .after_help(EXAMPLES)
        .arg(flags::quiet_without_effect())
}

pub fn run(invocation: &Invocation<'_>) -> Result<Verdict, Failure> {
    let main = (invocation.main_command)();
    console::print(&page(&main)?)?;
    Ok(Verdict::Done)
}

fn page(main: &Command) -> io::Result<Vec<u8>> {
    let mut page = Vec::new();

    // clap_mangen would leave out the help of any flag that `-h` hides.
    let with_every_flag = main.clone().mut_args(|flag| flag.hide_short_help(false));

    let man = Man::new(with_every_flag);
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;

    let mut roff = Roff::new();
    roff.control(HEADING, ["COMMANDS"]);
    for subcommand in main.get_subcommands() {
        add_subcommand(&mut roff, subcommand, main);
    }
    add_examples(&mut roff, main);

    roff.to_writer(&mut page)?;
    Ok(page)
}

fn add_subcommand(roff: &mut Roff, subcommand: &Command, main: &Command) {
    let full_name = format!("lifegif {}", subcommand.get_name());
    let mut subcommand = subcommand.clone().bin_name(full_name);

    let usage = subcommand.render_usage().to_string();
    let about = plain(subcommand.get_about());
    let details = closing_text(&subcommand);
    roff.control(TAGGED_PARAGRAPH, []);
    roff.text([bold(usage.trim_start_matches("Usage: "))]);
    roff.text([roman(format!("{about}. {details}"))]);

    roff.control(INDENT, []);
    for argument in subcommand.get_arguments() {
        if !is_shared(argument, main) {
            roff.control(TAGGED_PARAGRAPH, []);
            roff.text([italic(argument.to_string())]);
            roff.text([roman(plain(argument.get_help()))]);
        }
    }
    roff.control(END_INDENT, []);
}

/// Whether the main command has this flag too.
fn is_shared(argument: &Arg, main: &Command) -> bool {
    let Some(name) = argument.get_long() else {
        return false;
    };
    name == "help"
        || main
            .get_arguments()
            .any(|flag| flag.get_long() == Some(name))
}

fn add_examples(roff: &mut Roff, main: &Command) {
    let examples = closing_text(main);

    roff.control(HEADING, ["EXAMPLES"]);
    roff.control(KEEP_LINES, []);
    roff.text([roman(examples.trim_start_matches("Examples:\n"))]);
    roff.control(END_KEEP_LINES, []);
}

/// What `--help` prints below the flags.
fn closing_text(command: &Command) -> String {
    plain(command.get_after_long_help().or(command.get_after_help()))
}
