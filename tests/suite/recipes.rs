//! The recipe inside a picture.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::support::{Sandbox, cases};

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

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn the_recipe_and_the_printed_command_give_the_same_bytes(
        start in select(STARTS),
        options in subsequence(OPTIONS, 0..6),
        file in select(&["a.gif", "a.png", "a.webp"][..]),
    ) {
        let sandbox = Sandbox::new();
        sandbox.write("moved.rle", "#CXRLE Pos=-40,7 Gen=5000000001\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!");
        sandbox.write("torus.rle", "x = 5, y = 3, rule = B3/S23:T9,8\nbo$2bo$3o!");
        sandbox.write("history.rle", "x = 3, y = 2, rule = LifeHistory\nACE$2B!");
        sandbox.ok("--size 5 --p 0.5 --frames 1 seed.png");
        let first = sandbox.run(&format!("{start} --frames 4 --scale 5 {} {file}", options.join(" ")));
        prop_assume!(first.code != 2);
        ["moved.rle", "torus.rle", "history.rle", "seed.png"].iter().for_each(|input| std::fs::remove_file(sandbox.path(input)).unwrap());
        let original = sandbox.read(file);

        sandbox.ok(&format!("--from {file} again-{file}"));
        prop_assert!(sandbox.read(&format!("again-{file}")) == original, "--from");
        let command = sandbox.ok(&format!("info {file}"));
        sandbox.ok(command.text().strip_prefix("lifegif ").unwrap());
        prop_assert!(sandbox.read(file) == original);
        sandbox.ok(&format!("check {file}"));
    }
}

#[test]
fn flags_override_a_recipe() {
    let sandbox = Sandbox::new();
    sandbox.ok("--pattern pulsar --seamless --fps 10 --age --scale 3 a.gif");
    sandbox.ok("--from a.gif --theme light --frames 4 --delay 50 --age=false b.webp");
    sandbox.ok("--pattern pulsar --theme light --frames 4 --delay 50 --scale 3 c.webp");
    assert!(sandbox.read("b.webp") == sandbox.read("c.webp"));
}

#[test]
fn what_a_recipe_settled_for_its_own_cells_gives_way_to_new_ones() {
    let sandbox = Sandbox::new();
    sandbox.write("own.rle", "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!");
    let look = "--frames 2 --scale 2 --theme neon";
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

/// A GIF that carries this text as its recipe.
fn with_recipe(sandbox: &Sandbox, recipe: &str) {
    let mut encoder = gif::Encoder::new(Vec::new(), 1, 1, &[0; 6]).unwrap();
    encoder
        .write_raw_extension(
            gif::Extension::Comment.into(),
            &[format!("lifegif {recipe}").as_bytes()],
        )
        .unwrap();
    encoder
        .write_frame(&gif::Frame {
            width: 1,
            height: 1,
            buffer: vec![0].into(),
            ..Default::default()
        })
        .unwrap();
    sandbox.write("in.gif", encoder.into_inner().unwrap());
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
        with_recipe(&sandbox, recipe);
        sandbox.refuses("--from in.gif out.gif", &[cause]);
        sandbox.refuses("check in.gif", &[cause]);
    }
}

#[test]
fn cells_too_large_for_a_recipe_are_left_out_and_said_to_be() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 800 --p 0.5 --frames 1 --save-state big.rle");
    sandbox
        .run("big.rle --frames 1 a.png")
        .expect(0, &["leaves them out"]);
    sandbox.run("info a.png").expect(0, &["left out"]);
    sandbox.refuses("check a.png", &["--pattern"]);
    sandbox.ok("check --from a.png big.rle a.png");
    sandbox
        .run("--image a.png --size 800 --invert --threshold 0.3 --frames 1 b.png")
        .expect(0, &["leaves them out"]);
    sandbox.ok("check --from b.png --image a.png b.png");
}

#[test]
fn a_file_holds_no_path_or_version() {
    let sandbox = Sandbox::new();
    sandbox.write("private-name.rle", "#N Private\n3o!");
    sandbox.ok("private-name.rle --frames 2 a.gif");
    let text = String::from_utf8_lossy(&sandbox.read("a.gif")).to_lowercase();
    assert!(
        text.contains("3o!")
            && !text.contains("private")
            && !text.contains(env!("CARGO_PKG_VERSION"))
    );
}
