//! What a program printed, as lines without the terminal's control codes.
//!
//! Text that has such codes is played on a [`screen`](super::screen), and read off that.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use vte::Parser;

use super::escapes::Emulator;
use super::guess::Guess;
use super::printed::Printed;
use super::screen::Screenshot;
use super::screen_layout::{ScreenLayout, ScreenSurvey};
use crate::cancel;
use crate::error::{Error, Result};
use crate::input::contents::decode;
use crate::input::lines::Lines;

/// The text is read in parts of about this size. The first with a code in it settles the scene.
const PART_BYTES: u64 = 2 << 20;
/// A longer line, which only nested lists can be, is handed on in pieces.
const MAX_LINE_BYTES: u64 = 4 << 20;

/// The cells that any log may have handled, and how many more for each of its bytes.
const FREE_WORK: u64 = 1 << 26;
const WORK_FOR_A_BYTE: u64 = 128;

/// Escape, and form feed.
pub const CONTROL_CODES: [char; 2] = ['\x1b', '\x0c'];

/// What the program `clear` prints, and then prints again with nothing shown in between.
const CLEARED_TWICE: [&str; 2] = ["\x1b[3J\x1b[H\x1b[2J", "\x1b[H\x1b[J\x1b[H\x1b[J"];

/// Reads UTF-8 a line at a time.
pub struct TerminalLog<R> {
    input: R,
    ready: VecDeque<Printed>,
    line_number: usize,
    /// None until the text has a control code.
    playback: Option<(LogPlayer, ScreenLayout)>,
    /// A sign that a program's own output was held back while `clear` printed into the same pipe.
    pub is_cleared_twice: bool,
}

impl<R: BufRead> TerminalLog<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            ready: VecDeque::new(),
            line_number: 1,
            playback: None,
            is_cleared_twice: false,
        }
    }

    pub fn read(&mut self) -> Result<Option<Printed>> {
        while self.ready.is_empty() {
            if let Some((playback, scene)) = &mut self.playback
                && let Some(shot) = playback.next_shot()?
            {
                self.ready.extend(scene.lines_of(shot));
                playback.add_work(&self.ready);
                continue;
            }

            let part = self.read_part();
            let part = part.map_err(|cause| Error::io("read", "it", &cause))?;
            if !self.add_part(part)? {
                return Ok(None);
            }
        }
        Ok(self.ready.pop_front())
    }

    /// What was guessed about the screens so far.
    pub fn guesses(&self) -> Vec<Guess> {
        let Some((playback, scene)) = &self.playback else {
            return Vec::new();
        };

        let mut guesses = Vec::new();
        if playback.emulator.screen.has_partial_frames {
            guesses.push(Guess::Frames);
        }
        if scene.is_size_guessed {
            guesses.push(Guess::Size);
        }
        if scene
            .painting
            .as_ref()
            .is_some_and(|painting| painting.has_many_shades)
        {
            guesses.push(Guess::Colors);
        }
        guesses
    }

    /// Whether the live cells are known only by having the rarer colour.
    pub fn guesses_live_color(&self) -> bool {
        let painting = self
            .playback
            .as_ref()
            .and_then(|(_, scene)| scene.painting.as_ref());
        painting.is_some_and(|painting| painting.is_guessed)
    }

    /// It ends with a line, if that is near. Empty at the end of the text.
    fn read_part(&mut self) -> io::Result<String> {
        let mut bytes = Vec::new();
        self.input
            .by_ref()
            .take(PART_BYTES)
            .read_to_end(&mut bytes)?;

        for end in [b'\n', b']'] {
            if !bytes.is_empty() && !bytes.ends_with(b"\n") {
                let mut rest = self.input.by_ref().take(MAX_LINE_BYTES);
                rest.read_until(end, &mut bytes)?;
            }
        }
        Ok(decode(&bytes).into_owned())
    }

    /// Returns false if there is no more to read.
    fn add_part(&mut self, text: String) -> Result<bool> {
        // A zero byte is a sign that this is no text, which the screen would hide.
        let has_codes = text.contains(CONTROL_CODES) && !text.contains('\0');
        self.is_cleared_twice |=
            has_codes && CLEARED_TWICE.iter().any(|codes| text.contains(codes));

        match &mut self.playback {
            Some((playback, _)) if text.is_empty() => return Ok(playback.finish()),
            Some((playback, _)) => playback.add(text),
            None if text.is_empty() => return Ok(false),
            None if has_codes => {
                let scene = scene_of(text.clone())?;
                let mut playback = LogPlayer::new(self.line_number);
                playback.add(text);
                self.playback = Some((playback, scene));
            }
            None => self.add_plain_lines(&text),
        }
        Ok(true)
    }

    fn add_plain_lines(&mut self, text: &str) {
        for line in Lines::new(text) {
            self.ready.push_back(Printed::Line {
                number: self.line_number,
                text: line.text.into(),
            });
            self.line_number += 1;
        }
        if !text.ends_with(['\n', '\r']) {
            self.line_number -= 1;
        }
    }
}

fn scene_of(text: String) -> Result<ScreenLayout> {
    let mut playback = LogPlayer::new(1);
    let mut survey = ScreenSurvey::default();

    playback.add(text);
    loop {
        while let Some(shot) = playback.next_shot()? {
            survey.add(&shot);
        }
        if !playback.finish() {
            return survey.finish(playback.emulator.screen.is_addressed);
        }
    }
}

/// Text that is being played on a terminal.
struct LogPlayer {
    parser: Parser,
    emulator: Emulator,
    unplayed: std::vec::IntoIter<u8>,
    allowed_work: u64,
}

impl LogPlayer {
    fn new(line_number: usize) -> Self {
        Self {
            parser: Parser::new(),
            emulator: Emulator::new(line_number),
            unplayed: Vec::new().into_iter(),
            allowed_work: FREE_WORK,
        }
    }

    /// All the text before must have been played.
    fn add(&mut self, text: String) {
        self.allowed_work += WORK_FOR_A_BYTE * text.len() as u64;
        self.unplayed = text.into_bytes().into_iter();
    }

    /// Counts the lines that a screen became, since dead cells are filled in around what was drawn.
    fn add_work(&mut self, lines: &VecDeque<Printed>) {
        for text in lines.iter().filter_map(Printed::text) {
            self.emulator.screen.work += text.len() as u64;
        }
    }

    /// It goes a byte at a time, since each byte may give a whole screen.
    fn next_shot(&mut self) -> Result<Option<Screenshot>> {
        loop {
            if self.emulator.screen.work > self.allowed_work {
                return Err(Error::limit(
                    "its control codes draw far more than its size accounts for; \
                     print each board in full",
                ));
            }
            if let Some(shot) = self.emulator.screen.shots.pop_front() {
                cancel::check()?;
                return Ok(Some(shot));
            }

            let Some(byte) = self.unplayed.next() else {
                return Ok(None);
            };
            self.parser.advance(&mut self.emulator, &[byte]);
        }
    }

    /// Ends the last frame. Returns false if there was none.
    fn finish(&mut self) -> bool {
        self.emulator.screen.end_frame();
        !self.emulator.screen.shots.is_empty()
    }
}
