//! The views whose scale changes: those of `--camera zoom` and `glide`, and of tours.

use super::framing::{Framing, planned_part};
use super::hex_view::{HexView, Trim};
use super::layout::{Layout, check_frame_size, window_size};
use super::scaling::usual_scale;
use super::view::{View, given_area};
use super::zoom::{self, Subject, Zoom};
use super::{Purpose, Schedule, Start, glide};
use crate::error::{Error, Result};
use crate::limits::MAX_COORDINATE;
use crate::options::{Camera, Opt, Scale, Settings, Size};
use crate::render::{CELL, Lattice, Viewport};

/// However far hexagons are zoomed out, they need a window of this many pixels each way.
const LEAST_HEX_ZOOM_SIDE: u64 = 8;

/// Whether the picture will be drawn at any scale. A terminal's dots are always whole.
pub fn is_smooth(settings: &Settings, framing: &Framing, purpose: Purpose) -> bool {
    let glides = framing.subject.is_some() && settings.camera == Camera::Glide;
    framing.viewports.is_some() || (glides && !purpose.is_live())
}

/// The view that has these viewports. Fails if the look cannot be drawn at their scales.
pub fn smooth_view(settings: &Settings, viewports: Vec<Viewport>) -> Result<View> {
    let (zoomer, way_out) = match settings.camera {
        Camera::Glide => (
            Opt::Camera.with("glide").to_string(),
            format!("use {}", Opt::Camera.with("core")),
        ),
        _ => (
            "a tour whose scale changes".into(),
            "give every stop a view of one size".into(),
        ),
    };
    if !settings.look().suits_any_scale() {
        return Err(Error::option(format!(
            "{zoomer} draws plain squares, with no {}, {}, {} or {}; drop those, or {way_out}",
            Opt::Gap,
            Opt::Shape,
            Opt::Counts,
            Opt::Lattice.with("hex")
        )));
    }

    for &viewport in &viewports {
        check_reach(viewport)?;
    }

    let colors_single_cells = settings.trail > 0 || settings.age || settings.changes;
    if colors_single_cells && viewports.iter().any(|viewport| viewport.is_zoomed_out()) {
        return Err(Error::option(format!(
            "{}, {} and {} need a pixel for each cell, and this animation is zoomed out further; \
             drop them, show fewer cells, or raise {}",
            Opt::Trail,
            Opt::Age,
            Opt::Changes,
            Opt::Pixels
        )));
    }

    let window = Size {
        width: viewports[0].width.into(),
        height: viewports[0].height.into(),
    };
    Ok(View {
        viewports: Some(viewports),
        ..View::of_pixels(window)
    })
}

/// Refuses a view that is so far out that sums of its coordinates could overflow.
pub fn check_reach(viewport: Viewport) -> Result<()> {
    let furthest = 2 * i128::from(MAX_COORDINATE) * CELL;
    let sides = viewport.sides();
    if sides.left.min(sides.top) < -furthest || sides.right.max(sides.bottom) > furthest {
        return Err(too_far());
    }
    Ok(())
}

fn too_far() -> Error {
    Error::limit("the view, widened to the picture's shape, reaches past the furthest cell")
}

/// Chooses the picture's size, and the scale of each stage.
pub fn zooming_view(
    layout: &Layout<'_>,
    start: &Start,
    schedule: &Schedule,
    framing: &Framing,
    subject: &Subject,
    purpose: Purpose,
    warnings: &mut Vec<String>,
) -> Result<View> {
    let settings = layout.settings;
    let glides = is_smooth(settings, framing, purpose);
    if settings.look().least_scale() > 1 && !glides {
        return Err(Error::option(format!(
            "{} draws plain squares, with no {}, {}, {} or {}; \
             drop those, or use {}",
            Opt::Camera.with("zoom"),
            Opt::Grid,
            Opt::Gap,
            Opt::Shape,
            Opt::Counts,
            Opt::Camera.with("core")
        )));
    }

    let one = Scale::enlarged(1);
    let lattice = settings.lattice;
    let trim = Trim::new(settings, one);
    let pixels_for = |extent: Size, scale: Scale| match lattice {
        Lattice::Square => window_size(extent, scale),
        Lattice::Hex => trim.window(extent, scale),
    };
    let subject_at = |time: u64| {
        let reached = framing.reach.as_ref().and_then(|reach| reach.by(time));
        let always = subject.always.map(|cells| lattice.extent(cells));
        match (reached, always) {
            (None, _) => lattice.extent(subject.at(time)),
            (Some(reached), None) => reached,
            // What stays in a given view needs no margin.
            (Some(_), Some(always)) if subject.always == Some(subject.at(time)) => always,
            (Some(reached), Some(always)) => reached.union(always),
        }
    };

    let given = given_area(settings, &start.space).map(|cells| lattice.extent(cells));
    let closest = match given {
        Some(extent) => usual_scale(settings, purpose, lattice.as_squares(extent), false),
        None if purpose.is_live() => one,
        None => settings.scale.unwrap_or(zoom::CLOSEST_SCALE),
    };

    let window = if let Some(pixels) = settings.pixels {
        layout.most_cells(pixels, one)?
    } else if let Some(extent) = given {
        pixels_for(Size::of(extent), closest)
    } else if let Some(window) = purpose.window() {
        window
    } else {
        let widest = lattice.as_squares(subject_at(u64::MAX));
        zoom::window_for(widest, layout.panels_per_row())
    };

    if glides {
        check_frame_size(window)?;
        let viewports = glide::viewports(subject, schedule, window, closest)?;
        let first = viewports[0].whole_scale();
        if first != closest {
            warnings.extend(other_start(settings, first));
        }
        return smooth_view(settings, viewports);
    }

    if lattice == Lattice::Hex {
        check_hex_zoom(window, closest, settings)?;
    }
    let planned = planned_part(schedule);
    let zoom = Zoom::new(subject_at, pixels_for, &planned, window, closest);

    let longer_side = window.width.max(window.height);
    if zoom.last_stage().scale.cells_for(longer_side) > 8 * MAX_COORDINATE as u64 {
        return Err(too_far());
    }

    let first = zoom.stage_at(0);
    let has_left_view = settings.view.is_some() && Some(first.subject) != given;
    if first.scale != closest || has_left_view {
        warnings.extend(other_start(settings, first.scale));
    }

    let mut hex = None;
    if lattice == Lattice::Hex {
        let view = HexView {
            extent: zoom.last_stage().subject,
            scale: zoom.last_stage().scale,
            window,
            trim,
            only: None,
        };
        view.check_size()?;
        hex = Some(view);
    }

    Ok(View {
        zoom: Some(zoom),
        hex,
        ..View::of_pixels(window)
    })
}

/// Fails if hexagons cannot be drawn in this window, or at the scale that a zoom starts at.
fn check_hex_zoom(window: Size, closest: Scale, settings: &Settings) -> Result<()> {
    let most_scale = settings.look().most_scale();
    if closest.pixels > most_scale {
        return Err(Error::limit(format!(
            "{} can be drawn up to scale {most_scale}; lower {}",
            Opt::Lattice.with("hex"),
            Opt::Scale
        )));
    }
    if window.width.min(window.height) < LEAST_HEX_ZOOM_SIDE {
        return Err(Error::option(format!(
            "{} needs {LEAST_HEX_ZOOM_SIDE} pixels each way for hexagons; \
             raise {} or {}",
            Opt::Camera.with("zoom"),
            Opt::Scale,
            Opt::Pixels
        )));
    }
    Ok(())
}

/// The warning for a camera that starts at the scale `first`, and not as it was asked to.
fn other_start(settings: &Settings, first: Scale) -> Option<String> {
    let asked = match (settings.view, settings.scale) {
        (Some(_), Some(_)) => format!("{} and {}", Opt::View, Opt::Scale),
        (Some(_), None) => Opt::View.to_string(),
        (None, Some(_)) => Opt::Scale.to_string(),
        (None, None) => return None,
    };
    Some(format!(
        "this {} does not start at {asked}: to keep the pattern in the picture it starts at \
         scale {first}, centred on what it is about to show; a tour of {}s starts at any view",
        Opt::Camera,
        Opt::Stop
    ))
}
