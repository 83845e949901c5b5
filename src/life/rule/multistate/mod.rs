//! Rules in which each state has a meaning of its own, and a cell sees its 3×3 square.
//!
//! They come from a rule file's [`table`] or [`tree`], are [`built_in`], or are a two-state rule
//! with the marks of [`history`]. Each only says what becomes of one cell.

mod built_in;
mod history;
mod permutation;
mod row;
mod table;
mod tree;
mod von_neumann;

pub use history::{BARREN, Marking, WALL};
pub use row::{CellCondition, NewState, StateSet, TableNeighbourhood, TableRow};
pub use table::{Symmetry, Table};
pub use tree::Tree;

use self::built_in::BuiltIn;
use self::history::History;
use super::{Rule, Transitions};
use crate::frame::Rgb;

/// Where each cell comes among the nine of a 3×3 square.
mod place {
    pub const NW: usize = 0;
    pub const N: usize = 1;
    pub const NE: usize = 2;
    pub const W: usize = 3;
    pub const CENTRE: usize = 4;
    pub const E: usize = 5;
    pub const SW: usize = 6;
    pub const S: usize = 7;
    pub const SE: usize = 8;
}

/// Which states count as alive, for neighbour counts and for `--changes`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LiveStates {
    /// State 1. Any higher ones are dying.
    First,
    /// As in History and Super rules.
    Odd,
    /// All but 0.
    All,
}

impl LiveStates {
    #[inline]
    pub fn include(self, state: u8) -> bool {
        match self {
            Self::First => state == 1,
            Self::Odd => state % 2 == 1,
            Self::All => state != 0,
        }
    }
}

/// What a rule file says that cells do.
#[derive(Debug, PartialEq, Eq)]
pub enum Lookup {
    Table(Table),
    Tree(Tree),
}

impl Lookup {
    pub fn states(&self) -> u16 {
        match self {
            Self::Table(table) => table.states(),
            Self::Tree(tree) => tree.states(),
        }
    }

    pub fn next_state(&self, cells: [u8; 9]) -> u8 {
        match self {
            Self::Table(table) => table.next_state(cells),
            Self::Tree(tree) => tree.next_state(cells),
        }
    }

    fn neighbourhood(&self) -> TableNeighbourhood {
        match self {
            Self::Table(table) => table.neighbourhood(),
            Self::Tree(tree) => tree.neighbourhood(),
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
enum Definition {
    File { lookup: Lookup, text: String },
    BuiltIn(BuiltIn),
    History(History),
}

/// A rule with a name, and a colour for each state.
#[derive(Debug, PartialEq, Eq)]
pub struct Multistate {
    name: String,
    logic: Definition,
    /// One for each state.
    colors: Vec<Rgb>,
}

impl Multistate {
    /// `colors` has one for each state, and `text` is a rule file that gives this same rule.
    pub fn from_file(name: String, lookup: Lookup, colors: Vec<Rgb>, text: String) -> Self {
        Self {
            name,
            logic: Definition::File { lookup, text },
            colors,
        }
    }

    /// The built-in rule that Golly spells just so.
    pub(super) fn built_in(name: &str) -> Option<Self> {
        let rule = BuiltIn::named(name)?;
        Some(Self {
            name: name.into(),
            logic: Definition::BuiltIn(rule),
            colors: rule.colors().iter().copied().map(rgb).collect(),
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn states(&self) -> u16 {
        self.colors.len() as u16
    }

    pub(super) fn next_state(&self, cells: [u8; 9]) -> u8 {
        match &self.logic {
            Definition::File { lookup, .. } => lookup.next_state(cells),
            Definition::BuiltIn(rule) => rule.next_state(cells),
            Definition::History(history) => history.next_state(cells),
        }
    }

    /// Where a cell's neighbours are, as distances to the right and down.
    pub(super) fn neighbours(&self) -> Vec<(i64, i64)> {
        let places = match &self.logic {
            Definition::File { lookup, .. } => lookup.neighbourhood().ring(),
            Definition::BuiltIn(rule) => rule.neighbourhood().ring(),
            Definition::History(history) => return history.base.neighbours(),
        };
        let distance = |&place: &usize| (place as i64 % 3 - 1, place as i64 / 3 - 1);
        places.iter().map(distance).collect()
    }
}

/// What only rules of this kind have.
impl Rule {
    /// The colour of each state, if the rule has colours of its own.
    pub fn own_colors(&self) -> Option<&[Rgb]> {
        match self {
            Self::Multistate(rule) => Some(&rule.colors),
            _ => None,
        }
    }

    /// A rule file that gives this rule, if it came from one. Its name alone does not say enough.
    pub fn file_text(&self) -> Option<&str> {
        let Self::Multistate(rule) = self else {
            return None;
        };
        match &rule.logic {
            Definition::File { text, .. } => Some(text),
            _ => None,
        }
    }

    pub fn live_states(&self) -> LiveStates {
        match self {
            Self::Multistate(rule) if matches!(rule.logic, Definition::History(_)) => {
                LiveStates::Odd
            }
            Self::Multistate(_) => LiveStates::All,
            _ => LiveStates::First,
        }
    }

    /// The same rule, with any hidden walls as cells like the others.
    pub fn with_walls_shown(&self) -> Self {
        match self {
            Self::Walled(rule) => Self::Multistate(rule.clone()),
            _ => self.clone(),
        }
    }
}

/// A colour written as `0xRRGGBB`.
fn rgb(hex: u32) -> Rgb {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue]
}
