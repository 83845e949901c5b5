//! Where the action gets its command: a release, the cache or the compiler.

use std::fs;
use std::sync::atomic::Ordering;

use super::VERSION;
use super::job::{Job, Outcome};
use super::repository::{LINUX, Repository};

/// Has the action check a golden that is right.
fn check_a_golden(job: &Job<'_>) -> Outcome {
    job.workspace.ok("--size 8 --frames 2 a.gif");
    job.run(&[("command", "check"), ("files", "a.gif")])
}

/// Asserts that the action fails with this phrase, and neither installs nor builds anything.
#[track_caller]
fn assert_installs_nothing(repository: &Repository, phrase: &str) {
    let job = Job::new(repository);

    let outcome = check_a_golden(&job).expect(2, &[]);

    assert!(outcome.errors[0].contains(phrase), "{}", outcome.log);
    assert!(!outcome.has_compiled());
    assert!(job.runner.names("temp folder").is_empty());
}

#[test]
#[ignore = "needs Python"]
fn each_runner_gets_its_own_archive() {
    let runners = [
        ("Linux", "X64", LINUX),
        ("Linux", "ARM64", "aarch64-unknown-linux-gnu"),
        ("macOS", "X64", "x86_64-apple-darwin"),
        ("macOS", "ARM64", "aarch64-apple-darwin"),
        ("Windows", "X64", "x86_64-pc-windows-msvc"),
        ("Windows", "ARM64", "aarch64-pc-windows-msvc"),
    ];
    let repository = Repository::without_release();

    for (system, processor, target) in runners {
        let archive = repository.release(target);
        let mut job = Job::new(&repository);
        job.environment.insert("RUNNER_OS", system.into());
        job.environment.insert("RUNNER_ARCH", processor.into());

        let installed = format!("installed {archive}");
        let outcome = check_a_golden(&job).expect(0, &[&installed, "a.gif: ok"]);

        assert!(!outcome.has_compiled());
    }
}

#[test]
#[ignore = "needs Python"]
fn later_steps_have_the_command_and_do_not_download_it_again() {
    let repository = Repository::with_release();
    let job = Job::new(&repository);
    check_a_golden(&job).expect(0, &[]);

    let folder = job.runner.text("path");
    let program = format!("{}/lifegif", folder.trim_end());
    job.workspace.outside(&program, "check a.gif");

    fs::remove_dir_all(repository.files.path("release")).unwrap();
    let outcome = check_a_golden(&job).expect(0, &["installed earlier", "a.gif: ok"]);
    assert!(!outcome.has_compiled());
}

#[test]
#[ignore = "needs Python"]
fn the_version_is_read_from_the_real_manifest_with_either_line_end() {
    let repository = Repository::with_release();
    let manifest = include_str!("../../../Cargo.toml").replace("\r\n", "\n");

    for line_end in ["\n", "\r\n"] {
        let text = manifest.replace('\n', line_end);
        repository.files.write("the action/Cargo.toml", text);

        let installed = format!("installed lifegif-{VERSION}-");
        check_a_golden(&Job::new(&repository)).expect(0, &[&installed]);
    }
}

#[test]
#[ignore = "needs Python"]
fn an_archive_that_fails_its_checksum_is_an_error() {
    let repository = Repository::without_release();
    let archive = repository.release(LINUX);
    let sums = repository.files.text("release/SHA256SUMS");

    repository.release_script(LINUX, "#!/bin/sh\necho another program\n");
    repository.files.write("release/SHA256SUMS", &sums);
    assert_installs_nothing(&repository, "but SHA256SUMS says");

    let without_ours = sums.replace(&format!(" {archive}\n"), " b.whl\n");
    repository.files.write("release/SHA256SUMS", without_ours);
    assert_installs_nothing(&repository, "does not list");

    fs::remove_file(repository.files.path("release/SHA256SUMS")).unwrap();
    assert_installs_nothing(&repository, "has no SHA256SUMS");
}

#[test]
#[ignore = "needs Python"]
fn checksums_may_be_written_as_on_windows() {
    let repository = Repository::with_release();
    let sums = repository.files.text("release/SHA256SUMS");

    let starred = sums.replace("  ", " *").replace('\n', "\r\n");
    repository.files.write("release/SHA256SUMS", starred);

    check_a_golden(&Job::new(&repository)).expect(0, &["installed lifegif-"]);
}

#[test]
#[ignore = "needs Python"]
fn a_broken_archive_is_an_error() {
    let repository = Repository::without_release();
    let archive = repository.release(LINUX);

    repository
        .files
        .write(&format!("release/{archive}"), "<html>");
    repository.list_checksum(&archive);

    assert_installs_nothing(&repository, "is not an archive");
}

#[test]
#[ignore = "needs Python"]
fn a_failing_server_is_tried_again_and_is_not_taken_for_no_release() {
    let repository = Repository::with_release();

    repository.outages.store(1, Ordering::SeqCst);
    check_a_golden(&Job::new(&repository)).expect(0, &["installed lifegif-"]);

    repository.outages.store(3, Ordering::SeqCst);
    assert_installs_nothing(&repository, "503");
}

#[test]
#[ignore = "needs Python and cargo"]
fn with_no_release_it_builds_once_for_each_source() {
    let repository = Repository::without_release();

    // The build must be kept although the test fails.
    let job = Job::new(&repository);
    let first = job.run(&[("command", "check"), ("files", "missing.gif")]);
    let first = first.expect(1, &["no release", "the golden is missing"]);
    assert!(first.has_compiled());

    let second = check_a_golden(&Job::new(&repository)).expect(0, &["a.gif: ok"]);
    assert!(!second.has_compiled());

    repository.files.write("the action/src/deep/new.rs", "");
    let third = check_a_golden(&Job::new(&repository)).expect(0, &["a.gif: ok"]);
    assert!(third.has_compiled());
    assert_eq!(repository.files.names("cache").len(), 2);
}

#[test]
#[ignore = "needs Python and cargo"]
fn it_builds_where_the_release_does_not_apply() {
    let repository = Repository::with_release();

    let mut local = Job::new(&repository);
    local.uses = "";
    let outcome = check_a_golden(&local).expect(0, &["local folder", "a.gif: ok"]);
    assert!(outcome.has_compiled());

    // The build above is in the cache, but is for another processor.
    let mut unusual = Job::new(&repository);
    unusual.environment.insert("RUNNER_ARCH", "ARM".into());
    let outcome = check_a_golden(&unusual).expect(0, &["Linux on ARM", "a.gif: ok"]);
    assert!(outcome.has_compiled());

    for script in ["#!/bin/sh\nexit 1\n", "#!/no/such/loader\n"] {
        repository.release_script(LINUX, script);
        check_a_golden(&Job::new(&repository)).expect(0, &["does not run", "a.gif: ok"]);
    }
}

#[test]
#[ignore = "needs Python and cargo"]
fn the_users_own_rust_settings_do_not_reach_the_build() {
    let repository = Repository::without_release();
    let mut job = Job::new(&repository);
    job.environment.insert("RUSTFLAGS", "--no-such-flag".into());
    job.environment
        .insert("CARGO_BUILD_TARGET", "no-such-target".into());

    // `cargo test` sets this variable, which would outrank the file.
    job.environment.insert("RUSTUP_TOOLCHAIN", String::new());
    let toolchain = "[toolchain]\npath = '/no/such/toolchain'\n";
    job.workspace.write("rust-toolchain.toml", toolchain);

    check_a_golden(&job).expect(0, &["a.gif: ok"]);

    assert!(!repository.action_path().join("target").exists());
}

#[test]
#[ignore = "needs Python and cargo"]
fn a_failed_build_is_an_error_and_is_not_cached() {
    let repository = Repository::without_release();
    repository.files.write("the action/src/main.rs", "not Rust");

    check_a_golden(&Job::new(&repository)).expect(2, &["did not compile"]);

    assert!(!repository.files.path("cache").exists());
}
