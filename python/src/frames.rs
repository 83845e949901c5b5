//! Frames, one at a time.

use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::boundary::call;

/// An iterator of (height, width, RGBA bytes).
#[pyclass(frozen, module = "lifegif._native")]
pub struct Frames(pub Mutex<lifegif::Frames>);

#[pymethods]
impl Frames {
    fn __iter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    fn __next__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<Option<(u32, u32, Bound<'py, PyByteArray>)>> {
        let picture = call(py, || {
            let mut frames = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            let frame = frames.next().transpose()?;
            Ok(frame.map(|frame| (frame.height(), frame.width(), frame.to_rgba())))
        })?;

        Ok(picture.map(|(height, width, rgba)| (height, width, PyByteArray::new(py, &rgba))))
    }
}
