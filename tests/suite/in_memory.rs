//! Bytes in and out give what files give.

use std::path::Path;

use damascene_fonts_inter::INTER_VARIABLE_ITALIC as FONT;
use lifegif::{Animation, Format, Input, Picture, Style, Universe, Verifier};

use crate::support::{Sandbox, animation, in_project, rendered};

fn in_memory(sandbox: &Sandbox, name: &str) -> Input {
    Input::from_bytes(name, sandbox.read(name))
}

fn case(path: &str) -> Input {
    let name = Path::new(path).file_name().unwrap();
    Input::from_bytes(name, std::fs::read(in_project("tests").join(path)).unwrap())
}

#[test]
fn every_output_in_memory_is_the_file_that_the_command_writes() {
    let sandbox = Sandbox::new();
    let pictures = [
        "a.gif",
        "a.png",
        "a.webp",
        "a.svg",
        "a.mp4",
        "a.y4m",
        "a.npy",
        "all/",
        "b%02d.png",
    ];
    sandbox.ok(&format!(
        "--size 12 --frames 3 --stats s.csv --plot p.png --save-state l.rle {}",
        pictures.join(" ")
    ));

    let mut export = animation("size=12 frames=3").export();
    for name in pictures {
        export = export.file(name);
    }
    let export = export.stats("s.csv").plot("p.png").save_state("l.rle");
    let (summary, files) = export.run_in_memory().unwrap();

    assert_eq!(summary.outputs().len(), pictures.len());
    assert_eq!(files.len(), 7 + 2 * 3 + 3);
    for (name, bytes) in files {
        assert!(bytes == sandbox.read(name.to_str().unwrap()), "{name:?}");
        assert!(!name.exists());
    }
}

#[test]
fn a_job_in_memory_neither_reads_nor_writes_the_files_of_its_names() {
    let sandbox = Sandbox::new();
    sandbox.write("board.npy", "precious");
    sandbox.write("folder.gif/inside", "");

    let export = animation("size=8 frames=2").export();
    let export = export
        .golden(sandbox.path("board.npy"))
        .file(sandbox.path("folder.gif"));
    let (_, files) = export.run_in_memory().unwrap();

    assert!(files[&sandbox.path("folder.gif")].starts_with(b"GIF89a"));
    assert_eq!(sandbox.text("board.npy"), "precious");
    assert_eq!(sandbox.names(""), ["board.npy", "folder.gif"]);
}

#[test]
fn bytes_keep_to_a_budget() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 32 --frames 20 --max-bytes 5k a.gif");

    let bytes = animation("size=32 frames=20 max-bytes=5k").to_bytes(Format::Gif);

    assert!(bytes.unwrap() == sandbox.read("a.gif"));
    Animation::default()
        .to_bytes(Format::PngSequence)
        .unwrap_err();
}

#[test]
fn pictures_in_memory_are_read_compared_and_verified() {
    let soup = animation("size=12 frames=4 seed=1");
    let other = animation("size=12 frames=4 seed=2");

    for format in [Format::Gif, Format::Png, Format::Webp, Format::Svg] {
        let name = format!("a.{}", format.name());
        let file = Input::from_bytes(&name, soup.to_bytes(format).unwrap());
        let other_file = Input::from_bytes(&name, other.to_bytes(format).unwrap());

        let picture = Picture::open(&file).unwrap();
        assert_eq!(picture.measure().unwrap().0, 4);
        assert!(rendered(&picture.animation().unwrap()) == rendered(&soup));

        assert!(soup.compare(&file).unwrap().is_match());
        assert!(!other.compare(&file).unwrap().is_match());
        assert!(!lifegif::diff(&file, &other_file).unwrap().is_match());
        Verifier::default().verify(&file).unwrap().assert_ok();
    }

    let array = Input::from_bytes("a.npy", soup.to_bytes(Format::Npy).unwrap());
    assert!(soup.compare(&array).unwrap().is_match());
    assert!(
        Verifier::default()
            .compare(&soup, &array)
            .unwrap()
            .is_match()
    );

    let broken = Picture::open(Input::from_bytes("mine.gif", "GIF89a"));
    assert!(broken.unwrap_err().to_string().starts_with("mine.gif: "));
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_video_in_memory_is_verified() {
    let video = animation("size=12 frames=4").to_bytes(Format::Mp4).unwrap();

    let verification = Verifier::default().verify(Input::from_bytes("a.mp4", video));

    verification.unwrap().assert_ok();
}

#[test]
fn the_picture_of_a_difference_is_the_one_that_the_command_draws() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 12 --frames 3 --seed 1 a.gif");
    sandbox.ok("--size 12 --frames 3 --rule highlife --p .4 b.gif");
    sandbox
        .run("diff a.gif b.gif --diff-image d.png")
        .expect(1, &[]);
    sandbox
        .run("verify b.gif --rule life --diff-image v.png")
        .expect(1, &[]);
    let a = in_memory(&sandbox, "a.gif");
    let b = in_memory(&sandbox, "b.gif");

    let difference = lifegif::diff(&a, &b).unwrap().diff_image().unwrap();
    let fault = Verifier::default()
        .rule("life")
        .unwrap()
        .verify(&b)
        .unwrap();

    assert!(difference == Some(sandbox.read("d.png")));
    assert!(fault.diff_image().unwrap() == Some(sandbox.read("v.png")));
    assert!(
        lifegif::diff(&a, &a)
            .unwrap()
            .diff_image()
            .unwrap()
            .is_none()
    );
}

#[test]
fn options_find_their_files_among_those_given() {
    let sandbox = Sandbox::new();
    let files = [
        "cases/rules/Drift.rule",
        "cases/rules/tree-torus.rle",
        "cases/rules/zip-with-rule.zip",
        "cases/boards/pandas.csv",
        "compatibility/v1/seed.png",
    ];
    let mut given = vec![Input::from_bytes("italic.ttf", FONT)];
    sandbox.write("italic.ttf", FONT);
    for path in files {
        let file = case(path);
        sandbox.copy_in(&in_project("tests").join(path), &file.to_string());
        given.push(file);
    }

    for options in [
        &[("pattern", "tree-torus.rle")][..],
        &[("pattern", "zip-with-rule.zip")],
        &[("rule", "Drift")],
        &[("rule", "Drift.rule")],
        &[("board", "pandas.csv")],
        &[("image", "seed.png")],
        &[("text", "Hi"), ("font", "italic.ttf")],
    ] {
        let flags = options
            .iter()
            .map(|(name, value)| format!("--{name} {value} "));
        sandbox.ok(&format!(
            "{} --rule-dir . --frames 2 a.gif",
            flags.collect::<String>()
        ));

        let animation = Animation::default().frames(2);
        let animation = animation.options_with_files(options.iter().copied(), &given);

        let bytes = animation.unwrap().to_bytes(Format::Gif).unwrap();
        assert!(bytes == sandbox.read("a.gif"), "{options:?}");
    }
}

#[test]
fn options_with_files_reach_nothing_else() {
    let on_disk = |path: &str| in_project("tests/cases").join(path).display().to_string();

    for (name, value) in [
        ("pattern", on_disk("rules/wolfram.rle")),
        ("pattern", on_disk("rules/zip-with-rule.zip/inside")),
        ("pattern", "-".into()),
        ("place", format!("0,0={}", on_disk("rules/wolfram.rle"))),
        ("board", on_disk("boards/pandas.csv")),
        ("board", "-".into()),
        ("image", on_disk("boards/pixels.png")),
        ("font", on_disk("boards/pixels.png")),
        ("rule", on_disk("rules/Drift.rule")),
        ("rule-dir", on_disk("rules")),
    ] {
        let refused = Animation::default().options_with_files([(name, value.as_str())], &[]);

        let message = refused.unwrap_err().to_string();
        let causes = ["was given", "built-in pattern", "no folder can be named"];
        assert!(
            causes.iter().any(|cause| message.contains(cause)),
            "{message}"
        );
    }

    // The folder is the program's own, and even that is not searched for its users.
    let universe = Universe::default().rule_dir(on_disk("rules"));
    let pattern = [("pattern", "x = 1, y = 1, rule = Drift\nA!")];
    let open = Animation::new(universe.clone()).options(pattern).unwrap();
    let sealed = Animation::new(universe)
        .options_with_files(pattern, &[])
        .unwrap();
    open.render().unwrap();
    assert!(
        sealed
            .render()
            .unwrap_err()
            .to_string()
            .contains("files that were given")
    );
}

#[test]
fn builders_take_bytes_for_paths() {
    let path = |name: &str| in_project("tests").join(name);
    let pixels = |universe: Universe| rendered(&Animation::new(universe).frames(2));

    let pattern = "cases/rules/wolfram.rle";
    assert!(
        pixels(Universe::open(case(pattern)).unwrap())
            == pixels(Universe::open(path(pattern)).unwrap())
    );
    let board = "cases/boards/bool.npy";
    assert!(
        pixels(Universe::board(case(board)).unwrap())
            == pixels(Universe::board(path(board)).unwrap())
    );
    let image = "compatibility/v1/seed.png";
    assert!(
        pixels(Universe::image(case(image)).unwrap())
            == pixels(Universe::image(path(image)).unwrap())
    );

    let no_font = Style::default().font(Input::from_bytes("sans", "no font"));
    assert!(
        no_font.is_err(),
        "bytes are never taken for a built-in name"
    );
}

#[test]
fn two_files_in_memory_cannot_have_one_name() {
    let export = Animation::default().export().file("a.svg").plot("a.svg");

    let message = export.run_in_memory().unwrap_err().to_string();

    assert_eq!(message, "a.svg is named twice as an output");
}
