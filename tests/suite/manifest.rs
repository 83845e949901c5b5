//! `build`, and `lifegif.toml`.

use crate::support::Sandbox;

const MANIFEST: &str = r#"
[defaults]
size = [12, 10]
frames = 4
fps = 12.5
theme = "light"

[[asset]]
output = ["out/soup.gif", "out/soup.mp4"]
density = 0.35

[[asset]]
output = "out/blinker/"
pattern = "in/blinker.rle"
delay = 100
age = true
"#;

/// A sandbox with [`MANIFEST`] and its pattern in the folder `site`.
fn site() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("site/lifegif.toml", MANIFEST);
    sandbox.write("site/in/blinker.rle", "3o!");
    sandbox
}

/// Runs `build`, asserts its exit code, and returns the status of each output.
#[track_caller]
pub fn statuses(sandbox: &Sandbox, arguments: &str, code: i32) -> Vec<String> {
    let ran = sandbox.run(&format!("build --json {arguments}"));
    let report = ran.expect(code, &[]).json();

    let mut statuses = Vec::new();
    for result in report["results"].as_array().unwrap() {
        statuses.push(result["status"].as_str().unwrap().to_owned());
    }
    statuses
}

#[test]
fn check_writes_nothing() {
    let sandbox = site();

    assert_eq!(statuses(&sandbox, "site --check", 1), ["missing"; 3]);

    assert_eq!(sandbox.names("site"), ["in", "lifegif.toml"]);
}

#[test]
fn build_writes_what_is_missing_once() {
    let sandbox = site();

    assert_eq!(statuses(&sandbox, "site/lifegif.toml", 0), ["updated"; 3]);

    sandbox.ok("check --size 12x10 --frames 4 --delay 80 --theme light --p 0.35 site/out/soup.gif");
    assert_eq!(statuses(&sandbox, "site", 0), ["equal"; 3]);
}

#[test]
fn a_changed_pattern_is_noticed_and_only_its_asset_is_written() {
    let sandbox = site();
    sandbox.ok("build site");

    sandbox.write("site/in/blinker.rle", "4o!");

    let ran = sandbox.run("build site --check");
    ran.expect(1, &["to update: lifegif build site\n"]);
    let checked = statuses(&sandbox, "site --check", 1);
    assert_eq!(checked, ["equal", "equal", "different"]);

    assert_eq!(statuses(&sandbox, "site", 0), ["equal", "equal", "updated"]);
    sandbox.ok("build site --check");
}

#[test]
fn check_draws_the_first_asset_that_differs() {
    let sandbox = site();
    sandbox.ok("build site");
    sandbox.ok("build site --check --diff-image diff.png");
    assert!(!sandbox.path("diff.png").exists());

    sandbox.ok("--size 12x10 --frames 4 --fps 12.5 --theme light site/out/soup.gif");
    sandbox.write("site/in/blinker.rle", "4o!");

    let soup = "--size 12x10 --frames 4 --fps 12.5 --theme light --p 0.35 site/out/soup.gif";
    let ran = sandbox.run(&format!("check --diff-image expected.png {soup}"));
    ran.expect(1, &[&format!("to update: lifegif check --update {soup}\n")]);
    for flag in ["--diff-image diff.png", "--diff-image=diff.png"] {
        let ran = sandbox.run(&format!("build {flag} site --check"));

        ran.expect(1, &["wrote diff.png", "to update: lifegif build site\n"]);
        assert_eq!(sandbox.read("diff.png"), sandbox.read("expected.png"));
    }
}

#[test]
fn the_diff_image_needs_check_and_replaces_no_file_of_the_manifest() {
    let sandbox = Sandbox::new();
    for name in ["logo.png", "base.png"] {
        sandbox.ok(&format!("--size 8 --frames 1 {name}"));
    }
    let first = "[[asset]]\noutput = 'a.png'\nimage = 'logo.png'\nframes = 1\n";
    let second = "[[asset]]\noutput = 'b.png'\nfrom = 'base.png'\n";
    sandbox.write("lifegif.toml", format!("{first}{second}"));
    sandbox.ok("build");

    sandbox
        .run("build --diff-image diff.png")
        .expect(2, &["--check"]);
    for name in ["a.png", "logo.png", "base.png"] {
        let arguments = format!("build --check --diff-image {name}");
        sandbox.refuses(&arguments, &["is being read"]);
    }
}

#[test]
fn the_diff_image_never_takes_the_place_of_a_frame_or_a_missing_asset() {
    let sandbox = Sandbox::new();
    let outputs = "['f_%d.png', 'missing.png', 'new/']";
    sandbox.write(
        "lifegif.toml",
        format!("[[asset]]\noutput = {outputs}\nsize = 8\nframes = 2\nseed = 1\n"),
    );
    sandbox.ok("--size 8 --frames 2 --seed 2 f_%d.png");

    for name in ["f_1.png", "f_2.png", "./missing.png", "new/frame_0000.png"] {
        let arguments = format!("build --check --diff-image {name}");
        sandbox.refuses(&arguments, &["is being read"]);
    }
    sandbox.refuses("check --diff-image f_1.png f_%d.png", &["is being read"]);
    sandbox.refuses("verify --diff-image other_1.png .", &["is being read"]);
    assert_eq!(sandbox.names(""), ["f_0.png", "f_1.png", "lifegif.toml"]);

    sandbox
        .run("build --check --diff-image g_1.png")
        .expect(1, &["wrote g_1.png"]);
}

#[test]
fn an_asset_can_start_from_an_earlier_one() {
    let sandbox = Sandbox::new();
    let second = "[[asset]]\noutput = 'b.gif'\nfrom = 'a.gif'\ntheme = 'light'";

    // The second time, the `a.gif` on disk is out of date.
    for seed in [1, 2] {
        let first = format!("[[asset]]\noutput = 'a.gif'\nframes = 2\nseed = {seed}\n");
        sandbox.write("lifegif.toml", first + second);

        sandbox.ok("build");

        sandbox.ok(&format!(
            "check --frames 2 --seed {seed} --theme light b.gif"
        ));
    }
}

#[test]
fn an_asset_cannot_start_from_a_later_one() {
    let sandbox = Sandbox::new();
    sandbox.ok("--frames 2 a.gif");
    let manifest = "[[asset]]\noutput = 'b.gif'\nfrom = 'a.gif'\n[[asset]]\noutput = 'a.gif'";
    sandbox.write("lifegif.toml", manifest);

    sandbox.refuses("build", &["line 5", "list it before"]);
}

#[test]
fn a_mistake_gets_its_line() {
    let sandbox = Sandbox::new();
    let mistakes: [(&str, &[&str]); 15] = [
        ("[[asset]]\noutput = []", &["line 2", "no output"]),
        (
            "[[asset]]\noutput = 'a.gif'\nalive = 0xfff",
            &["line 3", "#0000ff"],
        ),
        (
            "[[asset]]\noutput = 'a.gif'\ngrid = 0b101",
            &["line 3", "#0000ff"],
        ),
        (
            "[[asset]]\noutput = 'a.gif'\nfarmes = 3",
            &["line 3", "'frames'"],
        ),
        (
            "[defaults]\nhold_last = 3\n[[asset]]\noutput = 'a.gif'",
            &["line 2", "'hold-last'"],
        ),
        ("[[asset]]\noutptu = 'a.gif'", &["line 2", "'output'"]),
        ("[[assets]]\noutput = 'a.gif'", &["line 1", "'asset'"]),
        ("[[asset]]\noutput = 'a.gif'\n\np = 2", &["line 4", "--p"]),
        (
            "[[asset]]\noutput = 'a.gif'\nseed = 'random'",
            &["line 3", "random"],
        ),
        (
            "[[asset]]\noutput = 'a.gif'\n[[asset]]\noutput = 'x/../a.gif'",
            &["line 4", "line 2"],
        ),
        ("[[asset]]\nframes = 3", &["line 1", "no output"]),
        ("[[asset]]\noutput = a.gif", &["line 2"]),
        ("version = 2\nnovelty = 1", &["line 1", "newer"]),
        ("", &["no assets"]),
        ("asset = []", &["no assets"]),
    ];

    for (manifest, phrases) in mistakes {
        sandbox.write("lifegif.toml", manifest);
        sandbox.refuses("build", phrases);
    }
}

#[test]
fn a_colour_may_be_a_hexadecimal_number() {
    let sandbox = Sandbox::new();
    let colors = "alive = 0x0000ff\ndead = 0x00_10_00\ngrid = 112233";
    sandbox.write(
        "lifegif.toml",
        format!("[[asset]]\noutput = 'a.gif'\nframes = 2\n{colors}"),
    );

    sandbox.ok("build");

    sandbox.ok("check --frames 2 --alive blue --dead '#001000' --grid '#112233' a.gif");
}

#[test]
fn a_number_in_text_is_drawn_as_it_is_typed() {
    let sandbox = Sandbox::new();

    for number in ["0x10", "1_000"] {
        let bare = format!("[[asset]]\noutput = 'bare.gif'\ntext = {number}\n");
        let quoted = format!("[[asset]]\noutput = 'quoted.gif'\ntext = '{number}'\n");
        sandbox.write(
            "lifegif.toml",
            format!("[defaults]\nframes = 1\n{bare}{quoted}"),
        );

        sandbox.ok("build");

        sandbox.ok("diff bare.gif quoted.gif");
    }
}

#[test]
fn defaults_that_override_a_from_get_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("block.rle", "2o$2o!");
    sandbox.ok("blinker --frames 2 --theme neon --delay 50 old.gif");

    for (defaults, own, overriding) in [
        ("theme = 'light'", "", Some("theme")),
        ("fps = 5", "", Some("fps")),
        ("pattern = 'block.rle'", "", Some("pattern")),
        ("theme = 'neon'", "", None),
        ("theme = 'light'", "theme = 'light'", None),
        ("fps = 5", "delay = 70", None),
        ("padding = 4", "", None),
    ] {
        let asset = format!("[[asset]]\noutput = 'new.gif'\nfrom = 'old.gif'\n{own}");
        sandbox.write("lifegif.toml", format!("[defaults]\n{defaults}\n{asset}"));

        let ran = sandbox.ok("build");

        if let Some(name) = overriding {
            ran.expect(0, &[&format!("line 5: `{name}` in [defaults] overrides")]);
        } else {
            assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
        }
    }
}

#[test]
fn an_asset_that_is_up_to_date_gets_no_false_warning() {
    let sandbox = Sandbox::new();
    let asset = "[[asset]]\noutput = 'a.png'\nframes = 1\ngrid = 'gray'\nborder = true\n";
    sandbox.write("lifegif.toml", asset);
    sandbox.ok("build");

    let again = sandbox.run("build").expect(0, &["up to date"]);

    assert!(!again.stderr.contains("warning"), "{}", again.stderr);
}
