//! XML as a tree of elements, and the errors of a file that is not as lifegif writes it.

use std::fmt::Display;
use std::str::FromStr;

use xmlparser::{ElementEnd, Token, Tokenizer};

use crate::error::{Error, Result};
use crate::messages::quoted;

/// lifegif's own markup is seven deep at most.
const MAX_DEPTH: usize = 16;

/// The error for a file that carries lifegif's mark, but has something that lifegif never writes.
pub fn altered(cause: impl Display) -> Error {
    Error::input(format!(
        "the SVG is damaged, or another program has changed it: {cause}"
    ))
}

/// One element, with all that is in it. Entities are left as they are, since lifegif writes none.
#[derive(PartialEq)]
pub struct Element<'a> {
    pub name: &'a str,
    attributes: Vec<Attribute<'a>>,
    pub children: Vec<Element<'a>>,
    /// Without the white space around it.
    pub text: &'a str,
}

#[derive(PartialEq)]
struct Attribute<'a> {
    name: &'a str,
    value: &'a str,
}

impl<'a> Element<'a> {
    pub fn attribute(&self, name: &str) -> Option<&'a str> {
        let attribute = self.attributes.iter().find(|known| known.name == name)?;
        Some(attribute.value)
    }

    pub fn required(&self, name: &str) -> Result<&'a str> {
        self.attribute(name)
            .ok_or_else(|| altered(format!("<{}> has no {name}", self.name)))
    }

    /// An attribute that is a whole number. Left out, it is 0.
    pub fn number<T: FromStr>(&self, name: &str) -> Result<T> {
        let text = self.attribute(name).unwrap_or("0");
        text.parse().map_err(|_| self.unexpected_value(name))
    }

    /// Fails unless the element has this name, and no attributes but these. Any other could
    /// change what a browser shows.
    pub fn expect(&self, name: &str, allowed: &[&str]) -> Result<()> {
        if self.name != name {
            return Err(self.unexpected());
        }
        for attribute in &self.attributes {
            if !allowed.contains(&attribute.name) {
                return Err(self.unexpected_value(attribute.name));
            }
        }
        Ok(())
    }

    /// Fails unless the attribute has this value.
    pub fn expect_value(&self, name: &str, value: &str) -> Result<()> {
        if self.required(name)? != value {
            return Err(self.unexpected_value(name));
        }
        Ok(())
    }

    /// Fails if there is an element inside this one.
    pub fn expect_no_children(&self) -> Result<()> {
        match self.children.first() {
            Some(child) => Err(child.unexpected()),
            None => Ok(()),
        }
    }

    pub fn only_child(&self) -> Result<&Self> {
        match &self.children[..] {
            [only] => Ok(only),
            _ => Err(self.unexpected()),
        }
    }

    pub fn unexpected(&self) -> Error {
        altered(format!("unexpected element {}", quoted(self.name)))
    }

    pub fn unexpected_value(&self, name: &str) -> Error {
        let value = quoted(self.attribute(name).unwrap_or_default());
        altered(format!("unexpected {}: {value}", quoted(name)))
    }
}

/// An attribute of the root element. Nothing after the root's own tag is read.
pub fn root_attribute<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    for token in Tokenizer::from(text) {
        match token.ok()? {
            Token::Attribute { local, value, .. } if local.as_str() == name => {
                return Some(value.as_str());
            }
            Token::ElementEnd { .. } => break,
            _ => {}
        }
    }
    None
}

/// Reads a document, and returns its root element.
pub fn parse(text: &str) -> Result<Element<'_>> {
    let mut builder = TreeBuilder::default();
    for token in Tokenizer::from(text) {
        builder.add(token.map_err(altered)?)?;
    }
    builder.root.ok_or_else(|| altered("it is cut short"))
}

#[derive(Default)]
struct TreeBuilder<'a> {
    /// The elements that have started and not ended, from the root inwards.
    open: Vec<Element<'a>>,
    /// There once it has ended.
    root: Option<Element<'a>>,
    elements: usize,
}

impl<'a> TreeBuilder<'a> {
    fn add(&mut self, token: Token<'a>) -> Result<()> {
        match token {
            Token::ElementStart { span, .. } => self.start(span.as_str().trim_start_matches('<')),
            Token::Attribute { span, value, .. } => {
                // The whole span has the name with its prefix, if there is one.
                let name = span.as_str().split('=').next().unwrap_or_default();
                self.add_attribute(name.trim(), value.as_str())
            }
            Token::ElementEnd { end, .. } => match end {
                ElementEnd::Open => Ok(()),
                ElementEnd::Empty => self.end(),
                ElementEnd::Close(prefix, name) => {
                    let innermost = self.innermost()?;
                    if !prefix.is_empty() || innermost.name != name.as_str() {
                        return Err(altered(format!("{} is not closed", quoted(innermost.name))));
                    }
                    self.end()
                }
            },
            Token::Text { text } | Token::Cdata { text, .. } => self.add_text(text.as_str().trim()),
            Token::Declaration { .. } | Token::Comment { .. } => Ok(()),
            _ => Err(altered("it has a DTD or a processing instruction")),
        }
    }

    fn start(&mut self, name: &'a str) -> Result<()> {
        /// Twice the shapes that lifegif writes at most. It keeps the tree to a few hundred MB.
        const MAX_ELEMENTS: usize = 4_000_000;

        self.elements += 1;
        if self.elements > MAX_ELEMENTS {
            return Err(altered("it has too many elements"));
        }
        if self.open.len() == MAX_DEPTH {
            return Err(altered("its elements are nested too deeply"));
        }
        self.open.push(Element {
            name,
            attributes: Vec::new(),
            children: Vec::new(),
            text: "",
        });
        Ok(())
    }

    fn add_attribute(&mut self, name: &'a str, value: &'a str) -> Result<()> {
        const MAX_ATTRIBUTES: usize = 16;

        let element = self.innermost()?;
        if element.attributes.len() == MAX_ATTRIBUTES || element.attribute(name).is_some() {
            return Err(element.unexpected_value(name));
        }
        element.attributes.push(Attribute { name, value });
        Ok(())
    }

    fn add_text(&mut self, text: &'a str) -> Result<()> {
        if text.is_empty() {
            return Ok(());
        }

        let element = self.innermost()?;
        if !element.text.is_empty() {
            return Err(altered(format!("unexpected text {}", quoted(text))));
        }
        element.text = text;
        Ok(())
    }

    fn end(&mut self) -> Result<()> {
        let ended = self.open.pop();
        match self.open.last_mut() {
            Some(parent) => parent.children.extend(ended),
            None => self.root = ended,
        }
        Ok(())
    }

    fn innermost(&mut self) -> Result<&mut Element<'a>> {
        self.open
            .last_mut()
            .ok_or_else(|| altered("there is something outside its root element"))
    }
}
