//! The options that name files: `--pattern` and `--image`. A file is read when its option is set.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::row::OptionKind;
use super::values::{Context, Origin, Size, Value};
use crate::error::{Error, Result};
use crate::input::Input;
use crate::input::contents::read_bytes;
use crate::pattern::{
    Pattern, SeedImage, named_pattern, read_pattern, read_pattern_with, read_zip_member,
};

/// No picture within the pixel limit needs a larger file.
const MAX_IMAGE_BYTES: u64 = 1 << 31;

/// A pattern, and where it came from.
#[derive(Clone, Default)]
pub struct PatternSource {
    /// None if a recipe had no room for its cells.
    pub pattern: Option<Arc<Pattern>>,
    /// The built-in name or apgcode, which a recipe stores in place of the cells.
    pub name: Option<String>,
    pub path: Option<PathBuf>,
    /// For an image's cells that a recipe stored: the area that they were fitted to.
    pub canvas: Option<Size>,
}

impl PatternSource {
    pub fn new(pattern: Pattern) -> Self {
        Self {
            pattern: Some(Arc::new(pattern)),
            ..Self::default()
        }
    }

    /// A pattern file. Its path may lead into a zip, as in `loops.zip/small/a.rle`.
    pub fn from_file(input: &Input, live: Option<&str>, max_memory: u64) -> Result<Self> {
        match input
            .path()
            .and_then(|path| split_at_zip(path, Path::is_file))
        {
            Some((zip, member)) => Self::read_file(&zip.into(), Some(&member), live, max_memory),
            None => Self::read_file(input, None, live, max_memory),
        }
    }

    /// `member` is the path within the file, if that is a zip.
    fn read_file(
        input: &Input,
        member: Option<&str>,
        live: Option<&str>,
        max_memory: u64,
    ) -> Result<Self> {
        let label = input.to_string();
        let file = input.reader()?;

        let mut pattern = if member.is_some() {
            let zip = read_bytes(file, &label)?;
            read_zip_member(&zip, &label, member, live, max_memory)?
        } else {
            read_pattern_with(file, &label, live, max_memory)?
        };
        pattern.rule_home.folder = input.folder();

        let mut source = Self::new(pattern);
        source.path = input.path().map(PathBuf::from);
        Ok(source)
    }

    /// A built-in pattern or an apgcode.
    pub fn from_name(name: &str, max_memory: u64) -> Result<Self> {
        let pattern = named_pattern(name, max_memory)?;
        let own_name = pattern.label.clone();

        let mut source = Self::new(pattern);
        source.name = Some(own_name);
        Ok(source)
    }
}

impl Value for PatternSource {
    const KIND: OptionKind = OptionKind::File;

    fn read(text: &str, context: Context<'_>) -> Result<Self> {
        let origin = context.origin;
        let names_a_file = origin.has_file(text);
        if looks_like_rle(text) && !names_a_file {
            let pattern = read_pattern(text.as_bytes(), "the RLE", context.max_memory)?;
            return Ok(Self::new(pattern));
        }

        let has_several_lines = text.trim().contains('\n');
        if has_several_lines && !names_a_file {
            let rows = text.as_bytes();
            let pattern = read_pattern_with(rows, "the pattern", context.live, context.max_memory)?;
            return Ok(Self::new(pattern));
        }

        if let Origin::Given(_) = origin
            && let Some((zip, member)) = split_at_zip(Path::new(text), |_| !names_a_file)
        {
            let zip = origin.file(&zip.to_string_lossy())?;
            return Self::read_file(&zip, Some(&member), context.live, context.max_memory);
        }

        let is_stdin = text == "-" && matches!(origin, Origin::Flags);
        let looks_like_path = text.contains(['.', '/', '\\']) && !matches!(origin, Origin::Picture);
        if is_stdin || looks_like_path || names_a_file {
            let input = origin.file_or_stdin(text)?;
            return Self::from_file(&input, context.live, context.max_memory);
        }
        Self::from_name(text, context.max_memory)
    }

    fn to_texts(&self) -> Vec<String> {
        self.name.iter().cloned().collect()
    }
}

/// If the path goes on inside a zip: that file, and the rest of the path.
fn split_at_zip(path: &Path, is_file: impl Fn(&Path) -> bool) -> Option<(&Path, String)> {
    for ancestor in path.ancestors().skip(1) {
        let extension = ancestor.extension().unwrap_or_default();
        if extension.eq_ignore_ascii_case("zip")
            && is_file(ancestor)
            && let Ok(member) = path.strip_prefix(ancestor)
        {
            return Some((ancestor, member.to_string_lossy().replace('\\', "/")));
        }
    }
    None
}

/// Whether the text is RLE itself, as against a misspelt name or a missing file.
fn looks_like_rle(text: &str) -> bool {
    let has_extension = text
        .rsplit_once('.')
        .is_some_and(|(_, end)| end.chars().all(|c| c.is_ascii_lowercase()));
    text.trim_end().ends_with('!') || (text.contains('$') && !has_extension)
}

/// An image to make cells of, and its file.
#[derive(Clone)]
pub struct ImageSource {
    pub image: Arc<SeedImage>,
    pub path: Option<PathBuf>,
}

impl ImageSource {
    pub fn from_file(input: &Input) -> Result<Self> {
        let Some(bytes) = input.read_within(MAX_IMAGE_BYTES)? else {
            return Err(Error::limit("a picture's file may hold at most 2 GiB").at(input));
        };

        let image = SeedImage::decode(&bytes).map_err(|error| error.at(input))?;
        Ok(Self {
            image: Arc::new(image),
            path: input.path().map(PathBuf::from),
        })
    }
}

impl Value for ImageSource {
    const KIND: OptionKind = OptionKind::File;

    fn read(text: &str, context: Context<'_>) -> Result<Self> {
        Self::from_file(&context.origin.file(text)?)
    }

    fn to_texts(&self) -> Vec<String> {
        Vec::new()
    }
}
