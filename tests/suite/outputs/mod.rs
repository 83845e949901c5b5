//! Where outputs go, and that nothing is lost on the way.

mod failures;
mod likely_inputs;
mod names;
mod pipes;
mod sequences;
#[cfg(unix)]
mod signals;
pub mod waiting;
