//! Whether `--auto` shows a History or Super rule in its own colours.

use super::focus::with_room;
use super::scale::MOST_SIDE;
use super::showing::{PlainRun, Showing, generations_of_firing};
use crate::error::Result;
use crate::life::{CoreGrowth, Poll, Rect, World};
use crate::options::{Camera, Options, Settings};
use crate::plan::Start;

/// Whether the rule is a History or Super rule, and nothing that was given colours the cells.
pub fn is_suitable(options: &Options, settings: &Settings) -> bool {
    let source = settings.pattern.as_ref();
    let pattern = source.and_then(|source| source.pattern.as_ref());
    let is_marked = match &settings.rule {
        Some(rule) => rule.clone().with_plain_rule().marked.is_some(),
        None => pattern.is_some_and(|pattern| pattern.own_marking().is_some()),
    };

    let colors_cells = settings.trail > 0 || settings.age || settings.changes;
    options.history.is_none() && is_marked && options.leaves_colors_to_rule() && !colors_cells
}

/// Turns `--history` on, unless its colours or its subject would be lost.
pub fn choose(
    options: &mut Options,
    showing: &mut Showing,
    world: &World,
    may_choose_view: bool,
    poll: &mut Poll,
) -> Result<()> {
    if world.bounds().is_some_and(is_zoomed_out) {
        return Ok(());
    }

    // Escaping spaceships would leave trails, which a camera takes for the core and a loop for a
    // puffer's wake. So such a pattern gets a plain run, and a view.
    if let Some(generations) = generations_with_escapes(*showing, options, world) {
        if !may_choose_view || options.seamless == Some(true) {
            return Ok(());
        }

        let view = view_of_core_and_marks(options, world, generations, poll)?;
        if view.is_some_and(is_zoomed_out) {
            return Ok(());
        }
        options.view = view;
        *showing = Showing::Run(PlainRun::new(generations, Camera::Fit));
    }

    options.history = Some(true);
    Ok(())
}

/// Zoomed out, a pixel shows how crowded its cells are, and not their states.
fn is_zoomed_out(area: Rect) -> bool {
    area.longer_side() > MOST_SIDE
}

/// How long to run a pattern whose spaceships a camera would have to let go. None for any other.
fn generations_with_escapes(showing: Showing, options: &Options, world: &World) -> Option<u64> {
    if world.extent().is_some() {
        return None;
    }

    match showing {
        Showing::Still => None,
        Showing::Loop { period, camera, .. } => {
            (camera != Camera::Fit).then(|| generations_of_firing(period))
        }
        Showing::Run(run) => {
            let needs_camera = run.camera != Camera::Fit && options.view.is_none();
            needs_camera.then_some(run.generations)
        }
    }
}

fn view_of_core_and_marks(
    options: &Options,
    world: &World,
    generations: u64,
    poll: &mut Poll,
) -> Result<Option<Rect>> {
    let last = world.elapsed() + generations;
    let core = CoreGrowth::measure(world.clone(), 1, last, poll)?.reached_by(last);

    let mut marked = options.clone();
    marked.history = Some(true);
    let marks = Start::new(&marked.resolve()?, None, poll)?.bounds();

    Ok(Rect::around([core, marks]).map(with_room))
}
