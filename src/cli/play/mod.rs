//! `play`: the universe live in the terminal, or as plain text into a pipe.

mod glyphs;
mod screen;

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use clap::ArgMatches;
use lifegif::{Frame, Summary};

use self::screen::{Key, Screen};
use crate::console::{self, Console};
use crate::failure::Failure;
use crate::{options, render, signals};

/// The longest that a signal goes unseen.
const LOOK_UP_EVERY: Duration = Duration::from_millis(50);

/// `+` and `-` double or halve the speed, up to this many times.
const MAX_DOUBLINGS: i32 = 7;

pub fn play(matches: &ArgMatches, console: &Console) -> Result<(), Failure> {
    let animation = options::animation(matches, options::path(matches, "source"))?;
    let carry_on =
        |_| if signals::interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let export = render::with_records(animation.export(), matches).on_progress(carry_on);
    let on_terminal =
        io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
    let given = |name: &str| matches.contains_id(name);
    // A set number of frames into a pipe is wanted at once; an endless run would flood it.
    let is_paced = on_terminal || !given("frames") || given("delay") || given("fps");
    let run = || -> Result<Summary, Failure> {
        let mut player =
            Player { on_terminal, is_paced, screen: None, due: Instant::now(), paused: false, doublings: 0 };
        let mut trouble = Ok(());
        let summary = export.play(on_terminal.then(Screen::dots), |frame| {
            player.show(frame).unwrap_or_else(|error| {
                trouble = Err(error);
                ControlFlow::Break(())
            })
        });
        trouble?;
        Ok(summary?)
    };
    if on_terminal {
        signals::catch_terminal_signals();
    }
    let summary = if on_terminal || render::has_records(matches) { signals::deferred(run) } else { run() }?;
    console.warn(summary.warnings());
    let seed = summary.seed().map(|seed| format!("seed {seed}, ")).unwrap_or_default();
    let size = summary.size().map(|(width, height)| format!("{width}x{height} cells, ")).unwrap_or_default();
    console.say(format_args!("{seed}{size}stopped at generation {}", summary.generations().1));
    Ok(())
}

struct Player {
    on_terminal: bool,
    is_paced: bool,
    /// Taken over with the first frame, so that a refusal before it prints as usual.
    screen: Option<Screen>,
    /// When the frame on show is over.
    due: Instant,
    paused: bool,
    doublings: i32,
}

impl Player {
    fn show(&mut self, frame: &Frame) -> io::Result<ControlFlow<()>> {
        if !self.on_terminal {
            console::print(glyphs::plain_text(frame).as_bytes())?;
        } else if self.screen.is_none() {
            self.screen = Some(Screen::take_over()?);
        }
        let length = |doublings: i32| frame.duration().mul_f64(0.5f64.powi(doublings));
        // Counting from the last deadline keeps the pace even; after a stall it does not race to catch up.
        let mut start = if self.due.elapsed() < LOOK_UP_EVERY { self.due } else { Instant::now() };
        while self.is_paced && !signals::interrupted() {
            self.due = start + length(self.doublings);
            let left = if self.paused {
                LOOK_UP_EVERY
            } else {
                self.due.saturating_duration_since(Instant::now()).min(LOOK_UP_EVERY)
            };
            match self.wait(frame, left)? {
                Some(Key::Quit) => return Ok(ControlFlow::Break(())),
                Some(Key::Interrupt) => signals::interrupt(),
                Some(Key::Pause) => (self.paused, start) = (!self.paused, Instant::now()),
                Some(Key::Step) => {
                    self.paused = true;
                    break;
                }
                Some(Key::Speed(change)) => {
                    self.doublings = (self.doublings + change).clamp(-MAX_DOUBLINGS, MAX_DOUBLINGS)
                }
                None if !self.paused && Instant::now() >= self.due => break,
                None => {}
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Brings the screen up to date, then waits this long for a key.
    fn wait(&mut self, frame: &Frame, time: Duration) -> io::Result<Option<Key>> {
        let Some(screen) = &mut self.screen else {
            std::thread::sleep(time);
            return Ok(None);
        };
        let speed = match self.doublings {
            _ if self.paused => "  paused".into(),
            0 => String::new(),
            faster @ 1.. => format!("  speed x{}", 1 << faster),
            slower => format!("  speed 1/{}", 1 << -slower),
        };
        screen.draw(
            frame,
            &format!("generation {}  population {}{speed}", frame.generation(), frame.population()),
        )?;
        Ok(screen.next_key(time))
    }
}
