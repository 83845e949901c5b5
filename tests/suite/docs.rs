//! Every command in the README and the docs is run, and the package installs.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{LIFEGIF, Sandbox, in_project, run};

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(in_project("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    docs.chain([in_project("README.md")])
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

/// The shell commands of a page, and the steps of its workflow, that start with `program`.
fn commands<'a>(page: &'a str, program: &str) -> Vec<&'a str> {
    let steps = blocks(page, "yaml")
        .into_iter()
        .flat_map(str::lines)
        .filter_map(|line| line.trim().strip_prefix("- run: "));
    let all: Vec<&str> = blocks(page, "sh")
        .into_iter()
        .flat_map(str::lines)
        .chain(steps)
        .collect();
    assert!(
        all.iter()
            .all(|line| line.starts_with("lifegif ") || line.starts_with("cargo ")),
        "{all:?}"
    );
    all.into_iter()
        .filter(|line| line.starts_with(program))
        .collect()
}

/// Runs a line in a shell, with the programs in `folder` first on the `PATH`.
#[track_caller]
fn shell(sandbox: &Sandbox, line: &str, folder: &Path, variables: &[(&str, PathBuf)]) {
    let path = std::env::var_os("PATH").unwrap();
    let path = std::env::join_paths(
        [folder.into()]
            .into_iter()
            .chain(std::env::split_paths(&path)),
    )
    .unwrap();
    let mut command = sandbox.program("bash", "-o pipefail -c");
    let ran = run(
        command
            .arg(line)
            .env("PATH", path)
            .envs(variables.iter().cloned()),
        b"",
    );
    assert_eq!(ran.code, 0, "{line}\n{}", ran.stderr);
}

#[test]
#[ignore = "needs ffmpeg"]
fn every_lifegif_command_works() {
    let mut count = 0;
    for (path, page) in pages() {
        // The files that the pages take the reader to have.
        let sandbox = Sandbox::new();
        sandbox.ok("gosper-gun --frames 1 --save-state gun.rle --theme light logo.png");
        sandbox.ok(
            "--size 32 --seed 1 --frames 20 --scale 1 --alive white --dead black --no-recipe mine/life%d.png",
        );
        blocks(&page, "toml")
            .iter()
            .for_each(|manifest| sandbox.write("lifegif.toml", manifest));
        for line in commands(&page, "lifegif") {
            let ending = if line.starts_with("lifegif play") {
                " --frames 2"
            } else {
                ""
            };
            shell(
                &sandbox,
                &format!("{line}{ending}"),
                Path::new(LIFEGIF).parent().unwrap(),
                &[],
            );
            count += 1;
        }
        if path.ends_with("gallery.md") {
            for name in page
                .split("](../output/")
                .skip(1)
                .map(|rest| rest.split(')').next().unwrap())
            {
                assert!(
                    lifegif::diff(in_project("output").join(name), sandbox.path(name))
                        .unwrap()
                        .is_match(),
                    "{name}"
                );
            }
        }
    }
    assert!(count > 30, "only {count} commands were found");
}

/// A git repository of the project's files as they are now.
fn checkout() -> Sandbox {
    let sandbox = Sandbox::new();
    let mut list = sandbox.program("git", "ls-files --cached --others --exclude-standard");
    for name in run(list.current_dir(in_project("")), b"")
        .expect(0, &[])
        .text()
        .lines()
    {
        sandbox.copy_in(&in_project(name), name);
    }
    for arguments in [
        "init --quiet",
        "add --all",
        "-c user.name=test -c user.email=test@example.invalid commit --quiet -m test",
    ] {
        sandbox.outside("git", arguments);
    }
    sandbox
}

/// Runs a line with cargo installing into `root`. All builds share one folder, to compile each crate once.
#[track_caller]
fn with_cargo(sandbox: &Sandbox, line: &str, root: &Sandbox) {
    let variables = [
        ("CARGO_INSTALL_ROOT", root.path("")),
        (
            "CARGO_TARGET_DIR",
            Path::new(env!("CARGO_TARGET_TMPDIR")).join("docs"),
        ),
    ];
    shell(sandbox, line, &root.path("bin"), &variables);
}

#[test]
#[ignore = "needs git and the benchmark's peers, and takes minutes"]
fn every_cargo_command_works() {
    let project = checkout();
    let address = format!("file://{}", project.path("").display());
    for (_, page) in pages() {
        // `cargo test` is what is running now.
        for line in commands(&page, "cargo")
            .into_iter()
            .filter(|line| *line != "cargo test")
        {
            let root = Sandbox::new();
            with_cargo(
                &project,
                &line.replace("${{ vars.LIFEGIF_GIT }}", &address),
                &root,
            );
            if line.starts_with("cargo install") {
                assert_runs_the_card_job(&root);
            }
        }
    }
}

#[test]
#[ignore = "needs git and tar, and takes minutes"]
fn the_package_is_small_and_installs() {
    let (project, elsewhere) = (checkout(), Sandbox::new());
    with_cargo(&project, "cargo package --locked --no-verify", &elsewhere);
    let name = concat!("lifegif-", env!("CARGO_PKG_VERSION"));
    let install = format!(
        "cp \"$CARGO_TARGET_DIR/package/{name}.crate\" . && tar xzf {name}.crate && cargo install --locked --path {name}"
    );
    with_cargo(&elsewhere, &install, &elsewhere);
    assert_runs_the_card_job(&elsewhere);
    assert!(elsewhere.read(&format!("{name}.crate")).len() < 300_000);
    assert!(
        !elsewhere
            .names(name)
            .iter()
            .any(|folder| ["output", "tests"].contains(&folder.as_str()))
    );
}

fn assert_runs_the_card_job(root: &Sandbox) {
    root.outside(
        root.path("bin/lifegif").to_str().unwrap(),
        "--size 64 --p 0.2 --frames 200 out.gif",
    );
    root.ok("check --frames 200 out.gif");
}

#[test]
fn the_reference_the_manual_and_completions_know_every_flag() {
    let sandbox = Sandbox::new();
    let help = sandbox.ok("--help");
    let flags: Vec<&str> = help
        .text()
        .lines()
        .filter_map(|line| line.strip_prefix("      --")?.split([' ', '[']).next())
        .collect();
    assert!(flags.len() > 40, "{flags:?}");
    let reference = fs::read_to_string(in_project("docs/command.md")).unwrap();
    for text in [
        reference,
        sandbox.ok("man").text().replace("\\-", "-"),
        sandbox.ok("completions bash").text().into(),
    ] {
        flags
            .iter()
            .for_each(|flag| assert!(text.contains(&format!("--{flag}")), "--{flag}"));
    }
    assert!(
        sandbox.ok("man").text().contains("diff\\-image")
            && sandbox.ok("completions zsh").text().contains("phosphor")
    );
}

#[test]
fn the_examples_in_the_help_work() {
    let sandbox = Sandbox::new();
    let help = sandbox.ok("--help");
    let examples: Vec<&str> = help
        .text()
        .split("Examples:")
        .nth(1)
        .unwrap()
        .lines()
        .filter_map(|line| line.strip_prefix("  lifegif "))
        .collect();
    assert_eq!(examples.len(), 5);
    examples
        .into_iter()
        .for_each(|arguments| _ = sandbox.ok(arguments));
}

#[test]
fn links_lead_somewhere() {
    for (path, page) in pages() {
        for link in page
            .split("](")
            .skip(1)
            .map(|rest| rest.split(')').next().unwrap())
        {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = path.parent().unwrap().join(file);
            assert!(target.exists(), "{link} in {}", path.display());
            let heading = format!("# {}\n", anchor.replace('-', " "));
            assert!(
                anchor.is_empty()
                    || fs::read_to_string(target)
                        .unwrap()
                        .to_lowercase()
                        .contains(&heading),
                "{link}"
            );
        }
    }
}
