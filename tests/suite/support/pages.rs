//! Reading the README and the docs, and running the commands in them.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use super::{Sandbox, in_project, run};

/// A Markdown file.
pub struct Page {
    pub path: PathBuf,
    pub text: String,
}

/// The README, the packages' description and every page in `docs`.
pub fn pages() -> Vec<Page> {
    let mut paths = vec![in_project("README.md"), in_project("packaging/about.md")];
    for entry in fs::read_dir(in_project("docs")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension() == Some("md".as_ref()) {
            paths.push(path);
        }
    }
    assert!(paths.len() > 10, "the docs have too few pages: {paths:?}");
    paths.sort();

    let mut pages = Vec::new();
    for path in paths {
        let text = fs::read_to_string(&path).unwrap();
        pages.push(Page { path, text });
    }
    pages
}

impl Page {
    /// The contents of the fenced code blocks in one language.
    pub fn blocks(&self, language: &str) -> Vec<&str> {
        let first_line = format!("{language}\n");

        // Prose and code take turns between the fences.
        let blocks = self.text.split("```").skip(1).step_by(2);
        blocks
            .filter_map(|block| block.strip_prefix(&first_line))
            .collect()
    }

    /// The shell commands, and the steps of workflows, that start with `program`.
    ///
    /// Python's packaging tools count as `python`.
    pub fn commands(&self, program: &str) -> Vec<&str> {
        let mut commands = Vec::new();
        for block in self.blocks("sh") {
            commands.extend(block.lines());
        }
        for block in self.blocks("yaml") {
            for line in block.lines() {
                if let Some(step) = line.trim().strip_prefix("- run: ") {
                    commands.push(step);
                }
            }
        }

        commands.retain(|command| match command.split(' ').next() {
            // `printf` makes the input of the next command.
            Some("lifegif" | "printf") => program == "lifegif",
            Some("cargo") => program == "cargo",
            Some("maturin" | "pip" | "pipx" | "python" | "python3") => program == "python",
            _ => panic!("no test runs this command: {command}"),
        });
        commands
    }

    /// The targets of the links and pictures.
    pub fn links(&self) -> Vec<&str> {
        // A link in a block of code is an example.
        let prose = self.text.split("```").step_by(2);

        let mut links = Vec::new();
        for rest in prose.flat_map(|part| part.split("](").skip(1)) {
            let (link, _) = rest.split_once(')').unwrap();
            links.push(link);
        }
        links
    }
}

/// A shell in the sandbox, with the programs in `first_on_path` ahead of any that are installed.
pub fn shell(sandbox: &Sandbox, first_on_path: &Path) -> Command {
    let mut folders = vec![first_on_path.to_owned()];
    folders.extend(env::split_paths(&env::var_os("PATH").unwrap()));

    let mut shell = sandbox.program("bash", "-o pipefail -c");
    shell.env("PATH", env::join_paths(folders).unwrap());
    shell
}

/// Runs a line in a [`shell`], and asserts that it succeeds.
#[track_caller]
pub fn assert_succeeds(mut shell: Command, line: &str) {
    let ran = run(shell.arg(line), b"");
    assert_eq!(ran.code, 0, "{line}\n{}", ran.stderr);
}
