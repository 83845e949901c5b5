//! What is special about comparing an SVG: a second set of colours, and edges with no exact pixels.

use super::walk::{Depth, Finding, Outcome, compare_frames};
use crate::decode::{FrameReader, SvgReader};
use crate::error::{Error, Result};

/// Finds how two animations differ.
pub fn compare(
    expected: &mut dyn FrameReader,
    actual: &mut dyn FrameReader,
    depth: Depth,
) -> Result<Outcome> {
    let outcome = compare_frames(expected, actual, depth)?;

    match (expected.as_svg(), actual.as_svg()) {
        (Some(expected), Some(actual)) if outcome.findings.is_empty() => {
            compare_on_dark_page(expected, actual, depth, outcome)
        }
        (Some(svg), None) | (None, Some(svg)) => {
            check_pixels_are_exact(svg, &outcome)?;
            Ok(outcome)
        }
        _ => Ok(outcome),
    }
}

/// Two files that are the same on a light page may still differ on a dark one.
fn compare_on_dark_page(
    expected: &mut SvgReader,
    actual: &mut SvgReader,
    depth: Depth,
    on_light_page: Outcome,
) -> Result<Outcome> {
    if !expected.follows_page() && !actual.follows_page() {
        return Ok(on_light_page);
    }

    expected.restart_on_dark_page();
    actual.restart_on_dark_page();

    let mut outcome = compare_frames(expected, actual, depth)?;
    outcome.is_on_dark_page = true;
    Ok(outcome)
}

/// Fails if the pixels that differ from a raster picture's might be just a matter of smoothing.
fn check_pixels_are_exact(svg: &SvgReader, outcome: &Outcome) -> Result<()> {
    // Small cells have so few shades along their edges that other smoothing looks like other colours.
    let is_in_pixels =
        |finding: &Finding| matches!(finding, Finding::Pixels { .. } | Finding::Colors { .. });

    if svg.has_smooth_edges() && outcome.findings.iter().any(is_in_pixels) {
        let cause = "its round cells or smooth text have no exact pixels, \
                     so it can be compared only with another SVG";
        return Err(Error::unsupported(cause).at(svg.label()));
    }
    Ok(())
}
