//! Every command of cargo and of Python's tools in the docs works, and the package installs.
//!
//! Each of these compiles the project again, so `.ci/installs` runs them and `.ci/run` does not.

// Tests run in the order of their names. Here these come before the test of the package, whose
// rewritten manifest would make cargo build again for them.
mod release;

use std::collections::HashSet;
use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use crate::support::checkout::{
    RELEASE_COMMAND, assert_runs_the_default_job, building_shell, checkout, target_folder,
};
use crate::support::pages::{Page, assert_succeeds, pages};
use crate::support::{Sandbox, in_project, run};

/// The command that is running these tests.
const TEST_COMMAND: &str = "cargo test --locked";

const PACKAGE: &str = concat!("lifegif-", env!("CARGO_PKG_VERSION"));
/// The sources and docs fit in this, and the gallery with them would not.
const MAX_PACKAGE_BYTES: usize = 1_500_000;

/// The commands of every page, in order. One that several pages show is listed once.
fn distinct_commands(program: &str) -> Vec<String> {
    let mut seen = HashSet::new();
    let mut commands = Vec::new();

    for page in pages() {
        for command in page.commands(program) {
            if seen.insert(command.to_owned()) {
                commands.push(command.to_owned());
            }
        }
    }
    commands
}

fn git_address(project: &Sandbox) -> String {
    format!("file://{}", project.path("").display())
}

#[test]
#[ignore = "needs git and the benchmark's peers, and builds the project again"]
fn every_cargo_command_works() {
    let project = checkout();
    let mut installs = Vec::new();

    for mut line in distinct_commands("cargo") {
        if line == TEST_COMMAND {
            continue;
        }

        if line.ends_with("--example bench") {
            // The whole benchmark takes many minutes.
            line.push_str(" -- smoke");
        }

        let install_root = Sandbox::new();
        let mut shell = building_shell(&project, &install_root);
        shell.env("LIFEGIF_GIT", git_address(&project));
        if line.starts_with("cargo doc") {
            // This uses the dev profile, in which the tests' own folder has the codecs built.
            let own_folder = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
            shell.env("CARGO_TARGET_DIR", own_folder);
        }
        assert_succeeds(shell, &line);

        if line.starts_with("cargo install") {
            assert_runs_the_default_job(&install_root.path("bin/lifegif"));
            installs.push(line);
        }
    }

    for source in ["--path", "--git"] {
        let is_shown = installs.iter().any(|line| line.contains(source));
        assert!(is_shown, "no page installs with {source}");
    }
}

/// Whether a line has pip or pipx install lifegif, and not some tool.
fn installs_lifegif(line: &str) -> bool {
    let is_install = line.contains("pip install ") || line.contains("pipx install ");
    let names_folder = line.split(' ').any(|word| word == ".");
    let names_lifegif = names_folder || line.ends_with(".whl") || line.contains("lifegif");

    is_install && names_lifegif
}

/// The `PATH` with a virtual environment first, and without the folders that hold Rust.
fn path_without_rust(environment: &Sandbox) -> OsString {
    let mut folders = vec![environment.path("bin")];

    for folder in env::split_paths(&env::var_os("PATH").unwrap()) {
        if !folder.join("cargo").exists() && !folder.join("rustc").exists() {
            folders.push(folder);
        }
    }
    env::join_paths(folders).unwrap()
}

/// Asserts that the Python which lifegif was installed for can import it and draw.
fn assert_has_the_module(environment: &Sandbox, is_by_pipx: bool) {
    let python = if is_by_pipx {
        "pipx/venvs/lifegif/bin/python"
    } else {
        "bin/python"
    };

    let mut try_module = Command::new(environment.path(python));
    try_module.arg(in_project("scripts/try_module.py"));
    try_module.arg(environment.path("bin/lifegif"));
    run(&mut try_module, b"").expect(0, &[]);
}

#[test]
#[ignore = "needs git, Python, pipx and PyPI, and builds the project again"]
fn every_python_command_works() {
    let project = checkout();
    let environment = Sandbox::new();
    environment.outside("python3", "-m venv .");
    let installed = environment.path("bin/lifegif");
    let mut wheel_installs = 0;

    for mut line in distinct_commands("python") {
        if line == RELEASE_COMMAND {
            continue;
        }

        if line.ends_with("pytest python/tests") {
            // `.ci/run` runs them, with an optimised build.
            line.push_str(" --collect-only");
        }

        let mut shell = building_shell(&project, &environment);
        shell.env("LIFEGIF_GIT", git_address(&project));
        if line.ends_with(".whl") {
            shell.env("PATH", path_without_rust(&environment));
            shell.env_remove("CARGO");
            wheel_installs += 1;
        }
        assert_succeeds(shell, &line);

        if installs_lifegif(&line) {
            assert_runs_the_default_job(&installed);
            assert_has_the_module(&environment, line.contains("pipx"));

            // The next command must not pass on the strength of this one.
            let uninstall = if line.contains("pipx") {
                "pipx uninstall lifegif"
            } else {
                "pip uninstall --yes lifegif"
            };
            assert_succeeds(building_shell(&project, &environment), uninstall);
        }
        assert!(!installed.exists(), "lifegif is left after: {line}");
    }

    assert!(wheel_installs > 0, "no page installs a wheel");
}

#[test]
#[ignore = "needs git and tar, and builds the project again"]
fn the_package_is_small_and_installs() {
    let project = checkout();
    let elsewhere = Sandbox::new();
    let archive = format!("{PACKAGE}.crate");

    let package = "cargo package --locked --no-verify";
    assert_succeeds(building_shell(&project, &elsewhere), package);
    elsewhere.copy_in(&target_folder().join("package").join(&archive), &archive);
    elsewhere.outside("tar", &format!("xzf {archive}"));

    let install = format!("cargo install --locked --path {PACKAGE}");
    assert_succeeds(building_shell(&elsewhere, &elsewhere), &install);

    assert_runs_the_default_job(&elsewhere.path("bin/lifegif"));
    let bytes = elsewhere.read(&archive).len();
    assert!(bytes < MAX_PACKAGE_BYTES, "the package has {bytes} bytes");

    for name in elsewhere.names(PACKAGE) {
        assert!(name != "output" && name != "tests", "{name} is packaged");
    }

    let readme = Page {
        path: elsewhere.path(PACKAGE).join("README.md"),
        text: elsewhere.text(&format!("{PACKAGE}/README.md")),
    };
    assert_links_are_packaged(&readme);
}

fn assert_links_are_packaged(readme: &Page) {
    for link in readme.links() {
        // A registry takes the pictures from the repository.
        if link.starts_with("output/") {
            continue;
        }

        let (file, _) = link.split_once('#').unwrap_or((link, ""));
        let is_packaged = readme.path.with_file_name(file).exists();
        assert!(is_packaged, "add {file} to `include` in Cargo.toml");
    }
}
