//! From a plan back to the options that make it.

use super::{Plan, placing, tour};
use crate::encode::Format;
use crate::options::{Options, Probability, Seed, Size, StoredCells};

impl Plan {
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
    pub fn recipe_options(&self, format: Format) -> Option<Options> {
        let mut options = self.options();
        if !format.is_compressed_video() {
            options.quality = None;
        }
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

    /// For a tour at one scale that need not be whole, the options for the same at a whole scale.
    pub fn at_whole_scale(&self) -> Option<Options> {
        let viewports = self.view.viewports.as_ref()?;
        if !tour::have_one_scale(viewports) || !self.schedule.is_tour() {
            return None;
        }

        let mut options = self.options();
        options.pixels = self.settings.pixels;
        options.scale = Some(viewports[0].whole_scale());
        Some(options)
    }
}
