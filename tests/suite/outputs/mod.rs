//! Where outputs go, and that nothing is lost on the way.

#[cfg(unix)]
mod descriptors;
mod failures;
mod likely_inputs;
mod names;
mod pipes;
mod sequences;
#[cfg(unix)]
mod signals;
pub mod waiting;
