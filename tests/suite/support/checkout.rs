//! A copy of the project, and building it as cheaply as can be.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use super::pages::shell;
use super::{Sandbox, in_project, run};

/// The docs' command for a release. It has a test of its own.
pub const RELEASE_COMMAND: &str = "python3 scripts/release.py";

/// These tests ask whether a command works, not how fast its result is, and optimising would take
/// most of their time.
const UNOPTIMISED_RELEASE: [(&str, &str); 3] = [
    ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"),
    ("CARGO_PROFILE_RELEASE_LTO", "off"),
    ("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "16"),
];

/// A git repository of the project's files as they are now.
pub fn checkout() -> Sandbox {
    let sandbox = Sandbox::new();

    let mut list_files = sandbox.program("git", "ls-files --cached --others --exclude-standard");
    list_files.current_dir(in_project(""));
    let files = run(&mut list_files, b"").expect(0, &[]);
    for name in files.text().lines() {
        sandbox.copy_in(&in_project(name), name);

        // With the times kept, cargo reuses what it built from another test's copy.
        let modified = fs::metadata(in_project(name)).unwrap().modified().unwrap();
        let copy = File::options().write(true).open(sandbox.path(name));
        copy.unwrap().set_modified(modified).unwrap();
    }

    let author = "-c user.name=test -c user.email=test@example.invalid";
    sandbox.outside("git", "init --quiet");
    sandbox.outside("git", "add --all");
    sandbox.outside("git", &format!("{author} commit --quiet -m test"));
    sandbox
}

/// The target folder of these builds. An unoptimised program must not end up in `target/release`.
pub fn target_folder() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("docs")
}

/// A shell in `folder`, in which cargo and pipx install into `bin` of `install_root`.
pub fn building_shell(folder: &Sandbox, install_root: &Sandbox) -> Command {
    let mut shell = shell(folder, &install_root.path("bin"));

    shell.env("CARGO_TARGET_DIR", target_folder());
    shell.envs(UNOPTIMISED_RELEASE);

    // The wheel's backend sets this. With it here too, cargo and pip share their builds.
    shell.env("CARGO_PROFILE_RELEASE_STRIP", "symbols");
    // PyO3 would be compiled again for the Python of each virtual environment.
    shell.env("MATURIN_PEP517_USE_BASE_PYTHON", "1");

    shell.env("CARGO_INSTALL_ROOT", install_root.path(""));
    shell.env("PIPX_HOME", install_root.path("pipx"));
    shell.env("PIPX_BIN_DIR", install_root.path("bin"));
    shell.env("PIPX_MAN_DIR", install_root.path("man"));
    shell
}

/// Asserts that an installed command draws what the command under test draws.
pub fn assert_runs_the_default_job(installed: &Path) {
    let sandbox = Sandbox::new();

    sandbox.outside(
        installed.to_str().unwrap(),
        "--size 64 --p 0.2 --frames 200 out.gif",
    );

    sandbox.ok("check --frames 200 out.gif");
}
