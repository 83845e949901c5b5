//! The command of `verify --run`: starting it once for each board, within bounds of time and memory.
//!
//! Only the command line can name a program. The library, and so a recipe or a manifest, cannot.

mod capture;
mod descendants;

use std::io::Write;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use lifegif::Answer;

use self::capture::Capture;
use self::descendants::Descendants;
use crate::console::{Console, shown};
use crate::failure::Failure;
use crate::signals;

const TIME_LIMIT: Duration = Duration::from_secs(10);
const WAIT_BETWEEN_CHECKS: Duration = Duration::from_millis(1);

/// The output may take this much, which has room for the 25 bytes a cell of numpy's `savetxt`.
const OUTPUT_BYTES: usize = 1 << 20;
const OUTPUT_BYTES_PER_CELL: usize = 32;
/// This much is kept from the end of standard error.
const ERROR_BYTES: usize = 8 << 10;

/// Words that a shell would act on.
const SHELL_OPERATORS: [&str; 6] = ["|", "&&", "||", ";", "<", ">"];

/// Somebody's Life program.
pub struct Program {
    name: String,
    arguments: Vec<String>,
    descendants: Descendants,
    /// Whether it prints a list of live cells, which for an empty board is nothing.
    pub prints_coords: bool,
}

/// Why a run ended.
enum Ending {
    Exited(ExitStatus),
    Stopped(String),
}

impl Program {
    /// Splits a command line into words, as a shell does. Nothing is expanded.
    pub fn new(line: &str, console: &Console) -> Result<Self, Failure> {
        // On Windows a backslash is part of a path.
        let escaped = if cfg!(windows) {
            line.replace('\\', "\\\\")
        } else {
            line.into()
        };
        let Some(words) = shlex::split(&escaped) else {
            return Err(Failure::new("--run has a quote that is never closed"));
        };
        let Some((name, arguments)) = words.split_first() else {
            return Err(Failure::new(
                "--run needs a command, such as 'python life.py'",
            ));
        };

        if let Some(operator) = arguments
            .iter()
            .find(|word| SHELL_OPERATORS.contains(&word.as_str()))
        {
            console.warn(format_args!(
                "--run starts no shell, so {operator} is only an argument; for a shell, use sh -c"
            ));
        }
        Ok(Self {
            name: name.clone(),
            arguments: arguments.to_vec(),
            descendants: Descendants::adopt(),
            prints_coords: false,
        })
    }

    /// Runs it on one board, and calls `tick` often meanwhile. Nothing that it started outlives this.
    pub fn answer(&self, board: &[Vec<bool>], tick: impl FnMut()) -> Result<Answer, Failure> {
        let cell_count: usize = board.iter().map(Vec::len).sum();
        let mut child = self.start()?;

        send(&mut child, board);
        let output = Capture::start(
            child.stdout.take(),
            OUTPUT_BYTES + OUTPUT_BYTES_PER_CELL * cell_count,
        );
        let errors = Capture::start(child.stderr.take(), ERROR_BYTES);

        let ending = wait(&mut child, &output, tick);
        self.descendants.kill_all(&mut child);

        let output = output.finish();
        let errors = String::from_utf8_lossy(&errors.finish()).into_owned();
        let with_errors = |remark: &str| {
            format!("{}\n{remark}", errors.trim_end())
                .trim_start()
                .to_string()
        };

        let is_silent = output.is_empty() && !self.prints_coords;

        Ok(match ending {
            Ending::Exited(status) if !status.success() => {
                Answer::Crash(with_errors(&format!("it ended with {status}")))
            }
            Ending::Exited(_) if is_silent && !errors.trim().is_empty() => Answer::Crash(
                with_errors("it printed that on standard error, and nothing on standard output"),
            ),
            Ending::Exited(_) => Answer::Output(output),
            Ending::Stopped(reason) => Answer::Hang(with_errors(&reason)),
        })
    }

    fn start(&self) -> Result<Child, Failure> {
        let mut command = Command::new(&self.name);
        command.args(&self.arguments);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        Descendants::keep_together(&mut command);

        command.spawn().map_err(|cause| {
            let name = shown(&self.name);
            let is_file_here = std::path::Path::new(&self.name).is_file();
            let advice = if is_file_here && !self.name.contains('/') {
                format!("; write ./{name}, or put its interpreter first")
            } else if is_file_here {
                "; compile it, make it executable, or put its interpreter first".into()
            } else {
                String::new()
            };
            Failure::new(format!("cannot start {name}: {cause}{advice}"))
        })
    }
}

/// Writes on another thread, since the program may print before it reads, or never read.
fn send(child: &mut Child, board: &[Vec<bool>]) {
    let mut text = String::new();
    for row in board {
        text.extend(row.iter().map(|&is_alive| if is_alive { '1' } else { '0' }));
        text.push('\n');
    }

    if let Some(mut input) = child.stdin.take() {
        // A program that does not read its board is judged by what it prints.
        thread::spawn(move || input.write_all(text.as_bytes()));
    }
}

fn wait(child: &mut Child, output: &Capture, mut tick: impl FnMut()) -> Ending {
    let started = Instant::now();

    loop {
        if output.has_overflowed() {
            return Ending::Stopped(
                "it was stopped, since it prints far more than a board; print one, and exit".into(),
            );
        }
        match child.try_wait() {
            Ok(Some(status)) => return Ending::Exited(status),
            Ok(None) => {}
            Err(cause) => return Ending::Stopped(format!("it could not be waited for: {cause}")),
        }
        if started.elapsed() > TIME_LIMIT || signals::interrupted() {
            return Ending::Stopped(format!(
                "it was stopped after {} seconds; look for a loop that never ends, and print one board only",
                TIME_LIMIT.as_secs()
            ));
        }

        tick();
        thread::sleep(WAIT_BETWEEN_CHECKS);
    }
}
