//! Working out which rule a program follows, if it is not the one that it should.

use super::diagnose::{Diagnosis, LEAST_EVIDENCE, count_wrong_cells, likely_edges};
use super::judge::{Steps, Theory};
use super::requirements::Requirements;
use super::source::FramesKind;
use super::stepper::{Border, PlainStepper};
use super::verification::Cause;
use crate::error::Result;
use crate::life::{NAMED_RULES, Rule, RuleSpec, Transitions};
use crate::options::{Edges, Opt};

/// A rule by neighbour counts alone: whether a cell is alive next, by its state and its count.
#[derive(Clone, Copy, PartialEq, Eq)]
struct CountRule {
    birth: [bool; 9],
    survival: [bool; 9],
}

impl CountRule {
    /// What the transitions do with each count, going by one arrangement of that many neighbours.
    fn of(transitions: &Transitions) -> Self {
        let stepper = PlainStepper::new(transitions, Border::Dead);
        Self {
            birth: std::array::from_fn(|count| stepper.is_alive_next_by_count(false, count)),
            survival: std::array::from_fn(|count| stepper.is_alive_next_by_count(true, count)),
        }
    }

    /// The rule of a program that counts each live cell among its own neighbours.
    fn counting_itself(mut self) -> Self {
        self.survival.rotate_left(1);
        self.survival[8] = false;
        self
    }

    /// The rule that the dead cells follow.
    fn with_colors_swapped(self) -> Self {
        Self {
            birth: std::array::from_fn(|count| !self.survival[8 - count]),
            survival: std::array::from_fn(|count| !self.birth[8 - count]),
        }
    }

    fn text(self) -> String {
        let digits = |outcomes: [bool; 9]| -> String {
            let counts = (0..=8).filter(|&count| outcomes[count]);
            counts.map(|count| count.to_string()).collect()
        };
        format!("B{}/S{}", digits(self.birth), digits(self.survival))
    }

    /// The same rule for a program that leaves out the diagonal neighbours.
    fn text_without_diagonals(mut self) -> String {
        self.birth[5..].fill(false);
        self.survival[5..].fill(false);
        format!("{}V", self.text())
    }
}

/// What became of the cells with each state and count. `None` for a count that never occurred.
#[derive(Default)]
struct Outcomes {
    births: [Option<bool>; 9],
    survivals: [Option<bool>; 9],
}

impl Outcomes {
    /// The rule that has these outcomes, and is otherwise like `rule`.
    fn completed_by(&self, rule: CountRule) -> CountRule {
        CountRule {
            birth: std::array::from_fn(|count| self.births[count].unwrap_or(rule.birth[count])),
            survival: std::array::from_fn(|count| {
                self.survivals[count].unwrap_or(rule.survival[count])
            }),
        }
    }

    fn is_wipeout(&self) -> bool {
        !self.births.contains(&Some(true)) && !self.survivals.contains(&Some(true))
    }
}

/// The rule that explains every frame, if there is one.
pub fn find(steps: &mut impl Steps, requirements: &Requirements) -> Result<Option<Diagnosis>> {
    // A wrong cell in a recording may be a slip, but not in an answer.
    let least_evidence = match requirements.kind {
        FramesKind::Answers => 1,
        _ => LEAST_EVIDENCE,
    };
    for &edges in &requirements.edges {
        if count_wrong_cells(steps, &Theory::correct(requirements, edges))? < least_evidence {
            return Ok(None);
        }
    }

    let Rule::LifeLike { transitions, .. } = &requirements.rule else {
        return Ok(None);
    };
    let wanted = CountRule::of(transitions);
    let slips = [
        (
            wanted.counting_itself().text(),
            ", as when each cell is counted as its own neighbour; count only the eight around it",
        ),
        (
            wanted.text_without_diagonals(),
            ", as when the diagonal neighbours are left out; count all eight",
        ),
    ];
    for (rule, remark) in slips {
        for edges in likely_edges(requirements) {
            if follows(steps, requirements, &rule, edges)? {
                return Ok(Some(diagnosis(rule, remark, edges, requirements)));
            }
        }
    }

    // With generations unseen between the frames, the counts cannot be read off them.
    if requirements.step > 1 {
        return Ok(None);
    }
    for edges in likely_edges(requirements) {
        let Some(outcomes) = read_off_outcomes(steps, &Theory::correct(requirements, edges))?
        else {
            continue;
        };
        let rule = outcomes.completed_by(wanted);
        if rule == wanted {
            continue;
        }

        let swapped = wanted.with_colors_swapped();
        if outcomes.completed_by(swapped) == swapped {
            let remark = format!(
                ", as when live and dead are swapped; if 0 means alive, add {}",
                Opt::Live.with("0")
            );
            return Ok(Some(diagnosis(
                swapped.text(),
                &remark,
                edges,
                requirements,
            )));
        }

        let remark = if outcomes.is_wipeout() {
            ": every cell dies; see that each new board is filled in, and from the old one".into()
        } else {
            remark_on(rule)
        };
        return Ok(Some(diagnosis(rule.text(), &remark, edges, requirements)));
    }
    Ok(None)
}

/// What a rule means, in words. Only a rule that has a name may have been meant, so only such a
/// rule is offered as a flag.
fn remark_on(rule: CountRule) -> String {
    let mut remark = match (listed(rule.birth), listed(rule.survival)) {
        (None, _) if !rule.survival.contains(&false) => {
            ": nothing changes; a step must return the next board, and not the old one".to_string()
        }
        (None, _) => ": no cell is ever born; check the condition for birth".to_string(),
        (_, None) => ": no cell ever survives; check the condition for survival".to_string(),
        (Some(birth), Some(survival)) => format!(
            ": cells are born with {birth} live neighbours, and survive with {survival}; \
             check those numbers"
        ),
    };

    let text = rule.text();
    if let Some(known) = NAMED_RULES.iter().find(|known| known.rule == text) {
        remark += &format!(
            ", or add {} if you meant {}",
            Opt::Rule.with(text),
            known.name
        );
    }
    remark
}

/// The counts with which a cell is alive next, as in `2 or 3`. None if there are none.
fn listed(outcomes: [bool; 9]) -> Option<String> {
    let counts = (0..=8).filter(|&count| outcomes[count]);
    let counts: Vec<String> = counts.map(|count| count.to_string()).collect();
    (!counts.is_empty()).then(|| counts.join(" or "))
}

fn diagnosis(rule: String, remark: &str, edges: Edges, requirements: &Requirements) -> Diagnosis {
    let subject = match requirements.kind {
        FramesKind::Answers => "answers",
        _ => "frames",
    };
    let explanation = format!(
        "the {subject} follow the rule {rule} and not {}{remark}",
        requirements.rule
    );
    Diagnosis {
        cause: Cause::Rule,
        explanation,
        edges: Some(edges),
        rule: Some(rule),
    }
}

fn follows(
    steps: &mut impl Steps,
    requirements: &Requirements,
    rule: &str,
    edges: Edges,
) -> Result<bool> {
    let Rule::LifeLike { transitions, .. } = rule.parse::<RuleSpec>()?.rule else {
        return Ok(false);
    };

    let mut theory = Theory::correct(requirements, edges);
    theory.stepper = PlainStepper::new(&transitions, theory.stepper.border);
    theory.explains(steps)
}

/// None if two cells with the same state and count fared differently.
fn read_off_outcomes(steps: &mut impl Steps, theory: &Theory) -> Result<Option<Outcomes>> {
    let margin = theory.margin();
    let mut outcomes = Outcomes::default();

    let is_consistent = steps.every_step(|before, after| {
        for y in margin..before.height().saturating_sub(margin) {
            for x in margin..before.width().saturating_sub(margin) {
                let count = theory.stepper.border.live_neighbours(before, x, y);
                let seen = if before.is_alive(x, y) {
                    &mut outcomes.survivals
                } else {
                    &mut outcomes.births
                };

                let is_alive_next = after.is_alive(x, y);
                if *seen[count].get_or_insert(is_alive_next) != is_alive_next {
                    return false;
                }
            }
        }
        true
    })?;

    Ok(is_consistent.then_some(outcomes))
}
