//! What a program printed, as lines without the terminal's control codes.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use crate::input::contents::decode;
use crate::input::lines::Lines;

/// A longer line, which only nested lists can be, is handed on in parts.
const MAX_PART_BYTES: u64 = 4 << 20;

const ESCAPE: char = '\x1b';
const FORM_FEED: char = '\x0c';
const BELL: char = '\x07';

pub enum Printed {
    Line {
        number: usize,
        text: String,
    },
    /// The screen was cleared, or the cursor went back up.
    NewScreen,
}

/// What a control code does to the text.
enum Effect {
    Nothing,
    NewLine,
    NewScreen,
}

/// Reads UTF-8 a line at a time.
pub struct TerminalLog<R> {
    input: R,
    ready: VecDeque<Printed>,
    line_number: usize,
}

impl<R: BufRead> TerminalLog<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            ready: VecDeque::new(),
            line_number: 1,
        }
    }

    pub fn read(&mut self) -> io::Result<Option<Printed>> {
        while self.ready.is_empty() {
            let mut bytes = Vec::new();
            self.read_until(b'\n', &mut bytes)?;
            if bytes.is_empty() {
                return Ok(None);
            }
            if bytes.len() as u64 == MAX_PART_BYTES && !bytes.ends_with(b"\n") {
                self.read_until(b']', &mut bytes)?;
            }

            let text = decode(&bytes);
            for line in Lines::new(&text) {
                self.add_line(line.text);
                self.line_number += 1;
            }
            if !text.ends_with(['\n', '\r']) && !text.is_empty() {
                self.line_number -= 1;
            }
        }
        Ok(self.ready.pop_front())
    }

    fn read_until(&mut self, end: u8, bytes: &mut Vec<u8>) -> io::Result<usize> {
        let mut part = self.input.by_ref().take(MAX_PART_BYTES);
        part.read_until(end, bytes)
    }

    fn add_line(&mut self, line: &str) {
        let mut text = String::new();
        let mut rest = line;
        let mut has_moved = false;

        while let Some(start) = rest.find([ESCAPE, FORM_FEED]) {
            text.push_str(&rest[..start]);
            let (effect, after) = split_code(&rest[start..]);
            rest = after;
            if let Effect::Nothing = effect {
                continue;
            }

            has_moved = true;
            if !text.is_empty() {
                self.push_line(std::mem::take(&mut text));
            }
            if let Effect::NewScreen = effect {
                self.ready.push_back(Printed::NewScreen);
            }
        }

        // `print(CLEAR)` ends a line, but that is no empty row.
        text.push_str(rest);
        if !text.is_empty() || !has_moved {
            self.push_line(text);
        }
    }

    fn push_line(&mut self, text: String) {
        let number = self.line_number;
        self.ready.push_back(Printed::Line { number, text });
    }
}

/// The effect of the control code that the text starts with, and the text after it.
fn split_code(text: &str) -> (Effect, &str) {
    if let Some(rest) = text.strip_prefix(FORM_FEED) {
        return (Effect::NewScreen, rest);
    }

    let mut characters = text[ESCAPE.len_utf8()..].chars();
    match characters.next() {
        Some('[') => split_control_sequence(characters.as_str()),
        // A full reset, and a return to the saved cursor.
        Some('c' | '8') => (Effect::NewScreen, characters.as_str()),
        // The window's title.
        Some(']') => {
            let end = characters.as_str().split_once([BELL, '\\']);
            (Effect::Nothing, end.map_or("", |(_, rest)| rest))
        }
        // The choice of a character set.
        Some('(' | ')') => {
            characters.next();
            (Effect::Nothing, characters.as_str())
        }
        _ => (Effect::Nothing, characters.as_str()),
    }
}

/// Reads what follows `ESC [`: parameters, and then a letter that names the command.
fn split_control_sequence(text: &str) -> (Effect, &str) {
    let Some(end) = text.find(|c| ('@'..='~').contains(&c)) else {
        return (Effect::Nothing, "");
    };
    let first_parameter = text[..end].split(';').next().unwrap_or("");

    let effect = match (&text[end..=end], first_parameter) {
        ("H" | "f", "" | "0" | "1") | ("J", "2" | "3") | ("A" | "F" | "u", _) => Effect::NewScreen,
        ("H" | "f" | "E", _) => Effect::NewLine,
        _ => Effect::Nothing,
    };
    (effect, &text[end + 1..])
}
