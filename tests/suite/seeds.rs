//! Text and pictures as starting cells.

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageEncoder, Rgba, RgbaImage};
use lifegif::Universe;

use crate::support::{Sandbox, animation};

/// EXIF data with one tag: orientation 6, a quarter turn clockwise.
const EXIF_QUARTER_TURN: &[u8] = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";

/// A GIF of a few bytes that says it has 65535×65535 pixels.
const HUGE_GIF: &[u8] =
    b"GIF89a\xff\xff\xff\xff\x80\0\0\0\0\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0;";

/// The rows of the universe at this size, with `#` for alive and `.` for dead.
fn drawing(universe: Universe, width: u64, height: u64) -> Vec<String> {
    let cells = universe.size(width, height).simulate().unwrap().cells();

    let mut rows = Vec::new();
    for y in 0..height as i64 {
        let mut row = String::new();
        for x in 0..width as i64 {
            let is_alive = cells.contains(&(x, y, 1));
            row.push(if is_alive { '#' } else { '.' });
        }
        rows.push(row);
    }
    rows
}

#[test]
fn small_text_is_drawn_dot_for_dot() {
    #[rustfmt::skip]
    let letters = [
        ".........",
        ".#.#.###.",
        ".#.#..#..",
        ".###..#..",
        ".#.#..#..",
        ".#.#.###.",
        ".........",
    ];
    assert_eq!(drawing(Universe::text("HI").unwrap(), 9, 7), letters);
}

/// Whether the margins on both sides of a span differ by one cell at most.
fn is_centred(start: i64, length: u64, side: u64) -> bool {
    let with_equal_margins = 2 * start as u64 + length;
    with_equal_margins.abs_diff(side) <= 1
}

/// Whether a span takes more than three quarters of a side.
fn nearly_fills(length: u64, side: u64) -> bool {
    length * 4 > side * 3
}

#[test]
fn text_is_centred_and_as_large_as_fits() {
    let texts_and_sizes = [
        ("lifegif", 64, 64),
        ("two\nlines", 300, 90),
        ("Ünï\\nçode", 100, 200),
    ];

    for (text, width, height) in texts_and_sizes {
        let universe = Universe::text(text).unwrap().size(width, height);
        let bounds = universe.simulate().unwrap().bounds().unwrap();

        assert!(
            is_centred(bounds.x(), bounds.width(), width),
            "{text}: {bounds:?}"
        );
        assert!(
            is_centred(bounds.y(), bounds.height(), height),
            "{text}: {bounds:?}"
        );
        assert!(
            nearly_fills(bounds.width(), width) || nearly_fills(bounds.height(), height),
            "{text}: {bounds:?}"
        );
    }
}

#[test]
fn soup_surrounds_text_only_when_asked() {
    const GAP: i64 = 2;
    let start = |options: &str| animation(options).universe().simulate().unwrap();
    let text = start("text=hi size=90x60");
    let soup = start("size=90x60 p=0.3");
    let both = start("text=hi size=90x60 p=0.3");

    let bounds = text.bounds().unwrap();
    let clear_columns = bounds.x() - GAP..bounds.x() + bounds.width() as i64 + GAP;
    let clear_rows = bounds.y() - GAP..bounds.y() + bounds.height() as i64 + GAP;

    let mut expected = text.cells();
    for (x, y, state) in soup.cells() {
        let is_near_text = clear_columns.contains(&x) && clear_rows.contains(&y);
        if !is_near_text {
            expected.push((x, y, state));
        }
    }
    expected.sort_by_key(|&(x, y, _)| (y, x));

    assert_eq!(both.cells(), expected);
}

/// Six squares: black, grey and white along the top, and transparent black below.
fn swatches() -> RgbaImage {
    const SIDE: u32 = 16;
    const GREYS: [u8; 3] = [0, 150, 255];

    RgbaImage::from_fn(3 * SIDE, 2 * SIDE, |x, y| {
        if y >= SIDE {
            return Rgba([0, 0, 0, 0]);
        }
        let grey = GREYS[(x / SIDE) as usize];
        Rgba([grey, grey, grey, 255])
    })
}

#[test]
fn dark_opaque_pixels_are_alive() {
    let sandbox = Sandbox::new();
    for name in ["a.png", "a.gif", "a.webp"] {
        swatches().save(sandbox.path(name)).unwrap();
        let picture = || Universe::image(sandbox.path(name)).unwrap();

        let plain = drawing(picture(), 3, 2);
        assert_eq!(plain, ["#..", "..."]);

        let with_grey = drawing(picture().threshold(200), 3, 4);
        assert_eq!(with_grey, ["...", "##.", "...", "..."]);

        let inverted = drawing(picture().invert(true), 8, 4);
        assert_eq!(inverted, ["...####.", "...####.", "........", "........"]);
    }
}

/// The swatches as a JPEG that asks to be turned.
fn turned_photo() -> Vec<u8> {
    let pixels = DynamicImage::from(swatches()).into_rgb8();
    let mut jpeg = Vec::new();
    let mut encoder = JpegEncoder::new(&mut jpeg);
    encoder
        .set_exif_metadata(EXIF_QUARTER_TURN.to_vec())
        .unwrap();
    encoder.encode_image(&pixels).unwrap();
    jpeg
}

#[test]
fn a_photo_is_turned_as_its_exif_says() {
    let sandbox = Sandbox::new();
    sandbox.write("a.jpg", turned_photo());

    let universe = Universe::image(sandbox.path("a.jpg")).unwrap();
    assert_eq!(drawing(universe, 2, 3), ["##", "#.", "#."]);
}

#[test]
fn a_broken_or_oversized_picture_is_refused() {
    let sandbox = Sandbox::new();
    let jpeg = turned_photo();
    swatches().save(sandbox.path("whole.png")).unwrap();
    sandbox.write("cut.png", &sandbox.read("whole.png")[..70]);
    sandbox.write("cut.jpg", &jpeg[..jpeg.len() - 20]);
    sandbox.write("text.png", "hello");
    sandbox.write("huge.gif", HUGE_GIF);

    let names_and_causes = [
        ("cut.png", "broken"),
        ("cut.jpg", "broken"),
        ("text.png", "not a PNG"),
        ("huge.gif", "2^28"),
        ("none.png", "cannot read"),
    ];
    for (name, cause) in names_and_causes {
        sandbox.refuses(&format!("--image {name} a.gif"), &[name, cause]);
    }
}
