//! Bad options: exit 2, a message that names the cause, and no file touched.

use lifegif::Animation;
use proptest::prelude::*;

use crate::support::{Sandbox, cases};

#[test]
fn each_bad_option_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("a.gif", "precious");
    let refusals: &[(&str, &[&str])] = &[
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
        ("--text 'a→b'", &["--text", "U+2192"]),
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
    for (arguments, phrases) in refusals {
        sandbox.refuses(&format!("{arguments} a.gif"), phrases);
    }
    sandbox.refuses("-", &["--format"]);
    assert_eq!(sandbox.text("a.gif"), "precious");
}

/// Options whose cost does not grow with their value.
const NAMES: &str = "p seed rule edges tween direction delay fps hold-first hold-last plays view margin follow theme alive \
    dead grid shape gap trail age caption text threshold scale quality threads max-memory until-stable";

fn awkward_value() -> impl Strategy<Value = String> {
    let number = prop_oneof![
        3 => (0..9u64).prop_map(|number| number.to_string()),
        1 => (30..70u32, -1..2i128).prop_map(|(power, off)| ((1i128 << power) + off).to_string()),
    ];
    let words = [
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
    let tail = prop::sample::select(&["", "", "", "s", "%", "/7", ",0,3,3", "GiB", ".0000001"][..]);
    prop_oneof![
        prop::sample::select(words.to_vec()).prop_map(String::from),
        (prop::sample::select(words.to_vec()), number.clone())
            .prop_map(|(word, number)| format!("{word}{number}")),
        (number, tail).prop_map(|(number, tail)| format!("{number}{tail}")),
    ]
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn any_options_give_a_file_or_a_message(
        options in prop::collection::vec((prop::sample::select(Vec::from_iter(NAMES.split_whitespace())), awkward_value()), 0..60),
        start in prop::sample::select(&[("size", "9"), ("pattern", "glider")][..]),
        name in prop::sample::select(&["a.gif", "a.png", "a.mp4"][..]),
    ) {
        let mut animation = Animation::default().options([start, ("frames", "3"), ("scale", "3")]).unwrap();
        for (name, value) in &options {
            animation = animation.clone().options([(*name, value.as_str())]).unwrap_or(animation);
        }
        let sandbox = Sandbox::new();
        let saved = animation.save(sandbox.path(name));
        prop_assert_eq!(sandbox.names("").len(), usize::from(saved.is_ok()), "{:?}", saved);
    }
}
