//! Bad options: exit 2, a message that names the cause, and no file touched.

use lifegif::Animation;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{Sandbox, cases};

/// Bad arguments, and the phrases that the message must have.
const REFUSALS: &[(&str, &[&str])] = &[
    ("--p 1.5", &["--p", "0 to 1"]),
    ("--p NaN", &["--p", "NaN"]),
    ("--p -0.1", &["--p"]),
    ("--size 0", &["--size"]),
    ("--size 8x", &["--size", "200x100"]),
    ("--size 70000", &["2^32 cells", "--size"]),
    ("--size 60000", &["2^28 pixels", "--scale"]),
    ("--size 70000x1", &["GIF", "65535"]),
    ("--size 1x4000000000 --view 0,0,1,1", &["--max-memory"]),
    ("--size 20000 --seamless", &["2^28 pixels"]),
    (
        "--pattern acorn --frames 9000000 --fps 60",
        &["50 frames a second"],
    ),
    ("b.gif late.rle", &["late.rle", "before the outputs"]),
    ("--scale 0", &["--scale"]),
    ("--scale 1/0", &["--scale"]),
    ("--scale 300", &["2^28 pixels"]),
    ("--seed 4294967296", &["--seed"]),
    ("--frames 0", &["--frames"]),
    ("--frames 10000001", &["--frames"]),
    ("--frames 9000000 --direction bounce", &["10 million"]),
    ("--step 0", &["--step"]),
    ("--view 0,0,0,4", &["--view"]),
    ("--alive gren", &["--alive", "'green'"]),
    ("--dead '#ff000080'", &["--dead", "partly transparent"]),
    ("--theme ligth", &["--theme", "'light'"]),
    ("--edges warp", &["--edges", "'wrap'"]),
    ("--rule B9/S23", &["--rule", "'9'"]),
    ("--rule hihglife", &["--rule", "'highlife'"]),
    ("--rule B3/S23:T8,8 --size 9", &["--size", "T8,8"]),
    ("--pattern glidr", &["'glider'"]),
    (
        "--pattern pulsar --size 8 --edges dead",
        &["13x13", "--size"],
    ),
    ("--pattern glider --text hi", &["--pattern", "--text"]),
    ("--fps 60", &["50 frames a second", "--step"]),
    ("--delay 10", &["50 frames a second"]),
    ("--fps 0", &["--fps"]),
    ("--fps 10 --delay 100", &["--delay", "--fps"]),
    ("--hold-last 700000", &["GIF", "--hold-last"]),
    ("--plays 70000", &["--plays"]),
    ("--scale 1 --grid red", &["--grid", "--scale to 2"]),
    ("--scale 4 --gap 4", &["--gap", "--scale to 5"]),
    ("--scale 2 --shape circle", &["--shape", "--scale to 3"]),
    ("--scale 1/2 --trail 3", &["--trail", "zoomed out"]),
    ("--trail 300", &["--trail", "256 colours"]),
    (
        "--trail 200 --shape circle --theme ember --scale 16",
        &["--trail", "256 colours"],
    ),
    ("--text 'a→b' --font pixel", &["--text", "U+2192"]),
    (
        "--text 'far too many words to fit' --size 20",
        &["--text", "--size"],
    ),
    ("--text ' '", &["--text"]),
    (
        "--caption 'too wide for this' --size 4 --scale 4",
        &["--caption", "--scale"],
    ),
    ("--follow", &["--follow", "--edges open"]),
    (
        "--seamless --until-stable",
        &["--seamless", "--until-stable"],
    ),
    ("--seamless --direction bounce", &["--seamless", "bounce"]),
    ("--dead transparent b.mp4", &["b.mp4", "transparent"]),
    (
        "--scale 64 b.mp4",
        &["b.mp4", "3840x2160", "--video-encoder ffmpeg"],
    ),
    ("--size 16384x1 b.webp", &["WebP", "16383"]),
    ("--quality 0", &["--quality"]),
    ("--max-bytes lots", &["--max-bytes"]),
    ("--szie 8", &["--size"]),
    ("b.bmp", &["b.bmp", "extension"]),
    ("--save-state old.png", &["--save-state", "names a picture"]),
    ("--format webp", &["--format", "extension"]),
    ("./a.gif", &["twice"]),
    ("--format gif --json -", &["--json"]),
];

#[test]
fn each_bad_option_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("a.gif", "precious");

    for (arguments, phrases) in REFUSALS {
        sandbox.refuses(&format!("{arguments} a.gif"), phrases);
    }

    assert_eq!(sandbox.text("a.gif"), "precious");
}

#[test]
fn standard_output_needs_a_format() {
    Sandbox::new().refuses("-", &["--format"]);
}

/// Options whose cost does not grow with their value.
const NAMES: &str = "p seed rule edges tween direction delay fps hold-first hold-last plays view \
    margin follow theme alive dead grid shape gap trail age caption text threshold scale quality \
    threads max-memory until-stable";

/// Values of some option, and the beginnings of such values.
const WORDS: &[&str] = &[
    "true",
    "open",
    "bounce",
    "circle",
    "transparent",
    "1/",
    "0.",
    "-",
    "é",
    "B0/S8:T",
    "/2/",
    "{population}",
    "",
];

/// What may follow a number. Most often, nothing does.
const SUFFIXES: &[&str] = &["", "", "", "s", "%", "/7", ",0,3,3", "GiB", ".0000001"];

const STARTS: &[(&str, &str)] = &[("size", "9"), ("pattern", "glider")];
const FILES: &[&str] = &["a.gif", "a.png", "a.mp4"];

/// A small number, or one next to a large power of two, where integers overflow.
fn awkward_number() -> impl Strategy<Value = String> {
    let small = (0..9u64).prop_map(|number| number.to_string());
    let large = (30..70u32, -1..2i128).prop_map(|(power, offset)| {
        let number = (1i128 << power) + offset;
        number.to_string()
    });

    prop_oneof![3 => small, 1 => large]
}

fn awkward_value() -> impl Strategy<Value = String> {
    let word = select(WORDS).prop_map(String::from);
    let word_and_number =
        (select(WORDS), awkward_number()).prop_map(|(word, number)| format!("{word}{number}"));
    let number_and_suffix = (awkward_number(), select(SUFFIXES))
        .prop_map(|(number, suffix)| format!("{number}{suffix}"));

    prop_oneof![word, word_and_number, number_and_suffix]
}

/// Pairs of an option's name and a value that may or may not suit it.
fn awkward_options() -> impl Strategy<Value = Vec<(&'static str, String)>> {
    let names: Vec<&str> = NAMES.split_whitespace().collect();
    prop::collection::vec((select(names), awkward_value()), 0..60)
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn any_options_give_a_file_or_a_message(
        options in awkward_options(),
        start in select(STARTS),
        file in select(FILES),
    ) {
        let sandbox = Sandbox::new();
        let small = [start, ("frames", "3"), ("scale", "3")];
        let mut animation = Animation::default().options(small).unwrap();
        for (name, value) in &options {
            // Most values are refused at once. The rest may still clash with each other.
            if let Ok(changed) = animation.clone().options([(*name, value.as_str())]) {
                animation = changed;
            }
        }

        let saved = animation.save(sandbox.path(file));

        let expected_files = if saved.is_ok() { 1 } else { 0 };
        prop_assert_eq!(sandbox.names("").len(), expected_files, "{:?}", saved);
    }
}
