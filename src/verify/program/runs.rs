//! Calling the program, reading its answers, and keeping count.

use super::answer::Answer;
use super::boards::MAX_CELLS;
use super::evidence::Reply;
use super::judge::Judge;
use super::layout::TextLayout;
use crate::board::{Board, BoardSize, Hints};
use crate::cancel;
use crate::error::{Error, Result};
use crate::input::contents::decode;
use crate::messages::printable;
use crate::options::Settings;
use crate::pattern::BoardFile;
use crate::spelling::without_marks;
use crate::verify::requirements::Requirements;

/// A test ends after this many runs, unless a small `--size` has taken nearly all of them.
const MAX_RUNS: u64 = 400;
const LEAST_RUNS_FOR_DIAGNOSIS: u64 = 40;
const MAX_HANGS: u64 = 3;

/// How much of a program's own text a message quotes.
const QUOTED_LINES: usize = 12;
const QUOTED_CHARACTERS: usize = 200;

pub struct ProgramRuns<'a> {
    program: &'a mut dyn FnMut(&Board) -> Answer,
    requirements: &'a Requirements,
    hints: Hints,
    max_memory: u64,
    pub layout: Option<TextLayout>,
    /// Whether the program tells live cells from dead ones by colour alone.
    guesses_colors: bool,
    has_printed_the_size: bool,
    pub count: u64,
    /// The size of each board that came back.
    pub answered_sizes: Vec<BoardSize>,
    pub hangs: u64,
    limit: u64,
}

impl<'a> ProgramRuns<'a> {
    pub fn new(
        program: &'a mut dyn FnMut(&Board) -> Answer,
        requirements: &'a Requirements,
        settings: &Settings,
    ) -> Self {
        Self {
            program,
            requirements,
            hints: Hints {
                live: settings.live.as_ref().map(|live| live.0.clone()),
                coords: settings.coords,
                ..Hints::default()
            },
            max_memory: settings.max_memory.0,
            layout: None,
            guesses_colors: false,
            has_printed_the_size: false,
            count: 0,
            answered_sizes: Vec::new(),
            hangs: 0,
            limit: MAX_RUNS,
        }
    }

    pub fn start_diagnosis(&mut self) {
        self.limit = MAX_RUNS.max(self.count + LEAST_RUNS_FOR_DIAGNOSIS);
    }

    /// How many more runs there may be.
    pub fn left(&self) -> u64 {
        if self.hangs >= MAX_HANGS {
            return 0;
        }
        self.limit.saturating_sub(self.count)
    }

    /// None once the runs are used up.
    pub fn run_if_affordable(&mut self, board: &Board) -> Result<Option<Reply>> {
        if self.left() == 0 {
            return Ok(None);
        }
        self.run(board).map(Some)
    }

    pub fn run(&mut self, board: &Board) -> Result<Reply> {
        let answer = (self.program)(board);
        cancel::check()?;
        self.count += 1;

        let reply = match answer {
            Answer::Cells(rows) => match Board::from_grid(&rows) {
                Ok(next) => Reply::Board(next),
                Err(error) => Reply::NoBoard(vec![error.message().into()]),
            },
            Answer::Output(bytes) => self.read_output(&bytes, board),
            Answer::NoBoard(text) => Reply::NoBoard(last_lines(&text)),
            Answer::Crash(text) => Reply::Crash(last_lines(&text)),
            Answer::Hang(text) => {
                self.hangs += 1;
                Reply::Crash(last_lines(&text))
            }
        };

        if let Reply::Board(next) = &reply {
            self.answered_sizes.push(next.size());
        }
        Ok(reply)
    }

    fn read_output(&mut self, bytes: &[u8], board: &Board) -> Reply {
        let text = decode(bytes);
        let size = board.size();

        if let Some(next) = self.layout.and_then(|layout| layout.read(&text, size)) {
            return Reply::Board(next);
        }

        let read = self.read_alone(bytes, size);
        self.has_printed_the_size |= read.as_ref().is_ok_and(|next| next.size() == size);

        if self.layout.is_none() {
            for next in self.possible_readings(board, read.as_ref().ok()) {
                self.layout = TextLayout::learn(&text, &next);
                if self.layout.is_some() {
                    return Reply::Board(next);
                }
            }
        }

        match read {
            Ok(next) => {
                let next = self.with_missing_size(next, size);
                Reply::Board(self.with_likelier_colors(board, next))
            }
            Err(_) if text.trim().is_empty() => Reply::Crash(vec!["it prints nothing".into()]),
            Err(error) if text.lines().count() >= 2 * size.height => {
                Reply::Unreadable(format!("print the next board only: {}", error.message()))
            }
            Err(error) if text.lines().count() >= size.height => {
                Reply::Unreadable(error.message().into())
            }
            Err(_) => {
                let mut lines = vec!["it prints no board, but:".into()];
                lines.extend(last_lines(&text));
                Reply::Crash(lines)
            }
        }
    }

    /// A board with little life may not show its size, or that each cell is two characters wide. It is
    /// taken to have the right size if the program has printed that before.
    fn with_missing_size(&self, next: Board, size: BoardSize) -> Board {
        let is_sparse = next.population() < size.width.max(size.height) as u64;
        let is_twice_as_wide = next.width().div_ceil(2) == size.width;
        let is_doubled = is_twice_as_wide && next.height() == size.height;
        if next.size() == size || !(is_sparse || is_doubled) || !self.has_printed_the_size {
            return next;
        }

        let cell_width = if is_twice_as_wide { 2 } else { 1 };
        let mut live = next.live_cells();
        for (x, _) in &mut live {
            *x /= cell_width;
        }

        if live.iter().all(|&(x, y)| x < size.width && y < size.height) {
            Board::with_live(size, &live)
        } else {
            next
        }
    }

    /// Of two colours the rarer is read as alive, which is wrong on a crowded board.
    fn with_likelier_colors(&self, board: &Board, next: Board) -> Board {
        if !self.guesses_colors {
            return next;
        }

        let mut opposite = next.clone();
        opposite.invert();
        if self.right_answers(board).contains(&opposite) {
            opposite
        } else {
            next
        }
    }

    fn right_answers(&self, board: &Board) -> Vec<Board> {
        let judge = Judge::new(self.requirements);
        judge
            .edges
            .iter()
            .map(|&edges| judge.expected(board, edges))
            .collect()
    }

    /// What an answer may show. If it does not plainly have the board's size, that may be a right
    /// answer whose blanks were misread, or any answer less its dead ends.
    fn possible_readings(&self, board: &Board, read: Option<&Board>) -> Vec<Board> {
        let size = board.size();
        if let Some(read) = read.filter(|read| read.size() == size) {
            return vec![read.clone()];
        }

        let smaller =
            read.filter(|read| read.width() <= size.width && read.height() <= size.height);
        let padded = smaller.map(|read| Board::with_live(size, &read.live_cells()));
        self.right_answers(board)
            .into_iter()
            .chain(padded)
            .collect()
    }

    /// Reads an answer as `--board` would.
    fn read_alone(&mut self, bytes: &[u8], size: BoardSize) -> Result<Board> {
        const LABEL: &str = "its output";

        let hints = Hints {
            size: Some(size),
            is_size_exact: true,
            ..self.hints.clone()
        };
        let file = BoardFile::read(bytes, LABEL, &hints, self.max_memory)?;
        // A few bytes of RLE can claim any size.
        if file.size.area() > 2 * MAX_CELLS {
            return Err(Error::limit(format!("it has {} cells", file.size)).at(LABEL));
        }

        self.guesses_colors |= file.guesses_colors;

        let positions = file.pattern.cells.positions();
        let live: Vec<_> = positions.map(|(x, y)| (x as usize, y as usize)).collect();
        Ok(Board::with_live(file.size, &live))
    }
}

fn last_lines(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = text
        .lines()
        .rev()
        .take(QUOTED_LINES)
        .map(safe_line)
        .collect();
    lines.reverse();
    lines
}

fn safe_line(line: &str) -> String {
    let mut kept: String = line.chars().take(QUOTED_CHARACTERS).collect();
    if kept.len() < line.len() {
        kept.push('…');
    }
    printable(&without_marks(&kept).replace('\t', "    "))
}
