//! numpy arrays that were probably meant as a board.

use std::path::Path;

use lifegif::Format;

use super::existing::start_of;
use crate::console::shown;
use crate::failure::Failure;
use crate::paths::named_format;

/// Fails if an output would replace a `.npy` that lifegif did not write.
pub fn check(outputs: &[&Path]) -> Result<(), Failure> {
    for &path in outputs {
        let is_array = named_format(path) == Some(Format::Npy);
        if is_array && start_of(path).is_some_and(|start| !is_output(&start)) {
            let name = shown(path.display());
            return Err(Failure::new(format!(
                "{name} is not an earlier output, and a board is never written to; to start \
                 from it, use --board {name}, and to replace it, remove it first"
            )));
        }
    }
    Ok(())
}

/// Whether a file starts as our own do: with bytes, in three dimensions.
pub fn is_output(start: &[u8]) -> bool {
    let header = String::from_utf8_lossy(start);
    let Some((_, rest)) = header.split_once("'|u1', 'fortran_order': False, 'shape': (") else {
        return false;
    };
    let shape = rest.split(')').next().unwrap_or_default();
    shape.split(", ").count() == 3
}
