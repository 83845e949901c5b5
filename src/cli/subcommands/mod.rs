//! The subcommands, one to a module. To add one, write its module and list it in [`ALL`].

mod build;
mod check;
mod completions;
mod diff;
mod info;
mod list;
mod man;
mod play;
mod verify;

use clap::Command;

use crate::failure::{Failure, Verdict};
use crate::invocation::Invocation;

/// One subcommand. Its name can be had without the cost of defining its arguments.
pub struct Subcommand {
    pub name: &'static str,
    /// Adds the help and the arguments to an empty command of this name.
    pub define: fn(Command) -> Command,
    pub run: fn(&Invocation<'_>) -> Result<Verdict, Failure>,
}

/// In the order of the help.
pub const ALL: [Subcommand; 9] = [
    Subcommand {
        name: "play",
        define: play::define,
        run: play::run,
    },
    Subcommand {
        name: "verify",
        define: verify::define,
        run: verify::run,
    },
    Subcommand {
        name: "check",
        define: check::define,
        run: check::run,
    },
    Subcommand {
        name: "diff",
        define: diff::define,
        run: diff::run,
    },
    Subcommand {
        name: "build",
        define: build::define,
        run: build::run,
    },
    Subcommand {
        name: "info",
        define: info::define,
        run: info::run,
    },
    Subcommand {
        name: "list",
        define: list::define,
        run: list::run,
    },
    Subcommand {
        name: "completions",
        define: completions::define,
        run: completions::run,
    },
    Subcommand {
        name: "man",
        define: man::define,
        run: man::run,
    },
];

/// The name of each subcommand, and of `help`, which clap adds.
pub fn names() -> impl Iterator<Item = &'static str> {
    let ours = ALL.iter().map(|subcommand| subcommand.name);
    ours.chain(["help"])
}
