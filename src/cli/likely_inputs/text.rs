//! Patterns, boards and other text that was probably meant as an input.

use std::path::Path;

use clap::ArgMatches;
use lifegif::cli_support::{is_own_array, start_of};
use lifegif::{Format, Picture};

use super::is_plot;
use crate::console::shown;
use crate::failure::Failure;
use crate::options;
use crate::paths::named_format;

/// Fails if a record would replace anything but an earlier file of its own kind.
pub fn check_records(matches: &ArgMatches) -> Result<(), Failure> {
    if let Some(path) = options::path(matches, "stats")
        && holds_other_text(path, is_statistics)
    {
        return Err(Failure::new(format!(
            "--stats would replace {}, which holds something other than statistics; \
             give it a name of its own, as in --stats stats.csv, or remove the file",
            shown(path.display())
        )));
    }
    if let Some(path) = options::path(matches, "save-state")
        && holds_other_text(path, is_saved_state)
    {
        return Err(Failure::new(format!(
            "--save-state would replace {}, which is not a saved state and so is never written to; \
             give it a name of its own, as in --save-state last.rle, or remove the file",
            shown(path.display())
        )));
    }
    if let Some(path) = options::path(matches, "plot")
        && start_of(path).is_some()
        && !is_plot(path)
    {
        return Err(Failure::new(format!(
            "--plot would replace {}, which is not an earlier plot; \
             give it a name of its own, as in --plot population.svg, or remove the file",
            shown(path.display())
        )));
    }
    Ok(())
}

/// Whether there is a file to lose here, whose start is not what `is_expected` looks for.
fn holds_other_text(path: &Path, is_expected: fn(&str) -> bool) -> bool {
    // The library refuses a picture's name, with a message that says so.
    if named_format(path).is_some() {
        return false;
    }
    let Some(start) = start_of(path) else {
        return false;
    };

    let text = String::from_utf8_lossy(&start);
    // An editor or a spreadsheet may have added a byte-order mark.
    !is_expected(text.trim_start_matches('\u{feff}'))
}

fn is_statistics(text: &str) -> bool {
    text.lines().next() == Some("generation,population,births,deaths")
}

/// A saved state has its position and generation, and none of the comments of a published pattern.
fn is_saved_state(text: &str) -> bool {
    let mut lines = text.lines();
    let first = lines.next().unwrap_or_default();
    let second = lines.next().unwrap_or_default();
    first.starts_with("#CXRLE Pos=") && first.contains(" Gen=") && second.starts_with("x = ")
}

/// Fails if `--format` would put a picture in place of a file that is none, such as `board.csv`.
pub fn check_unknown_extensions(outputs: &[&Path], format: Format) -> Result<(), Failure> {
    for &path in outputs {
        let has_content = named_format(path).is_none() && start_of(path).is_some();
        let is_array = start_of(path).is_some_and(|start| is_own_array(&start));
        if has_content && !Picture::is_at(path) && !is_array {
            return Err(Failure::new(format!(
                "--format {} would replace {}, which is not an earlier output; \
                 to start from it, use --board, --pattern or --image, and to replace it, remove it first",
                format.name(),
                shown(path.display())
            )));
        }
    }
    Ok(())
}
