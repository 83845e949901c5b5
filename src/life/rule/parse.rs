//! Reading a rule string: its name or notation, its History or Super ending, and its grid.

use std::str::FromStr;
use std::sync::Arc;

use super::{Marking, Multistate, Rule, RuleSpec, Topology, counts, map, names, ranged, wolfram};
use crate::error::{Error, ErrorKind, Result};
use crate::messages::{quoted, suggestion};

impl FromStr for RuleSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let (body, grid) = match text.split_once(':') {
            Some((body, grid)) => (body, Some(grid)),
            None => (text, None),
        };

        let (base, marked) = split_marked_ending(body);
        let rule = parse_rule(base, text).map_err(|error| blame_ending(error, base, text))?;
        if marked.is_some() && rule.states() > 2 {
            return Err(bad_rule(
                text,
                "History and Super go with two-state rules only",
            ));
        }

        if marked.is_some() && matches!(rule, Rule::Ranged(_)) {
            return Err(bad_rule(
                text,
                "History and Super do not go with Larger than Life",
            ));
        }

        let mut topology = match grid {
            Some(grid) => Topology::parse(grid)?,
            None => None,
        };
        if let (Rule::Ranged(rule), Some(written)) = (&rule, topology) {
            let grid = rule.grid_for(written);
            topology = Some(grid.map_err(|cause| bad_rule(text, cause))?);
        }

        Ok(Self {
            rule,
            topology,
            marked,
        })
    }
}

impl RuleSpec {
    /// Whether parsing failed on a name that is not known, and not on a faulty notation.
    pub fn is_unknown_name(error: &Error) -> bool {
        error.kind() == ErrorKind::Unsupported
    }
}

/// What comes before any ending of `History` or `Super`, and that ending.
fn split_marked_ending(body: &str) -> (&str, Option<Marking>) {
    let lower = body.to_ascii_lowercase();
    for marking in [Marking::History, Marking::Super] {
        if let Some(base) = lower.strip_suffix(&marking.ending().to_ascii_lowercase()) {
            return (&body[..base.len()], Some(marking));
        }
    }
    (body, None)
}

/// Where `body` is a good rule and then a word, as in `B3/S23Investigator`, says that in place of
/// the `error`.
fn blame_ending(error: Error, body: &str, whole: &str) -> Error {
    const INVESTIGATOR: &str = "investigator";

    let start = if body.to_ascii_lowercase().ends_with(INVESTIGATOR) {
        Some(body.len() - INVESTIGATOR.len())
    } else if RuleSpec::is_unknown_name(&error) {
        // Something like `LifeColor` is meant as the name of a rule file.
        None
    } else {
        start_of_last_word(body)
    };
    let Some(start) = start else {
        return error;
    };

    let (base, ending) = body.split_at(start);
    if parse_rule(base, whole).is_err() {
        return error;
    }
    let cause = format!(
        "the ending {} is not supported; only History and Super are",
        quoted(ending)
    );
    bad_rule(whole, &cause)
}

/// Where the word with a capital starts, if `text` ends in one.
fn start_of_last_word(text: &str) -> Option<usize> {
    const SHORTEST_WORD: usize = 4;

    let before_small_letters = text.trim_end_matches(|c: char| c.is_ascii_lowercase());
    let before_word = before_small_letters.strip_suffix(|c: char| c.is_ascii_uppercase())?;
    if text.len() - before_word.len() < SHORTEST_WORD {
        return None;
    }
    Some(before_word.len())
}

/// Reads a rule without its ending or grid. Errors quote the `whole` string.
fn parse_rule(body: &str, whole: &str) -> Result<Rule> {
    let body = names::rule_named(body).unwrap_or(body);
    if let Some(built_in) = Multistate::built_in(body) {
        return Ok(Rule::Multistate(Arc::new(built_in)));
    }
    let compact = body.to_ascii_lowercase().replace(' ', "");

    let parsed = match RuleNotation::of(body, &compact) {
        RuleNotation::Map => map::parse(&body["MAP".len()..]),
        RuleNotation::Counts => counts::parse(&compact),
        RuleNotation::LargerThanLife => ranged::parse(&compact),
        RuleNotation::Wolfram => wolfram::parse(&compact["w".len()..]),
        RuleNotation::Unknown => return Err(unknown_name(whole, body)),
    };
    let rule = parsed.map_err(|cause| bad_rule(whole, &cause))?;

    if let Rule::Generations { transitions, .. } = &rule
        && transitions.fills_background()
    {
        return Err(bad_rule(whole, "a Generations rule cannot have B0"));
    }
    Ok(rule)
}

/// The ways to write a rule that can be told apart.
enum RuleNotation {
    /// `MAP` and a table in base64.
    Map,
    /// `B3/S23`, `23/3`, `345/2/4`, `B2-a/S12`.
    Counts,
    /// `R5,C0,M1,S34..58,B34..45,NM`, `5,34,45,34,58`, `R5,C2,S33-57,B34-45`.
    LargerThanLife,
    /// `W30`.
    Wolfram,
    Unknown,
}

impl RuleNotation {
    /// Judges by looks alone. `compact` is `body` in lower case and without spaces.
    fn of(body: &str, compact: &str) -> Self {
        // Anything shorter than the shortest table is a name that happens to start alike.
        if compact.starts_with("map") && body.len() >= "MAP".len() + map::SHORTEST_LENGTH {
            return Self::Map;
        }

        let has_range = has_number_after(compact, 'r') && compact.contains(',');
        let is_five_numbers = starts_with_digit(compact) && compact.split(',').count() == 5;
        if has_range || is_five_numbers {
            return Self::LargerThanLife;
        }

        if has_number_after(compact, 'w') && compact[1..].bytes().all(|b| b.is_ascii_digit()) {
            return Self::Wolfram;
        }

        let starts_with_label = compact.starts_with("bs")
            || has_number_after(compact, 'b')
            || has_number_after(compact, 's')
            || has_number_after(compact, 'g');
        if starts_with_label || starts_with_digit(compact) || compact.contains('/') {
            return Self::Counts;
        }

        Self::Unknown
    }
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
}

/// Whether `text` starts with `letter` and then a digit.
fn has_number_after(text: &str, letter: char) -> bool {
    text.strip_prefix(letter).is_some_and(starts_with_digit)
}

fn bad_rule(whole: &str, cause: &str) -> Error {
    Error::option(format!("bad rule {}: {cause}", quoted(whole)))
}

fn unknown_name(whole: &str, name: &str) -> Error {
    let known_names = names::NAMED_RULES.iter().map(|known| known.name);
    let hint = suggestion(name, known_names, "see `lifegif list rules`");
    Error::unsupported(format!(
        "{} is not a rule that lifegif knows{hint}",
        quoted(whole)
    ))
}
