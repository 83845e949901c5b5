//! Reading `lifegif.toml`: shared defaults, and a list of assets.

mod values;

use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::overrides::overriding_defaults;
use super::recipe::recipe_in;
use super::table::{Opt, Options};
use crate::decode;
use crate::error::{Error, Result};
use crate::input::Input;
use crate::life::RuleSpec;
use crate::messages::{quoted, suggestion};
use crate::output::{Target, identity_of};
use crate::plot::PlotFormat;

const VERSION: u64 = 1;
const MAX_BYTES: u64 = 16 << 20;
const TOP_LEVEL_KEYS: [&str; 3] = ["version", "defaults", "asset"];

/// One file that a manifest describes. An asset with several outputs gives several.
pub struct ManifestEntry {
    pub path: PathBuf,
    pub target: Target,
    pub options: Options,
    /// See [`Target::identity`]. It is kept because finding it takes the file system.
    identity: Option<PathBuf>,
}

/// A chart that an asset's `plot` names.
pub struct ManifestPlot {
    pub path: PathBuf,
    pub options: Options,
    /// The asset's first output, or the first that is no video, since a video keeps no choices.
    pub picture: Option<Target>,
}

/// An output or a plot, which nothing else may write or start from.
struct WrittenFile {
    identity: Option<PathBuf>,
    /// Where in the manifest it is named, in bytes.
    offset: usize,
}

/// All that a manifest says.
pub struct ManifestContents {
    pub entries: Vec<ManifestEntry>,
    pub plots: Vec<ManifestPlot>,
    /// The pictures that a `from` names, other than the manifest's own assets.
    pub pictures_read: Vec<PathBuf>,
}

/// Reads a manifest, and the patterns and pictures that it names.
pub fn read_manifest(input: &Input) -> Result<ManifestContents> {
    let path = input.name();
    let Some(bytes) = input.read_within(MAX_BYTES - 1)? else {
        return Err(Error::limit("a manifest must be under 16 MiB").at(input));
    };

    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed {
        return Err(Error::input("it is not UTF-8 text; save it as that").at(path.display()));
    }

    let reader = ManifestReader {
        path,
        text: &text,
        entries: Vec::new(),
        plots: Vec::new(),
        written: Vec::new(),
        pictures_read: Vec::new(),
        identities_read: Vec::new(),
    };
    reader.read()
}

/// A TOML value, with its place in the file.
type TomlValue<'a> = Spanned<DeValue<'a>>;

/// Whether a value of `rule` is none that lifegif knows.
fn needs_rule_file(item: &TomlValue<'_>) -> bool {
    let text = item.get_ref().as_str();
    text.is_some_and(|text| text.parse::<RuleSpec>().is_err())
}

/// The values of a key that takes one file or a list of them.
fn files_under<'a, 'b>(asset: &'a DeTable<'b>, key: &str) -> &'a [TomlValue<'b>] {
    let Some(item) = asset.get(key) else {
        return &[];
    };
    match item.get_ref().as_array() {
        Some(files) => files,
        None => std::slice::from_ref(item),
    }
}

/// The options that a table sets.
fn options_in(table: &DeTable<'_>) -> Vec<Opt> {
    table
        .keys()
        .filter_map(|key| Opt::named(key.get_ref()))
        .collect()
}

struct ManifestReader<'a> {
    path: &'a Path,
    text: &'a str,
    entries: Vec<ManifestEntry>,
    plots: Vec<ManifestPlot>,
    written: Vec<WrittenFile>,
    /// The pictures on disk that a `from` has named so far.
    pictures_read: Vec<PathBuf>,
    /// The [`identity_of`] each of those. They are kept because finding one takes the file system.
    identities_read: Vec<PathBuf>,
}

impl ManifestReader<'_> {
    fn read(mut self) -> Result<ManifestContents> {
        let document = DeTable::parse(self.text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            self.locate(offset, Error::input(error.message()))
        })?;
        let document = document.get_ref();

        // The version goes first, since a newer format may well have keys that are unknown here.
        if let Some(version) = document.get("version") {
            self.check_version(version)?;
        }
        self.check_top_level_keys(document)?;

        for asset in self.assets(document)? {
            let options = self.options_of(asset, document.get("defaults"))?;
            self.add_files(asset, &options)?;
        }

        self.check_inputs_are_kept()?;
        Ok(ManifestContents {
            entries: self.entries,
            plots: self.plots,
            pictures_read: self.pictures_read,
        })
    }

    fn check_version(&self, item: &TomlValue<'_>) -> Result<()> {
        match self.scalar(item)?.parse() {
            Ok(VERSION) => Ok(()),
            Ok(newer) if newer > VERSION => {
                let error = Error::unsupported(format!(
                    "format version {newer} is newer than this lifegif's {VERSION}; upgrade lifegif"
                ));
                Err(self.locate(item.span().start, error))
            }
            _ => Err(self.mistake(item, "the version must be 1")),
        }
    }

    fn check_top_level_keys(&self, document: &DeTable<'_>) -> Result<()> {
        for key in document.keys() {
            let name: &str = key.get_ref();
            if !TOP_LEVEL_KEYS.contains(&name) {
                let hint = suggestion(
                    name,
                    TOP_LEVEL_KEYS,
                    "options go under [defaults] or [[asset]]",
                );
                return Err(self.mistake(key, format!("unknown key {}{hint}", quoted(name))));
            }
        }
        Ok(())
    }

    fn assets<'a, 'b>(&self, document: &'a DeTable<'b>) -> Result<&'a [TomlValue<'b>]> {
        let no_assets = || {
            Error::input("it lists no assets; add an [[asset]] with an output")
                .at(self.path.display())
        };
        let item = document.get("asset").ok_or_else(no_assets)?;

        match item.get_ref().as_array() {
            Some(assets) if assets.is_empty() => Err(no_assets()),
            Some(assets) => Ok(assets),
            None => Err(self.mistake(item, "write [[asset]], with two brackets")),
        }
    }

    /// An asset's options: those of its `from`, then the defaults, then its own.
    fn options_of(
        &mut self,
        asset: &TomlValue<'_>,
        defaults: Option<&TomlValue<'_>>,
    ) -> Result<Options> {
        let no_defaults = DeTable::new();
        let defaults = match defaults {
            Some(item) => self.table(item)?,
            None => &no_defaults,
        };
        let asset = self.table(asset)?;
        if let Some(plot) = defaults.get("plot") {
            return Err(self.mistake(plot, "`plot` names a file, so it goes under an [[asset]]"));
        }

        let default_options = options_in(defaults);
        let inherited = match asset.get("from").or(defaults.get("from")) {
            Some(from) => self.inherit(from)?,
            None => Options::default(),
        };
        let mut options = inherited.clone();
        options.warnings.clear();

        // A default rule's file may be where only the asset says, so that rule is set last.
        let (late_defaults, defaults): (DeTable<'_>, DeTable<'_>) = defaults
            .clone()
            .into_iter()
            .partition(|(key, item)| key.get_ref() == Opt::Rule.name() && needs_rule_file(item));

        self.apply(&defaults, &["from"], &mut options)?;
        options.from_defaults = options.given();
        self.apply(asset, &["from", "output", "plot"], &mut options)?;
        if !asset.contains_key(Opt::Rule.name()) {
            self.apply(&late_defaults, &[], &mut options)?;
        }

        if let Some(from) = asset.get("from") {
            for opt in
                overriding_defaults(&inherited, &options, &default_options, &options_in(asset))
            {
                let name = opt.name();
                options.warnings.push(format!(
                    "{}, line {}: `{name}` in [defaults] overrides what `from` gives; \
                     set `{name}` in the asset to choose",
                    self.path.display(),
                    self.line_of(from.span().start)
                ));
            }
        }
        Ok(options)
    }

    /// The options that a `from` names. An earlier asset gives its own, whatever is on disk.
    fn inherit(&mut self, from: &TomlValue<'_>) -> Result<Options> {
        let path = self.folder().join(self.scalar(from)?);
        let identity = Target::new(&path, None)
            .ok()
            .and_then(|target| target.identity());
        if let Some(earlier) = self.entries.iter().find(|entry| entry.identity == identity) {
            return Ok(earlier.options.clone());
        }
        self.pictures_read.push(path.clone());
        self.identities_read.push(identity_of(&path));

        let on_this_line = |error: Error| self.locate(from.span().start, error);
        match decode::find_header(&Input::from(&path)).map_err(on_this_line)? {
            Some(header) => recipe_in(&header, &path).map_err(on_this_line),
            None => Err(self.mistake(
                from,
                format!(
                    "`from` names {}, which is neither a picture nor an earlier asset",
                    path.display()
                ),
            )),
        }
    }

    /// Adds an asset's outputs and plots.
    fn add_files(&mut self, asset: &TomlValue<'_>, options: &Options) -> Result<()> {
        let table = self.table(asset)?;
        let outputs = files_under(table, "output");
        let plots = files_under(table, "plot");
        if outputs.is_empty() && plots.is_empty() {
            return Err(self.mistake(
                table.get("output").unwrap_or(asset),
                "this asset has no output; name a file such as \"out.gif\"",
            ));
        }

        let mut targets = Vec::new();
        for output in outputs {
            targets.push(self.add_entry(output, options)?);
        }

        let lossless = targets.iter().find(|target| !target.format.is_video());
        let picture = lossless.or(targets.first());
        for plot in plots {
            let path = self.folder().join(self.scalar(plot)?);
            PlotFormat::of(&path).map_err(|error| self.locate(plot.span().start, error))?;
            self.claim(plot, &path, Some(identity_of(&path)))?;

            self.plots.push(ManifestPlot {
                path,
                options: options.clone(),
                picture: picture.cloned(),
            });
        }
        Ok(())
    }

    fn add_entry(&mut self, output: &TomlValue<'_>, options: &Options) -> Result<Target> {
        let offset = output.span().start;
        let path = self.folder().join(self.scalar(output)?);
        let target = Target::new(&path, None).map_err(|error| self.locate(offset, error))?;

        let identity = target.identity();
        self.claim(output, &path, identity.clone())?;

        self.entries.push(ManifestEntry {
            path,
            target: target.clone(),
            options: options.clone(),
            identity,
        });
        Ok(target)
    }

    /// Notes that `item` names a file to write. Refuses one that is written or read further up.
    fn claim(
        &mut self,
        item: &TomlValue<'_>,
        path: &Path,
        identity: Option<PathBuf>,
    ) -> Result<()> {
        let name = path.display();
        if let Some(twin) = self.written.iter().find(|file| file.identity == identity) {
            let line = self.line_of(twin.offset);
            return Err(self.mistake(item, format!("{name} is also the output on line {line}")));
        }
        if self.identities_read.contains(&identity_of(path)) {
            let cause =
                format!("{name} is used by a `from`; list it before the asset that uses it");
            return Err(self.mistake(item, cause));
        }

        let offset = item.span().start;
        self.written.push(WrittenFile { identity, offset });
        Ok(())
    }

    /// Refuses an output that would replace any asset's starting cells.
    fn check_inputs_are_kept(&self) -> Result<()> {
        let of_pictures = self.entries.iter().map(|entry| &entry.options);
        let of_plots = self.plots.iter().map(|plot| &plot.options);

        for input in of_pictures.chain(of_plots).flat_map(Options::input_paths) {
            let identity = Some(identity_of(input));
            if let Some(writer) = self.written.iter().find(|file| file.identity == identity) {
                let cause = format!(
                    "{} holds starting cells or a font, and is never written to",
                    input.display()
                );
                return Err(self.locate(writer.offset, Error::input(cause)));
            }
        }
        Ok(())
    }

    fn table<'a, 'b>(&self, item: &'a TomlValue<'b>) -> Result<&'a DeTable<'b>> {
        item.get_ref()
            .as_table()
            .ok_or_else(|| self.mistake(item, "this must be a table of options"))
    }

    fn scalar(&self, item: &TomlValue<'_>) -> Result<String> {
        match item.get_ref() {
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Boolean(switch) => Ok(switch.to_string()),
            DeValue::Float(number) => Ok(number.as_str().into()),
            DeValue::Integer(number) => match i128::from_str_radix(number.as_str(), number.radix())
            {
                Ok(number) => Ok(number.to_string()),
                Err(_) => Err(self.mistake(item, "this number is too large")),
            },
            _ => Err(self.mistake(item, "this must be text, a number, true or false")),
        }
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    fn line_of(&self, offset: usize) -> usize {
        let before = self.text.bytes().take(offset);
        1 + before.filter(|&byte| byte == b'\n').count()
    }

    /// Puts the file and the line in front of an error.
    fn locate(&self, offset: usize, error: Error) -> Error {
        error.at(format!(
            "{}, line {}",
            self.path.display(),
            self.line_of(offset)
        ))
    }

    fn mistake<T>(&self, place: &Spanned<T>, cause: impl std::fmt::Display) -> Error {
        self.locate(place.span().start, Error::input(cause))
    }
}
