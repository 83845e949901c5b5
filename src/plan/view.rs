//! What part of the universe each frame shows, and how large.

use super::camera_path::{CameraPath, Offset};
use super::hex_view::HexView;
use super::layout::{check_frame_size, window_size};
use super::scaling::usual_scale;
use super::space::Space;
use super::zoom::Zoom;
use super::{Purpose, Schedule};
use crate::error::{Error, Result};
use crate::life::Rect;
use crate::limits::MAX_PIXELS;
use crate::options::{Opt, Scale, Settings, Size};
use crate::render::{Honeycomb, Viewport};

pub struct View {
    /// The cells shown before the camera has moved. With a zoom, only the size counts, in pixels.
    pub area: Rect,
    pub camera: Option<CameraPath>,
    /// The scale of the painter, which is 1 with a zoom.
    pub scale: Scale,
    pub zoom: Option<Zoom>,
    /// Set if cells are hexagons. Then `area` is only what a `.npy` holds. With a zoom, this is the
    /// view that is furthest out.
    pub hex: Option<HexView>,
    /// The pixels that `--fill` gives a view of squares, if they are no whole number of cells.
    pub cut_window: Option<Size>,
    /// The view of each frame, if the picture is at any scale. The rest is then as with a zoom.
    pub viewports: Option<Vec<Viewport>>,
}

/// Where one frame looks.
#[derive(Clone, Copy)]
pub struct Viewpoint {
    /// The cells in view. For squares, these are the ones needed to paint it.
    pub area: Rect,
    /// Pixels of the first column and row that are cut off.
    pub pan: (usize, usize),
    /// This frame's own scale, if the camera zooms.
    pub zoom: Option<Scale>,
    /// Where the cells lie, if they are hexagons.
    pub honeycomb: Option<Honeycomb>,
    /// Where the pixels lie, if the picture is at any scale.
    pub viewport: Option<Viewport>,
}

impl Viewpoint {
    /// The cells needed to paint it.
    pub fn drawn_area(&self) -> Rect {
        self.honeycomb.map_or(self.area, |hexagons| hexagons.cells)
    }
}

impl View {
    /// A view whose scenes have a value for each pixel of the window, as yet with no scales for them.
    pub fn of_pixels(window: Size) -> Self {
        Self {
            area: Rect::new(0, 0, window.width, window.height),
            camera: None,
            scale: Scale::enlarged(1),
            zoom: None,
            hex: None,
            cut_window: None,
            viewports: None,
        }
    }

    /// Whether the view lies or slides between whole cells. Scenes then have one more column and row.
    pub fn pans(&self) -> bool {
        (self.camera.is_some() || self.cut_window.is_some()) && self.scale.pixels > 1
    }

    /// The pixels that show the cells of one panel.
    pub fn window(&self) -> Size {
        match (&self.hex, self.cut_window) {
            (Some(hex), _) => hex.window,
            (None, Some(window)) => window,
            (None, None) => window_size(Size::of(self.area), self.scale),
        }
    }

    /// The pixels of the first column and row that are cut off before the camera has moved.
    pub fn cut(&self) -> (usize, usize) {
        let Some(window) = self.cut_window else {
            return (0, 0);
        };

        let whole = window_size(Size::of(self.area), self.scale);
        let across = (whole.width - window.width).div_ceil(2);
        let down = (whole.height - window.height).div_ceil(2);
        (across as usize, down as usize)
    }

    /// The cells that are drawn before the camera has moved.
    pub fn drawn_area(&self) -> Rect {
        match &self.hex {
            Some(hex) => hex.honeycomb_at(None, 0, 1).cells.union(self.area),
            None => self.area,
        }
    }

    fn honeycomb_at(&self, schedule: &Schedule, position: u64) -> Option<Honeycomb> {
        let mut hex = self.hex?;
        if let Some(zoom) = &self.zoom {
            let stage = zoom.stage_at(position);
            hex.extent = stage.subject;
            hex.scale = stage.scale;
        }

        let fine_time = schedule.fine_time_at(position);
        Some(hex.honeycomb_at(self.camera.as_ref(), fine_time, schedule.tween))
    }

    pub fn viewpoint_at(&self, schedule: &Schedule, position: u64) -> Viewpoint {
        if let Some(viewports) = &self.viewports {
            let viewport = viewports[schedule.place_of(position) as usize];
            return Viewpoint {
                area: viewport.area(viewport.block_level()),
                pan: (0, 0),
                zoom: None,
                honeycomb: None,
                viewport: Some(viewport),
            };
        }
        if let Some(zoom) = &self.zoom {
            let stage = zoom.stage_at(position);
            return Viewpoint {
                area: stage.area,
                pan: (0, 0),
                zoom: Some(stage.scale),
                honeycomb: self.honeycomb_at(schedule, position),
                viewport: None,
            };
        }

        let mut pixels = match &self.camera {
            Some(camera) => camera.offset(
                schedule.fine_time_at(position),
                schedule.tween,
                self.scale.pixels,
            ),
            None => Offset::default(),
        };
        let (cut_x, cut_y) = self.cut();
        pixels.x += cut_x as i128;
        pixels.y += cut_y as i128;

        let cell_side = i128::from(self.scale.pixels);
        let left = self.area.left + pixels.x.div_euclid(cell_side) as i64;
        let top = self.area.top + pixels.y.div_euclid(cell_side) as i64;
        let extra = u64::from(self.pans());

        Viewpoint {
            area: Rect::new(
                left,
                top,
                self.area.width() + extra,
                self.area.height() + extra,
            ),
            pan: (
                pixels.x.rem_euclid(cell_side) as usize,
                pixels.y.rem_euclid(cell_side) as usize,
            ),
            zoom: None,
            honeycomb: self.honeycomb_at(schedule, position),
            viewport: None,
        }
    }
}

/// Refuses a picture that is too large before any costly work, where its size is known already.
pub fn check_size_early(settings: &Settings, space: &Space, purpose: Purpose) -> Result<()> {
    if let Some(pixels) = settings.pixels {
        if pixels.width.saturating_mul(pixels.height) > MAX_PIXELS {
            return Err(Error::limit(format!(
                "{} {}x{} is past the limit of 2^28 pixels",
                Opt::Pixels,
                pixels.width,
                pixels.height
            )));
        }
        return Ok(());
    }

    if !purpose.is_live()
        && settings.stops().is_empty()
        && let Some(area) = given_area(settings, space)
    {
        let scale = usual_scale(settings, purpose, area, false);
        check_frame_size(window_size(Size::of(area), scale))?;
    }
    Ok(())
}

/// The area that `--view` or the universe's size gives. None if it is to be fitted to the cells.
pub fn given_area(settings: &Settings, space: &Space) -> Option<Rect> {
    settings.view.or(space.frame())
}
