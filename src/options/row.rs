//! What the table says about an option, apart from its type and default. A row is written so:
//!
//! ```text
//! Variant("name", "VALUE") => field: Type = default,
//!     group: ..., auto: ..., needs: [...], displaces: [...],
//!     help: "Whole sentences. `-h` shows the first, if the row is common."
//!     .any_other_columns();
//! ```
//!
//! [`Row`] explains each column. Only the default and the other columns may be left out.

use std::fmt::Display;

use super::table::{Opt, TABLE};
use crate::error::{Error, Result};

/// The part of a job that an option is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OptionGroup {
    /// The starting cells, their rule and their edges.
    Cells,
    /// Which generations are shown, and for how long.
    Time,
    /// The view, and how cells are drawn.
    Picture,
    /// How files are encoded.
    Outputs,
    /// Threads and memory.
    Running,
}

impl OptionGroup {
    /// Its heading in a list of options.
    pub fn title(self) -> &'static str {
        match self {
            Self::Cells => "Starting cells",
            Self::Time => "Time",
            Self::Picture => "Picture",
            Self::Outputs => "Outputs",
            Self::Running => "Running",
        }
    }
}

/// The type of an option's usual value. Its text may have further forms, which its help gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OptionKind {
    /// `true` or `false`.
    Switch,
    /// A whole number.
    Integer,
    /// A number that may have decimals.
    Number,
    /// A time, such as `200ms` or `1.5s`.
    Time,
    /// One side, or `WxH`.
    Size,
    /// `X,Y,W,H`.
    Rectangle,
    /// One of a few words.
    Choice,
    /// A CSS colour.
    Color,
    /// CSS colours, with commas between them.
    Colors,
    /// Any text, even if it starts with a dash.
    Text,
    /// The name of a file, or of something built in that stands for one.
    File,
    /// The name of a folder.
    Folder,
}

/// What `--auto` does with an option.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Auto {
    /// It sets the option, unless that is given.
    Chooses,
    /// Its choices depend on the value, so a golden keeps them only while the value stays.
    Heeds,
    /// Its choices depend on the starting cells that the option gives, however it gives them.
    Studies,
    /// The option has no say in its choices.
    Ignores,
}

/// What a run must have for an option to have any effect. `plan/no_effect.rs` words the warnings.
#[derive(Clone, Copy)]
pub enum Need {
    /// A picture, a video or a `.npy` to write.
    Output,
    /// An output that is drawn, which a `.npy` is not.
    Pixels,
    /// An output, or a loop, whose start depends on what is in view.
    View,
    /// An output that is drawn, or a loop, whose start depends on trails and ages.
    Past,
    /// Cells that lifegif steps, and not a recording.
    Stepping,
    /// Cells that are left to chance.
    Soup,
    /// A History or Super rule.
    Marking,
    /// A universe that HashLife can run, if that is asked for.
    HashLife,
    /// Text to draw.
    Text,
    /// A title, a caption or a label.
    StylableText,
    /// `--title`.
    Title,
    /// `--pixels`.
    ExactSize,
    /// `--image`.
    Image,
    /// `--image`, or a board that is a picture.
    TwoColors,
    /// A board that may list its live cells.
    CellList,
    /// A board of symbols or numbers.
    Symbols,
    /// A length that no loop decides.
    FreeLength,
    /// A camera that no loop moves.
    NoLoop,
    /// More than one frame.
    SeveralFrames,
    /// A view that this camera is free to choose.
    FreeView,
    /// A view that is fitted to a pattern.
    FittedView,
    /// A scale that no tour's views decide.
    FreeScale,
    /// Lines between the cells.
    Grid,
    /// Room between or around the cells.
    Page,
    /// Ages or states to colour.
    Shades,
    /// An output that holds times.
    Times,
    /// An output that holds a number of plays.
    PlayCount,
    /// An output that is no video.
    Lossless,
    /// An output that can carry a recipe.
    Recipe,
    /// An MP4.
    Mp4,
    /// An MP4 or a WebM.
    CompressedVideo,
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
    pub opt: Opt,
    /// The flag without its dashes, which is also the key in manifests and recipes.
    pub name: &'static str,
    /// What stands for the value in the help.
    pub value_name: &'static str,
    pub group: OptionGroup,
    pub(super) auto: Auto,
    /// The first of these that a run lacks gets a warning.
    pub needs: &'static [Need],
    /// What a picture's recipe loses when this option is set on top of it, as under `--from`.
    pub(super) displaces: &'static [Opt],
    pub help: &'static str,
    pub kind: OptionKind,
    /// The words that it takes, if there are few.
    pub choices: fn() -> Vec<&'static str>,
    /// A second name for the flag and the manifest key.
    pub alias: Option<&'static str>,
    /// Whether the flag can be given several times, to make a list.
    pub is_repeatable: bool,
    /// Whether most people need it, so that `-h` shows it.
    pub is_common: bool,
    /// The default in words, where it depends on other options.
    pub(super) default_in_words: Option<&'static str>,
    /// See [`Self::range`].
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

impl Opt {
    /// The option of this name or alias.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let is_named = |row: &&Row| row.name == name || row.alias == Some(name);
        Some(TABLE.iter().find(is_named)?.opt)
    }

    pub(crate) fn row(self) -> &'static Row {
        &TABLE[self as usize]
    }

    /// The flag without its dashes.
    pub fn name(self) -> &'static str {
        self.row().name
    }
}

impl AsRef<str> for Opt {
    fn as_ref(&self) -> &str {
        self.name()
    }
}

/// The columns that a row may leave out.
impl Row {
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
        check_within(self.opt, value, self.least, self.most)
    }
}

/// Refuses a number outside a range. `what` is an option, or a phrase that starts with one.
pub(super) fn check_within(what: impl Display, value: u64, least: u64, most: u64) -> Result<()> {
    if value < least || value > most {
        return Err(Error::option(format!(
            "{what} must be from {least} to {most}, not {value}"
        )));
    }
    Ok(())
}
