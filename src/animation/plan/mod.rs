//! From a recipe to a plan. Every refusal happens here; after it, only I/O, the memory cap and
//! cancelling can fail.

mod camera;
mod schedule;
mod start;
mod view;

pub use camera::Camera;
pub use schedule::{SEARCH, Schedule};
pub use start::Start;

use self::view::{Framing, View};
use super::recipe::{Milliseconds, Recipe, Scale};
use crate::encode::{Format, Ratio, Spec, Timing};
use crate::error::{Error, Result};
use crate::life::{Poll, Rect};
use crate::numbers::MAX_PIXELS;
use crate::render::{Caption, Look, Painter, Shades};

const DEFAULT_DELAY: u64 = 200;
const DEFAULT_LIVE_DELAY: u64 = 100;

/// A live display, on which a cell is one dot.
#[derive(Clone, Copy)]
pub struct Screen {
    /// In dots, if there is a window to fit.
    pub size: Option<(u64, u64)>,
}

pub struct Plan {
    /// With the defaults filled in, so that it gives this plan again.
    pub recipe: Recipe,
    pub start: Start,
    pub schedule: Schedule,
    pub timing: Timing,
    pub painter: Painter,
    view: View,
}

/// Where a frame looks.
#[derive(Clone, Copy)]
pub struct Viewpoint {
    /// The cells needed to paint it.
    pub area: Rect,
    /// Pixels of the first column and row that are cut off.
    pub pan: (usize, usize),
}

impl Plan {
    pub fn new(recipe: &Recipe, screen: Option<Screen>, poll: &mut Poll) -> Result<Self> {
        recipe.check_ranges()?;
        let mut recipe = if screen.is_some() {
            recipe.undecorated()
        } else {
            recipe.clone()
        };
        let mut start = Start::new(&mut recipe, screen.and_then(|screen| screen.size))?;
        // Where the size is known already, a picture too large is refused before any costly work.
        if let Some(area) = recipe
            .view
            .or(start.is_framed.then_some(start.area))
            .filter(|_| screen.is_none())
        {
            size_in_entries(
                area,
                Framing {
                    recipe: &recipe,
                    start: &start,
                    screen,
                    memory: 0,
                }
                .scale(area, false),
                0,
            )?;
        }
        start.draw_cells(&recipe, poll)?;
        let (age, trail) = (recipe.age == Some(true), recipe.trail.unwrap_or(0));
        let shades = Shades::new(start.spec.rule.states(), age, trail)?;
        let (mut schedule, cycle) =
            Schedule::new(&recipe, &mut start, shades.memory(), screen.is_some(), poll)?;
        let framing = Framing {
            recipe: &recipe,
            start: &start,
            screen,
            memory: shades.memory(),
        };
        let view = framing.view(&mut schedule, cycle, poll)?;
        let painter = painter(&recipe, &start, &schedule, &view, shades)?;

        let default_delay = Ratio::new(
            if screen.is_some() {
                DEFAULT_LIVE_DELAY
            } else {
                DEFAULT_DELAY
            },
            1,
        );
        let delay = recipe.delay().unwrap_or(default_delay);
        let [hold_first, hold_last] =
            [recipe.hold_first, recipe.hold_last].map(|hold| hold.map_or(0, Milliseconds::rounded));
        let timing = Timing::Regular {
            frames: schedule.frames(),
            delay,
            hold_first,
            hold_last,
        };

        recipe.delay = Some(Milliseconds(delay)).filter(|_| recipe.fps.is_none());
        recipe.frames = Some(recipe.frames.unwrap_or(super::recipe::DEFAULT_FRAMES))
            .filter(|_| cycle.is_none());
        (recipe.scale, recipe.theme) = (Some(view.scale), Some(recipe.look().theme));
        Ok(Self {
            recipe,
            start,
            schedule,
            timing,
            painter,
            view,
        })
    }

    pub fn scale(&self) -> Scale {
        self.view.scale
    }

    /// The cells in view, if the camera never moves.
    pub fn still_view(&self) -> Option<Rect> {
        self.view.camera.is_none().then_some(self.view.area)
    }

    pub fn viewpoint_of(&self, moment: u64) -> Viewpoint {
        let time = self.schedule.fine_time_of(moment);
        let View {
            area,
            camera,
            scale,
        } = &self.view;
        let position = camera.as_ref().map_or([0; 2], |camera| {
            camera.position(time, self.schedule.tween, scale.pixels)
        });
        let extra = u64::from(self.painter.pans);
        let [x, y] = position.map(|pixels| pixels.div_euclid(scale.pixels.into()) as i64);
        let pan = position
            .map(|pixels| pixels.rem_euclid(scale.pixels.into()) as usize)
            .into();
        Viewpoint {
            area: Rect::new(
                area.left + x,
                area.top + y,
                area.width() + extra,
                area.height() + extra,
            ),
            pan,
        }
    }

    /// The generation that a frame shows, as files and captions number it.
    pub fn generation_of(&self, frame: u64) -> u64 {
        self.start
            .generation
            .saturating_add(self.schedule.time_of(self.schedule.moment_of(frame)))
    }

    /// The recipe for a lossless picture to carry, and whether its cells had to be left out.
    pub fn note(&self) -> (String, bool) {
        let cells = self.recipe.needs_cells().then(|| self.start.stored_cells());
        (
            self.recipe
                .note(cells.clone().flatten().as_deref(), self.start.canvas),
            cells == Some(None),
        )
    }

    /// What an encoder needs to know, but for the note.
    pub fn spec(&self, format: Format) -> Spec {
        let Self {
            recipe, painter, ..
        } = self;
        let plain = Spec::new(
            format,
            painter.width(),
            painter.height(),
            painter.look.palette.clone(),
            self.timing.clone(),
        );
        Spec {
            plays: recipe.plays.unwrap_or(plain.plays),
            optimize: recipe.optimize.unwrap_or(plain.optimize),
            video_encoder: recipe.video_encoder.unwrap_or(plain.video_encoder),
            quality: recipe
                .quality
                .map_or(plain.quality, |quality| quality as u8),
            threads: recipe.threads(),
            ..plain
        }
    }
}

/// The columns and rows of a view, if it fits a frame with `extra` rows of pixels below.
fn size_in_entries(area: Rect, scale: Scale, extra: u64) -> Result<(usize, usize)> {
    let (columns, rows) = (
        area.width().div_ceil(scale.cells),
        area.height().div_ceil(scale.cells),
    );
    let (width, height) = (
        columns.saturating_mul(scale.pixels),
        rows.saturating_mul(scale.pixels).saturating_add(extra),
    );
    match width.saturating_mul(height) {
        0..=MAX_PIXELS => Ok((columns as usize, rows as usize)),
        _ => Err(Error::limit(format!(
            "a frame of {width}x{height} is past the limit of 2^28 pixels; lower --scale (1/N zooms out), --size or --view"
        ))),
    }
}

fn painter(
    recipe: &Recipe,
    start: &Start,
    schedule: &Schedule,
    view: &View,
    shades: Shades,
) -> Result<Painter> {
    let Scale { pixels, cells } = view.scale;
    if cells > 1 && shades.memory() > 0 {
        return Err(Error::option(
            "--trail and --age cannot be drawn zoomed out; choose a smaller --view or a larger --scale",
        ));
    }
    let (columns, rows) = size_in_entries(view.area, view.scale, 0)?;
    let look = Look::new(
        &recipe.look(),
        pixels as usize,
        if cells > 1 {
            Shades::ZOOMED_OUT
        } else {
            shades
        },
    )?;
    let caption = match recipe.caption.as_ref().filter(|words| !words.0.is_empty()) {
        Some(words) if words.lines().len() > 1 => {
            return Err(Error::option("--caption takes one line"));
        }
        Some(words) => {
            // An open universe has no largest population; this leaves room for much growth.
            let population = if start.is_framed {
                start.area.area()
            } else {
                start.area.area().saturating_mul(100)
            };
            let generation = start.generation.saturating_add(schedule.last_time());
            Some(Caption::new(
                &words.0,
                columns * look.scale,
                generation,
                population,
            )?)
        }
        None => None,
    };
    let pans = view.camera.is_some() && pixels > 1;
    size_in_entries(
        view.area,
        view.scale,
        caption.as_ref().map_or(0, Caption::height) as u64,
    )?;
    Ok(Painter {
        look,
        columns,
        rows,
        pans,
        caption,
    })
}
