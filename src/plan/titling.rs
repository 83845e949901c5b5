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

    let room = room_for(settings, page, has_caption);

    let mut cells = None;
    if page.panels == 1 && view.camera.is_none() && view.hex.is_none() {
        let (x, y) = view.cut();
        cells = Some(StillCells {
            scale: view.scale.pixels as usize,
            offset: PixelOffset { x, y },
            has_grid: has_grid(settings, view.scale),
        });
    }

    let title = Title::new(&text, settings.title_at, page, &room, cells, shades)?;
    if title.is_shrunk {
        warnings.push(format!(
            "the title is as large as fits, which is less than {} asks for",
            Opt::FontScale
        ));
    }
    Ok(Some(title))
}

/// The picture less its padding and caption, or the bare strip of a sheet that the title stands in.
fn room_for(settings: &Settings, page: &Page, has_caption: bool) -> Region {
    let padding = settings.padding as usize;
    let first_panel = page.with_edge(0);
    let is_sheet = settings.sheet.is_some();

    // A sheet has as much space below its panels as above them.
    let strip = first_panel.rows.start;
    let has_strip = is_sheet && strip >= LEAST_STRIP;

    let rows = match settings.title_at {
        TitlePlace::Top | TitlePlace::TopLeft | TitlePlace::TopRight if has_strip => 0..strip,
        TitlePlace::Bottom | TitlePlace::BottomLeft | TitlePlace::BottomRight if has_strip => {
            page.height - strip..page.height
        }
        _ if has_caption && !is_sheet => padding..first_panel.rows.end,
        _ => padding..page.height - padding,
    };
    Region {
        columns: padding..page.width - padding,
        rows,
    }
}
