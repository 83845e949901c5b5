//! History and Super rules: a two-state rule whose cells carry marks. Odd states are alive.
//!
//! History is Super with only the states 0 to 6. The marks do not change which cells live, but for
//! walls. So the rule that is run is the plain one, unless there are walls or the marks are wanted.

use std::sync::Arc;

use super::place::CENTRE;
use super::{Definition, Multistate, Rule, Transitions, rgb};
use crate::error::{Error, Result};
use crate::life::RuleSpec;
use crate::spelling::Opt;

/// The state that kills its neighbours and never changes.
pub const WALL: u8 = 6;

/// The least of the dead states of Super in which nothing is born while a wall is beside them.
pub const BARREN: u8 = 8;

/// These colours, and the next, are those that people know from Golly and LifeViewer.
const HISTORY_COLORS: [u32; 7] = [
    0x303030, 0x00ff00, 0x000080, 0xd8ffd8, 0xff0000, 0xffff00, 0x606060,
];

const SUPER_COLORS: [u32; 26] = [
    0x303030, 0x00ff00, 0x0000a0, 0xffd8ff, 0xff0000, 0xffff00, 0x606060, 0xff69b4, 0x800080,
    0x00bfff, 0x004080, 0x40e0d0, 0x008040, 0xffffff, 0xff6347, 0xfa8072, 0xdb7093, 0xffa500,
    0xf5deb3, 0x00ffff, 0xc0c0c0, 0xc0ff80, 0xffb6c1, 0x00ff7f, 0x010101, 0xff007f,
];

/// The ending of a rule's name that gives its cells more states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marking {
    History,
    Super,
}

impl Marking {
    pub fn ending(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
        }
    }

    fn colors(self) -> &'static [u32] {
        match self {
            Self::History => &HISTORY_COLORS,
            Self::Super => &SUPER_COLORS,
        }
    }

    /// All that matters of a state for which cells live: 0, 1, [`WALL`] or [`BARREN`].
    pub fn essence(self, state: u8) -> u8 {
        match state {
            _ if state % 2 == 1 => 1,
            WALL => WALL,
            _ if self == Self::Super && is_erased_by_wall(state) => BARREN,
            _ => 0,
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct History {
    pub base: Rule,
    transitions: Transitions,
    /// The places in a 3×3 square that the base rule looks at.
    neighbours: Vec<usize>,
    marking: Marking,
    /// Otherwise cells are only dead, alive or walls.
    keeps_marks: bool,
}

impl RuleSpec {
    /// The same with a rule that has every state of its History or Super ending.
    pub fn with_marks(self, marking: Marking) -> Result<Self> {
        let rule = Rule::Multistate(marked_rule(self.rule, marking, true)?);
        Ok(Self { rule, ..self })
    }

    /// The same with a rule in which walls act, though only live cells show.
    pub fn with_walls(self, marking: Marking) -> Result<Self> {
        let rule = Rule::Walled(marked_rule(self.rule, marking, false)?);
        Ok(Self { rule, ..self })
    }

    /// The rule as its text gives it, before either of those.
    pub fn with_plain_rule(self) -> Self {
        match self.rule.history() {
            Some(history) => Self {
                rule: history.base.clone(),
                topology: self.topology,
                marked: Some(history.marking),
            },
            None => self,
        }
    }
}

impl Rule {
    fn history(&self) -> Option<&History> {
        let (Self::Multistate(rule) | Self::Walled(rule)) = self else {
            return None;
        };
        match &rule.logic {
            Definition::History(history) => Some(history),
            _ => None,
        }
    }

    /// The ending of a rule that runs its marks or its walls.
    pub fn marking(&self) -> Option<Marking> {
        self.history().map(|history| history.marking)
    }
}

fn marked_rule(base: Rule, marking: Marking, keeps_marks: bool) -> Result<Arc<Multistate>> {
    let transitions = match &base {
        Rule::LifeLike { transitions, .. } if !transitions.fills_background() => {
            transitions.clone()
        }
        _ => {
            return Err(Error::unsupported(format!(
                "walls and {} need a rule of two states and range 1 without B0, \
                 which {base} is not",
                Opt::History
            )));
        }
    };

    // Older releases of Golly know no other spelling than this one.
    let name = if base == Rule::life() {
        format!("Life{}", marking.ending())
    } else {
        format!("{base}{}", marking.ending())
    };

    let place = |(dx, dy): (i64, i64)| (3 * dy + dx + 4) as usize;
    let history = History {
        neighbours: base.neighbours().into_iter().map(place).collect(),
        base,
        transitions,
        marking,
        keeps_marks,
    };
    Ok(Arc::new(Multistate {
        name,
        logic: Definition::History(history),
        colors: marking.colors().iter().copied().map(rgb).collect(),
    }))
}

impl History {
    /// The next state of the middle one of nine cells in reading order.
    pub fn next_state(&self, cells: [u8; 9]) -> u8 {
        let next = self.next_marked_state(cells);
        if self.keeps_marks || next == WALL {
            next
        } else {
            next % 2
        }
    }

    fn next_marked_state(&self, cells: [u8; 9]) -> u8 {
        let state = cells[CENTRE];
        if state == WALL {
            return WALL;
        }

        let mut around = StateMask(0);
        for &place in &self.neighbours {
            around.0 |= 1 << cells[place];
        }
        if around.has(WALL) && is_erased_by_wall(state) {
            return 0;
        }

        let live_cells = cells
            .iter()
            .fold(0, |bits, &state| bits << 1 | usize::from(state % 2));
        let is_alive = state % 2 == 1;
        let is_alive_next = self.transitions.against_still_background(live_cells);

        match (is_alive, is_alive_next) {
            (true, true) if !around.has(WALL) => state,
            (true, _) => after_death(state),
            (false, true) => after_birth(state, around.live()),
            (false, false) => while_dead(state, around),
        }
    }
}

/// Some states, as a bit for each.
#[derive(Clone, Copy, PartialEq, Eq)]
struct StateMask(u32);

impl StateMask {
    fn has(self, state: u8) -> bool {
        self.0 >> state & 1 == 1
    }

    fn live(self) -> Self {
        Self(self.0 & 0xaaaa_aaaa)
    }

    fn without(self, state: u8) -> Self {
        Self(self.0 & !(1 << state))
    }

    /// The state, if there is exactly one.
    fn only(self) -> Option<u8> {
        if self.0.count_ones() == 1 {
            Some(self.0.trailing_zeros() as u8)
        } else {
            None
        }
    }

    fn are_all_from(self, least: u32) -> bool {
        self.0.trailing_zeros() >= least
    }
}

fn is_erased_by_wall(state: u8) -> bool {
    matches!(state, 7 | 8 | 13..=25)
}

fn after_death(state: u8) -> u8 {
    match state {
        3 | 5 => 4,
        1 | 7 | 9 | 11 => state + 1,
        _ => 0,
    }
}

/// A newborn cell keeps its own mark, or takes one that its parents agree on.
fn after_birth(state: u8, parents: StateMask) -> u8 {
    if state == 4 || state == 8 {
        return state - 1;
    }

    if let Some(label @ 9..) = parents.only() {
        label
    } else if let Some(label @ 13..) = parents.without(3).only() {
        label
    } else if let Some(label @ (9 | 11)) = parents.without(7).only() {
        label
    } else if parents.without(7).are_all_from(13) {
        13
    } else {
        1
    }
}

/// The labels that change while they are dead.
fn while_dead(state: u8, around: StateMask) -> u8 {
    let is_touched = around.live() != StateMask(0) || around.has(14);

    match state {
        14 => 0,
        16 if is_touched => 14,
        24 if is_touched || around.has(18) => 18,
        18 if around.has(22) => 22,
        22 if around.has(20) => 20,
        20 if around.has(18) => 18,
        _ => state,
    }
}
