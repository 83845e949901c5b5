//! The part of the picture that a title may take, and what it has to know of the view.

use super::layout::has_grid;
use super::view::View;
use crate::error::Result;
use crate::frame::{PixelOffset, Region};
use crate::options::{Opt, Settings};
use crate::render::{Page, Shades, StillCells, Title, TitlePlace, TitleText};

/// The pixels above a sheet's panels that are enough for a title.
const LEAST_STRIP: usize = 40;

/// The title, unless there is none or it is blank.
pub fn title(
    settings: &Settings,
    page: &Page,
    has_caption: bool,
    view: &View,
    shades: Shades,
    warnings: &mut Vec<String>,
) -> Result<Option<Title>> {
    let Some(title) = &settings.title else {
        return Ok(None);
    };

    // Blank lines around the text would push it off centre.
    let all_lines = title.lines();
    let is_written = |line: &&str| !line.trim().is_empty();
    let (Some(first), Some(last)) = (
        all_lines.iter().position(is_written),
        all_lines.iter().rposition(is_written),
    ) else {
        return Ok(None);
    };
    let lines = all_lines[first..=last].to_vec();

    if lines
        .iter()
        .any(|line| line.contains("{generation}") || line.contains("{population}"))
    {
        warnings.push(format!(
            "{} is written as it is; {} fills in numbers",
            Opt::Title,
            Opt::Caption
        ));
    }

    let text = TitleText {
        lines,
        heading_typeface: settings.heading_typeface(),
        byline_typeface: settings.figure_typeface(),
        scale: settings.font_scale,
    };

    let (room, place) = room_and_place(settings, page, has_caption);

    let mut cells = None;
    if page.panels == 1 && view.camera.is_none() && view.hex.is_none() {
        let (x, y) = view.cut();
        cells = Some(StillCells {
            scale: view.scale.pixels as usize,
            offset: PixelOffset { x, y },
            has_grid: has_grid(settings, view.scale),
        });
    }

    let title = Title::new(&text, place, page, &room, cells, shades)?;
    if title.is_shrunk {
        warnings.push(format!(
            "the title is as large as fits, which is less than {} asks for",
            Opt::FontScale
        ));
    }
    Ok(Some(title))
}

/// The picture less its padding and caption. On a sheet, a title at the top or the bottom goes in
/// the middle of the bare strip there, if that is high enough.
fn room_and_place(settings: &Settings, page: &Page, has_caption: bool) -> (Region, TitlePlace) {
    let padding = settings.padding as usize;
    let first_panel = page.with_edge(0);
    let mut room = Region {
        columns: padding..page.width - padding,
        rows: padding..page.height - padding,
    };

    if settings.sheet.is_none() {
        if has_caption {
            room.rows.end = first_panel.rows.end;
        }
        return (room, settings.title_at);
    }

    // A sheet has as much space below its panels as above them.
    let strip = first_panel.rows.start;
    if strip < LEAST_STRIP {
        return (room, settings.title_at);
    }
    let above = 0..strip;
    let below = page.height - strip..page.height;

    let (rows, place) = match settings.title_at {
        TitlePlace::TopLeft => (above, TitlePlace::Left),
        TitlePlace::Top => (above, TitlePlace::Center),
        TitlePlace::TopRight => (above, TitlePlace::Right),
        TitlePlace::BottomLeft => (below, TitlePlace::Left),
        TitlePlace::Bottom => (below, TitlePlace::Center),
        TitlePlace::BottomRight => (below, TitlePlace::Right),
        other => (room.rows.clone(), other),
    };
    (Region { rows, ..room }, place)
}
