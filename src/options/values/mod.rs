//! The types of the options' values: how each is read from text, written as text, and checked.

mod annotations;
mod camera;
mod geometry;
mod list;
mod numbers;
mod time;
mod words;

use std::fmt::Display;
use std::path::{Path, PathBuf};

pub use crate::render::Scale;
pub use annotations::{Label, Mark, Ramp};
pub use camera::Camera;
pub use geometry::{Size, parse_rect};
pub use list::List;
pub use numbers::{Brightness, ByteSize, Probability, Seed};
pub use time::{FrameRate, Milliseconds, PlayTime};
pub use words::{Direction, Edges, LiveText, Text};

use super::row::{OptionKind, Row};
use super::table::Opt;
use crate::error::{Error, Result};
use crate::messages::quoted;
use crate::rule_file::RuleSearch;

/// Where options come from, which decides what files they may name.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Flags,
    /// A manifest in this folder.
    Manifest(&'a Path),
    /// A recipe inside a picture, which is not trusted to name files.
    Picture,
}

impl Origin<'_> {
    /// The file that a value names, if it may name one.
    pub(super) fn locate(self, text: &str) -> Option<PathBuf> {
        match self {
            Self::Flags => Some(text.into()),
            Self::Manifest(folder) => Some(folder.join(text)),
            Self::Picture => None,
        }
    }
}

/// What reading a value may depend on, besides its text.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    /// For messages.
    pub opt: Opt,
    pub origin: Origin<'a>,
    pub max_memory: u64,
    /// The text of `--live`.
    pub live: Option<&'a str>,
    /// Where the name of a rule is looked for.
    pub rule_search: &'a RuleSearch,
}

/// The value of an option. Unless it names a file, implement [`PlainValue`] instead.
pub(super) trait Value: Sized {
    const KIND: OptionKind;
    /// Whether the option can be given several times.
    const IS_LIST: bool = false;

    fn read(text: &str, context: Context<'_>) -> Result<Self>;

    /// What `read` would take: one text, or one for each item of a list. Empty if the value cannot
    /// be written down.
    fn to_texts(&self) -> Vec<String>;

    /// Takes in a value that was given after this one, in the same layer.
    fn merge(&mut self, later: Self) {
        *self = later;
    }

    /// Refuses a value that is out of range. It is apart from `read` because builders skip that.
    fn check(&self, _: &Row) -> Result<()> {
        Ok(())
    }

    /// The words to offer in shell completion.
    fn choices() -> Vec<&'static str> {
        Vec::new()
    }
}

/// A value that is nothing but its text.
trait PlainValue: Sized {
    const KIND: OptionKind;

    fn parse(text: &str) -> Result<Self>;

    /// What `parse` would take.
    fn print(&self) -> impl Display;

    /// See [`Value::check`].
    fn check(&self, _: &Row) -> Result<()> {
        Ok(())
    }

    /// See [`Value::choices`].
    fn choices() -> Vec<&'static str> {
        Vec::new()
    }
}

impl<T: PlainValue> Value for T {
    const KIND: OptionKind = <T as PlainValue>::KIND;

    fn read(text: &str, context: Context<'_>) -> Result<Self> {
        T::parse(text).map_err(|error| error.at(context.opt))
    }

    fn to_texts(&self) -> Vec<String> {
        vec![self.print().to_string()]
    }

    fn check(&self, row: &Row) -> Result<()> {
        PlainValue::check(self, row)
    }

    fn choices() -> Vec<&'static str> {
        <T as PlainValue>::choices()
    }
}

/// The error for text that is not what the option takes.
fn expected(wanted: &str, text: &str) -> Error {
    Error::option(format!("{} is not {wanted}", quoted(text)))
}
