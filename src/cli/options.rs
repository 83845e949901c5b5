//! Reading the parsed flags, and the animation that they describe.

use std::path::{Path, PathBuf};

use clap::ArgMatches;
use lifegif::cli_support::Opt;
use lifegif::{Animation, OptionGroup, OptionInfo, Picture, Verifier};

use crate::failure::Failure;

const ALL_GROUPS: [OptionGroup; 5] = [
    OptionGroup::Cells,
    OptionGroup::Time,
    OptionGroup::Picture,
    OptionGroup::Outputs,
    OptionGroup::Running,
];

/// Whether a flag was given. Like the other readers here, it may be asked of a flag that this command lacks.
pub fn is_given(matches: &ArgMatches, name: impl AsRef<str>) -> bool {
    matches!(matches.try_contains_id(name.as_ref()), Ok(true))
}

/// The value of a flag, as it was typed.
pub fn text(matches: &ArgMatches, name: impl AsRef<str>) -> Option<&str> {
    let value = matches.try_get_one::<String>(name.as_ref()).ok()??;
    Some(value)
}

/// The value of an argument that is defined as a path.
pub fn path<'a>(matches: &'a ArgMatches, name: &str) -> Option<&'a Path> {
    let value = matches.try_get_one::<PathBuf>(name).ok()??;
    Some(value)
}

/// Whether a switch from the table of options was given, other than as `--name=false`.
pub fn is_on(matches: &ArgMatches, opt: Opt) -> bool {
    text(matches, opt).is_some_and(|value| value != "false")
}

/// The options of these groups that were given, as the names and values that [`Animation::options`] takes.
pub fn given<'a>(matches: &'a ArgMatches, groups: &[OptionGroup]) -> Vec<(&'static str, &'a str)> {
    let mut options = Vec::new();
    for option in OptionInfo::all() {
        if groups.contains(&option.group())
            && let Ok(Some(values)) = matches.try_get_many::<String>(option.name())
        {
            options.extend(values.map(|value| (option.name(), value.as_str())));
        }
    }
    options
}

/// The animation that the flags describe, on top of `--from` if that is given.
///
/// `pattern` is the positional argument that names a pattern, a board or a recording, if there is any.
pub fn animation(matches: &ArgMatches, pattern: Option<&Path>) -> Result<Animation, Failure> {
    let mut options = given(matches, &ALL_GROUPS);

    if let Some(pattern) = pattern {
        let flag = if is_given(matches, Opt::Coords) {
            Opt::Board.name()
        } else {
            OptionInfo::for_start(pattern).name()
        };
        if is_given(matches, flag) {
            return Err(Failure::new(format!(
                "a {flag} is given twice, as an argument and with --{flag}; keep one"
            )));
        }
        let Some(name) = pattern.to_str() else {
            return Err(Failure::new(format!(
                "the {flag}'s file name is not Unicode; rename it, or pipe it to --{flag} -"
            )));
        };
        options.push((flag, name));
    }

    let base = match path(matches, "from") {
        Some(picture) => Picture::open(picture)?.animation()?,
        None => Animation::default(),
    };
    Ok(base.options(options)?)
}

/// A verifier with `--crop` and these other flags, as far as they were given.
pub fn verifier(matches: &ArgMatches, others: &[Opt]) -> Result<Verifier, Failure> {
    let mut options = Vec::new();
    for name in others.iter().map(|opt| opt.name()).chain(["crop"]) {
        if let Some(value) = text(matches, name) {
            options.push((name, value));
        }
    }
    Ok(Verifier::default().options(options)?)
}
