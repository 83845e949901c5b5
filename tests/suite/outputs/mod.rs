//! Where outputs go, and that nothing is lost on the way.

mod arrays;
#[cfg(unix)]
mod descriptors;
mod failures;
#[cfg(unix)]
mod leftovers;
mod likely_inputs;
mod names;
mod pipes;
mod sequences;
#[cfg(unix)]
mod signals;
