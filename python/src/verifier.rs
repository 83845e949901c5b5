//! Holding boards to a rule.

use lifegif::{Cause, Edges, Universe};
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
        let verification = call(py, || self.0.verify(recording.input()))?.spelled(as_keyword);

        Ok(Verdict {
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
        })
    }
}

fn name_of(edges: Edges) -> &'static str {
    match edges {
        Edges::Wrap => "wrap",
        Edges::Dead => "dead",
        _ => "open",
    }
}
