//! Options inside messages, which each front end spells in its own way.
//!
//! A message is made with `format!`, in which an [`Opt`] prints as its name between two marks. The
//! marks stay until the message leaves the library, so a flag in a user's own text is never taken
//! for an option.

use std::fmt::{self, Display};

// Every layer has messages, so this one name is taken from above.
pub use crate::options::Opt;

// Unicode sets these aside for a program's own use.
const START: char = '\u{fdd0}';
const BEFORE_VALUE: char = '\u{fdd1}';
const END: char = '\u{fdd2}';

/// Spells an option, from its name and any value that the message gives it.
pub type Spelling<'a> = &'a dyn Fn(&str, Option<&str>) -> String;

/// What front ends take besides the options of the table.
#[derive(Clone, Copy)]
pub enum Argument {
    Cells,
    Crop,
    From,
    Plot,
    Run,
    SaveState,
    Stats,
}

impl Argument {
    fn name(self) -> &'static str {
        match self {
            Self::Cells => "cells",
            Self::Crop => "crop",
            Self::From => "from",
            Self::Plot => "plot",
            Self::Run => "run",
            Self::SaveState => "save-state",
            Self::Stats => "stats",
        }
    }

    /// Whether a message names this argument.
    pub fn is_in(self, message: &str) -> bool {
        is_in(self.name(), message)
    }

    /// For a message: this argument with a value.
    pub fn with(self, value: impl Display) -> String {
        with_value(self.name(), value)
    }
}

impl Opt {
    /// For a message: this option with a value, as in `--edges open`.
    pub(crate) fn with(self, value: impl Display) -> String {
        with_value(self.name(), value)
    }

    /// Whether a message names this option.
    pub(crate) fn is_in(self, message: &str) -> bool {
        is_in(self.name(), message)
    }
}

fn is_in(name: &str, message: &str) -> bool {
    let names = |end: char| message.contains(&format!("{START}{name}{end}"));
    names(END) || names(BEFORE_VALUE)
}

fn with_value(name: &str, value: impl Display) -> String {
    format!("{START}{name}{BEFORE_VALUE}{value}{END}")
}

impl Display for Argument {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{START}{}{END}", self.name())
    }
}

impl Display for Opt {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{START}{}{END}", self.name())
    }
}

/// The message with each of its options spelled.
pub fn spell(message: &str, spelling: Spelling<'_>) -> String {
    let mut spelled = String::new();
    let mut rest = message;

    while let Some((before, marked)) = rest.split_once(START)
        && let Some((option, after)) = marked.split_once(END)
    {
        spelled += before;
        spelled += &match option.split_once(BEFORE_VALUE) {
            Some((name, value)) => spelling(name, Some(value)),
            None => spelling(option, None),
        };
        rest = after;
    }
    spelled + rest
}

/// Another program's text, with nothing in it that could be taken for an option.
pub fn without_marks(text: &str) -> String {
    text.replace([START, BEFORE_VALUE, END], "\u{fffd}")
}

/// The message as the command prints it.
pub fn with_flags(message: &str) -> String {
    spell(message, &as_flag)
}

fn as_flag(name: &str, value: Option<&str>) -> String {
    match value {
        Some(value) => format!("--{name} {value}"),
        None => format!("--{name}"),
    }
}

/// Messages that a public type lends out, and so must keep ready spelled.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Messages {
    marked: Vec<String>,
    spelled: Vec<String>,
}

impl Messages {
    /// They start out as the command prints them.
    pub fn new(marked: impl IntoIterator<Item = String>) -> Self {
        let mut messages = Self {
            marked: marked.into_iter().collect(),
            spelled: Vec::new(),
        };
        messages.respell(&as_flag);
        messages
    }

    pub fn respell(&mut self, spelling: Spelling<'_>) {
        let marked = self.marked.iter();
        self.spelled = marked.map(|message| spell(message, spelling)).collect();
    }

    pub fn lines(&self) -> &[String] {
        &self.spelled
    }
}

impl fmt::Debug for Messages {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.spelled, formatter)
    }
}
