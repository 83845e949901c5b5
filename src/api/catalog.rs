//! The patterns and rules that are known by name.

use crate::life::NAMED_RULES;
use crate::pattern::BUILT_IN;

/// A built-in pattern, for [`Universe::named`](super::Universe::named).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedPattern(usize);

impl NamedPattern {
    /// Every built-in pattern.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..BUILT_IN.len()).map(Self)
    }

    /// The name that `--pattern` takes.
    pub fn name(self) -> &'static str {
        BUILT_IN[self.0].name
    }

    /// What it is or does.
    pub fn description(self) -> &'static str {
        BUILT_IN[self.0].description
    }

    /// Who found it, if that is known.
    pub fn discoverer(self) -> Option<&'static str> {
        BUILT_IN[self.0].discoverer
    }
}

/// A well-known rule, for [`Universe::rule`](super::Universe::rule).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedRule(usize);

impl NamedRule {
    /// Every rule that has a name here.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..NAMED_RULES.len()).map(Self)
    }

    /// The name that `--rule` takes.
    pub fn name(self) -> &'static str {
        NAMED_RULES[self.0].name
    }

    /// The rule string.
    pub fn rule(self) -> &'static str {
        NAMED_RULES[self.0].rule
    }

    /// A few words on its character.
    pub fn description(self) -> &'static str {
        NAMED_RULES[self.0].description
    }
}
