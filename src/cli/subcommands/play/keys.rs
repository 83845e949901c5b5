//! The player's keys, and the words that tell of them.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

pub const HELP: &str = "\
Keys:
  space    Pause, or go on
  . ,      Step forwards, step back
  + -      Faster, slower
  arrows   Pan
  i o      Zoom in to larger cells, zoom out to the density of cells
  0        Return to the planned view
  ?        Show the keys in the status line
  Ctrl-Z   Suspend, on Unix
  q        Quit

Into a pipe, it prints plain text frames.";

/// Fits in 80 columns.
pub const ALL_HINTS: &str =
    "space pause  ,/. step  +/- speed  arrows pan  i/o zoom  0 reset view  q quit";

/// The status line has the first of these that fits.
pub const HINTS: [&str; 3] = [
    ALL_HINTS,
    "arrows pan  i/o zoom  ? keys  q quit",
    "? keys  q quit",
];

/// What a key asks of the player.
pub enum KeyAction {
    Pause,
    Step,
    StepBack,
    Faster,
    Slower,
    /// Each is -1, 0 or 1.
    Pan {
        right: i64,
        down: i64,
    },
    ZoomIn,
    ZoomOut,
    ResetView,
    ShowKeys,
    Suspend,
    Quit,
    Interrupt,
}

pub fn action_of(key: KeyEvent) -> Option<KeyAction> {
    // Windows reports a key's release as well as its press.
    if key.kind == KeyEventKind::Release {
        return None;
    }

    let with_control = key.modifiers.contains(KeyModifiers::CONTROL);
    match key.code {
        KeyCode::Char('c') if with_control => Some(KeyAction::Interrupt),
        KeyCode::Char('z') if with_control => Some(KeyAction::Suspend),
        KeyCode::Char('q' | 'Q') | KeyCode::Esc => Some(KeyAction::Quit),
        KeyCode::Char(' ') => Some(KeyAction::Pause),
        KeyCode::Char('.') => Some(KeyAction::Step),
        KeyCode::Char(',') => Some(KeyAction::StepBack),
        KeyCode::Char('+' | '=') => Some(KeyAction::Faster),
        KeyCode::Char('-' | '_') => Some(KeyAction::Slower),
        KeyCode::Left => Some(KeyAction::Pan { right: -1, down: 0 }),
        KeyCode::Right => Some(KeyAction::Pan { right: 1, down: 0 }),
        KeyCode::Up => Some(KeyAction::Pan { right: 0, down: -1 }),
        KeyCode::Down => Some(KeyAction::Pan { right: 0, down: 1 }),
        KeyCode::Char('i' | 'I') => Some(KeyAction::ZoomIn),
        KeyCode::Char('o' | 'O') => Some(KeyAction::ZoomOut),
        KeyCode::Char('0') | KeyCode::Home => Some(KeyAction::ResetView),
        KeyCode::Char('?') => Some(KeyAction::ShowKeys),
        _ => None,
    }
}
