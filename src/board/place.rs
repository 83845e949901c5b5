//! Naming the file and the line in messages.

use std::fmt;

use crate::error::Error;

/// An error in the input. [`in_file`] later puts the file's name in front.
pub fn at_line(line: usize, cause: impl fmt::Display) -> Error {
    Error::input(format!("line {line}: {cause}"))
}

/// Gives `board.txt, line 3: …` or `board.txt: …`, as the messages about patterns have it.
pub fn in_file(label: &str, message: impl fmt::Display) -> String {
    let message = message.to_string();
    if message.starts_with("line ") {
        format!("{label}, {message}")
    } else {
        format!("{label}: {message}")
    }
}

/// The same error, with the file's name in front.
pub fn error_in_file(label: &str, error: &Error) -> Error {
    Error::new(error.kind(), in_file(label, error))
}
