//! Hints for options that do what they say, but seldom what a newcomer means by them.

use crate::options::{Opt, Options};
use crate::plan::Plan;

/// A board up to this many cells a side was probably typed for a figure.
const TYPED_BOARD_SIDE: u64 = 16;

/// One line of advice, if there is any to give.
pub fn hint(options: &Options, plan: &Plan) -> Option<String> {
    if has_faint_cells(options, plan) {
        return Some(format!(
            "live and dead cells look much alike; give both {} and {}, or another {}",
            Opt::Alive,
            Opt::Dead,
            Opt::Theme
        ));
    }

    if wraps_unasked(options, plan) {
        return Some(format!(
            "a board's edges wrap, so cells on opposite sides are neighbours; \
             add {} if they should not be",
            Opt::Edges.with("dead")
        ));
    }

    if loops_ash(options, plan) {
        return Some(format!(
            "the loop shows only what is left once the soup has settled; \
             {} in place of {} loops it while it is alive",
            Opt::Crossfade.with("1s"),
            Opt::Seamless
        ));
    }
    None
}

/// Whether a loop was asked for that had to wait for a soup to settle.
fn loops_ash(options: &Options, plan: &Plan) -> bool {
    let is_asked_for = options.seamless == Some(true) && !options.chosen.contains(&Opt::Seamless);
    let is_random = plan
        .start
        .soup
        .is_some_and(|soup| soup.p > 0.0 && soup.p < 1.0);

    is_asked_for && is_random && plan.schedule.first > plan.settings.skip
}

/// Whether one of the two colours was given, and is too like the theme's other one.
fn has_faint_cells(options: &Options, plan: &Plan) -> bool {
    let has_one_color = options.alive.is_some() != options.dead.is_some();
    has_one_color && plan.settings.look().is_faint()
}

/// Whether a small board wraps by default, and has live cells at its edge.
fn wraps_unasked(options: &Options, plan: &Plan) -> bool {
    let Some(board) = &plan.start.board else {
        return false;
    };
    let Some(cells) = board.pattern.cells.bounds() else {
        return false;
    };
    let area = board.area();

    let has_default_space =
        options.edges.is_none() && options.size.is_none() && plan.start.rule.topology.is_none();
    let is_small = area.width().max(area.height()) <= TYPED_BOARD_SIDE;
    let touches_edge = cells.left == area.left
        || cells.top == area.top
        || cells.right == area.right
        || cells.bottom == area.bottom;

    has_default_space && is_small && touches_edge
}
