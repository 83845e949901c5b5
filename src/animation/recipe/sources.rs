//! The options that name files: `--pattern` and `--image`. They are read at once, and only here.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Origin;
use super::values::{Size, Value};
use crate::error::{Error, Result};
use crate::seed::{BUILT_IN, Pattern, Picture, is_apgcode, read_pattern};
use crate::words::{name_key, quoted, suggestion};

/// No picture within the pixel limit needs a larger file.
const MAX_IMAGE_BYTES: u64 = 1 << 31;

#[derive(Clone, Default)]
pub struct PatternSource {
    /// None if a recipe had no room for its cells.
    pub pattern: Option<Arc<Pattern>>,
    /// The built-in name or apgcode, which is all that a recipe needs.
    pub name: Option<String>,
    pub path: Option<PathBuf>,
    /// For cells that a recipe kept of a picture: the area that they were fitted to.
    pub canvas: Option<Size>,
}

impl PatternSource {
    pub fn new(pattern: Pattern) -> Self {
        Self {
            pattern: Some(Arc::new(pattern)),
            ..Self::default()
        }
    }

    pub fn from_file(path: &Path, max_memory: u64) -> Result<Self> {
        let file = File::open(path).map_err(|cause| Error::io("read", path.display(), &cause))?;
        Ok(Self {
            path: Some(path.into()),
            ..Self::new(read_pattern(file, &path.display().to_string(), max_memory)?)
        })
    }

    /// A built-in pattern or an apgcode.
    pub fn from_name(name: &str, max_memory: u64) -> Result<Self> {
        let key = name_key(name).replace("glidergun", "gun");
        let (name, pattern) = match BUILT_IN.iter().find(|known| name_key(known.0) == key) {
            Some(&(name, _, discoverer, cells)) => {
                let author = Some(discoverer.to_owned()).filter(|author| !author.is_empty());
                (
                    name,
                    Pattern {
                        name: Some(name.into()),
                        author,
                        ..read_pattern(cells.as_bytes(), name, max_memory)?.centred()
                    },
                )
            }
            None if is_apgcode(name) => (
                name,
                read_pattern(name.as_bytes(), "--pattern", max_memory)?,
            ),
            None => {
                let hint = suggestion(
                    name,
                    BUILT_IN.iter().map(|known| known.0),
                    "see `lifegif list patterns`",
                );
                return Err(Error::option(format!(
                    "no file or built-in pattern is called {}{hint}",
                    quoted(name)
                )));
            }
        };
        Ok(Self {
            name: Some(name.into()),
            ..Self::new(pattern)
        })
    }
}

fn locate(text: &str, origin: Origin<'_>) -> Option<PathBuf> {
    match origin {
        Origin::Flags => Some(text.into()),
        Origin::Manifest(folder) => Some(folder.join(text)),
        Origin::Picture => None,
    }
}

impl Value for PatternSource {
    fn read(_: &str, text: &str, origin: Origin<'_>, max_memory: u64) -> Result<Self> {
        match locate(text, origin) {
            _ if text == "-" && matches!(origin, Origin::Flags) => {
                read_pattern(std::io::stdin().lock(), "standard input", max_memory).map(Self::new)
            }
            Some(path) if path.is_file() || text.contains(['.', '/', '\\']) => {
                Self::from_file(&path, max_memory)
            }
            _ => Self::from_name(text, max_memory),
        }
    }

    fn text(&self) -> Option<String> {
        self.name.clone()
    }
}

#[derive(Clone)]
pub struct ImageSource {
    pub picture: Arc<Picture>,
    pub path: PathBuf,
}

impl ImageSource {
    pub fn from_file(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(MAX_IMAGE_BYTES).read_to_end(&mut bytes));
        read.map_err(|cause| Error::io("read", path.display(), &cause))?;
        let picture = Picture::decode(&bytes).map_err(|error| error.at(path.display()))?;
        Ok(Self {
            picture: Arc::new(picture),
            path: path.into(),
        })
    }
}

impl Value for ImageSource {
    fn read(_: &str, text: &str, origin: Origin<'_>, _: u64) -> Result<Self> {
        Self::from_file(
            &locate(text, origin).ok_or_else(|| Error::input("a recipe cannot name a file"))?,
        )
    }

    fn text(&self) -> Option<String> {
        None
    }
}
