//! The scripts and workflows refuse to make a wrong release.

use std::process::Command;
use std::{env, fs};

use super::{THIRD_PARTY, VERSION, run_in};
use crate::support::checkout::{RELEASE_COMMAND, checkout};
use crate::support::{Sandbox, in_project, run};

#[test]
fn the_workflows_lint_and_release_with_one_fixed_rust() {
    let read = |name: &str| fs::read_to_string(in_project(".github/workflows").join(name)).unwrap();
    let release = read("release.yml");

    let (_, after_key) = release.split_once("RUST: ").unwrap();
    let version = after_key.lines().next().unwrap();
    let numbers: Vec<u32> = version.split('.').flat_map(str::parse).collect();

    assert_eq!(numbers.len(), 3, "{version}");
    assert!(!release.contains("stable"));
    assert!(read("test.yml").contains(&format!("container: rust:{version}-bookworm\n")));
}

#[test]
#[ignore = "needs Python and sha256sum"]
fn the_workflow_lists_the_checksums_of_all_that_it_gathers() {
    let command = "python3 scripts/checksums.py dist";
    let workflow = fs::read_to_string(in_project(".github/workflows/release.yml")).unwrap();
    assert!(workflow.contains(&format!("- run: {command}\n")));

    let project = Sandbox::new();
    project.copy_in(&in_project("scripts"), "scripts");
    run_in(&project, command).expect(1, &["no release file"]);

    for name in ["lifegif-1.tar.gz", "lifegif-1.whl", "lifegif-1.zip"] {
        project.write(&format!("dist/{name}"), name);
    }
    run_in(&project, command).expect(0, &[]);

    let checksums = run_in(&project, "cd dist && sha256sum lifegif-*").expect(0, &[]);
    assert_eq!(project.text("dist/SHA256SUMS"), checksums.text());
}

#[test]
#[ignore = "needs git and Python"]
fn a_wrong_tag_or_version_or_stale_licences_stop_a_release() {
    let project = checkout();

    let wrong_tag = format!("{RELEASE_COMMAND} --tag v0.0.0");
    run_in(&project, &wrong_tag).expect(1, &["'v0.0.0'", VERSION]);

    let stale = project.text(THIRD_PARTY).replace("Eric Biggers", "");
    project.write(THIRD_PARTY, stale);
    run_in(&project, RELEASE_COMMAND).expect(1, &["out of date"]);

    let behind = project
        .text("python/Cargo.toml")
        .replacen(VERSION, "0.0.0", 1);
    project.write("python/Cargo.toml", behind);
    run_in(&project, RELEASE_COMMAND).expect(1, &["python/Cargo.toml", VERSION]);

    assert!(!project.path("dist").exists());
}

#[test]
#[ignore = "needs Python"]
fn a_linked_crate_must_have_a_licence_text() {
    let package = |name: &str| format!("[package]\nname = '{name}'\nedition = '2024'\n");
    let dependency = "[dependencies]\nbare.path = 'bare'\n";
    let project = Sandbox::new();
    project.copy_in(&in_project("scripts"), "scripts");
    project.write("Cargo.toml", package("lifegif") + dependency);
    project.write("src/lib.rs", "");
    project.write("bare/Cargo.toml", package("bare") + "license = 'MIT'\n");
    project.write("bare/src/lib.rs", "");
    project.write("bare/AUTHORS", "Somebody");
    project.write("bare/tests/LICENSE", "Terms of the test data");
    project.outside("cargo", "generate-lockfile --offline");

    run_in(&project, "python3 scripts/licences.py").expect(1, &["bare has no licence text"]);
    assert!(!project.path(THIRD_PARTY).exists());

    project.write("bare/LICENSE", "Terms of the crate");
    project.outside("python3", "scripts/licences.py");

    let gathered = project.text(THIRD_PARTY);
    assert!(gathered.contains("Terms of the crate") && gathered.contains("Somebody"));
    assert!(!gathered.contains("Terms of the test data"));
}

#[test]
#[ignore = "needs Python"]
fn the_list_of_licences_is_current() {
    let mut check = Sandbox::new().program("python3", "scripts/licences.py --check");
    check.current_dir(in_project(""));

    run(&mut check, b"").expect(0, &[]);
}

#[test]
fn the_scripts_divide_the_ignored_tests_between_them() {
    let read = |name: &str| fs::read_to_string(in_project(name)).unwrap();
    let filter = "installing::building::";

    // A filter that matches nothing would pass, so a renamed module could drop out unnoticed.
    let mut list = Command::new(env::current_exe().unwrap());
    list.args(["--list", "--ignored", filter]);
    let listed = run(&mut list, b"").expect(0, &[]);
    assert!(listed.text().starts_with(filter), "{}", listed.text());

    assert!(read(".ci/run").contains(&format!("--skip {filter}\n")));
    assert!(read(".ci/installs").contains(&format!(" {filter}\n")));
    assert!(read(".github/workflows/test.yml").contains("- run: .ci/installs\n"));
}
