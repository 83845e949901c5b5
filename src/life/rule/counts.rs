//! Rules written as neighbour counts: `B3/S23`, `23/3`, `345/2/4`, `g4b2s345`, `B2-a/S12`.

use super::hensel::Conditions;
use super::hexagonal::{self, HexConditions};
use super::transitions::{ALL_NEIGHBOURS, CENTRE, E, N, NW, S, SE, W};
use super::{Rule, Transitions, wolfram};

/// The cells that count as neighbours, and the letter that ends a rule to choose them.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Neighbourhood {
    letter: &'static str,
    cells: usize,
}

const MOORE: Neighbourhood = Neighbourhood {
    letter: "",
    cells: ALL_NEIGHBOURS,
};
const HEXAGONAL: Neighbourhood = Neighbourhood {
    letter: "H",
    cells: NW | N | W | E | S | SE,
};
const VON_NEUMANN: Neighbourhood = Neighbourhood {
    letter: "V",
    cells: N | W | E | S,
};

/// The cells that a rule counts as neighbours, as the bits of a neighbourhood.
pub fn neighbourhood_of(text: &str, transitions: &Transitions) -> usize {
    if text.starts_with('W') {
        return wolfram::NEIGHBOURS;
    }

    // A `MAP` rule has no letter for it, but its table ignores the other cells.
    let is_map = text.starts_with("MAP");
    let outcomes: Vec<bool> = transitions.outcomes().collect();

    for Neighbourhood { letter, cells } in [VON_NEUMANN, HEXAGONAL] {
        let ignores_others = |all: usize| outcomes[all] == outcomes[all & (cells | CENTRE)];
        let is_its_own = if is_map {
            (0..outcomes.len()).all(ignores_others)
        } else {
            text.ends_with(letter)
        };
        if is_its_own {
            return cells;
        }
    }
    MOORE.cells
}

/// Reads a rule in lower case and without spaces. The error is the cause alone.
pub fn parse(text: &str) -> Result<Rule, String> {
    let (text, neighbourhood) = split_neighbourhood(text);
    let parts = RuleParts::split(text)?;
    if neighbourhood == HEXAGONAL && text.contains(hexagonal::LETTERS) {
        return parse_hexagonal(&parts);
    }

    let survival = Conditions::parse(parts.survival.unwrap_or(""))?;
    let birth = Conditions::parse(parts.birth.unwrap_or(""))?;
    let states = parse_states(parts.states.unwrap_or("2"))?;

    let letter = neighbourhood.letter;
    let neighbours = neighbourhood.cells.count_ones() as usize;
    if survival.highest_count().max(birth.highest_count()) > neighbours {
        return Err(format!("this neighbourhood has only {neighbours} cells"));
    }
    if neighbourhood != MOORE && (survival.has_letters() || birth.has_letters()) {
        return Err(format!("letters do not go with {letter}"));
    }

    let transitions = Transitions::from_fn(|cells| {
        let is_alive = cells & CENTRE != 0;
        let conditions = if is_alive { survival } else { birth };
        conditions.covers(cells & neighbourhood.cells)
    });

    Ok(rule_of(
        transitions,
        states,
        &birth.text(),
        &survival.text(),
        letter,
    ))
}

/// Reads a hexagonal rule that has letters.
fn parse_hexagonal(parts: &RuleParts) -> Result<Rule, String> {
    let survival = HexConditions::parse(parts.survival.unwrap_or(""))?;
    let birth = HexConditions::parse(parts.birth.unwrap_or(""))?;
    let states = parse_states(parts.states.unwrap_or("2"))?;

    let transitions = Transitions::from_fn(|cells| {
        let is_alive = cells & CENTRE != 0;
        let conditions = if is_alive { survival } else { birth };
        conditions.covers(cells & HEXAGONAL.cells)
    });
    Ok(rule_of(
        transitions,
        states,
        &birth.text(),
        &survival.text(),
        HEXAGONAL.letter,
    ))
}

/// The rule with these transitions, spelt from the text of its parts.
fn rule_of(
    transitions: Transitions,
    states: u16,
    birth: &str,
    survival: &str,
    letter: &str,
) -> Rule {
    if states == 2 {
        return Rule::LifeLike {
            transitions,
            text: format!("B{birth}/S{survival}{letter}"),
        };
    }
    Rule::Generations {
        transitions,
        states,
        text: format!("{survival}/{birth}/{states}{letter}"),
    }
}

/// Reads the number of states.
pub fn parse_states(text: &str) -> Result<u16, String> {
    match text.parse() {
        Ok(states @ 2..=256) => Ok(states),
        _ => Err("the number of states must be from 2 to 256".into()),
    }
}

/// Takes the neighbourhood's letter off the end.
fn split_neighbourhood(text: &str) -> (&str, Neighbourhood) {
    if let Some(rest) = text.strip_suffix('h') {
        (rest, HEXAGONAL)
    } else if let Some(rest) = text.strip_suffix('v') {
        (rest, VON_NEUMANN)
    } else {
        (text, MOORE)
    }
}

/// The text of each part of a rule, without its label.
#[derive(Default, PartialEq)]
struct RuleParts<'a> {
    survival: Option<&'a str>,
    birth: Option<&'a str>,
    states: Option<&'a str>,
}

impl<'a> RuleParts<'a> {
    /// Parts with a label may come in any order. The others fill what is left, in the order
    /// survival, birth, states.
    fn split(text: &'a str) -> Result<Self, String> {
        let mut parts = Self::default();
        let mut unlabelled = Vec::new();

        for piece in split_pieces(text) {
            let Some(part) = parts.labelled_by(piece) else {
                unlabelled.push(piece);
                continue;
            };
            if part.is_some() {
                return Err("a part is given twice".into());
            }
            *part = Some(&piece[1..]);
        }

        if unlabelled.len() == 1 && parts == Self::default() {
            return Err("write births and survivals, as in B3/S23".into());
        }
        for piece in unlabelled {
            let part = parts.first_missing().ok_or("it has too many parts")?;
            *part = Some(piece);
        }
        Ok(parts)
    }

    /// The part that the first letter of `piece` names, if it is a label.
    fn labelled_by(&mut self, piece: &str) -> Option<&mut Option<&'a str>> {
        match piece.chars().next()? {
            's' => Some(&mut self.survival),
            'b' => Some(&mut self.birth),
            'c' | 'g' => Some(&mut self.states),
            _ => None,
        }
    }

    fn first_missing(&mut self) -> Option<&mut Option<&'a str>> {
        let in_order = [&mut self.survival, &mut self.birth, &mut self.states];
        in_order.into_iter().find(|part| part.is_none())
    }
}

/// Cuts `text` at each separator and before each label. The label `c` cuts nothing, because it is
/// also one of Hensel's letters.
fn split_pieces(text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();

    for section in text.split(['/', '_']) {
        let mut start = 0;
        for (label_at, _) in section.match_indices(['b', 's', 'g']) {
            if label_at > 0 {
                pieces.push(&section[start..label_at]);
                start = label_at;
            }
        }
        pieces.push(&section[start..]);
    }
    pieces
}
