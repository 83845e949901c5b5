//! The terminal, taken over for as long as a [`Terminal`] lives.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use crossterm::event::{self, Event};
use crossterm::style::{Print, ResetColor, SetBackgroundColor, SetForegroundColor};
use crossterm::terminal::{self, BeginSynchronizedUpdate, EndSynchronizedUpdate};
use crossterm::{cursor, execute, queue};

use super::glyphs::{GlyphSet, PictureArea, ScreenCharacter};
use super::job_control::JobControl;
use super::keys::{self, KeyAction};
use crate::colors::ColorSupport;
use crate::{console, signals};

/// For a terminal that does not tell its size: 80x24, less the status line.
const DEFAULT_AREA: PictureArea = PictureArea {
    columns: 80,
    rows: 23,
};

/// The terminal in raw mode, on its alternate screen. Dropping this restores it.
pub struct Terminal {
    colors: ColorSupport,
    /// From a thread of its own: once the terminal is closed, reading it never returns.
    events: Receiver<Event>,
    /// What is on the screen. Only lines that change are sent again, so nothing flickers.
    lines: Vec<Vec<ScreenCharacter>>,
    job_control: JobControl,
    /// False while the shell has it.
    is_taken: bool,
}

/// The width and height in cells that the window holds in half blocks.
pub fn window_in_cells() -> (u32, u32) {
    GlyphSet::HalfBlocks.dots_in(picture_area())
}

/// All of the window but the status line.
pub fn picture_area() -> PictureArea {
    match terminal::size() {
        Ok((columns, rows)) if columns > 0 && rows > 0 => PictureArea {
            columns: columns.into(),
            rows: u32::from(rows - 1).max(1),
        },
        _ => DEFAULT_AREA,
    }
}

impl Terminal {
    pub fn take_over() -> io::Result<Self> {
        // Made first, so that a failure below drops it and restores the terminal.
        let (sender, events) = mpsc::channel();
        let mut taken = Self {
            colors: ColorSupport::of_stdout(),
            events,
            lines: Vec::new(),
            job_control: JobControl::start(),
            is_taken: false,
        };

        // Without a keyboard, the animation still plays.
        let has_keyboard = taken.enter()?;
        if has_keyboard {
            thread::Builder::new().spawn(move || forward_events(&sender))?;
        }
        Ok(taken)
    }

    /// Gives the terminal back and stops the process. Takes it over again after `fg`.
    pub fn suspend(&mut self) -> io::Result<()> {
        if !self.job_control.can_stop() {
            return Ok(());
        }

        self.restore();
        self.job_control.stop();

        // `kill` wakes a stopped job only for it to end, and the shell keeps the terminal.
        if !signals::interrupted() {
            self.enter()?;
        }
        Ok(())
    }

    /// Switches to raw mode and a blank screen. False if there is no keyboard to read.
    fn enter(&mut self) -> io::Result<bool> {
        self.is_taken = true;
        self.lines.clear();

        let has_keyboard = terminal::enable_raw_mode().is_ok();
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide
        )?;
        Ok(has_keyboard)
    }

    fn restore(&mut self) {
        if !self.is_taken {
            return;
        }
        self.is_taken = false;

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

    pub fn has_color(&self) -> bool {
        self.colors != ColorSupport::None
    }

    /// Whether the screen has lost what was drawn on it.
    pub fn needs_drawing(&self) -> bool {
        self.lines.is_empty()
    }

    /// Fills the screen with these lines.
    pub fn draw(&mut self, lines: Vec<Vec<ScreenCharacter>>) -> io::Result<()> {
        if lines == self.lines {
            return Ok(());
        }

        let mut codes = Vec::new();
        queue!(codes, BeginSynchronizedUpdate)?;
        for (row, line) in lines.iter().enumerate() {
            if self.lines.get(row) != Some(line) {
                queue!(codes, cursor::MoveTo(0, row as u16))?;
                self.queue_line(&mut codes, line)?;
            }
        }
        queue!(codes, EndSynchronizedUpdate)?;

        self.lines = lines;
        console::print(&codes)
    }

    /// Adds a line's text to `codes`, setting the colours only where they change.
    fn queue_line(&self, codes: &mut Vec<u8>, line: &[ScreenCharacter]) -> io::Result<()> {
        for run in line.chunk_by(ScreenCharacter::has_colors_of) {
            if self.has_color() {
                let foreground = self.colors.nearest(run[0].foreground);
                let background = self.colors.nearest(run[0].background);
                queue!(codes, SetForegroundColor(foreground))?;
                queue!(codes, SetBackgroundColor(background))?;
            }

            let text: String = run.iter().map(|glyph| glyph.symbol).collect();
            queue!(codes, Print(text))?;
        }
        Ok(())
    }

    /// Waits at most this long for a key. Any other event ends the wait early.
    ///
    /// SIGTSTP counts as Ctrl-Z.
    pub fn next_key(&mut self, timeout: Duration) -> Option<KeyAction> {
        if self.job_control.is_stop_wanted() {
            return Some(KeyAction::Suspend);
        }

        match self.events.recv_timeout(timeout) {
            Ok(Event::Key(key)) => return keys::action_of(key),
            // What the screen now shows is unknown, so all of it is to be drawn again.
            Ok(Event::Resize(..)) => self.lines.clear(),
            Ok(_) | Err(RecvTimeoutError::Timeout) => {}
            // No key will ever come, but the wait still sets the pace.
            Err(RecvTimeoutError::Disconnected) => thread::sleep(timeout),
        }
        None
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.restore();
    }
}

fn forward_events(sender: &Sender<Event>) {
    while let Ok(event) = event::read() {
        if sender.send(event).is_err() {
            break;
        }
    }
}
