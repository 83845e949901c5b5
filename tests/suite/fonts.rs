//! `--font`: smooth text, font files, and the glyphs that recipes store in their place.

use std::fs;

use damascene_fonts_inter::INTER_VARIABLE_ITALIC as FONT;
use lifegif::{Animation, Frame, Style, Universe};
use proptest::prelude::*;
use serde_json::{Value as Json, json};

use crate::support::{Sandbox, animation, cases, frames_of, in_project, offset_of, rendered};

fn sandbox_with_font() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("italic.ttf", FONT);
    sandbox
}

fn first_frame(options: &str) -> Frame {
    frames_of(&animation(&format!("frames=1 {options}"))).remove(0)
}

/// The columns that are not all background, from row `top` down.
fn inked_columns(frame: &Frame, top: u32) -> Vec<u32> {
    let background = frame.pixel(0, frame.height() - 1);
    let has_ink = |x: &u32| (top..frame.height()).any(|y| frame.pixel(*x, y) != background);
    (0..frame.width()).filter(has_ink).collect()
}

#[test]
fn smooth_text_matches_its_goldens() {
    let goldens = [
        ("text-sans", "text='Жизнь\\nΖωή 42' size=72x48 scale=2"),
        (
            "caption-lines",
            "size=24x6 scale=8 caption='Soup\\n{generation}: {population}'",
        ),
        (
            "caption-sans",
            "size=32x6 scale=8 caption='AVA → fjord\\n{generation}: {population}'",
        ),
    ];
    for (name, options) in goldens {
        let golden = in_project(&format!("tests/golden/{name}.png"));

        animation(&format!("frames=2 {options}")).assert_golden(golden);
    }
}

#[test]
fn the_default_font_is_pixel_where_that_has_the_characters() {
    let pixels = |options: &str| rendered(&animation(&format!("frames=1 scale=2 {options}")));

    for option in ["text", "caption"] {
        let latin = pixels(&format!("{option}=Café"));
        assert!(latin == pixels(&format!("{option}=Café font=pixel")));
        assert!(latin != pixels(&format!("{option}=Café font=sans")));
        assert!(pixels(&format!("{option}=Ζωή")) == pixels(&format!("{option}=Ζωή font=sans")));
    }
}

#[test]
fn smooth_text_fills_the_universe_and_is_centred() {
    let frame = first_frame("text=HIH font=sans size=100x200 scale=1");

    let columns = inked_columns(&frame, 0);
    let left = columns[0];
    let right = 99 - columns[columns.len() - 1];
    assert!((1..=3).contains(&left), "{left}");
    assert!(left.abs_diff(right) <= 1, "{left} and {right}");
}

#[test]
fn letters_are_kerned() {
    let width = |word: &str| {
        let frame = first_frame(&format!("p=0 size=900x1 scale=1 font=sans caption={word}"));
        inked_columns(&frame, 1).pop().unwrap()
    };

    // The same letters, with five pairs that tuck in as against one.
    assert!(width("AVAVAV") + 4 < width("AAAVVV"));
}

#[test]
fn text_after_a_counter_stays_still() {
    let options = "p=0 size=200x1 scale=1 frames=10 font=sans caption='{generation} Hi'";

    let mut ends = Vec::new();
    for frame in frames_of(&animation(options)) {
        ends.push(inked_columns(&frame, 1).pop().unwrap());
    }

    assert_eq!(ends, [ends[0]; 10]);
}

#[test]
fn each_line_of_a_caption_looks_as_it_does_alone() {
    for font in ["pixel", "sans"] {
        let rows = |caption: &str| {
            let options = format!("p=0 size=99x1 scale=1 font={font} caption='{caption}'");
            let pixels = first_frame(&options).to_rgba();
            let mut rows: Vec<Vec<u8>> = pixels.chunks(99 * 4).map(Vec::from).collect();
            let blank = rows[0].clone();
            rows.retain(|row| *row != blank);
            rows
        };

        assert!(!rows("Up").is_empty());
        assert!(rows("Up\\ndown") == [rows("Up"), rows("down")].concat());
    }
}

#[test]
fn small_text_gets_a_warning_with_the_least_size_that_has_none() {
    let sandbox = Sandbox::new();

    for font in ["pixel", "sans"] {
        let command = format!("--text 'summer time' --font {font} --frames 1 a.png --size");
        let warning = sandbox.ok(&format!("{command} 54x16")).stderr;
        let (_, advice) = warning.split_once("it needs --size ").unwrap();
        let width: u32 = advice.split_once("x16").unwrap().0.parse().unwrap();

        let enough = sandbox.ok(&format!("{command} {width}x16"));
        assert!(!enough.stderr.contains("warning"), "{}", enough.stderr);
        let too_little = sandbox.run(&format!("{command} {}x16", width - 1));
        too_little.expect(0, &["hard to read"]);
    }
}

#[test]
fn a_letter_that_looks_like_another_gets_a_size_that_mends_it() {
    let sandbox = Sandbox::new();
    let draw = |text: &str, size: &str| {
        sandbox.ok(&format!("--text '{text}' --size {size} --frames 1 a.png"))
    };

    for (text, letters) in [
        ("Game\\nof Life", "'m' of --text looks like 'n'"),
        ("Grow\\nof Life", "'w' of --text looks like 'u'"),
    ] {
        let warning = draw(text, "96x64").expect(0, &[letters]).stderr;
        let (_, advice) = warning.split_once("give --size ").unwrap();
        let (size, _) = advice.split_once(',').unwrap();

        assert!(!draw(text, size).stderr.contains("warning"));
    }
    assert!(!draw("Rule\\nof Life", "96x64").stderr.contains("warning"));
}

#[test]
fn a_missing_character_is_named() {
    let sandbox = sandbox_with_font();

    sandbox.refuses("--text a日 a.gif", &["--text", "'日' (U+65E5)", "--font"]);
    sandbox.refuses("--caption Ж --font pixel a.gif", &["'Ж'", "--font sans"]);
    sandbox.refuses(
        "--caption 日 --font italic.ttf a.gif",
        &["italic.ttf", "'日'"],
    );
    sandbox.refuses("--caption 'a\tb' a.gif", &["U+0009"]);
}

#[test]
fn a_bad_font_file_is_refused() {
    let sandbox = sandbox_with_font();
    sandbox.write("empty.ttf", "");
    sandbox.write("half.ttf", &FONT[..FONT.len() / 2]);
    sandbox.write("web.woff2", "wOF2....");
    let huge = fs::File::create(sandbox.path("huge.ttf")).unwrap();
    huge.set_len((128 << 20) + 1).unwrap();

    for (font, cause) in [
        ("empty.ttf", "not a TrueType"),
        ("half.ttf", "cut short"),
        ("web.woff2", "web font"),
        ("huge.ttf", "128 MiB"),
        ("absent.ttf", "cannot read"),
        ("snas", "unknown font"),
    ] {
        sandbox.refuses(&format!("--text a --font {font} a.gif"), &[font, cause]);
    }
}

#[test]
fn a_font_file_is_never_written_to() {
    let sandbox = Sandbox::new();
    sandbox.write("font.png", FONT);

    sandbox.refuses("--text a --font font.png font.png", &["never written to"]);

    assert!(sandbox.read("font.png") == FONT);
}

#[test]
fn a_font_without_text_gets_a_warning() {
    let sandbox = sandbox_with_font();

    for font in ["sans", "italic.ttf"] {
        let ran = sandbox.run(&format!("--frames 1 --font {font} a.png"));
        ran.expect(0, &["--font has no effect"]);
    }
}

#[test]
fn a_recipe_gives_the_same_picture_without_the_font_file() {
    let sandbox = sandbox_with_font();
    // The font kerns AV, and joins `->` into an arrow.
    sandbox.ok(
        "--text 'AV->é' --caption 'Жук {generation}->{population}' --font italic.ttf \
         --size 96x32 --scale 3 --frames 12 first.png",
    );
    fs::remove_file(sandbox.path("italic.ttf")).unwrap();

    sandbox.ok("--from first.png second.png");

    assert!(sandbox.read("first.png") == sandbox.read("second.png"));
    assert!(recipe_of(&sandbox.read("first.png")).to_string().len() < 10_000);
    sandbox.ok("check first.png");
    assert!(sandbox.ok("info first.png").text().contains("--from"));
}

#[test]
fn new_text_from_a_recipe_takes_only_stored_glyphs() {
    let sandbox = sandbox_with_font();
    sandbox.ok("--text live --font italic.ttf --frames 1 live.png");

    sandbox.ok("--from live.png --text 'evil 7' evil.png");
    sandbox.refuses(
        "--from live.png --text love love.png",
        &["'o'", "stores only", "--font"],
    );
    sandbox.ok("--from live.png --text love --font italic.ttf love.png");
}

#[test]
fn glyphs_past_the_cap_are_left_out_of_the_recipe() {
    let sandbox = sandbox_with_font();
    let mut command = String::from("--font italic.ttf --size 8 --frames 1 a.png");
    for length in 960..1000 {
        command += &format!(" --label 0,0={}", "l".repeat(length));
    }

    sandbox.run(&command).expect(0, &["glyphs are over"]);

    sandbox.refuses("--from a.png --text a b.png", &["no room", "--font"]);
}

#[test]
fn a_manifest_and_the_library_take_a_font_file() {
    let sandbox = Sandbox::new();
    sandbox.write("docs/italic.ttf", FONT);
    sandbox.write(
        "docs/lifegif.toml",
        "[[asset]]\noutput = 'a.png'\ntext = 'Hi'\nfont = 'italic.ttf'\nframes = 2",
    );
    sandbox.ok("build docs/lifegif.toml");

    let style = Style::default().font(sandbox.path("docs/italic.ttf"));
    let animation = Animation::new(Universe::text("Hi").unwrap())
        .frames(2)
        .style(style.unwrap());
    let comparison = animation.compare(sandbox.path("docs/a.png")).unwrap();
    assert!(comparison.is_match(), "{comparison}");

    let from_its_universe = Animation::new(animation.universe()).frames(2);
    assert!(rendered(&from_its_universe) == rendered(&animation));
}

fn recipe_of(file: &[u8]) -> Json {
    let start = offset_of(b"{\"version\"", file).unwrap();
    let mut values = serde_json::Deserializer::from_slice(&file[start..]).into_iter();
    values.next().unwrap().unwrap()
}

/// Has glyphs and rules for many scripts.
const FREE_SERIF: &str = "/usr/share/fonts/truetype/freefont/FreeSerif.ttf";

/// A word as a recipe stores it: its advance, and then the outline, x and y of each glyph.
fn stored_word(glyphs: &Json, word: &str) -> Vec<i64> {
    let stored = glyphs["words"].get(word).or(glyphs["rtl"].get(word));
    serde_json::from_value(stored.unwrap().clone()).unwrap()
}

#[test]
#[ignore = "needs fonts-freefont-ttf"]
fn each_script_of_a_word_is_shaped_as_it_is_alone() {
    let sandbox = Sandbox::new();

    // The parts are listed from left to right.
    for (word, parts) in [
        ("Life-जीवनक्षि", &["Life-", "जीवनक्षि"][..]),
        ("क्षि/office", &["क्षि/", "office"]),
        ("Жизньகொடுকিরণकि", &["Жизнь", "கொடு", "কিরণ", "कि"]),
        ("חיים-حياة", &["حياة", "חיים-"]),
    ] {
        let mut command = format!("--size 8 --frames 1 --font {FREE_SERIF} --label 0,0={word}");
        for part in parts {
            command += &format!(" --label 0,0={part}");
        }
        sandbox.ok(&format!("{command} a.png"));
        let glyphs = recipe_of(&sandbox.read("a.png"))["glyphs"].take();

        let mut expected = vec![0];
        for part in parts {
            let alone = stored_word(&glyphs, part);
            let pen = expected[0];
            for glyph in alone[1..].chunks(3) {
                expected.extend([glyph[0], pen + glyph[1], glyph[2]]);
            }
            expected[0] += alone[0];
        }
        assert_eq!(stored_word(&glyphs, word), expected, "{word}");
    }
}

#[test]
fn latin_and_cyrillic_letters_are_kerned_against_each_other() {
    let sandbox = sandbox_with_font();
    // The first has Cyrillic А, which looks like the second's Latin A.
    sandbox.ok("--caption 'VАV VAV' --font italic.ttf --frames 1 a.png");

    let glyphs = recipe_of(&sandbox.read("a.png"))["glyphs"].take();
    let advance = |word: &str| stored_word(&glyphs, word)[0];

    assert_eq!(advance("VАV"), advance("VAV"));
    assert!(advance("VАV") < 2 * advance("V") + advance("А"));
}

#[test]
fn a_stored_word_of_two_scripts_is_drawn_as_it_was_stored() {
    let sandbox = Sandbox::new();
    let recipe = json!({
        "version": 1, "text": "aकि", "size": "12", "frames": "1",
        "glyphs": {
            "metrics": [2048, 0, 1024, 0],
            "outlines": [["mlll", 0, 0, 1024, 0, 0, 1024, -1024, 0]],
            "words": {"aकि": [1024, 0, 0, 0]},
            "rtl": {},
        },
    });
    write_picture(&sandbox, "square.png", &recipe);

    sandbox.ok("--from square.png --stats square.csv");

    assert!(sandbox.text("square.csv").contains("\n0,100,"));
}

/// Writes a PNG with this recipe, under the keyword that lifegif's own files use.
fn write_picture(sandbox: &Sandbox, name: &str, recipe: &Json) {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 1, 1);
    encoder
        .add_itxt_chunk("lifegif".into(), recipe.to_string())
        .unwrap();
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&[0]).unwrap();
    writer.finish().unwrap();
    sandbox.write(name, file);
}

#[test]
fn a_recipes_glyphs_are_checked() {
    let sandbox = sandbox_with_font();
    let recipe = json!({
        "version": 1, "text": "a", "size": "12", "frames": "1",
        "glyphs": {
            "metrics": [2048, 0, 1024, 0],
            "outlines": [["mlll", 0, 0, 1024, 0, 0, 1024, -1024, 0]],
            "words": {"a": [1024, 0, 0, 0]},
            "rtl": {},
        },
    });
    write_picture(&sandbox, "square.png", &recipe);
    sandbox.ok("--from square.png --stats square.csv");
    assert!(sandbox.text("square.csv").contains("\n0,100,"));

    for (place, value) in [
        ("/glyphs", json!("italic.ttf")),
        ("/glyphs/metrics/0", json!(-1)),
        ("/glyphs/outlines/0/0", json!("mllc")),
        ("/glyphs/outlines/0/1", json!(i64::MIN)),
        ("/glyphs/words/a/0", json!(i64::MAX)),
        ("/glyphs/words/a/1", json!(1)),
    ] {
        let mut broken = recipe.clone();
        *broken.pointer_mut(place).unwrap() = value;
        write_picture(&sandbox, "broken.png", &broken);
        sandbox.refuses("--from broken.png a.png", &["recipe is broken"]);
    }

    // A small recipe must not be able to ask for outlines without end.
    let mut heavy = recipe.clone();
    let mut outline = vec![json!("m".repeat(10_000))];
    outline.resize(20_001, json!(0));
    heavy["glyphs"]["outlines"][0] = outline.into();
    heavy["text"] = "a\n".repeat(3000).into();
    write_picture(&sandbox, "heavy.png", &heavy);
    sandbox.refuses("--from heavy.png a.png", &["2^21 points"]);

    let names_file = json!({"version": 1, "text": "a", "font": "italic.ttf"});
    write_picture(&sandbox, "broken.png", &names_file);
    sandbox.refuses("--from broken.png a.png", &["cannot name a file"]);
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn a_damaged_font_is_drawn_or_refused(
        damage in prop::collection::vec((0..30usize, 0..400usize, any::<u8>()), 1..40),
    ) {
        // The first bytes of each table decide how the rest of it is read.
        let mut font = FONT.to_vec();
        for (table, offset, byte) in damage {
            let record = 12 + 16 * (table % usize::from(FONT[5]));
            let start = u32::from_be_bytes(*FONT[record + 8..].first_chunk().unwrap());
            font[(start as usize + offset).min(FONT.len() - 1)] = byte;
        }
        let sandbox = Sandbox::new();
        sandbox.write("a.ttf", font);

        let ran = sandbox.run("--text 'AV Ä1' --caption A --font a.ttf --frames 1 a.png");

        prop_assert!(matches!(ran.code, 0 | 2), "{}", ran.stderr);
    }
}
