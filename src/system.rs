//! What the library asks of the operating system, files apart, and what it does without one.
//!
//! In a browser, asking for the time or a temporary file would panic. So all such calls are here.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::PathBuf;
use std::time::Instant;

use tempfile::SpooledTempFile;

/// False in WebAssembly, which has no clock, threads, files or programs.
pub const IS_THERE: bool = !cfg!(target_family = "wasm");

/// The time, if there is a clock.
pub fn now() -> Option<Instant> {
    if IS_THERE { Some(Instant::now()) } else { None }
}

/// A number that differs from call to call and from run to run, if there is a source of those.
pub fn random_number() -> Option<u32> {
    if !IS_THERE {
        return None;
    }
    // The standard library gives each hasher a random key.
    Some(RandomState::new().hash_one(()) as u32)
}

/// A scratch file that stays in memory up to this size, or always if there is no disk.
pub fn spool(bytes_in_memory: usize) -> SpooledTempFile {
    SpooledTempFile::new(if IS_THERE {
        bytes_in_memory
    } else {
        usize::MAX
    })
}

/// Where the system's ffmpeg is, if it is on the `PATH`.
pub fn ffmpeg() -> Option<PathBuf> {
    #[cfg(not(target_family = "wasm"))]
    return which::which("ffmpeg").ok();
    #[cfg(target_family = "wasm")]
    None
}

/// A handle of our own, since the program that calls us may be holding the lock on `io::stdout`.
pub fn duplicate_stdout() -> io::Result<File> {
    #[cfg(unix)]
    return Ok(std::os::fd::AsFd::as_fd(&io::stdout())
        .try_clone_to_owned()?
        .into());
    #[cfg(windows)]
    return Ok(std::os::windows::io::AsHandle::as_handle(&io::stdout())
        .try_clone_to_owned()?
        .into());
    #[cfg(not(any(unix, windows)))]
    Err(io::ErrorKind::Unsupported.into())
}
