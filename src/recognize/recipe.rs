//! Reading lifegif's own pictures, whose recipe says where the cells are and how each state looks.
//!
//! The cells still come from the pixels: each must be one of the recipe's tiles.

use std::time::Duration;

use super::BoardHints;
use super::frames::PictureSource;
use super::tiles::CellTiles;
use crate::board::{Board, Recording};
use crate::error::{Error, Result};
use crate::life::Rect;
use crate::options::{Opt, Size};
use crate::plan::Plan;
use crate::render::Lattice;

/// The boards of a picture whose recipe accounts for all its cells' pixels. None for any other.
/// A sheet has a board for each panel.
pub fn read(source: &PictureSource, hints: &BoardHints) -> Result<Option<Recording>> {
    if hints.crop.is_some() {
        return Ok(None);
    }
    let Some(mut reader) = source.reader()? else {
        return Ok(None);
    };
    let Some(plan) = Plan::of_picture(reader.header()) else {
        return Ok(None);
    };

    let view = readable_view(&plan).map_err(|error| source.locate(error))?;
    // The curves of an SVG have no exact pixels.
    let is_exact = reader.as_svg().is_none();
    let painter = &plan.painter;
    let mut tiles =
        CellTiles::new(painter, view, is_exact).map_err(|error| source.locate(error))?;

    let size = Size::of(view);
    if let Some(wanted) = hints.size
        && wanted != size
    {
        let message = format!("it shows {size} cells, not the {wanted} of {}", Opt::Size);
        return Err(source.error(message));
    }

    let hidden = tiles.hidden_cells();
    if hidden
        .as_ref()
        .is_some_and(|hidden| !hidden.cells().contains(&0))
    {
        return Err(source.locate(Error::unsupported(format!(
            "its text hides every cell; render it without {} or {}",
            Opt::Label,
            Opt::Title
        ))));
    }

    let mut recording = Recording::new();
    recording.hidden = hidden;
    while let Some(frame) = reader.next_frame()? {
        for window in painter.windows() {
            let Some(cells) = tiles.read(&frame.image, &window) else {
                return Ok(None);
            };
            let board = Board::from_cells(painter.columns(), cells);
            recording.push(board, Duration::from_nanos(frame.nanoseconds))?;
        }
    }
    Ok(Some(recording))
}

/// The cells in view, if every frame shows those same cells as squares.
fn readable_view(plan: &Plan) -> Result<Rect> {
    if plan.settings.lattice == Lattice::Hex {
        return Err(Error::unsupported(format!(
            "its cells are hexagons, and only squares can be read; render it with {}",
            Opt::Lattice.with("square")
        )));
    }
    if plan.schedule.is_tour() {
        return Err(Error::unsupported(format!(
            "it is a tour, whose frames keep to no step; render it without {}",
            Opt::Stop
        )));
    }
    if plan.scale().is_zoomed_out() {
        return Err(Error::unsupported(format!(
            "it is zoomed out, so single cells cannot be read; render it with {} or more",
            Opt::Scale.with("1")
        )));
    }
    if plan.cuts_cells() {
        return Err(Error::unsupported(format!(
            "its sides cut through cells, so it shows no whole board; render it without {}",
            Opt::Fill
        )));
    }
    if plan.schedule.lead_in > 0 {
        return Err(Error::unsupported(format!(
            "its last frames blend two generations; render it without {}",
            Opt::Crossfade
        )));
    }
    plan.still_view().ok_or_else(|| {
        Error::unsupported(format!(
            "its view moves, so its frames do not show one board; render it with a fixed {}",
            Opt::View
        ))
    })
}
