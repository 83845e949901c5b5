//! Looking at what an output would replace.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::target::{Place, STDOUT, Target};
use crate::descriptors::is_descriptor;
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::input::FileKind;
use crate::spelling::Opt;

/// Enough of a file's start to tell what it is. A plot's signature follows its palette.
const START_BYTES: usize = 2048;

/// The first bytes of the file that writing to `path` would replace. None if nothing would be lost.
pub fn start_of(path: &Path) -> Option<Vec<u8>> {
    // A stream is never replaced, and reading one could block or take its bytes away.
    if path == Path::new(STDOUT) || is_descriptor(path) || !path.is_file() {
        return None;
    }

    let file = File::open(path).ok()?;
    let mut start = Vec::new();
    file.take(START_BYTES as u64).read_to_end(&mut start).ok()?;

    let is_whole_file = start.len() < START_BYTES;
    if is_whole_file && start.trim_ascii().is_empty() {
        return None;
    }
    Some(start)
}

/// Fails if a `.npy` would replace one that lifegif cannot have written, which is probably a board.
pub fn check_board_is_kept(target: &Target, is_golden: bool) -> Result<()> {
    let (Place::File(path), Format::Npy) = (&target.place, target.format) else {
        return Ok(());
    };
    let Some(start) = start_of(path) else {
        return Ok(());
    };

    // An update mends a broken golden, such as a Git LFS pointer.
    let is_broken_golden = is_golden && !is_any_array(&start);
    if is_own_array(&start) || is_broken_golden {
        return Ok(());
    }
    Err(Error::option(format!(
        "{target} is not an earlier output, and a board is never written to; to start \
         from it, use {}, to draw its frames, {} with an output, and to replace it, remove it first",
        Opt::Board.with(target),
        Opt::Replay.with(target)
    )))
}

/// Whether a file starts as our own `.npy` files do: with bytes, in three dimensions.
pub fn is_own_array(start: &[u8]) -> bool {
    let header = String::from_utf8_lossy(start);
    let Some((_, rest)) = header.split_once("'|u1', 'fortran_order': False, 'shape': (") else {
        return false;
    };
    let shape = rest.split(')').next().unwrap_or_default();
    shape.split(", ").count() == 3
}

/// Whether a file is a `.npy` that does not end within its header.
fn is_any_array(start: &[u8]) -> bool {
    FileKind::of(start) == FileKind::Npy && (start.contains(&b'}') || start.len() == START_BYTES)
}
