//! The way into the library: every call goes through [`call`].

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::time::{Duration, Instant};

use pyo3::create_exception;
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

/// Looking for a signal takes the interpreter's lock, for which a busy thread makes us wait 5 ms.
const TIME_BETWEEN_CHECKS: Duration = Duration::from_millis(100);

create_exception!(
    lifegif,
    Error,
    PyException,
    "A bad option, a bad file or a limit: what the command reports with exit code 2."
);

/// Does work while other Python threads run. Ctrl-C stops it, and a panic becomes an [`Error`].
pub fn call<T: Send>(
    py: Python<'_>,
    work: impl FnOnce() -> lifegif::Result<T> + Send,
) -> PyResult<T> {
    py.detach(|| {
        let raised = Rc::default();
        let should_stop = watch_signals(Rc::clone(&raised));
        let outcome = catch_unwind(AssertUnwindSafe(|| lifegif::cancellable(should_stop, work)));

        if let Some(exception) = raised.take() {
            return Err(exception);
        }
        match outcome {
            Ok(Ok(value)) => Ok(value),
            Ok(Err(error)) => Err(Error::new_err(error.spelled(as_keyword).to_string())),
            // Rust has already printed the cause.
            Err(_) => Err(Error::new_err("lifegif failed through a bug of its own")),
        }
    })
}

/// Runs Python's signal handlers now and then. It is true once one has put an exception in `raised`.
fn watch_signals(raised: Rc<RefCell<Option<PyErr>>>) -> impl FnMut() -> bool {
    let mut last_check = Instant::now();

    move || {
        if last_check.elapsed() < TIME_BETWEEN_CHECKS {
            return false;
        }
        let checked = Python::try_attach(|py| py.check_signals());
        last_check = Instant::now();

        let Some(Err(exception)) = checked else {
            return false;
        };
        raised.replace(Some(exception));
        true
    }
}

/// Spells an option in a message as `max_bytes`, or with its value as `edges="open"`.
pub fn as_keyword(name: &str, value: Option<&str>) -> String {
    let keyword = match name {
        "from" => "from_".into(),
        _ => name.replace('-', "_"),
    };

    match value {
        None => format!("`{keyword}`"),
        Some(number) if number.parse::<f64>().is_ok() => format!("`{keyword}={number}`"),
        Some(quoted) if quoted.starts_with('\'') => format!("`{keyword}={quoted}`"),
        Some(text) => format!("`{keyword}={text:?}`"),
    }
}
