//! Questions about paths and the files that are there already.

use std::fs::{self, File};
use std::io;
use std::path::{Component, Path, PathBuf, Prefix};

/// Whether this system's usual file systems take `a.gif` and `A.GIF` for one file.
const NAMES_IGNORE_CASE: bool = cfg!(any(windows, target_os = "macos"));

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

        // On Windows, `C:` alone would resolve to that drive's current folder.
        if matches!(part, Component::Prefix(_)) {
            continue;
        }
        if let Ok(resolved) = real.canonicalize() {
            real = resolved;
        }
    }
    real
}

/// A path that is the same for any two names of one file, even before that file exists. It is for
/// comparing, and not for opening.
pub fn identity_of(path: &Path) -> PathBuf {
    let real = real_path(path);
    match real.to_str() {
        Some(text) => fold_case(text).into(),
        None => real,
    }
}

/// A name in lower case where the system ignores case, and otherwise as it is.
pub fn fold_case(name: &str) -> String {
    if NAMES_IGNORE_CASE {
        name.to_lowercase()
    } else {
        name.into()
    }
}

/// The folder that a file is in.
pub fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(parent) if !parent.as_os_str().is_empty() => parent,
        _ => Path::new("."),
    }
}

/// Whether this is one of Windows' devices, such as `NUL`, which have no metadata to tell it by.
pub fn is_windows_device(path: &Path) -> bool {
    let Ok(absolute) = std::path::absolute(path) else {
        return false;
    };
    let Some(Component::Prefix(prefix)) = absolute.components().next() else {
        return false;
    };

    match prefix.kind() {
        // `\\.\C:\a.gif` is a plain file.
        Prefix::DeviceNS(device) => !device.to_string_lossy().ends_with(':'),
        _ => false,
    }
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
