//! Setting a line in a smooth font, fitted to the pixels.
//!
//! The baseline and the tops of small letters and of capitals land on the edges of pixels, which
//! keeps small text crisp. Each word starts on a whole pixel, so it looks the same wherever it is.

use super::line::TextLine;
use super::word::{EM, MAX_LINE_POINTS, Metrics, SmoothFont, TextWord, words_of};
use crate::error::{Error, Result};
use crate::limits::MAX_PIXELS;
use crate::vector::{PIXEL, Path, Point, divide_rounded};

/// Round letters reach this far past the flat ones, in font units.
const OVERSHOOT: i64 = EM / 64;
/// Up to this em in pixels, an overshoot would only be a blur, and is flattened.
const LARGEST_FLATTENED_SIZE: i64 = 32;

/// The longest that the outlines of a line may be, in pixels. Filling takes time in proportion.
const MAX_OUTLINE_LENGTH: i64 = 1 << 24;

/// Sets a line with an em of `size` pixels.
pub fn set(font: &dyn SmoothFont, line: &str, size: usize) -> Result<TextLine> {
    let scale = FontScale::new(font.metrics(), size as i64);
    let mut path = Path::default();
    let mut pen = 0;

    for word in words_of(line) {
        let shaped = font.shape(&word)?;

        let mut room = scale.whole_pixels(shaped.advance) * PIXEL;
        let mut start = pen;
        if word.is_digit() {
            // Every digit stands in the middle of the room that the widest one needs.
            room = scale.whole_pixels(widest_digit(font)) * PIXEL;
            start += (room - scale.length(shaped.advance)) / 2;
        } else if word.text == " " && room < scale.length(shaped.advance) {
            // Small words run together if a space is rounded down.
            room += PIXEL;
        }

        for glyph in &shaped.glyphs {
            path.add(&glyph.outline, |point| {
                Point::new(
                    start + scale.length(glyph.origin.x + point.x),
                    -scale.height(glyph.origin.y + point.y),
                )
            });
            if path.points().len() > MAX_LINE_POINTS {
                return Err(Error::limit(
                    "a line of text is past the limit of 2^20 points in its outlines",
                ));
            }
        }

        pen += room;
        if pen.unsigned_abs() > MAX_PIXELS * PIXEL as u64 {
            return Err(Error::limit(
                "a line of text is past the limit of 2^28 pixels",
            ));
        }
    }

    if length_of(&path) > MAX_OUTLINE_LENGTH * PIXEL {
        return Err(Error::limit(
            "a line of text is past the limit of 2^24 pixels along its outlines",
        ));
    }
    Ok(boxed(path, pen, &scale))
}

/// From point to point, across and down. The true length is no more.
fn length_of(path: &Path) -> i64 {
    let mut length = 0;
    for ends in path.points().windows(2) {
        length += (ends[1].x - ends[0].x).abs() + (ends[1].y - ends[0].y).abs();
    }
    length
}

fn widest_digit(font: &dyn SmoothFont) -> i64 {
    let mut widest = 0;
    for digit in '0'..='9' {
        if let Ok(shaped) = font.shape(&TextWord::of(digit)) {
            widest = widest.max(shaped.advance);
        }
    }
    widest
}

/// Puts the box around a path that starts at the origin, on the baseline.
fn boxed(mut path: Path, advance: i64, scale: &FontScale) -> TextLine {
    let mut left = 0;
    let mut right = advance.max(0);
    let mut above = scale.whole_pixels(scale.metrics.ascent) * PIXEL;
    let mut below = scale.whole_pixels(scale.metrics.descent) * PIXEL;
    for point in path.points() {
        left = left.max(-point.x);
        right = right.max(point.x);
        above = above.max(-point.y);
        below = below.max(point.y);
    }

    let pixels = |length: i64| (length as u64).div_ceil(PIXEL as u64) as usize;
    let indent = pixels(left);
    let baseline = pixels(above);
    path.shift(Point::new(indent as i64 * PIXEL, baseline as i64 * PIXEL));

    let cap_height = pixels(scale.height(scale.metrics.cap_height));
    TextLine {
        width: indent + pixels(right),
        height: baseline + pixels(below),
        baseline,
        cap_height: cap_height.min(baseline),
        path: path.into(),
    }
}

/// A height in font units, and where it lands.
struct GlyphAnchor {
    units: i64,
    fitted: i64,
}

/// From font units to the coordinates of a path in pixels.
struct FontScale {
    metrics: Metrics,
    /// The em, in pixels.
    size: i64,
    /// From the bottom up, and never empty. Heights between two are interpolated.
    anchors: Vec<GlyphAnchor>,
}

impl FontScale {
    fn new(metrics: Metrics, size: i64) -> Self {
        let mut scale = Self {
            metrics,
            size,
            anchors: Vec::new(),
        };
        let is_flattened = size <= LARGEST_FLATTENED_SIZE;

        if is_flattened {
            scale.anchor(-OVERSHOOT, 0);
        }
        scale.anchor(0, 0);
        for height in [metrics.x_height, metrics.cap_height] {
            let pixels = scale.whole_pixels(height);
            scale.anchor(height, pixels);
            if is_flattened && height > 0 {
                scale.anchor(height + OVERSHOOT, pixels);
            }
        }
        scale
    }

    /// Adds an anchor, unless an odd font puts it out of order.
    fn anchor(&mut self, units: i64, pixels: i64) {
        if self.anchors.last().is_none_or(|last| last.units < units) {
            let fitted = pixels * PIXEL;
            self.anchors.push(GlyphAnchor { units, fitted });
        }
    }

    fn length(&self, units: i64) -> i64 {
        divide_rounded(units * self.size * PIXEL, EM)
    }

    fn whole_pixels(&self, units: i64) -> i64 {
        divide_rounded(units * self.size, EM)
    }

    /// Where a height above the baseline lands.
    fn height(&self, units: i64) -> i64 {
        let next = self.anchors.partition_point(|anchor| anchor.units <= units);
        let below = &self.anchors[next.saturating_sub(1)];

        match self.anchors.get(next) {
            Some(above) if next > 0 => {
                let rise = (units - below.units) * (above.fitted - below.fitted);
                below.fitted + divide_rounded(rise, above.units - below.units)
            }
            _ => below.fitted + self.length(units - below.units),
        }
    }
}
