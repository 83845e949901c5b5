//! Showing each frame on the terminal for its time, and obeying the keys meanwhile.

use lifegif::cli_support::Explorer;

use super::glyphs::{self, PictureArea, ScreenCharacter};
use super::keys::{self, KeyAction};
use super::pace::Pace;
use super::steering::Steering;
use super::terminal::{self, Terminal};
use crate::failure::Failure;
use crate::signals;

/// Where to go from the frame on show.
enum Move {
    Forward,
    Back,
    Quit,
}

/// Takes the terminal over until the last frame has been shown, or the user quits.
pub fn play(explorer: &mut Explorer<'_>) -> Result<(), Failure> {
    let mut player = Player {
        explorer,
        terminal: Terminal::take_over()?,
        pace: Pace::new(),
        steering: Steering::default(),
        shows_keys: false,
    };

    loop {
        match player.hold_frame()? {
            Move::Forward => {
                if !player.explorer.forward()? {
                    return Ok(());
                }
            }
            Move::Back => {
                player.explorer.back()?;
            }
            Move::Quit => return Ok(()),
        }
    }
}

struct Player<'a, 'job> {
    explorer: &'a mut Explorer<'job>,
    terminal: Terminal,
    pace: Pace,
    steering: Steering,
    /// Whether the keys take the place of the status.
    shows_keys: bool,
}

impl Player<'_, '_> {
    /// Stays on a frame until its time is over, or a key or a signal ends it.
    fn hold_frame(&mut self) -> Result<Move, Failure> {
        self.pace.begin_frame(self.explorer.frame().duration());

        // A view of a large universe is costly, so it is drawn only when something has changed.
        let mut drawn_area = None;

        while !signals::interrupted() {
            let area = terminal::picture_area();
            if drawn_area != Some(area) || self.terminal.needs_drawing() {
                self.draw(area)?;
                drawn_area = Some(area);
            }

            if let Some(action) = self.terminal.next_key(self.pace.next_wait()) {
                if let Some(next) = self.obey(action, area)? {
                    return Ok(next);
                }
                drawn_area = None;
            }
            if self.pace.is_frame_over() {
                break;
            }
        }

        // After a signal, this is where the job notices it and is cancelled.
        Ok(Move::Forward)
    }

    /// Gives a move if the key ends the frame.
    fn obey(&mut self, action: KeyAction, area: PictureArea) -> Result<Option<Move>, Failure> {
        let showed_keys = self.shows_keys;
        self.shows_keys = false;

        match action {
            KeyAction::Quit => return Ok(Some(Move::Quit)),
            KeyAction::Step => {
                self.pace.pause();
                return Ok(Some(Move::Forward));
            }
            KeyAction::StepBack => {
                self.pace.pause();
                return Ok(Some(Move::Back));
            }
            KeyAction::Pause => self.pace.toggle_pause(),
            KeyAction::Faster => self.pace.faster(),
            KeyAction::Slower => self.pace.slower(),
            KeyAction::Pan { right, down } => self.steering.pan(right, down, self.explorer, area),
            KeyAction::ZoomIn => self.steering.zoom_in(self.explorer),
            KeyAction::ZoomOut => self.steering.zoom_out(self.explorer),
            KeyAction::ResetView => self.steering = Steering::default(),
            KeyAction::ShowKeys => self.shows_keys = !showed_keys,
            KeyAction::Suspend => self.terminal.suspend()?,
            KeyAction::Interrupt => signals::interrupt(),
        }
        Ok(None)
    }

    /// Shows the frame above a status line.
    fn draw(&mut self, area: PictureArea) -> Result<(), Failure> {
        let in_color = self.terminal.has_color();
        let mut lines = if self.steering.is_planned_view() {
            glyphs::lay_out(self.explorer.frame(), area, in_color)
        } else {
            self.steering.draw(self.explorer, area, in_color)?
        };

        let columns = area.columns as usize;
        let text = if self.shows_keys {
            format!("{:columns$}", keys::ALL_HINTS)
        } else {
            with_hints(&self.status(&lines, area), columns)
        };
        lines.push(
            text.chars()
                .take(columns)
                .map(ScreenCharacter::plain)
                .collect(),
        );

        Ok(self.terminal.draw(lines)?)
    }

    fn status(&self, picture: &[Vec<ScreenCharacter>], area: PictureArea) -> String {
        let frame = self.explorer.frame();
        let mut parts = vec![
            format!("generation {}", frame.generation()),
            format!("population {}", frame.population()),
        ];

        parts.extend(self.pace.remark());
        parts.extend(self.steering.remarks(self.explorer));
        parts.extend(self.cropping_remark(picture, area).map(String::from));
        parts.join("  ")
    }

    /// What the status line says of cells that are not on the screen.
    fn cropping_remark(
        &self,
        picture: &[Vec<ScreenCharacter>],
        area: PictureArea,
    ) -> Option<&'static str> {
        let frame = self.explorer.frame();
        let is_blank = picture.iter().flatten().all(|glyph| glyph.symbol == ' ');
        let is_out_of_view = is_blank && frame.population() > 0;
        let is_planned_view = self.steering.is_planned_view();

        if is_out_of_view && is_planned_view {
            Some("out of view; try --follow")
        } else if is_out_of_view {
            Some("out of view; 0 resets")
        } else if is_planned_view && glyphs::is_cropped(frame, area) {
            Some("cropped")
        } else {
            None
        }
    }
}

/// The status at the left and, as far as there is room, the keys at the right.
fn with_hints(status: &str, columns: usize) -> String {
    let room = columns.saturating_sub(status.len());
    let fitting = keys::HINTS.into_iter().find(|hints| hints.len() < room);
    let hints = fitting.unwrap_or_default();

    format!("{status}{hints:>room$}")
}
