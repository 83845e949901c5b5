//! A chart as PNG. A pixel's palette index is how much ink it has.

use ::png::{BitDepth, ColorType, Encoder, EncodingError};

use super::chart::{CURVE_WIDTH, Chart, HEIGHT, WIDTH};
use super::{Colors, PLOT_SIGNATURE};
use crate::render::Color;
use crate::vector::{PIXEL, Path, Point, Verb, divide_rounded, fill};

const RADIUS: i64 = CURVE_WIDTH * PIXEL / 2;

pub fn write(chart: &Chart, colors: Colors) -> Result<Vec<u8>, EncodingError> {
    let mut ink = vec![0; (WIDTH * HEIGHT) as usize];
    for shape in &chart.shapes {
        add_ink(&mut ink, &shape.path, shape.opacity);
    }
    add_ink(&mut ink, &stroke(&chart.curve), 100);

    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, WIDTH as u32, HEIGHT as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_palette(palette(colors));
    if colors.page == Color::TRANSPARENT {
        encoder.set_trns(Vec::from_iter(0..=u8::MAX));
    }
    encoder.add_text_chunk("Software".into(), PLOT_SIGNATURE.into())?;

    let mut writer = encoder.write_header()?;
    writer.write_image_data(&ink)?;
    writer.finish()?;
    Ok(file)
}

/// From the page to the ink. On a transparent page all is ink, and only the alpha varies.
fn palette(colors: Colors) -> Vec<u8> {
    let ink = colors.ink.to_rgb().unwrap_or_default();
    let page = colors.page.to_rgb().unwrap_or(ink);

    let mut palette = Vec::new();
    for amount in 0..=255 {
        for (from, to) in page.into_iter().zip(ink) {
            let sum = i64::from(from) * (255 - amount) + i64::from(to) * amount;
            palette.push(divide_rounded(sum, 255) as u8);
        }
    }
    palette
}

/// Lays a path over the ink that is there. Its opacity is in percent.
fn add_ink(ink: &mut [u8], path: &Path, opacity: u32) {
    let coverage = fill(path, WIDTH as usize, HEIGHT as usize);
    for (amount, covered) in ink.iter_mut().zip(coverage) {
        let added = i64::from(255 - *amount) * i64::from(covered) * i64::from(opacity);
        *amount += divide_rounded(added, 255 * 100) as u8;
    }
}

/// The outline of a line with round ends and joins. All its parts wind clockwise, so they merge.
fn stroke(corners: &[Point]) -> Path {
    let mut path = Path::default();
    for &corner in corners {
        add_disc(&mut path, corner);
    }
    for ends in corners.windows(2) {
        add_bar(&mut path, ends[0], ends[1]);
    }
    path
}

/// An octagon, which at this size is as good as a circle.
fn add_disc(path: &mut Path, center: Point) {
    const DIAGONAL: i64 = RADIUS * 181 / 256;
    let at = |x: i64, y: i64| [Point::new(center.x + x, center.y + y)];

    path.push(Verb::Move, &at(RADIUS, 0));
    path.push(Verb::Line, &at(DIAGONAL, DIAGONAL));
    path.push(Verb::Line, &at(0, RADIUS));
    path.push(Verb::Line, &at(-DIAGONAL, DIAGONAL));
    path.push(Verb::Line, &at(-RADIUS, 0));
    path.push(Verb::Line, &at(-DIAGONAL, -DIAGONAL));
    path.push(Verb::Line, &at(0, -RADIUS));
    path.push(Verb::Line, &at(DIAGONAL, -DIAGONAL));
}

fn add_bar(path: &mut Path, from: Point, to: Point) {
    let across = to.x - from.x;
    let down = to.y - from.y;
    let length = (across * across + down * down).isqrt();
    if length == 0 {
        return;
    }

    // From the middle of the bar to its side.
    let x = divide_rounded(down * RADIUS, length);
    let y = divide_rounded(-across * RADIUS, length);
    path.push(Verb::Move, &[Point::new(from.x + x, from.y + y)]);
    path.push(Verb::Line, &[Point::new(to.x + x, to.y + y)]);
    path.push(Verb::Line, &[Point::new(to.x - x, to.y - y)]);
    path.push(Verb::Line, &[Point::new(from.x - x, from.y - y)]);
}
