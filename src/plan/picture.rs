//! From the cells to show to the view and the painter that show them.

use super::annotations::Annotations;
use super::framing::{Framing, planned_part};
use super::layout::{Layout, check_frame_size, window_size};
use super::scaling::{Scaler, usual_scale};
use super::view::{View, given_area};
use super::zoom::{self, Subject, Zoom};
use super::{Purpose, Schedule, Start};
use crate::error::{Error, Result};
use crate::life::Rect;
use crate::options::{Options, Scale, Settings, Size};
use crate::render::{Figure, Look, LookOptions, Painter, Sampling, Shades};

/// The most dots that are drawn for a terminal, which could never show more.
const MAX_LIVE_SIDE: u64 = 4096;

/// Chooses the scale, and makes room in a fitted view for marks and labels.
pub fn choose_view(
    layout: &Layout<'_>,
    start: &Start,
    schedule: &Schedule,
    framing: Framing,
    purpose: Purpose,
) -> Result<View> {
    if let Some(subject) = &framing.subject {
        return zooming_view(layout, start, schedule, subject, purpose);
    }

    let annotations = Annotations::new(layout.settings, framing.camera.as_ref(), schedule);
    let scaler = Scaler {
        layout,
        annotations: &annotations,
        start,
        purpose,
        area: framing.area,
        is_fitted: framing.is_fitted,
    };
    let scale = scaler.choose()?;

    let mut area = scaler.area_at(scale)?;
    if purpose.is_live() {
        let most = MAX_LIVE_SIDE.saturating_mul(scale.cells);
        area = area.resized((area.width().min(most), area.height().min(most)));
    }
    Ok(View {
        area,
        camera: framing.camera,
        scale,
        zoom: None,
    })
}

/// Chooses the picture's size, and the scale of each stage.
fn zooming_view(
    layout: &Layout<'_>,
    start: &Start,
    schedule: &Schedule,
    subject: &Subject,
    purpose: Purpose,
) -> Result<View> {
    let settings = layout.settings;
    if settings.look().least_scale() > 1 {
        return Err(Error::option(
            "--camera zoom draws plain squares, with no --grid, --gap, --shape or --counts; \
             drop those, or use --camera core",
        ));
    }

    let one = Scale::enlarged(1);
    let given = given_area(settings, start);
    let closest = match given {
        Some(area) => usual_scale(settings, purpose, area, false),
        None if purpose.is_live() => one,
        None => settings.scale.unwrap_or(zoom::CLOSEST_SCALE),
    };

    let window = if let Some(pixels) = settings.pixels {
        layout.most_cells(pixels, one)?
    } else if let Some(area) = given {
        window_size(Size::of(area), closest)
    } else if let Some(window) = purpose.window() {
        window
    } else {
        zoom::window_for(subject.at(u64::MAX), layout.panels_per_row())
    };

    Ok(View {
        area: Rect::new(0, 0, window.width, window.height),
        camera: None,
        scale: one,
        zoom: Some(Zoom::new(subject, &planned_part(schedule), window, closest)),
    })
}

/// The look of the settings, in the rule's own colours unless others were `given`.
pub fn look_options(given: &Options, settings: &Settings, start: &Start) -> LookOptions {
    let mut look = settings.look();
    if given.leaves_colors_to_rule()
        && let Some(colors) = start.rule.rule.own_colors()
    {
        look.rule_colors = colors.to_vec();
    }
    look
}

/// What paints the frames of this view. It adds a warning for each part that will not show.
pub fn painter(
    layout: &Layout<'_>,
    schedule: &Schedule,
    view: &View,
    look: &LookOptions,
    shades: Shades,
    warnings: &mut Vec<String>,
) -> Result<Painter> {
    let settings = layout.settings;
    let scale = view.scale;
    let mut widest = (view.area, scale);
    let mut shades = shades_at(scale, shades)?;
    if let Some(stage) = view.zoom.as_ref().map(Zoom::last_stage) {
        widest = (stage.area, stage.scale);
        if shades_at(stage.scale, shades)?.zoomed_out {
            shades = shades.and_densities()?;
        }
    }

    let cells = Size::of(view.area);
    check_frame_size(window_size(cells, scale))?;
    let look = Look::new(look, scale.pixels as usize, shades)?;
    let (page, caption) = layout.place(layout.parts(cells, scale)?)?;

    let annotations = Annotations::new(settings, view.camera.as_ref(), schedule);
    warnings.extend(annotations.warnings(widest.0, widest.1)?);

    let marks = annotations.marks().iter();
    let figure = Figure {
        marks: marks.map(|mark| (mark.area, mark.color)).collect(),
        labels: annotations.placed_labels(scale, shades)?,
        typeface: settings.figure_typeface(),
        caption,
    };
    let sampling = Sampling {
        zoom_out: scale.cells,
        pans: view.pans(),
    };
    Painter::new(look, page, sampling, figure)
}

/// Zoomed out, shades stand for density, and so can stand for nothing else.
fn shades_at(scale: Scale, shades: Shades) -> Result<Shades> {
    if !scale.is_zoomed_out() {
        return Ok(shades);
    }

    let flags = if shades.lookback() > 0 {
        "--trail and --age"
    } else if shades.changes {
        "--changes"
    } else {
        return Ok(Shades::ZOOMED_OUT);
    };
    Err(Error::option(format!(
        "{flags} cannot be drawn zoomed out; choose a smaller --view or a larger --scale"
    )))
}
