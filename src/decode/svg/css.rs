//! The syntax of CSS, as far as lifegif's stylesheets need it: rules, which may hold rules.

use super::xml::altered;
use crate::error::{Error, Result};
use crate::messages::quoted;

/// A selector or an at-rule, and the text between its braces.
pub struct CssRule<'a> {
    pub head: &'a str,
    pub body: &'a str,
}

impl<'a> CssRule<'a> {
    /// Whether its head is this one, which has no white space.
    pub fn has_head(&self, head: &str) -> bool {
        self.head.split_whitespace().collect::<String>() == head
    }

    /// The declarations of a rule that holds no other rules.
    pub fn declarations(&self) -> Result<Declarations<'a>> {
        let mut list = Vec::new();
        for text in self.body.split(';') {
            if text.trim().is_empty() {
                continue;
            }
            let Some((property, value)) = text.split_once(':') else {
                return Err(unexpected(text));
            };
            list.push(Declaration {
                property: property.trim(),
                value: value.trim(),
            });
        }
        Ok(Declarations { list })
    }
}

/// The rules of a stylesheet, or of the body of an at-rule.
pub fn rules(text: &str) -> Result<Vec<CssRule<'_>>> {
    let mut rules = Vec::new();
    let mut rest = text.trim();

    while !rest.is_empty() {
        let Some((head, after_brace)) = rest.split_once('{') else {
            return Err(unexpected(rest));
        };
        let Some(end) = closing_brace(after_brace) else {
            return Err(unexpected(rest));
        };

        rules.push(CssRule {
            head: head.trim(),
            body: &after_brace[..end],
        });
        rest = after_brace[end + 1..].trim_start();
    }
    Ok(rules)
}

/// Where the block ends that `text` is the inside of.
fn closing_brace(text: &str) -> Option<usize> {
    let mut depth = 0;
    for (index, byte) in text.bytes().enumerate() {
        match byte {
            b'{' => depth += 1,
            b'}' if depth == 0 => return Some(index),
            b'}' => depth -= 1,
            _ => {}
        }
    }
    None
}

struct Declaration<'a> {
    property: &'a str,
    value: &'a str,
}

/// The declarations of a rule that have not been taken yet.
pub struct Declarations<'a> {
    list: Vec<Declaration<'a>>,
}

impl<'a> Declarations<'a> {
    pub fn take(&mut self, property: &str) -> Option<&'a str> {
        let index = self
            .list
            .iter()
            .position(|declaration| declaration.property == property)?;
        Some(self.list.remove(index).value)
    }

    pub fn take_required(&mut self, property: &str) -> Result<&'a str> {
        self.take(property)
            .ok_or_else(|| altered(format!("a CSS rule has no {property}")))
    }

    /// Fails if any is left, as it could change what a browser shows.
    pub fn finish(self) -> Result<()> {
        match self.list.first() {
            Some(declaration) => Err(unexpected(declaration.property)),
            None => Ok(()),
        }
    }
}

/// What is between the brackets of `name(…)`.
pub fn arguments<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let inside = text.strip_prefix(name)?.strip_prefix('(')?;
    inside.strip_suffix(')').map(str::trim)
}

pub fn unexpected(css: &str) -> Error {
    altered(format!("unexpected CSS {}", quoted(css.trim())))
}
