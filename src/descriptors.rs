//! Names such as `/dev/stdout` and `/dev/fd/3`, which stand for something that is open already.
//!
//! On Linux they are links, and opening one opens its file afresh. On macOS those in `/dev/fd` are
//! no links, and opening one gives another handle that shares the first one's position.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::Path;

/// Every name in these folders is a descriptor.
const DESCRIPTOR_FOLDERS: [&str; 2] = ["/dev/fd", "/proc/self/fd"];

/// Whether this is the name of something that the process has open already.
pub fn is_descriptor(path: &Path) -> bool {
    match fs::symlink_metadata(path) {
        Ok(found) => is_named_like_descriptor(path, found.is_symlink()),
        Err(_) => false,
    }
}

fn is_named_like_descriptor(path: &Path, is_link: bool) -> bool {
    let Some(folder) = path.parent() else {
        return false;
    };

    // `/dev/stdout` and its like are links on both systems. The rest of `/dev` is devices.
    if folder == Path::new("/dev") {
        return is_link;
    }
    DESCRIPTOR_FOLDERS.map(Path::new).contains(&folder)
}

/// Opens a file to read it from its first byte, however much of it was read before by this name.
pub fn open_from_start(path: &Path) -> io::Result<File> {
    let mut file = File::open(path)?;
    if is_descriptor(path) {
        rewind_if_plain(&mut file)?;
    }
    Ok(file)
}

/// A pipe cannot go back, and is left as it is.
fn rewind_if_plain(file: &mut File) -> io::Result<()> {
    if file.metadata()?.is_file() {
        file.rewind()?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_descriptor_is_known_whether_or_not_it_is_a_link() {
        for is_link in [true, false] {
            assert!(is_named_like_descriptor(Path::new("/dev/fd/63"), is_link));
            assert!(!is_named_like_descriptor(Path::new("/dev/shm/3"), is_link));
            assert!(!is_named_like_descriptor(Path::new("dev/fd/3"), is_link));
        }

        assert!(is_named_like_descriptor(Path::new("/dev/stdout"), true));
        assert!(!is_named_like_descriptor(Path::new("/dev/null"), false));
    }

    #[test]
    fn a_handle_that_shares_its_position_is_read_from_the_start() {
        let mut first = tempfile::tempfile().unwrap();
        first.write_all(b"GIF89a").unwrap();

        // This is what opening `/dev/fd/N` does on macOS.
        let mut second = first.try_clone().unwrap();
        rewind_if_plain(&mut second).unwrap();

        assert_eq!(io::read_to_string(second).unwrap(), "GIF89a");
    }
}
