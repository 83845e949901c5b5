//! Files in memory.

use std::path::PathBuf;

use lifegif::Input;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

/// Bytes with a name, which every job that reads them shares.
#[pyclass(frozen, module = "lifegif._native")]
pub struct File(pub Input);

#[pymethods]
impl File {
    /// The bytes come in parts, so that Python never holds them all, and can be interrupted.
    #[new]
    fn new(name: PathBuf, parts: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mut bytes = Vec::new();
        for part in parts.try_iter()? {
            let part = part?.cast_into::<PyBytes>()?;
            if bytes.try_reserve(part.as_bytes().len()).is_err() {
                return Err(PyMemoryError::new_err(()));
            }
            bytes.extend_from_slice(part.as_bytes());
        }
        Ok(Self(Input::from_bytes(name, bytes)))
    }
}

/// A file in memory or on disk.
#[derive(FromPyObject)]
pub enum Source {
    Memory(Py<File>),
    Disk(PathBuf),
}

impl Source {
    pub fn input(&self) -> Input {
        match self {
            Self::Memory(file) => file.get().0.clone(),
            Self::Disk(path) => path.into(),
        }
    }
}
