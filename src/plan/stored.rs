//! Planning a recipe that came with someone's picture, to learn which cells its pixels show.

use super::{Plan, Purpose};
use crate::cancel;
use crate::decode::Header;
use crate::error::Error;
use crate::options::Options;

/// Words of stepping that it may take. A recipe may come from anyone, and must not hold up a run.
/// Without the plan, differences are told in pixels, and a board is searched for as in any picture.
const MAX_EFFORT: usize = 1 << 28;
/// Each poll costs something, so that the effort runs out even in an empty universe.
const EFFORT_PER_POLL: usize = 16;

impl Plan {
    /// The plan of a picture's recipe, if it is quick to make and gives frames of the picture's size.
    pub fn of_picture(header: &Header) -> Option<Self> {
        let options = Options::from_recipe(header.recipe.as_ref()?).ok()?;

        let mut effort = 0;
        let mut poll = |work: usize| {
            effort = work.saturating_add(effort + EFFORT_PER_POLL);
            if effort > MAX_EFFORT {
                return Err(Error::limit("the recipe takes too long to plan"));
            }
            cancel::poll(work)
        };
        let plan = Self::new(&options, Purpose::Pictures, &mut poll).ok()?;

        let fits = plan.painter.width() == header.width && plan.painter.height() == header.height;
        if fits { Some(plan) } else { None }
    }
}
