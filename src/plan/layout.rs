//! The picture's parts and their sizes in pixels: the cells, and a caption below them.

use super::view::View;
use super::{Schedule, Start};
use crate::error::{Error, Result};
use crate::font::Typeface;
use crate::life::Rect;
use crate::limits::MAX_PIXELS;
use crate::options::{Scale, Settings};
use crate::render::{Caption, Look, Painter, Shades};

/// An open universe has no largest population. A caption leaves room for its area this many times.
const GROWTH_ALLOWANCE: u64 = 100;

/// What paints the frames of this view.
pub fn painter(
    settings: &Settings,
    start: &Start,
    schedule: &Schedule,
    view: &View,
    mut shades: Shades,
) -> Result<Painter> {
    if view.scale.is_zoomed_out() {
        if shades.lookback() > 0 {
            return Err(Error::option(
                "--trail and --age cannot be drawn zoomed out; choose a smaller --view or a larger --scale",
            ));
        }
        shades = Shades::ZOOMED_OUT;
    }

    let (columns, rows) = size_in_cells(view.area, view.scale, 0)?;
    let look = Look::new(&settings.look(), view.scale.pixels as usize, shades)?;

    let caption = caption(settings, start, schedule, columns * look.scale)?;
    if let Some(caption) = &caption {
        size_in_cells(view.area, view.scale, caption.height() as u64)?;
    }
    Ok(Painter::new(look, columns, rows, view.pans(), caption))
}

fn caption(
    settings: &Settings,
    start: &Start,
    schedule: &Schedule,
    width: usize,
) -> Result<Option<Caption>> {
    let Some(text) = &settings.caption else {
        return Ok(None);
    };
    let lines = text.lines();
    if lines == [""] {
        return Ok(None);
    }

    let last_generation = start.generation.saturating_add(schedule.last_time());
    let mut most_cells = start.space.area.area();
    if !start.space.is_framed {
        most_cells = most_cells.saturating_mul(GROWTH_ALLOWANCE);
    }
    Caption::new(
        &lines,
        &Typeface::pixel(),
        width,
        last_generation,
        most_cells,
    )
    .map(Some)
}

/// The columns and rows that a view is drawn with. Zoomed out, each is a square of cells.
///
/// Fails if they pass the limit on a frame, together with `extra_height` pixels below them.
pub fn size_in_cells(area: Rect, scale: Scale, extra_height: u64) -> Result<(usize, usize)> {
    let columns = area.width().div_ceil(scale.cells);
    let rows = area.height().div_ceil(scale.cells);

    let width = columns.saturating_mul(scale.pixels);
    let height = rows
        .saturating_mul(scale.pixels)
        .saturating_add(extra_height);
    if width.saturating_mul(height) > MAX_PIXELS {
        return Err(Error::limit(format!(
            "a frame of {width}x{height} is past the limit of 2^28 pixels; \
             lower --scale (1/N zooms out), --size or --view"
        )));
    }
    Ok((columns as usize, rows as usize))
}
