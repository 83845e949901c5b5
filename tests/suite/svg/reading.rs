//! Reading SVG: `info`, `--from`, `check`, `diff` and `build`.

use proptest::prelude::*;

use super::SOUP;
use crate::support::{Sandbox, cases, in_project};

/// A blinker that starts level. Its first cell is (0, 0) of the universe, and (1, 2) of the view.
const BLINKER: &str = "--pattern 3o! --size 5 --frames 4 --scale 8";

const FOREIGN: &str = r#"<?xml version="1.0"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="1"/></svg>"#;

/// Writes `a.svg` with these flags, and replaces the first `old` in it.
fn edited(flags: &str, old: &str, new: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{flags} a.svg"));

    let svg = sandbox.text("a.svg");
    assert!(svg.contains(old), "no {old} in {svg}");
    sandbox.write("a.svg", svg.replacen(old, new, 1));
    sandbox
}

#[test]
fn the_recipe_makes_the_file_again() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!(
        "{SOUP} --theme auto --plays 2 --shape circle a.svg"
    ));

    let info = sandbox.ok("info --json a.svg").json();
    sandbox.ok("--from a.svg b.svg");

    assert_eq!(info["width"], 112);
    assert_eq!(info["frames"], 5);
    assert_eq!(info["duration_ms"], 1000);
    assert_eq!(info["plays"], 2);
    assert_eq!(info["recipe"]["theme"], "auto");
    assert_eq!(sandbox.text("a.svg"), sandbox.text("b.svg"));
}

#[test]
fn other_line_ends_encodings_and_indents_read_the_same() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{SOUP} --theme auto --caption hi a.svg"));
    let svg = sandbox.text("a.svg");

    let utf16 = format!("\u{feff}{svg}");
    let utf16: Vec<u8> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants = [
        svg.replace('\n', "\r\n").into_bytes(),
        format!("\u{feff}{}", svg.trim_end()).into_bytes(),
        format!("<?xml version=\"1.0\"?>\n<!-- a note -->\n{svg}").into_bytes(),
        svg.replace("><", ">\n  <").into_bytes(),
        utf16,
    ];

    for variant in variants {
        sandbox.write("b.svg", &variant);

        sandbox.ok("check --update b.svg");
        sandbox.ok("--from b.svg c.svg");

        assert!(sandbox.read("b.svg") == variant);
        assert_eq!(sandbox.text("c.svg"), svg);
    }
}

#[test]
fn a_golden_is_compared_by_what_it_shows() {
    let same_cells = edited(BLINKER, "M1 2.5h3", "M3 2.5h1m-3 0h2");
    let same_color = edited(BLINKER, "#e6edf3", "rgb(230,237,243)");

    same_cells.ok("check a.svg");
    same_color.ok("check a.svg");
}

#[test]
fn spaced_squares_are_also_read_as_dots_with_square_caps() {
    let job = format!("{BLINKER} --gap 2");
    let sandbox = edited(&job, "M9 20h6m2 0h6m2 0h6", "M12 20h0m8 0h0m8 0h0");
    let svg = sandbox
        .text("a.svg")
        .replace("M17 12h6m-6 8h6m-6 8h6", "M20 12h0m0 8h0m0 8h0");
    let with_caps = svg.replace("stroke-width:6", "stroke-width:6;stroke-linecap:square");
    sandbox.write("a.svg", with_caps);

    sandbox.ok("check a.svg");
}

#[test]
fn goldens_of_the_first_version_pass() {
    let sandbox = Sandbox::new();
    sandbox.copy_in(&in_project("tests/golden/svg"), "kept");

    let names = sandbox.names("kept");
    assert!(!names.is_empty());
    for name in names {
        sandbox.ok(&format!("check kept/{name}"));
    }
}

#[test]
fn check_says_what_was_changed() {
    let auto = format!("{BLINKER} --theme auto");
    let round = format!("{BLINKER} --shape circle");
    let changes = [
        (
            BLINKER,
            "M2 1.5h1m-1",
            "M2 1.5h2m-2",
            "frame 1 (generation 1): 1 cell differs, first at (2, -1)",
        ),
        (
            &round,
            "M12 20h0",
            "M4 20h0m8 0h0",
            "1 cell differs, first at (-1, 0)",
        ),
        (
            BLINKER,
            "800ms",
            "1200ms",
            "delay differs: expected 300 ms, got 200 ms",
        ),
        (BLINKER, "75%", "60%", "delay differs: expected 160 ms"),
        (BLINKER, "infinite", "2", "play count differs"),
        (BLINKER, "#e6edf3", "red", "expected #ff0000, got #e6edf3"),
        (&auto, "#e6edf3", "red", "got #e6edf3, on a dark page"),
    ];

    for (flags, old, new, message) in changes {
        let sandbox = edited(flags, old, new);

        sandbox.run("check a.svg").expect(1, &[message]);
        sandbox.ok("check --update a.svg");
        sandbox.ok("check a.svg");
    }
}

#[test]
fn check_notices_every_other_look() {
    let sandbox = Sandbox::new();
    let job = "glider --frames 2 --scale 5 --margin 10";
    sandbox.ok(&format!("{job} --theme light --caption one a.svg"));

    for look in [
        "--theme auto --caption one",
        "--theme light --caption ane",
        "--theme light --caption one --shape rounded",
        "--theme light --caption one --gap 1",
        "--theme light --caption one --dead transparent",
    ] {
        let checked = sandbox.run(&format!("check {job} {look} a.svg"));
        assert_eq!(checked.code, 1, "{look}: {}", checked.stderr);
    }
}

#[test]
fn markup_that_lifegif_never_writes_is_not_passed_over() {
    let holes = format!("{BLINKER} --alive transparent");
    let changes = [
        (BLINKER, "<path class", "<path opacity=\"0\" class"),
        (BLINKER, "<g ", "<circle r=\"9\"/><g "),
        (BLINKER, "</style>", "path{display:none}</style>"),
        (BLINKER, "fill:none", "fill:none;opacity:.5"),
        (BLINKER, "steps(3)", "steps(2)"),
        (BLINKER, "<svg y=\"40\"", "<svg y=\"41\""),
        (BLINKER, "viewBox=\"0 0", "viewBox=\"8 0"),
        (BLINKER, " forwards", ""),
        (BLINKER, "</g>", ""),
        (&holes, "M1 2.5h3", "M1 2.5h2"),
        (&holes, "#000000", "#ffffff"),
    ];

    for (flags, old, new) in changes {
        let sandbox = edited(flags, old, new);

        let checked = sandbox.run("check a.svg");
        assert_eq!(checked.code, 2, "{new}");
        checked.expect(2, &["a.svg", "another program has changed it"]);
    }
}

#[test]
fn newer_markup_asks_for_an_upgrade() {
    let sandbox = edited(BLINKER, "data-lifegif=\"1\"", "data-lifegif=\"3\"");

    sandbox.refuses("info a.svg", &["version 3", "upgrade lifegif"]);
}

#[test]
fn diff_compares_curves_only_between_svgs() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{SOUP} --shape circle a.svg a.png"));
    sandbox.ok(&format!("{SOUP} --shape circle --no-recipe same.svg"));
    sandbox.ok(&format!("{SOUP} --shape circle --skip 1 later.svg"));

    sandbox.ok("diff a.svg same.svg");
    sandbox
        .run("diff a.svg later.svg --diff-image d.png")
        .expect(1, &[]);
    assert!(sandbox.path("d.png").is_file());
    sandbox.refuses("diff a.png a.svg", &["a.svg", "only with another SVG"]);
}

#[test]
fn build_writes_and_checks_svg() {
    let sandbox = Sandbox::new();
    let manifest = "[[asset]]\noutput = \"gun.svg\"\npattern = \"gosper-gun\"\nseamless = true\ntheme = \"auto\"\n";
    sandbox.write("lifegif.toml", manifest);

    sandbox.run("build --check").expect(1, &[]);
    sandbox.ok("build");

    let checked_out = sandbox.text("gun.svg").replace('\n', "\r\n");
    sandbox.write("gun.svg", &checked_out);
    sandbox.ok("build --check");
    sandbox.ok("build");
    assert_eq!(sandbox.text("gun.svg"), checked_out);

    sandbox.write("lifegif.toml", manifest.replace("auto", "light"));
    sandbox.run("build --check").expect(1, &[]);
}

#[test]
fn a_foreign_svg_is_named_as_such_and_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("logo.svg", FOREIGN);

    for command in [
        "info logo.svg",
        "check logo.svg",
        "diff logo.svg logo.svg",
        "--from logo.svg out.gif",
    ] {
        sandbox.refuses(command, &["logo.svg", "not one of lifegif's own SVG"]);
    }
    sandbox.refuses("logo.svg out.gif", &["would be replaced", "--image"]);

    assert_eq!(sandbox.text("logo.svg"), FOREIGN);
}

#[test]
fn a_command_can_be_run_again() {
    for flags in ["", "--no-recipe", "--no-recipe --frames 1"] {
        let sandbox = Sandbox::new();

        sandbox.ok(&format!("--size 8 {flags} a.svg a.gif"));
        sandbox.ok(&format!("--size 8 {flags} --shape circle a.svg a.gif"));
    }
}

#[test]
fn damage_never_panics() {
    let sandbox = Sandbox::new();
    let look = "--theme auto --shape rounded --grid gray --caption a{generation}";
    sandbox.ok(&format!("{SOUP} {look} --no-recipe a.svg"));
    let svg = sandbox.text("a.svg");

    let insertion = "[-.0-9hmzM<>/\"{};é]{0,2}|9{9}|9{30}|9{400}";
    proptest!(cases(120), |(at in 0..svg.len(), length in 0..3usize, new in insertion)| {
        let mut damaged = svg.clone();
        damaged.replace_range(at..(at + length).min(svg.len()), &new);
        sandbox.write("b.svg", damaged);

        if let Err(error) = lifegif::diff(sandbox.path("a.svg"), sandbox.path("b.svg")) {
            prop_assert!(error.to_string().contains("b.svg"), "{error}");
        }
    });
}

#[test]
fn round_cells_of_any_size_are_never_said_to_differ_from_their_own_pixels() {
    let sandbox = Sandbox::new();

    for shape in ["circle", "rounded"] {
        for scale in 3..=9 {
            sandbox.ok(&format!(
                "blinker --frames 1 --scale {scale} --shape {shape} c.png c.svg"
            ));

            // The two may happen to be smoothed alike.
            for command in ["diff c.png c.svg", "diff c.svg c.png"] {
                let ran = sandbox.run(command);
                if ran.code != 0 {
                    ran.expect(2, &["no exact pixels"]);
                }
            }
            sandbox.ok("diff --cells c.png c.svg");
        }
    }
}
