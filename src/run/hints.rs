//! Noticing, while frames go by, that a label hides life or that other options would have done better.

use crate::options::{Camera, Direction, Opt, Options};
use crate::plan::Plan;
use crate::render::{Scene, Shaded};
use crate::spelling::Argument;

/// A picture is nearly empty if it has more than so many cells for each live one.
const CELLS_PER_LIVE_CELL: u64 = 250;

/// Cells that take less than this share of a picture leave it looking empty.
const LEAST_COVERED_PERCENT: usize = 60;

/// A kept scale is worth a hint from this many pixels on.
const HUGE_SIDE: usize = 2000;

/// What the frames of a run have shown so far.
#[derive(Clone, Default)]
pub struct Observations {
    first: Option<Shaded>,
    frames: u64,
    /// The first frame that is like frame 0.
    repeat: Option<u64>,
    /// Of the last frame, the cells in view and those of them that are not dead.
    last_fill: Option<(u64, u64)>,
    /// The warning for the title, or the first label, that hid a live cell.
    pub hidden_life: Option<String>,
}

impl Observations {
    pub fn add(&mut self, plan: &Plan, scene: &Scene, is_last: bool) {
        if self.hidden_life.is_none()
            && let Some(corner) = plan.painter.label_over_life(scene)
        {
            self.hidden_life = Some(format!(
                "{} at {},{} hides a live cell in generation {}; move it",
                Opt::Label,
                corner.left,
                corner.top,
                scene.generation
            ));
        }

        // Random cells are there to be written over.
        let has_subject = plan.start.soup.is_none() && plan.settings.replay.is_none();
        if self.frames == 0 && has_subject && plan.painter.title_hides_life(scene) {
            let room = match plan.settings.sheet {
                Some(_) => Opt::Padding,
                None => Opt::View,
            };
            self.hidden_life = Some(format!(
                "{} hides live cells; move it with {}, or make room with {room}",
                Opt::Title,
                Opt::TitleAt
            ));
        }

        match &self.first {
            None => self.first = Some(scene.shaded.clone()),
            Some(first) if self.repeat.is_none() && *first == scene.shaded => {
                self.repeat = Some(self.frames);
            }
            Some(_) => {}
        }
        self.frames += 1;

        if is_last {
            self.last_fill = Some(fill_of(&scene.shaded));
        }
    }

    /// One line of advice, if there is any to give.
    pub fn hint(&self, options: &Options, plan: &Plan) -> Option<String> {
        let settings = &plan.settings;
        let side = plan.painter.width().max(plan.painter.height());

        if side >= HUGE_SIDE && options.keeps_scale_for_new_pattern() {
            return Some(format!(
                "{} kept {}, which makes this pattern {side} pixels across; \
                 {} chooses a scale for it",
                Argument::From,
                Opt::Scale.with(plan.scale()),
                Opt::Auto
            ));
        }

        let is_shaped_already = settings.replay.is_some()
            || settings.seamless
            || plan.schedule.is_tour()
            || plan.schedule.lead_in > 0
            || settings.until_stable
            || settings.tween > 1
            || settings.direction != Direction::Forward
            || settings.camera != Camera::Fit
            || settings.sheet.is_some();
        if is_shaped_already || self.frames < 2 {
            return None;
        }

        // A view that the pattern has not reached yet repeats too, so it must hold everything.
        let is_fitted = settings.view.is_none() && !plan.start.space.is_framed;
        let holds_all = is_fitted || (settings.view.is_none() && plan.start.space.is_finite());
        let shows_all = holds_all && !plan.scale().is_zoomed_out();
        match (self.repeat, self.last_fill) {
            (Some(1), _) if shows_all && settings.step == 1 => Some(format!(
                "nothing changes; {} makes a single frame",
                Opt::Auto
            )),
            (Some(frames), _) if shows_all && frames > 1 && self.frames >= 2 * frames => {
                Some(format!(
                    "the picture repeats every {frames} frames; {} makes a loop and a smaller file",
                    Opt::Auto
                ))
            }
            (_, Some((cells, live)))
                if is_fitted && live > 0 && cells > CELLS_PER_LIVE_CELL * live =>
            {
                Some(format!(
                    "the picture is nearly empty; {} keeps the camera on the pattern",
                    Opt::Auto
                ))
            }
            _ => None,
        }
    }
}

/// Advice for a picture of a given size whose cells leave much of it bare.
pub fn about_filling(plan: &Plan) -> Option<String> {
    let settings = &plan.settings;
    let painter = &plan.painter;
    if settings.pixels.is_none() || settings.fill || settings.sheet.is_some() {
        return None;
    }

    let padding = 2 * settings.padding as usize;
    let room = (painter.width() - padding) * (painter.height() - padding);
    let window = painter.window();
    if 100 * window.width() * window.height() >= LEAST_COVERED_PERCENT * room {
        return None;
    }

    // Beyond a board there is nothing to show, so the board itself has to grow.
    let can_grow = plan.start.soup.is_some() || settings.text.is_some() || settings.image.is_some();
    let shows_empty_cells = plan.has_grid() || settings.background.flatten().is_some();
    let condition = if can_grow && settings.size.is_some() {
        format!(
            ", if the universe has no {} or one of the picture's shape",
            Opt::Size
        )
    } else if !can_grow && !shows_empty_cells {
        format!(", and {} shows them", Opt::Grid.with("gray"))
    } else {
        String::new()
    };
    Some(format!(
        "the cells leave much of the picture empty; {} takes them to every side{condition}",
        Opt::Fill
    ))
}

/// How many cells there are, and how many of them are not dead.
fn fill_of(shaded: &Shaded) -> (u64, u64) {
    match shaded {
        Shaded::ByState(bitmap) => (bitmap.cell_count(), bitmap.occupied_count()),
        Shaded::Bytes(shades) => {
            let live = shades.iter().filter(|&&shade| shade != 0).count();
            (shades.len() as u64, live as u64)
        }
    }
}
