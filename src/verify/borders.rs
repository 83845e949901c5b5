//! The usual mistakes at the edges of a board.

use super::diagnose::Diagnosis;
use super::judge::{Steps, Theory};
use super::requirements::Requirements;
use super::stepper::Border;
use super::verification::Cause;
use crate::error::Result;
use crate::options::{Edges, Opt};

/// The border that explains every step, if it is one of those that programs often have.
pub fn find(steps: &mut impl Steps, requirements: &Requirements) -> Result<Option<Diagnosis>> {
    let borders = [
        (
            Border::Wrap,
            Some(Edges::Wrap),
            format!(
                "the edges wrap around, which is not what {} says",
                Opt::Edges
            ),
        ),
        (
            Border::Dead,
            Some(Edges::Dead),
            format!("the edges are dead, which is not what {} says", Opt::Edges),
        ),
        (
            Border::WrapTopLeft,
            None,
            "the edges wrap at the top and left only, as Python's index -1 does; \
             wrap both ways with %, or skip neighbours below index 0".into(),
        ),
        (
            Border::Frozen,
            None,
            "the border is never updated: the outermost cells keep their state; \
             loop over all cells, and wrap or skip the neighbours outside".into(),
        ),
        (
            Border::Cleared,
            None,
            "the border is never updated: the outermost cells stay dead in each new board; \
             loop over all cells, and wrap or skip the neighbours outside".into(),
        ),
        (
            Border::WrapSides,
            None,
            "the edges wrap left and right, but not top and bottom".into(),
        ),
        (
            Border::WrapEnds,
            None,
            "the edges wrap top and bottom, but not left and right".into(),
        ),
        (
            Border::Nearest,
            None,
            "the edges repeat the outermost cells, as clamping an index does, or scipy's mode 'reflect'; \
             use mode 'wrap' or 'constant'".into(),
        ),
        (
            Border::ClearedTopLeft,
            None,
            "row 0 and column 0 always die, as when the slice g[y-1:y+2, x-1:x+2] starts at -1 \
             and so is empty; start it at max(y-1, 0) and max(x-1, 0)".into(),
        ),
    ];

    for (border, edges, explanation) in borders {
        let mut theory = Theory::correct(requirements, Edges::Dead);
        theory.stepper.border = border;
        if theory.explains(steps)? {
            return Ok(Some(Diagnosis::new(Cause::Edges, explanation, edges)));
        }
    }
    Ok(None)
}
