//! The recipe: every option, whether it came from flags, a manifest, a picture or a builder.
//!
//! To add an option, list it in `options!` below and give it a flag in `cli/options.rs`.

mod note;
mod sources;
mod values;

use std::path::Path;

pub use note::{is_switch, read_note};
pub use sources::{ImageSource, PatternSource};
pub use values::{Bytes, Direction, Edges, Level, Milliseconds, Scale, Seed, Size, Words};

use self::values::Value;
use crate::encode::{Ratio, VideoEncoder};
use crate::error::{Error, Result};
use crate::life::{Rect, RuleSpec};
use crate::numbers::{DEFAULT_MAX_MEMORY, MAX_CELLS, MAX_COORDINATE, MAX_FRAMES};
use crate::render::{Color, LookOptions, Shape, Theme};
use crate::words::{quoted, suggestion};

pub const DEFAULT_SIDE: u64 = 64;
pub const DEFAULT_P: f64 = 0.2;
pub const DEFAULT_FRAMES: u64 = 200;

/// The longest delay or hold: an hour.
const MAX_MILLISECONDS: u64 = 3_600_000;
/// Characters of `--text` or `--caption`.
const MAX_WORDS: usize = 10_000;

/// Where options come from, which decides what they may do.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Flags,
    /// A manifest in this folder.
    Manifest(&'a Path),
    /// A recipe inside a picture, which is not trusted to name files.
    Picture,
}

macro_rules! options {
    ($($field:ident: $type:ty = $name:literal,)*) => {
        /// Each option, if it was given.
        #[derive(Clone, Default)]
        pub struct Recipe {
            $(pub $field: Option<$type>,)*
            /// Options that came from a picture and still stand. They may be mere defaults of its
            /// own cells and rule, so they give way to new ones.
            pub inherited: Vec<&'static str>,
            /// Options that came from a manifest's defaults or from an earlier asset.
            pub shared: Vec<&'static str>,
        }

        impl Recipe {
            /// The names of the options, in the order in which they are applied and stored.
            pub const NAMES: &[&str] = &[$($name),*];

            fn parse_into(&mut self, name: &str, text: &str, origin: Origin<'_>) -> Result<()> {
                let max_memory = self.max_memory();
                match name {
                    $($name => self.$field = Some(Value::read($name, text, origin, max_memory)?),)*
                    _ => {}
                }
                Ok(())
            }

            /// The options that are given and can be written down, as `set` would take them.
            pub fn pairs(&self) -> Vec<(&'static str, String)> {
                let all = [$(($name, self.$field.as_ref().and_then(Value::text))),*];
                all.into_iter().filter_map(|(name, text)| Some((name, text?))).collect()
            }
        }
    };
}

options! {
    max_memory: Bytes = "max-memory",
    pattern: PatternSource = "pattern",
    text: Words = "text",
    image: ImageSource = "image",
    threshold: Level = "threshold",
    invert: bool = "invert",
    size: Size = "size",
    p: f64 = "p",
    seed: Seed = "seed",
    rule: RuleSpec = "rule",
    edges: Edges = "edges",
    frames: u64 = "frames",
    until_stable: bool = "until-stable",
    seamless: bool = "seamless",
    skip: u64 = "skip",
    step: u64 = "step",
    tween: u64 = "tween",
    direction: Direction = "direction",
    delay: Milliseconds = "delay",
    fps: Ratio = "fps",
    hold_first: Milliseconds = "hold-first",
    hold_last: Milliseconds = "hold-last",
    plays: u32 = "plays",
    scale: Scale = "scale",
    view: Rect = "view",
    margin: u32 = "margin",
    follow: bool = "follow",
    theme: Theme = "theme",
    alive: Color = "alive",
    dead: Color = "dead",
    grid: Option<Color> = "grid",
    shape: Shape = "shape",
    gap: u32 = "gap",
    trail: u32 = "trail",
    age: bool = "age",
    caption: Words = "caption",
    optimize: bool = "optimize",
    max_bytes: Bytes = "max-bytes",
    no_recipe: bool = "no-recipe",
    quality: u32 = "quality",
    video_encoder: VideoEncoder = "video-encoder",
    threads: u32 = "threads",
}

const SOURCES: [&str; 3] = ["pattern", "text", "image"];

/// Options of which only one can hold. Given later, each replaces the others.
const RIVALS: [&[&str]; 2] = [&SOURCES, &["delay", "fps"]];

impl Recipe {
    /// The option's own name, given that or an alias.
    pub fn name_of(given: &str) -> Result<&'static str> {
        let wanted = match given {
            "density" => "p",
            "interval" => "delay",
            name => name,
        };
        Self::NAMES
            .iter()
            .copied()
            .find(|name| *name == wanted)
            .ok_or_else(|| {
                let hint = suggestion(
                    given,
                    Self::NAMES.iter().copied(),
                    "options are named as in `lifegif --help`",
                );
                Error::option(format!("unknown option {}{hint}", quoted(given)))
            })
    }

    /// Lays options over those set so far. A failure comes with the place of the option at fault.
    pub fn set_all(
        &mut self,
        given: &[(&str, &str)],
        origin: Origin<'_>,
    ) -> Result<(), (usize, Error)> {
        let named = given.iter().enumerate().map(|(place, &(name, text))| {
            Ok((
                Self::name_of(name).map_err(|error| (place, error))?,
                text,
                place,
            ))
        });
        let mut named: Vec<_> = named.collect::<Result<_, _>>()?;
        named.sort_by_key(|(name, ..)| Self::NAMES.iter().position(|known| known == name));
        for (done, &(name, text, place)) in named.iter().enumerate() {
            let rivals = RIVALS
                .into_iter()
                .find(|group| group.contains(&name))
                .unwrap_or(&[]);
            if let Some((rival, ..)) = named[..done]
                .iter()
                .find(|(other, ..)| *other != name && rivals.contains(other))
            {
                return Err((
                    place,
                    Error::option(format!(
                        "--{rival} and --{name} cannot go together; keep one"
                    )),
                ));
            }
            let before = self.only_universe();
            self.make_way_for(name);
            self.parse_into(name, text, origin)
                .and_then(|()| self.check_ranges())
                .map_err(|error| (place, error))?;
            self.inherited.retain(|inherited| *inherited != name);
            self.shared.retain(|shared| *shared != name);
            self.drop_outdated(name, &before);
        }
        Ok(())
    }

    /// Drops what an option that is about to be set replaces.
    pub fn make_way_for(&mut self, name: &str) {
        match name {
            "pattern" | "text" | "image" => {
                (self.pattern, self.text, self.image) = (None, None, None)
            }
            "delay" | "fps" => (self.delay, self.fps) = (None, None),
            "frames" => self.seamless = None,
            _ => {}
        }
    }

    /// Drops what a picture's recipe settled for its own cells or grid, now that `name` has changed those.
    fn drop_outdated(&mut self, name: &str, before: &Self) {
        let is_inherited = |name: &str| self.inherited.contains(&name);
        let restores_cells = before
            .pattern
            .as_ref()
            .is_some_and(|source| source.pattern.is_none());
        let new_pattern = self
            .pattern
            .as_ref()
            .and_then(|source| source.pattern.as_ref())
            .filter(|_| name == "pattern" && !restores_cells);
        let new_grid = self
            .rule
            .as_ref()
            .and_then(|rule| rule.topology)
            .filter(|_| name == "rule");
        let has_own_rule = new_pattern.is_some_and(|pattern| pattern.rule.is_some());
        let leaves_frame = new_pattern.is_some() && before.pattern.is_none();
        let has_own_grid = new_pattern
            .is_some_and(|pattern| pattern.own_rule().is_ok_and(|rule| rule.topology.is_some()));

        self.p
            .take_if(|_| is_inherited("p") && SOURCES.contains(&name) && before.is_plain_soup());
        self.rule.take_if(|_| is_inherited("rule") && has_own_rule);
        self.edges.take_if(|_| {
            is_inherited("edges") && (leaves_frame || has_own_grid || new_grid.is_some())
        });
        self.size.take_if(|_| {
            is_inherited("size")
                && (leaves_frame || has_own_grid || new_grid.is_some_and(|grid| grid.is_finite()))
        });
        let old_grid = self
            .rule
            .as_mut()
            .and_then(|rule| rule.topology.as_mut())
            .filter(|_| is_inherited("rule"));
        if let Some((grid, Size(width, height))) =
            old_grid.zip(self.size.filter(|_| name == "size"))
        {
            *grid = grid.resized(width, height).unwrap_or(*grid);
        }
    }

    /// The files that the starting cells came from.
    pub fn input_paths(&self) -> impl Iterator<Item = &Path> {
        let pattern = self
            .pattern
            .as_ref()
            .and_then(|source| source.path.as_deref());
        pattern
            .into_iter()
            .chain(self.image.as_ref().map(|image| &*image.path))
    }

    /// Whether there are no starting cells but random ones.
    pub fn is_plain_soup(&self) -> bool {
        self.pattern.is_none() && self.text.is_none() && self.image.is_none()
    }

    /// Only the options that decide the starting cells and how they step.
    pub fn only_universe(&self) -> Self {
        let Self {
            max_memory,
            pattern,
            text,
            image,
            threshold,
            invert,
            size,
            p,
            seed,
            rule,
            edges,
            ..
        } = self.clone();
        Self {
            max_memory,
            pattern,
            text,
            image,
            threshold,
            invert,
            size,
            p,
            seed,
            rule,
            edges,
            ..Self::default()
        }
    }

    /// The same generations in a picture of one pixel, for a job that draws nothing.
    pub fn undrawn(&self) -> Self {
        // Where a loop starts depends on its view, its trails and its ages.
        if self.seamless == Some(true) {
            return self.undecorated();
        }
        let (view, scale) = (
            Some(Rect::new(0, 0, 1, 1)),
            Some(Scale {
                pixels: 1,
                cells: 1,
            }),
        );
        Self {
            view,
            scale,
            follow: None,
            trail: None,
            age: None,
            ..self.undecorated()
        }
    }

    /// Without what one dot for a cell cannot show.
    pub fn undecorated(&self) -> Self {
        Self {
            grid: Some(None),
            gap: None,
            shape: None,
            caption: None,
            ..self.clone()
        }
    }

    pub fn max_memory(&self) -> u64 {
        self.max_memory.map_or(DEFAULT_MAX_MEMORY, |bytes| bytes.0)
    }

    pub fn threads(&self) -> usize {
        match self.threads {
            Some(threads @ 1..) => threads.min(256) as usize,
            _ => std::thread::available_parallelism().map_or(1, usize::from),
        }
    }

    /// Milliseconds a frame, if either option gives them.
    pub fn delay(&self) -> Option<Ratio> {
        self.delay
            .map(|delay| delay.0)
            .or(self.fps.map(Ratio::per_second))
    }

    pub fn look(&self) -> LookOptions {
        LookOptions {
            theme: self.theme.unwrap_or_default(),
            alive: self.alive,
            dead: self.dead,
            grid: self.grid,
            gap: self.gap.unwrap_or(0),
            shape: self.shape.unwrap_or_default(),
        }
    }

    /// Refuses values that are out of range whatever the other options are.
    pub fn check_ranges(&self) -> Result<()> {
        let within = |flag: &str, value: Option<u64>, least: u64, most: u64| match value {
            Some(value) if !(least..=most).contains(&value) => Err(Error::option(format!(
                "--{flag} must be from {least} to {most}, not {value}"
            ))),
            _ => Ok(()),
        };
        if let Some(p) = self.p.filter(|p| !(0.0..=1.0).contains(p)) {
            return Err(Error::option(format!(
                "--p is a probability, from 0 to 1 or 0% to 100%, not {p}"
            )));
        } else if self.fps.is_some_and(|fps| fps.numerator == 0) {
            return Err(Error::option("--fps must be a number above 0"));
        }
        let furthest = MAX_COORDINATE as u64;
        for side in self.size.iter().flat_map(|size| [size.0, size.1]) {
            within("size", Some(side), 1, MAX_CELLS)?;
        }
        if let Some(view) = self.view {
            within(
                "view's width and height",
                Some(view.width().min(view.height())),
                1,
                furthest,
            )?;
            within(
                "view's numbers",
                [view.left, view.top, view.right, view.bottom]
                    .map(i64::unsigned_abs)
                    .into_iter()
                    .max(),
                0,
                furthest,
            )?;
        }
        within("frames", self.frames, 1, MAX_FRAMES)?;
        within("skip", self.skip, 0, 1 << 53)?;
        within("step", self.step, 1, 1 << 38)?;
        within("tween", self.tween, 1, 1000)?;
        within("quality", self.quality.map(u64::from), 1, 100)?;
        within("scale", self.scale.map(|scale| scale.pixels), 1, 1 << 14)?;
        within(
            "scale's divisor",
            self.scale.map(|scale| scale.cells),
            1,
            furthest,
        )?;
        let whole = |time: Ratio| time.numerator.div_ceil(time.denominator);
        within(
            if self.fps.is_some() {
                "fps's delay in ms"
            } else {
                "delay"
            },
            self.delay().map(whole),
            0,
            MAX_MILLISECONDS,
        )?;
        within(
            "hold-first",
            self.hold_first.map(|hold| whole(hold.0)),
            0,
            MAX_MILLISECONDS,
        )?;
        within(
            "hold-last",
            self.hold_last.map(|hold| whole(hold.0)),
            0,
            MAX_MILLISECONDS,
        )?;
        for (flag, words) in [("text", &self.text), ("caption", &self.caption)] {
            within(
                &format!("{flag}'s length"),
                words.as_ref().map(|words| words.0.chars().count() as u64),
                0,
                MAX_WORDS as u64,
            )?;
            words
                .as_ref()
                .map_or(Ok(()), Words::check)
                .map_err(|error| error.at(format!("--{flag}")))?;
        }
        Ok(())
    }
}
