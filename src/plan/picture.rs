//! From the cells to show to the view and the painter that show them.

use super::annotations::{self, Annotations};
use super::framing::{Framing, planned_part};
use super::hex_view::{HexView, Trim};
use super::layout::{self, Layout, check_frame_size, window_size};
use super::scaling::{Scaler, usual_scale};
use super::view::{View, given_area};
use super::zoom::{self, Subject, Zoom};
use super::{Purpose, Schedule, Start, titling};
use crate::board::Meaning;
use crate::error::{Error, Result};
use crate::life::Rect;
use crate::limits::MAX_COORDINATE;
use crate::options::{Opt, Options, Scale, Settings, Size};
use crate::render::{Figure, Lattice, Look, LookOptions, Painter, Sampling, Shades};

/// The most dots that are drawn for a terminal, which could never show more.
const MAX_LIVE_SIDE: u64 = 4096;

/// However far hexagons are zoomed out, they need a window of this many pixels each way.
const LEAST_HEX_ZOOM_SIDE: u64 = 8;

/// Chooses the scale, and makes room in a fitted view for marks and labels.
pub fn choose_view(
    layout: &Layout<'_>,
    start: &Start,
    schedule: &Schedule,
    framing: Framing,
    purpose: Purpose,
) -> Result<View> {
    if let Some(subject) = &framing.subject {
        return zooming_view(layout, start, schedule, &framing, subject, purpose);
    }

    let annotations = Annotations::new(layout.settings, framing.camera.as_ref(), schedule);
    let soup_extent = filling_soup_extent(layout, start, framing.area)?;
    let fitted_extent = framing.reach.as_ref().and_then(|reach| reach.by(u64::MAX));
    let whole_extent = layout.lattice().extent(framing.area);

    let scaler = Scaler {
        layout,
        annotations: &annotations,
        start,
        purpose,
        area: fitted_extent.or(soup_extent).unwrap_or(whole_extent),
        is_fitted: framing.is_fitted,
    };
    let scale = match soup_extent {
        Some(_) => layout::shaped_scale(layout.settings),
        None => scaler.choose()?,
    };

    let mut area = scaler.area_at(scale)?;
    let filled = match layout.settings.pixels {
        Some(pixels) if layout.settings.fill => Some(layout.largest_window(pixels, scale)?),
        _ => None,
    };

    let mut hex = None;
    let mut cut_window = None;
    if layout.lattice() == Lattice::Hex {
        let mut window = layout.window(Size::of(area), scale);
        if let Some(filled) = filled {
            window = filled;
        } else if soup_extent.is_some() {
            window = filled_window(layout, window, scale)?;
        }

        // Cells that were asked for are shown whole, as a parallelogram, unless they slide.
        let is_whole = framing.reach.is_none() && framing.camera.is_none() && filled.is_none();
        let view = HexView {
            extent: area,
            scale,
            window,
            trim: Trim::new(layout.settings, scale),
            only: is_whole.then_some(framing.area),
        };
        view.check_size()?;
        hex = Some(view);
        area = framing.area;
    } else if let Some(window) = filled {
        let cells = centred_cover(Size::of(area), window, scale);
        if cells.width.max(cells.height) > MAX_COORDINATE as u64 {
            return Err(Error::limit(format!(
                "{} would widen the view past the furthest cell; drop it",
                Opt::Fill
            )));
        }
        area = area.resized((cells.width, cells.height));
        cut_window = (window_size(cells, scale) != window).then_some(window);
    }
    if purpose.is_live() {
        let most = MAX_LIVE_SIDE.saturating_mul(scale.cells);
        area = area.resized((area.width().min(most), area.height().min(most)));
    }
    Ok(View {
        area,
        camera: framing.camera,
        scale,
        zoom: None,
        hex,
        cut_window,
    })
}

/// The cells that cover a window, with as many on one side of the `view` as on the other. So the
/// view lies just where it would without `--fill`.
fn centred_cover(view: Size, window: Size, scale: Scale) -> Size {
    let mut cells = layout::cells_to_cover(window, scale);
    if scale.pixels > 1 {
        cells.width += cells.width.abs_diff(view.width) % 2;
        cells.height += cells.height.abs_diff(view.height) % 2;
    }
    cells
}

/// The middle of a bare soup of hexagons that was made to fill `--pixels`, without its slanted ends.
fn filling_soup_extent(layout: &Layout<'_>, start: &Start, cells: Rect) -> Result<Option<Rect>> {
    let settings = layout.settings;
    let is_bare_soup = start.soup.is_some()
        && settings.pattern.is_none()
        && settings.board.is_none()
        && settings.text.is_none()
        && settings.image.is_none()
        && settings.placements().is_empty();
    let is_framed_whole = start.space.frame() == Some(cells) && settings.view.is_none();
    if settings.lattice != Lattice::Hex || !is_bare_soup || !is_framed_whole {
        return Ok(None);
    }

    // A recipe stores the size, so it is the size itself that has to tell.
    if layout::cells_that_fit(settings)? != Some(Size::of(cells)) {
        return Ok(None);
    }
    let (Some(pixels), Some((room, _))) = (settings.pixels, layout::room_for_universe(settings)?)
    else {
        return Ok(None);
    };

    let needed = layout.parts(room, layout::shaped_scale(settings))?.total;
    if needed.width > pixels.width || needed.height > pixels.height {
        return Ok(None);
    }
    let whole = Lattice::Hex.extent(cells);
    Ok(Some(whole.resized((room.width, room.height))))
}

/// The window with the last few pixels of the picture added, so that no blank strip lies beside
/// hexagons that are cut. A sheet's panels have lines around them, and stay as they are.
fn filled_window(layout: &Layout<'_>, window: Size, scale: Scale) -> Result<Size> {
    let (Some(pixels), None) = (layout.settings.pixels, layout.settings.sheet) else {
        return Ok(window);
    };

    let total = layout.parts_around(window, scale)?.total;
    Ok(Size {
        width: window.width + pixels.width.saturating_sub(total.width),
        height: window.height + pixels.height.saturating_sub(total.height),
    })
}

/// Chooses the picture's size, and the scale of each stage.
fn zooming_view(
    layout: &Layout<'_>,
    start: &Start,
    schedule: &Schedule,
    framing: &Framing,
    subject: &Subject,
    purpose: Purpose,
) -> Result<View> {
    let settings = layout.settings;
    if settings.look().least_scale() > 1 {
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

    if lattice == Lattice::Hex {
        check_hex_zoom(window, closest, settings)?;
    }
    let planned = planned_part(schedule);
    let zoom = Zoom::new(subject_at, pixels_for, &planned, window, closest);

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
        area: Rect::new(0, 0, window.width, window.height),
        camera: None,
        scale: one,
        zoom: Some(zoom),
        hex,
        cut_window: None,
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

/// The look of the settings, in the rule's own colours unless others were `given`.
pub fn look_options(given: &Options, settings: &Settings, start: &Start) -> LookOptions {
    let mut look = settings.look();
    look.grounds = annotations::grounds(settings, start);
    if given.leaves_colors_to_rule()
        && start.meaning() == Meaning::RuleStates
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
    neighbours: Option<usize>,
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

    let window = view.window();
    if let Some(hex) = &view.hex {
        widest.0 = hex.extent_in_window();
    }

    check_frame_size(window)?;
    let look = Look::new(look, scale.pixels as usize, shades)?;
    let shades = look.shades;
    let (page, caption) = layout.place(layout.parts_around(window, scale)?)?;

    let annotations = Annotations::new(settings, view.camera.as_ref(), schedule);
    warnings.extend(annotations.warnings(widest.0, widest.1)?);

    let title = titling::title(settings, &page, caption.is_some(), view, shades, warnings)?;

    let marks = annotations.marks().iter();
    let figure = Figure {
        marks: marks.map(|mark| (mark.area, mark.color)).collect(),
        labels: annotations.placed_labels(scale, shades)?,
        typeface: settings.figure_typeface(),
        neighbours,
        caption,
        title,
    };
    let sampling = Sampling {
        columns: view.area.width().div_ceil(scale.cells) as usize,
        rows: view.area.height().div_ceil(scale.cells) as usize,
        zoom_out: scale.cells,
        pans: view.pans(),
    };
    Painter::new(look, page, sampling, figure)
}

/// Zoomed out, shades stand for density, and so can stand for nothing else. Levels are averaged instead.
fn shades_at(scale: Scale, shades: Shades) -> Result<Shades> {
    if !scale.is_zoomed_out() || shades.meaning == Meaning::Levels {
        return Ok(shades);
    }

    let flags = if shades.lookback() > 0 {
        format!("{} and {}", Opt::Trail, Opt::Age)
    } else if shades.changes {
        Opt::Changes.to_string()
    } else {
        return Ok(Shades::ZOOMED_OUT);
    };
    Err(Error::option(format!(
        "{flags} cannot be drawn zoomed out; choose a smaller {} or a larger {}",
        Opt::View,
        Opt::Scale
    )))
}
