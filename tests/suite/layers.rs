//! The code has the shape that `docs/architecture.md` gives it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::in_project;

/// The one import that goes upwards: messages in every layer name options.
const EXCEPTION: (&str, &str) = ("spelling", "options");

/// The layers in the page's table, from the top down.
fn layers() -> Vec<String> {
    let page = fs::read_to_string(in_project("docs/architecture.md")).unwrap();
    let (_, table) = page.split_once("| In `src/` | Job |").unwrap();

    let rows = table.lines().skip(2).take_while(|row| !row.is_empty());
    rows.map(|row| row.split(['`', '/', '.']).nth(1).unwrap().into())
        .collect()
}

/// Every source file, with the module of the crate's root that it belongs to.
fn sources() -> Vec<(String, PathBuf)> {
    fn add(path: &Path, module: &str, files: &mut Vec<(String, PathBuf)>) {
        let Ok(entries) = fs::read_dir(path) else {
            files.push((module.into(), path.into()));
            return;
        };
        for entry in entries {
            add(&entry.unwrap().path(), module, files);
        }
    }

    let mut files = Vec::new();
    for entry in fs::read_dir(in_project("src")).unwrap() {
        let path = entry.unwrap().path();
        add(
            &path,
            path.file_stem().unwrap().to_str().unwrap(),
            &mut files,
        );
    }
    files
}

/// The words of a file's code, without its comments.
fn words_of(path: &Path) -> Vec<String> {
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().filter(|line| !line.trim().starts_with("//"));
    let is_gap = |character: char| !character.is_alphanumeric() && character != '_';

    let words = lines.flat_map(|line| line.split(is_gap));
    words
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

#[test]
fn imports_point_down_the_table() {
    let layers = layers();
    let depth_of = |module: &str| layers.iter().position(|layer| layer == module);
    let mut imports = 0;

    for (module, path) in sources() {
        assert!(
            depth_of(&module).is_some() || path.parent().unwrap().ends_with("src"),
            "{module}"
        );
        // In the command, `crate` is the command.
        if module == "cli" || module == "lib" {
            continue;
        }

        let own_depth = depth_of(&module).unwrap_or(layers.len());
        for pair in words_of(&path).windows(2) {
            if pair[0] == "crate"
                && let Some(depth) = depth_of(&pair[1])
                && (module.as_str(), pair[1].as_str()) != EXCEPTION
            {
                assert!(depth >= own_depth, "{} uses {}", path.display(), pair[1]);
                imports += 1;
            }
        }
    }
    assert!(imports > 500, "only {imports} imports were found");
}

#[test]
fn no_two_types_of_the_library_have_one_name() {
    let mut names = BTreeSet::new();

    for (module, path) in sources() {
        if module == "cli" {
            continue;
        }
        let text = fs::read_to_string(&path).unwrap();
        for line in text.lines() {
            let line = line
                .trim_start_matches("pub ")
                .trim_start_matches("pub(super) ");
            let mut words = line.split([' ', '<', '(', ':', ';']);

            if let (Some("struct" | "enum" | "trait" | "type"), Some(name)) =
                (words.next(), words.next())
            {
                assert!(
                    names.insert(name.to_string()),
                    "a second {name} is in {}",
                    path.display()
                );
            }
        }
    }
    assert!(names.contains("Animation"));
}
