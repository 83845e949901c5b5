//! What a subcommand is given to run with.

use std::ffi::OsString;

use clap::{ArgMatches, Command};

use crate::console::Console;

/// One run of a subcommand.
pub struct Invocation<'a> {
    /// The arguments as they were typed, except that the subcommand's name is always the first.
    pub arguments: &'a [OsString],
    /// The subcommand's own arguments, parsed.
    pub matches: &'a ArgMatches,
    pub console: Console,
    /// Defines the whole command line, for the subcommands that describe it.
    pub main_command: fn() -> Command,
}
