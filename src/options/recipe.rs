//! Recipes: the options as they are stored inside a picture, in one line of ASCII JSON.
//!
//! `version` is the format's. `cells` is RLE, or null if that was too long, and `canvas` is the size
//! that an image's cells were fitted to. `glyphs` is what the picture uses of a font file, or null if
//! that was too long. `replay` is always null, and stands for a recording. `board` is the size of the board that the cells are, from
//! (0, 0). `chosen` names the options that were left to `--auto` or `--seed lively`. `table` is the file of a rule that
//! needs one, with the colours of its states. Every other key is an option, with
//! its value as text, or as an array of texts if it can be given several times.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Map, Value as Json};

use super::board_source::BoardSource;
use super::chosen::recorded_as_chosen;
use super::fonts::FontSource;
use super::replay_source::ReplaySource;
use super::row::{OptionKind, Stored};
use super::rules::read_stored_rule;
use super::sources::PatternSource;
use super::table::{Opt, Options, TABLE};
use super::values::{Origin, Size};
use crate::board::BoardSize;
use crate::decode::Header;
use crate::error::{Error, Result};
use crate::font::Typeface;
use crate::limits::DEFAULT_MAX_MEMORY;
use crate::messages::quoted;
use crate::pattern::{BoardFile, BoardKind, read_pattern};

const VERSION: u64 = 1;

/// Starting cells that no option can name, because they came from a file.
pub struct StoredCells {
    /// None if the cells are too many to store.
    pub rle: Option<String>,
    /// The area that an image was fitted to.
    pub canvas: Option<Size>,
    /// The size of the board that the cells are.
    pub board: Option<Size>,
}

impl Options {
    /// Whether a recipe must hold the starting cells themselves.
    pub fn needs_stored_cells(&self) -> bool {
        self.image.is_some()
            || self.board.is_some()
            || self
                .pattern
                .as_ref()
                .is_some_and(|source| source.name.is_none())
    }

    /// The options that a recipe holds, less those that go without saying.
    pub fn stored_pairs(&self) -> Vec<(Opt, String)> {
        let mut pairs = Vec::new();
        for (row, slot) in self.slots() {
            if row.stored == Stored::Never {
                continue;
            }

            let has_fixed_default = row.stored == Stored::Always || row.kind == OptionKind::Switch;
            for text in slot.texts() {
                if !has_fixed_default || row.default_text().as_ref() != Some(&text) {
                    pairs.push((row.opt, text));
                }
            }
        }
        pairs
    }

    /// The same options as arguments of the command.
    pub fn stored_arguments(&self) -> Vec<String> {
        to_arguments(self.stored_pairs())
    }

    /// The stored options that differ in `other`. Optimising changes no pixel, and does not count.
    fn options_unlike(&self, other: &Self) -> Vec<Opt> {
        let ours = self.stored_pairs();
        let theirs = other.stored_pairs();

        let mut differing = Vec::new();
        for row in TABLE {
            let is_this_option = |(opt, _): &&(Opt, String)| *opt == row.opt;
            let our_values = ours.iter().filter(is_this_option);
            let is_same = our_values.eq(theirs.iter().filter(is_this_option));

            if !is_same && row.opt != Opt::Optimize {
                differing.push(row.opt);
            }
        }
        differing
    }

    /// The flags that differ in `other`, if they all change only how the same cells are drawn.
    pub fn restyling_to(&self, other: &Self) -> Option<String> {
        let mut flags = Vec::new();
        for opt in self.options_unlike(other) {
            let shapes_cells = opt == Opt::Font && self.text.is_some();
            if !opt.row().is_look || shapes_cells {
                return None;
            }
            flags.push(opt.to_string());
        }

        if flags.is_empty() {
            None
        } else {
            Some(flags.join(", "))
        }
    }

    /// The recipe for options in which the plan has filled in its choices.
    pub fn to_recipe(&self, cells: Option<&StoredCells>) -> String {
        let mut recipe = Map::new();
        recipe.insert("version".into(), VERSION.into());

        // These two still matter only if the image has to be given again.
        let lacks_cells = cells.is_some_and(|cells| cells.rle.is_none());
        let mut pairs = self.stored_pairs();
        pairs.retain(|(opt, _)| lacks_cells || !matches!(opt, Opt::Threshold | Opt::Invert));
        recipe.extend(to_json(pairs));

        for (row, default) in Self::defaults().slots() {
            if row.stored == Stored::Always {
                recipe
                    .entry(row.name)
                    .or_insert(default.texts().pop().into());
            }
        }

        if let Some(cells) = cells {
            if let Some(canvas) = cells.canvas {
                recipe.insert("canvas".into(), canvas.to_string().into());
            }
            if let Some(board) = cells.board {
                recipe.insert("board".into(), board.to_string().into());
            }
            recipe.insert("cells".into(), cells.rle.clone().into());
        }

        if self.replay.is_some() {
            recipe.insert(Opt::Replay.name().into(), Json::Null);
        }

        if let Some(file) = self.stored_rule_file() {
            recipe.insert("table".into(), file.into());
        }

        if !self.chosen.is_empty() {
            let names = self.chosen.iter().map(|opt| opt.name());
            recipe.insert("chosen".into(), names.collect());
        }

        if let Some(glyphs) = self.stored_glyphs() {
            recipe.insert("glyphs".into(), glyphs);
        }

        escape_non_ascii(&Json::Object(recipe).to_string())
    }

    /// Reads a recipe, which is not trusted: it can neither name a file nor raise a limit.
    pub fn from_recipe(text: &str) -> Result<Self> {
        let mut recipe: Map<String, Json> = serde_json::from_str(text).map_err(broken)?;
        check_version(recipe.remove("version"))?;
        let cells = recipe.remove("cells");
        let canvas = recipe.remove("canvas");
        let glyphs = recipe.remove("glyphs");
        let board = recipe.remove("board");
        let replay = recipe.remove(Opt::Replay.name());
        let chosen = recipe.remove("chosen").unwrap_or_default();

        let mut options = Self::default();
        if let Some(table) = recipe.remove("table") {
            let rule = recipe.remove(Opt::Rule.name()).unwrap_or_default();
            let (Some(rule), Some(table)) = (rule.as_str(), table.as_str()) else {
                return Err(broken("its rule or its table is not text"));
            };
            options.rule = Some(read_stored_rule(rule, table)?);
        }

        let mut pairs = Vec::new();
        for (name, value) in &recipe {
            let opt = Opt::named(name);
            let is_never_stored = opt.is_some_and(|opt| opt.row().stored == Stored::Never);
            let is_open_seed = opt == Some(Opt::Seed) && (value == "random" || value == "lively");
            if is_never_stored || is_open_seed {
                return Err(broken(format!("a recipe may not set {}", quoted(name))));
            }

            let items = match value {
                Json::Array(items) => items.as_slice(),
                single => std::slice::from_ref(single),
            };
            for item in items {
                let Some(text) = item.as_str() else {
                    return Err(broken(format!("{} is not text", quoted(name))));
                };
                pairs.push((name.as_str(), text));
            }
        }

        options
            .set_all(&pairs, Origin::Picture)
            .map_err(|failure| failure.error.at("its recipe"))?;
        options.from_picture = options.given();

        let chosen = chosen.as_array().cloned().unwrap_or_default();
        options.chosen = recorded_as_chosen()
            .filter(|opt| chosen.contains(&opt.name().into()))
            .collect();
        options.chosen_for_picture = options.chosen.clone();

        if let Some(glyphs) = glyphs {
            let typeface = Typeface::from_stored(&glyphs).map_err(broken)?;
            options.font = Some(FontSource::Stored(typeface));
        }

        if replay.is_some() {
            options.replay = Some(ReplaySource::default());
            options.pattern = None;
            options.text = None;
        } else if let Some(size) = board {
            options.board = Some(read_board(cells, size)?);
            options.pattern = None;
            options.text = None;
        } else if let Some(cells) = cells {
            let mut source = read_cells(cells)?;
            source.canvas = canvas.map(|size| read_size(size, "canvas")).transpose()?;
            options.pattern = Some(source);
            options.text = None;
        }

        options.check_rule_needs_no_file()?;
        Ok(options)
    }
}

/// Options as arguments of the command.
pub(super) fn to_arguments(pairs: Vec<(Opt, String)>) -> Vec<String> {
    let mut arguments = Vec::new();
    for (opt, value) in pairs {
        let name = opt.name();
        let is_switch = opt.row().kind == OptionKind::Switch;
        if is_switch && value == "true" {
            arguments.push(format!("--{name}"));
        } else if is_switch || value.starts_with('-') {
            arguments.push(format!("--{name}={value}"));
        } else {
            arguments.push(format!("--{name}"));
            arguments.push(value);
        }
    }
    arguments
}

/// Options as a JSON object. One that can be given several times is an array.
fn to_json(pairs: Vec<(Opt, String)>) -> Map<String, Json> {
    let mut object = Map::new();
    for (opt, text) in pairs {
        let name = opt.name();
        if !opt.row().is_repeatable {
            object.insert(name.into(), text.into());
        } else if let Json::Array(items) = object.entry(name).or_insert(Json::Array(Vec::new())) {
            items.push(text.into());
        }
    }
    object
}

/// The options in the recipe of the picture at `path`, which has this header.
pub fn recipe_in(header: &Header, path: &Path) -> Result<Options> {
    let options = match &header.recipe {
        Some(recipe) => Options::from_recipe(recipe),
        None => Err(Error::input(
            "it carries no recipe; give the options that make it",
        )),
    };
    options.map_err(|error| error.at(path.display()))
}

/// What an `earlier` recipe has otherwise than `ours`: the flags, and the parts that stand for files.
#[cfg(feature = "cli")]
pub fn recipe_changes(earlier: &str, ours: &str) -> Result<Vec<String>> {
    const FILE_PARTS: [(&[&str], &str); 3] = [
        (&["cells", "canvas", "board"], "the starting cells"),
        (&["table"], "the rule file"),
        (&["glyphs"], "the font"),
    ];

    // The options are read first, since releases differ in which defaults they write out.
    let their_options = Options::from_recipe(earlier)?;
    let differing = their_options.options_unlike(&Options::from_recipe(ours)?);
    let mut changes: Vec<String> = differing.iter().map(Opt::to_string).collect();

    let theirs: Json = serde_json::from_str(earlier).map_err(broken)?;
    let ours: Json = serde_json::from_str(ours).map_err(broken)?;
    for (keys, part) in FILE_PARTS {
        if keys.iter().any(|&key| theirs[key] != ours[key]) {
            changes.push(part.into());
        }
    }
    Ok(changes)
}

fn broken(cause: impl std::fmt::Display) -> Error {
    Error::input(format!("its recipe is broken: {cause}"))
}

fn check_version(version: Option<Json>) -> Result<()> {
    match version.and_then(|version| version.as_u64()) {
        Some(VERSION) => Ok(()),
        Some(version) if version > VERSION => Err(Error::unsupported(format!(
            "its recipe is of format version {version}, newer than this lifegif's {VERSION}; \
             upgrade lifegif"
        ))),
        _ => Err(broken("it has no version")),
    }
}

fn read_cells(cells: Json) -> Result<PatternSource> {
    match cells {
        Json::Null => Ok(PatternSource::default()),
        Json::String(rle) => {
            let pattern = read_pattern(rle.as_bytes(), "the recipe's cells", DEFAULT_MAX_MEMORY)?;
            Ok(PatternSource::new(pattern))
        }
        _ => Err(broken("its cells are not text")),
    }
}

fn read_board(cells: Option<Json>, size: Json) -> Result<BoardSource> {
    let size = read_size(size, "board")?;
    let size = BoardSize::checked(size.width, size.height).map_err(broken)?;
    let Some(pattern) = read_cells(cells.unwrap_or_default())?.pattern else {
        return Ok(BoardSource::missing());
    };

    Ok(BoardSource::new(BoardFile {
        guesses_colors: false,
        pattern: Arc::unwrap_or_clone(pattern),
        size,
        kind: BoardKind::Exact,
    }))
}

/// A canvas or a board is written as a `size` is, and has the same range.
fn read_size(size: Json, key: &str) -> Result<Size> {
    let text = size.as_str().unwrap_or_default();
    let mut options = Options::default();

    match (
        options.set_all(&[(Opt::Size.name(), text)], Origin::Picture),
        options.size,
    ) {
        (Ok(()), Some(size)) => Ok(size),
        _ => Err(broken(format!("its {key} is not a size within range"))),
    }
}

/// GIF comments and PNG text chunks have no common encoding but ASCII.
fn escape_non_ascii(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for unit in json.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() => escaped.push(byte.into()),
            _ => escaped.push_str(&format!("\\u{unit:04x}")),
        }
    }
    escaped
}
