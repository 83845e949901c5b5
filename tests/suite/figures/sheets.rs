//! `--sheet`.

use lifegif::Frame;

use super::{BLACK, PLAIN, RED, bounds, crop, first_frame, size_of};
use crate::support::decode::decode;
use crate::support::{Sandbox, animation, frames_of};

/// The top left pixel inside each closed red grid, in reading order.
fn panel_corners(sheet: &Frame) -> Vec<(u32, u32)> {
    let is_red = |x: u32, y: u32| sheet.pixel(x, y) == Some(RED);
    let is_page = |x: u32, y: u32| sheet.pixel(x, y) == Some(sheet.background());

    let mut corners = Vec::new();
    for y in 1..sheet.height() {
        for x in 1..sheet.width() {
            if is_red(x, y) && is_page(x - 1, y) && is_page(x, y - 1) {
                corners.push((x + 1, y + 1));
            }
        }
    }
    corners
}

#[test]
fn the_panels_are_the_frames_in_evenly_spaced_rows() {
    let runs = [
        "size=7x5 p=0.4 frames=7 step=2 trail=2",
        "size=7x5 p=0.4 frames=4 direction=bounce counts=true changes=true mark=2,2",
        "pattern=pentadecathlon seamless=true label=0,0=Hi",
    ];
    for run in runs {
        let options = format!("{run} scale=12 grid=red border=true");
        let frames = frames_of(&animation(&options));
        let sheets = frames_of(&animation(&format!("{options} sheet=3")));

        assert_eq!(sheets.len(), 1);
        let corners = panel_corners(&sheets[0]);
        assert_eq!(corners.len(), frames.len(), "{run}");

        let (left, top) = corners[0];
        let across = corners[1].0 - left;
        let down = corners[3].1 - top;
        let (width, height) = size_of(&frames[0]);
        assert_eq!(sheets[0].width() - (corners[2].0 - 1 + width), left - 1);

        for (number, frame) in (0..).zip(&frames) {
            let x = left + number % 3 * across;
            let y = top + number / 3 * down;
            let panel = crop(&sheets[0], x - 1, y - 1, width, height);
            assert!(panel == crop(frame, 0, 0, width, height), "{run}: {number}");
        }
    }
}

#[test]
fn each_panel_stands_over_its_own_numbers() {
    let sheet = |options: &str| {
        first_frame(&format!(
            "pattern=beacon view=0,0,4,4 scale=20 grid=red sheet=2 {options}"
        ))
    };
    let text_under = |sheet: &Frame, panel: usize| {
        let (x, y) = panel_corners(sheet)[panel];
        crop(sheet, x, y + 80, 80, sheet.height() - y - 80)
    };

    let generations = sheet("frames=2 skip=9 step=3");
    assert!(text_under(&generations, 0) == text_under(&sheet("caption=9"), 0));
    assert!(text_under(&generations, 1) == text_under(&sheet("caption=12"), 0));
    assert!(text_under(&generations, 0) != text_under(&generations, 1));

    let populations = sheet("frames=2 caption={population}");
    let mut shown = [text_under(&populations, 0), text_under(&populations, 1)];
    let mut expected = ["6", "8"].map(|text| text_under(&sheet(&format!("caption={text}")), 0));
    shown.sort();
    expected.sort();
    assert!(shown == expected);
}

#[test]
fn an_empty_panel_without_a_grid_still_shows_its_extent() {
    let sheet = first_frame(&format!("{PLAIN} size=8x5 p=0 scale=10 sheet=1 caption=''"));

    let [_, _, width, height] = bounds(&sheet, |pixel| pixel != BLACK).unwrap();
    assert_eq!([width, height], [82, 52]);
}

#[test]
fn a_sheet_is_one_picture_with_a_row_of_statistics_for_each_panel() {
    let sandbox = Sandbox::new();

    sandbox.ok("--pattern glider --sheet 4 --stats a.csv a.gif a.png frames/");
    sandbox.ok("--pattern glider --frames 4 --stats expected.csv");

    assert_eq!(sandbox.text("a.csv"), sandbox.text("expected.csv"));
    for picture in ["a.gif", "a.png", "frames"] {
        assert_eq!(decode(&sandbox.path(picture)).frames.len(), 1);
    }
    sandbox.refuses("--sheet 4 a.npy", &["without --sheet"]);
}

#[test]
fn a_long_sheet_gets_a_small_scale_and_a_limit() {
    let (width, height) = size_of(&first_frame("sheet=10 frames=200"));
    assert!(width < 1300 && height < 2400, "{width}x{height}");

    Sandbox::new().refuses("--sheet 4 --frames 4097 a.png", &["4097", "limit of 4096"]);
}
