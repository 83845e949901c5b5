//! Printing. Results go to standard output; all that is said about them goes to standard error.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use clap::ArgMatches;
use crossterm::style::Color;
pub use lifegif::cli_support::counted;
use lifegif::cli_support::printable;
use serde_json::Value as Json;

pub use crate::shell::command_line;

pub struct Console {
    pub quiet: bool,
    pub json: bool,
}

impl Console {
    pub fn new(matches: &ArgMatches) -> Self {
        let is_set = |flag: &str| matches!(matches.try_get_one(flag), Ok(Some(true)));
        Self {
            quiet: is_set("quiet"),
            json: is_set("json"),
        }
    }

    pub fn say(&self, line: impl Display) {
        if !self.quiet {
            // There is nowhere left to report a failure to report.
            let _ = writeln!(io::stderr(), "{line}");
        }
    }

    pub fn warn(&self, warnings: &[String]) {
        warnings
            .iter()
            .for_each(|warning| self.say(format_args!("warning: {warning}")));
    }

    /// Prints the result for scripts, if `--json` asks for it.
    pub fn report(&self, result: Json) -> io::Result<()> {
        if self.json {
            print(format!("{result}\n").as_bytes())
        } else {
            Ok(())
        }
    }
}

pub fn error(message: impl Display) {
    // A message may run to a second line. Nothing else in it may act on the terminal.
    let lines: Vec<String> = message.to_string().split('\n').map(printable).collect();
    let _ = writeln!(io::stderr(), "error: {}", lines.join("\n"));
}

pub fn print(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes).and_then(|()| out.flush())
}

/// A path or an argument, with nothing in it that a terminal would act on.
pub fn shown(text: impl Display) -> String {
    printable(&text.to_string())
}

/// The colours that standard output can show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Colors {
    None,
    Indexed,
    Full,
}

impl Colors {
    pub fn of_stdout() -> Self {
        let variable = |name: &str| std::env::var(name).unwrap_or_default();
        match variable("COLORTERM").as_str() {
            _ if !io::stdout().is_terminal()
                || !variable("NO_COLOR").is_empty()
                || variable("TERM") == "dumb" =>
            {
                Self::None
            }
            "truecolor" | "24bit" => Self::Full,
            _ if cfg!(windows) => Self::Full,
            _ => Self::Indexed,
        }
    }

    /// The nearest that the terminal has.
    pub fn nearest(self, [r, g, b, alpha]: [u8; 4]) -> Color {
        // xterm's 256: a cube of six levels from 16 on, and 24 greys from 232 on.
        const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
        match self {
            _ if alpha == 0 => Color::Reset,
            Self::None => Color::Reset,
            Self::Full => Color::Rgb { r, g, b },
            Self::Indexed => {
                let steps = [r, g, b].map(|value| {
                    (0..6u8)
                        .min_by_key(|&step| LEVELS[usize::from(step)].abs_diff(value))
                        .unwrap_or(0)
                });
                let grey = (((u16::from(r) + u16::from(g) + u16::from(b)) / 3).saturating_sub(3)
                    / 10)
                    .min(23) as u8;
                let cube = (
                    16 + 36 * steps[0] + 6 * steps[1] + steps[2],
                    steps.map(|step| LEVELS[usize::from(step)]),
                );
                let distance = |(_, color): &(u8, [u8; 3])| {
                    color
                        .iter()
                        .zip([r, g, b])
                        .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
                        .sum::<u32>()
                };
                Color::AnsiValue(
                    std::cmp::min_by_key(cube, (232 + grey, [8 + 10 * grey; 3]), distance).0,
                )
            }
        }
    }
}
