//! `--font`, and the glyphs that a recipe stores in place of a font file.

use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use super::row::OptionKind;
use super::table::{Opt, Options, Settings};
use super::values::{Context, Text, Value};
use crate::error::{Error, Result};
use crate::font::Typeface;
use crate::input::Input;
use crate::limits::MAX_FONT_BYTES;
use crate::messages::{binary_size, quoted, suggestion};

const BUILT_IN: [&str; 2] = ["pixel", "sans"];
const DIGITS: &str = "0123456789";

/// A font, and where it came from.
#[derive(Clone)]
pub enum FontSource {
    Pixel,
    Sans,
    File {
        typeface: Typeface,
        path: Option<PathBuf>,
    },
    /// The glyphs that a recipe held.
    Stored(Typeface),
}

impl FontSource {
    /// A built-in font's name, or else a file.
    pub fn new(input: &Input) -> Result<Self> {
        match input.path().and_then(Path::to_str).and_then(Self::built_in) {
            Some(font) => Ok(font),
            None => Self::from_file(input),
        }
    }

    fn built_in(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "pixel" => Some(Self::Pixel),
            "sans" => Some(Self::Sans),
            _ => None,
        }
    }

    fn from_file(input: &Input) -> Result<Self> {
        let Some(bytes) = input.read_within(MAX_FONT_BYTES)? else {
            let limit = binary_size(MAX_FONT_BYTES);
            return Err(Error::limit(format!(
                "{input} is past the limit of {limit} for a font"
            )));
        };

        Ok(Self::File {
            typeface: Typeface::from_bytes(bytes, &input.to_string())?,
            path: input.path().map(PathBuf::from),
        })
    }

    pub fn typeface(&self) -> Typeface {
        match self {
            Self::Pixel => Typeface::pixel(),
            Self::Sans => Typeface::sans(),
            Self::File { typeface, .. } | Self::Stored(typeface) => typeface.clone(),
        }
    }

    pub(super) fn path(&self) -> Option<&Path> {
        match self {
            Self::File { path, .. } => path.as_deref(),
            _ => None,
        }
    }

    fn is_built_in(&self) -> bool {
        matches!(self, Self::Pixel | Self::Sans)
    }
}

impl Value for FontSource {
    const KIND: OptionKind = OptionKind::File;

    fn read(text: &str, context: Context<'_>) -> Result<Self> {
        if let Some(font) = Self::built_in(text) {
            return Ok(font);
        }

        let looks_like_path = text.contains(['.', '/', '\\']);
        if !looks_like_path && !context.origin.has_file(text) {
            let otherwise = "use pixel, sans or the path of a .ttf or .otf file";
            let hint = suggestion(text, BUILT_IN, otherwise);
            let message = format!("{}: unknown font {}{hint}", Opt::Font, quoted(text));
            return Err(Error::option(message));
        }
        Self::from_file(&context.origin.file(text)?).map_err(|error| error.at(Opt::Font))
    }

    fn to_texts(&self) -> Vec<String> {
        match self {
            Self::Pixel => vec!["pixel".into()],
            Self::Sans => vec!["sans".into()],
            Self::File { .. } | Self::Stored(_) => Vec::new(),
        }
    }
}

impl Options {
    /// Whether any option puts text in the picture or its cells.
    pub fn has_text(&self) -> bool {
        let has_counts = self.counts.is_some_and(|counts| counts.are_drawn());
        !self.lines_of_text().is_empty() || has_counts || self.sheet.is_some()
    }

    /// Whether any option writes text over the cells or beside them, apart from counts.
    pub fn has_stylable_text(&self) -> bool {
        self.title.is_some()
            || self.captions().next().is_some()
            || self.label.is_some()
            || self.sheet.is_some()
    }

    /// Whether a recipe must hold glyphs, since the font has no name.
    pub fn needs_stored_glyphs(&self) -> bool {
        self.has_text() && self.font.as_ref().is_some_and(|font| !font.is_built_in())
    }

    /// The glyphs for a recipe to hold, if it needs any. They are null if they are too many.
    pub fn stored_glyphs(&self) -> Option<Json> {
        if !self.needs_stored_glyphs() {
            return None;
        }
        let typeface = self.font.as_ref()?.typeface();
        Some(typeface.to_stored(&self.lines_of_text()))
    }

    /// Refuses more text than can be drawn in a font from a file or a recipe.
    pub(super) fn check_amount_of_text(&self) -> Result<()> {
        match &self.font {
            Some(font) if !font.is_built_in() => {
                font.typeface().check_amount(&self.lines_of_text())
            }
            _ => Ok(()),
        }
    }

    /// `--caption`, and those of any stops.
    fn captions(&self) -> impl Iterator<Item = &Text> {
        let of_stops = self.stops().iter().filter_map(|stop| stop.caption.as_ref());
        self.caption.iter().chain(of_stops)
    }

    /// Every line that may be drawn, with all the digits for each number that a caption fills in.
    fn lines_of_text(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for line in self.text.iter().flat_map(Text::lines) {
            lines.push(line.trim().into());
        }
        for line in self.captions().flat_map(Text::lines) {
            let line = line.replace("{generation}", DIGITS);
            lines.push(line.replace("{population}", DIGITS));
        }
        for line in self.title.iter().flat_map(Text::lines) {
            lines.push(line.into());
        }
        for label in self.label.as_deref().unwrap_or_default() {
            lines.extend(label.text.lines().into_iter().map(String::from));
        }
        lines
    }
}

impl Settings {
    /// The font of `--text` or `--caption`. Unless one is given, it is `pixel` if that will do.
    pub fn typeface_for(&self, lines: &[&str]) -> Typeface {
        match &self.font {
            Some(font) => font.typeface(),
            None => Typeface::default_for(lines),
        }
    }

    /// The font of a title's first line.
    pub fn heading_typeface(&self) -> Typeface {
        match &self.font {
            None | Some(FontSource::Sans) => Typeface::sans_bold(),
            Some(font) => font.typeface(),
        }
    }

    /// The font of labels, counts, sheets and plots.
    pub fn figure_typeface(&self) -> Typeface {
        match &self.font {
            Some(font) => font.typeface(),
            None => Typeface::sans(),
        }
    }
}
