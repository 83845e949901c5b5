//! What to tell somebody whose pictures cannot be read.

use super::BoardHints;
use super::grid::Misfit;
use super::outline;
use super::picture::Pixmap;
use super::{search, stray};
use crate::options::Opt;
use crate::spelling::Argument;

/// For a cell that is unclear in a board that is otherwise clear.
const UNCOVER: &str = "leave out any pointer, label or tick that covers it, draw it sharper, ";

pub const THIN_STROKES: &str = "only thin strokes change, such as letters or a pointer; draw the \
    cells as squares of 3 pixels or more";

pub fn fine_cells() -> String {
    format!(
        "its cells are so small and uneven that other grids may fit too; give {}",
        Opt::Size.with("WxH")
    )
}

pub fn two_boards() -> String {
    format!(
        "it seems to show two boards; give the pixels of one with {}",
        Argument::Crop.with("X,Y,W,H")
    )
}

/// The way forward that needs no picture.
pub fn run_instead() -> String {
    format!(
        "test the program itself with {}",
        Argument::Run.with("COMMAND")
    )
}

/// For frames in which no grid was found.
pub fn no_board(pictures: &[Pixmap], hints: &BoardHints, is_lossy: bool) -> String {
    let wanted = match hints.size {
        Some(size) => format!("no board of {size} cells"),
        None => "no board".into(),
    };

    if stray::changes_are_thin(pictures) && outline::rectangles(pictures, outline::PLAIN).is_empty()
    {
        return format!(
            "{wanted} can be made out, since {THIN_STROKES}, or {}",
            run_instead()
        );
    }
    if let Some((x, y)) = search::find_cover(pictures, hints, is_lossy) {
        return format!(
            "{wanted} can be made out, since {}; {UNCOVER}or {}",
            Misfit::UnclearCell { x, y },
            run_instead()
        );
    }
    format!(
        "{wanted} can be made out; {}draw it larger and sharper, with nothing over it (in \
         matplotlib, with interpolation='nearest' and a higher dpi), or {}",
        missing_hints(hints),
        run_instead()
    )
}

/// For a frame that does not fit the grid of those before it.
pub fn misfit(frame: u64, misfit: &Misfit, hints: &BoardHints) -> String {
    let advice = match misfit {
        Misfit::UnclearCell { .. } => UNCOVER.into(),
        Misfit::ChangeOutside { .. } | Misfit::UnexplainedChange { .. } => {
            format!("{}record nothing but the board, ", missing_hints(hints))
        }
    };
    format!("frame {frame}: {misfit}; {advice}or {}", run_instead())
}

/// Asks for what the user has not said yet. Empty if that is nothing.
fn missing_hints(hints: &BoardHints) -> String {
    let size = Opt::Size.with("WxH");
    let crop = Argument::Crop.with("X,Y,W,H");

    match (hints.size, hints.crop) {
        (None, None) => format!(
            "if it shows more than the board, give the board's pixels with {crop} and its cells with {size}; otherwise "
        ),
        (None, Some(_)) => format!("give the board's cells with {size}, or "),
        (Some(_), None) => format!(
            "if it shows more than the board, give the board's pixels with {crop}; otherwise "
        ),
        (Some(_), Some(_)) => String::new(),
    }
}
