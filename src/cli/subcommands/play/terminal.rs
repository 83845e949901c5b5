//! The terminal, taken over for as long as a [`Terminal`] lives.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::style::{Print, ResetColor, SetBackgroundColor, SetForegroundColor};
use crossterm::terminal::{self, BeginSynchronizedUpdate, EndSynchronizedUpdate};
use crossterm::{cursor, execute, queue};
use lifegif::Frame;

use super::glyphs::{self, Glyph, GlyphLines, GlyphSet, PictureArea};
use crate::colors::ColorSupport;
use crate::console;

const KEY_HINTS: &str = "space pause  . step  +/- speed  q quit";

/// For a terminal that does not tell its size: 80x24, less the status line.
const DEFAULT_AREA: PictureArea = PictureArea {
    columns: 80,
    rows: 23,
};

/// What a key asks of the player.
pub enum KeyAction {
    Pause,
    Step,
    Faster,
    Slower,
    Quit,
    Interrupt,
}

/// The terminal in raw mode, on its alternate screen. Dropping this restores it.
pub struct Terminal {
    colors: ColorSupport,
    /// From a thread of its own: once the terminal is closed, reading it never returns.
    events: Receiver<Event>,
    /// What is on the screen. Only lines that change are sent again, so nothing flickers.
    lines: Vec<Vec<Glyph>>,
}

/// The width and height in cells that the window holds in half blocks.
pub fn window_in_cells() -> (u32, u32) {
    let area = picture_area();
    let width = area.columns * GlyphSet::HalfBlocks.dots_across();
    let height = area.rows * GlyphSet::HalfBlocks.dots_down();
    (width, height)
}

/// All of the window but the status line.
fn picture_area() -> PictureArea {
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
        let taken = Self {
            colors: ColorSupport::of_stdout(),
            events,
            lines: Vec::new(),
        };

        // Without a keyboard, the animation still plays.
        if terminal::enable_raw_mode().is_ok() {
            thread::Builder::new().spawn(move || forward_events(&sender))?;
        }
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide
        )?;
        Ok(taken)
    }

    /// Shows a frame above a status line.
    pub fn draw(&mut self, frame: &Frame, status: &str) -> io::Result<()> {
        let area = picture_area();
        let picture = glyphs::lay_out(frame, area, self.colors != ColorSupport::None);
        let status = format!("{status}{}", cropping_remark(frame, &picture));

        let mut lines = picture.lines;
        lines.push(status_line(&status, area.columns as usize));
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
    fn queue_line(&self, codes: &mut Vec<u8>, line: &[Glyph]) -> io::Result<()> {
        for run in line.chunk_by(Glyph::has_colors_of) {
            if self.colors != ColorSupport::None {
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
    pub fn next_key(&mut self, timeout: Duration) -> Option<KeyAction> {
        match self.events.recv_timeout(timeout) {
            Ok(Event::Key(key)) => return action_of(key),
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

fn forward_events(sender: &Sender<Event>) {
    while let Ok(event) = event::read() {
        if sender.send(event).is_err() {
            break;
        }
    }
}

fn action_of(key: KeyEvent) -> Option<KeyAction> {
    // Windows reports a key's release as well as its press.
    if key.kind == KeyEventKind::Release {
        return None;
    }

    let with_control = key.modifiers.contains(KeyModifiers::CONTROL);
    match key.code {
        KeyCode::Char('c') if with_control => Some(KeyAction::Interrupt),
        KeyCode::Char('q' | 'Q') | KeyCode::Esc => Some(KeyAction::Quit),
        KeyCode::Char(' ') => Some(KeyAction::Pause),
        KeyCode::Char('.') => Some(KeyAction::Step),
        KeyCode::Char('+' | '=') => Some(KeyAction::Faster),
        KeyCode::Char('-' | '_') => Some(KeyAction::Slower),
        _ => None,
    }
}

/// What the status line says of cells that are not on the screen.
fn cropping_remark(frame: &Frame, picture: &GlyphLines) -> &'static str {
    let mut glyphs = picture.lines.iter().flatten();
    let is_blank = glyphs.all(|glyph| glyph.symbol == ' ');

    if is_blank && frame.population() > 0 {
        "  out of view; try --follow"
    } else if picture.is_cropped {
        "  cropped"
    } else {
        ""
    }
}

/// The status at the left and, if there is room, the keys at the right.
fn status_line(status: &str, columns: usize) -> Vec<Glyph> {
    let room = columns.saturating_sub(status.len());
    let hints = if room > KEY_HINTS.len() {
        KEY_HINTS
    } else {
        ""
    };

    let text = format!("{status}{hints:>room$}");
    text.chars().take(columns).map(Glyph::plain).collect()
}
