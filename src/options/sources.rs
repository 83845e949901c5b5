//! The options that name files: `--pattern` and `--image`. A file is read when its option is set.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::row::OptionKind;
use super::values::{Context, Origin, Size, Value};
use crate::descriptors::open_from_start;
use crate::error::{Error, Result};
use crate::input::source::read_bytes;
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

    /// A pattern file. The path may lead into a zip, as in `loops.zip/small/a.rle`.
    pub fn from_file(path: &Path, live: Option<&str>, max_memory: u64) -> Result<Self> {
        let (path, member) = split_at_zip(path);
        let label = path.display().to_string();
        let file = open_from_start(path).map_err(|cause| Error::io("read", &label, &cause))?;

        let mut pattern = if member.is_some() {
            let zip = read_bytes(file, &label)?;
            read_zip_member(&zip, &label, member.as_deref(), live, max_memory)?
        } else {
            read_pattern_with(file, &label, live, max_memory)?
        };
        pattern.rule_home.folder = path.parent().map(PathBuf::from);

        let mut source = Self::new(pattern);
        source.path = Some(path.into());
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
        if text == "-" && matches!(context.origin, Origin::Flags) {
            let pattern = read_pattern_with(
                io::stdin().lock(),
                "standard input",
                context.live,
                context.max_memory,
            )?;
            return Ok(Self::new(pattern));
        }

        let path = context.origin.locate(text);
        let names_a_file = path.as_ref().is_some_and(|path| path.exists());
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

        let looks_like_path = text.contains(['.', '/', '\\']);
        match path {
            Some(path) if looks_like_path || path.is_file() => {
                Self::from_file(&path, context.live, context.max_memory)
            }
            _ => Self::from_name(text, context.max_memory),
        }
    }

    fn to_texts(&self) -> Vec<String> {
        self.name.iter().cloned().collect()
    }
}

/// The file to open and, if the path goes on inside a zip, the rest of it.
fn split_at_zip(path: &Path) -> (&Path, Option<String>) {
    for ancestor in path.ancestors().skip(1) {
        let extension = ancestor.extension().unwrap_or_default();
        if extension.eq_ignore_ascii_case("zip")
            && ancestor.is_file()
            && let Ok(member) = path.strip_prefix(ancestor)
        {
            return (ancestor, Some(member.to_string_lossy().replace('\\', "/")));
        }
    }
    (path, None)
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
    pub path: PathBuf,
}

impl ImageSource {
    pub fn from_file(path: &Path) -> Result<Self> {
        let unreadable = |cause: io::Error| Error::io("read", path.display(), &cause);
        let file = open_from_start(path).map_err(unreadable)?;
        let mut bytes = Vec::new();
        file.take(MAX_IMAGE_BYTES)
            .read_to_end(&mut bytes)
            .map_err(unreadable)?;

        let image = SeedImage::decode(&bytes).map_err(|error| error.at(path.display()))?;
        Ok(Self {
            image: Arc::new(image),
            path: path.into(),
        })
    }
}

impl Value for ImageSource {
    const KIND: OptionKind = OptionKind::File;

    fn read(text: &str, context: Context<'_>) -> Result<Self> {
        match context.origin.locate(text) {
            Some(path) => Self::from_file(&path),
            None => Err(Error::input("a recipe cannot name a file")),
        }
    }

    fn to_texts(&self) -> Vec<String> {
        Vec::new()
    }
}
