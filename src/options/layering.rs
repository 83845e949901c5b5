//! Setting options from text, on top of those set before.
//!
//! Flags go on top of a picture's recipe, and an asset's keys on top of a manifest's defaults. A
//! new value may make an older one out of date, and that is settled here.

use super::row::OptionGroup;
use super::table::{Opt, Options, TABLE};
use super::values::{Context, Edges, Origin, Size};
use crate::error::{Error, Result};
use crate::life::Rule;
use crate::limits::DEFAULT_MAX_MEMORY;
use crate::messages::{quoted, suggestion};
use crate::render::Theme;

/// The options that give starting cells.
pub(super) const SOURCES: &[Opt] = &[Opt::Pattern, Opt::Board, Opt::Replay, Opt::Text, Opt::Image];

/// Groups of options of which only one can hold. A later layer's choice replaces an earlier one's.
const ALTERNATIVES: [&[Opt]; 2] = [SOURCES, &[Opt::Delay, Opt::Fps]];

/// An error in one of a list of options.
pub struct OptionError {
    /// Which of the list is at fault.
    pub index: usize,
    pub error: Error,
}

impl From<OptionError> for Error {
    fn from(failure: OptionError) -> Self {
        failure.error
    }
}

impl Opt {
    /// Whether setting this option takes away an earlier value of the other.
    pub(super) fn replaces(self, other: Self) -> bool {
        self == other || self.excludes(other)
    }

    /// Whether the two are different options that cannot both hold.
    pub(crate) fn excludes(self, other: Self) -> bool {
        let has_both = |group: &&[Self]| group.contains(&self) && group.contains(&other);
        self != other && ALTERNATIVES.iter().any(has_both)
    }
}

/// The error for a name that is no option's. `others` are further names that would have been right.
pub(super) fn unknown_name(kind: &str, name: &str, others: &[&'static str]) -> String {
    let known = TABLE
        .iter()
        .map(|row| row.name)
        .chain(others.iter().copied());
    let hint = suggestion(
        name,
        known,
        "the names are those of the command's flags, without their dashes",
    );
    format!("unknown {kind} {}{hint}", quoted(name))
}

impl Options {
    /// Sets one layer of options, each a name and its value.
    pub fn set_all(
        &mut self,
        layer: &[(&str, &str)],
        origin: Origin<'_>,
    ) -> Result<(), OptionError> {
        let mut entries = Vec::new();
        for (index, &(name, text)) in layer.iter().enumerate() {
            let Some(opt) = Opt::named(name) else {
                let error = Error::option(unknown_name("option", name, &[]));
                return Err(OptionError { index, error });
            };
            entries.push((index, opt, text));
        }

        // In the table's order, the result does not depend on the order of the flags.
        entries.sort_by_key(|&(_, opt, _)| opt);

        let may_change_rule = |opt: Opt| matches!(opt, Opt::Pattern | Opt::Rule | Opt::History);
        if entries.iter().any(|&(_, opt, _)| may_change_rule(opt)) {
            self.drop_default_theme();
        }

        let inherited_rule = self.rule_from_picture();
        let mut done: Vec<Opt> = Vec::new();
        for (index, opt, text) in entries {
            if let Some(rival) = done.iter().find(|earlier| earlier.excludes(opt)) {
                let error =
                    Error::option(format!("{rival} and {opt} cannot go together; keep one"));
                return Err(OptionError { index, error });
            }

            let is_first_of_layer = !done.contains(&opt);
            self.set(opt, text, origin, is_first_of_layer, &inherited_rule)
                .map_err(|error| OptionError { index, error })?;
            if is_first_of_layer {
                done.push(opt);
            }
        }
        Ok(())
    }

    /// Takes away the value of the option of this name.
    pub fn unset(&mut self, name: &str) -> Result<()> {
        let Some(opt) = Opt::named(name) else {
            return Err(Error::option(unknown_name("option", name, &[])));
        };
        self.clear(opt);
        Ok(())
    }

    fn set(
        &mut self,
        opt: Opt,
        text: &str,
        origin: Origin<'_>,
        is_first_of_layer: bool,
        inherited_rule: &Option<Rule>,
    ) -> Result<()> {
        let old_start = self.kind_of_start();
        let max_memory = self.max_memory.map_or(DEFAULT_MAX_MEMORY, |bytes| bytes.0);
        let live = self.live.clone();
        let context = Context {
            live: live.as_ref().map(|live| live.0.as_str()),
            opt,
            origin,
            max_memory,
            rule_search: &self.rule_search(inherited_rule.clone()),
        };

        for (row, slot) in self.slots_mut() {
            // A number of frames ends a loop that an earlier layer asked for.
            let ends_loop = opt == Opt::Frames && row.opt == Opt::Seamless;

            if row.opt == opt {
                // A layer's list replaces that of the layer before.
                if is_first_of_layer {
                    slot.clear();
                }
                slot.add(text, row, context)?;
            } else if opt.excludes(row.opt) || ends_loop {
                slot.clear();
            }
        }

        self.from_picture.retain(|&other| other != opt);
        self.from_defaults.retain(|&other| other != opt);
        self.drop_outdated(opt, old_start);

        let is_turned_off = text == "false";
        if !is_turned_off {
            for &displaced in opt.row().displaces {
                self.drop_if_from_picture(displaced);
            }
        }

        // What `--auto` chose for a picture was chosen for those options, and not for these.
        self.drop_choices_outdated_by(opt);
        let is_of_picture = !matches!(opt.row().group, OptionGroup::Outputs | OptionGroup::Running);
        if is_of_picture && !matches!(origin, Origin::Picture) {
            self.chosen.clear();
        }
        Ok(())
    }

    /// The value of one option, as its flag would take it.
    pub(super) fn text_of(&self, opt: Opt) -> Option<String> {
        let (_, slot) = self.slots().find(|(row, _)| row.opt == opt)?;
        slot.texts().pop()
    }

    fn kind_of_start(&self) -> StartKind {
        if let Some(source) = &self.replay {
            return match source.file() {
                Ok(_) => StartKind::Drawing,
                Err(_) => StartKind::MissingRecording,
            };
        }
        if let Some(source) = &self.board {
            return if source.is_missing() {
                StartKind::MissingCells
            } else {
                StartKind::Drawing
            };
        }

        match &self.pattern {
            Some(source) if source.pattern.is_none() => StartKind::MissingCells,
            Some(_) => StartKind::Pattern,
            None if self.text.is_some() || self.image.is_some() => StartKind::Drawing,
            None => StartKind::Soup,
        }
    }

    /// Drops what a picture's recipe holds only because of its own cells or grid, now that the
    /// option `changed` has replaced those.
    fn drop_outdated(&mut self, changed: Opt, old_start: StartKind) {
        if SOURCES.contains(&changed) && old_start == StartKind::Soup {
            self.drop_if_from_picture(Opt::P);
        }

        if SOURCES.contains(&changed) && old_start != StartKind::MissingCells {
            for opt in self.chosen_for_picture.clone() {
                self.drop_if_from_picture(opt);
            }
        }

        match changed {
            Opt::Pattern if old_start != StartKind::MissingCells => self.adopt_pattern(old_start),
            Opt::Board if old_start != StartKind::MissingCells => self.adopt_board(old_start),
            Opt::Replay if old_start != StartKind::MissingRecording => {
                self.adopt_recording(old_start)
            }
            Opt::Rule => self.adopt_grid(),
            Opt::Size => self.resize_grid(),
            _ => {}
        }
    }

    /// A new pattern brings its own rule and grid, and needs no frame from a soup or a drawing.
    fn adopt_pattern(&mut self, old_start: StartKind) {
        let Some(pattern) = self
            .pattern
            .as_ref()
            .and_then(|source| source.pattern.clone())
        else {
            return;
        };

        if pattern.rule.is_some() {
            self.drop_if_from_picture(Opt::Rule);
        }

        let has_own_grid = pattern.own_grid().is_some();
        if has_own_grid || old_start != StartKind::Pattern {
            self.drop_if_from_picture(Opt::Edges);
            self.drop_if_from_picture(Opt::Size);
        }
    }

    /// A new board brings its own size, and wraps where a pattern lay on the open plane.
    fn adopt_board(&mut self, old_start: StartKind) {
        self.drop_if_from_picture(Opt::Size);
        if old_start == StartKind::Pattern && self.edges == Some(Edges::Open) {
            self.drop_if_from_picture(Opt::Edges);
        }

        if self.from_picture.contains(&Opt::Rule)
            && let Some(rule) = &mut self.rule
        {
            rule.topology = None;
        }
    }

    /// A recording has a length of its own too, and no future to look into.
    fn adopt_recording(&mut self, old_start: StartKind) {
        self.adopt_board(old_start);
        for opt in [
            Opt::Place,
            Opt::P,
            Opt::Frames,
            Opt::Seamless,
            Opt::UntilStable,
            Opt::Camera,
        ] {
            self.drop_if_from_picture(opt);
        }
    }

    /// A recipe names a theme even if none was given, which must not hide a new rule's own colours.
    /// If its rule has colours, though, its theme was given.
    fn drop_default_theme(&mut self) {
        let rule = self.rule.as_ref().map(|spec| &spec.rule);
        let has_colors = self.history == Some(true) || rule.and_then(Rule::own_colors).is_some();

        if !has_colors && self.theme == Some(Theme::default()) {
            self.drop_if_from_picture(Opt::Theme);
        }
    }

    /// A grid in a new rule's suffix has its own edges and, unless it is endless, its own size.
    fn adopt_grid(&mut self) {
        let Some(grid) = self.rule.as_ref().and_then(|rule| rule.topology) else {
            return;
        };

        self.drop_if_from_picture(Opt::Edges);
        if grid.is_finite() {
            self.drop_if_from_picture(Opt::Size);
        }
    }

    /// The grid in a recipe's rule takes on a new size. Left as it is, the two would conflict.
    fn resize_grid(&mut self) {
        if self.from_picture.contains(&Opt::Rule)
            && let Some(Size { width, height }) = self.size
            && let Some(rule) = &mut self.rule
            && let Some(grid) = rule.topology
            && let Some(resized) = grid.resized(width, height)
        {
            rule.topology = Some(resized);
        }
    }

    pub(super) fn drop_if_from_picture(&mut self, opt: Opt) {
        if self.from_picture.contains(&opt) {
            self.clear(opt);
        }
    }

    pub(super) fn clear(&mut self, opt: Opt) {
        for (row, slot) in self.slots_mut() {
            if row.opt == opt {
                slot.clear();
            }
        }
    }
}

/// Where the starting cells come from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum StartKind {
    Soup,
    /// Text, an image, a board or a recording.
    Drawing,
    Pattern,
    /// A recipe had no room for them. The next pattern is taken to be those same cells.
    MissingCells,
    /// Likewise for the recording that a recipe was made from.
    MissingRecording,
}
