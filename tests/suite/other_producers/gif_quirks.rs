//! Odd GIF files, three pixels wide.
//!
//! The expected frames are those that Chromium's `ImageDecoder` gives.

use std::time::Duration;

use lifegif::{Clip, Comparison};

use crate::support::Sandbox;

/// The header of a GIF of 3x1 pixels, whose palette has two greys, 10 and 20.
const SCREEN: &[u8] = b"GIF89a\x03\0\x01\0\x80\0\0\x0a\x0a\x0a\x14\x14\x14";
const THREE_PLAYS: &[u8] = b"!\xff\x0bNETSCAPE2.0\x03\x01\x02\0\0";
const TRAILER: &[u8] = b";";

/// The disposal method that leaves a frame in place.
const KEEP: u8 = 1;

/// A frame one pixel high that shows for 50 ms.
fn frame(left: u8, width: u8, indexes: &[u8], disposal: u8) -> Vec<u8> {
    const MIN_CODE_SIZE: u8 = 2;

    let graphic_control = [b'!', 0xf9, 4, disposal << 2, 5, 0, 0, 0];
    let image_descriptor = [b',', left, 0, 0, 0, width, 0, 1, 0, 0];
    let mut lzw = weezl::encode::Encoder::new(weezl::BitOrder::Lsb, MIN_CODE_SIZE);
    let codes = lzw.encode(indexes).unwrap();

    let mut bytes = Vec::new();
    bytes.extend(graphic_control);
    bytes.extend(image_descriptor);
    bytes.push(MIN_CODE_SIZE);

    // One block of data, then the empty block that ends the frame.
    bytes.push(codes.len() as u8);
    bytes.extend(codes);
    bytes.push(0);
    bytes
}

/// A frame that fills the screen with the darker grey.
fn dark() -> Vec<u8> {
    frame(0, 3, &[0, 0, 0], KEEP)
}

/// A frame that sets the last pixel to the lighter grey.
fn last_pixel() -> Vec<u8> {
    frame(2, 1, &[1], KEEP)
}

/// Compares the GIF that is made of these parts with frames of three greys each.
fn compare(parts: &[&[u8]], plays: u32, frames: &[[u8; 3]]) -> lifegif::Result<Comparison> {
    let sandbox = Sandbox::new();
    sandbox.write("a.gif", parts.concat());

    let mut clip = Clip::new(3, 1).plays(plays);
    for greys in frames {
        let pixels = greys.map(|grey| [grey, grey, grey, 255]);
        clip.push(pixels.as_flattened(), Duration::from_millis(50))
            .unwrap();
    }
    clip.compare(sandbox.path("a.gif"))
}

#[track_caller]
fn assert_shows(parts: &[&[u8]], plays: u32, frames: &[[u8; 3]]) {
    let comparison = compare(parts, plays, frames).unwrap();
    assert!(comparison.is_match(), "{comparison}");
}

#[test]
fn disposal_four_restores_and_five_keeps() {
    for (disposal, last) in [(4, [10, 10, 20]), (5, [20, 10, 20])] {
        let first_pixel = frame(0, 1, &[1], disposal);
        let parts = [SCREEN, &dark(), &first_pixel, &last_pixel(), TRAILER];

        assert_shows(&parts, 1, &[[10; 3], [20, 10, 10], last]);
    }
}

#[test]
fn an_unknown_extension_is_skipped() {
    let unknown = b"!\x42\x02ab\0";
    let parts = [SCREEN, unknown, &dark(), &last_pixel(), TRAILER];

    assert_shows(&parts, 1, &[[10; 3], [10, 10, 20]]);
}

#[test]
fn the_play_count_may_come_after_a_frame() {
    let parts = [SCREEN, &dark(), THREE_PLAYS, &last_pixel(), TRAILER];

    assert_shows(&parts, 3, &[[10; 3], [10, 10, 20]]);
}

#[test]
fn the_trailer_may_be_left_out() {
    let parts = [SCREEN, &dark(), &last_pixel()];

    assert_shows(&parts, 1, &[[10; 3], [10, 10, 20]]);
}

#[test]
fn an_index_past_the_palette_is_black() {
    let pixels = frame(0, 3, &[0, 3, 1], KEEP);

    assert_shows(&[SCREEN, &pixels, TRAILER], 1, &[[10, 0, 20]]);
}

#[test]
fn with_no_palette_everything_is_black() {
    let bare_screen = b"GIF89a\x03\0\x01\0\0\0\0";
    let pixels = frame(0, 3, &[0, 1, 2], KEEP);

    assert_shows(&[bare_screen, &pixels, TRAILER], 1, &[[0; 3]]);
}

#[test]
fn the_screen_grows_to_hold_the_first_frame() {
    const WIDTH_OFFSET: usize = 6;
    let mut narrow_screen = SCREEN.to_vec();
    narrow_screen[WIDTH_OFFSET] = 2;

    assert_shows(&[&narrow_screen, &dark(), TRAILER], 1, &[[10; 3]]);
}

#[test]
fn surplus_pixels_are_ignored() {
    let five_pixels = frame(0, 3, &[1, 0, 1, 0, 1], KEEP);

    assert_shows(&[SCREEN, &five_pixels, TRAILER], 1, &[[20, 10, 20]]);
}

#[test]
fn an_empty_frame_repeats_the_one_before() {
    let empty = frame(0, 0, &[], KEEP);

    assert_shows(&[SCREEN, &dark(), &empty, TRAILER], 1, &[[10; 3], [10; 3]]);
}

#[track_caller]
fn assert_refused(parts: &[&[u8]], cause: &str) {
    let error = compare(parts, 1, &[[10; 3]]).unwrap_err();
    assert!(error.to_string().contains(cause), "{error}");
}

#[test]
fn lost_pixels_or_frames_are_errors() {
    let one_pixel_of_three = frame(0, 3, &[1], KEEP);
    assert_refused(
        &[SCREEN, &dark(), &one_pixel_of_three, TRAILER],
        "too few pixels",
    );

    // This ends after the first byte of the frame's LZW codes.
    let cut_short = &last_pixel()[..21];
    assert_refused(&[SCREEN, &dark(), cut_short], "truncated");

    let stray = &[0];
    assert_refused(
        &[SCREEN, &dark(), stray, &last_pixel(), TRAILER],
        "stray bytes",
    );
}
