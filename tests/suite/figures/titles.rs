//! `--title` and `--font-scale`.

use lifegif::Frame;

use super::{BLACK, PLAIN, RED, WHITE, bounds, crop, first_frame, size_of};
use crate::support::{Sandbox, animation, frames_of};

/// The left, top, right and bottom of the pixels that are not black.
fn ink_of(frame: &Frame) -> [u32; 4] {
    let [left, top, width, height] = bounds(frame, |pixel| pixel != BLACK).unwrap();
    [left, top, left + width, top + height]
}

fn on_no_cells(options: &str) -> Frame {
    first_frame(&format!("{PLAIN} p=0 {options}"))
}

fn ink_height(options: &str) -> u32 {
    let [_, top, _, bottom] = ink_of(&on_no_cells(options));
    bottom - top
}

#[test]
fn a_title_is_large_and_does_not_enlarge_the_picture() {
    assert_eq!(size_of(&on_no_cells("title=HELLO")), (512, 512));

    let on_card = ink_height("pixels=1280x640 title=HELLO");
    assert!((60..=80).contains(&on_card), "{on_card}");
    assert!(ink_height("pixels=640x320 title=HELLO").abs_diff(on_card / 2) <= 2);
}

#[test]
fn each_place_is_where_its_name_says() {
    let rows = [
        ["top-left", "top", "top-right"],
        ["left", "center", "right"],
        ["bottom-left", "bottom", "bottom-right"],
    ];

    for (row, places) in (0..).zip(rows) {
        for (column, place) in (0..).zip(places) {
            let [left, top, right, bottom] = ink_of(&on_no_cells(&format!(
                "pixels=600x300 title=HI title-at={place}"
            )));

            assert_eq!([left / 200, right / 200], [column; 2], "{place}");
            assert_eq!([top / 100, bottom / 100], [row; 2], "{place}");
        }
    }
}

#[test]
fn a_title_looks_the_same_on_any_cells() {
    let title = "pixels=400x200 'title=Game of Life\\nA byline'";
    let bare = on_no_cells(title);
    let crowded = first_frame(&format!("{PLAIN} p=1 {title}"));

    let [left, top, right, bottom] = ink_of(&bare);
    for y in top - 4..bottom + 4 {
        for x in left - 4..right + 4 {
            assert_eq!(crowded.pixel(x, y), bare.pixel(x, y));
        }
    }
    assert_eq!(crowded.pixel(0, 0), Some(WHITE));
}

#[test]
fn a_long_title_is_broken_to_fit_any_picture() {
    let title =
        "'title=Building the Game of Life in Rust, from scratch\\nwith a byline that is long too'";

    for (width, height) in [(1280, 640), (540, 960), (900, 120), (128, 128)] {
        for place in ["center", "bottom-right"] {
            let [left, top, right, bottom] = ink_of(&on_no_cells(&format!(
                "pixels={width}x{height} title-at={place} {title}"
            )));
            assert!(left > 0 && top > 0 && right < width && bottom < height);
        }
    }
}

#[test]
fn the_font_scale_applies_to_titles_captions_and_labels() {
    for text in ["title=HH", "caption=HH", "label=4,4=HH"] {
        let usual = ink_height(&format!("font=sans {text}"));
        let doubled = ink_height(&format!("font=sans font-scale=2 {text}"));

        assert!(
            doubled.abs_diff(2 * usual) <= 2,
            "{text}: {usual} and {doubled}"
        );
    }
}

#[test]
fn a_title_is_in_the_recipe_and_in_an_svg() {
    let sandbox = Sandbox::new();

    sandbox
        .ok("--frames 2 --title '<Life> & co\\nsmall' --title-at top --font-scale 0.8 a.gif a.svg");
    sandbox.ok("check a.gif a.svg");
    sandbox.run("check --frames 2 a.svg").expect(1, &[]);

    assert!(!sandbox.text("a.svg").contains("<Life>"));
}

#[test]
fn what_does_not_fit_or_has_no_effect_is_named() {
    let sandbox = Sandbox::new();

    sandbox.refuses(
        "--size 4 --scale 2 --title Life a.gif",
        &["--title does not fit"],
    );
    sandbox.refuses("--title Life --font-scale 0 a.gif", &["--font-scale"]);
    sandbox.refuses("--title Life --title-at middle a.gif", &["--title-at"]);

    sandbox
        .run("--frames 1 --title Life --font-scale 20 a.png")
        .expect(0, &["as large as fits"]);
    sandbox
        .run("--frames 1 --title-at top a.png")
        .expect(0, &["no effect without --title"]);
}

#[test]
fn a_title_over_a_pattern_gets_a_warning() {
    let sandbox = Sandbox::new();
    let warns = |flags: &str| {
        let ran = sandbox.ok(&format!("{flags} --title Life a.png"));
        ran.stderr.contains("hides live cells")
    };

    assert!(warns("glider --frames 1 --pixels 640x320"));
    assert!(warns("glider --sheet 3"));

    assert!(!warns("glider --frames 1 --pixels 640x320 --title-at left"));
    assert!(!warns("glider --sheet 3 --title-at top --padding 140"));
    assert!(!warns("--frames 1"));
}

#[test]
fn a_title_in_the_padding_of_a_sheet_leaves_the_panels_alone() {
    let sheet = "pattern=glider sheet=1 grid=red padding=40";
    let bare = first_frame(sheet);
    let (width, height) = size_of(&bare);

    for place in ["top", "bottom-left"] {
        let titled = first_frame(&format!("{sheet} title=Glider title-at={place}"));

        assert!(titled.to_rgba() != bare.to_rgba());
        assert!(
            crop(&titled, 0, 56, width, height - 112) == crop(&bare, 0, 56, width, height - 112)
        );
        assert_eq!(
            bounds(&titled, |pixel| pixel == RED),
            bounds(&bare, |pixel| pixel == RED)
        );
    }
}

#[test]
fn blank_lines_around_a_title_do_not_count() {
    assert!(on_no_cells("'title=\\nHi\\n'").to_rgba() == on_no_cells("title=Hi").to_rgba());
}

#[test]
fn a_title_in_the_colour_of_the_page_can_still_be_read() {
    let frame = on_no_cells("title=Hi font-color=black");

    assert!(bounds(&frame, |pixel| pixel == WHITE).is_some());
}

#[test]
fn a_crossfade_blends_no_two_captions() {
    let options = format!("{PLAIN} p=0 frames=12 delay=100 crossfade=600ms caption={{generation}}");

    for frame in frames_of(&animation(&options)) {
        assert_eq!(
            bounds(&frame, |pixel| pixel != BLACK && pixel != WHITE),
            None
        );
    }
}
