//! How much of a History or Super rule is run: its live cells, its walls too, or all its states.

use crate::error::Result;
use crate::life::RuleSpec;
use crate::options::Settings;
use crate::pattern::Pattern;

/// The rule to run. Unless there are walls or `--history`, that is the plain two-state one.
pub fn rule_to_run(
    settings: &Settings,
    pattern: Option<&Pattern>,
    rule: RuleSpec,
) -> Result<RuleSpec> {
    // A plan's own options come back here, with the rule that it ran.
    let rule = rule.with_plain_rule();
    if rule.rule.states() > 2 || rule.rule.file_text().is_some() {
        return Ok(rule);
    }

    let placed = settings.placements().iter();
    let placed = placed.filter_map(|placement| placement.source.pattern.as_deref());

    // A file's states keep their meaning when `--rule` replaces its rule.
    let mut marking = rule.marked;
    let mut has_walls = false;
    for pattern in pattern.into_iter().chain(placed) {
        let own_marking = pattern.own_marking();
        marking = marking.or(own_marking);
        has_walls |= pattern.has_walls() && (rule.marked.is_some() || own_marking.is_some());
    }

    match marking {
        Some(marking) if settings.history => rule.with_marks(marking),
        Some(marking) if has_walls => rule.with_walls(marking),
        _ => Ok(rule),
    }
}
