//! Odd GIF files, three pixels wide. The expected frames are those that Chromium's `ImageDecoder` gives.

use std::time::Duration;

use lifegif::{Clip, Comparison};

use crate::support::Sandbox;

/// The palette has two greys, 10 and 20.
const SCREEN: &[u8] = b"GIF89a\x03\0\x01\0\x80\0\0\x0a\x0a\x0a\x14\x14\x14";
const THREE_PLAYS: &[u8] = b"!\xff\x0bNETSCAPE2.0\x03\x01\x02\0\0";
const TRAILER: &[u8] = b";";

fn frame(left: u8, width: u8, indexes: &[u8], disposal: u8) -> Vec<u8> {
    let control = [b'!', 0xf9, 4, disposal << 2, 5, 0, 0, 0];
    let descriptor = [b',', left, 0, 0, 0, width, 0, 1, 0, 0];
    let codes = weezl::encode::Encoder::new(weezl::BitOrder::Lsb, 2)
        .encode(indexes)
        .unwrap();
    [
        &control[..],
        &descriptor,
        &[2, codes.len() as u8],
        &codes,
        &[0],
    ]
    .concat()
}

fn dark() -> Vec<u8> {
    frame(0, 3, &[0, 0, 0], 1)
}

fn last_pixel() -> Vec<u8> {
    frame(2, 1, &[1], 1)
}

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
        let parts = [
            SCREEN,
            &dark(),
            &frame(0, 1, &[1], disposal),
            &last_pixel(),
            TRAILER,
        ];
        assert_shows(&parts, 1, &[[10; 3], [20, 10, 10], last]);
    }
}

#[test]
fn blocks_may_be_unknown_late_or_left_out() {
    let frames = [[10; 3], [10, 10, 20]];
    assert_shows(
        &[SCREEN, b"!\x42\x02ab\0", &dark(), &last_pixel(), TRAILER],
        1,
        &frames,
    );
    assert_shows(
        &[SCREEN, &dark(), THREE_PLAYS, &last_pixel(), TRAILER],
        3,
        &frames,
    );
    assert_shows(&[SCREEN, &dark(), &last_pixel()], 1, &frames);
}

#[test]
fn an_index_with_no_colour_is_black() {
    assert_shows(
        &[SCREEN, &frame(0, 3, &[0, 3, 1], 1), TRAILER],
        1,
        &[[10, 0, 20]],
    );
    assert_shows(
        &[
            b"GIF89a\x03\0\x01\0\0\0\0",
            &frame(0, 3, &[0, 1, 2], 1),
            TRAILER,
        ],
        1,
        &[[0; 3]],
    );
}

#[test]
fn sizes_need_not_agree() {
    let narrow_screen = [&SCREEN[..6], &[2], &SCREEN[7..]].concat();
    assert_shows(&[&narrow_screen, &dark(), TRAILER], 1, &[[10; 3]]);
    assert_shows(
        &[SCREEN, &frame(0, 3, &[1, 0, 1, 0, 1], 1), TRAILER],
        1,
        &[[20, 10, 20]],
    );
    assert_shows(
        &[SCREEN, &dark(), &frame(0, 0, &[], 1), TRAILER],
        1,
        &[[10; 3], [10; 3]],
    );
}

#[test]
fn lost_pixels_or_frames_are_errors() {
    let cause = |parts: &[&[u8]]| compare(parts, 1, &[[10; 3]]).unwrap_err().to_string();
    assert!(cause(&[SCREEN, &dark(), &frame(0, 3, &[1], 1), TRAILER]).contains("too few pixels"));
    assert!(cause(&[SCREEN, &dark(), &last_pixel()[..21]]).contains("truncated"));
    assert!(cause(&[SCREEN, &dark(), &[0], &last_pixel(), TRAILER]).contains("stray bytes"));
}
