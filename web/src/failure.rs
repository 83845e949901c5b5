//! Why a call failed, in the terms that a page needs.

use std::cell::RefCell;

use lifegif::{Error, ErrorKind};
use serde_json::json;

use crate::message::Message;

pub type Outcome<T> = Result<T, Failure>;

pub struct Failure {
    /// As the command prints it.
    message: String,
    /// The options that the message names, in order.
    options: Vec<String>,
    /// Whether the command might do what a browser cannot.
    is_too_large: bool,
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            options: Vec::new(),
            is_too_large: false,
        }
    }

    pub fn too_large(message: String) -> Self {
        Self {
            is_too_large: true,
            ..Self::new(message)
        }
    }

    pub fn into_reply(self) -> Message {
        Message::new(json!({
            "failure": {
                "message": self.message,
                "options": self.options,
                "isTooLarge": self.is_too_large,
            },
        }))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        let is_limit = error.kind() == ErrorKind::Limit;

        // Spelling the options is the way to learn which the message has.
        let options = RefCell::new(Vec::new());
        let _ = error.spelled(|name, _| {
            options.borrow_mut().push(name.to_owned());
            String::new()
        });
        let options = options.into_inner();

        Self {
            message,
            is_too_large: is_limit && options.iter().any(|name| name == "max-memory"),
            options,
        }
    }
}
