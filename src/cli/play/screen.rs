//! The terminal, taken over for as long as a [`Screen`] lives.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::style::{Print, ResetColor, SetBackgroundColor, SetForegroundColor};
use crossterm::terminal::{self, BeginSynchronizedUpdate, EndSynchronizedUpdate};
use crossterm::{cursor, execute, queue};
use lifegif::Frame;

use super::glyphs::{Glyph, lay_out};
use crate::console::{self, Colors};

const HINTS: &str = "space pause  . step  +/- speed  q quit";

pub enum Key {
    Pause,
    Step,
    /// Doublings.
    Speed(i32),
    Quit,
    Interrupt,
}

pub struct Screen {
    colors: Colors,
    /// From a thread of its own: once the terminal is closed, reading it never returns.
    events: Receiver<Event>,
    /// What is on the screen. Only lines that change are sent again, so nothing flickers.
    lines: Vec<Vec<Glyph>>,
}

/// Columns, and rows above the status line.
fn picture_size() -> (u32, u32) {
    let (columns, rows) = terminal::size()
        .ok()
        .filter(|&(columns, rows)| columns > 0 && rows > 0)
        .unwrap_or((80, 24));
    (columns.into(), u32::from(rows - 1).max(1))
}

impl Screen {
    /// The cells that the window holds in half blocks.
    pub fn dots() -> (u32, u32) {
        let (columns, rows) = picture_size();
        (columns, 2 * rows)
    }

    pub fn take_over() -> io::Result<Self> {
        let (sender, events) = mpsc::channel();
        let screen = Self {
            colors: Colors::of_stdout(),
            events,
            lines: Vec::new(),
        };
        if terminal::enable_raw_mode().is_ok() {
            std::thread::Builder::new().spawn(move || {
                while event::read().is_ok_and(|event| sender.send(event).is_ok()) {}
            })?;
        }
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide
        )?;
        Ok(screen)
    }

    pub fn draw(&mut self, frame: &Frame, status: &str) -> io::Result<()> {
        let (columns, rows) = picture_size();
        let (mut lines, cropped) = lay_out(frame, columns, rows, self.colors != Colors::None);
        let is_lost =
            frame.population() > 0 && lines.iter().flatten().all(|glyph| glyph.symbol == ' ');
        let status = format!(
            "{status}{}",
            if is_lost {
                "  out of view; try --follow"
            } else if cropped {
                "  cropped"
            } else {
                ""
            }
        );
        let room = (columns as usize).saturating_sub(status.len());
        let hints = if room > HINTS.len() { HINTS } else { "" };
        lines.push(
            format!("{status}{hints:>room$}")
                .chars()
                .take(columns as usize)
                .map(Glyph::text)
                .collect(),
        );
        if lines == self.lines {
            return Ok(());
        }
        let mut out = Vec::new();
        queue!(out, BeginSynchronizedUpdate)?;
        for (row, line) in lines
            .iter()
            .enumerate()
            .filter(|&(row, line)| self.lines.get(row) != Some(line))
        {
            queue!(out, cursor::MoveTo(0, row as u16))?;
            for run in line.chunk_by(|a, b| (a.ink, a.paper) == (b.ink, b.paper)) {
                if self.colors != Colors::None {
                    let (ink, paper) = (
                        self.colors.nearest(run[0].ink),
                        self.colors.nearest(run[0].paper),
                    );
                    queue!(out, SetForegroundColor(ink), SetBackgroundColor(paper))?;
                }
                queue!(
                    out,
                    Print(run.iter().map(|glyph| glyph.symbol).collect::<String>())
                )?;
            }
        }
        queue!(out, EndSynchronizedUpdate)?;
        self.lines = lines;
        console::print(&out)
    }

    pub fn next_key(&mut self, within: Duration) -> Option<Key> {
        let key = match self.events.recv_timeout(within) {
            Ok(Event::Key(key)) if key.kind != KeyEventKind::Release => key,
            Ok(Event::Resize(..)) => {
                self.lines.clear();
                return None;
            }
            Err(RecvTimeoutError::Disconnected) => {
                std::thread::sleep(within);
                return None;
            }
            _ => return None,
        };
        match key.code {
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                Some(Key::Interrupt)
            }
            KeyCode::Char('q' | 'Q') | KeyCode::Esc => Some(Key::Quit),
            KeyCode::Char(' ') => Some(Key::Pause),
            KeyCode::Char('.') => Some(Key::Step),
            KeyCode::Char('+' | '=') => Some(Key::Speed(1)),
            KeyCode::Char('-' | '_') => Some(Key::Speed(-1)),
            _ => None,
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // If the terminal is gone, there is nothing left to restore.
        let _ = execute!(
            io::stdout(),
            ResetColor,
            cursor::Show,
            terminal::EnableLineWrap,
            terminal::LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}
