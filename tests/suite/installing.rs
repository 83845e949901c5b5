//! Every `cargo` command in the docs works, and the package installs.

use std::path::{Path, PathBuf};

use crate::support::pages::{assert_succeeds, pages, shell};
use crate::support::{Sandbox, in_project, run};

/// These tests ask whether a command works, not how fast its result is, and optimising would take
/// most of their time.
const UNOPTIMISED_RELEASE: [(&str, &str); 3] = [
    ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"),
    ("CARGO_PROFILE_RELEASE_LTO", "off"),
    ("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "16"),
];

/// The command that is running these tests.
const TEST_COMMAND: &str = "cargo test --locked";

const PACKAGE: &str = concat!("lifegif-", env!("CARGO_PKG_VERSION"));
/// The sources and docs fit in this, and the gallery with them would not.
const MAX_PACKAGE_BYTES: usize = 1_000_000;

/// A git repository of the project's files as they are now.
fn checkout() -> Sandbox {
    let sandbox = Sandbox::new();

    let mut list_files = sandbox.program("git", "ls-files --cached --others --exclude-standard");
    list_files.current_dir(in_project(""));
    let files = run(&mut list_files, b"").expect(0, &[]);
    for name in files.text().lines() {
        sandbox.copy_in(&in_project(name), name);
    }

    let author = "-c user.name=test -c user.email=test@example.invalid";
    sandbox.outside("git", "init --quiet");
    sandbox.outside("git", "add --all");
    sandbox.outside("git", &format!("{author} commit --quiet -m test"));
    sandbox
}

/// The target folder for a command, chosen so that no dependency is compiled twice.
fn target_folder(line: &str) -> PathBuf {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));

    if line.starts_with("cargo doc") {
        // This uses the dev profile, in which the tests' own folder has the codecs built.
        scratch.parent().unwrap().to_owned()
    } else {
        // An unoptimised program must not end up in `target/release`.
        scratch.join("docs")
    }
}

/// Runs a line in `folder`, with cargo installing into `install_root`.
#[track_caller]
fn run_cargo(folder: &Sandbox, line: &str, install_root: &Sandbox) {
    let mut shell = shell(folder, &install_root.path("bin"));
    shell.env("CARGO_INSTALL_ROOT", install_root.path(""));
    shell.env("CARGO_TARGET_DIR", target_folder(line));
    shell.envs(UNOPTIMISED_RELEASE);

    assert_succeeds(shell, line);
}

/// Asserts that an installed command draws what the command under test draws.
fn assert_runs_the_default_job(install_root: &Sandbox) {
    let installed = install_root.path("bin/lifegif");

    install_root.outside(
        installed.to_str().unwrap(),
        "--size 64 --p 0.2 --frames 200 out.gif",
    );

    install_root.ok("check --frames 200 out.gif");
}

#[test]
#[ignore = "needs git and the benchmark's peers, and builds the project again"]
fn every_cargo_command_works() {
    let project = checkout();
    let address = format!("file://{}", project.path("").display());
    let mut installs = 0;

    for page in pages() {
        for command in page.commands("cargo") {
            if command == TEST_COMMAND {
                continue;
            }

            let mut line = command.replace("${{ vars.LIFEGIF_GIT }}", &address);
            if line.ends_with("--example bench") {
                // The whole benchmark takes many minutes.
                line.push_str(" -- smoke");
            }

            let install_root = Sandbox::new();
            run_cargo(&project, &line, &install_root);

            if line.starts_with("cargo install") {
                assert_runs_the_default_job(&install_root);
                installs += 1;
            }
        }
    }

    assert!(installs > 0, "no install command was found");
}

#[test]
#[ignore = "needs git and tar, and builds the project again"]
fn the_package_is_small_and_installs() {
    let project = checkout();
    let elsewhere = Sandbox::new();
    let archive = format!("{PACKAGE}.crate");

    let package = "cargo package --locked --no-verify";
    run_cargo(&project, package, &elsewhere);
    let packaged = target_folder(package).join("package").join(&archive);
    elsewhere.copy_in(&packaged, &archive);
    elsewhere.outside("tar", &format!("xzf {archive}"));

    let install = format!("cargo install --locked --path {PACKAGE}");
    run_cargo(&elsewhere, &install, &elsewhere);

    assert_runs_the_default_job(&elsewhere);
    assert!(elsewhere.read(&archive).len() < MAX_PACKAGE_BYTES);
    for name in elsewhere.names(PACKAGE) {
        assert!(name != "output" && name != "tests", "{name} is packaged");
    }
}
