//! Outputs: from packets to files that appear whole or not at all.
//!
//! An [`Output`] goes through these steps, and every output of a job finishes one before any
//! starts the next. So all that is likely to fail happens before the first file is replaced.
//!
//! 1. `open`, `add` and `finish` write a temporary file, or feed a pipe.
//! 2. `deliver` waits until pipes and devices have taken their last byte.
//! 3. `put_in_place` renames the temporary files, inside a [`Transaction`] that can undo it.

pub mod clashes;
pub mod existing;
mod expected;
mod folders;
mod held_frames;
mod hidden;
mod lock;
mod paths;
mod picture;
mod records;
mod sequence;
mod staged;
mod staged_sequence;
mod stream;
mod target;
mod transaction;

pub use expected::ExpectedFile;
pub use folders::NewFolders;
pub use lock::lock_folders;
pub use paths::identity_of;
pub use picture::Output;
pub use records::{RecordPaths, Records, write_whole_file};
pub use sequence::Sequence;
pub use target::{OutputStorage, Target};
pub use transaction::{MemoryFiles, Transaction};
