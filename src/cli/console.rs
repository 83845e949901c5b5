//! Printing. Results go to standard output; all that is said about them goes to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use clap::ArgMatches;
pub use lifegif::cli_support::counted;
use lifegif::cli_support::printable;
use serde_json::Value as Json;

/// Prints as much as `--quiet` and `--json` ask for.
pub struct Console {
    is_quiet: bool,
    wants_json: bool,
}

impl Console {
    pub fn new(matches: &ArgMatches) -> Self {
        // Not every subcommand has both flags.
        let is_set = |flag: &str| matches!(matches.try_get_one(flag), Ok(Some(true)));
        Self {
            is_quiet: is_set("quiet"),
            wants_json: is_set("json"),
        }
    }

    pub fn is_quiet(&self) -> bool {
        self.is_quiet
    }

    pub fn wants_json(&self) -> bool {
        self.wants_json
    }

    /// Prints a line for people, on standard error.
    pub fn say(&self, line: impl Display) {
        if !self.is_quiet {
            // If standard error fails, there is nowhere left to say so.
            let _ = writeln!(io::stderr(), "{line}");
        }
    }

    pub fn warn(&self, warning: impl Display) {
        self.say(format_args!("warning: {warning}"));
    }

    pub fn warn_all(&self, warnings: &[String]) {
        for warning in warnings {
            self.warn(warning);
        }
    }

    /// Prints the result for scripts, if `--json` asks for it.
    pub fn print_json(&self, result: Json) -> io::Result<()> {
        if !self.wants_json {
            return Ok(());
        }
        print(format!("{result}\n").as_bytes())
    }

    /// The same, for a command whose exit code must tell the truth even when nobody reads on.
    pub fn print_json_for_verdict(&self, result: Json) -> io::Result<()> {
        match self.print_json(result) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            printed => printed,
        }
    }
}

/// Prints an error, even with `--quiet`.
pub fn error(message: impl Display) {
    // A message may run to a second line. Nothing else in it may act on the terminal.
    let lines: Vec<String> = message.to_string().split('\n').map(printable).collect();
    let _ = writeln!(io::stderr(), "error: {}", lines.join("\n"));
}

/// Prints the help on standard error, for a command line that says nothing.
pub fn usage(help: &str) {
    let _ = io::stderr().write_all(help.as_bytes());
}

/// Writes to standard output. Unlike `print!`, it does not panic on a closed pipe.
pub fn print(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes)?;
    stdout.flush()
}

/// A path or an argument, with nothing in it that a terminal would act on.
pub fn shown(text: impl Display) -> String {
    printable(&text.to_string())
}
