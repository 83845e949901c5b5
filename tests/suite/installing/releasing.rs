//! The release script makes a whole wheel and archive, and refuses to make a wrong one.

use std::fs;

use crate::support::checkout::{
    RELEASE_COMMAND, assert_runs_the_default_job, building_shell, checkout,
};
use crate::support::{Ran, Sandbox, in_project, run};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const THIRD_PARTY: &str = "LICENSE-THIRD-PARTY.txt";

/// Each legal file, and words that must be in it.
const LEGAL_WORDS: [(&str, &str); 8] = [
    ("LICENSE", "The lifegif maintainers"),
    ("LICENSE-Inter.txt", "SIL Open Font License"),
    ("NOTICE-H264.txt", "Cisco's patent licence"),
    // OpenH264 and libdeflate, which lie inside crates.
    (THIRD_PARTY, "Copyright (c) 2013, Cisco Systems"),
    (THIRD_PARTY, "Eric Biggers"),
    // A crate that only Windows links, and one that is published without its text.
    (THIRD_PARTY, "winapi/LICENSE-MIT"),
    (THIRD_PARTY, "embedded-graphics-core/LICENSE-MIT"),
    (THIRD_PARTY, "UNICODE LICENSE V3"),
];

fn run_in(project: &Sandbox, line: &str) -> Ran {
    let install_root = Sandbox::new();
    run(building_shell(project, &install_root).arg(line), b"")
}

#[track_caller]
fn assert_has_the_licences(sandbox: &Sandbox, folder: &str) {
    for (name, words) in LEGAL_WORDS {
        let text = sandbox.text(&format!("{folder}/{name}"));
        assert!(text.contains(words), "no {words:?} in {folder}/{name}");
    }
}

/// One of cargo-binstall's templates in `Cargo.toml`, filled in for Unix.
fn binstall(project: &Sandbox, key: &str, target: &str) -> String {
    let metadata = project.outside("cargo", "metadata --no-deps --format-version 1");
    let metadata = metadata.json();
    let template = &metadata["packages"][0]["metadata"]["binstall"][key];

    let values = [
        ("{ name }", "lifegif"),
        ("{ bin }", "lifegif"),
        ("{ binary-ext }", ""),
        ("{ version }", VERSION),
        ("{ target }", target),
    ];
    let mut text = template.as_str().unwrap().to_owned();
    for (variable, value) in values {
        text = text.replace(variable, value);
    }
    text
}

fn assert_archive_is_whole(project: &Sandbox, archive: &str, folder: &str) {
    let unpacked = Sandbox::new();
    unpacked.copy_in(&project.path("dist").join(archive), archive);
    unpacked.outside("tar", &format!("xzf {archive}"));
    let program = unpacked.path(folder).join("lifegif");

    assert_eq!(unpacked.names(""), [folder, archive]);
    assert_runs_the_default_job(&program);
    assert_has_the_licences(&unpacked, folder);

    let printed_files = [
        ("man/lifegif.1", "man"),
        ("completions/lifegif.bash", "completions bash"),
        ("completions/lifegif.elv", "completions elvish"),
        ("completions/lifegif.fish", "completions fish"),
        ("completions/_lifegif.ps1", "completions powershell"),
        ("completions/_lifegif", "completions zsh"),
    ];
    for (name, arguments) in printed_files {
        let packed = unpacked.read(&format!("{folder}/{name}"));
        let printed = unpacked.outside(program.to_str().unwrap(), arguments);
        assert!(packed == printed.stdout, "{name} differs");
    }
}

fn assert_wheel_is_whole(project: &Sandbox, wheel: &str) {
    project.outside("python3", &format!("-m zipfile -e dist/{wheel} wheel"));
    let information = format!("wheel/lifegif-{VERSION}.dist-info");

    assert_has_the_licences(project, &format!("{information}/licenses"));

    let metadata = project.text(&format!("{information}/METADATA"));
    assert!(metadata.contains(env!("CARGO_PKG_DESCRIPTION")));
    assert!(metadata.contains(project.text("packaging/about.md").trim()));
}

#[test]
#[ignore = "needs git, tar, Python and maturin, and builds the project again"]
fn a_release_has_a_wheel_an_archive_and_their_checksums() {
    let project = checkout();
    let host = project.outside("rustc", "--print host-tuple");
    let target = host.text().trim();
    let folder = format!("lifegif-{VERSION}-{target}");
    let archive = format!("{folder}.tar.gz");

    run_in(&project, &format!("{RELEASE_COMMAND} --tag v{VERSION}")).expect(0, &[]);

    let names = project.names("dist");
    let wheel = names.iter().find(|name| name.ends_with(".whl")).unwrap();
    assert_eq!(names.len(), 3, "{names:?}");
    assert!(wheel.starts_with(&format!("lifegif-{VERSION}-py3-none-")));
    assert_wheel_is_whole(&project, wheel);
    assert_archive_is_whole(&project, &archive, &folder);

    let checksums = run_in(&project, "cd dist && sha256sum lifegif-*").expect(0, &[]);
    assert_eq!(project.text("dist/SHA256SUMS"), checksums.text());

    let address = format!("{{ repo }}/releases/download/v{VERSION}/{archive}");
    let program = format!("{folder}/lifegif");
    assert_eq!(binstall(&project, "pkg-url", target), address);
    assert_eq!(binstall(&project, "bin-dir", target), program);
}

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
fn a_wrong_tag_or_stale_licences_stop_a_release() {
    let project = checkout();

    let wrong_tag = format!("{RELEASE_COMMAND} --tag v0.0.0");
    run_in(&project, &wrong_tag).expect(1, &["'v0.0.0'", VERSION]);

    let stale = project.text(THIRD_PARTY).replace("Eric Biggers", "");
    project.write(THIRD_PARTY, stale);
    run_in(&project, RELEASE_COMMAND).expect(1, &["out of date"]);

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
