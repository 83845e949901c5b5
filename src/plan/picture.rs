//! From the cells to show to the view and the painter that show them.

use super::annotations::Annotations;
use super::layout::{Layout, check_frame_size, window_size};
use super::scaling::Scaler;
use super::view::{Framing, View};
use super::{Purpose, Schedule, Start};
use crate::error::{Error, Result};
use crate::options::{Scale, Size};
use crate::render::{Figure, Look, Painter, Sampling, Shades};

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
    })
}

/// What paints the frames of this view. It adds a warning for each part that will not show.
pub fn painter(
    layout: &Layout<'_>,
    schedule: &Schedule,
    view: &View,
    shades: Shades,
    warnings: &mut Vec<String>,
) -> Result<Painter> {
    let settings = layout.settings;
    let scale = view.scale;
    let shades = shades_at(scale, shades)?;

    let cells = Size::of(view.area);
    check_frame_size(window_size(cells, scale))?;
    let look = Look::new(&settings.look(), scale.pixels as usize, shades)?;
    let (page, caption) = layout.place(layout.parts(cells, scale)?)?;

    let annotations = Annotations::new(settings, view.camera.as_ref(), schedule);
    warnings.extend(annotations.warnings(view.area, scale)?);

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
