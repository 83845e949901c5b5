//! The list of options, for a front end that makes its own flags, keywords or controls.

use std::fmt;
use std::path::Path;

use crate::board::holds_several_boards;
use crate::options::{Opt, OptionGroup, OptionKind, Row, TABLE};

const BOARD_EXTENSIONS: [&str; 5] = ["csv", "tsv", "json", "pbm", "npy"];

/// Whether a name that gives the starting cells is that of a board, and no pattern.
pub fn has_board_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    BOARD_EXTENSIONS
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

/// One of the options that [`Animation::options`](super::Animation::options) takes.
///
/// ```
/// let edges = lifegif::OptionInfo::all().find(|option| option.name() == "edges").unwrap();
/// assert_eq!(edges.choices(), ["wrap", "dead", "open"]);
/// ```
#[derive(Clone, Copy)]
pub struct OptionInfo(&'static Row);

impl OptionInfo {
    /// Every option. Later releases may add more, anywhere in the list.
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(Self)
    }

    /// The option that takes this name as the command takes its first argument: `pattern`, `board`
    /// or `replay`. It goes by the extension, and by the number of boards in an array.
    pub fn for_start(name: impl AsRef<Path>) -> Self {
        let path = name.as_ref();
        let opt = if !has_board_extension(path) {
            Opt::Pattern
        } else if holds_several_boards(path) {
            Opt::Replay
        } else {
            Opt::Board
        };
        Self(opt.row())
    }

    /// The command's flag without its dashes, such as `max-bytes`.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// A second name that works too.
    pub fn alias(self) -> Option<&'static str> {
        self.0.alias
    }

    /// The part of a job that it is about.
    pub fn group(self) -> OptionGroup {
        self.0.group
    }

    /// The type of its usual value.
    pub fn kind(self) -> OptionKind {
        self.0.kind
    }

    /// What stands for the value in the help, such as `N|WxH`.
    pub fn value_name(self) -> &'static str {
        self.0.value_name
    }

    /// A few sentences, of which the first can stand alone. They name other options as flags.
    pub fn help(self) -> &'static str {
        self.0.help
    }

    /// Words that it takes. Most options have none.
    pub fn choices(self) -> Vec<&'static str> {
        (self.0.choices)()
    }

    /// The default, to show to people. It is in words if it depends on other options.
    pub fn default_text(self) -> Option<String> {
        self.0.described_default()
    }

    /// Whether it can be given several times, to make a list.
    pub fn is_repeatable(self) -> bool {
        self.0.is_repeatable
    }

    /// Whether the two say one thing in different ways, so that only one may be given, as `delay` and `fps`.
    pub fn excludes(self, other: Self) -> bool {
        self.0.opt.excludes(other.0.opt)
    }

    /// Whether most people need it.
    pub fn is_common(self) -> bool {
        self.0.is_common
    }
}

impl fmt::Debug for OptionInfo {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_tuple("OptionInfo")
            .field(&self.name())
            .finish()
    }
}
