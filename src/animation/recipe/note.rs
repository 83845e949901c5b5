//! The recipe as it is stored inside a picture: one line of JSON in ASCII.
//!
//! `version` is the format's. `cells` is RLE, or null if it was too long, and `canvas` is the size
//! that a picture's cells were fitted to. Every other key is an option, with its value as text.

use serde_json::{Map, Value as Json};

use super::values::Value;
use super::{Origin, PatternSource, Recipe, Size};
use crate::error::{Error, Result};
use crate::numbers::DEFAULT_MAX_MEMORY;
use crate::seed::read_pattern;
use crate::words::quoted;

const VERSION: u64 = 1;

/// Options that say nothing about the picture, or that no file may choose for its reader.
const NEVER_STORED: [&str; 7] = [
    "max-memory",
    "image",
    "max-bytes",
    "no-recipe",
    "quality",
    "video-encoder",
    "threads",
];

/// The options whose default does not depend on any other. A note spells them out; a command need not.
const DEFAULTS: [(&str, &str); 16] = [
    ("until-stable", "false"),
    ("seamless", "false"),
    ("skip", "0"),
    ("step", "1"),
    ("tween", "1"),
    ("direction", "forward"),
    ("hold-first", "0"),
    ("hold-last", "0"),
    ("plays", "0"),
    ("margin", "2"),
    ("follow", "false"),
    ("shape", "square"),
    ("gap", "0"),
    ("trail", "0"),
    ("age", "false"),
    ("optimize", "false"),
];

/// Whether a stored option is one that is on or off.
pub fn is_switch(name: &str) -> bool {
    name == "invert" || DEFAULTS.contains(&(name, "false"))
}

impl Recipe {
    /// The options that a note may hold, but for those at their default.
    pub fn stored_pairs(&self) -> Vec<(&'static str, String)> {
        let matters = |(name, text): &(&str, String)| {
            !NEVER_STORED.contains(name)
                && !DEFAULTS.contains(&(name, text))
                && (*name, text.as_str()) != ("invert", "false")
        };
        self.pairs().into_iter().filter(matters).collect()
    }

    /// The flags that differ in `other`, if they all change only how the same cells are drawn.
    pub fn restyling_to(&self, other: &Self) -> Option<String> {
        const LOOK: [&str; 9] = [
            "theme", "alive", "dead", "grid", "shape", "gap", "trail", "age", "caption",
        ];
        let [ours, theirs] = [self, other].map(Self::stored_pairs);
        let differs = |name: &&&str| {
            ours.iter().find(|pair| pair.0 == **name) != theirs.iter().find(|pair| pair.0 == **name)
        };
        let changed: Vec<&str> = Self::NAMES
            .iter()
            .filter(differs)
            .copied()
            .filter(|name| *name != "optimize")
            .collect();
        (!changed.is_empty() && changed.iter().all(|name| LOOK.contains(name)))
            .then(|| format!("--{}", changed.join(", --")))
    }

    /// Whether the starting cells cannot be named by any option that a note may hold.
    pub fn needs_cells(&self) -> bool {
        self.image.is_some()
            || self
                .pattern
                .as_ref()
                .is_some_and(|source| source.name.is_none())
    }

    /// The note for a recipe whose options are resolved. `cells` is None if they are left out.
    pub fn note(&self, cells: Option<&str>, canvas: Option<Size>) -> String {
        let mut note = Map::from_iter([("version".into(), VERSION.into())]);
        note.extend(
            self.stored_pairs()
                .into_iter()
                .map(|(name, text)| (name.into(), text.into())),
        );
        // Stored cells have had these applied. Cells that must be given again have not.
        if cells.is_some() || !self.needs_cells() {
            note.retain(|name, _| name != "threshold" && name != "invert");
        }
        for (name, text) in DEFAULTS {
            note.entry(name).or_insert(text.into());
        }
        if self.needs_cells() {
            note.extend(
                canvas
                    .and_then(|size| size.text())
                    .map(|size| ("canvas".into(), size.into())),
            );
            note.insert("cells".into(), cells.into());
        }
        // Only text in the font's Latin-1 can be past ASCII, so four digits are always enough.
        let escaped = |c: char| {
            if c.is_ascii() {
                c.to_string()
            } else {
                format!("\\u{:04x}", u32::from(c))
            }
        };
        Json::Object(note)
            .to_string()
            .chars()
            .map(escaped)
            .collect()
    }
}

pub fn read_note(text: &str) -> Result<Recipe> {
    let broken = |cause: &str| Error::input(format!("its recipe is broken: {cause}"));
    let mut note: Map<String, Json> =
        serde_json::from_str(text).map_err(|cause| broken(&cause.to_string()))?;
    match note.remove("version").and_then(|version| version.as_u64()) {
        Some(VERSION) => {}
        Some(version) if version > VERSION => {
            let cause = format!(
                "its recipe is of format version {version}, newer than this lifegif's {VERSION}"
            );
            return Err(Error::unsupported(format!("{cause}; upgrade lifegif")));
        }
        _ => return Err(broken("it has no version")),
    }
    let (cells, canvas) = (note.remove("cells"), note.remove("canvas"));
    let mut pairs = Vec::new();
    for (name, value) in &note {
        if NEVER_STORED.contains(&name.as_str()) || (name == "seed" && value == "random") {
            return Err(broken(&format!("a recipe may not set {}", quoted(name))));
        }
        pairs.push((
            name.as_str(),
            value
                .as_str()
                .ok_or_else(|| broken(&format!("{} is not text", quoted(name))))?,
        ));
    }
    let mut recipe = Recipe::default();
    recipe
        .set_all(&pairs, Origin::Picture)
        .map_err(|(_, error)| error.at("its recipe"))?;
    recipe.inherited = recipe.pairs().into_iter().map(|(name, _)| name).collect();
    let source = match cells {
        None => return Ok(recipe),
        Some(Json::Null) => PatternSource::default(),
        Some(Json::String(cells)) => PatternSource::new(read_pattern(
            cells.as_bytes(),
            "the recipe's cells",
            DEFAULT_MAX_MEMORY,
        )?),
        Some(_) => return Err(broken("its cells are not text")),
    };
    let canvas = canvas
        .map(|size| Size::read("canvas", size.as_str().unwrap_or(""), Origin::Picture, 0))
        .transpose()?;
    Recipe {
        size: canvas,
        ..Recipe::default()
    }
    .check_ranges()
    .map_err(|_| broken("its canvas is out of range"))?;
    recipe.make_way_for("pattern");
    Ok(Recipe {
        pattern: Some(PatternSource { canvas, ..source }),
        ..recipe
    })
}
