//! What the table says about an option, apart from its type and default.

use crate::error::{Error, Result};

/// The part of a job that an option is about, and its heading in the help.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Group {
    /// The starting cells, their rule and their edges.
    Cells,
    /// Which generations are shown, and for how long.
    Time,
    /// The view, and how cells are drawn.
    Picture,
    /// How files are encoded.
    Files,
    /// Threads and memory.
    Resources,
}

/// What follows a flag. The text names the value in the help.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    /// Nothing: the option is on or off.
    Nothing,
    /// A number or a word.
    Value(&'static str),
    /// Anything, even if it starts with a dash.
    FreeText(&'static str),
    /// What may be the name of a file.
    File(&'static str),
    /// A colour.
    Color,
}

/// Whether a picture's recipe holds an option.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stored {
    /// If it was given, or the plan chose a value for it.
    WhenSet,
    /// Even at its default.
    Always,
    /// It says nothing about the picture, or no file may choose it for its reader.
    Never,
}

/// One row of the table of options.
#[derive(Clone, Copy)]
pub struct Row {
    /// The flag without its dashes, which is also the key in manifests and recipes.
    pub name: &'static str,
    /// A second name for the flag and the manifest key.
    pub alias: Option<&'static str>,
    /// The heading in the help.
    pub group: Group,
    /// What follows the flag.
    pub takes: Takes,
    /// The words to offer in shell completion.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub choices: fn() -> Vec<&'static str>,
    /// Whether the flag can be given several times, to make a list.
    pub is_repeatable: bool,
    /// Whether most people need it, so that `-h` shows it.
    pub is_common: bool,
    pub(super) help: &'static str,
    /// The default in words, where it depends on other options.
    pub(super) default_in_words: Option<&'static str>,
    pub(super) least: u64,
    pub(super) most: u64,
    pub(super) stored: Stored,
    /// Whether it changes only how the same cells are drawn.
    pub(super) is_look: bool,
    /// Whether it takes more than one pixel for each cell, so that a live display leaves it out.
    pub is_decoration: bool,
    /// What joins the items, where a manifest may give the value as a list.
    pub(super) list_separator: Option<&'static str>,
}

impl Row {
    pub(super) const fn new(group: Group, name: &'static str, takes: Takes) -> Self {
        Self {
            name,
            alias: None,
            group,
            takes,
            choices: Vec::new,
            is_repeatable: false,
            is_common: false,
            help: "",
            default_in_words: None,
            least: 0,
            most: u64::MAX,
            stored: Stored::WhenSet,
            is_look: false,
            is_decoration: false,
            list_separator: None,
        }
    }

    pub(super) const fn help(mut self, help: &'static str) -> Self {
        self.help = help;
        self
    }

    pub(super) const fn common(mut self) -> Self {
        self.is_common = true;
        self
    }

    pub(super) const fn alias(mut self, alias: &'static str) -> Self {
        self.alias = Some(alias);
        self
    }

    pub(super) const fn default_is(mut self, words: &'static str) -> Self {
        self.default_in_words = Some(words);
        self
    }

    /// Both ends are allowed. For a size it is that of each side, and for text or a list its length.
    pub(super) const fn range(mut self, least: u64, most: u64) -> Self {
        self.least = least;
        self.most = most;
        self
    }

    pub(super) const fn stored(mut self, stored: Stored) -> Self {
        self.stored = stored;
        self
    }

    pub(super) const fn look(mut self) -> Self {
        self.is_look = true;
        self
    }

    pub(super) const fn decoration(mut self) -> Self {
        self.is_decoration = true;
        self
    }

    pub(super) const fn list(mut self, separator: &'static str) -> Self {
        self.list_separator = Some(separator);
        self
    }

    /// Refuses a number outside the row's range.
    pub(super) fn check_range(&self, value: u64) -> Result<()> {
        check_within(self.name, value, self.least, self.most)
    }
}

/// Refuses a number outside a range. `what` is a flag's name, or a phrase that starts with one.
pub(super) fn check_within(what: &str, value: u64, least: u64, most: u64) -> Result<()> {
    if value < least || value > most {
        return Err(Error::option(format!(
            "--{what} must be from {least} to {most}, not {value}"
        )));
    }
    Ok(())
}
