//! Cutting the outline of a line of text into glyphs, so that a file can define each just once.
//!
//! A caption with a counter is another line in every frame, but only its digits change.

use std::sync::Arc;

use super::contours::{Contour, parse_contours};

/// Contours that overlap from left to right: mostly one letter, with its holes and accents.
pub struct ContourGroup {
    /// Where its path's origin is in the line, in pixels.
    pub x: i64,
    pub data: Arc<str>,
}

/// A contour, and how far it reaches.
struct GlyphExtent<'a> {
    left: f64,
    right: f64,
    contour: Contour<'a>,
}

/// The glyphs of a line, from left to right. None if its outline is not path data.
pub fn split(outline: &str) -> Option<Vec<ContourGroup>> {
    let mut extents = Vec::new();
    for contour in parse_contours(outline)? {
        let columns = contour.points.iter().map(|point| point.x);
        extents.push(GlyphExtent {
            left: columns.clone().fold(f64::INFINITY, f64::min),
            right: columns.fold(f64::NEG_INFINITY, f64::max),
            contour,
        });
    }
    extents.sort_by_key(|extent| hundredths(extent.left));

    let mut glyphs = Vec::new();
    let mut rest = &extents[..];
    while !rest.is_empty() {
        let (overlapping, later) = rest.split_at(count_overlapping(rest));
        glyphs.push(join(overlapping));
        rest = later;
    }
    Some(glyphs)
}

/// How many of these sorted contours make up the first glyph.
fn count_overlapping(extents: &[GlyphExtent<'_>]) -> usize {
    let mut right = extents[0].right;
    for (index, extent) in extents.iter().enumerate() {
        if hundredths(extent.left) > hundredths(right) {
            return index;
        }
        right = right.max(extent.right);
    }
    extents.len()
}

fn join(extents: &[GlyphExtent<'_>]) -> ContourGroup {
    let x = hundredths(extents[0].left).div_euclid(100);

    let mut data = String::new();
    for GlyphExtent { contour, .. } in extents {
        let start = contour.points[0];
        let start_x = hundredths(start.x - x as f64) as f64 / 100.0;
        let start_y = hundredths(start.y) as f64 / 100.0;
        data += &format!("M{start_x} {start_y}{}", contour.commands);
    }

    ContourGroup {
        x,
        data: data.into(),
    }
}

/// Outlines are written to a hundredth of a pixel, so this undoes the errors of adding them up.
fn hundredths(pixels: f64) -> i64 {
    (pixels * 100.0).round() as i64
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn equal_letters_get_equal_data_and_keep_their_holes() {
        // Two square rings, each with its hole first.
        let line = "m1.5 1h2v2h-2m-1-3v4h4v-4m3 1h2v2h-2m-1-3v4h4v-4";

        let glyphs = split(line).unwrap();

        let places: Vec<i64> = glyphs.iter().map(|glyph| glyph.x).collect();
        assert_eq!(places, [0, 6]);
        for glyph in glyphs {
            assert_eq!(&*glyph.data, "M0.5 0v4h4v-4M1.5 1h2v2h-2");
        }
    }
}
