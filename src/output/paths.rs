//! Questions about paths and the files that are there already.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Component, Path, PathBuf};

/// The start of every temporary name.
pub const TEMPORARY_PREFIX: &str = ".lifegif-";

/// The absolute path with links and dots resolved, as far as it exists.
pub fn real_path(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());

    let mut real = PathBuf::new();
    for part in absolute.components() {
        if part == Component::ParentDir {
            real.pop();
            continue;
        }
        real.push(part);
        if let Ok(resolved) = real.canonicalize() {
            real = resolved;
        }
    }
    real
}

/// The folder that a file is in.
pub fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(parent) if !parent.as_os_str().is_empty() => parent,
        _ => Path::new("."),
    }
}

/// Whether this is a name such as `/dev/stdout`, for something that the process has open already.
pub fn is_descriptor(path: &Path) -> bool {
    let descriptor_folders = ["/dev", "/dev/fd", "/proc/self/fd"].map(Path::new);
    descriptor_folders.contains(&folder_of(path)) && path.is_symlink()
}

/// Fails if there is something at `path` that must not be replaced: a folder, or a read-only file.
///
/// Renaming over a file takes no notice of its permissions, so they are checked here.
pub fn check_replaceable(path: &Path) -> io::Result<()> {
    let Ok(existing) = fs::metadata(path) else {
        return Ok(());
    };
    if existing.is_dir() {
        return Err(io::Error::other("it is a folder"));
    }

    // The first test also holds for root. The second finds a file that only its owner may write.
    let is_read_only =
        existing.permissions().readonly() || (existing.is_file() && is_write_denied(path));
    if is_read_only {
        return Err(io::Error::other(
            "it is read-only; make it writable or choose another name",
        ));
    }
    Ok(())
}

fn is_write_denied(path: &Path) -> bool {
    let opened = File::options().write(true).open(path);
    opened.is_err_and(|cause| cause.kind() == io::ErrorKind::PermissionDenied)
}

/// Whether both files can be read and hold the same bytes.
pub fn same_bytes(one: &Path, other: &Path) -> bool {
    compare_bytes(one, other).unwrap_or(false)
}

fn compare_bytes(one: &Path, other: &Path) -> io::Result<bool> {
    if fs::metadata(one)?.len() != fs::metadata(other)?.len() {
        return Ok(false);
    }

    let mut one = BufReader::new(File::open(one)?);
    let mut other = BufReader::new(File::open(other)?);
    loop {
        let ours = one.fill_buf()?;
        let theirs = other.fill_buf()?;
        let length = ours.len().min(theirs.len());
        if length == 0 {
            return Ok(ours == theirs);
        }
        if ours[..length] != theirs[..length] {
            return Ok(false);
        }
        one.consume(length);
        other.consume(length);
    }
}
