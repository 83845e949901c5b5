//! What to tell somebody whose pictures cannot be read.

use super::BoardHints;
use super::grid::Misfit;
use super::outline;
use super::picture::Pixmap;
use super::stray;
use crate::options::Opt;
use crate::spelling::Argument;

/// The way forward that needs no picture.
pub fn run_instead() -> String {
    format!(
        "test the program itself with {}",
        Argument::Run.with("COMMAND")
    )
}

/// For frames in which no grid was found.
pub fn no_board(pictures: &[Pixmap], hints: &BoardHints) -> String {
    let wanted = match hints.size {
        Some(size) => format!("no board of {size} cells"),
        None => "no board".into(),
    };

    if stray::changes_are_thin(pictures) && outline::rectangles(pictures, outline::PLAIN).is_empty()
    {
        return format!(
            "{wanted} can be made out, since only thin strokes change, such as letters or a \
             pointer; draw the cells as squares of 3 pixels or more, or {}",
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
        Misfit::UnclearCell { .. } => {
            "if a pointer, a label or a tick covers it, leave that out, ".into()
        }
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
