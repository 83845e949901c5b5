//! An input, or a file that was probably meant as one, is not replaced.

use crate::support::Sandbox;

#[track_caller]
pub fn assert_kept(sandbox: &Sandbox, name: &str, arguments: &str, phrase: &str) {
    let before = sandbox.read(name);
    sandbox.refuses(arguments, &[phrase]);
    assert!(sandbox.read(name) == before, "{arguments}");
}

#[test]
fn an_input_is_never_written_to() {
    let sandbox = Sandbox::new();
    sandbox.write("in.rle", "3o!");
    sandbox.ok("--frames 1 in.png");
    sandbox.refuses("in.rle --save-state ./in.rle", &["never written"]);
    sandbox.refuses("--image in.png in.png", &["never written"]);
    sandbox.refuses("in.rle", &["no output"]);
    sandbox.refuses("--pattern in.png a.gif", &["is a picture", "--from"]);
    sandbox.ok("pulsar --frames 1 pulsar/");
    sandbox.ok("--size 8 --frames 3 run/");
    sandbox.refuses("--image run/frame_0002.png run/", &["never written"]);
    sandbox.refuses(
        "check --seed 2 --diff-image run/frame_0001.png run/",
        &["--diff-image"],
    );
    sandbox.refuses(
        "check --image in.png --diff-image in.png run/",
        &["--diff-image"],
    );
    sandbox.refuses("pulsar a.gif", &["both a pattern and a folder"]);
    assert_eq!(sandbox.text("in.rle"), "3o!");
}

#[test]
fn a_picture_before_another_output_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.ok("pulsar --frames 1 --no-recipe logo.png logo.gif logo.webp");
    sandbox.ok("pulsar --frames 3 --no-recipe moving.gif frames/");
    sandbox.write("photo.png", b"\xff\xd8\xff\xe0 a JPEG under the wrong name");

    for name in ["logo.png", "logo.gif", "logo.webp", "photo.png"] {
        for rest in [
            "out.gif",
            "out.gif --seed 3",
            "out.gif --no-recipe",
            "--frames 1 --save-state s.rle",
        ] {
            assert_kept(
                &sandbox,
                name,
                &format!("{name} {rest}"),
                &format!("--image {name}"),
            );
        }
    }
    assert_kept(&sandbox, "moving.gif", "moving.gif out.webp", "--image");
    assert_kept(
        &sandbox,
        "frames/frame_0000.png",
        "frames/ out.gif",
        "--image",
    );
    assert_kept(
        &sandbox,
        "frames/frame_0000.png",
        "frames/frame_%04d.png out.gif",
        "--image",
    );
}

#[test]
fn other_text_is_not_replaced_by_a_record_or_a_picture() {
    let sandbox = Sandbox::new();
    let files = [
        ("gun.rle", "#N Mine\nx = 3, y = 1\n3o!\n"),
        ("golly.rle", "#CXRLE Pos=0,0\nx = 3, y = 1\n3o!\n"),
        ("board.csv", "0,1\n1,0\n"),
        ("lifegif.toml", "[[asset]]\noutput = 'a.gif'\n"),
        ("life.py", "import numpy\n"),
    ];
    for (name, text) in files {
        sandbox.write(name, text);
        for flag in ["--stats", "--save-state"] {
            assert_kept(&sandbox, name, &format!("{flag} {name} out.gif"), flag);
            assert_kept(
                &sandbox,
                name,
                &format!("play --frames 1 {flag} {name}"),
                flag,
            );
        }
        assert_kept(&sandbox, name, &format!("--format gif {name}"), "");
    }

    sandbox.ok("--frames 2 --stats s.csv --save-state s.rle");
    assert_kept(&sandbox, "s.rle", "--stats s.rle out.gif", "--stats");
    assert_kept(
        &sandbox,
        "s.csv",
        "--save-state s.csv out.gif",
        "--save-state",
    );
}

#[test]
fn a_command_may_replace_its_own_outputs() {
    let jobs = [
        "--frames 3 a.png b.gif",
        "--frames 1 a.png b.gif",
        "--frames 3 --no-recipe a.png b.gif",
        "--frames 1 --no-recipe a.png b.gif",
        "--frames 3 --no-recipe a/ b.gif",
        "--frames 3 --format gif --no-recipe a.out b.out",
        "--frames 3 --format y4m a.out",
        "--frames 3 --stats s.csv --save-state s.rle a.gif",
        "play --frames 3 --stats s.csv --save-state s.rle",
    ];
    for job in jobs {
        let sandbox = Sandbox::new();
        for change in ["", "", "--theme light", "--seed 2"] {
            sandbox.ok(&format!("{job} --size 8 {change}"));
        }
    }

    let sandbox = Sandbox::new();
    // Equal frames are merged, so this animated run leaves a picture of one frame.
    sandbox.ok("block --frames 3 --optimize --no-recipe merged.gif b.gif");
    sandbox.ok("block --frames 3 --optimize --no-recipe merged.gif b.gif");
    // A still with a recipe may become an animation.
    sandbox.ok("--size 8 --frames 1 a.png b.gif");
    sandbox.ok("--size 8 --frames 3 a.png b.gif");
}

#[test]
fn an_empty_file_may_be_replaced() {
    let sandbox = Sandbox::new();
    for name in ["a.png", "b.tmp", "stats.tmp", "state.tmp"] {
        sandbox.write(name, "");
    }
    sandbox.ok(
        "--size 8 --frames 3 --format gif a.png b.tmp --stats stats.tmp --save-state state.tmp",
    );
}

#[test]
fn a_still_is_kept_from_a_loop_of_one_frame() {
    let sandbox = Sandbox::new();
    sandbox.ok("pulsar --frames 1 --no-recipe logo.png");
    let job = "--seamless --size 8 --p 0.05 logo.png o.gif";
    assert_kept(&sandbox, "logo.png", job, "--image logo.png");

    sandbox.ok("--image logo.png --frames 2 o.gif");
    assert_kept(&sandbox, "logo.png", job, "--image logo.png");
}

#[test]
fn a_picture_is_kept_when_image_flags_lack_an_image() {
    let sandbox = Sandbox::new();
    sandbox.ok("pulsar --frames 1 --no-recipe logo.png");

    for flag in ["--invert", "--threshold 0.5"] {
        for outputs in ["logo.png", "out.gif logo.png"] {
            let job = format!("{flag} {outputs} --size 8 --frames 4");
            assert_kept(&sandbox, "logo.png", &job, "--image logo.png");
        }
    }
}

#[test]
fn outputs_with_no_recipe_may_be_restyled() {
    let jobs = [
        "--size 8 --frames 4 a.webp b.gif",
        "--size 8 --frames 4 a/ b.y4m --stats s.csv",
        "--size 8 --frames 1 a.png b.gif",
        "--pattern block --frames 5 --optimize a.webp b.gif",
        "--pattern block --frames 5 --optimize a.png b.gif",
        "--pattern block --frames 5 --optimize a.gif b.webp",
        "--pattern block --seamless a.png b.gif",
    ];
    for job in jobs {
        let sandbox = Sandbox::new();
        for change in ["--no-recipe", "--no-recipe --theme light", "--theme neon"] {
            sandbox.ok(&format!("{job} {change}"));
        }
    }
}

#[test]
fn an_animation_is_kept_if_the_later_output_is_from_another_run() {
    let sandbox = Sandbox::new();
    sandbox.ok("pulsar --frames 3 --no-recipe downloaded.gif");
    sandbox.ok("pulsar --frames 3 with-recipe.webp");
    sandbox.ok("block --frames 3 --no-recipe other-size.gif");

    for later in ["new.webp", "with-recipe.webp", "other-size.gif"] {
        let job = format!("downloaded.gif {later}");
        assert_kept(&sandbox, "downloaded.gif", &job, "--image");
    }
}

#[test]
fn an_update_keeps_a_picture_that_lacks_its_flag() {
    let sandbox = Sandbox::new();
    sandbox.ok("pulsar --frames 1 --no-recipe logo.png");
    sandbox.write("photo.png", b"\xff\xd8\xff\xe0 a JPEG under the wrong name");
    sandbox.write("logo.svg", "<svg><circle r='4'/></svg>");

    for name in ["logo.png", "photo.png", "logo.svg"] {
        let job = format!("check --update --size 8 --frames 2 {name} out.gif");
        assert_kept(&sandbox, name, &job, "--image");
    }
}

#[test]
fn goldens_with_no_recipe_are_updated() {
    for frames in [1, 3] {
        let sandbox = Sandbox::new();
        let goldens = "a.png b.gif c.svg d/";
        sandbox.ok(&format!("--size 8 --frames {frames} --no-recipe {goldens}"));

        let job = format!("--size 9 --frames {frames} {goldens} new.webp");
        sandbox.ok(&format!("check --update {job}"));
        sandbox.ok(&format!("check {job}"));
    }
}

#[test]
fn a_diff_image_replaces_only_an_earlier_one() {
    let sandbox = Sandbox::new();
    sandbox.ok("--size 8 --frames 2 a.png b.png --plot plot.png");
    sandbox.ok("--size 8 --frames 2 --seed 1 other.png");
    let logo = image::RgbaImage::from_pixel(64, 64, image::Rgba([9, 9, 9, 255]));
    logo.save(sandbox.path("logo.png")).unwrap();

    for name in ["a.png", "plot.png", "logo.png"] {
        for command in ["check --seed 1", "diff other.png", "verify"] {
            let job = format!("{command} --diff-image {name} b.png");
            assert_kept(&sandbox, name, &job, "--diff-image would replace");
        }
    }

    for flag in ["", "", "--cells", "--cells", ""] {
        sandbox
            .run(&format!("diff {flag} --diff-image d.png a.png other.png"))
            .expect(1, &["wrote d.png"]);
    }
}
