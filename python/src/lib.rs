//! `lifegif._native`: the library's public API, for the Python package beside it.
//!
//! Options cross as the text of their flags, and arrays as the bytes of `.npy` files. All that knows
//! Python's own types is written in Python. `lifegif/_native.pyi` describes this module.

mod boundary;
mod file;
mod frames;
mod job;
mod options;
mod verifier;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("Error", module.py().get_type::<boundary::Error>())?;
    module.add_class::<file::File>()?;
    module.add_class::<frames::Frames>()?;
    module.add_class::<job::Job>()?;
    module.add_class::<verifier::Verifier>()?;
    module.add_function(wrap_pyfunction!(options::option_for_start, module)?)?;
    module.add_function(wrap_pyfunction!(options::options, module)?)
}
