//! From options to a plan: the starting cells, the generation in each frame, the view and the look.
//!
//! Options that contradict each other are refused here, before any file is opened. Some choices
//! depend on how the cells behave, so planning may run the universe ahead.

mod annotations;
pub mod auto;
mod behavior;
mod camera_path;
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
use crate::encode::{EncodeSettings, Format, Timing};
use crate::error::{Error, Result};
use crate::life::{Forecast, Poll, Rect, World};
use crate::options::{Camera, Opt, Options, Probability, Scale, Seed, Settings, Size, StoredCells};
use crate::render::{Lattice, LookOptions, Painter, Theme};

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

    /// For a tour at one scale that need not be whole, the options for the same at a whole scale.
    pub fn at_whole_scale(&self) -> Option<Options> {
        let viewports = self.view.viewports.as_ref()?;
        let first = viewports[0];
        let keeps_scale = viewports.iter().all(|other| other.pixel == first.pixel);
        if !keeps_scale || !self.schedule.is_listed() {
            return None;
        }

        let mut options = self.options();
        options.pixels = self.settings.pixels;
        options.scale = Some(first.whole_scale());
        Some(options)
    }

    /// What makes the scale change, for messages.
    pub fn zoomer(&self) -> String {
        match self.settings.camera {
            Camera::Zoom => Opt::Camera.with("zoom").to_string(),
            Camera::Glide => Opt::Camera.with("glide").to_string(),
            _ => format!("the {}s of other sizes", Opt::Stop),
        }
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

    /// The options that were given, with every choice of the plan filled in.
    ///
    /// They give this same plan again, even in a release that would choose otherwise.
    pub fn options(&self) -> Options {
        let mut options = self.given.clone();

        options.rule = Some(self.start.rule.clone());
        options.size = self.start.space.size;
        options.edges = self.start.space.edges;
        options.p = self.start.soup.map(|soup| Probability(soup.p));
        options.seed = self.start.soup.map(|soup| Seed::Number(soup.seed));

        // With a scale and no `--pixels`, a tour's picture would have another size.
        let has_size_of_its_own = self.given.pixels.is_none() && self.settings.pixels.is_some();
        if !self.zooms() && !has_size_of_its_own {
            options.scale = Some(self.view.scale);
        }

        // A theme would take the place of the rule's own colours.
        if self.look_options().rule_colors.is_empty() {
            options.theme = Some(self.settings.theme);
        }

        // A loop's length comes from its cycle, so it has no frame count. Nor has a tour, or a
        // whole recording.
        let is_whole_recording = self.start.replay.is_some()
            && self.schedule.lead_in == 0
            && self.given.frames.is_none()
            && self.given.duration.is_none();
        options.frames = if self.settings.seamless || self.given.is_tour() || is_whole_recording {
            None
        } else {
            Some(self.settings.frames)
        };
        options.duration = self.settings.duration;
        options.fps = self.settings.fps;
        if options.fps.is_none() {
            options.delay = Some(self.settings.delay);
        }
        options
    }

    /// The options for a recipe, which names no file. None if the placed cells are too many for one.
    pub fn recipe_options(&self) -> Option<Options> {
        let mut options = self.options();
        options.place = Some(placing::written_out(&self.settings, &self.start.rule)?);
        Some(options)
    }

    /// The starting cells for a recipe to hold, unless its options name them.
    pub fn stored_cells(&self) -> Option<StoredCells> {
        if !self.given.needs_stored_cells() {
            return None;
        }
        Some(StoredCells {
            rle: self.start.cells_as_rle(),
            canvas: self.start.canvas,
            board: self
                .start
                .board
                .as_ref()
                .map(|board| Size::of(board.area())),
        })
    }

    /// Fails if the format cannot hold this animation.
    pub fn check_format(&self, format: Format) -> Result<()> {
        if format.holds_states() {
            self.start.check_has_cells(format)?;
        }
        if format.holds_states() && self.scale().is_zoomed_out() {
            return Err(Error::option(format!(
                "{format} holds every cell in view, and cannot be zoomed out to {}; \
                 give {}, with a smaller {} if need be",
                self.scale(),
                Opt::Scale.with("1"),
                Opt::View
            )));
        }
        if format.holds_states() && self.zooms() {
            return Err(Error::option(format!(
                "{format} holds the same number of cells in every frame; drop {}",
                self.zoomer()
            )));
        }
        if format.is_vector() && self.is_smooth() {
            return Err(Error::option(format!(
                "{format} cannot hold a scale that changes smoothly; \
                 write another format, or drop {}",
                self.zoomer()
            )));
        }
        if format.holds_states() && self.settings.sheet.is_some() {
            return Err(Error::option(format!(
                "{} makes a picture, and {format} holds only cells; write it without {}",
                Opt::Sheet,
                Opt::Sheet
            )));
        }
        if format.holds_states() && self.schedule.lead_in > 0 {
            return Err(Error::option(format!(
                "{} blends pixels, and {format} holds only cells; write it without {}",
                Opt::Crossfade,
                Opt::Crossfade
            )));
        }
        self.encode_settings(format).check()
    }

    /// What an encoder needs to know, but for the recipe.
    pub fn encode_settings(&self, format: Format) -> EncodeSettings {
        let painter = &self.painter;
        let palette = painter.palette().to_vec();

        let mut width = painter.width();
        let mut height = painter.height();
        if format.holds_states() {
            width = painter.columns();
            height = painter.rows();
        }

        let mut dark_paints = None;
        if self.settings.theme == Theme::Auto {
            dark_paints = Some(painter.paints_in(Theme::Dark));
        }

        EncodeSettings {
            paints: painter.paints(),
            dark_paints,
            plays: self.settings.plays,
            optimize: self.settings.optimize,
            video_encoder: self.settings.video_encoder,
            quality: self.settings.quality as u8,
            threads: self.settings.thread_count(),
            ..EncodeSettings::new(format, width, height, palette, self.timing.clone())
        }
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
    if let Some(stops) = options.stop.as_ref().filter(|stops| !stops.is_empty()) {
        options.frames = Some(stops.len() as u64);
    } else if !has_length {
        options.frames = options.sheet.map(u64::from);
    }
    options
}
