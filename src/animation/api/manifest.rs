//! `lifegif.toml`: shared defaults and a list of assets.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Animation, Picture};
use crate::animation::output::{Target, real_path};
use crate::animation::recipe::{Origin, Recipe};
use crate::error::{Error, Result};
use crate::words::{quoted, suggestion};

const VERSION: u64 = 1;
const MAX_BYTES: u64 = 16 << 20;

/// The assets that a `lifegif.toml` lists.
///
/// ```toml
/// [defaults]
/// theme = "light"
///
/// [[asset]]
/// output = "docs/gun.gif"
/// pattern = "gosper-gun"
/// seamless = true
/// ```
#[derive(Clone, Debug)]
pub struct Manifest {
    assets: Vec<Asset>,
}

/// One file that a manifest describes.
#[derive(Clone, Debug)]
pub struct Asset {
    path: PathBuf,
    animation: Animation,
    is_video: bool,
}

impl Asset {
    /// Where it goes: its `output`, joined to the manifest's folder.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What it shows.
    pub fn animation(&self) -> &Animation {
        &self.animation
    }

    /// Whether it is a video, which cannot be compared as a golden.
    pub fn is_video(&self) -> bool {
        self.is_video
    }
}

impl Manifest {
    /// Reads a manifest, and the patterns and pictures that it names.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let (path, mut text) = (path.as_ref(), String::new());
        let read = File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_string(&mut text));
        if read.map_err(|cause| Error::io("read", path.display(), &cause))? as u64 == MAX_BYTES {
            return Err(Error::limit("a manifest must be under 16 MiB").at(path.display()));
        }
        Reader { path, text: &text }.read()
    }

    /// The assets, in the order listed.
    pub fn assets(&self) -> &[Asset] {
        &self.assets
    }
}

struct Reader<'a> {
    path: &'a Path,
    text: &'a str,
}

type Entry<'a> = Spanned<DeValue<'a>>;

impl Reader<'_> {
    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    fn line(&self, span: &Range<usize>) -> usize {
        1 + self
            .text
            .bytes()
            .take(span.start)
            .filter(|&byte| byte == b'\n')
            .count()
    }

    fn at(&self, span: &Range<usize>, error: Error) -> Error {
        error.at(format!("{}, line {}", self.path.display(), self.line(span)))
    }

    fn wrong(&self, entry: &Entry<'_>, cause: &str) -> Error {
        self.at(&entry.span(), Error::input(cause))
    }

    fn read(&self) -> Result<Manifest> {
        let document = DeTable::parse(self.text).map_err(|error| {
            self.at(&error.span().unwrap_or(0..0), Error::input(error.message()))
        })?;
        let document = document.get_ref();
        if let Some(entry) = document.get("version") {
            match self.scalar(entry)?.parse() {
                Ok(VERSION) => {}
                Ok(newer) if newer > VERSION => {
                    let cause = format!(
                        "format version {newer} is newer than this lifegif's {VERSION}; upgrade lifegif"
                    );
                    return Err(self.at(&entry.span(), Error::unsupported(cause)));
                }
                _ => return Err(self.wrong(entry, "the version must be 1")),
            }
        }
        let known = ["version", "defaults", "asset"];
        if let Some(key) = document
            .keys()
            .find(|key| !known.contains(&key.get_ref().as_ref()))
        {
            let hint = suggestion(
                key.get_ref(),
                known,
                "options go under [defaults] or [[asset]]",
            );
            return Err(self.at(
                &key.span(),
                Error::input(format!("unknown key {}{hint}", quoted(key.get_ref()))),
            ));
        }
        let entries = match document.get("asset").filter(|entry| {
            entry
                .get_ref()
                .as_array()
                .is_none_or(|list| !list.is_empty())
        }) {
            Some(entry) => entry
                .get_ref()
                .as_array()
                .ok_or_else(|| self.wrong(entry, "write [[asset]], with two brackets"))?,
            None => {
                return Err(
                    Error::input("it lists no assets; add an [[asset]] with an output")
                        .at(self.path.display()),
                );
            }
        };
        let (mut assets, mut taken, mut read) = (Vec::new(), Vec::new(), Vec::new());
        for entry in entries {
            let layers = document
                .get("defaults")
                .into_iter()
                .chain([entry])
                .map(|entry| self.table(entry))
                .collect::<Result<Vec<_>>>()?;
            let base = match layers.iter().rev().find_map(|table| table.get("from")) {
                Some(from) => self.inherit(from, &assets, &mut read)?,
                None => Recipe::default(),
            };
            let animation = Animation(self.recipe(base, &layers)?);
            let outputs = self
                .table(entry)?
                .get("output")
                .ok_or_else(|| self.wrong(entry, "this asset has no output"))?;
            if outputs
                .get_ref()
                .as_array()
                .is_some_and(|list| list.is_empty())
            {
                return Err(self.wrong(
                    outputs,
                    "this asset has no output; name a file such as \"out.gif\"",
                ));
            }
            for output in outputs
                .get_ref()
                .as_array()
                .map_or(std::slice::from_ref(outputs), |list| list)
            {
                let path = self.folder().join(self.scalar(output)?);
                let target =
                    Target::new(&path, None).map_err(|error| self.at(&output.span(), error))?;
                let identity = target.identity();
                if let Some((_, span)) = taken.iter().find(|(other, _)| *other == identity) {
                    return Err(self.wrong(
                        output,
                        &format!("{target} is also the output on line {}", self.line(span)),
                    ));
                }
                if read.contains(&real_path(&path)) {
                    return Err(self.wrong(
                        output,
                        &format!(
                            "{target} is used by a `from`; list it before the asset that uses it"
                        ),
                    ));
                }
                taken.push((identity, output.span()));
                assets.push(Asset {
                    path,
                    animation: animation.clone(),
                    is_video: target.format.is_video(),
                });
            }
        }
        let inputs: Vec<&Path> = assets
            .iter()
            .flat_map(|asset: &Asset| asset.animation.0.input_paths())
            .collect();
        let clash = inputs.iter().find_map(|input| {
            taken
                .iter()
                .find(|(output, _)| *output == Some(real_path(input)))
                .zip(Some(input))
        });
        match clash {
            Some(((_, span), input)) => Err(self.at(
                span,
                Error::input(format!(
                    "{} holds starting cells and is never written to",
                    input.display()
                )),
            )),
            None => Ok(Manifest { assets }),
        }
    }

    fn table<'a, 'b>(&self, entry: &'a Entry<'b>) -> Result<&'a DeTable<'b>> {
        entry
            .get_ref()
            .as_table()
            .ok_or_else(|| self.wrong(entry, "this must be a table of options"))
    }

    /// The recipe that a `from` names. An earlier asset gives its own, whatever is on disk; any other
    /// picture is read, and added to `read`.
    fn inherit(
        &self,
        from: &Entry<'_>,
        earlier: &[Asset],
        read: &mut Vec<PathBuf>,
    ) -> Result<Recipe> {
        let path = self.folder().join(self.scalar(from)?);
        if let Some(asset) = earlier
            .iter()
            .find(|asset| real_path(&asset.path) == real_path(&path))
        {
            return Ok(asset.animation.0.clone());
        }
        read.push(real_path(&path));
        let hinted = |error: Error| match path.exists() {
            true => error,
            false => Error::input(format!(
                "`from` names {}, which is neither a picture nor an earlier asset",
                path.display()
            )),
        };
        Picture::open(&path)
            .and_then(|picture| picture.recipe())
            .map_err(|error| self.at(&from.span(), hinted(error)))
    }

    /// Lays the defaults and then the asset's own options over a recipe.
    fn recipe(&self, mut recipe: Recipe, layers: &[&DeTable<'_>]) -> Result<Recipe> {
        for (index, table) in layers.iter().enumerate() {
            recipe.shared = recipe.pairs().into_iter().map(|(name, _)| name).collect();
            let own_keys = if index + 1 == layers.len() {
                &["from", "output"][..]
            } else {
                &["from"]
            };
            let (mut options, mut spans) = (Vec::new(), Vec::new());
            for (key, entry) in table
                .iter()
                .filter(|(key, _)| !own_keys.contains(&key.get_ref().as_ref()))
            {
                let name = Recipe::name_of(key.get_ref()).map_err(|_| {
                    let hint = suggestion(
                        key.get_ref(),
                        Recipe::NAMES.iter().chain(own_keys).copied(),
                        "keys are named as the flags",
                    );
                    self.at(
                        &key.span(),
                        Error::input(format!("unknown key {}{hint}", quoted(key.get_ref()))),
                    )
                })?;
                options.push((name, self.option_text(name, entry)?));
                spans.push(key.span());
            }
            let options: Vec<(&str, &str)> = options
                .iter()
                .map(|(name, text)| (*name, text.as_str()))
                .collect();
            recipe
                .set_all(&options, Origin::Manifest(self.folder()))
                .map_err(|(place, error)| self.at(&spans[place], error))?;
        }
        Ok(recipe)
    }

    /// A value as its flag would take it. Lists stand for sizes, views and lines of text.
    fn option_text(&self, name: &str, entry: &Entry<'_>) -> Result<String> {
        if let ("alive" | "dead" | "grid", DeValue::Integer(number)) = (name, entry.get_ref()) {
            // A colour is its digits as they were typed, and not the number that they stand for.
            return match (number.radix(), number.as_str()) {
                (10, digits) => Ok(digits.into()),
                (16, digits) if digits.len() == 6 => Ok(format!("#{digits}")),
                _ => Err(self.wrong(
                    entry,
                    "write a colour in quotes, as in \"#0000ff\", or as 0x0000ff",
                )),
            };
        }

        let separator = [("size", "x"), ("view", ","), ("text", "\n")]
            .into_iter()
            .find(|(known, _)| *known == name);
        match entry.get_ref().as_array().zip(separator) {
            Some((list, (_, separator))) => Ok(list
                .iter()
                .map(|part| self.scalar(part))
                .collect::<Result<Vec<_>>>()?
                .join(separator)),
            None => match self.scalar(entry)? {
                text if name == "seed" && text == "random" => Err(self.wrong(
                    entry,
                    "a random seed would change the asset on every build; pick a number",
                )),
                text => Ok(text),
            },
        }
    }

    fn scalar(&self, entry: &Entry<'_>) -> Result<String> {
        match entry.get_ref() {
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Boolean(switch) => Ok(switch.to_string()),
            DeValue::Float(number) => Ok(number.as_str().into()),
            DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
                .map(|number| number.to_string())
                .map_err(|_| self.wrong(entry, "this number is too large")),
            _ => Err(self.wrong(entry, "this must be text, a number, true or false")),
        }
    }
}
