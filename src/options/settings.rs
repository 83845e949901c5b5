//! From the options that were given to the settings of a run.

use std::path::Path;
use std::sync::LazyLock;

use super::fonts::FontSource;
use super::placement::Placement;
use super::row::{OptionGroup, Row};
use super::table::{Opt, Options, Settings};
use super::values::{Milliseconds, Probability, Scale, Stop};
use crate::encode::Ratio;
use crate::error::Result;
use crate::life::Rect;
use crate::render::{Grounds, LookOptions};
use crate::system;

/// The side of a universe that needs a size and was given none.
pub const DEFAULT_SIDE: u64 = 64;
/// The density of a soup that has no other starting cells.
const DEFAULT_P: Probability = Probability(0.2);
/// The delay of a live display, which is watched and not scrolled past.
const DEFAULT_LIVE_DELAY: Milliseconds = Milliseconds::whole(100);

/// More threads than this only cost memory.
const MAX_THREADS: u32 = 256;

impl Options {
    /// Checks every range and fills in the defaults.
    pub fn resolve(&self) -> Result<Settings> {
        for (row, slot) in self.slots() {
            slot.check(row)?;
        }
        self.check_amount_of_text()?;
        let settings = self.clone().with_defaults();

        // What a duration works out to has its range too.
        match self.with_duration_applied(&settings)? {
            Some(options) => options.resolve(),
            None => Ok(settings),
        }
    }

    /// The options that are set and can be written down, as their flags would take them.
    pub fn pairs(&self) -> Vec<(Opt, String)> {
        let mut pairs = Vec::new();
        for (row, slot) in self.slots() {
            for text in slot.texts() {
                pairs.push((row.opt, text));
            }
        }
        pairs
    }

    /// Those options, without their values.
    pub(super) fn given(&self) -> Vec<Opt> {
        self.pairs().into_iter().map(|(opt, _)| opt).collect()
    }

    /// The files that the starting cells and the font came from.
    pub fn input_paths(&self) -> impl Iterator<Item = &Path> {
        let pattern = self
            .pattern
            .as_ref()
            .and_then(|source| source.path.as_deref());
        let image = self
            .image
            .as_ref()
            .and_then(|source| source.path.as_deref());
        let placements = self.place.iter().flat_map(|list| list.iter());
        let placed = placements.filter_map(|placement| placement.source.path.as_deref());
        let font = self.font.as_ref().and_then(FontSource::path);

        let board = self
            .board
            .as_ref()
            .and_then(|source| source.path.as_deref());
        let replay = self
            .replay
            .as_ref()
            .and_then(|source| source.file().ok()?.path());
        pattern
            .into_iter()
            .chain(replay)
            .chain(image)
            .chain(board)
            .chain(placed)
            .chain(font)
    }

    /// Whether any option says what the starting cells are.
    pub fn has_start(&self) -> bool {
        let has_soup = self.p.is_some() || self.seed.is_some();
        let has_cells = self.pattern.is_some()
            || self.text.is_some()
            || self.image.is_some()
            || self.board.is_some()
            || self.replay.is_some();
        has_soup || has_cells || self.place.is_some()
    }

    /// Only the options that decide the starting cells and how they step.
    pub fn only_universe(&self) -> Self {
        let mut options = self.clone();
        for (row, slot) in options.slots_mut() {
            if row.group != OptionGroup::Cells {
                slot.clear();
            }
        }

        if self.text.is_some() {
            options.font.clone_from(&self.font);
        }
        options.max_memory = self.max_memory;
        options.engine = self.engine;
        options.from_picture.clear();
        options
    }

    /// The same generations in a picture of one pixel, for a job that draws nothing.
    pub fn without_picture(&self) -> Self {
        // A tour's pace depends on its views, and they on the picture's shape.
        if self.is_tour() {
            return self.clone();
        }
        let mut options = self.without_decoration();

        // A plot has it too.
        options.background = self.background;

        // Where a loop starts depends on its view, its trails and its ages, so a loop keeps them.
        // So do the choices of `--auto`.
        if self.seamless != Some(true) && !self.is_auto() {
            options.view = Some(Rect::new(0, 0, 1, 1));
            options.scale = Some(Scale::enlarged(1));
            options.follow = None;
            options.camera = None;
            options.trail = None;
            options.age = None;
        }
        options
    }

    /// The options as a live display takes them.
    pub fn for_live_display(&self) -> Self {
        let mut options = self.without_decoration();
        options.crossfade = None;
        if self.delay.is_none() {
            options.delay = Some(DEFAULT_LIVE_DELAY);
            options.from_defaults.push(Opt::Delay);
        }
        options
    }

    /// Without what takes more than one pixel for each cell.
    pub fn without_decoration(&self) -> Self {
        let mut options = self.clone();
        for (row, slot) in options.slots_mut() {
            if row.is_decoration {
                slot.clear();
            }
        }

        if self.is_tour() {
            options.stop = Some(self.stops().iter().map(Stop::without_caption).collect());
        }

        // A theme may have a grid of its own.
        options.grid = Some(None);
        options
    }
}

impl Settings {
    /// The density of the soup that was asked for, or of the default one. None if there is no soup.
    pub fn soup_density(&self) -> Option<Probability> {
        let has_other_start = self.pattern.is_some()
            || self.board.is_some()
            || self.replay.is_some()
            || self.text.is_some()
            || self.image.is_some();
        let is_only_placed = !self.placements().is_empty() && self.seed.is_none();

        match self.p {
            Some(p) => Some(p),
            None if has_other_start || is_only_placed => None,
            None => Some(DEFAULT_P),
        }
    }

    pub fn placements(&self) -> &[Placement] {
        self.place.as_deref().unwrap_or_default()
    }

    /// Milliseconds for each frame, from `fps` or else from `delay`.
    pub fn frame_time(&self) -> Ratio {
        match self.fps {
            Some(rate) => rate.frame_time(),
            None => self.delay.0,
        }
    }

    /// The number of threads to compress on, which is at least 1.
    pub fn thread_count(&self) -> usize {
        // On Linux, each count reads several files.
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

        match self.threads {
            _ if !system::IS_THERE => 1,
            0 => *CORES,
            threads => threads.min(MAX_THREADS) as usize,
        }
    }

    /// Whether the look can do without a pixel for each cell.
    pub fn can_zoom_out(&self) -> bool {
        let colors_single_cells = self.trail > 0 || self.age || self.changes;
        self.look().least_scale() == 1 && !colors_single_cells
    }

    pub fn look(&self) -> LookOptions {
        LookOptions {
            theme: self.theme,
            alive: self.alive,
            dead: self.dead,
            background: self.background.flatten(),
            font_color: self.font_color,
            grid: self.grid,
            gap: self.gap,
            lattice: self.lattice,
            shape: self.shape,
            ramp: self.ramp.clone().map(|ramp| ramp.0).unwrap_or_default(),
            counts: self.counts,
            rule_colors: Vec::new(),
            grounds: Grounds::default(),
        }
    }
}

impl Row {
    /// The default as the flag would take it or, if it depends on other options, in words.
    pub fn described_default(&self) -> Option<String> {
        match self.default_in_words {
            Some(words) => Some(words.into()),
            None => self.default_text(),
        }
    }

    /// The default as the flag would take it, if there is one.
    pub(super) fn default_text(&self) -> Option<String> {
        Options::defaults().text_of(self.opt)
    }
}
