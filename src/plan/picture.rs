//! From the cells to show to the view and the painter that show them.

use super::annotations::{self, Annotations};
use super::framing::Framing;
use super::hex_view::{HexView, Trim};
use super::layout::{self, Layout, check_frame_size, window_size};
use super::scaling::Scaler;
use super::view::View;
use super::zoom::Zoom;
use super::zooming_view::{smooth_view, zooming_view};
use super::{Purpose, Schedule, Start, titling};
use crate::board::Meaning;
use crate::error::{Error, Result};
use crate::life::Rect;
use crate::limits::MAX_COORDINATE;
use crate::options::{Opt, Options, Scale, Settings, Size};
use crate::render::{Figure, Lattice, Look, LookOptions, Painter, Sampling, Shades, Viewport};

/// The most dots that are drawn for a terminal, which could never show more.
const MAX_LIVE_SIDE: u64 = 4096;

/// A picture at any scale has the labels of one that is so many cells wide.
const LABEL_CELLS: u64 = 32;

/// Chooses the scale, and makes room in a fitted view for marks and labels.
pub fn choose_view(
    layout: &Layout<'_>,
    start: &Start,
    schedule: &Schedule,
    framing: Framing,
    purpose: Purpose,
    warnings: &mut Vec<String>,
) -> Result<View> {
    if let Some(viewports) = framing.viewports {
        return smooth_view(layout.settings, viewports);
    }
    if let Some(subject) = &framing.subject {
        return zooming_view(
            layout, start, schedule, &framing, subject, purpose, warnings,
        );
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
        viewports: None,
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

    // The cells in which marks and labels can show, and the scale that labels are judged at.
    let mut annotated = (view.area, scale);
    let mut label_scale = scale;
    let mut shades = shades_at(scale, shades)?;
    if let Some(stage) = view.zoom.as_ref().map(Zoom::last_stage) {
        annotated = (stage.area, stage.scale);
        if shades_at(stage.scale, shades)?.zoomed_out {
            shades = shades.and_densities()?;
        }
    }

    let window = view.window();
    if let Some(viewports) = &view.viewports {
        label_scale = Scale::enlarged(window.width.max(window.height).div_ceil(LABEL_CELLS));
        annotated = all_seen(viewports);
    }
    if let Some(hex) = &view.hex {
        annotated.0 = hex.extent_in_window();
    }

    check_frame_size(window)?;
    let fading_grid = look.fading_grid();
    // The layout's settings have no grid if that fades.
    let mut look = look.clone();
    look.grid = settings.grid;
    let look = Look::new(&look, scale.pixels as usize, shades)?;
    let shades = look.shades;
    let (page, caption) = layout.place(layout.parts_around(window, scale)?)?;

    let annotations = Annotations::new(settings, view.camera.as_ref(), schedule);
    warnings.extend(annotations.warnings(annotated.0, annotated.1)?);

    let title = titling::title(settings, &page, caption.is_some(), view, shades, warnings)?;

    let marks = annotations.marks().iter();
    let figure = Figure {
        marks: marks.map(|mark| (mark.area, mark.color)).collect(),
        labels: annotations.placed_labels(label_scale, shades)?,
        typeface: settings.figure_typeface(),
        neighbours,
        caption,
        title,
        fading_grid,
    };
    let sampling = Sampling {
        columns: view.area.width().div_ceil(scale.cells) as usize,
        rows: view.area.height().div_ceil(scale.cells) as usize,
        zoom_out: scale.cells,
        pans: view.pans(),
        is_smooth: view.viewports.is_some(),
    };
    Painter::new(look, page, sampling, figure)
}

/// The cells that any of the viewports shows, and the scale of the closest.
fn all_seen(viewports: &[Viewport]) -> (Rect, Scale) {
    let mut seen = viewports[0].cells();
    let mut closest = viewports[0];
    for &viewport in viewports {
        seen = seen.union(viewport.cells());
        if viewport.pixel < closest.pixel {
            closest = viewport;
        }
    }
    (seen, closest.whole_scale())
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
