//! The one error type.

use std::{fmt, io};

use crate::messages::printable;
use crate::spelling::{Opt, spell, with_flags};

/// The result of everything here that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something failed.
///
/// The message names the cause, the option (as its flag) or the file and line, and what to do. It
/// holds no control characters, so it is safe to print. Its wording may change between releases.
pub struct Error {
    kind: ErrorKind,
    message: String,
    /// Whether it was made by [`Self::memory`], so that another way of working might succeed.
    is_out_of_memory: bool,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An option has a bad value, or does not go with another.
    InvalidOption,
    /// A pattern, picture or manifest is broken.
    InvalidInput,
    /// A rule, format or recipe is beyond this release or this build.
    Unsupported,
    /// A limit on size, memory, search or bytes was reached.
    Limit,
    /// Reading or writing failed.
    Io,
    /// Whoever was reading the output stopped.
    BrokenPipe,
    /// The progress callback asked to stop.
    Cancelled,
}

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The same error, with options spelled for another front end than the command.
    ///
    /// `spelling` gets an option's [name](crate::OptionInfo::name), and any value that the message gives it.
    ///
    /// ```
    /// let error = lifegif::Animation::default().frames(0).render().unwrap_err();
    /// assert!(error.to_string().starts_with("--frames must"));
    ///
    /// let error = error.spelled(|name, _value| format!("`{name}`"));
    /// assert!(error.to_string().starts_with("`frames` must"));
    /// ```
    #[must_use]
    pub fn spelled(mut self, spelling: impl Fn(&str, Option<&str>) -> String) -> Self {
        self.message = spell(&self.message, &spelling);
        self
    }

    /// The message with its options not yet spelled, to make part of another.
    pub(crate) fn message(&self) -> &str {
        &self.message
    }

    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self {
            kind,
            message: printable(&message.to_string()),
            is_out_of_memory: false,
        }
    }

    pub(crate) fn option(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::InvalidOption, message)
    }

    pub(crate) fn input(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::InvalidInput, message)
    }

    pub(crate) fn unsupported(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Unsupported, message)
    }

    pub(crate) fn limit(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    /// `what` would need more than the memory cap of `cap` bytes.
    pub(crate) fn memory(what: impl fmt::Display, cap: u64) -> Self {
        let cap = crate::messages::binary_size(cap);
        let message = format!(
            "{what} needs more than {cap} of memory; raise {}",
            Opt::MaxMemory
        );
        Self {
            is_out_of_memory: true,
            ..Self::limit(message)
        }
    }

    pub(crate) fn is_out_of_memory(&self) -> bool {
        self.is_out_of_memory
    }

    /// A failure of the system, as in `cannot write a.gif: Permission denied`.
    pub(crate) fn io(action: &str, path: impl fmt::Display, cause: &io::Error) -> Self {
        let kind = match cause.kind() {
            io::ErrorKind::BrokenPipe => ErrorKind::BrokenPipe,
            _ => ErrorKind::Io,
        };

        // The error's number, and any temporary file's name after it, mean nothing to the user.
        let cause = cause.to_string();
        let cause = cause.split(" (os error").next().unwrap_or_default();
        Self::new(kind, format!("cannot {action} {path}: {cause}"))
    }

    /// Puts the place (a flag, file or line) in front of the message.
    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        match self.kind {
            ErrorKind::Cancelled => self,
            kind => Self::new(kind, format!("{place}: {}", self.message)),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&with_flags(&self.message))
    }
}

// `main` and `unwrap` print this form, so it reads as the message does.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{self} ({:?})", self.kind)
    }
}

impl std::error::Error for Error {}
