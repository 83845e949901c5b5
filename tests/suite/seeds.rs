//! Text and pictures as starting cells.

use image::{ImageEncoder, Rgba, RgbaImage};
use lifegif::Universe;

use crate::support::{Sandbox, animation};

fn drawing(universe: Universe, (width, height): (i64, i64)) -> Vec<String> {
    let cells = universe
        .size(width as u64, height as u64)
        .simulate()
        .unwrap()
        .cells();
    (0..height)
        .map(|y| {
            (0..width)
                .map(|x| if cells.contains(&(x, y, 1)) { '#' } else { '.' })
                .collect()
        })
        .collect()
}

#[test]
fn text_is_centred_and_as_large_as_fits() {
    let letters = [
        ".........",
        ".#.#.###.",
        ".#.#..#..",
        ".###..#..",
        ".#.#..#..",
        ".#.#.###.",
        ".........",
    ];
    assert_eq!(drawing(Universe::text("HI").unwrap(), (9, 7)), letters);
    for (text, width, height) in [
        ("lifegif", 64, 64),
        ("two\nlines", 300, 90),
        ("Ünï\\nçode", 100, 200),
    ] {
        let bounds = Universe::text(text)
            .unwrap()
            .size(width, height)
            .simulate()
            .unwrap()
            .bounds()
            .unwrap();
        assert!(
            (2 * bounds.x() as u64 + bounds.width()).abs_diff(width) <= 1
                && (2 * bounds.y() as u64 + bounds.height()).abs_diff(height) <= 1
        );
        assert!(
            bounds.width() * 4 > width * 3 || bounds.height() * 4 > height * 3,
            "{text}: {bounds:?}"
        );
    }
}

#[test]
fn soup_surrounds_text_only_when_asked() {
    let cells = |options: &str| animation(options).universe().simulate().unwrap();
    let (text, soup) = (cells("text=hi size=90x60"), cells("size=90x60 p=0.3"));
    let bounds = text.bounds().unwrap();
    let near =
        |start: i64, length: u64, at: i64| (start - 2..start + length as i64 + 2).contains(&at);
    let around = soup.cells().into_iter().filter(|&(x, y, _)| {
        !(near(bounds.x(), bounds.width(), x) && near(bounds.y(), bounds.height(), y))
    });
    let mut expected: Vec<_> = around.chain(text.cells()).collect();
    expected.sort_by_key(|&(x, y, _)| (y, x));
    assert_eq!(cells("text=hi size=90x60 p=0.3").cells(), expected);
}

/// Black, grey and white along the top; below, transparent black.
fn swatches() -> RgbaImage {
    RgbaImage::from_fn(48, 32, |x, y| {
        let grey = [0, 150, 255][x as usize / 16];
        if y < 16 {
            Rgba([grey, grey, grey, 255])
        } else {
            Rgba([0; 4])
        }
    })
}

#[test]
fn dark_opaque_pixels_are_alive() {
    let sandbox = Sandbox::new();
    for name in ["a.png", "a.gif", "a.webp"] {
        swatches().save(sandbox.path(name)).unwrap();
        let picture = || Universe::image(sandbox.path(name)).unwrap();
        assert_eq!(drawing(picture(), (3, 2)), ["#..", "..."]);
        assert_eq!(
            drawing(picture().threshold(200), (3, 4)),
            ["...", "##.", "...", "..."]
        );
        assert_eq!(
            drawing(picture().invert(true), (8, 4)),
            ["...####.", "...####.", "........", "........"]
        );
    }
}

#[test]
fn a_photo_is_turned_as_its_exif_says() {
    let sandbox = Sandbox::new();
    let mut jpeg = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut jpeg);
    // One tag: orientation 6, a quarter turn clockwise.
    encoder
        .set_exif_metadata(
            b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0".to_vec(),
        )
        .unwrap();
    encoder
        .encode_image(&image::DynamicImage::from(swatches()).into_rgb8())
        .unwrap();
    sandbox.write("a.jpg", &jpeg);
    assert_eq!(
        drawing(Universe::image(sandbox.path("a.jpg")).unwrap(), (2, 3)),
        ["##", "#.", "#."]
    );
    sandbox.write("cut.jpg", &jpeg[..jpeg.len() - 20]);
    sandbox.refuses("--image cut.jpg a.gif", &["cut.jpg", "broken"]);
}

#[test]
fn a_broken_or_oversized_picture_is_refused() {
    let sandbox = Sandbox::new();
    swatches().save(sandbox.path("whole.png")).unwrap();
    sandbox.write("cut.png", &sandbox.read("whole.png")[..70]);
    sandbox.write("text.png", "hello");
    sandbox.write(
        "huge.gif",
        b"GIF89a\xff\xff\xff\xff\x80\0\0\0\0\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0;",
    );
    for (name, cause) in [
        ("cut.png", "broken"),
        ("text.png", "not a PNG"),
        ("huge.gif", "2^28"),
        ("none.png", "cannot read"),
    ] {
        sandbox.refuses(&format!("--image {name} a.gif"), &[name, cause]);
    }
}
