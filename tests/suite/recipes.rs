//! The recipe inside a picture.

use std::fs;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::support::{Sandbox, cases};

/// Every kind of first generation. The files are those of [`write_inputs`].
const STARTS: &[&str] = &[
    "--size 12x9 --seed random",
    "--size 10 --p 33.3% --edges open",
    "--rule B3/S23:K12*,9",
    "--rule B3/S23:T0,9 --size 12",
    "--size 11 --rule star-wars --edges dead",
    "--pattern glider",
    "--pattern xp2_7e --edges wrap --size 9",
    "--pattern lwss --rule B3/S23:T14,11",
    "--pattern toad --p 0.3 --size 20",
    "moved.rle",
    "moved.rle --edges dead",
    "torus.rle",
    "torus.rle --size 13",
    "torus.rle --edges open",
    "history.rle --rule highlife",
    "--text \"-it's\\né\" --size 30 --p 0.1",
    "--image seed.png --size 17x12 --invert",
    "--image seed.png --rule B3/S23:P15,15 --p 0.4",
];

/// Options that a recipe must store.
const OPTIONS: &[&str] = &[
    "--skip 3",
    "--step 2",
    "--fps 30000/1001",
    "--hold-first 0.5s",
    "--hold-last 250",
    "--plays 2",
    "--direction reverse",
    "--until-stable",
    "--seamless",
    "--tween 2",
    "--view=-3,-2,11,9",
    "--margin 5",
    "--follow",
    "--theme lifewiki",
    "--alive 'hsl(20, 90%, 50%)'",
    "--dead transparent",
    "--grid none",
    "--shape circle",
    "--gap 1",
    "--trail 2",
    "--age=false",
    "--caption '$HOME `é`'",
    "--optimize",
    "--max-bytes 1500",
];

const FILES: &[&str] = &["a.gif", "a.png", "a.webp"];

/// Writes the files that [`STARTS`] name, and returns their names.
fn write_inputs(sandbox: &Sandbox) -> Vec<String> {
    let moved = "#CXRLE Pos=-40,7 Gen=5000000001\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!";
    sandbox.write("moved.rle", moved);
    sandbox.write("torus.rle", "x = 5, y = 3, rule = B3/S23:T9,8\nbo$2bo$3o!");
    sandbox.write("history.rle", "x = 3, y = 2, rule = LifeHistory\nACE$2B!");
    sandbox.ok("--size 5 --p 0.5 --frames 1 seed.png");

    sandbox.names("")
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn the_recipe_and_the_printed_command_give_the_same_bytes(
        start in select(STARTS),
        options in subsequence(OPTIONS, 0..6),
        file in select(FILES),
    ) {
        let sandbox = Sandbox::new();
        let inputs = write_inputs(&sandbox);
        let options = options.join(" ");
        let first = sandbox.run(&format!("{start} --frames 4 --scale 5 {options} {file}"));
        // Some of the options cannot go together.
        prop_assume!(first.code != 2);
        let original = sandbox.read(file);

        // The recipe must be enough by itself.
        for input in inputs {
            fs::remove_file(sandbox.path(&input)).unwrap();
        }

        let copy = format!("again-{file}");
        sandbox.ok(&format!("--from {file} {copy}"));
        prop_assert!(sandbox.read(&copy) == original, "--from");

        let printed = sandbox.ok(&format!("info {file}"));
        let arguments = printed.text().strip_prefix("lifegif ").unwrap();
        // Cells that came from a file have no flag, so the command takes them from the picture.
        if !arguments.contains("--from") {
            fs::remove_file(sandbox.path(file)).unwrap();
        }
        sandbox.ok(arguments);
        prop_assert!(sandbox.read(file) == original, "the printed command");

        sandbox.ok(&format!("check {file}"));
    }
}

#[test]
fn flags_override_a_recipe() {
    let sandbox = Sandbox::new();
    sandbox.ok("--pattern pulsar --seamless --fps 10 --age --scale 3 old.gif");

    sandbox.ok("--from old.gif --theme light --frames 4 --delay 50 --age=false new.webp");

    sandbox.ok("--pattern pulsar --theme light --frames 4 --delay 50 --scale 3 direct.webp");
    assert!(sandbox.read("new.webp") == sandbox.read("direct.webp"));
}

#[test]
fn new_cells_replace_the_size_and_rule_that_a_recipe_took_from_its_old_cells() {
    let sandbox = Sandbox::new();
    sandbox.write("own.rle", "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!");
    let look = "--frames 2 --scale 2 --theme neon";

    // The old picture's flags, those given with `--from`, and those that give the result directly.
    let cases = [
        (
            "--size 30",
            "--rule B3/S23:K20*,20",
            "--rule B3/S23:K20*,20",
        ),
        ("--size 30", "own.rle", "own.rle"),
        (
            "--size 30 --edges dead",
            "--text hi",
            "--size 30 --edges dead --text hi",
        ),
        (
            "--size 30 --text a --p 0.1",
            "--text b",
            "--size 30 --text b --p 0.1",
        ),
        ("glider", "own.rle", "own.rle"),
        (
            "glider",
            "--rule B3/S23:T20,20",
            "glider --rule B3/S23:T20,20",
        ),
        ("glider --rule seeds", "toad", "toad --rule seeds"),
        ("--rule B3/S23:C9,9", "--size 12", "--rule B3/S23:C12,12"),
    ];

    for (old, change, direct) in cases {
        sandbox.ok(&format!("{old} {look} old.gif"));
        sandbox.ok(&format!("{change} --from old.gif new.gif"));

        sandbox.ok(&format!("{direct} {look} direct.gif"));
        assert!(
            sandbox.read("new.gif") == sandbox.read("direct.gif"),
            "{old}, then {change}"
        );
    }
}

/// A GIF of one pixel that carries this text as its recipe.
fn gif_with_recipe(recipe: &str) -> Vec<u8> {
    let palette = [0; 6];
    let comment = format!("lifegif {recipe}");
    let frame = gif::Frame::from_indexed_pixels(1, 1, [0], None);

    let mut encoder = gif::Encoder::new(Vec::new(), 1, 1, &palette).unwrap();
    encoder
        .write_raw_extension(gif::Extension::Comment.into(), &[comment.as_bytes()])
        .unwrap();
    encoder.write_frame(&frame).unwrap();
    encoder.into_inner().unwrap()
}

#[test]
fn a_recipe_is_not_trusted() {
    let sandbox = Sandbox::new();
    sandbox.write("secret.rle", "3o!");
    sandbox.write("secret", "3o!");
    let recipes = [
        (
            r#"{"version":1,"pattern":"secret.rle"}"#,
            "no file or built-in",
        ),
        (r#"{"version":1,"pattern":"secret"}"#, "no file or built-in"),
        (r#"{"version":1,"pattern":"-"}"#, "no file or built-in"),
        (r#"{"version":1,"image":"in.gif"}"#, "may not set 'image'"),
        (r#"{"version":1,"save-state":"evil.rle"}"#, "unknown option"),
        (r#"{"version":1,"max-memory":"1TB"}"#, "may not set"),
        (r#"{"version":1,"size":"60000"}"#, "2^28"),
        (r#"{"version":1,"cells":"4000000000o!"}"#, "--max-memory"),
        (r#"{"version":1,"caption":"\u001b[2J"}"#, "U+001B"),
        (r#"{"version":2,"hologram":true}"#, "newer"),
        (r#"{"version":1,"#, "broken"),
    ];

    for (recipe, cause) in recipes {
        sandbox.write("in.gif", gif_with_recipe(recipe));

        sandbox.refuses("--from in.gif out.gif", &[cause]);
        sandbox.refuses("check in.gif", &[cause]);
    }
}

#[test]
fn a_pattern_too_large_for_a_recipe_is_left_out_and_said_to_be() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 800 --p 0.5 --frames 1 --save-state big.rle");

    let ran = sandbox.run("big.rle --frames 1 a.png");

    ran.expect(0, &["leaves them out"]);
    sandbox.run("info a.png").expect(0, &["left out"]);
    sandbox.refuses("check a.png", &["--pattern"]);
    sandbox.ok("check --from a.png big.rle a.png");
}

#[test]
fn an_image_too_large_for_a_recipe_is_left_out_and_said_to_be() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 800 --p 0.5 --frames 1 big.png");

    let ran = sandbox.run("--image big.png --size 800 --invert --threshold 0.3 --frames 1 a.png");

    ran.expect(0, &["leaves them out"]);
    sandbox.ok("check --from a.png --image big.png a.png");
}

#[test]
fn a_file_holds_no_path_or_version() {
    let sandbox = Sandbox::new();
    sandbox.write("private-name.rle", "#N Private\n3o!");

    sandbox.ok("private-name.rle --frames 2 a.gif");

    let text = String::from_utf8_lossy(&sandbox.read("a.gif")).to_lowercase();
    assert!(text.contains("3o!"), "the recipe is not plain text");
    assert!(!text.contains("private"));
    assert!(!text.contains(env!("CARGO_PKG_VERSION")));
}
