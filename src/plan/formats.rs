//! Whether a format can hold a plan, and what its encoder needs to know.

use super::Plan;
use crate::encode::{EncodeSettings, Format};
use crate::error::{Error, Result};
use crate::options::{Camera, Opt};
use crate::render::Theme;

impl Plan {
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
        self.check_keeps_scale(format)?;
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

    /// Fails if the scale changes in a way that the format cannot hold.
    pub fn check_keeps_scale(&self, format: Format) -> Result<()> {
        if format.holds_states() && self.zooms() {
            return Err(Error::option(format!(
                "{format} holds the same number of cells in every frame; drop {}",
                self.zoomer()
            )));
        }
        if format.is_vector() && self.is_smooth() {
            return Err(Error::option(format!(
                "{format} is drawn at one whole scale; write another format, or drop {}",
                self.zoomer()
            )));
        }
        Ok(())
    }

    /// What makes the scale change, for messages.
    pub fn zoomer(&self) -> String {
        match self.settings.camera {
            Camera::Zoom => Opt::Camera.with("zoom").to_string(),
            Camera::Glide => Opt::Camera.with("glide").to_string(),
            _ => format!(
                "the views of other sizes, such as `fit`, from {}",
                Opt::Stop
            ),
        }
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
