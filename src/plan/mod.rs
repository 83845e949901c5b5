//! From options to a plan: the starting cells, the generation in each frame, the view and the look.
//!
//! Options that contradict each other are refused here, before any file is opened. Some choices
//! depend on how the cells behave, so planning may run the universe ahead.

mod annotations;
pub mod auto;
mod behavior;
mod camera_path;
mod formats;
mod framing;
mod glide;
mod hex_reach;
mod hex_view;
mod layout;
mod looping;
mod marking;
pub mod no_effect;
mod picture;
mod placing;
mod recipe;
mod replay;
mod scaling;
mod schedule;
mod snapshots;
mod space;
mod start;
mod stopping;
mod stored;
mod titling;
mod tour;
mod tracking;
mod view;
mod zoom;
mod zooming_view;

use std::sync::Arc;
use std::time::Duration;

pub use behavior::{Behavior, BehaviorKind};
pub use schedule::Schedule;
pub use start::{Start, states_of_given_rule};

pub use view::Viewpoint;

use self::framing::ViewFinder;
use self::hex_reach::Reach;
use self::layout::Layout;
use self::snapshots::Snapshots;
use self::view::View;
use crate::encode::Timing;
use crate::error::Result;
use crate::life::{Forecast, Poll, Rect, World};
use crate::options::{Options, Scale, Settings, Size};
use crate::render::{Lattice, LookOptions, Painter};

/// What the frames are for.
#[derive(Clone, Copy)]
pub enum Purpose {
    /// Pictures and videos, on disk or in memory.
    Pictures,
    /// A live display, on which a cell is one dot. The window is in dots, if there is one to fit.
    Live { window: Option<Size> },
}

impl Purpose {
    fn is_live(self) -> bool {
        matches!(self, Self::Live { .. })
    }

    fn window(self) -> Option<Size> {
        match self {
            Self::Pictures => None,
            Self::Live { window } => window,
        }
    }
}

/// Everything that decides the frames of an animation.
pub struct Plan {
    given: Options,
    /// As the picture is laid out: with the size that a tour fills, and without a grid that fades.
    pub settings: Settings,
    pub start: Start,
    pub schedule: Schedule,
    pub timing: Timing,
    pub painter: Painter,
    /// What the user should know about the starting cells and the loop, a line each.
    pub warnings: Vec<String>,
    view: View,
    /// The universe shortly before the first frame, if planning has already run it that far.
    snapshot: Option<World>,
}

impl Plan {
    pub fn new(options: &Options, purpose: Purpose, poll: &mut Poll) -> Result<Self> {
        Self::with_forecast(options, purpose, None, poll)
    }

    /// The same, given the forecast from the first frame on, if that has been made already.
    pub fn with_forecast(
        options: &Options,
        purpose: Purpose,
        forecast: Option<Arc<Forecast>>,
        poll: &mut Poll,
    ) -> Result<Self> {
        let options = &options.for_tour()?;
        let with_length = replay::with_length(options)?;
        let settings = match purpose {
            Purpose::Pictures => with_sheet_length(&with_length).resolve()?,
            Purpose::Live { .. } => with_length.for_live_display().resolve()?,
        };

        let start = Start::new(&settings, Some(purpose), poll)?;

        let shades = start.shades(&settings)?;
        let lead_in = settings.lead_in_generations()?;
        let lookback = shades.lookback().saturating_add(lead_in);
        let snapshots = Snapshots::new(&start, settings.skip, lookback, forecast);
        let mut warnings = options.warnings.clone();
        warnings.extend_from_slice(&start.warnings);

        let mut finder = ViewFinder {
            settings: &settings,
            start: &start,
            purpose,
            snapshots,
            poll,
        };

        let mut picture_settings = settings.clone();
        let mut toured = None;
        let mut schedule = if options.is_tour() {
            let mut tour = tour::plan(&mut finder, &mut warnings)?;
            if let Some(frames) = options.preview_frames {
                tour.schedule.end_after(frames.min(tour.schedule.positions));
            }
            if tour.pixels.is_some() {
                picture_settings.pixels = tour.pixels;
                picture_settings.fill = true;
            }
            toured = Some(tour.framing);
            tour.schedule
        } else {
            let has_length = with_length.frames.is_some() || options.duration.is_some();
            Schedule::new(&settings, purpose.is_live() && !has_length)
        };

        let the_loop = stopping::choose_end(
            &settings,
            &mut schedule,
            &mut finder.snapshots,
            &mut warnings,
            finder.poll,
        )?;
        layout::panel_count(&settings, schedule.frames())?;

        let mut framing = match toured {
            Some(framing) => framing,
            None => finder.find(&mut schedule, the_loop)?,
        };
        let framed = framing.area;

        // An endless side of a bounded grid is fitted too, but the grid is shown whole.
        let is_open_and_fitted = framing.is_fitted && start.space.topology.is_none();
        if settings.lattice == Lattice::Hex && (is_open_and_fitted || framing.subject.is_some()) {
            framing.reach = Some(Reach::measure(&mut finder, &schedule, &framing)?);
        }

        // At any scale the grid is painted apart, and takes no room in the layout.
        if zooming_view::is_smooth(&settings, &framing, purpose) {
            picture_settings.grid = Some(None);
        }

        let mut layout = Layout::new(
            &picture_settings,
            &schedule,
            &mut finder.snapshots,
            finder.poll,
        )?;
        let view =
            picture::choose_view(&layout, &start, &schedule, framing, purpose, &mut warnings)?;
        if let Some(the_loop) = the_loop {
            let first = schedule.first;
            finder.settle_wider(&mut schedule, the_loop, framed, view.drawn_area())?;
            if schedule.first != first {
                layout = Layout::new(
                    &picture_settings,
                    &schedule,
                    &mut finder.snapshots,
                    finder.poll,
                )?;
            }
        }
        let snapshot = finder.snapshots.into_latest();
        let neighbours = start.rule.rule.neighbour_count();
        let look = picture::look_options(options, &settings, &start);
        let mut painter = picture::painter(
            &layout,
            &schedule,
            &view,
            &look,
            shades,
            neighbours,
            &mut warnings,
        )?;

        if schedule.lead_in > 0 {
            painter.prepare_to_fade(schedule.lead_in);
        }
        if painter.shows_population() {
            start.check_has_cells("{population}")?;
        }

        let timing = Timing::Regular {
            frames: picture_count(&settings, &schedule),
            delay: settings.frame_time(),
            hold_first: settings.hold_first.rounded(),
            hold_last: settings.hold_last.rounded(),
        };
        Ok(Self {
            given: options.clone(),
            settings: picture_settings,
            start,
            schedule,
            timing,
            painter,
            warnings,
            view,
            snapshot,
        })
    }

    /// A universe to run the frames from: as far on as planning has taken it.
    pub fn world(&self, poll: &mut Poll) -> Result<World> {
        match &self.snapshot {
            Some(world) => Ok(world.clone()),
            None => self.start.world(poll),
        }
    }

    /// The frames that are written. A sheet is one, however many of the schedule's it shows.
    pub fn picture_count(&self) -> u64 {
        picture_count(&self.settings, &self.schedule)
    }

    /// The choice of colours and shapes, with any colours that the rule brings.
    pub fn look_options(&self) -> LookOptions {
        picture::look_options(&self.given, &self.settings, &self.start)
    }

    pub fn scale(&self) -> Scale {
        self.view.scale
    }

    /// The cells in view, if the camera never moves.
    pub fn still_view(&self) -> Option<Rect> {
        if self.view.camera.is_some() || self.zooms() {
            return None;
        }
        Some(self.view.area)
    }

    /// Whether there are lines between the cells.
    pub fn has_grid(&self) -> bool {
        layout::has_grid(&self.settings, self.scale())
    }

    /// Whether the sides of the picture cut through cells, though the camera may keep still.
    pub fn cuts_cells(&self) -> bool {
        self.view.cut_window.is_some()
    }

    /// Whether each frame has a scale of its own.
    pub fn zooms(&self) -> bool {
        self.view.zoom.is_some() || self.is_smooth()
    }

    /// Whether it is drawn at any scale, whole or not.
    pub fn is_smooth(&self) -> bool {
        self.view.viewports.is_some()
    }

    /// The cells along the longer side of the view.
    pub fn view_side(&self) -> u64 {
        match &self.view.hex {
            Some(hex) => Lattice::Hex.as_squares(hex.extent).longer_side(),
            None => self.view.area.longer_side(),
        }
    }

    /// The flags that `--seed lively` and `--auto` chose.
    pub fn chosen_arguments(&self) -> Vec<String> {
        self.given.chosen_arguments()
    }

    /// Where the frame at this position of the forward run looks.
    pub fn viewpoint_at(&self, position: u64) -> Viewpoint {
        self.view.viewpoint_at(&self.schedule, position)
    }

    /// The generation that a frame shows, as files and captions number it.
    pub fn generation_of(&self, frame: u64) -> u64 {
        let time = self.schedule.time_at(self.schedule.position_of(frame));
        self.start.generation.saturating_add(time)
    }

    /// How long a frame lasts, with any hold.
    pub fn duration_of(&self, frame: u64) -> Duration {
        Duration::from_millis(self.timing.milliseconds(&(frame..frame + 1)))
    }
}

fn picture_count(settings: &Settings, schedule: &Schedule) -> u64 {
    match settings.sheet {
        Some(_) => 1,
        None => schedule.frames(),
    }
}

/// The options with a panel for each stop, or one row of them if nothing else decides a sheet's length.
fn with_sheet_length(options: &Options) -> Options {
    let has_length = options.frames.is_some()
        || options.duration.is_some()
        || options.seamless == Some(true)
        || options.until_stable == Some(true);

    let mut options = options.clone();
    if options.is_tour() {
        options.frames = Some(options.stops().len() as u64);
    } else if !has_length {
        options.frames = options.sheet.map(u64::from);
    }
    options
}
