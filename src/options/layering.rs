//! Setting options from text, on top of those set before.
//!
//! Flags go on top of a picture's recipe, and an asset's keys on top of a manifest's defaults. A
//! new value may make an older one out of date, and that is settled here.

use super::row::{Group, Row};
use super::table::{Options, TABLE};
use super::values::{Context, Edges, Origin, Size};
use crate::error::{Error, Result};
use crate::life::Rule;
use crate::limits::DEFAULT_MAX_MEMORY;
use crate::messages::{quoted, suggestion};
use crate::render::Theme;

/// The options that give starting cells.
pub(super) const SOURCES: &[&str] = &["pattern", "board", "text", "image"];

/// Groups of options of which only one can hold. A later layer's choice replaces an earlier one's.
const ALTERNATIVES: [&[&str]; 2] = [SOURCES, &["delay", "fps"]];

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

impl Row {
    /// The row of an option, by its name or its alias.
    pub(super) fn named(name: &str) -> Option<&'static Self> {
        TABLE
            .iter()
            .find(|row| row.name == name || row.alias == Some(name))
    }

    /// Whether setting this option takes away an earlier value of the other.
    pub(super) fn replaces(&self, other: &Self) -> bool {
        self.name == other.name || self.excludes(other)
    }

    /// Whether the two are different options that cannot both hold.
    fn excludes(&self, other: &Self) -> bool {
        let has_both = |group: &&[&str]| group.contains(&self.name) && group.contains(&other.name);
        self.name != other.name && ALTERNATIVES.iter().any(has_both)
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
        "the names are those of the flags in `lifegif --help`",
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
            let Some(row) = Row::named(name) else {
                let error = Error::option(unknown_name("option", name, &[]));
                return Err(OptionError { index, error });
            };
            entries.push((index, row, text));
        }

        // In the table's order, the result does not depend on the order of the flags.
        entries.sort_by_key(|(_, row, _)| TABLE.iter().position(|known| known.name == row.name));

        let may_change_rule = |row: &Row| ["pattern", "rule", "history"].contains(&row.name);
        if entries.iter().any(|(_, row, _)| may_change_rule(row)) {
            self.drop_default_theme();
        }

        let inherited_rule = self.rule_from_picture();
        let mut done: Vec<&Row> = Vec::new();
        for (index, row, text) in entries {
            if let Some(rival) = done.iter().find(|earlier| earlier.excludes(row)) {
                let message = format!(
                    "--{} and --{} cannot go together; keep one",
                    rival.name, row.name
                );
                return Err(OptionError {
                    index,
                    error: Error::option(message),
                });
            }

            let is_first_of_layer = !done.iter().any(|earlier| earlier.name == row.name);
            self.set(row, text, origin, is_first_of_layer, &inherited_rule)
                .map_err(|error| OptionError { index, error })?;
            if is_first_of_layer {
                done.push(row);
            }
        }
        Ok(())
    }

    fn set(
        &mut self,
        row: &Row,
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
            name: row.name,
            origin,
            max_memory,
            rule_search: &self.rule_search(inherited_rule.clone()),
        };

        for (other, slot) in self.slots_mut() {
            // A number of frames ends a loop that an earlier layer asked for.
            let ends_loop = row.name == "frames" && other.name == "seamless";

            if other.name == row.name {
                // A layer's list replaces that of the layer before.
                if is_first_of_layer {
                    slot.clear();
                }
                slot.add(text, row, context)?;
            } else if row.excludes(other) || ends_loop {
                slot.clear();
            }
        }

        self.from_picture.retain(|name| *name != row.name);
        self.from_defaults.retain(|name| *name != row.name);
        self.drop_outdated(row.name, old_start);

        // What `--auto` chose for a picture was chosen for those options, and not for these.
        let is_of_picture = !matches!(row.group, Group::Files | Group::Resources);
        if is_of_picture && !matches!(origin, Origin::Picture) {
            self.chosen.clear();
        }
        Ok(())
    }

    /// The value of one option, as its flag would take it.
    pub(super) fn text_of(&self, wanted: &Row) -> Option<String> {
        let (_, slot) = self.slots().find(|(row, _)| row.name == wanted.name)?;
        slot.texts().pop()
    }

    fn kind_of_start(&self) -> StartKind {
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
    fn drop_outdated(&mut self, changed: &str, old_start: StartKind) {
        if SOURCES.contains(&changed) && old_start == StartKind::Soup {
            self.drop_if_from_picture("p");
        }

        if SOURCES.contains(&changed) && old_start != StartKind::MissingCells {
            for name in self.chosen.clone() {
                self.drop_if_from_picture(name);
            }
        }

        match changed {
            "pattern" if old_start != StartKind::MissingCells => self.adopt_pattern(old_start),
            "board" if old_start != StartKind::MissingCells => self.adopt_board(old_start),
            "rule" => self.adopt_grid(),
            "size" => self.resize_grid(),
            "camera" => self.adopt_camera(),
            "follow" if self.follow == Some(true) => self.drop_if_from_picture("camera"),
            "pixels" => self.drop_if_from_picture("scale"),
            "duration" => self.drop_if_from_picture("frames"),
            "frames" => self.drop_if_from_picture("duration"),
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
            self.drop_if_from_picture("rule");
        }

        let has_own_grid = pattern.own_grid().is_some();
        if has_own_grid || old_start != StartKind::Pattern {
            self.drop_if_from_picture("edges");
            self.drop_if_from_picture("size");
        }
    }

    /// A new board brings its own size, and wraps where a pattern lay on the open plane.
    fn adopt_board(&mut self, old_start: StartKind) {
        self.drop_if_from_picture("size");
        if old_start == StartKind::Pattern && self.edges == Some(Edges::Open) {
            self.drop_if_from_picture("edges");
        }

        if self.from_picture.contains(&"rule")
            && let Some(rule) = &mut self.rule
        {
            rule.topology = None;
        }
    }

    /// A recipe names a theme even if none was given, which must not hide a new rule's own colours.
    /// If its rule has colours, though, its theme was given.
    fn drop_default_theme(&mut self) {
        let rule = self.rule.as_ref().map(|spec| &spec.rule);
        let has_colors = self.history == Some(true) || rule.and_then(Rule::own_colors).is_some();

        if !has_colors && self.theme == Some(Theme::default()) {
            self.drop_if_from_picture("theme");
        }
    }

    /// A new camera sees other cells, which the recipe's scale may not suit.
    fn adopt_camera(&mut self) {
        self.drop_if_from_picture("follow");
        self.drop_if_from_picture("scale");
    }

    /// A grid in a new rule's suffix has its own edges and, unless it is endless, its own size.
    fn adopt_grid(&mut self) {
        let Some(grid) = self.rule.as_ref().and_then(|rule| rule.topology) else {
            return;
        };

        self.drop_if_from_picture("edges");
        if grid.is_finite() {
            self.drop_if_from_picture("size");
        }
    }

    /// The grid in a recipe's rule takes on a new size. Left as it is, the two would conflict.
    fn resize_grid(&mut self) {
        if self.from_picture.contains(&"rule")
            && let Some(Size { width, height }) = self.size
            && let Some(rule) = &mut self.rule
            && let Some(grid) = rule.topology
            && let Some(resized) = grid.resized(width, height)
        {
            rule.topology = Some(resized);
        }
    }

    pub(super) fn drop_if_from_picture(&mut self, name: &str) {
        if !self.from_picture.contains(&name) {
            return;
        }
        for (row, slot) in self.slots_mut() {
            if row.name == name {
                slot.clear();
            }
        }
    }
}

/// Where the starting cells come from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum StartKind {
    Soup,
    /// Text, an image or a board.
    Drawing,
    Pattern,
    /// A recipe had no room for them. The next pattern is taken to be those same cells.
    MissingCells,
}
