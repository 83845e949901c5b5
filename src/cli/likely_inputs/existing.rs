//! Looking at what an output would replace.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use lifegif::cli_support::{PLOT_SIGNATURE, is_descriptor};

use crate::paths::is_dash;

/// Enough of a file's start to tell what it is. A plot's signature follows its palette.
const START_BYTES: u64 = 2048;

/// The first bytes of the file that writing to `path` would replace. None if nothing would be lost.
pub fn start_of(path: &Path) -> Option<Vec<u8>> {
    // A stream is never replaced, and reading one could block or take its bytes away.
    if is_dash(path) || is_descriptor(path) || !path.is_file() {
        return None;
    }

    let file = File::open(path).ok()?;
    let mut start = Vec::new();
    file.take(START_BYTES).read_to_end(&mut start).ok()?;

    let is_whole_file = (start.len() as u64) < START_BYTES;
    if is_whole_file && start.trim_ascii().is_empty() {
        return None;
    }
    Some(start)
}

/// Whether `--plot` wrote the file.
pub fn is_plot(path: &Path) -> bool {
    start_of(path).is_some_and(|start| String::from_utf8_lossy(&start).contains(PLOT_SIGNATURE))
}
