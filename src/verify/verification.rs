//! The result of verifying a program's frames.

use std::fmt;
use std::path::Path;

use super::diagnose::Diagnosis;
use super::judge::{Fault, FaultKind};
use super::requirements::Requirements;
use super::wording;
use crate::board::{Board, Recording};
use crate::error::{Error, Result};
use crate::messages::{counted, printable};
use crate::options::Edges;
use crate::output::write_whole_file;
use crate::spelling::{Messages, spell, with_flags};

/// Whether a program's frames obey the rule. Prints as a few lines on what is wrong, or on what
/// passed and what was not tested.
#[derive(Clone)]
#[must_use = "a wrong frame is a value, not an error; ask `is_ok`"]
pub struct Verification {
    pub(super) size: (u64, u64),
    pub(super) frames: u64,
    pub(super) edges: Option<Edges>,
    pub(super) rule: String,
    pub(super) fault: Option<Fault>,
    pub(super) cause: Option<Cause>,
    pub(super) lines: Vec<String>,
    pub(super) warnings: Messages,
    /// These two are for a program that was run.
    pub(super) runs: Option<u64>,
    pub(super) example: Option<Example>,
}

/// The smallest board on which a program was seen to fail.
#[derive(Clone)]
pub(super) struct Example {
    pub board: Board,
    pub expected: Board,
    pub actual: Option<Board>,
    /// The wrong cell that the message is about.
    pub cell: Option<(usize, usize)>,
}

/// The mistake in a program that would give exactly its frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// Cells are updated while their neighbours are still being read.
    InPlace,
    /// The frames follow another rule, which [`Verification::rule`] names.
    Rule,
    /// Only the outermost cells are wrong.
    Edges,
    /// Generations are skipped between frames.
    Step,
    /// The first frame is another generation of the start, or the start turned or mirrored.
    Start,
    /// Most steps are exact, and the rest look like a restart, cells drawn by hand or a frame caught
    /// half drawn.
    Recording,
    /// Other cells than the eight neighbours are counted, away from the edges too.
    Neighbours,
    /// It is right on a square and fails on other boards, or it returns another size.
    Shape,
    /// It returns boards with live cells whose rows are all the same.
    SharedRows,
    /// It fails or hangs on some boards.
    Crash,
}

impl Cause {
    /// A lower-case name, such as `in-place`.
    pub fn name(self) -> &'static str {
        match self {
            Self::InPlace => "in-place",
            Self::Rule => "rule",
            Self::Edges => "edges",
            Self::Step => "step",
            Self::Start => "start",
            Self::Recording => "recording",
            Self::Neighbours => "neighbours",
            Self::Shape => "shape",
            Self::SharedRows => "shared-rows",
            Self::Crash => "crash",
        }
    }
}

impl Verification {
    /// `held_edges` are those under which the frames hold, or come nearest to it.
    pub(super) fn new(
        recording: &Recording,
        requirements: &Requirements,
        held_edges: &[Edges],
        fault: Option<Fault>,
        diagnosis: Option<Diagnosis>,
        warnings: Vec<String>,
    ) -> Self {
        let (width, height) = recording.size();
        let mut verification = Self {
            size: (width as u64, height as u64),
            frames: recording.frames(),
            edges: held_edges.first().copied(),
            rule: requirements.rule.to_string(),
            cause: None,
            lines: Vec::new(),
            warnings: Messages::new(warnings.iter().map(|warning| printable(warning))),
            fault,
            runs: None,
            example: None,
        };

        verification.lines = match &verification.fault {
            Some(fault) => wording::describe(fault, requirements, (width, height)),
            None => vec![verification.summary(held_edges)],
        };
        if let Some(diagnosis) = diagnosis {
            verification.add_diagnosis(diagnosis);
        }
        verification
    }

    fn summary(&self, held_edges: &[Edges]) -> String {
        let edges = edges_in_words(held_edges);
        let (width, height) = self.size;
        format!(
            "ok, {} of {width}x{height} cells follow {} {edges}",
            counted(self.frames, "frame"),
            self.rule
        )
    }

    fn add_diagnosis(&mut self, diagnosis: Diagnosis) {
        self.lines
            .push(format!("likely cause: {}", diagnosis.explanation));
        self.cause = Some(diagnosis.cause);

        if diagnosis.cause != Cause::Start {
            self.edges = diagnosis.edges;
        }
        if let Some(rule) = diagnosis.rule {
            self.rule = rule;
        }
    }

    pub(super) fn add_lines(&mut self, lines: Vec<String>) {
        self.lines.extend(lines);
    }

    pub(super) fn replace_lines(&mut self, lines: Vec<String>) {
        self.lines = lines;
    }

    /// Whether every frame is right.
    pub fn is_ok(&self) -> bool {
        self.fault.is_none()
    }

    /// The one line of a test.
    ///
    /// # Panics
    ///
    /// If a frame is wrong, with a message that says how.
    #[track_caller]
    pub fn assert_ok(&self) {
        assert!(self.is_ok(), "{self}");
    }

    /// The width and height of the board, in cells.
    pub fn size(&self) -> (u64, u64) {
        self.size
    }

    /// The number of frames, repeats included, or of the boards that a program answered with.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// The edges that the frames follow, or come nearest to. If wrapped and dead edges both hold,
    /// it is the wrapped ones. None if the likely cause has edges of another kind.
    pub fn edges(&self) -> Option<Edges> {
        self.edges
    }

    /// The rule that the frames were held to or, for [`Cause::Rule`], the one that they follow.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// The first wrong frame, counted from 0.
    pub fn frame(&self) -> Option<u64> {
        self.fault.as_ref().map(|fault| fault.frame)
    }

    /// Its first wrong cell in reading order, as (x, y) from the board's top left. For a program that
    /// was run, it is the cell that the message marks.
    pub fn cell(&self) -> Option<(u64, u64)> {
        let (x, y) = match &self.example {
            Some(example) => example.cell?,
            None => self.fault.as_ref()?.cells.as_ref()?.wrong_cells().next()?,
        };
        Some((x as u64, y as u64))
    }

    /// How often a program was run. None for a recording.
    pub fn runs(&self) -> Option<u64> {
        self.runs
    }

    /// The smallest board on which a program that was run fails, as rows such as `"010"`.
    pub fn board(&self) -> Option<Vec<String>> {
        Some(rows_of_digits(&self.example.as_ref()?.board))
    }

    /// What [that board](Self::board) should become.
    pub fn expected(&self) -> Option<Vec<String>> {
        Some(rows_of_digits(&self.example.as_ref()?.expected))
    }

    /// What the program made of [that board](Self::board). None if it gave no board.
    pub fn actual(&self) -> Option<Vec<String>> {
        Some(rows_of_digits(self.example.as_ref()?.actual.as_ref()?))
    }

    /// The likely mistake, if one explains every frame.
    pub fn cause(&self) -> Option<Cause> {
        self.cause
    }

    /// What was doubtful about reading the frames, a line each.
    pub fn warnings(&self) -> &[String] {
        self.warnings.lines()
    }

    /// The same, with the options in its message and warnings [spelled](crate::Error::spelled) another way.
    pub fn spelled(mut self, spelling: impl Fn(&str, Option<&str>) -> String) -> Self {
        for line in &mut self.lines {
            *line = spell(line, &spelling);
        }
        self.warnings.respell(&spelling);
        self
    }

    /// A PNG of the frame before, the expected and the actual, with the wrong cells marked. None if
    /// no cell is wrong.
    pub fn diff_image(&self) -> Result<Option<Vec<u8>>> {
        let Some(Fault {
            cells: Some(cells),
            kind,
            ..
        }) = &self.fault
        else {
            return Ok(None);
        };
        let before = match kind {
            FaultKind::Step { before, .. } => Some(before),
            FaultKind::Start { .. } => None,
        };

        let mut png = Vec::new();
        cells
            .write_png(before, &mut png)
            .map_err(|cause| Error::io("draw", "the difference", &cause))?;
        Ok(Some(png))
    }

    /// Writes [that PNG](Self::diff_image). Returns false, and writes nothing, if no cell is wrong.
    pub fn save_diff_image(&self, path: impl AsRef<Path>) -> Result<bool> {
        let Some(png) = self.diff_image()? else {
            return Ok(false);
        };
        write_whole_file(path.as_ref(), &png)?;
        Ok(true)
    }
}

/// As in `with dead edges`, for all the edges that hold.
pub(super) fn edges_in_words(held_edges: &[Edges]) -> &'static str {
    match held_edges {
        [Edges::Wrap] => "with wrapped edges",
        [Edges::Dead] => "with dead edges",
        [Edges::Open] => "in a window onto open edges",
        _ => "with wrapped or dead edges: no cell tells which",
    }
}

fn rows_of_digits(board: &Board) -> Vec<String> {
    let digits = |y: usize| board.row(y).iter().map(u8::to_string).collect();
    (0..board.height()).map(digits).collect()
}

impl fmt::Display for Verification {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&with_flags(&self.lines.join("\n")))
    }
}

impl fmt::Debug for Verification {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Verification")
            .field("message", &self.to_string())
            .finish_non_exhaustive()
    }
}
