//! Source files stay short enough to read, and the repository small enough to clone.

use std::fs;
use std::path::PathBuf;

use crate::support::{Sandbox, in_project, run};

const MAX_SOURCE_LINES: usize = 500;
/// For all of `output`, which holds the pictures that the docs show.
const MAX_OUTPUT_BYTES: u64 = 3_000_000;
/// For each file outside `output`.
const MAX_FILE_BYTES: u64 = 200_000;
/// For the licences of the dependencies, which must be given in full.
const MAX_LICENCES_BYTES: u64 = 400_000;

/// The files that are checked in or about to be. Pictures that a user has made are git-ignored.
fn project_files() -> Vec<PathBuf> {
    let arguments = "ls-files -z --cached --others --exclude-standard";
    let mut list_files = Sandbox::new().program("git", arguments);
    list_files.current_dir(in_project(""));
    let names = run(&mut list_files, b"").expect(0, &[]);

    let mut files: Vec<PathBuf> = names.text().split('\0').map(in_project).collect();
    // git lists a deleted file until the deletion is staged.
    files.retain(|file| file.is_file());

    assert!(files.contains(&in_project("src/lib.rs")), "{files:?}");
    files
}

#[test]
#[ignore = "needs git"]
fn no_source_file_is_too_long() {
    let mut too_long = Vec::new();

    for file in project_files() {
        if file.extension() != Some("rs".as_ref()) {
            continue;
        }
        let lines = fs::read_to_string(&file).unwrap().lines().count();
        if lines > MAX_SOURCE_LINES {
            too_long.push(format!("{}: {lines} lines", file.display()));
        }
    }

    assert!(too_long.is_empty(), "split these: {too_long:#?}");
}

#[test]
#[ignore = "needs git"]
fn the_pictures_in_the_docs_are_small_in_all() {
    let mut total = 0;

    for file in project_files() {
        if file.starts_with(in_project("output")) {
            total += file.metadata().unwrap().len();
        }
    }

    assert!(total <= MAX_OUTPUT_BYTES, "output/ holds {total} bytes");
}

#[test]
#[ignore = "needs git"]
fn no_other_file_is_large() {
    let mut too_large = Vec::new();

    for file in project_files() {
        let bytes = file.metadata().unwrap().len();
        let most = if file.ends_with("LICENSE-THIRD-PARTY.txt") {
            MAX_LICENCES_BYTES
        } else {
            MAX_FILE_BYTES
        };

        if bytes > most && !file.starts_with(in_project("output")) {
            too_large.push(format!("{}: {bytes} bytes", file.display()));
        }
    }

    assert!(too_large.is_empty(), "{too_large:#?}");
}
