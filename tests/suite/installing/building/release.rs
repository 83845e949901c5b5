//! The release script makes a whole wheel and archive.

use crate::installing::{THIRD_PARTY, VERSION, run_in};
use crate::support::Sandbox;
use crate::support::checkout::{RELEASE_COMMAND, assert_runs_the_default_job, checkout};

/// Each legal file, and words that must be in it.
const LEGAL_WORDS: [(&str, &str); 8] = [
    ("LICENSE", "The lifegif maintainers"),
    ("LICENSE-Inter.txt", "SIL Open Font License"),
    ("NOTICE-H264.txt", "H.264 encoder"),
    // libdeflate, which lies inside a crate.
    (THIRD_PARTY, "Eric Biggers"),
    // A crate that only Windows links, and one that is published without its text.
    (THIRD_PARTY, "winapi/LICENSE-MIT"),
    (THIRD_PARTY, "embedded-graphics-core/LICENSE-MIT"),
    (THIRD_PARTY, "UNICODE LICENSE V3"),
    // A crate that only the extension links.
    (THIRD_PARTY, "pyo3/LICENSE-MIT"),
];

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
    let mut packages = metadata["packages"].as_array().unwrap().iter();
    let package = packages.find(|package| package["name"] == "lifegif");
    let template = &package.unwrap()["metadata"]["binstall"][key];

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

    let mut requirements = metadata
        .lines()
        .filter(|line| line.starts_with("Requires-Dist:"));
    assert_eq!(requirements.next(), Some("Requires-Dist: numpy"));
    assert_eq!(requirements.next(), None);

    let entry_points = project.text(&format!("{information}/entry_points.txt"));
    assert!(entry_points.contains("[pytest11]\nlifegif=_lifegif_pytest"));
    for name in ["_lifegif_pytest.py", "lifegif/py.typed"] {
        assert!(project.path("wheel").join(name).exists(), "no {name}");
    }

    // A script that started Python would take longer than the default job does.
    let program = project.read(&format!("wheel/lifegif-{VERSION}.data/scripts/lifegif"));
    assert!(!program.starts_with(b"#!"));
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
    assert!(wheel.starts_with(&format!("lifegif-{VERSION}-cp39-abi3-")));
    assert_wheel_is_whole(&project, wheel);
    assert_archive_is_whole(&project, &archive, &folder);

    let checksums = run_in(&project, "cd dist && sha256sum lifegif-*").expect(0, &[]);
    assert_eq!(project.text("dist/SHA256SUMS"), checksums.text());

    let address = format!("{{ repo }}/releases/download/v{VERSION}/{archive}");
    let program = format!("{folder}/lifegif");
    assert_eq!(binstall(&project, "pkg-url", target), address);
    assert_eq!(binstall(&project, "bin-dir", target), program);
}
