//! The types of the options' values: how each is read from text, written as text, and checked.

mod annotations;
mod camera;
mod geometry;
mod list;
mod numbers;
mod stop;
mod time;
mod words;

use std::fmt::Display;
use std::path::{Path, PathBuf};

pub use crate::render::Scale;
pub use annotations::{Label, Mark, Ramp, Tint};
pub use camera::Camera;
pub use geometry::{Size, parse_rect};
pub use list::List;
pub use numbers::{Brightness, ByteSize, Probability, Seed};
pub use stop::{Stop, StopView};
pub use time::{FrameRate, Milliseconds, PlayTime};
pub use words::{Direction, Edges, LiveText, Text};

use super::row::{OptionKind, Row};
use super::table::Opt;
use crate::error::{Error, Result};
use crate::input::Input;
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
    /// A front end whose users may name these files, and no others.
    Given(&'a [Input]),
}

impl Origin<'_> {
    /// The path that a value names, if it may name one on disk.
    pub(super) fn locate(self, text: &str) -> Option<PathBuf> {
        match self {
            Self::Flags => Some(text.into()),
            Self::Manifest(folder) => Some(folder.join(text)),
            Self::Picture | Self::Given(_) => None,
        }
    }

    /// The file that a value names. One on disk may yet turn out to be missing.
    pub(super) fn file(self, text: &str) -> Result<Input> {
        if let Self::Given(files) = self {
            let named = files.iter().find(|file| file.name() == Path::new(text));
            let missing = || Error::option(format!("no file named {} was given", quoted(text)));
            return named.cloned().ok_or_else(missing);
        }

        match self.locate(text) {
            Some(path) => Ok(path.into()),
            None => Err(Error::input("a recipe cannot name a file")),
        }
    }

    /// The same, where the flag `-` is standard input.
    pub(super) fn file_or_stdin(self, text: &str) -> Result<Input> {
        match self {
            Self::Flags => Ok(Input::from(text).or_stdin()),
            _ => self.file(text),
        }
    }

    /// Whether there is a plain file of this name.
    pub(super) fn has_file(self, text: &str) -> bool {
        self.file(text).is_ok_and(|file| file.length().is_some())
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
