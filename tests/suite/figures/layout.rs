//! `--padding`, `--border` and `--pixels`.

use super::{BLACK, PLAIN, RED, WHITE, bounds, crop, first_frame, size_of};
use crate::support::decode::decode;
use crate::support::{Sandbox, animation, frames_of};

#[test]
fn padding_surrounds_the_same_picture() {
    let options = format!("{PLAIN} size=12x9 scale=6 grid=red caption=Life");
    let bare = first_frame(&options);
    let padded = first_frame(&format!("{options} padding=5"));

    let (width, height) = size_of(&bare);
    assert_eq!(size_of(&padded), (width + 10, height + 10));
    assert!(crop(&padded, 5, 5, width, height) == crop(&bare, 0, 0, width, height));

    let [left, top, drawn_width, _] = bounds(&padded, |pixel| pixel != BLACK).unwrap();
    assert_eq!([left, top, drawn_width], [5, 5, width]);
}

#[test]
fn is_alive_follows_the_layout() {
    for layout in ["padding=7", "pixels=90x50", "sheet=2 frames=3 caption=''"] {
        let frame = first_frame(&format!("{PLAIN} size=6x4 p=0.5 scale=5 {layout}"));

        assert!(bounds(&frame, |pixel| pixel == WHITE).is_some());
        for y in 0..frame.height() + 2 {
            for x in 0..frame.width() + 2 {
                let is_white = frame.pixel(x, y) == Some(WHITE);
                assert_eq!(frame.is_alive(x, y), is_white, "{layout}: ({x}, {y})");
            }
        }
    }
}

#[test]
fn a_border_closes_the_grid_on_all_sides_even_as_it_slides() {
    for start in ["size=5 frames=2", "pattern=glider seamless=true tween=2"] {
        let open = frames_of(&animation(&format!("{start} scale=8 grid=red")));
        let closed = frames_of(&animation(&format!("{start} scale=8 grid=red border=true")));

        for (open, closed) in open.iter().zip(&closed) {
            let (width, height) = size_of(open);
            assert_eq!(size_of(closed), (width + 1, height + 1));
            assert!(
                crop(closed, 1, 1, width - 1, height - 1)
                    == crop(open, 0, 0, width - 1, height - 1)
            );

            let sides = [
                crop(closed, 0, 0, width + 1, 1),
                crop(closed, 0, height, width + 1, 1),
                crop(closed, 0, 0, 1, height + 1),
                crop(closed, width, 0, 1, height + 1),
            ];
            assert!(sides.concat().iter().all(|&pixel| pixel == RED), "{start}");
        }
    }
}

#[test]
fn a_border_without_a_grid_changes_nothing_and_says_so() {
    let sandbox = Sandbox::new();

    sandbox
        .run("--size 5 --scale 4 --frames 1 --border a.png")
        .expect(0, &["--border has no effect without a grid"]);

    assert_eq!(decode(&sandbox.path("a.png")).size, (20, 20));
}

#[test]
fn pixels_takes_the_largest_scale_and_shares_the_rest_evenly() {
    let cases = [
        ("size=10x5 pixels=105x80", [2, 15, 100, 50]),
        ("size=10x5 pixels=105x80 padding=3", [7, 17, 90, 45]),
        ("size=10x5 pixels=105x80 scale=2", [42, 35, 20, 10]),
        ("size=2 pixels=2000x1400", [300, 0, 1400, 1400]),
        ("size=300x90 pixels=110x40", [5, 5, 100, 30]),
        ("pixels=100x60", [2, 2, 96, 56]),
        ("pixels=15x15", [3, 3, 8, 8]),
        ("pixels=100x60 scale=7", [1, 2, 98, 56]),
    ];
    for (options, expected) in cases {
        let frame = first_frame(&format!("{PLAIN} p=1 {options}"));

        let live = bounds(&frame, |pixel| pixel == WHITE);
        assert_eq!(live, Some(expected), "{options}");
    }
}

#[test]
fn pixels_is_exact_whatever_else_is_drawn() {
    let looks = [
        "caption='generation {generation}\\n{population} cells'",
        "pattern=glider caption='A caption that is far wider than the cells'",
        "counts=true grid=red border=true padding=9",
        "sheet=3 frames=7",
        "pattern=glider sheet=4 frames=4 label=0,5=Glider mark=9,9",
        "size=2000 label=0,0=Soup",
    ];
    for look in looks {
        let frame = first_frame(&format!("pixels=401x203 {look}"));

        assert_eq!(size_of(&frame), (401, 203), "{look}");
    }
}

#[test]
fn too_few_pixels_are_refused_with_the_numbers() {
    let sandbox = Sandbox::new();

    sandbox.refuses(
        "--size 20x10 --scale 8 --pixels 100x100 a.gif",
        &["100x100", "20x10 cells at scale 8", "160x80"],
    );
    sandbox.refuses(
        "--size 20x10 --counts --pixels 100x100 a.gif",
        &["scale 12", "240x120"],
    );
    sandbox.refuses("--size 300 --age --pixels 100x100 a.gif", &["300x300"]);
    sandbox.refuses("--padding 50 --pixels 100x100 a.gif", &["100x100"]);
    sandbox.refuses("--pixels 20000x20000 a.gif", &["limit"]);
}

#[test]
fn new_pixels_choose_the_scale_anew_and_a_byte_budget_keeps_them() {
    let sandbox = Sandbox::new();
    sandbox.ok("--pixels 320x160 --frames 20 a.gif");

    sandbox.ok("--from a.gif --pixels 160x80 half.gif");
    sandbox.ok("--size 40x20 --scale 4 --frames 20 expected.gif");
    sandbox.ok("diff half.gif expected.gif");

    let budget = sandbox.read("a.gif").len() / 2;
    sandbox.ok(&format!("--from a.gif --max-bytes {budget} small.gif"));
    assert_eq!(decode(&sandbox.path("small.gif")).size, (320, 160));
}

#[test]
fn check_names_the_cell_that_differs_in_a_padded_picture() {
    let sandbox = Sandbox::new();
    let flags = "--size 9 --frames 1 --pixels 200x120 --grid gray --border --place 1,1=block";
    sandbox.ok(&format!("{flags} a.png"));

    let ran = sandbox.run(&format!("check {flags} --place 6,5=o! a.png"));

    let report = format!("{}{}", ran.text(), ran.stderr);
    assert!(
        report.contains("1 cell differs, first at (6, 5)"),
        "{report}"
    );
}

#[test]
fn a_caption_is_centred_under_cells_that_leave_the_width_free() {
    let frame = first_frame(&format!("{PLAIN} size=8 p=0 pixels=400x100 caption=HH"));

    let [left, _, width, _] = bounds(&frame, |pixel| pixel == WHITE).unwrap();
    assert!(left.abs_diff(400 - left - width) <= 2, "{left}, {width}");
}
