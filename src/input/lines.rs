//! Splits text into numbered lines, whichever way each one ends.

/// Longest first. `\r\r\n` is what converting a file to Windows line ends twice leaves.
const LINE_ENDINGS: [&str; 4] = ["\r\r\n", "\r\n", "\r", "\n"];

/// One line, without its ending.
#[derive(Clone, Copy)]
pub struct NumberedLine<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
}

/// The lines of a text that are still to be read. A copy serves to look ahead or to come back.
#[derive(Clone)]
pub struct Lines<'a> {
    rest: &'a str,
    next_number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            rest: text,
            next_number: 1,
        }
    }

    /// The text that is still to be read.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// The number of the line that comes next.
    pub fn next_number(&self) -> usize {
        self.next_number
    }

    /// The same lines, less the first `length` bytes of the next one.
    pub fn without_start(&self, length: usize) -> Self {
        Self {
            rest: &self.rest[length..],
            next_number: self.next_number,
        }
    }

    /// The same lines, ending after `length` bytes.
    pub fn truncated(&self, length: usize) -> Self {
        Self {
            rest: &self.rest[..length],
            next_number: self.next_number,
        }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = NumberedLine<'a>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            return None;
        }

        let is_line_break = |byte: u8| byte == b'\n' || byte == b'\r';
        let length = self.rest.bytes().position(is_line_break);
        let (text, rest) = self.rest.split_at(length.unwrap_or(self.rest.len()));
        let number = self.next_number;

        self.rest = without_line_ending(rest);
        self.next_number += 1;
        Some(NumberedLine { number, text })
    }
}

fn without_line_ending(text: &str) -> &str {
    for ending in LINE_ENDINGS {
        if let Some(rest) = text.strip_prefix(ending) {
            return rest;
        }
    }
    text
}
