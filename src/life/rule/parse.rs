//! Rule strings in all their spellings.

use std::str::FromStr;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::hensel::Conditions;
use super::names::{ALIASES, NAMED_RULES};
use super::{CENTRE, E, N, NE, NW, Rule, RuleSpec, S, SE, SW, Topology, W};
use crate::error::{Error, Result};
use crate::messages::{name_key, quoted, suggestion};

impl FromStr for RuleSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let (body, suffix) = text
            .split_once(':')
            .map_or((text, None), |(body, suffix)| (body, Some(suffix)));
        let lower = body.to_ascii_lowercase();
        let base = ["history", "super"]
            .iter()
            .find_map(|ending| lower.strip_suffix(ending));
        let rule = parse_rule(base.map_or(body, |base| &body[..base.len()]), text)?;
        if base.is_some() && rule.states > 2 {
            return Err(bad_rule(
                text,
                "History and Super go with two-state rules only",
            ));
        }
        Ok(Self {
            rule,
            topology: suffix.map(Topology::parse).transpose()?.flatten(),
            marked: base.is_some(),
        })
    }
}

fn bad_rule(whole: &str, cause: &str) -> Error {
    Error::option(format!("bad rule {}: {cause}", quoted(whole)))
}

fn parse_rule(body: &str, whole: &str) -> Result<Rule> {
    let key = name_key(body);
    let key = ALIASES
        .iter()
        .find(|alias| alias.0 == key)
        .map_or(key.as_str(), |alias| alias.1);
    let body = NAMED_RULES
        .iter()
        .find(|named| name_key(named.0) == key)
        .map_or(body, |named| named.1);
    let lower = body.to_ascii_lowercase().replace(' ', "");
    let digit_after = |letter: char| {
        lower
            .strip_prefix(letter)
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let unsupported = |family: &str| {
        Error::unsupported(format!(
            "{} is {family}, which lifegif does not run",
            quoted(whole)
        ))
    };
    let starts_with_digit = lower.starts_with(|c: char| c.is_ascii_digit());

    let rule = if lower.starts_with("map") && body.len() >= 9 {
        parse_map(&body[3..])
    } else if (lower.contains(',') && digit_after('r'))
        || (starts_with_digit && lower.split(',').count() == 5)
    {
        return Err(unsupported("a Larger than Life rule"));
    } else if digit_after('w') && lower[1..].bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(unsupported("a Wolfram rule"));
    } else if lower.contains('/')
        || starts_with_digit
        || lower.starts_with("bs")
        || "bsg".chars().any(digit_after)
    {
        parse_counts(&lower)
    } else {
        let hint = suggestion(
            body,
            NAMED_RULES.iter().map(|named| named.0),
            "see `lifegif list rules`",
        );
        let cause = "is not a rule that lifegif knows, and rule tables are not supported";
        return Err(Error::unsupported(format!(
            "{} {cause}{hint}",
            quoted(whole)
        )));
    };
    match rule {
        Ok(rule) if rule.states > 2 && rule.table[0] => {
            Err(bad_rule(whole, "a Generations rule cannot have B0"))
        }
        rule => rule.map_err(|cause| bad_rule(whole, &cause)),
    }
}

fn parse_states(text: &str) -> Result<u16, String> {
    let states = text
        .parse()
        .ok()
        .filter(|states| (2..=256).contains(states));
    states.ok_or("the number of states must be from 2 to 256".into())
}

/// Splits `b3/s23`, `23/3/4`, `g4b2s345` and the like into survival, birth and states.
fn split_parts(text: &str) -> Result<[Option<&str>; 3], String> {
    let mut parts = [None; 3];
    let mut unlabelled = Vec::new();
    for mut rest in text.split(['/', '_']) {
        loop {
            let end = rest
                .match_indices(['b', 's', 'g'])
                .map(|(at, _)| at)
                .find(|&at| at > 0);
            let (part, after) = rest.split_at(end.unwrap_or(rest.len()));
            match [&['s'][..], &['b'], &['c', 'g']]
                .iter()
                .position(|labels| part.starts_with(*labels))
            {
                Some(slot) if parts[slot].replace(&part[1..]).is_some() => {
                    return Err("a part is given twice".into());
                }
                Some(_) => {}
                None => unlabelled.push(part),
            }
            rest = after;
            if rest.is_empty() {
                break;
            }
        }
    }
    if unlabelled.len() == 1 && parts.iter().all(Option::is_none) {
        return Err("write births and survivals, as in B3/S23".into());
    }
    for part in unlabelled {
        *parts
            .iter_mut()
            .find(|slot| slot.is_none())
            .ok_or("it has too many parts")? = Some(part);
    }
    Ok(parts)
}

/// Life-like, Hensel and Generations rules, on any of the three neighbourhoods.
fn parse_counts(text: &str) -> Result<Rule, String> {
    let (text, letter, neighbourhood) = match (text.strip_suffix('h'), text.strip_suffix('v')) {
        (Some(rest), _) => (rest, "H", NW | N | W | E | S | SE),
        (_, Some(rest)) => (rest, "V", N | W | E | S),
        _ => (text, "", 511 & !CENTRE),
    };
    if letter == "H" && text.contains(['o', 'm', 'p']) {
        return Err("hexagonal rules with letters are not supported".into());
    }
    let [survival, birth, states] = split_parts(text)?;
    let (survival, birth) = (
        Conditions::parse(survival.unwrap_or(""))?,
        Conditions::parse(birth.unwrap_or(""))?,
    );
    let states = states.map_or(Ok(2), parse_states)?;
    let most = neighbourhood.count_ones() as usize;
    if survival.highest_count().max(birth.highest_count()) > most {
        return Err(format!("this neighbourhood has only {most} cells"));
    }
    if most < 8 && (survival.has_letters() || birth.has_letters()) {
        return Err(format!("letters do not go with {letter}"));
    }
    let next = |index: usize| {
        if index & CENTRE == 0 { birth } else { survival }.covers(index & neighbourhood)
    };
    let text = match states {
        2 => format!("B{}/S{}{letter}", birth.text(), survival.text()),
        _ => format!("{}/{}/{states}{letter}", survival.text(), birth.text()),
    };
    Ok(Rule {
        table: Box::new(std::array::from_fn(next)),
        states,
        text,
    })
}

/// What follows `MAP`: the table in base64, then perhaps `/` and a number of states.
fn parse_map(text: &str) -> Result<Rule, String> {
    // The data may hold slashes itself, so only its length tells where it ends.
    let split = [86, 22, 6].into_iter().find_map(|length| {
        let (data, rest) = text.split_at_checked(length)?;
        match rest.trim_start_matches('=') {
            "" => Some((data, "2")),
            rest => Some((data, rest.strip_prefix('/')?)),
        }
    });
    let (data, states) = split.ok_or("MAP takes 86, 22 or 6 base64 characters")?;
    let states = parse_states(states)?;
    let config = GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::RequireNone);
    let bits = GeneralPurpose::new(&base64::alphabet::STANDARD, config).decode(data);
    let bits = bits.map_err(|_| "its data is not base64")?;
    // Golly's two-state and Generations engines read the hexagonal form in different orders.
    let order: &[usize] = match (data.len(), states) {
        (6, _) => &[N, W, CENTRE, E, S],
        (22, 2) => &[S, SE, W, CENTRE, E, NW, N],
        (22, _) => &[NW, N, W, CENTRE, E, S, SE],
        _ => &[NW, N, NE, W, CENTRE, E, SW, S, SE],
    };
    let next = |index: usize| {
        let place = order
            .iter()
            .fold(0, |place, cell| place << 1 | usize::from(index & cell != 0));
        bits[place / 8] << (place % 8) & 0x80 != 0
    };
    let text = if states == 2 {
        format!("MAP{data}")
    } else {
        format!("MAP{data}/{states}")
    };
    Ok(Rule {
        table: Box::new(std::array::from_fn(next)),
        states,
        text,
    })
}
