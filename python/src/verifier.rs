//! Holding boards to a rule.

use std::cell::RefCell;
use std::rc::Rc;

use lifegif::{Answer, Cause, Edges, Universe, Verification};
use pyo3::prelude::*;

use crate::boundary::{as_keyword, call};
use crate::file::Source;
use crate::options::borrowed;

/// The library's `Verifier`.
#[pyclass(frozen, module = "lifegif._native")]
pub struct Verifier(lifegif::Verifier);

/// The keys of `verify --json`. Python sees a dictionary.
#[derive(IntoPyObject)]
pub struct Verdict {
    ok: bool,
    size: (u64, u64),
    frames: u64,
    edges: Option<&'static str>,
    rule: String,
    frame: Option<u64>,
    cell: Option<(u64, u64)>,
    cause: Option<&'static str>,
    message: String,
    warnings: Vec<String>,
    board: Option<Vec<String>>,
    expected: Option<Vec<String>>,
    actual: Option<Vec<String>>,
    runs: Option<u64>,
}

/// What Python's wrapper of a step function returns.
#[derive(FromPyObject)]
enum Reply {
    Cells(Vec<Vec<bool>>),
    Raised {
        #[pyo3(item)]
        raised: String,
    },
    NoBoard {
        #[pyo3(item)]
        no_board: String,
    },
}

#[pymethods]
impl Verifier {
    /// `board` is the one that a recording must start from.
    #[new]
    fn new(
        py: Python<'_>,
        options: Vec<(String, String)>,
        board: Option<Source>,
    ) -> PyResult<Self> {
        call(py, || {
            let mut verifier = lifegif::Verifier::default();
            if let Some(board) = board {
                verifier = verifier.start(Universe::board(board.input())?, 0);
            }
            verifier.options(borrowed(&options)).map(Self)
        })
    }

    fn verify(&self, py: Python<'_>, recording: Source) -> PyResult<Verdict> {
        call(py, || self.0.verify(recording.input())).map(Verdict::from)
    }

    /// An exception that gets out of `step`, such as Ctrl-C's, ends the test and is raised again.
    fn verify_step(&self, py: Python<'_>, step: Py<PyAny>) -> PyResult<Verdict> {
        let verified = call(py, || {
            let escaped = Rc::new(RefCell::new(None));
            let watched = Rc::clone(&escaped);

            let answer = |board: &[Vec<bool>]| {
                answer_of(&step, board).unwrap_or_else(|exception| {
                    escaped.replace(Some(exception));
                    Answer::Crash(String::new())
                })
            };
            let should_stop = move || watched.borrow().is_some();
            let verified = lifegif::cancellable(should_stop, || self.0.verify_step(answer));

            match escaped.take() {
                Some(exception) => Ok(Err(exception)),
                None => verified.map(Ok),
            }
        })?;
        verified.map(Verdict::from)
    }
}

fn answer_of(step: &Py<PyAny>, board: &[Vec<bool>]) -> PyResult<Answer> {
    let reply = Python::attach(|py| step.call1(py, (board,))?.extract(py))?;

    Ok(match reply {
        Reply::Cells(rows) => Answer::Cells(rows),
        Reply::Raised { raised } => Answer::Crash(raised),
        Reply::NoBoard { no_board } => Answer::NoBoard(no_board),
    })
}

impl From<Verification> for Verdict {
    fn from(verification: Verification) -> Self {
        let verification = verification.spelled(as_keyword);

        Self {
            ok: verification.is_ok(),
            size: verification.size(),
            frames: verification.frames(),
            edges: verification.edges().map(name_of),
            rule: verification.rule().into(),
            frame: verification.frame(),
            cell: verification.cell(),
            cause: verification.cause().map(Cause::name),
            message: verification.to_string(),
            warnings: verification.warnings().to_vec(),
            board: verification.board(),
            expected: verification.expected(),
            actual: verification.actual(),
            runs: verification.runs(),
        }
    }
}

fn name_of(edges: Edges) -> &'static str {
    match edges {
        Edges::Wrap => "wrap",
        Edges::Dead => "dead",
        _ => "open",
    }
}
