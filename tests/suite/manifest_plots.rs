//! `plot` in `lifegif.toml`.

use std::fs;

use lifegif::Manifest;

use crate::manifest::statuses;
use crate::support::Sandbox;

const MANIFEST: &str = r#"
[defaults]
frames = 40
theme = "light"

[[asset]]
output = "out/soup.gif"
plot = "out/soup.png"
pixels = "96x64"

[[asset]]
plot = "out/r.svg"
pattern = "r-pentomino"
"#;

fn site() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("lifegif.toml", MANIFEST);
    sandbox
}

#[test]
fn plots_are_those_of_the_command_and_are_written_once() {
    let sandbox = site();

    assert_eq!(statuses(&sandbox, "--check", 1), ["missing"; 3]);
    assert_eq!(sandbox.names(""), ["lifegif.toml"]);
    assert_eq!(statuses(&sandbox, "", 0), ["updated"; 3]);

    sandbox.ok("--frames 40 --theme light --pixels 96x64 soup.gif --plot soup.png");
    sandbox.ok("--frames 40 --theme light --pattern r-pentomino --plot r.svg");
    assert_eq!(sandbox.read("out/soup.png"), sandbox.read("soup.png"));
    assert_eq!(sandbox.text("out/r.svg"), sandbox.text("r.svg"));

    let modified = || {
        fs::metadata(sandbox.path("out/r.svg"))
            .unwrap()
            .modified()
            .unwrap()
    };
    let before = modified();
    assert_eq!(statuses(&sandbox, "", 0), ["equal"; 3]);
    assert_eq!(statuses(&sandbox, "--check", 0), ["equal"; 3]);
    assert_eq!(modified(), before);
}

#[test]
fn a_stale_plot_fails_the_check_and_is_written_again() {
    let sandbox = site();
    sandbox.ok("build");

    sandbox.write("lifegif.toml", MANIFEST.replace("r-pentomino", "acorn"));
    assert_eq!(
        statuses(&sandbox, "--check", 1),
        ["equal", "equal", "different"]
    );
    assert_eq!(statuses(&sandbox, "", 0), ["equal", "equal", "updated"]);

    sandbox.ok("--frames 9 --plot out/soup.png");
    let checked = statuses(&sandbox, "--check --diff-image diff.png", 1);
    assert_eq!(checked, ["equal", "different", "equal"]);
    assert!(sandbox.path("diff.png").exists());
    assert_eq!(statuses(&sandbox, "", 0), ["equal", "updated", "equal"]);

    sandbox.write("out/soup.png", "broken");
    sandbox.write("out/r.svg", b"\xff");
    assert_eq!(statuses(&sandbox, "", 0), ["equal", "updated", "updated"]);
}

#[test]
fn a_plot_that_was_only_saved_another_way_is_up_to_date() {
    let sandbox = site();
    sandbox.ok("build");

    let png = sandbox.path("out/soup.png");
    image::open(&png).unwrap().to_rgb8().save(&png).unwrap();
    sandbox.write("out/r.svg", sandbox.text("out/r.svg").replace('\n', "\r\n"));

    assert_eq!(statuses(&sandbox, "", 0), ["equal"; 3]);
}

#[test]
fn a_plot_counts_the_frames_that_a_budget_leaves() {
    let sandbox = Sandbox::new();
    let manifest = "[[asset]]\noutput = 'a.gif'\nplot = 'a.svg'\nscale = 1\nmax-bytes = '5k'";
    sandbox.write("lifegif.toml", manifest);

    sandbox.ok("build").expect(0, &["of 200 frames"]);

    sandbox.ok("--scale 1 --max-bytes 5k b.gif --plot b.svg");
    assert_eq!(sandbox.text("a.svg"), sandbox.text("b.svg"));
}

#[test]
fn a_plot_that_clashes_or_cannot_be_written_is_refused() {
    let cases: [(&str, &[&str]); 9] = [
        ("output = 'a.svg'\nplot = './a.svg'", &["line 3", "line 2"]),
        ("plot = ['a.svg', 'a.svg']", &["also the output"]),
        (
            "plot = 'a.png'\n[[asset]]\noutput = 'a.png'",
            &["line 4", "line 2"],
        ),
        (
            "plot = 'logo.png'\nimage = 'logo.png'",
            &["never written to"],
        ),
        (
            "output = 'logo.png'\n[[asset]]\nplot = 'a.svg'\nimage = 'logo.png'",
            &["never written to"],
        ),
        ("plot = 'logo.png'\nfrom = 'logo.png'", &["`from`"]),
        (
            "output = 'run/'\nplot = 'run/frame_0003.png'",
            &["also a frame"],
        ),
        ("plot = 'a.csv'", &["line 2", ".svg or .png"]),
        (
            "output = 'a.gif'\n[defaults]\nplot = 'a.svg'",
            &["line 4", "[[asset]]"],
        ),
    ];

    let sandbox = Sandbox::new();
    sandbox.ok("--frames 1 logo.png");
    let logo = sandbox.read("logo.png");
    for (asset, phrases) in cases {
        sandbox.write("lifegif.toml", format!("[[asset]]\n{asset}"));
        sandbox.refuses("build", phrases);
        assert_eq!(sandbox.read("logo.png"), logo);
    }

    sandbox.write("lifegif.toml", "[[asset]]\nplot = 'a.png'");
    sandbox.refuses("build --check --diff-image a.png", &["being read"]);
}

#[test]
fn the_library_lists_plots_apart_from_assets() {
    let sandbox = site();
    let manifest = Manifest::open(sandbox.path("lifegif.toml")).unwrap();
    assert_eq!(manifest.assets().len(), 1);

    let plot = &manifest.plots()[1];
    assert_eq!(plot.path(), sandbox.path("out/r.svg"));
    assert!(!plot.compare().unwrap().is_match());
    assert_eq!(plot.update().unwrap().unwrap().frames(), 40);
    assert!(plot.compare().unwrap().is_match());
    assert!(plot.update().unwrap().is_none());
}
