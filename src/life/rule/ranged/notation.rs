//! The three ways to write a rule with a range.
//!
//! | Notation | Bosco's rule |
//! |---|---|
//! | Larger than Life | `R5,C0,M1,S34..58,B34..45,NM` |
//! | Kellie Evans's five numbers | `5,34,45,34,58` |
//! | HROT | `R5,C2,S33-57,B34-45` |

use std::sync::Arc;

use super::{CountList, RangedRule, shapes};
use crate::life::Rule;

const MAX_RANGE: i64 = 500;

/// Counts are worked out in 32 bits.
const MAX_COUNT: i64 = i32::MAX as i64;

const EXAMPLES: &str = "write it as in R5,C0,M1,S34..58,B34..45,NM or R5,C2,S33-57,B34-45";

/// Reads a rule in lower case and without spaces. The error is the cause alone.
pub fn parse(text: &str) -> Result<Rule, String> {
    if let [range, b_low, b_high, s_low, s_high] = text.split(',').collect::<Vec<_>>()[..]
        && !text.starts_with('r')
    {
        let in_full = format!("r{range},c0,m1,s{s_low}..{s_high},b{b_low}..{b_high},nm");
        return parse(&in_full);
    }

    let fields = RuleFields::split(text).ok_or(EXAMPLES)?;
    let rule = fields.into_rule()?;
    check(&rule)?;
    Ok(Rule::Ranged(Arc::new(rule)))
}

/// The text of each field of a rule, without its letter.
struct RuleFields<'a> {
    range: &'a str,
    states: &'a str,
    /// Only Larger than Life has it.
    middle: Option<&'a str>,
    survivals: Vec<&'a str>,
    births: Vec<&'a str>,
    shape: &'a str,
}

impl<'a> RuleFields<'a> {
    fn split(text: &'a str) -> Option<Self> {
        // The shape comes last, and may hold a comma of its own.
        let (text, shape) = text.split_once(",n").unwrap_or((text, "m"));

        let mut items = text.split(',').peekable();
        let mut field = |letter: char| {
            let first = items.next_if(|item| item.starts_with(letter))?;
            let mut values = vec![&first[1..]];
            while let Some(more) = items.next_if(|item| item.starts_with(char::is_numeric)) {
                values.push(more);
            }
            Some(values)
        };
        let only_value = |values: Vec<&'a str>| (values.len() == 1).then_some(values[0]);

        let fields = Self {
            range: only_value(field('r')?)?,
            states: only_value(field('c')?)?,
            middle: match field('m') {
                Some(values) => Some(only_value(values)?),
                None => None,
            },
            survivals: field('s')?,
            births: field('b')?,
            shape,
        };
        items.next().is_none().then_some(fields)
    }

    fn into_rule(self) -> Result<RangedRule, String> {
        let range = match self.range.parse() {
            Ok(range @ 1..=MAX_RANGE) => range,
            _ => return Err(format!("the range must be from 1 to {MAX_RANGE}")),
        };
        let states = match self.states.parse::<u16>() {
            Ok(states @ 0..=256) => states.max(2),
            _ => return Err("C must be from 0 to 256".into()),
        };
        let counts_middle = match self.middle {
            None | Some("0") => false,
            Some("1") => true,
            Some(_) => return Err("M must be 0 or 1".into()),
        };

        let shape = shapes::parse(self.shape, range, counts_middle)?;
        let mut rule = RangedRule {
            total_weight: shape.weights.places().map(|(_, weight)| weight).sum(),
            weights: shape.weights,
            is_triangular: shape.is_triangular,
            state_weights: shape.state_weights,
            births: CountList::parse(&self.births)?,
            survivals: CountList::parse(&self.survivals)?,
            states,
            transitions: None,
            text: String::new(),
            written_range: range as u64,
        };

        rule.transitions = rule.as_transitions();
        rule.text = self.spell(&rule)?;
        Ok(rule)
    }

    /// The rule in the notation that it came in. Older versions of Golly do not read HROT.
    fn spell(&self, rule: &RangedRule) -> Result<String, String> {
        let range = rule.written_range;
        let shape = self.shape.to_ascii_uppercase();

        let Some(middle) = self.middle else {
            let survivals = rule.survivals.as_list();
            let births = rule.births.as_list();
            let mut text = format!("R{range},C{},S{survivals},B{births}", rule.states);
            if shape != "M" {
                text += &format!(",N{shape}");
            }
            return Ok(text);
        };

        let (Some(survivals), Some(births)) = (rule.survivals.as_limits(), rule.births.as_limits())
        else {
            return Err("with M, S and B take one span each, as in S34..58".into());
        };
        let states = if rule.states == 2 { 0 } else { rule.states };
        Ok(format!(
            "R{range},C{states},M{middle},S{survivals},B{births},N{shape}"
        ))
    }
}

/// Checks the parts of a rule against each other.
fn check(rule: &RangedRule) -> Result<(), String> {
    let states = rule.states;
    if let Some(weights) = &rule.state_weights
        && weights.len() != usize::from(states)
    {
        return Err(format!("it needs a weight for each of its {states} states"));
    }

    let (_, highest) = rule.count_limits();
    if highest > MAX_COUNT {
        return Err("its weights add up to more than 2^31; lower the range".into());
    }
    if rule.births.highest().max(rule.survivals.highest()) > highest {
        return Err(format!("this neighbourhood counts only up to {highest}"));
    }

    if states > 2 && rule.fills_background() {
        return Err("a rule with dying states cannot have B0".into());
    }
    Ok(())
}
