//! `info`: what a pattern is, or how a picture was made.

mod pattern;
mod picture;

use clap::Command;
use lifegif::cli_support::has_board_extension;
use lifegif::{OptionGroup, Picture};

use crate::failure::{Failure, Verdict};
use crate::flags;
use crate::invocation::Invocation;
use crate::options;
use crate::paths::named_format;

const EXAMPLES: &str = "\
Examples:
  lifegif info glider
  lifegif info out.gif";

pub fn define(command: Command) -> Command {
    let source = flags::path(
        "source",
        "PATTERN_OR_PICTURE",
        "Describe this file or built-in pattern. An apgcode works too, and - is standard input.",
    );

    command
        .about("Describe a pattern, or print the command that makes a picture")
        .after_help(EXAMPLES)
        .arg(source)
        .args(flags::of_group(OptionGroup::Cells))
        .args(flags::of_group(OptionGroup::Running))
        .arg(flags::json())
        .arg(flags::quiet())
}

pub fn run(invocation: &Invocation<'_>) -> Result<Verdict, Failure> {
    let matches = invocation.matches;
    let console = &invocation.console;

    let source = options::path(matches, "source");
    let cell_options = options::given(matches, &[OptionGroup::Cells]);
    if source.is_none() && cell_options.is_empty() {
        return Err(Failure::new(
            "name a pattern or a picture, as in `lifegif info glider`",
        ));
    }

    if let Some(path) = source
        && !has_board_extension(path)
        && (named_format(path).is_some() || Picture::is_at(path))
    {
        for (name, _) in cell_options {
            console.warn(format_args!("--{name} has no effect on a picture"));
        }
        picture::describe(&Picture::open(path)?, path, console)?;
    } else {
        let animation = options::animation(matches, source)?;
        pattern::describe(&animation.universe().simulate()?, console)?;
    }
    Ok(Verdict::Done)
}
